package texture

import "terrace.example/terrace/terrain"

// Exhibit is how a block is set out to be seen as an item, from the south-east: facing that way, with both halves of a
// bed, or with its links.
type Exhibit struct {
	parts [2]Part
	count int
}

// Part is one of the blocks of an exhibit, moved by some sixteenths.
type Part struct {
	Block terrain.Block
	Shift [3]float32
}

// maxZoom is the most that a small thing is enlarged by. With more, a button would look like a slab.
const maxZoom = 2.1

// ExhibitOf returns the exhibit of a block, which is in its usual state.
func ExhibitOf(b terrain.Block) Exhibit {
	info := b.Info()
	pose := info.Pose
	if pose.Facing != terrain.NoFacing && info.Placing != terrain.PlacedAhead {
		pose.Facing = terrain.South
	}
	posed := func(pose terrain.Pose, x, z float32) Part {
		state, _ := b.Posed(pose)
		return Part{state, [3]float32{x, 0, z}}
	}
	east, west := terrain.East.Link(), terrain.West.Link()
	switch info.Joint {
	case terrain.FenceJoint:
		const apart = Size / 2
		left, right := posed(terrain.Pose{Links: east}, -apart, 0), posed(terrain.Pose{Links: west}, apart, 0)
		return Exhibit{[2]Part{left, right}, 2}
	case terrain.WallJoint, terrain.PaneJoint:
		pose.Links = east | west
	default:
	}
	headPose := pose
	headPose.Head = true
	if head, isBed := b.Posed(headPose); isBed {
		x, z := pose.Facing.Step()
		return Exhibit{[2]Part{posed(pose, 0, 0), {head, [3]float32{Size * float32(x), 0, Size * float32(z)}}}, 2}
	}
	return Exhibit{[2]Part{posed(pose, 0, 0)}, 1}
}

// Parts returns its blocks.
func (e *Exhibit) Parts() []Part { return e.parts[:e.count] }

// Fit returns its middle, in sixteenths, and what to scale it by so that it is about as large as a whole block.
func (e *Exhibit) Fit() (middle [3]float32, zoom float32) {
	low, high := [3]float32{Size, Size, Size}, [3]float32{}
	include := func(box terrain.Extent, shift [3]float32) {
		for axis := range shift {
			low[axis] = min(low[axis], float32(box.Min[axis])+shift[axis])
			high[axis] = max(high[axis], float32(box.Max[axis])+shift[axis])
		}
	}
	for _, part := range e.Parts() {
		info := part.Block.Info()
		for _, box := range info.Boxes {
			include(box, part.Shift)
		}
		for _, piece := range info.Model {
			include(piece.Extent, part.Shift)
		}
	}
	if high == [3]float32{} { // a liquid has no boxes
		return [3]float32{Size / 2, Size / 2, Size / 2}, 1
	}
	zoom = maxZoom
	for axis := range middle {
		middle[axis] = (low[axis] + high[axis]) / 2
		zoom = min(zoom, Size/(high[axis]-low[axis]))
	}
	return middle, zoom
}
