// Package store keeps a world on disk.
//
//	world, err := store.Open(dir, recipe)
//	err = world.Append(records) // they are safe when it returns
//
// Edits are appended to a log, and folded into cells later. Only edits are stored: a cell here is
// a patch, which is terrain.Keep wherever the world is as generated.
package store

import (
	"crypto/ed25519"
	"errors"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Store is a world's lasting state. Its methods block, and any goroutine may call them.
type Store interface {
	// Info describes the world as it was when it was opened.
	Info() Info

	// Append adds records to the log, all or none, and returns once they would survive a power cut.
	Append(records []Record) error
	// Unfolded returns the records that the patches may lack, oldest first.
	Unfolded() ([]Record, error)
	// Fold replaces patches, and notes that they hold every record up to a revision.
	Fold(patches []Patch, through protocol.Revision) error

	// Edited reports whether a region has any patch.
	Edited(region Region) (bool, error)
	// Patches returns those of a stack, lowest first, without outlines.
	Patches(column terrain.ColumnPos) ([]Patch, error)
	// Patch returns one cell's, without its outline.
	Patch(pos terrain.CellPos) (Patch, error)
	// Outlines returns those of the level-0 patches in a box that lies within one region.
	Outlines(box terrain.Box) ([]Patch, error)

	// Datum returns a key's value, or nil if it has none.
	Datum(key string) ([]byte, error)
	// Data returns all whose keys begin with a prefix, in order of key.
	Data(prefix string) ([]Datum, error)

	// Account returns a name's, in any letter case. One that nobody has changed has only its Name.
	Account(name string) (Account, error)
	// Accounts returns all that were ever changed, in order of name.
	Accounts() ([]Account, error)
	// ChangeAccount saves what change makes of an account, unless it returns an error. Nothing else
	// changes the account meanwhile, so change must be quick and must not call the store.
	ChangeAccount(name string, change func(*Account) error) error

	// Claim gives a name to the first key that asks, and returns where its player last was, if
	// anywhere. It returns ErrNameTaken to any other key.
	Claim(name string, key ed25519.PublicKey) (*Place, error)
	// SaveState saves players' places, by account, and the time of day.
	SaveState(places map[string]Place, dayTick protocol.Tick) error

	Close() error
}

// ErrNameTaken means that a name belongs to another key.
var ErrNameTaken = errors.New("that name belongs to another key on this server; choose another name, or use the identity file that first took it")

// Info describes a world.
type Info struct {
	Recipe        terrain.Recipe
	FormatVersion int
	// Revision is that of the last record.
	Revision protocol.Revision
	// Digest is that of the last record.
	Digest  uint64
	DayTick protocol.Tick
}

// Record is all the lasting effects of one command.
type Record struct {
	Revision protocol.Revision
	Time     time.Time
	// Author is a player's account, or empty for the console.
	Author  string
	Changes []terrain.Change
	// Data is saved with the changes, all or none. The log does not keep it.
	Data []Datum
	// Digest is that of every edit up to and including this record.
	Digest uint64
}

// Datum is something other than blocks that a world keeps, such as a chest's contents.
type Datum struct {
	Key string
	// Value is nil to delete the key.
	Value []byte
}

// Account is a name, and what its player may do.
type Account struct {
	// Name is spelt as it first was.
	Name string
	// Key is nil until a player takes the name.
	Key ed25519.PublicKey
	// Granted and Revoked are the privileges that differ from the usual ones, as bits.
	Granted, Revoked uint8
	Banned           bool
	BanReason        string
	// Allowed is whether the name is on the allow list.
	Allowed bool
}

// Patch is one cell's edits.
type Patch struct {
	Pos terrain.CellPos
	// Cell has no palette if it is damaged. One that is all Keep is not stored.
	Cell terrain.Packed
	// Outline is set at level 0.
	Outline *Outline
}

// Unedited is the patch of a cell that is as generated.
var Unedited = terrain.Packed{Palette: []terrain.Block{terrain.Keep}}

// Outline is what the levels whose blocks are larger than a cell need to know of its edits.
type Outline struct {
	// Views is the placed blocks as seen along x, y and z.
	Views       [3][terrain.CellSize]uint32
	Placed, Dug uint32
	// Block is the one placed most.
	Block terrain.Block
}

// Region is a square of 16×16 stacks. Most have no edits, and one query shows it.
type Region terrain.ColumnPos

// RegionOf returns the region that a stack is in.
func RegionOf(c terrain.ColumnPos) Region { return Region{c.X >> 4, c.Z >> 4, c.LOD} }

// Place is where a player was.
type Place struct {
	Pos    protocol.Vec
	Look   protocol.Look
	Flying bool
}
