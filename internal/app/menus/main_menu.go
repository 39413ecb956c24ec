package menus

import (
	"errors"
	"math"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

func (a *App) showMain() {
	a.Push(&screen.Screen{Focus: "Play", Draw: func() {
		const width, tall = 300, 44
		u := a.UI
		r := u.Bounds().Centre(u.Bounds().W, 400)
		u.Text(r.CutTop(84, 0), "Terrace", ui.Style{Size: 76, Colour: ui.White, Bold: true, Align: ui.Middle, Shadow: true})
		u.Text(r.CutTop(26, 26), "Walk, dig and build in an endless world", ui.Style{Size: 17, Colour: ui.White, Align: ui.Middle, Shadow: true})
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
		if u.Button(r.Column(0, 2), "Settings", ui.Plain) {
			a.showSettings()
		}
		if u.Button(r.Column(1, 2), "Quit", ui.Plain) {
			a.Quit()
		}
		foot := new(u.Bounds().Inset(screen.Margin, screen.Margin/2)).CutBottom(20, 0)
		u.Text(foot, "Playing as "+a.name(), ui.Note.In(ui.Ink))
		u.Text(foot, a.config.Version, ui.Note.At(ui.Right))
	}})
}

func (a *App) showSettings() {
	name := a.newNameField()
	a.ShowSettings(func(r ui.Rect) {
		a.editName(new(r.Column(0, 2)), name)
		note := r.Column(1, 2).Inset(4, 21)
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

// drawHills draws ranges of terraces against the sky, paler with distance.
func drawHills(u *ui.UI) {
	haze, window := ui.RGB(0xb4cfe6), u.Bounds()
	for i, hills := range []struct{ block, foot, rise, haze float32 }{{8, 0.56, 0.20, 0.78}, {13, 0.68, 0.17, 0.55}, {21, 0.80, 0.14, 0.28}, {34, 0.93, 0.12, 0}} {
		grass, earth := ui.RGB(0x5c9a45).Mix(haze, hills.haze), ui.RGB(0x2f5a3a).Mix(haze, hills.haze)
		for column := range int(window.W/hills.block) + 1 {
			x := float32(column) * hills.block
			along := float64(x)/170 + 2.3*float64(i)
			swell := float32(math.Sin(along)+0.5*math.Sin(2.3*along+1)+0.25*math.Sin(5.1*along))/3.5 + 0.5
			top := float32(int(window.H*(hills.foot-hills.rise*swell)/hills.block)) * hills.block
			u.Gradient(ui.Rect{X: x, Y: top, W: hills.block, H: window.H*min(hills.foot+0.14, 1) - top}, earth.Mix(grass, 0.35), earth.Mix(ui.Black, 0.25*(1-hills.haze)))
			u.Fill(ui.Rect{X: x, Y: top, W: hills.block, H: hills.block * 0.4}, grass)
		}
	}
}
