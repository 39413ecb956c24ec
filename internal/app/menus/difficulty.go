package menus

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// noteHeight is what a note adds to the control above it.
const noteHeight = 20

var difficultyNotes = map[game.Difficulty]string{
	game.Peaceful: "Nothing hunts you, and you never go hungry.",
	game.Easy:     "Enemies do half the harm, and hunger cannot kill you.",
	game.Normal:   "Enemies come out in the dark. Hunger hurts, but cannot kill you.",
	game.Hard:     "Enemies hit harder, and hunger kills.",
}

// drawNote cuts a line off the top of a body, that says what the choice above it means.
func (a *App) drawNote(body *ui.Rect, text string) {
	body.CutTop(-ui.Gap, 0)
	a.UI.Text(body.CutTop(noteHeight, ui.Gap), text, ui.Note.In(ui.Gold))
}

// chooseDifficulty cuts the choice and its note off the top of a body.
func (a *App) chooseDifficulty(body *ui.Rect, difficulty *game.Difficulty) {
	chosen := int(*difficulty - game.Peaceful)
	a.UI.Choice(a.Labelled(body, "Difficulty"), &chosen, "Peaceful", "Easy", "Normal", "Hard")
	*difficulty = game.Peaceful + game.Difficulty(chosen)
	a.drawNote(body, difficultyNotes[*difficulty])
}

// ShowDifficulty implements [hud.Host].
func (w ownWorld) ShowDifficulty() {
	a, menu := w.app, w.app.Top()
	a.Background(func() func() {
		difficulty, err := w.game.Difficulty()
		return func() {
			a.Warn(err)
			if err == nil && a.Top() == menu {
				a.Push(&screen.Screen{Focus: "Cancel", Draw: func() { w.drawDifficulty(&difficulty) }})
			}
		}
	})
}

func (w ownWorld) drawDifficulty(difficulty *game.Difficulty) {
	a := w.app
	body, foot := a.Page("Change the difficulty", screen.Narrow, screen.LabelledHeight+noteHeight)
	a.chooseDifficulty(&body, difficulty)
	a.Back(foot.Part(0, 2), "Cancel")
	if !a.UI.Button(foot.Part(1, 2), "Change", ui.Primary) {
		return
	}
	a.Pop()
	chosen := *difficulty
	a.Background(func() func() {
		err := w.game.SetDifficulty(chosen)
		return func() {
			a.Warn(err)
			if err == nil {
				a.Tell("The difficulty is now " + chosen.String() + ".")
			}
		}
	})
}
