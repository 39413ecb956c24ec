package terrain_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/land/noise"
	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/terrain"
)

// world reads a generator's blocks.
type world struct {
	terrain.Generator
	cells map[terrain.CellPos]*terrain.Cell
}

func newWorld(t *testing.T, recipe terrain.Recipe) world {
	gen, err := terrain.NewGenerator(recipe)
	if err != nil {
		t.Fatal(err)
	}
	return world{gen, map[terrain.CellPos]*terrain.Cell{}}
}

func (w world) cell(pos terrain.CellPos) *terrain.Cell {
	if w.cells[pos] == nil {
		w.cells[pos] = new(terrain.Cell)
		w.Generate(w.cells[pos], pos)
	}
	return w.cells[pos]
}

func (w world) block(x, y, z int32, lod terrain.LOD) terrain.Block {
	p := terrain.BlockPos{X: x, Y: y, Z: z}
	return w.cell(p.Cell(lod)).At(p.Local(lod))
}

// top returns the height in metres of the highest block that matches, and that block.
func (w world) top(x, z int32, lod terrain.LOD, match func(terrain.Block) bool) (int32, terrain.Block) {
	column := terrain.BlockPos{X: x, Z: z}.Cell(lod).Column()
	_, high := w.Bounds(column)
	for y := column.Cell(high + 1).Origin().Y; ; y -= 1 << lod {
		if b := w.block(x, y-1, z, lod); match(b) {
			return y, b
		}
	}
}

// surface returns the cells in and under the surface of columns that are scattered around a place.
func (w world) surface(around int32, columns int, lod terrain.LOD) (cells []terrain.CellPos) {
	for i := range int32(columns) {
		at := terrain.BlockPos{X: around + i*7919%24001 - 12000, Z: -around + i*5407%23003 - 11500}
		column := at.Cell(lod).Column()
		low, high := w.Bounds(column)
		for y := low - 2; y <= high+1; y++ {
			cells = append(cells, column.Cell(y))
		}
	}
	return cells
}

// digest depends on the blocks' names and places, and not on how a cell holds them.
func digest(cell *terrain.Cell, pos terrain.CellPos) (sum uint64) {
	var mask terrain.Mask
	for _, b := range cell.Palette() {
		cell.Find(&mask, b)
		if mask.Count() > 0 {
			h := xxh3.HashString(fmt.Sprint(pos, b))
			for _, column := range &mask {
				h = (h ^ h>>31 + uint64(column)) * 0x9e3779b97f4a7c15
			}
			sum += h
		}
	}
	return sum
}

// A released generator version makes the same blocks for ever. Never update these to make a test
// pass: add a version.
func TestGoldenHashes(t *testing.T) {
	for _, kernel := range noise.Kernels() {
		var text strings.Builder
		for _, c := range []struct {
			generator, seed string
			around          int32
		}{
			{"flat", "0", 0},
			{"hills", "42", 0},
			{"hills", "-18446744073709551617", terrain.Edge - 20000},
			{"hills", "зерно", 20000 - terrain.Edge},
		} {
			w := newWorld(t, terrain.Recipe{Generator: c.generator, Version: 1, Seed: c.seed, Kernel: kernel.Name()})
			cell := new(terrain.Cell)
			spawn, yaw := w.Spawn()
			fmt.Fprintf(&text, "%s 1, seed %s: spawn %v facing %d\n", c.generator, c.seed, spawn, yaw)
			for lod := range terrain.MaxLOD + 1 {
				sum := uint64(0)
				for _, pos := range w.surface(c.around, 96>>min(lod, 3), lod) {
					w.Generate(cell, pos)
					sum += digest(cell, pos)
				}
				fmt.Fprintf(&text, "\tlevel %d around %d: %016x\n", lod, c.around, sum)
			}
		}
		golden.Check(t, "testdata/hashes.txt", text.String())
	}
}

func TestOrderAndThreadsChangeNoBlock(t *testing.T) {
	one, many := newWorld(t, terrain.Recipe{Version: 1, Seed: "1"}), newWorld(t, terrain.Recipe{Version: 1, Seed: "1"})
	cells := append(one.surface(0, 40, 0), one.surface(0, 20, 2)...)
	wantSameInAnyOrder(t, one, many, cells)
}

// wantSameInAnyOrder makes some cells in turn in one world, and shuffled on several goroutines in its twin.
func wantSameInAnyOrder(t *testing.T, one, many world, cells []terrain.CellPos) {
	want := make([]uint64, len(cells))
	for i, pos := range cells {
		want[i] = digest(one.cell(pos), pos)
	}
	var threads sync.WaitGroup
	for seed := range uint64(3) {
		threads.Go(func() {
			var cell terrain.Cell
			for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(cells)) {
				many.Generate(&cell, cells[i])
				if digest(&cell, cells[i]) != want[i] {
					t.Errorf("%v differs", cells[i])
				}
			}
		})
	}
	threads.Wait()
}

func TestEverySpellingOfASeedIsOneWorld(t *testing.T) {
	for typed, want := range map[string]string{
		"\u00a0007\u2003": "7",
		"+7":              "7",
		"-0":              "0",
		"-12":             "-12",
		"cafe\u0301":      "café",
		"340282366920938463463374607431768211456": "340282366920938463463374607431768211456",
	} {
		shown, err := terrain.Recipe{Version: 1, Seed: typed}.Resolve()
		a, _ := newWorld(t, terrain.Recipe{Version: 1, Seed: typed}).Spawn()
		if b, _ := newWorld(t, shown).Spawn(); shown.Seed != want || a != b || err != nil {
			t.Errorf("%q is shown as %q, with spawns %v and %v: %v", typed, shown.Seed, a, b, err)
		}
	}
}

