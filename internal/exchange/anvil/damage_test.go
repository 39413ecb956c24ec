package anvil

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/testkit/anviltest"
	"terrace.example/terrace/terrain"
)

// expectSkip holds a world to having lost chunk 0,0, and kept the [stoneChunk] at 1,0.
func (o opened) expectSkip(words string) {
	o.t.Helper()
	got := o.tally()
	if len(got.skipped) != 1 || !strings.Contains(got.skipped[0].What, words) || got.skipped[0].Chunks != 1 ||
		got.chunks != 1 || got.blocks != 1 {
		o.t.Errorf("it has %+v; want to skip %q", got, words)
	}
	if kindIn(o.cell(terrain.CellPos{}), pos(1, 1, 1)) != foreign.Undefined {
		o.t.Error("the damaged chunk defines a place")
	}
}

// good returns the [stoneChunk] at x,0.
func good(x int32) anviltest.Stored { return anviltest.Zlib.Store(x, 0, stoneChunk(x, 0)) }

func TestAChunkThatMakesNoSenseIsSkipped(t *testing.T) {
	type compound = anviltest.Compound
	inLevel := func(name string, tag anviltest.Tag) func(compound) {
		return func(chunk compound) { levelOf(chunk)[name] = tag }
	}
	inSection := func(name string, tag anviltest.Tag) func(compound) {
		return func(chunk compound) { firstSection(chunk)[name] = tag }
	}
	pastThePalette := func(width int, padded bool) func(compound) {
		indices := make([]int, sectionBlocks)
		indices[4001] = 2
		return inSection("BlockStates", anviltest.PackIndices(indices, width, padded))
	}
	named := func(name string) anviltest.List { return anviltest.List{compound{"Name": anviltest.String(name)}} }
	twice := anviltest.List{firstSection(stoneChunk(0, 0)), firstSection(stoneChunk(0, 0))}
	for _, c := range []struct {
		words  string
		damage func(compound)
	}{
		{"chunk 0,0 in r.0.0.mca has chunk 5,0 in its place", inLevel("xPos", anviltest.Int(5))},
		{"has no list of sections", inLevel("Sections", anviltest.Int(1))},
		{"has no list of sections", func(chunk compound) { clear(chunk) }},
		{"starts at section 999", inLevel("yPos", anviltest.Int(999))},
		{"is damaged: its section 0 comes twice", inLevel("Sections", twice)},
		{"section 128 is outside any world", inSection("Y", anviltest.Int(128))},
		{"has a palette of 0 blocks", inSection("Palette", anviltest.List{})},
		{"has a palette of 4097 blocks", inSection("Palette", slices.Repeat(named("a"), 4097))},
		{"has a block with no name", inSection("Palette", named(""))},
		{"longer than the limit of 2048 bytes", inSection("Palette", named(strings.Repeat("a", 3000)))},
		{"has 2040 bytes of blocks", inSection("BlockStates", make(anviltest.LongArray, 255))},
		{"has a block that its palette lacks", pastThePalette(4, true)},
		{"has a block that its palette lacks", pastThePalette(5, true)},
		{"has a block that its palette lacks", pastThePalette(5, false)},
		{"has too few blocks", inSection("Blocks", make(anviltest.ByteArray, sectionBlocks))},
	} {
		chunk := stoneChunk(0, 0)
		c.damage(chunk)
		openChunks(t, anviltest.Zlib.Store(0, 0, chunk), good(1)).expectSkip(c.words)
	}
}

func TestAChunkThatDoesNotUnpackIsSkipped(t *testing.T) {
	for _, method := range compressions {
		cut, changed := store(method, 0, 0, stoneChunk(0, 0)), store(method, 0, 0, stoneChunk(0, 0))
		cut.Packed = cut.Packed[:len(cut.Packed)-2]
		changed.Packed[0]++
		words := "is cut short"
		if method == anviltest.Uncompressed {
			words = "is damaged: its NBT is malformed"
		}
		openChunks(t, cut, good(1)).expectSkip(words)
		openChunks(t, changed, good(1)).expectSkip("is damaged")
	}
	wrongSum, custom, outside := good(0), good(0), good(0)
	wrongSum.Packed[len(wrongSum.Packed)-1]++
	openChunks(t, wrongSum, good(1)).expectSkip("invalid checksum")
	custom.Compression = 127
	openChunks(t, custom, good(1)).expectSkip("has compression 127")
	outside.External = true
	dir := writeChunks(t, outside, good(1))
	check(t, os.Remove(filepath.Join(dir, "region", "c.0.0.mcc")))
	open(t, dir).expectSkip("is kept in c.0.0.mcc, which cannot be read")
}

