package terrain_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/noise"
	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/terrain"
)

var hillSeeds = flag.Int("seeds", 1, "how many times over to try the properties of hills 2, on new seeds")

// secondWorld reads the blocks of version 2 of hills, and knows where its features are.
type secondWorld struct {
	world
	land *hills2.Generator
}

func newSecondWorld(t *testing.T, seed, kernel string) secondWorld {
	w := newWorld(t, terrain.Recipe{Version: 2, Seed: seed, Kernel: kernel})
	return secondWorld{w, w.Generator.(interface{ Hills2() *hills2.Generator }).Hills2()}
}

// eachSecondWorld tries a property on some seeds, or on more in a soak.
func eachSecondWorld(t *testing.T, seeds int, try func(t *testing.T, w secondWorld)) {
	for seed := range seeds * *hillSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { try(t, newSecondWorld(t, fmt.Sprint(seed), "")) })
	}
}

// surfaceAt returns the level-0 cells that the surface passes through at a place, and some under them.
func (w world) surfaceAt(x, z, under int32) (cells []terrain.CellPos) {
	column := terrain.BlockPos{X: x, Z: z}.Cell(0).Column()
	low, high := w.Bounds(column)
	for y := low - under; y <= high; y++ {
		cells = append(cells, column.Cell(y))
	}
	return cells
}

// blocksIn returns those that some cells hold.
func (w world) blocksIn(cells []terrain.CellPos) map[string]int {
	counts, cell := map[string]int{}, new(terrain.Cell)
	var mask terrain.Mask
	for _, pos := range cells {
		w.Generate(cell, pos)
		for _, b := range cell.Palette() {
			cell.Find(&mask, b)
			counts[b.String()] += mask.Count()
		}
	}
	return counts
}

// A released generator version makes the same blocks for ever. Never update these to make a test pass: add a version.
func TestGoldenHashesOfHills2(t *testing.T) {
	for _, kernel := range noise.Kernels() {
		var text strings.Builder
		for _, c := range []struct {
			seed   string
			around int32
		}{{"42", 0}, {"-18446744073709551617", terrain.Edge - 20000}, {"зерно", 20000 - terrain.Edge}} {
			w := newSecondWorld(t, c.seed, kernel.Name())
			cell := new(terrain.Cell)
			note := func(what string, cells []terrain.CellPos) {
				sum := uint64(0)
				for _, pos := range cells {
					w.Generate(cell, pos)
					sum += digest(cell, pos)
				}
				fmt.Fprintf(&text, "\t%s: %016x\n", what, sum)
			}
			fmt.Fprintf(&text, "hills 2, seed %s, around %d\n", c.seed, c.around)
			for lod := range terrain.MaxLOD + 1 {
				note(fmt.Sprint("level ", lod), w.surface(c.around, 48>>min(lod, 3), lod))
			}
			var deep []terrain.CellPos
			for i := range int32(60) {
				deep = append(deep, terrain.BlockPos{X: c.around + 90*i, Y: -16 * i, Z: -c.around}.Cell(0))
			}
			note("underground", deep)
			if c.around == 0 {
				spawn, yaw := w.Spawn()
				fmt.Fprintf(&text, "\tspawn %v facing %d\n", spawn, yaw)
				noteFeatures(t, w, note)
			}
		}
		golden.Check(t, "testdata/hashes2.txt", text.String())
	}
}

