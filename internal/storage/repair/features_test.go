package repair

import (
	"database/sql"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestAMineInAModsOreIsRepairedWithoutTheMod(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	defer func() { check(t, rt.Close()) }()
	veins := &features.Ore{Block: "tin", PerCell: 500, Size: 8}
	tin := features.Feature{FromY: -99, Ground: []string{"stone"}, Ore: veins}
	mine := terrain.Box{Min: terrain.BlockPos{Y: -20}, Max: terrain.BlockPos{X: 20, Y: -10, Z: 20}}
	for damage, keepsOre := range map[string]bool{
		"UPDATE cells SET patch = x'00' WHERE lod = 0":                       true,
		"UPDATE data SET value = x'00' WHERE key = CAST('features' AS BLOB)": false,
	} {
		at := store.Location{Dir: t.TempDir()}
		stored, err := store.Open(at.Dir, terrain.Recipe{Generator: "flat"})
		check(t, err)
		check(t, cells.Declare(stored, []features.Feature{tin}))
		err = history.Offline(rt, stored, world.New(sim.Config{}), func(editor *history.Editor) error {
			_, err := editor.Edit(t.Context(), history.Bulk{Bulk: cells.Fill("ada", mine, terrain.Air)})
			return err
		})
		check(t, errors.Join(err, stored.Close()))
		db, err := sql.Open("sqlite", filepath.Join(at.Dir, "world.db"))
		check(t, err)
		_, err = db.Exec(damage)
		check(t, errors.Join(err, db.Close()))

		report, err := Repair(t.Context(), rt, at)
		check(t, err)
		if told := strings.Contains(strings.Join(report.Lost, " "), "ores"); told == keepsOre {
			t.Errorf("after %q the losses are %q", damage, report.Lost)
		}
		repaired, err := at.Read(t.Context())
		check(t, err)
		err = cells.Use(rt, repaired, "", func(cache *cells.Cache) error {
			block, err := cache.Block(mine.Min)
			if !report.OK || report.Faults == 0 || block != terrain.Air || (cache.Features() != nil) != keepsOre {
				t.Errorf("after %q the mine is %v, and the report is %+v", damage, block, report)
			}
			return err
		})
		check(t, errors.Join(err, repaired.Close()))
	}
}

func TestAConvertedWorldGetsOresOnlyOutsideWhatWasConverted(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	defer func() { check(t, rt.Close()) }()
	at := store.Location{Dir: t.TempDir()}
	stone, _ := terrain.BlockNamed("stone")
	check(t, store.Make(t.Context(), at.Dir, func(draft *store.Draft) (origin store.Origin, err error) {
		origin.Base = store.Base{Sea: "water", Bed: "sand", Rock: "stone"}
		cells := []store.BaseCell{{Y: -2, Cell: terrain.NewCell(stone).Pack()}}
		return origin, draft.AddColumn(store.BaseColumn{Cells: cells})
	}))
	stored, err := store.Open(at.Dir, terrain.Recipe{})
	check(t, err)
	declared := []features.Feature{
		{FromY: -99, ToY: -33, Ground: []string{"stone"}, Ore: &features.Ore{Block: "tin", PerCell: 9, Size: 8}},
		{FromY: -99, Plant: &features.Plant{Blocks: []string{"tin"}, Rarity: 1, Submerged: true}},
	}
	tin, err := stored.BlockWithID("tin")
	check(t, err)
	err = cells.Preview(rt, stored, "", declared, func(cache *cells.Cache) error {
		column := terrain.BoxOf(terrain.BlockPos{Y: -96}, terrain.BlockPos{Y: -1})
		return cache.Visit(t.Context(), "count", column.Cells(), func(pos terrain.CellPos, cell *terrain.Cell) {
			var found terrain.Mask
			cell.Find(&found, tin)
			if n := found.Count(); (n > 0) != (pos.Y == -3) {
				t.Errorf("the cell %v has %d", pos, n)
			}
		})
	})
	check(t, errors.Join(err, stored.Close()))
}
