package store

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/testkit/services"
	"terrace.example/terrace/terrain"
)

// lasting calls a function until its error is not one that passes. The test's own timeout bounds it.
func lasting(try func() error) error {
	for {
		if err := try(); !errors.Is(err, ErrAway) {
			return err
		}
		time.Sleep(pollEvery / 5)
	}
}

func edit(revision Revision) []Record {
	change := terrain.Change{At: terrain.BlockPos{Y: int32(revision)}, After: 2}
	return []Record{{Revision: revision, Changes: []terrain.Change{change}}}
}

// pair returns a world in a database whose URL names a primary and then its replica.
func pair(primary, replica *services.Service) Location {
	return Location{"w", strings.Replace(primary.URL, primary.Address, primary.Address+","+replica.Address, 1)}
}

// opening opens a world as a server does, and tells why it waits for the database.
func opening(t *testing.T, at Location) (away chan string, opened chan Store) {
	away, opened = make(chan string, 99), make(chan Store, 1)
	go func() {
		standby := &Standby{Waiting: func(string) {}, Away: func(why string) { away <- why }}
		s, err := at.Open(t.Context(), terrain.Recipe{}, standby)
		if err != nil {
			t.Error(err)
			close(away)
		}
		opened <- s
	}()
	return away, opened
}

func TestServerWaitsForADatabaseThatIsDownButNotForAWrongPassword(t *testing.T) {
	db := services.Postgres(t)
	db.Stop()
	away, opened := opening(t, Location{"w", db.URL})
	if why := <-away; !strings.Contains(why, "refused") {
		t.Errorf("it waits because %q", why)
	}
	db.Start()
	s := <-opened
	check(t, errors.Join(s.Append(edit(1)), s.Close()))
	wrong := Location{"w", strings.Replace(db.URL, services.Password, "wrong", 1)}
	if _, err := wrong.Open(t.Context(), terrain.Recipe{}, &Standby{}); !strings.Contains(fmt.Sprint(err), "password") {
		t.Errorf("a wrong password gave %v", err)
	}
	secure := Location{"w", db.URL + "?sslmode=require"}
	if _, err := secure.Open(t.Context(), terrain.Recipe{}, &Standby{}); !strings.Contains(fmt.Sprint(err), "sslmode") {
		t.Errorf("asking for TLS that it lacks gave %v", err)
	}
}

func TestCommitWithoutAnAnswerIsUnknownAndIsSeenByNoReader(t *testing.T) {
	link := services.NewLink(t, services.Postgres(t))
	s := furnished(t, Location{"w", link.URL + "?sslmode=disable"})
	asBefore := func(when string) {
		t.Helper()
		var data, each []Datum
		var latest Revision
		check(t, lasting(func() (err error) {
			data, err = s.Data("")
			return err
		}))
		check(t, s.EachDatum("", func(d Datum) bool {
			each = append(each, d)
			return true
		}))
		check(t, s.Recent(time.Time{}, func(r Record) bool {
			latest = max(latest, r.Revision)
			return true
		}))
		if want := []Datum{{"a", []byte("b")}}; !reflect.DeepEqual(data, want) || !reflect.DeepEqual(each, want) {
			t.Errorf("%s, the data are %q and %q", when, data, each)
		}
		if latest != 2 {
			t.Errorf("%s, the log goes up to %d", when, latest)
		}
	}
	doubtful := edit(3)
	doubtful[0].Data = []Datum{{Key: "a"}, {"outbox", []byte("gold")}}
	trap, appended := link.TrapCommit("gold"), make(chan error)
	go func() { appended <- s.Append(doubtful) }()
	<-trap.Caught
	asBefore("while the answer is late")
	trap.Break()
	if err := <-appended; !errors.Is(err, ErrUnanswered) {
		t.Errorf("got %v", err)
	}
	asBefore("once it is lost")
	check(t, s.Append(doubtful))
}

