package terrain

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// MaxBlocks is the size of the block table. The rows after the built-in ones are spare: mods'
// blocks, unknown names and another version's blocks take them, for as long as the process lives.
const MaxBlocks = 32768

// Every row has a number, and so has the end of the table.
const _ = Block(MaxBlocks)

// spare finds a row by all that it says, and not by name. So servers and clients that share a
// process never see one another's meaning of a name, whatever order they start in.
var spare = struct {
	sync.Mutex
	byDigest map[uint64]Block
	// designs has the binary form of each [Design], by its first row.
	designs map[Block][]byte
	used    atomic.Int32
}{byDigest: map[uint64]Block{}, designs: map[Block][]byte{}}

// builtInElsewhere marks the spare rows that another version has built in. It is set with the row.
var builtInElsewhere [MaxBlocks]bool

// BuiltInBlocks returns the number of rows that every process has.
func BuiltInBlocks() int { return len(builtIn) }

// BlockCount returns the number of rows that are in use. It only grows.
func BlockCount() int { return len(builtIn) + int(spare.used.Load()) }

// Definition is a block that is not built in.
type Definition struct {
	Name string
	// Shape is ShapeCube, ShapePane, ShapePlant or ShapeSlab.
	Shape    Shape
	Material Material
	Light    uint8
	Colour   color.RGBA
}

// Check returns what is wrong with a definition.
func (d Definition) Check() error {
	switch name, _, _ := strings.Cut(d.Name, ":"); {
	case reserved()[name], strings.HasPrefix(d.Name, OwnPrefix):
		return fmt.Errorf("there is a block called %s already", d.Name)
	case d.Shape != ShapeCube && d.Shape != ShapePane && d.Shape != ShapePlant && d.Shape != ShapeSlab:
		return errors.New("a new block is a cube, a pane, a plant or a slab")
	case d.Material >= MaterialWater:
		return errors.New("a new block cannot be of that material")
	case d.Light > MaxLight:
		return fmt.Errorf("a block's light is from 0 to %d", MaxLight)
	}
	return nil
}

// Define returns the row of a definition, taking a spare one if this is the first time.
func Define(d Definition) (Block, error) {
	if err := d.Check(); err != nil {
		return Air, err
	}
	return intern(d.row())
}

func (d Definition) row() BlockInfo {
	rgb := uint32(d.Colour.R)<<16 | uint32(d.Colour.G)<<8 | uint32(d.Colour.B)
	info := row(d.Name, d.Shape, d.Material, rgb).lit(d.Light)
	if d.Shape == ShapeSlab {
		info = info.posed(Pose{}, solid(lowerHalf))
	}
	if d.Shape == ShapeCube && d.Material == MaterialSand {
		info = info.does("falling")
	}
	return info
}

func unknownRow(fullName string) BlockInfo {
	info := cube(fullName, MaterialStone, 0x9a5aa8)
	if _, state, _ := strings.Cut(strings.TrimPrefix(fullName, OwnPrefix), ":"); state != "" {
		info.Name, info.State = strings.TrimSuffix(fullName, ":"+state), state
	}
	info.Unknown = true
	return info
}

// Unknown returns a row that only keeps a name, for a stored block that nothing defines.
func Unknown(name string) (Block, error) { return intern(unknownRow(name)) }

func intern(info BlockInfo) (Block, error) {
	info.digest = xxh3.Hash(info.appendDefinition(nil))
	spare.Lock()
	defer spare.Unlock()
	return takeSpare(false, info)
}

// takeStates is [takeSpare] for the states of one name, given a digest of them all.
func takeStates(states []BlockInfo, digest uint64, ofAnotherVersion bool) (Block, error) {
	next := Block(BlockCount())
	for i := range states {
		states[i].digest = digest + uint64(i)
		states[i].states = [2]Block{next, next + Block(len(states))}
	}
	return takeSpare(ofAnotherVersion, states...)
}

// takeSpare returns the first of some consecutive rows, which it fills unless they are in the table
// already. The caller holds the lock.
func takeSpare(ofAnotherVersion bool, rows ...BlockInfo) (Block, error) {
	if b, ok := spare.byDigest[rows[0].digest]; ok {
		return b, nil
	}
	first := BlockCount()
	if first+len(rows) > MaxBlocks {
		const full = "there is no room for the block %.40q: a process holds %d that are not built in; " +
			"start the program again"
		return Air, fmt.Errorf(full, rows[0].Name, MaxBlocks-len(builtIn))
	}
	for i, info := range rows {
		blocks[first+i] = info
		builtInElsewhere[first+i] = ofAnotherVersion
		spare.byDigest[info.digest] = Block(first + i)
	}
	spare.used.Add(int32(len(rows)))
	return Block(first), nil
}

// SpareBlock returns the spare row that has a digest. If this process has none, it takes one that is
// called "unknown", so that two such blocks stay apart.
func SpareBlock(digest uint64) (Block, error) {
	spare.Lock()
	b, ok := spare.byDigest[digest]
	spare.Unlock()
	if ok {
		return b, nil
	}
	return Unknown(fmt.Sprintf("unknown:%016x", digest))
}

// The first byte of a block's binary form.
const (
	formBuiltIn = iota
	formUnknown
	formDefined
	formDesigned
)

func (i *BlockInfo) appendDefinition(dst []byte) []byte {
	if i.Unknown {
		return append(append(dst, formUnknown), i.fullName()...)
	}
	dst = append(dst, formDefined, byte(i.Shape), byte(i.Material), i.Light, i.Colour.R, i.Colour.G, i.Colour.B)
	return append(dst, i.Name...)
}

// MarshalBinary writes the block in a form that any process can read: by name, with its definition
// or its design if it has one.
func (b Block) MarshalBinary() ([]byte, error) {
	if builtInElsewhere[b] || int(b) < len(builtIn) {
		return append([]byte{formBuiltIn}, b.String()...), nil
	}
	spare.Lock()
	defer spare.Unlock()
	if design, ok := spare.designs[blocks[b].states[0]]; ok {
		return append(slices.Clone(design), blocks[b].State...), nil
	}
	return blocks[b].appendDefinition(nil), nil
}

// UnmarshalBinary reads what MarshalBinary wrote, and may take a spare row.
func (b *Block) UnmarshalBinary(data []byte) (err error) {
	switch {
	case len(data) > 1 && data[0] == formBuiltIn:
		var ok bool
		*b, ok = blocksByName[string(data[1:])]
		if !ok {
			*b, err = Unknown(string(data[1:]))
		}
	case len(data) > 1 && data[0] == formUnknown:
		*b, err = Unknown(string(data[1:]))
	case len(data) > 7 && data[0] == formDefined:
		colour := color.RGBA{data[4], data[5], data[6], 255}
		*b, err = Define(Definition{string(data[7:]), Shape(data[1]), Material(data[2]), data[3], colour})
	case len(data) > 1 && data[0] == formDesigned:
		*b, err = designed(data[1:])
	default:
		err = errNoBlock
	}
	return err
}
