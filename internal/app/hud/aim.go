package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// aim is what is under the crosshair.
type aim struct {
	game.Aim
	// block is air if there is none within reach. Low and high are the corners of its outline.
	block     terrain.Block
	low, high mgl64.Vec3
	// creature is set if one is nearer than the block.
	creature *client.Entity
}

// aimMargin keeps the aim within reach of where the server last had the player.
const aimMargin = 0.5

// strikeMetres leaves the server room for a target that is drawn a little in the past.
const strikeMetres = 3.5

// direction returns the way that a head points, given its angles in degrees.
func direction(yaw, pitch float64) mgl64.Vec3 {
	return mgl64.Rotate3DY(mgl64.DegToRad(-yaw)).Mul3(mgl64.Rotate3DX(mgl64.DegToRad(pitch))).Mul3x1(mgl64.Vec3{0, 0, -1})
}

type ray struct{ from, way mgl64.Vec3 }

// enters returns how far along it enters a box, and across which axis.
func (r ray) enters(low, high mgl64.Vec3) (distance float64, axis int, ok bool) {
	distance, leaves := math.Inf(-1), math.Inf(1)
	for i, d := range r.way {
		if d == 0 {
			if r.from[i] < low[i] || r.from[i] > high[i] {
				return 0, 0, false
			}
			continue
		}
		a, b := (low[i]-r.from[i])/d, (high[i]-r.from[i])/d
		leaves = min(leaves, max(a, b))
		if min(a, b) > distance {
			distance, axis = min(a, b), i
		}
	}
	return max(distance, 0), axis, distance <= leaves && leaves > 0
}

// trace follows a ray through the blocks, past water and whatever it misses of a slab or a torch.
func (r ray) trace(peek func(terrain.BlockPos) terrain.Block, entities []client.Entity) (a aim) {
	nearest := move.Reach.Metres() - aimMargin
	corner := mgl64.Vec3{math.Floor(r.from[0]), math.Floor(r.from[1]), math.Floor(r.from[2])}
	for travelled := 0.0; travelled <= nearest && a.block == terrain.Air; {
		at := terrain.BlockPos{X: int32(corner[0]), Y: int32(corner[1]), Z: int32(corner[2])}
		if block := peek(at); block.Shape() != terrain.ShapeLiquid {
			for _, box := range block.Info().Boxes {
				if distance, axis, ok := r.enters(corners(corner, box)); ok && distance <= nearest {
					var out [3]int32
					out[axis], nearest = int32(math.Copysign(1, -r.way[axis])), distance
					a.block, a.Aim = block, game.Aim{At: at, Before: at.Offset(out[0], out[1], out[2]), High: r.from[1]+r.way[1]*distance > corner[1]+0.5}
					a.low, a.high = corners(corner, block.Info().Boxes...)
				}
			}
		}
		next := 0
		travelled = math.Inf(1)
		for axis, d := range r.way {
			if crossing := (corner[axis] + 0.5 + math.Copysign(0.5, d) - r.from[axis]) / d; d != 0 && crossing < travelled {
				next, travelled = axis, crossing
			}
		}
		corner[next] += math.Copysign(1, r.way[next])
	}
	for _, e := range entities {
		size := move.Sizes[e.Kind]
		half := mgl64.Vec3{size.HalfWidth.Metres(), 0, size.HalfWidth.Metres()}
		distance, _, ok := r.enters(mgl64.Vec3(e.Pos).Sub(half), mgl64.Vec3(e.Pos).Add(half).Add(mgl64.Vec3{0, size.Height.Metres(), 0}))
		if ok && distance < nearest && distance > 0 && distance < strikeMetres && e.Kind != protocol.Drop && e.Appearance&protocol.Dead == 0 {
			a.creature, nearest = &e, distance
		}
	}
	return a
}

// corners returns those of the box around some parts of a block.
func corners(block mgl64.Vec3, parts ...terrain.Extent) (low, high mgl64.Vec3) {
	for axis := range block {
		least, most := uint8(16), uint8(0)
		for _, part := range parts {
			least, most = min(least, part.Min[axis]), max(most, part.Max[axis])
		}
		low[axis], high[axis] = block[axis]+float64(least)/16, block[axis]+float64(most)/16
	}
	return low, high
}
