package schematic

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

func TestSamplesGiveTheirSizeAndCount(t *testing.T) {
	for name, want := range map[string][4]int32{
		"vox/axes.vox":                           {260, 199, 265, 12452},
		"vox/placeholder.vox":                    {2, 2, 2, 4},
		"vox/test_multiple_model_scene.vox":      {106, 16, 106, 12926},
		"vox/test_meta_chunk.vox":                {40, 40, 40, 64000},
		"schem/smallhouse1.schem":                {19, 27, 19, 3201},
		"schem/sample.schem":                     {2, 2, 2, 4},
		"schem/test_cube.schem":                  {3, 3, 3, 20},
		"mts/apple_tree.mts":                     {7, 8, 7, 85},
		"mts/apple_log.mts":                      {4, 2, 1, 5},
		"mts/emergent_jungle_tree.mts":           {7, 37, 7, 593},
		"mts/large_cactus.mts":                   {5, 7, 1, 15},
		"litematic/demo.litematic":               {3, 3, 3, 8},
		"litematic/simple.litematic":             {5, 5, 5, 101},
		"schematic/viking-house1.schematic":      {23, 25, 23, 2492},
		"structure/run_down_house_left_side.nbt": {11, 8, 11, 367},
	} {
		data, err := os.ReadFile(filepath.Join("../../../../shared/samples", name))
		if err != nil {
			t.Skip("the sample builds are not beside the project:", err)
		}
		b := must(Read(data, Options{Table: builtIn}))
		got := [4]int32{b.Size[0], b.Size[1], b.Size[2], int32(b.Placed)}
		if got != want || len(blocksOf(b)) != b.Placed || len(b.Unmapped) > 0 {
			t.Errorf("%s gives %+v; want %v", name, b.Summary, want)
		}
	}
}

// hands is one build in each format's own axes: from a white block, red lies to the right, green above
// and blue ahead, for someone who stands as that program's documentation has them.
var hands = map[string][]byte{
	// Right is +x, ahead +y and up +z. In the default palette, 1 is white, 36 red, 186 green and 211 blue.
	"vox": voxOf(150, model(2, 2, 2, 0, 0, 0, 1, 1, 0, 0, 36, 0, 0, 1, 186, 0, 1, 0, 211)),
	// Right is +x, ahead −z and up +y, and the order is y, z, x.
	"schem 2": gzipped(schemOf(2, 2, 2, 2, "air w r g b", 4, 0, 1, 2, 0, 0, 3, 0)),
	"schem 3": gzipped(schemOf(3, 2, 2, 2, "minecraft:air w r g b", 4, 0, 1, 2, 0, 0, 3, 0)),
	"schem 1": gzipped(sponge1Of(2, 2, 2, "air w r g b", []byte{4, 0, 1, 2, 0, 0, 3, 0})),
	"litematic": gzipped(litematicOf(6, 3465,
		regionOf("r", xyz(9, 9, 9), xyz(-2, 2, -2), "air w r g b", []int{4, 0, 1, 2, 0, 0, 3, 0}))),
	"schematic": gzipped(schematicOf(2, 2, 2, []byte{4, 0, 1, 2, 0, 0, 3, 0}, make([]byte, 8),
		compound("BlockIDs", text("1", "w"), text("2", "r"), text("3", "g"), text("4", "b")))),
	"structure": gzipped(structureOf(2, 2, 2, stateList("palette", "air w r g b"),
		placedAt(0, 0, 1, 1), placedAt(1, 0, 1, 2), placedAt(0, 1, 1, 3), placedAt(0, 0, 0, 4),
		placedAt(1, 0, 0, 0), placedAt(1, 1, 0, 0), placedAt(0, 1, 0, 0), placedAt(1, 1, 1, 0))),
	// Right is +x, ahead +z and up +y, and the order is z, y, x.
	"mts": mtsOf(4, 2, 2, 2, "air m:w m:r m:g m:b",
		[3]byte{1, 127}, [3]byte{2, 127}, [3]byte{3, 127}, [3]byte{0, 127},
		[3]byte{4, 127}, [3]byte{0, 127}, [3]byte{0, 127}, [3]byte{0, 127}),
}

func tableOf(text string) (*mapping.Table, error) { return builtIn.With("mine.txt", text) }

