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
