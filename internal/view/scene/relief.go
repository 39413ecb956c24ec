package scene

import (
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/view/relief"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Relief is the slopes and the shadows of the land in view. It never changes.
type Relief struct {
	// Layers has one for each level, from level 0 up.
	Layers []*relief.Layer
	// changes counts the changes to the land that it takes in.
	changes uint64
}

// Fits reports whether the relief knows of all the land in a scene.
func (r *Relief) Fits(s *Scene) bool { return r != nil && r.changes >= s.changes }

const (
	// reliefEvery is the least time between reliefs, and dueRelief the deadline of one.
	reliefEvery, dueRelief = 250 * time.Millisecond, time.Second
	// sunStep is how far the sun moves before shadows are cast again, in radians. That takes under a second.
	sunStep = 0.004
	// baseMetres is how far the viewer may climb or fall before heights are measured from a new base.
	baseMetres = 128
)

// reliefs is the builder's part in making them.
type reliefs struct {
	latest atomic.Pointer[Relief]
	// sun is the direction that the next one is to be lit from.
	sun atomic.Pointer[[3]float32]

	// sites is where each level is to be surveyed, and stale is how many levels, from 0 up, need that again.
	sites []relief.Site
	stale int
	// changes counts the times that any level became stale.
	changes uint64
	// busy is set from when a relief is asked for until it is made. litFrom is the sun that the latest had.
	busy    bool
	litFrom *[3]float32
	began   runtime.Time
}

// Relief returns the latest relief, or nil if there is none yet.
func (b *Builder) Relief() *Relief { return b.reliefs.latest.Load() }

// Shine gives the direction to the sun or the moon. There is no relief until it is called. One goroutine may call it,
// on every frame, once there is a scene.
func (b *Builder) Shine(sun [3]float32) {
	if was := b.reliefs.sun.Load(); was != nil {
		x, y, z := sun[0]-was[0], sun[1]-was[1], sun[2]-was[2]
		if x*x+y*y+z*z < sunStep*sunStep {
			return
		}
	}
	b.reliefs.sun.Store(new(sun))
	b.submit("plan the relief", b.rt.Now(), dueSoon, func(*runtime.Turn) { b.renewRelief() })
}

// landChanged has a level surveyed again, and with it the finer ones, which lean on it.
func (b *Builder) landChanged(lod terrain.LOD) {
	b.reliefs.stale = max(b.reliefs.stale, int(lod)+1)
	b.reliefs.changes++
	b.renewRelief()
}

// followSites moves the sites with the viewer.
func (b *Builder) followSites() {
	r, base := &b.reliefs, int(b.viewer.Y)
	if len(r.sites) > 0 && max(base-r.sites[0].Base, r.sites[0].Base-base) <= baseMetres {
		base = r.sites[0].Base
	}
	sites := make([]relief.Site, b.view.Coarsest()+1)
	for lod := range sites {
		sites[lod] = relief.SiteAround(b.viewer, terrain.LOD(lod), b.view.Detail, base)
		if len(sites) != len(r.sites) || sites[lod] != r.sites[lod] {
			b.landChanged(terrain.LOD(lod))
		}
	}
	r.sites = sites
}

// renewRelief asks for a new relief, if the land or the sun has changed and none is on its way.
func (b *Builder) renewRelief() {
	r := &b.reliefs
	if sun := r.sun.Load(); r.busy || sun == nil || r.stale == 0 && sun == r.litFrom {
		return
	}
	r.busy = true
	b.submit("plan the relief", max(b.rt.Now(), r.began.Add(reliefEvery)), dueSoon, b.planRelief)
}

// planRelief takes what a relief is made from, so that the making can leave the lane.
func (b *Builder) planRelief(*runtime.Turn) {
	r := &b.reliefs
	plan := reliefPlan{
		old: r.latest.Load(), sites: r.sites, cells: make([][]relief.Cell, min(r.stale, len(r.sites))),
		sun: r.sun.Load(), changes: r.changes,
	}
	plan.sunMoved = plan.sun != r.litFrom
	for pos, p := range b.plots {
		if int(pos.LOD) < len(plan.cells) && p.shape != nil {
			plan.cells[pos.LOD] = append(plan.cells[pos.LOD], relief.Cell{Pos: pos, Tops: p.tops})
		}
	}
	r.stale, r.litFrom, r.began = 0, plan.sun, b.rt.Now()
	run := func(turn *runtime.Turn) {
		r.latest.Store(plan.make(func() { turn.Checkpoint() }))
		b.submit("plan the relief", b.rt.Now(), dueSoon, func(*runtime.Turn) {
			r.busy = false
			b.renewRelief()
		})
	}
	b.rt.Submit(runtime.Task{Name: "make the relief", Tier: tierTerrain, Deadline: b.rt.After(dueRelief), Run: run})
}

// reliefPlan is all that one relief is made from.
type reliefPlan struct {
	old   *Relief
	sites []relief.Site
	// cells has those of each level that is to be surveyed again. The coarser levels keep their lie.
	cells    [][]relief.Cell
	sun      *[3]float32
	sunMoved bool
	changes  uint64
}

func (p reliefPlan) make(pause relief.Pause) *Relief {
	made := &Relief{Layers: make([]*relief.Layer, len(p.sites)), changes: p.changes}
	var coarser *relief.Layer
	var coarserLie *relief.Lie
	for lod := len(p.sites) - 1; lod >= 0; lod-- {
		switch {
		case lod < len(p.cells):
			lie := relief.Survey(p.sites[lod], p.cells[lod], coarserLie, pause)
			made.Layers[lod] = lie.Shade(*p.sun, coarser, pause)
		case p.sunMoved:
			made.Layers[lod] = p.old.Layers[lod].Shade(*p.sun, coarser, pause)
		default:
			made.Layers[lod] = p.old.Layers[lod]
		}
		coarser, coarserLie = made.Layers[lod], made.Layers[lod].Lie
	}
	return made
}
