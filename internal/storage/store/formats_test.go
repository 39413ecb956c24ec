package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// This file makes up formats for the tests of migrations. What it exports is for the tests of the tools.

// released is the program's own migrations.
var released = migrations

// know makes the program one that has more formats, until the test ends.
func know(t *testing.T, more ...migration) {
	migrations = slices.Concat(released, more)
	t.Cleanup(func() { migrations = released })
}

// The first of these puts a world in a format that the program cannot read, and the second brings it back.
var (
	scrambling = migration{
		shared: step{sql: "ALTER TABLE accounts RENAME COLUMN ban_reason TO reason"},
		world:  step{sql: "ALTER TABLE cells RENAME TO patches", rewrite: reverseData},
	}
	unscrambling = migration{
		shared: step{sql: "ALTER TABLE accounts RENAME COLUMN reason TO ban_reason"},
		world:  step{sql: "ALTER TABLE patches RENAME TO cells", rewrite: reverseData},
	}
)

func reverseData(db *executor) error {
	var rows []row
	err := db.each(dataTable.selectAll(), nil, func(scan scanner) error {
		var key, value []byte
		err := scan(&key, &value)
		slices.Reverse(value)
		rows = append(rows, row{key, value})
		return err
	})
	if err != nil {
		return err
	}
	return db.put(dataTable, rows...)
}

// KnowTwoMoreFormats makes every world that exists an old one.
func KnowTwoMoreFormats(t *testing.T) { know(t, scrambling, unscrambling) }

// Scramble takes a world to a format that can be read only after [KnowTwoMoreFormats].
func Scramble(t *testing.T, at Location) {
	t.Helper()
	know(t, scrambling)
	check(t, open(t, at).Close())
}

// FormatOne returns a copy of the world that the first release made, in a folder or in a database.
func FormatOne(t *testing.T, url string) Location {
	t.Helper()
	migrations = released
	folder := Location{Dir: filepath.Join(t.TempDir(), "old")}
	check(t, os.CopyFS(folder.Dir, os.DirFS("../../../e2e/testdata/format-1/world")))
	if url == "" {
		return folder
	}
	at := Location{"old", url}
	_, err := Copy(t.Context(), folder, at)
	check(t, err)
	return at
}

// DropFarLevels leaves a world's cells as a program with no level past 8 stores them. It returns how many it dropped.
func DropFarLevels(t *testing.T, at Location) (dropped int) {
	t.Helper()
	s := open(t, at)
	check(t, s.transact(func(db *executor) error {
		_, err := db.one("SELECT count(*) FROM cells WHERE lod > 8", nil, &dropped)
		return errors.Join(err,
			db.exec("DELETE FROM cells WHERE lod > 8"), db.exec("UPDATE cells SET outline = NULL WHERE lod > 0"))
	}))
	check(t, s.Close())
	return dropped
}

// Stored returns all that is stored: a folder's files, or a database's tables. It leaves out who holds
// the world, and the index of SQLite's write-ahead log.
func Stored(t *testing.T, at Location) map[string]string {
	t.Helper()
	all := map[string]string{}
	if at.URL != "" {
		const tables = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname LIKE 'terrace%'"
		for _, name := range query(t, at.URL, tables) {
			all[name] = strings.Join(query(t, at.URL, "SELECT to_json(t)::text FROM "+name+" t ORDER BY 1"), "\n")
		}
		all["terrace.worlds"] = fmt.Sprint(query(t, at.URL, "SELECT name || format FROM terrace.worlds ORDER BY 1"))
		return all
	}
	check(t, filepath.WalkDir(at.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == lockFile || strings.HasSuffix(path, "-shm") {
			return err
		}
		data, err := os.ReadFile(path)
		all[path] = string(data)
		return err
	}))
	return all
}

// Contents describes a world as a program reads it, and returns its stored format too.
func Contents(t *testing.T, at Location) (contents string, format int) {
	t.Helper()
	w, err := at.Read(t.Context())
	check(t, err)
	defer func() { check(t, w.Close()) }()
	var rows []string
	for _, table := range append([]table{accountsTable}, worldTables...) {
		check(t, w.current.db.each(table.selectAll(), nil, func(scan scanner) error {
			values, err := table.scanRow(scan)
			rows = append(rows, fmt.Sprint(table.name, values))
			return err
		}))
	}
	key, err := w.Key()
	check(t, err)
	slices.Sort(rows)
	return fmt.Sprintf("%x %v", key, rows), w.Info().FormatVersion
}

// expectWorld fails unless a world has some contents, and is stored in a format.
func expectWorld(t *testing.T, at Location, contents string, format int) {
	t.Helper()
	if got, gotFormat := Contents(t, at); got != contents || gotFormat != format {
		t.Errorf("it is in format %d, want %d; its contents are the same: %v", gotFormat, format, got == contents)
	}
}

func openingFails(t *testing.T, at Location, want string) {
	t.Helper()
	refusal(t, at, terrain.Recipe{}, want)
}
