package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func TestMenuIsReachedThroughFormsThatComeBack(t *testing.T) {
	r := newModdedRig(t, game.Survival, formsMod)
	r.console("trap")
	r.Sees("Trap")
	first := r.client.Form()
	r.Press(ui.Escape)
	r.Until("got the next form", func() bool { return r.client.Form() != nil && r.client.Form() != first })
	r.Press(ui.Escape)
	r.Advance(respiteTime)
	r.wantShown("Resume", true)
	r.Click("Resume")
	r.Sees("Trap")
	r.Click("Menu")
	r.wantShown("Resume", true)
}

func TestMenuIsReachedThroughSlotsThatComeBack(t *testing.T) {
	r := newModdedRig(t, game.Survival, `
		terrace.add_block{name = "safe", slots = 4}
		terrace.add_command{name = "trap", run = function() terrace.open_slots("ada", 0, 0, -2) end}`)
	r.setBlock(ahead, "safe")
	r.console("trap")
	r.Sees("Inventory")
	r.wantShown("Menu", false)
	r.Press(ui.Escape)
	r.Until("told the server", func() bool { return !r.state.ChestOpen })
	r.console("trap")
	r.Until("was offered the slots again", func() bool { return r.state.ChestOpen })
	r.wantShown("Inventory", false)
	r.Press(ui.Escape)
	r.Advance(respiteTime)
	r.Click("Resume")
	r.Sees("Inventory")
	r.Click("Menu")
	r.setBlock(ahead, "air")
	r.Until("lost the slots", func() bool { return !r.state.ChestOpen })
	r.wantShown("Resume", true)
}
