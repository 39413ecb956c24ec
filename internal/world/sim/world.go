// Package sim is the world: commands in, events out. It has no clock, socket or disk, and the
// same commands always give the same events.
//
//	world := sim.New(sim.Config{})
//	for _, event := range world.Apply(sim.Join{Name: "ada", Body: body}) { … }
package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Config is the rules that a host may set.
type Config struct {
	Mode game.Mode
	// MaxMobs is how many creatures may appear around players.
	MaxMobs int
	// Spawn is where the dead come back.
	Spawn protocol.Vec
	Mods  []mods.Source
}

// World is the simulation. One goroutine at a time may use it.
type World struct {
	config Config
	events []Event
	mover  move.Mover
	ground footing
	warmth uint32 // only keeps the reads in warm from being optimised away

	paused  bool
	rate    int
	dayTick protocol.Tick
	tick    protocol.Tick
	cursor  protocol.EntityID // the last entity that this tick has reached

	entities    []*Entity // by ID
	bodies      octree.Tree[*Entity]
	nearby      []*Entity
	lastID      protocol.EntityID
	wild, drops int

	cells  octree.Tree[*cell]
	found  []*cell
	last   *cell // the one found last
	nature nature

	catalogue *game.Catalogue
	mods      *mods.Set
	modDue    bool // a turn has been asked for

	revision    protocol.Revision
	unconfirmed []*Record
	digest      uint64 // of every edit so far
	reserved    *terrain.Box
	areas       []Area
	savesAgain  protocol.Tick
}

// New returns an empty world, with its mods loaded.
func New(config Config) *World {
	w := &World{config: config, rate: protocol.TicksPerSecond}
	w.nature = nature{waiting: map[terrain.CellPos][]terrain.BlockPos{}, listed: map[terrain.BlockPos]bool{}}
	w.mods = mods.Start(config.Mods, (*modded)(w))
	w.catalogue = w.mods.Catalogue()
	return w
}

// Apply is the one door into the world. The events are valid until the next call.
func (w *World) Apply(command Command) []Event {
	clear(w.events)
	w.events = w.events[:0]
	command.apply(w)
	if len(w.config.Mods) > 0 {
		w.tendMods()
	}
	return w.events
}

func (w *World) emit(e Event) { w.events = append(w.events, e) }

// Tick returns the number of ticks that have ended.
func (w *World) Tick() protocol.Tick { return w.tick }

// Revision returns that of the latest edit.
func (w *World) Revision() protocol.Revision { return w.revision }

// Entities returns them all, by ID. They must not be changed.
func (w *World) Entities() []*Entity { return w.entities }

// CellsLoaded returns the number of cells that are held, placeholders included.
func (w *World) CellsLoaded() int { return w.cells.Len() }

// EventKind says what happened, and which fields of the [Event] are set.
type EventKind uint8

// The kinds of event.
const (
	Added      EventKind = iota // Entity is in the world
	Removed                     // Entity has left it, for whatever reason
	Corrected                   // Entity, a player, must be told its state
	Wanted                      // Cell is a placeholder until it arrives
	Unwanted                    // Cell need not arrive after all
	Refused                     // Entity's Request changed nothing, for Reason
	Done                        // Entity's Request is done, with nothing to save
	Recorded                    // Record must be saved
	Changed                     // Change is to be shown, as Revision
	Confirmed                   // Record is saved, or if there is a Reason, undone
	Ticked                      // a tick has ended
	Retimed                     // the Clock has changed, other than by ticking
	Said                        // Entity says Text to everyone
	Told                        // Entity, or everyone if it is nil, is told Text by the server
	Equipped                    // Entity's Belongings have changed
	Felt                        // Entity's Vitals have changed
	Died                        // Entity has died, as Text says
	Teleported                  // Entity has been put somewhere else
	Lacking                     // Supply is to be filled in from what is saved, and applied
	ModDue                      // a [ModTurn] is to be applied for Due
	Reported                    // a mod has a Report
)

// Event is something that a command did.
type Event struct {
	Kind     EventKind
	Entity   *Entity
	Cell     terrain.CellPos
	Request  protocol.RequestID
	Reason   string
	Text     string
	Record   *Record
	Change   *terrain.Change
	Revision protocol.Revision
	Supply   *Supply
	Due      mods.Due
	Report   *mods.Report
}
