package bot

import (
	"context"
	"strings"
	"testing"
)

// plot is a body that stands on one kind of block, and answers every command at once.
type plot struct {
	ground string
	done   []string
	events []Event
}

func (p *plot) Do(_ context.Context, c Command) error {
	p.done = append(p.done, strings.TrimSpace(c.Cmd+" "+c.Block))
	p.events = append(p.events, Event{Type: "done", ID: c.ID, Block: p.ground})
	return nil
}

func (p *plot) Observe(context.Context) (Observation, error) {
	o := Observation{Events: p.events}
	p.events = nil
	return o, nil
}

func TestRoverHeapsWhatAnySoilGivesAndLeavesOtherGroundAlone(t *testing.T) {
	for ground, want := range map[string]string{
		"grass":        "peek, dig, place dirt",
		"clay":         "peek, dig, place clay",
		"stone":        "peek",
		"no_such_name": "peek",
	} {
		p := &plot{ground: ground}
		r := &rover{ctx: t.Context(), body: p}
		r.heapEarth([3]float64{})
		if got := strings.Join(p.done, ", "); got != want {
			t.Errorf("on %s it did: %s", ground, got)
		}
	}
}
