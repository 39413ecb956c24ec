package hud

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// heedChestOffer has the screen of a chest shown that a mod has opened.
func (p *play) heedChestOffer() {
	switch offer := p.state.ChestOffer; {
	case p.inChest: // the screen that is up shows it
		p.chestOffer = offer
	case offer != 0 && offer != p.chestOffer && !p.inRespite():
		p.wantsChest = true
	}
}

// slotsOf returns how many slots the block at a place has, if it is the open chest, and otherwise zero.
func (p *play) slotsOf(at terrain.BlockPos) int {
	if !p.state.ChestOpen || p.state.ChestAt != at {
		return 0
	}
	return min(int(p.state.ChestSize), game.ChestSlots)
}

func (p *play) showChest() {
	p.wantsChest, p.inChest, p.chestOffer = false, true, p.state.ChestOffer
	c := &carrier{play: p, atFurnace: game.IsFurnace(p.client.BlockAt(p.state.ChestAt))}
	c.offersMenu = p.chestOffer != 0 && p.mayBeTrapped()
	draw := c.drawChest
	if c.atFurnace {
		draw = (&furnaceScreen{carrier: c}).draw
	}
	c.open(draw, func() {
		p.inChest = false
		p.client.CloseChest(nil)
		if p.state.ChestOffer != 0 && p.state.ChestOpen {
			p.beginRespite()
		}
	})
}

func (c *carrier) drawChest() ui.Rect {
	u := c.ui
	slots, name := c.slotsOf(c.state.ChestAt), "Chest"
	if block := c.client.BlockAt(c.state.ChestAt); game.IsChest(block) {
		name = title(block.Item())
	}
	height := heightOfSlots(slots)
	panel := u.Bounds().Centre(bagWidth+2*ui.Padding, 2*ui.Padding+36+height+34+bagHeight+26)
	r := u.Panel(panel)
	u.Text(r.CutTop(30, 6), name, ui.Heading)
	c.drawSlots(r.CutTop(height, ui.Gap), game.FirstChestSlot, game.FirstChestSlot+game.Slot(slots))
	u.Text(r.CutTop(22, 4), "Inventory", ui.Body.In(ui.Dim))
	c.drawBag(r.CutTop(bagHeight, 6))
	u.Text(r, c.slotHelp(), ui.Note.At(ui.Middle))
	return panel
}
