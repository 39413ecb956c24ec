package features

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(id string) (terrain.Block, error) {
	if b, ok := terrain.BlockNamed(strings.TrimPrefix(id, terrain.OwnPrefix)); ok {
		return b, nil
	}
	return terrain.Unknown(id)
}

func block(id string) terrain.Block { return must(named(id)) }

var recipes = []terrain.Recipe{{Generator: "flat"}, {Version: 1, Seed: "7"}, {Version: 2, Seed: "7"}}

var flat, secondHills = must(terrain.NewGenerator(recipes[0])), must(terrain.NewGenerator(recipes[2]))

func over(land terrain.Generator, ledger Ledger) terrain.Generator {
	return must(Over(land, World{Seed: "7", Ledger: must(Decode(ledger.Encode())), Block: named}))
}

func with(land terrain.Generator, features ...Feature) *Generator {
	return over(land, Ledger{}.Next(features, nil)).(*Generator)
}

func ore(id string, perCell float64) Feature {
	return Feature{FromY: -50, ToY: -10, Ground: []string{"stone"}, Ore: &Ore{Block: id, PerCell: perCell, Size: 8}}
}

func plant(id string, rarity int32) Feature {
	p := &Plant{Blocks: []string{id}, Rarity: rarity}
	return Feature{FromY: -terrain.Edge, ToY: terrain.Edge, Ground: []string{"grass"}, Plant: p}
}

func structure(name string, spacing int32, model Model) Feature {
	s := &Structure{Name: name, Model: model, Spacing: spacing, Turns: true}
	return Feature{FromY: -terrain.Edge, ToY: terrain.Edge, Structure: s}
}

// hall is a hollow box with walls of a block.
func hall(id string, size Size) Model {
	wall := block(id)
	return must(NewModel(size, func(x, y, z int32) terrain.Block {
		if min(x, y, z) == 0 || x == size.X-1 || y == size.Y-1 || z == size.Z-1 {
			return wall
		}
		return terrain.Air
	}))
}

// reader reads single blocks as the server would, which takes all above a column's bounds for air.
type reader struct {
	gen   terrain.Generator
	cells map[terrain.CellPos]*terrain.Cell
}

func read(gen terrain.Generator) reader { return reader{gen, map[terrain.CellPos]*terrain.Cell{}} }

func (r reader) cell(pos terrain.CellPos) *terrain.Cell {
	if r.cells[pos] == nil {
		r.cells[pos] = new(terrain.Cell)
		if _, high := r.gen.Bounds(pos.Column()); pos.Y <= high {
			r.gen.Generate(r.cells[pos], pos)
		}
	}
	return r.cells[pos]
}

func (r reader) at(p terrain.BlockPos) terrain.Block { return r.cell(p.Cell(0)).At(p.Local(0)) }

// find returns the places of a block in the cells that a box touches.
func (r reader) find(id string, box terrain.Box) (found []terrain.BlockPos) {
	var places terrain.Mask
	for pos := range box.Cells() {
		r.cell(pos).Find(&places, block(id))
		for i, line := range places {
			for y := int32(0); line>>y != 0; y++ {
				if line>>y&1 == 1 {
					found = append(found, pos.Origin().Offset(int32(i%32), y, int32(i/32)))
				}
			}
		}
	}
	return found
}

func around(middle terrain.BlockPos, reach int32) terrain.Box {
	return terrain.BoxOf(middle.Offset(-reach, -reach, -reach), middle.Offset(reach, reach, reach))
}

func (r reader) sum(pos terrain.CellPos) uint64 {
	change := &terrain.BulkChange{Before: terrain.NewCell(terrain.Keep).Pack(), After: r.cell(pos).Pack()}
	return digest.Of([]terrain.Change{{At: pos.Origin(), Bulk: change}})
}

func TestWithNoFeaturesTheGeneratorIsTheLandsOwn(t *testing.T) {
	removed := Ledger{}.Next([]Feature{ore("tin", 4)}, nil).Next(nil, nil)
	if removed.Encode() != nil || over(flat, removed) != flat {
		t.Errorf("a world that is rid of its features keeps %+v", removed)
	}
}

