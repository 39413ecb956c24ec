package hills2

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/trees"
)

// latticeShift returns the base-2 logarithm of the metres between a level's points. The two finest levels have the
// same points, and so the same trees.
func latticeShift(lod uint8) uint8 {
	if lod <= trees.MaxLOD {
		return max(lod+1, 2)
	}
	return lod
}

// sparseLOD is the coarsest level at which every fourth point is close enough for the broad values.
const sparseLOD = 6

// lattice is the relief around a tile, sampled on a square of points. At the levels with single trees it has a margin,
// and the columns between its points are blended. At the others it has a point at the middle of each column.
type lattice struct {
	xs, zs   [canvas.Columns]int32
	broad    [broadValues][canvas.Columns]float32
	measures [measures][canvas.Columns]float32
	// side is the number of points in a row, and first the point of the tile's first column.
	side, first int
	shift       uint8
}

// sample runs the relief around a column of cells.
func (l *lattice) sample(machine *formula.Machine, p *programs, pos canvas.ColumnPos) {
	corner := pos.Origin()
	l.shift = latticeShift(pos.LOD)
	spacing := int32(1) << l.shift
	if pos.LOD <= trees.MaxLOD {
		// The margin is room for a tree that leans in.
		margin := trees.Reach >> l.shift
		l.side = canvas.Size<<pos.LOD>>l.shift + 2*margin + 1
		l.first = margin * (l.side + 1)
		corner.X, corner.Z = corner.X-int32(margin)*spacing, corner.Z-int32(margin)*spacing
	} else {
		l.side, l.first = canvas.Size, 0
		corner.X, corner.Z = corner.X+spacing/2, corner.Z+spacing/2
	}
	points := l.side * l.side
	sparse := pos.LOD > trees.MaxLOD && pos.LOD <= sparseLOD
	if sparse {
		l.sampleBroadSparsely(machine, p, corner)
	}
	fillGrid(l.xs[:points], l.zs[:points], l.side, corner.X, corner.Z, spacing)
	if !sparse {
		l.sampleBroad(machine, p, points)
	}
	l.sampleRelief(machine, p, points)
	l.findSlope(slope, height)
}

// sampleBroad finds the broad values at the first points.
func (l *lattice) sampleBroad(machine *formula.Machine, p *programs, points int) {
	var outputs [broadValues][]float32
	machine.Run(p.broad, l.xs[:points], l.zs[:points], nil, slicesOf(outputs[:], l.broad[:]))
}

// sampleBroadSparsely finds them at every fourth of a coarse tile's points, and blends the rest.
func (l *lattice) sampleBroadSparsely(machine *formula.Machine, p *programs, corner canvas.BlockPos) {
	const shift = 2
	const side = canvas.Size>>shift + 1
	fillGrid(l.xs[:side*side], l.zs[:side*side], side, corner.X, corner.Z, 1<<shift<<l.shift)
	l.sampleBroad(machine, p, side*side)
	for i := range l.broad {
		sparse := l.measures[0][:side*side]
		copy(sparse, l.broad[i][:])
		machine.Spread(&l.broad[i], sparse, side, shift)
	}
}

// sampleRelief finds the measures at the first points, from their broad values.
func (l *lattice) sampleRelief(machine *formula.Machine, p *programs, points int) {
	var inputs [broadValues][]float32
	var outputs [slope][]float32
	xs, zs := l.xs[:points], l.zs[:points]
	machine.Run(p.relief, xs, zs, slicesOf(inputs[:], l.broad[:]), slicesOf(outputs[:], l.measures[:]))
}

// slicesOf fills dst with the first of some arrays, as a machine takes them, and returns it.
func slicesOf(dst [][]float32, arrays [][canvas.Columns]float32) [][]float32 {
	for i := range dst {
		dst[i] = arrays[i][:]
	}
	return dst
}

// fillGrid lists the places of a square, row by row.
func fillGrid(xs, zs []int32, side int, x0, z0, spacing int32) {
	for row := 0; row < len(xs); row += side {
		rowXs, rowZs := xs[row:row+side], zs[row:row+side]
		for i := range rowXs {
			rowXs[i], rowZs[i] = x0+int32(i)*spacing, z0
		}
		z0 += spacing
	}
}

// findSlope sets one measure to the slope of another. A point on the border has the slope of the next one in.
func (l *lattice) findSlope(into, of measure) {
	perMetre := 1 / float32(int32(2)<<l.shift)
	from, count := l.measures[of][:], l.side*(l.side-2)
	slopes, west, east := l.measures[into][l.side:][:count], from[l.side-1:][:count], from[l.side+1:][:count]
	north, south := from[:count], from[2*l.side:][:count]
	for i := range slopes {
		dx, dz := east[i]-west[i], south[i]-north[i]
		slopes[i] = mul(float32(math.Sqrt(float64(mul(dx, dx)+mul(dz, dz)))), perMetre)
	}
	for row := 0; row < count; row += l.side {
		slopes[row], slopes[row+l.side-1] = slopes[row+1], slopes[row+l.side-2]
	}
	copy(l.measures[into][:l.side], slopes)
	copy(l.measures[into][l.side+count:], slopes[count-l.side:])
}

// anyBelow reports whether a measure is below a limit at any point.
func (l *lattice) anyBelow(m measure, limit float32) bool {
	for _, v := range l.measures[m][:l.side*l.side] {
		if v < limit {
			return true
		}
	}
	return false
}

// nearest returns the point that is nearest to a place, in metres from the corner of a tile that has single trees.
func (l *lattice) nearest(x, z int32) int {
	half := int32(1) << l.shift / 2
	return l.first + int((z+half)>>l.shift)*l.side + int((x+half)>>l.shift)
}

// groundAt returns the height at such a place, blended just as a column's is, and the square of the slope between the
// four points around it.
func (l *lattice) groundAt(x, z int32) (metres, steepness float32) {
	spacing := int32(1) << l.shift
	perMetre := 1 / float32(spacing)
	h := l.measures[height][l.first+int(z>>l.shift)*l.side+int(x>>l.shift):]
	u, v := mul(float32(x&(spacing-1)), perMetre), mul(float32(z&(spacing-1)), perMetre)
	west, east := lerp(h[0], h[l.side], v), lerp(h[1], h[l.side+1], v)
	dx, dz := mul(east-west, perMetre), mul(lerp(h[l.side]-h[0], h[l.side+1]-h[1], u), perMetre)
	return lerp(west, east, u), mul(dx, dx) + mul(dz, dz)
}
