package chart

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/ops/thread"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// turnEvery is how often the keeper notes where the player is. It looks at one level of the land in a turn at most.
	turnEvery = 500 * time.Millisecond
	// turnsInHaste is how many it takes at once when the map opens, which is enough for every level.
	turnsInHaste = int(terrain.MaxLOD) + 1
	// unshelvedBytes bounds a chart that is not stored.
	unshelvedBytes = 4 << 20
	// MaxSheets is the most that can be asked for at once.
	MaxSheets = 400
	// due is the deadline of its tasks, which is that of the cells near the player.
	due = 500 * time.Millisecond
)

// Config describes a Keeper.
type Config struct {
	Client *client.Client
	// Runtime is the one that the client runs on.
	Runtime *runtime.Runtime
	// Name is the player's.
	Name string
	// Shelf is where the chart is kept. With none, land is charted only while the map is open, and for this game alone.
	Shelf *Shelf
	// Warn is told of the first failure of the shelf, on the goroutine of [Keeper.Run].
	Warn func(error)
}

// Keeper keeps the chart of a game up to date. Any goroutine may call its methods, and only Run waits.
type Keeper struct {
	config Config
	// wake is signalled when the map has opened, or wants other sheets.
	wake chan struct{}

	mu sync.Mutex // guards this group
	// wanted is empty while the map is closed.
	wanted []Pos
	sheets map[Pos]*Sheet

	// Run owns the rest. It lends the chart to a task, and waits until that has ended.
	chart *chart
	// name is the chart's on the shelf.
	name   string
	rounds rounds
	// painted has the chart's count of changes when each sheet was painted.
	painted map[Pos]int
	saved   runtime.Time
	// unreadable is set if the shelf may have more of the chart than could be read.
	unreadable, warned bool
	wasOpen            bool
}

// NewKeeper returns a keeper that does nothing until it is run.
func NewKeeper(config Config) *Keeper { return &Keeper{config: config, wake: make(chan struct{}, 1)} }

// Sheets says which tiles the map shows, and returns those of their sheets that are ready, with nil for the rest. Call
// it with none when the map closes.
func (k *Keeper) Sheets(wanted []Pos) []*Sheet {
	wanted = wanted[:min(len(wanted), MaxSheets)]
	k.mu.Lock()
	defer k.mu.Unlock()
	if !slices.Equal(wanted, k.wanted) {
		k.wanted = slices.Clone(wanted)
		select {
		case k.wake <- struct{}{}:
		default:
		}
	}
	ready := make([]*Sheet, len(wanted))
	for i, pos := range wanted {
		ready[i] = k.sheets[pos]
	}
	return ready
}

func (k *Keeper) wants() []Pos {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.wanted
}

// Run charts the land until the client or the context has ended, and then saves the chart. No task may call it.
func (k *Keeper) Run(ctx context.Context) {
	if shelf := k.config.Shelf; shelf != nil {
		shelf.inUse.Lock()
		defer shelf.inUse.Unlock()
	}
	k.followWorld()
	defer k.save()
	turns := time.NewTicker(turnEvery)
	defer turns.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-k.config.Client.Done():
			return
		case <-k.wake:
			k.followMap()
		case <-turns.C:
			k.turn()
		}
	}
}

// followMap paints what the map wants. If it has just opened, it also brings the land around the player up to date.
func (k *Keeper) followMap() {
	open := len(k.wants()) > 0
	opened := open && !k.wasOpen
	k.wasOpen = open
	k.paint()
	if !opened {
		return
	}
	k.rounds = rounds{}
	for range turnsInHaste {
		k.turn()
	}
}

func (k *Keeper) turn() {
	shelf := k.config.Shelf
	if shelf == nil && len(k.wants()) == 0 {
		return
	}
	k.followWorld()
	k.survey()
	k.paint()
	if shelf != nil && k.config.Runtime.Now().Sub(k.saved) >= shelf.saveEvery {
		k.save()
	}
}

// followWorld takes up the chart of the world that the player is in, unless it has that one.
func (k *Keeper) followWorld() {
	name := k.chartName()
	if name == k.name {
		return
	}
	k.save()
	k.chart, k.name = newChart(), name
	k.rounds, k.painted = rounds{}, map[Pos]int{}
	k.mu.Lock()
	k.sheets = map[Pos]*Sheet{}
	k.mu.Unlock()
	if k.config.Shelf == nil {
		return
	}
	var damaged, unreadable error
	k.chart, damaged, unreadable = k.config.Shelf.load(name, thread.Share)
	k.unreadable = unreadable != nil
	k.warn("cannot read your map of this world, so it will not be saved either: %w", unreadable)
	k.warn("some of your map of this world is lost, as %w", damaged)
}

