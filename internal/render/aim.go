package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/move"
	"terrace.example/terrace/terrain"
)

// aim is the block under the crosshair.
type aim struct {
	found bool
	block terrain.Block
	// before is the last place that the ray passed through, where a block would go.
	at, before terrain.BlockPos
}

// aimMargin keeps the aim within reach of where the server last had the player.
const aimMargin = 0.5

func blockAt(p mgl64.Vec3) terrain.BlockPos {
	return terrain.BlockPos{X: int32(math.Floor(p[0])), Y: int32(math.Floor(p[1])), Z: int32(math.Floor(p[2]))}
}

// trace follows a ray through the blocks, past air and water.
func trace(eye, direction mgl64.Vec3, peek func(terrain.BlockPos) terrain.Block) aim {
	corner := mgl64.Vec3{math.Floor(eye[0]), math.Floor(eye[1]), math.Floor(eye[2])}
	a := aim{at: blockAt(corner), before: blockAt(corner)}
	for distance := 0.0; distance <= move.Reach.Metres()-aimMargin; a.before, a.at = a.at, blockAt(corner) {
		if a.block = peek(a.at); a.block != terrain.Air && a.block.Shape() != terrain.ShapeLiquid {
			if a.found = true; !a.block.Solid() {
				a.before = a.at
			}
			return a
		}
		next := 0
		distance = math.Inf(1)
		for axis, d := range direction {
			if crossing := (corner[axis] + float64(oneIf(d > 0)) - eye[axis]) / d; d != 0 && crossing < distance {
				next, distance = axis, crossing
			}
		}
		corner[next] += math.Copysign(1, direction[next])
	}
	return aim{}
}

// bounds returns the corners of the box to outline.
func (a aim) bounds() (low, high mgl64.Vec3) {
	part := terrain.Extent{Min: [3]uint8{3, 0, 3}, Max: [3]uint8{13, 12, 13}}
	if boxes := a.block.Info().Collision; len(boxes) > 0 {
		part = boxes[0]
	}
	for axis, at := range [3]int32{a.at.X, a.at.Y, a.at.Z} {
		low[axis], high[axis] = float64(at)+float64(part.Min[axis])/16, float64(at)+float64(part.Max[axis])/16
	}
	return low, high
}
