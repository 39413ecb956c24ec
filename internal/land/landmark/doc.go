// Package landmark places and paints what is built in version 2 of hills.
//
//	index := landmark.NewIndex(luck, land)
//	if group := index.In(pos.Column()); group != nil {
//		group.Paint(cell, pos, ground)
//	}
//
// The world is cut into squares, and each has at most one landmark, wholly inside it. That is worked out in three
// stages, each only when it is needed:
//
//  1. The square's luck gives its wish: a kind for inland, and perhaps one for a shore.
//  2. A few samples of the land give its site, and the kind lays it out there. That is enough to find it, and to show
//     its masses at the coarse levels.
//  3. For levels 0 and 1 the kind draws it block by block, with package plan.
//
// All of it is a pure function of the seed and the land, in whole numbers. Any change to what it gives changes the
// worlds that people have.
package landmark
