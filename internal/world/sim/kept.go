package sim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// creaturePrefix starts the key of each kept creature, whose value is the JSON of a savedCreature.
const creaturePrefix = "creature/"

// keptCreature is one that is saved with the world. While no player is near it is dormant: it is no entity,
// holds no cells and costs no time, until a player comes to where it was left.
type keptCreature struct {
	key  string
	kind protocol.EntityKind
	// id lasts through dormancy, but not through a restart. It is zero until the creature first wakes.
	id protocol.EntityID
	// state is the creature as it was last recorded.
	state savedCreature
	// entity is nil while it is dormant, and item is then its place in the octree of those that are.
	entity *Entity
	item   octree.ID
	// absent is set while its kind is unknown. It is then neither awake nor dormant.
	absent bool
}

type savedCreature struct {
	Kind   string         `json:"kind"`
	At     protocol.Vec   `json:"at"`
	Yaw    protocol.Angle `json:"yaw"`
	Wounds int            `json:"wounds,omitempty"`
	// Home is where it was first put, unless it is still there.
	Home protocol.Vec `json:"home,omitzero"`
	Life Life         `json:"life,omitzero"`
	// Added is set if its kind is a mod's. By is the mod that has spawned it, if one has.
	Added bool   `json:"added,omitempty"`
	By    string `json:"by,omitempty"`
}

func (k *keptCreature) digest() uint64 { return xxh3.HashString(k.key + string(mustJSON(k.state))) }

// Summon adds a creature that is kept. Afterwards [World.NewestID] is its ID.
type Summon struct {
	Kind string
	At   protocol.Vec
}

func (c Summon) apply(w *World) {
	if reason := w.backlog(); reason != "" {
		w.refuse(nil, 0, reason)
		return
	}
	tx := w.begin(nil, 0)
	if err := tx.summonNamed(c.Kind, c.At); err != nil {
		w.refuse(nil, 0, err.Error())
	}
	tx.finish()
}

// summon adds a built-in creature that is kept, or returns why it cannot.
func (tx *Tx) summon(name string, at protocol.Vec) error {
	return tx.summonNamed(terrain.OwnPrefix+name, at)
}

func (tx *Tx) summonNamed(name string, at protocol.Vec) error {
	kind, err := tx.w.kindNamed(name)
	switch {
	case err != nil:
		return err
	case tx.w.keptCount >= maxKept:
		return errFullWorld
	}
	tx.summonSaved(kind, savedCreature{At: at})
	return nil
}

// Dismiss takes a creature out of the world for good. It leaves nothing.
func (tx *Tx) Dismiss(c Creature) {
	if c.e.kept != nil {
		tx.deleteCreature(c.e.kept)
	} else {
		tx.w.remove(c.e)
	}
}

// newCreatureKey returns a key that is free, and stays so until the record's next value is saved.
func (tx *Tx) newCreatureKey() string {
	return fmt.Sprintf("%s%016x.%04x", creaturePrefix, tx.w.revision+1, len(tx.record.Data))
}

func (tx *Tx) summonSaved(kind protocol.EntityKind, state savedCreature) {
	tx.w.newestID++
	tx.summonAs(tx.w.newestID, kind, state)
}

func (tx *Tx) summonAs(id protocol.EntityID, kind protocol.EntityKind, state savedCreature) {
	w := tx.w
	state.Kind, state.Added = w.species[kind].Name, w.species[kind].added
	k := &keptCreature{key: tx.newCreatureKey(), id: id, state: state}
	w.keep(k)
	if slices.ContainsFunc(w.around(state.At, nearDistance), func(e *Entity) bool { return e.Player != nil }) {
		w.wake(k)
	}
	tx.save(k.key, mustJSON(k.state))
	tx.onUndo(func() { w.forget(k) })
	w.appeared(beast{k.entity, k})
}

// resumeCreature takes a saved creature in, or a mod's value for one.
func (w *World) resumeCreature(saved Datum) {
	if w.herds.resumeValue(saved) {
		return
	}
	k := &keptCreature{key: saved.Key}
	if json.Unmarshal(saved.Value, &k.state) == nil && k.state.At.InWorld() {
		w.keep(k)
	}
}

