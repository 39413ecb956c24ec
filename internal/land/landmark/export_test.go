package landmark

import "terrace.example/terrace/internal/land/canvas"

// Facts is what tests need to know of a landmark besides.
type Facts struct {
	Middle    canvas.BlockPos
	Reach     int32
	LastLevel uint8
	Country   Country
	Spilt     bool
}

// FactsOf returns the facts of a landmark that the index has given.
func (ix *Index) FactsOf(l Landmark) Facts {
	column := canvas.ColumnPos{X: l.Entrance.X >> canvas.Shift, Z: l.Entrance.Z >> canvas.Shift}
	s := ix.appendSites(nil, squaresUnder(column), filter{})[0]
	f := Facts{Middle: s.frame.Origin, Reach: s.kind.reach, LastLevel: s.kind.lastLevel}
	drawn := ix.planOf(s, 0)
	a, middle := drawn.Area, f.Middle
	f.Spilt = drawn.Spilt || max(middle.X-a.X0, middle.Z-a.Z0, a.X1-middle.X, a.Z1-middle.Z) > f.Reach
	for s.style != &styles[f.Country] {
		f.Country++
	}
	return f
}

// Prizes returns the most of each prize that a chest can have in one slot.
func Prizes() (stacks []Stack) {
	for i := range kinds {
		for _, p := range kinds[i].loot {
			stacks = append(stacks, Stack{Item: p.item, Count: int(p.most)})
		}
	}
	return stacks
}
