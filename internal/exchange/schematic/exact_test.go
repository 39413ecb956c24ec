package schematic

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/level/block"
	"github.com/Tnze/go-mc/nbt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

func named(name string) terrain.Block {
	b, ok := terrain.BlockNamed(name)
	if !ok {
		panic("there is no " + name)
	}
	return b
}

func unzipped(data []byte) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data)))))
}

var (
	shopChest = contents.EncodeChest(game.Chest{
		3: {Item: "sand", Count: 12}, 4: {Item: "iron_pickaxe", Count: 1, Wear: 9}, 26: {Item: "mod_gem", Count: 2},
	})
	shopSign = contents.EncodeSign(contents.Sign{Front: "Café 😀\n\"§4\"", Back: "\n面包"})
)

// shop has two paints that the other games lack, a chest and a sign.
func shop(format string) (*Region, map[terrain.BlockPos]terrain.Block) {
	low := terrain.BlockPos{X: -1, Y: 5, Z: 31}
	chest, sign := low.Offset(1, 0, 1), low.Offset(2, 1, 0)
	blocks := map[terrain.BlockPos]terrain.Block{
		low: named("paint_red_4"), low.Offset(1, 0, 0): named("paint_red_5"), low.Offset(2, 0, 0): named("stone"),
		chest: named("chest"), sign: builtIn.FromMinecraft("oak_wall_sign[facing=east]").Block,
	}
	region := regionWith(terrain.Box{Min: low, Max: low.Offset(2, 1, 1)}, format, blocks)
	region.Data = map[terrain.BlockPos][]byte{chest: shopChest, sign: shopSign}
	return region, blocks
}

func TestChestsAndSignsComeBackExactly(t *testing.T) {
	for _, format := range []string{"schem", "schem 2", "mts"} {
		region, blocks := shop(format)
		file := written(region)
		b := must(Read(file, Options{At: region.box.Min}))
		if !maps.Equal(blocksOf(b), blocks) || !maps.EqualFunc(b.Data, region.Data, bytes.Equal) {
			t.Errorf("%s gives %v, which hold %s", format, blocksOf(b), b.Data)
		}
		if !bytes.Equal(file, written(region)) {
			t.Errorf("%s differs the second time", format)
		}
	}
}

func TestApproximatedBlocksAreCounted(t *testing.T) {
	paint, stone := named("paint_red_4"), named("stone")
	blocks := map[terrain.BlockPos]terrain.Block{{X: 0}: paint, {X: 1}: paint, {X: 2}: stone}
	for format, want := range map[string]int{"schem": 2, "mts": 2, "vox": 1} {
		region := regionWith(terrain.Box{Max: terrain.BlockPos{X: 9}}, format, blocks)
		written(region)
		if region.Approximated() != want {
			t.Errorf("%s approximates %d, want %d", format, region.Approximated(), want)
		}
	}
}

// The decoder of another library reads these, and gives each tag's type in the Go type of its value.
func TestSchemHasTheTagsThatWorldEditRequires(t *testing.T) {
	for format, want := range map[string][]string{
		"schem": {
			`{Schematic:{Version:3,DataVersion:3700,Width:3S,Height:2S,Length:2S,Offset:[I;0I,0I,0I],`,
			`Blocks:{Palette:{"minecraft:air":0,`, `,Data:[B;`,
			`BlockEntities:[{Id:"minecraft:chest",Pos:[I;1I,0I,1I],Data:` +
				`{Items:[{Slot:3B,id:"minecraft:sand",Count:12B},`,
			`{Id:"minecraft:sign",Pos:[I;2I,1I,0I],Data:{front_text:` +
				`{messages:['{"text":"Café ` + "\xed\xa0\xbd\xed\xb8\x80",
			`back_text:{messages:['{"text":""}','{"text":"面包"}','{"text":""}','{"text":""}'],color:black,`,
		},
		"schem 2": {
			`{Version:2,DataVersion:3700,Width:3S,Height:2S,Length:2S,Offset:[I;0I,0I,0I],`,
			`,Palette:{"minecraft:air":0,`, `,BlockData:[B;`,
			`BlockEntities:[{Id:"minecraft:chest",Pos:[I;1I,0I,1I],Items:[{Slot:3B,id:"minecraft:sand",Count:12B},`,
			`{Id:"minecraft:sign",Pos:[I;2I,1I,0I],front_text:{`, `Text4:'{"text":""}'`,
		},
	} {
		region, _ := shop(format)
		file := unzipped(written(region))
		var tags nbt.StringifiedMessage
		root := must(nbt.NewDecoder(bytes.NewReader(file)).Decode(&tags))
		for _, part := range want {
			if !strings.Contains(string(tags), part) {
				t.Errorf("%s lacks %s in %s", format, part, tags)
			}
		}
		var flat struct {
			PaletteMax int
			Palette    map[string]int
		}
		must(0, nbt.Unmarshal(file, &flat))
		if (root == "Schematic") != region.Sponge2 || flat.PaletteMax != len(flat.Palette) {
			t.Errorf("%s has the root %q, and %+v", format, root, flat)
		}
	}
}

