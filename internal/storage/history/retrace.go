package history

import (
	"context"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// place is where an author's trail has steps, as a rollback works back through them.
type place struct {
	// block is the one that the rollback leaves there.
	block terrain.Block
	// stoppedAt is the revision at which another changed the block. No earlier step is taken back.
	stoppedAt store.Revision
	// undone is the steps that earlier rollbacks have taken back.
	undone []span
	// taken is what the author got for the blocks there.
	taken trail.Items
	data  []*restoredData
}

// span is what was done since a time, and between two revisions.
type span struct {
	fromUnixMS    int64
	after, before store.Revision
}

// restoredData is a block's own data, on its way back.
type restoredData struct {
	block     terrain.Block
	key       string
	now, then []byte
	// taken is what the author has to give back for it.
	taken trail.Items
}

type placesByCell map[terrain.CellPos]map[terrain.BlockPos]*place

func (all placesByCell) at(at terrain.BlockPos) *place { return all[at.Cell(0)][at] }

// placesIn returns the places of the author's trail in some cells, which are in order.
func (r *rollback) placesIn(ctx context.Context, part []terrain.CellPos) (placesByCell, error) {
	places := placesByCell{}
	err := followTrail(ctx, r.Store, r.author, r.since, func(s *step) error {
		pos := s.At.Cell(0)
		if _, inPart := slices.BinarySearchFunc(part, pos, sim.CompareCells); !inPart || places.at(s.At) != nil {
			return nil
		}
		if places[pos] == nil {
			places[pos] = map[terrain.BlockPos]*place{}
		}
		places[pos][s.At] = new(place)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return places, followTrail(ctx, r.Store, r.undoer, r.since, func(s *step) error {
		if p := places.at(s.At); p != nil && s.Undoes != nil {
			p.undone = append(p.undone, span{*s.Undoes, store.Revision(s.StoppedAt), s.Revision})
		}
		return nil
	})
}

// counts reports whether a step is still to be taken back.
func (p *place) counts(s *step) bool {
	return s.Revision > p.stoppedAt && !p.isUndone(s.Revision, s.UnixMS)
}

// isUndone reports whether an earlier rollback has taken back what the author did here in some record.
func (p *place) isUndone(revision store.Revision, unixMS int64) bool {
	return slices.ContainsFunc(p.undone, func(s span) bool {
		return unixMS >= s.fromUnixMS && s.after < revision && revision < s.before
	})
}

// retrace takes back the steps of the trail, and adds the data and the debt that come of it to a command.
func (r *rollback) retrace(ctx context.Context, places placesByCell, command *sim.Bulk) error {
	var order []terrain.BlockPos
	err := followTrail(ctx, r.Store, r.author, r.since, func(s *step) error {
		p := places.at(s.At)
		if p == nil || !p.counts(s) {
			return nil
		}
		if p.taken == nil && p.data == nil {
			order = append(order, s.At)
			p.taken = trail.Items{}
		}
		if s.Key == "" {
			p.taken = p.taken.Plus(s.Taken...)
			return nil
		}
		return r.stepBack(p, s)
	})
	for _, at := range order {
		r.addPlace(command, at, places.at(at))
	}
	return err
}

// stepBack takes one change to a block's data back, and reads that data if it is the first.
func (r *rollback) stepBack(p *place, s *step) error {
	i := slices.IndexFunc(p.data, func(d *restoredData) bool { return d.key == s.Key })
	if i < 0 {
		now, err := valueAfter(r.BlockData(), nil, s.Key)
		if err != nil {
			return err
		}
		i = len(p.data)
		p.data = append(p.data, &restoredData{block: p.block, key: s.Key, now: now, then: now})
	}
	p.data[i].stepBack(r.Rules, s)
	return nil
}

// stepBack takes one change back. If another has changed the data since, only the items move.
func (d *restoredData) stepBack(rules Rules, s *step) {
	moved := s.Taken
	if trail.Digest(d.then) == s.After {
		d.then = s.Before
	} else {
		d.then, moved = rules.PutBack(d.block, d.then, &s.Entry)
	}
	d.taken = d.taken.Plus(moved...)
}

// addPlace adds what has been taken back at one place to a command, with the trail by which that can be undone.
func (r *rollback) addPlace(command *sim.Bulk, at terrain.BlockPos, p *place) {
	undoes, owed := new(r.since.UnixMilli()), &command.Rollback.Owed
	*owed = owed.Plus(p.taken...)
	command.Trail = append(command.Trail, trail.Entry{
		At: at, Taken: p.taken.Reversed(), Undoes: undoes, StoppedAt: uint64(p.stoppedAt),
	})
	for _, d := range p.data {
		if !holds(r.Rules, at, p.block, d.key, d.then) {
			d.then = nil // it goes with its block
		}
		if d.then != nil {
			r.noteTicking(command.Rollback, at, p.block) // a furnace may have work again
		}
		*owed = owed.Plus(d.taken...)
		command.Data = append(command.Data, sim.PlacedDatum{At: at, Datum: sim.Datum{Key: d.key, Value: d.then}})
		command.Trail = append(command.Trail, trail.Entry{
			At: at, Key: d.key, Before: d.now, After: trail.Digest(d.then), Taken: d.taken.Reversed(),
			Undoes: undoes, StoppedAt: uint64(p.stoppedAt),
		})
	}
}
