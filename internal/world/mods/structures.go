package mods

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

const (
	usualSpacing = 256
	// drawnBlockCost is for each character of a structure's layers, and modelBlockCost for each place in its box.
	drawnBlockCost, modelBlockCost = 4, 2
	// buildFileCost is for reading a file, and packedByteCost for each byte of one that is compressed. A large one
	// may unpack to far more than a structure may be, so a mod can afford only a few at the most that one costs.
	buildFileCost, packedByteCost, dearestFileCost = 20_000, 20, 2_000_000
)

// settingNames has the name of each [features.Setting].
var settingNames = []string{"surface", "seabed", "buried"}

var structureName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

var structureRecord = &manual.Record{Name: "Structure", Fields: slices.Concat([]manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "What `locate` knows it by. Its places go by this too."},
	{
		Name: "layers", Type: "string[][]",
		Means: "Its layers, lowest first. Each is rows from north to south, of characters from west to east. " +
			"It may be up to 64 blocks on an edge, of up to 255 kinds.",
	},
	{
		Name: "file", Type: "string",
		Means: "In place of layers, a .schem, .mts or .vox file in the mod's folder. " +
			"It clears the land only in the gaps that have one of its blocks above them.",
	},
	{
		Name: "legend", Type: "table<string, string>",
		Means: "The block for each character. Unless it says otherwise, `.` is air and a space leaves the " +
			"land as it is. For a file, it may give the block for a name in that, such as `default:stone`.",
	},
	{
		Name: "spacing", Type: "integer",
		Means: "Each square of so many metres has one, if its place there suits it: 256 by default, and at least 16.",
	},
	{
		Name: "place", Type: manual.OneOf(settingNames...),
		Means: "On dry land by default. A buried one is at least 4 m down, " +
			"and up to 32 m further unless it has `from_y`.",
	},
	{Name: "sink", Type: "integer", Means: "How many of its layers are in the ground: none by default."},
	{
		Name: "on", Type: "string|string[]",
		Means: "The built-in blocks or groups that the surface must be at its middle: any by default.",
	},
	{Name: "turn", Type: "boolean", Means: "Whether each faces a way of its own: true by default."},
}, placeFields)}

func (m *mod) addStructure(a lua.Args) {
	f := m.fields(a.Table(1), structureRecord)
	feature, name := f.feature("on"), f.text("name")
	isNamesake := func(other features.Feature) bool { return other.Structure != nil && other.Structure.Name == name }
	switch {
	case !structureName.MatchString(name):
		m.box.Fail("a structure's name is up to 32 lower-case letters, digits or underscores, and not %.40q", name)
	case slices.ContainsFunc(m.set.addedLand.features, isNamesake):
		m.box.Fail("there is a structure called %s already", name)
	case f.has("layers") == f.has("file"):
		m.box.Fail("a structure needs either layers or a file")
	}
	var model features.Model
	if f.has("layers") {
		model = f.drawnModel()
	} else {
		model = f.storedModel()
	}
	m.box.Charge(modelBlockCost * len(model.Blocks))
	feature.Structure = &features.Structure{
		Name:    name,
		Model:   model,
		Spacing: int32(f.numberOr("spacing", usualSpacing, float64(model.LeastSpacing()), features.MaxSpacing)),
		Setting: features.Setting(f.choice("place", settingNames)),
		Sink:    int32(f.number("sink", 0, float64(model.Size.Y))),
		Turns:   !f.has("turn") || f.flag("turn"),
	}
	m.addFeature(feature, "widen its spacing")
}

// legendEntry is a character or another game's name, and the block that it stands for.
type legendEntry struct {
	key   string
	block terrain.Block
}

func (f fields) legend() (entries []legendEntry) {
	if !f.has("legend") {
		return nil
	}
	for key, value := range f.m.box.Pairs(f.table("legend")) {
		text, isText := key.(lua.String)
		name, isName := value.(lua.String)
		if !isText || !isName {
			f.m.box.Fail(`legend must be a table of strings and their blocks, such as {["#"] = "stone"}`)
		}
		if len(entries) == features.MaxKinds {
			f.m.box.Fail("legend may hold at most %d", features.MaxKinds)
		}
		f.m.box.Charge(lookupCost + len(text))
		entries = append(entries, legendEntry{string(text), f.m.namedBlock(string(name))})
	}
	return entries
}

// drawnModel reads a structure's layers.
func (f fields) drawnModel() features.Model {
	legend := map[rune]terrain.Block{' ': terrain.Keep, '.': terrain.Air}
	for _, entry := range f.legend() {
		if utf8.RuneCountInString(entry.key) != 1 {
			f.m.box.Fail("each key of legend must be one character, and not %.40q", entry.key)
		}
		legend[[]rune(entry.key)[0]] = entry.block
	}
	const form = `layers must be a list of lists of strings, such as {{"###", "#.#"}, {"# #"}}`
	var layers [][]string
	for _, value := range f.list("layers", features.MaxEdge) {
		table, ok := value.(*lua.Table)
		if !ok {
			f.m.box.Fail(form)
		}
		var rows []string
		for _, value := range f.m.list("a layer", table, features.MaxEdge) {
			row, ok := value.(lua.String)
			if !ok {
				f.m.box.Fail(form)
			}
			f.m.box.Charge(drawnBlockCost * len(row))
			rows = append(rows, string(row))
		}
		layers = append(layers, rows)
	}
	model, err := features.FromLayers(layers, legend)
	f.m.check(err)
	return model
}

// storedModel reads a structure's file.
func (f fields) storedModel() features.Model {
	data, table := f.file("file", ".schem, .mts or .vox"), f.mappingTable()
	cost := buildFileCost + len(data)
	if !bytes.HasPrefix(data, []byte("VOX ")) {
		cost = buildFileCost + packedByteCost*len(data)
	}
	f.m.box.Charge(min(cost, dearestFileCost))
	model, err := readModel(data, table)
	if err != nil {
		f.m.box.Charge(dearestFileCost)
		f.m.box.Fail("%s/%.80s: %v", f.m.source.folder(), f.text("file"), err)
	}
	return model
}

// mappingTable returns the one that says which block each of a file's is.
func (f fields) mappingTable() *mapping.Table {
	var lines strings.Builder
	for _, entry := range f.legend() {
		_, _ = fmt.Fprintf(&lines, "%s = %s\n", entry.key, entry.block.ID())
	}
	catalogue := f.m.catalogue()
	named := func(name string) (terrain.Block, bool) {
		block, err := catalogue.BlockNamed(name)
		return block, err == nil
	}
	table, err := mapping.Knowing(named).With("legend", lines.String())
	f.m.check(err)
	return table
}

func readModel(data []byte, table *mapping.Table) (features.Model, error) {
	build, err := schematic.Read(data, schematic.Options{Table: table})
	if err != nil {
		return features.Model{}, err
	}
	if build.StandIns > 0 {
		const text = "no block is known for some of its names; give them in legend: %.200s"
		return features.Model{}, fmt.Errorf(text, strings.Join(build.Unmapped, ", "))
	}
	return features.FromCells(features.Size{X: build.Size[0], Y: build.Size[1], Z: build.Size[2]}, build.Cells(),
		func(pos terrain.CellPos, patch *terrain.Cell) error { return build.Paint(pos, nil, patch) })
}
