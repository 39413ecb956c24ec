package repair

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// built returns a world with a tower and a wall in it.
func built(t *testing.T, rt *runtime.Runtime) store.Location {
	at := store.Location{Dir: t.TempDir()}
	brick, _ := terrain.BlockNamed("brick")
	tower := terrain.Box{Max: terrain.BlockPos{X: 9, Y: 99, Z: 9}}
	wall := terrain.Box{Min: terrain.BlockPos{X: -900}, Max: terrain.BlockPos{X: -40, Y: 5}}
	for _, box := range []terrain.Box{tower, wall} {
		stored, err := store.Open(at.Dir, terrain.Recipe{Generator: "flat"})
		check(t, err)
		err = history.Offline(rt, stored, world.New(sim.Config{}), func(editor *history.Editor) error {
			_, err := editor.Edit(t.Context(), history.Bulk{Bulk: cells.Fill("ada", box, brick)})
			return err
		})
		check(t, errors.Join(err, stored.Close()))
	}
	return at
}

func digestOf(t *testing.T, at store.Location) uint64 {
	world, err := at.Read(t.Context())
	check(t, err)
	check(t, world.Close())
	return world.Info().Digest
}

func TestDamageIsNamedAndRepairedAndTheOriginalKept(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	defer func() { check(t, rt.Close()) }()
	for damage, want := range map[string]struct{ named, lost string }{
		"UPDATE cells SET patch = x'00' WHERE lod = 0 AND x = 0 AND y = 1": {"cell at 0,32,0, level 0", ""},
		"UPDATE cells SET patch = x'00' WHERE lod = 3":                     {"level 3", ""},
		"UPDATE cells SET outline = x'00' WHERE lod = 4":                   {"outline of the cell", ""},
		"DELETE FROM cells WHERE lod = 0 AND x = 0 AND y = 2":              {"0,64,0 is not what the log says", ""},
		"DELETE FROM history": {"index of the log", ""},
		"UPDATE pages SET changes = x'0102030405' WHERE batch = 1": {"log of edits", "history of edits"},
		"INSERT INTO data VALUES (x'6b', x'0102030405')":           {`data of "k"`, `data of "k"`},
	} {
		at := built(t, rt)
		digest := digestOf(t, at)
		if r, err := Repair(t.Context(), rt, at); err != nil || !r.OK || r.Original != "" {
			t.Fatalf("a sound world gave %+v, %v", r, err)
		}
		db, err := sql.Open("sqlite", filepath.Join(at.Dir, "world.db"))
		check(t, err)
		_, err = db.Exec(damage)
		check(t, errors.Join(err, db.Close()))
		r, err := Repair(t.Context(), rt, at)
		check(t, err)
		lost := strings.Join(r.Lost, "; ")
		named := strings.Contains(strings.Join(r.Damaged, "; "), want.named)
		lostAsWanted := strings.Contains(lost, want.lost) && (want.lost != "" || lost == "")
		if !r.OK || !named || !lostAsWanted || digestOf(t, at) != digest {
			t.Errorf("%s gave %+v", damage, r)
		}
		if original, err := Check(t.Context(), store.Location{Dir: r.Original}); err != nil || original.OK {
			t.Errorf("the original is %+v, %v", original, err)
		}
	}
}

func TestAnyPageOfTheFileMayBeRuined(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	defer func() { check(t, rt.Close()) }()
	const page = 4096
	sound := built(t, rt)
	file, err := os.ReadFile(filepath.Join(sound.Dir, "world.db"))
	check(t, err)
	repaired := 0
	for offset := 0; offset < len(file); offset += page {
		at := store.Location{Dir: t.TempDir()}
		ruined := slices.Concat(file[:offset], bytes.Repeat([]byte{0x55}, page), file[offset+page:])
		check(t, os.WriteFile(filepath.Join(at.Dir, "world.db"), ruined, 0o600))
		r, err := Repair(t.Context(), rt, at)
		switch {
		case err != nil:
			now, _ := os.ReadFile(filepath.Join(at.Dir, "world.db"))
			if !bytes.Equal(now, ruined) || !strings.Contains(err.Error(), "restore a backup") {
				t.Errorf("page %d: %v", offset/page, err)
			}
		case digestOf(t, at) != digestOf(t, sound) && len(r.Lost) == 0:
			t.Errorf("page %d: blocks were lost in silence: %+v", offset/page, r)
		case r.Original != "":
			repaired++
		}
	}
	if repaired < len(file)/page/2 {
		t.Errorf("only %d of %d were repaired", repaired, len(file)/page)
	}
}

func TestDamagedChestIsSavedAsEmptySoThatALandmarksIsNotStockedAgain(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	defer func() { check(t, rt.Close()) }()
	at, key := built(t, rt), contents.ChestKey(terrain.BlockPos{})
	db, err := sql.Open("sqlite", filepath.Join(at.Dir, "world.db"))
	check(t, err)
	_, err = db.Exec("INSERT INTO data VALUES (?, x'0102030405')", []byte(key))
	check(t, errors.Join(err, db.Close()))
	_, err = Repair(t.Context(), rt, at)
	check(t, err)

	repaired, err := at.Read(t.Context())
	check(t, err)
	value, err := repaired.Datum(key)
	check(t, errors.Join(err, repaired.Close()))
	if !bytes.Equal(value, contents.EmptiedChest) {
		t.Errorf("the chest has the value %q", value)
	}
}
