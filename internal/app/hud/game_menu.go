package hud

import (
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// Host is what a player can do to a world of their own.
type Host interface {
	// Pause stops the world, or starts it again. It is called in the background, and may wait.
	Pause(on bool)
	// ShowOpening opens the screen that lets other players in.
	ShowOpening()
	// ShowDifficulty opens the screen that changes it.
	ShowDifficulty()
}

// ShowMenu implements [screen.Game].
func (p *play) ShowMenu() {
	p.inMenu = true
	p.deck.Push(&screen.Screen{Focus: "Resume", Draw: p.drawMenu, Leave: func() { p.inMenu = false }})
}

func (p *play) drawMenu() {
	const pitch = ui.Line + ui.Gap
	u, host := p.ui, p.config.Host
	heading, note := "Menu", "The game goes on"
	if p.client.Paused() {
		heading, note = "Paused", ""
	}
	leave, rows := "Leave the game", float32(3)
	if host != nil {
		leave, rows = "Save and quit to the main menu", 4
	}
	if p.config.Watching {
		leave, note = "Stop watching", "You are watching"
	}
	setsDifficulty := host != nil && p.survival()
	if setsDifficulty {
		rows++
	}
	if p.config.Share != nil {
		rows++
	}
	if p.deck.InPage() { // it cannot quit, so the foot is one of its rows
		rows--
	}
	body, foot := p.deck.Page(heading, 380, rows*pitch-14)
	u.Text(ui.Rect{X: body.X, Y: body.Y - 42, W: body.W, H: 32}, note, ui.Note.At(ui.Right))
	if u.Button(body.CutTop(ui.Line, ui.Gap), "Resume", ui.Primary) || p.deck.Escaped() || p.deck.Pressed(prefs.Menu) {
		p.deck.Pop()
	}
	if u.Button(body.CutTop(ui.Line, ui.Gap), "Settings", ui.Plain) {
		p.deck.ShowSettings(p.drawOwnName)
	}
	if setsDifficulty && u.Button(body.CutTop(ui.Line, ui.Gap), "Difficulty", ui.Plain) {
		host.ShowDifficulty()
	}
	if host != nil && u.Button(body.CutTop(ui.Line, ui.Gap), "Open to other players", ui.Plain) {
		host.ShowOpening()
	}
	if p.config.Share != nil && u.Button(body.CutTop(ui.Line, ui.Gap), "Copy a link to this view", ui.Plain) {
		p.config.Share()
	}
	if u.Button(body.CutTop(ui.Line, ui.Gap), leave, ui.Plain) {
		p.config.Leave()
	}
	if !p.deck.InPage() && u.Button(foot, "Quit Terrace", ui.Plain) {
		p.deck.Quit()
	}
}

// drawOwnName is the settings' row for the player's name, which cannot change during a game.
func (p *play) drawOwnName(r ui.Rect) {
	if !p.config.Watching {
		p.ui.Text(r.CutTop(ui.Line, 0), "You are "+p.config.Name+". Names are changed from the main menu.", ui.Note)
	}
}
