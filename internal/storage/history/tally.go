package history

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

// Tally is what one author has done in a box.
type Tally struct {
	Author string
	// Blocks is how many changes they made. Took and Put count the items that left and entered chests.
	Blocks, Took, Put int
	// Wrote is how often they wrote on signs.
	Wrote int
	Last  time.Time
}

type tallies map[string]*Tally

// of returns an author's tally, with a deed at some time in it. What nature did because of them is theirs.
func (all tallies) of(author string, when time.Time) *Tally {
	author, _ = names.Cause(author)
	if all[author] == nil {
		all[author] = &Tally{Author: author}
	}
	t := all[author]
	if when.After(t.Last) {
		t.Last = when
	}
	return t
}

// BlameBox returns who has changed a box or used its chests and signs since a time, the latest first. It blocks,
// and reads the history of every cell that the box touches.
func BlameBox(ctx context.Context, world store.Store, box terrain.Box, since time.Time) ([]*Tally, error) {
	all := tallies{}
	for cell := range box.Cells() {
		err := world.History(cell, func(r store.Record) bool {
			if r.Time.Before(since) {
				return false
			}
			if blocks := countChanged(r.Changes, cell, box); blocks > 0 {
				all.of(r.Author, r.Time).Blocks += blocks
			}
			return ctx.Err() == nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	err := all.addData(ctx, world, box, since)
	return slices.SortedFunc(maps.Values(all), func(a, b *Tally) int {
		return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(a.Author, b.Author))
	}), err
}

func countChanged(changes []terrain.Change, cell terrain.CellPos, box terrain.Box) (blocks int) {
	for i := range changes {
		if changes[i].At.Cell(0) != cell || isJoining(&changes[i]) {
			continue
		}
		eachChanged(&changes[i], func(at terrain.BlockPos, _ terrain.Block) {
			if box.Contains(at) {
				blocks++
			}
		})
	}
	return blocks
}

// addData reads every author's trail, as nothing lists steps by place.
func (all tallies) addData(ctx context.Context, world store.Store, box terrain.Box, since time.Time) error {
	from := max(since.UnixMilli(), world.Forgotten().UnixMilli())
	var failure error
	err := world.EachDatum(allTrails, func(d store.Datum) bool {
		if !bytes.Contains(d.Value, []byte(`"key"`)) { // most steps are a block's own, and need not be decoded
			return ctx.Err() == nil
		}
		var s step
		s, failure = readStep(d)
		if failure != nil || s.UnixMS < from || !box.Contains(s.At) {
			return failure == nil
		}
		if s.writes() {
			all.of(authorOfStep(d.Key), time.UnixMilli(s.UnixMS)).Wrote++
		}
		for _, items := range s.Taken {
			t := all.of(authorOfStep(d.Key), time.UnixMilli(s.UnixMS))
			t.Took += max(items.Count, 0)
			t.Put += max(-items.Count, 0)
		}
		return true
	})
	return cmp.Or(err, failure, ctx.Err())
}
