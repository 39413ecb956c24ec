package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// A line that comes within graze of a block meets it, so none passes through the seam where two walls touch.
	graze = protocol.Metre / 64
	// A long line is looked along in legs of lineLeg, so that the cost grows only with its length.
	lineLeg = 2 * protocol.Metre
)

func pointOf(v protocol.Vec) octree.Point { return octree.Point{int64(v[0]), int64(v[1]), int64(v[2])} }

// padded returns a box with a margin all round.
func padded(box octree.Box, margin protocol.Length) octree.Box {
	for axis := range box.Min {
		box.Min[axis] -= int64(margin)
		box.Max[axis] += int64(margin)
	}
	return box
}

// firstSolid returns how far along a short line it first meets anything solid, from 0 to 1, and whether it does.
func (w *World) firstSolid(from, to protocol.Vec) (share float64, met bool) {
	share = 1
	box := terrain.BoxOf(from.Block(), to.Block())
	for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
		for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
			for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
				block, _ := w.block(at)
				for _, part := range block.Info().Collision {
					part.Max[1] = min(part.Max[1], 16) // a blow passes over a fence
					solid := padded(move.PartBox(at, part), graze)
					if entry, meets := solid.Entry(pointOf(from), pointOf(to)); meets {
						share, met = min(share, entry), true
					}
				}
			}
		}
	}
	return share, met
}

// obstructed reports whether the straight line between two points meets anything solid.
func (w *World) obstructed(from, to protocol.Vec) bool {
	line := vectors.Between(from, to)
	legs := vectors.Length(line)/lineLeg + 1
	for leg := range legs {
		start := vectors.Displaced(from, vectors.Scaled(line, leg, legs))
		end := vectors.Displaced(from, vectors.Scaled(line, leg+1, legs))
		if _, met := w.firstSolid(start, end); met {
			return true
		}
	}
	return false
}

// at returns the point that is some quarters of an entity's height above its feet.
func (e *Entity) at(quarters protocol.Length) protocol.Vec {
	point := e.Body.Pos
	point[1] += e.species.size().Height * quarters / 4
	return point
}

// parted reports whether a wall or a shut door keeps one entity's blow from the body of another.
func (w *World) parted(from, to *Entity) bool {
	for quarters := protocol.Length(1); quarters <= 3; quarters++ {
		if !w.obstructed(from.at(3), to.at(quarters)) {
			return false
		}
	}
	return true
}

// concealed reports whether a player can see no part of an entity: neither its middle nor any corner.
func (w *World) concealed(from, target *Entity) bool {
	eye := from.Body.Pos
	eye[1] += move.EyeHeight
	if !w.obstructed(eye, target.at(2)) {
		return false
	}
	inset := target.species.size().HalfWidth * 3 / 4
	for corner := range protocol.Length(8) {
		point := target.at(1 + corner>>2*2)
		point[0] += inset * (corner&1*2 - 1)
		point[2] += inset * (corner&2 - 1)
		if !w.obstructed(eye, point) {
			return false
		}
	}
	return true
}
