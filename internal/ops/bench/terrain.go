package bench

import (
	"context"
	"fmt"
	"io"
	goruntime "runtime"
	"strconv"
	"time"

	"terrace.example/terrace/internal/land/noise"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// TerrainResult is the speed of noise and generation, and what each tier does to input.
type TerrainResult struct {
	Kernel string     `json:"kernel"`
	Noise  []NoiseRow `json:"noise"`
	Levels []LevelRow `json:"levels"`
	Tiers  []TierRow  `json:"tiers"`

	GeneratorVersion int `json:"generator_version"`
	recipe           terrain.Recipe
}

// NoiseRow is one kernel in one number of dimensions. Speedup is over the portable kernel.
type NoiseRow struct {
	Kernel      string  `json:"kernel"`
	Dimensions  int     `json:"dimensions"`
	NsPerSample float64 `json:"ns_per_sample"`
	Speedup     float64 `json:"speedup"`
}

// LevelRow is one thread making the cells of a level that the surface passes through.
type LevelRow struct {
	LOD           terrain.LOD `json:"lod"`
	CellsPerS     float64     `json:"cells_per_s"`
	BlocksPerCPUS float64     `json:"blocks_per_cpu_s"`
}

// TierRow is every core making and packing cells in one tier.
type TierRow struct {
	Tier      runtime.Tier `json:"tier"`
	CellsPerS float64      `json:"cells_per_s"`
	InputP99  float64      `json:"input_p99_ms"`
}

// Terrain runs the benchmark on a version of hills. Zero means the newest.
func Terrain(ctx context.Context, rounds, version int) (*TerrainResult, error) {
	recipe := newest
	recipe.Version = version
	recipe, err := recipe.Resolve()
	if err != nil {
		return nil, err
	}
	result := &TerrainResult{Kernel: noise.Best().Name(), GeneratorVersion: recipe.Version, recipe: recipe}
	for _, part := range []func(context.Context, int) error{result.noise, result.levels, result.tiers} {
		if err := part(ctx, rounds); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (r *TerrainResult) noise(ctx context.Context, rounds int) error {
	// A grid like a cave lattice, in a field like a cave's.
	const count, repeats = 1024, 40
	var xs, ys, zs [count]int32
	for i := range int32(count) {
		xs[i], ys[i], zs[i] = i/8%16*4, i%8*4, i/128*4
	}
	kernels, field, out := noise.Kernels(), noise.NewField(1, 40, 40), make([]float32, count)
	times := make([][]float64, 2*len(kernels))
	err := interleave(ctx, "noise", 20*rounds, len(times), func(i int) error {
		var took time.Duration
		for range repeats {
			for n := range xs { // no two batches are alike, as in a world
				xs[n] += 97
			}
			start := time.Now()
			if i%2 == 0 {
				kernels[i/2].Sample2(&field, out, xs[:], zs[:])
			} else {
				kernels[i/2].Sample3(&field, out, xs[:], ys[:], zs[:])
			}
			took += time.Since(start)
		}
		times[i] = append(times[i], float64(took)/(count*repeats))
		return nil
	})
	for i := 0; i < len(times) && err == nil; i++ {
		took, scalar := measure.Median(times[i]), measure.Median(times[i%2])
		r.Noise = append(r.Noise, NoiseRow{kernels[i/2].Name(), 2 + i%2, took, measure.Round(scalar / took)})
	}
	return err
}

func (r *TerrainResult) levels(ctx context.Context, rounds int) error {
	var totals [terrain.MaxLOD + 1]struct {
		columns, cells int
		wall, cpu      time.Duration
	}
	gen, cell := hills(r.recipe), new(terrain.Cell)
	err := interleave(ctx, "levels", 4*rounds, len(totals), func(lod int) error {
		t, start, cpu := &totals[lod], time.Now(), measure.CPUTime()
		for range 100 {
			t.columns++
			column := scattered(t.columns, terrain.LOD(lod))
			for y, high := gen.Bounds(column); y <= high; y++ {
				gen.Generate(cell, column.Cell(y))
				t.cells++
			}
		}
		t.wall += time.Since(start)
		t.cpu += measure.CPUTime() - cpu
		return nil
	})
	for lod, t := range totals {
		cells := float64(t.cells)
		r.Levels = append(r.Levels, LevelRow{
			terrain.LOD(lod),
			measure.Round(cells / t.wall.Seconds()),
			measure.Round(cells * terrain.Columns * terrain.CellSize / t.cpu.Seconds()),
		})
	}
	return err
}

func (r *TerrainResult) tiers(ctx context.Context, rounds int) error {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(runtime.Config{}.Procs()))
	var runs [runtime.Tiers]loaded
	err := interleave(ctx, "tiers", rounds, len(runs), func(tier int) error {
		return runs[tier].round(ctx, onRuntime(runtime.Tier(tier)), hills(r.recipe), true)
	})
	for tier := 0; tier < len(runs) && err == nil; tier++ {
		r.Tiers = append(r.Tiers, TierRow{runtime.Tier(tier), runs[tier].cellsPerS(), runs[tier].p99()})
	}
	return err
}

// Describe prints the result for people.
func (r *TerrainResult) Describe(w io.Writer) {
	var kernels, levels, tiers []row
	for _, n := range r.Noise {
		kernels = append(kernels, row{n.Kernel, []float64{float64(n.Dimensions), n.NsPerSample, n.Speedup}})
	}
	for _, l := range r.Levels {
		figures := []float64{l.CellsPerS, l.BlocksPerCPUS / 1e6, r.Levels[0].CellsPerS / l.CellsPerS}
		levels = append(levels, row{strconv.Itoa(int(l.LOD)), figures})
	}
	for _, t := range r.Tiers {
		tiers = append(tiers, row{strconv.Itoa(int(t.Tier)), []float64{t.CellsPerS, t.InputP99}})
	}
	table(w, "Noise", "kernel|dimensions|ns a sample|times scalar", kernels)
	table(w, fmt.Sprintf("Surface cells of hills %d on one thread, with the %s kernel", r.GeneratorVersion, r.Kernel),
		"level|cells/s|M blocks/CPU s|cost of level 0", levels)
	table(w, "Terrain on every core, by the tier that it is submitted at", "tier|cells/s|input p99 ms", tiers)
}
