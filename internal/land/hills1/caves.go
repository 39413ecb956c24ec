package hills1

import "math/bits"

const (
	// caveRoof is the ground left over a cave, except at a mouth. It keeps the sea out.
	caveRoof = 6
	// mouthDepth is how far under the lowest ground daylight may fall straight down a mouth.
	mouthDepth = 16
	// A tunnel is where both cave octaves are near zero, and a chamber where both are high.
	tunnelWidth  = 0.125
	chamberAbove = 1.3
	// The octaves are sampled every caveStep blocks, and interpolated only where a cave may be.
	caveStep   = 4
	cavePoints = cellSize/caveStep + 1
	caveBatch  = (cavePoints*cavePoints*cavePoints + 15) &^ 15
)

type caveField [caveBatch]float32 // y fastest, then x, then z

func (g *Generator) carveCaves(b *brush, t *tile, pos CellPos) {
	var xs, ys, zs [caveBatch]int32
	origin, i := pos.origin(), 0
	for z := range int32(cavePoints) {
		for x := range int32(cavePoints) {
			for y := range int32(cavePoints) {
				xs[i], ys[i], zs[i] = origin.X+x*caveStep, origin.Y+y*caveStep, origin.Z+z*caveStep
				i++
			}
		}
	}
	var p, q caveField
	g.kernel.Sample3(&g.caves[0], p[:], xs[:], ys[:], zs[:])
	g.kernel.Sample3(&g.caves[1], q[:], xs[:], ys[:], zs[:])

	// Each vertical line of points has five runs of twelve bits, with a bit for each point: p is too
	// high for a tunnel, p is too low, q is too high, q is too low, and p + q is too low for a chamber.
	// A box holds no cave if its eight corners all share one of the first four, and the fifth.
	var sides [cavePoints * cavePoints]uint64
	for line := range sides {
		for y := range cavePoints {
			a, c := p[line*cavePoints+y], q[line*cavePoints+y]
			outsideP := sign(tunnelWidth-a) | sign(a+tunnelWidth)<<12
			outsideQ := sign(tunnelWidth-c)<<24 | sign(c+tunnelWidth)<<36
			noChamber := sign(a+c-chamberAbove) << 48
			sides[line] |= (outsideP | outsideQ | noChamber) << y
		}
	}
	for z := range cavePoints - 1 {
		for x := range cavePoints - 1 {
			line := z*cavePoints + x
			all := sides[line] & sides[line+1] & sides[line+cavePoints] & sides[line+cavePoints+1]
			all &= all >> 1
			boxes := ^uint8((all | all>>12 | all>>24 | all>>36) & (all >> 48))
			if top := (t.highestGround - origin.Y + caveStep - 1) / caveStep; top < 8 {
				boxes &= 1<<top - 1
			}
			if boxes != 0 {
				b.carveBoxes(t, origin.Y, x, z, boxes, &p, &q)
			}
		}
	}
}

// carveBoxes carves a column of boxes, each caveStep blocks on a side. Boxes has a bit for each that
// may hold a cave.
func (b *brush) carveBoxes(t *tile, floor int32, x, z int, boxes uint8, p, q *caveField) {
	var hollow [caveStep * caveStep]uint32
	for ; boxes != 0; boxes &= boxes - 1 {
		y := bits.TrailingZeros8(boxes)
		corner := (z*cavePoints+x)*cavePoints + y
		for dz := range caveStep {
			pw0, pw1, pe0, pe1 := p.edges(corner, quarters[dz])
			qw0, qw1, qe0, qe1 := q.edges(corner, quarters[dz])
			for dx, u := range quarters {
				a, c := lerp(pw0, pe0, u), lerp(qw0, qe0, u)
				stepA := mul(lerp(pw1, pe1, u)-a, 1.0/caveStep)
				stepC := mul(lerp(qw1, qe1, u)-c, 1.0/caveStep)
				var open uint64
				for dy := range caveStep {
					open |= (sign(mul(a, a)+mul(c, c)-tunnelWidth*tunnelWidth) | sign(chamberAbove-a-c)) << dy
					a, c = a+stepA, c+stepC
				}
				hollow[dz*caveStep+dx] |= uint32(open) << (y * caveStep)
			}
		}
	}
	for i, open := range hollow {
		index := (z*caveStep+i/caveStep)*cellSize + x*caveStep + i%caveStep
		ceiling := int32(t.columns[index].height) - floor
		if !t.columns[index].mouth {
			ceiling -= caveRoof
		}
		b.paint(index, open&below(ceiling), air)
	}
}

var quarters = [caveStep]float32{0, 0.25, 0.5, 0.75}

// edges interpolates along z on a box's four edges: west and east, bottom and top.
func (f *caveField) edges(corner int, v float32) (west0, west1, east0, east1 float32) {
	near, far := f[corner:corner+cavePoints+2], f[corner+cavePoints*cavePoints:][:cavePoints+2]
	return lerp(near[0], far[0], v), lerp(near[1], far[1], v),
		lerp(near[cavePoints], far[cavePoints], v), lerp(near[cavePoints+1], far[cavePoints+1], v)
}
