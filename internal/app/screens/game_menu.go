package screens

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/server"
)

func (p *play) showMenu() {
	const pitch = ui.Line + ui.Gap
	u := p.ui
	p.push(&screen{focus: "Resume", pauses: true, draw: func() {
		heading, note, quit, rows := "Menu", "The game goes on", "Leave the game", float32(3)
		if p.client.Paused() {
			heading, note = "Paused", ""
		}
		if p.game.Solo() {
			quit, rows = "Save and quit to the main menu", 4
		}
		body, foot := p.page(heading, 380, rows*pitch-14)
		u.Text(ui.Rect{X: body.X, Y: body.Y - 42, W: body.W, H: 32}, note, ui.Note.At(ui.Right))
		if u.Button(body.CutTop(ui.Line, ui.Gap), "Resume", ui.Primary) || p.escaped() || p.pressed(prefs.Menu) {
			p.pop()
		}
		if u.Button(body.CutTop(ui.Line, ui.Gap), "Settings", ui.Plain) {
			p.showSettings()
		}
		if p.game.Solo() && u.Button(body.CutTop(ui.Line, ui.Gap), "Open to other players", ui.Plain) {
			p.showOpening()
		}
		if u.Button(body.CutTop(ui.Line, ui.Gap), quit, ui.Plain) {
			p.leave()
		}
		if u.Button(foot, "Quit Terrace", ui.Plain) {
			p.end()
		}
	}})
}

// opening is the screen that lets others into a solo game.
type opening struct {
	*play
	relay            ui.Field
	asking           bool
	lanErr, relayErr error
}

func (p *play) showOpening() {
	o := &opening{play: p, relay: ui.Field{Hint: "The relay's address, as HOST:PORT"}}
	o.relay.Set(p.prefs.Relay)
	p.push(&screen{focus: "Back", draw: func() {
		body, foot := p.page("Open to other players", wide, 316)
		openings := p.game.Server.Openings()
		o.drawLAN(o.section(body.CutTop(128, ui.Gap), "On this network"), openings)
		o.drawRelay(o.section(body, "Anywhere, through a relay"), openings)
		p.back(foot, "Back")
	}})
}

func (o *opening) section(r ui.Rect, heading string) ui.Rect {
	o.ui.Box(r, ui.Radius, ui.Slate.Faded(0.3))
	r = r.Inset(12, 10)
	o.ui.Text(r.CutTop(22, 4), heading, ui.Style{Size: 16, Colour: ui.Ink, Bold: true})
	return r
}

// ask runs something that opens the game, one at a time, and keeps its failure.
func (o *opening) ask(failure *error, open func() error) {
	o.asking, *failure = true, nil
	o.background(func() func() {
		err := open()
		return func() { o.asking, *failure = false, err }
	})
}

func (o *opening) drawLAN(r ui.Rect, openings server.Openings) {
	u := o.ui
	if openings.Port != 0 {
		u.Paragraph(&r, fmt.Sprintf("Open on port %d until you quit.", openings.Port), ui.Body.In(ui.Gold))
		u.Paragraph(&r, "Others choose “Join a game”, and then “Find games on this network”.", ui.Note)
		return
	}
	if u.Button(r.CutBottom(ui.Line, 0), "Open on this network", primaryIf(!o.asking)) {
		o.ask(&o.lanErr, o.game.OpenLAN)
	}
	if o.lanErr != nil {
		u.Paragraph(&r, sentence(o.lanErr), ui.Note.In(ui.Alarm))
	} else {
		u.Paragraph(&r, "Anyone on your Wi-Fi or wired network will see this world listed, and can join.", ui.Note)
	}
}

func (o *opening) drawRelay(r ui.Rect, openings server.Openings) {
	u, line := o.ui, r.CutBottom(ui.Line, 0)
	button := line.CutRight(150, ui.Gap)
	if openings.Invite != "" {
		u.Box(line, ui.Radius, ui.Well)
		u.Text(line.Inset(10, 0), openings.Invite, ui.Note.In(ui.Gold))
		if u.Button(button, "Copy invite", ui.Primary) {
			o.config.Window.Copy(openings.Invite)
			o.tell("The invite is copied. Paste it in a message to your friends.")
		}
		u.Paragraph(&r, "Send your friends this invite. They choose “Join a game”, and paste it.", ui.Note)
	} else {
		entered, address := u.Field("relay", line, &o.relay), strings.TrimSpace(o.relay.String())
		if ready := address != "" && !o.asking; (u.Button(button, "Get an invite", primaryIf(ready)) || entered) && ready {
			o.prefs.Relay = address
			o.ask(&o.relayErr, func() error {
				_, err := o.game.Server.OpenRelay(o.life, address)
				return err
			})
		}
		u.Paragraph(&r, "A relay passes your game on without reading it, so no router needs setting up. Anyone with a public address can run one, with “terraced relay”.", ui.Note)
	}
	switch {
	case o.asking:
		u.Paragraph(&r, "Opening…", ui.Note.In(ui.Gold))
	case o.relayErr != nil:
		u.Paragraph(&r, sentence(o.relayErr), ui.Note.In(ui.Alarm))
	case openings.RelayErr != nil:
		u.Paragraph(&r, sentence(openings.RelayErr)+" Still trying.", ui.Note.In(ui.Alarm))
	}
}
