package schematic

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// join gives fences, walls, panes, rails and stairs the shapes that their neighbours in the build call for, where
// the file did not say.
func (b *Build) join() {
	// Stairs go first, as what links to their backs depends on their corners.
	b.joinEach(func(block terrain.Block) bool { return block.Shape() == terrain.ShapeStairs })
	b.joinEach(poses.Joins)
}

func (b *Build) joinEach(chosen func(terrain.Block) bool) {
	placed := newLookup(b)
	for _, pos := range b.Cells() {
		spots := *b.cells[pos]
		for i, s := range spots {
			if s&toJoin == 0 || !chosen(s.block()) {
				continue
			}
			x, y, z := s.at()
			at := pos.Origin().Offset(int32(x), int32(y), int32(z))
			around := func(dx, dy, dz int32) terrain.Block { return placed.at(at.Offset(dx, dy, dz)) }
			spots[i] = spotOf(poses.Joined(s.block(), around), x, y, z)
			placed.changed(pos, s, spots[i])
		}
	}
}

// maxLookedUp is how many cells a lookup keeps: those around one, and as many again.
const maxLookedUp = 2 * 27

// lookup finds a build's block at any place. It is fast while the places are near one another.
type lookup struct {
	build *Build
	cells map[terrain.CellPos]*denseCell
	spare []*denseCell
}

// denseCell is indexed by the place in a [spot].
type denseCell [1 << 15]terrain.Block

func (s spot) place() int { return int(s & (1<<15 - 1)) }

func newLookup(b *Build) *lookup { return &lookup{build: b, cells: map[terrain.CellPos]*denseCell{}} }

// at returns air where the build has no block.
func (l *lookup) at(at terrain.BlockPos) terrain.Block {
	pos := at.Cell(0)
	cell := l.cells[pos]
	if cell == nil {
		if l.build.cells[pos] == nil {
			return terrain.Air
		}
		cell = l.unpack(pos)
	}
	x, y, z := at.Local(0)
	return cell[spotOf(terrain.Air, x, y, z)]
}

// changed keeps up with a spot that has been given another block.
func (l *lookup) changed(pos terrain.CellPos, before, after spot) {
	if cell := l.cells[pos]; cell != nil && cell[before.place()] == before.block() {
		cell[after.place()] = after.block()
	}
}

func (l *lookup) unpack(pos terrain.CellPos) *denseCell {
	if len(l.cells) == maxLookedUp {
		for _, cell := range l.cells {
			l.spare = append(l.spare, cell)
		}
		clear(l.cells)
	}
	if len(l.spare) == 0 {
		l.spare = append(l.spare, new(denseCell))
	}
	cell := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	clear(cell[:])
	for _, s := range *l.build.cells[pos] {
		cell[s.place()] = s.block()
	}
	l.cells[pos] = cell
	return cell
}
