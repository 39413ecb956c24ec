package mods

import (
	"bytes"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/terrain"
)

func TestAWrongFeatureSaysWhatIsWrongAndAddsNothing(t *testing.T) {
	const hut = `terrace.add_structure{name = "hut", legend = {b = "brick"}, `
	for script, want := range map[string]string{
		`terrace.add_ore{per_cell = 1}`:                                          "block must be the name of a block",
		`terrace.add_ore{block = "brik"}`:                                        `did you mean "brick"`,
		`terrace.add_ore{block = "brick", per_cell = 0/0}`:                       "a number from 0 to 4096",
		`terrace.add_ore{block = "brick", per_cell = 4096, size = 64}`:           "lower per_cell or size",
		`terrace.add_ore{block = "brick", inside = {"stone", "air"}}`:            "air is none",
		`for i = 1, 300 do terrace.add_plant{block = "poppy"} end`:               "at most 256",
		`terrace.add_plant{block = "poppy", biomes = "medow"}`:                   `did you mean "meadow"`,
		`terrace.add_block{name = "a"} terrace.add_plant{block = "a", on = "a"}`: "on must name a built-in block",
		hut + `}`:                                             "either layers or a file",
		hut + `layers = {"b"}}`:                               "a list of lists of strings",
		hut + `layers = {{"  "}}}`:                            "has no blocks",
		hut + `layers = {{"b", "bx"}}}`:                       "layer 1 has 'x' in row 2",
		hut + `layers = {{("b"):rep(65)}}}`:                   "the limit is 64",
		hut + `layers = {{("b"):rep(40)}}, spacing = 39}`:     "spacing must be a number from 40",
		hut + `layers = {{"b"}}}` + hut + `layers = {{"b"}}}`: "called hut already",
		hut + `file = "init.lua"}`:                            "mods/m/init.lua: ",
	} {
		r := start(t, `terrace.add_ore{block = "brick"} `+script)
		r.has(r.Statuses()[0].Fault, want)
		if len(r.Features()) > 0 {
			t.Errorf("%s leaves %d features", script, len(r.Features()))
		}
	}
}

func TestFeaturesTakeGroupsAndTallPlantsAndHeightsInEitherOrder(t *testing.T) {
	r := start(t, `terrace.add_ore{block = "brick", from_y = -5, to_y = -50, inside = {"dirt", "group:ore"}}
		terrace.add_plant{block = "sunflower"}`)
	r.has(r.Statuses()[0].Fault, "")
	ore, plant := r.Features()[0], r.Features()[1]
	r.has(strings.Join(ore.Ground, " "), "copper_ore dirt gold_ore")
	if ore.FromY != -50 || ore.ToY != -5 || len(plant.Plant.Blocks) != 2 {
		t.Errorf("the ore is %+v, and the plant %+v", ore, plant.Plant)
	}
}

func TestAStructureIsReadFromEachKindOfFile(t *testing.T) {
	// An arch, with a gap under it and another beside its top.
	brick, _ := terrain.BlockNamed("brick")
	var cell terrain.Cell
	for _, at := range [][2]int{{0, 0}, {0, 1}, {1, 1}, {2, 0}} {
		cell.Set(at[0], at[1], 0, brick)
	}
	for format, legend := range map[string]string{"schem": `["minecraft:bricks"] = "tin"`, "mts": "", "vox": ""} {
		region, err := schematic.NewRegion(terrain.Box{Max: terrain.BlockPos{X: 2, Y: 1}}, format)
		if err != nil {
			t.Fatal(err)
		}
		region.Add(terrain.CellPos{}, &cell)
		var file bytes.Buffer
		if err := region.Write(&file); err != nil {
			t.Fatal(err)
		}
		script := `terrace.add_block{name = "tin"}
			terrace.add_structure{name = "arch", file = "arch.` + format + `", legend = {` + legend + `}}`
		files := map[string]string{"init.lua": script, "arch." + format: file.String()}
		set := Start([]Source{{Name: "m", Files: files}}, nil)
		if fault := set.Statuses()[0].Fault; fault != "" {
			t.Fatal(fault)
		}
		model := set.Features()[0].Structure.Model
		if model.Size != (features.Size{X: 3, Y: 2, Z: 1}) || !bytes.Equal(model.Blocks, []byte{1, 1, 2, 1, 1, 0}) ||
			model.Kinds[1].Turned[0] != "air" || legend != "" && model.Kinds[0].Turned[0] != "tin" {
			t.Errorf("from a .%s it is %+v", format, model)
		}
	}
}