func TestOresAndPlantsKeepToTheirGroundAndHeightsOnEveryGenerator(t *testing.T) {
	for _, recipe := range recipes {
		land := must(terrain.NewGenerator(recipe))
		spawn, _ := land.Spawn()
		bare, sown := read(land), read(with(land, ore("tin", 10), plant("fern2", 20)))
		veins := sown.find("tin", around(terrain.BlockPos{X: spawn.X, Y: -30, Z: spawn.Z}, 40))
		plants := sown.find("fern2", around(spawn, 40))
		if len(veins) < 200 || len(plants) < 50 {
			t.Errorf("%+v has %d blocks of ore and %d plants", recipe, len(veins), len(plants))
		}
		for _, p := range veins {
			if p.Y < -50 || p.Y > -10 || bare.at(p) != block("stone") {
				t.Fatalf("%+v has ore at %v, in %v", recipe, p, bare.at(p))
			}
		}
		for _, p := range plants {
			if under := bare.at(p.Offset(0, -1, 0)); under != block("grass") || bare.at(p) != terrain.Air {
				t.Fatalf("%+v has a plant at %v, in %v and on %v", recipe, p, bare.at(p), under)
			}
		}
	}
}

func TestAPlantKeepsToItsBiomes(t *testing.T) {
	spawn, _ := secondHills.Spawn()
	gen, fussy := with(secondHills, plant("fern2", 5)), plant("fern2", 5)
	biomeAt := func(p terrain.BlockPos) string {
		x, _, z := p.Local(0)
		return hills2.Biomes()[gen.biomesOf(p.Cell(0).Column())[z/4*8+x/4]].Name
	}
	fussy.Biomes = []string{biomeAt(spawn)}
	all := read(gen).find("fern2", around(spawn, 30))
	want := slices.DeleteFunc(all, func(p terrain.BlockPos) bool { return biomeAt(p) != fussy.Biomes[0] })
	if got := read(with(secondHills, fussy)).find("fern2", around(spawn, 30)); !slices.Equal(got, want) || got == nil {
		t.Errorf("its own biome has %d, and should have %d", len(got), len(want))
	}
	fussy.Biomes = []string{"glacier"}
	if got := read(with(secondHills, fussy)).find("fern2", around(spawn, 30)); got != nil {
		t.Errorf("another biome has %d", len(got))
	}
}

func TestAFeaturesPlacesOweNothingToOthersOrToTheirOrder(t *testing.T) {
	tin, zinc, box := ore("tin", 200), ore("zinc", 200), around(terrain.BlockPos{Y: -16}, 8)
	one, other := read(with(flat, tin, zinc)), read(with(flat, zinc, tin, zinc))
	if !slices.Equal(one.find("tin", box), other.find("tin", box)) {
		t.Error("the order of the declarations moves an ore")
	}
	for _, f := range []Feature{tin, zinc} {
		alone := read(with(flat, f))
		for _, p := range alone.find(f.Ore.Block, box) {
			if one.at(p) == block("stone") {
				t.Fatalf("another ore has taken %s from %v, and left stone", f.Ore.Block, p)
			}
		}
		for _, p := range one.find(f.Ore.Block, box) {
			if alone.at(p) != one.at(p) {
				t.Fatalf("another ore has brought %s to %v", f.Ore.Block, p)
			}
		}
	}
}

// standingNear returns the structures of a generator's first kind that stand in some squares around its spawn.
func standingNear(g *Generator, rings int32) (sites []*site) {
	r, spawn := g.structures[0], g.spawn()
	for ring := range rings {
		for _, q := range (square{r, r.squareAt(int64(spawn.X)), r.squareAt(int64(spawn.Z))}).ring(ring) {
			if s := g.standing(q.plot()); s != nil {
				sites = append(sites, s)
			}
		}
	}
	return sites
}

func TestAStructureIsWholeAcrossCellsHoweverItIsTurned(t *testing.T) {
	legend := map[rune]terrain.Block{'#': block("brick"), 'n': block("stairs:north"), '.': terrain.Air}
	layers := [][]string{{"#########", "#########", "#########"}, {".n.......", ".........", "........#"}}
	for _, recipe := range recipes {
		gen := with(must(terrain.NewGenerator(recipe)), structure("a", 20, must(FromLayers(layers, legend))))
		blocks, turns, crossing := read(gen), map[uint8]bool{}, 0
		for _, s := range standingNear(gen, 4) {
			turns[s.turn] = true
			crossing += int(s.box.CellCount()) - 1
			for y, layer := range layers {
				for z, row := range layer {
					for x, character := range row {
						at, size := terrain.BlockPos{X: int32(x), Y: int32(y), Z: int32(z)}, Size{9, 2, 3}
						for range s.turn { // clockwise, so that north goes east
							at.X, at.Z, size.X, size.Z = size.Z-1-at.Z, at.X, size.Z, size.X
						}
						want := poses.Turned(legend[character], int(s.turn))
						if got := blocks.at(s.box.Min.Offset(at.X, at.Y, at.Z)); got != want {
							t.Fatalf("%+v: %v of the one at %v is %v, want %v", recipe, at, s.box.Min, got, want)
						}
					}
				}
			}
			if under := blocks.at(s.box.Min.Offset(0, -1, 0)); !under.Solid() {
				t.Errorf("%+v: the one at %v stands on %v", recipe, s.box.Min, under)
			}
		}
		if len(turns) < quarters || crossing == 0 {
			t.Errorf("%+v has them in %d turns, and %d cross into another cell", recipe, len(turns), crossing)
		}
	}
}

