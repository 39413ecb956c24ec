// Package plan is how a landmark is drawn, and how the drawing is painted on cells.
//
// For levels 0 and 1 it is drawn block by block, with a [Pen]:
//
//	draft := plan.NewDraft(origin, 0, luck)
//	p := draft.Pen().Turned(plan.East)
//	p.Terrace(-3, -3, 3, 3, cobblestone, 6)
//	p.Walls(-3, 0, -3, 3, 4, 3, planks)
//	draft.Finish(waterLevel).Tile(column).Paint(cell, pos, ground)
//
// For coarser levels it is a few of [Mass], which cost far less.
//
// A pen's y = 0 is where feet are, so a floor is at −1. North is −z, and a building's front is to the south. A box
// includes both of its corners.
package plan
