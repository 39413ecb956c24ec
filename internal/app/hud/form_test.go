package hud

import (
	"image"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

const formsMod = `
local options = {}
for i = 1, 40 do options[i] = "ware" .. i end

local function order(player, news)
  terrace.show_form(player, {title = "Order", fields = {
    {label = news},
    {text = "name", length = 5},
    {list = "ware", options = options},
    {checkbox = "gift"},
    {row = {{button = "send"}, {button = "stop"}}},
  }}, function(_, a)
    if a.button == "send" then order(player, "got " .. a.name .. "," .. a.ware .. "," .. tostring(a.gift)) end
  end)
end
terrace.add_command{name = "order", arguments = "NEWS", run = function(_, news) order("ada", news) end}

terrace.add_block{name = "crate", colour = "#806040", slots = 4, on_use = function(player, x, y, z)
  terrace.show_form(player, {fields = {{slots = {x, y, z}}, {button = "count"}}}, function()
    terrace.tell(player, "it holds " .. terrace.count_in_slots(x, y, z, "apple"))
  end)
end}

local function trap()
  terrace.show_form("ada", {title = "Trap", on_close = trap})
end
terrace.add_command{name = "trap", run = trap}`

func TestFormIsFilledInAndKeepsItsPlaceWhenShownAgain(t *testing.T) {
	r := newModdedRig(t, game.Survival, formsMod)
	r.console("order first")
	r.Sees("first")
	opened := r.deck.Top()
	r.Press("E") // the inventory's key, which closes a screen unless it is typed
	r.Write("eleven")
	r.Point("field ware")
	r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: -100})
	r.Click("option ware39", "field gift")
	r.console("order second")
	r.Sees("second")
	r.Click("field send")
	r.Sees("got eleve,ware39,true")
	if r.deck.Top() != opened || !r.Has("option ware40") {
		t.Errorf("the form lost its place: %s", r.Frame())
	}

	r.ui.Focus("field name")
	r.Press(ui.Tab, ui.ArrowUp, ui.Enter)
	r.Sees("got ,ware38,false")

	r.hasTouch = true
	r.Size, r.ui.MaySlim = image.Pt(390, 800), true
	r.Tap("option ware37", "field gift", "field send")
	r.Sees("got ,ware37,true")
	r.Tap("field stop")
	r.Until("saw the form close", func() bool { return r.deck.Top() == nil })
}

func TestFormShowsABlocksSlotsUntilItCloses(t *testing.T) {
	r := newModdedRig(t, game.Survival, formsMod)
	r.give("apple", 3)
	r.setBlock(ground, "crate")
	r.lookDown()
	r.Press(ui.MouseRight)
	last := game.FirstChestSlot + 3
	r.Until("saw the slots", func() bool { return r.Has(slotID(last)) })
	r.Click(slotID(0), slotID(last))
	r.holds(last, "apple", 3)
	r.Click("field count")
	r.Sees("it holds 3")
	r.Until("saw the slots close", func() bool { return !r.state.ChestOpen && r.deck.Top() == nil })
}
