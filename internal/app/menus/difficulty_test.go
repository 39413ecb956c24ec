package menus

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/ui"
)

func TestSurvivalAsksForADifficultyThatIsKeptAndCanBeChanged(t *testing.T) {
	r := newRig(t, Config{})
	r.Choose("Play")
	r.Choose("New world")
	if r.Has("Peaceful") {
		t.Error("a creative world asks for a difficulty")
	}
	for _, choice := range []string{"Flat", "Survival", "Peaceful", "Create and play"} {
		r.Choose(choice)
	}
	r.playing()
	r.Press(ui.Escape)
	r.Choose("Difficulty")
	r.Sees("Nothing hunts you")
	r.Choose("Hard")
	r.Choose("Change")
	r.Sees("The difficulty is now hard")
	if answer, err := r.app.playing.game.Server.Execute("reload"); answer != "no setting has changed" || err != nil {
		t.Errorf("the server had not taken it up: %q, %v", answer, err)
	}
	r.Choose("Save and quit to the main menu")
	r.Choose("Play")
	r.Sees("Survival, hard")
}

func TestDifficultyOfTheCommandLineIsUsedAndKept(t *testing.T) {
	plan := launch.Solo{World: t.TempDir()}
	plan.Recipe.Generator, plan.Mode, plan.Difficulty = "flat", "survival", "easy"
	r := newRig(t, Config{First: plan})
	r.playing()
	own := r.app.playing.game
	if kept, err := own.Difficulty(); kept != game.Easy || err != nil {
		t.Errorf("the world has kept %v, %v", kept, err)
	}
	if answer, _ := own.Server.Execute("reload"); answer != "no setting has changed" {
		t.Errorf("the server was not at that difficulty: %q", answer)
	}
}
