package store

import (
	"context"
	"crypto/ed25519"
	"errors"

	"terrace.example/terrace/terrain"
)

// openPostgres waits for a database that is away, if it is given a standby.
func openPostgres(ctx context.Context, l Location, recipe terrain.Recipe, standby *Standby) (*database, error) {
	for told, wait := "", pollEvery; ; wait = min(2*wait, renewEvery) {
		d, err := tryPostgres(ctx, l, recipe, standby, told != "")
		if standby == nil || !errors.Is(err, ErrAway) {
			return d, err
		}
		if err.Error() != told {
			told = err.Error()
			standby.tell(err)
		}
		if !pause(ctx, wait) {
			return nil, ctx.Err()
		}
	}
}

func tryPostgres(
	ctx context.Context, l Location, recipe terrain.Recipe, standby *Standby, wasAway bool,
) (*database, error) {
	c, err := dial(l.URL)
	if err != nil {
		return nil, err
	}
	held := &lease{pgDatabase: c, lost: make(chan struct{})}
	held.listing, err = c.findOrCreate(ctx, l.Name(), recipe)
	if err == nil {
		err = held.await(ctx, standby, wasAway)
	}
	if err != nil {
		return nil, errors.Join(err, c.control.Close())
	}
	held.ctx, held.cancel = context.WithCancel(context.Background())
	p := &postgres{lease: held, pool: held.worldPool(readers + 2)}
	held.joined.Go(held.keep)
	if held.formats.world < newestFormat() {
		err = p.upgrade(ctx)
	}
	if err == nil {
		err = p.findLastWrite()
	}
	var d *database
	if err == nil {
		d, err = load(p)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	d.columns = &columnIndex{regions: map[Region]*[16]uint16{}}
	held.joined.Go(func() {
		for {
			err := d.columns.fill(c.executor(held.ctx, p.pool))
			if err == nil || !pause(held.ctx, renewEvery) {
				return
			}
		}
	})
	held.joined.Go(func() { held.mend(d) })
	return d, nil
}

func (c *pgDatabase) findOrCreate(ctx context.Context, name string, recipe terrain.Recipe) (w *listing, err error) {
	if err := c.checkSessions(ctx); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx); err != nil {
		return nil, err
	}
	err = c.briefly(ctx, patience, func(db *executor) (err error) {
		w, err = findWorld(db, name)
		if errors.Is(err, errNoWorld) {
			_, key, _ := ed25519.GenerateKey(nil) // it cannot fail
			err = c.create(db.ctx, name, key, func(db *executor) error { return startWorld(db, recipe) })
			if err == nil || errors.Is(err, errExists) {
				w, err = findWorld(db, name)
			}
		}
		if err != nil {
			return err
		}
		// A standby must learn of a wrong recipe at its start, and not on the day that it is needed.
		var have terrain.Recipe
		query := "SELECT generator, version, seed FROM " + w.schema() + ".world"
		if _, err := db.one(query, nil, &have.Generator, &have.Version, &have.Seed); err != nil {
			return err
		}
		return agree(recipe, have)
	})
	return w, err
}
