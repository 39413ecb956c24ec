package mods

import (
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// CreatureEvent is something that befalls a mod's creature.
type CreatureEvent uint8

// The events.
const (
	CreatureUsed CreatureEvent = iota
	CreatureHurt
	CreatureKilled
	CreatureTouched
	CreatureAppeared
	CreatureThought
	creatureEvents
)

var creatureCallbacks = [creatureEvents]string{"on_use", "on_hurt", "on_death", "on_touch", "on_appear", "on_think"}

var creatureCallbackFields = []manual.Field{
	{
		Name: "on_use", Type: "fun(creature: Creature, player: string, item: string?)" + aRefusal,
		Means: "Runs for a right click that no aim has a use for, even in another's area. `item` is what is in the " +
			"hand. It is answered as a block's `on_use` is.",
	},
	{
		Name: "on_hurt", Type: "fun(creature: Creature, player: string?, damage: integer)",
		Means: "Runs when it has lost health and lives, or with no damage when one that cannot be hurt is hit.",
	},
	{
		Name: "on_death", Type: "fun(creature: Creature, player: string?, data: any)",
		Means: "Runs when it has been killed. `data` is the value that the mod had set for it.",
	},
	{
		Name: "on_touch", Type: "fun(creature: Creature, player: string)",
		Means: "Runs when it touches a player, at most once a second.",
	},
	{Name: "on_appear", Type: "fun(creature: Creature)", Means: "Runs when one is new in the world, by any means."},
	{Name: "on_think", Type: "fun(creature: Creature)", Means: "Runs every `think_seconds`, unless it is dormant."},
	{Name: "think_seconds", Type: "number", Means: "1, or from 0.25 to 3,600."},
}

// CreatureNews is one event.
type CreatureNews struct {
	Event    CreatureEvent
	Creature Creature
	// Player is the name of the one who has a part in it, if any, and Item the ID of what they use.
	Player, Item string
	Damage       int
}

// creatureState is what creatures keep between calls.
type creatureState struct {
	byName  map[string]*CreatureKind
	musings map[*mod]*musings
	// musingLeft is what is left of musingAllowance.
	musingLeft int
}

func (s *Set) indexCreatures() {
	s.creatures = creatureState{byName: map[string]*CreatureKind{}, musings: map[*mod]*musings{}}
	for _, k := range s.addedCreatures.kinds {
		s.creatures.byName[k.Name] = k
	}
}

// Hears reports whether it has a callback for an event.
func (k *CreatureKind) Hears(event CreatureEvent) bool { return k.callbacks[event] != nil }

// UseCreature has an on_use called in a later turn, and then answers the request. Otherwise it returns why not.
func (s *Set) UseCreature(by protocol.EntityID, request protocol.RequestID, news CreatureNews) (refusal string) {
	m := s.creatures.byName[news.Creature.Kind].mod
	switch {
	case m.box == nil:
		return m.stopped()
	case s.retired || m.swamped():
		return Busy
	}
	var effects *Effects
	caller, j := m.owe(by, request), m.creatureJob(news)
	j.args = func() []lua.Value {
		effects = m.effects
		caller.begin()
		return m.creatureArgs(news)
	}
	j.ended = func(out outcome) { caller.end(effects, out) }
	m.enqueue(j) // there is room, as it is not swamped
	return ""
}

// TellOfCreature has the callback for any other event called in a later turn, if there is one.
func (s *Set) TellOfCreature(news CreatureNews) {
	k := s.creatures.byName[news.Creature.Kind]
	if k == nil || !k.Hears(news.Event) {
		return
	}
	m := k.mod
	switch {
	case m.box == nil || s.retired:
	case news.Event == CreatureThought || news.Event == CreatureTouched:
		m.muse(news)
	case news.Event == CreatureHurt && len(m.jobs) >= maxIdleNews, !m.enqueue(m.creatureJob(news)):
		m.complain(Report{Kind: Abandoned, Text: "too many calls were waiting for " + creatureCallbacks[news.Event]})
	}
}

// creatureJob returns the call for an event. Players bring creatures about, so all count as provoked.
func (m *mod) creatureJob(news CreatureNews) job {
	run := m.set.creatures.byName[news.Creature.Kind].callbacks[news.Event]
	return job{run: run, provoked: true, args: func() []lua.Value { return m.creatureArgs(news) }}
}

func (m *mod) creatureArgs(news CreatureNews) []lua.Value {
	creature, player := m.describeCreature(news.Creature), lua.Nil
	if news.Player != "" {
		player = lua.String(news.Player)
	}
	switch news.Event {
	case CreatureUsed:
		return []lua.Value{creature, player, m.itemOrNil(news.Item)}
	case CreatureHurt:
		return []lua.Value{creature, player, lua.Number(news.Damage)}
	case CreatureKilled:
		m.requireDeath(news.Creature.ID)
		return []lua.Value{creature, player, m.creatureValue(news.Creature)}
	case CreatureTouched:
		return []lua.Value{creature, player}
	default:
		return []lua.Value{creature}
	}
}

// requireDeath has the call's effects abandoned if a creature is back, as its death could not be saved.
func (m *mod) requireDeath(id protocol.EntityID) {
	world := m.set.world
	m.effects.require(func() string {
		if _, isBack := world.Creature(id); isBack {
			return deedNotSaved
		}
		return ""
	})
}

// musings is the thoughts and touches that wait for one mod. They come without end, so only one at a time is among the
// mod's calls, and a creature has at most one of each waiting.
type musings struct {
	queue   []CreatureNews
	waiting map[musing]bool
	// called is set while one is among the mod's calls.
	called bool
}

type musing struct {
	id    protocol.EntityID
	event CreatureEvent
}

func (m *mod) muse(news CreatureNews) {
	all := m.set.creatures.musings
	if all[m] == nil {
		all[m] = &musings{waiting: map[musing]bool{}}
	}
	q, key := all[m], musing{news.Creature.ID, news.Event}
	if !q.waiting[key] && len(q.queue) < maxBacklog {
		q.waiting[key] = true
		q.queue = append(q.queue, news)
	}
	m.callNextMusing()
}

// resumeMusing starts a tick's allowance. The mods take turns to be first.
func (s *Set) resumeMusing() {
	s.creatures.musingLeft = min(s.creatures.musingLeft, 0) + musingAllowance
	for i := range s.mods {
		m := s.mods[(int(s.tick)+i)%len(s.mods)]
		if q := s.creatures.musings[m]; q != nil && len(m.jobs) == 0 {
			q.called = false // a reload that has failed may have dropped its call
		}
		m.callNextMusing()
	}
}

// callNextMusing puts the oldest among the mod's calls, if it may. That of a creature that has gone is dropped.
func (m *mod) callNextMusing() {
	state := &m.set.creatures
	q := state.musings[m]
	for q != nil && !q.called && len(q.queue) > 0 && state.musingLeft > 0 && !m.set.closing {
		news := q.queue[0]
		q.queue[0], q.queue = CreatureNews{}, q.queue[1:]
		delete(q.waiting, musing{news.Creature.ID, news.Event})
		state.musingLeft -= lookupCost
		now, there := m.set.world.Creature(news.Creature.ID)
		if !there {
			continue
		}
		news.Creature = now
		j := m.creatureJob(news)
		j.ended = func(out outcome) {
			q.called = false
			state.musingLeft -= out.used
			m.callNextMusing()
		}
		q.called = m.enqueue(j)
	}
}
