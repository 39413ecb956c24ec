package mods

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// CreatureOrder adds, changes or removes a creature, which may have gone since.
type CreatureOrder struct {
	Verb CreatureVerb
	// Mod is whose it is, as [Creature.Values] has it.
	Mod string
	ID  protocol.EntityID
	// Spawned is what SpawnCreature adds.
	Spawned *Creature
	// To and Player are where it is sent, for some Ticks.
	To     protocol.Vec
	Player protocol.EntityID
	Ticks  protocol.Tick
	// Amount is of health.
	Amount int
	// Value is the mod's for it, or nil for none. Growth is how many more bytes that takes than the last.
	Value  []byte
	growth int
}

// CreatureVerb is what an order does.
type CreatureVerb uint8

// The verbs.
const (
	SpawnCreature CreatureVerb = iota
	RemoveCreature
	KeepCreature
	WalkCreature
	ChasePlayer
	HurtCreature
	HealCreature
	SetCreatureValue
)

// orderCreature adds an order to the call under way, given about how many bytes it has saved.
func (m *mod) orderCreature(o CreatureOrder, bytes int) {
	m.limit(len(m.effects.Creatures), maxCreatureOrders, "changes to creatures")
	m.pay(creatureOrderCost + bytes/32)
	m.effects.price[savingBytes] += bytes
	o.Mod = m.savedName()
	m.effects.Creatures = append(m.effects.Creatures, o)
}

var spawnRecord = &manual.Record{Name: "SpawnOptions", Fields: []manual.Field{
	{Name: "wild", Type: "boolean", Means: "Has it go when no player is near. Otherwise it is kept."},
}}

func (m *mod) spawnCreature(a lua.Args) int {
	if m.effects.mod.loading {
		m.box.Fail("a creature cannot be spawned while the mod loads; do it in a timer, a command or an event")
	}
	world := m.set.world
	c, err := world.Newborn(m.name(a, 1))
	m.check(err)
	c.At = m.place(a, 2)
	c.Kept = a.Get(5) == lua.Nil || !m.fields(a.Table(5), spawnRecord).flag("wild")
	if err := m.findRoom(&c); err != nil {
		return a.Return(lua.Nil, m.box.Text(err.Error()))
	}
	c.ID = world.TakeCreatureID()
	m.effects.mod.spend(savingBytes, creatureBytes) // even if the call fails, as the ID is not given again
	m.pay(spawnCost - creatureOrderCost)
	m.orderCreature(CreatureOrder{Verb: SpawnCreature, ID: c.ID, Spawned: &c}, 0)
	if !c.Dormant {
		m.effects.price[loadingCells] += m.unloaded(c.At.Block().Cell(0))
	}
	return a.Return(lua.Number(c.ID))
}

// findRoom returns why a creature cannot be spawned, or notes whether it will be dormant.
func (m *mod) findRoom(c *Creature) error {
	site := m.set.world.CreatureSite(c.At, throngDistance)
	m.box.Charge(site.Passed * neighbourCost / 4)
	m.influence++
	c.Dormant = !site.Watched
	for o := range m.creatureOrders() {
		if o.Verb == SpawnCreature && isWithin(o.Spawned.At, c.At, throngDistance) {
			site.Throng++
		}
	}
	switch {
	case site.Barred != "":
		return errors.New(site.Barred)
	case site.Throng >= maxThrong:
		return fmt.Errorf("there are %d creatures within %d m already", maxThrong, throngDistance/protocol.Metre)
	case m.spawned() >= maxSpawned:
		return fmt.Errorf("a mod may have at most %d creatures; remove some", maxSpawned)
	case c.Dormant && !c.Kept:
		return errors.New("no player is near, so a wild creature would go at once")
	}
	return nil
}

// isWithin reports whether two places are within a distance along every axis.
func isWithin(a, b protocol.Vec, distance protocol.Length) bool {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return max(x, -x, y, -y, z, -z) <= distance
}

// spawned returns how many creatures count as the mod's, with those that it is about to add.
func (m *mod) spawned() int {
	key := m.savedName()
	count, _ := m.set.world.CreatureTally(key)
	for o := range m.creatureOrders() {
		if o.Mod == key && (o.Verb == SpawnCreature || o.Verb == KeepCreature) {
			count++
		}
	}
	return count
}

