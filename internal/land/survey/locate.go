package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/terrain"
)

// anyLandmark is the kind that stands for every kind of landmark.
const anyLandmark = "any"

// locateMetres is how far [Locate] looks.
const locateMetres = 16_000

// Place is a landmark, a biome or a mod's structure that has been found.
type Place struct {
	Kind string
	// At is where a visitor's feet would be.
	At terrain.BlockPos
}

// Locatable returns the kinds that [Locate] takes in a world, if it takes any.
func Locatable(cache *cells.Cache) []string {
	kinds := structures(cache)
	if cache.Hills2() == nil {
		return kinds
	}
	isTaken := func(kind string) bool { return slices.Contains(kinds, kind) }
	builtIn := slices.Concat([]string{anyLandmark}, landmark.Kinds(), biomeNames())
	return append(slices.DeleteFunc(builtIn, isTaken), kinds...)
}

// structures returns the names of those that mods have added. A built-in kind of the same name gives way.
func structures(cache *cells.Cache) []string {
	if added := cache.Features(); added != nil {
		return added.Structures()
	}
	return nil
}

func biomeNames() (names []string) {
	for _, biome := range hills2.Biomes() {
		names = append(names, biome.Name)
	}
	slices.Sort(names)
	return names
}

// Locate returns the place of a kind that is nearest to another, as it was generated. It searches in a tier-2 task,
// and blocks.
func Locate(ctx context.Context, cache *cells.Cache, typed string, from terrain.BlockPos) (Place, error) {
	kind, known := strings.ToLower(typed), Locatable(cache)
	if known == nil {
		return Place{}, errors.New("this world has no landmarks; only version 2 of the hills generator makes them")
	}
	if !slices.Contains(known, kind) {
		hint := cmp.Or(suggest.Closest(kind, known), ".")
		return Place{}, fmt.Errorf("unknown kind %.40q%s The kinds are: %s", typed, hint, strings.Join(known, ", "))
	}
	place, within, found := Place{Kind: kind}, int32(locateMetres), false
	err := cache.Work(ctx, "locate a place", func() {
		if slices.Contains(structures(cache), kind) {
			place.At, within, found = cache.Features().Nearest(kind, from.X, from.Z)
		} else {
			place, found = nearest(cache.Hills2(), kind, from)
		}
	})
	if err != nil {
		return Place{}, err
	}
	if !found {
		if kind == anyLandmark {
			kind = "landmark"
		}
		return Place{}, fmt.Errorf("there is no %s within %.4g km of %d,%d; try from another place",
			kind, float64(within)/1000, from.X, from.Z)
	}
	return place, nil
}

func nearest(hills *hills2.Generator, kind string, from terrain.BlockPos) (Place, bool) {
	if slices.Contains(biomeNames(), kind) {
		at, found := hills.NearestBiome(kind, from.X, from.Z, locateMetres)
		return Place{kind, terrain.BlockPos(at)}, found
	}
	if kind == anyLandmark {
		kind = ""
	}
	mark, found := hills.Landmarks().Nearest(kind, from.X, from.Z, locateMetres)
	return Place{mark.Kind, terrain.BlockPos(mark.Entrance)}, found
}
