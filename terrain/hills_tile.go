package terrain

import (
	"math"
	"sync"
)

// tile is the surface of one stack of cells. Heights are in its level's blocks.
type tile struct {
	pos           ColumnPos
	lowest        int32  // the least ground height
	highestGround int32  // the greatest
	highest       int32  // nothing but air from here up
	blocks        uint64 // a bit for each block in columns
	columns       [Columns]column
	trees         []tree
}

type column struct {
	height           int16 // of the first block above the ground
	top, soil, cover uint8 // blocks: the surface, what is under it, and the water or plant on it
	undercut         uint8 // how far down a cliff is hollowed
	mouth            bool
}

// lattice is the relief sampled around a tile: at each block's centre, or every latticeMetres
// where blocks are smaller, with the points between interpolated.
type lattice struct {
	sites   [maxSide * maxSide]site
	side    int
	x0, z0  int32
	spacing int32
	shift   uint8 // log2 of spacing
}

const (
	latticeMetres = 4
	// margin is the points sampled beyond each side: room for a tree that leans in, and its slope.
	margin  = 2
	maxSide = CellSize + 2*margin + 1
)

var lattices = sync.Pool{New: func() any { return new(lattice) }}

// corner returns the point at or before a position, and how far toward the next it lies.
func (l *lattice) corner(x, z int32) (i int, u, v float32) {
	x, z = x-l.x0, z-l.z0
	per := 1 / float32(l.spacing)
	return int(z>>l.shift)*l.side + int(x>>l.shift), mul(float32(x&(l.spacing-1)), per), mul(float32(z&(l.spacing-1)), per)
}

func (l *lattice) at(x, z int32) site {
	i, u, v := l.corner(x, z)
	west, east := blend(&l.sites[i], &l.sites[i+l.side], v), blend(&l.sites[i+1], &l.sites[i+l.side+1], v)
	return blend(&west, &east, u)
}

func (l *lattice) heightAt(x, z int32) float32 {
	i, u, v := l.corner(x, z)
	s := l.sites[i:]
	return lerp(lerp(s[0].height, s[l.side].height, v), lerp(s[1].height, s[l.side+1].height, v), u)
}

func blend(a, b *site, t float32) site {
	return site{
		lerp(a.height, b.height, t), lerp(a.rock, b.rock, t), lerp(a.snow, b.snow, t), lerp(a.desert, b.desert, t),
		lerp(a.wood, b.wood, t), lerp(a.warmth, b.warmth, t), lerp(a.mouth, b.mouth, t), lerp(a.bloom, b.bloom, t),
	}
}

func (g *hills) makeTile(pos ColumnPos) *tile {
	l := lattices.Get().(*lattice)
	defer lattices.Put(l)
	origin, size := pos.Cell(0).Origin(), int32(1)<<pos.LOD
	l.shift = max(uint8(pos.LOD), 2)
	l.spacing = 1 << l.shift
	l.x0, l.z0 = origin.X-margin*l.spacing, origin.Z-margin*l.spacing
	if size >= latticeMetres {
		l.x0, l.z0 = l.x0+size/2, l.z0+size/2
	}
	l.side = int(CellSize*size/l.spacing) + 2*margin + 1
	g.survey(l.sites[:l.side*l.side], l.side, l.x0, l.z0, l.spacing)

	t := &tile{pos: pos}
	if size >= latticeMetres {
		for i := range t.columns {
			t.columns[i].settle(&l.sites[(i/CellSize+margin)*l.side+i%CellSize+margin], pos.LOD)
		}
	} else {
		g.interpolate(t, l, origin)
	}
	t.lowest, t.highestGround, t.blocks = math.MaxInt32, math.MinInt32, 1<<Air
	for i := range t.columns {
		c := &t.columns[i]
		t.lowest, t.highestGround = min(t.lowest, int32(c.height)-int32(c.undercut)), max(t.highestGround, int32(c.height))
		t.blocks |= 1<<(c.top&63) | 1<<(c.soil&63) | 1<<(c.cover&63)
	}
	t.highest = max(t.highestGround+1, 0)
	if pos.LOD <= treeLOD {
		g.plantTrees(t, l, origin)
	}
	return t
}

