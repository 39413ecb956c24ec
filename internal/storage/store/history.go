package store

import (
	"errors"
	"math"
	"slices"
	"time"

	"terrace.example/terrace/terrain"
)

// logged is a batch in the log, with the first of its pages that is wanted.
type logged struct {
	stamp
	Staged
	part int64
	blob []byte
}

// logRows is how many batches one query fetches, so that none holds a connection for long.
const logRows = "64"

const (
	selectLog = `SELECT revision, unix_ms, batch, parts, 0,
		(SELECT changes FROM pages WHERE pages.batch = log.batch AND part = 0) FROM log `
	selectHistory = `SELECT revision, unix_ms, h.batch, parts, h.part,
		(SELECT changes FROM pages p WHERE p.batch = h.batch AND p.part = h.part)
		FROM history h CROSS JOIN log
		WHERE log.batch = h.batch AND x = ? AND z = ? AND y = ? AND (h.batch, h.part) < (?, ?) AND revision < ?
		ORDER BY h.batch DESC, h.part DESC LIMIT ` + logRows
)

func (d *database) batches(query string, args ...any) (batches []logged, err error) {
	err = d.query(func(db *executor) error {
		return db.each(query, args, func(scan scanner) error {
			var b logged
			err := scan(&b.revision, &b.millis, &b.batch, &b.parts, &b.part, &b.blob)
			batches = append(batches, b)
			return err
		})
	})
	return batches, err
}

// records returns the records in one page of a batch.
func (d *database) records(b logged, part int64) ([]Record, error) {
	if part != b.part {
		b.blob = nil
		err := d.read(func(db *executor) error {
			_, err := db.one("SELECT changes FROM pages WHERE batch = ? AND part = ?", row{b.batch, part}, &b.blob)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	records, sound := d.names.decodePage(b.blob, b.stamp)
	if !sound {
		return nil, damaged("page %d of the log of edits at %v, is damaged", part, b.stamp)
	}
	return records, nil
}

// forward passes every page after a revision to visit, oldest first.
func (d *database) forward(after Revision, visit func(b logged, part int64) error) error {
	for {
		batches, err := d.batches(selectLog+"WHERE revision > ? ORDER BY revision LIMIT "+logRows, after)
		if err != nil || len(batches) == 0 {
			return err
		}
		for _, b := range batches {
			for part := range min(b.parts, maxParts) {
				if err := visit(b, part); err != nil {
					return err
				}
			}
			if b.revision <= after {
				return damaged("the log is out of order at %v", b.stamp)
			}
			after = b.revision
		}
	}
}

func (d *database) Unfolded() (all []Record, err error) {
	marks, err := d.Marks()
	if err != nil {
		return nil, err
	}
	err = d.forward(marks.Folded, func(b logged, part int64) error {
		records, err := d.records(b, part)
		for _, r := range records {
			if last := len(all) - 1; last >= 0 && all[last].Revision == r.Revision {
				all[last].Changes = append(all[last].Changes, r.Changes...)
			} else if r.Revision > marks.Folded {
				all = append(all, r)
			}
		}
		return err
	})
	return all, err
}

var errEnough = errors.New("no more records are wanted")

// backward passes a page's records to visit, newest first, as far as they are not forgotten.
func (d *database) backward(b logged, part int64, visit func(Record) bool) error {
	records, err := d.records(b, part)
	forgotten := d.forgotten.Load()
	if b.millis < forgotten {
		return errEnough // it may have been pruned meanwhile, which is no damage
	}
	for _, r := range slices.Backward(records) {
		if r.Time.UnixMilli() < forgotten || !visit(r) {
			return errEnough
		}
	}
	return err
}

func unlessEnough(err error) error {
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (d *database) Recent(since time.Time, visit func(Record) bool) error {
	recent := func(r Record) bool { return r.Time.UnixMilli() >= since.UnixMilli() && visit(r) }
	for before := Revision(d.horizon.Load()); ; {
		batches, err := d.batches(selectLog+"WHERE revision < ? ORDER BY revision DESC LIMIT "+logRows, before)
		if err != nil || len(batches) == 0 {
			return err
		}
		for _, b := range batches {
			for part := b.parts - 1; part >= 0; part-- {
				if err := d.backward(b, part, recent); err != nil {
					return unlessEnough(err)
				}
			}
			before = b.revision
		}
	}
}

// History orders by batch number. A staged batch is numbered before the records that pass it, but none
// of those may touch its cells, so for one cell that is the order of revisions too.
func (d *database) History(cell terrain.CellPos, visit func(Record) bool) error {
	horizon := d.horizon.Load()
	for before := (logged{Staged: Staged{batch: math.MaxInt64}}); ; {
		batches, err := d.batches(selectHistory, cell.X, cell.Z, cell.Y, before.batch, before.part, horizon)
		if err != nil || len(batches) == 0 {
			return err
		}
		for _, before = range batches {
			if err := d.backward(before, before.part, visit); err != nil {
				return unlessEnough(err)
			}
		}
	}
}
