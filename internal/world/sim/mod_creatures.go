package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

// beast is a creature that may be dormant, and then has no entity. A wild one has no keptCreature.
type beast struct {
	entity *Entity
	kept   *keptCreature
}

// isBeast reports whether an entity is a creature that mods may see.
func (e *Entity) isBeast() bool { return isCreature(e.Kind) && !e.Hidden && e.missile == nil }

func (e *Entity) beast() beast { return beast{e, e.kept} }

func (w *World) beast(id protocol.EntityID) (beast, bool) {
	if e := w.entity(id); e != nil {
		return e.beast(), e.isBeast()
	}
	k := w.herds.dormantByID[id]
	return beast{kept: k}, k != nil
}

// newborn describes a creature of some kind that has no place yet.
func (w *World) newborn(kind protocol.EntityKind) mods.Creature {
	s := &w.species[kind]
	return mods.Creature{
		Kind: s.shownName(), Health: s.Health, FullHealth: s.Health, Hostile: s.Enemy,
		Drops: len(s.Drops) + s.chanceDrops,
	}
}

func (w *World) describe(b beast) (c mods.Creature) {
	var wounds int
	if e := b.entity; e != nil {
		c = w.newborn(e.Kind)
		c.ID, c.At, wounds = e.ID, e.Body.Pos, e.mind.wounds
	} else {
		c = w.newborn(b.kept.kind)
		c.ID, c.At, wounds = b.kept.id, b.kept.state.At, b.kept.state.Wounds
		c.Dormant = true
	}
	c.Health = max(c.FullHealth-wounds, min(c.FullHealth, 1)) // its kind may have had more health when it was wounded
	c.Kept = b.kept != nil
	c.Young = c.Kept && w.age < b.kept.state.Life.Grown
	c.Values = w.valuesOf(b)
	return c
}

func (m *modded) Creature(id protocol.EntityID) (mods.Creature, bool) {
	w := (*World)(m)
	b, there := w.beast(id)
	if !there {
		return mods.Creature{}, false
	}
	return w.describe(b), true
}

func (m *modded) CreaturesAround(at protocol.Vec, distance protocol.Length) (found []mods.Creature, passed int) {
	w, box := (*World)(m), boxAround(at, distance)
	awake := w.bodies.AppendInBox(nil, box) // a veto may ask while w.nearby is in use
	for _, e := range awake {
		if e.isBeast() {
			found = append(found, w.describe(e.beast()))
		}
	}
	for _, k := range w.dormantIn(box) {
		w.identify(k)
		found = append(found, w.describe(beast{kept: k}))
	}
	return found, len(awake)
}

func (m *modded) Newborn(name string) (mods.Creature, error) {
	kind, err := (*World)(m).kindNamed(name)
	return (*World)(m).newborn(kind), err
}

func (m *modded) CreatureSite(at protocol.Vec, distance protocol.Length) (site mods.CreatureSite) {
	w := (*World)(m)
	switch {
	case w.Border().Excludes(at.Block()):
		site.Barred = beyondBorder
	case w.keptCount >= maxKept:
		site.Barred = errFullWorld.Error()
	}
	for _, e := range w.bodies.AppendInBox(nil, boxAround(at, nearDistance)) {
		site.Passed++
		site.Watched = site.Watched || e.Player != nil
		if e.isBeast() && e.box().Overlaps(boxAround(at, distance)) {
			site.Throng++
		}
	}
	dormant := len(w.dormant.AppendInBox(nil, boxAround(at, distance)))
	site.Throng += dormant
	site.Passed += dormant
	return site
}

func (m *modded) CreatureTally(mod string) (spawned, bytes int) {
	return m.herds.spawned[mod], m.herds.valueBytes[mod]
}

func (m *modded) TakeCreatureID() protocol.EntityID {
	m.newestID++
	return m.newestID
}

// orderCreatures carries out a call's orders, but for those about creatures that have gone since.
func (tx *Tx) orderCreatures(orders []mods.CreatureOrder) {
	for i := range orders {
		o := &orders[i]
		switch b, there := tx.w.beast(o.ID); {
		case o.Verb == mods.SpawnCreature:
			tx.spawnFor(o.Mod, o.Spawned)
		case !there:
		case o.Verb == mods.SetCreatureValue:
			tx.setValue(b, o.Mod, o.Value)
		case o.Verb == mods.RemoveCreature && b.entity == nil:
			tx.deleteCreature(b.kept)
		case b.entity != nil:
			tx.orderAwake(b.entity, o)
		}
	}
}

func (tx *Tx) orderAwake(e *Entity, o *mods.CreatureOrder) {
	w, c := tx.w, Creature{w: tx.w, e: e}
	switch o.Verb {
	case mods.RemoveCreature:
		tx.Dismiss(c)
	case mods.KeepCreature:
		tx.keepFor(o.Mod, e)
	case mods.WalkCreature:
		c.GoTo(withinReach(e.Body.Pos, o.To), e.species.pace(), o.Ticks)
	case mods.ChasePlayer:
		if player := w.player(o.Player); player != nil {
			c.Chase(player, o.Ticks)
			c.Bout().Foe, c.Bout().Seen = player.ID, w.tick
		}
	case mods.HurtCreature:
		if e.species.Health > 0 {
			tx.wound(nil, e, o.Amount)
		}
	case mods.HealCreature:
		e.mind.wounds = max(min(e.mind.wounds, e.species.Health-1)-o.Amount, 0)
		if e.kept != nil {
			tx.saveCreature(e)
		}
	case mods.SpawnCreature, mods.SetCreatureValue:
	}
}

// withinReach returns a destination, or the place on the way there that is as far as a creature is ever sent.
func withinReach(from, to protocol.Vec) protocol.Vec {
	const furthest = 1024 * protocol.Metre
	way := vectors.Between(from, to)
	for max(slices.Max(way[:]), -slices.Min(way[:])) > furthest {
		way = vectors.Scaled(way, 1, 2)
	}
	return vectors.Displaced(from, way)
}

// spawnFor adds a creature that counts as a mod's.
func (tx *Tx) spawnFor(mod string, c *mods.Creature) {
	w := tx.w
	kind, err := w.kindNamed(c.Kind)
	if err != nil { // it has gone in a reload
		return
	}
	if c.Kept {
		tx.summonAs(c.ID, kind, savedCreature{At: c.At, By: mod})
		return
	}
	e := &Entity{ID: c.ID, Kind: kind, Body: protocol.Body{Pos: c.At}}
	e.mind = mind{wild: true, habitat: anywhere, home: c.At, spawner: mod}
	w.wild++
	w.herds.countFor(mod, 1)
	w.add(e)
	w.appeared(e.beast())
	tx.onUndo(func() {
		if !e.removed {
			w.remove(e)
		}
	})
}

// keepFor makes a kept creature of a wild one, which counts as a mod's unless it is another's already.
func (tx *Tx) keepFor(mod string, e *Entity) {
	if e.kept != nil {
		return
	}
	if e.mind.spawner == "" {
		e.mind.spawner = mod
		tx.w.herds.countFor(mod, 1)
	}
	if tx.adopt(e) == nil {
		tx.recordCreature(e)
	}
}

// appeared tells the mod whose kind it is that a creature is new in the world.
func (w *World) appeared(b beast) {
	w.mods.TellOfCreature(mods.CreatureNews{Event: mods.CreatureAppeared, Creature: w.describe(b)})
}
