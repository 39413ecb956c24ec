package convert

import (
	"cmp"
	"iter"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// spawnSearch finds where new players start: at the source's own spawn if they can stand there, or else on the nearest
// dry land. The games search too, so their spawn is often in the ground, in the air or in the sea.
type spawnSearch struct {
	wanted terrain.BlockPos
	// stated is set if the source gives its spawn's height, and roofed if its land is under a ceiling.
	stated, roofed bool

	best  terrain.BlockPos
	found bool
}

// distance returns the square of how far a place is from the wanted one, as seen from above.
func (s *spawnSearch) distance(at terrain.BlockPos) int64 {
	x, z := int64(at.X)-int64(s.wanted.X), int64(at.Z)-int64(s.wanted.Z)
	return x*x + z*z
}

// offer keeps a place if it is the best so far. The best of all does not depend on their order.
func (s *spawnSearch) offer(at terrain.BlockPos) {
	order := cmp.Or(cmp.Compare(s.distance(at), s.distance(s.best)), cmp.Compare(at.X, s.best.X),
		cmp.Compare(at.Z, s.best.Z))
	if !s.found || order < 0 {
		s.best, s.found = at, true
	}
}

// nearestIn returns the place in a box that is nearest to the wanted one, as seen from above.
func (s *spawnSearch) nearestIn(low, high terrain.BlockPos) terrain.BlockPos {
	return terrain.BlockPos{X: min(max(s.wanted.X, low.X), high.X), Z: min(max(s.wanted.Z, low.Z), high.Z)}
}

func (s *spawnSearch) mayBeBest(at terrain.BlockPos) bool {
	return !s.found || s.distance(at) <= s.distance(s.best)
}

// search looks through a column, whose slabs are highest first.
func (s *spawnSearch) search(pos terrain.ColumnPos, slabs []*base.Slab) {
	corner := pos.Cell(0).Origin()
	if !s.mayBeBest(s.nearestIn(corner, corner.Offset(size-1, 0, size-1))) {
		return
	}
	for line := range int32(terrain.Columns) {
		if at := corner.Offset(line%size, 0, line/size); s.mayBeBest(at) {
			s.searchLine(at, slabs)
		}
	}
}

// statedSlack is how far from its floor a stated spawn may be, in blocks, and still mean that floor.
const statedSlack = 2

// searchLine offers the ground at a place, if it is in the open. The stated spawn may also be indoors, and under a
// ceiling any floor but the roof will do.
func (s *spawnSearch) searchLine(at terrain.BlockPos, slabs []*base.Slab) {
	isStated := s.stated && s.distance(at) == 0
	inTheOpen, found := true, false
	for feet, floor := range floors(at, slabs) {
		firm := floor.Solid() && !floor.Has(terrain.Burning)
		if firm && isStated && max(feet-s.wanted.Y, s.wanted.Y-feet) <= statedSlack {
			at.Y, found = feet, true
			break
		}
		if firm && !found && inTheOpen != s.roofed && floor.Shape() != terrain.ShapeFoliage {
			at.Y, found = feet, true
		}
		inTheOpen = false
		if !isStated && (found || !s.roofed) {
			break
		}
	}
	if found {
		s.offer(at)
	}
}

// floors yields each block in a line that has room to stand over it, highest first, with the y of that room.
func floors(at terrain.BlockPos, slabs []*base.Slab) iter.Seq2[int32, terrain.Block] {
	const height = 2 // of a player
	x, _, z := at.Local(0)
	return func(yield func(int32, terrain.Block) bool) {
		room := height
		for _, slab := range slabs {
			if slab.IsAir() {
				room = height
				continue
			}
			for y := size - 1; y >= 0; y-- {
				block := slab.Blocks.At(x, y, z)
				if !block.Solid() && block.Liquid() == terrain.Air && !block.Has(terrain.Burning) {
					room++
					continue
				}
				if room >= height && !yield(slab.Y*size+int32(y)+1, block) {
					return
				}
				room = 0
			}
		}
	}
}

// choose returns the best place. In a world with no dry land, that is at the level of the sea.
func (s *spawnSearch) choose(land store.Base) terrain.BlockPos {
	if s.found {
		return s.best
	}
	at := s.nearestIn(land.Extent.Min, land.Extent.Max)
	at.Y = land.SeaLevel
	return at
}
