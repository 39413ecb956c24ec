package thumbnail

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// mapLevel makes a map 3 km across, which takes in some coast and hills.
	mapLevel terrain.LOD = 3
	// mapTime bounds the work, as a world in an older format must be copied to be read.
	mapTime = 15 * time.Second
)

// drawMap draws the land around a world's spawn from above, with what is built on it.
func drawMap(ctx context.Context, rt *runtime.Runtime, dir string) (image.Image, error) {
	ctx, cancel := context.WithTimeout(ctx, mapTime)
	defer cancel()
	world, err := store.Location{Dir: dir}.Read(ctx)
	if err != nil {
		return nil, err
	}
	var picture image.Image
	err = cells.Use(rt, world, "", func(cache *cells.Cache) (err error) {
		picture, err = survey.Sketch(ctx, cache, spawnOf(world, cache), image.Pt(Width, Height), mapLevel)
		return err
	})
	if err := errors.Join(err, world.Close()); err != nil {
		return nil, err
	}
	return picture, nil
}

// spawnOf returns the spawn that the host has set, or else the generator's.
func spawnOf(world *store.Snapshot, cache *cells.Cache) terrain.BlockPos {
	var moved sim.Spawnpoint
	if saved, err := world.Datum(sim.SpawnKey); err == nil && json.Unmarshal(saved, &moved) == nil {
		return moved.At.Block()
	}
	spawn, _ := cache.Generator().Spawn()
	return spawn
}
