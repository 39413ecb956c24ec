package schematic

import (
	"fmt"

	"github.com/Tnze/go-mc/nbt"

	"terrace.example/terrace/internal/exchange/blockentity"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/tags"
	"terrace.example/terrace/terrain"
)

// Minecraft's formats are all NBT, in our own axes. Each reader fills some grids, and the rest is common to them.

// maxPaletteEntries is in all of a file's palettes.
const maxPaletteEntries = 1 << 18

// minecraftFile is a file that is being read.
type minecraftFile struct {
	source
	table *mapping.Table
	// version is the data version, or 0 if the file has none.
	version int
	grids   []*grid
	byState map[string]uint16
	// legacy is what each kind was before 1.13. It is air for any that is not from then.
	legacy   []mapping.Legacy
	byLegacy map[mapping.Legacy]uint16
	entities *blockentity.Reader
	// These count towards limits.
	blocks, paletteEntries, signBytes int
	err                               error
}

// grid is a box of the file's.
type grid struct {
	origin                terrain.BlockPos
	width, height, length int
	// kinds is by Y, then Z, then X. Kind 0 leaves its place alone.
	kinds    []uint16
	entities map[int]tags.Value
}

func readMinecraft(data []byte, table *mapping.Table) (*source, error) {
	root, err := unpackNBT(data, 0)
	if err != nil {
		return nil, err
	}
	f := &minecraftFile{
		table: table, byState: map[string]uint16{}, entities: blockentity.NewReader(table),
		legacy: []mapping.Legacy{{}}, byLegacy: map[mapping.Legacy]uint16{},
	}
	f.kinds, f.scan = []mapping.Match{{Block: terrain.Keep}}, f.scanGrids
	if inner := root.Get("Schematic"); inner.Tag == nbt.TagCompound {
		root = inner
	}
	switch {
	case root.Get("Regions").Tag == nbt.TagCompound:
		err = f.readLitematic(root)
	case root.Get("blocks").Tag == nbt.TagList:
		err = f.readStructure(root)
	case root.Get("Blocks").Tag == nbt.TagByteArray:
		err = f.readSchematic(root)
	case root.Get("Version").Tag == nbt.TagInt || root.Get("BlockData").Tag == nbt.TagByteArray:
		err = f.readSchem(root)
	default:
		err = fmt.Errorf("it is NBT, but not a build; %s", readable)
	}
	if err != nil {
		return nil, err
	}
	for _, g := range f.grids {
		f.completeLegacy(g)
		f.addContents(g)
	}
	return &f.source, f.err
}

func (f *minecraftFile) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// addKind returns a new kind, or 0 if there are too many.
func (f *minecraftFile) addKind(state string, old mapping.Legacy) uint16 {
	switch {
	case len(f.kinds) == maxKinds:
		f.fail(errKinds)
	case len(state) > maxName:
		f.fail(errLongName)
	}
	if f.err != nil {
		return 0
	}
	f.kinds = append(f.kinds, f.table.FromMinecraft(state))
	f.legacy = append(f.legacy, old)
	return uint16(len(f.kinds) - 1)
}

// kindOf returns the kind for a state of 1.13 or later.
func (f *minecraftFile) kindOf(state string) uint16 {
	if f.byState[state] == 0 && f.err == nil {
		f.byState[state] = f.addKind(mapping.Upgraded(state, f.version), mapping.Legacy{})
	}
	return f.byState[state]
}

func (f *minecraftFile) kindOfLegacy(old mapping.Legacy) uint16 {
	if f.byLegacy[old] == 0 && f.err == nil {
		f.byLegacy[old] = f.addKind(old.State(), old)
	}
	return f.byLegacy[old]
}

// kindsOf returns the kinds for a palette's states.
func (f *minecraftFile) kindsOf(states []string, isLegacy bool) []uint16 {
	kinds := make([]uint16, len(states))
	for i, state := range states {
		if isLegacy {
			if old, ok := mapping.LegacyNamed(state); ok {
				kinds[i] = f.kindOfLegacy(old)
				continue
			}
		}
		kinds[i] = f.kindOf(state)
	}
	return kinds
}