func TestSchemPaletteHasOnlyMinecraftsOwnBlocks(t *testing.T) {
	blocks := map[terrain.BlockPos]terrain.Block{}
	for b := terrain.Keep + 1; int(b) < terrain.BuiltInBlocks(); b++ {
		blocks[terrain.BlockPos{X: int32(b)}] = b
	}
	box := terrain.Box{Max: terrain.BlockPos{X: int32(terrain.BuiltInBlocks())}}
	var file struct{ Palette map[string]int }
	must(0, nbt.Unmarshal(unzipped(export(box, "schem 2", blocks)), &file))
	for state := range file.Palette {
		// The library's list is that of 1.20.2, after which only grass was renamed.
		name, _, _ := strings.Cut(state, "[")
		if block.FromID[name] == nil && name != "minecraft:short_grass" {
			t.Errorf("Minecraft 1.20.4 has no %s", state)
		}
	}
	if len(file.Palette) < 1000 {
		t.Errorf("there are only %d states", len(file.Palette))
	}
}

func TestTheExactRecordIsIgnoredOnceAnotherProgramHasChangedTheFile(t *testing.T) {
	schem, blocks := shop("schem")
	mts, _ := shop("mts")
	edited := func(file []byte, from, to string) []byte {
		if !bytes.Contains(file, []byte(from)) {
			t.Fatalf("the file has no %q", from)
		}
		return bytes.Replace(file, []byte(from), []byte(to), 1)
	}
	plain := unzipped(written(schem))
	afterBlocks := string(tag(9, "BlockEntities"))
	wider := all(tag(2, "Width", 2), tag(2, "Height", 3))
	for name, file := range map[string][]byte{
		"palette": edited(plain, "minecraft:stone", "minecraft:glass"),
		"size":    edited(plain, string(all(tag(2, "Width", 3), tag(2, "Height", 2))), string(wider)),
		"blocks":  edited(plain, "\x00\x00"+afterBlocks, "\x00\x01"+afterBlocks),
		"sign":    edited(plain, `{"text":"Caf`, `{"text":"Tea`),
		"names":   edited(written(mts), "default:stone", "default:glass"),
	} {
		b := must(Read(file, Options{At: schem.box.Min}))
		holdsExact := slices.ContainsFunc(slices.Collect(maps.Values(b.Data)), func(saved []byte) bool {
			return bytes.Equal(saved, shopChest)
		})
		if blocksOf(b)[schem.box.Min] == blocks[schem.box.Min] || holdsExact || len(b.Unmapped) > 0 {
			t.Errorf("with its %s changed, it gives %v, which hold %s", name, blocksOf(b), b.Data)
		}
	}
}

func TestMinecraftsOwnBlockEntitiesHoldTheText(t *testing.T) {
	for _, format := range []string{"schem", "schem 2"} {
		region, _ := shop(format)
		file := bytes.Replace(unzipped(written(region)), []byte(exactTag), []byte("Ignored"), 1)
		b := must(Read(file, Options{}))
		sign := must(contents.DecodeSign(b.Data[terrain.BlockPos{X: 2, Y: 1}]))
		chest := must(contents.DecodeChest(b.Data[terrain.BlockPos{X: 1, Z: 1}]))
		want := game.Chest{3: {Item: "sand", Count: 12}, 4: {Item: "iron_pickaxe", Count: 1}}
		if sign != (contents.Sign{Front: "Café 😀\n\"\"", Back: "\n面包"}) || chest != want {
			t.Errorf("%s holds %s", format, b.Data)
		}
	}
}

func TestExportsWithTerracesOwnNamesStillImport(t *testing.T) {
	const want = "0,0,0=paint_red_4 1,0,0=door:east,open,upper"
	const states = "terrace:paint_red_4 terrace:door/east-open-upper"
	expect(t, schemOf(3, 2, 1, 1, states, 0, 1), Options{}, want)
	expect(t, mtsOf(4, 2, 1, 1, states, [3]byte{0, 127}, [3]byte{1, 127}), Options{}, want)
}

// withRecord returns an .mts of two stones, with a record that has the right checksum and some other entries.
func withRecord(entries []byte) []byte {
	body := mtsOf(4, 2, 1, 1, "default:stone", [3]byte{0, 127}, [3]byte{0, 127})
	return all(body, []byte(exactTag), compound("", tag(4, "Checksum", checksum(body)), entries))
}

func ownNames(names ...any) []byte { return tag(9, "Names", byte(8), int32(len(names)), big(names...)) }

var forgedRecord = all(ownNames("chest", "mod_gem"), array("Places", 1, 2), list("Contents",
	all(number("Place", 0), array("Value", []byte(`[{"slot":0,"item":"iron_pickaxe","count":255}]`)...)),
	all(number("Place", 1), array("Value", shopChest...))))

func TestAnExactRecordIsNotTrusted(t *testing.T) {
	b := must(Read(withRecord(forgedRecord), Options{}))
	want := map[terrain.BlockPos][]byte{{}: contents.EncodeChest(game.Chest{{Item: "iron_pickaxe", Count: 1}})}
	if !maps.EqualFunc(b.Data, want, bytes.Equal) || !slices.Equal(b.Unmapped, []string{"terrace:mod_gem"}) {
		t.Errorf("%+v holds %s", b.Summary, b.Data)
	}
	whole := withRecord(forgedRecord)
	for want, file := range map[string][]byte{
		"does not fit": withRecord(all(ownNames("sand"), array("Places", 1))),
		"damaged":      withRecord(all(ownNames("sand"), array("Places", 1, 2))),
		"truncated":    whole[:len(whole)-3],
		"limit":        withRecord(array("Places", make([]byte, 2*maxOtherArray)...)),
	} {
		if _, err := Read(file, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzExactRecord(f *testing.F) {
	f.Add(forgedRecord)
	f.Fuzz(func(t *testing.T, entries []byte) { checkAnyFile(t, withRecord(entries), 1) })
}
