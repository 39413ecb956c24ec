package hud

import (
	"os"
	"testing"
	"testing/fstest"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func TestRightClickReachesAModsItemAndBlockAndShowsTheSlotsThatItOpens(t *testing.T) {
	const script = `
		terrace.add_block{name = "safe", slots = 4, on_use = function() return false, "it is locked by ada_2" end}
		terrace.add_item{name = "key", on_use = function(player, x)
			if not x then terrace.open_slots(player, 0, 0, -2) end
		end}`
	r := newModdedRig(t, game.Survival, script)
	r.give("key", 1)
	r.setBlock(ahead, "safe")

	r.Press(ui.MouseRight)
	r.Sees("Inventory")
	if !r.Shows("Safe") || !r.Has(slotID(game.FirstChestSlot+3)) || r.Has(slotID(game.FirstChestSlot+4)) {
		t.Errorf("the screen is not of a safe with four slots: %s", r.Frame())
	}
	r.Press(ui.Escape)
	r.Until("told the server", func() bool { return !r.state.ChestOpen })

	r.lookDown()
	r.Press(ui.MouseRight)
	r.Sees("t is locked by ada_2")
	r.wantShown("Inventory", false)
}

func TestReloadIsNoticedThoughAnEventComesBeforeTheNextFrame(t *testing.T) {
	world := t.TempDir()
	r := newRigIn(t, game.Creative, world)
	r.with = "stone"
	before := r.state.Catalogue
	check(t, os.CopyFS(world, fstest.MapFS{"mods/new/init.lua": {Data: []byte(`terrace.add_block{name = "safe"}`)}}))
	r.console("reload")
	answered := make(chan error)
	r.client.Say("this is answered after the tables have come", func(err error) { answered <- err })
	check(t, <-answered)
	r.Release("W")
	if r.state.Catalogue == before {
		t.Fatal("the event did not see the new catalogue")
	}
	r.Frame()
	if r.with != "" {
		t.Errorf("the tools still fill with %s of the old catalogue", r.with)
	}
}
