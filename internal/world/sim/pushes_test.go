package sim

import (
	"testing"

	"terrace.example/terrace/protocol"
)

var eastwardPush = protocol.Vec{8 * perSecond, 4 * perSecond, 0}

func TestPushActsAtTheStepThatTakesItAndOnlyOnce(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.steerFor(p, 1, protocol.Controls{})
	before := p.State()
	r.push(p, eastwardPush)
	r.steerFor(p, 4, protocol.Controls{})
	if p.Body != before.Body || p.State().Push != eastwardPush {
		t.Errorf("before it is taken the state is %+v", p.State())
	}
	r.steerFor(p, 20, protocol.Controls{Buttons: protocol.Pushed})
	gone := (p.Body.Pos[0] - before.Body.Pos[0]).Metres()
	if state := p.State(); gone < 1.2 || gone > 2.2 || state.Epoch != before.Epoch || state.Push != (protocol.Vec{}) {
		t.Errorf("it carried them %g m, to %+v", gone, state)
	}
}

func TestClientCannotEscapeAPush(t *testing.T) {
	for name, evade := range map[string]func(*rig, *Entity){
		"ignoring it":   func(r *rig, p *Entity) { r.steerFor(p, 30, protocol.Controls{}) },
		"going silent":  func(r *rig, _ *Entity) { r.ticks(2 * patience) },
		"waiting on it": func(r *rig, p *Entity) { r.steerFor(p, 30, protocol.Controls{Buttons: protocol.Wait}) },
		"waiting as it acts": func(r *rig, p *Entity) {
			r.steerFor(p, 30, protocol.Controls{Buttons: protocol.Pushed | protocol.Wait})
		},
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.steerFor(p, 1, protocol.Controls{})
		r.push(p, eastwardPush)
		evade(r, p)
		if x := p.Body.Pos[0].Metres(); x < 1.7 {
			t.Errorf("%s left them at %g", name, x)
		}
	}
}
