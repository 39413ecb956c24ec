package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/testkit/services"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, at Location) *database {
	t.Helper()
	s, err := at.Open(t.Context(), terrain.Recipe{}, nil)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s.(*database)
}

func refusal(t *testing.T, at Location, recipe terrain.Recipe, want string) {
	t.Helper()
	_, err := at.Open(t.Context(), recipe, nil)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), services.Password) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// TestBothStores holds SQLite and PostgreSQL to the same behaviour.
func TestBothStores(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, newURL func() string) {
		url := newURL()
		for name, test := range map[string]func(*testing.T, Location){
			"reopening": everythingIsThereAfterReopening,
			"refusals":  refusesASecondProcessAnotherSeedAndANewerFormat,
			"version":   keepsAnOlderVersionOfItsGenerator,
			"failure":   failedAppendLeavesNothing,
			"staging":   stagedChangesAreWholeOrAbsent,
			"data":      dataIsFoundByPrefix,
			"accounts":  accountsIgnoreLetterCase,
			"copy":      copyIsOneMoment,
		} {
			t.Run(name, func(t *testing.T) {
				test(t, Location{filepath.Join(t.TempDir(), "my wörld #1?%20", name+"';--"), url})
			})
		}
	})
}

func bulk(x int32) terrain.Change {
	cell := terrain.NewCell(terrain.Keep)
	cell.Set(1, 2, 3, 13)
	change := &terrain.BulkChange{Before: cell.Pack(), After: cell.Pack()}
	return terrain.Change{At: terrain.BlockPos{X: x}, Bulk: change}
}

func someRecords() []Record {
	single := terrain.Change{At: terrain.BlockPos{X: -33}, Before: 2, After: 3}
	return []Record{
		{Revision: 1, Time: time.UnixMilli(5), Author: "ada", Changes: []terrain.Change{single}},
		{Revision: 2, Time: time.UnixMilli(6), Changes: []terrain.Change{bulk(0), {Before: 4}}},
	}
}

func everythingIsThereAfterReopening(t *testing.T, at Location) {
	s, records := open(t, at), someRecords()
	patch := Patch{Pos: terrain.CellPos{X: -2, Y: 7}, Cell: bulk(0).Bulk.After, Outline: &Outline{Placed: 1, Block: 13}}
	place := Place{Pos: [3]int64{1, -2 << 44, 3}, Yaw: -4, Flying: true}
	check(t, errors.Join(s.Append(records), s.Fold([]Patch{patch}, 1)))
	check(t, errors.Join(s.SaveState(map[string]Place{"ada": place}, 77), s.Close()))

	seed := s.Info().Recipe.Seed
	s = open(t, at)
	var history, recent []Record
	unfolded, err1 := s.Unfolded()
	patches, err2 := s.Patches(patch.Pos.Column())
	outlines, err3 := s.Outlines(terrain.BoxOf(patch.Pos.Origin(), patch.Pos.Origin()))
	got, err4 := s.Place("ADA")
	check(t, errors.Join(err1, err2, err3, err4,
		s.History(terrain.CellPos{X: -2}, func(r Record) bool { history = append(history, r); return true }),
		s.Recent(time.UnixMilli(6), func(r Record) bool { recent = append(recent, r); return true })))
	logged := reflect.DeepEqual(unfolded, records[1:]) && reflect.DeepEqual(recent, records[1:])
	if !logged || !reflect.DeepEqual(history[len(history)-1], records[0]) ||
		!reflect.DeepEqual(patches[0].Cell, patch.Cell) || *outlines[0].Outline != *patch.Outline || *got != place {
		t.Errorf("got %+v, %+v, %+v, %+v, %+v, %+v", unfolded, recent, history, patches, outlines, got)
	}
	if info := s.Info(); info.Revision != 2 || info.DayTick != 77 || info.Recipe.Seed != seed || seed == "" {
		t.Errorf("info is %+v", info)
	}
}

