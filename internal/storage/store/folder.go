package store

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

const (
	databaseFile     = "world.db"
	walSuffix        = "-wal"
	unfinishedSuffix = ".unfinished"
	lockFile         = "world.lock"
	keyFile          = "server.key"
	// readers lets cells load while the log is being searched.
	readers = 3
)

// folder is the engine of a world in a folder. One connection writes and others read, so that
// loading a cell never waits for a sync.
type folder struct {
	unshared
	dir  string
	lock *flock.Flock

	mu     sync.RWMutex
	reader *prepared
	writer *sql.DB // nil until the disk can be written to
}

// lockFolder keeps other processes from changing a folder, until this one ends or closes the lock.
func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		holder := "another process"
		if id, _ := os.ReadFile(lock.Path()); len(id) > 0 {
			holder = fmt.Sprintf("process %.20s", names.Printable(string(id)))
		}
		return nil, fmt.Errorf("%s has it open; stop that one first", holder)
	}
	// The lock is what counts; this only names its holder, where the system lets it.
	_ = os.WriteFile(lock.Path(), strconv.AppendInt(nil, int64(os.Getpid()), 10), 0o600)
	return lock, nil
}

func openFolder(ctx context.Context, dir string, recipe terrain.Recipe) (d *database, err error) {
	if err := makeFolder(dir); err != nil {
		return nil, err
	}
	f := &folder{dir: dir}
	f.lock, err = lockFolder(dir)
	if err != nil {
		return nil, err
	}
	d, err = f.open(ctx, recipe)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return d, nil
}

func (f *folder) path() string { return filepath.Join(f.dir, databaseFile) }

func (f *folder) open(ctx context.Context, recipe terrain.Recipe) (_ *database, err error) {
	if !Exists(f.dir) {
		if err := f.create(recipe); err != nil {
			return nil, err
		}
	}
	pool, err := connectToRead(f.path(), readers)
	if err != nil {
		return nil, err
	}
	f.reader = keepingStatements(pool)
	format, err := f.format()
	if err != nil {
		return nil, err
	}
	if err := checkFormat(format); err != nil {
		return nil, err
	}
	// A world that is refused must not be upgraded, so the recipe comes first.
	have, err := readRecipe(onSQLite(context.Background(), f.reader))
	if err != nil {
		return nil, err
	}
	if err := agree(recipe, have); err != nil {
		return nil, err
	}
	if format < newestFormat() {
		if err := f.upgrade(ctx, format); err != nil {
			return nil, err
		}
	}
	return load(f)
}

func (f *folder) create(recipe terrain.Recipe) error {
	if _, err := os.Stat(f.path() + walSuffix); err == nil {
		return fmt.Errorf("%s is missing, though its last edits are there; put it back, or restore a backup",
			databaseFile)
	}
	if _, err := f.Key(); err != nil {
		return err
	}
	return build(context.Background(), f.dir, func(db *executor, _ func() error) error {
		if err := migrateFile(db, formats{}, newestFormat()); err != nil {
			return err
		}
		return startWorld(db, recipe)
	})
}

func (f *folder) upgrade(ctx context.Context, from int) error {
	return f.write(func(db *executor) error {
		return migrateFile(onSQLite(ctx, db.on), formats{from, from}, newestFormat())
	})
}

// startWriting connects the writer. It also replaces the readers, which may have been told that the
// file never changes.
func (f *folder) startWriting() error {
	writer := connect(f.path(), 1,
		"journal_mode(WAL)", "synchronous(FULL)", "fullfsync(1)", "journal_size_limit(16777216)")
	// SQLite opens a read-only file without complaint, and fails only at the first write.
	err := onSQLite(context.Background(), nil).transact(writer, func(db *executor) error {
		return db.exec("UPDATE world SET seed = seed WHERE 0")
	})
	if err != nil {
		return errors.Join(err, writer.Close())
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	_ = f.reader.Close() // it has nothing to lose
	f.writer, f.reader = writer, keepingStatements(connect(f.path(), readers, "query_only(1)"))
	return nil
}

func (f *folder) read(work func(*executor) error) error {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return work(onSQLite(context.Background(), f.reader))
}

func (f *folder) write(work func(*executor) error) error {
	if f.writer == nil {
		if err := f.startWriting(); err != nil {
			return err
		}
	}
	return onSQLite(context.Background(), nil).transact(f.writer, work)
}

func (f *folder) format() (version int, err error) {
	err = f.read(func(db *executor) (err error) {
		version, err = formatOf(db)
		return err
	})
	return version, err
}

func (f *folder) Key() (ed25519.PrivateKey, error) {
	return identity.Load(filepath.Join(f.dir, keyFile))
}

func (f *folder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var err error
	if f.reader != nil {
		err = f.reader.Close()
	}
	if f.writer != nil {
		err = errors.Join(err, f.writer.Close())
	}
	return errors.Join(err, f.lock.Close())
}

func viewFolder(ctx context.Context, dir string) (_ *view, err error) {
	if !Exists(dir) {
		return nil, errNoWorld
	}
	f := &folder{dir: dir}
	// The last connection to close moves the write-ahead log into the file, unless it is read-only. But
	// where there was no log, a read-only connection would leave an empty one behind.
	mode := "mode=rw"
	if hasLog(f.path()) {
		mode = "mode=ro"
	}
	v := &view{key: f.Key}
	v.pool, err = connectToRead(f.path(), 1, mode)
	if err != nil {
		return nil, err
	}
	var format int
	v.tx, err = v.pool.BeginTx(context.Background(), nil)
	if err == nil {
		v.db = onSQLite(ctx, v.tx)
		format, err = formatOf(v.db)
	}
	if err == nil {
		err = checkFormat(format)
	}
	if err != nil {
		return nil, errors.Join(err, v.Close())
	}
	v.formats = formats{format, format}
	return v, nil
}

// LastOpened returns when a process last had the world in a folder open to change it.
func LastOpened(dir string) time.Time {
	if info, err := os.Stat(filepath.Join(dir, lockFile)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Delete removes a world's folder, unless a process has it open.
func Delete(dir string) error {
	if !Exists(dir) {
		return errNoWorld
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return fmt.Errorf("cannot delete %v: %w", Location{Dir: dir}, err)
	}
	return errors.Join(lock.Close(), os.RemoveAll(dir))
}
