package cells

import (
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// withWild returns a cell and its wild blocks, and fails unless the cache then has the same ready.
func (r *rig) withWild(t *testing.T, pos terrain.CellPos) (blocks, wild *terrain.Cell) {
	var delivered, ready terrain.Packed
	got := make(chan *protocol.CellData, 1)
	r.Want(Request{Pos: pos, Wild: &delivered, Deliver: func(data *protocol.CellData) { got <- data }})
	blocks, wild = new(terrain.Cell), new(terrain.Cell)
	if (<-got).Cell.Unpack(blocks) != nil || delivered.Unpack(wild) != nil {
		t.Fatalf("%v is damaged", pos)
	}
	if r.ReadyWithWild(pos, new(protocol.CellData), &ready) && !samePacked(&ready, &delivered) {
		t.Errorf("the wild blocks of %v differ once they are cached", pos)
	}
	return blocks, wild
}

func TestWildBlocksLeaveOutLandmarksAndEdits(t *testing.T) {
	r := newRigOfHills(t, 2)
	mark, _ := r.Hills2().Landmarks().Nearest("lighthouse", 0, 0, 16_000)
	top := terrain.BlockPos(mark.Top).Offset(0, -2, 0)
	blocks, wild := r.withWild(t, top.Cell(0))
	isAir := func(b terrain.Block) bool { return b == terrain.Air }
	var open, wildOpen terrain.Mask
	blocks.Select(&open, isAir)
	wild.Select(&wildOpen, isAir)
	if open.Count() >= wildOpen.Count() || wild.At(top.Local(0)) != terrain.Air {
		t.Errorf("of %d blocks of air, the wild ones have %d", open.Count(), wildOpen.Count())
	}
	deep := top.Offset(0, -400, 0)
	r.fill(t, "leaves", deep.X, deep.Y, deep.Z, deep.X, deep.Y, deep.Z)
	blocks, wild = r.withWild(t, deep.Cell(0))
	if edited := blocks.At(deep.Local(0)); edited.String() != "leaves" || slices.Contains(wild.Palette(), edited) {
		t.Errorf("the block is %v, and the wild ones are %v", edited, wild.Palette())
	}
}

func TestNothingInABaseLayerIsWild(t *testing.T) {
	leaves, _ := terrain.BlockNamed("leaves")
	cell := terrain.NewCell(leaves)
	m := maker{Cache: newRigOfHills(t, 1).Cache}
	m.base = base.Column{Cells: []store.BaseCell{{Y: 2, Cell: cell.Pack()}}}
	stored, above := m.wild(cell.Pack(), cell, 2), m.wild(cell.Pack(), cell, 3)
	if stored.Palette != nil || above.Palette == nil {
		t.Errorf("the stored cell has %v, and the generated one %v", stored.Palette, above.Palette)
	}
}
