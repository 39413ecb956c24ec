package history

import (
	"bytes"
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

type values = map[terrain.BlockPos][]byte

// editFlat calls work with an editor of a new flat world.
func editFlat(t *testing.T, work func(*Editor)) { editLand(t, terrain.Recipe{Generator: "flat"}, work) }

func editLand(t *testing.T, land terrain.Recipe, work func(*Editor)) {
	rt := runtime.New(runtime.Config{})
	stored, err := store.Open(t.TempDir(), land)
	if err != nil {
		t.Fatal(err)
	}
	err = Offline(rt, stored, world.New(sim.Config{}), func(editor *Editor) error {
		work(editor)
		return nil
	})
	if err := errors.Join(err, stored.Close(), rt.Close()); err != nil {
		t.Fatal(err)
	}
}

func holding(item string) []byte { return contents.EncodeChest(game.Chest{{Item: item, Count: 3}}) }

func TestBulkEditSetsBlocksDataAndARollbackTakesItBack(t *testing.T) {
	editFlat(t, func(editor *Editor) {
		chest, _ := terrain.BlockNamed("chest")
		first, second, beside := terrain.BlockPos{}, terrain.BlockPos{X: 1}, terrain.BlockPos{X: 2}
		build := func(author string, data values) {
			edit := Bulk{Bulk: cells.Fill(author, terrain.BoxOf(first, second), chest), Data: data}
			if _, err := editor.Edit(t.Context(), edit); err != nil {
				t.Error(err)
			}
		}
		rollBack := func(author string) {
			if _, err := editor.Rollback(t.Context(), author, time.Now().Add(-time.Hour)); err != nil {
				t.Error(err)
			}
		}
		want := func(when string, wanted values) {
			got, err := editor.BlockData().In(t.Context(), editor.Rules, terrain.BoxOf(first, beside))
			if err != nil || !maps.EqualFunc(got, wanted, bytes.Equal) {
				t.Errorf("%s, the blocks hold %q, %v", when, got, err)
			}
		}
		build("ada", values{first: holding("brick"), second: holding("sand"), beside: holding("log")})
		want("once built", values{first: holding("brick"), second: holding("sand")})
		build("bob", values{first: holding("glass"), second: nil})
		want("once built over", values{first: holding("glass")})
		rollBack("bob")
		want("after one rollback", values{first: holding("brick"), second: holding("sand")})
		rollBack("ada")
		want("after both", nil)
	})
}

func TestBulkEditWithTooMuchDataIsRefused(t *testing.T) {
	many := values{}
	for x := range int32(clip.MaxValues + 1) {
		many[terrain.BlockPos{X: x}] = holding("brick")
	}
	editFlat(t, func(editor *Editor) {
		for _, data := range []values{many, {{}: make([]byte, clip.MaxValueBytes+1)}} {
			_, err := editor.Edit(t.Context(), Bulk{Bulk: cells.Fill("ada", terrain.Box{}, terrain.Air), Data: data})
			if err == nil || !strings.Contains(err.Error(), "limit") {
				t.Errorf("%d values: %v", len(data), err)
			}
		}
	})
}

func TestEmptyingTakesMemoryForWhatIsSavedAndNotForEachChest(t *testing.T) {
	editFlat(t, func(editor *Editor) {
		chest, _ := terrain.BlockNamed("chest")
		full, box := terrain.BlockPos{X: 40}, terrain.Box{Max: terrain.BlockPos{X: 63, Y: 63, Z: 63}}
		fill := cells.Fill("ada", box, chest)
		if _, err := editor.Edit(t.Context(), Bulk{Bulk: fill, Data: values{full: holding("brick")}}); err != nil {
			t.Error(err)
		}
		allocations := testing.AllocsPerRun(1, func() {
			if _, err := editor.Edit(t.Context(), Bulk{Bulk: fill, Empties: true}); err != nil {
				t.Error(err)
			}
		})
		left, err := editor.BlockData().In(t.Context(), editor.Rules, box)
		if len(left) > 0 || err != nil || allocations > float64(box.Volume())/10 {
			t.Errorf("after %g allocations, the chests hold %q, %v", allocations, left, err)
		}
	})
}
