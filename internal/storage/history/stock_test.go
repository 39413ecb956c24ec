package history

import (
	"bytes"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

var secondHills = terrain.Recipe{Seed: "42", Version: 2}

// around returns what the chests hold around the nearest landmark of a kind.
func around(t *testing.T, editor *Editor, kind string) values {
	mark, _ := editor.Cells.Hills2().Landmarks().Nearest(kind, 0, 0, 16_000)
	entrance := terrain.BlockPos(mark.Entrance)
	box := terrain.BoxOf(entrance.Offset(-64, -64, -64), entrance.Offset(64, 64, 64))
	return heldIn(t, editor, box)
}

func heldIn(t *testing.T, editor *Editor, box terrain.Box) values {
	held, err := editor.BlockData().In(t.Context(), editor.Rules, box)
	if err != nil {
		t.Error(err)
	}
	return held
}

func TestEveryStockIsInAChestAndOfItemsThatExist(t *testing.T) {
	editLand(t, secondHills, func(editor *Editor) {
		chests := 0
		for _, kind := range landmark.Kinds() {
			held := around(t, editor, kind)
			for at, value := range held {
				chests++
				block, _ := editor.Cells.Block(at)
				vetted, _ := contents.Vetted(game.BuiltIn(), block, value)
				if !bytes.Equal(vetted, value) || editor.Rules.DataKey(at, block) != contents.ChestKey(at) {
					t.Errorf("the %v at %v in a %s holds %s", block, at, kind, value)
				}
			}
		}
		if chests < len(landmark.Kinds()) {
			t.Errorf("only %d chests are stocked", chests)
		}
	})
}

func TestStockThatIsFilledOverComesBackOnlyWithARollback(t *testing.T) {
	editLand(t, secondHills, func(editor *Editor) {
		stock := around(t, editor, "castle")
		chest, _ := terrain.BlockNamed("chest")
		for at, value := range stock {
			box := terrain.BoxOf(at, at)
			fill := func(author string, block terrain.Block) {
				if _, err := editor.Edit(t.Context(), Bulk{Bulk: cells.Fill(author, box, block)}); err != nil {
					t.Error(err)
				}
			}
			want := func(when string, want []byte) {
				one, err := editor.BlockData().Value(contents.ChestKey(at))
				if all := heldIn(t, editor, box); err != nil || !bytes.Equal(one, want) || !bytes.Equal(all[at], want) {
					t.Errorf("%s, the chest holds %s, or %s; want %s: %v", when, one, all[at], want, err)
				}
			}
			fill("ada", terrain.Air)
			fill("ada", chest)
			want("made anew", nil)
			if _, err := editor.Rollback(t.Context(), "ada", time.Now().Add(-time.Hour)); err != nil {
				t.Error(err)
			}
			want("after a rollback", value)
			return
		}
		t.Error("the castle has no stock")
	})
}
