// Package repair finds what is damaged in a stored world, and makes again what it can.
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/terrain"
)

// maxListed keeps the report of a ruined world short.
const maxListed = 200

// Report is what a check found, and what a repair did about it.
type Report struct {
	OK bool `json:"ok"`
	// Cells is the edited ones, and Changes what the log holds: a bulk edit has one for each cell.
	Cells   int   `json:"cells"`
	Changes int64 `json:"changes"`
	// Faults is how many things are damaged, and Damaged names the first few.
	Damaged []string `json:"damaged"`
	Faults  int      `json:"faults"`
	// Original is the folder that holds the world as it was before a repair.
	Original string   `json:"original,omitempty"`
	Lost     []string `json:"lost,omitempty"`
}

func (r *Report) add(d *store.Damage) {
	if what := names.Printable(d.What); !slices.Contains(r.Damaged, what) {
		r.Faults++
		if len(r.Damaged) < maxListed {
			r.Damaged = append(r.Damaged, what)
		}
	}
}

// Describe prints the report for people.
func (r *Report) Describe(w io.Writer) {
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
	for _, what := range r.Damaged {
		say("damaged: %s", what)
	}
	if more := r.Faults - len(r.Damaged); more > 0 {
		say("damaged: %d things more", more)
	}
	for _, what := range r.Lost {
		say("lost: %s", what)
	}
	if r.Original != "" {
		say("repaired: the original is in %s", r.Original)
	}
	if r.OK {
		say("ok: %d edited cells, and %d changes in the log", r.Cells, r.Changes)
	}
}

// Check reads all of a world, which a server may be running. Beyond every checksum, it makes sure
// that each cell is what the log says it should be.
func Check(ctx context.Context, at store.Location) (*Report, error) {
	r := &Report{Damaged: []string{}}
	world, err := at.Read(ctx)
	if err == nil {
		err = errors.Join(r.check(ctx, world), world.Close())
	}
	if damage := new(store.Damage); errors.As(err, &damage) {
		r.add(damage)
		err = nil
	}
	r.OK = r.Faults == 0
	return r, err
}

// logged is what the log says of a cell.
type logged struct {
	digest   uint64
	unfolded []terrain.Change
}

func (r *Report) check(ctx context.Context, world *store.Snapshot) error {
	marks, err := world.Marks()
	if err != nil {
		return err
	}
	edited := map[terrain.CellPos]logged{}
	logSound, err := world.Verify(ctx, store.Inspector{
		Damage: r.add,
		Cell: func(pos terrain.CellPos) {
			r.Cells++
			if _, inLog := edited[pos]; !inLog {
				edited[pos] = logged{}
			}
		},
		Records: func(records []store.Record) error {
			for _, record := range records {
				for i, change := range record.Changes {
					cell := edited[change.At.Cell(0)]
					cell.digest += digest.Of(record.Changes[i : i+1])
					if record.Revision > marks.Folded {
						cell.unfolded = append(cell.unfolded, change)
					}
					edited[change.At.Cell(0)] = cell
					r.Changes++
				}
			}
			return nil
		},
	})
	if err != nil {
		return err
	}
	gen, err := cells.NewGenerator(world)
	if err != nil {
		return err
	}
	var total uint64
	for _, pos := range slices.SortedFunc(maps.Keys(edited), byPlace) {
		sum, err := cellDigest(world, gen, pos, edited[pos].unfolded)
		damage, isDamage := errors.AsType[*store.Damage](err)
		switch {
		case isDamage:
			r.add(damage)
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case logSound && !marks.Gaps && sum != edited[pos].digest:
			what := fmt.Sprintf("the saved cell at %v is not what the log says it should be", pos.Origin())
			r.add(&store.Damage{What: what})
		default:
			total += sum
		}
	}
	if r.Faults == 0 && total != world.Info().Digest {
		r.add(&store.Damage{What: "the digest of the world's edits is not that of its cells"})
	}
	return nil
}

func byPlace(a, b terrain.CellPos) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y))
}

// cellDigest returns the digest of how a cell differs from the generated one.
func cellDigest(
	world store.Store, gen terrain.Generator, pos terrain.CellPos, unfolded []terrain.Change,
) (uint64, error) {
	patches, err := world.PatchesAt(pos.Column(), pos.Y)
	if err != nil {
		return 0, err
	}
	under, err := world.BaseColumn(pos.Column())
	if err != nil {
		return 0, err
	}
	var cell terrain.Cell
	if err := base.Column(under).Generate(gen, &cell, pos.Y); err != nil {
		return 0, err
	}
	generated := cell.Pack()
	for _, change := range append([]terrain.Change{{Bulk: &terrain.BulkChange{After: patches[0].Cell}}}, unfolded...) {
		if err := change.Apply(&cell); err != nil {
			return 0, store.DamagedCell(pos)
		}
	}
	difference := &terrain.BulkChange{Before: generated, After: cell.Pack()}
	return digest.Of([]terrain.Change{{At: pos.Origin(), Bulk: difference}}), nil
}
