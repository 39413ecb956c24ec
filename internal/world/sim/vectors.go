package sim

import (
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/protocol"
)

// between returns the move from one place to another.
func between(from, to protocol.Vec) protocol.Vec {
	return protocol.Vec{to[0] - from[0], to[1] - from[1], to[2] - from[2]}
}

// displaced returns where a move from a place ends.
func displaced(place, by protocol.Vec) protocol.Vec {
	return protocol.Vec{place[0] + by[0], place[1] + by[1], place[2] + by[2]}
}

// resized returns a move of some length along a way.
func resized(way protocol.Vec, length protocol.Length) protocol.Vec {
	whole := max(route.Length(way), 1)
	return protocol.Vec{way[0] * length / whole, way[1] * length / whole, way[2] * length / whole}
}

// scaled returns a vector times a fraction.
func scaled(v protocol.Vec, times, over protocol.Length) protocol.Vec {
	return protocol.Vec{v[0] * times / over, v[1] * times / over, v[2] * times / over}
}

// levelled returns the part of a vector that is along the ground.
func levelled(v protocol.Vec) protocol.Vec { return protocol.Vec{v[0], 0, v[2]} }

// Distance returns the distance between two places.
func Distance(a, b protocol.Vec) protocol.Length { return route.Length(between(a, b)) }

// randomWay returns a level move of a metre.
func randomWay(luck uint64) protocol.Vec {
	x, z := protocol.Length(int8(luck))|1, protocol.Length(int8(luck>>24))|1
	return resized(protocol.Vec{x << 8, 0, z << 8}, protocol.Metre)
}
