package landmark

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

// Landmark is one of them.
type Landmark struct {
	Kind string
	// Entrance is where a visitor's feet would be, in the open air, in front of the way in.
	Entrance canvas.BlockPos
	// Top is its highest block, but for poles and the like, to within a few metres.
	Top canvas.BlockPos
	// Hall is a place to stand in the great hall, two blocks from a guardian's altar. It holds only if HasHall.
	Hall    canvas.BlockPos
	HasHall bool
}

// site is a landmark that has been placed. Once it is laid out it never changes.
type site struct {
	Landmark
	kind *kind
	land Land
	// frame has its origin in the middle of the landmark, on its floor, and its south toward the way in.
	frame plan.Frame
	// lowest is the y of the lowest ground that was seen around it, in that frame.
	lowest int32
	style  *style
	// ground is what its banks are made of, where the land's own blocks cannot be seen.
	ground plan.Ground
	luck   canvas.Luck
	masses []plan.Mass
	// draw draws it with a pen in that frame.
	draw func(plan.Pen)
}

func (s *site) enterAt(x, z int32) { s.Entrance = s.frame.Place(x, 0, z) }

func (s *site) hallAt(x, y, z int32) { s.Hall, s.HasHall = s.frame.Place(x, y, z), true }

// add adds a mass that stands on the site's floor.
func (s *site) add(x, z int32, m plan.Mass) { s.addIn(plan.Frame{}.At(x, 0, z), m) }

// addIn adds a mass in a frame that is given within the site's. A later mass is painted over an earlier one.
func (s *site) addIn(f plan.Frame, m plan.Mass) {
	m = m.In(s.frame.At(f.Origin.X, f.Origin.Y, f.Origin.Z).Turned(f.Turn))
	if top := m.Top(); len(s.masses) == 0 || top.Y > s.Top.Y {
		s.Top = top
	}
	s.masses = append(s.masses, m)
}

// spot returns a place in the site's frame, to be surveyed.
func (s *site) spot(x, z int32) Spot {
	at := s.frame.Place(x, 0, z)
	return Spot{X: at.X, Z: at.Z}
}

// comesWithin reports whether the site's middle is within some metres of a column, along both axes.
func (s *site) comesWithin(metres int32, pos canvas.ColumnPos) bool {
	corner, middle, width := pos.Origin(), s.frame.Origin, int32(canvas.Size)<<pos.LOD
	return middle.X+metres >= corner.X && middle.X-metres < corner.X+width &&
		middle.Z+metres >= corner.Z && middle.Z-metres < corner.Z+width
}

// makePlan draws the site for level 0 or 1.
func (s *site) makePlan(level uint8) *plan.Plan {
	draft := plan.NewDraft(s.frame.Origin, level, s.luck)
	s.draw(draft.Pen().Turned(s.frame.Turn))
	// The widest trunk reaches this far into a clearing.
	const trunk = 2
	return draft.Finish(plan.Setting{
		Ground: s.ground, Treeless: s.kind.clearing - trunk, Water: s.waterIn(draft.Area()),
	})
}

// waterIn surveys an area, and returns a function that gives the y above the highest water beside a place in it.
func (s *site) waterIn(a plan.Area) func(x, z int32) int32 {
	x0, z0 := a.X0>>latticeShift, a.Z0>>latticeShift
	columns, rows := a.X1>>latticeShift-x0+2, a.Z1>>latticeShift-z0+2
	spots := make([]Spot, columns*rows)
	for i := range columns * rows {
		spots[i] = Spot{X: (x0 + i%columns) << latticeShift, Z: (z0 + i/columns) << latticeShift}
	}
	s.land.Survey(spots)
	return func(x, z int32) (level int32) {
		first := (z>>latticeShift-z0)*columns + x>>latticeShift - x0
		for _, i := range [...]int32{first, first + 1, first + columns, first + columns + 1} {
			if spots[i].wet() {
				level = max(level, spots[i].Water)
			}
		}
		return level
	}
}

// pick chooses one of some things.
func pick[T comparable](luck *canvas.Luck, from ...T) T {
	return from[luck.Between(0, int32(len(from))-1)]
}

func anyWay(luck *canvas.Luck) plan.Way { return plan.Way(luck.Between(0, int32(plan.Ways)-1)) }

func abs(n int32) int32 { return max(n, -n) }

// bothSides is for drawing what is the same to the left and to the right.
var bothSides = [...]int32{-1, 1}

// towards returns east for a positive number, and otherwise west.
func towards(x int32) plan.Way {
	if x > 0 {
		return plan.East
	}
	return plan.West
}
