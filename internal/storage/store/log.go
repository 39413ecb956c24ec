package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/terrain"
)

func (d *database) Append(records []Record) error {
	if len(records) == 0 {
		return nil
	}
	d.writing.Lock()
	defer d.writing.Unlock()
	last := d.revision
	for _, r := range records {
		if r.Revision <= last {
			return fmt.Errorf("revision %d cannot follow %d", r.Revision, last)
		}
		last = r.Revision
	}
	digest, undo := records[len(records)-1].Digest, new(takeBack)
	err := d.transactLocked(func(db *executor) (err error) {
		for rest := records; len(rest) > 0; {
			n := slices.IndexFunc(rest, func(r Record) bool { return r.Staged != nil })
			if n < 0 {
				n = len(rest)
			}
			if err := d.logBatch(db, rest[:max(n, 1)]); err != nil {
				return err
			}
			rest = rest[max(n, 1):]
		}
		undo.data, err = replaceData(db, records)
		if err != nil {
			return err
		}
		d.committing.Store(undo)
		return db.exec("UPDATE world SET revision = ?, digest = ?", last, int64(digest))
	})
	if err == nil {
		d.revision, d.digest = last, digest
		d.horizon.Store(int64(last) + 1)
	} else if errors.Is(err, ErrUnanswered) {
		d.doubt.Store(undo)
		d.doubts.Add(1)
	}
	d.committing.Store(nil)
	return err
}

// logBatch logs one record that is staged, or any number that are not.
func (d *database) logBatch(db *executor, records []Record) error {
	staged, last := records[0].Staged, stampOf(&records[len(records)-1])
	if staged == nil {
		staged = &Staged{batch: d.lastBatch.Add(1)}
		err := d.names.paginate(records, func(p page) error { return staged.add(db, p) })
		if err != nil || staged.parts == 0 {
			return err
		}
	} else {
		const claim = "UPDATE world SET staging = 0 WHERE staging = ? RETURNING 1"
		current, err := db.one(claim, row{staged.batch}, new(int))
		if err != nil {
			return err
		}
		if !current {
			return errors.New("the staged changes have been discarded")
		}
	}
	return db.put(logTable, row{last.revision, last.millis, staged.batch, staged.parts})
}

// add writes a batch's next page.
func (b *Staged) add(db *executor, p page) error {
	part := b.parts
	b.parts++
	if err := db.put(pagesTable, row{b.batch, part, p.blob}); err != nil {
		return err
	}
	return indexPage(db, b.batch, part, p.cells)
}

func indexPage(db *executor, batch, part int64, cells map[terrain.CellPos]bool) error {
	rows := make([]row, 0, len(cells))
	for cell := range cells {
		rows = append(rows, row{cell.X, cell.Z, cell.Y, batch, part})
	}
	return db.put(historyTable, rows...)
}

// A staging transaction holds about this much, so that an edit waits behind it for milliseconds.
const stageBytes, stageCells = 512 << 10, 1024

func (d *database) Stage(ctx context.Context, author string, changes []terrain.Change) (*Staged, error) {
	staged := &Staged{batch: d.lastBatch.Add(1)}
	var pages []page
	var bytes, cells int
	write := func(db *executor) error {
		if staged.parts == 0 {
			if err := db.exec("DELETE FROM pages WHERE batch = (SELECT staging FROM world)"); err != nil {
				return err
			}
			if err := db.exec("UPDATE world SET staging = ?", staged.batch); err != nil {
				return err
			}
		}
		for _, p := range pages {
			if err := staged.add(db, p); err != nil {
				return err
			}
		}
		pages, bytes, cells = nil, 0, 0
		return ctx.Err()
	}
	err := d.names.paginate([]Record{{Author: author, Changes: changes}}, func(p page) error {
		pages = append(pages, p)
		bytes += len(p.blob)
		cells += len(p.cells)
		if bytes < stageBytes && cells < stageCells {
			return nil
		}
		return d.transact(write)
	})
	if err == nil && (len(pages) > 0 || staged.parts == 0) {
		err = d.transact(write)
	}
	return staged, harmless(err)
}
