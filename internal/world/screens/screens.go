// Package screens keeps what mods show each player, and decides what to send them and when.
//
//	var all screens.Set
//	all.Join(player)
//	all.Change(screens.Change{Key: key, Items: items})
//	for _, post := range all.Tick(positionOf) {
//		send(post.To, post.Message)
//	}
//
// Only differences are sent, and at a bounded pace. Mods that change things faster than that make the steps that
// players see coarser, and cost no more. It is deterministic.
package screens

import (
	"cmp"
	"slices"

	"terrace.example/terrace/protocol"
)

// Everyone stands in a player's place for all of them, including those who join later.
const Everyone protocol.EntityID = 0

const (
	// An audience is sent changes at most once in leastGap ticks, and at most audienceBytes a tick. A player is in two:
	// their own, and everyone's.
	leastGap      = 4
	audienceBytes = 1 << 10
	// tickBytes is each of the allowances.
	tickBytes = 64 << 10
	// postBytes is what a message counts as besides its contents, for the work of waking a connection.
	postBytes = 128
	// rowBytes is what an item or a cue counts as besides its texts.
	rowBytes = 24
)

// Set is every player's screen. Its zero value has no players.
type Set struct {
	tick    protocol.Tick
	shared  audience
	players []*player // by ID
	// next is the place of the player whose turn comes first.
	next int
	cues cueQueues
	// The allowances are the bytes that may still be sent in this tick. What is overspent is carried forward.
	sharedLeft, ownLeft, cuesLeft int
}

type player struct {
	audience
	id protocol.EntityID
	// greeted counts the shared boards that they have been sent whole.
	greeted int
}

// Post is a message for a player, or for [Everyone].
type Post struct {
	To      protocol.EntityID
	Message protocol.Message
}

func (s *Set) find(id protocol.EntityID) (int, bool) {
	compare := func(p *player, id protocol.EntityID) int { return cmp.Compare(p.id, id) }
	return slices.BinarySearchFunc(s.players, id, compare)
}

// Join adds a player, who will be sent what is shown to everyone. It reports false if they are there already.
func (s *Set) Join(id protocol.EntityID) bool {
	i, found := s.find(id)
	if !found {
		s.players = slices.Insert(s.players, i, &player{id: id})
	}
	return !found
}

// Leave forgets a player, and what was shown to them alone.
func (s *Set) Leave(id protocol.EntityID) {
	if i, found := s.find(id); found {
		s.players = slices.Delete(s.players, i, i+1)
	}
}

// audience returns nil for a player who has left.
func (s *Set) audience(id protocol.EntityID) *audience {
	if id == Everyone {
		return &s.shared
	}
	if i, found := s.find(id); found {
		return &s.players[i].audience
	}
	return nil
}

// Change replaces a mod's sidebar, its text in one place, or its mark of one name.
type Change struct {
	To protocol.EntityID
	// Key is that of the text, the mark or the sidebar's title.
	Key protocol.DisplayKey
	// Items is empty to take it away. For a sidebar it is the title, and then the lines.
	Items []protocol.DisplayItem
	// Ticks, unless it is zero, is how long a text stays.
	Ticks protocol.Tick
}

// Change makes one, unless its player has left.
func (s *Set) Change(c Change) {
	if a := s.audience(c.To); a != nil {
		a.change(c, s.tick)
	}
}

// Marks returns the names of those that a mod shows to a player alone, or to [Everyone].
func (s *Set) Marks(mod uint8, to protocol.EntityID) (names []string) {
	if a := s.audience(to); a != nil && int(mod) < len(a.boards) {
		for _, item := range a.boards[mod].wanted {
			if item.Kind == protocol.WorldMark {
				names = append(names, item.Name)
			}
		}
	}
	return names
}

// Drop takes away all that a mod shows.
func (s *Set) Drop(mod uint8) {
	s.shared.drop(mod)
	for _, p := range s.players {
		p.drop(mod)
	}
}

// Tick returns what to send at the end of one.
func (s *Set) Tick(positionOf func(protocol.EntityID) protocol.Vec) (posts []Post) {
	s.tick++
	s.sharedLeft = min(s.sharedLeft, 0) + tickBytes
	s.ownLeft = min(s.ownLeft, 0) + tickBytes
	s.cuesLeft = min(s.cuesLeft, 0) + tickBytes
	if s.sharedLeft > 0 {
		var u update
		s.shared.collect(&u, s.tick)
		if u.bytes > 0 && len(s.players) > 0 {
			s.sharedLeft -= (postBytes + u.bytes) * len(s.players)
			posts = append(posts, Post{Everyone, u.message()})
		}
	}
	for turns := 0; turns < len(s.players) && s.ownLeft > 0; turns++ {
		s.next = (s.next + 1) % len(s.players)
		p := s.players[s.next]
		var u update
		s.greet(p, &u)
		p.collect(&u, s.tick)
		if u.bytes > 0 {
			s.ownLeft -= postBytes + u.bytes
			posts = append(posts, Post{p.id, u.message()})
		}
	}
	return s.appendCues(posts, positionOf)
}

// greet adds some of what everyone had been sent before a player joined.
func (s *Set) greet(p *player, u *update) {
	const all = 1 << 8
	if s.tick < p.quietUntil {
		return
	}
	for ; p.greeted < len(s.shared.boards) && !u.isFull(); p.greeted++ {
		u.addDifference(nil, s.shared.boards[p.greeted].sent)
	}
	if p.greeted == len(s.shared.boards) {
		p.greeted = all
	}
}
