package mods

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// CreatureWorld is what creatures need of the simulation.
type CreatureWorld interface {
	// Creature returns the one with an ID, if it is there.
	Creature(protocol.EntityID) (Creature, bool)
	// CreaturesAround returns those within a distance along every axis, and how many entities it has passed.
	CreaturesAround(at protocol.Vec, distance protocol.Length) (found []Creature, passed int)
	// Newborn returns a new one of the kind that a person means, without an ID or a place.
	Newborn(kind string) (Creature, error)
	// CreatureSite says what is at a place, and within a distance of it along every axis.
	CreatureSite(at protocol.Vec, distance protocol.Length) CreatureSite
	// CreatureTally returns how many creatures count as a mod's, and the bytes of its saved values for all creatures.
	CreatureTally(mod string) (spawned, bytes int)
	// TakeCreatureID returns one that is new.
	TakeCreatureID() protocol.EntityID
}

// Creature is one creature at one moment.
type Creature struct {
	ID protocol.EntityID
	// Kind is what players call it, so a built-in one has a prefix where a mod has taken its name.
	Kind               string
	At                 protocol.Vec
	Health, FullHealth int
	// Drops is the most stacks that it leaves.
	Drops                         int
	Hostile, Young, Kept, Dormant bool
	// Values has each mod's, by its name in lower case. It is never changed in place.
	Values []Datum
}

// CreatureSite is a place where a mod may spawn a creature.
type CreatureSite struct {
	// Barred is why none can be added there, if so.
	Barred string
	// Watched is set if a player is near enough for one to be awake.
	Watched bool
	// Throng counts the creatures around it, and Passed the entities that were looked at.
	Throng, Passed int
}

// WithValue returns some values with one that is set or, if it is nil, taken out.
func WithValue(values []Datum, mod string, value []byte) []Datum {
	values = slices.DeleteFunc(slices.Clone(values), func(d Datum) bool { return d.Key == mod })
	if value != nil {
		values = append(values, Datum{mod, value})
	}
	return values
}

var creatureRecord = &manual.Record{Name: "Creature", Fields: []manual.Field{
	{Name: "id", Type: "integer", Required: true, Means: "What the functions take."},
	{Name: "kind", Type: "string", Required: true, Means: "The name of its kind."},
	{Name: "x", Type: "number", Required: true, Means: "Where the middle of its feet is."},
	{Name: "y", Type: "number", Required: true, Means: "Likewise."},
	{Name: "z", Type: "number", Required: true, Means: "Likewise."},
	{Name: "health", Type: "integer", Required: true, Means: "What it has left."},
	{Name: "full_health", Type: "integer", Required: true, Means: "That of its kind, or 0 if it cannot be hurt."},
	{Name: "hostile", Type: "boolean", Required: true, Means: "Whether it is an enemy."},
	{Name: "young", Type: "boolean", Required: true, Means: "Whether it was bred, and has yet to grow up."},
	{Name: "kept", Type: "boolean", Required: true, Means: "Whether it is saved with the world."},
	{Name: "dormant", Type: "boolean", Required: true, Means: "Whether it waits for a player to come near."},
}}

func (m *mod) describeCreature(c Creature) lua.Value {
	at := c.At.Metres()
	return m.box.Record(
		lua.Field{Name: "id", Value: lua.Number(c.ID)},
		lua.Field{Name: "kind", Value: lua.String(c.Kind)},
		lua.Field{Name: "x", Value: lua.Number(at[0])},
		lua.Field{Name: "y", Value: lua.Number(at[1])},
		lua.Field{Name: "z", Value: lua.Number(at[2])},
		lua.Field{Name: "health", Value: lua.Number(c.Health)},
		lua.Field{Name: "full_health", Value: lua.Number(c.FullHealth)},
		lua.Field{Name: "hostile", Value: lua.Bool(c.Hostile)},
		lua.Field{Name: "young", Value: lua.Bool(c.Young)},
		lua.Field{Name: "kept", Value: lua.Bool(c.Kept)},
		lua.Field{Name: "dormant", Value: lua.Bool(c.Dormant)},
	)
}

func (m *mod) ownValue(c Creature) []byte {
	key := m.savedName()
	if i := slices.IndexFunc(c.Values, func(d Datum) bool { return d.Key == key }); i >= 0 {
		return c.Values[i].Value
	}
	return nil
}

func (m *mod) creatureValue(c Creature) lua.Value {
	if value := m.ownValue(c); value != nil {
		return m.box.Decode(value)
	}
	return lua.Nil
}

