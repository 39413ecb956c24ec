package hud

import (
	"image"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/view/texture"
)

// title returns an item's name as it is shown.
func title(item string) string { return words.Capital(words.Name(item)) }

// amounts returns some ingredients as in "4 dirt and 1 sand".
func amounts(all []game.Amount) string {
	var each []string
	for _, a := range all {
		each = append(each, a.Words())
	}
	last := len(each) - 1
	if last < 1 {
		return strings.Join(each, "")
	}
	return strings.Join(each[:last], ", ") + " and " + each[last]
}

func (p *play) item(name string) game.Item {
	item, _ := p.state.Catalogue.Item(name)
	return item
}

func (p *play) drawIcon(r ui.Rect, name string, tint ui.Colour) {
	p.ui.Picture(r, "item "+name, 0, tint, func(edge int) image.Image {
		item, _ := p.state.Catalogue.Item(name)
		return texture.Icon(p.state.Catalogue, item, edge)
	})
}

var countStyle = ui.Style{Size: 15, Colour: ui.White, Bold: true, Align: ui.Right, Shadow: true}

// drawStack draws a slot's icon, count and wear.
func (p *play) drawStack(r ui.Rect, s game.Stack) {
	if s.Count == 0 {
		return
	}
	u := p.ui
	p.drawIcon(r.Centre(r.W*0.76, r.W*0.76), s.Item, ui.White)
	if item, _ := p.state.Catalogue.Item(s.Item); s.Wear > 0 && item.Uses() > 0 {
		left := 1 - float32(s.Wear)/float32(item.Uses())
		bar := r.Inset(6, 5)
		u.Meter(bar.CutBottom(4, 0), left, ui.RGB(0xe8503c).Mix(ui.RGB(0x6fdc5a), left))
	}
	if s.Count > 1 && (p.survival() || p.inChest) {
		corner := r.Inset(4, 2)
		u.Text(corner.CutBottom(16, 0), strconv.Itoa(int(s.Count)), countStyle)
	}
}

func (p *play) stackIn(slot game.Slot) game.Stack {
	switch {
	case slot >= game.HeadSlot:
		return p.state.Outfit.In(slot)
	case slot >= game.FirstChestSlot:
		return p.state.Chest[slot-game.FirstChestSlot]
	}
	return p.state.Inventory[slot]
}
