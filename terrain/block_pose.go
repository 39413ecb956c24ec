package terrain

import (
	"strconv"
	"strings"
)

// Facing is a way along the ground.
type Facing uint8

// North is −Z, and East +X. Stairs and rails rise the way that they face, a door or a gate is entered that way,
// and a bed has its head there. Anything else has its front that way, and so its back to any wall that holds it.
const (
	NoFacing Facing = iota
	North
	East
	South
	West
)

func (f Facing) String() string { return [...]string{"", "north", "east", "south", "west"}[f] }

// Step returns the move of one block that way.
func (f Facing) Step() (x, z int32) {
	return [...]int32{East: 1, West: -1}[f], [...]int32{North: -1, South: 1, West: 0}[f]
}

// Turned returns the way after some quarter turns, clockwise as seen from above.
func (f Facing) Turned(quarters int) Facing {
	if f == NoFacing {
		return f
	}
	return North + Facing((int(f-North)+quarters)&3)
}

// Link returns the set that holds only this way.
func (f Facing) Link() Links { return 1 << f >> 1 }

// Links is a set of ways along the ground: those in which a fence goes on, or the walls that a vine clings to.
type Links uint8

const allLinks Links = 1<<4 - 1

// Has reports whether a way is in the set.
func (l Links) Has(f Facing) bool { return l&f.Link() != 0 }

// Axis is the way that a log lies.
type Axis uint8

// The axes.
const (
	Upright Axis = iota
	AlongX
	AlongZ
)

// Corner is how stairs turn. An inner corner has three quarters of its top, and an outer corner one. Left and right
// are as seen by someone who climbs them.
type Corner uint8

// The corners.
const (
	Straight Corner = iota
	InnerLeft
	InnerRight
	OuterLeft
	OuterRight
)

// Mount is what holds a block up. A torch or a ladder needs none, as it faces a way only when it is on a wall.
type Mount uint8

// The mounts.
const (
	NoMount Mount = iota
	OnFloor
	OnWall
	OnCeiling
)

// Pose is what a block's state says.
type Pose struct {
	Facing Facing
	// Upper is the top half of a door or a tall plant. Slabs, stairs and trapdoors have it in the top of their block.
	Open, Upper bool
	// Level is how deep a liquid is, from 1 to [FullLevel]. A flowing one dries up unless it is fed.
	Level   uint8
	Flowing bool

	Axis   Axis
	Corner Corner
	Links  Links
	Mount  Mount
	// Count is how many layers of snow or candles there are, or how far a crop has grown, from 1.
	Count uint8
	// RightHinge is as seen by someone who enters a door. Head is the half of a bed that has the pillow.
	RightHinge, Head bool
	// On is a switch that is thrown, or a fire that is lit.
	On bool
	// A wall is Tall where it meets the block above, and has NoPost in a straight run.
	Tall, NoPost bool
	// Submerged is a plant that stands in still water, which fills the rest of its block.
	Submerged bool
}

// linkTerms has the words for each set of links.
var linkTerms = func() (terms [allLinks + 1]string) {
	for links := range allLinks + 1 {
		var words []string
		for f := North; f <= West; f++ {
			if links.Has(f) {
				words = append(words, "to_"+f.String())
			}
		}
		terms[links] = strings.Join(words, ",")
	}
	return terms
}()

// terms returns all that a state could say of the pose, in the order that it is written. One term may be several
// words with commas between, or none.
func (p Pose) terms() [14]string {
	either := func(is bool, yes, no string) string {
		if is {
			return yes
		}
		return no
	}
	return [...]string{
		[...]string{"", "floor", "wall", "ceiling"}[p.Mount],
		p.Facing.String(),
		either(p.Open, "open", "shut"),
		either(p.Upper, "upper", "lower"),
		[...]string{"y", "x", "z"}[p.Axis],
		[...]string{"straight", "inner_left", "inner_right", "outer_left", "outer_right"}[p.Corner],
		linkTerms[p.Links&allLinks],
		either(p.Count > 0, strconv.Itoa(int(p.Count)), ""),
		either(p.RightHinge, "right", "left"),
		either(p.Head, "head", "foot"),
		either(p.On, "on", "off"),
		either(p.Tall, "tall", "low"),
		either(p.NoPost, "no_post", "post"),
		either(p.Submerged, "submerged", "dry"),
	}
}

// state returns the words for how the pose differs from the usual one of its block.
func (p Pose) state(usual Pose) string {
	var differing []string
	usualTerms := usual.terms()
	for i, term := range p.terms() {
		if term != usualTerms[i] && term != "" {
			differing = append(differing, term)
		}
	}
	return strings.Join(differing, ",")
}
