// Package tint is the colours that grass, leaves and water take from their biome.
package tint

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// Climate is a set of those colours. Worlds store its number, so a new one goes at the end.
type Climate uint8

// The climates. With None, every block keeps its own colour.
const (
	None Climate = iota
	Plains
	Forest
	BirchForest
	DarkForest
	PaleForest
	Blossom
	Meadow
	Taiga
	Highland
	Snowy
	Jungle
	Swamp
	Mangrove
	Savanna
	Desert
	Badlands
	Mushroom
	WarmSea
	MildSea
	Sea
	ColdSea
	FrozenSea
	Climates
)

var climateNames = [Climates]string{
	None: "none", Plains: "plains", Forest: "forest", BirchForest: "birch forest", DarkForest: "dark forest",
	PaleForest: "pale forest", Blossom: "blossom", Meadow: "meadow", Taiga: "taiga", Highland: "highland",
	Snowy: "snowy", Jungle: "jungle", Swamp: "swamp", Mangrove: "mangrove", Savanna: "savanna", Desert: "desert",
	Badlands: "badlands", Mushroom: "mushroom", WarmSea: "warm sea", MildSea: "mild sea", Sea: "sea",
	ColdSea: "cold sea", FrozenSea: "frozen sea",
}

// Named returns the climate of a name, such as "birch forest".
func Named(name string) (_ Climate, exists bool) {
	i := slices.Index(climateNames[:], name)
	return Climate(max(i, 0)), i >= 0
}

const (
	// SquareBlocks is the width of a square that has one climate, in the blocks of its level.
	SquareBlocks = 4
	// Edge is the number of squares along a side of a [Map].
	Edge = terrain.CellSize / SquareBlocks
)

// Map is the climates over one column of cells, at any level. Square (x, z) is element z·Edge + x.
type Map [Edge * Edge]Climate

// Encode returns runs of squares, each a climate and a length. It returns nil if every square is [None].
func (m *Map) Encode() (runs []byte) {
	if *m == (Map{}) {
		return nil
	}
	for i, climate := range m {
		if i == 0 || climate != m[i-1] {
			runs = append(runs, byte(climate), 0)
		}
		runs[len(runs)-1]++
	}
	return runs
}

// MaxBytes is the longest that [Map.Encode] returns.
const MaxBytes = 2 * len(Map{})

// Decode reads what [Map.Encode] wrote. Squares that the runs do not reach, or whose climate is unknown, are [None].
func Decode(runs []byte) (m Map) {
	rest := m[:]
	for ; len(runs) >= 2; runs = runs[2:] {
		climate, length := Climate(runs[0]), min(int(runs[1]), len(rest))
		if climate >= Climates {
			climate = None
		}
		for i := range length {
			rest[i] = climate
		}
		rest = rest[length:]
	}
	return m
}
