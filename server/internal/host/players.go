package host

import (
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/feed"
)

// players is who is online, and the ways to tell them things.
type players struct {
	// all is in order of ID.
	all       []*Player
	byID      map[protocol.EntityID]*Player
	byAccount map[string]*Player
	byFeed    map[*feed.Feed]*Player
	// arriving is the accounts that have a seat, while their places and things are read.
	arriving map[string]bool
	// comings is the names that have joined or left since rosters were last sent.
	comings map[string]bool
	frame   []byte
}

func newPlayers() players {
	return players{
		byID:      map[protocol.EntityID]*Player{},
		byAccount: map[string]*Player{},
		byFeed:    map[*feed.Feed]*Player{},
		arriving:  map[string]bool{},
		comings:   map[string]bool{},
	}
}

func (ps *players) add(p *Player) {
	ps.all = append(ps.all, p)
	ps.byID[p.entity.ID] = p
	ps.byAccount[p.Account] = p
	ps.byFeed[p.Feed] = p
	p.player = p
	ps.comings[p.Name] = true
}

func (ps *players) remove(p *Player) {
	ps.all = slices.DeleteFunc(ps.all, func(o *Player) bool { return o == p })
	delete(ps.byID, p.entity.ID)
	delete(ps.byAccount, p.Account)
	delete(ps.byFeed, p.Feed)
	p.player = nil
	ps.comings[p.Name] = true
}

// encode returns a frame that is valid until the next call.
func (ps *players) encode(m protocol.Message) []byte {
	ps.frame = protocol.Encode(ps.frame[:0], m)
	return ps.frame
}

func (ps *players) tell(p *Player, m protocol.Message) { p.send(ps.encode(m)) }

func (ps *players) tellAll(m protocol.Message) {
	frame := ps.encode(m)
	for _, p := range ps.all {
		p.send(frame)
	}
}

// tellEntity tells an entity's player. It does nothing if e is nil, or the player has left.
func (ps *players) tellEntity(e *sim.Entity, m protocol.Message) {
	if e == nil {
		return
	}
	if p := ps.byID[e.ID]; p != nil {
		ps.tell(p, m)
	}
}

// answer ends a player's request. An empty refusal means that it was done.
func (ps *players) answer(e *sim.Entity, request protocol.RequestID, refusal string) {
	if e != nil {
		ps.tellEntity(e, &protocol.Answer{ID: request, Refusal: names.Printable(refusal)})
	}
}

// notify tells an entity's player something as the server, or everyone if e is nil.
func (ps *players) notify(e *sim.Entity, text string) {
	ps.send(e, &protocol.Chat{Text: names.Printable(text)})
}

// send tells an entity's player, or everyone if e is nil.
func (ps *players) send(e *sim.Entity, m protocol.Message) {
	if e == nil {
		ps.tellAll(m)
	} else {
		ps.tellEntity(e, m)
	}
}

// inform is notify for the game's own words, which a person reads as a sentence.
func (ps *players) inform(e *sim.Entity, text string) {
	text = names.Printable(text)
	audience := ps.all
	if e != nil {
		p := ps.byID[e.ID]
		if p == nil {
			return
		}
		audience = []*Player{p}
	}
	plain := protocol.Encode(nil, &protocol.Chat{Text: text})
	sentence := protocol.Encode(nil, &protocol.Chat{Text: words.Sentence(text)})
	for _, p := range audience {
		if p.Prose {
			p.send(sentence)
		} else {
			p.send(plain)
		}
	}
}

// announceUpTo is the most players among whom arrivals, departures and deaths are news.
const announceUpTo = 32

func (ps *players) announce(text string) {
	if len(ps.byID) < announceUpTo {
		ps.notify(nil, text)
	}
}

// sendRoster tells a newcomer who is online. The others hear of the newcomer with the next update.
func (ps *players) sendRoster(p *Player) {
	online := make([]string, 0, len(ps.byID))
	for _, other := range ps.all {
		online = append(online, other.Name)
	}
	for some := range slices.Chunk(online, protocol.MaxRoster) {
		ps.tell(p, &protocol.Roster{Joined: some})
	}
}

// updateRosters tells everyone of as many comings and goings as fit in one message.
func (ps *players) updateRosters() {
	if len(ps.comings) == 0 {
		return
	}
	var update protocol.Roster
	for name := range ps.comings {
		list := &update.Left
		if p := ps.byAccount[names.Account(name)]; p != nil && p.Name == name {
			list = &update.Joined
		}
		if len(*list) < protocol.MaxRoster {
			*list = append(*list, name)
			delete(ps.comings, name)
		}
	}
	ps.tellAll(&update)
}
