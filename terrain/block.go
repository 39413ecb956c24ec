package terrain

import (
	"image/color"
	"slices"
	"strings"
)

// Block is a name and a state, as a row of the block table. Its number holds only within one
// process: worlds store names, and a server tells each client what its numbers stand for.
type Block uint16

// Air is the zero Block.
const Air Block = 0

// Keep is no block. In a cell that holds edits, it marks the places that they leave alone.
const Keep Block = 1

// Shape is how a block is drawn.
type Shape uint8

// The shapes. Only ShapeCube and ShapeFoliage hide what is behind them, and [Block.StopsLight]
// says which stop light. From ShapeSlab on, a block is drawn as its Boxes.
const (
	ShapeNone Shape = iota
	ShapeCube
	ShapeFoliage
	ShapePane
	ShapeLiquid
	ShapePlant
	ShapeSlab
	ShapeStairs
	ShapeDoor
	ShapeTorch
	ShapeLadder
	shapes
)

// Material is what a block is made of. It decides how the block sounds, and which tool digs it.
type Material uint8

// The materials.
const (
	MaterialStone Material = iota
	MaterialWood
	MaterialSoil
	MaterialSand
	MaterialPlant
	MaterialGlass
	MaterialMetal
	MaterialCloth
	MaterialSnow
	MaterialWater
	Materials
)

// Facing is a way along the ground.
type Facing uint8

// North is −Z, and East +X. Stairs rise the way that they face, and a door is entered that way. A
// torch or a ladder faces away from its wall.
const (
	NoFacing Facing = iota
	North
	East
	South
	West
)

func (f Facing) String() string { return [...]string{"", "north", "east", "south", "west"}[f] }

// Step returns the move of one block that way.
func (f Facing) Step() (x, z int32) {
	return [...]int32{East: 1, West: -1}[f], [...]int32{North: -1, South: 1, West: 0}[f]
}

const (
	// MaxLight is the brightness of the open sky and of a lamp. Light loses one for each block.
	MaxLight = 15
	// FullLevel is that of water that fills its block.
	FullLevel = 8
)

// Traits is a set of facts about a block that a client needs in order to predict and to aim.
type Traits uint16

// The traits.
const (
	Replaceable Traits = 1 << iota // placing a block may take its place
	Climbable                      // a body inside it can go up and down
	Usable                         // a right click uses it, and places nothing
	Container                      // using it shows the stacks that it holds
	knownTraits Traits = 1<<iota - 1
)

// Extent is a box within a block, in sixteenths: X, Y, Z.
type Extent struct{ Min, Max [3]uint8 }

// Pose is what a block's state says.
type Pose struct {
	Facing Facing
	// Upper is a door's top half, or a slab in the top of its block.
	Open, Upper bool
	// Level is how deep water is, from 1 to [FullLevel]. Flowing water dries up unless it is fed.
	Level   uint8
	Flowing bool
}

// BlockInfo is a row of the block table. Its slices must not be changed.
type BlockInfo struct {
	Name string
	// State tells apart the rows of one name. It is empty for the usual one.
	State string
	Pose
	Shape    Shape
	Material Material
	// Collision is what stops a body, and Boxes what can be aimed at.
	Collision, Boxes []Extent
	// Light is how much it gives off.
	Light uint8
	// Colour is how it looks from far away.
	Colour color.RGBA
	// Unknown is set if only its name is known, as after its mod was removed.
	Unknown bool
	// Traits is what both ends of a connection must know of how the block acts.
	Traits Traits
	// Behaviours names what the server's simulation does for the block, such as "falling".
	Behaviours []string

	digest uint64
	// states is set by [Adopt], to the first row of the same name and the one after the last.
	states [2]Block
}

// Info returns the block's row of the table.
func (b Block) Info() BlockInfo { return blocks[b] }

// Shape returns how the block is drawn.
func (b Block) Shape() Shape { return blocks[b].Shape }

// StopsLight reports whether daylight and lamp light end at the block, as they do at cubes, slabs and stairs.
func (b Block) StopsLight() bool {
	shape := blocks[b].Shape
	return shape == ShapeCube || shape == ShapeSlab || shape == ShapeStairs
}

// Has reports whether the block has all of some traits.
func (b Block) Has(traits Traits) bool { return blocks[b].Traits&traits == traits }

// Solid reports whether the block stops a body.
func (b Block) Solid() bool { return len(blocks[b].Collision) > 0 }

// Digest stands for the block in any process, as its number does not.
func (b Block) Digest() uint64 { return blocks[b].digest }

// String returns the name, followed by a colon and the state if there is one.
func (b Block) String() string { return blocks[b].fullName() }

func (i *BlockInfo) fullName() string {
	if i.State == "" {
		return i.Name
	}
	return i.Name + ":" + i.State
}

// Posed returns the block of the same name in another pose, or else the block as it is.
func (b Block) Posed(pose Pose) (Block, bool) {
	if first, end := blocks[b].states[0], blocks[b].states[1]; first < end {
		for posed := first; posed < end; posed++ {
			if blocks[posed].Pose == pose {
				return posed, true
			}
		}
		return b, false
	}
	if posed, ok := blocksByPose[posedName{blocks[b].Name, pose}]; ok {
		return posed, true
	}
	return b, false
}

// BlockNamed returns the built-in block that a name stands for, in any letter case. A state may follow a colon,
// with its words in any order, and may spell out what is usual: "stairs:north" and "slab:lower" are blocks.
// No name gives [Keep].
func BlockNamed(name string) (Block, bool) {
	name = strings.ToLower(name)
	if b, ok := blocksByName[name]; ok {
		return b, b != Keep
	}
	name, state, _ := strings.Cut(name, ":")
	if b, ok := blocksByName[name]; ok {
		return b.inState(state)
	}
	return Air, false
}

// inState returns the block of the same name that some words describe, as in "east,open".
func (b Block) inState(state string) (Block, bool) {
	pose := blocks[b].Pose
	for word := range strings.SplitSeq(state, ",") {
		// A word is refused for a block that it says nothing about, such as "shut" for stone.
		other := pose
		switch word {
		case "north", "east", "south", "west":
			pose.Facing = North + Facing(slices.Index([]string{"north", "east", "south", "west"}, word))
			other = pose
		case "open", "shut", "closed":
			pose.Open = word == "open"
			other.Open = true
		case "upper", "lower":
			pose.Upper = word == "upper"
			other.Upper = true
		default:
			return Air, false
		}
		if _, ok := b.Posed(other); !ok {
			return Air, false
		}
	}
	return b.Posed(pose)
}

// BlockNames returns the name of every built-in block, once.
func BlockNames() []string {
	var names []string
	for i, info := range builtIn {
		if info.State == "" && Block(i) != Keep {
			names = append(names, info.Name)
		}
	}
	return names
}
