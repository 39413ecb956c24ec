package hills2

import (
	"slices"

	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/trees"
)

// Biome is a row of the table of biomes.
type Biome struct {
	Name string
	// Climate is the name of its colours in package tint, such as "birch forest".
	Climate string

	country landmark.Country
	niche   niche
	// covers has what lies on each face of the land.
	covers [faces]cover
	woods  woods
}

// Biomes returns the table of biomes. It must not be changed.
func Biomes() []Biome { return biomes }

// A face is the kind of ground that a column has, whatever its biome.
type face uint8

const (
	plain face = iota
	// patch is scattered among the plain, and lies along the crests.
	patch
	// scree is in the gullies of steep slopes.
	scree
	cliff
	// riverBed is under rivers, lakes and the edge of the sea, and waterfall under the sheet of a fall.
	riverBed
	waterfall
	// shoal is under water that is not as deep as a coarse level's blocks.
	shoal
	faces
)

// share is how many of 256 rolls give something.
type share[T plant | trees.Species] struct {
	rolls int
	of    *T
}

// odds returns what each roll gives. Those that are left over give nil, and so does a list with no shares.
func odds[T plant | trees.Species](shares ...share[T]) *[256]*T {
	if len(shares) == 0 {
		return nil
	}
	var rolls []*T
	for _, s := range shares {
		rolls = append(rolls, slices.Repeat([]*T{s.of}, s.rolls)...)
	}
	return (*[256]*T)(append(rolls, make([]*T, 256-len(rolls))...))
}
