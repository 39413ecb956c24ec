// Package trees shapes what stands on the ground in version 2 of hills: trees, and also bushes, fallen logs, boulders,
// heads of coral and crystals.
//
//	standing := trees.Oak.Plant(x, y, z, lod, luck)
//	trees.Paint(cell, &air, []trees.Tree{standing}, floor)
//
// A [Species] is a row of data with a form, which draws one tree from a random number. Each species has a few dozen
// such shapes, drawn when they are first wanted, and each of those stands in eight ways. So planting a tree costs no
// more than copying its columns. All the arithmetic is in whole numbers.
//
// Worlds store only their edits, so every shape must stay as it is for ever.
package trees
