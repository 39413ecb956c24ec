package store

import (
	"crypto/ed25519"
	"errors"
	"testing"
	"time"

	"terrace.example/terrace/terrain"
)

func TestPruningLeavesNewerAndUnfoldedRecordsAndASoundLog(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		at := Location{Dir: t.TempDir(), URL: url()}
		s, began := open(t, at), time.Now().Add(-time.Hour)
		for revision := range Revision(4) {
			r := Record{Revision: revision + 1, Time: began.Add(time.Duration(revision) * time.Minute)}
			for i := range int32(20_000) { // several pages
				r.Changes = append(r.Changes, terrain.Change{At: terrain.BlockPos{X: i}, After: 1})
			}
			check(t, s.Append([]Record{r}))
		}
		check(t, errors.Join(s.Fold(nil, 2), s.Forget(began.Add(150*time.Second))))
		for more := true; more; {
			var err error
			more, err = s.PruneLog()
			check(t, err)
		}
		check(t, s.Close())
		s = open(t, at)
		oldest := Revision(0)
		check(t, s.History(terrain.CellPos{}, func(r Record) bool {
			oldest = r.Revision
			return true
		}))
		unfolded, err := s.Unfolded()
		check(t, err)
		if oldest != 4 || len(unfolded) != 2 {
			t.Errorf("the history goes back to revision %d, and %d records are unfolded", oldest, len(unfolded))
		}
		snapshot, err := at.Read(t.Context())
		check(t, err)
		changes := 0
		_, err = snapshot.Verify(t.Context(), Inspector{
			Damage: func(d *Damage) { t.Error(d) },
			Records: func(records []Record) error {
				changes += len(records[0].Changes)
				return nil
			},
		})
		check(t, errors.Join(err, snapshot.Close()))
		if changes != 40_000 {
			t.Errorf("%d changes are left in the log", changes)
		}
	})
}

func TestBansAndNamesakesAreFoundByKeyAndAddress(t *testing.T) {
	OnBothEngines(t, func(t *testing.T, url func() string) {
		s, key := open(t, Location{Dir: t.TempDir(), URL: url()}), make(ed25519.PublicKey, ed25519.PublicKeySize)
		banning := s.ChangeAccount("eve", func(a *Account) error {
			a.SetBan(Ban{Banned: true, BanKey: key, BanAddress: "192.0.2.1"})
			return nil
		})
		places := map[string]Place{"eve": {Address: "192.0.2.1"}, "alt": {}}
		check(t, errors.Join(banning, s.Claim("eve", key), s.Claim("alt", key), s.SaveState(places, 0)))
		bans, err := s.BansOn([]ed25519.PublicKey{key, {1}}, []string{"", "192.0.2.1", "192.0.2.2"})
		check(t, err)
		byKey, byAddress, err := s.Namesakes(key, "192.0.2.1")
		check(t, err)
		noKey, noAddress, err := s.Namesakes(nil, "")
		check(t, err)
		if len(bans) != 2 || len(byKey) != 2 || len(byAddress) != 1 || len(noKey)+len(noAddress) != 0 {
			t.Errorf("got %v; %v and %v; %v and %v", bans, byKey, byAddress, noKey, noAddress)
		}
	})
}

func TestDiscardedBatchsNumberIsNotUsedAgainOnceAllIsPruned(t *testing.T) {
	at := Location{Dir: t.TempDir()}
	s := open(t, at)
	edit := func(x int32) []terrain.Change { return []terrain.Change{{At: terrain.BlockPos{X: x}, After: 1}} }
	_, err := s.Stage(t.Context(), "", edit(100))
	check(t, err)
	staged, err := s.Stage(t.Context(), "", edit(200))
	check(t, err)
	old := Record{Revision: 1, Time: time.Now().Add(-time.Hour), Staged: staged}
	check(t, errors.Join(s.Append([]Record{old}), s.Fold(nil, 1), s.Forget(time.Now().Add(-time.Minute))))
	_, err = s.PruneLog()
	check(t, errors.Join(err, s.Close()))
	check(t, open(t, at).Append([]Record{{Revision: 2, Time: time.Now(), Changes: edit(300)}}))
	snapshot, err := at.Read(t.Context())
	check(t, err)
	ignore := func([]Record) error { return nil }
	_, err = snapshot.Verify(t.Context(), Inspector{Damage: func(d *Damage) { t.Error(d) }, Records: ignore})
	check(t, errors.Join(err, snapshot.Close()))
}
