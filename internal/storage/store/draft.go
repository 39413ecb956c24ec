package store

import (
	"context"
	"errors"
	"path/filepath"

	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/terrain"
)

// Draft is a world with a base layer, while it is being made. Only one goroutine may use it.
type Draft struct {
	// Dir is a folder that will become the world's.
	Dir string

	at            Location
	db            *executor
	names         blockNames
	columns, data loader
	columnCount   int64
}

// Origin is all of a new world but its cells and data.
type Origin struct {
	Seed, Mode string
	Base       Base
}

// Make makes a world in a new folder, with what fill adds to its draft. It appears whole or not at all.
// An error of fill's is returned as it is.
func Make(ctx context.Context, dir string, fill func(*Draft) (Origin, error)) error {
	at := Location{Dir: dir}
	if err := at.check(); err != nil {
		return err
	}
	var failure error
	err := makeWhole(dir, func(work string) error {
		return build(ctx, work, func(db *executor, pause func() error) error {
			if err := migrateFile(db, formats{}, newestFormat()); err != nil {
				return err
			}
			d := &Draft{Dir: work, at: at, db: db}
			d.names.use(nil)
			d.columns = loader{to: db, table: baseTable, pause: pause}
			d.data = loader{to: db, table: dataTable, pause: pause}
			var origin Origin
			origin, failure = fill(d)
			if failure != nil {
				return failure
			}
			return d.finish(origin)
		})
	})
	if failure != nil {
		return failure
	}
	return at.cannotMake(err)
}

// AddColumn adds one that the draft does not have yet.
func (d *Draft) AddColumn(c BaseColumn) error {
	d.columnCount++
	return d.at.cannotMake(d.columns.add(row{c.Pos.LOD, c.Pos.X, c.Pos.Z, d.names.encodeBaseColumn(c)}))
}

// AddDatum adds one, and takes its value over.
func (d *Draft) AddDatum(datum Datum) error {
	return d.at.cannotMake(d.data.add(row{[]byte(datum.Key), seal(datum.Value)}))
}

func (d *Draft) finish(origin Origin) error {
	if err := errors.Join(d.columns.flush(), d.data.flush()); err != nil {
		return err
	}
	if err := d.db.put(blocksTable, d.names.unsaved()...); err != nil {
		return err
	}
	if err := startWorld(d.db, terrain.Recipe{Generator: convertedGenerator, Seed: origin.Seed}); err != nil {
		return err
	}
	if err := d.db.exec("UPDATE world SET mode = ?", origin.Mode); err != nil {
		return err
	}
	origin.Base.Columns = d.columnCount
	if err := saveBase(d.db, origin.Base); err != nil {
		return err
	}
	_, err := identity.Load(filepath.Join(d.Dir, keyFile))
	return err
}
