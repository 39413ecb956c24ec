package schematic

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// Options says how to place a build.
type Options struct {
	// At is where the lowest corner of its blocks goes, once it is turned.
	At terrain.BlockPos
	// Degrees is how far to turn it, clockwise as seen from above: a multiple of 90.
	Degrees int
	// Air makes the file's air clear the world's blocks.
	Air bool
	// Table is the built-in one if it is nil.
	Table *mapping.Table
}

// Build is a file's blocks at their places in the world.
type Build struct {
	Summary
	// Data is what its chests and signs hold, by their places in the world, as package contents encodes it.
	Data  map[terrain.BlockPos][]byte
	cells map[terrain.CellPos]*[]spot
}

// spot is a block at a place in a cell: a flag, the block, and five bits each of z, x and y.
type spot uint32

// toJoin is set if the file does not say how the block joins its neighbours.
const toJoin spot = 1 << 31

// This does not compile if a block's number needs more than the 16 bits that a spot has for it.
const _ = uint(1<<16 - terrain.MaxBlocks)

func spotOf(block terrain.Block, x, y, z int) spot { return spot(block)<<15 | spot(z<<10|x<<5|y) }

func (s spot) block() terrain.Block { return terrain.Block(s >> 15) }
func (s spot) at() (x, y, z int)    { return int(s >> 5 & 31), int(s & 31), int(s >> 10 & 31) }

// load is [Read] for a file that is not in memory yet.
func load(file fs.File, options Options) (*Build, error) {
	data, err := slurp(file)
	if err != nil {
		return nil, err
	}
	return Read(data, options)
}

// Read reads a file of any format, which it knows by the content.
func Read(data []byte, options Options) (*Build, error) {
	if len(data) > maxBytes {
		return nil, errTooLarge
	}
	if options.Degrees%90 != 0 {
		return nil, fmt.Errorf("it cannot be turned by %d degrees; choose 0, 90, 180 or 270", options.Degrees)
	}
	s, err := read(data, cmp.Or(options.Table, mapping.BuiltIn()))
	if err != nil {
		return nil, err
	}
	s.turn(options.Degrees / 90 & 3)
	b := &Build{Summary: Summary{Format: s.format}, cells: map[terrain.CellPos]*[]spot{}}
	box, err := b.measure(s)
	if err == nil {
		err = b.place(s, box, options)
	}
	if err != nil {
		return nil, err
	}
	b.count()
	b.join()
	b.fill(s.holdings, func(at terrain.BlockPos) terrain.BlockPos { return options.placeOf(at, box) })
	return b, nil
}

// turn rotates the places and the blocks' poses by some quarter turns.
func (s *source) turn(quarters int) {
	if quarters == 0 {
		return
	}
	for i := range s.kinds {
		s.kinds[i].Block = poses.Turned(s.kinds[i].Block, quarters)
	}
	for i := range s.held {
		s.held[i].at = turned(s.held[i].at, quarters)
		s.held[i].block = poses.Turned(s.held[i].block, quarters)
	}
	scan := s.scan
	s.scan = func(visit func(terrain.BlockPos, int)) error {
		return scan(func(at terrain.BlockPos, kind int) { visit(turned(at, quarters), kind) })
	}
}

func turned(at terrain.BlockPos, quarters int) terrain.BlockPos {
	for range quarters {
		at.X, at.Z = -at.Z, at.X
	}
	return at
}

// placeOf returns where in the world one of the file's places goes, given the box around its blocks.
func (o *Options) placeOf(at terrain.BlockPos, box terrain.Box) terrain.BlockPos {
	return o.At.Offset(at.X-box.Min.X, at.Y-box.Min.Y, at.Z-box.Min.Z)
}

