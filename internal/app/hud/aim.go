package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// aim is what is under the crosshair.
type aim struct {
	game.Aim
	// block is air if there is none within reach.
	block terrain.Block
	// metres is how far away the block is.
	metres float64
	// creature is set if one is nearer than the block.
	creature *client.Entity
}

// aimMargin keeps the aim within reach of where the server last had the player.
const aimMargin = 0.5

// strikeMetres leaves the server room for a target that is drawn a little in the past.
const strikeMetres = 3.5

// direction returns the way that a head points, given its angles in degrees.
func direction(yaw, pitch float64) mgl64.Vec3 {
	turn, tilt := mgl64.Rotate3DY(mgl64.DegToRad(-yaw)), mgl64.Rotate3DX(mgl64.DegToRad(pitch))
	return turn.Mul3(tilt).Mul3x1(mgl64.Vec3{0, 0, -1})
}

type ray struct{ from, way mgl64.Vec3 }

// enters returns how far along the ray it enters a box, and across which axis.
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

// blockAt returns the block that the ray is in after some metres.
func (r ray) blockAt(metres float64) terrain.BlockPos {
	return marks.BlockOf(r.from.Add(r.way.Mul(metres)))
}

// handMetres is how far a hand aims.
var handMetres = move.Reach.Metres() - aimMargin

// trace returns what a ray meets first, within some metres.
func (r ray) trace(peek func(terrain.BlockPos) terrain.Block, entities []client.Entity, metres float64) aim {
	a, distance := r.traceBlocks(peek, metres, noLiquid)
	a.metres = distance
	a.creature = r.firstCreature(entities, min(distance, strikeMetres))
	return a
}

var wholeBlock = []terrain.Extent{{Max: [3]uint8{16, 16, 16}}}

// wetness is which liquids stop a ray.
type wetness uint8

const (
	noLiquid   wetness = iota
	liquidsTop         // one that has air above it
	anyLiquid
)

// traceBlocks follows a ray from block to block. It passes the empty part of a block such as a slab or a torch. It
// also returns how far the ray went.
func (r ray) traceBlocks(
	peek func(terrain.BlockPos) terrain.Block, metres float64, stops wetness,
) (a aim, nearest float64) {
	nearest = metres
	corner := mgl64.Vec3{math.Floor(r.from[0]), math.Floor(r.from[1]), math.Floor(r.from[2])}
	for travelled := 0.0; travelled <= nearest && a.block == terrain.Air; {
		at := terrain.BlockPos{X: int32(corner[0]), Y: int32(corner[1]), Z: int32(corner[2])}
		block := peek(at)
		boxes := block.Info().Boxes
		if block.Shape() == terrain.ShapeLiquid {
			boxes = nil
			if stops == anyLiquid || stops == liquidsTop && peek(at.Offset(0, 1, 0)) == terrain.Air {
				boxes = wholeBlock
			}
		}
		for _, box := range boxes {
			distance, axis, ok := r.enters(corners(corner, box))
			if !ok || distance > nearest {
				continue
			}
			nearest = distance
			var out [3]int32
			out[axis] = int32(math.Copysign(1, -r.way[axis]))
			high := r.from[1]+r.way[1]*distance > corner[1]+0.5
			a.Aim = game.Aim{At: at, Before: at.Offset(out[0], out[1], out[2]), High: high}
			a.Right = r.isRight(distance, a.Before)
			if game.Replaceable(block) {
				a.Right = r.isRight(distance, at)
			}
			a.block = block
		}
		var axis int
		travelled, axis = r.leaves(corner)
		corner[axis] += math.Copysign(1, r.way[axis])
	}
	return a, nearest
}

// isRight reports whether the ray, after some metres, is to the right of the middle of a place. Right is as seen
// along the nearest of the four ways.
func (r ray) isRight(metres float64, of terrain.BlockPos) bool {
	point := r.from.Add(r.way.Mul(metres))
	if math.Abs(r.way[0]) > math.Abs(r.way[2]) {
		return (point[2]-float64(of.Z)-0.5)*r.way[0] > 0
	}
	return (point[0]-float64(of.X)-0.5)*r.way[2] < 0
}

// leaves returns how far along the ray it leaves a block, and across which axis. The block is given by its low corner.
func (r ray) leaves(corner mgl64.Vec3) (distance float64, axis int) {
	distance = math.Inf(1)
	for i, d := range r.way {
		crossing := (corner[i] + 0.5 + math.Copysign(0.5, d) - r.from[i]) / d
		if d != 0 && crossing < distance {
			distance, axis = crossing, i
		}
	}
	return distance, axis
}

// firstCreature returns the first living player or creature that the ray enters within a distance, or nil.
func (r ray) firstCreature(entities []client.Entity, within float64) (first *client.Entity) {
	for _, e := range entities {
		if e.Kind == protocol.Drop || e.Appearance&protocol.Dead != 0 || e.Creature.Missile {
			continue
		}
		size := move.Size{HalfWidth: protocol.Length(e.Creature.HalfWidth), Height: protocol.Length(e.Creature.Height)}
		half := mgl64.Vec3{size.HalfWidth.Metres(), 0, size.HalfWidth.Metres()}
		feet := mgl64.Vec3(e.Pos)
		distance, _, ok := r.enters(feet.Sub(half), feet.Add(half).Add(mgl64.Vec3{0, size.Height.Metres(), 0}))
		if ok && distance > 0 && distance < within {
			first, within = new(e), distance
		}
	}
	return first
}

// corners returns those of a part of a block.
func corners(block mgl64.Vec3, part terrain.Extent) (low, high mgl64.Vec3) {
	for axis := range block {
		low[axis], high[axis] = block[axis]+float64(part.Min[axis])/16, block[axis]+float64(part.Max[axis])/16
	}
	return low, high
}
