package history

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// MaxAudited is the most deeds of blocks that an audit gives, and the most of chests and signs. They are counted
// apart, so that no amount of digging hides a theft.
const MaxAudited = 1000

// What a deed was.
const (
	Placed  = "placed"
	Dug     = "dug"
	Used    = "used"    // a block changed its state, as a door does
	Changed = "changed" // by a fill, an import or a rollback
	Took    = "took"    // from a chest
	Put     = "put"     // into one
	Wrote   = "wrote"   // on a sign
)

// Deed is something that an author did to a number of one block or item. At is the first of them.
type Deed struct {
	Time  time.Time `json:"time"`
	What  string    `json:"what"`
	At    [3]int32  `json:"at"`
	Item  string    `json:"item"`
	Count int       `json:"count"`

	revision store.Revision
}

func newDeed(when time.Time, revision store.Revision, at terrain.BlockPos) Deed {
	return Deed{Time: when.UTC(), At: [3]int32{at.X, at.Y, at.Z}, revision: revision}
}

// Audit returns an author's latest deeds since a time, newest first. It blocks.
func Audit(ctx context.Context, world store.Store, author string, since time.Time) ([]Deed, error) {
	deeds, err := blockDeeds(ctx, world, author, since)
	if err != nil {
		return nil, err
	}
	ofData, err := dataDeeds(ctx, world, author, since)
	deeds = append(deeds, ofData...)
	slices.SortStableFunc(deeds, func(a, b Deed) int { return cmp.Compare(b.revision, a.revision) })
	return deeds, err
}

func blockDeeds(ctx context.Context, world store.Store, author string, since time.Time) (deeds []Deed, err error) {
	first := 0 // of the deeds of the record at hand, which may come in parts
	err = world.Recent(since, func(r store.Record) bool {
		if r.Author != author {
			return ctx.Err() == nil
		}
		if len(deeds) > 0 && deeds[first].revision != r.Revision {
			first = len(deeds)
		}
		for i := range r.Changes {
			if isJoining(&r.Changes[i]) {
				continue
			}
			d := deedOf(&r, &r.Changes[i])
			alike := slices.IndexFunc(deeds[first:], func(o Deed) bool { return o.What == d.What && o.Item == d.Item })
			if alike >= 0 {
				deeds[first+alike].Count += d.Count
			} else {
				deeds = append(deeds, d)
			}
		}
		return len(deeds) < MaxAudited && ctx.Err() == nil
	})
	return deeds[:min(len(deeds), MaxAudited)], cmp.Or(err, ctx.Err())
}

// isJoining reports whether a change is only that of one block following another beside it.
func isJoining(c *terrain.Change) bool { return c.Bulk == nil && poses.Rejoined(c.Before, c.After) }

func deedOf(r *store.Record, c *terrain.Change) Deed {
	d := newDeed(r.Time, r.Revision, c.At)
	d.Count, d.Item = 1, c.After.Item()
	switch {
	case c.Bulk != nil:
		var changed []terrain.Block
		count := 0
		eachChanged(c, func(at terrain.BlockPos, after terrain.Block) {
			if count == 0 {
				d = newDeed(r.Time, r.Revision, at)
			}
			if len(changed) < 2 && !slices.Contains(changed, after) {
				changed = append(changed, after)
			}
			count++
		})
		d.What, d.Count, d.Item = Changed, count, ""
		if len(changed) == 1 {
			d.Item = changed[0].Item()
		}
	case c.After == terrain.Air:
		d.What, d.Item = Dug, c.Before.Item()
	case c.Before.Item() == d.Item:
		d.What = Used
	default:
		d.What = Placed
	}
	return d
}

// eachChanged calls visit for every block that a change set.
func eachChanged(c *terrain.Change, visit func(at terrain.BlockPos, after terrain.Block)) {
	if c.Bulk == nil {
		visit(c.At, c.After)
		return
	}
	var after terrain.Cell
	if err := c.Bulk.After.Unpack(&after); err != nil {
		return // its page had a sound checksum, so this cannot be
	}
	var touched terrain.Mask
	after.Select(&touched, func(b terrain.Block) bool { return b != terrain.Keep })
	origin := c.At.Cell(0).Origin()
	eachIn(&touched, func(x, y, z int) { visit(origin.Offset(int32(x), int32(y), int32(z)), after.At(x, y, z)) })
}

var errEnough = errors.New("no more steps are wanted")

func dataDeeds(ctx context.Context, world store.Store, author string, since time.Time) (deeds []Deed, err error) {
	err = followTrail(ctx, world, author, since, func(s *step) error {
		if s.Key == "" {
			return nil
		}
		if s.writes() {
			d := newDeed(time.UnixMilli(s.UnixMS), s.Revision, s.At)
			d.What, d.Item, d.Count = Wrote, contents.SignKind, 1
			deeds = append(deeds, d)
		}
		for _, items := range s.Taken {
			d := newDeed(time.UnixMilli(s.UnixMS), s.Revision, s.At)
			d.What, d.Item, d.Count = Took, items.Item, items.Count
			if items.Count < 0 {
				d.What, d.Count = Put, -items.Count
			}
			deeds = append(deeds, d)
		}
		if len(deeds) >= MaxAudited {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return deeds[:MaxAudited], nil
	}
	return deeds, err
}