func TestNothingIsMirrored(t *testing.T) {
	table := must(tableOf("w m:w = #ffffff\nr m:r = #ff0000\ng m:g = #00ff00\nb m:b = #0000ff"))
	colours := strings.NewReplacer("W", "paint_grey_1", "R", "paint_red_4", "G", "paint_green_4", "B", "paint_blue_4")
	for name, data := range hands {
		t.Run(name, func(t *testing.T) {
			// At yaw 0, our right is +X and ahead is −Z. Each turn takes ahead to where right was.
			expect(t, data, Options{Table: table}, colours.Replace("0,0,1=W 1,0,1=R 0,1,1=G 0,0,0=B"))
			expect(t, data, Options{Table: table, Degrees: 90}, colours.Replace("0,0,0=W 0,0,1=R 0,1,0=G 1,0,0=B"))
			expect(t, data, Options{Table: table, Degrees: -90, At: terrain.BlockPos{X: -33, Y: -1, Z: -33}},
				colours.Replace("-32,-1,-32=W -32,-1,-33=R -32,0,-32=G -33,-1,-32=B"))
			expect(t, data, Options{Table: table, Air: true},
				colours.Replace("0,0,1=W 1,0,1=R 0,1,1=G 0,0,0=B 1,0,0=air 1,1,0=air 0,1,0=air 1,1,1=air"))
		})
	}
}

func TestVoxModelsArePlacedByTheirGraph(t *testing.T) {
	palette := chunk("RGBA", []byte{255, 0, 0, 255, 0, 0, 255, 255}, make([]byte, 1016))
	models := slices.Concat(model(3, 1, 1, 0, 0, 0, 1, 2, 0, 0, 2), model(1, 1, 1, 0, 0, 0, 2), palette)
	colours := strings.NewReplacer("R", "paint_red_4", "B", "paint_blue_4")
	root := slices.Concat(moved(0, 1, "4", "0 0 0"), group(1, 2, 4), moved(2, 3, "4", "0 0 0"), shape(3, 0))
	const bar = "0,0,0=R 2,0,0=B"
	for name, c := range map[string]struct {
		graph []byte
		want  string
	}{
		"frames without a graph": {nil, bar},
		"repeated":               {slices.Concat(root, moved(4, 3, "4", "0 0 5")), bar + " 0,5,0=R 2,5,0=B"},
		"overlapping":            {slices.Concat(root, moved(4, 5, "4", "-1 0 0"), shape(5, 1)), "0,0,0=B 2,0,0=B"},
		// 17 takes x to y, and y to −x. The outer turn applies to the inner move.
		"nested": {
			slices.Concat(root, moved(4, 5, "17", "0 0 1"), group(5, 6), moved(6, 3, "4", "10 0 0")),
			"0,0,11=R 2,0,11=B 0,1,2=R 0,1,0=B",
		},
		"hidden node": {slices.Concat(root, chunk("nTRN", 4, 1, "_hidden", "1", 3, -1, 0, 1, 1, "_t", "0 0 5")), bar},
		"hidden layer": {
			slices.Concat(root, chunk("nTRN", 4, 0, 3, -1, 7, 1, 1, "_t", "0 0 5"),
				chunk("LAYR", 7, 1, "_hidden", "1", -1)),
			bar,
		},
		"animated": {slices.Concat(root,
			chunk("nTRN", 4, 0, 5, -1, 0, 2, 1, "_t", "0 0 1", 2, "_f", "9", "_t", "0 0 9"),
			chunk("nSHP", 5, 0, 2, 1, 0, 0, 1, "_f", "9")), bar + " 1,1,0=B"},
	} {
		t.Run(name, func(t *testing.T) {
			b := expect(t, voxOf(200, models, c.graph), Options{}, colours.Replace(c.want))
			if b.Placed != len(strings.Fields(c.want)) {
				t.Errorf("it counts %d", b.Placed)
			}
		})
	}
	for index, want := range map[int]color.RGBA{
		2:   {255, 255, 204, 255},
		215: {0, 0, 0x33, 255},
		216: {0xee, 0, 0, 255},
		245: {0, 0, 0x11, 255},
		255: {0x11, 0x11, 0x11, 255},
	} {
		if got := defaultVoxColours()[index]; got != want {
			t.Errorf("default colour %d is %v, want %v", index, got, want)
		}
	}
}

