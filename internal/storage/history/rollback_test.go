package history

import (
	"errors"
	"testing"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// counted notes how many cells each reservation has.
type counted struct {
	Simulation
	parts []int
}

func (c *counted) Reserve(r sim.Reserve) error {
	if len(r.Cells) > 0 {
		c.parts = append(c.parts, len(r.Cells))
	}
	return nil
}

func TestRollbackThatPassesTheLimitsIsMadeInParts(t *testing.T) {
	defer func(limit int) { partCells = limit }(partCells)
	partCells = 8
	rt := runtime.New(runtime.Config{})
	stored, err := store.Open(t.TempDir(), terrain.Recipe{Generator: "flat"})
	if err != nil {
		t.Fatal(err)
	}
	brick, _ := terrain.BlockNamed("brick")
	wall := terrain.Box{Min: terrain.BlockPos{X: -800}, Max: terrain.BlockPos{X: 799}} // 50 cells
	err = Offline(rt, stored, world.New(sim.Config{}), func(editor *Editor) error {
		built, err := editor.Edit(t.Context(), Bulk{Bulk: cells.Fill("mallory", wall, brick)})
		if err != nil {
			return err
		}
		reservations := &counted{Simulation: editor.Simulation}
		editor.Simulation = reservations
		restored, err := editor.Rollback(t.Context(), "mallory", time.Now().Add(-time.Hour))
		if restored != built || len(reservations.parts) != 7 || reservations.parts[0] != 8 {
			t.Errorf("%d of %d blocks were restored, in parts of %v cells", restored, built, reservations.parts)
		}
		return err
	})
	if err := errors.Join(err, stored.Close(), rt.Close()); err != nil {
		t.Fatal(err)
	}
}
