package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/testkit/services"
	"terrace.example/terrace/terrain"
)

var somePatch = Patch{Pos: terrain.CellPos{X: -2}, Cell: bulk(0).Bulk.After, Outline: &Outline{Placed: 1, Block: 13}}

// furnished returns a world with a row in every table.
func furnished(t *testing.T, at Location) *database {
	t.Helper()
	s, records := open(t, at), someRecords()
	records[0].Data = []Datum{{"a", []byte("b")}}
	check(t, errors.Join(
		s.Append(records), s.Fold([]Patch{somePatch}, 1),
		s.SaveState(map[string]Place{"ada": {}}, 0), s.Claim("ada", make([]byte, 32))))
	return s
}

func errorOf[T any](_ T, err error) error { return err }

// reads returns the error of each way to read a furnished world.
func reads(s Store) map[string]error {
	all, origin := func(Record) bool { return true }, somePatch.Pos.Origin()
	return map[string]error{
		"Unfolded":        errorOf(s.Unfolded()),
		"Recent":          s.Recent(time.Time{}, all),
		"History":         s.History(somePatch.Pos, all),
		"Patches":         errorOf(s.Patches(somePatch.Pos.Column())),
		"PatchesAt":       errorOf(s.PatchesAt(somePatch.Pos.Column(), 0)),
		"Outlines":        errorOf(s.Outlines(terrain.BoxOf(origin, origin))),
		"WithoutOutlines": s.WithoutOutlines(0, 1, func([]Patch) error { return nil }),
		"Datum":           errorOf(s.Datum("a")),
		"Data":            errorOf(s.Data("")),
		"Account":         errorOf(s.Account("ada")),
		"Accounts":        errorOf(s.Accounts()),
		"Claim":           s.Claim("ada", make([]byte, 32)),
		"Place":           errorOf(s.Place("ada")),
	}
}

func alter(t *testing.T, s *database, statement string, args ...any) {
	t.Helper()
	check(t, s.write(func(db *executor) error { return db.exec(statement, args...) }))
}

