package features

import "terrace.example/terrace/terrain"

// The limits of a world's features together.
const (
	MaxFeatures = 256
	// MaxStructures leaves room for their names among the kinds that a client is told it can locate.
	MaxStructures = 128
	// MaxWork bounds the sum of [Feature.Work].
	MaxWork = 4000
	// MaxVolume bounds the boxes of the structures, which are saved with the world.
	MaxVolume = 1 << 20
)

// What each step costs, in about microseconds.
const (
	// An ore is priced for four cells of a column, as a player wants that many at once.
	oreWork       = 8
	veinBlockWork = 0.1
	plantWork     = 4
	sproutWork    = 0.1
	structureWork = 2
	modelWork     = 0.03
	// siteWork is for reading the ground at a structure's place, which takes the bare cells there.
	siteWork = 150
)

// Work returns about how many microseconds a feature adds to making a column of cells, at the level where it adds most.
func (f *Feature) Work() int {
	switch {
	case f.Ore != nil:
		return oreWork + int(f.Ore.PerCell*float64(f.Ore.Size)*veinBlockWork)
	case f.Plant != nil:
		return plantWork + int(terrain.Columns/float64(f.Plant.Rarity)*sproutWork)
	}
	s := f.Structure
	squaresAt := func(lod terrain.LOD) float64 {
		along := float64(lod.CellMetres()) / float64(s.Spacing)
		return along * along
	}
	return structureWork + int(squaresAt(s.lastLevel())*siteWork+squaresAt(0)*float64(f.Volume())*modelWork)
}

// Volume returns the number of places in a structure's box. Other features have none.
func (f *Feature) Volume() int {
	if f.Structure == nil {
		return 0
	}
	return len(f.Structure.Model.Blocks)
}
