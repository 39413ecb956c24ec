package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// connect returns connections to a file that exists. Its options are pragmas, or name=value.
func connect(path string, connections int, options ...string) *sql.DB {
	query := url.Values{"_pragma": {"busy_timeout(5000)"}, "mode": {"rw"}}
	for _, option := range options {
		if name, value, ok := strings.Cut(option, "="); ok {
			query.Set(name, value)
		} else {
			query.Add("_pragma", option)
		}
	}
	path = strings.NewReplacer("%", "%25", "?", "%3f", "#", "%23").Replace(filepath.ToSlash(filepath.Clean(path)))
	pool, _ := sql.Open("sqlite", "file:"+path+"?"+query.Encode()) // it fails only for an unknown driver
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}

// connectToTemporary returns a connection to a new database on disk, which lasts only as long as that.
func connectToTemporary() *sql.DB {
	pool, _ := sql.Open("sqlite", "file:?_pragma=temp_store(FILE)") // it fails only for an unknown driver
	pool.SetMaxOpenConns(1)
	return pool
}

// errDisk marks an error that ends when the disk can be written to again.
var errDisk = errors.New("the disk")

var errMisfit = errors.New("a row does not fit its table")

func explainSQLite(err error) error {
	var fault *sqlite.Error
	if !errors.As(err, &fault) {
		return err
	}
	switch fault.Code() & 0xff {
	case codes.SQLITE_FULL:
		return fmt.Errorf("%w is full; free some space", errDisk)
	case codes.SQLITE_READONLY:
		return fmt.Errorf("%w or the world's folder is read-only", errDisk)
	case codes.SQLITE_IOERR, codes.SQLITE_CANTOPEN:
		return fmt.Errorf("%w is full, read-only or failing: %w", errDisk, fault)
	case codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH:
		return fmt.Errorf("%w: %w", errMisfit, fault)
	case codes.SQLITE_ERROR: // our statements are sound, so its tables are not as they were made
		fallthrough
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return damaged("%s is damaged: %v", databaseFile, fault)
	}
	return err
}

// syncFailed reports whether SQLite wrote something and could not sync it. After a crash it may be there.
func syncFailed(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && fault.Code() == codes.SQLITE_IOERR_FSYNC
}

func onSQLite(ctx context.Context, on querier) *executor {
	return &executor{ctx: ctx, on: on, explain: explainSQLite}
}

func formatOf(db *executor) (version int, err error) {
	_, err = db.one("PRAGMA user_version", nil, &version)
	return version, err
}

// hasLog reports whether a database has changes in its write-ahead log.
func hasLog(path string) bool {
	log, err := os.Stat(path + walSuffix)
	return err == nil && log.Size() > 0
}

// connectToRead returns connections that only read, even where nothing can be written.
func connectToRead(path string, connections int, options ...string) (*sql.DB, error) {
	pool := connect(path, connections, append(options, "query_only(1)")...)
	_, err := formatOf(onSQLite(context.Background(), pool))
	// Readers share an index of the write-ahead log, which is a file. With no log, none is needed.
	if errors.Is(err, errDisk) && !hasLog(path) {
		_ = pool.Close()
		pool = connect(path, connections, "mode=ro", "immutable=1")
		_, err = formatOf(onSQLite(context.Background(), pool))
	}
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return pool, nil
}

// build makes a folder's database appear whole, with the tables and rows that fill puts in it. Calling
// pause now and then syncs what there is so far, so that no sync is long.
func build(ctx context.Context, dir string, fill func(db *executor, pause func() error) error) error {
	path := filepath.Join(dir, databaseFile+unfinishedSuffix)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	pool := connect(path, 1, "journal_mode(OFF)", "synchronous(FULL)", "fullfsync(1)")
	err := func() error {
		conn, err := pool.Conn(ctx)
		if err != nil {
			return explainSQLite(err)
		}
		defer func() { _ = conn.Close() }()
		db := onSQLite(context.WithoutCancel(ctx), conn)
		if err := db.exec("BEGIN"); err != nil {
			return err
		}
		if err := fill(db, func() error { return db.exec("COMMIT; BEGIN") }); err != nil {
			return err
		}
		return db.exec("COMMIT; PRAGMA journal_mode = WAL")
	}()
	err = errors.Join(err, pool.Close())
	if err == nil {
		err = moveIntoPlace(path, filepath.Join(dir, databaseFile))
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
