package hud

import (
	"errors"
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
)

const (
	slotEdge = 42
	// bagWidth and bagHeight are those of the inventory's slots, with the hotbar under them.
	bagWidth, bagHeight = game.HotbarSlots * slotEdge, 4*slotEdge + ui.Gap
)

// carrier moves stacks between slots with the pointer. What it carries stays in its slot on the
// server until it is put down, so that nothing is ever nowhere.
type carrier struct {
	*play
	carried game.Stack
	from    game.Slot
	// conjured is set if it came from the palette instead.
	conjured bool
	// dragging is set until the button that picked it up is released.
	dragging bool
	// atFurnace is set if the open chest is a furnace.
	atFurnace bool
	// offersMenu is set if a mod may be trapping the player on this screen.
	offersMenu bool
}

// open shows a screen with slots. Draw returns the screen's panel: a stack that is let go outside it is thrown away.
// Leave may be nil.
func (c *carrier) open(draw func() ui.Rect, leave func()) {
	c.deck.Push(&screen.Screen{Draw: func() { c.drawAround(draw) }, Leave: leave, RightClicks: true})
}

// drawAround draws what every screen with slots has, under and over its panel.
func (c *carrier) drawAround(drawPanel func() ui.Rect) {
	u := c.ui
	c.state = c.client.Game()
	if source := c.stackIn(c.from); !c.conjured && source.Item != c.carried.Item { // the server has taken it away
		c.carried = game.Stack{}
	}
	c.deck.Dim()
	e := u.Event()
	panel := drawPanel()
	dismissed := c.deck.Dismissed()
	if c.carried.Count > 0 && !u.Over(panel) && (u.Pressed(ui.MouseLeft, ui.MouseRight) || c.endsDrag(e)) {
		if !c.conjured {
			c.client.Throw(c.from, int(c.carried.Count), c.refused)
		}
		c.carried = game.Stack{}
	}
	if e.Kind == ui.Release {
		c.dragging = false
	}
	x, y := u.Pointer()
	c.drawStack(ui.Rect{X: x, Y: y}.Centre(slotEdge, slotEdge), c.carried)
	c.drawNotice(min(panel.Bottom()+ui.Gap, u.Bounds().H-ui.Body.Leading()))
	if dismissed || !u.Focused(searchBox) && c.deck.Pressed(prefs.Inventory) {
		c.deck.Pop()
	} else if c.offersMenu {
		c.drawMenuButton()
	}
}

// panel returns a place of up to some size in the middle of the window, which leaves room for a button to close it.
func (c *carrier) panel(width, height float32) ui.Rect {
	room := c.ui.Bounds().Inset(screen.Margin/2, screen.Margin)
	if c.ui.IsSlim() {
		room.CutTop(ui.Line, ui.Gap)
	}
	return room.Centre(min(width, room.W), min(height, room.H))
}

// endsDrag reports whether an event is the release of the button that picked the carried stack up.
func (c *carrier) endsDrag(e ui.Event) bool {
	return c.dragging && e.Kind == ui.Release && e.Key == ui.MouseLeft
}

// searchBox is the ID of the search field on a screen with slots.
const searchBox = "search"

// drawBag draws the inventory's slots.
func (c *carrier) drawBag(r ui.Rect) {
	c.drawSlots(r.CutTop(3*slotEdge, ui.Gap), game.HotbarSlots, game.InventorySlots)
	c.drawSlots(r, 0, game.HotbarSlots)
}

// heightOfSlots returns that of the rows that some slots fill.
func heightOfSlots(count int) float32 {
	return float32((count+game.HotbarSlots-1)/game.HotbarSlots) * slotEdge
}

func (c *carrier) drawSlots(r ui.Rect, first, end game.Slot) {
	for slot := first; slot < end; slot++ {
		c.drawSlot(r.Tile(int(slot-first), game.HotbarSlots), slot, purpose{})
	}
}

// purpose is what an empty slot shows if only some things go in it: one of those, faintly, and a tip.
type purpose struct{ example, tip string }

