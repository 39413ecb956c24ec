package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

// bed is where the player is shown while they sleep, as their body stays beside it.
type bed struct {
	inUse bool
	// foot is the middle of the top of its foot, and yaw points to its head.
	foot mgl64.Vec3
	yaw  float64
	// lain eases from 0 to 1 as the eye sinks to the pillow.
	lain float64
}

// follow takes whether the player is asleep, and the foot of their own bed.
func (b *bed) follow(asleep bool, at terrain.BlockPos, w models.World, seconds float32) {
	const lyingSeconds, risingSeconds = 0.7, 0.2
	block := w.Block(at)
	way := block.Info().Facing
	b.inUse = asleep && way != terrain.NoFacing
	if !b.inUse {
		b.lain = max(b.lain-float64(seconds)/risingSeconds, 0)
		return
	}
	b.lain = min(b.lain+float64(seconds)/lyingSeconds, 1)
	b.foot = models.Corner(at).Add(mgl64.Vec3{0.5, move.Height(block).Metres(), 0.5})
	b.yaw = 90 * float64(way-terrain.North)
}

// share returns how much of the way to the pillow the eye has gone. It starts and ends gently.
func (b *bed) share() float64 { return b.lain * b.lain * (3 - 2*b.lain) }

// eye returns where the player looks from, given where they would if they were up.
func (b *bed) eye(upright mgl64.Vec3) mgl64.Vec3 {
	pillow := b.foot.Add(facing(b.yaw, 0).Mul(1.1)).Add(mgl64.Vec3{1: 0.42})
	return upright.Add(pillow.Sub(upright).Mul(b.share()))
}

// look turns a look to run down the bed, and a little upward.
func (b *bed) look(yaw, pitch float64) (lyingYaw, lyingPitch float64) {
	const degreesUp = 8
	return yaw + b.share()*math.Remainder(b.yaw+180-yaw, 360), pitch + b.share()*(degreesUp-pitch)
}