// measure returns the box around the blocks, and notes which of them no table names.
func (b *Build) measure(s *source) (box terrain.Box, err error) {
	counts, found := make([]int, len(s.kinds)), false
	err = s.scan(func(at terrain.BlockPos, kind int) {
		if s.kinds[kind].Block <= terrain.Keep {
			return
		}
		counts[kind]++
		if !found {
			box, found = terrain.Box{Min: at, Max: at}, true
		}
		box.Min = terrain.BlockPos{X: min(box.Min.X, at.X), Y: min(box.Min.Y, at.Y), Z: min(box.Min.Z, at.Z)}
		box.Max = terrain.BlockPos{X: max(box.Max.X, at.X), Y: max(box.Max.Y, at.Y), Z: max(box.Max.Z, at.Z)}
	})
	if err == nil && !found {
		err = errNoBlocks
	}
	b.Size = sizeOf(box)
	b.Misses = mapping.CountMisses(s.kinds, counts)
	return box, err
}

func sizeOf(box terrain.Box) [3]int32 {
	return [3]int32{box.Max.X - box.Min.X + 1, box.Max.Y - box.Min.Y + 1, box.Max.Z - box.Min.Z + 1}
}

// place sorts the blocks into the world's cells.
func (b *Build) place(s *source, box terrain.Box, options Options) (err error) {
	var pos terrain.CellPos
	var spots *[]spot
	add := func(at terrain.BlockPos, block terrain.Block, flags spot) {
		at = options.placeOf(at, box)
		switch {
		case err != nil:
			return
		case !at.InWorld():
			err = fmt.Errorf("at %v it would reach outside the world, which spans ±%d", options.At, terrain.Edge)
			return
		case spots == nil || at.Cell(0) != pos:
			pos = at.Cell(0)
			if b.cells[pos] == nil {
				b.cells[pos] = new([]spot)
			}
			spots = b.cells[pos]
			if len(b.cells) > maxCells {
				err = fmt.Errorf("it touches more than the limit of %d cells of 32³; split it into parts", maxCells)
			}
		}
		x, y, z := at.Local(0)
		*spots = append(*spots, spotOf(block, x, y, z)|flags)
	}
	if options.Air && s.sparse {
		if box.Volume() > maxBlocks {
			return fmt.Errorf("with its air it is more than the limit of %d blocks", maxBlocks)
		}
		for at := box.Min; at.Z <= box.Max.Z; at.Z++ {
			for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
				for at.Y = box.Min.Y; at.Y <= box.Max.Y; at.Y++ {
					add(at, terrain.Air, 0)
				}
			}
		}
	}
	if options.Air && !s.sparse {
		// Air goes first, so that one region's does not clear another's blocks. A failure shows again below.
		_ = s.scan(func(at terrain.BlockPos, kind int) {
			if s.kinds[kind].Block == terrain.Air {
				add(at, terrain.Air, 0)
			}
		})
	}
	unread := s.scan(func(at terrain.BlockPos, kind int) {
		switch match := &s.kinds[kind]; {
		case match.Block <= terrain.Keep:
		case match.Unjoined:
			add(at, match.Block, toJoin)
		default:
			add(at, match.Block, 0)
		}
	})
	return cmp.Or(unread, err)
}

// count counts each place once, however many of the file's models overlap there.
func (b *Build) count() {
	for _, spots := range b.cells {
		var taken terrain.Mask
		for _, s := range *spots {
			if x, y, z := s.at(); s.block() != terrain.Air {
				taken[z*terrain.CellSize+x] |= 1 << y
			}
		}
		b.Placed += taken.Count()
	}
}

// Cells returns the level-0 cells that the build touches, a column at a time.
func (b *Build) Cells() []terrain.CellPos {
	return slices.SortedFunc(maps.Keys(b.cells), compareCells)
}

// Paint sets the build's blocks in the patch for one of its cells. Many goroutines may call it.
func (b *Build) Paint(pos terrain.CellPos, _, patch *terrain.Cell) error {
	for _, s := range *b.cells[pos] {
		x, y, z := s.at()
		patch.Set(x, y, z, s.block())
	}
	return nil
}
