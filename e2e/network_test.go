package e2e

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/testkit/services"
)

func noPassword(t *testing.T, processes ...*process) {
	for _, p := range processes {
		if strings.Contains(p.logged(), services.Password) {
			t.Errorf("a password is in the log:\n%s", p.logged())
		}
	}
}

func TestWorldIsCopiedEitherWayWithTheSameHash(t *testing.T) {
	db := services.Postgres(t)
	t.Chdir(t.TempDir())
	srv, address := serve(t, "island", "--seed", "7")
	join(t, address, "a").kill()
	srv.awaitLog("event=left")
	for _, command := range []string{
		"fill -50 300 -50 50 320 50 brick",
		"setblock 1 2 3 lamp",
		"ban b",
		"grant a fill",
	} {
		srv.ask(command)
	}
	srv.kill()
	hash := func(args ...string) string {
		srv, _ := serve(t, args[0], args[1:]...)
		defer srv.kill()
		return srv.ask("hash") + srv.ask("bans") + srv.ask("privileges a")
	}
	want := hash("island")
	run(t, "world", "copy", "island", db.URL)
	check(t, os.Rename("island", "old"))
	run(t, "world", "check", "island", "--store", db.URL)
	run(t, "world", "copy", db.URL, "back", "--world", "island")
	there, back := hash("island", "--store", db.URL), hash("back")
	if there != want || back != want || !strings.HasSuffix(want, "ok bok build fly fill") {
		t.Errorf("%q became %q, and then %q", want, there, back)
	}
}

func TestStandbyTakesOverFromAKilledAndAFrozenOwner(t *testing.T) {
	t.Parallel()
	db := services.Postgres(t)
	standby := func(port string) *process {
		p := start(t, "terraced", "serve", "--world", "w", "--store", db.URL, "--bind", "127.0.0.1", "--port", port)
		p.awaitLog("event=standby")
		return p
	}
	port := services.FreePort()
	owner, address := serve(t, "w", "--store", db.URL, "--generator", "flat", "--port", port)
	a := join(t, address, "a")
	for i, c := range []struct {
		port   string
		signal syscall.Signal
	}{{port, syscall.SIGKILL}, {"0", syscall.SIGKILL}, {"0", syscall.SIGSTOP}, {"0", syscall.SIGTERM}} {
		next := standby(c.port)
		owner.awaitLog("event=standbys")
		if e := a.do(fmt.Sprintf(`"cmd":"place","at":[2,%d,0],"block":"brick"`, i)); e.Type != "done" {
			t.Fatalf("got %+v", e)
		}
		check(t, owner.cmd.Process.Signal(c.signal))
		began := time.Now()
		next.address()
		t.Logf("after %v, the standby listened in %v", c.signal, time.Since(began))
		a.until(func(o *bot.Observation) bool { return o.Rejoining || c.signal == syscall.SIGTERM })
		next.awaitLog("event=joined")
		a.until(func(o *bot.Observation) bool { return !o.Rejoining && o.Self.OnGround })
		a.awaitBlock(fmt.Sprintf("2,%d,0", i), "brick")
		if c.signal == syscall.SIGSTOP {
			owner.send("setblock 9 9 9 lamp")
			check(t, owner.cmd.Process.Signal(syscall.SIGCONT))
			if rest, _ := io.ReadAll(owner.out); strings.Contains(string(rest), "ok") {
				t.Error("the frozen owner confirmed an edit")
			}
			owner.fails("another node has taken this world over")
			next.expect("getblock 9 9 9", "ok air")
		}
		noPassword(t, owner, next)
		owner = next
	}
}

func count(o *bot.Observation, item string) (n int) {
	for _, s := range o.Self.Inventory {
		if s.Item == item {
			n += int(s.Count)
		}
	}
	return n
}

