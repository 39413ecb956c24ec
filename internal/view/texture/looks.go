package texture

import (
	"maps"
	"strings"
	"sync"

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
	// switches is set if it looks different while the block is on.
	switches bool
}

// fit is how a pattern is fitted to the block's colour, so that it fades into the flat colours of the far levels.
type fit uint8

const (
	everySide fit = iota // all sides have one picture, whose mean is the colour
	topOnly              // each side has its own picture, and the mean of the top is the colour
	bothEnds             // as topOnly, and the bottom has the picture of the top
	unfitted             // each side has its own picture, just as it is drawn
	cutOnce              // all sides have one picture, just as it is drawn
)

func even(p pattern) look   { return look{pattern: p, fit: everySide} }
func sided(p pattern) look  { return look{pattern: p, fit: topOnly} }
func capped(p pattern) look { return look{pattern: p, fit: bothEnds} }
func free(p pattern) look   { return look{pattern: p, fit: unfitted} }
func flat(p pattern) look   { return look{pattern: p, fit: cutOnce} }

func (l look) turning() look {
	l.turns = true
	return l
}

func (l look) switching() look {
	l.switches = true
	return l
}

func (l look) seeded(name string) look {
	l.seed = name
	return l
}

// looks is by a block's name, by its first word and an underscore, or by its last words.
var looks = sync.OnceValue(func() map[string]look {
	all := map[string]look{}
	for _, family := range families() {
		maps.Copy(all, family)
	}
	return all
})

func families() []map[string]look {
	return []map[string]look{
		groundLooks(), plantLooks(), vegetationLooks(), woodLooks(), stoneLooks(), metalLooks(), dyedLooks(),
		lightLooks(), furnitureLooks(), saplingLooks(),
	}
}

// formsWithLooks holds the last words of the forms that do not look like their stuff.
var formsWithLooks = map[string]bool{"door": true, "trapdoor": true}

// lookKey returns the key of the look that suits the name of a block that is no mod's.
func lookKey(name string) (string, bool) {
	listed := func(key string) bool { return looks()[key].pattern != nil }
	if listed(name) {
		return name, true
	}
	first, rest, more := strings.Cut(name, "_")
	if listed(first + "_") {
		return first + "_", true
	}
	for more && !listed(rest) {
		_, rest, more = strings.Cut(rest, "_")
	}
	return rest, more
}

// drawnAs returns the name whose look a block has: its own, or that of the stuff that it is cut from.
func drawnAs(info *terrain.BlockInfo) string {
	if _, own := looks()[info.Name]; own || info.Stuff == "" || formsWithLooks[lastWord(info.Name)] {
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
