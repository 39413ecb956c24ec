package plan

import (
	"slices"
	"strings"

	"terrace.example/terrace/internal/land/canvas"
)

// facingWords is what a state says of each facing. North is usual, and so has no word.
var facingWords = [Ways]string{"", "east", "south", "west"}

var linkWords = [Ways]string{"to_north", "to_east", "to_south", "to_west"}

// state joins the words that are not empty.
func state(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ",")
}

func cubeRow(name string) row { return row{form: whole, far: canvas.Named(name)} }

// Cube returns a whole block.
func Cube(name string) Block { return add(cubeRow(name), name, "") }

// Soft returns a block that fills its place, but that nothing joins or stands on, such as leaves or water.
func Soft(name string) Block { return add(row{far: canvas.Named(name)}, name, "") }

// Thing returns a block that is not whole, does not turn, and is not seen from afar. The name may have a state.
func Thing(name string) Block { return add(row{}, name, "") }

// Glowing marks a block as a light that shows from afar, as a cube of some name.
func Glowing(b Block, far string) Block {
	rows[b].glows, rows[b].far = true, canvas.Named(far)
	return b
}

// Shining returns a block that is a thing from near, and from afar makes any cube that it is part of glow as another.
func Shining(thing Block, far string) Block {
	b, like := Block(len(rows)), rows[thing]
	like.first, like.upper, like.turns = b, b, [Ways]Block{b, b, b, b}
	rows = append(rows, like)
	return Glowing(b, far)
}

// addFacings lists a block in each facing. The words before go ahead of the facing's, and each of after makes a set.
func addFacings(like row, name, before string, after ...string) Block {
	var states []string
	for _, words := range after {
		for _, facing := range facingWords {
			states = append(states, state(before, facing, words))
		}
	}
	first := add(like, name, states...)
	for b := first; b < first+Block(len(states)); b += Block(Ways) {
		turnInto(b, b+1, b+2, b+3)
	}
	return first
}

// paired makes each odd set of facings the upper half of the set before it.
func paired(first Block, sets int) Block {
	for i := range Block(sets) * Block(Ways) {
		rows[first+i].upper = first + (i | Block(Ways))
	}
	return first
}

// Fronted returns a cube that has a front, as a chest has.
func Fronted(name string) Block { return addFacings(cubeRow(name), name, "", "") }

// Faced returns a thing that faces a way, as a ladder does.
func Faced(name string) Block { return addFacings(row{}, name, "", "") }

// Banner returns a banner that hangs on the wall behind it.
func Banner(name string) Block { return addFacings(row{}, name, "wall", "") }

// Shutter returns an open trapdoor, which lies against the wall behind it.
func Shutter(name string) Block { return addFacings(row{}, name, "", "open") }

// Door returns the lower half of a door.
func Door(name string) Block { return paired(addFacings(row{}, name, "", "", "upper"), 2) }

// Bed returns the foot of a bed.
func Bed(name string) Block { return paired(addFacings(row{}, name, "", "", "head"), 2) }

// Torch returns a torch on the wall behind it.
func Torch(name string) Block {
	b := add(row{}, name, "north", "east", "south", "west")
	turnInto(b, b+1, b+2, b+3)
	return b
}

// Creeper returns a vine that clings to the wall that it faces.
func Creeper(name string) Block {
	b := add(row{}, name, "", linkWords[East], linkWords[South], linkWords[West])
	turnInto(b, b+1, b+2, b+3)
	return b
}

// Rail returns a rail that runs from north to south.
func Rail(name string) Block {
	b := add(row{}, name, "", state(linkWords[East], linkWords[West]))
	turnInto(b, b+1)
	return b
}

// Log returns a cube upright, and lying from north to south.
func Log(name string) (upright, lying Block) {
	b := add(cubeRow(name), name, "", "z", "x")
	turnInto(b+1, b+2)
	return b, b + 1
}

// Slab returns a slab that is made of a cube.
func Slab(name string, of Block) Block {
	b := add(row{form: slab, far: of.far()}, name, "", "upper")
	rows[b].upper = b + 1
	return b
}

// The corners of stairs, as the distance from the straight state to each.
const (
	innerLeft Block = (iota + 1) * 2 * Block(Ways)
	innerRight
	outerLeft
	outerRight
)

// Stairs returns stairs that are made of a cube, and rise the way that they face. They turn corners by themselves.
func Stairs(name string, of Block) Block {
	var sets []string
	for _, corner := range []string{"", "inner_left", "inner_right", "outer_left", "outer_right"} {
		sets = append(sets, corner, state("upper", corner))
	}
	return paired(addFacings(row{form: stairs, far: of.far()}, name, "", sets...), len(sets))
}

// linkings is the number of sets of ways. A set has a bit for each way.
const linkings = 1 << Ways

// linkStates returns the state for each set of ways.
func linkStates() (states []string) {
	for links := range linkings {
		var words []string
		for way, word := range linkWords {
			if links>>way&1 != 0 {
				words = append(words, word)
			}
		}
		states = append(states, state(words...))
	}
	return states
}

// Fence returns a fence, which joins its neighbours by itself.
func Fence(name string) Block { return add(row{form: fence}, name, linkStates()...) }

// Pane returns a pane or bars, which join their neighbours by themselves.
func Pane(name string) Block { return add(row{form: pane}, name, linkStates()...) }

// The states of a wall, as distances from the first.
const (
	tallWalls     = linkings
	postlessWalls = 2 * linkings
	northSouth    = 1<<North | 1<<South
	eastWest      = 1<<East | 1<<West
)

// Wall returns a wall that is made of a cube, and joins its neighbours by itself.
func Wall(name string, of Block) Block {
	low := linkStates()
	states := append(slices.Clone(low), "") // a lone post is never tall
	for _, links := range low[1:] {
		states = append(states, state(links, "tall"))
	}
	for _, height := range []string{"", "tall"} {
		states = append(states, state(low[northSouth], height, "no_post"), state(low[eastWest], height, "no_post"))
	}
	return add(row{form: wall, far: of.far()}, name, states...)
}