func TestAbandoningEndsAWriteThatTheDatabaseDoesNotAnswer(t *testing.T) {
	link := services.NewLink(t, services.Postgres(t))
	at := Location{"w", link.URL + "?sslmode=disable"}
	s := open(t, at)
	trap, saved := link.TrapCommit("survival"), make(chan error)
	go func() { saved <- s.SaveMode("survival") }()
	<-trap.Caught
	s.Abandon()
	// To wait out its patience would give an unanswered commit instead.
	if err := <-saved; !errors.Is(err, ErrAway) || errors.Is(err, ErrUnanswered) {
		t.Errorf("got %v", err)
	}
	check(t, s.Close())
}

func TestOutageOfThePrimaryLeavesNobodyOnTheReplica(t *testing.T) {
	primary := services.Postgres(t)
	at := pair(primary, services.Replica(t, primary, true))
	s := open(t, at)
	away, opened := opening(t, at)
	primary.Stop()
	<-away
	if err := s.Append(edit(1)); !errors.Is(err, ErrAway) {
		t.Errorf("with only the replica, got %v", err)
	}
	primary.Start()
	check(t, lasting(func() error { return s.Append(edit(1)) }))
	check(t, s.Close())
	standby := <-opened
	check(t, errors.Join(standby.Append(edit(2)), standby.Close()))
}

func TestFailoverGoesOnOnlyIfTheReplicaHasEverything(t *testing.T) {
	for lost, lose := range map[string]func(Store) error{
		"nothing":   func(Store) error { return nil },
		"an append": func(s Store) error { return s.Append(edit(3)) },
		"a fold":    func(s Store) error { return s.Fold(nil, 2) },
	} {
		t.Run("losing "+lost, func(t *testing.T) {
			primary := services.Postgres(t)
			// The URL must name the replica before there is one, so a link stands for it.
			spare := &services.Service{Address: "127.0.0.1:" + services.FreePort()}
			at := pair(primary, spare)
			s := furnished(t, at)
			replica := services.Replica(t, primary, false)
			services.LinkAt(t, spare.Address, replica)
			check(t, lose(s))
			primary.Stop()
			query(t, replica.URL, "SELECT pg_promote()")
			err := lasting(func() error { return s.Append(edit(4)) })
			switch {
			case lost == "nothing":
				check(t, err)
			case strings.Contains(fmt.Sprint(err), "replica that was behind"):
				<-s.Lost()
			default:
				t.Errorf("got %v", err)
			}
			check(t, s.Close())
			if found := verified(t, at); found != "" {
				t.Errorf("the check found %q", found)
			}
		})
	}
}

func TestPgBouncerWorksInSessionModeAndIsNamedInAnyOther(t *testing.T) {
	db := services.Postgres(t)
	session := services.PgBouncer(t, db, "session")
	x, y := furnished(t, Location{"x", session.URL}), open(t, Location{"y", session.URL})
	for name, err := range reads(x) {
		if err != nil {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if data, err := y.Data(""); err != nil || len(data) > 0 {
		t.Errorf("another world has %q, %v", data, err)
	}
	if found := verified(t, Location{"x", session.URL}); found != "" {
		t.Errorf("the check found %q", found)
	}
	openingFails(t, Location{"z", services.PgBouncer(t, db, "transaction").URL}, "pool_mode = session")
}

func TestMistakeInAURLsOptionsIsNamedWithoutThePassword(t *testing.T) {
	const url = "postgres://terrace:" + services.Password + "@127.0.0.1:1/terrace?"
	for options, want := range map[string]string{
		"sslmode=verify-full&sslrootcert=/no/such.pem": "/no/such.pem",
		"sslmode=always":           "sslmode",
		"target_session_attrs=old": "target_session_attrs",
		"connect_timeout=soon":     "connect_timeout",
	} {
		openingFails(t, Location{"w", url + options}, want)
	}
}
