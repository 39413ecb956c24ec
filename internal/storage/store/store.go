// Package store keeps a world in a folder, with SQLite, or in PostgreSQL.
//
//	world, err := store.Location{Dir: dir}.Open(ctx, recipe, nil)
//	err = world.Append(records) // they are safe when it returns
//
// Edits are appended to a log, and folded into cells later. An edited cell is a patch, which is
// terrain.Keep wherever the world is as generated. Other cells are stored only in the base layer of a
// converted world. Both engines hold the same tables and are given the same SQL; docs/storage.md
// describes the format.
package store

import (
	"context"
	"crypto/ed25519"
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/terrain"
)

// Store is a world's lasting state. Its methods block, and any goroutine may call them.
type Store interface {
	// Info describes the world as it was when it was opened.
	Info() Info
	// SaveMode sets the Mode that the world is next opened with.
	SaveMode(mode string) error
	// UseBlocks names the blocks that mods define, before any cell or record is read. A stored name
	// that is neither theirs nor built in is read as an unknown block, and written back as it was.
	UseBlocks(defined []terrain.Block)
	// BlockWithID returns the block that a [terrain.Block.ID] stands for, as a stored name is read. It does not block.
	BlockWithID(id string) (terrain.Block, error)
	// Key returns the server's key, which is the same wherever the world is served.
	Key() (ed25519.PrivateKey, error)
	// Standbys returns the addresses of the nodes that wait to take the world over.
	Standbys() ([]string, error)
	// Lost is closed if another node takes the world over, or if the database has lost what was written to it.
	// Every write then fails with an error that says which.
	Lost() <-chan struct{}

	// Stage writes a large record's changes ahead of it, in transactions so short that other records
	// can pass. They are no part of the world until the record is appended, and no other record may
	// touch their cells meanwhile. Staging again discards them.
	Stage(ctx context.Context, author string, changes []terrain.Change) (*Staged, error)
	// Append adds records to the log, all or none, and returns once they would survive a power cut. No read
	// sees them until then. After [ErrUnanswered] the store takes them back before it reads or writes anything
	// else, but if this process ends first, the next to open the world may find them.
	Append(records []Record) error
	// Unfolded returns the records that the patches may lack, oldest first.
	Unfolded() ([]Record, error)
	// Recent passes the records since a time to visit, newest first, until it returns false. A
	// large one comes in parts. They have no Data or Digest.
	Recent(since time.Time, visit func(Record) bool) error
	// History is as Recent, for the records that touch a level-0 cell, and perhaps some that do not.
	History(cell terrain.CellPos, visit func(Record) bool) error
	// Forget hides the records before a time from Recent and History, for good. Forgotten returns that time.
	Forget(before time.Time) error
	Forgotten() time.Time
	// PruneLog deletes a few of the forgotten records, and reports whether there may be more.
	PruneLog() (more bool, err error)
	// Fold replaces patches, and notes that they hold every record up to a revision.
	Fold(patches []Patch, through Revision) error

	// BaseColumn returns a column of the base layer. It has no cells where the world has none.
	BaseColumn(column terrain.ColumnPos) (BaseColumn, error)
	// Edited reports whether a region has any patch.
	Edited(region Region) (bool, error)
	// Patches returns a column's patches, lowest first, without outlines.
	Patches(column terrain.ColumnPos) ([]Patch, error)
	// PatchesAt returns a patch for each of some different heights in a column, without outlines.
	PatchesAt(column terrain.ColumnPos, heights ...int32) ([]Patch, error)
	// Outlines returns the outlines of the level-0 patches in a box that lies within one region.
	Outlines(box terrain.Box) ([]Patch, error)
	// WithoutOutlines passes a level's patches that have no outline to visit, so many at a time, until it returns
	// an error. Visit may call the store.
	WithoutOutlines(lod terrain.LOD, atOnce int, visit func([]Patch) error) error

	// Features returns what SaveFeatures last saved: the ores, plants and structures that are part of the generated
	// land. It is nil if there are none.
	Features() ([]byte, error)
	SaveFeatures(ledger []byte) error
	// EditedColumns returns the level-0 columns in which a block has been changed or has data, in any order.
	// It reads an index of the whole log, a part at a time, so nothing may edit or fold meanwhile.
	EditedColumns() ([]terrain.ColumnPos, error)

	// Datum returns a key's value, or nil if it has none.
	Datum(key string) ([]byte, error)
	// Data returns every datum whose key begins with a prefix, in order of key.
	Data(prefix string) ([]Datum, error)
	// EachDatum passes the same to visit until it returns false, and holds only a few at a time.
	EachDatum(prefix string, visit func(Datum) bool) error
	// DataBefore returns a few of the data that have a prefix and come before a key, last first.
	DataBefore(prefix, key string) ([]Datum, error)
	// PruneData deletes keys that no record will write again.
	PruneData(keys []string) error

	// Account returns a name's account, in any letter case. One that nobody has changed has only its Name.
	Account(name string) (Account, error)
	// Accounts returns every account that was ever changed, in order of name.
	Accounts() ([]Account, error)
	// AccountsNamed returns the accounts of those names that have one, in any order.
	AccountsNamed(names []string) ([]Account, error)
	// ChangeAccount saves what change makes of an account, unless it returns an error. Nothing else
	// changes the account meanwhile, so change must be quick and must not call the store.
	ChangeAccount(name string, change func(*Account) error) error

	// LatestBans returns some of the accounts that have a BanTime, the latest first.
	LatestBans(most int) ([]Account, error)
	// BansOn returns the banned accounts whose BanKey or BanAddress is among some. Their bans may have ended.
	BansOn(keys []ed25519.PublicKey, addresses []string) ([]Account, error)
	// Namesakes returns some of the accounts that have a key, and some of those that last played from an address.
	Namesakes(key ed25519.PublicKey, address string) (byKey, byAddress []Account, err error)

	// Claim gives a name to the first key that asks. It returns ErrNameTaken to any other.
	Claim(name string, key ed25519.PublicKey) error
	// Unclaim takes back a Claim.
	Unclaim(name string, key ed25519.PublicKey) error
	// Place returns where a player last was, if anywhere.
	Place(name string) (*Place, error)
	// SaveState saves players' places, by account, and the time of day.
	SaveState(places map[string]Place, dayTick Tick) error

	// Abandon ends every call that waits for a database's server, and fails all later ones. Close must follow.
	Abandon()
	Close() error
}

