package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Config is the rules that a host may set.
type Config struct {
	Mode game.Mode
	Options
	// Spawn is where players start, until a host moves it.
	Spawn protocol.Vec
	Mods  []mods.Source
	// MaxFlySpeed, unless it is zero, is in metres a second.
	MaxFlySpeed int
	Abyss       Abyss
}

// Content is what blocks and creatures do. It must not be changed.
type Content struct {
	// Behaviours has each that a block's row names.
	Behaviours map[string]*Behaviour
	// Items has each that an item's row names.
	Items map[string]*ItemBehaviour
	// Guide is the lessons that a player in survival is led through, in order.
	Guide []Lesson
	// Species has a row for each kind of entity, starting with those that package protocol names.
	Species []Species
	// Aims has each that a mod may give its creature. One adds its goals to a row.
	Aims map[string]func(*Species, Aim)
	// Turf is the ground that a mod's creature appears on, unless it names another.
	Turf []string
}

// World is the simulation. One goroutine at a time may use it.
type World struct {
	config  Config
	content Content
	events  []Event
	mover   move.Mover
	ground  footing
	warmth  uint32 // only keeps the reads in warm from being optimised away

	paused  bool
	rate    int
	dayTick protocol.Tick
	tick    protocol.Tick
	// age counts ticks as tick does, but goes on from where it was saved. Scheduled ticks are due at an age.
	age, ageSaved protocol.Tick
	cursor        protocol.EntityID // the last entity that this tick has reached
	refilled      int64             // all the steps of every [Refill]

	entities []*Entity           // by ID
	ids      []protocol.EntityID // theirs, which a search reads without visiting each
	bodies   octree.Tree[*Entity]
	nearby   []*Entity
	newestID protocol.EntityID
	// How many of the entities are of these kinds.
	wild, drops, missiles int

	accounts map[string]*Entity // the players
	// sleepers is the players who lie in bed, and graves the piles that each account has died with, oldest first.
	sleepers []*Entity
	graves   map[string][]*drop
	guide    []Lesson

	callsToBed protocol.Tick // when everyone may next be told to sleep

	herds       herds
	species     []Species
	populations []population
	kindCounts  []int // scratch space for chooseKind
	// keptCount is how many creatures are saved. The dormant ones are in an octree of their own.
	keptCount     int
	dormant       octree.Tree[*keptCreature]
	dormantDigest uint64

	cells octree.Tree[*cell]
	found []*cell
	last  *cell // the one found last
	// placeholders is how many of them have not arrived.
	placeholders int

	items      map[string]*ItemBehaviour
	behaviours behaviourTable
	upkeep     upkeep
	growth     growth
	schedule   schedule.Schedule[cause]
	// attended counts the players in and beside each region.
	attended    map[terrain.CellPos]int
	borrowed    []loan      // oldest first
	fills       []filledBox // oldest first
	blockWork   blockWork
	randomCells []*cell // those that may get random ticks, in turn

	catalogue *game.Catalogue
	mods      *mods.Set
	modDue    bool       // a turn has been asked for
	hearings  []*hearing // those that are not over, oldest first
	reshaped  []*cell    // those whose grounds are older than a reload's shapes

	revision    protocol.Revision
	unconfirmed []*Record
	digest      uint64 // of every edit so far
	reserved    Reserve
	unshown     []unshownData          // oldest first
	debts       map[string]trail.Items // by account
	spawn       Spawnpoint
	areas       areas.Set
	overriding  map[string]bool // by account
	savesAgain  protocol.Tick
	slowing     slowing
}

// New returns an empty world, with its mods loaded.
func New(config Config, content Content) *World {
	w := &World{
		config:     config,
		content:    content,
		mover:      move.Mover{MaxFlySpeed: config.MaxFlySpeed},
		rate:       protocol.TicksPerSecond,
		schedule:   schedule.New[cause](),
		attended:   map[terrain.CellPos]int{},
		spawn:      Spawnpoint{At: config.Spawn},
		overriding: map[string]bool{},
		debts:      map[string]trail.Items{},
		accounts:   map[string]*Entity{},
		graves:     map[string][]*drop{},
		guide:      content.Guide,
		upkeep:     upkeep{lent: map[protocol.EntityID]loanOfSlots{}},
	}
	w.mods = mods.Start(config.Mods, (*modded)(w))
	w.adoptMods()
	return w
}

// Apply is the one door into the world. The events are valid until the next call.
func (w *World) Apply(command Command) []Event {
	clear(w.events)
	w.events = w.events[:0]
	command.apply(w)
	if w.hasMods() {
		w.tendMods()
	}
	return w.events
}

func (w *World) hasMods() bool { return len(w.config.Mods) > 0 }

func (w *World) emit(e Event) { w.events = append(w.events, e) }

// Tick returns the number of ticks that have ended.
func (w *World) Tick() protocol.Tick { return w.tick }

// Revision returns that of the latest edit.
func (w *World) Revision() protocol.Revision { return w.revision }

// Entities returns them all, by ID. They must not be changed.
func (w *World) Entities() []*Entity { return w.entities }

// CellsLoaded returns the number of cells that are held, placeholders included.
func (w *World) CellsLoaded() int { return w.cells.Len() }

// NewestID returns the last ID that an entity was given.
func (w *World) NewestID() protocol.EntityID { return w.newestID }
