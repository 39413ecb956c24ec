package pathfind

import (
	"math"
	"slices"

	"terrace.example/terrace/protocol"
)

// Walk is a route, and how far along it a body is.
type Walk struct {
	// Partial is set if it ends at the edge of the known blocks, on the way to its goal.
	Partial bool
	stops   []stop
	next    int
}

type stop struct {
	feet   protocol.Vec
	afloat bool
	// headroom is how far above the feet a swimmer may drift.
	headroom protocol.Length
}

func (l *land) stop(feet protocol.Vec) stop {
	s := stop{feet, l.afloat(feet), metre / 6}
	if l.wet(feet) && !l.wet(raised(feet, metre)) && l.open(feet, raised(feet, metre)) {
		s.headroom = 2 * metre
	}
	return s
}

// Left returns how many places are still ahead. It only falls.
func (w *Walk) Left() int { return len(w.stops) - w.next }

// Places returns the whole route.
func (w *Walk) Places() []protocol.Vec {
	places := make([]protocol.Vec, len(w.stops))
	for i, s := range w.stops {
		places[i] = s.feet
	}
	return places
}

// lookAhead is how many moves are checked against the blocks: some seconds' worth.
const lookAhead = 24

// Holds reports whether the next moves can still be made.
func (w *Walk) Holds(blocks Blocks) bool {
	l := newLand(blocks)
	var links []link
	for i := max(w.next, 1); i < min(w.next+lookAhead, len(w.stops)); i++ {
		l.fleeing = l.burns(w.stops[i-1].feet)
		links = l.links(links[:0], w.stops[i-1].feet)
		if !slices.ContainsFunc(links, func(to link) bool { return to.to == w.stops[i].feet }) {
			return false
		}
	}
	return true
}

// Strayed reports whether a body has left the route, as by a push or a teleport.
func (w *Walk) Strayed(body *protocol.Body) bool {
	from, to := w.stops[max(w.next-1, 0)].feet, w.stops[w.next].feet
	return apart(body.Pos, to) > apart(from, to)+1.5 || body.Pos[1] < min(from[1], to[1])-metre
}

// Ended reports whether a body is at rest at the end.
func (w *Walk) Ended(body *protocol.Body) bool {
	const crawl = metre / 2 / protocol.StepsPerSecond
	v := body.Velocity
	return w.Left() == 1 && w.stops[w.next].holds(body, 0.15) && max(v[0], -v[0], v[2], -v[2]) <= crawl
}

// apart returns the metres between two places, as seen from above.
func apart(a, b protocol.Vec) float64 {
	return math.Hypot((a[0] - b[0]).Metres(), (a[2] - b[2]).Metres())
}

// holds reports whether a body is at the stop.
func (s stop) holds(body *protocol.Body, within float64) bool {
	above := body.Pos[1] - s.feet[1]
	if s.afloat {
		return apart(body.Pos, s.feet) <= within && above >= 0 && above < metre
	}
	return apart(body.Pos, s.feet) <= within && above >= 0 && above <= stride && body.Stance&protocol.OnGround != 0
}

// plain reports whether the move to a stop can be made at full speed.
func (w *Walk) plain(i int) bool {
	if i == 0 || i == len(w.stops) {
		return false
	}
	from, to := w.stops[i-1], w.stops[i]
	distance, rise := apart(from.feet, to.feet), to.feet[1]-from.feet[1]
	return distance > 0 && distance < 2 && rise >= -stride && (rise <= stride || !from.afloat)
}

// Controls returns what a body should do for the next few hundredths of a second.
func (w *Walk) Controls(body *protocol.Body) protocol.Controls {
	// A body that was steered late may have passed a stop or two.
	for i := min(w.next+2, len(w.stops)-2); i >= w.next; i-- {
		within := 0.45
		if !w.plain(i + 1) {
			within = 0.3
		}
		if w.stops[i].holds(body, within) {
			w.next = i + 1
		}
	}
	from, to := w.stops[max(w.next-1, 0)], w.stops[w.next]
	grounded, rise := body.Stance&protocol.OnGround != 0, to.feet[1]-body.Pos[1]
	var buttons protocol.Buttons
	switch swimming := body.Stance&protocol.Swimming != 0; {
	case to.afloat && swimming && rise < -to.headroom:
		buttons = protocol.Sneak
	case to.afloat && rise > -to.headroom/2,
		from.afloat && !grounded && rise > 0,
		rise > stride,
		apart(from.feet, to.feet) >= 2 && apart(body.Pos, to.feet) > 1:
		buttons = protocol.Jump
	}

	// Steer the place where the body would coast to, so that it neither swings wide nor overshoots.
	coast := protocol.Length(30)
	if grounded {
		coast = 8
	} else if body.Stance&protocol.Swimming != 0 {
		coast = 14
	}
	x := (to.feet[0] - body.Pos[0] - coast*body.Velocity[0]).Metres()
	z := (to.feet[2] - body.Pos[2] - coast*body.Velocity[2]).Metres()
	gain := 2.0
	if w.plain(w.next) && w.plain(w.next+1) && grounded {
		gain = 6
	}
	return protocol.Toward(x*gain, z*gain, buttons)
}
