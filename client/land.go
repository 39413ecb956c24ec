package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/land/sea"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// maxAsked is how many cells may be asked for and not yet here. The rest wait at this end, where
	// they can be put in order again when the player moves.
	maxAsked = 384
	// askBatch is the least room that is worth a message while more are waiting.
	askBatch = 64
	// maxWaitingDrops is how many cells the server may still follow for this client, that it no longer wants.
	maxWaitingDrops = 16
	// followMetres is how far a player with no watcher goes before the clipmap is told.
	followMetres = 6
	// In fast flight it is told no more often than followEvery, so that requests are fewer and larger.
	followEvery = 250 * time.Millisecond
	// glidingMetres is the least view that is held under a glider: a second and a half at its top speed.
	glidingMetres = 80
	// The deadlines of the terrain tasks: what the player can touch goes first.
	dueNear, dueFar = 500 * time.Millisecond, 5 * time.Second
)

// land decides which cells the client wants, asks for them and takes them in.
type land struct {
	client     *Client
	seaLevel   atomic.Int32
	leastLight atomic.Uint32

	mu     sync.Mutex // guards this group
	target terrain.BlockPos
	course course // as of target
	// view is the one that was chosen, cut to the server's maxMetres.
	view, chosen terrain.View
	maxMetres    int
	moving       bool // a task is on its way to catch up with target and view
	missing      int
	followed     runtime.Time // when target last changed
	restarts     int
	// missing was counted for this place and view.
	countedAt   terrain.BlockPos
	countedView terrain.View

	// The lane owns the rest.
	lane     *runtime.Lane
	link     *link
	loader   terrain.SurroundingsLoader
	viewer   terrain.BlockPos
	plots    map[terrain.CellPos]*plot
	waiting  []terrain.CellPos // not yet asked for, nearest first
	asked    int
	arrived  int
	drops    []terrain.CellPos
	watching watching
}

// course is where a glider is heading. It is zero for a player who is not gliding.
type course struct {
	gliding bool
	ahead   terrain.CellPos
}

// plot is a cell that is wanted.
type plot struct {
	pos            terrain.CellPos
	asked, arrived bool
	watched
}

func (l *land) start(c *Client) {
	l.client = c
	l.lane = c.rt.NewLane()
	l.plots = map[terrain.CellPos]*plot{}
	l.chosen = c.config.View
	c.cells.held = map[terrain.CellPos]*held{}
}

// restart forgets every cell, as any may have changed while there was no connection, and asks a new
// link for those around the player. It runs after the cells that the old link brought.
func (l *land) restart(link *link, welcome *protocol.Welcome) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.client.cells.forget()
	l.seaLevel.Store(welcome.SeaLevel)
	l.leastLight.Store(uint32(min(welcome.LeastLight, terrain.MaxLight)))
	l.target, l.course = welcome.Body.Pos.Block(), course{}
	l.maxMetres = int(min(max(cmp.Or(welcome.MaxView, terrain.MaxView), terrain.MinView), terrain.MaxView))
	l.view = l.allowed()
	l.countedView = terrain.View{}
	l.moving = true
	start := l.client.rt.Now()
	l.restarts++
	if l.restarts > 1 {
		start = start.Add(l.client.config.Lag)
	}
	l.submit("request and drop cells", start, dueNear, func(turn *runtime.Turn) {
		for event := range l.loader.Clear() {
			l.drop(l.plots[event.Cell])
		}
		l.link = link
		l.drops = nil
		l.recentre(turn)
	})
}

func (l *land) sea() sea.Level { return sea.Level(l.seaLevel.Load()) }

// SetView changes how much of the world the client holds.
func (c *Client) SetView(view terrain.View) error {
	err := view.Check()
	if err == nil {
		c.land.setView(view)
	}
	return err
}

func (l *land) setView(view terrain.View) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.chosen = view
	l.view = l.allowed()
	l.catchUp()
}

func (l *land) allowed() terrain.View {
	view := terrain.View{Metres: min(l.chosen.Metres, l.maxMetres), Detail: l.chosen.Detail}
	if l.client.config.Spectate {
		view.Detail = min(view.Detail, protocol.MaxWatchDetail)
	}
	return view
}

