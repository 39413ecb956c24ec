// Package anatomy makes a creature's model from boxes or from voxels, and gives it joints, a size and a colour.
//
//	parts := anatomy.Merge(voxels, nil)
//	creature := anatomy.Assemble(parts, anatomy.Texel, "grazing")
//	creature = anatomy.Resized(creature, 2)
//
// Places are in texels from the middle of the feet. A model faces −Z, with its right along +X.
package anatomy

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
)

// The joints that [game.Part] names.
const (
	Trunk = "trunk"
	Head  = "head"
	Arm   = "arm"
	Leg   = "leg"
	Tail  = "tail"
)

// MaxParts bounds the boxes of a model, as every player who sees it draws each in every frame.
const MaxParts = 128

// The limits of a body, in metres. The cost of each step and of each route grows with it.
const (
	MinBody   = 0.1
	MaxWidth  = 2
	MaxHeight = 4
)

// Texel is the usual size of one, in metres.
const Texel = 1.0 / 16

// metre is in the units of a [game.Creature]'s body.
const metre = 1 << 16

var (
	bipedGaits = []string{"upright", "prowling", "aiming"}
	// In sprawlingGaits the limbs stick out to the sides. In the rest they hang down.
	sprawlingGaits = []string{"swimming", "flapping", "flitting", "scuttling"}
)

// Box is two corners.
type Box struct{ Min, Max [3]float32 }

func (b Box) size(axis int) float32 { return b.Max[axis] - b.Min[axis] }

func (b Box) middle() (at [3]float32) {
	for axis := range at {
		at[axis] = (b.Min[axis] + b.Max[axis]) / 2
	}
	return at
}

func (b Box) mirrored() Box {
	b.Min[0], b.Max[0] = -b.Max[0], -b.Min[0]
	return b
}

// nearest returns the point of the box that is nearest to another.
func (b Box) nearest(to [3]float32) [3]float32 {
	for axis := range to {
		to[axis] = min(max(to[axis], b.Min[axis]), b.Max[axis])
	}
	return to
}

// around returns the box around some others, which is zero if there are none.
func around(boxes []Box) (all Box) {
	for i, b := range boxes {
		if i == 0 {
			all = b
		}
		for axis := range b.Min {
			all.Min[axis] = min(all.Min[axis], b.Min[axis])
			all.Max[axis] = max(all.Max[axis], b.Max[axis])
		}
	}
	return all
}

// Assemble makes a creature of some parts, of which there must be at least one, given the size of a texel in metres. It
// finds where the joints turn, and a body that fits.
func Assemble(parts []game.Part, texel float32, gait string) game.Creature {
	var all []Box
	boxes := map[string][]Box{} // by joint, with the left limbs moved to the right
	for _, p := range parts {
		b := Box{p.Min, p.Max}
		isLimb := p.Joint == Arm || p.Joint == Leg
		if isLimb && b.middle()[0] < 0 {
			boxes[p.Joint] = append(boxes[p.Joint], b.mirrored())
		} else {
			boxes[p.Joint] = append(boxes[p.Joint], b)
		}
		all = append(all, b)
		if p.Paired {
			all = append(all, b.mirrored())
		}
	}
	whole := around(all)
	trunk := whole
	if len(boxes[Trunk]) > 0 {
		trunk = around(boxes[Trunk])
	}
	centre := trunk.middle()
	centre[0] = 0
	const shortestLeg, stridesInLeg = 2, 1.6
	m := game.Model{
		Texel: texel, Gait: gait, Biped: slices.Contains(bipedGaits, gait), Parts: headFirst(parts),
		Stride: max(around(boxes[Leg]).size(1), shortestLeg) * stridesInLeg * texel,
		Shadow: (whole.size(0) + whole.size(2)) * texel / 3,
		Hips:   centre,
		Neck:   root(boxes[Head], centre), Rump: root(boxes[Tail], centre),
		Shoulder: limbRoot(boxes[Arm], centre, gait), Thigh: limbRoot(boxes[Leg], centre, gait),
	}
	if m.Biped {
		m.Hips[1] = trunk.Min[1]
	}
	width := min(whole.size(0), whole.size(2))
	if m.Biped {
		width = whole.size(0) * 2 / 3 // its arms give way
	}
	return WithBody(game.Creature{Model: m}, float64(width*texel), max(float64(whole.Max[1]*texel), MinBody))
}

// headFirst returns the parts with the first of the head's in front, where the face is drawn.
func headFirst(parts []game.Part) []game.Part {
	parts = slices.Clone(parts)
	if i := slices.IndexFunc(parts, func(p game.Part) bool { return p.Joint == Head }); i > 0 {
		parts[0], parts[i] = parts[i], parts[0]
	}
	return parts
}

// root returns where a head or a tail turns.
func root(boxes []Box, centre [3]float32) [3]float32 {
	at := around(boxes).nearest(centre)
	at[0] = 0
	return at
}

// limbRoot returns where a right limb turns.
func limbRoot(boxes []Box, centre [3]float32, gait string) [3]float32 {
	limb := around(boxes)
	at := limb.middle()
	if slices.Contains(sprawlingGaits, gait) {
		return limb.nearest([3]float32{0, centre[1], at[2]})
	}
	at[1] = limb.Max[1]
	return at
}

// WithBody returns a creature with a body of some width and height in metres, or as near to that as the limits allow.
// Zero leaves one as it is.
func WithBody(c game.Creature, width, height float64) game.Creature {
	if width != 0 {
		c.HalfWidth = int32(math.Round(min(max(width, MinBody), MaxWidth) * metre / 2))
	}
	if height != 0 {
		c.Height = int32(math.Round(min(max(height, MinBody), MaxHeight) * metre))
	}
	return c
}

// Resized returns a creature that is some times as large.
func Resized(c game.Creature, times float64) game.Creature {
	const widestShadow = 2
	m := &c.Model
	m.Texel *= float32(times)
	m.Stride *= float32(times)
	m.Shadow = min(m.Shadow*float32(times), widestShadow)
	return WithBody(c, float64(2*c.HalfWidth)*times/metre, float64(c.Height)*times/metre)
}
