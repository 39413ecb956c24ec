package bot

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/pathfind"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	strideEvery = 25 * time.Millisecond
	// checkEvery is how often a route is checked against the blocks, and the least time between two searches.
	checkEvery = 150 * time.Millisecond
	// A walk that gets no further for stuckTime is planned again.
	stuckTime = 3 * time.Second
	// A journey is given up when it has been planned again more than maxSetbacks times without getting any nearer.
	maxSetbacks = 12
	// waitTime is how long a journey waits for the body to land, or for cells to arrive.
	waitTime = 30 * time.Second
)

// legs moves a bot: by controls that are held, or along a route.
type legs struct {
	rt     *runtime.Runtime
	client *client.Client

	mu       sync.Mutex
	journey  *journey
	controls protocol.Controls
	halted   bool
}

// journey is one goto command, from its start to its answer.
type journey struct {
	goal pathfind.Goal
	done func(error)
	over atomic.Bool
	// walk is nil until a search has found one, and planning is set during a search.
	walk     *pathfind.Walk
	planning bool
	// nearest is the least distance from the goal so far. setbacks counts the walks that have ended since then.
	nearest  float64
	setbacks int
	// left is how many stops were ahead when the walk last advanced.
	left     int
	advanced runtime.Time
	// check is when the route is next checked or sought, and began is when the journey was last left with no walk.
	check, began runtime.Time
}

// start begins steering a client, and returns the function that stops that.
func (l *legs) start(rt *runtime.Runtime, c *client.Client) func() {
	l.rt, l.client = rt, c
	l.awaitStride()
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.halted = true
		l.end(client.ErrClosed)
	}
}

// end gives a journey, if there is one, its answer.
func (l *legs) end(err error) {
	if j := l.journey; j != nil {
		l.journey = nil
		j.over.Store(true)
		j.done(err)
	}
}

var errReplaced = errors.New("a later move or goto has taken its place")

func (l *legs) hold(controls protocol.Controls, done func(error)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end(errReplaced)
	steer(l.client, controls, done)
}

func (l *legs) walkTo(goal pathfind.Goal, done func(error)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end(errReplaced)
	l.journey = &journey{goal: goal, done: done, nearest: math.Inf(1), began: l.rt.Now()}
	l.controls = protocol.Controls{}
	l.client.Steer(l.controls, nil)
}

func (l *legs) blocks(at terrain.BlockPos) (terrain.Block, bool) {
	block, lod, held := l.client.Peek(at)
	return block, held && lod == 0
}

// hastened returns a time as it is at the world's tick rate, if that has been raised.
func (l *legs) hastened(d time.Duration) time.Duration {
	return d * protocol.TicksPerSecond / time.Duration(max(l.client.Stats().TickRate, protocol.TicksPerSecond))
}

func (l *legs) awaitStride() {
	period := l.hastened(strideEvery)
	due := l.rt.After(period)
	l.rt.Submit(runtime.Task{Name: "steer a bot", Tier: 1, NotBefore: due, Deadline: due.Add(period), Run: l.stride})
}

func (l *legs) stride(*runtime.Turn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.halted {
		return
	}
	l.awaitStride()
	j := l.journey
	if j == nil {
		return
	}
	controls, err := l.follow(j, l.client.Self().Predicted)
	switch {
	case errors.Is(err, errArrived):
		// The command is answered once the server has the player there too.
		l.journey = nil
		l.client.Steer(controls, j.done)
	case err != nil:
		l.end(err)
		l.client.Steer(controls, nil)
	case controls != l.controls:
		face(l.client, controls)
		l.client.Veer(controls)
	}
	l.controls = controls
}

var errArrived = errors.New("arrived")

// follow returns what to do next, or why the journey is over.
func (l *legs) follow(j *journey, body protocol.Body) (none protocol.Controls, _ error) {
	now := l.rt.Now()
	if distance := j.goal.Distance(body.Pos); distance < j.nearest-1 {
		j.nearest, j.setbacks = distance, 0
	}
	if j.walk != nil && j.walk.Left() != j.left {
		j.left, j.advanced = j.walk.Left(), now
	}
	switch {
	case l.client.Paused():
		return none, client.ErrPaused
	case l.client.Game().Health == 0:
		return none, errors.New("the player has died")
	case j.setbacks > maxSetbacks:
		return none, fmt.Errorf("gave up on the way to %v, which is blocked again and again", j.goal)
	case j.walk == nil:
		if body.Stance&protocol.Swimming != 0 {
			none.Buttons = protocol.Jump
		}
		return none, l.plan(j, body)
	case j.walk.Ended(&body) && !j.walk.Partial:
		return none, errArrived
	case body.Stance&protocol.Held != 0 && now.Sub(j.advanced) < waitTime: // it is waiting for ground to arrive
	case j.walk.Ended(&body), j.walk.Strayed(&body), now.Sub(j.advanced) > stuckTime,
		now >= j.check && !j.walk.Holds(l.blocks):
		j.walk = nil
		j.setbacks++
		j.began = now
		return none, nil
	case now >= j.check:
		j.check = now.Add(l.hastened(checkEvery))
	}
	return j.walk.Controls(&body), nil
}

// plan starts a search in the background, once the body has a footing.
func (l *legs) plan(j *journey, body protocol.Body) error {
	now := l.rt.Now()
	if j.planning || now < j.check {
		return nil
	}
	if body.Stance&(protocol.OnGround|protocol.Swimming|protocol.Climbing) == 0 {
		if now.Sub(j.began) > waitTime {
			return errors.New("the player has found no ground to start from")
		}
		return nil
	}
	j.planning = true
	loading := l.client.Stats().PendingCells > 0
	l.rt.Submit(runtime.Task{
		Name: "find a route", Tier: runtime.Background, Deadline: now.Add(time.Second),
		Run: func(turn *runtime.Turn) {
			wanted := func() bool { return turn.Checkpoint() && !j.over.Load() }
			walk, err := pathfind.Find(l.blocks, body.Pos, j.goal, wanted)
			l.planned(j, walk, err, loading)
		},
	})
	return nil
}

// planned takes the result of a search. Loading says whether cells were still arriving when the search began: a
// search that failed for lack of them is tried again.
func (l *legs) planned(j *journey, walk *pathfind.Walk, err error, loading bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.rt.Now()
	j.planning = false
	j.walk, j.left = walk, 0
	j.check = now.Add(l.hastened(checkEvery))
	noWay, searched := errors.AsType[*pathfind.NoWay](err)
	hopeful := searched && noWay.Unseen && loading && now.Sub(j.began) < waitTime
	if err != nil && l.journey == j && !hopeful {
		l.end(err)
		l.client.Steer(protocol.Controls{}, nil)
	}
}

// face turns a player the way that it goes.
func face(c *client.Client, controls protocol.Controls) {
	if controls.X != 0 || controls.Z != 0 {
		degrees := math.Atan2(float64(controls.X), -float64(controls.Z)) * 180 / math.Pi
		c.Face(protocol.Look{Yaw: protocol.AngleOf(degrees)})
	}
}

func steer(c *client.Client, controls protocol.Controls, done func(error)) {
	face(c, controls)
	c.Steer(controls, done)
}
