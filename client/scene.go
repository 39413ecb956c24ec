package client

import (
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/mesh"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Scene is a set of meshes that fit together with no gap or overlap. It never changes. Meshes are
// for Terrace's own renderer, and their layout is not promised.
type Scene struct {
	Cells []SceneCell
	// Complete is set if everything in view is in it, at its finest.
	Complete bool
	View     terrain.View
}

// SceneCell is one cell to draw.
type SceneCell struct {
	Pos  terrain.CellPos
	Mesh *mesh.Mesh
	// Caps has a bit for each side on which the next cell is not drawn at this level.
	Caps uint8
}

// Scene returns the latest scene, or nil if there is none yet. It needs Config.Meshes.
func (c *Client) Scene() *Scene { return c.land.meshing.scenes.latest.Load() }

const (
	// sceneEvery is the least time between scenes while cells are arriving.
	sceneEvery = 40 * time.Millisecond
	// mendWait is how long a scene waits for the meshes around an edit, which must change together.
	mendWait = 250 * time.Millisecond
)

// scenes builds scenes when meshes change. The land's lane owns it, but for latest.
type scenes struct {
	latest atomic.Pointer[Scene]
	due    bool
	built  runtime.Time
	held   runtime.Time // since when mending has held a scene back, or zero
	drawn  []terrain.CellPos
	builds uint32
}

func (s *scenes) soon(l *land) {
	if !s.due {
		s.due = true
		l.submit("arrange the scene", max(l.client.rt.Now(), s.built.Add(sceneEvery)), dueNear/4, func(turn *runtime.Turn) { s.build(l, turn) })
	}
}

func (s *scenes) build(l *land, turn *runtime.Turn) {
	now := l.client.rt.Now()
	if s.due = false; l.meshing.mending > 0 {
		if s.held == 0 {
			s.held = now
		}
		if now.Sub(s.held) < mendWait {
			return // the last of them calls soon again
		}
	}
	s.built, s.held = now, 0
	s.builds++
	clipmap, looked := l.loader.Clipmap(), 0
	s.drawn = clipmap.Drawn(s.drawn[:0], func(pos terrain.CellPos) bool {
		if looked++; looked%512 == 0 {
			turn.Checkpoint()
		}
		return l.plots[pos].ready
	})
	var shown []*plot
	for _, pos := range s.drawn {
		p := l.plots[pos]
		if p.drawnIn = s.builds; p.mesh != nil {
			shown = append(shown, p)
		}
	}
	scene := &Scene{make([]SceneCell, len(shown)), l.arrived == len(l.plots) && l.meshing.running == 0, l.loader.View}
	for i, p := range shown {
		if scene.Cells[i] = (SceneCell{Pos: p.pos, Mesh: p.mesh}); i%128 == 0 {
			turn.Checkpoint()
		}
		for side, d := range mesh.Normals {
			if next := l.plots[p.pos.Offset(int32(d[0]), int32(d[1]), int32(d[2]))]; next == nil || next.drawnIn != s.builds {
				scene.Cells[i].Caps |= 1 << side
			}
		}
	}
	s.latest.Store(scene)
}
