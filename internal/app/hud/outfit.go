package hud

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

var outfitPurposes = [game.OutfitSlots]purpose{
	{"iron_helmet", "Head: for a helmet"},
	{"iron_breastplate", "Body: for a breastplate"},
	{"iron_leggings", "Legs: for leggings"},
	{"iron_boots", "Feet: for boots"},
	{"shield", "Arm: for a shield"},
	{"glider", "Back: for a glider"},
}

// drawOutfit draws the slots of what is worn, in a row as wide as the inventory's.
func (c *carrier) drawOutfit(r ui.Rect) {
	for i, empty := range outfitPurposes {
		c.drawSlot(r.Tile(i, game.HotbarSlots), game.HeadSlot+game.Slot(i), empty)
	}
	r.CutLeft(game.OutfitSlots*slotEdge, ui.Gap)
	if armour := c.armour(); armour > 0 {
		c.ui.Text(r, fmt.Sprintf("Armour %d%%", armour), ui.Body)
	} else {
		c.ui.Text(r, "No armour", ui.Note)
	}
}

// armour returns the percentage of a blow that the player's outfit takes away.
func (p *play) armour() (percent int) {
	for _, stack := range p.state.Outfit {
		percent += int(p.item(stack.Item).Armour)
	}
	return percent
}

func (p *play) hasShield() bool { return p.state.Outfit.In(game.ArmSlot).Count > 0 }

func (p *play) hasGlider() bool { return p.state.Outfit.In(game.BackSlot).Count > 0 }
