package vectors

import (
	"math"

	"terrace.example/terrace/protocol"
)

// Angles are found by CORDIC, in whole numbers on which every processor agrees. Its turns have the tangents 1, 1/2, 1/4
// and so on, and are in 256ths of an Angle.
var cordicTurns = [...]int64{
	2097152, 1238021, 654136, 332050, 166669, 83416, 41718, 20860, 10430, 5215, 2608, 1304, 652, 326, 163, 81,
}

const (
	cordicShift    = 8
	cordicHalfTurn = 1 << 15 << cordicShift
	// All those turns lengthen a vector by a Metre for each cordicUnit.
	cordicUnit = 39797
)

// resolved returns the parts of a length that lie along an axis and across it, at an angle from that axis.
func resolved(length protocol.Length, angle protocol.Angle) (along, across protocol.Length) {
	along = length << cordicShift * cordicUnit / protocol.Metre
	left := int64(angle) << cordicShift
	if max(left, -left) > cordicHalfTurn/2 {
		along = -along
		left = int64(angle^math.MinInt16) << cordicShift
	}
	for i, turn := range cordicTurns {
		if left >= 0 {
			along, across, left = along-across>>i, across+along>>i, left-turn
		} else {
			along, across, left = along+across>>i, across-along>>i, left+turn
		}
	}
	const half = 1 << cordicShift / 2
	return (along + half) >> cordicShift, (across + half) >> cordicShift
}

// bearing is the inverse of resolved: it returns the angle.
func bearing(along, across protocol.Length) protocol.Angle {
	var angle int64
	if along < 0 {
		along, across, angle = -along, -across, cordicHalfTurn
	}
	along, across = along<<cordicShift, across<<cordicShift
	for i, turn := range cordicTurns {
		if across >= 0 {
			along, across, angle = along+across>>i, across-along>>i, angle+turn
		} else {
			along, across, angle = along-across>>i, across+along>>i, angle-turn
		}
	}
	return protocol.Angle(angle >> cordicShift)
}

// WayOf returns the vector of some length in the direction of a look.
func WayOf(look protocol.Look, length protocol.Length) protocol.Vec {
	level, up := resolved(length, look.Pitch)
	north, east := resolved(level, look.Yaw)
	return protocol.Vec{east, up, -north}
}

// YawOf returns the yaw that looks along a level move.
func YawOf(x, z protocol.Length) protocol.Angle { return bearing(-z, x) }

// LookAlong returns the look in the direction of a vector.
func LookAlong(way protocol.Vec) protocol.Look {
	return protocol.Look{Yaw: YawOf(way[0], way[2]), Pitch: bearing(Length(Levelled(way)), way[1])}
}
