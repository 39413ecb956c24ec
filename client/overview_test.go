package client

import (
	"testing"

	"terrace.example/terrace/internal/land/sea"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// overviewOf draws some cells at level 0, with its corner at the origin.
func overviewOf(t *testing.T, level sea.Level, sent ...*protocol.CellData) *Overview {
	w, o := cells{held: map[terrain.CellPos]*held{}}, new(Overview)
	for _, data := range sent {
		w.put(data, nil)
	}
	rt := runtime.New(runtime.Config{Clock: new(runtime.ManualClock)})
	rt.Submit(runtime.Task{Name: "draw", Tier: tierTerrain, Run: func(turn *runtime.Turn) { o.draw(&w, level, turn) }})
	rt.RunAll()
	if err := rt.Close(); err != nil {
		t.Fatal(err)
	}
	return o
}

// withBlock returns a cell that has one block, at its corner and some height.
func withBlock(pos terrain.CellPos, y int, name string) *protocol.CellData {
	block, _ := terrain.BlockNamed(name)
	cell := new(terrain.Cell)
	cell.Set(0, y, 0, block)
	return &protocol.CellData{Pos: pos, Cell: cell.Pack()}
}

func TestOverviewHasACoarseSeaAtItsLevelAndInItsTint(t *testing.T) {
	data := withBlock(terrain.CellPos{LOD: 3}, 7, "water")
	plain := overviewOf(t, 0, data).Tops[0]
	if plain.Y != 63 || plain.Colour != plain.Block.Info().Colour {
		t.Errorf("a generated world has %+v", plain)
	}
	data.Tints = []byte{byte(tint.Swamp), tint.Edge * tint.Edge}
	murky := tint.Swamp.Dye(tint.Water).Apply(plain.Colour)
	if got := overviewOf(t, 61, data).Tops[0]; got.Y != 60 || got.Colour != murky {
		t.Errorf("a swamp has %+v", got)
	}
}

func TestOverviewShowsAFloatingIslandNoWiderThanItIs(t *testing.T) {
	coarse := withBlock(terrain.CellPos{LOD: 3}, 5, "stone")
	under, island := withBlock(terrain.CellPos{}, 0, "air"), withBlock(terrain.CellPos{Y: 1}, 12, "stone")
	tops := overviewOf(t, 0, coarse, under, island).Tops
	if tops[0].Y != 44 || !tops[0].Exact || tops[1] != (Top{Exact: true}) {
		t.Errorf("the island is %+v, and beside it is %+v", tops[0], tops[1])
	}
	if top := overviewOf(t, 0, coarse, under).Tops[1]; top.Y != 47 || top.Exact {
		t.Errorf("from under the island it is %+v", top)
	}
}
