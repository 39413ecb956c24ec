package terrain

import (
	"image/color"
	"strings"
)

// Block is a name and a state, as a row of the block table. The numbers hold for one protocol
// version; worlds store names.
type Block uint16

// Air is the zero Block.
const Air Block = 0

// Keep is no block. In a cell that holds edits, it marks the places that they leave alone.
const Keep Block = 1

// Shape is how a block is drawn.
type Shape uint8

// The shapes. Only ShapeCube and ShapeFoliage hide what is behind them, and only ShapeCube
// stops light.
const (
	ShapeNone Shape = iota
	ShapeCube
	ShapeFoliage
	ShapePane
	ShapeLiquid
	ShapePlant
	ShapeSlab
)

// MaxLight is the brightness of the open sky and of a lamp. Light loses one for each block.
const MaxLight = 15

// Extent is a box within a block, in sixteenths: X, Y, Z.
type Extent struct{ Min, Max [3]uint8 }

// BlockInfo is a row of the block table.
type BlockInfo struct {
	Name string
	// State tells apart the rows of one name. It is empty for the usual one.
	State string
	Shape Shape
	// Collision is what stops a body. It must not be changed.
	Collision []Extent
	// Light is how much it gives off.
	Light uint8
	// Colour is how it looks from far away.
	Colour color.RGBA
}

var collisions = map[Shape][]Extent{
	ShapeCube:    {{Max: [3]uint8{16, 16, 16}}},
	ShapeFoliage: {{Max: [3]uint8{16, 16, 16}}},
	ShapePane:    {{Max: [3]uint8{16, 16, 16}}},
	ShapeSlab:    {{Max: [3]uint8{16, 8, 16}}},
}

func row(fullName string, shape Shape, light uint8, rgb uint32) BlockInfo {
	name, state, _ := strings.Cut(fullName, ":")
	return BlockInfo{name, state, shape, collisions[shape], light, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}}
}

// blocks is only ever appended to.
var blocks = []BlockInfo{
	row("air", ShapeNone, 0, 0),
	row("keep", ShapeNone, 0, 0),
	row("stone", ShapeCube, 0, 0x85837f),
	row("dirt", ShapeCube, 0, 0x8f6b47),
	row("grass", ShapeCube, 0, 0x6c9e42),
	row("sand", ShapeCube, 0, 0xdfcb94),
	row("snow", ShapeCube, 0, 0xf0f4f8),
	row("water", ShapeLiquid, 0, 0x25609a),
	row("water:shallow", ShapeLiquid, 0, 0x3f8cab),
	row("log", ShapeCube, 0, 0x664b2e),
	row("leaves", ShapeFoliage, 0, 0x447f34),
	row("planks", ShapeCube, 0, 0xb58d56),
	row("glass", ShapePane, 0, 0xbfdce6),
	row("brick", ShapeCube, 0, 0xa85843),
	row("lamp", ShapeCube, MaxLight, 0xffdf94),
	row("coal_ore", ShapeCube, 0, 0x6f6d6a),
	row("iron_ore", ShapeCube, 0, 0x93867b),
	row("copper_ore", ShapeCube, 0, 0x7b8d82),
	row("gold_ore", ShapeCube, 0, 0x9a8f72),
	row("gravel", ShapeCube, 0, 0x908a80),
	row("sandstone", ShapeCube, 0, 0xcb9f68),
	row("dry_grass", ShapeCube, 0, 0x9fa950),
	row("birch_log", ShapeCube, 0, 0xcfcbbd),
	row("birch_leaves", ShapeFoliage, 0, 0x62913a),
	row("spruce_leaves", ShapeFoliage, 0, 0x336643),
	row("maple_leaves", ShapeFoliage, 0, 0xb8702c),
	row("acacia_leaves", ShapeFoliage, 0, 0x6d8531),
	row("cactus", ShapeFoliage, 0, 0x4f8a45),
	row("tuft", ShapePlant, 0, 0x6a9c40),
	row("dry_tuft", ShapePlant, 0, 0xa8ab55),
	row("poppy", ShapePlant, 0, 0xd23a2e),
	row("buttercup", ShapePlant, 0, 0xf2cf35),
	row("cornflower", ShapePlant, 0, 0x5a7fe0),
	row("slab", ShapeSlab, 0, 0xa3a19c),
}

var blocksByName = func() map[string]Block {
	names := map[string]Block{}
	for i := range Block(len(blocks)) {
		names[i.String()] = i
	}
	return names
}()

// BlockCount returns the number of rows in the block table.
func BlockCount() int { return len(blocks) }

// Info returns the block's row of the table.
func (b Block) Info() BlockInfo { return blocks[b] }

// Shape returns how the block is drawn.
func (b Block) Shape() Shape { return blocks[b].Shape }

// Solid reports whether the block stops a body.
func (b Block) Solid() bool { return len(blocks[b].Collision) > 0 }

// String returns the name, followed by a colon and the state if there is one.
func (b Block) String() string {
	if blocks[b].State == "" {
		return blocks[b].Name
	}
	return blocks[b].Name + ":" + blocks[b].State
}

// BlockNamed returns the block that a name stands for, in any letter case. No name gives [Keep].
func BlockNamed(name string) (Block, bool) {
	b, ok := blocksByName[strings.ToLower(name)]
	return b, ok && b != Keep
}

// BlockNames returns the name of every block, once.
func BlockNames() []string {
	var names []string
	for i, info := range blocks {
		if info.State == "" && Block(i) != Keep {
			names = append(names, info.Name)
		}
	}
	return names
}
