package hills2

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/trees"
)

// depth is what the caves are like in one range of heights.
type depth struct {
	// from is the lowest y that it holds, which is a multiple of hallHeight.
	from       int32
	rock, lake canvas.Block
	// A hall's floor is lined with turf, and has patches of another block. Spikes hang from its roof.
	turf, patches, spikes canvas.Block
	// floor and roof have what grows from each, for each of 256 rolls.
	floor, roof *[256]*plant
	// ornament stands in the halls.
	ornament *trees.Species
}

var (
	named = canvas.Named

	// Nothing glows this near the surface, as a window draws every cave that is lit.
	dripping = depth{
		from: -64, rock: stone, lake: named("water"),
		turf: named("dripstone"), patches: named("moss"), spikes: named("dripstone"), ornament: trees.Stalagmite,
		floor: odds(herb(50, "dripstone_spike"), herb(26, "brown_mushroom"), herb(14, "red_mushroom")),
		roof:  odds(herb(70, "dripstone_spike:ceiling"), herb(50, "hanging_roots"), stalk(16, "hanging_moss", 1, 3)),
	}
	glowing = depth{
		from: -192, rock: stone, lake: named("water"),
		turf: named("moss"), patches: named("teal_turf"), spikes: stone, ornament: trees.GlowingToadstool,
		floor: odds(herb(90, "glowcap"), herb(70, "teal_sprouts"), herb(70, "moss_carpet")),
		roof:  odds(stalk(80, "glowing_vine", 2, 9), stalk(70, "hanging_vine", 2, 7)),
	}
	glittering = depth{
		from: -320, rock: named("slate"), lake: named("water"),
		turf: named("marble"), patches: named("amethyst"), spikes: named("crystal"), ornament: trees.Crystals,
		floor: odds(herb(130, "amethyst_crystals"), stalk(16, "crystal", 1, 2)),
		roof:  odds(herb(130, "amethyst_crystals:ceiling"), stalk(14, "crystal", 1, 2)),
	}
	molten = depth{
		from: -512, rock: named("tuff"), lake: named("lava"),
		turf: named("cinder"), patches: named("magma"), spikes: named("obsidian"), ornament: trees.Basalt,
		floor: odds(herb(60, "ember_sprouts"), herb(20, "magma")),
		roof:  odds(stalk(50, "ember_vine", 1, 5), herb(12, "orange_lamp")),
	}

	// depths is in order from the top.
	depths = []*depth{&dripping, &glowing, &glittering, &molten}
	// abyss is what the halls under those are chosen from.
	abyss = []*depth{&molten, &molten, &glittering, &glowing}
)

func (g *Generator) depthAt(y int32) *depth {
	for _, d := range depths {
		if y >= d.from {
			return d
		}
	}
	return abyss[g.seed.At(0, y>>(hallShift+1), 0)%canvas.Luck(len(abyss))]
}

// ores has each ore's veins in a cell, and the heights that it is found between.
var ores = []struct {
	block    canvas.Block
	veins    int
	from, to int32
}{
	{named("coal_ore"), 6, -192, math.MaxInt32},
	{named("iron_ore"), 4, math.MinInt32, math.MaxInt32},
	{named("copper_ore"), 2, -128, 256},
	{named("emerald_ore"), 1, 512, math.MaxInt32},
	{named("gold_ore"), 2, math.MinInt32, -32},
	{named("lapis_ore"), 2, -320, -96},
	{named("diamond_ore"), 1, math.MinInt32, -192},
	{named("ruby_ore"), 1, math.MinInt32, -320},
}

// sowOres puts small veins in a cell's rock, each within three blocks on a side.
func (g *Generator) sowOres(cell *canvas.Cell, t *tile, pos canvas.CellPos) {
	luck, floor := g.caves.ores.At(pos.X, pos.Y, pos.Z), pos.Y*canvas.Size
	for _, ore := range ores {
		if floor < ore.from || floor >= ore.to {
			continue
		}
		for range ore.veins {
			sowVein(cell, t, floor, ore.block, luck.Next())
		}
	}
}

func sowVein(cell *canvas.Cell, t *tile, floor int32, ore canvas.Block, luck canvas.Luck) {
	x, y, z := int(luck&255*30>>8), luck>>8&255*30>>8, int(luck>>16&255*30>>8)
	for i := range 9 {
		column, lump := (z+i/3)*canvas.Size+x+i%3, uint32(luck>>(24+3*i))&7
		switch {
		case i == 4:
			lump |= 2
		case i%2 == 0: // a corner
			lump &= 2
		}
		lump <<= y
		if floor+canvas.Size > t.lowestSoil {
			lump &= canvas.Below(int32(t.ground[column]) - int32(t.columns[column].soilDepth) - floor)
		}
		cell.Paint(column, lump, ore)
	}
}
