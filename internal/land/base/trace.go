package base

import (
	"math/bits"
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// bedding is what the inside of a hill is made of.
const bedding = `stone slate granite diorite andesite tuff dirt gravel cinder
	coal_ore iron_ore copper_ore gold_ore diamond_ore emerald_ore lapis_ore ruby_ore tin_ore quartz_ore`

// mayBeWall has, for each block, whether it may be a wall when it is on a cell's rim. What faces the rim is not known,
// and to take the inside of every hill for a wall would cost far viewers.
var mayBeWall = sync.OnceValue(func() *[terrain.MaxBlocks]bool {
	var walls [terrain.MaxBlocks]bool
	for b := range terrain.Block(terrain.BlockCount()) {
		walls[b] = isFirm(b) && b.ShowsFromAfar()
	}
	for name := range strings.FieldsSeq(bedding) {
		b, known := terrain.BlockNamed(name)
		if !known {
			panic("base: there is no block called " + name)
		}
		walls[b] = false
	}
	return &walls
})

func onRim(line int) bool {
	x, z := line%size, line/size
	return min(x, z) == 0 || max(x, z) == size-1
}

// trace returns the pillar of one line of blocks, made in dst's memory.
func (s stack) trace(dst pillar, line int) pillar {
	dst = dst[:0]
	for i, slab := range s.slabs {
		dst = s.traceSlab(dst, slab, line)
		next, air := s.next(i, down)
		isLast := i == len(s.slabs)-1
		switch {
		case next != nil || !isLast && len(dst) >= maxRuns-1:
		case air == &everywhere:
			dst = dst.with(slab.Y*size, terrain.Air)
		default:
			dst = dst.with(slab.Y*size, hidden)
		}
	}
	return dst
}

// traceSlab adds one slab's runs to a pillar.
func (s stack) traceSlab(dst pillar, slab *Slab, line int) pillar {
	open := slab.open[line]
	seen := slab.openOver[line]<<(size-1) | slab.openUnder[line]>>(size-1)
	if slab.isOpen {
		seen |= open | open<<1 | open>>1 | beside(&slab.open, line)
	}
	var rim uint32
	if onRim(line) {
		rim = ^s.around.UnderSea(slab.Y) &^ seen
	}
	if seen|rim == 0 && len(dst) > 0 && dst[len(dst)-1].block == hidden {
		return dst
	}
	// ends has the top block of each run.
	ends := (open ^ open>>1) | (seen ^ seen>>1) | (rim ^ rim>>1) | 1<<(size-1)
	for p := range slab.Blocks.Planes() {
		word := slab.Blocks.Planes()[p][line]
		ends |= (word ^ word>>1) & (seen | rim)
	}
	for ends != 0 && len(dst) < maxRuns-1 {
		y := bits.Len32(ends) - 1
		here := uint32(1) << y
		ends &^= here
		shown := hidden
		if (seen|rim)&here != 0 {
			block := slab.Blocks.At(line%size, y, line/size)
			switch {
			case seen&here != 0 && block.ShowsFromAfar(), rim&here != 0 && mayBeWall()[block]:
				shown = block
			case seen&here != 0 && block.Info().Submerged:
				shown = block.Liquid()
			case open&here != 0 && block != terrain.Air && len(dst) > 0 && isLiquid(dst[len(dst)-1].block):
				continue // a coral, say, which must leave no bubble
			case open&here != 0:
				shown = terrain.Air
			}
		}
		dst = dst.with(slab.Y*size+int32(y)+1, shown)
	}
	return dst
}
