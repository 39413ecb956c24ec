package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// kindName tells a mod's kind from a built-in one of the same name.
type kindName struct {
	name  string
	added bool
}

// vacantRow holds the place of a kind that has gone in a reload, until a new kind takes it.
var vacantRow = Species{Creature: game.Creature{Name: "unknown"}, vacant: true}

// adoptSpecies makes the table of creatures. After a reload, the kinds that stay keep their numbers, as clients know
// their creatures by those. The creatures of a kind that has gone leave the world, and the kept ones come back with it.
func (w *World) adoptSpecies() {
	old := w.species
	if old == nil {
		w.herds.register = newRegister()
	}
	w.species = w.tableOfSpecies()
	w.herds.kinds = map[kindName]protocol.EntityKind{}
	for i := range w.species {
		if s, kind := &w.species[i], protocol.EntityKind(i); isCreature(kind) && !s.Missile && !s.vacant {
			w.herds.kinds[kindName{s.Name, s.added}] = kind
		}
	}
	for i := range w.content.Species {
		_, w.species[i].shadowed = w.herds.kinds[kindName{w.species[i].Name, true}]
	}
	w.populations = populationsOf(w.species)
	w.kindCounts = make([]int, len(w.species))

	hasGone := func(s Species) bool {
		_, stays := w.herds.kinds[kindName{s.Name, true}]
		return s.added && !stays
	}
	for _, e := range slices.Clone(w.entities) {
		switch {
		case !hasGone(*e.species):
			w.reshape(e)
		case e.kept != nil:
			w.forget(e.kept)
			w.keep(e.kept)
		default:
			w.remove(e)
		}
	}
	if slices.ContainsFunc(old, hasGone) {
		for _, k := range w.dormantIn(boxAround(protocol.Vec{}, (terrain.Edge+1)*protocol.Metre)) {
			if hasGone(old[k.kind]) {
				w.forget(k)
				w.keep(k)
			}
		}
	}
	w.recallAbsent()
}

// tableOfSpecies returns the built-in rows and the mods', each where the present table has it.
func (w *World) tableOfSpecies() []Species {
	table := slices.Clone(w.content.Species)
	for len(table) < len(w.species) {
		table = append(table, vacantRow)
	}
	var newcomers []Species
	for _, k := range w.mods.CreatureKinds() {
		if kind, known := w.herds.kinds[kindName{k.Name, true}]; known {
			table[kind] = w.speciesOf(k)
		} else {
			newcomers = append(newcomers, w.speciesOf(k))
		}
	}
	for _, s := range newcomers {
		if i := slices.IndexFunc(table, func(s Species) bool { return s.vacant }); i >= 0 {
			table[i] = s
		} else {
			table = append(table, s)
		}
	}
	return table
}

// reshape gives an entity its row of a new table. A mod's creature may have other goals now, so it starts afresh.
func (w *World) reshape(e *Entity) {
	e.species = &w.species[e.Kind]
	if !e.species.added {
		return
	}
	e.fighter.bout = Bout{}
	e.shows = 0
	w.setErrand(e, idling, 0, 0)
	if h := e.mind.habitat; h != nil && h != anywhere {
		e.mind.habitat = cmp.Or(e.species.Habitat, anywhere)
	}
	w.moved(e)
}

// Creatures returns what clients are told of each kind of entity, in order, with the kinds of the world's mods.
func (w *World) Creatures() []game.Creature { return Content{Species: w.species}.Creatures() }

// kindNamed returns the creature that a person means, in any letter case, or an error that suggests one. A mod's comes
// before a built-in one, unless the name has [terrain.OwnPrefix].
func (w *World) kindNamed(name string) (protocol.EntityKind, error) {
	bare, own := strings.CutPrefix(strings.ToLower(name), terrain.OwnPrefix)
	if kind, known := w.herds.kinds[kindName{bare, true}]; known && !own {
		return kind, nil
	}
	if kind, known := w.herds.kinds[kindName{bare, false}]; known {
		return kind, nil
	}
	var known []string
	for _, kind := range w.herds.kinds {
		known = append(known, w.species[kind].shownName())
	}
	slices.Sort(known)
	const mostListed = 16
	hint := "; choose from " + strings.Join(known, ", ")
	if len(known) > mostListed {
		hint = suggest.Closest(name, known)
	}
	return 0, fmt.Errorf("unknown creature %.40q%s", name, hint)
}
