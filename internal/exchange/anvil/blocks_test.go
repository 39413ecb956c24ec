package anvil

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/testkit/anviltest"
	"terrace.example/terrace/terrain"
)

var palettedVersions = []int{
	anviltest.Version113, anviltest.Version115, anviltest.Version116, anviltest.Version118, anviltest.Version121,
	anviltest.Version263,
}

// scatter gives each place one of some numbers, in a way that any swap of axes would change.
func scatter(at terrain.BlockPos, numbers int) int {
	return int(uint32(at.X*7+at.Y*256+at.Z*16*3+at.X*at.Z) % uint32(numbers))
}

func TestEveryBlockKeepsItsPlaceInEveryVersion(t *testing.T) {
	states := []string{"", "stone", "ladder[facing=east]", "cave_air", "oak_log[axis=x]", "water[level=3]", "sand"}
	for _, version := range palettedVersions {
		land := anviltest.Land{
			Version: version, Box: box(-515, 29, 509, -510, 49, 514), // across four regions
			Block: func(at terrain.BlockPos) string { return states[scatter(at, len(states))] },
		}
		o := openLand(t, land)
		o.expectLand(land)
		if got := o.tally(); got.chunks != 4 || got.skipped != nil || len(o.world.Tiles()) != 4 {
			t.Errorf("version %d has %+v", version, got)
		}
	}
}

func TestIndicesOfEveryWidthAreReadInBothPackings(t *testing.T) {
	for _, version := range []int{anviltest.Version115, anviltest.Version116} {
		for _, size := range []int{2, 16, 17, 33, 65, 256, 257, 513, 1025, 4096} {
			index := func(at terrain.BlockPos) int { return int(at.Y*256+at.Z*16+at.X) * 2731 % 4096 % size }
			names := []string{"stone", "sand", "dirt", "glass", "gravel"}
			o := openLand(t, anviltest.Land{
				Version: version, Box: box(0, 0, 0, 15, 15, 15),
				Block: func(at terrain.BlockPos) string {
					return fmt.Sprintf("%s[n=%d]", names[index(at)%5], index(at))
				},
			})
			var kinds []foreign.Kind
			for _, name := range names {
				kinds = append(kinds, o.kindOf(name))
			}
			cell := o.cell(terrain.CellPos{})
			for at := range places(box(0, 0, 0, 15, 15, 15)) {
				if kindIn(cell, at) != kinds[index(at)%5] {
					t.Fatalf("version %d with a palette of %d is wrong at %v", version, size, at)
				}
			}
		}
	}
}

func TestIndicesMayBeWiderThanTheirPaletteNeeds(t *testing.T) {
	land := anviltest.Land{
		Version: anviltest.Version116, Box: box(0, 0, 0, 15, 15, 15), Block: only(pos(0, 0, 0), "sand"),
	}
	indices := slices.Repeat([]int{1}, sectionBlocks)
	indices[0] = 0
	for _, padded := range []bool{false, true} {
		chunk := land.Chunk(0, 0)
		firstSection(chunk)["BlockStates"] = anviltest.PackIndices(indices, 6, padded)
		openChunks(t, anviltest.Zlib.Store(0, 0, chunk)).expectLand(land)
	}
}

func TestNumberedBlocksHaveTheirDataAndHighBits(t *testing.T) {
	numbers := []string{"", "1", "35:14", "17:6", "1234:3", "255"}
	states := []string{"", "stone", "red_wool", "birch_log[axis=x]", "id:1234", "structure_block"}
	land := anviltest.Land{
		Version: anviltest.Version112, Box: box(-3, 10, -3, 3, 20, 3),
		Block: func(at terrain.BlockPos) string { return numbers[scatter(at, len(numbers))] },
	}
	o := openLand(t, land)
	land.Block = func(at terrain.BlockPos) string { return states[scatter(at, len(numbers))] }
	o.expectLand(land)
}

func TestOldBlocksTakeTheirLookFromTheirOtherHalfOrTheirEntity(t *testing.T) {
	blocks := map[terrain.BlockPos][2]string{
		pos(1, 31, 1): {"64:5", "oak_door[facing=south,half=lower,hinge=right,open=true]"},
		pos(1, 32, 1): {"64:9", "oak_door[facing=south,half=upper,hinge=right,open=true]"},
		pos(2, 15, 1): {"175:3", "large_fern[half=lower]"},
		pos(2, 16, 1): {"175:8", "large_fern[half=upper]"},
		pos(3, 20, 1): {"26:8", "blue_bed[facing=south,part=head]"},
		pos(4, 20, 1): {"26:8", "red_bed[facing=south,part=head]"},
		pos(5, 20, 1): {"140", "potted_cactus"},
	}
	land := anviltest.Land{
		Version: anviltest.Version112, Box: box(0, 15, 0, 5, 32, 1),
		Block: func(at terrain.BlockPos) string { return blocks[at][0] },
		Entities: map[terrain.BlockPos]anviltest.Compound{
			pos(3, 20, 1): {"color": anviltest.Int(11)},
			pos(5, 20, 1): {"Item": anviltest.String("minecraft:cactus")},
		},
	}
	o := openLand(t, land)
	land.Block = func(at terrain.BlockPos) string { return blocks[at][1] }
	o.expectLand(land)
}

