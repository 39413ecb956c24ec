package store

import (
	"fmt"
	"strconv"
	"strings"
)

// migration takes a world from one format to the next.
//
// In PostgreSQL, all the worlds of a database have one copy of the shared tables, which is upgraded
// with the first of them. So neither step may touch the other's tables, as those may be in another
// format. No step may change the recipe's columns in the table world: see [readRecipe].
type migration struct{ shared, world step }

// step changes some tables, on either engine. Both parts are optional. All the steps of an upgrade
// run in one transaction, so a world is never left between formats.
type step struct {
	// sql runs first. It is written for SQLite, and [inPostgres] translates its types.
	sql string
	// rewrite does what SQL cannot, such as encoding blobs anew. It also runs on the empty tables of
	// a new world, and on temporary copies, so it must have no effect outside the database. It
	// should leave a row that it cannot decode as it is, for a check to name and a repair to drop.
	rewrite func(*executor) error
}

var inPostgres = strings.NewReplacer("INTEGER", "BIGINT", "BLOB", "BYTEA", " STRICT, WITHOUT ROWID", "", " STRICT", "")

func (s step) empty() bool { return s.sql == "" && s.rewrite == nil }

func (s step) run(db *executor) error {
	statements := s.sql
	if db.postgres {
		statements = inPostgres.Replace(statements)
	}
	if statements != "" {
		if err := db.exec(statements); err != nil {
			return err
		}
	}
	if s.rewrite == nil {
		return nil
	}
	return s.rewrite(db)
}

// newestFormat is the one that this program writes.
func newestFormat() int { return len(migrations) }

func checkFormat(format int) error {
	switch {
	case format > newestFormat():
		return fmt.Errorf("it is in format %d, from a newer version, and this program knows only up to %d; "+
			"upgrade Terrace", format, newestFormat())
	case format < 1:
		return damaged("its database holds no world")
	}
	return nil
}

// formats is the formats that a world's tables are in. Only in PostgreSQL can shared be the later.
type formats struct{ shared, world int }

// oldestWhole returns the oldest format in which one file can hold all the tables.
func (f formats) oldestWhole() int {
	for _, m := range migrations[f.world:f.shared] {
		if !m.shared.empty() {
			return f.shared
		}
	}
	return f.world
}

func sharedStep(m migration) step { return m.shared }
func worldStep(m migration) step  { return m.world }

// runSteps takes either the shared tables or a world's own from one format to another.
func runSteps(db *executor, which func(migration) step, from, to int) error {
	for format := from; format < to; format++ {
		err := which(migrations[format]).run(db)
		if err != nil && from > 0 {
			return fmt.Errorf("cannot upgrade it from format %d to %d: %w", format, format+1, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// migrateFile takes all the tables in a SQLite database to a format.
func migrateFile(db *executor, from formats, to int) error {
	if err := runSteps(db, sharedStep, from.shared, to); err != nil {
		return err
	}
	if err := runSteps(db, worldStep, from.world, to); err != nil {
		return err
	}
	return db.exec("PRAGMA user_version = " + strconv.Itoa(to))
}

// makeEmptyTables gives an empty SQLite database the tables of any format, and returns them. They are
// read back from SQLite, so that the migrations are the only description of an old format.
func makeEmptyTables(db *executor, at formats) ([]table, error) {
	if err := runSteps(db, sharedStep, 0, at.shared); err != nil {
		return nil, err
	}
	if err := runSteps(db, worldStep, 0, at.world); err != nil {
		return nil, err
	}
	tables, err := listTables(db)
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		if err := db.exec("DELETE FROM " + t.name); err != nil { // a migration may have added rows
			return nil, err
		}
	}
	return tables, nil
}

func listTables(db *executor) (tables []table, err error) {
	const keysFirst = `SELECT t.name, c.name, c.pk > 0 FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' ORDER BY t.rowid, c.pk = 0, c.pk, c.cid`
	err = db.each(keysFirst, nil, func(scan scanner) error {
		var name, column string
		var isKey bool
		if err := scan(&name, &column, &isKey); err != nil {
			return err
		}
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name, columns: column})
		} else {
			tables[len(tables)-1].columns += ", " + column
		}
		if isKey {
			tables[len(tables)-1].keys++
		}
		return nil
	})
	return tables, err
}
