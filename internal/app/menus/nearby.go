package menus

import (
	"context"
	"fmt"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/protocol"
)

const stillLooking = "Still looking. " +
	"A host must choose “Open to other players” in the game's menu, or serve with --lan."

// nearbyScreen lists the games on the local network. Nothing is sent there before it opens, or after it closes.
type nearbyScreen struct {
	*App
	games []lan.Game
	// status is shown while there are no games.
	status string
	// looking is set during a search. It stays set after one that has failed, so that no other starts.
	looking bool
	scroll  ui.Scroll
}

func (a *App) showNearby() {
	n := &nearbyScreen{App: a, status: "Looking…"}
	ctx, stop := context.WithCancel(a.Context())
	a.Push(&screen.Screen{Focus: "Back", Leave: stop, Draw: func() {
		if !n.looking {
			n.look(ctx)
		}
		n.draw()
	}})
}

func (n *nearbyScreen) look(ctx context.Context) {
	launcher := n.config.Launcher
	n.looking = true
	n.Background(func() func() {
		found, err := launcher.Nearby(ctx)
		return func() {
			n.games = found
			if err != nil {
				n.status = screen.Sentence(err)
				return
			}
			n.status = stillLooking
			n.looking = false
		}
	})
}

func (n *nearbyScreen) draw() {
	body, foot := n.Page("Games on this network", screen.Wide, 5*rowHeight)
	if len(n.games) == 0 {
		n.Empty(body, n.status)
	}
	n.UI.List("games", body, &n.scroll, float32(len(n.games))*rowHeight, func(r ui.Rect) {
		for _, g := range n.games {
			detail := g.Address
			if g.Version != protocol.Version {
				detail += "  ·  another version of Terrace"
			}
			most := screen.Count(int64(g.MaxPlayers), "player")
			aside := fmt.Sprintf("%d of %s  ·  %.0f ms", g.Players, most, max(g.PingMS, 1))
			if n.row(g.Address, r.CutTop(rowHeight-6, 6), g.Name, detail, aside) {
				n.start(launch.Remote{Address: g.Address})
			}
		}
	})
	n.Back(foot, "Back")
}
