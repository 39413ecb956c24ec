package mapping

import (
	"math"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// The games' built-in tables.
var (
	minecraft = sync.OnceValue(func() *dictionary { return dictionaryOf(rowsOf("minecraft.txt")) })
	luanti    = sync.OnceValue(func() *dictionary { return dictionaryOf(rowsOf("luanti.txt")) })
)

// dictionary is the names of one game.
type dictionary struct {
	blocks map[string]terrain.Block
	// spellings has the ways to write each of our blocks, by its usual state, best first.
	spellings map[terrain.Block][]spelling
	// written is the keys of spellings, in the order of the table.
	written []look
	// substitutes are the rows that say what to write for blocks that have no spelling.
	substitutes []row
}

// spelling is a name of the other game's, and words that say how its state is written.
type spelling struct {
	name  string
	words []string
}

func dictionaryOf(rows []row) *dictionary {
	d := &dictionary{blocks: map[string]terrain.Block{}, spellings: map[terrain.Block][]spelling{}}
	var withheld []string
	constants := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.arrow != always })
	for _, r := range rows {
		switch r.arrow {
		case unwritten:
			withheld = append(withheld, r.theirs...)
		case always:
		case standsFor:
			d.substitutes = append(d.substitutes, r)
		default:
			block := listedBlock(r.ours[0])
			d.addNames(r.theirs, block)
			if r.arrow == bothWays && !matchesAny(withheld, r.theirs[0]) {
				d.addSpelling(usual(block), spellingOf(r, constants))
			}
		}
	}
	return d
}

// spellingOf returns how a row's block is written, given the rows of properties that never change.
func spellingOf(r row, constants []row) spelling {
	s := spelling{r.theirs[0], slices.Clone(r.ours[1:])}
	for _, constant := range constants {
		if matchesAny(constant.theirs, s.name) {
			s.words = append(s.words, constant.ours...)
		}
	}
	return s
}

// listedBlock returns a block that a built-in table names.
func listedBlock(name string) terrain.Block {
	block, ok := terrain.BlockNamed(name)
	switch {
	case name == terrain.Keep.String():
		return terrain.Keep
	case !ok:
		panic("a built-in table names " + name + ", which is no block")
	}
	return block
}

func (d *dictionary) addNames(names []string, block terrain.Block) {
	for _, name := range names {
		if _, taken := d.blocks[name]; taken {
			panic("a built-in table has " + name + " twice")
		}
		d.blocks[name] = block
	}
}

func (d *dictionary) addSpelling(block terrain.Block, s spelling) {
	if d.spellings[block] == nil {
		d.written = append(d.written, lookOf(block))
	}
	d.spellings[block] = append(d.spellings[block], s)
}

// read takes a name in lower case, and any properties as KEY=VALUE.
func (d *dictionary) read(name string, properties []string) (terrain.Block, bool) {
	block, known := d.blocks[name]
	if !known || strings.Contains(name, "[") {
		return terrain.Air, false
	}
	for _, property := range properties {
		if special, ok := d.blocks[name+"["+property+"]"]; ok {
			return special, true
		}
	}
	return block, true
}

// spelt returns a block if the game has it, or else its substitute.
func (d *dictionary) spelt(b terrain.Block) terrain.Block {
	if d.spellings[usual(b)] != nil {
		return b
	}
	return d.substitute(b)
}

// substitute returns the nearest of our other blocks that the game has, as near to the same pose as it can be.
func (d *dictionary) substitute(b terrain.Block) terrain.Block {
	wanted, choice := lookOf(usual(b)), d.choiceFor(b)
	best, least := terrain.Air, math.MaxInt
	for i := range d.written {
		other := &d.written[i]
		if other.block == wanted.block {
			continue
		}
		distance := wanted.distance(other)
		if distance < least && (choice == nil || matchesAny(choice, d.spellings[other.block][0].name)) {
			best, least = other.block, distance
		}
	}
	return posed(best, b.Info().Pose)
}

// choiceFor returns patterns for the names that may stand for a block, or nil if any may.
func (d *dictionary) choiceFor(b terrain.Block) []string {
	name := b.Info().Name
	if int(b) >= terrain.BuiltInBlocks() { // a mod's name says nothing, but its plain cubes go by colour as paints do
		if b.Shape() != terrain.ShapeCube || b.Info().Light > 0 {
			return nil
		}
		name = standIn.Info().Name
	}
	for _, r := range d.substitutes {
		if matchesAny(r.ours, name) {
			return r.theirs
		}
	}
	return nil
}
