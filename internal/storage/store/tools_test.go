package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func startRuntime(t *testing.T) *runtime.Runtime {
	rt := runtime.New(runtime.Config{})
	t.Cleanup(func() { _ = rt.Close() })
	return rt
}

// toolsSay returns what check, stats and map make of a world.
func toolsSay(t *testing.T, rt *runtime.Runtime, at store.Location) string {
	t.Helper()
	report, err := repair.Check(t.Context(), at)
	if err != nil || !report.OK || report.Cells == 0 {
		t.Fatalf("the check gave %+v, %v", report, err)
	}
	world, err := at.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var edited terrain.BlockPos
	said := fmt.Sprint(report)
	err = errors.Join(world.Recent(time.Time{}, func(r store.Record) bool {
		if len(r.Changes) > 0 {
			edited = r.Changes[0].At
		}
		return len(r.Changes) == 0
	}), cells.Use(rt, world, "", func(cache *cells.Cache) error {
		box := terrain.BoxOf(edited.Offset(-20, -20, -20), edited.Offset(20, 20, 20))
		stats, err := survey.Count(t.Context(), cache, game.BuiltIn(), box)
		if err != nil {
			return err
		}
		picture, _, err := survey.Map(t.Context(), cache, edited, 32)
		if err == nil {
			said += fmt.Sprint(stats.Hash, stats.Blocks, crc32.ChecksumIEEE(picture.Pix))
		}
		return err
	}), world.Close())
	if err != nil {
		t.Fatal(err)
	}
	return said
}

func TestToolsThatOnlyReadLeaveAnOlderFormatAsItIs(t *testing.T) {
	rt := startRuntime(t)
	store.OnBothEngines(t, func(t *testing.T, url func() string) {
		at := store.FormatOne(t, url())
		said := toolsSay(t, rt, at)
		contents, _ := store.Contents(t, at)
		for _, scrambled := range []bool{false, true} {
			if scrambled {
				store.Scramble(t, at)
			}
			old, err := at.Describe(t.Context())
			before, backup := store.Stored(t, at), store.Location{Dir: t.TempDir()}
			store.KnowTwoMoreFormats(t)
			if got := toolsSay(t, rt, at); err != nil || got != said {
				t.Errorf("in format %d they say %s, %v; want %s", old.FormatVersion, got, err, said)
			}
			if _, err := store.Copy(t.Context(), at, backup); err != nil {
				t.Fatal(err)
			}
			if got, format := store.Contents(t, backup); got != contents || format != old.FormatVersion {
				t.Errorf("the backup of format %d differs, or is in format %d", old.FormatVersion, format)
			}
			if !maps.Equal(store.Stored(t, at), before) {
				t.Errorf("a world in format %d was changed", old.FormatVersion)
			}
		}
	})
}

func TestDamageInAnOlderFormatIsFoundAndRepaired(t *testing.T) {
	rt := startRuntime(t)
	for what, c := range map[string]struct {
		statement string
		// ruin is a table or an index whose first page is overwritten.
		ruin string
	}{
		"a blob":   {statement: "UPDATE patches SET patch = x'00' WHERE lod = 0"},
		"a table":  {ruin: "patches"},
		"an index": {ruin: "sqlite_autoindex_data_1"}, // a copy would not have the damage
	} {
		t.Run(what, func(t *testing.T) {
			at := store.FormatOne(t, "")
			want, err := repair.Check(t.Context(), at)
			if err != nil {
				t.Fatal(err)
			}
			store.Scramble(t, at)
			spoil(t, filepath.Join(at.Dir, "world.db"), c.statement, c.ruin)
			store.KnowTwoMoreFormats(t)
			if found, err := repair.Check(t.Context(), at); err != nil || found.OK {
				t.Fatalf("the check gave %+v, %v", found, err)
			}
			got, err := repair.Repair(t.Context(), rt, at)
			if err != nil || !got.OK || got.Lost != nil || got.Cells != want.Cells || got.Changes != want.Changes {
				t.Errorf("the repair gave %+v, %v; want %+v", got, err, want)
			}
		})
	}
}

// spoil runs a statement on a SQLite file, or overwrites the first page of a table or an index.
func spoil(t *testing.T, path, statement, ruin string) {
	t.Helper()
	const pageSize = 4096
	var page int64
	pool, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	if ruin == "" {
		_, err = pool.ExecContext(t.Context(), statement)
	} else {
		err = pool.QueryRowContext(t.Context(), "SELECT rootpage FROM sqlite_schema WHERE name = ?", ruin).Scan(&page)
	}
	if err := errors.Join(err, pool.Close()); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if ruin != "" {
		clear(data[(page-1)*pageSize : page*pageSize])
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}