func TestEachChunkOfAWorldIsReadByItsOwnVersion(t *testing.T) {
	slab := func(version int, x, z int32, state string) anviltest.Stored {
		at := pos(16*x, 5, 16*z)
		land := anviltest.Land{Version: version, Box: terrain.BoxOf(at, at), Block: only(at, state)}
		return land.Chunks()[0]
	}
	o := openChunks(t, slab(anviltest.Version112, 0, 0, "44"), slab(anviltest.Version113, 1, 0, "stone_slab"),
		slab(anviltest.Version115, 0, 1, "stone_slab"), slab(anviltest.Version121, 1, 1, "stone_slab"))
	o.expect(pos(0, 5, 0), "smooth_stone_slab")
	o.expect(pos(16, 5, 0), "smooth_stone_slab")
	o.expect(pos(0, 5, 16), "stone_slab")
	o.expect(pos(16, 5, 16), "stone_slab")
	deep := o.cell(terrain.CellPos{Y: -1})
	if kindIn(deep, pos(0, -1, 0)) != foreign.Undefined || kindIn(deep, pos(16, -1, 16)) != foreign.Air {
		t.Error("only the chunk from after 1.18 should go below 0")
	}
}

func TestAChunkDefinesItsWholeHeightAndNoMore(t *testing.T) {
	for _, c := range []struct {
		version             int
		low, high           int32
		bottomCell, topCell int32
	}{
		{anviltest.Version116, 70, 70, 0, 7},
		{anviltest.Version121, -64, 319, -2, 9},
		{anviltest.Version121, -2032, 2031, -64, 63},
	} {
		ends := func(at terrain.BlockPos) string {
			return map[int32]string{c.low: "sand", c.high: "sand"}[at.Y]
		}
		o := openLand(t, anviltest.Land{Version: c.version, Box: box(0, c.low, 0, 0, c.high, 0), Block: ends})
		o.expect(pos(0, c.low, 0), "sand")
		o.expect(pos(0, c.high, 0), "sand")
		o.expect(pos(1, 200, 1), "")
		heights := o.firstColumn().Heights
		if heights[0] != c.topCell || len(heights) != int(c.topCell-c.bottomCell+1) {
			t.Errorf("%+v has the heights %v", c, heights)
		}
		for _, at := range []terrain.BlockPos{{X: 16}, {Y: 32*c.topCell + 32}, {Y: -terrain.Edge}, {X: terrain.Edge}} {
			if kindIn(o.cell(at.Cell(0)), at) != foreign.Undefined {
				t.Errorf("%+v defines %v", c, at)
			}
		}
	}
}

func TestOnlyFinishedChunksAreRead(t *testing.T) {
	for _, c := range []struct {
		version        int
		status, before string
		finished       bool
	}{
		{anviltest.Version113, "fullchunk", "", true},
		{anviltest.Version113, "mobs_spawned", "", true},
		{anviltest.Version113, "liquid_carved", "", false},
		{anviltest.Version116, "features", "", false},
		{anviltest.Version121, "carvers", "", false},
		{anviltest.Version121, "empty", "minecraft:spawn", true},
		{anviltest.Version118, "empty", "heightmaps", true},
		{anviltest.Version118, "empty", "features", false},
	} {
		chunk := anviltest.Land{Version: c.version, Status: c.status, Block: everywhere("stone")}.Chunk(0, 0)
		if c.before != "" {
			chunk["below_zero_retrogen"] = anviltest.Compound{"target_status": anviltest.String(c.before)}
		}
		want := tally{unfinished: 1}
		if c.finished {
			want = tally{blocks: 1, chunks: 1}
		}
		if got := openChunks(t, anviltest.Zlib.Store(0, 0, chunk)).tally(); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

func TestWhatVanishesUnderWaterLeavesWater(t *testing.T) {
	for state, want := range map[string]terrain.Block{
		"bubble_column[drag=true]": water, "barrier[waterlogged=true]": water, "light[level=9,waterlogged=true]": water,
		"barrier[waterlogged=false]": terrain.Air, "structure_void": terrain.Air,
	} {
		o := openLand(t, anviltest.Land{Version: anviltest.Version116, Block: everywhere(state)})
		kind := kindIn(o.cell(terrain.CellPos{}), pos(0, 0, 0))
		if got := o.kinds.Matches()[kind].Block; got != want || !kind.IsBlock() {
			t.Errorf("%s becomes %v", state, got)
		}
	}
}

func TestColumnsReadTheSameInAnyOrderWithFewFilesOpen(t *testing.T) {
	names := strings.Fields("stone sand dirt")
	var chunks []anviltest.Stored
	const regions = 2 * keptColumns
	for i := range int32(regions) {
		at := pos(512*i, 16*(i%4), 0)
		land := anviltest.Land{Version: anviltest.Version116, Box: terrain.BoxOf(at, at), Block: everywhere(names[i%3])}
		chunks = append(chunks, land.Chunks()...)
	}
	o := openChunks(t, chunks...)
	for step := range int32(3 * regions) {
		i := step * step % regions
		o.expect(pos(512*i, 16*(i%4), 0), names[i%3])
		o.expect(pos(512*i, 16*((i+1)%4), 0), "")
	}
	if r := o.reader.(*reader); len(r.regions) > keptRegions || len(r.columns) > keptColumns {
		t.Errorf("it keeps %d files and %d columns", len(r.regions), len(r.columns))
	}
}

func TestARegionMovesWithTheNameOfItsFile(t *testing.T) {
	dir := t.TempDir()
	chunk := anviltest.Land{Block: everywhere("sand")}.Chunk(0, 0)
	anviltest.WriteRegions(t, filepath.Join(dir, "region"), anviltest.Zlib.Store(-32, 64, chunk))
	open(t, dir).expect(pos(-512, 0, 1024), "sand")
}
