package scene

import (
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Scene is a set of meshes that fit together with no gap or overlap. It never changes.
type Scene struct {
	Cells []Cell
	// Complete is set if everything in view is in it, at its finest.
	Complete bool
	View     terrain.View
	// shapes is the cells at level 0, for their light.
	shapes map[terrain.CellPos]*mesh.Shape
}

// Cell is one cell to draw.
type Cell struct {
	Pos  terrain.CellPos
	Mesh *mesh.Mesh
	// Caps has a bit for each side on which the next cell is not drawn at this level.
	Caps uint8
}

// Light returns the levels of sky and lamp light in a block. Where that is not known, it is daylight.
func (s *Scene) Light(at terrain.BlockPos) (sky, lamp uint8) {
	var around mesh.Neighbourhood
	for i := range around {
		around[i] = s.shapes[neighbour(at.Cell(0), i)]
	}
	return around.LightAt(at.Local(0))
}

// Latest returns the latest scene, or nil if there is none yet.
func (b *Builder) Latest() *Scene { return b.scenes.latest.Load() }

const (
	// sceneEvery is the least time between scenes while cells are arriving.
	sceneEvery = 40 * time.Millisecond
	// mendWait is how long a scene waits for the meshes around an edit, which must change together.
	mendWait = 250 * time.Millisecond
)

// scenes is the builder's part in arranging meshes.
type scenes struct {
	latest atomic.Pointer[Scene]
	due    bool
	built  runtime.Time
	held   runtime.Time // since when mending has held a scene back, or zero
	drawn  []terrain.CellPos
	builds uint32
}

func (b *Builder) soon() {
	if s := &b.scenes; !s.due {
		s.due = true
		b.submit("arrange the scene", max(b.rt.Now(), s.built.Add(sceneEvery)), func(turn *runtime.Turn) { b.arrange(turn) })
	}
}

func (b *Builder) arrange(turn *runtime.Turn) {
	s, now := &b.scenes, b.rt.Now()
	s.due = false
	if b.mending > 0 {
		if s.held == 0 {
			s.held = now
		}
		if now.Sub(s.held) < mendWait {
			return // the last of them calls soon again
		}
	}
	s.built, s.held = now, 0
	s.builds++
	looked := 0
	s.drawn = b.clipmap.Drawn(s.drawn[:0], func(pos terrain.CellPos) bool {
		looked++
		if looked%512 == 0 {
			turn.Checkpoint()
		}
		return b.plots[pos].ready
	})
	var shown []*plot
	shapes := map[terrain.CellPos]*mesh.Shape{}
	for _, pos := range s.drawn {
		p := b.plots[pos]
		p.drawnIn = s.builds
		if p.mesh != nil {
			shown = append(shown, p)
		}
		if pos.LOD == 0 {
			shapes[pos] = p.shape
		}
	}
	scene := &Scene{make([]Cell, len(shown)), len(b.plots) > 0 && b.arrived == len(b.plots) && b.running == 0, b.view, shapes}
	for i, p := range shown {
		scene.Cells[i] = (Cell{Pos: p.pos, Mesh: p.mesh})
		if i%128 == 0 {
			turn.Checkpoint()
		}
		for side, d := range mesh.Normals {
			if next := b.plots[p.pos.Offset(int32(d[0]), int32(d[1]), int32(d[2]))]; next == nil || next.drawnIn != s.builds {
				scene.Cells[i].Caps |= 1 << side
			}
		}
	}
	s.latest.Store(scene)
}
