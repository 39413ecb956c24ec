// Package snapshot keeps each client's copy of the entities near it, on both ends.
//
// Each tick the server fills a [Scene]. An [Encoder] then makes a snapshot for each [Viewer], in
// parallel, as a change to the newest one that the client has acknowledged. The client passes
// them to its [Mirror].
package snapshot

import (
	"slices"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
)

const (
	// MaxEntities is how many of the nearest a client is told of.
	MaxEntities = 150
	// MaxRadius keeps every entity well within the span of a sample's position, in metres.
	MaxRadius = 256
	// window is how many snapshots back a change may refer to.
	window = 32
	// Memory is how many ticks old a sample may be and still be predicted from.
	Memory = 64
)

// Entity is what a scene is told of one entity.
type Entity struct {
	ID         protocol.EntityID
	Kind       protocol.EntityKind
	Name       string
	Body       protocol.Body
	Look       protocol.Look
	Appearance protocol.Appearance
}

// Scene is the entities at the latest tick, and their recent past. Its zero value is empty.
// Between End and the next Begin it does not change, and many encoders may read it.
type Scene struct {
	tick    protocol.Tick
	tree    octree.Tree[slot]
	members []member // by slot
	points  []protocol.Vec
	samples [Memory][]protocol.Sample // by tick, then slot
	order   []slot                    // those present, by ID
	ids     []protocol.EntityID       // theirs
	spare   []slot
	next    int    // how much of the last tick's order has been passed
	retired []slot // oldest first; reused only once no viewer can still refer to them
}

// slot is an entity's place in a scene's tables.
type slot int32

type member struct {
	id   protocol.EntityID
	kind protocol.EntityKind
	name string
	item octree.ID
	left protocol.Tick
}

// Begin starts a later tick.
func (s *Scene) Begin(tick protocol.Tick) {
	s.tick, s.next, s.ids = tick, 0, s.ids[:0]
	s.order, s.spare = s.spare[:0], s.order
}

// Add puts an entity in this tick. They come in order of ID.
func (s *Scene) Add(e Entity) {
	for s.next < len(s.spare) && s.members[s.spare[s.next]].id < e.ID {
		s.retire()
	}
	p := octree.Point{int64(e.Body.Pos[0]), int64(e.Body.Pos[1]), int64(e.Body.Pos[2])}
	box := octree.Box{Min: p, Max: octree.Point{p[0] + 1, p[1] + 1, p[2] + 1}}
	var at slot
	if s.next < len(s.spare) && s.members[s.spare[s.next]].id == e.ID {
		at = s.spare[s.next]
		s.next++
		s.tree.Move(s.members[at].item, box)
	} else {
		at = s.allocate()
		s.members[at] = member{id: e.ID, kind: e.Kind, name: e.Name, item: s.tree.Insert(box, at)}
	}
	s.ids = append(s.ids, e.ID)
	s.order, s.points[at], s.samples[s.tick%Memory][at] = append(s.order, at), e.Body.Pos, protocol.SampleOf(&e.Body, e.Look).With(e.Appearance)
}

// End removes the entities that were not added.
func (s *Scene) End() {
	for s.next < len(s.spare) {
		s.retire()
	}
}

// slotOf returns an entity's slot, or −1 if it is not there.
func (s *Scene) slotOf(id protocol.EntityID) slot {
	i, ok := slices.BinarySearch(s.ids, id)
	if !ok {
		return -1
	}
	return s.order[i]
}

func (s *Scene) retire() {
	at := s.spare[s.next]
	s.next++
	s.tree.Remove(s.members[at].item)
	s.members[at].left, s.retired = s.tick, append(s.retired, at)
}

func (s *Scene) allocate() slot {
	if len(s.retired) > 0 && s.tick-s.members[s.retired[0]].left > Memory {
		at := s.retired[0]
		s.retired = s.retired[1:]
		return at
	}
	s.members, s.points = append(s.members, member{}), append(s.points, protocol.Vec{})
	for t := range s.samples {
		s.samples[t] = append(s.samples[t], protocol.Sample{})
	}
	return slot(len(s.members) - 1)
}
