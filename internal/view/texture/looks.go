package texture

import (
	"strings"

	"terrace.example/terrace/terrain"
)

// look is how a kind of block is drawn.
type look struct {
	pattern pattern
	fit     fit
	// seed is the name that its luck comes from, where that is not its own. Two blocks can then share a picture.
	seed string
	// turns is set if its top turns as the block does.
	turns bool
}

// fit is how a pattern is fitted to the block's colour, so that it fades into the flat colours of the far levels.
type fit uint8

const (
	everySide fit = iota // all sides have one picture, whose mean is the colour
	topOnly              // each side has its own picture, and the mean of the top is the colour
	unfitted             // each side has its own picture, just as it is drawn
	cutOnce              // all sides have one picture, just as it is drawn
)

func even(p pattern) look  { return look{pattern: p, fit: everySide} }
func sided(p pattern) look { return look{pattern: p, fit: topOnly} }
func free(p pattern) look  { return look{pattern: p, fit: unfitted} }
func flat(p pattern) look  { return look{pattern: p, fit: cutOnce} }

func (l look) turning() look {
	l.turns = true
	return l
}

func (l look) seeded(name string) look {
	l.seed = name
	return l
}

// looks is by a block's name, by its first word and an underscore, or by its last words.
var looks = map[string]look{
	"stone": sided(stone), "dirt": sided(grainy), "grass": sided(turf), "moss": sided(moss), "sand": sided(sand),
	"snow": sided(snow), "gravel": sided(gravel), "sandstone": sided(sandstone), "granite": sided(granite),
	"marble": sided(marble), "slate": sided(slate), "obsidian": sided(obsidian), "clay": sided(clay),
	"terracotta": even(clay), "ice": sided(ice), "water": free(water), "ore": sided(ore),

	"log": free(bark), "leaves": flat(leaves), "cactus": flat(cactus), "tuft": flat(tuft), "sapling": flat(sapling),
	"poppy": flat(flower), "buttercup": flat(flower), "cornflower": flat(flower),

	"planks": sided(planks), "brick": sided(brick), "stone_brick": sided(ashlar), "sandstone_brick": sided(ashlar),
	"slab": sided(dressed), "stairs": sided(dressed), "cobblestone": sided(cobbles),
	"mossy_cobblestone": sided(mossyCobbles), "glass": flat(glass), "lamp": sided(lamp), "thatch": sided(thatch),
	"wool": even(wool), "block": sided(plate),

	"bookshelf": sided(bookshelf), "workbench": sided(workbench), "furnace": sided(furnace),
	"chest": sided(chest).turning(), "door": free(door), "torch": free(torch), "ladder": flat(timber),
	"stand_in": sided(standIn),
}

// formsWithLooks holds the last words of the forms that do not look like their stuff.
var formsWithLooks = map[string]bool{"door": true}

// lookNamed returns the look that suits the name of a block that is no mod's.
func lookNamed(name string) (look, bool) {
	if l, ok := looks[name]; ok {
		return l, true
	}
	first, rest, more := strings.Cut(name, "_")
	if l, ok := looks[first+"_"]; ok {
		return l, true
	}
	for ; more; _, rest, more = strings.Cut(rest, "_") {
		if l, ok := looks[rest]; ok {
			return l, true
		}
	}
	return look{}, false
}

// drawnAs returns the name whose look a block has: its own, or that of the stuff that it is cut from.
func drawnAs(info *terrain.BlockInfo) string {
	if _, own := looks[info.Name]; own || info.Stuff == "" || formsWithLooks[lastWord(info.Name)] {
		return info.Name
	}
	return info.Stuff
}

// undrawn returns the look of a block that has only a colour and a shape.
func undrawn(shape terrain.Shape) look {
	switch shape {
	case terrain.ShapePane, terrain.ShapeGlazing:
		return flat(glass)
	case terrain.ShapePlant:
		return flat(flower)
	default:
		return even(grainy)
	}
}

// lastWord returns what follows the last underscore in a name, or else all of it.
func lastWord(name string) string { return name[strings.LastIndex(name, "_")+1:] }
