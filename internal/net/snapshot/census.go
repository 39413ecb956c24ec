// Package snapshot keeps each client's copy of the entities near it, on both ends.
//
// Each tick the server fills a [Census]. An [Encoder] then makes a snapshot for each [Viewer], in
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

// Entity is what a census is told of one entity.
type Entity struct {
	ID         protocol.EntityID
	Kind       protocol.EntityKind
	Name       string
	Body       protocol.Body
	Look       protocol.Look
	Appearance protocol.Appearance
}

// Census is the entities at the latest tick, and their recent past. Its zero value is empty.
// Between End and the next Begin it does not change, and many encoders may read it.
type Census struct {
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

// slot is an entity's place in a census's tables.
type slot int32

type member struct {
	id   protocol.EntityID
	kind protocol.EntityKind
	name string
	item octree.ID
	left protocol.Tick
}

// Begin starts a later tick.
func (c *Census) Begin(tick protocol.Tick) {
	c.tick = tick
	c.next = 0
	c.ids = c.ids[:0]
	c.order, c.spare = c.spare[:0], c.order
}

// Add puts an entity in this tick. They come in order of ID.
func (c *Census) Add(e Entity) {
	for c.next < len(c.spare) && c.members[c.spare[c.next]].id < e.ID {
		c.retire()
	}
	p := octree.Point{int64(e.Body.Pos[0]), int64(e.Body.Pos[1]), int64(e.Body.Pos[2])}
	box := octree.Box{Min: p, Max: octree.Point{p[0] + 1, p[1] + 1, p[2] + 1}}
	var at slot
	if c.next < len(c.spare) && c.members[c.spare[c.next]].id == e.ID {
		at = c.spare[c.next]
		c.next++
		c.tree.Move(c.members[at].item, box)
	} else {
		at = c.allocate()
		c.members[at] = member{id: e.ID, kind: e.Kind, name: e.Name, item: c.tree.Insert(box, at)}
	}
	c.ids = append(c.ids, e.ID)
	c.order = append(c.order, at)
	c.points[at] = e.Body.Pos
	c.samples[c.tick%Memory][at] = protocol.SampleOf(&e.Body, e.Look).With(e.Appearance)
}

// End removes the entities that were not added.
func (c *Census) End() {
	for c.next < len(c.spare) {
		c.retire()
	}
}

// slotOf returns an entity's slot, or −1 if it is not there.
func (c *Census) slotOf(id protocol.EntityID) slot {
	i, ok := slices.BinarySearch(c.ids, id)
	if !ok {
		return -1
	}
	return c.order[i]
}

func (c *Census) retire() {
	at := c.spare[c.next]
	c.next++
	c.tree.Remove(c.members[at].item)
	c.members[at].left = c.tick
	c.retired = append(c.retired, at)
}

func (c *Census) allocate() slot {
	if len(c.retired) > 0 && c.tick-c.members[c.retired[0]].left > Memory {
		at := c.retired[0]
		c.retired = c.retired[1:]
		return at
	}
	c.members = append(c.members, member{})
	c.points = append(c.points, protocol.Vec{})
	for t := range c.samples {
		c.samples[t] = append(c.samples[t], protocol.Sample{})
	}
	return slot(len(c.members) - 1)
}
