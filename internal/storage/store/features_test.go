package store

import (
	"errors"
	"maps"
	"testing"
	"time"

	"terrace.example/terrace/terrain"
)

func TestEveryKindOfEditMarksItsColumnAndFeaturesAreKept(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := Location{Dir: t.TempDir(), URL: url()}
		world, err := at.Open(t.Context(), terrain.Recipe{Generator: "flat"}, nil)
		check(t, err)
		brick, _ := terrain.BlockNamed("brick")
		change := terrain.Change{At: terrain.BlockPos{X: -1}, After: brick}
		unfolded := Record{Revision: 1, Time: time.Now(), Changes: []terrain.Change{change}}
		for _, key := range []string{"chest/64,-5,-33", "mod/m/640,0,0", "ticks/960,0,0", "player/a"} {
			unfolded.Data = append(unfolded.Data, Datum{key, []byte("[]")})
		}
		patches := []Patch{
			{Pos: terrain.CellPos{X: 5, Z: 6}, Cell: terrain.NewCell(brick).Pack(), Outline: new(Outline)},
			{Pos: terrain.CellPos{X: 7, LOD: 1}, Cell: terrain.NewCell(brick).Pack()},
		}
		check(t, errors.Join(world.Append([]Record{unfolded}), world.Fold(patches, 0)))
		check(t, errors.Join(world.SaveFeatures([]byte("ledger")), world.Close()))

		read, err := at.Read(t.Context())
		check(t, err)
		defer func() { check(t, read.Close()) }()
		columns, err := read.EditedColumns()
		check(t, err)
		got := map[terrain.ColumnPos]bool{}
		for _, column := range columns {
			got[column] = true
		}
		if !maps.Equal(got, map[terrain.ColumnPos]bool{{X: -1}: true, {X: 2, Z: -2}: true, {X: 5, Z: 6}: true}) {
			t.Errorf("the edited columns are %v", columns)
		}
		if ledger, err := read.Features(); string(ledger) != "ledger" {
			t.Errorf("the features are %q, %v", ledger, err)
		}
	})
}

func TestEditedColumnsAreListedPastWhatOneQueryReads(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		world, err := Location{Dir: t.TempDir(), URL: url()}.Open(t.Context(), terrain.Recipe{Generator: "flat"}, nil)
		check(t, err)
		defer func() { check(t, world.Close()) }()
		// Each of three tables has a square of columns of its own, with a few more rows than one query reads.
		const edge = 65
		const square = `WITH RECURSIVE line(n) AS (SELECT -32 UNION ALL SELECT n + 1 FROM line WHERE n < 32),
			square(x, z) AS (SELECT a.n, b.n FROM line a, line b) `
		check(t, world.(*database).transact(func(db *executor) error {
			return errors.Join(
				db.exec(square+"INSERT INTO history SELECT x - 100, z, 0, 1, 0 FROM square"),
				db.exec(square+"INSERT INTO cells SELECT 0, x >> 4, z >> 4, x, z, 0, ?, NULL FROM square", []byte{0}))
		}))
		record := Record{Revision: 1, Time: time.Now()}
		for i := range int32(edge * edge) {
			at := terrain.CellPos{X: 100 + i%edge, Z: i / edge}.Origin()
			record.Data = append(record.Data, Datum{"chest/" + at.String(), []byte("[]")})
		}
		check(t, world.Append([]Record{record}))
		columns, err := world.EditedColumns()
		if len(columns) != 3*edge*edge || err != nil {
			t.Errorf("%d columns are listed, and %d were edited: %v", len(columns), 3*edge*edge, err)
		}
	})
}

func TestAPatchWithTwoRowsOfOneNameIsReadBack(t *testing.T) {
	world, err := Open(t.TempDir(), terrain.Recipe{Generator: "flat"})
	check(t, err)
	defer func() { check(t, world.Close()) }()
	old, err := terrain.Unknown("tin")
	check(t, err)
	tin, err := terrain.Define(terrain.Definition{Name: "tin", Shape: terrain.ShapeCube})
	check(t, err)
	world.UseBlocks([]terrain.Block{tin})
	cell := terrain.NewCell(terrain.Keep)
	cell.Set(1, 0, 0, old)
	cell.Set(2, 0, 0, tin)
	check(t, world.Fold([]Patch{{Cell: cell.Pack()}}, 0))
	patches, err := world.Patches(terrain.ColumnPos{})
	check(t, err)
	check(t, patches[0].Cell.Unpack(cell))
	if cell.At(0, 0, 0) != terrain.Keep || cell.At(1, 0, 0) != tin || cell.At(2, 0, 0) != tin {
		t.Errorf("it holds %v", cell.Palette())
	}
}
