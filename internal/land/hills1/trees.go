package hills1

import (
	"iter"
	"math"
)

const (
	// treeLOD is the coarsest level with single trees. Beyond it a forest is ground raised by
	// canopyHeight metres and coloured as its leaves.
	treeLOD      = 2
	canopyHeight = 7
	// One tree at most stands in each square plot.
	plotMetres = 7
	// crownReach is the farthest that leaves are from their trunk, in metres.
	crownReach = 3
)

const (
	oak = iota
	birch
	spruce
	maple
	acacia
	cactus
)

// crown gives, by squared distance from the trunk, where leaves start and end: in metres from
// the top of the trunk.
type crown [][2]int8

// dome returns a rounded crown with a flatter underside.
func dome(radius2 int, down, up float64) crown {
	c := make(crown, radius2+1)
	for d := range c {
		bulge := math.Sqrt(1 - float64(d)/float64(radius2+1))
		c[d] = [2]int8{-int8(math.Round(down * math.Sqrt(bulge))), int8(math.Ceil(up * bulge))}
	}
	return c
}

// cone is a spruce's crown. Its gaps are squared distances that no block is at.
var cone = crown{{-7, 3}, {-7, 1}, {-7, -1}, {}, {-7, -3}, {-7, -4}, {}, {}, {-7, -6}, {-7, -6}}

var species = [...]struct {
	log, leaves Block
	trunk, vary int32 // the least height of the trunk, and how many heights there are
	crown       crown
}{
	oak:    {oakLog, oakLeaves, 5, 4, dome(10, 2, 3)},
	birch:  {birchLog, birchLeaves, 6, 4, dome(5, 3, 3)},
	spruce: {oakLog, spruceLeaves, 9, 5, cone},
	maple:  {oakLog, mapleLeaves, 5, 3, dome(10, 2, 3)},
	acacia: {oakLog, acaciaLeaves, 5, 3, dome(13, 0, 1.6)},
	cactus: {cactusStem, air, 2, 3, nil},
}

type tree struct {
	x, z, ground, top int32 // metres; top is the end of the trunk
	species           uint8
}

func speciesAt(s *site) uint8 {
	switch {
	case s.warmth < -0.5:
		return spruce
	case s.bloom > 0.36 && s.warmth < -0.3:
		return maple
	case s.bloom < -0.3:
		return birch
	}
	return oak
}

func plotAt(metres int32) int32 {
	if metres < 0 {
		metres -= plotMetres - 1
	}
	return metres / plotMetres
}

// plantTrees lists the trees that reach into a tile, in an order that all tiles share.
func (g *Generator) plantTrees(t *tile, l *lattice, origin BlockPos) {
	reach := int32(crownReach)
	lod := t.pos.LOD
	last := int32(cellSize)<<lod - 1 + reach
	for pz := plotAt(origin.Z - reach); pz <= plotAt(origin.Z+last); pz++ {
		for px := plotAt(origin.X - reach); px <= plotAt(origin.X+last); px++ {
			luck := g.hash(saltTree, px, 0, pz)
			x, z := px*plotMetres+int32(luck&255*5>>8), pz*plotMetres+int32(luck>>8&255*5>>8)
			if min(x-origin.X, z-origin.Z) < -reach || max(x-origin.X, z-origin.Z) > last {
				continue
			}
			s := l.at(x, z)
			kind, grows := growth(&s, luck>>16)
			if !grows || kind == cactus && lod > 0 {
				continue
			}
			ground := round(s.height, 0)
			top := ground + species[kind].trunk + int32(luck>>48)%species[kind].vary
			t.trees = append(t.trees, tree{x, z, ground, top, kind})
			t.highest = max(t.highest, (top+3)>>lod+1)
		}
	}
}

// growth decides whether a tree grows at a site, and which.
func growth(s *site, luck uint64) (kind uint8, grows bool) {
	if s.mouth > -0.08 || s.height < 2.5 || s.rock > -0.1 || s.snow > -60 {
		return 0, false
	}
	roll := mul(float32(luck&1023), 1.0/1024)
	switch {
	case s.desert > 0.02:
		return cactus, roll < 0.03
	case s.desert > -savanna:
		return acacia, roll < 0.025 && s.desert < -0.02
	}
	s.bloom += mul(float32(luck>>10&63), 1.0/160) - 0.2
	s.warmth += mul(float32(luck>>16&63), 1.0/320) - 0.1
	return speciesAt(s), roll < 0.008 || roll < mul(s.wood, 6)+0.5
}

// tree paints the part of a tree that is in a cell. Leaves fill only air.
func (b *brush) tree(t *tree, pos CellPos) {
	lod, origin, kind := pos.LOD, pos.origin(), &species[t.species]
	level := func(metres int32) int32 { return (metres - origin.Y + 1<<lod/2) >> lod }
	if level(t.top+3) < 0 || level(t.ground) > cellSize {
		return
	}
	x, z := (t.x-origin.X)>>lod, (t.z-origin.Z)>>lod
	empty := b.index(air)
	reach := (crownReach + int32(1)<<lod/2) >> lod
	for cz := max(z-reach, 0); cz <= min(z+reach, cellSize-1); cz++ {
		for cx := max(x-reach, 0); cx <= min(x+reach, cellSize-1); cx++ {
			dx, dz := origin.X+cx<<lod+1<<lod/2-t.x, origin.Z+cz<<lod+1<<lod/2-t.z
			d, column := int(dx*dx+dz*dz), int(cz*cellSize+cx)
			if d >= len(kind.crown) {
				continue
			}
			low, high := level(t.top+int32(kind.crown[d][0])), level(t.top+int32(kind.crown[d][1]))
			if lod == treeLOD { // too coarse for a trunk, so the crown stands on the ground
				low = level(t.ground) - 2
			}
			b.paint(column, span(low, high)&b.where(column, empty), kind.leaves)
		}
	}
	if lod < treeLOD && uint32(x) < cellSize && uint32(z) < cellSize {
		b.paint(int(z*cellSize+x), span(level(t.ground)-int32(lod), level(t.top)-int32(lod)), kind.log)
	}
}

// Tree yields the blocks of one tree, trunk first, at places counted from the foot of its trunk. Luck is
// a random number, which picks its height and whether it is an oak, a birch, a spruce or a maple.
func Tree(luck uint64) iter.Seq2[BlockPos, Block] {
	kind := &species[luck%(maple+1)]
	height := kind.trunk + int32(luck>>8%uint64(kind.vary))
	return func(yield func(BlockPos, Block) bool) {
		for y := range height {
			if !yield(BlockPos{Y: y}, kind.log) {
				return
			}
		}
		const edge = 2*crownReach + 1
		for i := range int32(edge * edge) {
			x, z := i%edge-crownReach, i/edge-crownReach
			d := int(x*x + z*z)
			if d >= len(kind.crown) {
				continue
			}
			for y := height + int32(kind.crown[d][0]); y < height+int32(kind.crown[d][1]); y++ {
				inTrunk := d == 0 && y < height
				if !inTrunk && !yield(BlockPos{x, y, z}, kind.leaves) {
					return
				}
			}
		}
	}
}
