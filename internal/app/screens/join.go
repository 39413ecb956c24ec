package screens

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/protocol"
)

// name returns the player's.
func (a *App) name() string { return cmp.Or(a.prefs.Name, a.config.Launcher.Player.Name) }

// nameField edits the player's name.
type nameField struct {
	ui.Field
	wrong bool
}

func (a *App) newNameField() *nameField {
	f := &nameField{Field: ui.Field{Hint: a.config.Launcher.Player.Name, Limit: protocol.MaxName}}
	f.Set(a.name())
	return f
}

// editName draws the field under its label, and keeps the name while it is a possible one.
func (a *App) editName(body *ui.Rect, f *nameField) (entered bool) {
	if f.wrong {
		a.ui.Text(ui.Rect{X: body.X, Y: body.Y, W: body.W, H: 20}, "Use only letters, digits and . - _", ui.Note.In(ui.Alarm).At(ui.Right))
	}
	before := f.String()
	entered = a.ui.Field("your name", a.labelled(body, "Your name"), &f.Field)
	if f.String() != before {
		name, err := protocol.CheckName(f.String())
		f.wrong = err != nil && f.String() != ""
		if !f.wrong {
			a.prefs.Name = name
		}
	}
	return entered
}

func (a *App) showJoin() {
	u, address, name := a.ui, ui.Field{Hint: "example.org, 192.168.1.20:7878, or paste an invite"}, a.newNameField()
	var recent []string
	var scroll ui.Scroll
	list := func(change func() error) {
		a.background(func() func() {
			failure := change()
			addresses, err := prefs.Recent(a.config.Files.Recent)
			return func() {
				recent = addresses
				a.warn(cmp.Or(failure, err))
			}
		})
	}
	list(func() error { return nil })
	a.push(&screen{focus: "address", draw: func() {
		const pitch = ui.Line + 4
		body, foot := a.page("Join a game", wide, 2*labelledHeight+22+4*pitch)
		entered := a.editName(&body, name)
		line := a.labelled(&body, "Address or invite")
		button := line.CutRight(110, ui.Gap)
		entered = u.Field("address", line, &address) || entered
		text := strings.TrimSpace(address.String())
		if ready := text != "" && !name.wrong; (u.Button(button, "Join", primaryIf(ready)) || entered) && ready {
			a.start(launch.Remote{Address: text})
		}
		u.Text(body.CutTop(20, 2), "Recent servers", ui.Note)
		if len(recent) == 0 {
			a.empty(body, "The servers that you join will be listed here.")
		}
		u.List("recent", body, &scroll, float32(len(recent))*pitch, func(r ui.Rect) {
			for _, address := range recent {
				row := r.CutTop(ui.Line, pitch-ui.Line)
				forget := row.CutRight(76, 4)
				if a.row(address, row, launch.Brief(address), "", "Join ►") {
					a.start(launch.Remote{Address: address})
				}
				if u.NamedButton("Forget "+address, forget, "Forget", ui.Quiet) {
					list(func() error { return prefs.Forget(a.config.Files.Recent, address) })
				}
			}
		})
		if u.Button(foot.Column(1, 2), "Find games on this network", ui.Plain) {
			a.showNearby()
		}
		a.back(foot.Column(0, 2), "Back")
	}})
}

// showNearby lists the games on the LAN. Nothing is sent there until it shows, or after it has gone.
func (a *App) showNearby() {
	var games []lan.Game
	var scroll ui.Scroll
	status, looking := "Looking…", false
	ctx, stop := context.WithCancel(a.life)
	a.push(&screen{focus: "Back", leave: stop, draw: func() {
		if !looking {
			looking = true
			a.background(func() func() {
				found, err := a.config.Launcher.Nearby(ctx)
				return func() {
					games, status = found, "Still looking. A host must choose “Open to other players” in the game's menu, or serve with --lan."
					looking = err != nil
					if looking {
						status = sentence(err)
					}
				}
			})
		}
		body, foot := a.page("Games on this network", wide, 5*rowHeight)
		if len(games) == 0 {
			a.empty(body, status)
		}
		a.ui.List("games", body, &scroll, float32(len(games))*rowHeight, func(r ui.Rect) {
			for _, g := range games {
				detail := g.Address
				if g.Version != protocol.Version {
					detail += "  ·  another version of Terrace"
				}
				if a.row(g.Address, r.CutTop(rowHeight-6, 6), g.Name, detail, fmt.Sprintf("%d of %d players  ·  %.0f ms", g.Players, g.MaxPlayers, max(g.PingMS, 1))) {
					a.start(launch.Remote{Address: g.Address})
				}
			}
		})
		a.back(foot, "Back")
	}})
}

func (a *App) showParty() {
	u, name := a.ui, a.newNameField()
	party, relay, peer := ui.Field{Hint: "The same for all of you", Limit: 40}, ui.Field{Hint: "HOST:PORT, if you use one"}, ui.Field{Hint: "HOST:PORT, if you know one"}
	nearby := true
	relay.Set(a.prefs.Relay)
	a.push(&screen{focus: "party", draw: func() {
		body, foot := a.page("Start or join a party", wide, 2*labelledHeight+ui.Line+12+2*ui.Body.Leading()+ui.Gap)
		u.Paragraph(&body, "A party needs no server. Everyone types the same party name, and whoever is best placed hosts. The world is kept for the next time you meet.", ui.Body.In(ui.Dim))
		line := body.CutTop(labelledHeight, 0)
		entered := u.Field("party", a.labelled(new(line.Column(0, 2)), "Party name"), &party)
		entered = a.editName(new(line.Column(1, 2)), name) || entered
		u.Switch(body.CutTop(ui.Line, 12), "Look for friends on this network", &nearby)
		entered = u.Field("relay", a.labelled(new(body.Column(0, 2)), "Relay, for friends elsewhere"), &relay) || entered
		entered = u.Field("peer", a.labelled(new(body.Column(1, 2)), "A friend's address"), &peer) || entered
		var plan launch.Party
		plan.Name, plan.LAN, plan.Relay, plan.Peers = strings.TrimSpace(party.String()), nearby, strings.TrimSpace(relay.String()), strings.Fields(peer.String())
		ready := plan.Name != "" && !name.wrong && (nearby || plan.Relay != "" || len(plan.Peers) > 0)
		if (u.Button(foot.Column(1, 2), "Meet", primaryIf(ready)) || entered) && ready {
			a.prefs.Relay = plan.Relay
			a.start(plan)
		}
		a.back(foot.Column(0, 2), "Back")
	}})
}