// noteFeatures calls note with some cells of each biome and each kind of landmark.
func noteFeatures(t *testing.T, w secondWorld, note func(what string, cells []terrain.CellPos)) {
	cells := map[string][]terrain.CellPos{}
	for i := range int32(900) {
		column := canvas.ColumnPos{X: i%30*47 - 700, Z: i/30*47 - 700}
		if name := hills2.Biomes()[w.land.Squares(column)[27]].Name; len(cells[name]) < 4 {
			cells[name] = append(cells[name], w.surfaceAt(column.Origin().X, column.Origin().Z, 0)...)
		}
	}
	for _, biome := range hills2.Biomes() {
		if cells[biome.Name] == nil {
			t.Fatalf("there is no %s to hash", biome.Name)
		}
		note(biome.Name, cells[biome.Name])
	}
	for _, kind := range landmark.Kinds() {
		found, ok := w.land.Landmarks().Nearest(kind, 0, 0, 50_000)
		if !ok {
			t.Fatalf("there is no %s to hash", kind)
		}
		top, entrance := found.Top, found.Entrance
		around := slices.Concat(w.surfaceAt(top.X, top.Z, 2), w.surfaceAt(entrance.X, entrance.Z, 2))
		var chests []landmark.Chest
		for _, pos := range around {
			chests = append(chests, w.land.Landmarks().Chests(canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z})...)
		}
		for lod := range terrain.LOD(7) {
			around = append(around, terrain.BlockPos(found.Top).Offset(0, -8, 0).Cell(lod))
		}
		note(fmt.Sprintf("%s at %v, chests %016x", kind, terrain.BlockPos(found.Entrance),
			canvas.Luck(0).For(fmt.Sprint(chests))), around)
	}
}

func TestOrderAndThreadsChangeNoBlockOfHills2(t *testing.T) {
	one, many := newSecondWorld(t, "1", ""), newSecondWorld(t, "1", "")
	cells := slices.Concat(one.surface(0, 40, 0), one.surface(0, 10, 2), one.surface(0, 10, 4))
	for i := range int32(60) {
		cells = append(cells, terrain.CellPos{X: i / 4 * 3, Y: -3 - i%4})
	}
	wantSameInAnyOrder(t, one.world, many.world, cells)
}

func TestEveryBlockThatHills2PaintsHasOneName(t *testing.T) {
	for _, name := range canvas.Names() {
		if b, ok := terrain.BlockNamed(name); !ok || b.String() != name {
			t.Errorf("%q is not how the table spells a block", name)
		}
	}
}

func TestEverySpawnIsOpenGrassThatFacesALandmark(t *testing.T) {
	biomes := map[uint8]bool{}
	eachSecondWorld(t, 8, func(t *testing.T, w secondWorld) {
		at, yaw := w.Spawn()
		if y, ground := w.top(at.X, at.Z, 0, func(b terrain.Block) bool { return b != terrain.Air }); y != at.Y ||
			ground.String() != "grass" {
			t.Errorf("the spawn is at %v, and the top there is %v at %d", at, ground, y)
		}
		biomes[w.land.Squares(canvas.ColumnPos{X: at.X >> 5, Z: at.Z >> 5})[0]] = true
		inSight := func(l landmark.Landmark) bool { return w.sees(at.Offset(0, 1, 0), yaw, l) }
		if !slices.ContainsFunc(w.land.Landmarks().Within(at.X, at.Z, 700), inSight) {
			t.Errorf("no landmark is in sight from %v, facing %d", at, yaw)
		}
	})
	if len(biomes) < 3 {
		t.Errorf("all spawns are in %d biomes", len(biomes))
	}
}

// sees reports whether a landmark is straight ahead, and a look at some height on it ends there.
func (w world) sees(eye terrain.BlockPos, yaw int, l landmark.Landmark) bool {
	dx, dz := float64(l.Top.X-eye.X), float64(l.Top.Z-eye.Z)
	distance, angle := math.Hypot(dx, dz), float64(yaw)*math.Pi/180
	if dx*math.Sin(angle)-dz*math.Cos(angle) < 0.98*distance {
		return false
	}
	for y := l.Entrance.Y + 5; y <= l.Top.Y; y++ {
		for metres := 0.0; metres < distance; metres++ {
			along := func(d float64) int32 { return int32(math.Round(d * metres / distance)) }
			if w.block(eye.X+along(dx), eye.Y+along(float64(y-eye.Y)), eye.Z+along(dz), 0).Solid() {
				if metres > distance-20 {
					return true
				}
				break
			}
		}
	}
	return false
}

