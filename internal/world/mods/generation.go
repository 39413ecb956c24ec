package mods

import (
	"slices"

	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// declaredLand is the ores, plants and structures that mods have added.
type declaredLand struct {
	features []features.Feature
	// What they come to, against the limits of package features.
	work, volume, structures int
}

// Features returns the ores, plants and structures that the mods declare.
func (s *Set) Features() []features.Feature { return s.addedLand.features }

const generationText = `These are generated with the land and are not stored, and no Lua runs for them. Their places
depend only on the seed and their own declarations. They lie in and stand on the generator's own blocks, never on one
another. A change to them takes effect when the server next starts. Declare them alike at every start, and not by
` + "`math.random`" + ` or by saved data, or the untouched land changes each time.

Each column of land, 32 m square, keeps the ores, plants and structures that the world had when it was first edited. A
structure is kept or left out whole, by the first of its columns to be edited. So adding, changing or removing a mod
alters only land that nobody has touched: try a change on a new world, or somewhere new. Where a removed mod's blocks
are kept, they show as unknown until it is put back. A converted world gets ores in the rock under and around
what was converted, and nothing else.

A world may have 256 of them. Of those, 128 may be structures, with about a million blocks in their boxes. Each is
priced by the microseconds that it adds to making a column, and all together may cost 4,000. An ore costs 8, and 1 for
each 10 blocks of its veins in a cell. A plant costs from 4 to 106. A structure costs about 2,400 if its spacing is 8
times its longest edge or less, and a quarter as much for each doubling of that.`

func generationAPI() subject {
	return subject{
		title: "Ores, plants and structures",
		text:  generationText,
		functions: []function{
			{name: "add_ore", takes: "ore: Ore", declare: (*mod).addOre, does: "Adds veins of a block to the rock."},
			{
				name: "add_plant", takes: "plant: Plant", declare: (*mod).addPlant,
				does: "Scatters a block on the surface. It is seen only from nearby.",
			},
			{
				name: "add_structure", takes: "structure: Structure", declare: (*mod).addStructure,
				does: "Adds a building, or anything else of many blocks. It keeps clear of the spawn, landmarks and " +
					"slopes, and its lowest whole blocks go on down to the ground. It is seen from afar at each " +
					"level whose blocks are no larger than it is, or than an eighth of its spacing. " +
					"Its chests are empty.",
			},
		},
		records: []*manual.Record{oreRecord, plantRecord, structureRecord},
	}
}

const (
	usualVeins, usualVeinSize, usualRarity = 4, 8, 100
	// featureCost is for making a feature ready, and groundCost for each block of its ground.
	featureCost, groundCost = 2000, 20
)

// usualRock is what an ore lies in: stone, and what takes its place in the depths.
var usualRock = []string{"stone", "terrace:slate", "terrace:tuff"}

var (
	// placeFields is those that every feature has.
	placeFields = []manual.Field{
		{Name: "from_y", Type: "integer", Means: "The lowest that it may be. There is no bound by default."},
		{Name: "to_y", Type: "integer", Means: "The highest that it may be. There is no bound by default."},
		{Name: "biomes", Type: "string|string[]", Means: "The biomes that it keeps to, if the generator has biomes."},
	}
	oreRecord = &manual.Record{Name: "Ore", Fields: slices.Concat([]manual.Field{
		{Name: "block", Type: "string", Required: true, Means: "What the veins are made of."},
		{
			Name: "per_cell", Type: "number",
			Means: "The mean number of veins in a cell of 32³ that is all rock: 4 by default, and up to 4,096.",
		},
		{Name: "size", Type: "integer", Means: "The most blocks in a vein: 8 by default, and up to 64."},
		{
			Name: "inside", Type: "string|string[]",
			Means: "The built-in blocks or groups that it takes the place of: stone, slate and tuff by default.",
		},
	}, placeFields)}
	plantRecord = &manual.Record{Name: "Plant", Fields: slices.Concat([]manual.Field{
		{
			Name: "block", Type: "string", Required: true,
			Means: "The plant. A tall one gets both halves, and one that lives in water grows only there.",
		},
		{
			Name: "on", Type: "string|string[]",
			Means: "The built-in blocks or groups that it grows on: grass by default.",
		},
		{Name: "rarity", Type: "integer", Means: "One in so many blocks of that ground has it: 100 by default."},
	}, placeFields)}
)

func (m *mod) addOre(a lua.Args) {
	f := m.fields(a.Table(1), oreRecord)
	feature := f.feature("inside", usualRock...)
	feature.Ore = &features.Ore{
		Block:   f.generatedBlock().ID(),
		PerCell: f.numberOr("per_cell", usualVeins, 0, features.MaxVeins),
		Size:    int32(f.numberOr("size", usualVeinSize, 1, features.MaxVeinSize)),
	}
	m.addFeature(feature, "lower per_cell or size")
}

func (m *mod) addPlant(a lua.Args) {
	f := m.fields(a.Table(1), plantRecord)
	feature, block := f.feature("on", "grass"), f.generatedBlock()
	feature.Plant = &features.Plant{
		Blocks:    []string{block.ID()},
		Rarity:    int32(f.numberOr("rarity", usualRarity, 1, features.MaxRarity)),
		Submerged: block.Info().Submerged,
	}
	if parts := poses.Parts(terrain.BlockPos{}, block); len(parts) == 2 && parts[1].At.Y > parts[0].At.Y {
		feature.Plant.Blocks = []string{parts[0].Block.ID(), parts[1].Block.ID()}
	}
	m.addFeature(feature, "raise its rarity")
}

func (f fields) generatedBlock() terrain.Block {
	if !f.has("block") {
		f.m.box.Fail("block must be the name of a block")
	}
	return f.m.namedBlock(f.text("block"))
}

// feature reads the fields that every kind has, given the name of the one for its ground, and that one's default.
func (f fields) feature(groundField string, usualGround ...string) features.Feature {
	f.m.box.Charge(featureCost)
	from := f.numberOr("from_y", -terrain.Edge, -terrain.Edge, terrain.Edge)
	to := f.numberOr("to_y", terrain.Edge, -terrain.Edge, terrain.Edge)
	feature := features.Feature{FromY: int32(min(from, to)), ToY: int32(max(from, to))}
	if f.has(groundField) {
		feature.Ground = f.ground(groundField)
	} else {
		for _, name := range usualGround {
			feature.Ground = append(feature.Ground, f.m.namedBlock(name).ID())
		}
	}
	slices.Sort(feature.Ground)
	biomes := features.Biomes()
	for _, name := range f.texts("biomes", len(biomes)) {
		feature.Biomes = append(feature.Biomes, biomes[f.m.choice("a biome", name, biomes)])
	}
	slices.Sort(feature.Biomes)
	return feature
}

// ground returns the IDs of the built-in blocks that a field names. No generator makes any other.
func (f fields) ground(field string) (ids []string) {
	for block := range f.m.blockSet(field, f.values[field]).All() {
		if block == terrain.Air {
			f.m.box.Fail("%s must name the ground, and air is none", field)
		}
		if int(block) < terrain.BuiltInBlocks() {
			f.m.box.Charge(groundCost)
			ids = append(ids, block.ID())
		}
	}
	if len(ids) == 0 {
		f.m.box.Fail("%s must name a built-in block, as the land has no others", field)
	}
	return ids
}

// addFeature adds one, unless it would pass a limit. The advice says how to make it cheaper.
func (m *mod) addFeature(feature features.Feature, advice string) {
	land := m.set.addedLand
	land.features = append(land.features, feature)
	land.work += feature.Work()
	land.volume += feature.Volume()
	if feature.Structure != nil {
		land.structures++
	}
	switch {
	case len(land.features) > features.MaxFeatures:
		m.box.Fail("a world may have at most %d ores, plants and structures", features.MaxFeatures)
	case land.structures > features.MaxStructures:
		m.box.Fail("a world may have at most %d structures", features.MaxStructures)
	case land.volume > features.MaxVolume:
		m.box.Fail("the boxes of a world's structures may hold at most %d blocks in all", features.MaxVolume)
	case land.work > features.MaxWork:
		m.box.Fail("this costs %d to generate, and only %d of the world's %d is left; %s",
			feature.Work(), features.MaxWork-m.set.addedLand.work, features.MaxWork, advice)
	}
	m.set.addedLand = land
}
