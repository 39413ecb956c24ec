package mesh

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// foamReach is how far foam spreads from the foot of a fall, in blocks. Two bits of occlusion hold that distance.
const foamReach = 3

var fallingWater, _ = terrain.BlockNamed("water:falling")

// IsFall reports whether a block is water that is falling.
func IsFall(b terrain.Block) bool {
	return b.Info().Flowing && b.Info().Level == terrain.FullLevel && !IsLava(b)
}

func fallMaskOf(b terrain.Block) maskSet {
	if IsFall(b) {
		return 1 << maskFall
	}
	return 0
}

// whitenLips makes falling water of the walls of still water that stand on a fall.
func (n *Neighbourhood) whitenLips(quads []Quad) {
	for i, q := range quads {
		if q.Face() == Up || q.Face() == Down || !isLike(q.Block(), fallingWater) {
			continue
		}
		if x, y, z := q.origin(); IsFall(n.block([3]int{x, y - 1, z})) {
			quads[i].Look = q.Look&^uint32(q.Block()) | uint32(fallingWater)
		}
	}
}

// foam lays falling water on the surface of the pools that falls end in. In place of its occlusion, each corner has
// its distance from a fall.
func (m *Mesher) foam(n *Neighbourhood) {
	if n[Centre].masks[maskWater] == none {
		return
	}
	m.chosen.gather(n, maskFall)
	for column := range terrain.Columns {
		x, z := column%size, column/size
		water, solid := m.water[at(x, z)], m.solid[at(x, z)]
		surface := uint32(water &^ (water >> 1) &^ (solid >> 1) >> 1)
		if surface == 0 {
			continue
		}
		surface &= m.underFalls(x-foamReach, z-foamReach, 2*foamReach+1)
		for ; surface != 0; surface &= surface - 1 {
			y := bits.TrailingZeros32(surface)
			look := uint32(fallingWater)
			for corner := range 4 {
				look |= m.distanceToFall(x+corner&1, y, z+corner>>1) << (occlusionShift + 2*corner)
			}
			m.quads = append(m.quads, Quad{Place: place(x, y, z, Up), Look: look, Light: m.lightIn(at(x, z), y+2)})
		}
	}
}

// distanceToFall returns how many blocks lie between a corner of a pool's surface and a fall, up to foamReach.
func (m *Mesher) distanceToFall(x, y, z int) uint32 {
	for distance := range foamReach {
		if m.underFalls(x-distance-1, z-distance-1, 2*distance+2)>>y&1 != 0 {
			return uint32(distance)
		}
	}
	return foamReach
}

// underFalls returns the heights in the cell that are just under falling water, anywhere in a square of columns.
func (m *Mesher) underFalls(x, z, edge int) uint32 {
	var falls uint64
	for row := range edge {
		for _, column := range m.chosen[fieldAt(x, z+row):][:edge] {
			falls |= column
		}
	}
	return uint32(falls >> (fieldMargin + 1))
}