func refusesASecondProcessAnotherSeedAndANewerFormat(t *testing.T, at Location) {
	s := open(t, at)
	refusal(t, at, terrain.Recipe{}, "process "+strconv.Itoa(os.Getpid()))
	check(t, s.Close())
	refusal(t, at, terrain.Recipe{Seed: "another"}, "that cannot change")
	refusal(t, at, terrain.Recipe{Generator: "flat"}, "that cannot change")
	refusal(t, at, terrain.Recipe{Version: 1}, "version 2 of the hills generator, and that cannot change")
	s = open(t, at)
	check(t, errors.Join(s.write(func(db *executor) error {
		if at.URL == "" {
			return db.exec("PRAGMA user_version = 99")
		}
		return db.exec("UPDATE worlds SET format = 99 WHERE name = ?", at.Name())
	}), s.Close()))
	refusal(t, at, terrain.Recipe{}, "format 99")
}

func keepsAnOlderVersionOfItsGenerator(t *testing.T, at Location) {
	for _, recipe := range []terrain.Recipe{{Version: 1}, {}, {Generator: "hills"}, {Generator: "hills", Version: 1}} {
		s, err := at.Open(t.Context(), recipe, nil)
		check(t, err)
		if version := s.Info().Recipe.Version; version != 1 {
			t.Errorf("opened with %+v, it has version %d", recipe, version)
		}
		check(t, s.Close())
	}
}

func failedAppendLeavesNothing(t *testing.T, at Location) {
	s, records := open(t, at), someRecords()
	records[0].Data, records[1].Data = []Datum{{"a", []byte("b")}}, []Datum{{Key: ""}}
	if s.Append(records) == nil || s.Append([]Record{records[0], records[0]}) == nil {
		t.Fatal("an empty key was saved, or a revision twice")
	}
	value, _ := s.Datum("a")
	if records, err := s.Unfolded(); len(records) != 0 || value != nil || err != nil {
		t.Errorf("got %v, %q, %v", records, value, err)
	}
}

func stagedChangesAreWholeOrAbsent(t *testing.T, at Location) {
	var changes []terrain.Change
	for x := range int32(3 * stageCells) {
		changes = append(changes, bulk(x*terrain.CellSize))
	}
	s := open(t, at)
	_, err := s.Stage(t.Context(), "lost", changes)
	check(t, errors.Join(err, s.Close()))
	s = open(t, at)
	staged, err := s.Stage(t.Context(), "ada", changes)
	check(t, errors.Join(err, s.Append(someRecords()[:1])))
	check(t, s.Append([]Record{{Revision: 2, Author: "ada", Staged: staged}}))
	records, err := s.Unfolded()
	if err != nil || len(records) != 2 || !reflect.DeepEqual(records[1].Changes, changes) {
		t.Errorf("got %d records, %v", len(records), err)
	}
}

func dataIsFoundByPrefix(t *testing.T, at Location) {
	s, kept := open(t, at), []Datum{{"a/%", []byte{}}, {"a/я\x00", []byte{0, 255}}}
	others := []Datum{{"a", []byte("x")}, {"a/gone", []byte("x")}, {"a0", []byte("x")}}
	check(t, errors.Join(
		s.Append([]Record{{Revision: 1, Data: append(others, kept...)}}),
		s.Append([]Record{{Revision: 2, Data: []Datum{{Key: "a/gone"}}}})))
	if data, err := s.Data("a/"); err != nil || !reflect.DeepEqual(data, kept) {
		t.Errorf("got %q, %v", data, err)
	}
}

