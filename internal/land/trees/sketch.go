package trees

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
)

const (
	// Reach is the farthest that any block is from its tree's trunk, along either axis, in metres.
	Reach = 8
	edge  = 2*Reach + 1
	// roots is how far a tree goes on under its foot, so that it meets the ground on a slope.
	roots = 4
	// metre is the unit of a sketch's points and lengths.
	metre = 16
)

// A layer is one of the three blocks that a tree is made of. An earlier one is never painted over by a later.
type layer uint8

const (
	wood layer = iota
	leaves
	hangings
	layers
)

// point is a place from the middle of the trunk's lowest block above the ground.
type point struct{ x, y, z int32 }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }

func up(y int32) point { return point{y: y} }

// bearings is the number of ways that toward knows.
const bearings = 16

// cosines is in 256ths, for each bearing.
var cosines = [bearings]int32{256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98, 0, 98, 181, 237}

// toward returns the point that is some way out along a bearing, and some way up.
func toward(bearing, out, rise int32) point {
	return point{cosines[bearing%bearings] * out / 256, rise, cosines[(bearing+bearings*3/4)%bearings] * out / 256}
}

// sketch is a tree that is being drawn. Bit 0 of a column is its deepest root.
type sketch struct {
	canvas.Luck
	columns [layers][edge * edge]uint64
}

// blockOf returns the block that a coordinate is in.
func blockOf(length int32) int32 { return (length + metre/2) >> 4 }

// fill adds some of a column to a layer: from block low up to but not including high. What is out of reach is dropped.
func (s *sketch) fill(l layer, x, z, low, high int32) {
	low, high = max(low+roots, 0), min(high+roots, 63)
	if max(x, -x, z, -z) <= Reach && low < high {
		s.columns[l][(z+Reach)*edge+x+Reach] |= 1<<high - 1<<low
	}
}

// line draws a row of blocks from one point to another.
func (s *sketch) line(l layer, from, to point) {
	x, y, z := to.x-from.x, to.y-from.y, to.z-from.z
	steps := max(x, -x, y, -y, z, -z)/(metre/2) + 1
	for i := range steps + 1 {
		at := blockOf(from.y + y*i/steps)
		s.fill(l, blockOf(from.x+x*i/steps), blockOf(from.z+z*i/steps), at, at+1)
	}
}

// around calls visit for each column within a radius of a point. Bulge is the height of a hemisphere there, in 256ths.
func (s *sketch) around(centre point, radius int32, visit func(x, z, bulge int32)) {
	for z := blockOf(centre.z - radius); z <= blockOf(centre.z+radius); z++ {
		for x := blockOf(centre.x - radius); x <= blockOf(centre.x+radius); x++ {
			dx, dz := x*metre-centre.x, z*metre-centre.z
			if room := radius*radius - dx*dx - dz*dz; room > 0 {
				visit(x, z, int32(math.Sqrt(float64(room)))*256/radius)
			}
		}
	}
}

// lump draws a rounded mass, which goes some way down from its centre and some way up.
func (s *sketch) lump(l layer, centre point, radius, down, rise int32) {
	s.around(centre, radius, func(x, z, bulge int32) {
		s.fill(l, x, z, blockOf(centre.y-down*bulge/256), blockOf(centre.y+rise*bulge/256)+1)
	})
}

// disc draws a level circle, one block thick.
func (s *sketch) disc(l layer, centre point, radius int32) { s.lump(l, centre, radius, 0, 0) }

// trunk draws one that narrows from one radius at its foot to another at its top. One of under a metre is a single
// column, and a thicker one stands between columns.
func (s *sketch) trunk(height, footRadius, topRadius int32) {
	var centre point
	if footRadius > metre*3/4 {
		centre = point{metre / 2, 0, metre / 2}
	}
	for centre.y = -roots * metre; centre.y <= height; centre.y += metre {
		s.disc(wood, centre, footRadius+(topRadius-footRadius)*max(centre.y, 0)/height)
	}
}

// buttresses draws some roots that flare from the trunk.
func (s *sketch) buttresses(count, out, height int32) {
	first := s.Between(0, bearings-1)
	for i := range count {
		bearing, length := first+i*bearings/count, s.Between(out*2/3, out)
		for along := int32(0); along <= length; along += metre / 2 {
			at := toward(bearing, along, 0).plus(point{metre / 2, 0, metre / 2})
			s.fill(wood, blockOf(at.x), blockOf(at.z), -roots, 1+blockOf(height*(length-along)/length))
		}
	}
}

// drape hangs strands from under the leaves, in some of the columns that are at least some metres from the trunk. None
// comes within two metres of the foot.
func (s *sketch) drape(l layer, percent, from, longest int32) {
	for i, column := range s.columns[leaves] {
		x, z := int32(i%edge-Reach), int32(i/edge-Reach)
		if column != 0 && x*x+z*z >= from*from && s.Chance(percent) {
			under := lowest(column) - roots
			s.fill(l, x, z, max(under-s.Between(1, longest), 2), under)
		}
	}
}