// If a read that fails looked like a world with no edits, the next fold or save would overwrite them.
func TestUnreadableFileIsNeverTakenForAnEmptyWorld(t *testing.T) {
	at := Location{Dir: t.TempDir()}
	check(t, furnished(t, at).Close())
	s := open(t, at)
	path := filepath.Join(at.Dir, databaseFile)
	data, err := os.ReadFile(path)
	check(t, err)
	clear(data[4096:]) // all but the first page
	check(t, os.WriteFile(path, data, 0o600))
	s.engine.(*folder).reader.SetMaxIdleConns(0) // that drops the pages that are cached
	errs := reads(s)
	errs["Edited"] = errorOf(s.Edited(RegionOf(somePatch.Pos.Column())))
	for name, err := range errs {
		if !errors.As(err, new(*Damage)) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestReadsSayThatPostgresIsAway(t *testing.T) {
	server := services.Postgres(t)
	s := furnished(t, Location{"w", server.URL})
	check(t, s.read(s.columns.fill))
	engine := s.engine.(*postgres)
	engine.pool.SetMaxIdleConns(0) // a connection may outlive the server for a moment
	server.Stop()
	errs := reads(s)
	errs["fill"] = s.columns.fill(engine.executor(t.Context(), engine.pool))
	for name, err := range errs {
		if !errors.Is(err, ErrAway) || strings.Contains(err.Error(), services.Password) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	// Land with no edits needs no database, so players can go on exploring.
	region, beside := RegionOf(somePatch.Pos.Column()), somePatch.Pos.Offset(1, 0, 0)
	edited, err1 := s.Edited(region)
	far, err2 := s.Edited(Region{X: 99})
	patches, err3 := s.Patches(beside.Column())
	at, err4 := s.PatchesAt(beside.Column(), 0)
	if err := errors.Join(err1, err2, err3, err4); err != nil || !edited || far || patches != nil || !at[0].Empty() {
		t.Errorf("got %v, %v, %v, %v, %v", edited, far, patches, at, err)
	}
}

func TestDamagedRowSpoilsOnlyItsOwnReadsAndIsNamed(t *testing.T) {
	junk := []byte("junk")
	OnBothEngines(t, func(t *testing.T, url func() string) {
		for _, c := range []struct {
			statement string
			args      row
			fail      string // the reads that must
			named     string
		}{
			{"UPDATE pages SET changes = ?", row{junk}, "Unfolded Recent History", "page 0 of the log"},
			{"DELETE FROM pages", nil, "Unfolded Recent History", "page 0 of the log"},
			{"DELETE FROM history", nil, "", "the index of the log"},
			{"UPDATE data SET value = ?", row{junk}, "Datum Data", `the saved data of "a"`},
			{"UPDATE cells SET outline = ?", row{junk}, "", "the outline"},
			{"UPDATE cells SET region_x = 7", nil, "", "the place of the saved cell"},
			{"UPDATE places SET yaw = 99999", nil, "Place", "a wrong value"},
			{"UPDATE accounts SET granted = -1", nil, "Account Accounts Claim", "a wrong value"},
		} {
			at := Location{t.TempDir(), url()}
			s := furnished(t, at)
			alter(t, s, c.statement, c.args...)
			for name, err := range reads(s) {
				fails := slices.Contains(strings.Fields(c.fail), name)
				if errors.As(err, new(*Damage)) != fails || !fails && err != nil {
					t.Errorf("after %s, %s gave %v", c.statement, name, err)
				}
			}
			if found := verified(t, at); !strings.Contains(found, c.named) {
				t.Errorf("after %s, the check found %q", c.statement, found)
			}
			check(t, s.Close())
		}
	})
}

func verified(t *testing.T, at Location) (found string) {
	t.Helper()
	w, err := at.Read(t.Context())
	check(t, err)
	_, err = w.Verify(t.Context(), Inspector{
		Records: func([]Record) error { return nil },
		Cell:    func(terrain.CellPos) {},
		Damage:  func(d *Damage) { found += d.What + "\n" },
	})
	check(t, errors.Join(err, w.Close()))
	return found
}

func TestDamagedPatchIsNeverTakenForAnUneditedCell(t *testing.T) {
	at := Location{Dir: t.TempDir()}
	s := furnished(t, at)
	alter(t, s, "UPDATE cells SET patch = ?", []byte("junk"))
	patches, err := s.PatchesAt(somePatch.Pos.Column(), 1, 0)
	if err != nil || !patches[0].Empty() || patches[1].Empty() || patches[1].Cell.Unpack(new(terrain.Cell)) == nil {
		t.Errorf("got %+v, %v", patches, err)
	}
	if found := verified(t, at); !strings.Contains(found, DamagedCell(somePatch.Pos).What) {
		t.Errorf("the check found %q", found)
	}
}

func TestWorldWithoutItsEssentialsIsRefused(t *testing.T) {
	for statement, want := range map[string]string{
		"UPDATE world SET version = 9":    "its seed or generator is damaged",
		"DELETE FROM world":               "its seed or generator is damaged",
		"DELETE FROM blocks WHERE id = 0": "its table of block names is damaged",
		"PRAGMA user_version = 0":         "its database holds no world",
	} {
		at := Location{Dir: t.TempDir()}
		s := furnished(t, at)
		alter(t, s, statement)
		check(t, s.Close())
		openingFails(t, at, want)
		_, copying := Copy(t.Context(), at, Location{Dir: t.TempDir()})
		for _, err := range []error{errorOf(at.Read(t.Context())), errorOf(at.Describe(t.Context())), copying} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("after %s: %v", statement, err)
			}
		}
	}
}

// deaf is an engine that loses the answer to one commit, and then stays away until it is told to come back.
type deaf struct {
	engine
	made bool // whether that commit is made all the same
	lost bool
}

func (d *deaf) write(work func(*executor) error) error {
	if d.lost {
		return ErrAway
	}
	d.lost = true
	_ = d.engine.write(func(db *executor) error {
		err := work(db)
		if err == nil && !d.made {
			return ErrAway
		}
		return err
	})
	return unanswered{ErrAway}
}

func TestAppendWhoseAnswerIsLostIsTakenBack(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		for _, made := range []bool{false, true} {
			at := Location{t.TempDir(), url()}
			s := furnished(t, at)
			direct := s.engine
			s.engine = &deaf{engine: direct, made: made}
			doubtful := Record{Revision: 3, Digest: 9, Changes: []terrain.Change{{After: 2}}}
			doubtful.Data = []Datum{{Key: "a"}, {"new", []byte("x")}}
			// Until it is taken back, nothing may be read that it could have changed.
			appending := s.Append([]Record{doubtful})
			if _, err := s.Datum("new"); !errors.Is(appending, ErrAway) || !errors.Is(err, ErrAway) {
				t.Errorf("got %v and %v", appending, err)
			}
			s.engine = direct
			check(t, s.Close())

			s = open(t, at)
			records, err1 := s.Unfolded()
			data, err2 := s.Data("")
			check(t, errors.Join(err1, err2))
			asBefore := reflect.DeepEqual(records, someRecords()[1:]) &&
				reflect.DeepEqual(data, []Datum{{"a", []byte("b")}})
			if info := s.Info(); !asBefore || info.Revision != 2 || info.Digest != 0 {
				t.Errorf("made %v: got %+v, %q, %+v", made, records, data, info)
			}
			check(t, errors.Join(s.Append([]Record{doubtful}), s.Close()))
			if found := verified(t, at); found != "" {
				t.Errorf("made %v: the check found %q", made, found)
			}
		}
	})
}

func TestCopyDoesNotNameTheDatabase(t *testing.T) {
	from, to := Location{Dir: t.TempDir()}, Location{Dir: t.TempDir()}
	open(t, from)
	const settings = "\ufeff'Store' = 'postgres://db'\r\nmotd = '''\r\nstore = a shop'''\r\n"
	check(t, os.WriteFile(filepath.Join(from.Dir, settingsFile), []byte(settings), 0o600))
	_, err := Copy(t.Context(), from, to)
	got, _ := os.ReadFile(filepath.Join(to.Dir, settingsFile))
	if want := "\ufeffmotd = '''\r\nstore = a shop'''\r\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWorldThatCannotBeCreatedGivesAnError(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, databaseFile+walSuffix), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir, terrain.Recipe{}); err == nil || !strings.Contains(err.Error(), "is missing") {
		t.Errorf("got %v", err)
	}
}
