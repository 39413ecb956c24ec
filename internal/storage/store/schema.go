package store

// migrations[n] takes a world from format n to n + 1. To change the format, append one, and bring the
// tables below into line. A released one never changes.
var migrations = []migration{{
	shared: step{sql: `
CREATE TABLE accounts (account TEXT PRIMARY KEY, name TEXT NOT NULL, key BLOB, granted INTEGER NOT NULL,
	revoked INTEGER NOT NULL, banned INTEGER NOT NULL, ban_reason TEXT NOT NULL, allowed INTEGER NOT NULL) STRICT;`},
	world: step{sql: `
CREATE TABLE world (generator TEXT NOT NULL, version INTEGER NOT NULL, seed BLOB NOT NULL, checksum INTEGER NOT NULL,
	day_tick INTEGER NOT NULL, revision INTEGER NOT NULL, digest INTEGER NOT NULL, folded INTEGER NOT NULL,
	staging INTEGER NOT NULL, gaps INTEGER NOT NULL) STRICT;
CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, checksum INTEGER NOT NULL) STRICT;
CREATE TABLE log (revision INTEGER PRIMARY KEY, unix_ms INTEGER NOT NULL, batch INTEGER NOT NULL UNIQUE,
	parts INTEGER NOT NULL) STRICT;
CREATE TABLE pages (batch INTEGER, part INTEGER, changes BLOB NOT NULL, PRIMARY KEY (batch, part)) STRICT;
CREATE TABLE history (x INTEGER, z INTEGER, y INTEGER, batch INTEGER, part INTEGER,
	PRIMARY KEY (x, z, y, batch, part)) STRICT, WITHOUT ROWID;
CREATE TABLE cells (lod INTEGER, region_x INTEGER, region_z INTEGER, x INTEGER, z INTEGER, y INTEGER,
	patch BLOB NOT NULL, outline BLOB, PRIMARY KEY (lod, region_x, region_z, x, z, y)) STRICT;
CREATE TABLE data (key BLOB PRIMARY KEY, value BLOB NOT NULL) STRICT;
CREATE TABLE places (account TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
	yaw INTEGER NOT NULL, pitch INTEGER NOT NULL, flying INTEGER NOT NULL) STRICT;`},
}, {
	shared: step{sql: `
ALTER TABLE accounts ADD COLUMN ban_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN ban_until_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN ban_by TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN ban_key BLOB;
ALTER TABLE accounts ADD COLUMN ban_address TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN muted_until_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN rank TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN mode TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN mod_privileges TEXT NOT NULL DEFAULT '';
UPDATE accounts SET ban_key = key WHERE banned = 1;
CREATE INDEX latest_bans ON accounts (ban_ms) WHERE ban_ms > 0;
CREATE INDEX banned_keys ON accounts (ban_key) WHERE banned = 1;
CREATE INDEX banned_addresses ON accounts (ban_address) WHERE banned = 1;`},
	world: step{sql: `
ALTER TABLE world ADD COLUMN mode TEXT NOT NULL DEFAULT '';
ALTER TABLE world ADD COLUMN forgotten_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE world ADD COLUMN last_batch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE world ADD COLUMN base BLOB;
CREATE TABLE base (lod INTEGER, x INTEGER, z INTEGER, cells BLOB NOT NULL, PRIMARY KEY (lod, x, z)) STRICT;
ALTER TABLE places ADD COLUMN seen_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN address TEXT NOT NULL DEFAULT '';`},
}}

// table describes a table, for the statements that read or write whole rows.
type table struct {
	name, columns string
	// keys is how many of the first columns make its primary key.
	keys int
}

func (t table) selectAll() string { return "SELECT " + t.columns + " FROM " + t.name }

// The tables of the newest format.
var (
	blocksTable   = table{"blocks", "id, name, checksum", 1}
	logTable      = table{"log", "revision, unix_ms, batch, parts", 1}
	pagesTable    = table{"pages", "batch, part, changes", 2}
	historyTable  = table{"history", "x, z, y, batch, part", 5}
	cellsTable    = table{"cells", "lod, region_x, region_z, x, z, y, patch, outline", 6}
	baseTable     = table{"base", "lod, x, z, cells", 3}
	dataTable     = table{"data", "key, value", 1}
	placesTable   = table{"places", "account, x, y, z, yaw, pitch, flying, seen_ms, address", 1}
	accountsTable = table{
		name: "accounts",
		columns: "account, name, key, granted, revoked, banned, ban_reason, allowed, " +
			"ban_ms, ban_until_ms, ban_by, ban_key, ban_address, muted_until_ms, rank, mode, mod_privileges",
		keys: 1,
	}
	worldTable = table{
		name: "world",
		columns: "generator, version, seed, checksum, day_tick, revision, digest, folded, staging, gaps, " +
			"mode, forgotten_ms, last_batch, base",
	}

	// worldTables is all but the shared ones.
	worldTables = []table{
		worldTable, blocksTable, logTable, pagesTable, historyTable, cellsTable, dataTable, placesTable, baseTable,
	}
)
