package history

import (
	"log/slog"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
)

// Offline calls work with an editor for a world that has just been opened, and that no server is running.
// The simulation must be new.
func Offline(rt *runtime.Runtime, world store.Store, simulation *sim.World, work func(*Editor) error) error {
	resume, err := ReadResume(world)
	if err != nil {
		return err
	}
	simulation.Apply(resume)
	return cells.Use(rt, world, "", func(cache *cells.Cache) error {
		editor := &Editor{Runtime: rt, Store: world, Cells: cache, Rules: simulation}
		editor.Simulation = offline{simulation, world, cache}
		if err := work(editor); err != nil {
			return err
		}
		if err := cache.FoldAll(); err != nil {
			slog.Warn("the edit is saved, and will be folded at the next start", "error", err.Error())
		}
		return nil
	})
}

// offline is a simulation that nothing else changes, and that has no cell loaded.
type offline struct {
	world *sim.World
	store store.Store
	cache *cells.Cache
}

func (offline) Reserve(sim.Reserve) error { return nil }

func (offline) Release() {}

func (o offline) Commit(command sim.Bulk, staged *store.Staged) error {
	events := o.world.Apply(command)
	recorded := slices.IndexFunc(events, func(e sim.Event) bool { return e.Kind == sim.Recorded })
	record := RecordOf(events[recorded].Record, time.Now())
	record.Staged = staged
	saved, err := Append(o.store, o.cache, []Record{record})
	if err != nil {
		return cells.NotSaved(err)
	}
	o.cache.Add(saved)
	_ = o.cache.CatchUp() // the edit is saved, and the fold at the end reports any failure
	return nil
}