// creatureOrders visits those that the world has yet to apply, oldest first.
func (m *mod) creatureOrders() iter.Seq[*CreatureOrder] {
	return func(yield func(*CreatureOrder) bool) {
		for _, e := range m.pending() {
			m.box.Charge(len(e.Creatures) / 8)
			for i := range e.Creatures {
				if !yield(&e.Creatures[i]) {
					return
				}
			}
		}
	}
}

// foresee changes a creature as an order will, and reports whether it is then still there.
func (c *Creature) foresee(o *CreatureOrder) bool {
	switch o.Verb {
	case RemoveCreature:
		return false
	case KeepCreature:
		c.Kept = true
	case HurtCreature:
		c.Health -= o.Amount
		return c.Health > 0
	case HealCreature:
		c.Health = min(c.Health+o.Amount, c.FullHealth)
	case SetCreatureValue:
		c.Values = WithValue(c.Values, o.Mod, o.Value)
	case SpawnCreature, WalkCreature, ChasePlayer:
	}
	return true
}

// creature returns the one whose ID is the first argument, as the mod sees it, if it is there.
func (m *mod) creature(a lua.Args) (c Creature, there bool) {
	number := a.Number(1)
	if m.effects.mod.loading || !(number >= 1 && number <= math.MaxUint32) {
		return c, false
	}
	id := protocol.EntityID(number)
	m.influence++
	c, there = m.set.world.Creature(id)
	for o := range m.creatureOrders() {
		switch {
		case o.ID != id:
		case o.Verb == SpawnCreature:
			c, there = *o.Spawned, true
		case there:
			m.box.Charge(lookupCost)
			there = c.foresee(o)
		}
	}
	return c, there
}

func (m *mod) getCreature(a lua.Args) int {
	if c, there := m.creature(a); there {
		return a.Return(m.describeCreature(c))
	}
	return a.Return(lua.Nil)
}

func (m *mod) getCreatureData(a lua.Args) int {
	if c, there := m.creature(a); there {
		return a.Return(m.creatureValue(c))
	}
	return a.Return(lua.Nil)
}

func (m *mod) creaturesNear(a lua.Args) int {
	at, metres := m.place(a, 1), a.Number(4)
	if !(metres >= 0 && metres <= maxSearchMetres) {
		a.Refuse(4, "the distance must be from 0 to %d m", maxSearchMetres)
	}
	if m.effects.mod.loading {
		return a.Return(m.box.List())
	}
	kind := ""
	if a.Get(5) != lua.Nil {
		sought, err := m.set.world.Newborn(m.name(a, 5))
		m.check(err)
		kind = sought.Kind
	}
	radius := lengthOf(metres)
	squared := func(c Creature) protocol.Length {
		x, y, z := c.At[0]-at[0], c.At[1]-at[1], c.At[2]-at[2]
		return x*x + y*y + z*z
	}
	found := slices.DeleteFunc(m.creaturesAround(at, radius), func(c Creature) bool {
		return kind != "" && c.Kind != kind || squared(c) > radius*radius
	})
	m.box.Charge(lookupCost * len(found))
	slices.SortFunc(found, func(a, b Creature) int {
		return cmp.Or(cmp.Compare(squared(a), squared(b)), cmp.Compare(a.ID, b.ID))
	})
	var list []lua.Value
	for _, c := range found[:min(len(found), maxFound)] {
		list = append(list, m.describeCreature(c))
	}
	return a.Return(m.box.List(list...))
}

// creaturesAround returns those that the mod sees within about a distance along every axis.
func (m *mod) creaturesAround(at protocol.Vec, distance protocol.Length) []Creature {
	found, passed := m.set.world.CreaturesAround(at, distance)
	m.box.Charge(4*lookupCost + passed*neighbourCost/4 + lookupCost*len(found))
	m.influence++
	places := make(map[protocol.EntityID]int, len(found))
	for i, c := range found {
		places[c.ID] = i
	}
	for o := range m.creatureOrders() {
		m.box.Charge(1)
		if o.Verb == SpawnCreature && isWithin(o.Spawned.At, at, distance) {
			places[o.ID] = len(found)
			found = append(found, *o.Spawned)
		} else if i, there := places[o.ID]; there && !found[i].foresee(o) {
			delete(places, o.ID)
		}
	}
	return slices.DeleteFunc(found, func(c Creature) bool {
		_, there := places[c.ID]
		return !there
	})
}