func (k *Keeper) chartName() string { return nameOf(k.config.Client.WorldKey(), k.config.Name) }

func (k *Keeper) save() {
	k.saved = k.config.Runtime.Now()
	if k.config.Shelf != nil && k.chart != nil && !k.unreadable {
		k.warn("cannot save your map: %w", k.config.Shelf.save(k.name, k.chart, thread.Share))
	}
}

func (k *Keeper) warn(form string, err error) {
	if err != nil && !k.warned {
		k.warned = true
		k.config.Warn(fmt.Errorf(form, err))
	}
}

// survey notes where the player is, and charts the level that needs it most, if any does.
func (k *Keeper) survey() {
	c := k.config.Client
	now := look{
		taken: true, whole: c.Stats().PendingCells == 0,
		from: c.Self().Predicted.Pos.Block(), at: k.config.Runtime.Now(),
	}
	coarsest := c.View().Coarsest()
	level, isDue := k.rounds.next(now, coarsest)
	var o *client.Overview
	if isDue {
		o = k.overview(level)
	}
	if c.Rejoining() != nil || k.chartName() != k.name { // what it has seen may be of another world
		return
	}
	k.chart.visit(now.from)
	if o == nil {
		return
	}
	k.rounds[level] = now
	k.inTask(func(pause func()) {
		k.chart.add(o, level, pause)
		for above := level + 1; level == coarsest && above <= terrain.MaxLOD; above++ {
			k.chart.add(o, above, pause)
		}
		k.chart.fit(k.mostBytes(), placesThatMatter(c), pause)
	})
}

// overview returns nil if the runtime has failed.
func (k *Keeper) overview(level terrain.LOD) *client.Overview {
	made := make(chan *client.Overview, 1)
	k.config.Client.Overview(level, func(o *client.Overview) { made <- o })
	select {
	case o := <-made:
		return o
	case <-k.config.Runtime.Failed():
		return nil
	}
}

func (k *Keeper) mostBytes() int {
	if k.config.Shelf == nil {
		return unshelvedBytes
	}
	return k.config.Shelf.chartBytes
}

// placesThatMatter returns where the player is, and where they mean to come back to.
func placesThatMatter(c *client.Client) []terrain.BlockPos {
	journal := c.Journal()
	places := append([]terrain.BlockPos{c.Self().Predicted.Pos.Block()}, journal.Graves...)
	if journal.HasBed {
		places = append(places, journal.Bed)
	}
	for _, pin := range journal.Pins {
		places = append(places, pin.At)
	}
	return places
}

// paint brings the sheets that are wanted up to date, the missing ones first.
func (k *Keeper) paint() {
	wanted := k.wants()
	k.dropSheets(wanted)
	var missing, stale []Pos
	for _, pos := range wanted {
		if changes, painted := k.painted[pos]; !painted {
			missing = append(missing, pos)
		} else if changes != k.chart.changes {
			stale = append(stale, pos)
		}
	}
	if len(missing)+len(stale) == 0 {
		return
	}
	k.inTask(func(pause func()) {
		p := &painter{chart: k.chart}
		for _, pos := range append(missing, stale...) {
			pause()
			k.publish(p.paint(pos, pause))
			k.painted[pos] = k.chart.changes
		}
	})
}

// dropSheets drops those that are not wanted, if the map has closed or there are too many.
func (k *Keeper) dropSheets(wanted []Pos) {
	if len(wanted) > 0 && len(k.painted) < MaxSheets {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for pos := range k.painted {
		if !slices.Contains(wanted, pos) {
			delete(k.painted, pos)
			delete(k.sheets, pos)
		}
	}
}

// publish replaces a sheet, unless the new one is the same. So a window need not take its picture in again.
func (k *Keeper) publish(s *Sheet) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if old := k.sheets[s.Pos]; old == nil || old.heights != s.heights || !bytes.Equal(old.Picture.Pix, s.Picture.Pix) {
		k.sheets[s.Pos] = s
	}
}

// inTask does some work in the background tier, and waits for it. The work calls pause often.
func (k *Keeper) inTask(work func(pause func())) {
	rt, done := k.config.Runtime, make(chan struct{})
	run := func(turn *runtime.Turn) {
		defer close(done)
		work(func() { turn.Checkpoint() })
	}
	task := rt.Submit(runtime.Task{Name: "chart the land", Tier: runtime.Background, Deadline: rt.After(due), Run: run})
	if task.Accepted() {
		<-done
	}
}
