package mods

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func TestModAsksAboutGroupsAndThingsAsItAddsThem(t *testing.T) {
	r := start(t, `
		terrace.add_block{name = "glow", facing = true, groups = {"shiny"}, states = {"off", {name = "on", light = 9}}}
		assert(#terrace.group("shiny") == 1)
		terrace.add_item{name = "cap", worn = "head", armour = 12, uses = 90, groups = "shiny", fuel = 3}
		terrace.add_item{name = "rake", tool = "hoe", tier = "star"}
		terrace.add_block{name = "steps", shape = "stairs"}
		assert(table.concat(terrace.group("shiny"), " ") == "glow cap")
		for name, group in pairs{
			["glow:east,on"] = "shiny", steps = "stairs", rake = "hoe", cap = "armour", birch_log = "group:log",
			["terrace:stone"] = "stone", ruby_ore = "ore", ["door:open"] = "door", water = "liquid", apple = "food",
		} do assert(terrace.in_group(name, group), name) end
		for name, group in pairs{air = "stone", nothing = "stone", chest = "wood", coal_ore = "stone"} do
			assert(not terrace.in_group(name, group), name)
		end
		assert(not terrace.in_group(nil, "stone") and #terrace.group("none") == 0)

		local on, cap = terrace.describe("glow:on,east"), terrace.describe("cap")
		assert(on.name == "glow" and on.state == "on" and on.facing == "east" and on.light == 9 and on.solid)
		assert(terrace.describe("glow").state == "off" and terrace.describe("air").replaceable)
		assert(not cap.block and cap.stack == 1 and cap.uses == 90 and cap.worn == "head" and cap.fuel == 3)
		assert(terrace.describe("rake").uses == 4000 and terrace.describe("wand").tool == "other")
		assert(not terrace.describe("glow:open") and not terrace.describe("cap:on"))
		assert(not terrace.describe("nothing") and not terrace.in_group("glow", "stone"))`)
	r.has(r.Statuses()[0].Fault, "")
	if rake, _ := r.Catalogue().Item("rake"); rake.Behaviour != "tilling" {
		t.Errorf("a mod's hoe is %+v", rake)
	}
}

func TestStateIsChangedInPartAndInBothHalves(t *testing.T) {
	r := start(t, `
		terrace.add_block{name = "hatch", shape = "door", states = {1, 2}}
		terrace.set_block(0, 0, 0, "hatch:east")
		terrace.set_block(0, 1, 0, "hatch:east,upper")
		assert(terrace.has_state(0, 0, 0, "1,shut") and not terrace.has_state(0, 0, 0, "2"))
		assert(terrace.set_state(0, 1, 0, "open,2") and not terrace.set_state(0, 0, 0, "3"))
		assert(terrace.get_state(0, 0, 0) == "hatch:east,open,2" and terrace.get_block(0, 0, 0) == "hatch")
		assert(terrace.get_state(0, 1, 0) == "hatch:east,open,upper,2")
		assert(not terrace.set_state(900, 0, 0, "2") and not terrace.has_state(900, 0, 0, "1"))`)
	r.has(r.Statuses()[0].Fault, "")
}

func TestMistakenAdditionsSayWhatToDo(t *testing.T) {
	for fields, want := range map[string]string{
		`add_block{name = "a", shape = "stair"}`:                           `did you mean "stairs"`,
		`add_block{name = "a", states = {{light = 1}}}`:                    "a table with one",
		`add_block{name = "a", boxes = {0, 0, 0, 16, 8, 16}}`:              "list of boxes",
		`add_block{name = "a", boxes = {{0, 0, 0, 1, 0.5, 1}}}`:            "whole sixteenths",
		`add_block{name = "a", gives = "coal", drops = {}}`:                "leave one out",
		`add_block{name = "a", drops = {"pearl"}}`:                         `gives "pearl", which is no item`,
		`add_block{name = "a", drops = {{item = "coal", count = {3, 1}}}}`: "from the least to the most",
		`add_block{name = "a", groups = {cracky = 3}}`:                     "must be a list",
		`add_block{name = "a", groups = {"No good"}}`:                      "cannot be a name",
		`add_item{name = "a", armour = 5}`:                                 "where it is worn",
		`add_item{name = "a", uses = 5}`:                                   "only a tool",
	} {
		r := start(t, "terrace."+fields)
		r.has(r.Statuses()[0].Fault, want)
		if r.Catalogue() != game.BuiltIn() {
			t.Errorf("%s added something", fields)
		}
	}
}

// thousands returns a mod of 4,000 blocks, 2,000 items and 4,000 recipes, which share some number of pictures.
func thousands(pictures int) []Source {
	files := map[string]string{"init.lua": strings.ReplaceAll(`
		for i = 1, 4000 do
			terrace.add_block{name = "b" .. i, texture = i % PICTURES .. ".png", groups = {"many"}}
			assert(terrace.in_group("b" .. i, "many"))
		end
		for i = 1, 2000 do terrace.add_item{name = "i" .. i, texture = (4000 + i) % PICTURES .. ".png"} end
		for i = 1, 4000 do terrace.add_recipe{makes = "b" .. i, from = {["i" .. i % 2000 + 1] = 1}} end`,
		"PICTURES", fmt.Sprint(pictures))}
	luck := rand.NewChaCha8([32]byte{})
	for i := range pictures {
		texels, file := image.NewNRGBA(image.Rect(0, 0, game.TextureSize, game.TextureSize)), new(bytes.Buffer)
		_, _ = luck.Read(texels.Pix)
		_ = png.Encode(file, texels)
		files[fmt.Sprint(i, ".png")] = file.String()
	}
	return []Source{{Name: "many", Files: files}}
}

// A picture that is shared has the price of one that is not.
func TestThousandsOfAdditionsFitTheBudget(t *testing.T) {
	r := startAll(t, thousands(2))
	r.has(r.Statuses()[0].Fault, "")
	if more := r.Catalogue().Additions(); len(more.Blocks) != 4000 || len(more.Items)+len(more.Recipes) != 6000 {
		t.Errorf("there are %d blocks, %d items and %d recipes", len(more.Blocks), len(more.Items), len(more.Recipes))
	}
}

func TestLoadingAgainTakesRowsOnlyForWhatHasChanged(t *testing.T) {
	const script = `terrace.add_block{name = "steps", shape = "stairs"} terrace.add_block{name = "glow", light = %d}`
	start(t, fmt.Sprintf(script, 1))
	before := terrain.BlockCount()
	start(t, fmt.Sprintf(script, 2))
	if taken := terrain.BlockCount() - before; taken > 1 {
		t.Errorf("%d rows were taken", taken)
	}
}

func BenchmarkLoadingThousandsOfAdditions(b *testing.B) {
	sources := thousands(6000)
	for b.Loop() {
		if fault := Start(sources, nil).Statuses()[0].Fault; fault != "" {
			b.Fatal(fault)
		}
	}
}

func (r *rig) SlotsAreRead(terrain.CellPos) bool { return true }