// ErrNameTaken means that a name belongs to another key.
var ErrNameTaken = errors.New("that name belongs to another key on this server; " +
	"choose another name, or use the identity file that first took it")

// errLost means that the lease on a world has passed to another node.
var errLost = errors.New("another node has taken this world over, as this one did not renew its lease in time; " +
	"start this one again to make it a standby")

// ErrAway marks an error that ends when the database is back.
var ErrAway = errors.New("cannot be reached")

// ErrUnanswered marks the error of a write that may have been made all the same.
var ErrUnanswered = errors.New("the commit was not answered")

// Revision orders a world's records.
type Revision uint64

// Tick is a time of day, in ticks since midnight.
type Tick uint64

// dayTicks is the length of a day and a night.
const dayTicks Tick = 24000

// Info describes a world.
type Info struct {
	Recipe terrain.Recipe
	// Base is nil unless the world was converted from another game's.
	Base *Base
	// Mode names the kind of game that it was last run as, or is empty.
	Mode string
	// FormatVersion is the format that the world is stored in.
	FormatVersion int
	// Revision is that of the last record.
	Revision Revision
	// Digest is that of the last record.
	Digest  uint64
	DayTick Tick
}

// Record is all the lasting effects of one command.
type Record struct {
	Revision Revision
	Time     time.Time
	// Author is a player's account, or empty for the console.
	Author  string
	Changes []terrain.Change
	// Data is saved with the changes, all or none. The log does not keep it.
	Data []Datum
	// Digest is that of every edit up to and including this record.
	Digest uint64
	// Staged is set if the changes are written already.
	Staged *Staged
}

// Staged is what [Store.Stage] wrote.
type Staged struct{ batch, parts int64 }

// maxKey is the longest key of a [Datum], in bytes. PostgreSQL cannot index much more.
const maxKey = 1024

// Datum is something other than blocks that a world keeps, such as a chest's contents.
type Datum struct {
	Key string
	// Value is nil to delete the key.
	Value []byte
}

// Patch is one cell's edits.
type Patch struct {
	Pos terrain.CellPos
	// Cell has no palette if it is damaged. A patch that is all Keep is not stored.
	Cell terrain.Packed
	// Outline is set at the levels that coarser ones are judged from: 0, 4 and 5.
	Outline *Outline
}

// Empty reports whether the cell is as generated.
func (p Patch) Empty() bool { return slices.Equal(p.Cell.Palette, Unedited.Palette) }

// Unedited is the patch of a cell that is as generated.
var Unedited = terrain.Packed{Palette: []terrain.Block{terrain.Keep}}

// Outline is what the levels whose blocks are as large as a cell, or larger, need to know of its edits.
type Outline struct {
	// Views is the placed blocks as seen along x, y and z.
	Views       [3][terrain.CellSize]uint32
	Placed, Dug uint32
	// Block is the one placed most.
	Block terrain.Block
}

// Region is a square of 16×16 columns. Most regions have no edits, which one query finds out for them all.
type Region terrain.ColumnPos

// RegionOf returns the region that a column is in.
func RegionOf(c terrain.ColumnPos) Region { return Region{c.X >> 4, c.Z >> 4, c.LOD} }

// Place is where a player was.
type Place struct {
	// Pos is X, Y and Z, in 65,536ths of a metre.
	Pos [3]int64
	// Yaw and Pitch are in 65,536ths of a turn.
	Yaw, Pitch int16
	Flying     bool
	// Seen is when, in Unix milliseconds, and Address where they played from. Format 1 has neither.
	Seen    int64
	Address string
}
