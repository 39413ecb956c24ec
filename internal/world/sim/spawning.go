package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/protocol"
)

const (
	// No more animals appear near a player who has maxNeighbours creatures around them.
	maxNeighbours = 24
	// After each scout that brings nothing, a player sits out one more turn than before, up to maxSkips. Underground,
	// where most scouts meet only rock, it is up to maxCaveSkips.
	maxSkips, maxCaveSkips = 7, 1
	// After an enemy they sit out respiteSkips, so that enemies come one by one.
	respiteSkips = 6
	// A wild enemy goes when every player is strayDistance further away than it appeared.
	strayDistance = 24 * protocol.Metre
	// In a crowd, each creature's searches pass all the rest. So a slice ends after the toil of passing sliceToil
	// entities. One that is in the way counts as overlapToil, and the step of a mod's creature, which may be large, as
	// addedToil.
	sliceToil, overlapToil, addedToil = 16_000, 3, 100
)

// herds is what the world knows of its creatures as a whole.
type herds struct {
	finder route.Finder
	// unrouted is the creatures that wait for a search, each once, in the order that they asked.
	unrouted []protocol.EntityID
	// The finder's count of visits was visitsBefore when the tick searching began, and visitsRested at the last rest.
	searching                  protocol.Tick
	visitsBefore, visitsRested int
	// effort is the toil of the creature whose turn it is, and toil that of all since the last rest, in the tick
	// toiling.
	effort, toil int
	toiling      protocol.Tick
	gloom        gloom
	vacancies    []vacancy
	// kinds has those that can be summoned.
	kinds map[kindName]protocol.EntityKind
	register
}

// needsRest reports whether searches have taken so long that the slice should end, to let input pass.
func (h *herds) needsRest() bool {
	if h.finder.Visits-h.visitsRested < sliceVisits && h.toil < sliceToil {
		return false
	}
	h.visitsRested = h.finder.Visits
	h.toil = 0
	return true
}

// noteToil adds to what creatures have done in a tick.
func (h *herds) noteToil(tick protocol.Tick, toil int) {
	if h.toiling != tick {
		h.toiling, h.toil = tick, 0
	}
	h.toil += toil
}

// scouting is how a player's scouts have fared.
type scouting struct {
	// misses is how many in a row have brought nothing, and skips how many turns they still sit out.
	misses, skips uint8
}

// population is the kinds of creature that share a habitat.
type population struct {
	*Habitat
	kinds []protocol.EntityKind
	// medium is that of the first kind.
	medium Medium
}

func populationsOf(table []Species) (all []population) {
	for kind := range table {
		for _, habitat := range []*Habitat{table[kind].Habitat, table[kind].Elsewhere} {
			if habitat == nil {
				continue
			}
			i := slices.IndexFunc(all, func(p population) bool { return p.Habitat == habitat })
			if i < 0 {
				i = len(all)
				all = append(all, population{Habitat: habitat, medium: table[kind].Medium})
			}
			all[i].kinds = append(all[i].kinds, protocol.EntityKind(kind))
		}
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
	w.add(&Entity{Kind: cmp.Or(c.Kind, protocol.Mob), Body: protocol.Body{Pos: c.At}, mind: mind{home: c.At}})
}

func (w *World) isNight() bool { return w.dayTick >= dusk || w.dayTick < dawn }

// tolerates reports whether the creatures of a habitat may stay, at this hour and difficulty.
func (w *World) tolerates(h *Habitat) bool {
	if h.Hostile && w.config.Difficulty == game.Peaceful {
		return false
	}
	return !h.Nocturnal || w.isNight()
}

// inSeason reports whether they may appear. Enemies never do in daylight.
func (w *World) inSeason(h *Habitat) bool {
	if h.Hostile && !h.Underground && !w.isNight() {
		return false
	}
	return w.tolerates(h) && (!h.Diurnal || !w.isNight())
}

// maxEnemies returns how many wild enemies may be near one player, of all habitats together.
func (w *World) maxEnemies() int {
	switch w.config.Difficulty {
	case game.Easy:
		return 3
	case game.Hard:
		return 8
	default:
		return 5
	}
}

// maxWild returns how many wild creatures there may be before no more of a habitat appear. Beyond one player's
// share, animals leave a quarter of the world's allowance to enemies.
func (w *World) maxWild(h *Habitat) int {
	if h.Hostile || w.config.Difficulty == game.Peaceful {
		return w.config.MaxMobs
	}
	return w.config.MaxMobs - max(w.config.MaxMobs-maxNeighbours, 0)/4
}

// populate wakes the creatures around a player, and may send a scout for wild ones.
func (w *World) populate(player *Entity) {
	w.wakeNear(player)
	if w.wild >= w.config.MaxMobs || !w.isTurnToScout(player) {
		return
	}
	s := &player.scouting
	if s.skips > 0 {
		s.skips--
		return
	}
	s.skips, s.misses = s.misses, min(s.misses+1, maxSkips)
	underground := w.isUnderground(player)
	if underground {
		s.skips = min(s.skips, maxCaveSkips)
	}
	w.sendScout(player, underground)
}

// isTurnToScout reports whether a player may send a scout now. None is sent by one who flies, glides or falls far.
func (w *World) isTurnToScout(player *Entity) bool {
	turns := protocol.Tick(1 + len(w.accounts)/maxScouting)
	inTurn := (w.tick+protocol.Tick(player.ID))/spawnTicks%turns == protocol.Tick(player.ID)%turns
	body := &player.Body
	aloft := body.Stance&protocol.Flying != 0 || body.Ride == protocol.OnGlider || body.Velocity[1] < -plungeSpeed
	return inTurn && !aloft
}

// vacancy is a population that has room for more near some player.
type vacancy struct {
	population
	room int
}

// vacancies returns the populations that are wanted, in season and have room among some entities. It leaves the
// number of each kind in kindCounts. The next call overwrites both.
func (w *World) vacancies(near []*Entity, wanted func(*Habitat) bool) []vacancy {
	open := w.herds.vacancies[:0]
	clear(w.kindCounts)
	creatures, enemies := 0, 0
	for _, e := range near {
		if e.species.Habitat == nil || e.Hidden {
			continue
		}
		w.kindCounts[e.Kind]++
		creatures++
		if e.species.Habitat.Hostile {
			enemies++
		}
	}
	for _, p := range w.populations {
		room := p.Crowd
		for _, kind := range p.kinds {
			room -= w.kindCounts[kind]
		}
		if p.Hostile {
			room = min(room, w.maxEnemies()-enemies)
		} else {
			room = min(room, maxNeighbours-creatures)
		}
		room = min(room, w.maxWild(p.Habitat)-w.wild)
		if room > 0 && w.inSeason(p.Habitat) && wanted(p.Habitat) {
			open = append(open, vacancy{p, room})
		}
	}
	w.herds.vacancies = open
	return open
}

// chooseKind picks one of a population's kinds: if it can, one that kindCounts has none of.
func (w *World) chooseKind(p population, luck uint64) protocol.EntityKind {
	first := int(luck % uint64(len(p.kinds)))
	for i := range p.kinds {
		if kind := p.kinds[(first+i)%len(p.kinds)]; w.kindCounts[kind] == 0 {
			return kind
		}
	}
	return p.kinds[first]
}

// outstays reports whether a wild creature should go: its night is over, or nobody is near.
func (w *World) outstays(e *Entity) bool {
	h, distance := e.mind.habitat, nearDistance
	if h.Hostile {
		distance = min(h.Distance+strayDistance, nearDistance)
	}
	return !w.tolerates(h) || !w.playerWithin(e, distance)
}
