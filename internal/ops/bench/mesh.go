package bench

import (
	"context"
	"fmt"
	"io"
	"time"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/terrain"
)

// MeshResult is the mean time to mesh a level-0 cell that the surface of hills passes through.
type MeshResult struct {
	Cells int `json:"cells"`
	// Occlusion is with ambient occlusion alone. Light adds light and leaves out dark caves, which is how
	// most cells are meshed. Caves keeps the dark caves, as the cells around the player do.
	Occlusion float64 `json:"occlusion_us"`
	Light     float64 `json:"light_us"`
	Caves     float64 `json:"light_and_caves_us"`
	// Masks is building a cell's masks, which is done once as it arrives and serves 27 meshes.
	Masks float64 `json:"masks_us"`
	Plain float64 `json:"plain_us"`
	// Speedup is Plain over Occlusion and Masks together.
	Speedup float64 `json:"speedup"`
	Quads   int     `json:"quads_per_cell"`
	Faces   int     `json:"plain_faces_per_cell"`
}

type meshCase struct {
	around mesh.Neighbourhood
	cell   *terrain.Cell
	sky    terrain.Skylight
}

// surfaceCase returns the cell of a column that holds the ground at its middle.
func surfaceCase(gen terrain.Generator, column terrain.ColumnPos) *meshCase {
	var cell terrain.Cell
	var ground terrain.Mask
	_, y := gen.Bounds(column)
	for ; ; y-- {
		gen.Generate(&cell, column.Cell(y))
		cell.Select(&ground, func(b terrain.Block) bool { return b.Shape() == terrain.ShapeCube })
		if ground[terrain.Columns/2+terrain.CellSize/2] != 0 {
			break
		}
	}
	c := new(meshCase)
	for neighbour := range 9 {
		x, z, sky := neighbour%3-1, neighbour/3-1, terrain.OpenSky
		_, high := gen.Bounds(column.Cell(0).Offset(int32(x), 0, int32(z)).Column())
		for up := max(high-y, 1); up >= -1; up-- {
			cell := new(terrain.Cell)
			gen.Generate(cell, column.Cell(y).Offset(int32(x), up, int32(z)))
			if up <= 1 {
				c.around[mesh.Neighbour(x, int(up), z)] = mesh.Prepare(cell, 0, &sky)
			}
			if neighbour == 4 && up == 0 {
				c.cell, c.sky = cell, sky
			}
			sky = sky.Through(new(cell.Gaps()))
		}
	}
	return c
}

// Mesh runs the benchmark.
func Mesh(ctx context.Context, rounds int) (*MeshResult, error) {
	gen, cases := hills(first), make([]*meshCase, 200)
	for i := range cases {
		cases[i] = surfaceCase(gen, scattered(i, 0))
	}
	var mesher mesh.Mesher
	var plain []mesh.Quad
	with := func(options mesh.Options) func(*meshCase) int {
		return func(c *meshCase) int { return len(mesher.Mesh(&c.around, options).Quads) }
	}
	ways := []func(*meshCase) int{
		with(mesh.Options{Unlit: true}), with(mesh.Options{SealDark: true}), with(mesh.Options{}),
		func(c *meshCase) int {
			mesh.Prepare(c.cell, 0, &c.sky)
			return 0
		},
		func(c *meshCase) int {
			plain = mesh.Plain(plain[:0], &c.around)
			return len(plain)
		},
	}
	times, quads := make([][]float64, len(ways)), make([]int, len(ways))
	err := interleave(ctx, "meshing", 2*rounds+1, len(ways), func(i int) error {
		start := time.Now()
		quads[i] = 0
		for _, c := range cases {
			quads[i] += ways[i](c)
		}
		times[i] = append(times[i], time.Since(start).Seconds()*1e6/float64(len(cases)))
		return nil
	})
	if err != nil {
		return nil, err
	}
	r := &MeshResult{
		Cells:     len(cases),
		Occlusion: measure.Median(times[0]),
		Light:     measure.Median(times[1]),
		Caves:     measure.Median(times[2]),
		Masks:     measure.Median(times[3]),
		Plain:     measure.Median(times[4]),
		Quads:     quads[1] / len(cases),
		Faces:     quads[4] / len(cases),
	}
	r.Speedup = measure.Round(r.Plain / (r.Occlusion + r.Masks))
	return r, nil
}

// Describe prints the result for people.
func (r *MeshResult) Describe(w io.Writer) {
	table(w, fmt.Sprintf("Meshing %d surface cells of hills", r.Cells), "work|µs a cell", []row{
		{"with occlusion", []float64{r.Occlusion}},
		{"with light too", []float64{r.Light}},
		{"with light, and dark caves", []float64{r.Caves}},
		{"building its masks, once", []float64{r.Masks}},
		{"face by face", []float64{r.Plain}},
	})
	_, _ = fmt.Fprintf(w, "With its masks, that is %g times as fast as face by face: %d quads for %d faces.\n",
		r.Speedup, r.Quads, r.Faces)
}
