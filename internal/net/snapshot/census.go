// Package snapshot keeps each client's copy of the entities near it, on both ends.
//
// Each tick the server fills a [Census]. An [Encoder] then makes a snapshot for each [Viewer], in
// parallel. The client passes them to its [Mirror].
//
// An entity has one of a client's seats for as long as it stays near. A snapshot tells only of the seats that
// are due, each as a difference from the newest sample that the client has acknowledged. Nothing is sent
// again because it was lost: a seat is simply due again, and until the client has acknowledged its entity,
// that is sent whole.
package snapshot

import (
	"slices"

	"terrace.example/terrace/protocol"
)

const (
	// maxEntities is how many of the nearest a client is told of.
	maxEntities = 150
	// MaxRadius keeps every entity well within the span of a sample's position, in metres.
	MaxRadius = 256
	// window is how many snapshots back a change may refer to.
	window = 32
	// memory is how many ticks old a sample may be and still be predicted from.
	memory = 64
	// An entity that goes further than leap in a tick is news, as is one that comes or goes.
	leap = 4 * protocol.Metre
	// Past maxNews in a tick, every viewer is concerned.
	maxNews = 64
)

// Entity is what a census is told of one entity.
type Entity struct {
	ID         protocol.EntityID
	Kind       protocol.EntityKind
	Name       string
	Body       protocol.Body
	Look       protocol.Look
	Appearance protocol.Appearance
	Guise      protocol.Guise
}

// Census is the entities at the latest tick, and their recent past. Its zero value is empty.
// Between End and the next Begin it does not change, and many encoders may read it.
type Census struct {
	tick    protocol.Tick
	grid    grid
	members []member // by slot
	points  []protocol.Vec
	samples [memory][]protocol.Sample // by tick, then slot
	order   []slot                    // those present, by ID
	ids     []protocol.EntityID       // theirs
	spare   []slot
	next    int    // how much of the last tick's order has been passed
	retired []slot // oldest first; reused only once no viewer can still refer to them
	// news is where entities have appeared and vanished since the last tick.
	news []protocol.Vec
}

// slot is an entity's place in a census's tables.
type slot int32

type member struct {
	id   protocol.EntityID
	kind protocol.EntityKind
	name string
	left protocol.Tick
}

// Begin starts a later tick.
func (c *Census) Begin(tick protocol.Tick) {
	c.tick = tick
	c.next = 0
	c.ids, c.news = c.ids[:0], c.news[:0]
	c.order, c.spare = c.spare[:0], c.order
}

// Add puts an entity in this tick. They come in order of ID.
func (c *Census) Add(e *Entity) {
	for c.next < len(c.spare) && c.members[c.spare[c.next]].id < e.ID {
		c.retire()
	}
	var at slot
	if c.next < len(c.spare) && c.members[c.spare[c.next]].id == e.ID {
		at = c.spare[c.next]
		c.next++
		if apart(&c.points[at], &e.Body.Pos) > leap {
			c.news = append(c.news, c.points[at], e.Body.Pos)
		}
	} else {
		at = c.allocate()
		c.members[at] = member{id: e.ID, kind: e.Kind, name: e.Name}
		c.news = append(c.news, e.Body.Pos)
	}
	c.ids = append(c.ids, e.ID)
	c.order = append(c.order, at)
	c.points[at] = e.Body.Pos
	c.samples[c.tick%memory][at] = protocol.SampleOf(&e.Body, e.Look).With(e.Appearance).In(e.Guise)
}

// End removes the entities that were not added.
func (c *Census) End() {
	for c.next < len(c.spare) {
		c.retire()
	}
	c.grid.fill(c.order, c.points)
}

// sample returns an entity's sample of some ticks ago.
func (c *Census) sample(at slot, age uint8) *protocol.Sample {
	return &c.samples[(c.tick-protocol.Tick(age))%memory][at]
}

// apart returns how far two points are from one another, on the axis where that is furthest.
func apart(a, b *protocol.Vec) protocol.Length {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return max(x, -x, y, -y, z, -z)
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
	c.members[at].left = c.tick
	c.news = append(c.news, c.points[at])
	c.retired = append(c.retired, at)
}

func (c *Census) allocate() slot {
	if len(c.retired) > 0 && c.tick-c.members[c.retired[0]].left > memory {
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
