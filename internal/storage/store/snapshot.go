package store

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"fmt"
	"sync"
)

// Snapshot is a [Store] that shows a world at one moment, and cannot be written.
type Snapshot struct {
	*database
	from Location
	// stored is the world itself, and current the same in the newest format. For a world in an older
	// format, current is a temporary copy, and stored stays open only if it is a file to be verified.
	stored, current *view
}

// newSnapshot takes over a view, and closes it on failure.
func newSnapshot(ctx context.Context, from Location, stored *view) (_ *Snapshot, err error) {
	w := &Snapshot{from: from, stored: stored, current: stored}
	if stored.formats.world < newestFormat() {
		w.current, err = temporary(ctx, func(to *executor) error {
			return stored.copyInto(ctx, to, noPause, newestFormat())
		})
		if err != nil {
			return nil, errors.Join(err, stored.Close())
		}
		w.current.key = stored.key
		if from.URL != "" {
			_ = stored.Close() // its locks would hold up an upgrade, and it has nothing to lose
		}
	}
	w.database, err = loadEssentials(w.current)
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.info.FormatVersion = stored.formats.world
	return w, nil
}

// Close ends the snapshot, and removes any temporary copy.
func (w *Snapshot) Close() error { return errors.Join(w.current.Close(), w.stored.Close()) }

// view is an engine that is one transaction, which only reads. Its tables may be in any format.
type view struct {
	unshared
	pool    *sql.DB
	tx      *sql.Tx
	formats formats
	key     func() (ed25519.PrivateKey, error)
	// confirm, if set, returns an error if what has been read may not be of one moment after all.
	confirm func() error

	mu sync.Mutex
	db *executor
}

// temporary returns a view of what fill puts in an empty database, which must be a world in the newest
// format. SQLite removes the file when the view is closed, or when the process is killed.
func temporary(ctx context.Context, fill func(*executor) error) (_ *view, err error) {
	v := &view{pool: connectToTemporary(), formats: formats{newestFormat(), newestFormat()}}
	v.tx, err = v.pool.BeginTx(context.Background(), nil)
	if err == nil {
		v.db = onSQLite(ctx, v.tx)
		v.db.explain = explainTemporary
		err = fill(v.db)
	}
	if err != nil {
		return nil, errors.Join(err, v.Close())
	}
	return v, nil
}

// explainTemporary tells a fault of the temporary folder from one of the world's own disk.
func explainTemporary(err error) error {
	err = explainSQLite(err)
	if errors.Is(err, errDisk) {
		return errors.New("a world in an older format is read from a temporary copy, and that cannot be written; " +
			"set TMPDIR to a folder with room for the world")
	}
	return err
}

func (v *view) read(work func(*executor) error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return work(v.db)
}

var errReadOnly = errors.New("the world is open only to read")

func (v *view) write(func(*executor) error) error { return errReadOnly }

func (v *view) format() (int, error) { return v.formats.world, nil }

func (v *view) Key() (ed25519.PrivateKey, error) { return v.key() }

// describe returns the recipe and the format. In the newest format it returns and checks the other essentials too.
func (v *view) describe() (Info, error) {
	if v.formats.world < newestFormat() {
		recipe, err := readRecipe(v.db)
		return Info{Recipe: recipe, FormatVersion: v.formats.world}, err
	}
	d, err := loadEssentials(v)
	if err != nil {
		return Info{}, err
	}
	return d.info, nil
}

// Close may be called more than once.
func (v *view) Close() error {
	if v.tx != nil {
		_ = v.tx.Rollback() // it has nothing to lose
	}
	return v.pool.Close()
}

// view returns the world's tables as they are stored.
func (l Location) view(ctx context.Context) (v *view, err error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	if l.URL == "" {
		v, err = viewFolder(ctx, l.Dir)
	} else {
		v, err = viewPostgres(ctx, l)
	}
	return v, l.cannotRead(err)
}

func (l Location) cannotRead(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read %v: %w", l, err)
}
