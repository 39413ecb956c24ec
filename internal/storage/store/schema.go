package store

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strconv"

	"terrace.example/terrace/terrain"
)

// FormatVersion is the layout that this program writes.
const FormatVersion = len(migrations)

// migration is SQL for both engines. In PostgreSQL all worlds of a database have one copy of the
// shared tables.
type migration struct{ shared, world string }

// migrations[n] takes a world from format n to n + 1. A released one never changes.
var migrations = [...]migration{{
	shared: `
CREATE TABLE accounts (account TEXT PRIMARY KEY, name TEXT NOT NULL, key BLOB, granted INTEGER NOT NULL, revoked INTEGER NOT NULL,
	banned INTEGER NOT NULL, ban_reason TEXT NOT NULL, allowed INTEGER NOT NULL) STRICT;`,
	world: `
CREATE TABLE world (generator TEXT NOT NULL, version INTEGER NOT NULL, seed BLOB NOT NULL, checksum INTEGER NOT NULL, day_tick INTEGER NOT NULL,
	revision INTEGER NOT NULL, digest INTEGER NOT NULL, folded INTEGER NOT NULL, staging INTEGER NOT NULL, gaps INTEGER NOT NULL) STRICT;
CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, checksum INTEGER NOT NULL) STRICT;
CREATE TABLE log (revision INTEGER PRIMARY KEY, unix_ms INTEGER NOT NULL, batch INTEGER NOT NULL UNIQUE, parts INTEGER NOT NULL) STRICT;
CREATE TABLE pages (batch INTEGER, part INTEGER, changes BLOB NOT NULL, PRIMARY KEY (batch, part)) STRICT;
CREATE TABLE history (x INTEGER, z INTEGER, y INTEGER, batch INTEGER, part INTEGER, PRIMARY KEY (x, z, y, batch, part)) STRICT, WITHOUT ROWID;
CREATE TABLE cells (lod INTEGER, region_x INTEGER, region_z INTEGER, x INTEGER, z INTEGER, y INTEGER, patch BLOB NOT NULL, outline BLOB,
	PRIMARY KEY (lod, region_x, region_z, x, z, y)) STRICT;
CREATE TABLE data (key BLOB PRIMARY KEY, value BLOB NOT NULL) STRICT;
CREATE TABLE places (account TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
	yaw INTEGER NOT NULL, pitch INTEGER NOT NULL, flying INTEGER NOT NULL) STRICT;`,
}}

// table is a table of the current format. Its key is its first columns.
type table struct {
	name, columns string
	keys          int
}

var (
	worldTable    = table{"world", "generator, version, seed, checksum, day_tick, revision, digest, folded, staging, gaps", 0}
	blocksTable   = table{"blocks", "id, name, checksum", 1}
	logTable      = table{"log", "revision, unix_ms, batch, parts", 1}
	pagesTable    = table{"pages", "batch, part, changes", 2}
	historyTable  = table{"history", "x, z, y, batch, part", 5}
	cellsTable    = table{"cells", "lod, region_x, region_z, x, z, y, patch, outline", 6}
	dataTable     = table{"data", "key, value", 1}
	placesTable   = table{"places", "account, x, y, z, yaw, pitch, flying", 1}
	accountsTable = table{"accounts", "account, name, key, granted, revoked, banned, ban_reason, allowed", 1}

	// worldTables is all but the shared ones.
	worldTables = []table{worldTable, blocksTable, logTable, pagesTable, historyTable, cellsTable, dataTable, placesTable}
)

func (t table) selectAll() string { return "SELECT " + t.columns + " FROM " + t.name }

func checkFormat(version int) error {
	switch {
	case version > FormatVersion:
		return fmt.Errorf("it is in format %d, from a newer version, and this program knows only up to %d; upgrade Terrace", version, FormatVersion)
	case version < 1:
		return damaged("its database holds no world")
	}
	return nil
}

// firstMorning is the time of day in a new world: nine o'clock.
const firstMorning = dayTicks * 9 / 24

// found writes a new world's one row. An empty seed is chosen at random.
func found(s *session, recipe terrain.Recipe) error {
	recipe, _ = recipe.Resolve()
	if recipe.Seed == "" {
		recipe.Seed = strconv.Itoa(rand.IntN(1_000_000_000))
	}
	return s.put(worldTable, row{recipe.Generator, recipe.Version, []byte(recipe.Seed), recipeChecksum(recipe), firstMorning, 0, 0, 0, 0, 0})
}

func recipeChecksum(r terrain.Recipe) int64 {
	return int64(crc32.Checksum(fmt.Appendf(nil, "%s %d %s", r.Generator, r.Version, r.Seed), castagnoli))
}

// agree refuses a recipe that contradicts a world's.
func agree(recipe, have terrain.Recipe) error {
	asked, _ := recipe.Resolve()
	if asked.Seed != "" && asked.Seed != have.Seed || recipe.Generator != "" && asked.Generator != have.Generator {
		return fmt.Errorf("it was made by the %s generator with seed %q, and that cannot change; leave out the seed and the generator, or choose a new world", have.Generator, have.Seed)
	}
	return nil
}
