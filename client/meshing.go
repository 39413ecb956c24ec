package client

import (
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/mesh"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// caveRadius is how many cells around a player who is out of the daylight have their dark caves meshed.
const caveRadius = 2

// meshing keeps a mesh for each cell that has arrived. The land's lane owns it, but for edits.
type meshing struct {
	caves   caves
	running int
	// mending counts the meshes that are shown, are out of date, and have no replacement yet.
	mending int
	scenes  scenes

	mu    sync.Mutex
	edits map[terrain.CellPos]bool
}

// plotMesh is a plot's part in meshing.
type plotMesh struct {
	sky     *terrain.Skylight // at level 0
	roofed  bool
	shape   *mesh.Shape
	mesh    *mesh.Mesh
	ready   bool // mesh is set, though perhaps to nil
	stale   bool // it needs meshing
	busy    bool // it is being meshed
	mending bool
	drawnIn uint32 // the last scene that it was in
	gone    atomic.Bool
}

// neighbours yields the wanted cells around one, and itself, with their places in a neighbourhood.
func (l *land) neighbours(pos terrain.CellPos) func(yield func(int, *plot) bool) {
	return func(yield func(int, *plot) bool) {
		for i := range int32(len(mesh.Neighbourhood{})) {
			if p := l.plots[pos.Offset(i%3-1, i/3%3-1, i/9-1)]; p != nil && !yield(int(i), p) {
				return
			}
		}
	}
}

// arrived prepares a cell's new blocks, and has it and its neighbours meshed.
func (m *meshing) arrived(l *land, p *plot) {
	changed := p.shape != nil
	p.shape = mesh.Prepare(l.client.cells.cell(p.pos), p.pos.LOD, p.sky)
	m.followCaves(l)
	for _, n := range l.neighbours(p.pos) {
		if n.stale = true; changed && n.ready && !n.mending {
			n.mending = true
			m.mending++
		}
		m.try(l, n)
	}
	m.scenes.soon(l)
}

// edited may be called from any goroutine. A burst of edits makes one task.
func (m *meshing) edited(l *land, pos terrain.CellPos) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.edits == nil {
		m.edits = map[terrain.CellPos]bool{}
		l.submit("show edits", l.client.rt.Now(), dueNear/4, func(*runtime.Turn) {
			m.mu.Lock()
			edits := m.edits
			m.edits = nil
			m.mu.Unlock()
			for pos := range edits {
				if p := l.plots[pos]; p != nil && p.shape != nil {
					m.arrived(l, p)
				}
			}
		})
	}
	m.edits[pos] = true
}

func (m *meshing) dropped(p *plot) {
	p.gone.Store(true)
	m.mended(p)
}

func (m *meshing) mended(p *plot) {
	if p.mending {
		p.mending = false
		m.mending--
	}
}

// caves is where dark caves are meshed. From under the open sky, none can be seen into.
type caves struct {
	centre terrain.CellPos
	shown  bool
}

func (c caves) has(pos terrain.CellPos) bool { return c.shown && pos.Within(caveRadius, c.centre) }

// followCaves meshes again the cells whose caves have come into sight or gone out of it.
func (m *meshing) followCaves(l *land) {
	was, head := m.caves, l.viewer
	head.Y++
	p := l.plots[head.Cell(0)]
	if m.caves = (caves{head.Cell(0), p != nil && p.shape != nil && !p.shape.Daylit(head.Local(0))}); m.caves == was {
		return
	}
	for _, centre := range []terrain.CellPos{m.caves.centre, was.centre} {
		for pos := range terrain.SurroundingsIter(centre, caveRadius) {
			if p := l.plots[pos]; p != nil && m.caves.has(pos) != was.has(pos) && !p.stale {
				p.stale = true
				m.try(l, p)
			}
		}
	}
}

// moved also meshes the cells that were waiting for a neighbour that is no longer wanted.
func (m *meshing) moved(l *land, recentred bool) {
	if !l.client.config.Meshes {
		return
	}
	m.followCaves(l)
	if recentred {
		for _, p := range l.plots {
			m.try(l, p)
		}
		m.scenes.soon(l)
	}
}

var meshers = sync.Pool{New: func() any { return new(mesh.Mesher) }}

// try meshes a cell if it needs it and all its wanted neighbours are here.
func (m *meshing) try(l *land, p *plot) {
	if !p.stale || p.busy || p.shape == nil {
		return
	}
	if p.shape.Empty() {
		p.stale = false
		m.finish(l, p, nil)
		return
	}
	var around mesh.Neighbourhood
	for i, n := range l.neighbours(p.pos) {
		if around[i] = n.shape; n.shape == nil && !p.mending {
			return
		}
	}
	p.stale, p.busy = false, true
	m.running++
	rt, due := l.client.rt, dueFar
	if p.mending || p.pos.Within(caveRadius, m.caves.centre) {
		due = dueNear / 2
	}
	neighbourhood, options := new(around), mesh.Options{SealDark: !m.caves.has(p.pos) && !p.roofed}
	rt.Submit(runtime.Task{Name: "mesh a cell", Tier: tierTerrain, Deadline: rt.After(due), Run: func(*runtime.Turn) {
		var made *mesh.Mesh
		if !p.gone.Load() {
			mesher := meshers.Get().(*mesh.Mesher)
			made = mesher.Mesh(neighbourhood, options)
			meshers.Put(mesher)
		}
		l.submit("keep a mesh", rt.Now(), dueNear/4, func(*runtime.Turn) {
			p.busy = false
			m.running--
			m.finish(l, p, made)
		})
	}})
}

func (m *meshing) finish(l *land, p *plot, made *mesh.Mesh) {
	if p.mesh, p.ready = made, true; !p.stale {
		m.mended(p)
	} else if !p.gone.Load() {
		m.try(l, p)
	}
	m.scenes.soon(l)
}
