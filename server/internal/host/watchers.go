package host

import (
	"slices"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// A watcher starts perchHeight above the spawn, which clears most trees, and looks down by perchPitch degrees.
const perchHeight, perchPitch = 16 * protocol.Metre, -15

// NewWatcher returns the session of a client that only looks. Nothing in this file uses the lane, which never hears
// of a watcher.
func (h *Host) NewWatcher(control *transport.Stream) *Session {
	return newSession(control, "", h.feeds.NewWatcher())
}

// WelcomeWatcher lets a watcher in.
func (h *Host) WelcomeWatcher(s *Session, hello *protocol.Hello) {
	news, spawn := h.News(), h.Spawn()
	spawn.Pos[1] += perchHeight
	spawn.Look.Pitch = protocol.AngleOf(perchPitch)
	h.offers.mu.Lock()
	defer h.offers.mu.Unlock()
	h.offers.watchers = append(slices.DeleteFunc(h.offers.watchers, (*Session).Dropped), s)
	s.sendOffer(h.offers.latest.Load(), hello)
	welcome := h.commonWelcome(s)
	welcome.Beat, welcome.Clock = news.clock.Beat, news.clock
	welcome.Privileges = protocol.MayFly
	welcome.Body, welcome.Look = protocol.Body{Pos: spawn.Pos, Stance: protocol.Flying}, spawn.Look
	s.Send(welcome)
	news.SendTo(s)
}

// News is all that a watcher learns of a world, besides its cells.
type News struct {
	clock protocol.Clock
	terms protocol.Terms
	marks protocol.Friends
}

// News returns that of the latest beat.
func (h *Host) News() *News {
	reading := h.gauges.Read()
	news := &News{clock: reading.Clock, terms: protocol.Terms{Border: reading.Border}}
	if h.Settings().PublicMarks {
		news.marks = h.gauges.marks()
	}
	return news
}

// SendTo tells a watcher. It never blocks.
func (n *News) SendTo(s *Session) {
	s.Send(&n.clock)
	s.Send(&n.terms)
	s.Send(&n.marks)
}

// marks returns the places of the players who do not hide. As for players, there are none unless all fit in one
// message.
func (g *Gauges) marks() (marks protocol.Friends) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.online) > protocol.MaxFriends {
		return marks
	}
	for _, p := range g.online {
		if pos, err := protocol.VecOf(p.Pos); err == nil && !p.hidden {
			marks.Online = append(marks.Online, protocol.Friend{Name: p.Name, Pos: pos})
		}
	}
	return marks
}