func (m *mod) removeCreature(a lua.Args) int {
	c, there := m.creature(a)
	if !there {
		return a.Return(lua.Bool(false))
	}
	// A mod may give something for it, so it must not also have left its drops.
	spawnsIt := func(o CreatureOrder) bool { return o.Verb == SpawnCreature && o.ID == c.ID }
	if !slices.ContainsFunc(m.effects.Creatures, spawnsIt) {
		world := m.set.world
		m.effects.require(func() string {
			if _, there := world.Creature(c.ID); !there {
				return "a creature had gone before it could be removed"
			}
			return ""
		})
	}
	m.orderCreature(CreatureOrder{Verb: RemoveCreature, ID: c.ID}, rowBytes*(1+len(c.Values)))
	return a.Return(lua.Bool(true))
}

func (m *mod) keepCreature(a lua.Args) int {
	c, there := m.creature(a)
	if there && !c.Kept {
		if m.spawned() >= maxSpawned {
			return a.Return(lua.Bool(false))
		}
		m.orderCreature(CreatureOrder{Verb: KeepCreature, ID: c.ID}, creatureBytes+len(m.ownValue(c)))
	}
	return a.Return(lua.Bool(there))
}

// errandTicks reads how long a creature is sent somewhere for.
func errandTicks(a lua.Args, i int) protocol.Tick {
	const usual, longest = 10, 600
	if a.Get(i) == lua.Nil {
		return usual * second
	}
	seconds := a.Number(i)
	if !(seconds >= 0 && seconds <= longest) {
		a.Refuse(i, "the seconds must be from 0 to %d", longest)
	}
	return protocol.Tick(math.Ceil(seconds * second))
}

func (m *mod) walkCreature(a lua.Args) int {
	c, there := m.creature(a)
	o := CreatureOrder{Verb: WalkCreature, ID: c.ID, To: m.place(a, 2), Ticks: errandTicks(a, 5)}
	if there && !c.Dormant {
		m.orderCreature(o, 0)
	}
	return a.Return(lua.Bool(there && !c.Dormant))
}

func (m *mod) chasePlayer(a lua.Args) int {
	c, there := m.creature(a)
	name := m.name(a, 2)
	m.box.Charge(lookupCost + 2*len(name))
	player := m.set.players.byAccount[names.Account(name)]
	o := CreatureOrder{Verb: ChasePlayer, ID: c.ID, Player: player, Ticks: errandTicks(a, 3)}
	chases := there && !c.Dormant && player != 0
	if chases {
		m.orderCreature(o, 0)
	}
	return a.Return(lua.Bool(chases))
}

func (m *mod) hurtCreature(a lua.Args) int { return m.changeHealth(a, HurtCreature) }
func (m *mod) healCreature(a lua.Args) int { return m.changeHealth(a, HealCreature) }

func (m *mod) changeHealth(a lua.Args, verb CreatureVerb) int {
	c, there := m.creature(a)
	given := a.Number(2)
	if !(given >= 0) {
		a.Refuse(2, "the amount cannot be negative")
	}
	if !there || c.Dormant || c.FullHealth == 0 {
		return a.Return(lua.Bool(false))
	}
	amount := int(math.Ceil(min(given, maxHealth)))
	if verb == HurtCreature && amount >= c.Health {
		m.pay(stackCost * c.Drops)
		m.effects.stacks += c.Drops
	}
	if amount > 0 {
		m.orderCreature(CreatureOrder{Verb: verb, ID: c.ID, Amount: amount}, c.bytesIfKept(creatureBytes))
	}
	return a.Return(lua.Bool(true))
}

// bytesIfKept returns how many of some bytes are saved for it.
func (c *Creature) bytesIfKept(bytes int) int {
	if !c.Kept {
		return 0
	}
	return bytes
}

func (m *mod) setCreatureData(a lua.Args) int {
	c, there := m.creature(a)
	o := CreatureOrder{Verb: SetCreatureValue, ID: c.ID}
	if a.Get(2) != lua.Nil {
		o.Value = m.box.Encode(a.Get(2))
	}
	if len(o.Value) > maxCreatureValue {
		m.box.Fail("a creature's value may take at most %d KiB", maxCreatureValue>>10)
	}
	if !there || slices.Equal(o.Value, m.ownValue(c)) {
		return a.Return(lua.Bool(there))
	}
	o.growth = len(o.Value) - len(m.ownValue(c))
	key := m.savedName()
	_, bytes := m.set.world.CreatureTally(key)
	for earlier := range m.creatureOrders() {
		if earlier.Mod == key {
			bytes += earlier.growth
		}
	}
	if o.growth > 0 && bytes+o.growth > maxCreatureValues {
		m.box.Fail("a mod's values for creatures may take at most %d MiB; set some to nil", maxCreatureValues>>20)
	}
	m.orderCreature(o, rowBytes+len(o.Value))
	return a.Return(lua.Bool(true))
}
