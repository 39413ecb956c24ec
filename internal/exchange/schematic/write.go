package schematic

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/gzip"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// Region is the blocks of a box, on their way to a file.
type Region struct {
	// Data is what its chests and signs hold, by their places in the world, as package contents encodes it.
	Data map[terrain.BlockPos][]byte
	// Sponge2 makes a "schem" version 2, for WorldEdit before 7.3, in place of version 3.
	Sponge2 bool

	approximated int
	box          terrain.Box
	size         [3]int32
	blocks       []terrain.Block // by Y, then Z, then X
	writer       writer
}

type writer struct {
	write   func(*Region, io.Writer, *mapping.Table) error
	maxEdge int64
}

var writers = map[string]writer{
	"vox":   {(*Region).writeVox, maxVoxTranslation},
	"schem": {(*Region).writeSchem, 1<<16 - 1},
	"mts":   {(*Region).writeMTS, 1<<15 - 1},
}

// NewRegion returns a box of air, to be written as "vox", "schem" or "mts".
func NewRegion(box terrain.Box, format string) (*Region, error) {
	w, ok := writers[strings.ToLower(format)]
	size := sizeOf(box)
	switch {
	case !ok:
		return nil, errors.New("the file's name must end in .vox, .schem or .mts, which chooses the format")
	case box.Volume() > maxBlocks:
		return nil, fmt.Errorf("the box holds more than the limit of %d blocks; export it in parts", maxBlocks)
	case box.CellCount() > maxCells:
		return nil, fmt.Errorf("the box touches more than the limit of %d cells of 32³; export it in parts", maxCells)
	case int64(max(size[0], size[1], size[2])) > w.maxEdge:
		return nil, fmt.Errorf("the box is longer than the limit of %d blocks in that format; export it in parts",
			w.maxEdge)
	}
	return &Region{box: box, size: size, blocks: make([]terrain.Block, box.Volume()), writer: w}, nil
}

// row returns the blocks along X, at a place that is counted from the box's corner.
func (r *Region) row(y, z int32) []terrain.Block {
	return r.blocks[(y*r.size[2]+z)*r.size[0]:][:r.size[0]]
}

// Add copies in the part of a cell that is in the box. Calls for different cells may overlap.
func (r *Region) Add(pos terrain.CellPos, cell *terrain.Cell) {
	const last = terrain.CellSize - 1
	o, low, high := pos.Origin(), r.box.Min, r.box.Max
	for y := max(o.Y, low.Y); y <= min(o.Y+last, high.Y); y++ {
		for z := max(o.Z, low.Z); z <= min(o.Z+last, high.Z); z++ {
			row := r.row(y-low.Y, z-low.Z)
			for x := max(o.X, low.X); x <= min(o.X+last, high.X); x++ {
				row[x-low.X] = cell.At(int(x-o.X), int(y-o.Y), int(z-o.Z))
			}
		}
	}
}

// Size returns the box's edges.
func (r *Region) Size() [3]int32 { return r.size }

// Count returns how many blocks are not air.
func (r *Region) Count() int { return len(r.blocks) - r.counts()[terrain.Air] }

// counts returns how many there are of each block.
func (r *Region) counts() []int {
	counts := make([]int, terrain.MaxBlocks)
	for _, b := range r.blocks {
		counts[b]++
	}
	return counts
}

// Write writes the file.
func (r *Region) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	return errors.Join(r.writer.write(r, buffered, mapping.BuiltIn()), buffered.Flush())
}

// Approximated returns how many blocks [Region.Write] wrote as the nearest that the other program has.
func (r *Region) Approximated() int { return r.approximated }

// holders returns the box's chests and signs that hold something, counted from its corner, by Y, then Z, then X.
func (r *Region) holders() (all []holding) {
	for at, saved := range r.Data {
		if !r.box.Contains(at) {
			continue
		}
		at = at.Offset(-r.box.Min.X, -r.box.Min.Y, -r.box.Min.Z)
		block := r.row(at.Y, at.Z)[at.X]
		if checked := checkedContents(block, saved); checked != nil {
			all = append(all, holding{at, block, checked})
		}
	}
	slices.SortFunc(all, func(a, b holding) int {
		return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.Z, b.at.Z), cmp.Compare(a.at.X, b.at.X))
	})
	return all
}

// writeNBT writes a compound, compressed with gzip.
func writeNBT[T any](w io.Writer, name string, root T) error {
	packed := gzip.NewWriter(w)
	buffered := bufio.NewWriter(packed)
	return errors.Join(nbt.NewEncoder(buffered).Encode(root, name), buffered.Flush(), packed.Close())
}
