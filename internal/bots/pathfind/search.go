// Package pathfind finds a way over the blocks with A*, and steers a body along it.
//
//	walk, err := pathfind.Find(blocks, body.Pos, pathfind.Goal{At: place}, turn.Checkpoint)
//	for walk.Holds(blocks) && !walk.Ended(&body) {
//		steer(walk.Controls(&body))
//	}
//
// A route walks, takes slabs and stairs, jumps up one block and over a gap of one, drops as far as is safe,
// swims, and climbs ladders and vines. It goes by each block's boxes, and keeps out of those that burn.
package pathfind

import (
	"container/heap"
	"errors"
	"fmt"
	"math"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxPlaces bounds a search: on open ground, every place within a hundred metres or so.
const maxPlaces = 50_000

// Goal is where a route ends.
type Goal struct {
	// At is the block for the feet.
	At terrain.BlockPos
	// AnyHeight leaves At.Y out of account.
	AnyHeight bool
	// Near is how many metres from At will do.
	Near float64
}

func (g Goal) String() string {
	if g.AnyHeight {
		return fmt.Sprintf("%d,%d", g.At.X, g.At.Z)
	}
	return g.At.String()
}

// Distance returns how many metres a place is from the middle of the goal.
func (g Goal) Distance(feet protocol.Vec) float64 {
	x, y, z := g.offset(feet)
	// The conversions round each product, so that no processor fuses it with the sum.
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// offset returns the metres from feet to the goal along each axis. Feet that are in the goal's block, or on a slab
// just under it, count as level with it.
func (g Goal) offset(feet protocol.Vec) (x, y, z float64) {
	at := protocol.Standing(g.At)
	if !g.AnyHeight {
		y = max(at[1]-stride-feet[1], feet[1]-(at[1]+metre-1), 0).Metres()
	}
	return math.Abs((feet[0] - at[0]).Metres()), y, math.Abs((feet[2] - at[2]).Metres())
}

// estimate is about the least that the rest of the way can cost.
func (g Goal) estimate(feet protocol.Vec) int32 {
	x, y, z := g.offset(feet)
	return int32(max(x, z)*costStraight) + int32(min(x, z)*(costDiagonal-costStraight)) + int32(y*costDrop)
}

// NoWay is why no route was found.
type NoWay struct {
	Reason string
	// Unseen is set if there might be one through blocks that are not known.
	Unseen bool
}

func (e *NoWay) Error() string { return e.Reason }

// errAbandoned means that a search was no longer wanted.
var errAbandoned = errors.New("the search was abandoned")

// place is somewhere that the search has reached.
type place struct {
	feet protocol.Vec
	from *place
	// cost is that of the way here, and rest is the estimate for the way on.
	cost, rest int32
}

// frontier is a heap of places. A tie goes to the one that is nearer the goal.
type frontier []*place

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(p any)   { *f = append(*f, p.(*place)) }

func (f frontier) Less(i, j int) bool {
	a, b := f[i].cost+f[i].rest, f[j].cost+f[j].rest
	return a < b || a == b && f[i].rest < f[j].rest
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// minProgress is how many metres nearer the edge of what is known must be, to be worth walking to.
const minProgress = 4

// Find returns the cheapest walk from a body's feet to a goal, or a [*NoWay]. If the goal is beyond
// the blocks that are known, the walk is [Walk.Partial]. It calls wanted often, and stops when that
// returns false.
func Find(blocks Blocks, feet protocol.Vec, goal Goal, wanted func() bool) (*Walk, error) {
	l := newLand(blocks)
	if goal.AnyHeight {
		goal.At.Y = feet[1].Block()
	}
	beyond := l.at(goal.At) == terrain.Keep
	if !beyond && !goal.AnyHeight && goal.Near < 1 {
		if err := l.fit(goal); err != nil {
			return nil, err
		}
	}
	l.fleeing = l.burns(feet)
	start, ok := l.start(feet)
	if !ok {
		return nil, &NoWay{"the player is not on ground that it can walk from", l.unseen > 0}
	}
	open := frontier{{feet: start, rest: goal.estimate(start)}}
	best := map[protocol.Vec]*place{start: open[0]}
	var links []link
	for searched := 0; len(open) > 0; {
		here := heap.Pop(&open).(*place)
		if best[here.feet] != here {
			continue
		}
		if goal.Distance(here.feet) <= goal.Near {
			return here.walk(l, false), nil
		}
		searched++
		if searched > maxPlaces {
			reason := fmt.Sprintf("no way to %v was found among the nearest %d places", goal, maxPlaces)
			return nil, &NoWay{reason, l.unseen > 0}
		}
		if !wanted() {
			return nil, errAbandoned
		}
		unseen := l.unseen
		links = l.links(links[:0], here.feet)
		if beyond && l.unseen > unseen && goal.Distance(here.feet) <= goal.Distance(start)-minProgress {
			return here.walk(l, true), nil
		}
		for _, link := range links {
			if known := best[link.to]; known == nil || here.cost+link.cost < known.cost {
				best[link.to] = &place{link.to, here, here.cost + link.cost, goal.estimate(link.to)}
				heap.Push(&open, best[link.to])
			}
		}
	}
	return nil, &NoWay{fmt.Sprintf("there is no way to %v", goal), l.unseen > 0}
}

// fit returns why nobody could stand at a goal, or nil. It saves searching for a goal that cannot be reached.
func (l *land) fit(goal Goal) error {
	feet := protocol.Standing(goal.At)
	if top, inside := l.top(sweep(feet, feet)); inside && top < feet[1]+metre {
		feet[1] = top
	}
	if !l.open(feet, feet) {
		return &NoWay{fmt.Sprintf("there is no room to stand at %v", goal), l.unseen > 0}
	}
	if _, ok := l.fall(feet, stride); !ok {
		return &NoWay{fmt.Sprintf("there is nothing to stand on at %v", goal), l.unseen > 0}
	}
	return nil
}

// start returns the place that a route begins from: the block under the middle of the body, or at an
// edge, another that holds it up.
func (l *land) start(feet protocol.Vec) (start protocol.Vec, found bool) {
	const side = 3*metre/10 - 1
	underBody := []protocol.Vec{
		{},
		{side, 0, 0}, {-side, 0, 0}, {0, 0, side}, {0, 0, -side},
		{side, 0, side}, {side, 0, -side}, {-side, 0, side}, {-side, 0, -side},
	}
	for _, by := range underBody {
		middle := protocol.Standing(plus(feet, by).Block())
		middle[1] = feet[1]
		if !l.open(middle, middle) {
			continue
		}
		if rest, ok := l.fall(middle, maxDive); ok && (!found || rest[1] > start[1]) {
			start, found = rest, true
		}
	}
	return start, found
}

// walk returns the way to the place from the start.
func (p *place) walk(l *land, partial bool) *Walk {
	w := &Walk{Partial: partial}
	for ; p != nil; p = p.from {
		w.stops = append(w.stops, l.stop(p.feet))
	}
	slices.Reverse(w.stops)
	return w
}
