package terrain

import (
	"slices"
	"strings"
	"testing"
)

func TestStateCanSpellOutWhatIsUsualInAnyOrder(t *testing.T) {
	for typed, want := range map[string]string{
		"stairs:north": "stairs", "Slab:Lower": "slab", "ladder:north": "ladder", "torch:north": "torch:north",
		"door:north,shut,lower": "door", "door:upper,open,east": "door:east,open,upper",
		"rail:east": "rail:east,to_east,to_west", "fence:to_west,to_north": "fence:to_north,to_west", "log:y": "log",
		"sign:wall,north": "sign:wall", "door:closed,right": "door:right", "fence:north": "",
		"stone:north": "", "stone:lower": "", "slab:shut": "", "door:": "", "door:up": "", "keep:lower": "",
	} {
		if block, ok := BlockNamed(typed); ok != (want != "") || ok && block.String() != want {
			t.Errorf("%s gave %v, %v; want %q", typed, block, ok, want)
		}
	}
}

func eachBuiltIn(yield func(Block, *BlockInfo) bool) {
	for i := range builtIn {
		if Block(i) != Keep && !yield(Block(i), &builtIn[i]) {
			return
		}
	}
}

func TestEveryStateIsFoundByItsWordsInAnyOrderAndByItsPose(t *testing.T) {
	for b, info := range eachBuiltIn {
		if info.Shape == ShapeLiquid {
			continue
		}
		words := strings.Split(info.State, ",")
		slices.Reverse(words)
		typed := strings.TrimSuffix(info.Name+":"+strings.Join(words, ","), ":")
		if found, _ := BlockNamed(typed); found != b {
			t.Errorf("%s gave %v, not %v", typed, found, b)
		}
		if posed, _ := b.Posed(info.Pose); posed != b {
			t.Errorf("%v has the same pose as %v", b, posed)
		}
	}
}

func TestEveryRowIsSoundAndNamesOnlyBlocksThatExist(t *testing.T) {
	for b, info := range eachBuiltIn {
		if understood := info.understood(); !understood.says(info) && b != Air {
			t.Errorf("%v has a box outside its block, or a value out of range", b)
		}
		named := []string{info.Stuff}
		for _, piece := range info.Model {
			named = append(named, piece.Coat)
		}
		for _, name := range named {
			if _, ok := BlockNamed(name); !ok && name != "" {
				t.Errorf("%v names %s, which is no block", b, name)
			}
		}
	}
}

func TestBuiltInRowsLeaveRoomForAsManyOfAnotherVersion(t *testing.T) {
	if 2*BuiltInBlocks() > MaxBlocks {
		t.Errorf("%d rows are built in, of %d", BuiltInBlocks(), MaxBlocks)
	}
	t.Log(BuiltInBlocks(), "rows and", len(BlockNames()), "names")
}
