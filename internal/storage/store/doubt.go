package store

import "slices"

// takeBack is what an Append replaced. If its commit goes unanswered, the caller goes on without it,
// though it may have been made. So it is undone before anything else is written or read.
type takeBack struct {
	data map[string][]byte // sealed, or nil where there was none
}

// hide puts back, in the sealed values that were read from a range of keys, what the Append replaced. It does
// nothing if t is nil.
func (t *takeBack) hide(sealed map[string][]byte, first, last string) {
	if t == nil {
		return
	}
	for key, before := range t.data {
		if before == nil {
			delete(sealed, key)
		} else if key >= first && key <= last {
			sealed[key] = slices.Clone(before)
		}
	}
}

// resolve undoes the Append that is in doubt, if there is one.
func (d *database) resolve() error {
	if d.doubt.Load() == nil {
		return nil
	}
	d.writing.Lock()
	defer d.writing.Unlock()
	return d.resolveLocked()
}

func (d *database) resolveLocked() error {
	undo := d.doubt.Load()
	if undo == nil {
		return nil
	}
	// This is right whether or not the commit was made. If it is still on its way, it holds the
	// world's row, and the first statement waits for it.
	err := d.write(func(db *executor) error {
		if err := db.exec("UPDATE world SET revision = ?, digest = ?", d.revision, int64(d.digest)); err != nil {
			return err
		}
		if err := db.exec("DELETE FROM log WHERE revision > ?", d.revision); err != nil {
			return err
		}
		return putData(db, undo.data)
	})
	if err == nil {
		d.doubt.Store(nil)
	}
	return harmless(err)
}
