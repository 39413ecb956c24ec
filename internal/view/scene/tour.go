package scene

import (
	"sync/atomic"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Tour is a builder that takes its cells straight from a generator, for a view from one place with no game.
type Tour struct {
	*Builder
	ended atomic.Bool
}

// NewTour starts to make the cells that are in view from a place under the open sky.
func NewTour(rt *runtime.Runtime, ground terrain.Generator, at terrain.BlockPos, view terrain.View) *Tour {
	t := &Tour{Builder: NewBuilder(rt)}
	t.Start(rt.NewLane())
	loader := terrain.SurroundingsLoader{View: view}
	var waiting []terrain.CellPos
	t.submit("make the scenery", rt.Now(), dueFar, func(turn *runtime.Turn) {
		if len(t.plots) == 0 {
			for event := range loader.Update(at) {
				t.Wanted(event)
				waiting = append(waiting, event.Cell)
				turn.Checkpoint()
			}
			t.Moved(at, view, loader.Clipmap())
		}
		if len(waiting) == 0 || t.ended.Load() {
			return
		}
		cell := new(terrain.Cell)
		ground.Generate(cell, waiting[0])
		t.Arrived(waiting[0], cell, &terrain.OpenSky, false)
		waiting = waiting[1:]
		turn.Again()
	})
	return t
}

// End stops the making of cells.
func (t *Tour) End() { t.ended.Store(true) }
