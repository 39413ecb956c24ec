package mesh

import "terrace.example/terrace/terrain"

// A probe is the blocks that light can come from, around one in its middle.
const (
	probeReach = terrain.MaxLight - 1
	probeSide  = 2*probeReach + 3 // with an empty border
)

// LightAt returns the levels of sky and lamp light in a block of the centre cell, as meshing finds
// them. It searches outward from the block, so it needs no mesh and keeps nothing.
func (n *Neighbourhood) LightAt(x, y, z int) (sky, lamp uint8) {
	if n[Centre] == nil {
		return terrain.MaxLight, 0
	}
	p := [3]int{x, y, z}
	if isCut(n.block(p)) {
		return n.hollowLight(p, n.probe)
	}
	return n.probe(p)
}

// probe searches for the light of a block that is in the centre cell, or within hollowReach of it.
func (n *Neighbourhood) probe(p [3]int) (sky, lamp uint8) {
	x, y, z := p[0], p[1], p[2]
	var levels []uint8 // those of the lamps around, brightest first
	for level := uint8(terrain.MaxLight); level > 0 && n.has(maskLamp); level-- {
		if n.has(maskLamp + int(level)) {
			levels = append(levels, level)
		}
	}
	column := func(mask, dx, dz int) uint32 {
		cells := n.column(mask, (x+dx)>>5, (z+dz)>>5)
		var bits uint32
		for dy, m := range cells {
			if shift := (dy-1)*size - y + probeReach; m != nil {
				word := uint64(m[(z+dz)&(size-1)*size+(x+dx)&(size-1)])
				bits |= uint32(word << max(shift, 0) >> max(-shift, 0))
			}
		}
		return bits
	}
	const middle = (probeReach + 1) * (probeSide + 1)
	var front, seen [probeSide * probeSide]uint32
	front[middle], seen[middle] = 1<<probeReach, 1<<probeReach
	for steps := range probeReach + 1 {
		var next [probeSide * probeSide]uint32
		for dz := -steps; dz <= steps; dz++ {
			for dx := -steps; dx <= steps; dx++ {
				i := middle + dz*probeSide + dx
				found := front[i] | front[i]<<1 | front[i]>>1 |
					front[i-1] | front[i+1] | front[i-probeSide] | front[i+probeSide]
				found &^= seen[i]
				if steps == 0 {
					found = front[i]
				} else if found == 0 {
					continue
				}
				for _, level := range levels {
					if level > lamp+uint8(steps) && found&column(maskLamp+int(level), dx, dz) != 0 {
						lamp = level - uint8(steps)
					}
				}
				daylit := found & column(maskSky, dx, dz)
				if daylit != 0 {
					sky = max(sky, uint8(terrain.MaxLight-steps))
				}
				next[i] = daylit | found&column(maskUnlit, dx, dz)
				seen[i] |= found
			}
		}
		if steps > 0 {
			front = next
		}
		if sky > 0 && (levels == nil || lamp+uint8(steps)+1 >= levels[0]) {
			break
		}
	}
	return sky, lamp
}
