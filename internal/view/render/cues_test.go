package render

import (
	"testing"

	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/terrain"
)

func TestEachChangeOfBlockHasItsSound(t *testing.T) {
	const silent = sound.Kind(255)
	for change, want := range map[[2]string]sound.Kind{
		{"air", "fence"}:                          sound.Place,
		{"fence", "fence:to_east"}:                silent,
		{"slab", "stone"}:                         sound.Place,
		{"candle", "candle:2"}:                    sound.Place,
		{"air", "red_bed:head"}:                   silent,
		{"gate", "gate:open"}:                     sound.Door,
		{"trapdoor:upper,open", "trapdoor:upper"}: sound.Door,
		{"door:upper", "door:upper,open"}:         silent,
		{"lever", "lever:on"}:                     sound.Switch,
		{"plate:on", "plate"}:                     sound.Switch,
		{"lava", "obsidian"}:                      sound.Fizz,
		{"air", "lava:4"}:                         silent,
		{"air", "water"}:                          sound.Swim,
		{"wheat:1", "wheat:2"}:                    silent,
		{"wheat", "wheat:1"}:                      sound.Break,
		{"dirt", "grass"}:                         silent,
		{"grass", "tilled_soil"}:                  sound.Place,
		{"tilled_soil", "tilled_soil:wet"}:        silent,
		{"wall", "air"}:                           sound.Break,
	} {
		from, knowsFrom := terrain.BlockNamed(change[0])
		to, knowsTo := terrain.BlockNamed(change[1])
		got, _, heard := editSound(from, to)
		if !heard {
			got = silent
		}
		if got != want || !knowsFrom || !knowsTo {
			t.Errorf("%v sounds as %d; want %d", change, got, want)
		}
	}
}
