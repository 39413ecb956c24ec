package mapping

import (
	"math"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// Only so much is read from the end of a name, which bounds the work for a long one.
const (
	maxGuessBytes = 80
	maxGuessWords = 8
)

// plainStuff is what a block is made of if its name gives only a colour.
const plainStuff = "concrete"

// form is a row of guesses.txt: the words that name a shape, and the blocks that have it.
type form struct {
	words []string
	plain terrain.Block
	// choice is empty if the shape comes in one colour.
	choice []look
}

var forms = sync.OnceValue(func() (all []form) {
	names := terrain.BlockNames()
	for _, r := range rowsOf("guesses.txt") {
		f := form{words: r.theirs, plain: listedBlock(r.ours[0])}
		for _, name := range names {
			if matchesAny(r.ours[1:], name) {
				f.choice = append(f.choice, lookOf(listedBlock(name)))
			}
		}
		all = append(all, f)
	}
	return all
})

// guess returns a block with the shape and the colour that a name in lower case suggests, if it suggests either.
func guess(name string) (terrain.Block, bool) {
	space, short, hasSpace := strings.Cut(name, ":")
	if !hasSpace {
		short = space
	}
	short = short[max(len(short)-maxGuessBytes, 0):]
	if block, ok := anyGamesBlock(short); ok {
		return block, true
	}
	words := strings.FieldsFunc(short, func(r rune) bool { return r < 'a' || r > 'z' })
	words = words[max(len(words)-maxGuessWords, 0):]
	shape, hasShape, words := takeForm(words)
	whole, hasWhole := stuffIn(words)
	// A colour counts for more than a stuff, unless it is part of the stuff's name, as in red_sandstone.
	if dye := dyeIn(words); dye != "" && !strings.HasPrefix(whole.Info().Name, dye) {
		if block, ok := shape.dyed(dye); ok {
			return block, true
		}
		whole, hasWhole = listedBlock(dye+plainStuff), true
	}
	switch {
	case hasShape && hasWhole:
		return shape.nearest(whole), true
	case hasShape:
		return shape.plain, true
	}
	return whole, hasWhole
}

// anyGamesBlock returns the block that has a name in Minecraft, in Minetest Game or here, unless nobody would see it.
func anyGamesBlock(name string) (terrain.Block, bool) {
	block, ok := minecraft().read(minecraftSpace+name, nil)
	if !ok {
		block, ok = luanti().read("default:"+name, nil)
	}
	if !ok && !strings.Contains(name, ":") {
		block, ok = terrain.BlockNamed(name)
	}
	return block, ok && block > terrain.Keep && block != standIn && !block.Info().Unknown
}

// dyeIn returns the start of our names for the first colour that some words name, such as "light_grey_", or nothing.
func dyeIn(words []string) string {
	for i := range words {
		for _, end := range []int{min(i+2, len(words)), i + 1} { // as light_blue, or blue
			if block, ok := anyGamesBlock(strings.Join(words[i:end], "_") + "_" + plainStuff); ok {
				return strings.TrimSuffix(block.Info().Name, plainStuff)
			}
		}
	}
	return ""
}

// takeForm returns the shape that some words name, and the other words.
func takeForm(words []string) (_ form, found bool, rest []string) {
	for _, f := range forms() {
		if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(f.words, word) }); i >= 0 {
			return f, true, slices.Concat(words[:i], words[i+1:])
		}
	}
	return form{}, false, words
}

// stuffEndings are what may follow a stuff in the name of its whole block, as in oak_planks and gold_block.
var stuffEndings = []string{"", "s", "_planks", "_block"}

// stuffIn returns the whole block that the longest run of some words names.
func stuffIn(words []string) (terrain.Block, bool) {
	for length := len(words); length > 0; length-- {
		for start := range len(words) - length + 1 {
			run := strings.Join(words[start:][:length], "_")
			for _, ending := range stuffEndings {
				block, ok := anyGamesBlock(run + ending)
				if ok && block.Shape() == terrain.ShapeCube && block.Info().Category != terrain.CategoryFurniture {
					return block, true
				}
			}
		}
	}
	return terrain.Air, false
}

// dyed returns the form in a colour, if it comes in that one.
func (f form) dyed(dye string) (terrain.Block, bool) {
	for _, word := range f.words {
		if block, ok := terrain.BlockNamed(dye + word); ok {
			return block, true
		}
	}
	return terrain.Air, false
}

// nearest returns the block of the form that is most like a whole block in its colour and material.
func (f form) nearest(whole terrain.Block) terrain.Block {
	wanted := lookOf(whole)
	best, least := f.plain, math.MaxInt
	for _, other := range f.choice {
		distance := colourDistance(wanted.colour, other.colour)
		distance += costIf(wanted.material != other.material, materialCost)
		if distance < least {
			best, least = other.block, distance
		}
	}
	return best
}
