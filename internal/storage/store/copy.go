package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
