// Package bench is the benchmarks of "terraced bench". Machines are noisy, so each one interleaves
// what it compares, over several rounds.
package bench

import (
	"context"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/terrain"
)

// The benchmarks that make terrain use the newest hills. Those that only stand on it use the first, so that they do the
// same work in every release.
var newest, first = terrain.Recipe{Generator: "hills", Seed: "42"}, terrain.Recipe{Version: 1, Seed: "42"}

// hills returns a generator that has made nothing yet, and so has nothing in its caches.
func hills(recipe terrain.Recipe) terrain.Generator {
	gen, err := terrain.NewGenerator(recipe)
	if err != nil {
		panic(err) // the recipe is a constant, or has been resolved
	}
	return gen
}

// scattered returns the i-th of some columns that are spread over 60 km, and so over every kind of land.
func scattered(i int, lod terrain.LOD) terrain.ColumnPos {
	return terrain.ColumnPos{X: int32(i*613%1871 - 935), Z: int32((i*389+i/1871)%1873 - 936), LOD: lod}
}

// interleave runs each of some cases once in every round.
func interleave(ctx context.Context, name string, rounds, cases int, run func(i int) error) error {
	bar := measure.Progress(name, int64(rounds*cases))
	defer func() { _ = bar.Finish() }()
	for turn := range rounds * cases {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := run(turn % cases); err != nil {
			return err
		}
		_ = bar.Add(1)
	}
	return nil
}

// row is a line of a table: a name and its figures.
type row struct {
	name    string
	figures []float64
}

// table prints rows under headings that are separated by |.
func table(w io.Writer, title, heads string, rows []row) {
	out := tabwriter.NewWriter(w, 0, 0, 3, ' ', tabwriter.AlignRight)
	text := title + "\n" + strings.ReplaceAll(heads, "|", "\t") + "\t\n"
	for _, r := range rows {
		text += r.name + "\t"
		for _, figure := range r.figures {
			text += strconv.FormatFloat(measure.Round(figure), 'f', -1, 64) + "\t"
		}
		text += "\n"
	}
	_, _ = io.WriteString(out, text+"\n")
	_ = out.Flush()
}
