package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Kind is something that happens, and that mods hear of.
type Kind uint8

// The kinds. Those before Leave can be vetoed.
const (
	Join Kind = iota
	Dig
	Place
	Chat
	Use
	Open
	Write
	Fill
	Tend
	Strike
	Craft
	Damage
	Leave
	Death
	Respawn
	Kill
	Shutdown
	kindCount
)

var kindNames = [kindCount]string{
	"join", "dig", "place", "chat", "use", "open", "write", "fill", "tend", "strike", "craft", "damage",
	"leave", "death", "respawn", "kill", "shutdown",
}

// Cause is what has hurt a player, as mods are told it.
type Cause string

// The causes.
const (
	ByPlayer   Cause = "player"
	ByCreature Cause = "creature"
	ByFall     Cause = "fall"
	ByFire     Cause = "fire"
	ByDrowning Cause = "drowning"
	ByHunger   Cause = "hunger"
	ByMod      Cause = "mod"
)

// Happening is one thing that a player does or suffers, or is about to.
type Happening struct {
	Kind Kind
	// Name is the player's.
	Name string
	// Admin is set if whoever does it has that privilege. A mod that has stopped refuses them nothing.
	Admin bool
	// At and Block are what is dug, placed, used, opened or written on. A fill is from At to To.
	At, To terrain.BlockPos
	Block  terrain.Block
	// Text is a line of chat, what is written, or the kind of the creature that is tended, struck or killed.
	Text string
	// Item is the ID of what is held or made.
	Item string
	// Amount is how many are made, or the points of damage.
	Amount int
	// Cause is that of damage or a death, and Attacker the player who has dealt it, if one has.
	Cause    Cause
	Attacker string
	// Creature is the one that has dealt it, or that is tended, struck or killed.
	Creature protocol.EntityID

	// inFill is set for one block of a fill. A mod that has a veto for whole fills is not asked about it.
	inFill bool
	// stays is set for the leave and the join of a player who stays through a reload.
	stays bool
}

func (m *mod) argsOf(h Happening) []lua.Value {
	name := lua.String(h.Name)
	x, y, z := lua.Number(h.At.X), lua.Number(h.At.Y), lua.Number(h.At.Z)
	switch h.Kind {
	case Dig, Place, Open:
		return []lua.Value{name, x, y, z, m.blockName(h.Block)}
	case Use:
		return []lua.Value{name, x, y, z, m.blockName(h.Block), m.itemOrNil(h.Item)}
	case Write:
		return []lua.Value{name, x, y, z, lua.String(h.Text)}
	case Fill:
		return []lua.Value{name, x, y, z, lua.Number(h.To.X), lua.Number(h.To.Y), lua.Number(h.To.Z)}
	case Tend, Strike, Kill:
		return []lua.Value{name, x, y, z, lua.String(h.Text), lua.Number(h.Creature)}
	case Chat:
		return []lua.Value{name, lua.String(h.Text)}
	case Craft:
		return []lua.Value{name, m.itemOrNil(h.Item), lua.Number(h.Amount)}
	case Damage:
		return append([]lua.Value{name, lua.Number(h.Amount)}, h.blame()...)
	case Death:
		return append([]lua.Value{name}, h.blame()...)
	case Shutdown:
		return nil
	}
	if h.stays {
		return []lua.Value{name, lua.Bool(true)}
	}
	return []lua.Value{name}
}

// blame returns the cause of some damage, and the player and the creature who have dealt it.
func (h *Happening) blame() []lua.Value {
	values := []lua.Value{lua.String(h.Cause), lua.Nil, lua.Nil}
	if h.Attacker != "" {
		values[1] = lua.String(h.Attacker)
	}
	if h.Creature != 0 {
		values[2] = lua.Number(h.Creature)
	}
	return values
}

// itemOrNil returns the name of the item with an ID, or nil for no item.
func (m *mod) itemOrNil(id string) lua.Value {
	if id == "" {
		return lua.Nil
	}
	return lua.String(m.catalogue().ShortName(id))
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
		if len(m.listeners[h.Kind]) == 0 || len(m.jobs) >= backlogFor(h.Kind) {
			continue
		}
		args := func() []lua.Value { return m.argsOf(h) }
		for _, run := range m.listeners[h.Kind] {
			j := job{run: run, args: args, since: s.tick, provoked: true, leave: h.Kind == Leave, quiet: h.stays}
			m.jobs = append(m.jobs, j)
		}
	}
}

// backlogFor returns how many calls may wait before a mod misses a kind of news. A player's own deeds need no such
// limit, as they are refused while a mod is swamped.
func backlogFor(kind Kind) int {
	switch kind {
	case Damage:
		return maxIdleNews
	case Death, Respawn:
		return 2 * maxBacklog
	}
	return math.MaxInt
}

// maxIdleNews is how much of a mod's backlog may be taken by what nobody is refused for, such as burning. The rest
// is kept for players' deeds.
const maxIdleNews = maxBacklog / 2

// Hears reports whether any mod has a veto or a listener for a kind of event.
func (s *Set) Hears(kind Kind) bool {
	return slices.ContainsFunc(s.mods, func(m *mod) bool { return m.guarded.has(kind) || len(m.listeners[kind]) > 0 })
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
