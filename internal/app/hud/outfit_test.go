package hud

import (
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func (r *rig) shiftClick(slot game.Slot) {
	r.Point(slotID(slot))
	r.deck.Handle(ui.Event{Kind: ui.Press, Key: ui.MouseLeft, Shift: true})
	r.Release(ui.MouseLeft)
}

func TestThingsAreWornByUseByShiftClickAndByDragging(t *testing.T) {
	const helmet, boots, glider = "terrace:iron_helmet", "terrace:iron_boots", "terrace:glider"
	r := newRig(t, game.Survival)
	for _, item := range []string{helmet, boots, glider} {
		r.give(item, 1)
	}
	r.wantShown("Mouse Right puts it on", true)
	r.Press(ui.MouseRight)
	r.holds(game.HeadSlot, helmet, 1)

	r.Press("E")
	r.Point(slotID(game.BackSlot))
	r.wantShown("for a glider", true)
	r.shiftClick(1)
	r.holds(game.FeetSlot, boots, 1)
	r.wantShown("Armour 15%", true)

	r.Click(slotID(2), slotID(game.BodySlot))
	r.wantShown("no place for a glider", true)
	r.Click(slotID(game.BackSlot))
	r.holds(game.BackSlot, glider, 1)

	r.Point(slotID(game.HeadSlot))
	r.Hold(ui.MouseLeft)
	r.Point(slotID(20))
	r.Release(ui.MouseLeft)
	r.holds(20, helmet, 1)
}

func TestTipsSayWhatThingsAreFor(t *testing.T) {
	r := newRig(t, game.Survival)
	for stack, want := range map[game.Stack]string{
		{Item: "iron_sword", Wear: 399}: "Damage: 3 hearts\n1 use left",
		{Item: "raw_pork"}:              "Food: 1½ drumsticks\nA furnace turns it into cooked pork",
		{Item: "terrace:potato"}:        "tilled soil to plant it\nFood: half a drumstick",
		{Item: "coal"}:                  "Fuel for 8 things",
		{Item: "stick"}:                 "Fuel for 1 thing in",
		{Item: "terrace:iron_helmet"}:   "takes 10% off",
		{Item: "terrace:glider"}:        "press Space",
	} {
		if got := r.describe(stack); !strings.Contains(got, want) {
			t.Errorf("the tip %q lacks %q", got, want)
		}
	}
	behaviours := map[string]bool{}
	for _, item := range r.state.Catalogue.Items() {
		behaviours[item.Behaviour] = true
		needsTelling := item.Aims != game.AimsNowhere || item.Tool >= game.Hoe && item.Food == 0
		if needsTelling && r.usage(item) == "" {
			t.Errorf("nothing says how to use %s", item.Name)
		}
	}
	for _, table := range []map[string]string{howToUse, purposes} {
		for key := range table {
			if _, err := r.state.Catalogue.ItemNamed(key); err != nil && !behaviours[key] {
				t.Errorf("%s is no item and no behaviour", key)
			}
		}
	}
}
