package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// folder is the world that a tool works on.
type folder struct {
	Dir   string `arg:"" help:"The world's folder, or with --store its name."`
	Store string `env:"TERRACE_STORE" placeholder:"URL" help:"The PostgreSQL database that has the world."`
}

func (f folder) location() store.Location {
	dir := files.Expand(f.Dir)
	set, _ := config.Load(dir) // a mistake in it is no reason not to look at the world
	return store.Location{Dir: dir, URL: cmp.Or(f.Store, set.Store)}
}

// movedSpawn returns where a host has put the spawn, or nil if nobody has or that cannot be read.
func (f folder) movedSpawn(ctx context.Context) *terrain.BlockPos {
	const firstWithSpawn = 2 // and an older format would have to be copied to be read
	if info, err := f.location().Describe(ctx); err != nil || info.FormatVersion < firstWithSpawn {
		return nil
	}
	world, err := f.location().Read(ctx)
	if err != nil {
		return nil
	}
	defer func() { _ = world.Close() }()
	var spawn sim.Spawnpoint
	if saved, err := world.Datum(sim.SpawnKey); err != nil || json.Unmarshal(saved, &spawn) != nil {
		return nil
	}
	return new(spawn.At.Block())
}

// useMods returns a new simulation with the world's mods, and tells its store of the blocks that they add.
func (f folder) useMods(stored store.Store) (*sim.World, error) {
	sources, err := mods.Read(f.location().Dir)
	simulation := world.New(sim.Config{Mods: sources})
	stored.UseBlocks(simulation.Catalogue().AddedBlocks())
	return simulation, err
}

// reading is a world at one moment, as a server would have it.
type reading struct {
	store store.Store
	rules *sim.World
	cells *cells.Cache
}

// read calls work with the world, even while a server runs it. Zero threads and an empty kernel are the fastest.
func (f folder) read(ctx context.Context, threads int, kernel string, work func(reading) error) (err error) {
	world, err := f.location().Read(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, world.Close()) }()
	simulation, err := f.useMods(world)
	if err != nil {
		return err
	}
	return cli.WithRuntime(runtime.Config{Background: threads}, func(rt *runtime.Runtime) error {
		return cells.Preview(rt, world, kernel, simulation.Features(), func(cache *cells.Cache) error {
			return work(reading{store: world, rules: simulation, cells: cache})
		})
	})
}

// edit calls work with an editor for a world that no server is running.
func (f folder) edit(ctx context.Context, work func(*history.Editor) error) (err error) {
	at := f.location()
	if _, err := at.Describe(ctx); err != nil { // opening would make one
		return err
	}
	world, err := at.Open(ctx, terrain.Recipe{}, nil)
	if err != nil {
		return fmt.Errorf("%w; a running server does this from its console", err)
	}
	defer func() { err = errors.Join(err, world.Close()) }()
	simulation, err := f.useMods(world)
	if err != nil {
		return err
	}
	if err := cells.Declare(world, simulation.Features()); err != nil {
		return err
	}
	return cli.WithRuntime(runtime.Config{}, func(rt *runtime.Runtime) error {
		return history.Offline(rt, world, simulation, work)
	})
}
