package cells

import (
	"log/slog"

	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
)

// Use calls work with the cache of a world that no server is running. An empty kernel is the fastest.
func Use(rt *runtime.Runtime, world store.Store, kernel string, work func(*Cache) error) error {
	ledger, err := readLedger(world)
	if err != nil {
		return err
	}
	return use(rt, world, kernel, ledger, work)
}

// Preview is [Use] as it would be after [Declare]. It saves nothing, so work must only read.
func Preview(
	rt *runtime.Runtime, world store.Store, kernel string, declared []features.Feature, work func(*Cache) error,
) error {
	ledger, _, err := nextLedger(world, declared)
	if err != nil {
		return err
	}
	return use(rt, world, kernel, ledger, work)
}

func use(rt *runtime.Runtime, world store.Store, kernel string, ledger features.Ledger, work func(*Cache) error) error {
	gen, err := newGenerator(world, kernel, ledger)
	if err != nil {
		return err
	}
	c, err := Open(rt, gen, world, slog.Default())
	if err != nil {
		return err
	}
	defer c.Close()
	return work(c)
}