func TestEveryBiomeIsFoundWithItsOwnPlants(t *testing.T) {
	signs := map[string]string{
		"jungle": "jungle_leaves", "swamp": "cattail", "taiga": "spruce_leaves", "tundra": "dry_tuft", "glacier": "ice",
		"badlands": "red_sand", "blossom": "petals", "giants": "giant_log", "reef": "sea_candle", "kelp_forest": "kelp",
	}
	w := newSecondWorld(t, "42", "")
	for _, biome := range hills2.Biomes() {
		at, ok := w.land.NearestBiome(biome.Name, 0, 0, 30_000)
		if !ok {
			t.Errorf("there is no %s within 30 km", biome.Name)
		}
		if feet := terrain.BlockPos(at); w.at(feet) != terrain.Air || w.at(feet.Offset(0, -1, 0)) == terrain.Air {
			t.Errorf("nobody can stand in the %s at %v", biome.Name, at)
		}
		if sign := signs[biome.Name]; sign != "" {
			var cells []terrain.CellPos
			for i := range int32(25) {
				cells = append(cells, w.surfaceAt(at.X+i%5*64-128, at.Z+i/5*64-128, 0)...)
			}
			if w.blocksIn(cells)[sign] == 0 {
				t.Errorf("the %s at %v has no %s", biome.Name, at, sign)
			}
			delete(signs, biome.Name)
		}
	}
	if len(signs) > 0 || len(hills2.Biomes()) < 16 {
		t.Errorf("there are %d biomes, and none for %v", len(hills2.Biomes()), signs)
	}
}

func TestPlacesAreFoundCloseByAtTheWorldsCorners(t *testing.T) {
	w := newSecondWorld(t, "7", "")
	for _, corner := range []int32{terrain.Edge, -terrain.Edge} {
		mark, found := w.land.Landmarks().Nearest("", corner, corner, 8000)
		if !found || !terrain.BlockPos(mark.Entrance).InWorld() {
			t.Errorf("the nearest landmark to %d is %v", corner, mark)
		}
		for _, biome := range hills2.Biomes() {
			at, found := w.land.NearestBiome(biome.Name, corner, corner, 2000)
			if found && !terrain.BlockPos(at).InWorld() {
				t.Errorf("the nearest %s to %d is at %v", biome.Name, corner, at)
			}
		}
	}
}

func TestCavesChangeWithDepth(t *testing.T) {
	w := newSecondWorld(t, "42", "")
	for _, c := range []struct {
		y          int32
		has, lacks string
	}{
		{-64, "water dripstone coal_ore", "lava crystal diamond_ore"},
		{-192, "water glowcap glowing_vine glowing_cap lapis_ore", "lava diamond_ore"},
		{-320, "water crystal amethyst_crystals diamond_ore", "lava coal_ore ruby_ore"},
		{-448, "lava basalt_pillar ruby_ore", "water"},
	} {
		var cells []terrain.CellPos
		for i := range int32(240) {
			cells = append(cells, terrain.BlockPos{X: i / 2 * 170, Y: c.y + i%2*32}.Cell(0))
		}
		found := w.blocksIn(cells)
		for name := range strings.FieldsSeq(c.has) {
			if found[name] == 0 {
				t.Errorf("at %d there is no %s", c.y, name)
			}
		}
		for name := range strings.FieldsSeq(c.lacks) {
			if found[name] > 0 {
				t.Errorf("at %d there is %s", c.y, name)
			}
		}
		inHall := func(pos terrain.CellPos) bool { return w.blocksIn([]terrain.CellPos{pos})["air"] > 20_000 }
		if !slices.ContainsFunc(cells, inHall) {
			t.Errorf("at %d there is no great hall", c.y)
		}
	}
}

