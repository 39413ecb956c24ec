// Package sim is the world: commands in, events out. It has no clock, socket or disk, and the
// same commands always give the same events.
//
//	world := sim.New(sim.Config{})
//	for _, event := range world.Apply(sim.Join{Name: "ada", Body: body}) { … }
package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Config is the rules that a host may set.
type Config struct {
	Mode game.Mode
	// MaxMobs is how many creatures may appear around players.
	MaxMobs int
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

	entities []*Entity // by ID
	bodies   octree.Tree[*Entity]
	nearby   []*Entity
	lastID   protocol.EntityID
	wild     int

	cells octree.Tree[*cell]
	found []*cell

	revision    protocol.Revision
	unconfirmed []*Record
	digest      uint64 // of every edit so far
	reserved    *terrain.Box
	areas       []Area
}

// New returns an empty world.
func New(config Config) *World { return &World{config: config, rate: protocol.TicksPerSecond} }

// Apply is the one door into the world. The events are valid until the next call.
func (w *World) Apply(command Command) []Event {
	clear(w.events)
	w.events = w.events[:0]
	command.apply(w)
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
	Added     EventKind = iota // Entity is in the world
	Removed                    // Entity has left it, for whatever reason
	Corrected                  // Entity, a player, must be told its state
	Wanted                     // Cell is a placeholder until it arrives
	Unwanted                   // Cell need not arrive after all
	Refused                    // Entity's Request changed nothing, for Reason
	Done                       // Entity's Request is done, with nothing to save
	Recorded                   // Record must be saved
	Changed                    // Change is to be shown, as Revision
	Confirmed                  // Record is saved, or if there is a Reason, undone
	Ticked                     // a tick has ended
	Retimed                    // the Clock has changed, other than by ticking
	Said                       // Entity says Text to everyone
	Told                       // Entity, or everyone if it is nil, is told Text by the server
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
}
