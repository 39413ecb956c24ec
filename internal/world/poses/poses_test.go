package poses

import (
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// space is which sixteenths of a block can be aimed at.
type space [16][16][16]bool

func spaceOf(b terrain.Block, move func(x, z uint8) (uint8, uint8)) (s space) {
	for _, box := range b.Info().Boxes {
		for x := box.Min[0]; x < box.Max[0]; x++ {
			for z := box.Min[2]; z < box.Max[2]; z++ {
				toX, toZ := move(x, z)
				for y := box.Min[1]; y < box.Max[1]; y++ {
					s[toX][toZ][y] = true
				}
			}
		}
	}
	return s
}

func unmoved(x, z uint8) (uint8, uint8) { return x, z }

func TestTurnedAndMirroredBlocksTakeTheTurnedAndMirroredSpace(t *testing.T) {
	seen := map[*terrain.Extent]bool{} // the stuffs of one form share their boxes
	for b := range terrain.Block(terrain.BuiltInBlocks()) {
		info := b.Info()
		if Turned(Turned(b, 1), 3) != b || Mirrored(Mirrored(b, true), false) != Turned(b, 2) {
			t.Errorf("%v does not come back", b)
		}
		// Candles and the like stand off centre, and face no way.
		directed := info.Facing != terrain.NoFacing || info.Links != 0 || info.Axis != terrain.Upright
		if !directed || seen[&info.Boxes[0]] {
			continue
		}
		seen[&info.Boxes[0]] = true
		if spaceOf(Turned(b, 1), unmoved) != spaceOf(b, func(x, z uint8) (uint8, uint8) { return 15 - z, x }) {
			t.Errorf("%v turned is not %v", b, Turned(b, 1))
		}
		if spaceOf(Mirrored(b, true), unmoved) != spaceOf(b, func(x, z uint8) (uint8, uint8) { return 15 - x, z }) {
			t.Errorf("%v mirrored is not %v", b, Mirrored(b, true))
		}
	}
}

func TestBlocksJoinWhatIsAroundThem(t *testing.T) {
	offsets := map[string][3]int32{
		"n": {0, 0, -1}, "e": {1, 0, 0}, "s": {0, 0, 1}, "w": {-1, 0, 0}, "up": {0, 1, 0},
		"e-up": {1, 1, 0}, "ne": {1, 0, -1}, "se": {1, 0, 1},
	}
	for _, c := range []struct{ block, around, want string }{
		{"fence", "n=birch_fence e=stone s=leaves w=wall", "fence:to_north,to_east"},
		{"fence", "e=gate s=gate", "fence:to_east"},
		{"fence:to_north", "", "fence"},
		{"fence", "n=stairs:south s=stairs:south", "fence:to_north"},
		{"pane", "n=iron_bars e=glass s=fence w=gate", "pane:to_north,to_east"},
		{"wall", "e=pane w=wall", "wall:to_east,to_west,no_post"},
		{"wall", "e=wall w=wall up=torch", "wall:to_east,to_west"},
		{"wall", "e=wall w=wall up=slab", "wall:to_east,to_west,tall,no_post"},
		{"wall", "up=stone", "wall"},
		{"stairs", "n=stairs:west", "stairs:outer_left"},
		{"stairs", "s=brick_stairs:east", "stairs:inner_right"},
		{"stairs", "n=stairs:west e=stairs", "stairs"},
		{"stairs:upper", "n=stairs:west", "stairs:upper"},
		{"rail", "e=rail", "rail:to_east,to_west"},
		{"rail", "n=rail e=rail", "rail:to_north,to_east"},
		{"rail", "e-up=rail w=rail", "rail:east,to_east,to_west"},
		{"rail", "e=rail ne=rail se=rail", "rail"},
		{"rail", "n=rail s=rail e=rail:to_east,to_west", "rail"},
	} {
		blocks := map[[3]int32]terrain.Block{}
		for pair := range strings.FieldsSeq(c.around) {
			where, name, _ := strings.Cut(pair, "=")
			blocks[offsets[where]] = named(t, name)
		}
		got := Joined(named(t, c.block), func(x, y, z int32) terrain.Block { return blocks[[3]int32{x, y, z}] })
		if got.String() != c.want {
			t.Errorf("%s with %s became %v; want %s", c.block, c.around, got, c.want)
		}
	}
}

func named(t *testing.T, name string) terrain.Block {
	t.Helper()
	b, ok := terrain.BlockNamed(name)
	if !ok {
		t.Fatalf("there is no block %s", name)
	}
	return b
}