func TestRangesStandOverAKilometreHighAtTheFarthestLevels(t *testing.T) {
	eachSecondWorld(t, 3, func(t *testing.T, w secondWorld) {
		for _, lod := range []terrain.LOD{8, 9} {
			var cells []terrain.CellPos
			for i := range int32(25) {
				cells = append(cells, terrain.BlockPos{X: (i%5 - 2) << 14, Z: (i/5 - 2) << 14}.Cell(lod))
			}
			var solid terrain.Mask
			high := func(pos terrain.CellPos) bool {
				w.cell(pos).Select(&solid, terrain.Block.Solid)
				return slices.Max(solid[:]) >= 1<<(1024>>lod-1)
			}
			if !slices.ContainsFunc(cells, high) {
				t.Errorf("level %d has nothing 1,024 m high", lod)
			}
		}
	})
}

func TestOutlineAndWoodsOfHills2HoldAtEveryLevel(t *testing.T) {
	w := newSecondWorld(t, "42", "")
	isGround := func(b terrain.Block) bool {
		material := b.Info().Material
		return b.Shape() == terrain.ShapeLiquid ||
			b.Shape() == terrain.ShapeCube && material != terrain.MaterialWood && material != terrain.MaterialPlant
	}
	for lod := terrain.LOD(1); lod <= terrain.MaxLOD; lod++ {
		const points = 150
		var off, fineTrees, coarseTrees int32
		for i := range int32(points) {
			x, z := (i*7919%24001-12000)>>lod<<lod+1<<lod/2, (i*5407%23003-11500)>>lod<<lod+1<<lod/2
			fine, _ := w.top(x, z, 0, isGround)
			coarse, _ := w.top(x, z, lod, func(b terrain.Block) bool { return isGround(b) || lod > 2 && b.Solid() })
			off += max(fine-coarse, coarse-fine)
			if _, cover := w.top(x, z, lod, terrain.Block.Solid); cover.Shape() == terrain.ShapeFoliage {
				coarseTrees++
			}
			if _, cover := w.top(x, z, 0, terrain.Block.Solid); cover.Shape() == terrain.ShapeFoliage {
				fineTrees++
			}
		}
		woodsDiffer := coarseTrees < fineTrees/2 || coarseTrees > 3*fineTrees || fineTrees == 0
		if off > points*(2+int32(1)<<lod/2) || woodsDiffer {
			t.Errorf("level %d is off by %d m on average, with %d points under trees against %d",
				lod, off/points, coarseTrees, fineTrees)
		}
		clear(w.cells)
	}
}

func TestNothingIsAboveTheBoundsOfHills2(t *testing.T) {
	w := newSecondWorld(t, "7", "")
	at, _ := w.Spawn()
	for lod := range terrain.LOD(7) {
		for i := range int32(49) {
			column := at.Cell(lod).Offset(i%7*3-9, 0, i/7*3-9).Column()
			low, high := w.Bounds(column)
			if w.blocksIn([]terrain.CellPos{column.Cell(high + 1)})["air"] != terrain.Columns*terrain.CellSize {
				t.Errorf("there is something above %v", column.Cell(high))
			}
			if lod > 0 && w.blocksIn([]terrain.CellPos{column.Cell(low - 1)})["air"] > 0 {
				t.Errorf("there is air under %v", column.Cell(low))
			}
		}
	}
}

// With what the protocol adds, this keeps the view under 1.2 MB. A jungle on a mountain's side is the dearest land.
func TestSixteenKilometresOfTheDearestLandPackSmall(t *testing.T) {
	w, cell, bytes := newSecondWorld(t, "42", ""), new(terrain.Cell), 0
	loader := terrain.SurroundingsLoader{View: terrain.View{Metres: 16384, Detail: 8}}
	for event := range loader.Update(terrain.BlockPos{X: 11304, Y: 151, Z: 7928}) {
		w.Generate(cell, event.Cell)
		bytes += len(cell.Pack().Body)
	}
	if bytes > 1_070_000 {
		t.Errorf("the view's cells are %d bytes", bytes)
	}
}