func TestNetworkSharesChatBansAndPlayersAndOutlivesItsServices(t *testing.T) {
	t.Parallel()
	db, bus := services.Postgres(t), services.NATS(t)
	flags := []string{"--store", db.URL, "--nats", bus.URL, "--generator", "flat", "--mode", "survival"}
	lobby, address := serve(t, "lobby", flags...)
	// This one has a store of its own, so a ban must travel.
	mines, minesAddress := serve(t, filepath.Join(t.TempDir(), "Mines"), flags[2:]...)
	a, b := join(t, address, "a"), join(t, minesAddress, "b")
	lobby.awaitAnswer("worlds", "ok Mines (1); lobby (1)")
	lobby.expect("find B", "ok Mines")
	a.do(`"cmd":"chat","text":"hello"`)
	b.event(func(e bot.Event) bool { return e.From == "a" && e.Text == "hello" })

	lobby.expect("give a brick 70", "ok")
	lobby.expect("send a mine", `error no world called "mine" is running; did you mean "Mines"?`)
	lobby.expect("send a mines", "ok")
	a.until(func(o *bot.Observation) bool { return len(o.Entities) == 1 && count(o, "brick") == 70 })
	mines.awaitAnswer("find a", "ok Mines")
	if e := a.do(`"cmd":"chat","text":"/world lobby"`); e.Type != "done" {
		t.Errorf("the traveller was answered with %+v", e)
	}
	lobby.awaitAnswer("list", "ok a")
	a.until(func(o *bot.Observation) bool {
		return len(o.Entities) == 0 && o.Self.OnGround && count(o, "brick") == 70
	})

	const place = `"cmd":"place","at":[2,0,0],"block":"brick"`
	lobby.expect("setblock 9000 0 0 lamp", "ok")
	lobby.expect("stop", "ok") // so that its cell has to be read again
	lobby.finish()
	lobby, address = serve(t, "lobby", flags...)
	a = join(t, address, "a")
	db.Stop()
	bus.Stop()
	if e := a.do(place); e.Type != "rejected" || !strings.Contains(e.Reason, "PostgreSQL") {
		t.Errorf("without the database, an edit gave %+v", e)
	}
	if answer := lobby.ask("setblock 9000 1 0 lamp"); !strings.Contains(answer, "PostgreSQL") {
		t.Error(answer)
	}
	walk := a.do(`"cmd":"goto","to":[0,0,3]`)
	chat := a.do(`"cmd":"chat","text":"alone"`)
	if walk.Type != "done" || chat.Type != "done" {
		t.Errorf("play did not go on: %+v, %+v", walk, chat)
	}
	db.Start()
	for a.do(place).Type != "done" {
		a.line()
	}
	a.until(func(o *bot.Observation) bool { return count(o, "brick") == 69 })
	lobby.expect("getblock 9000 0 0", "ok lamp")
	lobby.expect("ban b rude", "ok")
	bus.Start()
	b.fails("banned from this server: rude")
	noPassword(t, lobby, mines)
}

func TestInventoryArrivesExactlyOnceWhicheverSideDies(t *testing.T) {
	t.Parallel()
	bus, dir, random := services.NATS(t), t.TempDir(), rand.New(rand.NewPCG(1, 1))
	names := []string{"x", "y"}
	var nodes [2]*process
	var addresses [2]string
	restart := func(i int) {
		nodes[i], addresses[i] = serve(t, filepath.Join(dir, names[i]),
			"--nats", bus.URL, "--generator", "flat", "--mode", "survival")
	}
	restart(0)
	restart(1)
	// holding returns how much a world has for the traveller, in any form, and whether any is on its way out.
	holding := func(i int) (coal int, leaving bool) {
		world, err := store.OpenToRead(filepath.Join(dir, names[i]))
		check(t, err)
		data, err := world.Data("")
		check(t, errors.Join(err, world.Close()))
		for _, d := range data {
			coal += 50 * strings.Count(string(d.Value), `"item":"coal","count":50`)
			leaving = leaving || strings.HasPrefix(d.Key, "travel/out/")
		}
		return coal, leaving
	}
	at := 0
	for round := range 24 {
		a := join(t, addresses[at], "a")
		if round == 0 {
			nodes[at].expect("give a coal 50", "ok")
		}
		a.until(func(o *bot.Observation) bool { return count(o, "coal") == 50 })
		nodes[at].awaitAnswer("worlds", map[int]string{0: "ok x (1); y (0)", 1: "ok x (0); y (1)"}[at])
		nodes[at].send("send a " + names[1-at])
		// This chooses the moment of the kill, and waits for nothing.
		time.Sleep(time.Duration(random.IntN(6000)) * time.Microsecond)
		victim := random.IntN(2)
		nodes[victim].kill()
		a.kill()
		restart(victim)
		if victim != at {
			nodes[at].line()
		}
		for leaving := true; leaving; nodes[at].ask("list") {
			_, leaving = holding(at)
		}
		x, _ := holding(0)
		y, _ := holding(1)
		at = y / 50
		if x+y != 50 {
			t.Fatalf("round %d: the worlds have %d and %d", round, x, y)
		}
	}
}

func TestSignsAreWrittenClonedUndoneAndRolledBackInPostgreSQL(t *testing.T) {
	db := services.Postgres(t)
	t.Chdir(t.TempDir())
	flags := []string{"--generator", "flat", "--store", db.URL}
	srv, address := serve(t, "signs", flags...)
	srv.ask("grant a fill")
	srv.ask("setblock 2 0 0 sign")
	a := join(t, address, "a")
	says := func(x, want string) {
		t.Helper()
		if got := a.do(`"cmd":"read","at":[` + x + `,0,0]`); got.Type != "done" || got.Front != want {
			t.Errorf("the sign at %s gives %+v, want %q", x, got, want)
		}
	}
	a.awaitBlock("2,0,0", "sign")
	a.do(`"cmd":"write","at":[2,0,0],"text":"面包店\u0000!"`)
	a.do(`"cmd":"chat","text":"/clone 2 0 0 2 0 0 -40 0 0"`)
	says("-40", "面包店 !")
	a.do(`"cmd":"chat","text":"/undo"`)
	says("-40", "")
	a.do(`"cmd":"chat","text":"/redo"`)
	srv.kill()

	srv, address = serve(t, "signs", flags...)
	a = join(t, address, "b")
	says("-40", "面包店 !")
	srv.ask("rollback a 1h")
	says("-40", "")
	says("2", "")
	srv.expect("getblock -40 0 0", "ok air")
}
