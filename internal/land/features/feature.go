package features

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/terrain"
)

// The limits of one feature.
const (
	MaxVeins    = 4096
	MaxVeinSize = 64
	MaxRarity   = 1_000_000
	// MaxEdge is the longest that a structure may be, along any axis.
	MaxEdge = 64
	// MaxKinds is how many different blocks a structure may have, air among them.
	MaxKinds   = 255
	MaxSpacing = 1 << 16
	minSpacing = 16
)

// Feature is an ore, a plant or a structure. It names blocks by [terrain.Block.ID], and is saved with a world.
type Feature struct {
	// FromY and ToY bound an ore's blocks, a plant's place, or a structure's lowest layer before it is sunk.
	FromY int32 `json:"from_y"`
	ToY   int32 `json:"to_y"`
	// Ground is the built-in blocks that it lies in or stands on. With none, a plant or a structure takes any.
	Ground []string `json:"ground,omitempty"`
	// Biomes, if there are any, is those that it keeps to where the generator has biomes.
	Biomes []string `json:"biomes,omitempty"`

	// Exactly one of these is set.
	Ore       *Ore       `json:"ore,omitempty"`
	Plant     *Plant     `json:"plant,omitempty"`
	Structure *Structure `json:"structure,omitempty"`
}

// Ore is veins of a block. Each lies within one cell.
type Ore struct {
	Block string `json:"block"`
	// PerCell is the mean number of veins in a cell, and Size the most blocks in one.
	PerCell float64 `json:"per_cell"`
	Size    int32   `json:"size"`
}

// Plant is a block that is scattered on the surface.
type Plant struct {
	// Blocks is its one or two parts, from the ground up.
	Blocks []string `json:"blocks"`
	// Rarity is how many blocks of its ground there are to each plant.
	Rarity int32 `json:"rarity"`
	// Submerged is set if it grows in water, and not in air.
	Submerged bool `json:"submerged,omitempty"`
}

// Setting is where a structure is, relative to the ground.
type Setting uint8

// The settings. Their numbers are saved.
const (
	Surface Setting = iota
	Seabed
	Buried
)

// Structure is a model that stands at most once in each square of a grid.
type Structure struct {
	Name    string  `json:"name"`
	Model   Model   `json:"model"`
	Spacing int32   `json:"spacing"`
	Setting Setting `json:"setting"`
	// Sink is how many of its layers are in the ground.
	Sink int32 `json:"sink"`
	// Turns is set if each faces a way of its own.
	Turns bool `json:"turns"`
}

// Biomes returns the names that a feature may keep to.
func Biomes() (names []string) {
	for _, biome := range hills2.Biomes() {
		names = append(names, biome.Name)
	}
	return names
}

var errMalformed = errors.New("a feature is malformed")

// check makes sure that a feature can be generated within its limits.
func (f *Feature) check() error {
	within := func(n, least, most int32) bool { return n >= least && n <= most }
	sound := false
	switch o, p, s := f.Ore, f.Plant, f.Structure; {
	case o != nil && p == nil && s == nil:
		// The sky above a column's bounds is never generated, so nothing may be in it.
		hasRock := len(f.Ground) > 0 && !slices.Contains(f.Ground, terrain.Air.ID())
		sound = hasRock && o.PerCell >= 0 && o.PerCell <= MaxVeins && within(o.Size, 1, MaxVeinSize)
	case o == nil && p != nil && s == nil:
		sound = len(p.Blocks) >= 1 && len(p.Blocks) <= 2 && within(p.Rarity, 1, MaxRarity)
	case o == nil && p == nil && s != nil:
		sound = s.Model.sound() && within(s.Spacing, s.Model.LeastSpacing(), MaxSpacing) &&
			within(s.Sink, 0, s.Model.Size.Y) && s.Setting <= Buried
	}
	if !sound || !within(f.FromY, -terrain.Edge, f.ToY) || f.ToY > terrain.Edge {
		return errMalformed
	}
	return nil
}

// hash stands for the whole of a feature.
func (f *Feature) hash() uint64 {
	text, _ := json.Marshal(f) // it has nothing that JSON lacks
	return xxh3.Hash(text)
}

// blocks returns the IDs of those that it places.
func (f *Feature) blocks() []string {
	switch {
	case f.Ore != nil:
		return []string{f.Ore.Block}
	case f.Plant != nil:
		return f.Plant.Blocks
	}
	var ids []string
	for _, kind := range f.Structure.Model.Kinds {
		ids = append(ids, kind.Turned[:]...)
	}
	return ids
}

func (f *Feature) allows(y int32) bool { return y >= f.FromY && y <= f.ToY }

// hashed is a feature with its hash.
type hashed struct {
	Feature
	sum uint64
}

func bySum(a, b hashed) int { return cmp.Compare(a.sum, b.sum) }

// inOrder returns some features once each, in an order that owes nothing to the one that they came in.
func inOrder(features []Feature) (all []hashed) {
	for _, f := range features {
		all = append(all, hashed{f, f.hash()})
	}
	slices.SortFunc(all, bySum)
	return slices.CompactFunc(all, func(a, b hashed) bool { return a.sum == b.sum })
}
