package mods

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// World is what mods need of the simulation.
type World interface {
	HookWorld
	CreatureWorld
	FormWorld
	RegionWorld
	PlayerWorld

	Paused() bool
	// Block returns a block, if its cell has arrived.
	Block(terrain.BlockPos) (terrain.Block, bool)
	// Hold keeps a cell loaded until a matching Release.
	Hold(terrain.CellPos)
	Release(terrain.CellPos)
	// Player and Count are asked only about players who are in the world.
	Player(protocol.EntityID) (protocol.Vec, protocol.Privileges)
	Count(player protocol.EntityID, item string) int
	// Onlookers returns about how many players are sent the changes in a cell.
	Onlookers(terrain.CellPos) int
	// Admits reports whether a call's blocks and data may be saved now.
	Admits(*Effects) bool
	// Do applies a call's effects, and saves those that last as one record. It returns how many blocks have
	// changed, with those that went with them.
	Do(*Effects) int
}

// Datum is one of a mod's saved values. A nil Value deletes it.
type Datum struct {
	Key   string
	Value []byte
}

// Placement sets a block.
type Placement struct {
	At    terrain.BlockPos
	Block terrain.Block
}

// Gift adds to a player's inventory or, with a negative Count, takes from it.
type Gift struct {
	Player protocol.EntityID
	Item   string
	Count  int
}

// Move teleports a player, who may have left since.
type Move struct {
	Player protocol.EntityID
	To     protocol.Vec
}

// Message is for a player, who may have left since, or for everyone if there is none.
type Message struct {
	Player protocol.EntityID
	Text   string
}

// Report is news of a mod for the server.
type Report struct {
	Kind ReportKind
	Mod  int
	Text string
	// Ticket is that of a command.
	Ticket uint64
	// Traceback lists the calls that led to an error, from the innermost.
	Traceback string
	// LeftOut counts the failures since the last one that was reported.
	LeftOut int
	// Guarded is what a mod that has stopped goes on refusing.
	Guarded Kinds
}

// ReportKind says what a [Report] is about.
type ReportKind uint8

// The kinds of report.
const (
	Printed   ReportKind = iota // the mod printed Text
	Stopped                     // it has stopped, with the error in Text
	Slow                        // it is slow, as Text says
	Abandoned                   // some of its work could not be done, for the reason in Text
	Answered                    // its command gave Text, which is true once all earlier effects are saved
	Refused                     // its command failed, for the reason in Text
	Failed                      // one call was undone, for the error in Text
)