// keep adds a creature as a dormant one. One whose kind is unknown is absent until the kind is back.
func (w *World) keep(k *keptCreature) {
	kind, known := w.herds.kinds[kindName{k.state.Kind, k.state.Added}]
	k.kind, k.absent = kind, !known
	if k.absent {
		k.entity = nil
		k.id = 0 // its kind may come back with another number
		w.herds.absent = append(w.herds.absent, k)
		return
	}
	w.keptCount++
	w.herds.countFor(k.state.By, 1)
	w.addDormant(k)
}

// forget takes a kept creature out of the world, whether it is awake, dormant or absent.
func (w *World) forget(k *keptCreature) {
	if k.absent {
		w.herds.absent = slices.DeleteFunc(w.herds.absent, func(other *keptCreature) bool { return other == k })
		return
	}
	w.keptCount--
	w.herds.countFor(k.state.By, -1)
	if k.entity == nil {
		w.removeDormant(k)
	} else {
		w.remove(k.entity)
	}
}

func (w *World) addDormant(k *keptCreature) {
	if k.absent {
		return
	}
	k.entity = nil
	k.item = w.dormant.Insert(boxAround(k.state.At, 1), k)
	w.dormantDigest += k.digest()
	if k.id != 0 {
		w.herds.dormantByID[k.id] = k
	}
}

func (w *World) removeDormant(k *keptCreature) {
	if k.absent {
		return
	}
	w.dormant.Remove(k.item)
	w.dormantDigest -= k.digest()
	delete(w.herds.dormantByID, k.id)
}

// dormantIn returns the dormant creatures in a box, oldest first.
func (w *World) dormantIn(box octree.Box) []*keptCreature {
	found := w.dormant.AppendInBox(nil, box)
	slices.SortFunc(found, func(a, b *keptCreature) int { return cmp.Compare(a.key, b.key) })
	return found
}

// makeDormant saves a creature that nobody is near, and sets it aside.
func (w *World) makeDormant(e *Entity) {
	w.saveCreature(e)
	w.remove(e)
	w.addDormant(e.kept)
}

// wakeNear brings back the dormant creatures around a player, a few at a time.
func (w *World) wakeNear(player *Entity) {
	found := w.dormantIn(boxAround(player.Body.Pos, nearDistance))
	for _, k := range found[:min(len(found), maxWoken)] {
		w.wake(k)
	}
}

func (w *World) wake(k *keptCreature) {
	w.removeDormant(k)
	k.entity = &Entity{
		ID:   k.id,
		Kind: k.kind,
		Body: protocol.Body{Pos: k.state.At},
		Look: protocol.Look{Yaw: k.state.Yaw},
		mind: mind{wounds: k.state.Wounds, home: cmp.Or(k.state.Home, k.state.At)},
		kept: k,
	}
	w.add(k.entity)
	k.id = k.entity.ID
}

// saveCreature records a kept creature as it is now, if that differs from what was last recorded.
func (w *World) saveCreature(e *Entity) {
	tx := w.beginNatural(noCause)
	tx.saveCreature(e)
	tx.finish()
}

func (tx *Tx) saveCreature(e *Entity) {
	if e.keptState() != e.kept.state {
		tx.recordCreature(e)
	}
}

// keptState returns what would be recorded of a kept creature now.
func (e *Entity) keptState() savedCreature {
	now := e.kept.state
	now.At, now.Yaw, now.Wounds = e.Body.Pos, e.Look.Yaw, e.mind.wounds
	if e.Body.Pos != e.mind.home {
		now.Home = e.mind.home
	}
	return now
}

func (tx *Tx) recordCreature(e *Entity) {
	k, before := e.kept, e.kept.state
	k.state = e.keptState()
	tx.save(k.key, mustJSON(k.state))
	tx.onUndo(func() {
		if k.entity != nil { // so that it is saved again; a dormant one stays where players last saw it
			k.state = before
		}
	})
}

// deleteCreature takes a kept creature out of the world and off the disk.
func (tx *Tx) deleteCreature(k *keptCreature) {
	for _, d := range tx.w.herds.values[k.key] {
		tx.setValue(beast{kept: k}, d.Key, nil)
	}
	tx.w.forget(k)
	tx.save(k.key, nil)
	tx.onUndo(func() { tx.w.keep(k) })
}