func (c *carrier) drawSlot(tile ui.Rect, slot game.Slot, empty purpose) {
	u, stack := c.ui, c.stackIn(slot)
	if c.carried.Count > 0 && !c.conjured && c.from == slot {
		stack.Split(int(c.carried.Count))
	}
	over := c.drawTile(fmt.Sprint("slot ", slot), tile, stack)
	if stack.Count == 0 && empty.example != "" {
		example, _ := c.state.Catalogue.ItemNamed(empty.example)
		c.drawIcon(tile.Centre(tile.W*0.7, tile.W*0.7), example.Name, ui.Dim.Faded(0.22))
	}
	switch {
	case slot == c.state.Held:
		u.Outline(tile.Inset(1, 1), 4, 2, ui.Ink.Faded(0.8))
	case c.invites(slot):
		u.Outline(tile.Inset(1, 1), 4, 2, ui.Gold)
	}
	if !over {
		return
	}
	if stack.Count == 0 && c.carried.Count == 0 {
		u.Tip(empty.tip)
	}
	c.touchSlot(slot)
}

// invites reports whether a slot is made for the stack on the pointer.
func (c *carrier) invites(slot game.Slot) bool {
	switch {
	case c.carried.Count == 0 || slot < game.FirstChestSlot:
		return false
	case slot >= game.HeadSlot:
		return c.item(c.carried.Item).Worn == slot
	}
	return c.atFurnace && c.state.Catalogue.FurnaceTakes(int(slot-game.FirstChestSlot), c.carried.Item)
}

// drawTile draws one slot, and reports whether the pointer is on it.
func (c *carrier) drawTile(id string, r ui.Rect, stack game.Stack) bool {
	over, colour := c.ui.Spot(id, r), ui.Slate.Faded(0.6)
	if over {
		colour = ui.Slate.Mix(ui.White, 0.2)
	}
	c.ui.Box(r.Inset(1.5, 1.5), 4, colour)
	c.drawStack(r, stack)
	if over && stack.Count > 0 && c.carried.Count == 0 {
		c.ui.Tip(c.describe(stack))
	}
	return over
}

// takeHotkey takes a press of one of the hotbar's keys, unless it is being typed into the search.
func (c *carrier) takeHotkey() (game.Slot, bool) {
	if c.ui.Focused(searchBox) {
		return 0, false
	}
	return c.takeSlotKey()
}

// takeSlotKey is takeHotkey even while a search is being typed.
func (c *carrier) takeSlotKey() (game.Slot, bool) {
	for slot := range game.Slot(game.HotbarSlots) {
		if c.deck.Pressed(prefs.Slot1 + prefs.Action(slot)) {
			c.deck.SkipTyped()
			return slot, true
		}
	}
	return 0, false
}

// touchSlot acts on the event for the slot that the pointer is on.
func (c *carrier) touchSlot(slot game.Slot) {
	u, stack := c.ui, c.stackIn(slot)
	e := u.Event()
	to, pressed := c.takeHotkey()
	if pressed && to != slot && stack.Count > 0 {
		c.client.Move(slot, to, int(stack.Count), c.refused)
	}
	switch carrying := c.carried.Count > 0; {
	case carrying && (u.Pressed(ui.MouseLeft) || c.endsDrag(e) && (c.conjured || c.from != slot)):
		c.putDown(slot, int(c.carried.Count))
	case carrying && u.Pressed(ui.MouseRight):
		c.putDown(slot, 1)
	case carrying || stack.Count == 0:
	case (e.Shift || c.atFurnace && slot == productSlot) && u.Pressed(ui.MouseLeft):
		c.client.Move(slot, game.Across, int(stack.Count), c.refused)
	case u.Pressed(ui.MouseLeft):
		c.pickUp(slot, stack)
		c.dragging = true
	case u.Pressed(ui.MouseRight):
		c.pickUp(slot, stack.Split(int(stack.Count+1)/2))
	case !u.Focused(searchBox) && c.deck.Pressed(prefs.Drop):
		c.deck.SkipTyped()
		c.throw(slot, e.Control)
	}
}

func (c *carrier) pickUp(from game.Slot, stack game.Stack) {
	c.carried, c.from, c.conjured = stack, from, false
}

func (c *carrier) putDown(slot game.Slot, count int) {
	switch {
	case slot >= game.HeadSlot && !c.invites(slot):
		c.refused(errors.New("that is no place for " + words.One(c.carried.Item)))
		return
	case c.conjured:
		c.client.Conjure(slot, c.carried.Item, c.refused)
	case slot != c.from:
		c.client.Move(c.from, slot, count, c.refused)
	}
	c.carried.Split(count)
}

// slotHelp is how stacks are moved.
func (c *carrier) slotHelp() string {
	const withMouse = "Right click splits  ·  Shift and click moves at once"
	return either(c.deck.HasTouch(), "Tap a stack, then a slot  ·  a long touch splits", withMouse)
}
