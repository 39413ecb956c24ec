package schematic

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// export writes some blocks, and all else in a box as air.
func export(box terrain.Box, format string, blocks map[terrain.BlockPos]terrain.Block) []byte {
	return written(regionWith(box, format, blocks))
}

// regionWith also takes the format "schem 2".
func regionWith(box terrain.Box, format string, blocks map[terrain.BlockPos]terrain.Block) *Region {
	cells := map[terrain.CellPos]*terrain.Cell{}
	for at, block := range blocks {
		if cells[at.Cell(0)] == nil {
			cells[at.Cell(0)] = new(terrain.Cell)
		}
		x, y, z := at.Local(0)
		cells[at.Cell(0)].Set(x, y, z, block)
	}
	region := must(NewRegion(box, strings.TrimSuffix(format, " 2")))
	region.Sponge2 = format == "schem 2"
	for pos, cell := range cells {
		region.Add(pos, cell)
	}
	return region
}

func written(region *Region) []byte {
	var out bytes.Buffer
	must(0, region.Write(&out))
	return out.Bytes()
}

func TestRoundTripKeepsWhatTheFormatCanHold(t *testing.T) {
	for _, format := range []string{"vox", "schem", "schem 2", "mts"} {
		for i, size := range [][3]int32{{40, 30, 30}, {601, 3, 258}, {9, 300, 11}} {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			low := terrain.BlockPos{X: -33, Y: -2, Z: terrain.Edge - 300}
			box := terrain.Box{Min: low, Max: low.Offset(size[0]-1, size[1]-1, size[2]-1)}
			var choice []terrain.Block
			for b := terrain.Keep + 1; int(b) < terrain.BuiltInBlocks(); b++ {
				if format != "vox" || b.IsPaint() && b != terrain.Paint(uint8(i)) { // a .vox has 255 colours
					choice = append(choice, b)
				}
			}
			blocks := map[terrain.BlockPos]terrain.Block{box.Min: choice[0], box.Max: choice[1]}
			for _, b := range choice {
				at := box.Min
				for blocks[at] != terrain.Air {
					at = low.Offset(random.Int32N(size[0]), random.Int32N(size[1]), random.Int32N(size[2]))
				}
				blocks[at] = b
			}
			b := must(Read(export(box, format, blocks), Options{At: low, Table: builtIn}))
			if got := blocksOf(b); !maps.Equal(got, blocks) || b.Size != size {
				for at, want := range blocks {
					if got[at] != want {
						t.Fatalf("%s of %v: %v is %v, want %v", format, size, at, got[at], want)
					}
				}
				t.Fatalf("%s of %v: %+v", format, size, b.Summary)
			}
		}
	}
}

func TestVoxTakesTheNearestColourWhenItHasNoRoom(t *testing.T) {
	grass, _ := terrain.BlockNamed("grass")
	blocks := map[terrain.BlockPos]terrain.Block{{X: 256}: grass, {X: 257}: grass}
	for i := range int32(terrain.Paints) {
		blocks[terrain.BlockPos{X: i}] = terrain.Paint(uint8(i))
	}
	file := export(terrain.Box{Max: terrain.BlockPos{X: 257}}, "vox", blocks)
	got := blocksOf(must(Read(file, Options{Table: builtIn})))
	changed := 0
	for at, block := range blocks {
		if got[at] != terrain.NearestPaint(block.Info().Colour) {
			changed++
		}
	}
	if len(got) != len(blocks) || changed != 2 {
		t.Errorf("%d blocks came back, %d of them in another colour", len(got), changed)
	}
}

func TestExportLimits(t *testing.T) {
	for format, far := range map[string]terrain.BlockPos{
		"vox":   {X: 999, Y: 999, Z: 999},
		"schem": {X: 65535},
		"mts":   {Z: 32767},
	} {
		if _, err := NewRegion(terrain.Box{Max: far}, format); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s to %v gave %v", format, far, err)
		}
	}
}
