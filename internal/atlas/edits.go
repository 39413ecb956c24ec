package atlas

import (
	"cmp"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/store"
	"terrace.example/terrace/terrain"
)

// edits is one stack's edits at one moment. It needs no lock.
type edits struct {
	pos     terrain.ColumnPos
	patches []store.Patch
	recent  []*terrain.Change
}

func (a *Atlas) editsOf(s *stack) edits { return edits{s.pos, s.patches, a.recent[s.pos]} }

// apply puts a cell's edits on top of dst.
func (e edits) apply(dst *terrain.Cell, y int32) (err error) {
	if i, ok := slices.BinarySearchFunc(e.patches, y, func(p store.Patch, y int32) int { return cmp.Compare(p.Pos.Y, y) }); ok {
		err = (&terrain.Change{Bulk: &terrain.BulkChange{After: e.patches[i].Cell}}).Apply(dst)
	}
	for _, change := range e.recent {
		if err == nil && change.At.Cell(0).Y == y {
			err = change.Apply(dst)
		}
	}
	if err != nil {
		return fmt.Errorf("the saved cell at %v, level %d, is damaged; restore the world from a backup", e.pos.Cell(y).Origin(), e.pos.LOD)
	}
	return nil
}

func (e edits) build(gen terrain.Generator, dst *terrain.Cell, y int32) error {
	gen.Generate(dst, e.pos.Cell(y))
	return e.apply(dst, y)
}

// heights returns the edited cells, lowest first.
func (e edits) heights() (ys []int32) {
	for _, p := range e.patches {
		ys = append(ys, p.Pos.Y)
	}
	for _, change := range e.recent {
		ys = append(ys, change.At.Cell(0).Y)
	}
	slices.Sort(ys)
	return slices.Compact(ys)
}

// above returns the next cell up from y that may not be air. It is given the edited cells and the
// top of the generated ones.
func above(y int32, edited []int32, high int32) (int32, bool) {
	if y < high {
		return y + 1, true
	}
	if i, _ := slices.BinarySearch(edited, y+1); i < len(edited) {
		return edited[i], true
	}
	return 0, false
}

// under is the reverse of above. There is always one.
func under(y int32, edited []int32, high int32) int32 {
	if i, _ := slices.BinarySearch(edited, y); i > 0 {
		high = max(high, edited[i-1])
	}
	return min(y-1, high)
}
