package sim

import (
	"cmp"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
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

	// added is set for a mod's, shadowed for a built-in one whose name a mod has taken, and vacant for no kind at all.
	added, shadowed, vacant bool
	// chanceDrops is how many stacks a mod's may leave besides its Drops.
	chanceDrops int
}

// shownName returns what people and programs call it.
func (s *Species) shownName() string {
	if s.shadowed {
		return terrain.OwnPrefix + s.Name
	}
	return s.Name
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
	// rock will do.
	Underground bool
	// Heights is nil if they appear at any.
	Heights *Heights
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

// Heights is the lowest and the highest block that a creature's feet may be in.
type Heights struct{ From, To int32 }

// Below returns all the heights under one.
func Below(y int32) *Heights { return &Heights{-terrain.Edge, y - 1} }

func (h *Heights) excludes(y int32) bool { return h != nil && (y < h.From || y > h.To) }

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
	// Wounded runs when it has lost health, even if that kills it. By is the player who has done it, or nil.
	Wounded func(c Creature, by *Entity, damage int)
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
		shown[kind].Name = c.Species[kind].shownName()
	}
	return shown
}
