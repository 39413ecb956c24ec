package hills1

// soilDepth is the thickness in metres of the surface block and the soil under it.
const soilDepth = 4

// spreadIndex is a palette index with each bit moved to the bottom of a 32-bit half of its own.
// Multiplying a word by a column's bits then gives that column in two planes at once.
type spreadIndex [(maxPlanes + 1) / 2]uint64

func spread(index uint32) (s spreadIndex) {
	for p := range maxPlanes {
		s[p/2] |= uint64(index>>p&1) << (p % 2 * 32)
	}
	return s
}

// ground paints everything from the soil up on a cell that is all stone. Floor is the height of the
// cell's lowest blocks, in its level's blocks.
func (b *brush) ground(t *tile, floor int32) {
	// Every block gets its index first, as a new index may move the planes.
	var indices [maxBlocks]spreadIndex
	for block := range blockCount {
		if t.blocks>>block&1 != 0 {
			indices[block] = spread(b.index(block))
		}
	}
	// Writing the planes that the cell lacks to a spare mask keeps a branch out of the loop.
	var spare Mask
	planes := [maxPlanes]*Mask{&spare, &spare, &spare, &spare, &spare}
	copy(planes[:], b.planes[:b.planeCount])

	soilBlocks := max(int32(soilDepth)>>t.pos.LOD, 1)
	aboveSea := ^below(-floor)
	for i := range t.columns {
		c := &t.columns[i]
		height := int32(c.height) - floor
		buried, solid := below(height-1), below(height)
		covered := below(height+1) &^ solid
		if c.height < 0 {
			covered = ^solid &^ aboveSea
		}
		hollow := uint32(0)
		if c.undercut > 0 {
			hollow = span(height-int32(c.undercut), height-soilDepth+1)
		}
		// The bits of the column that each of its four blocks fills. The rest stay stone, which is index 0.
		soilBits := uint64(buried &^ below(height-soilBlocks) &^ hollow)
		topBits := uint64(solid &^ buried)
		coverBits := uint64(covered)
		airBits := uint64(^(solid | covered) | hollow)

		soil, top, cover := &indices[c.soil%maxBlocks], &indices[c.top%maxBlocks], &indices[c.cover%maxBlocks]
		empty := &indices[air]
		low := soilBits*soil[0] | topBits*top[0] | coverBits*cover[0] | airBits*empty[0]
		middle := soilBits*soil[1] | topBits*top[1] | coverBits*cover[1] | airBits*empty[1]
		high := soilBits*soil[2] | topBits*top[2] | coverBits*cover[2] | airBits*empty[2]
		planes[0][i], planes[1][i] = uint32(low), uint32(low>>32)
		planes[2][i], planes[3][i] = uint32(middle), uint32(middle>>32)
		planes[4][i] = uint32(high)
	}
}
