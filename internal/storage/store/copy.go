package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"terrace.example/terrace/internal/net/identity"
)

// Copy makes a new world that is the same as another at one moment, key and all, even while a server
// runs that. It appears whole or not at all. A folder gets the settings and mods too. A database keeps
// the accounts that it has, and the names that belong to other keys there are returned.
//
// A copy in a folder keeps an older format, so that the release which made the world opens it. The one
// exception is a world in a database whose shared tables a later format has changed; its copy is in
// that format. A copy in a database is in the newest format.
func Copy(ctx context.Context, from, to Location) (taken []string, err error) {
	if err := to.check(); err != nil {
		return nil, err
	}
	if to.URL == "" {
		return nil, copyToFolder(ctx, from, to)
	}
	w, err := from.Read(ctx)
	if err != nil {
		return nil, err
	}
	taken, err = w.copyToPostgres(ctx, to)
	if err != nil {
		return nil, errors.Join(to.cannotMake(err), w.Close())
	}
	return taken, w.Close()
}

func (l Location) cannotMake(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, ErrUnanswered) {
		return fmt.Errorf("%v may or may not have been made: %w", l, err)
	}
	return fmt.Errorf("cannot make %v: %w", l, err)
}

// copyBytes is how much a copy writes between syncs. It is small, as a server's commits wait behind them.
const copyBytes = 4 << 20

// loader puts rows in a table, many to a statement.
type loader struct {
	to    *executor
	table table
	pause func() error
	rows  []row
	bytes int
}

func (l *loader) add(values row) error {
	for _, value := range values {
		blob, _ := value.([]byte)
		l.bytes += len(blob) + 4
	}
	l.rows = append(l.rows, values)
	if len(l.rows) < statementRows && l.bytes < copyBytes {
		return nil
	}
	return l.flush()
}

func (l *loader) flush() error {
	err := l.to.put(l.table, l.rows...)
	l.rows = l.rows[:0]
	if err == nil && l.bytes >= copyBytes {
		l.bytes = 0
		return l.pause()
	}
	return err
}

// scanRow reads a table's row as it is, after any columns that come first.
func (t table) scanRow(scan scanner, first ...any) (row, error) {
	values := make(row, t.width())
	for i := range values {
		first = append(first, &values[i])
	}
	return values, scan(first...)
}

// noPause is the pause of a copy that needs no syncs along the way.
func noPause() error { return nil }

// copyInto gives an empty SQLite database all the view's tables, and then takes them to a format.
func (v *view) copyInto(ctx context.Context, to *executor, pause func() error, format int) error {
	tables, err := makeEmptyTables(to, v.formats)
	if err != nil {
		return err
	}
	if err := v.copyTables(ctx, to, pause, tables); err != nil {
		return err
	}
	return migrateFile(to, v.formats, format)
}

func (v *view) copyTables(ctx context.Context, to *executor, pause func() error, tables []table) error {
	for _, t := range tables {
		l := loader{to: to, table: t, pause: pause}
		err := v.read(func(from *executor) error {
			return from.each(t.selectAll(), nil, func(scan scanner) error {
				values, err := t.scanRow(scan)
				err = errors.Join(err, ctx.Err())
				if err != nil {
					return err
				}
				return l.add(values)
			})
		})
		if err == nil {
			err = l.flush()
		}
		if err != nil {
			return err
		}
	}
	if v.confirm != nil {
		return v.confirm()
	}
	return nil
}

func (w *Snapshot) copyToPostgres(ctx context.Context, to Location) (taken []string, err error) {
	key, err := w.Key()
	if err != nil {
		return nil, err
	}
	accounts, err := w.Accounts()
	if err != nil {
		return nil, err
	}
	c, err := dial(to.URL)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.control.Close()) }()
	if err := c.prepare(ctx); err != nil {
		return nil, err
	}
	err = c.create(ctx, to.Name(), key, func(db *executor) error {
		if err := w.current.copyTables(ctx, db, noPause, worldTables); err != nil {
			return err
		}
		for _, ours := range accounts {
			err := changeAccount(db, ours.Name, func(theirs *Account) error {
				adopted := theirs.adopt(ours)
				if !adopted {
					taken = append(taken, ours.Name)
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	return taken, err
}

// adopt adds what a copied world says of a name, unless the name belongs to another key here.
// Nothing that is revoked or banned on either side is allowed afterwards.
func (a *Account) adopt(o Account) bool {
	if a.Key != nil && o.Key != nil && !a.Key.Equal(o.Key) {
		return false
	}
	if a.Key == nil {
		a.Name, a.Key = o.Name, o.Key
	}
	latest := max(a.BanTime, o.BanTime)
	if !a.InForce(time.Now()) {
		a.Ban = o.Ban
	}
	a.BanTime = latest
	a.MutedUntil = max(a.MutedUntil, o.MutedUntil)
	a.Rank, a.Mode = cmp.Or(a.Rank, o.Rank), cmp.Or(a.Mode, o.Mode)
	a.ModPrivileges = cmp.Or(a.ModPrivileges, o.ModPrivileges)
	a.Revoked |= o.Revoked
	a.Granted = (a.Granted | o.Granted) &^ a.Revoked
	a.Allowed = a.Allowed || o.Allowed
	return true
}

func copyToFolder(ctx context.Context, from, to Location) (err error) {
	stored, err := from.view(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stored.Close()) }()
	if _, err := stored.describe(); err != nil {
		return from.cannotRead(err)
	}
	return to.cannotMake(makeWhole(to.Dir, func(dir string) error { return stored.fillFolder(ctx, from.Dir, dir) }))
}

// makeWhole makes a folder appear with all that fill puts in it, or not at all.
func makeWhole(dir string, fill func(dir string) error) (err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return errors.New("the folder is not empty; choose a new one")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	work := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+unfinishedSuffix)
	if err := makeFolder(work); err != nil {
		return err
	}
	lock, err := lockFolder(work)
	if err != nil {
		return err
	}
	// Windows cannot move a folder in which a file is open.
	err = errors.Join(refill(work, fill), lock.Close())
	if err == nil {
		err = os.Remove(dir)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			return moveIntoPlace(work, dir)
		}
		err = fmt.Errorf("%w; choose a new folder inside it", err)
	}
	return errors.Join(err, os.RemoveAll(work))
}

// refill fills a locked folder, once it has removed what a process that was killed has left there.
func refill(dir string, fill func(dir string) error) error {
	left, err := os.ReadDir(dir)
	for _, entry := range left {
		if entry.Name() != lockFile {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	return fill(dir)
}

// fillFolder gives dir the view's world, with its key and what else the folder from holds.
func (v *view) fillFolder(ctx context.Context, from, dir string) error {
	key, err := v.Key()
	if err != nil {
		return err
	}
	if err := identity.Save(filepath.Join(dir, keyFile), key); err != nil {
		return err
	}
	if err := copyBelongings(from, dir); err != nil {
		return err
	}
	if err := forgetDatabase(filepath.Join(dir, settingsFile)); err != nil {
		return err
	}
	return build(ctx, dir, func(db *executor, pause func() error) error {
		return v.copyInto(ctx, db, pause, v.formats.oldestWhole())
	})
}
