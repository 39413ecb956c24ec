package cells

import (
	"testing"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestWallShowsAtAFarLevelOnceItCoversAQuarterOfABlock(t *testing.T) {
	for lod := firstFarLOD; lod <= terrain.MaxLOD; lod++ {
		r, edge := newRig(t, runtime.Config{}), int32(1)<<lod
		// It runs the length of the block, which at level 10 is across two regions.
		r.fill(t, "brick", -edge, 0, -1, -1, edge/4-terrain.CellSize-1, -1)
		if got := r.blockAt(-1, 0, -1, lod); got != "air" {
			t.Errorf("level %d has %s for a low wall", lod, got)
		}
		r.fill(t, "brick", -edge, edge/4-terrain.CellSize, -1, -1, edge/4-1, -1)
		if got, beside := r.blockAt(-1, 0, -1, lod), r.blockAt(0, 0, -1, lod); got != "brick" || beside != "air" {
			t.Errorf("level %d has %s for the wall, and %s beside it", lod, got, beside)
		}
		r.fill(t, "air", -edge, 0, -1, -1, edge/4-1, -1)
		region := store.RegionOf(terrain.ColumnPos{X: -1, Z: -1, LOD: lod})
		if ghost := r.blockAt(-1, 0, -1, lod); ghost != "air" || must(r.store.Edited(region)) {
			t.Errorf("level %d still has %s, or a patch", lod, ghost)
		}
	}
}

func TestFarBlockIsAirWhereMostOfItsSourceWasDug(t *testing.T) {
	r := newRig(t, runtime.Config{})
	pit := store.Patch{Pos: terrain.CellPos{Y: -1, LOD: lastSourceLOD}, Cell: terrain.NewCell(terrain.Air).Pack()}
	if err := r.store.Fold([]store.Patch{pit}, 0); err != nil {
		t.Fatal(err)
	}
	if err := r.FoldAll(); err != nil {
		t.Fatal(err)
	}
	in, beside := r.blockAt(0, -1, 0, terrain.MaxLOD), r.blockAt(-1, -1, 0, terrain.MaxLOD)
	if in != "air" || beside != "grass" {
		t.Errorf("there is %s in the pit, and %s beside it", in, beside)
	}
}

func TestDamagedSourceIsLeftForARepair(t *testing.T) {
	r := newRig(t, runtime.Config{})
	junk := terrain.Packed{Palette: []terrain.Block{0, 2}, Body: []byte("junk")}
	pos := terrain.CellPos{LOD: firstSourceLOD}
	if err := r.store.Fold([]store.Patch{{Pos: pos, Cell: junk}}, 0); err != nil {
		t.Fatal(err)
	}
	if err := r.FoldAll(); err != nil {
		t.Fatal(err)
	}
	if stored := must(r.store.PatchesAt(pos.Column(), 0))[0].Cell; !samePacked(&stored, &junk) {
		t.Errorf("the patch is now %v", stored)
	}
}

// outlineCounter is a store that counts the outlines which are read from it.
type outlineCounter struct {
	store.Store
	read int
}

func (c *outlineCounter) Outlines(box terrain.Box) ([]store.Patch, error) {
	patches, err := c.Store.Outlines(box)
	c.read += len(patches)
	return patches, err
}

func TestFoldReadsNoOutlineFromBeyondItsBlockOfLevelEight(t *testing.T) {
	r := newRig(t, runtime.Config{})
	r.fill(t, "brick", 0, 0, 0, 1023, 0, 0)
	counter := &outlineCounter{Store: r.world.Store}
	r.world.Store = counter
	r.fill(t, "brick", 5, 5, 5, 5, 5, 5)
	if want := 256 / terrain.CellSize; counter.read != want {
		t.Errorf("it read %d outlines, want %d", counter.read, want)
	}
}
