package menus

import (
	"errors"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

func (a *App) showMain() { a.Push(&screen.Screen{Focus: "Play", Draw: a.drawMain}) }

func (a *App) drawMain() {
	const width, tall = 300, 44
	u := a.UI
	r := u.Bounds().Centre(u.Bounds().W, 400)
	title := ui.Style{Size: 76, Colour: ui.White, Bold: true, Align: ui.Middle, Shadow: true}
	motto := ui.Style{Size: 17, Colour: ui.White, Align: ui.Middle, Shadow: true}
	u.Text(r.CutTop(84, 0), "Terrace", title)
	u.Text(r.CutTop(26, 26), "Walk, dig and build in an endless world", motto)
	r = u.Panel(r.CutTop(4*(tall+ui.Gap)-ui.Gap+2*ui.Padding, 0).Inset((r.W-width)/2-ui.Padding, 0))
	if u.Button(r.CutTop(tall, ui.Gap), "Play", ui.Primary) {
		a.showWorlds()
	}
	if u.Button(r.CutTop(tall, ui.Gap), "Join a game", ui.Plain) {
		a.showJoin()
	}
	if u.Button(r.CutTop(tall, ui.Gap), "Start or join a party", ui.Plain) {
		a.showParty()
	}
	if u.Button(r.Part(0, 2), "Settings", ui.Plain) {
		a.showSettings()
	}
	if u.Button(r.Part(1, 2), "Quit", ui.Plain) {
		a.Quit()
	}
	inside := u.Bounds().Inset(screen.Margin, screen.Margin/2)
	foot := inside.CutBottom(20, 0)
	u.Text(foot, "Playing as "+a.name(), ui.Note.In(ui.Ink))
	u.Text(foot, a.config.Version, ui.Note.At(ui.Right))
}

func (a *App) showSettings() {
	name := a.newNameField()
	a.ShowSettings(func(r ui.Rect) {
		a.editName(new(r.Part(0, 2)), name)
		note := r.Part(1, 2).Inset(4, 21)
		a.UI.Paragraph(&note, "In each world, your place and your things belong to your name.", ui.Note)
	})
}

// showProblems tells what was wrong with the settings' file.
func (a *App) showProblems() {
	const most = 20
	var scroll ui.Scroll
	problems := a.config.Problems
	text := "These keep their usual values. The rest of the file is in use, and nothing in it will be lost.\n\n" +
		screen.Sentence(errors.Join(problems[:min(len(problems), most)]...))
	a.Push(&screen.Screen{Focus: "Carry on", Draw: func() {
		a.Back(a.Say("Some settings could not be read", text, &scroll), "Carry on")
	}})
}
