package bot

import (
	"math"
	"math/rand/v2"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// Pilot steers a player by itself.
type Pilot struct {
	// Explore flies outward for ever at full speed, on Heading, in radians. Otherwise the pilot
	// flies to a place in a square of Area metres around where it starts, and walks about there.
	Explore bool
	Heading float64
	Area    float64
	// Timed, if set, is told how long each change of input took to be confirmed.
	Timed func(time.Duration)

	client     *client.Client
	rt         *runtime.Runtime
	home, goal [2]float64
	walking    bool
	// way is the direction that it wanders in, in radians, until it next turns.
	way      float64
	until    runtime.Time
	controls protocol.Controls
}

const thinkEvery = 200 * time.Millisecond

// Start steers until the returned loop is cancelled.
func (p *Pilot) Start(rt *runtime.Runtime, c *client.Client) runtime.Handle {
	pos := c.Self().Pos
	p.rt, p.client = rt, c
	p.home = [2]float64{pos[0], pos[2]}
	p.goal = [2]float64{pos[0] + (rand.Float64()-0.5)*p.Area, pos[2] + (rand.Float64()-0.5)*p.Area}
	return rt.Every(thinkEvery, runtime.Task{
		Name: "steer a bot", Tier: 1, NotBefore: rt.After(rand.N(thinkEvery)), Run: p.think,
	})
}

func (p *Pilot) think(*runtime.Turn) {
	body, now := p.client.Self().Predicted, p.rt.Now()
	pos := body.Pos.Metres()
	turning := now >= p.until
	if turning {
		p.way = 2 * math.Pi * rand.Float64()
		p.until = now.Add(time.Second + rand.N(2*time.Second))
	}
	var controls protocol.Controls
	switch dx, dz := p.goal[0]-pos[0], p.goal[1]-pos[2]; {
	case p.Explore:
		// It weaves by a degree, so that it has changes of input to time even over the sea.
		controls = p.fly(&body, p.Heading+math.Sin(p.way)/60, protocol.Sprint)
	case !p.walking && math.Hypot(dx, dz) > 25:
		controls = p.fly(&body, math.Atan2(dz, dx), protocol.Sprint)
	case !p.walking && math.Hypot(dx, dz) > 4:
		controls = p.fly(&body, math.Atan2(dz, dx), 0)
	default:
		p.walking = true
		if turning && max(math.Abs(pos[0]-p.home[0]), math.Abs(pos[2]-p.home[1])) > p.Area/2 {
			p.way = math.Atan2(dz, dx)
		}
		controls = protocol.Toward(math.Cos(p.way), math.Sin(p.way), 0)
		if p.blocked(&body) {
			controls.Buttons = protocol.Jump
		}
	}
	if controls == p.controls {
		return
	}
	var confirmed func(error)
	p.controls = controls
	if p.Timed != nil {
		start := p.rt.Now()
		confirmed = func(err error) {
			if err == nil {
				p.Timed(p.rt.Now().Sub(start))
			}
		}
	}
	steer(p.client, controls, confirmed)
}

// blocked reports whether blocks or water are in the body's way. Ground that has not arrived does not count.
func (p *Pilot) blocked(body *protocol.Body) bool {
	return body.Stance&protocol.Held == 0 && move.NeedsJump(body, p.controls)
}

// fly follows the ground, a little above the trees.
func (p *Pilot) fly(body *protocol.Body, heading float64, buttons protocol.Buttons) protocol.Controls {
	x, z := math.Cos(heading), math.Sin(heading)
	open := func(ahead float64, below protocol.Length) bool {
		at := body.Pos
		at[0] += protocol.Length(x*ahead) * protocol.Metre
		at[1] -= below * protocol.Metre
		at[2] += protocol.Length(z*ahead) * protocol.Metre
		block, _, held := p.client.Peek(at.Block())
		return !held || !block.Solid()
	}
	switch {
	case p.blocked(body) || !open(16, 8):
		buttons |= protocol.Jump
	case open(0, 28) && open(12, 28) && body.Pos[1] > 30*protocol.Metre:
		buttons |= protocol.Sneak
	}
	return protocol.Toward(x, z, buttons|protocol.Fly)
}
