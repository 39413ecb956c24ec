package hud

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
)

func TestTabOffersTheServersCreaturesToSummon(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Until("knew the commands", func() bool { return len(r.client.Commands()) > 0 })
	line := &typing{play: r.play}
	if got := line.completions("/summon sh"); !slices.Equal(got, []string{"/summon sheep"}) {
		t.Errorf("it offers %q, and a shard is no creature", got)
	}
}