// loaded returns the view that is held, which under a glider may be more than is shown.
func (l *land) loaded() terrain.View {
	view := l.view
	if l.course.gliding {
		view.Metres = max(view.Metres, min(glidingMetres, l.maxMetres))
	}
	return view
}

// MaxView returns the farthest that the host lets the player see, in metres.
func (c *Client) MaxView() int {
	c.land.mu.Lock()
	defer c.land.mu.Unlock()
	return c.land.maxMetres
}

// View returns how much of the world the client holds: what was asked for, or less if the host allows less.
func (c *Client) View() terrain.View {
	c.land.mu.Lock()
	defer c.land.mu.Unlock()
	return c.land.view
}

func (l *land) follow(body *protocol.Body) {
	at := body.Pos.Block()
	l.mu.Lock()
	defer l.mu.Unlock()
	// A watcher may care whether each block is in daylight. The clipmap moves only every few metres.
	x, y, z := at.X-l.target.X, at.Y-l.target.Y, at.Z-l.target.Z
	gone, now := max(x, -x, y, -y, z, -z), l.client.rt.Now()
	due := gone >= followMetres && now.Sub(l.followed) >= followEvery || gone >= terrain.CellSize/2
	held := body.Stance&protocol.Held != 0 // in a very small view, what it waits for may not be wanted yet
	var heading course
	if body.Ride == protocol.OnGlider {
		heading = course{true, move.Approaching(body)}
	}
	if at != l.target && (l.watching.on.Load() || due || held) || heading != l.course {
		l.target, l.course, l.followed = at, heading, now
		l.catchUp()
	}
}

func (l *land) catchUp() {
	if !l.moving {
		l.moving = true
		l.submit("request and drop cells", l.client.rt.Now(), dueNear/2, l.recentre)
	}
}

func (l *land) submit(name string, start runtime.Time, due time.Duration, run func(*runtime.Turn)) {
	l.client.rt.Submit(runtime.Task{
		Name: name, Tier: tierTerrain, Lane: l.lane, NotBefore: start, Deadline: start.Add(due), Run: run,
	})
}

// pending returns how many cells are wanted and not here. It is not zero while those of a new place
// or view are still to be listed.
func (l *land) pending() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.loaded() != l.countedView || l.target.Cell(0) != l.countedAt.Cell(0) {
		return max(l.missing, 1)
	}
	return l.missing
}

func (l *land) recentre(turn *runtime.Turn) {
	l.mu.Lock()
	l.viewer, l.loader.View = l.target, l.loaded()
	heading := l.course
	l.mu.Unlock()
	before, events := l.loader.Clipmap(), 0
	for event := range l.loader.Update(l.viewer) {
		if event.Kind == terrain.Load {
			l.plots[event.Cell] = &plot{pos: event.Cell}
		} else {
			l.drop(l.plots[event.Cell])
		}
		events++
		if events%256 == 0 {
			turn.Checkpoint()
		}
	}
	clipmap := l.loader.Clipmap()
	if clipmap != before {
		l.waiting = l.waiting[:0]
		for pos := range clipmap.Around(l.viewer) {
			if !l.plots[pos].asked {
				l.waiting = append(l.waiting, pos)
			}
		}
	}
	if heading.gliding {
		l.askAround(heading.ahead)
	}
	if clipmap != before {
		l.ask()
	}
	l.watching.moved(l, clipmap != before)

	l.mu.Lock()
	defer l.mu.Unlock()
	l.missing = len(l.plots) - l.arrived
	l.countedAt, l.countedView = l.viewer, l.loader.View
	l.moving = false
	if l.target != l.viewer || l.loaded() != l.loader.View || l.course != heading {
		l.catchUp()
	}
}

func (l *land) drop(p *plot) {
	delete(l.plots, p.pos)
	if p.arrived {
		l.arrived--
	} else if p.asked {
		l.asked--
	}
	if p.asked {
		l.client.cells.remove(p.pos)
		l.drops = append(l.drops, p.pos)
	}
	l.watching.dropped(p)
}

