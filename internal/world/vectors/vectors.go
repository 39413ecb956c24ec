// Package vectors works out moves, lengths and angles in whole numbers, so that every processor gets the same.
//
//	step := vectors.Resized(vectors.Between(from, to), protocol.Metre)
//	look := vectors.LookAlong(step)
package vectors

import (
	"math"

	"terrace.example/terrace/protocol"
)

// Length returns that of a vector of up to some kilometres. A square root is rounded alike everywhere.
func Length(v protocol.Vec) protocol.Length {
	const far = 1 << 30
	var squares protocol.Length
	for _, part := range v {
		part = min(max(part, -far), far)
		squares += part * part
	}
	return protocol.Length(math.Sqrt(float64(squares)))
}

// Between returns the move from one place to another.
func Between(from, to protocol.Vec) protocol.Vec {
	return protocol.Vec{to[0] - from[0], to[1] - from[1], to[2] - from[2]}
}

// Displaced returns where a move from a place ends.
func Displaced(place, by protocol.Vec) protocol.Vec {
	return protocol.Vec{place[0] + by[0], place[1] + by[1], place[2] + by[2]}
}

// Resized returns a move of some length along a way.
func Resized(way protocol.Vec, length protocol.Length) protocol.Vec {
	whole := max(Length(way), 1)
	return protocol.Vec{way[0] * length / whole, way[1] * length / whole, way[2] * length / whole}
}

// Scaled returns a vector times a fraction.
func Scaled(v protocol.Vec, times, over protocol.Length) protocol.Vec {
	return protocol.Vec{v[0] * times / over, v[1] * times / over, v[2] * times / over}
}

// Levelled returns the part of a vector that is along the ground.
func Levelled(v protocol.Vec) protocol.Vec { return protocol.Vec{v[0], 0, v[2]} }

// Distance returns the distance between two places.
func Distance(a, b protocol.Vec) protocol.Length { return Length(Between(a, b)) }

// RandomWay returns a level move of a metre.
func RandomWay(luck uint64) protocol.Vec {
	x, z := protocol.Length(int8(luck))|1, protocol.Length(int8(luck>>24))|1
	return Resized(protocol.Vec{x << 8, 0, z << 8}, protocol.Metre)
}
