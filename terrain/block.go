package terrain

import (
	"image/color"
	"iter"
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
// says which stop light. From ShapeSlab on, a block is drawn as its Model, or else as its Boxes.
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
	ShapeBulky   // broad enough to be seen from afar, as a wall or a carpet is
	ShapeFitting // too small or too open for that, as a lantern or a fence is
	ShapeGlazing // clear, as a window pane is
	ShapeLace    // with holes in its texture, as a vine has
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
	Burning                        // a body inside it is hurt
	Writable                       // players write on the two broad sides of its first box
	Stackable                      // placing more of its kind adds to it, as a slab does to a slab
	Viscous                        // a body swims slowly in it
	knownTraits Traits = 1<<iota - 1
)

// Category is where a builder looks for a block.
type Category uint8

// The categories. A mod's block has none.
const (
	NoCategory Category = iota
	CategoryGround
	CategoryPlants
	CategoryWood
	CategoryStone
	CategoryMetal
	CategoryColour
	CategoryLights
	CategoryFurniture
	CategoryPaint
	categories
)

// Placing is how a block takes its pose from the aim of the player who places it.
type Placing uint8

// The placings. For a slab, stairs or a trapdoor, each also chooses the half that is aimed at.
const (
	PlacedAhead   Placing = iota // it faces the way that the player looks, as stairs do
	PlacedTowards                // it faces the player, as a chest does
	PlacedAgainst                // it is fixed to the side that is aimed at, as a torch is
	PlacedAlong                  // it points out of that side, as a log does
	PlacedAfloat                 // it lies on the liquid that is aimed at, as a lily pad does
	placings
)

// Joint is how a block's pose follows the blocks around it.
type Joint uint8

// The joints.
const (
	NoJoint     Joint = iota
	StairsJoint       // it turns corners
	FenceJoint        // it links to fences, gates and whole sides
	WallJoint         // it links to walls, panes, gates and whole sides
	PaneJoint         // it links to walls, panes and whole sides
	GateJoint         // fences and walls link to its ends
	RailJoint         // it links to two other rails, and climbs to one
	joints
)

// BlockInfo is a row of the block table. Its slices must not be changed.
type BlockInfo struct {
	Name string
	// State tells apart the rows of one name. It is empty for the usual one.
	State string
	// Variant is the name of the [Variant] that a mod's block is in. Its State ends with that, unless it is the first.
	Variant string
	Pose
	Shape    Shape
	Material Material
	// Collision is what stops a body, and Boxes what can be aimed at. Collision may be up to [MaxCollision] tall.
	Collision, Boxes []Extent
	// Model is what is drawn, unless that is just the Boxes in the block's own texture.
	Model []Piece
	// Stuff is the name of the whole block that this one is made from, if there is one.
	Stuff    string
	Category Category
	Placing  Placing
	Joint    Joint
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
	// states is the first row of the same name and the one after the last. It may be zero if there is only one.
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

// ShowsFromAfar reports whether the block is drawn at the coarse levels, where it is a cube in its colour.
// What is small or open is not, unless it is lace that fills its block.
func (b Block) ShowsFromAfar() bool {
	switch blocks[b].Shape {
	case ShapeNone, ShapePlant, ShapeTorch, ShapeLadder, ShapeFitting:
		return false
	case ShapeLace:
		return slices.Equal(blocks[b].Boxes, wholeBlock)
	default:
		return true
	}
}

// Has reports whether the block has all of some traits.
func (b Block) Has(traits Traits) bool { return blocks[b].Traits&traits == traits }

// Liquid returns the liquid that is in the block's place: the block itself if it is one, still water if it is
// submerged, and otherwise [Air].
func (b Block) Liquid() Block {
	switch info := &blocks[b]; {
	case info.Shape == ShapeLiquid:
		return b
	case info.Submerged:
		return stillWater
	}
	return Air
}

var stillWater = blocksByName["water"]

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

// Posed returns the block of the same name and variant in another pose, or else the block as it is.
func (b Block) Posed(pose Pose) (Block, bool) {
	for state := range b.States() {
		if blocks[state].Pose == pose && blocks[state].Variant == blocks[b].Variant {
			return state, true
		}
	}
	return b, false
}

// States returns every block of the same name, starting with the usual one.
func (b Block) States() iter.Seq[Block] {
	first, end := blocks[b].states[0], blocks[b].states[1]
	if first == end {
		first, end = b, b+1
	}
	return func(yield func(Block) bool) {
		for state := first; state < end && yield(state); {
			state++
		}
	}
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
		return b.InState(state)
	}
	return Air, false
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
