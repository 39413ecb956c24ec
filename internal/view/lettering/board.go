package lettering

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/terrain"
)

// Board is the rectangle that the text of one side of a sign covers, in metres from the block's lowest corner.
type Board struct {
	Back bool
	// Corner is the top left, as a reader sees it.
	Corner, Across, Down mgl32.Vec3
	// Ink stands out from the sign's own colour.
	Ink mgl32.Vec3
}

const (
	sixteenth = 1.0 / 16
	// The text is a border's width in from the edges, and is lifted off the wood so that the two do not flicker.
	border, lift = sixteenth / 2, sixteenth / 8
)

// BoardOf returns the side of a sign that is toward an eye. The eye is given in metres from the block's lowest corner.
func BoardOf(sign terrain.Block, eye mgl32.Vec3) Board {
	info := sign.Info()
	var middle, size mgl32.Vec3
	for _, box := range info.Boxes[:min(len(info.Boxes), 1)] {
		for axis := range middle {
			middle[axis] = float32(box.Min[axis]+box.Max[axis]) / 2 * sixteenth
			size[axis] = float32(box.Max[axis]-box.Min[axis]) * sixteenth
		}
	}
	x, z := cmp.Or(info.Facing, terrain.North).Step()
	out := mgl32.Vec3{float32(x), 0, float32(z)}
	b := Board{Back: eye.Sub(middle).Dot(out) < 0, Ink: inkOn(&info)}
	if b.Back {
		out = out.Mul(-1)
	}
	right := mgl32.Vec3{0, 1, 0}.Cross(out)
	width := max(min(mgl32.Abs(size.Dot(right))-2*border, 2*(size[1]-border)), 0)
	b.Across, b.Down = right.Mul(width), mgl32.Vec3{0, -width / 2, 0}
	centre := middle.Add(out.Mul(mgl32.Abs(size.Dot(out))/2 + lift))
	b.Corner = centre.Sub(b.Across.Mul(0.5)).Sub(b.Down.Mul(0.5))
	return b
}

func inkOn(sign *terrain.BlockInfo) mgl32.Vec3 {
	const dark = 115 // of 255
	c := sign.Colour
	if (3*int(c.R)+6*int(c.G)+int(c.B))/10 < dark {
		return mgl32.Vec3{1.5, 1.44, 1.3} // more than white, so that it reads in the shade
	}
	return mgl32.Vec3{0.07, 0.05, 0.03}
}
