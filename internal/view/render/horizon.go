package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// bearings is how many ways around the eye are tried. Neighbours are less than a degree apart.
	bearings = 512
	// rises is how many bands each has from straight down to straight up. Level ones are half a degree tall.
	rises = 256
)

// horizon is the directions from the eye in which nothing more can be seen. It is given solid boxes from near to far,
// and says whether the next box is hidden. Places are relative to the eye.
type horizon [bearings]bands

// bands has a bit for each band of one bearing.
type bands [rises / 64]uint64

var allBands = bandsBetween(0, rises)

// bandsBetween returns the bands from one to just under another.
func bandsBetween(from, to int) (b bands) {
	under := func(end int) uint64 { return 1<<max(end, 0) - 1 }
	for word := range b {
		b[word] = under(to-64*word) &^ under(from-64*word)
	}
	return b
}

func (b *bands) add(more bands) {
	for word := range b {
		b[word] |= more[word]
	}
}

func (b *bands) has(some bands) bool {
	for word := range b {
		if some[word]&^b[word] != 0 {
			return false
		}
	}
	return true
}

// riseOf returns the band, with its fraction, of a point at some height and some distance along the ground.
func riseOf(height, distance float32) float32 {
	return rises / 2 * (1 + height/(distance+mgl32.Abs(height)+1e-6))
}

// risesOf returns the lowest and the highest rise of some heights that reach from one distance to another.
func risesOf(bottom, top, near, far float32) (lowest, highest float32) {
	nearIf := func(condition bool) float32 {
		if condition {
			return near
		}
		return far
	}
	return riseOf(bottom, nearIf(bottom < 0)), riseOf(top, nearIf(top > 0))
}

// bandsWithin returns the bands that lie wholly between two rises.
func bandsWithin(lowest, highest float32) bands {
	return bandsBetween(int(lowest+0.999), int(highest+0.001))
}

// bearingOf returns the bearing of a way along the ground, with its fraction. It goes round a diamond and not a circle,
// which needs no trigonometry.
func bearingOf(x, z float32) float32 {
	quarters := 1 - x/(mgl32.Abs(x)+mgl32.Abs(z))
	if z < 0 {
		quarters = 4 - quarters
	}
	return quarters * (bearings / 4)
}

// ways has the x and z of a step of one metre along the middle of each bearing. None is zero.
var ways = func() (ways [bearings]mgl32.Vec2) {
	for i := range bearings / 2 {
		x := 1 - (float32(i)+0.5)/(bearings/4)
		ways[i] = mgl32.Vec2{x, 1 - mgl32.Abs(x)}.Normalize()
		ways[i+bearings/2] = ways[i].Mul(-1)
	}
	return ways
}()

// bearingsOf returns the first and the last bearing whose middle meets a box. They may pass the last of all, and must
// then wrap.
func bearingsOf(low, high mgl32.Vec3) (first, last int) {
	if low[0] <= 0 && high[0] >= 0 && low[2] <= 0 && high[2] >= 0 {
		return bearings, 2*bearings - 1
	}
	straddles := low[0] > 0 && low[2] < 0 && high[2] >= 0 // it lies across the first bearing
	least, most := float32(math.MaxFloat32), float32(0)
	for _, corner := range [4][2]float32{{low[0], low[2]}, {high[0], low[2]}, {low[0], high[2]}, {high[0], high[2]}} {
		bearing := bearingOf(corner[0], corner[1]) + bearings
		if straddles && corner[1] >= 0 {
			bearing += bearings
		}
		least, most = min(least, bearing), max(most, bearing)
	}
	return int(least + 0.5), int(most - 0.5)
}

// open starts again, with nothing hidden but what is outside a camera's view.
func (h *horizon) open(c *camera) {
	const steepest = 1e6
	for i, way := range ways {
		// The slopes between which the bearing is inside every side of the view.
		lowest, highest := float32(-steepest), float32(steepest)
		for _, side := range c.sides {
			switch ahead := side[0]*way[0] + side[2]*way[1]; {
			case side[1] > 0:
				lowest = max(lowest, -ahead/side[1])
			case side[1] < 0:
				highest = min(highest, -ahead/side[1])
			case ahead < 0:
				highest = -steepest
			}
		}
		h[i] = allBands
		if lowest < highest {
			h[i] = bandsWithin(0, riseOf(lowest, 1))
			h[i].add(bandsWithin(riseOf(highest, 1), rises))
		}
	}
}

// block hides what is behind a solid box.
func (h *horizon) block(low, high mgl32.Vec3) {
	first, last := bearingsOf(low, high)
	for i := first; i <= last; i++ {
		way := ways[i%bearings]
		west, east, north, south := low[0]/way[0], high[0]/way[0], low[2]/way[1], high[2]/way[1]
		near, far := max(min(west, east), min(north, south), 0), min(max(west, east), max(north, south))
		if near < far {
			h[i%bearings].add(bandsWithin(risesOf(low[1], high[1], near, far)))
		}
	}
}

// hides reports whether none of a box can be seen. It tries a bearing more on each side, as only their middles are
// known.
func (h *horizon) hides(low, high mgl32.Vec3) bool {
	nearest := mgl32.Vec2{max(low[0], -high[0], 0), max(low[2], -high[2], 0)}
	farthest := mgl32.Vec2{max(-low[0], high[0]), max(-low[2], high[2])}
	lowest, highest := risesOf(low[1], high[1], nearest.Len(), farthest.Len())
	spanned := bandsBetween(int(lowest), int(highest)+1)
	first, last := bearingsOf(low, high)
	for i := first - 1; i <= last+1; i++ {
		if !h[i%bearings].has(spanned) {
			return false
		}
	}
	return true
}
