package history

import (
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
)

// Record is one of the simulation's, on its way to the store.
type Record struct {
	store.Record
	Trail []trail.Entry
}

// RecordOf returns a record as it is saved. It is quick enough for the world's lane.
func RecordOf(r *sim.Record, now time.Time) Record {
	saved := store.Record{
		Revision: store.Revision(r.Revision),
		Time:     now,
		Author:   names.Account(r.Author),
		Changes:  r.Changes,
		Digest:   r.Digest,
	}
	if r.Natural {
		saved.Author = names.ByNature(saved.Author)
	}
	for _, d := range r.Data {
		saved.Data = append(saved.Data, store.Datum(d))
	}
	return Record{saved, r.Trail}
}

// Append saves records with their trails, all or none, and returns them as the store has them.
func Append(world store.Store, cache *cells.Cache, batch []Record) ([]store.Record, error) {
	data := BlockData{world, cache}
	saved := make([]store.Record, len(batch))
	for i, r := range batch {
		saved[i] = r.Record
		saved[i].Data = data.asSaved(r.Data)
		for n, entry := range r.Trail {
			if entry.Unread {
				before, err := valueAfter(data, batch[:i], entry.Key)
				if err != nil {
					return nil, err
				}
				entry.Before = before
			}
			if len(entry.Taken) > 0 || entry.Undoes != nil || trail.Digest(entry.Before) != entry.After {
				saved[i].Data = append(saved[i].Data, trailDatum(&r.Record, n, entry))
			}
		}
	}
	return saved, world.Append(saved)
}

// valueAfter returns the value that a key has once some records are saved. A damaged one counts as none, so
// that a block whose data is damaged can still be replaced.
func valueAfter(data BlockData, unsaved []Record, key string) ([]byte, error) {
	for _, r := range slices.Backward(unsaved) {
		for _, d := range r.Data {
			if d.Key == key {
				return d.Value, nil
			}
		}
	}
	value, err := data.Value(key)
	if errors.As(err, new(*store.Damage)) {
		return nil, nil
	}
	return value, err
}
