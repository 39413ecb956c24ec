package store

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strconv"

	"terrace.example/terrace/terrain"
)

// firstMorning is the time of day in a new world: nine o'clock.
const firstMorning = dayTicks * 9 / 24

// startWorld writes a new world's one row. An empty seed is chosen at random.
func startWorld(db *executor, recipe terrain.Recipe) error {
	recipe, _ = recipe.Resolve()
	if recipe.Seed == "" {
		recipe.Seed = strconv.Itoa(rand.IntN(1_000_000_000))
	}
	seed, checksum := []byte(recipe.Seed), recipeChecksum(recipe)
	world := row{recipe.Generator, recipe.Version, seed, checksum, firstMorning, 0, 0, 0, 0, 0, "", 0, 0, nil}
	return db.put(worldTable, world)
}

// readRecipe works in every format, so that a world can be listed, or refused, without an upgrade.
func readRecipe(db *executor) (r terrain.Recipe, err error) {
	const query = "SELECT generator, version, seed, checksum FROM world"
	var checksum int64
	if _, err := db.one(query, nil, &r.Generator, &r.Version, &r.Seed, &checksum); err != nil {
		return r, err
	}
	if checksum != recipeChecksum(r) {
		return r, damaged("its seed or generator is damaged")
	}
	return r, nil
}

func recipeChecksum(r terrain.Recipe) int64 {
	return int64(crc32.Checksum(fmt.Appendf(nil, "%s %d %s", r.Generator, r.Version, r.Seed), castagnoli))
}

// agree refuses a recipe that contradicts a world's.
func agree(recipe, have terrain.Recipe) error {
	asked, _ := recipe.Resolve()
	otherSeed := asked.Seed != "" && asked.Seed != have.Seed
	otherGenerator := recipe.Generator != "" && asked.Generator != have.Generator
	if otherSeed || otherGenerator {
		return fmt.Errorf("it was made by the %s generator with seed %q, and that cannot change; "+
			"leave out the seed and the generator, or choose a new world", have.Generator, have.Seed)
	}
	if recipe.Version != 0 && recipe.Version != have.Version {
		return fmt.Errorf("it was made by version %d of the %s generator, and that cannot change; "+
			"leave out the generator's version, or choose a new world", have.Version, have.Generator)
	}
	return nil
}
