package menus

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// name returns the player's.
func (a *App) name() string { return cmp.Or(a.Prefs.Name, a.config.Launcher.Player.Name) }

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
		a.UI.Text(ui.Rect{X: body.X, Y: body.Y, W: body.W, H: 20}, "Use only letters, digits and . - _", ui.Note.In(ui.Alarm).At(ui.Right))
	}
	before := f.String()
	entered = a.UI.Field("your name", a.Labelled(body, "Your name"), &f.Field)
	if f.String() != before {
		name, err := names.Check(f.String())
		f.wrong = err != nil && f.String() != ""
		if !f.wrong {
			a.Prefs.Name = name
		}
	}
	return entered
}

func (a *App) showJoin() {
	u, address, name := a.UI, ui.Field{Hint: "example.org, 192.168.1.20:7878, or paste an invite"}, a.newNameField()
	var recent []string
	var scroll ui.Scroll
	list := func(change func() error) {
		a.Background(func() func() {
			failure := change()
			addresses, err := prefs.Recent(a.config.Files.Recent)
			return func() {
				recent = addresses
				a.Warn(cmp.Or(failure, err))
			}
		})
	}
	list(func() error { return nil })
	a.Push(&screen.Screen{Focus: "address", Draw: func() {
		const pitch = ui.Line + 4
		body, foot := a.Page("Join a game", screen.Wide, 2*screen.LabelledHeight+22+4*pitch)
		entered := a.editName(&body, name)
		line := a.Labelled(&body, "Address or invite")
		button := line.CutRight(110, ui.Gap)
		entered = u.Field("address", line, &address) || entered
		text := strings.TrimSpace(address.String())
		if ready := text != "" && !name.wrong; (u.Button(button, "Join", screen.PrimaryIf(ready)) || entered) && ready {
			a.start(launch.Remote{Address: text})
		}
		u.Text(body.CutTop(20, 2), "Recent servers", ui.Note)
		if len(recent) == 0 {
			a.Empty(body, "The servers that you join will be listed here.")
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
		a.Back(foot.Column(0, 2), "Back")
	}})
}

// showNearby lists the games on the LAN. Nothing is sent there until it shows, or after it has gone.
func (a *App) showNearby() {
	var games []lan.Game
	var scroll ui.Scroll
	status, looking := "Looking…", false
	ctx, stop := context.WithCancel(a.Context())
	a.Push(&screen.Screen{Focus: "Back", Leave: stop, Draw: func() {
		if !looking {
			looking = true
			a.Background(func() func() {
				found, err := a.config.Launcher.Nearby(ctx)
				return func() {
					games, status = found, "Still looking. A host must choose “Open to other players” in the game's menu, or serve with --lan."
					looking = err != nil
					if looking {
						status = screen.Sentence(err)
					}
				}
			})
		}
		body, foot := a.Page("Games on this network", screen.Wide, 5*rowHeight)
		if len(games) == 0 {
			a.Empty(body, status)
		}
		a.UI.List("games", body, &scroll, float32(len(games))*rowHeight, func(r ui.Rect) {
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
		a.Back(foot, "Back")
	}})
}

func (a *App) showParty() {
	u, name := a.UI, a.newNameField()
	party, relay, peer := ui.Field{Hint: "The same for all of you", Limit: 40}, ui.Field{Hint: "HOST:PORT, if you use one"}, ui.Field{Hint: "HOST:PORT, if you know one"}
	nearby := true
	relay.Set(a.Prefs.Relay)
	a.Push(&screen.Screen{Focus: "party", Draw: func() {
		body, foot := a.Page("Start or join a party", screen.Wide, 2*screen.LabelledHeight+ui.Line+12+2*ui.Body.Leading()+ui.Gap)
		u.Paragraph(&body, "A party needs no server. Everyone types the same party name, and whoever is best placed hosts. The world is kept for the next time you meet.", ui.Body.In(ui.Dim))
		line := body.CutTop(screen.LabelledHeight, 0)
		entered := u.Field("party", a.Labelled(new(line.Column(0, 2)), "Party name"), &party)
		entered = a.editName(new(line.Column(1, 2)), name) || entered
		u.Switch(body.CutTop(ui.Line, 12), "Look for friends on this network", &nearby)
		entered = u.Field("relay", a.Labelled(new(body.Column(0, 2)), "Relay, for friends elsewhere"), &relay) || entered
		entered = u.Field("peer", a.Labelled(new(body.Column(1, 2)), "A friend's address"), &peer) || entered
		var plan launch.Party
		plan.Name, plan.LAN, plan.Relay, plan.Peers = strings.TrimSpace(party.String()), nearby, strings.TrimSpace(relay.String()), strings.Fields(peer.String())
		ready := plan.Name != "" && !name.wrong && (nearby || plan.Relay != "" || len(plan.Peers) > 0)
		if (u.Button(foot.Column(1, 2), "Meet", screen.PrimaryIf(ready)) || entered) && ready {
			a.Prefs.Relay = plan.Relay
			a.start(plan)
		}
		a.Back(foot.Column(0, 2), "Back")
	}})
}
