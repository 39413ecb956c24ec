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
	// A route is checked against the blocks every checkEvery, and a failed search waits that long for cells.
	checkEvery = 150 * time.Millisecond
	// A walk that gets no further for stuckTime is planned again, and given up after maxSetbacks of any kind
	// that bring it no nearer.
	stuckTime   = 3 * time.Second
	maxSetbacks = 12
	// waitTime is how long it waits to land, or for cells.
	waitTime = 30 * time.Second
)

// legs moves a bot: by controls that are held, or along a route.
type legs struct {
	rt     *runtime.Runtime
	client *client.Client

	mu       sync.Mutex
	journey  *journey
	controls protocol.Controls
}

type journey struct {
	goal     pathfind.Goal
	done     func(error)
	over     atomic.Bool
	walk     *pathfind.Walk // nil while there is none
	planning bool
	// nearest is the least that it has been from the goal, and left the stops that were ahead at advanced.
	nearest                float64
	left, setbacks         int
	advanced, check, began runtime.Time
}

// start returns the function that stops it.
func (l *legs) start(rt *runtime.Runtime, c *client.Client) func() {
	l.rt, l.client = rt, c
	loop := rt.Every(strideEvery, runtime.Task{Name: "steer a bot", Tier: 1, Run: l.stride})
	return func() {
		loop.Cancel()
		l.mu.Lock()
		defer l.mu.Unlock()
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
	l.journey, l.controls = &journey{goal: goal, done: done, nearest: math.Inf(1), began: l.rt.Now()}, protocol.Controls{}
	l.client.Steer(l.controls, nil)
}

func (l *legs) blocks(at terrain.BlockPos) (terrain.Block, bool) {
	block, lod, held := l.client.Peek(at)
	return block, held && lod == 0
}

func (l *legs) stride(*runtime.Turn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	j := l.journey
	if j == nil {
		return
	}
	controls, err := l.follow(j, l.client.Self().Predicted)
	switch {
	case errors.Is(err, errArrived):
		// It is done when the server has it there too.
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
	case body.Stance&protocol.Held != 0 && now.Sub(j.advanced) < waitTime:
	case j.walk.Ended(&body), j.walk.Strayed(&body), now.Sub(j.advanced) > stuckTime, now >= j.check && !j.walk.Holds(l.blocks):
		j.walk, j.setbacks, j.began = nil, j.setbacks+1, now
		return none, nil
	case now >= j.check:
		j.check = now.Add(checkEvery)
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
	l.rt.Submit(runtime.Task{Name: "find a route", Tier: runtime.Background, Deadline: now.Add(time.Second), Run: func(turn *runtime.Turn) {
		walk, err := pathfind.Find(l.blocks, body.Pos, j.goal, func() bool { return turn.Checkpoint() && !j.over.Load() })
		l.mu.Lock()
		defer l.mu.Unlock()
		now, none := l.rt.Now(), new(pathfind.NoWay)
		j.planning, j.walk, j.left, j.check = false, walk, 0, now.Add(checkEvery)
		hopeful := errors.As(err, &none) && none.Unseen && loading && now.Sub(j.began) < waitTime
		if err != nil && l.journey == j && !hopeful {
			l.end(err)
			l.client.Steer(protocol.Controls{}, nil)
		}
	}})
	return nil
}

// face turns a player the way that it goes.
func face(c *client.Client, controls protocol.Controls) {
	if controls.X != 0 || controls.Z != 0 {
		c.Face(protocol.Look{Yaw: protocol.AngleOf(math.Atan2(float64(controls.X), -float64(controls.Z)) * 180 / math.Pi)})
	}
}

func steer(c *client.Client, controls protocol.Controls, done func(error)) {
	face(c, controls)
	c.Steer(controls, done)
}
