package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
)

// apart returns how far two entities are from one another, on the axis where that is furthest.
func apart(a, b *Entity) (distance protocol.Length) {
	for axis := range a.Body.Pos {
		d := a.Body.Pos[axis] - b.Body.Pos[axis]
		distance = max(distance, d, -d)
	}
	return distance
}

func boxAround(centre protocol.Vec, distance protocol.Length) (box octree.Box) {
	for axis, at := range centre {
		box.Min[axis] = int64(at - distance)
		box.Max[axis] = int64(at + distance)
	}
	return box
}

// around returns the entities within a distance of a point on every axis, in no order. The next search
// overwrites the slice.
func (w *World) around(centre protocol.Vec, distance protocol.Length) []*Entity {
	w.nearby = w.bodies.AppendInBox(w.nearby[:0], boxAround(centre, distance))
	w.herds.effort += len(w.nearby)
	return w.nearby
}

// near returns the wanted entities around one, by ID.
func (w *World) near(e *Entity, distance protocol.Length, wanted func(*Entity) bool) (found []*Entity) {
	for _, other := range w.around(e.Body.Pos, distance) {
		if wanted(other) {
			found = append(found, other)
		}
	}
	slices.SortFunc(found, byID)
	return found
}

// fewPlayers is how many can be gone through in less time than a search takes, which passes every creature.
const fewPlayers = 16

// playersNear returns the players around an entity, by ID.
func (w *World) playersNear(e *Entity, distance protocol.Length) (found []*Entity) {
	if len(w.accounts) > fewPlayers {
		return w.near(e, distance, func(other *Entity) bool { return other.Player != nil })
	}
	box := boxAround(e.Body.Pos, distance)
	for _, player := range w.accounts { // in any order, as they are then sorted
		if player.box().Overlaps(box) {
			found = append(found, player)
		}
	}
	slices.SortFunc(found, byID)
	return found
}

func byID(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) }