func TestFacingsAreKeptAndTurned(t *testing.T) {
	for state, want := range map[string][2]string{
		"oak_stairs[half=bottom,facing=east,shape=straight]": {"planks_stairs:east", "planks_stairs:south"},
		"oak_door[facing=west,half=upper,open=true]":         {"door:west,open,upper", "door:open,upper"},
		"wall_torch[facing=north]":                           {"torch:north", "torch:east"},
		"torch":                                              {"torch", "torch"},
		"ladder[facing=south]":                               {"ladder:south", "ladder:west"},
		"brick_slab[type=double]":                            {"brick", "brick"},
		"stone_slab[type=double]":                            {"stone", "stone"},
		"water[level=0]":                                     {"water", "water"},
		"water[level=3]":                                     {"water:5", "water:5"},
		"furnace[facing=east]":                               {"furnace:east", "furnace:south"},
	} {
		for turns, block := range want {
			expect(t, schemOf(3, 1, 1, 1, state, 0), Options{Degrees: 90 * turns}, "0,0,0="+block)
		}
	}
	for _, c := range []struct {
		name   string
		param2 byte
		want   string
	}{
		{"stairs:stair_wood", 0, "planks_stairs"},
		{"stairs:stair_pine_wood", 1, "spruce_planks_stairs:east"},
		{"stairs:slab_cobble", 21, "cobblestone_slab:upper"},
		{"default:torch_wall", 2, "torch:west"},
		{"default:torch", 1, "torch"},
		{"default:ladder_wood", 4, "ladder:south"},
		{"doors:door_steel_b", 2, "iron_door:south,right"},
		{"doors:door_wood_c", 1, "door:open"},
		{"default:water_flowing", 5, "water:5"},
		{"default:tree", 12, "log:x"},
	} {
		expect(t, mtsOf(4, 1, 1, 1, c.name, [3]byte{0, 127, c.param2}), Options{}, "0,0,0="+c.want)
	}
	expect(t, mtsOf(4, 1, 2, 1, "doors:door_wood_b doors:hidden", [3]byte{0, 127, 1}, [3]byte{1, 127, 0}), Options{},
		"0,0,0=door:east,right 0,1,0=door:east,upper,right")
}

func TestLuantiChances(t *testing.T) {
	nodes := [][3]byte{{0, 255}, {0, 0}, {0, 1}, {0, 128}, {1, 127}, {2, 127}}
	for version, want := range map[int]string{
		1: "1,0,0=stone 2,0,0=stone 3,0,0=stone",
		2: "3,0,0=stone",
		3: "3,0,0=stone",
		4: "2,0,0=stone",
	} {
		expect(t, mtsOf(version, 6, 1, 1, "default:stone ignore air", nodes...), Options{Air: true},
			"0,0,0=stone 5,0,0=air "+want)
	}
}

func TestUnmappedBlocksStandOutAndAreListed(t *testing.T) {
	data := schemOf(2, 5, 1, 1, "cave_air mod:gadget[lit=true] mod:gadget[lit=false] gizmo mod:unused", 0, 1, 2, 3, 0)
	b := expect(t, data, Options{}, "0,0,0=stand_in 1,0,0=stand_in 2,0,0=stand_in")
	if !slices.Equal(b.Unmapped, []string{"minecraft:gizmo", "mod:gadget"}) || b.StandIns != 3 {
		t.Errorf("%+v", b.Summary)
	}
	table := must(tableOf("# Mine.\r\n\"Gizmo\"\u00a0= 'Lamp' # bright\r\n[mod]\r\ngad* = slab:upper\r\n"))
	b = expect(t, data, Options{Table: table}, "0,0,0=slab:upper 1,0,0=slab:upper 2,0,0=lamp")
	if len(b.Unmapped) > 0 {
		t.Errorf("%+v", b.Summary)
	}
}

// badFile is a file, and a part of the reason why it is refused.
type badFile struct {
	data []byte
	want string
}

