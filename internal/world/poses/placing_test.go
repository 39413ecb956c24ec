package poses

import (
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestJustTheTallAndLongBlocksHaveTwoPartsAndEitherLeadsToBoth(t *testing.T) {
	for b := range terrain.Block(terrain.BuiltInBlocks()) {
		parts, behaviours := Parts(terrain.BlockPos{}, b), b.Info().Behaviours
		paired := slices.Contains(behaviours, "tall") || slices.Contains(behaviours, "long")
		if paired != (len(parts) == 2) || !slices.Contains(parts, Part{Block: b}) {
			t.Fatalf("%v has the parts %v", b, parts)
		}
		for _, part := range parts {
			if again := Parts(part.At, part.Block); !slices.Equal(again, parts) {
				t.Fatalf("%v has the parts %v, but %v has %v", b, parts, part, again)
			}
		}
	}
}

func TestDoorsInAGapOfTwoMakeAPairWhereverTheyAreAimedAt(t *testing.T) {
	for facing := terrain.North; facing <= terrain.West; facing++ {
		x, z := facing.Turned(1).Step()
		along := func(steps int32) terrain.BlockPos { return terrain.BlockPos{X: x * steps, Z: z * steps} }
		for choice := range 8 {
			wall := map[terrain.BlockPos]terrain.Block{along(-1): named(t, "brick"), along(2): named(t, "log")}
			for i := range 2 {
				at := along(int32(i ^ choice>>2))
				aimed := reposed(named(t, "door"), terrain.Pose{Facing: facing, RightHinge: choice>>i&1 != 0})
				wall[at] = Hung(aimed, func(x, y, z int32) terrain.Block { return wall[at.Offset(x, y, z)] })
			}
			if left, right := wall[along(0)], wall[along(1)]; left.Info().RightHinge || !right.Info().RightHinge {
				t.Errorf("choice %d gave %v on the left and %v on the right", choice, left, right)
			}
		}
	}
}

func TestDoorBetweenTwoWallsOrNoneIsHingedWhereItIsAimedAt(t *testing.T) {
	for _, beside := range []terrain.Block{terrain.Air, named(t, "brick")} {
		for door := range named(t, "door").States() {
			if hung := Hung(door, func(_, _, _ int32) terrain.Block { return beside }); hung != door {
				t.Errorf("among %v, %v became %v", beside, door, hung)
			}
		}
	}
}

func TestEveryFilledPotComesOfPlantingAnEmptyOneAndTakesNoMore(t *testing.T) {
	made := map[terrain.Block]bool{}
	for plant := range terrain.Block(terrain.BuiltInBlocks()) {
		filled, ok := Stacked(named(t, "pot"), plant)
		if !ok {
			continue
		}
		made[filled] = true
		if _, more := Stacked(filled, plant); more || plant.Info().Category != terrain.CategoryPlants {
			t.Errorf("%v makes %v; room for more: %v", plant, filled, more)
		}
	}
	for _, name := range terrain.BlockNames() {
		if strings.HasSuffix(name, "_pot") != made[named(t, name)] {
			t.Errorf("%s is made by planting: %v", name, made[named(t, name)])
		}
	}
}
