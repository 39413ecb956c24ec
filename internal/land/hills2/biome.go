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
	covers [faces]*cover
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
	faces
)

// cover is what a column is made of.
type cover struct {
	top, soil coat
	// film is the top block of any water over it, and water is the rest.
	film, water coat
	// plants has what grows for each of 256 rolls. It is nil if nothing ever does.
	plants *[256]*plant
}

// ground returns a cover of one block on another, with some plants.
func ground(top, soil string, plants ...share[plant]) *cover {
	return &cover{top: solid(top), soil: solid(soil), film: water, water: water, plants: odds(plants...)}
}

// bare returns a cover that is all one coat.
func bare(rock coat) *cover { return &cover{top: rock, soil: rock, film: water, water: water} }

// frozen returns the cover with ice on its water.
func (c cover) frozen() *cover {
	c.film = solid("ice")
	return &c
}

// falls is the cover of every waterfall.
var falls = &cover{top: solid("gravel"), soil: solid("stone"), film: water, water: solid("water:falling")}

// covers lists a biome's, but for that of its waterfalls.
func covers(plain, patch, scree *cover, cliffs coat, bed *cover) [faces]*cover {
	return [faces]*cover{plain, patch, scree, bare(cliffs), bed, falls}
}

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
