// Package poses works out a block's pose after a build is turned or mirrored, from the blocks around it, and
// when more of it is placed.
//
//	block = poses.Turned(block, 1)
//	block = poses.Joined(block, func(x, y, z int32) terrain.Block { return world.Block(at.Offset(x, y, z)) })
//
// Its functions are pure, so the simulation, a client's guesses, history and the builder's tools all agree.
package poses
