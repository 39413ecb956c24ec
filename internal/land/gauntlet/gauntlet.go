// Package gauntlet describes the test world: a hub, and a room for each behaviour. The rooms are data
// that package terrain draws on flat ground, and this package's tests walk them.
//
//	for id, room := range gauntlet.Rooms {
//		for box := range room.Blocks() { … }
//	}
package gauntlet

import "iter"

// Place is X, Y and Z, in blocks.
type Place [3]int32

// Box is a range of one block, which includes both corners.
type Box struct {
	Min, Max Place
	Block    string
}

// Room is one part of the world. Its places are counted from Origin.
type Room struct {
	Name string
	// Holds is what is in it, as a phrase for the docs.
	Holds  string
	Origin Place
	// Start is where a walk begins, and Goal a place that can be reached from there.
	Start, Goal Place
	// Boxes are drawn in order.
	Boxes []Box
	// Walls is a plan, a line for each Z and a character for each X, where "#" is a wall.
	Walls []string
}

// wallHeight is more than a jump clears, even from a block.
const wallHeight = 3

// World returns a place of the room in the world's coordinates.
func (r *Room) World(p Place) Place {
	return Place{r.Origin[0] + p[0], r.Origin[1] + p[1], r.Origin[2] + p[2]}
}

// Blocks yields all that the room is made of, in order and in the world's coordinates.
func (r *Room) Blocks() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for _, box := range r.Boxes {
			if !yield(Box{r.World(box.Min), r.World(box.Max), box.Block}) {
				return
			}
		}
		for z, line := range r.Walls {
			for x, mark := range line {
				foot, top := Place{int32(x), 0, int32(z)}, Place{int32(x), wallHeight - 1, int32(z)}
				if mark == '#' && !yield(Box{r.World(foot), r.World(top), "brick"}) {
					return
				}
			}
		}
	}
}
