package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestMigrationsMakeTheTablesThatTheProgramUses(t *testing.T) {
	var tables []table
	v, err := temporary(t.Context(), func(db *executor) (err error) {
		tables, err = makeEmptyTables(db, formats{newestFormat(), newestFormat()})
		return err
	})
	check(t, err)
	check(t, v.Close())
	if want := append([]table{accountsTable}, worldTables...); !reflect.DeepEqual(tables, want) {
		t.Errorf("got %v, want %v", tables, want)
	}
}

func TestOpeningUpgradesThroughEveryFormat(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := FormatOne(t, url())
		contents, _ := Contents(t, at)
		Scramble(t, at)
		scrambled := open(t, at)
		if _, err := scrambled.Data(""); !errors.As(err, new(*Damage)) {
			t.Errorf("the Go step did not run: %v", err)
		}
		check(t, scrambled.Close())
		KnowTwoMoreFormats(t)
		s := open(t, at)
		check(t, s.Close())
		expectWorld(t, at, contents, len(released)+2)

		fresh := open(t, Location{filepath.Join(t.TempDir(), "new"), at.URL})
		check(t, errors.Join(fresh.Append(someRecords()), fresh.Claim("newcomer", make([]byte, 32))))
		if s.Info().FormatVersion != len(released)+2 || fresh.Info().FormatVersion != len(released)+2 {
			t.Errorf("the formats are %d and %d", s.Info().FormatVersion, fresh.Info().FormatVersion)
		}
		check(t, fresh.Close())
		know(t)
		openingFails(t, at, "from a newer version")
	})
}

func TestUpgradeThatFailsOrIsRefusedLeavesTheOldFormatWhole(t *testing.T) {
	failing := step{sql: "DELETE FROM data", rewrite: func(*executor) error { return errors.New("no good") }}
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := FormatOne(t, url())
		contents, format := Contents(t, at)
		before := Stored(t, at)
		unchanged := func(why string) {
			t.Helper()
			know(t)
			expectWorld(t, at, contents, format)
			if !maps.Equal(Stored(t, at), before) {
				t.Errorf("%s changed what is stored", why)
			}
		}
		for why, m := range map[string]migration{
			"a world's Go step": {world: failing},
			"a shared Go step":  {shared: step{sql: "DELETE FROM accounts", rewrite: failing.rewrite}},
			"bad SQL":           {world: step{sql: "DELETE FROM data; DROP TABLE absent"}},
		} {
			know(t, scrambling, m)
			openingFails(t, at, fmt.Sprintf("cannot upgrade it from format %d to %d", len(released)+1, len(released)+2))
			unchanged(why)
		}

		ctx, interrupt := context.WithCancel(t.Context())
		know(t, scrambling, migration{world: step{rewrite: func(*executor) error {
			interrupt()
			return nil
		}}})
		if _, err := at.Open(ctx, terrain.Recipe{}, nil); err == nil {
			t.Error("an interrupted upgrade went on")
		}
		unchanged("an interrupt")

		KnowTwoMoreFormats(t)
		refusal(t, at, terrain.Recipe{Seed: "another"}, "that cannot change")
		unchanged("a wrong seed")
	})
}

// TestUpgradeToBeKilled is the other process of the next test. It stops part of the way through.
func TestUpgradeToBeKilled(t *testing.T) {
	at := Location{os.Getenv("TERRACE_TEST_WORLD"), os.Getenv("TERRACE_TEST_STORE")}
	if at.Dir == "" {
		return
	}
	know(t, scrambling, migration{world: step{rewrite: func(db *executor) error {
		// This is more than SQLite's cache holds, so some of it reaches the disk.
		if err := db.put(dataTable, row{[]byte("large"), make([]byte, 8<<20)}); err != nil {
			return err
		}
		fmt.Println("half way")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return errors.New("it was not killed")
	}}})
	open(t, at)
}

func TestKilledUpgradeLeavesTheOldFormatWhole(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := FormatOne(t, url())
		contents, format := Contents(t, at)
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestUpgradeToBeKilled$")
		child.Env = append(os.Environ(), "TERRACE_TEST_WORLD="+at.Dir, "TERRACE_TEST_STORE="+at.URL)
		_, err1 := child.StdinPipe()
		out, err2 := child.StdoutPipe()
		check(t, errors.Join(err1, err2, child.Start()))
		said, _ := bufio.NewReader(out).ReadString('\n')
		check(t, child.Process.Kill())
		_ = child.Wait() // it says that it was killed
		if said != "half way\n" || at.URL == "" && !hasLog(filepath.Join(at.Dir, databaseFile)) {
			t.Fatalf("the upgrade wrote nothing: %q", said)
		}
		expectWorld(t, at, contents, format)

		if at.URL != "" {
			query(t, at.URL, "UPDATE terrace.worlds SET expires = 'epoch'") // in place of a wait for the lease
		}
		KnowTwoMoreFormats(t)
		check(t, open(t, at).Close())
		expectWorld(t, at, contents, len(released)+2)
	})
}

