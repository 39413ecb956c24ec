package sim

import (
	"slices"
	"strings"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// register is what the world knows of creatures for the sake of mods. Mods go by their names in lower case.
type register struct {
	// dormantByID has the dormant ones that have an ID, and absent those whose kind is unknown.
	dormantByID map[protocol.EntityID]*keptCreature
	absent      []*keptCreature
	// values has the mods' values for each kept creature, by its key. Each is saved under that key, a slash and the
	// mod.
	values map[string][]mods.Datum
	// For each mod, spawned counts the creatures that are its own, and valueBytes the bytes of its values.
	spawned, valueBytes map[string]int
}

func newRegister() register {
	return register{
		dormantByID: map[protocol.EntityID]*keptCreature{}, values: map[string][]mods.Datum{},
		spawned: map[string]int{}, valueBytes: map[string]int{},
	}
}

// countFor adds to the number of a mod's creatures, if there is a mod.
func (r *register) countFor(mod string, more int) {
	if mod != "" {
		r.spawned[mod] += more
	}
}

// put sets or, with nil, takes out a mod's value for the kept creature with a key. It returns the one before.
func (r *register) put(key, mod string, value []byte) (before []byte) {
	values := r.values[key]
	if i := slices.IndexFunc(values, func(d mods.Datum) bool { return d.Key == mod }); i >= 0 {
		before = values[i].Value
	}
	r.valueBytes[mod] += len(value) - len(before)
	r.values[key] = mods.WithValue(values, mod, value)
	if len(r.values[key]) == 0 {
		delete(r.values, key)
	}
	return before
}

// resumeValue takes in what is saved under a creature's prefix, if that is a mod's value, and reports whether it is.
func (r *register) resumeValue(saved Datum) bool {
	name, mod, isValue := strings.Cut(strings.TrimPrefix(saved.Key, creaturePrefix), "/")
	if isValue {
		r.put(creaturePrefix+name, mod, saved.Value)
	}
	return isValue
}

func (w *World) valuesOf(b beast) []mods.Datum {
	if b.kept != nil {
		return w.herds.values[b.kept.key]
	}
	return b.entity.mind.values
}

// setValue sets a mod's value for a creature, or with nil takes it out.
func (tx *Tx) setValue(b beast, mod string, value []byte) {
	if b.kept == nil {
		m, before := &b.entity.mind, b.entity.mind.values
		m.values = mods.WithValue(before, mod, value)
		tx.onUndo(func() { m.values = before })
		return
	}
	r, key := &tx.w.herds.register, b.kept.key
	before := r.put(key, mod, value)
	tx.save(key+"/"+mod, value)
	tx.onUndo(func() { r.put(key, mod, before) })
}

// identify gives a dormant creature an ID, unless it has one.
func (w *World) identify(k *keptCreature) {
	if k.id == 0 {
		w.newestID++
		k.id = w.newestID
		w.herds.dormantByID[k.id] = k
	}
}

// recallAbsent takes in the kept creatures whose kinds have come back.
func (w *World) recallAbsent() {
	absent := w.herds.absent
	w.herds.absent = nil
	for _, k := range absent {
		w.keep(k)
	}
}
