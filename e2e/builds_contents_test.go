package e2e

import (
	"bytes"
	"maps"
	"os"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

func TestChestsContentsGoThroughAWorldAndOutInEachFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	chest, barrel := terrain.BlockPos{}, terrain.BlockPos{X: 1}
	var cell terrain.Cell
	cell.Set(0, 0, 0, mapping.BuiltIn().FromMinecraft("chest[facing=east]").Block)
	cell.Set(1, 0, 0, mapping.BuiltIn().FromMinecraft("barrel[facing=up]").Block)
	region, err := schematic.NewRegion(terrain.BoxOf(chest, barrel), "schem")
	check(t, err)
	region.Add(terrain.CellPos{}, &cell)
	region.Data = map[terrain.BlockPos][]byte{
		chest:  contents.EncodeChest(game.Chest{5: {Item: "sand", Count: 12}}),
		barrel: contents.EncodeChest(game.Chest{{Item: "iron_pickaxe", Count: 1, Wear: 7}}),
	}
	check(t, files.Replace("shop.schem", 0o600, region.Write))
	run(t, "world", "create", "town", "--generator", "flat")
	run(t, "world", "import", "town", "shop.schem", "--at", "10,0,-5", "--rotate", "90")

	for format, args := range map[string][]string{
		"Sponge .schem, version 3": {"--format", "schem"},
		"Sponge .schem, version 2": {"--format", "schem", "--sponge", "2"},
		"Luanti .mts, version 4":   {"--format", "mts"},
	} {
		run(t, append([]string{"world", "export", "town", "out", "--from", "10,0,-5", "--to", "10,0,-4"}, args...)...)
		file, err := os.ReadFile("out")
		check(t, err)
		build, err := schematic.Read(file, schematic.Options{Degrees: 270})
		check(t, err)
		if build.Format != format || !maps.EqualFunc(build.Data, region.Data, bytes.Equal) {
			t.Errorf("%v gave a %s that holds %s", args, build.Format, build.Data)
		}
	}
}