func TestABuriedStructureIsUnderTheGroundAndOneOnTheSeabedIsUnderWater(t *testing.T) {
	vault := structure("vault", 40, hall("brick", Size{5, 5, 5}))
	reef := structure("reef", 500, hall("brick", Size{3, 3, 3}))
	vault.FromY, vault.Structure.Setting, reef.Structure.Setting = -20, Buried, Seabed
	vaults, reefs := standingNear(with(flat, vault), 3), standingNear(with(secondHills, reef), 5)
	if len(vaults) != 25 || len(reefs) == 0 {
		t.Errorf("there are %d vaults and %d reefs", len(vaults), len(reefs))
	}
	for _, s := range vaults {
		if s.box.Min.Y < -20 || s.box.Max.Y >= -leastCover {
			t.Errorf("a vault fills %v", s.box)
		}
	}
	for _, s := range reefs {
		if middle := read(secondHills).at(s.box.Min.Offset(1, 0, 1)); middle.Liquid() != water {
			t.Errorf("a reef at %v is in %v", s.box.Min, middle)
		}
	}
}

// cliffs is flat land in which every other column of cells is a chasm.
type cliffs struct{ terrain.Generator }

const chasmCells = 4

func (c cliffs) Generate(dst *terrain.Cell, pos terrain.CellPos) {
	c.Generator.Generate(dst, pos.Offset(0, pos.X&1*chasmCells, 0))
}

func (c cliffs) Bounds(column terrain.ColumnPos) (low, high int32) {
	low, high = c.Generator.Bounds(column)
	return low - column.X&1*chasmCells, high - column.X&1*chasmCells
}

// Players are sent air above the bounds. If a fold saw a block there, it would drop the edit that placed the same.
func TestNothingIsGeneratedAboveAColumnsBounds(t *testing.T) {
	vault := structure("vault", 40, hall("brick", Size{30, 5, 30}))
	vault.Structure.Setting = Buried
	gen, cell := with(cliffs{flat}, vault), new(terrain.Cell)
	for x := range int32(8) {
		column := terrain.ColumnPos{X: x}
		_, high := gen.Bounds(column)
		for y := high + 1; y <= 0; y++ {
			gen.Generate(cell, column.Cell(y))
			if slices.Contains(cell.Palette(), block("brick")) {
				t.Errorf("%v has brick, and its column's bounds end at %d", column.Cell(y), high)
			}
		}
	}
	floating := ore("tin", 4)
	floating.Ground = []string{"air"}
	if _, err := Over(flat, World{Ledger: Ledger{}.Next([]Feature{floating}, nil), Block: named}); err == nil {
		t.Error("an ore may lie in the sky")
	}
}

func TestAStructureShowsAtTheLevelsThatItsSizeEarnsAndIsLocated(t *testing.T) {
	gen := with(flat, structure("tower", 400, hall("brick", Size{10, 40, 10})))
	door, _, found := gen.Nearest("tower", 1000, -1000)
	blocks := read(gen)
	if !found || blocks.at(door) != terrain.Air || blocks.at(door.Offset(0, 0, -1)) != block("brick") {
		t.Fatalf("the nearest is at %v, %v", door, found)
	}
	for lod := range terrain.LOD(8) {
		top := int32(0)
		for i := range int32(5 * 5 * (48>>lod + 1)) {
			at := door.Offset((i%5-2)<<lod, i/25<<lod-door.Y, (i/5%5-3)<<lod)
			if blocks.cell(at.Cell(lod)).At(at.Local(lod)) == block("brick") {
				top = max(top, at.Y+1<<lod)
			}
		}
		if want := lod <= 5; want && (top <= 40-1<<lod || top >= 40+1<<lod) || !want && top != 0 {
			t.Errorf("at level %d it is %d m tall", lod, top)
		}
	}
}

