package hud

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// airSpeed returns the metres a second that the player glides at, and whether they glide at all.
func (p *play) airSpeed() (speed float64, glides bool) {
	body := p.client.Self().Predicted
	return mgl64.Vec3(body.Velocity.Metres()).Len() * protocol.StepsPerSecond, body.Ride == protocol.OnGlider
}

// glidingPower returns the view's magnification, which falls below 1 as a glider gathers speed.
func (p *play) glidingPower() float64 {
	const slow, fast, widest = 10, 50, 0.3
	speed, glides := p.airSpeed()
	if !glides {
		return 1
	}
	return 1 / (1 + widest*mgl64.Clamp((speed-slow)/(fast-slow), 0, 1))
}

// nearsCrash reports whether a glider will soon meet the ground, fast enough to be hurt.
func (p *play) nearsCrash() bool {
	const hurtful, seconds = 15, 3
	speed, glides := p.airSpeed()
	if !glides || speed < hurtful || !p.survival() {
		return false
	}
	self := p.client.Self()
	course := ray{self.Pos, mgl64.Vec3(self.Predicted.Velocity.Metres()).Normalize()}
	// Only coarse cells reach as far as a glider goes in that time.
	seen := func(at terrain.BlockPos) terrain.Block {
		block, _, _ := p.client.Peek(at)
		return block
	}
	met, _ := course.traceBlocks(seen, speed*seconds, anyLiquid)
	return met.block != terrain.Air && met.block.Liquid() == terrain.Air
}

// drawGlide draws a glider's speed to the left of the crosshair, and to the right its height and how far it has come.
func (p *play) drawGlide() {
	const apart, leastTold = 110, 100
	speed, glides := p.airSpeed()
	if !glides {
		return
	}
	style := ui.Note.In(ui.White.Faded(0.8))
	line := p.ui.Bounds().Centre(2*apart, style.Leading())
	pace := either(p.nearsCrash(), style.In(ui.Alarm), style)
	p.ui.Tag(line.X, line.Y, fmt.Sprintf("%.0f m/s", speed), pace.At(ui.Right))
	pos := p.client.Self().Pos
	p.ui.Tag(line.Right(), line.Y, fmt.Sprintf("%d m high", int(pos[1])), style)
	if metres := math.Hypot(pos[0]-p.setOff[0], pos[2]-p.setOff[2]); metres >= leastTold {
		p.ui.Tag(line.Right(), line.Bottom()+2, marks.HowFar(metres)+" flown", style)
	}
}
