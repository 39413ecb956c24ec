package hills2

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/trees"
)

const (
	// finestShift is the base-2 logarithm of the least spacing of a lattice. Every level that has single trees uses it,
	// so they all have the same trees.
	finestShift = trees.MaxLOD
	// treeMargin is the points beyond each side of a tile: room for a tree that leans in, and for its slope.
	treeMargin = trees.Reach>>finestShift + 1
	maxSide    = canvas.Size + 2*treeMargin + 1
)

// latticeSpacing returns the metres between a level's points.
func latticeSpacing(lod uint8) int32 { return 1 << max(lod, finestShift) }

// lattice is the relief around a tile, sampled on a square of points.
type lattice struct {
	xs, zs   [maxSide * maxSide]int32
	measures [measures][maxSide * maxSide]float32
	side     int
	// first is the point of the tile's first column.
	first int
}

// sample runs the relief around a column of cells.
func (l *lattice) sample(machine *formula.Machine, relief *formula.Program, pos canvas.ColumnPos) {
	origin, spacing := pos.Origin(), latticeSpacing(pos.LOD)
	margin, centre := int32(treeMargin), int32(0)
	l.side = canvas.Size<<pos.LOD>>finestShift + 2*treeMargin + 1
	if pos.LOD > trees.MaxLOD {
		margin, centre, l.side = 1, spacing/2, canvas.Size+2
	}
	l.first = int(margin) * (l.side + 1)
	points := l.side * l.side
	fillGrid(l.xs[:points], l.zs[:points], l.side, origin.X+centre-margin*spacing, origin.Z+centre-margin*spacing, spacing)

	var outputs [slope][]float32
	for m := range outputs {
		outputs[m] = l.measures[m][:]
	}
	machine.Run(relief, l.xs[:points], l.zs[:points], nil, outputs[:])
	l.findSlope(slope, height, spacing)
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

// findSlope sets one measure to the slope of another. It is meaningless on the border, which nothing reads.
func (l *lattice) findSlope(into, of measure, spacing int32) {
	perMetre := 1 / float32(2*spacing)
	from, count := l.measures[of][:], l.side*(l.side-2)
	slopes, west, east := l.measures[into][l.side:][:count], from[l.side-1:][:count], from[l.side+1:][:count]
	north, south := from[:count], from[2*l.side:][:count]
	for i := range slopes {
		dx, dz := east[i]-west[i], south[i]-north[i]
		slopes[i] = mul(float32(math.Sqrt(float64(mul(dx, dx)+mul(dz, dz)))), perMetre)
	}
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

// nearest returns the point that is nearest to a place, in metres from the tile's corner. The lattice is the finest.
func (l *lattice) nearest(x, z int32) int {
	const half = 1 << finestShift / 2
	return l.first + int((z+half)>>finestShift)*l.side + int((x+half)>>finestShift)
}

// heightAt blends the height at a place just as a column's is. The lattice is the finest.
func (l *lattice) heightAt(x, z int32) float32 {
	const spacing = 1 << finestShift
	h := l.measures[height][l.first+int(z>>finestShift)*l.side+int(x>>finestShift):]
	u, v := mul(float32(x&(spacing-1)), 1.0/spacing), mul(float32(z&(spacing-1)), 1.0/spacing)
	return lerp(lerp(h[0], h[l.side], v), lerp(h[1], h[l.side+1], v), u)
}
