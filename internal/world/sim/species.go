package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/protocol"
)

// Species is a row of the table of creatures. Its place in that table is its [protocol.EntityKind].
// Players and drops have rows too, of which only the body and the model count.
type Species struct {
	// Creature is what clients are sent of it. A boss does not burn, and a missile has no mind.
	game.Creature
	// Health is the damage that kills it. With none, blows do not hurt it.
	Health int
	// Drops is what it leaves when it is killed in survival.
	Drops []game.Stack
	// Habitat is where it appears by itself. With none, it must be summoned.
	Habitat *Habitat
	// Elsewhere is a second habitat, if it has one.
	Elsewhere *Habitat
	// Coat is the item among its Drops that a shorn one lacks.
	Coat string
	// Livestock is set for one that is kept once it is penned, and that only an area's people may tend or lead there.
	Livestock bool
	// Herd is how many appear together, up to five. Zero is one.
	Herd int
	// Enemy is set for one that attacks players. No area protects it from them.
	Enemy bool
	// Medium is what it moves through.
	Medium Medium
	// Pace is how fast it chases and flees, up to [FullPace] for a player's walk and beyond that for a sprint.
	// Zero is a little slower than a player.
	Pace int
	// Steadiness is the percentage of a push that it withstands.
	Steadiness int
	// Goals is what it does. Their hooks run in order, so a later goal overrules an earlier one.
	Goals []Goal
}

// Medium is what a creature moves through.
type Medium = route.Medium

// The mediums.
const (
	Land  = route.Land
	Water = route.Water
	Air   = route.Air
)

func (s *Species) size() move.Size {
	return move.Size{HalfWidth: protocol.Length(s.HalfWidth), Height: protocol.Length(s.Height)}
}

func (s *Species) pace() int { return cmp.Or(s.Pace, runningPace) }

// Habitat is where and when creatures appear. Species that share one share its Crowd.
type Habitat struct {
	// Ground names the blocks that they appear on or over, and the plants that they appear among. Swimmers need none:
	// they appear in natural water.
	Ground []string
	// Wooded is set if they appear only under a tree's crown.
	Wooded bool
	// Underground is set if they appear only in caves, near a player who is down there. With no Ground, any natural
	// rock will do. Below, unless it is zero, is the y that they appear under.
	Underground bool
	Below       int32
	// Nocturnal is set if they appear only by night, and go at dawn. Diurnal is set if they appear only by day.
	Nocturnal, Diurnal bool
	// Hostile is set if they appear only in the dark, out of sight and outside homes and areas, and never in a
	// peaceful world.
	Hostile bool
	// Crowd is how many may be near one player before no more appear.
	Crowd int
	// Distance is how far from the player they appear. Habitats of the same Distance share one look at the ground.
	Distance protocol.Length
}

// Goal is one thing that a creature does. Every field is optional.
type Goal struct {
	// Decide runs whenever the creature has finished what it was doing, which is mostly every one to
	// three seconds. It stands still unless a goal tells it otherwise.
	Decide func(c Creature)
	// Tick runs in every tick that the creature is awake, before it moves.
	Tick func(c Creature)
	// Tended runs for a player's right click. It returns [ErrNoUse] to leave that to the next goal. To refuse, it
	// returns another error before it changes anything.
	Tended func(c Creature, tx *Tx, by *Entity) error
	// Killed runs in the record of its death.
	Killed func(c Creature, tx *Tx)
	// Struck runs when a player has hit it.
	Struck func(c Creature, by *Entity)
	// Caught runs when it can touch the player that this goal has it chase, at most every touchTicks.
	Caught func(c Creature, player *Entity)
	// Chasing is how it looks during that chase.
	Chasing protocol.Appearance
}

// isCreature reports whether a kind has a mind of its own.
func isCreature(kind protocol.EntityKind) bool {
	return kind != protocol.Player && kind != protocol.Drop
}

// Creatures returns what clients are told of each kind of entity, in order.
func (c Content) Creatures() []game.Creature {
	shown := make([]game.Creature, len(c.Species))
	for kind := range c.Species {
		shown[kind] = c.Species[kind].Creature
	}
	return shown
}

// kindNamed returns the creature that a person means, in any letter case, or an error that suggests one.
func (w *World) kindNamed(name string) (protocol.EntityKind, error) {
	var known []string
	for i := range w.species {
		kind := protocol.EntityKind(i)
		if !isCreature(kind) || w.species[i].Missile {
			continue
		}
		if strings.EqualFold(w.species[i].Name, name) {
			return kind, nil
		}
		known = append(known, w.species[i].Name)
	}
	const mostListed = 16
	slices.Sort(known)
	hint := "; choose from " + strings.Join(known, ", ")
	if len(known) > mostListed {
		hint = suggest.Closest(name, known)
	}
	return 0, fmt.Errorf("unknown creature %.40q%s", name, hint)
}
