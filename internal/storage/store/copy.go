package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"terrace.example/terrace/internal/net/identity"
)

// Copy makes a new world that is the same as another at one moment, key and all, even while a server
// runs that. It appears whole or not at all. A folder gets the settings and mods too. A database keeps
// the accounts that it has, and the names that belong to other keys there are returned.
func Copy(ctx context.Context, from, to Location) (taken []string, err error) {
	if err := to.check(); err != nil {
		return nil, err
	}
	w, err := from.Read(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if to.URL == "" {
		err = w.copyToFolder(ctx, to.Dir)
	} else {
		taken, err = w.copyToPostgres(ctx, to)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make %v: %w", to, err)
	}
	return taken, nil
}

// copyBytes is how much a copy writes between syncs: little, as a server's own wait behind them.
const copyBytes = 4 << 20

// loader puts rows in a table, many to a statement.
type loader struct {
	to    *session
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
	values := make(row, strings.Count(t.columns, ",")+1)
	for i := range values {
		first = append(first, &values[i])
	}
	return values, scan(first...)
}

func (w *Snapshot) copyTables(ctx context.Context, to *session, pause func() error, tables ...table) error {
	for _, t := range tables {
		l := loader{to: to, table: t, pause: pause}
		err := w.read(func(from *session) error {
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
	err = c.create(ctx, to.Name(), key, func(s *session) error {
		if err := w.copyTables(ctx, s, func() error { return nil }, worldTables...); err != nil {
			return err
		}
		for _, ours := range accounts {
			if err := changeAccount(s, ours.Name, func(theirs *Account) error {
				if !theirs.adopt(ours) {
					taken = append(taken, ours.Name)
				}
				return nil
			}); err != nil {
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
	if !a.Banned {
		a.Banned, a.BanReason = o.Banned, o.BanReason
	}
	a.Revoked |= o.Revoked
	a.Granted, a.Allowed = (a.Granted|o.Granted)&^a.Revoked, a.Allowed || o.Allowed
	return true
}

func (w *Snapshot) copyToFolder(ctx context.Context, dir string) (err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return errors.New("the folder is not empty; choose a new one")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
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
	err = errors.Join(w.fillFolder(ctx, work), lock.Close())
	if err == nil {
		err = os.Remove(dir)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			return moveIntoPlace(work, dir)
		}
		err = fmt.Errorf("%w; choose a new folder inside it", err)
	}
	return errors.Join(err, os.RemoveAll(work))
}

func (w *Snapshot) fillFolder(ctx context.Context, dir string) error {
	left, err := os.ReadDir(dir) // by a copy that was killed
	for _, entry := range left {
		if entry.Name() != lockFile {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	key, err := w.Key()
	if err != nil {
		return err
	}
	if err := errors.Join(identity.Save(filepath.Join(dir, keyFile), key), copyBelongings(w.from.Dir, dir)); err != nil {
		return err
	}
	// Settings that name the database would lead from the copy back to that.
	if text, err := os.ReadFile(filepath.Join(dir, settingsFile)); err == nil && storeSetting.Match(text) {
		if err := os.WriteFile(filepath.Join(dir, settingsFile), storeSetting.ReplaceAll(text, nil), 0o600); err != nil {
			return err
		}
	}
	return build(ctx, dir, func(s *session, pause func() error) error {
		return w.copyTables(ctx, s, pause, append([]table{accountsTable}, worldTables...)...)
	})
}

var storeSetting = regexp.MustCompile(`(?mi)^[ \t]*store[ \t]*=.*$`)

const (
	modsFolder, settingsFile = "mods", "terrace.toml"
	// maxLooseFile tells settings and tables from the recordings and logs that may lie beside them.
	maxLooseFile = 1 << 20
	// maxDepth ends a loop of links.
	maxDepth = 16
)

// copyBelongings copies what else a world's folder holds: its mods, and its small files.
func copyBelongings(from, to string) error {
	return copyTree(from, to, 0, func(info fs.FileInfo) bool {
		name := info.Name()
		if info.IsDir() {
			return name == modsFolder
		}
		return info.Size() <= maxLooseFile && name != lockFile && name != keyFile && !strings.HasPrefix(name, databaseFile)
	})
}

// copyTree copies the entries of a folder that are wanted, and all that is in them. It follows links.
func copyTree(from, to string, depth int, wanted func(fs.FileInfo) bool) error {
	if depth > maxDepth {
		return fmt.Errorf("%s is more than %d folders deep; remove the link that loops", from, maxDepth)
	}
	entries, err := os.ReadDir(from)
	if err == nil {
		err = makeFolder(to)
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		switch info, missing := os.Stat(source); {
		case err != nil || missing != nil || !wanted(info):
		case info.IsDir():
			err = copyTree(source, target, depth+1, func(info fs.FileInfo) bool { return !strings.HasSuffix(info.Name(), unfinishedSuffix) })
		case info.Mode().IsRegular():
			err = copyFile(source, target, info.Mode())
			if errors.Is(err, fs.ErrNotExist) {
				err = nil // it was removed meanwhile
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // a world in a database need have no folder
	} else if err != nil {
		return err
	}
	return syncFolder(to)
}
