package mapping

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func named(t *testing.T, name string) terrain.Block {
	t.Helper()
	b, ok := terrain.BlockNamed(name)
	if !ok {
		t.Fatal("there is no", name)
	}
	return b
}

// listed returns the words of a file in testdata, after its first line.
func listed(t *testing.T, file string) []string {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	_, words, _ := strings.Cut(string(text), "\n")
	return strings.Fields(words)
}

func everyBlock(yield func(terrain.Block) bool) {
	for b := terrain.Keep + 1; int(b) < terrain.BuiltInBlocks() && yield(b); {
		b++
	}
}

// withMod returns a table for a world whose mod has a block named fence, and that block.
func withMod(t *testing.T) (*Table, terrain.Block) {
	red := named(t, "red_concrete").Info().Colour
	theirs, err := terrain.Define(terrain.Definition{Name: "fence", Shape: terrain.ShapeCube, Colour: red})
	if err != nil {
		t.Fatal(err)
	}
	table, err := Load(func(name string) (terrain.Block, bool) {
		if name == "fence" {
			return theirs, true
		}
		return builtInNamed(name)
	}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return table, theirs
}

func TestAModsBlockIsNotTakenForOursOfTheSameName(t *testing.T) {
	table, theirs := withMod(t)
	table, err := table.With("mine.txt", "m:a = fence\nm:b = terrace:fence")
	if err != nil {
		t.Fatal(err)
	}
	ours := named(t, "fence")
	for state, want := range map[string]terrain.Block{
		"oak_fence": ours, "terrace:fence": theirs, "m:a": theirs, "m:b": ours,
	} {
		if got := table.FromMinecraft(state); got.Block != want || got.Unmapped != "" {
			t.Errorf("%s is %s, want %s", state, got.Block.ID(), want.ID())
		}
	}
	if got := BuiltIn().FromMinecraft("terrace:fence"); got.Unmapped == "" {
		t.Errorf("without the mod, its block is %+v", got)
	}
	node, _ := table.ToLuanti(theirs, terrain.Air)
	if state := table.ToMinecraft(theirs); state != "minecraft:red_concrete" || node != "wool:red" {
		t.Errorf("the mod's block is written as %s and %s", state, node)
	}
	if item, ok := table.ItemToMinecraft(theirs.Item()); ok {
		t.Errorf("the mod's item is written as %s", item)
	}
}

func TestAUsersLineTakesTheOtherGamesStateUnlessItGivesOne(t *testing.T) {
	table, err := BuiltIn().With("mine.txt", `
		minecraft:*_stairs = brick_stairs
		oak_slab = slab:upper
		birch_slab = brick_slab
		snow redstone_lamp barrier = glass
		oak_wall_sign = teal_sign`)
	if err != nil {
		t.Fatal(err)
	}
	for state, want := range map[string]string{
		"oak_stairs[facing=east,half=top]": "brick_stairs:east,upper",
		"oak_slab[type=bottom]":            "slab:upper",
		"birch_slab[type=double]":          "brick",
		"snow[layers=8]":                   "glass",
		"redstone_lamp[lit=true]":          "glass",
		"barrier":                          "glass",
		"oak_wall_sign[facing=west]":       "teal_sign:wall,west",
	} {
		if got := table.FromMinecraft(state).Block; got != named(t, want) {
			t.Errorf("%s is %v, want %s", state, got, want)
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
		if err != nil {
			return
		}
		isVoid := strings.Contains(strings.ToLower(name), "structure_void")
		if table.FromMinecraft(name).Block == terrain.Keep && !isVoid {
			t.Errorf("%q is dropped", name)
		}
	})
}

func FuzzName(f *testing.F) {
	f.Add("mod:light_blue_oak_stairs[facing=east,half=top,age=255,rotation=15]", byte(23))
	f.Add("terrace:door/east-open", byte(255))
	f.Fuzz(func(t *testing.T, name string, param2 byte) {
		for _, m := range []Match{BuiltIn().FromMinecraft(name), BuiltIn().FromLuanti(name, param2, terrain.Air)} {
			if m.Unmapped != "" && (m.Block <= terrain.Keep || m.Guessed == (m.Block == standIn)) {
				t.Errorf("%q is %+v", name, m)
			}
		}
	})
}

func BenchmarkLoadingMinecraftsTable(b *testing.B) {
	for b.Loop() {
		dictionaryOf(rowsOf("minecraft.txt"))
	}
}

func BenchmarkReadingAState(b *testing.B) {
	table := BuiltIn()
	for b.Loop() {
		table.FromMinecraft("minecraft:spruce_stairs[facing=west,half=top,shape=outer_left,waterlogged=false]")
	}
}
