package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/testkit/services"
)

var flatSurvival = []string{"--generator", "flat", "--mode", "survival"}

// awaitNoJourneys returns once a world has nothing saved of any journey.
func awaitNoJourneys(t *testing.T, srv *process, at store.Location) {
	for {
		world, err := at.Read(t.Context())
		check(t, err)
		left, err := world.Data("travel/")
		check(t, errors.Join(err, world.Close()))
		if len(left) == 0 {
			return
		}
		srv.ask("status")
	}
}

func TestThingsTravelOnceThoughTheAnswerToACommitIsLost(t *testing.T) {
	t.Parallel()
	db, bus := services.Postgres(t), services.NATS(t)
	link := services.NewLink(t, db)
	flags := append([]string{"--nats", bus.URL, "--store", link.URL + "?sslmode=disable"}, flatSurvival...)
	lobby, address := serve(t, "lobby", flags...)
	wilds, _ := serve(t, "wilds", flags...)
	a := join(t, address, "a")
	lobby.expect("give a gold_ingot 64", "ok")
	lobby.awaitAnswer("worlds", "ok lobby (1); wilds (0)")

	trap := link.TrapCommit("travel/out/")
	lobby.send("send a wilds")
	<-trap.Caught
	for range 40 { // two seconds, in which the outbox is looked at
		a.line()
	}
	trap.Break()
	if answer := lobby.line(); !strings.Contains(answer, "may or may not") {
		t.Errorf("the sender was told %q", answer)
	}

	trap = link.TrapCommit("travel/receipt/")
	lobby.send("send a wilds")
	<-trap.Caught
	trap.Break()
	if answer := lobby.line(); !strings.Contains(answer, "is on its way") {
		t.Errorf("the sender was told %q", answer)
	}
	awaitNoJourneys(t, lobby, store.Location{Dir: "lobby", URL: db.URL})
	lobby.expect("send a wilds", "ok")
	wilds.awaitAnswer("list", "ok a")
	awaitNoJourneys(t, wilds, store.Location{Dir: "wilds", URL: db.URL})
	wilds.expect("give a coal", "ok")
	o := a.until(func(o *bot.Observation) bool { return count(o, "coal") == 1 })
	if gold := count(o, "gold_ingot"); gold != 64 {
		t.Errorf("64 set out, and %d arrived", gold)
	}
}

func TestNobodyTravelsToANameThatTwoWorldsHave(t *testing.T) {
	t.Parallel()
	flags := append([]string{"--nats", services.NATS(t).URL}, flatSurvival...)
	lobby, address := serve(t, filepath.Join(t.TempDir(), "lobby"), flags...)
	first, _ := serve(t, filepath.Join(t.TempDir(), "world"), flags...)
	second, _ := serve(t, filepath.Join(t.TempDir(), "world"), flags...)
	a := join(t, address, "a")
	lobby.expect("give a coal 50", "ok")
	lobby.awaitAnswer("worlds", "ok lobby (1); world (0); world (0)")
	lobby.expect("send a world", `error 2 worlds are called "world"; their hosts must rename all but one`)
	second.awaitLog("event=name_clash")
	second.expect("stop", "ok")
	lobby.awaitAnswer("worlds", "ok lobby (1); world (0)")
	lobby.expect("send a world", "ok")
	first.awaitAnswer("list", "ok a")
	first.expect("give a brick", "ok")
	a.until(func(o *bot.Observation) bool { return count(o, "brick") == 1 && count(o, "coal") == 50 })
}

func TestDatabaseIsTheTruthAboutAccountsWhateverNATSLoses(t *testing.T) {
	t.Parallel()
	db, bus := services.Postgres(t), services.NATS(t)
	flags := append([]string{"--nats", bus.URL}, flatSurvival...)
	shared := append([]string{"--store", db.URL}, flags...)
	lobby, _ := serve(t, "lobby", shared...)
	wilds, address := serve(t, "wilds", shared...)
	apart, _ := serve(t, filepath.Join(t.TempDir(), "apart"), flags...)
	lobby.expect("grant a admin", "ok")
	lobby.expect("ban eve", "ok")
	apart.awaitAnswer("bans", "ok eve")
	a := join(t, address, "a")

	bus.Stop()
	lobby.expect("revoke a admin", "ok")
	a.event(func(e bot.Event) bool { return e.Text == "your privileges are now: build" })
	lobby.expect("unban eve", "ok")
	lobby.expect("stop", "ok")
	lobby.finish()
	lobby, _ = serve(t, "lobby", shared...)
	apart.expect("ban mallory", "ok")

	bus.Start()
	for _, srv := range []*process{apart, wilds, lobby} {
		srv.awaitAnswer("bans", "ok mallory")
	}
}

func TestEditWhoseCommitIsCutOffByAFailoverIsReportedAsUnknown(t *testing.T) {
	t.Parallel()
	db := services.Postgres(t)
	link := services.NewLink(t, db)
	owner, _ := serve(t, "w", "--generator", "flat", "--store", link.URL+"?sslmode=disable")
	standby := start(t, "terraced", append([]string{"serve", "--world", "w", "--store", db.URL}, onLoopback...)...)
	owner.expect("setblock 1 5 1 brick", "ok")
	trap := link.TrapCommit("lamp") // a block's name is saved with its first use
	owner.send("setblock 2 5 2 lamp")
	<-trap.Caught
	link.Close()
	if answer := owner.line(); !strings.HasPrefix(answer, "error the edit may or may not have been saved") {
		t.Errorf("the owner said %q", answer)
	}
	standby.address()
	standby.expect("getblock 1 5 1", "ok brick")
	standby.expect("getblock 2 5 2", "ok lamp")
}

func TestTravellerWhomAModRefusesStaysWithTheirThings(t *testing.T) {
	t.Parallel()
	flags, club := append([]string{"--nats", services.NATS(t).URL}, flatSurvival...), filepath.Join(t.TempDir(), "club")
	const doorman = `terrace.before("join", function() return false, "members only" end)`
	check(t, os.CopyFS(club, fstest.MapFS{"mods/doorman/init.lua": {Data: []byte(doorman)}}))
	lobby, address := serve(t, filepath.Join(t.TempDir(), "lobby"), flags...)
	there, _ := serve(t, club, flags...)
	a := join(t, address, "a")
	lobby.expect("give a coal 50", "ok")
	lobby.awaitAnswer("worlds", "ok club (0); lobby (1)")
	lobby.expect("send a club", "error the world club says: members only")
	there.expect("resetkey a", "error no key has the name a")
	lobby.expect("give a brick", "ok")
	a.until(func(o *bot.Observation) bool { return count(o, "brick") == 1 && count(o, "coal") == 50 })
}