func TestBadFilesAreNamedInLittleMemory(t *testing.T) {
	one := model(1, 1, 1, 0, 0, 0, 1)
	doubling := slices.Concat(model(1, 1, 1), shape(40, 0))
	for id := range 40 {
		doubling = append(doubling, group(id, id+1, id+1)...)
	}
	crowded := slices.Concat(model(64, 64, 64, make([]byte, 1<<20)...), shape(1, 0),
		group(0, slices.Repeat([]any{1}, 300)...))
	for i, c := range append(badMinecraftFiles(), []badFile{
		{nil, "empty"},
		{[]byte("hello"), "no known format"},
		{[]byte("PK\x03\x04"), "zip"},
		{gzipped([]byte("hello")), "not NBT"},
		{gzipped(compound("", compound("Data"))), "not a build"},
		{voxOf(300, one), "version 300"},
		{schemOf(4, 1, 1, 1, "stone", 0), "version 4 "},
		{mtsOf(5, 1, 1, 1, "air"), "version 5 "},
		{voxOf(150), "no blocks"},
		{schemOf(3, 1, 1, 1, "air", 0), "no blocks"},
		{schemOf(3, 2, 1, 1, "stone", 0), "truncated"},
		{schemOf(3, 1, 1, 1, "stone", 7), "palette lacks"},
		{mtsOf(4, 1, 1, 1, "air", [3]byte{3}), "only 1 names"},
		{voxOf(150, one, moved(0, 1, "0", ""), shape(1, 0)), "not a rotation"},
		{voxOf(150, one, shape(0, 5)), "model 5"},
		{voxOf(150, one, group(0, 0)), "loop"},
		{voxOf(150, model(1, 1, 1), chunk("SIZE", 1, 1, 1), chunk("XYZI", 1000)), "claims more than it holds"},
		{voxOf(150, chunk("SIZE", 1, 1, 1), chunk("XYZI", 1<<30)), "limit"},
		{voxOf(150, model(1<<30, 1, 1)), "limit"},
		{voxOf(150, one, moved(0, 1, "4", "2000000000 0 0"), shape(1, 0)), "limit"},
		{voxOf(150, bytes.ReplaceAll(doubling, shape(40, 0), group(40))), "limit"},
		{voxOf(150, crowded), "limit"},
		{schemOf(2, 65535, 65535, 65535, "stone", 0), "65535×65535×65535"},
		{gzipped(schemOf(2, 1, 1, 1, "stone", make([]byte, 24<<20)...)), "limit"},
		{gzipped(compound("", tag(7, "BlockData", int32(1<<31-1)))), "limit"},
		{gzipped(compound("", tag(11, "Offset", int32(-1)))), "limit"},
		{gzipped(compound("", tag(9, "Entities", byte(10), int32(1<<30)))), "limit"},
		{gzipped(bytes.Repeat(tag(10, "a"), 1<<20)), "deeper"},
		{mtsOf(4, 30000, 30000, 30000, "air"), "limit"},
		// These are cut short, so to read past their headers would find them truncated.
		{bytes.TrimSuffix(schemOf(2, 8192, 1, 8192, "stone"), []byte{0}), "limit of 32768 cells"},
		{schemOf(3, 8192, 1, 8192, "stone")[:70], "limit of 32768 cells"},
		{mtsOf(4, 8192, 1, 8192, "air")[:12], "limit of 32768 cells"},
		{mtsOf(4, 400, 400, 400, "air", [3]byte{}), "truncated"},
		{mtsOf(4, 1, 1, 1, "air", make([][3]byte, 1000)...), "limit"},
	}...) {
		var before, after goruntime.MemStats
		goruntime.ReadMemStats(&before)
		_, err := Read(c.data, Options{Table: builtIn})
		goruntime.ReadMemStats(&after)
		taken := after.TotalAlloc - before.TotalAlloc
		if err == nil || !strings.Contains(err.Error(), c.want) || taken > 8<<20 {
			t.Errorf("file %d gave %v in %d bytes; want %q", i, err, taken, c.want)
		}
	}
	for _, options := range []Options{{Degrees: 45}, {At: terrain.BlockPos{X: terrain.Edge}}} {
		if _, err := Read(hands["vox"], options); err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}

func TestAFileCutAnywhereIsTruncated(t *testing.T) {
	for name, data := range hands {
		for n := 1; n < len(data); n++ {
			_, err := Read(data[:n], Options{Table: builtIn})
			if err == nil || !strings.Contains(err.Error(), "truncated") {
				t.Errorf("%d of the %d bytes of a %s gave %v", n, len(data), name, err)
			}
		}
	}
}

func fuzz(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed, uint8(1))
	}
	f.Fuzz(checkAnyFile)
}

func checkAnyFile(t *testing.T, data []byte, turns uint8) {
	b, err := Read(data, Options{Table: builtIn, Degrees: 90 * int(turns)})
	if err != nil || len(b.cells) > 8 {
		return
	}
	blocks := blocksOf(b)
	for at, saved := range b.Data {
		if !bytes.Equal(checkedContents(blocks[at], saved), saved) {
			t.Fatalf("%v holds %q", blocks[at], saved)
		}
	}
	box := terrain.Box{Max: terrain.BlockPos{X: b.Size[0] - 1, Y: b.Size[1] - 1, Z: b.Size[2] - 1}}
	for at := range blocks {
		if !box.Contains(at) || len(blocks) != b.Placed {
			t.Fatalf("%v is one of %d blocks in %+v", at, len(blocks), b.Summary)
		}
	}
}

func FuzzVox(f *testing.F) {
	fuzz(f, hands["vox"],
		voxOf(200, model(3, 1, 1, 2, 0, 0, 9), moved(0, 1, "17", "1 2 3"), group(1, 2, 2), shape(2, 0),
			chunk("LAYR", 0, 1, "_hidden", "0", -1)))
}

func FuzzSchem(f *testing.F) {
	fuzz(f, hands["schem 2"], fuzzSeeds("Sponge 2")[0], fuzzSeeds("Sponge 3")[1],
		schemOf(2, 2, 1, 1, "air oak_door[facing=east,half=upper]", 0, 1),
		schemOf(3, 1, 1, 2, "water[level=9] terrace:slab/upper", 0, 1))
}

func FuzzMTS(f *testing.F) {
	fuzz(f, hands["mts"], mtsOf(2, 1, 2, 1, "doors:door_wood_c doors:hidden", [3]byte{0, 255, 1}, [3]byte{1, 255, 0}))
}
