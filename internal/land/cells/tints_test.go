package cells

import (
	"bytes"
	"log/slog"
	"testing"

	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// newRigOfHills is newRig for a version of hills.
func newRigOfHills(t *testing.T, version int) *rig {
	recipe := terrain.Recipe{Seed: "42", Version: version}
	rt, world := runtime.New(runtime.Config{}), must(store.Open(t.TempDir(), recipe))
	r := &rig{world: &unreadable{Store: world}}
	r.Cache = must(Open(rt, must(terrain.NewGenerator(recipe)), r.world, slog.New(slog.DiscardHandler)))
	t.Cleanup(func() {
		r.Close()
		if rt.Close() != nil || world.Close() != nil {
			t.Error("closing failed")
		}
	})
	return r
}

func TestEveryBiomeHasAClimate(t *testing.T) {
	for _, biome := range hills2.Biomes() {
		if _, exists := tint.Named(biome.Climate); !exists {
			t.Errorf("the climate of %s is %q, which package tint lacks", biome.Name, biome.Climate)
		}
	}
}

func TestOnlyCellsThatShowABiomesTintsAreSentWithThem(t *testing.T) {
	r := newRigOfHills(t, 2)
	spawn, _ := r.Generator().Spawn()
	for _, lod := range []terrain.LOD{0, 3, 8} {
		column, tinted := spawn.Cell(lod).Column(), 0
		var want tint.Map
		for i, biome := range r.Hills2().Squares(canvasColumn(column)) {
			want[i], _ = tint.Named(hills2.Biomes()[biome].Climate)
		}
		low, high := r.Generator().Bounds(column)
		for y := low - 1; y <= high+1; y++ {
			made, cached := r.get(column.Cell(y)), new(protocol.CellData)
			if !r.Ready(made.Pos, cached) || !bytes.Equal(cached.Tints, made.Tints) {
				t.Errorf("%v was made with the tints %v, and is cached with %v", made.Pos, made.Tints, cached.Tints)
			}
			if made.Tints != nil {
				tinted++
			}
			shows := tint.Shows(made.Cell.Palette)
			if shows && tint.Decode(made.Tints) != want || !shows && made.Tints != nil {
				t.Errorf("%v has the blocks %v, and the tints %v", made.Pos, made.Cell.Palette, made.Tints)
			}
		}
		if tinted == 0 {
			t.Errorf("no cell of %v is tinted", column)
		}
	}
}

func TestVersion1OfHillsHasNoTints(t *testing.T) {
	r := newRigOfHills(t, 1)
	spawn, _ := r.Generator().Spawn()
	if lawn := r.get(spawn.Offset(0, -1, 0).Cell(0)); !tint.Shows(lawn.Cell.Palette) || lawn.Tints != nil {
		t.Errorf("the spawn has the blocks %v, and the tints %v", lawn.Cell.Palette, lawn.Tints)
	}
}
