package hills1

import "math"

// tile is the surface of one column of cells. Heights are in its level's blocks.
type tile struct {
	pos           ColumnPos
	lowest        int32  // the least ground height
	highestGround int32  // the greatest
	highest       int32  // nothing but air from here up
	blocks        uint32 // a bit for each block in columns
	columns       [cellColumns]column
	trees         []tree
}

// column is one column of a tile's blocks.
type column struct {
	height           int16 // of the first block above the ground
	top, soil, cover Block // the surface, what is under it, and the water or plant on it
	undercut         uint8 // how far down a cliff is hollowed
	mouth            bool
}

func (g *Generator) makeTile(pos ColumnPos) *tile {
	l := lattices.Get().(*lattice)
	defer lattices.Put(l)
	origin, size := pos.origin(), int32(1)<<pos.LOD
	l.shift = max(pos.LOD, 2)
	l.spacing = 1 << l.shift
	l.x0, l.z0 = origin.X-margin*l.spacing, origin.Z-margin*l.spacing
	if size >= latticeMetres {
		l.x0, l.z0 = l.x0+size/2, l.z0+size/2
	}
	l.side = int(cellSize*size/l.spacing) + 2*margin + 1
	g.survey(l.sites[:l.side*l.side], l.side, l.x0, l.z0, l.spacing)

	t := &tile{pos: pos}
	if size >= latticeMetres {
		for i := range t.columns {
			t.columns[i].choose(&l.sites[(i/cellSize+margin)*l.side+i%cellSize+margin], pos.LOD)
		}
	} else {
		g.interpolate(t, l, origin)
	}
	t.lowest, t.highestGround = math.MaxInt32, math.MinInt32
	t.blocks = 1 << air
	for i := range t.columns {
		c := &t.columns[i]
		t.lowest = min(t.lowest, int32(c.height)-int32(c.undercut))
		t.highestGround = max(t.highestGround, int32(c.height))
		t.blocks |= 1<<(c.top%maxBlocks) | 1<<(c.soil%maxBlocks) | 1<<(c.cover%maxBlocks)
	}
	t.highest = max(t.highestGround+1, 0)
	if pos.LOD <= treeLOD {
		g.plantTrees(t, l, origin)
	}
	return t
}

// interpolate chooses the columns of a level whose blocks are smaller than the lattice.
func (g *Generator) interpolate(t *tile, l *lattice, origin BlockPos) {
	lod := t.pos.LOD
	var row [maxSide]site
	for z := range int32(cellSize) {
		first, _, v := l.corner(origin.X, origin.Z+z<<lod)
		for i := range cellSize<<lod/latticeMetres + 1 {
			row[i] = blend(&l.sites[first+i], &l.sites[first+i+l.side], v)
		}
		for x := range int32(cellSize) {
			a, b := &row[x<<lod/latticeMetres], &row[x<<lod/latticeMetres+1]
			u := mul(float32(x<<lod%latticeMetres), 1.0/latticeMetres)
			s := site{
				height: lerp(a.height, b.height, u), rock: lerp(a.rock, b.rock, u), snow: lerp(a.snow, b.snow, u),
				desert: lerp(a.desert, b.desert, u), mouth: a.mouth, bloom: a.bloom,
			}
			c := &t.columns[z*cellSize+x]
			c.choose(&s, lod)
			if lod == 0 && c.height > 0 {
				g.detail(c, &s, l, origin.X+x, origin.Z+z)
			}
		}
	}
}

// round returns the nearest whole number of a level's blocks to a height.
func round(metres float32, lod uint8) int32 {
	const lift = 4096 // so that truncating rounds down
	return (int32(mul(metres+lift, 2)) - 2*lift + 1<<lod) >> (lod + 1)
}

// choose sets a column's height and blocks.
func (c *column) choose(s *site, lod uint8) {
	top, soil := surface(s)
	height, cover := round(s.height, lod), air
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
	*c = column{height: int16(height), top: top, soil: soil, cover: cover}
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
func (g *Generator) detail(c *column, s *site, l *lattice, x, z int32) {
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
	case c.top == dryGrass && luck&255 < 20:
		c.cover = dryTuft
	case c.top != grass:
	case luck&255 < 22:
		c.cover = tuft
	case luck&255 < 24 || luck&255 < 38 && s.bloom > 0.3:
		c.cover = flowers[(int(mul(s.bloom+1, 9))+int(luck>>8&7)/6)%len(flowers)]
	}
}
