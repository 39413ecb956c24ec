package sim

import "terrace.example/terrace/protocol"

// heading is one of sixteen ways along the ground, counted clockwise from north.
type heading uint8

const headings = 16

// FullPace is a walk. A creature's pace is a share of it.
const FullPace = 127

// sines is FullPace times the sine of each heading.
var sines = [headings]int8{0, 49, 90, 117, 127, 117, 90, 49, 0, -49, -90, -117, -127, -117, -90, -49}

func randomHeading(luck uint64) heading { return heading(luck % headings) }

// headingOf returns the heading that is nearest to a yaw.
func headingOf(yaw protocol.Angle) heading { return heading(uint16(yaw+1<<11) >> 12) }

func (h heading) yaw() protocol.Angle { return protocol.Angle(uint16(h) << 12) }

// times returns the move of some length that way.
func (h heading) times(length protocol.Length) (x, z protocol.Length) {
	east, south := sines[h], -sines[(h+headings/4)%headings]
	return protocol.Length(east) * length / FullPace, protocol.Length(south) * length / FullPace
}

// controls returns those that go that way at a pace.
func (h heading) controls(pace int) protocol.Controls {
	x, z := h.times(protocol.Length(pace))
	return protocol.Controls{X: int8(x), Z: int8(z)}
}

// hop returns the velocity of something that is tossed that way.
func (h heading) hop(speed protocol.Length) protocol.Vec {
	x, z := h.times(speed)
	return protocol.Vec{x, hopSpeed, z}
}
