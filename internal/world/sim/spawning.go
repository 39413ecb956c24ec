package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// population is the kinds of creature that share a habitat.
type population struct {
	*Habitat
	kinds []protocol.EntityKind
}

func populationsOf(table []Species) (all []population) {
	for kind := range table {
		habitat := table[kind].Habitat
		if habitat == nil {
			continue
		}
		i := slices.IndexFunc(all, func(p population) bool { return p.Habitat == habitat })
		if i < 0 {
			i = len(all)
			all = append(all, population{Habitat: habitat})
		}
		all[i].kinds = append(all[i].kinds, protocol.EntityKind(kind))
	}
	return all
}

// Spawn adds a creature for a benchmark or a test. It stays where nobody is, is never saved, and runs about
// without a rest, whatever its goals. With no Kind it is the mob.
type Spawn struct {
	At   protocol.Vec
	Kind protocol.EntityKind
}

func (c Spawn) apply(w *World) {
	w.add(&Entity{Kind: cmp.Or(c.Kind, protocol.Mob), Body: protocol.Body{Pos: c.At}})
}

func (w *World) inSeason(h *Habitat) bool {
	if h.Hostile && w.config.Difficulty == game.Peaceful {
		return false
	}
	return !h.Nocturnal || w.dayTick >= dusk || w.dayTick < dawn
}

// herds is what the world knows of its creatures as a whole.
type herds struct {
	// strained is set once a creature has done something slow. The slice then ends, so that input can pass.
	strained bool
}

// needsRest reports, once, that a creature has done something slow.
func (h *herds) needsRest() bool {
	strained := h.strained
	h.strained = false
	return strained
}

// populate wakes the creatures around a player, and may draw a wild one.
func (w *World) populate(player *Entity) {
	w.wakeNear(player)
	if w.wild < w.config.MaxMobs && w.drawsCreature(player) {
		w.spawnNear(player)
	}
}

// drawsCreature reports whether it is a player's turn to.
func (w *World) drawsCreature(player *Entity) bool {
	turns := protocol.Tick(1 + w.players/maxDrawing)
	return (w.tick+protocol.Tick(player.ID))/spawnTicks%turns == protocol.Tick(player.ID)%turns
}

// spawnNear starts a wild creature some way from a player. It is hidden while it falls, or rises out of the
// rock, and shows itself if it comes to rest on ground that suits it.
func (w *World) spawnNear(player *Entity) {
	if player.Body.Stance&protocol.OnGround == 0 {
		return
	}
	luck := w.luck(player)
	if _, room := w.chooseKind(w.around(player.Body.Pos, closeDistance), 0); !room {
		return
	}
	kind, ok := w.chooseKind(w.around(player.Body.Pos, nearDistance), luck>>8)
	if !ok {
		return
	}
	x, z := randomHeading(luck).times(w.species[kind].Habitat.Distance)
	at := player.Body.Pos
	at[0] += x
	at[2] += z
	if at.InWorld() {
		w.wild++
		hidden := mind{wild: true, until: w.tick + footingTicks}
		w.add(&Entity{Kind: kind, Hidden: true, Body: protocol.Body{Pos: at}, mind: hidden})
	}
}

// chooseKind picks a habitat that has room beside some entities. Of its kinds it takes the first that is
// not among them, or else any.
func (w *World) chooseKind(near []*Entity, luck uint64) (protocol.EntityKind, bool) {
	count := w.kindCounts
	clear(count)
	for _, e := range near {
		count[e.Kind]++
	}
	var open []population
	for _, p := range w.populations {
		crowd := 0
		for _, kind := range p.kinds {
			crowd += count[kind]
		}
		if crowd < p.Crowd && w.inSeason(p.Habitat) {
			open = append(open, p)
		}
	}
	if len(open) == 0 {
		return 0, false
	}
	kinds := open[luck%uint64(len(open))].kinds
	if absent := slices.IndexFunc(kinds, func(kind protocol.EntityKind) bool { return count[kind] == 0 }); absent >= 0 {
		return kinds[absent], true
	}
	return kinds[luck>>16%uint64(len(kinds))], true
}

// suitsGround reports whether a wild creature may appear on the block that it stands on.
func (w *World) suitsGround(e *Entity) bool {
	under, _ := w.block(e.Body.Pos.Block().Offset(0, -1, 0))
	return slices.Contains(e.species.Habitat.Ground, under.Info().Name)
}

// outstays reports whether a wild creature should go: it found no ground, its night is over, or nobody is near.
func (w *World) outstays(e *Entity) bool {
	return e.Hidden || !w.inSeason(e.species.Habitat) || !w.playerWithin(e, nearDistance)
}
