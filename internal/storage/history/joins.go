package history

import (
	"context"
	"errors"
	"slices"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// Joins has an edit link its fences, walls, panes and rails, and give its stairs their corners. Those beside the
// blocks that it changes follow too.
type Joins struct {
	// Within is the edit's box, and the blocks around it that its author may change.
	Within terrain.Box
	// Keeps has the edit's own blocks keep their poses, unless they touch a block that it leaves as it is.
	Keeps bool
}

var errJoins = errors.New("there are blocks to join")

// prepare works out the changes of an edit whose blocks are reserved. Most edits meet nothing that joins, and take
// one pass. The first cell that has any such block starts the slower way.
func (e *Editor) prepare(ctx context.Context, b Bulk, reserved sim.Reserve, note painter) (*cells.Prepared, error) {
	plain := b.Bulk
	if b.Joins == nil {
		plain.Paint = then(b.Paint, note)
		return e.Cells.Prepare(ctx, plain)
	}
	j := &joiner{Joins: *b.Joins}
	own := onlyIn(b.Cells, b.Paint)
	plain.Cells = slices.AppendSeq(slices.Clone(b.Cells), j.Within.Cells())
	plain.Paint = then(own, j.refuseJoins, note)
	prepared, err := e.Cells.Prepare(ctx, plain)
	if !errors.Is(err, errJoins) {
		return prepared, err
	}
	reserved.Box = &j.Within
	if err := e.Simulation.Reserve(reserved); err != nil {
		return nil, err
	}
	plain.Look = func(ctx context.Context, cache *cells.Cache) error { return j.look(ctx, cache, own) }
	plain.Paint = then(own, j.join, note)
	return e.Cells.Prepare(ctx, plain)
}

// painter is a [cells.Bulk.Paint].
type painter = func(pos terrain.CellPos, now, patch *terrain.Cell) error

// then returns a painter that calls several in turn.
func then(painters ...painter) painter {
	return func(pos terrain.CellPos, now, patch *terrain.Cell) error {
		for _, paint := range painters {
			if err := paint(pos, now, patch); err != nil {
				return err
			}
		}
		return nil
	}
}

// onlyIn returns a painter that leaves all but some cells alone.
func onlyIn(own []terrain.CellPos, paint painter) painter {
	own = slices.SortedFunc(slices.Values(own), sim.CompareCells)
	return func(pos terrain.CellPos, now, patch *terrain.Cell) error {
		if !includes(own, pos) {
			return nil
		}
		return paint(pos, now, patch)
	}
}

// joiner is the joining of one edit.
type joiner struct {
	Joins
	// now and patches are the cells around the edit, and what it paints in them before anything is joined.
	now, patches cells.Survey
}

// joining returns the places within reach in a painted cell whose blocks join, or nil if there are none.
func (j *joiner) joining(pos terrain.CellPos, now, patch *terrain.Cell) *terrain.Mask {
	if !slices.ContainsFunc(now.Palette(), poses.Joins) && !slices.ContainsFunc(patch.Palette(), poses.Joins) {
		return nil
	}
	var within, kept, old, painted terrain.Mask
	j.Within.Mask(&within, pos)
	patch.Find(&kept, terrain.Keep)
	now.Select(&old, poses.Joins)
	patch.Select(&painted, poses.Joins)
	for i := range within {
		within[i] &= painted[i] | kept[i]&old[i]
	}
	if within.Count() == 0 {
		return nil
	}
	return &within
}

func (j *joiner) refuseJoins(pos terrain.CellPos, now, patch *terrain.Cell) error {
	if j.joining(pos, now, patch) != nil {
		return errJoins
	}
	return nil
}

// look paints every cell that a joining block can see into.
func (j *joiner) look(ctx context.Context, cache *cells.Cache, paint painter) error {
	const r = poses.Reach
	seen := terrain.Box{Min: j.Within.Min.Offset(-r, -r, -r), Max: j.Within.Max.Offset(r, r, r)}
	around := slices.DeleteFunc(slices.Collect(seen.Cells()), func(pos terrain.CellPos) bool { return !pos.InWorld() })
	return j.lookAt(ctx, cache, around, paint)
}

// lookAt paints some cells.
func (j *joiner) lookAt(ctx context.Context, cache *cells.Cache, around []terrain.CellPos, paint painter) error {
	keep := func(pos terrain.CellPos, now *terrain.Cell) {
		patch := terrain.NewCell(terrain.Keep)
		_ = paint(pos, now, patch) // one that fails does so again, when the cell is painted for good
		j.now.Keep(pos, now)
		j.patches.Keep(pos, patch)
	}
	return cache.Visit(ctx, "prepare a bulk edit", slices.Values(around), keep)
}

var sides = [...][3]int{{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}}

// join gives the joining blocks of a painted cell their poses.
func (j *joiner) join(pos terrain.CellPos, now, patch *terrain.Cell) error {
	places := j.joining(pos, now, patch)
	if places == nil {
		return nil
	}
	v := view{j.now.Around(pos), j.patches.Around(pos)}
	eachIn(places, func(x, y, z int) {
		if j.follows(v, x, y, z) {
			patch.Set(x, y, z, v.joined(x, y, z))
		}
	})
	return nil
}

// follows reports whether a block that joins is to take its pose from those around it.
func (j *joiner) follows(v view, x, y, z int) bool {
	own := v.patch(x, y, z) != terrain.Keep
	if own && !j.Keeps {
		return true
	}
	for _, side := range sides {
		old, painted := v.now(x+side[0], y+side[1], z+side[2]), v.patch(x+side[0], y+side[1], z+side[2])
		meetsTheWorld := painted == terrain.Keep && side[1] == 0 && old.Solid()
		changes := painted != terrain.Keep && painted != old
		if own && meetsTheWorld || !own && changes {
			return true
		}
	}
	return false
}

// view reads the blocks around a cell.
type view struct {
	now, patch func(x, y, z int) terrain.Block
}

func (v view) after(x, y, z int) terrain.Block {
	if painted := v.patch(x, y, z); painted != terrain.Keep {
		return painted
	}
	return v.now(x, y, z)
}

// joined returns a block in the pose that those around it call for once they are painted.
func (v view) joined(x, y, z int) terrain.Block {
	around := func(dx, dy, dz int32) terrain.Block { return v.after(x+int(dx), y+int(dy), z+int(dz)) }
	return poses.Joined(v.after(x, y, z), around)
}
