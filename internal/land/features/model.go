package features

import (
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// quarters is the number of ways that a model can face.
const quarters = 4

// Size is a box's edges.
type Size struct{ X, Y, Z int32 }

func (s Size) index(x, y, z int32) int32 { return (z*s.X+x)*s.Y + y }

func (s Size) turned(turn uint8) Size {
	if turn%2 == 1 {
		return Size{s.Z, s.Y, s.X}
	}
	return s
}

// unturned returns the place in a box of this size that comes to x and z when it is turned clockwise.
func (s Size) unturned(x, z int32, turn uint8) (int32, int32) {
	switch turn {
	case 1:
		return z, s.Z - 1 - x
	case 2:
		return s.X - 1 - x, s.Z - 1 - z
	case 3:
		return s.X - 1 - z, x
	}
	return x, z
}

// check refuses a size that no structure may have.
func (s Size) check() error {
	if min(s.X, s.Y, s.Z) < 1 {
		return errors.New("the structure has no blocks")
	}
	if max(s.X, s.Y, s.Z) > MaxEdge {
		return fmt.Errorf("the structure is %d×%d×%d blocks, and the limit is %d on each edge", s.X, s.Y, s.Z, MaxEdge)
	}
	return nil
}

// Model is a structure's blocks.
type Model struct {
	Size  Size   `json:"size"`
	Kinds []Kind `json:"kinds"`
	// Blocks has each place's index in Kinds plus one, or zero where the land stays. It goes by z, then x, then y.
	Blocks []byte `json:"blocks"`
}

// Kind is one of a model's blocks, with all that must be known of it after its mod has gone.
type Kind struct {
	// Turned is its ID after each number of quarter turns.
	Turned [quarters]string `json:"turned"`
	// Bears is set for a whole block. In the lowest layer, that goes on down to the ground.
	Bears bool `json:"bears,omitempty"`
}

// NewModel returns the model of a box. The function gives [terrain.Keep] where the land is to stay.
func NewModel(size Size, blockAt func(x, y, z int32) terrain.Block) (Model, error) {
	if err := size.check(); err != nil {
		return Model{}, err
	}
	m := Model{Size: size, Blocks: make([]byte, size.X*size.Y*size.Z)}
	numbers := map[terrain.Block]byte{terrain.Keep: 0}
	for i := range int32(len(m.Blocks)) {
		block := blockAt(i/size.Y%size.X, i%size.Y, i/size.Y/size.X)
		if _, known := numbers[block]; !known {
			if len(m.Kinds) == MaxKinds {
				return Model{}, fmt.Errorf("the structure has more than %d different blocks", MaxKinds)
			}
			m.Kinds = append(m.Kinds, kindOf(block))
			numbers[block] = byte(len(m.Kinds))
		}
		m.Blocks[i] = numbers[block]
	}
	if len(m.Kinds) == 0 {
		return Model{}, errors.New("the structure has no blocks")
	}
	return m, nil
}

func kindOf(block terrain.Block) Kind {
	kind := Kind{Bears: block.Shape() == terrain.ShapeCube}
	for turn := range quarters {
		kind.Turned[turn] = poses.Turned(block, turn).ID()
	}
	return kind
}

// FromLayers returns the model that some layers draw, lowest first. A layer is rows from north to south, and a row is
// characters from west to east. The legend has every character. Fences, walls and stairs join those beside them.
func FromLayers(layers [][]string, legend map[rune]terrain.Block) (Model, error) {
	size := Size{Y: int32(len(layers))}
	drawn := map[terrain.BlockPos]terrain.Block{}
	for y, layer := range layers {
		for z, row := range layer {
			x := int32(0)
			for _, character := range row {
				block, known := legend[character]
				if !known {
					return Model{}, fmt.Errorf("layer %d has %q in row %d; add it to the legend", y+1, character, z+1)
				}
				drawn[terrain.BlockPos{X: x, Y: int32(y), Z: int32(z)}] = block
				x++
				size.X, size.Z = max(size.X, x), max(size.Z, int32(z)+1)
				if err := size.check(); err != nil {
					return Model{}, err
				}
			}
		}
	}
	return NewModel(size, func(x, y, z int32) terrain.Block {
		at := terrain.BlockPos{X: x, Y: y, Z: z}
		block, found := drawn[at]
		if !found {
			return terrain.Keep
		}
		if !poses.Joins(block) || poses.SaysJoins(block) {
			return block
		}
		return poses.Joined(block, func(x, y, z int32) terrain.Block { return drawn[at.Offset(x, y, z)] })
	})
}

// FromCells returns the model of a box at the origin, whose blocks a function paints in some cells that are all
// [terrain.Keep]. A gap that has a block somewhere above it is air.
func FromCells(size Size, cells []terrain.CellPos, paint func(terrain.CellPos, *terrain.Cell) error) (Model, error) {
	if err := size.check(); err != nil {
		return Model{}, err
	}
	painted := map[terrain.CellPos]*terrain.Cell{}
	for _, pos := range cells {
		painted[pos] = terrain.NewCell(terrain.Keep)
		if err := paint(pos, painted[pos]); err != nil {
			return Model{}, err
		}
	}
	blocks := make([]terrain.Block, size.X*size.Y*size.Z)
	for line := range size.X * size.Z {
		gap := terrain.Keep
		for y := size.Y - 1; y >= 0; y-- {
			at, block := terrain.BlockPos{X: line % size.X, Y: y, Z: line / size.X}, gap
			if cell := painted[at.Cell(0)]; cell != nil && cell.At(at.Local(0)) != terrain.Keep {
				block, gap = cell.At(at.Local(0)), terrain.Air
			}
			blocks[size.index(at.X, at.Y, at.Z)] = block
		}
	}
	return NewModel(size, func(x, y, z int32) terrain.Block { return blocks[size.index(x, y, z)] })
}

// LeastSpacing returns that of a grid whose squares hold the model, however it is turned.
func (m *Model) LeastSpacing() int32 { return max(minSpacing, m.Size.X, m.Size.Z) }

func (m *Model) sound() bool {
	return m.Size.check() == nil && len(m.Blocks) == int(m.Size.X*m.Size.Y*m.Size.Z) &&
		int(slices.Max(m.Blocks)) <= len(m.Kinds)
}

// line returns the blocks over a place, from the bottom up, once the model is turned.
func (m *Model) line(x, z int32, turn uint8) []byte {
	x, z = m.Size.unturned(x, z, turn)
	return m.Blocks[m.Size.index(x, 0, z):][:m.Size.Y]
}
