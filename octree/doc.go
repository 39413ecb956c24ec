// Package octree is a spatial index: what is in this box, along this ray, nearest this point.
//
//	var tree octree.Tree[string]
//	id := tree.Insert(octree.Box{Max: octree.Point{1, 2, 1}}, "player")
//	names := tree.AppendInBox(nil, area)
//	tree.Remove(id)
//
// Coordinates are integers in any unit, within ±2⁶⁰. The tree grows to hold what is put in it.
// It suits items of similar size, as every search widens by the largest. Searches may run
// together, but not beside a change.
package octree