// ask sends the drops, and as many requests as there is room for.
func (l *land) ask() {
	room := min(maxAsked-l.asked, len(l.waiting))
	if room < askBatch && room < len(l.waiting) {
		room = 0
	}
	adds := l.waiting[:room]
	l.waiting = l.waiting[room:]
	l.request(adds)
}

// askAround asks at once for the cells that touch one, ahead of those that wait for room.
func (l *land) askAround(centre terrain.CellPos) {
	var adds []terrain.CellPos
	l.waiting = slices.DeleteFunc(l.waiting, func(pos terrain.CellPos) bool {
		touches := pos.Within(1, centre)
		if touches {
			adds = append(adds, pos)
		}
		return touches
	})
	l.request(adds)
}

// request asks for some cells, after the drops.
func (l *land) request(adds []terrain.CellPos) {
	l.asked += len(adds)
	for _, pos := range adds {
		l.plots[pos].asked = true
	}
	// A few drops wait for the next request, as a message costs the server more than they do.
	for len(adds) > 0 || len(l.drops) > maxWaitingDrops {
		want := &protocol.Want{Drop: l.drops[:min(len(l.drops), protocol.MaxWants)]}
		l.drops = l.drops[len(want.Drop):]
		if len(l.drops) == 0 { // a cell may have been dropped and wanted again
			want.Add = adds[:min(len(adds), askBatch)]
			adds = adds[len(want.Add):]
		}
		l.client.send(l.link, l.link.terrain, want)
	}
}

// receive takes a message from the terrain stream, and calls done when it has been dealt with.
func (l *land) receive(message protocol.Message, done func()) {
	c := l.client
	// All have the same deadline, so that two versions of a cell stay in order.
	l.submit("decode a cell", c.rt.After(c.config.Lag), dueNear, func(*runtime.Turn) {
		defer done()
		switch m := message.(type) {
		case *protocol.CellData:
			if err := l.arrive(m); err != nil {
				c.end(fmt.Errorf("the server sent a bad cell at %v: %w", m.Pos, err))
			}
		case *protocol.Daylight:
			if p := l.plots[m.Pos]; p != nil && p.arrived {
				l.light(p, &m.Sky, m.Roofed)
			}
		default:
			c.end(errors.New("the server sent something other than a cell on the terrain stream"))
		}
	})
}

// openSky is shared by the many cells that are under it.
var openSky = new(terrain.OpenSky)

func (l *land) arrive(data *protocol.CellData) error {
	p := l.plots[data.Pos]
	if p == nil || !p.asked {
		return nil
	}
	var cell *terrain.Cell
	if l.watching.on.Load() {
		cell = new(terrain.Cell)
		if err := data.Cell.Unpack(cell); err != nil {
			return err
		}
	}
	complete := l.client.cells.put(data, cell)
	if !complete {
		again := []terrain.CellPos{p.pos}
		l.client.send(l.link, l.link.terrain, &protocol.Want{Drop: again, Add: again})
	}
	if !p.arrived {
		p.arrived = true
		l.arrived++
		l.asked--
		l.ask()
		l.mu.Lock()
		l.missing = len(l.plots) - l.arrived
		l.mu.Unlock()
	}
	p.tints = data.Tints
	l.light(p, &data.Sky, data.Roofed)
	return nil
}

// light keeps a cell's daylight, and gives the cell to the watcher.
func (l *land) light(p *plot, sky *terrain.Skylight, roofed bool) {
	p.roofed = roofed
	if p.pos.LOD == 0 {
		p.sky = openSky
		if *sky != terrain.OpenSky {
			p.sky = new(*sky)
		}
	}
	l.watching.arrived(l, p)
}

// change applies an edit at once for movement, and then tells the watcher.
func (l *land) change(change *protocol.BlockChanged) {
	changed := l.client.cells.change(change)
	if changed {
		l.edited(change.At)
	}
}

// answered takes back what was guessed of a request, if the server has not done just that.
func (l *land) answered(request protocol.RequestID) {
	for _, at := range l.client.cells.dropGuesses(request) {
		l.edited(at)
	}
}

func (l *land) edited(at terrain.BlockPos) {
	if l.watching.on.Load() {
		l.watching.edited(l, at.Cell(0))
	}
}
