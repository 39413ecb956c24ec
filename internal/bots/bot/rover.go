package bot

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Rover is the built-in brain. It explores, builds where it stops, and plays tag with whoever is near.
func Rover(seed uint64) Brain {
	return func(ctx context.Context, body Body) error {
		r := &rover{ctx: ctx, body: body, random: rand.New(rand.NewPCG(seed, seed))}
		r.heading = 2 * math.Pi * r.random.Float64()
		for {
			r.look()
			switch mate := r.playmate(); {
			case r.err != nil:
				return r.err
			case r.now.Paused || r.now.Rejoining:
			case r.now.Self.Health == 0:
				r.do(Command{Cmd: "respawn"})
			case mate != nil && (r.now.Self.It || r.now.Tick >= r.playsAgain):
				r.chase(mate.ID)
			default:
				arrived := r.explore()
				if arrived && r.random.IntN(3) != 0 {
					r.build()
				}
			}
		}
	}
}

const (
	// A rover notices a playmate within playMetres, and can tag one within tagMetres.
	playMetres, tagMetres = 24, 2.5
	// It gives a chase up after chaseTicks, and starts a game at most once in restTicks.
	chaseTicks, restTicks = 10 * protocol.TicksPerSecond, 30 * protocol.TicksPerSecond
	// legMetres is how far it explores before it stops.
	legMetres = 16
)

type rover struct {
	ctx    context.Context
	body   Body
	random *rand.Rand
	now    Observation
	err    error

	asked      int
	heading    float64
	playsAgain protocol.Tick
}

func (r *rover) look() {
	if r.err == nil {
		r.now, r.err = r.body.Observe(r.ctx)
	}
}

func (r *rover) start(c Command) {
	if r.err == nil {
		r.err = r.body.Do(r.ctx, c)
	}
}

// do starts a command, and waits for its answer. It stops waiting for a walk if the rover is tagged meanwhile.
func (r *rover) do(c Command) (_ Event, done bool) {
	r.asked++
	c.ID = strconv.AppendInt(nil, int64(r.asked), 10)
	wasIt := r.now.Self.It
	r.start(c)
	for r.err == nil && (c.Cmd != "goto" || wasIt || !r.now.Self.It) {
		r.look()
		for _, e := range r.now.Events {
			if bytes.Equal(e.ID, c.ID) {
				return e, e.Type == "done"
			}
		}
	}
	return Event{}, false
}

func (r *rover) metresTo(e *Entity) float64 {
	pos := r.now.Self.Pos
	return math.Hypot(math.Hypot(e.Pos[0]-pos[0], e.Pos[2]-pos[2]), e.Pos[1]-pos[1])
}

func (r *rover) playmate() (nearest *Entity) {
	for i := range r.now.Entities {
		e := &r.now.Entities[i]
		if (e.Kind == protocol.Player.String() || e.Kind == protocol.Mob.String()) && !e.It &&
			r.metresTo(e) < playMetres && (nearest == nil || r.metresTo(e) < r.metresTo(nearest)) {
			nearest = e
		}
	}
	return nearest
}

// chase runs at someone until it has tagged them, and then heads the other way.
func (r *rover) chase(id protocol.EntityID) {
	r.playsAgain = r.now.Tick + restTicks
	began, last := r.now.Tick, r.now.Self.Pos
	for r.err == nil && !r.now.Paused && r.now.Tick-began < chaseTicks {
		i := slices.IndexFunc(r.now.Entities, func(e Entity) bool { return e.ID == id })
		if i < 0 {
			break
		}
		mate, pos := r.now.Entities[i], r.now.Self.Pos
		x, z := mate.Pos[0]-pos[0], mate.Pos[2]-pos[2]
		r.heading = math.Atan2(-z, -x)
		if r.metresTo(&mate) < tagMetres {
			_, tagged := r.do(Command{Cmd: "strike", Target: id})
			if tagged {
				r.explore()
				return
			}
		}
		r.do(Command{Cmd: "move", Dir: []float64{x, z}, Sprint: true, Jump: pos[0] == last[0] || pos[2] == last[2]})
		last = pos
		r.look()
		r.look()
	}
	r.start(Command{Cmd: "move"})
}

// explore walks one leg, and reports whether it got there. It turns where there is no way on.
func (r *rover) explore() bool {
	r.heading += r.random.Float64() - 0.5
	pos := r.now.Self.Pos
	to := []float64{pos[0] + legMetres*math.Cos(r.heading), pos[2] + legMetres*math.Sin(r.heading)}
	_, there := r.do(Command{Cmd: "goto", To: to, Near: 2})
	if !there {
		r.heading += 2
	}
	return there
}

// waymark is what it builds, beside where it stands: an arch, with a lamp on top.
var waymark = []struct {
	x, y  float64
	block string
}{
	{-1, 0, "brick"}, {1, 0, "brick"},
	{-1, 1, "brick"}, {1, 1, "brick"},
	{-1, 2, "planks"}, {0, 2, "planks"}, {1, 2, "planks"},
	{0, 3, "lamp"},
}

// build leaves a waymark or, in survival, a heap of earth.
func (r *rover) build() {
	pos := r.now.Self.Pos
	if r.now.Mode == game.Survival.String() {
		r.heapEarth(pos)
		return
	}
	for _, part := range waymark {
		at := []float64{pos[0] + part.x, pos[1] + part.y, pos[2] + 2}
		_, placed := r.do(Command{Cmd: "place", At: at, Block: part.block})
		if !placed {
			return
		}
	}
}

// heapEarth digs the ground beside a place if it is soil, which bare hands can dig, and puts down what that gives.
func (r *rover) heapEarth(pos [3]float64) {
	ground := []float64{pos[0] + 1, pos[1] - 1, pos[2]}
	seen, _ := r.do(Command{Cmd: "peek", At: ground})
	block, known := terrain.BlockNamed(seen.Block)
	if !known || block.Info().Material != terrain.MaterialSoil {
		return
	}
	r.do(Command{Cmd: "dig", At: ground})
	r.do(Command{Cmd: "place", At: []float64{pos[0], pos[1], pos[2] + 2}, Block: game.BuiltIn().Yield(block, "", 0)})
}
