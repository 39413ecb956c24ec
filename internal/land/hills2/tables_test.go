package hills2

import (
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/trees"
)

func TestEveryClimateHasABiomeOfItsZoneAndEveryBiomeAClimate(t *testing.T) {
	used := map[uint8]bool{}
	for i, row := range biomeByClimate() {
		used[row] = true
		if z := zone(i / (bands * bands * bands)); !slices.Contains(biomes[row].niche.zones, z) {
			t.Fatalf("climate %d of zone %d has no biome", i, z)
		}
	}
	for row, biome := range biomes {
		if !used[uint8(row)] {
			t.Errorf("the rows before %s take all of its niche", biome.Name)
		}
	}
}

func TestNoTwoBiomesAreAlike(t *testing.T) {
	type look struct {
		climate      string
		plain, patch cover
		trees        [storeys]*[256]*trees.Species
	}
	seen := map[look]string{}
	for _, b := range biomes {
		l := look{b.Climate, b.covers[plain], b.covers[patch], b.woods.storeys}
		if seen[l] != "" {
			t.Errorf("%s is the same as %s", b.Name, seen[l])
		}
		seen[l] = b.Name
	}
}

func TestTheBrushHasPlanesForEveryBlockOfTheGround(t *testing.T) {
	blocks := slices.Concat(append(slices.Clone(coats), []canvas.Block{canvas.Air, stone})...)
	slices.Sort(blocks)
	// One more is the rock of the depths.
	if count := len(slices.Compact(blocks)) + 1; count > 1<<(2*maxPairs) {
		t.Errorf("the ground has %d blocks, and maxPairs allows %d", count, 1<<(2*maxPairs))
	}
}

// A tree that reached further than it is looked for would be cut at a border.
func TestNothingReachesFurtherThanItIsLookedFor(t *testing.T) {
	check := func(species *trees.Species, reach int32, where string) {
		for shape := range canvas.Luck(256) {
			if tree := species.Plant(-reach-1, 0, 0, 0, shape); tree.Shows() {
				t.Fatalf("%v in %s reaches further than %d m", species, where, reach)
			}
		}
	}
	for _, b := range biomes {
		for s, rolls := range b.woods.storeys {
			if rolls == nil {
				continue
			}
			for _, species := range slices.Compact(slices.Clone(rolls[:])) {
				if species != nil {
					check(species, plots[s].reach, b.Name)
				}
			}
		}
	}
	for _, d := range depths {
		check(d.ornament, ornamentReach, "a hall")
	}
}
