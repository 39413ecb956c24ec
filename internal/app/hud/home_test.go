package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

// useNewBed has the player put a bed down, and use it.
func (r *rig) useNewBed() {
	r.give("terrace:red_bed", 1)
	r.client.Edit(ahead, "red_bed", r.refused)
	r.Until("put the bed down", func() bool { return r.state.Inventory[0].Count == 0 })
	r.client.Operate(ahead, r.refused)
	r.Until("had a home", func() bool { return r.journal.HasBed })
}

func TestDeathScreenAndHorizonShowWhereTheThingsLieUntilTheyAreFetched(t *testing.T) {
	r := newRig(t, game.Survival)
	dieAt := func(place string) {
		r.console("tp ada " + place)
		r.Sees("You died")
	}
	respawn := func() {
		r.Advance(chatStays + 1)
		r.Click("Respawn")
		r.Until("lived again", r.deck.Captures)
	}
	dieAt("0.5 26 0.5")
	r.wantShown("You have no bed, so you will come back at the spawn.", true)
	r.wantShown("Your things", false)
	respawn()

	r.useNewBed()
	r.give("dirt", 1)
	dieAt("102.5 26 102.5")
	r.Sees("You will come back at your bed. Your things lie 14")
	r.wantShown("m south-east of there. They are marked at ", true)
	respawn()
	r.Sees("Your things  14")
	r.console("tp ada 102.5 0 102.5")
	r.Until("lost the mark", func() bool { return !r.Shows("Your things") })
}

func TestCauseOfDeathReadsWithoutAName(t *testing.T) {
	for death, want := range map[string]string{"was stung by a scorpion": "Stung by a scorpion", "drowned": "Drowned"} {
		if got := causeWords(death); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestHintForBeginnersEndsWithTheFirstLesson(t *testing.T) {
	r := newRig(t, game.Survival)
	r.Sees("on a tree for wood")
	r.give("log", 1)
	planks, err := r.state.Catalogue.RecipeFor("planks", &r.state.Inventory, nil)
	check(t, err)
	r.client.Craft(planks, r.refused)
	r.Sees("Make a workbench")
	r.wantShown("on a tree for wood", false)
}

func TestSleeperIsToldWhoIsAwaitedMayChatOrGetUpAndWakesInTheMorning(t *testing.T) {
	r := newRig(t, game.Survival)
	r.guest()
	r.console("time 18:30")
	r.useNewBed()
	r.Sees("when 1 more player sleeps.")
	r.Advance(dozeTime)
	r.Click("Get up")
	if r.slumber.drowsiness != 1 {
		t.Errorf("the view has faded by %v", r.slumber.drowsiness)
	}
	r.Until("got up", r.deck.Captures)

	r.client.Operate(ahead, r.refused)
	r.Sees("Sleeping")
	r.console("pause")
	r.Until("was paused", r.client.Paused)
	r.Press(ui.Escape)
	r.Click("Resume")
	r.console("resume")
	r.Press("T")
	r.Write("good night")
	r.console("time 07:00")
	r.Until("woke", func() bool { return !r.state.Asleep })
	r.Press(ui.Enter)
	r.Sees("ada: good night")
	r.Advance(wakeTime)
	if r.Shows("Sleeping") || !r.deck.Captures() || r.slumber.drowsiness != 0 {
		t.Errorf("in the morning the screen says: %s", r.Frame())
	}
	if got := awaitedWords(3); got != "The night will pass when 3 more players sleep." {
		t.Error(got)
	}
}