// interpolate settles the columns of a level whose blocks are smaller than the lattice.
func (g *hills) interpolate(t *tile, l *lattice, origin BlockPos) {
	lod := t.pos.LOD
	var row [maxSide]site
	for z := range int32(CellSize) {
		first, _, v := l.corner(origin.X, origin.Z+z<<lod)
		for i := range CellSize<<lod/latticeMetres + 1 {
			row[i] = blend(&l.sites[first+i], &l.sites[first+i+l.side], v)
		}
		for x := range int32(CellSize) {
			a, b, u := &row[x<<lod/latticeMetres], &row[x<<lod/latticeMetres+1], mul(float32(x<<lod%latticeMetres), 1.0/latticeMetres)
			s := site{
				height: lerp(a.height, b.height, u), rock: lerp(a.rock, b.rock, u), snow: lerp(a.snow, b.snow, u),
				desert: lerp(a.desert, b.desert, u), mouth: a.mouth, bloom: a.bloom,
			}
			c := &t.columns[z*CellSize+x]
			c.settle(&s, lod)
			if lod == 0 && c.height > 0 {
				g.detail(c, &s, l, origin.X+x, origin.Z+z)
			}
		}
	}
}

// round returns the nearest whole number of a level's blocks to a height.
func round(metres float32, lod LOD) int32 {
	const lift = 4096 // so that truncating rounds down
	return (int32(mul(metres+lift, 2)) - 2*lift + 1<<lod) >> (lod + 1)
}

// settle chooses a column's height and blocks.
func (c *column) settle(s *site, lod LOD) {
	top, soil := surface(s)
	height, cover := round(s.height, lod), Air
	switch {
	case s.height < -0.5:
		// However large the blocks, the sea stays wet.
		height, cover = min(height, -1), water
		if lod > 1 && s.height > -6 {
			cover = shallowWater
		}
	case lod > treeLOD && s.wood > 0 && top == grass:
		top, height = species[speciesAt(s)].leaves, round(s.height+canopyHeight, lod)
	}
	*c = column{height: int16(height), top: uint8(top), soil: uint8(soil), cover: uint8(cover)}
	if lod > 1 {
		c.soil = c.top
	}
}

func surface(s *site) (top, soil Block) {
	switch {
	case s.height < -9:
		return gravel, gravel
	case s.snow > 0 && s.rock < 1.15:
		return snow, stone
	case s.rock > 0 && s.desert > 0:
		return sandstone, sandstone
	case s.rock > 0:
		return stone, stone
	case s.desert > 0:
		return sand, sandstone
	case s.height < 1.9:
		return sand, sand
	case s.desert > -savanna:
		return dryGrass, dirt
	}
	return grass, dirt
}

// detail adds what shows only at full size: cave mouths, overhangs and plants.
func (g *hills) detail(c *column, s *site, l *lattice, x, z int32) {
	c.mouth = s.mouth > 0 && c.height > caveRoof
	if c.mouth {
		return
	}
	if s.rock > 0.25 {
		const reach = 3
		foot := min(l.heightAt(x-reach, z), l.heightAt(x+reach, z), l.heightAt(x, z-reach), l.heightAt(x, z+reach))
		if drop := int32(c.height) - max(round(foot, 0), 1); drop > soilDepth+1 {
			c.undercut = uint8(min(drop, 24))
		}
	}
	switch luck := g.hash(saltPlant, x, 0, z); {
	case Block(c.top) == dryGrass && luck&255 < 20:
		c.cover = uint8(dryTuft)
	case Block(c.top) != grass:
	case luck&255 < 22:
		c.cover = uint8(tuft)
	case luck&255 < 24 || luck&255 < 38 && s.bloom > 0.3:
		c.cover = uint8(flowers[(int(mul(s.bloom+1, 9))+int(luck>>8&7)/6)%len(flowers)])
	}
}