func TestSpawnIsDryOpenGround(t *testing.T) {
	for seed := range 40 {
		w := newWorld(t, terrain.Recipe{Version: 1, Seed: fmt.Sprint(seed)})
		at, _ := w.Spawn()
		y, ground := w.top(at.X, at.Z, 0, func(b terrain.Block) bool {
			return b.Solid() || b.Shape() == terrain.ShapeLiquid
		})
		if y != at.Y || ground.Shape() != terrain.ShapeCube || y < 2 {
			t.Errorf("seed %d spawns at %v, and the top there is %v at %d", seed, at, ground, y)
		}
	}
}

func TestLandscapeHasEverythingNearAndFar(t *testing.T) {
	for _, around := range []int32{0, terrain.Edge - 20000} {
		w, found, peak := newWorld(t, terrain.Recipe{Version: 1, Seed: "42"}), map[string]bool{}, int32(0)
		var mask terrain.Mask
		for _, pos := range w.surface(around, 500, 0) {
			cell := new(terrain.Cell)
			w.Generate(cell, pos)
			for _, b := range cell.Palette() {
				cell.Find(&mask, b)
				if mask.Count() > 0 && b.Solid() {
					peak = max(peak, pos.Origin().Y)
				}
				found[b.String()] = found[b.String()] || mask.Count() > 0
			}
			if low, _ := w.Bounds(pos.Column()); pos.Y < low {
				cell.Find(&mask, terrain.Air)
				found["a cave"] = found["a cave"] || mask.Count() > 500
			}
		}
		const blocks = "water sand grass dry_grass snow sandstone coal_ore iron_ore " +
			"log birch_log spruce_leaves cactus tuft poppy"
		for _, name := range append(strings.Fields(blocks), "a cave") {
			if !found[name] || peak < 400 {
				t.Errorf("around %d there is no %s, or the peak of %d is low", around, name, peak)
			}
		}
	}
}

func TestTreesAreWholeAcrossBorders(t *testing.T) {
	w, straddling := newWorld(t, terrain.Recipe{Version: 1, Seed: "42"}), 0
	for _, pos := range w.surface(0, 60, 0) {
		o := pos.Origin()
		for i := range int32(terrain.Columns) {
			// The top of a trunk on the cell's west border has leaves on both sides of it.
			x, y, z := o.X, o.Y+i%32, o.Z+i/32
			isLog := func(y int32) bool { return strings.HasSuffix(w.block(x, y, z, 0).String(), "log") }
			if isLog(y) && !isLog(y+1) {
				straddling++
				if !w.block(x-1, y+1, z, 0).Solid() || !w.block(x+1, y+1, z, 0).Solid() {
					t.Errorf("the tree at %d,%d,%d is cut", x, y, z)
				}
			}
		}
	}
	if straddling < 3 {
		t.Errorf("only %d trees were on a border", straddling)
	}
}

func TestOutlineAndForestsHoldAtEveryLevel(t *testing.T) {
	w := newWorld(t, terrain.Recipe{Version: 1, Seed: "42"})
	surface := func(b terrain.Block) bool {
		return b.Shape() == terrain.ShapeCube || b.Shape() == terrain.ShapeLiquid
	}
	for lod := terrain.LOD(1); lod <= terrain.MaxLOD; lod++ {
		const points = 150
		var off, fineTrees, coarseTrees int32
		for i := range int32(points) {
			x, z := (i*7919%24001-12000)>>lod<<lod+1<<lod/2, (i*5407%23003-11500)>>lod<<lod+1<<lod/2
			fine, _ := w.top(x, z, 0, surface)
			coarse, _ := w.top(x, z, lod, func(b terrain.Block) bool { return surface(b) || lod > 2 && b.Solid() })
			off += max(fine-coarse, coarse-fine)
			_, cover := w.top(x, z, lod, terrain.Block.Solid)
			if cover.Shape() == terrain.ShapeFoliage {
				coarseTrees++
			}
			_, cover = w.top(x, z, 0, terrain.Block.Solid)
			if cover.Shape() == terrain.ShapeFoliage {
				fineTrees++
			}
		}
		forestDiffers := coarseTrees < fineTrees/2 || coarseTrees > 3*fineTrees || fineTrees == 0
		if off > points*(2+int32(1)<<lod/2) || forestDiffers {
			t.Errorf("level %d is off by %d m on average, with %d points under trees against %d",
				lod, off/points, coarseTrees, fineTrees)
		}
		clear(w.cells)
	}
}

func TestSeaSnowAndLowlandKeepTheirSharesAtTheFarthestLevels(t *testing.T) {
	const side, spacing = 32, 4096
	w := newWorld(t, terrain.Recipe{Version: 1, Seed: "42"})
	shares := func(corner int32, lod terrain.LOD) map[string]int {
		counts := map[string]int{}
		for i := range int32(side * side) {
			x, z := corner-i%side*spacing, i/side*spacing-corner
			y, top := w.top(x, z, lod, func(b terrain.Block) bool { return b != terrain.Air })
			counts[top.Info().Name]++
			if y < 256 && top.Solid() {
				counts["lowland"]++
			}
			clear(w.cells)
		}
		return counts
	}
	for _, corner := range []int32{0, terrain.Edge} {
		want := shares(corner, 6)
		for lod := terrain.LOD(9); lod <= terrain.MaxLOD; lod++ {
			got := shares(corner, lod)
			for _, kind := range []string{"water", "snow", "lowland"} {
				if 3*got[kind] < 2*want[kind] || 2*got[kind] > 3*want[kind] || want[kind] == 0 {
					t.Errorf("at %d, level %d has %d of %s, against %d", corner, lod, got[kind], kind, want[kind])
				}
			}
		}
	}
}