// Mods come and go at random, and columns are edited in between.
func TestAnEditedColumnNeverChangesAndNoStructureIsCut(t *testing.T) {
	all := []Feature{
		ore("tin", 10), ore("zinc", 10), plant("fern2", 9),
		structure("a", 48, hall("brick", Size{40, 4, 20})), structure("a", 48, hall("planks", Size{12, 6, 30})),
	}
	random, ledger := rand.New(rand.NewPCG(1, 2)), Ledger{}
	var edited []terrain.ColumnPos
	sums := map[terrain.CellPos]uint64{}
	for range 12 {
		declared := slices.DeleteFunc(slices.Clone(all), func(Feature) bool { return random.IntN(2) == 0 })
		ledger = must(Decode(ledger.Next(declared, edited).Encode()))
		if !ledger.Has(declared) {
			t.Fatal("the ledger lacks what was declared")
		}
		blocks := read(over(flat, ledger))
		for pos, sum := range sums {
			if blocks.sum(pos) != sum {
				t.Fatalf("the edited cell %v has changed", pos)
			}
		}
		for range 3 {
			column := terrain.ColumnPos{X: random.Int32N(8) - 4, Z: random.Int32N(8) - 4}
			edited = append(edited, column)
			sums[column.Cell(-1)], sums[column.Cell(0)] = blocks.sum(column.Cell(-1)), blocks.sum(column.Cell(0))
		}
	}
	gen, seen := over(flat, ledger).(*Generator), 0
	for _, column := range edited {
		for _, s := range gen.tile(column).sites {
			seen++
			for cell := range s.box.Cells() {
				if !slices.ContainsFunc(gen.tile(cell.Column()).sites, func(o *site) bool { return *o == *s }) {
					t.Errorf("the structure at %v is cut off at %v", s.box.Min, cell)
				}
			}
		}
	}
	if seen == 0 {
		t.Error("no edited column has a structure")
	}
}

// Edits are stored as differences from these blocks. If this fails, undo the change, or make a new ledgerVersion.
func TestFeaturesMakeTheBlocksThatTheyAlwaysHave(t *testing.T) {
	vault := structure("vault", 24, hall("vault_wall", Size{5, 5, 7}))
	vault.Structure.Setting = Buried
	features := []Feature{
		ore("tin", 300), ore("zinc", 300.5), plant("fern2", 3), plant("fern3", 3), vault,
		structure("a", 30, hall("brick", Size{9, 4, 20})), structure("b", 30, hall("planks", Size{9, 4, 20})),
	}
	var sums []string
	for _, recipe := range recipes {
		gen := with(must(terrain.NewGenerator(recipe)), features...)
		blocks, sum, spawn := read(gen), uint64(0), gen.spawn()
		for pos := range terrain.BoxOf(spawn.Offset(-40, -40-spawn.Y, -40), spawn.Offset(40, 20, 40)).Cells() {
			sum += blocks.sum(pos)
		}
		sums = append(sums, fmt.Sprintf("%016x", sum))
	}
	if got := strings.Join(sums, " "); got != "f6e6029e964c253c c541eaf35238ae4f f4b13aed40715a54" {
		t.Errorf("the sums are %s", got)
	}
}

func FuzzDecode(f *testing.F) {
	features := []Feature{ore("tin", 1), plant("fern2", 9), structure("a", 16, hall("brick", Size{3, 3, 3}))}
	f.Add(Ledger{}.Next(features, nil).Next(features[:1], []terrain.ColumnPos{{X: 1}}).Encode())
	brick := func(string) (terrain.Block, error) { return block("brick"), nil }
	f.Fuzz(func(t *testing.T, data []byte) {
		ledger, err := Decode(data)
		if err != nil {
			return
		}
		gen, err := Over(flat, World{Ledger: ledger, Block: brick})
		if err != nil {
			t.Fatalf("a ledger that was read cannot be used: %v", err)
		}
		read(gen).cell(terrain.CellPos{X: 1, Y: -1})
	})
}

func FuzzFromLayers(f *testing.F) {
	f.Add("##,#.#;é ,#")
	legend := map[rune]terrain.Block{'#': block("brick"), 'é': block("fence"), '.': terrain.Air, ' ': terrain.Keep}
	f.Fuzz(func(t *testing.T, text string) {
		var layers [][]string
		for layer := range strings.SplitSeq(text, ";") {
			layers = append(layers, strings.Split(layer, ","))
		}
		if model, err := FromLayers(layers, legend); err == nil && !model.sound() {
			t.Errorf("%q makes an unsound model", text)
		}
	})
}
