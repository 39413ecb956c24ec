package plan

import "terrace.example/terrace/internal/land/canvas"

// Way is a direction along the ground, and also the number of quarter turns from north to it.
type Way uint8

// The ways, clockwise as seen from above.
const (
	North Way = iota
	East
	South
	West
	Ways
)

// Step returns the move of one block that way.
func (w Way) Step() (x, z int32) { return w.rotate(0, -1) }

// Opposite returns the way back.
func (w Way) Opposite() Way { return (w + South) % Ways }

func (w Way) rotate(x, z int32) (int32, int32) {
	switch w % Ways {
	case East:
		return -z, x
	case South:
		return -x, -z
	case West:
		return z, -x
	default:
		return x, z
	}
}

// Block is a block that knows how to turn, how to join its neighbours, and how it looks from afar. The functions that
// make one may be called only to initialise a package's variables. Each returns it facing north.
type Block uint16

// Keep leaves the land as it is.
const Keep Block = 0

// Air is an empty place.
var Air = Thing("air")

// form is how a block meets its neighbours.
type form uint8

const (
	loose form = iota
	whole
	slab
	stairs
	fence
	pane
	wall
)

// row is what is known of a Block.
type row struct {
	near canvas.Block
	// far is the cube that stands for it at the coarse levels, or air.
	far canvas.Block
	// first is the first state of its name, and upper is the block's other half, or itself upside down.
	first, upper Block
	turns        [Ways]Block
	form         form
	glows        bool
	// mixture, if there is one, has the blocks that it is drawn as.
	mixture *[mixtureSize]Block
}

var (
	rows   = []row{Keep: {}}
	byName = map[string]Block{}
)

// Facing returns a block that faces north, turned to face another way.
func (b Block) Facing(way Way) Block { return rows[b].turns[way%Ways] }

// Upper returns a slab or stairs upside down, the top of a door, or the head of a bed.
func (b Block) Upper() Block { return rows[b].upper }

// Whole reports whether the block is a cube.
func (b Block) Whole() bool { return rows[b].form == whole }

// far returns the cube that stands for the block at the coarse levels, or air.
func (b Block) far() canvas.Block { return rows[b].far }

// add lists the states of a name, unless they are listed already. Each is like a given row, and does not turn.
func add(like row, name string, states ...string) Block {
	key := spell(name, states[0])
	if b, ok := byName[key]; ok {
		return b
	}
	like.first = Block(len(rows))
	for _, state := range states {
		b := Block(len(rows))
		like.near = canvas.Named(spell(name, state))
		like.upper, like.turns = b, [Ways]Block{b, b, b, b}
		rows = append(rows, like)
	}
	byName[key] = like.first
	return like.first
}

func spell(name, state string) string {
	if state == "" {
		return name
	}
	return name + ":" + state
}

// turnInto says that each of some blocks becomes the next by a quarter turn.
func turnInto(cycle ...Block) {
	for i, b := range cycle {
		for way := range Ways {
			rows[b].turns[way] = cycle[(i+int(way))%len(cycle)]
		}
	}
}

// mixtureSize is the number of shares in a mixture.
const mixtureSize = 8

// Mixture returns a cube that is one of some others, by its place. Repeat one to make it commoner. From afar it is the
// first.
func Mixture(cubes ...Block) Block {
	b := Block(len(rows))
	mixed := rows[cubes[0]]
	mixed.upper, mixed.turns, mixed.mixture = b, [Ways]Block{b, b, b, b}, new([mixtureSize]Block)
	for i := range mixed.mixture {
		mixed.mixture[i] = cubes[i%len(cubes)]
	}
	rows = append(rows, mixed)
	return b
}