func TestReadingLeavesTheLogOfACrashAsItIs(t *testing.T) {
	live, crashed := Location{Dir: t.TempDir()}, Location{Dir: filepath.Join(t.TempDir(), "crashed")}
	check(t, open(t, live).Append(someRecords()))
	check(t, os.CopyFS(crashed.Dir, os.DirFS(live.Dir)))
	contents, format := Contents(t, live)
	before := Stored(t, crashed)
	KnowTwoMoreFormats(t)
	expectWorld(t, crashed, contents, format)
	if !hasLog(filepath.Join(crashed.Dir, databaseFile)) || !maps.Equal(Stored(t, crashed), before) {
		t.Error("its files have changed")
	}
}

func TestDescribingAndBackingUpRunNoStepOnTheWorld(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at, backup := FormatOne(t, url()), Location{Dir: t.TempDir()}
		contents, format := Contents(t, at)
		know(t, migration{world: step{rewrite: func(*executor) error { return errors.New("no good") }}})
		info, err := at.Describe(t.Context())
		if err != nil || info.FormatVersion != format || info.Recipe.Seed == "" {
			t.Errorf("got %+v, %v", info, err)
		}
		_, err = Copy(t.Context(), at, backup)
		check(t, err)
		if _, err := at.Read(t.Context()); err == nil || !strings.Contains(err.Error(), "no good") {
			t.Errorf("reading gave %v", err)
		}
		know(t)
		expectWorld(t, backup, contents, format)
	})
}

func TestOldWorldBesideAnUpgradedOneIsReadAndBackedUp(t *testing.T) {
	worldOnly := []migration{{world: scrambling.world}, {world: unscrambling.world}}
	for _, c := range []struct {
		why   string
		more  []migration
		later int // how much later a format the backup is in
	}{
		{"the shared tables are the same", worldOnly, 0},
		{"the shared tables have changed", []migration{scrambling, unscrambling}, 2},
	} {
		at, backup := FormatOne(t, newDatabase(t)), Location{Dir: t.TempDir()}
		contents, format := Contents(t, at)
		know(t, c.more...)
		beside := Location{"beside", at.URL}
		_, err1 := Copy(t.Context(), at, beside) // that upgrades the shared tables, which it also reads
		_, err2 := Copy(t.Context(), at, backup)
		check(t, errors.Join(err1, err2))
		t.Log(c.why)
		expectWorld(t, beside, contents, len(released)+2)
		expectWorld(t, at, contents, format)
		expectWorld(t, backup, contents, format+c.later)
	}
}

func TestCopyThatAnUpgradeOvertakesFails(t *testing.T) {
	at := FormatOne(t, newDatabase(t))
	early, err := at.view(t.Context())
	check(t, err)
	// To a transaction that began earlier, a table that is rewritten like this is empty.
	know(t, migration{world: step{sql: "ALTER TABLE places ALTER x TYPE NUMERIC"}})
	check(t, open(t, at).Close())
	err = early.fillFolder(t.Context(), at.Dir, t.TempDir())
	check(t, early.Close())
	if err == nil || !strings.Contains(err.Error(), "upgraded while it was being read") {
		t.Errorf("got %v", err)
	}
}

func TestFormatOneGainsAModeAndTheTimesOfBans(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := FormatOne(t, url())
		contents, _ := Contents(t, at)
		if at.URL != "" { // a copy into a database is upgraded on its way
			query(t, at.URL, "ALTER TABLE terrace.accounts DROP ban_ms, DROP ban_until_ms, DROP ban_by, "+
				"DROP ban_key, DROP ban_address, DROP muted_until_ms, DROP rank, DROP mode, DROP mod_privileges")
			query(t, at.URL, "ALTER TABLE terrace_1.world DROP mode, DROP forgotten_ms, DROP last_batch, DROP base")
			query(t, at.URL, "DROP TABLE terrace_1.base")
			query(t, at.URL, "ALTER TABLE terrace_1.places DROP seen_ms, DROP address")
			query(t, at.URL, "UPDATE terrace.format SET version = 1")
			query(t, at.URL, "UPDATE terrace.worlds SET format = 1")
		}
		expectWorld(t, at, contents, 1)
		s := open(t, at)
		expectWorld(t, at, contents, 2)
		banning := s.ChangeAccount("eve", func(a *Account) error {
			a.SetBan(Ban{Banned: true, BanReason: "rude"})
			return nil
		})
		check(t, errors.Join(banning, s.SaveMode("survival"), s.Close()))
		s = open(t, at)
		mallory, err1 := s.Account("mallory")
		latest, err2 := s.LatestBans(9)
		check(t, errors.Join(err1, err2))
		if s.Info().Mode != "survival" || !mallory.Banned || len(latest) != 1 || latest[0].BanReason != "rude" {
			t.Errorf("got %+v, %+v and %+v", s.Info(), mallory, latest)
		}
		if !mallory.BanKey.Equal(mallory.Key) {
			t.Errorf("the old ban is on the key %x, and the name has %x", mallory.BanKey, mallory.Key)
		}
	})
}
