package store

import (
	"time"
)

// Pruning first marks the history before some time as forgotten, which hides it from every reader at once. It is
// then deleted in short transactions, and the space that it took holds new edits.

// prunedAtOnce is how many pages one transaction deletes, so that an edit waits behind it for milliseconds.
const prunedAtOnce = 64

func (d *database) Forgotten() time.Time { return time.UnixMilli(d.forgotten.Load()) }

func (d *database) Forget(before time.Time) error {
	millis := before.UnixMilli()
	if d.Forgotten().Before(time.Now()) { // otherwise the clock was wrong, and new history would be hidden too
		millis = max(millis, d.forgotten.Load())
	}
	err := d.transact(func(db *executor) error { return db.exec("UPDATE world SET forgotten_ms = ?", millis) })
	if err == nil {
		d.forgotten.Store(millis)
	}
	return harmless(err)
}

// forgottenPage is a page that is to be deleted.
type forgottenPage struct {
	batch, part int64
	// index is the keys of its rows in the history.
	index []row
}

func (d *database) PruneLog() (more bool, err error) {
	pages, err := d.oldestForgotten()
	if err != nil || len(pages) == 0 {
		return false, err
	}
	err = d.transact(func(db *executor) error {
		for _, p := range pages {
			if err := p.delete(db); err != nil {
				return err
			}
		}
		// No batch's number may be used again, as one that was staged and discarded has left rows in the history.
		return db.exec("UPDATE world SET gaps = 1, last_batch = ?", d.lastBatch.Load())
	})
	return err == nil, harmless(err)
}

// oldestForgotten returns some pages that are forgotten and folded. Those of a batch come last first.
func (d *database) oldestForgotten() (pages []forgottenPage, err error) {
	const mostRows = 16 * prunedAtOnce // a page of scattered edits is in many cells' history
	marks, err := d.Marks()
	if err != nil {
		return nil, err
	}
	batches, err := d.batches(selectLog+"WHERE revision <= ? ORDER BY revision LIMIT "+logRows, marks.Folded)
	rows := 0
	for _, b := range batches {
		for part := max(b.parts-1, 0); part >= 0; part-- {
			if b.millis >= d.forgotten.Load() || len(pages) == prunedAtOnce || rows >= mostRows {
				return pages, err
			}
			records, err := d.records(b, part)
			if err != nil {
				return nil, err
			}
			p := forgottenPage{batch: b.batch, part: part}
			for cell := range cellsOf(records) {
				p.index = append(p.index, row{cell.X, cell.Z, cell.Y, b.batch, part})
			}
			pages = append(pages, p)
			rows += len(p.index)
		}
	}
	return pages, err
}

// delete leaves the page's batch one page shorter, so that the log is sound between transactions.
func (p forgottenPage) delete(db *executor) error {
	for _, key := range p.index {
		err := db.exec("DELETE FROM history WHERE x = ? AND z = ? AND y = ? AND batch = ? AND part = ?", key...)
		if err != nil {
			return err
		}
	}
	if err := db.exec("DELETE FROM pages WHERE batch = ? AND part = ?", p.batch, p.part); err != nil {
		return err
	}
	if p.part == 0 {
		return db.exec("DELETE FROM log WHERE batch = ?", p.batch)
	}
	return db.exec("UPDATE log SET parts = ? WHERE batch = ?", p.part, p.batch)
}

func (d *database) DataBefore(prefix, key string) (data []Datum, err error) {
	query := dataTable.selectAll() + " WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT ?"
	err = d.query(func(db *executor) error {
		return db.each(query, row{[]byte(prefix), []byte(key), dataAtOnce}, func(scan scanner) error {
			datum, err := scanDatum(scan)
			data = append(data, datum)
			return err
		})
	})
	return data, err
}

func (d *database) PruneData(keys []string) error {
	deleted := map[string][]byte{}
	for _, key := range keys {
		deleted[key] = nil
	}
	return harmless(d.transact(func(db *executor) error { return putData(db, deleted) }))
}
