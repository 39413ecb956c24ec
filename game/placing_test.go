package game

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func TestBlockIsPlacedInThePoseThatThePlayerMeans(t *testing.T) {
	top, bottom := Aim{Before: terrain.BlockPos{Y: 1}, High: true}, Aim{Before: terrain.BlockPos{Y: -1}}
	east, highNorth := Aim{Before: terrain.BlockPos{X: 1}}, Aim{Before: terrain.BlockPos{Z: -1}, High: true}
	for _, c := range []struct {
		block string
		aim   Aim
		yaw   float64
		want  string
	}{
		{"stairs", top, 44, "stairs"},
		{"stairs", top, 46, "stairs:east"},
		{"stairs", top, -90, "stairs:west"},
		{"door", east, -180, "door:south"},
		{"slab", top, 0, "slab"},
		{"slab", bottom, 0, "slab:upper"},
		{"slab", east, 0, "slab"},
		{"slab", highNorth, 0, "slab:upper"},
		{"torch", top, 90, "torch"},
		{"torch", highNorth, 90, "torch:north"},
		{"ladder", east, 0, "ladder:east"},
		{"stairs", bottom, 90, "stairs:east,upper"},
		{"stairs", highNorth, 180, "stairs:south,upper"},
		{"door", Aim{Before: top.Before, Right: true}, 90, "door:east,right"},
		{"door", highNorth, 180, "door:south"},
		{"sunflower", bottom, 0, "sunflower"},
		{"trapdoor", highNorth, 180, "trapdoor:upper"},
		{"trapdoor", east, -90, "trapdoor:east"},
		{"trapdoor", top, 90, "trapdoor:west"},
		{"gate", top, 90, "gate:east"},
		{"red_bed", top, 90, "red_bed:east"},
		{"log", east, 0, "log:x"},
		{"log", bottom, 0, "log"},
		{"chain", highNorth, 0, "chain:z"},
		{"chest", top, 90, "chest:west"},
		{"button", east, 0, "button:wall,east"},
		{"lever", bottom, 0, "lever:ceiling,south"},
		{"sign", top, 90, "sign:west"},
		{"lantern", bottom, 0, "lantern:ceiling"},
		{"lantern", east, 0, "lantern"},
		{"red_banner", east, 0, "red_banner:wall,east"},
		{"skull", bottom, 90, "skull:west"},
		{"glow_rod", east, 0, "glow_rod:wall,east"},
		{"vine", east, 0, "vine:to_west"},
		{"vine", bottom, 0, "vine:ceiling"},
		{"rail", top, 90, "rail:to_east,to_west"},
		{"hanging_roots", top, 90, "hanging_roots"},
		{"stone", east, 90, "stone"},
		{"water", top, 90, "water"},
	} {
		if got := Orient(named(t, c.block), c.aim, c.yaw); got.String() != c.want {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

func TestWhatGivesWayAndWhatIsUsed(t *testing.T) {
	type facts struct{ replaceable, operable, chest bool }
	for name, want := range map[string]facts{
		"air": {replaceable: true}, "water:3": {replaceable: true}, "tuft": {replaceable: true},
		"poppy": {}, "stone": {},
		"door:open,upper": {operable: true}, "chest": {operable: true, chest: true},
	} {
		b := named(t, name)
		if got := (facts{Replaceable(b), Operable(b), IsChest(b)}); got != want {
			t.Errorf("%s is %+v", name, got)
		}
	}
}
