package store_test

import (
	"errors"
	"testing"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

var errCutOff = errors.New("the power is off")

// cutOff is a store that saves only so many folds.
type cutOff struct {
	store.Store
	folds int
}

func (c *cutOff) Fold(patches []store.Patch, through store.Revision) error {
	if c.folds == 0 {
		return errCutOff
	}
	c.folds--
	return c.Store.Fold(patches, through)
}

// whileOpen opens a world to change it, and closes it after some work.
func whileOpen(t *testing.T, at store.Location, work func(store.Store) error) error {
	t.Helper()
	stored, err := at.Open(t.Context(), terrain.Recipe{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return errors.Join(work(stored), stored.Close())
}

// buildInTheSky adds a wall that shows at every level, and a beam through more cells of level 4 than one fold takes.
func buildInTheSky(t *testing.T, editor *history.Editor) error {
	brick, _ := terrain.BlockNamed("brick")
	corner := terrain.BlockPos{X: -1024, Y: 2048, Z: -1}
	wall := terrain.BoxOf(corner, corner.Offset(1023, 255, 0))
	beam := terrain.BoxOf(corner, corner.Offset(0, 50_000, -3))
	for _, box := range []terrain.Box{wall, beam} {
		if _, err := editor.Edit(t.Context(), history.Bulk{Bulk: cells.Fill("ada", box, brick)}); err != nil {
			return err
		}
	}
	return nil
}

func TestWorldWithoutFarLevelsGetsThemThoughEveryStartIsCutShort(t *testing.T) {
	rt := startRuntime(t)
	store.OnBothEngines(t, func(t *testing.T, url func() string) {
		at := store.FormatOne(t, url())
		err := whileOpen(t, at, func(stored store.Store) error {
			build := func(editor *history.Editor) error { return buildInTheSky(t, editor) }
			return history.Offline(rt, stored, world.New(sim.Config{}), build)
		})
		if err != nil {
			t.Fatal(err)
		}
		want, _ := store.Contents(t, at)
		if dropped := store.DropFarLevels(t, at); dropped != 2 {
			t.Fatalf("the wall made %d patches at the far levels", dropped)
		}
		start := func(folds int) error {
			return whileOpen(t, at, func(stored store.Store) error {
				return cells.Use(rt, &cutOff{stored, folds}, "", (*cells.Cache).FoldAll)
			})
		}
		// Level 4 takes two folds, and level 5 one.
		for i, want := range []error{errCutOff, errCutOff, nil} {
			if err := start(1); !errors.Is(err, want) {
				t.Fatalf("start %d gave %v, want %v", i, err, want)
			}
		}
		if err := start(0); err != nil {
			t.Errorf("a start after the last did more: %v", err)
		}
		if got, _ := store.Contents(t, at); got != want {
			t.Error("it differs from the world that had the far levels all along")
		}
		if report, err := repair.Check(t.Context(), at); err != nil || !report.OK {
			t.Errorf("the check gave %+v, %v", report, err)
		}
	})
}
