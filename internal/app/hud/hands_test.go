package hud

import (
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func TestHeldButtonRepeatsAtItsPace(t *testing.T) {
	r := newRig(t, game.Creative)
	r.lookDown()
	r.Hold(ui.MouseLeft)
	r.finds(ground, "air")
	r.Advance(repeatEdit)
	r.Frame()
	early := r.Swings
	r.Advance(1)
	r.Frame()
	if early != 1 || r.Swings != 2 {
		t.Errorf("it swung %d times before the repeat was due, and %d after", early, r.Swings)
	}
}

func TestDigInSurvivalGoesOnOnlyWhileTheButtonIsHeld(t *testing.T) {
	r := newRig(t, game.Survival)
	r.setBlock(ground, "iron_block")
	r.lookDown()
	digging := func() bool {
		_, _, underway := r.client.Digging()
		return underway
	}
	r.Hold(ui.MouseLeft)
	r.wantShown("You need a stone pickaxe to collect iron blocks", true)
	r.Until("began digging", digging)
	r.Release(ui.MouseLeft)
	r.Until("stopped digging", func() bool { return !digging() })
	r.finds(ground, "iron_block")
	r.setBlock(ground, "leaves")
	r.Hold(ui.MouseLeft)
	r.finds(ground, "air")
}

func TestHeldButtonOpensADoorOnce(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("door", 1)
	r.give("brick", 5)
	r.lookDown()
	r.Press(ui.MouseRight)
	r.finds(ahead, "door")
	r.Press("2")
	r.Until("held the bricks", func() bool { return r.client.Game().Held == 1 })
	r.Hold(ui.MouseRight)
	swings := r.Swings
	r.Advance(time.Second)
	r.Frame()
	if r.Swings != swings {
		t.Error("the use was repeated")
	}
	r.Until("opened it", func() bool { return r.client.BlockAt(ahead).Info().Open })
}

func TestOnlyWhatFloatsIsPlacedOnTopOfWater(t *testing.T) {
	r := newRig(t, game.Survival)
	r.console("fill 0 -1 -5 0 -1 -1 water")
	r.finds(ground, "water")
	r.give("terrace:lily_pad", 1)
	r.give("brick", 1)
	r.lookDown()
	r.Press(ui.MouseRight)
	r.finds(ahead, "lily_pad")
	r.finds(ground, "water")
	r.holds(0, "", 0)
	r.setBlock(ahead, "air")
	r.Press("2")
	r.Until("held the brick", func() bool { return r.client.Game().Held == 1 })
	r.Press(ui.MouseRight)
	r.finds(ground.Offset(0, 0, -1), "brick")
}

func TestFlowerGoesIntoAnEmptyPot(t *testing.T) {
	r := newRig(t, game.Survival)
	r.setBlock(ahead, "pot")
	r.give("poppy", 2)
	r.deck.MoveMouse(0, 35/degreesPerPixel)
	r.Press(ui.MouseRight)
	r.finds(ahead, "red_flower_pot")
	r.holds(0, "poppy", 1)
}

func TestPickTakesTheAimedBlockIfThePlayerMayHaveIt(t *testing.T) {
	creative := newRig(t, game.Creative)
	creative.setBlock(ground, "gold_block")
	creative.lookDown()
	creative.Press(ui.MouseMiddle)
	creative.Until("held it", func() bool { return creative.state.InHand().Name == "gold_block" })

	r := newRig(t, game.Survival)
	r.setBlock(ground, "gold_block")
	r.lookDown()
	r.Press(ui.MouseMiddle)
	r.wantShown("You have no gold blocks", true)
	r.give("dirt", game.HotbarSlots*game.MaxStack)
	r.give("gold_block", 1)
	r.Press(ui.MouseMiddle)
	r.holds(0, "gold_block", 1)
}

func TestDropKeyThrowsOneAndWithControlAll(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("dirt", 5)
	r.Press("Q")
	r.holds(0, "dirt", 4)
	r.deck.Handle(ui.Event{Kind: ui.Press, Key: "Q", Control: true})
	r.holds(0, "", 0)
}

func TestSphereToolFillsWithTheNextBlockAtTheWheelsRadius(t *testing.T) {
	r := newRig(t, game.Creative)
	items := r.state.Catalogue.Items()
	tool := items[slices.IndexFunc(items, func(i game.Item) bool { return i.Tool == game.SphereTool })].Name
	r.client.Conjure(1, "brick", nil)
	r.client.Conjure(0, tool, nil)
	r.Sees("fills with brick  ·  radius 3")
	r.Hold("Left Ctrl")
	r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: -9})
	r.wantShown("radius 1", true)
	r.lookDown()
	r.Press(ui.MouseRight)
	r.finds(ahead, "brick")
	r.finds(ahead.Offset(2, 0, 0), "air")
}

func TestRefusalIsShownInWords(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Press("Z")
	r.Sees("othing to undo")
}
