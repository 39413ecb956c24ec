package mapping

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestExportsUseTheOtherGamesNames(t *testing.T) {
	for name, want := range map[string]struct {
		state, node string
		param2      byte
	}{
		"grass":               {"minecraft:grass_block", "default:dirt_with_grass", 0},
		"leaves":              {"minecraft:oak_leaves[persistent=true]", "default:leaves", 0},
		"cactus":              {"minecraft:cactus", "default:cactus", 0},
		"torch":               {"minecraft:torch", "default:torch", 1},
		"torch:east":          {"minecraft:wall_torch[facing=east]", "default:torch_wall", 3},
		"planks_stairs:south": {"minecraft:oak_stairs[facing=south]", "stairs:stair_wood", 2},
		"slab:upper":          {"minecraft:stone_slab[type=top]", "stairs:slab_stone", 20},
		"door:east,open":      {"minecraft:oak_door[facing=east,half=lower,open=true]", "doors:door_wood_c", 2},
		"water:shallow":       {"terrace:water/shallow", "terrace:water/shallow", 0},
	} {
		b, _ := terrain.BlockNamed(name)
		state := BuiltIn().ToMinecraft(b)
		node, param2 := BuiltIn().ToLuanti(b, terrain.Air)
		if state != want.state || node != want.node || param2 != want.param2 {
			t.Errorf("%s is %s, and %s with %d", name, state, node, param2)
		}
	}
}

func TestEveryBlockReadsBackFromBothGames(t *testing.T) {
	table := BuiltIn()
	for b := terrain.Keep + 1; int(b) < terrain.BuiltInBlocks(); b++ {
		state := table.ToMinecraft(b)
		if got := table.FromMinecraft(state); got != (Match{Block: b}) {
			t.Errorf("%v is written as %s, which reads as %v", b, state, got)
		}
		node, param2 := table.ToLuanti(b, terrain.Air)
		if got := table.FromLuanti(node, param2, terrain.Air); got != (Match{Block: b}) {
			t.Errorf("%v is written as %s with %d, which reads as %v", b, node, param2, got)
		}
	}
}

func TestGivenFilesComeBeforeTheWorldsAndTheWorldsBeforeTheBuiltInTable(t *testing.T) {
	world := t.TempDir()
	given := filepath.Join(world, "given.txt")
	for path, text := range map[string]string{
		given:                      "stone = lamp",
		filepath.Join(world, File): "stone = glass\ndir* = brick",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	table, err := Load(terrain.BlockNamed, world, given)
	if err != nil {
		t.Fatal(err)
	}
	for state, want := range map[string]string{"stone": "lamp", "dirt": "brick", "sand": "sand"} {
		if got := table.FromMinecraft(state).Block; got.String() != want {
			t.Errorf("%s is %v, want %s", state, got, want)
		}
	}
	if _, err := Load(terrain.BlockNamed, t.TempDir()); err != nil {
		t.Errorf("a world with no file of its own gave %v", err)
	}
	if _, err := Load(terrain.BlockNamed, world, filepath.Join(world, "missing.txt")); err == nil {
		t.Error("a given file that is missing was passed over")
	}
}

func TestABadLineIsNamedWithWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		"\nbeacon = lampp":      `mine.txt:2: unknown block "lampp"; did you mean "lamp"?`,
		"beacon lamp":           "write NAME = BLOCK",
		"beacon = #12":          "nothing follows",
		"bed[part=foot] = wool": "mine.txt:1:",
		"a = lamp\na = stone":   "earlier line",
		"= lamp":                "write NAME = BLOCK",
		"a = #ff0000 lamp":      "mine.txt:1:",
	} {
		if _, err := BuiltIn().With("mine.txt", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("[mod]\n a b* = #102030 # note\n'x:y' = slab:upper", "mod:bb")
	f.Fuzz(func(t *testing.T, text, name string) {
		table, err := BuiltIn().With("mine.txt", text)
		if err == nil && table.FromMinecraft(name).Block == terrain.Keep {
			t.Errorf("%q is dropped", name)
		}
	})
}
