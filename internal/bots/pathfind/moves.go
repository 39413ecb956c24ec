package pathfind

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// What a route asks of a body. All are within what package move allows, with room for a late turn.
const (
	// stride is the rise that needs no jump.
	stride = metre / 2
	// maxJump is the rise that a jump clears.
	maxJump = metre + metre/8
	// maxDrop is the farthest that a route falls onto ground. It does no harm.
	maxDrop = 3 * metre
	// maxDive is the farthest that it falls into water.
	maxDive = 24 * metre
	// leapHeight is the room that a leap needs overhead.
	leapHeight = 5 * metre / 4
)

// The costs of moves, in hundredths of a block's walk.
const (
	costStraight = 100
	costDiagonal = 142
	costJump     = 60
	costDrop     = 25 // for each metre
	costLeap     = 400
	costAfloat   = 100
	// costUnderWater keeps a route where there is air, unless there is no other way.
	costUnderWater = 500
	// costBesideFire keeps a route from the brink of lava, and costInFire gets it out by the shortest way.
	costBesideFire, costInFire = 300, 10_000
)

// link is a move to a neighbouring place, which is the middle of the feet in the middle of a block.
type link struct {
	to   protocol.Vec
	cost int32
}

var ways = [4]protocol.Vec{{metre, 0, 0}, {0, 0, metre}, {-metre, 0, 0}, {0, 0, -metre}}

func plus(p, way protocol.Vec) protocol.Vec { return protocol.Vec{p[0] + way[0], p[1], p[2] + way[2]} }

// links appends every move from a place.
func (l *land) links(dst []link, from protocol.Vec) []link {
	add := func(to protocol.Vec, cost int32) {
		cost += int32(max(from[1]-to[1], 0) * costDrop / metre)
		if to[1] > from[1]+stride {
			cost += costJump
		}
		if l.afloat(to) {
			cost += costAfloat
		}
		if l.wet(raised(to, metre)) {
			cost += costUnderWater
		}
		if l.besideFire(to) {
			cost += costBesideFire
		}
		if l.fleeing && l.burns(to) {
			cost += costInFire
		}
		dst = append(dst, link{to, cost})
	}
	// A diagonal is taken only where both ways round it could be, so it cuts no corner of a wall or a pit.
	// The top of a fence is too narrow for one.
	var level [len(ways)]bool
	for i, way := range ways {
		to, ok := l.step(from, way)
		ok = ok && l.bridged(from, to)
		level[i] = ok && to[1] <= from[1] && to[1] >= from[1]-metre
		if ok {
			add(to, costStraight)
		}
		if !level[i] {
			if to, ok := l.leap(from, way); ok {
				add(to, costLeap)
			}
		}
	}
	onFence := from[1]&(metre-1) != 0 && move.Height(l.at(raised(from, -metre).Block())) > metre
	for i, way := range ways {
		next := (i + 1) % len(ways)
		if across := plus(plus(from, way), ways[next]); !onFence && level[i] && level[next] && l.open(from, across) {
			if to, ok := l.fall(across, metre); ok && l.bridged(from, to) {
				add(to, costDiagonal)
			}
		}
	}
	if l.afloat(from) {
		if up := raised(from, metre-from[1]&(metre-1)); l.afloat(up) && l.open(from, up) {
			add(up, costStraight)
		}
		if down, ok := l.fall(raised(from, -1), maxDrop); ok {
			add(down, costStraight)
		}
	}
	return dst
}

// step returns where going one block leads: straight on, down a drop, or up a slab or a jump.
func (l *land) step(from, way protocol.Vec) (protocol.Vec, bool) {
	to := plus(from, way)
	top, blocked := l.top(sweep(from, to))
	if !blocked {
		to, ok := l.fall(to, maxDive)
		return to, ok && (from[1]-to[1] <= maxDrop || l.wet(to))
	}
	rise := top - from[1]
	if rise > maxJump || !l.open(from, raised(from, rise)) || !l.open(raised(from, rise), raised(to, rise)) {
		return to, false
	}
	return l.fall(raised(to, rise), 0)
}

// bridged reports whether a body that walks between two places always has something under it from which it can step
// up to the second. Between two lone fence posts it has not.
func (l *land) bridged(from, to protocol.Vec) bool {
	onCube := func(feet protocol.Vec) bool {
		return feet[1]&(metre-1) == 0 && l.at(raised(feet, -1).Block()).Shape() == terrain.ShapeCube
	}
	if onCube(from) && onCube(to) || l.afloat(from) || l.afloat(to) || to[1] > from[1]+stride {
		return true
	}
	for i := protocol.Length(1); i < looks; i++ {
		feet := protocol.Vec{from[0] + (to[0]-from[0])*i/looks, max(from[1], to[1]), from[2] + (to[2]-from[2])*i/looks}
		if !l.bears(feet, to[1]-stride) {
			return false
		}
	}
	return true
}

// looks is how often a move is looked at along its way. Soles are narrower than a body by the distance between looks,
// so no gap that it could slip through is missed.
const looks = 8

var soles = move.Size{HalfWidth: move.PlayerSize.HalfWidth - metre/looks/2}

// bears reports whether there is anything under some feet, down to a height.
func (l *land) bears(feet protocol.Vec, lowest protocol.Length) bool {
	under := soles.Box(feet)
	under.Min[1] = int64(lowest - 1)
	_, found := l.top(under)
	return found
}

// leap returns where a jump over a gap of one block lands. It may fall short of the middle of a block.
func (l *land) leap(from, way protocol.Vec) (protocol.Vec, bool) {
	to := plus(plus(from, way), way)
	if l.afloat(from) || !l.open(from, raised(to, leapHeight)) {
		return to, false
	}
	to, lands := l.fall(to, metre)
	nearEdge := protocol.Vec{to[0] - way[0]/2, to[1], to[2] - way[2]/2}
	return to, lands && (l.afloat(to) || l.bears(nearEdge, to[1]))
}
