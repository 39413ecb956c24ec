package hills2

import (
	"math"
	"math/bits"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/noise"
)

const (
	// mouthsBelow is the grove under which tunnels may open to the sky.
	mouthsBelow = -0.77
	// leastRoof is the metres of ground over a cave, but at a mouth.
	leastRoof = 5
	// mouthDepth is how far under the lowest ground daylight may fall straight down a mouth.
	mouthDepth = 16
)

// caves is what a seed's caves are made from.
type caves struct {
	// A tunnel is where two fields are both near zero. The third says how near.
	fields       [3]noise.Field
	halls        hallPrograms
	ores, growth canvas.Luck
}

func newCaves(seed canvas.Luck) caves {
	field := func(name string, across, up int) noise.Field {
		return noise.NewField(uint32(seed.For(name)), across, up)
	}
	return caves{
		fields: [...]noise.Field{field("tunnels 1", 96, 60), field("tunnels 2", 96, 60), field("chambers", 110, 70)},
		ores:   seed.For("ores"), growth: seed.For("growth"), halls: compileHalls(seed),
	}
}

// findMouths lets daylight down the mouths of a level-0 tile's caves, and closes those that are too near a landmark.
func (t *tile) findMouths() {
	if !t.hasMouth {
		return
	}
	t.lowestLit -= mouthDepth
	t.lowestRoof -= leastRoof
	for i := range t.columns {
		if c := &t.columns[i]; c.roof == 0 && t.cleared(int32(i%canvas.Size), int32(i/canvas.Size)) {
			c.roof = leastRoof
		}
	}
}

// roofAt returns the y that the caves in a column stay under.
func (t *tile) roofAt(column int) int32 {
	return int32(t.ground[column]) - int32(t.columns[column].roof)
}

// carveCaves hollows a level-0 cell, and furnishes what it has hollowed.
func (g *Generator) carveCaves(cell *canvas.Cell, w *workspace, t *tile, pos canvas.CellPos) {
	floor := pos.Y * canvas.Size
	d := g.depthAt(floor)
	hasTunnels := g.carveTunnels(w, t, pos)
	hasHall := w.hall.find(&g.caves, w.machine, t, pos)
	if !hasTunnels && !hasHall {
		return
	}
	if hasHall {
		w.hall.hollow(&w.hollow, floor)
	}
	if floor+canvas.Size > t.lowestRoof {
		for i := range w.hollow {
			w.hollow[i] &= canvas.Below(t.roofAt(i) - floor)
		}
	}
	cell.Fill(&w.hollow, canvas.Air)
	dry := &w.hollow
	if hasHall {
		w.dry, dry = w.hollow, &w.dry
		w.hall.furnish(cell, dry, d, floor, g.caves.growth.At(pos.X, floor>>hallShift, pos.Z))
	}
	d.grow(cell, &w.hollow, dry, t, g.caves.growth.At(pos.X, pos.Y, pos.Z))
}

// boxCorners has the place in a cell of each point of a volume.
var boxCorners = func() (corners [len(formula.Volume{})]canvas.BlockPos) {
	const points, size = formula.Points, formula.BoxSize
	for i := range int32(points * points * points) {
		x, y, z := i/points%points, i%points, i/(points*points)
		corners[i] = canvas.BlockPos{X: x * size, Y: y * size, Z: z * size}
	}
	return corners
}()

// carveTunnels sets the workspace's hollow to the tunnels in a cell, and reports whether there may be any.
func (g *Generator) carveTunnels(w *workspace, t *tile, pos canvas.CellPos) bool {
	xs, ys, zs, origin := &w.corners[0], &w.corners[1], &w.corners[2], pos.Origin()
	for i, corner := range &boxCorners {
		xs[i], ys[i], zs[i] = origin.X+corner.X, origin.Y+corner.Y, origin.Z+corner.Z
	}
	p, q, radius := &w.volumes[0], &w.volumes[1], &w.volumes[2]
	for i := range w.volumes {
		g.kernel.Sample3(&g.caves.fields[i], w.volumes[i][:], xs[:], ys[:], zs[:])
	}
	for i, n := range radius {
		// Tunnels swell into chambers where the third field is high.
		radius[i] = 0.125 + mul(n, 0.04)
		if n > 0.5 {
			radius[i] += mul(n-0.5, 1.3)
		}
	}
	boxes := boxesNearZero(p, q, radius)
	// Those above all the ground need no carving.
	if heights := (t.highestGround - origin.Y + formula.BoxSize - 1) / formula.BoxSize; heights < formula.Boxes {
		boxes &= (1<<heights - 1) * 0x1111111111111111
	}
	w.machine.Carve(&w.hollow, p, q, radius, boxes)
	return boxes != 0
}

// boxesNearZero returns the boxes that may hold a tunnel. One holds none if, at all eight of its corners, p or q is
// beyond the radius on the same side.
func boxesNearZero(p, q, radius *formula.Volume) (boxes uint64) {
	const points = formula.Points
	// Each upright line of points has a byte for each of those four ways, with a bit for each point.
	var lines [points * points]uint32
	for line := range lines {
		for y := range points {
			i := line*points + y
			beyond := negative(radius[i]-p[i]) | negative(radius[i]+p[i])<<8 |
				negative(radius[i]-q[i])<<16 | negative(radius[i]+q[i])<<24
			lines[line] |= beyond << y
		}
	}
	for box := range formula.Boxes * formula.Boxes {
		line := box/formula.Boxes*points + box%formula.Boxes
		all := lines[line] & lines[line+1] & lines[line+points] & lines[line+points+1]
		all &= all >> 1
		boxes |= uint64(^(all|all>>8|all>>16|all>>24)&15) << (box * formula.Boxes)
	}
	return boxes
}

// negative is 1 below zero, and 0 from there up.
func negative(a float32) uint32 { return math.Float32bits(a) >> 31 }

// growthTries is how many of a cell's columns something may grow in.
const growthTries = 56

// grow puts plants and crystals on the floors and the roofs of the caves in a cell, in the places that are dry. It
// leaves out those whose rock is in another cell.
func (d *depth) grow(cell *canvas.Cell, hollow, dry *canvas.Mask, t *tile, luck canvas.Luck) {
	first := int(luck % canvas.Columns)
	for try := range growthTries {
		// Triangular numbers are scattered, and take every column once before they take any again.
		column := (first + 37*try*(try+1)/2) % canvas.Columns
		open := dry[column]
		if open == 0 || t.columns[column].roof == 0 {
			continue
		}
		rock, roll := ^hollow[column], luck.Next()
		if p, floors := d.floor[uint8(roll>>16)], open&(rock<<1); p != nil && floors != 0 {
			y := int32(bits.TrailingZeros32(floors))
			cell.Paint(column, canvas.Span(y, y+p.length(roll>>24))&open, p.block)
		}
		if p, roofs := d.roof[uint8(roll>>32)], open&(rock>>1); p != nil && roofs != 0 {
			y := int32(bits.Len32(roofs))
			// It leaves room to walk under it.
			headroom := int32(bits.LeadingZeros32(^open<<(canvas.Size-y)|1)) - 3
			cell.Paint(column, canvas.Span(y-min(p.length(roll>>40), headroom), y)&open, p.block)
		}
	}
}
