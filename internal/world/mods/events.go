package mods

import (
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func eventAPI() subject {
	return subject{
		title: "Events",
		functions: []function{
			{name: "on", takes: "event: string, f: function", declare: (*mod).addListener, does: "Calls `f` just after."},
			{
				name: "before", takes: "event: string, f: function", declare: (*mod).addVeto,
				does: "Calls `f` before the event. It may return `false` and a reason, to refuse it.",
			},
		},
		events: []manual.Event{{Name: "join", Takes: "player: string", When: "a player joins", Refusable: true}},
	}
}

// Kind is something that a player does, and mods hear of.
type Kind uint8

// The kinds. All but Leave can be vetoed.
const (
	Join Kind = iota
	Dig
	Place
	Chat
	Leave
	kindCount
)

var kindNames = [kindCount]string{"join", "dig", "place", "chat", "leave"}

// Happening is one thing that a player does, or is about to do.
type Happening struct {
	Kind Kind
	// Name is the player's.
	Name string
	// Admin is set if they have that privilege. A mod that has stopped refuses them nothing.
	Admin bool
	// At and Block are what is dug or placed.
	At    terrain.BlockPos
	Block terrain.Block
	// Text is a line of chat.
	Text string
}

func (m *mod) argsOf(h Happening) []lua.Value {
	switch h.Kind {
	case Dig, Place:
		x, y, z := lua.Number(h.At.X), lua.Number(h.At.Y), lua.Number(h.At.Z)
		return []lua.Value{lua.String(h.Name), x, y, z, m.blockName(h.Block)}
	case Chat:
		return []lua.Value{lua.String(h.Name), lua.String(h.Text)}
	default:
		return []lua.Value{lua.String(h.Name)}
	}
}

func (m *mod) addVeto(a lua.Args)     { m.guarded |= 1 << m.subscribe(a, m.vetoes[:Leave]) }
func (m *mod) addListener(a lua.Args) { m.subscribe(a, m.listeners[:]) }

func (m *mod) subscribe(a lua.Args, lists [][]*lua.Function) Kind {
	kind := m.choice("the event", a.String(1), kindNames[:len(lists)])
	if len(lists[kind]) == maxListeners {
		m.box.Fail("a mod may have at most %d functions for one event", maxListeners)
	}
	lists[kind] = append(lists[kind], m.keep(a.Function(2)))
	return Kind(kind)
}

// textOf returns the first of some results, if it is a string or a number.
func textOf(results []lua.Value) string {
	if len(results) == 0 {
		return ""
	}
	text, _ := lua.AsString(results[0])
	return names.Printable(text[:min(len(text), protocol.MaxText)])
}

// After tells the mods of something that has happened. They hear of it in their next turns.
func (s *Set) After(h Happening) {
	for _, m := range s.mods {
		for _, run := range m.listeners[h.Kind] {
			args := func() []lua.Value { return m.argsOf(h) }
			m.jobs = append(m.jobs, job{run: run, args: args, since: s.tick, provoked: true, leave: h.Kind == Leave})
		}
	}
}

// Joined adds a player.
func (s *Set) Joined(id protocol.EntityID, name string) {
	s.players.add(id, name)
	s.After(Happening{Kind: Join, Name: name})
}

// Left removes a player.
func (s *Set) Left(id protocol.EntityID, name string) {
	s.players.remove(id, name)
	for _, subject := range s.subjects {
		if subject.left != nil {
			subject.left(s, id)
		}
	}
	s.After(Happening{Kind: Leave, Name: name})
}