// readPalette returns the kinds for a list of compounds, each with a name and properties.
func (f *minecraftFile) readPalette(palette tags.Value) ([]uint16, error) {
	var states []string
	for entry := range palette.Items() {
		f.paletteEntries++
		if len(states) == maxKinds || f.paletteEntries > maxPaletteEntries {
			return nil, fmt.Errorf("its palettes have more than the limit of %d entries each, or %d in all",
				maxKinds, maxPaletteEntries)
		}
		if len(entry.Data) > 2*maxName {
			return nil, errLongName
		}
		state := entry.BlockState()
		if state == "" {
			return nil, damaged("entry %d of its palette has no name", len(states))
		}
		states = append(states, state)
	}
	kinds := f.kindsOf(states, mapping.IsLegacy(f.version, states))
	return kinds, f.err
}

// newGrid adds a box that has no kinds yet, so that its reader can first see whether the file has that many.
func (f *minecraftFile) newGrid(size [3]int) (*grid, error) {
	if min(size[0], size[1], size[2]) < 0 {
		return nil, damaged("its size is %d×%d×%d", size[0], size[1], size[2])
	}
	volume, err := checkSize(size[0], size[1], size[2])
	if err != nil {
		return nil, err
	}
	f.blocks += volume
	if f.blocks > maxBlocks {
		return nil, errRegionBlocks
	}
	g := &grid{width: size[0], height: size[1], length: size[2], entities: map[int]tags.Value{}}
	f.grids = append(f.grids, g)
	return g, nil
}

// edgesOf returns a schematic's Width, Height and Length, each of which is a short without a sign.
func edgesOf(root tags.Value) (size [3]int, err error) {
	for i, name := range []string{"Width", "Height", "Length"} {
		edge := root.Get(name)
		size[i] = edge.Int()
		switch {
		case edge.Tag == nbt.TagShort:
			size[i] &= 0xffff
		case !edge.Exists():
			return size, damaged("it has no %s", name)
		case size[i] > 0xffff:
			return size, fmt.Errorf("it claims an edge that is longer than the limit of %d", 0xffff)
		}
	}
	return size, nil
}

func (g *grid) volume() int { return g.width * g.height * g.length }

// index returns where a place is among the kinds, if it is in the box.
func (g *grid) index(at [3]int) (int, bool) {
	inside := min(at[0], at[1], at[2]) >= 0 && at[0] < g.width && at[1] < g.height && at[2] < g.length
	return (at[1]*g.length+at[2])*g.width + at[0], inside
}

func (g *grid) position(index int) terrain.BlockPos {
	return g.origin.Offset(int32(index%g.width), int32(index/g.width/g.length), int32(index/g.width%g.length))
}

// addEntity notes a block entity, unless it has no place in the box.
func (g *grid) addEntity(place, entity tags.Value) {
	at, placed := place.Triple()
	if index, inside := g.index(at); placed && inside {
		g.entities[index] = entity
	}
}

func (f *minecraftFile) scanGrids(visit func(terrain.BlockPos, int)) error {
	for _, g := range f.grids {
		for row := 0; row < len(g.kinds); row += g.width {
			at := g.position(row)
			for _, kind := range g.kinds[row:][:g.width] {
				visit(at, int(kind))
				at.X++
			}
		}
	}
	return nil
}

// completeLegacy gives blocks from before 1.13 what their other halves and their block entities know.
func (f *minecraftFile) completeLegacy(g *grid) {
	if len(f.byLegacy) == 0 || len(g.kinds) == 0 {
		return
	}
	layer := g.width * g.length
	// below is the last layer as it was in the file.
	below := make([]uint16, layer)
	for start := 0; start < len(g.kinds); start += layer {
		for i, kind := range g.kinds[start:][:layer] {
			if old := f.legacy[kind]; old.IsHalf() {
				var above mapping.Legacy
				if start+layer < len(g.kinds) {
					above = f.legacy[g.kinds[start+layer+i]]
				}
				g.kinds[start+i] = f.kindOfLegacy(old.Completed(f.legacy[below[i]], above))
			}
			below[i] = kind
		}
	}
	for index, entity := range g.entities {
		if old := f.legacy[g.kinds[index]]; old.NeedsEntity() {
			g.kinds[index] = f.kindOf(old.StateWith(blockentity.Legacy(entity)))
		}
	}
}
