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

// randomWay returns a level move of a metre.
func randomWay(luck uint64) protocol.Vec {
	x, z := protocol.Length(int8(luck))|1, protocol.Length(int8(luck>>24))|1
	return resized(protocol.Vec{x << 8, 0, z << 8}, protocol.Metre)
}

// yawOf returns the yaw that looks along a level move, to within a quarter of a degree.
func yawOf(x, z protocol.Length) protocol.Angle {
	const eighth, one = 1 << 13, 1 << 12
	east, north := max(x, -x), max(z, -z)
	slope := min(east, north) * one / max(east, north, 1)
	angle := slope * (eighth + 2847*(one-slope)/one) / one // a parabola that is close to the arctangent
	if east > north {
		angle = 2*eighth - angle
	}
	if z > 0 {
		angle = 4*eighth - angle
	}
	if x < 0 {
		angle = -angle
	}
	return protocol.Angle(angle)
}