func accountsIgnoreLetterCase(t *testing.T, at Location) {
	s, key := open(t, at), make([]byte, 32)
	check(t, errors.Join(s.ChangeAccount("zoë", func(a *Account) error {
		a.Banned, a.BanReason, a.Granted = true, "'; DROP TABLE accounts", 3
		return nil
	}), s.Claim("Zoë", key), s.Claim("ZOË", key)))
	want := Account{Name: "Zoë", Key: key, Granted: 3, Ban: Ban{Banned: true, BanReason: "'; DROP TABLE accounts"}}
	got, err := s.Account("zOË")
	claiming := s.Claim("zoë", []byte("another key"))
	if err != nil || !reflect.DeepEqual(got, want) || !errors.Is(claiming, ErrNameTaken) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func copyIsOneMoment(t *testing.T, at Location) {
	s, records := open(t, at), someRecords()
	check(t, s.Append(records[:1]))
	moment, err := at.Read(t.Context())
	check(t, errors.Join(err, s.Append(records[1:])))
	early, err := moment.Unfolded()
	check(t, errors.Join(err, moment.Close()))

	folder := Location{Dir: filepath.Join(t.TempDir(), "there")}
	back := Location{filepath.Join(t.TempDir(), "back"), at.URL}
	_, err1 := Copy(t.Context(), at, folder)
	_, err2 := Copy(t.Context(), folder, back)
	check(t, errors.Join(err1, err2))
	copied := open(t, back)
	all, err := copied.Unfolded()
	ours, _ := s.Key()
	theirs, _ := copied.Key()
	if err != nil || len(early) != 1 || !reflect.DeepEqual(all, records) || !ours.Equal(theirs) {
		t.Errorf("the moment has %v, and the copy %v: %v", early, all, err)
	}
	if _, err := Copy(t.Context(), folder, back); err == nil {
		t.Error("a world was overwritten")
	}
}

func TestOwnerThatLostItsLeaseCannotWrite(t *testing.T) {
	at := Location{"w", newDatabase(t)}
	old := open(t, at)
	// As if it had been frozen while its lease ran out, and another had taken it.
	alter(t, old, "UPDATE worlds SET fence = fence + 1, expires = 'epoch'")
	next := open(t, at)
	writes := []error{
		old.Append(someRecords()), old.SaveState(nil, 1), old.Fold(nil, 1), old.Claim("a", make([]byte, 32)),
	}
	for _, err := range writes {
		if !errors.Is(err, errLost) {
			t.Errorf("got %v", err)
		}
	}
	<-old.Lost()
	check(t, next.Append(someRecords()))
}

func TestPasswordIsInNoError(t *testing.T) {
	for _, url := range []string{
		"postgres://a:%s@127.0.0.1:1/db",
		"postgres://a:%s/x@127.0.0.1:1/db",
		"postgres://a:%s@[/db",
		"mysql://a:%s@127.0.0.1:1",
		"postgres://127.0.0.1:1/?password=%s&sslmode=x",
	} {
		refusal(t, Location{"w", fmt.Sprintf(url, services.Password)}, terrain.Recipe{}, "cannot open")
		refusal(t, Location{Dir: fmt.Sprintf(url, services.Password)}, terrain.Recipe{}, "--store")
	}
}

func FuzzBlobs(f *testing.F) {
	var n blockNames
	n.use(nil)
	f.Add(n.encodeCell(bulk(0).Bulk.After), 3)
	_ = n.paginate(someRecords(), func(p page) error {
		f.Add(p.blob[:len(p.blob)-4], 9)
		return nil
	})
	column := n.encodeBaseColumn(BaseColumn{Tints: []byte{1, 64}, Cells: []BaseCell{{Y: -2, Cell: bulk(0).Bulk.After}}})
	f.Add(column[:len(column)-4], 5)
	f.Fuzz(func(t *testing.T, body []byte, flip int) {
		blob := seal(slices.Clone(body))
		if cell := n.decodePatch(blob); len(cell.Palette) > 0 && string(n.encodeCell(cell)) != string(body) {
			t.Fatalf("%x does not come back", blob)
		}
		n.decodePage(blob, stamp{})
		n.soundBaseColumn(terrain.ColumnPos{}, blob)
		blob[uint(flip)%uint(len(blob))] ^= 1
		_, page := n.decodePage(blob, stamp{})
		_, base := n.decodeBaseColumn(terrain.ColumnPos{}, blob)
		if _, outline := n.decodeOutline(blob); page || base || outline || n.decodePatch(blob).Palette != nil {
			t.Fatalf("damage to %x is not noticed", blob)
		}
	})
}
