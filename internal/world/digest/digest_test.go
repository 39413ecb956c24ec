package digest

import (
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/terrain"
)

func TestABulkChangeCountsAsItsBlocksDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		origin := terrain.CellPos{X: rapid.Int32Range(-9, 9).Draw(t, "x"), Y: -1}.Origin()
		before, after := terrain.NewCell(terrain.Keep), terrain.NewCell(terrain.Keep)
		var singles []terrain.Change
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, 3*32*32), 1, 200, rapid.ID).Draw(t, "places") {
			x, y, z := i/32%32, i%32, i/1024
			c := terrain.Change{At: origin.Offset(int32(x), int32(y), int32(z))}
			c.Before, c.After = terrain.Block(2+i%3), terrain.Block(rapid.IntRange(5, 20).Draw(t, "block"))
			before.Set(x, y, z, c.Before)
			after.Set(x, y, z, c.After)
			singles = append(singles, c)
		}
		bulk := []terrain.Change{{At: origin, Bulk: &terrain.BulkChange{Before: before.Pack(), After: after.Pack()}}}
		if Of(bulk) != Of(singles) || Of(bulk) == 0 {
			t.Fatalf("%x in bulk, %x one by one", Of(bulk), Of(singles))
		}
	})
}

func TestOnlyTheOutcomeCounts(t *testing.T) {
	at := terrain.BlockPos{X: -1, Y: 7, Z: 40}
	direct := Of([]terrain.Change{{At: at, After: 3}})
	if detour := Of([]terrain.Change{{At: at, After: 2}, {At: at, Before: 2, After: 3}}); detour != direct {
		t.Errorf("%x by way of stone, %x directly", detour, direct)
	}
	for _, other := range []terrain.BlockPos{
		{X: 0, Y: 7, Z: 40}, {X: -1, Y: 8, Z: 40}, {X: -1, Y: 39, Z: 40}, {X: 40, Y: 7, Z: -1},
	} {
		if Of([]terrain.Change{{At: other, After: 3}}) == direct {
			t.Errorf("%v counts the same as %v", other, at)
		}
	}
}
