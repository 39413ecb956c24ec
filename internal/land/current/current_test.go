package current_test

import (
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/terrain"
)

func orb(t *testing.T, light uint8) terrain.Block {
	b, err := terrain.Define(terrain.Definition{Name: "orb", Shape: terrain.ShapeCube, Light: light})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBlockFollowsItsNameAsItsModChangesGoesAndComesBack(t *testing.T) {
	dim, bright := orb(t, 1), orb(t, 9)
	gone := current.New(nil).Block(dim)
	if info := gone.Info(); !info.Unknown || info.Name != "orb" {
		t.Errorf("without its mod it is %+v", info)
	}
	now := current.New([]terrain.Block{bright})
	if now.Block(dim) != bright || now.Block(gone) != bright || now.Block(terrain.Keep) != terrain.Keep {
		t.Errorf("the old row gives %d, and the unknown one %d; want %d", now.Block(dim), now.Block(gone), bright)
	}
}

func TestTwoRowsOfOneNameBecomeOneInACell(t *testing.T) {
	dim, bright := orb(t, 1), orb(t, 9)
	var cell terrain.Cell
	cell.Set(1, 2, 3, dim)
	cell.Set(4, 5, 6, bright)
	packed := cell.Pack()
	if err := current.New([]terrain.Block{bright}).Packed(packed).Unpack(&cell); err != nil {
		t.Fatal(err)
	}
	got := []terrain.Block{cell.At(1, 2, 3), cell.At(4, 5, 6), cell.At(0, 0, 0)}
	if !slices.Equal(got, []terrain.Block{bright, bright, terrain.Air}) || !slices.Contains(packed.Palette, dim) {
		t.Errorf("the cell has %d, and the original's palette is %d", got, packed.Palette)
	}
}
