// Package route tells where a creature can go: in one stride, or by a search among the blocks around it.
//
//	var finder route.Finder
//	walker := route.Traveller{Size: size, Drop: 3 * protocol.Metre}
//	next, verdict := finder.Stride(world, walker, here, ahead)
//	waypoints := finder.Find(world, walker, here, there, nil)
//
// It judges by the boxes that stop a body, so doors, fences and slabs need no rules of their own. It only advises:
// package move has the last word. It uses integers, and enters no cell that has not arrived.
package route