// changeRegion rewrites the file r.0.0.mca in place, as the game would.
func changeRegion(t *testing.T, dir string, change func(file []byte) []byte) {
	path := filepath.Join(dir, "region", "r.0.0.mca")
	file, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, change(file), 0o600))
}

func TestADamagedRegionLosesOnlyTheChunksThatItMust(t *testing.T) {
	const last = headerBytes + sectorBytes // where chunk 0,0 is
	put := func(at int, data ...byte) func([]byte) []byte {
		return func(file []byte) []byte { return slices.Replace(file, at, at+len(data), data...) }
	}
	for _, c := range []struct {
		words  string
		damage func([]byte) []byte
	}{
		{"is cut short", func(file []byte) []byte { return file[:last+20] }},
		{"is cut short", func(file []byte) []byte { return file[:last] }},
		{"is cut short", put(0, 0xff, 0xff, 0xff, 0xff)},
		{"is cut short", put(last, 0xff, 0xff, 0xff, 0xff)},
		{"is blank", put(last, 0, 0, 0, 0)},
		{"has a damaged entry", put(0, 0, 0, 1, 1)},
		{"has a damaged entry", put(0, 0, 0, 3, 0)},
		{"has chunk 1,0 in its place", put(0, 0, 0, 2, 1)},
	} {
		dir := writeChunks(t, good(1), good(0))
		changeRegion(t, dir, c.damage)
		open(t, dir).expectSkip(c.words)
	}
}

func TestTheLastChunkNeedsNoPadding(t *testing.T) {
	dir := writeChunks(t, good(0))
	changeRegion(t, dir, func(file []byte) []byte { return file[:headerBytes+prefixBytes+len(good(0).Packed)] })
	open(t, dir).expect(pos(0, 0, 0), "stone")
}

func TestFilesThatAreNoRegionsAreNamed(t *testing.T) {
	dir := writeChunks(t, good(0))
	for name, data := range map[string][]byte{
		"r.1.0.mca": nil, "r.2.0.mca": {0, 0, 2, 1}, "r.9999999.0.mca": {1}, "r.0.0.mca.bak": {1}, "r.0.0.mcr": {1},
	} {
		check(t, os.WriteFile(filepath.Join(dir, "region", name), data, 0o600))
	}
	check(t, os.Mkdir(filepath.Join(dir, "region", "r.3.0.mca"), 0o700))
	want := []foreign.Skip{
		{What: "r.2.0.mca is cut short in its header"},
		{What: "r.3.0.mca cannot be read: it is not an ordinary file"},
		{What: "r.9999999.0.mca lies beyond the edge of the world"},
		{What: "chunk 64,0 in r.2.0.mca is cut short", Chunks: 1},
	}
	if got := open(t, dir).tally(); got.blocks != 1 || !slices.Equal(got.skipped, want) {
		t.Errorf("it has %+v", got)
	}
}

func TestAChunkIsFollowedWhenTheGameMovesIt(t *testing.T) {
	dir := writeChunks(t, good(0), good(2), good(4))
	o := open(t, dir)
	o.expect(pos(0, 0, 0), "stone")
	anviltest.WriteRegions(t, filepath.Join(dir, "region"), good(0), good(4), good(6), good(2))
	o.expect(pos(32, 0, 0), "stone")
	o.expect(pos(64, 0, 0), "stone")
}

func TestARegionThatHasGoneSinceOpeningIsNamed(t *testing.T) {
	dir := writeChunks(t, good(0))
	o := open(t, dir)
	check(t, os.Remove(filepath.Join(dir, "region", "r.0.0.mca")))
	if got := o.firstColumn().Skipped; len(got) != 1 || !strings.HasPrefix(got[0].What, "r.0.0.mca cannot be read") {
		t.Errorf("it skips %+v", got)
	}
}

func TestReadingLeavesTheSourceAsItWas(t *testing.T) {
	dir := anviltest.World{Level: home, Land: anviltest.Land{Block: everywhere("stone")}}.Write(t)
	snapshot := func() (all []byte) {
		check(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
			data, _ := os.ReadFile(path)
			all = append(append(all, path...), data...)
			return err
		}))
		return all
	}
	before := snapshot()
	if open(t, dir).tally().blocks != 1 || !bytes.Equal(before, snapshot()) {
		t.Error("it has changed")
	}
}
