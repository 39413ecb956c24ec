package server_test

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestEachPrivilegeIsEnforced(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a := r.join(client.Config{Name: "admin"})
		for privilege, command := range map[string]string{
			"teleport": "/tp admin 0 0 0",
			"fill":     "/fill 5 0 5 6 0 6 brick",
			"moderate": "/ban y",
			"admin":    "/time 12:00",
		} {
			r.refused(say(a, command), "the "+privilege+" privilege")
			r.run("grant ADMIN " + privilege)
			r.check(say(a, command))
			r.run("revoke admin " + privilege)
			r.refused(say(a, command), "the "+privilege+" privilege")
		}
		r.run("give admin brick", "revoke admin build")
		r.refused(edit(a, at(2, 0, 0), "brick"), "the build privilege")

		// A client that ignores its privileges gets no further.
		cheat, step := r.raw("x", &protocol.Hello{Name: "x"}), protocol.Step(0)
		upwards := []protocol.Run{
			{Steps: protocol.StepsPerTick, Controls: protocol.Toward(0, 0, protocol.Fly|protocol.Jump)},
		}
		climb := func() float64 {
			for range 60 {
				step += protocol.StepsPerTick
				cheat.Send(protocol.Encode(nil, &protocol.Input{Step: step, Runs: upwards}))
				r.pass(protocol.TickPeriod)
			}
			return r.Players()[1].Pos[1]
		}
		without := climb()
		r.run("grant x fly")
		with := climb()
		if without > 1.5 || with < 10 {
			t.Errorf("it rose to %g without the privilege, and %g with it", without, with)
		}
	})
}

func TestBansAndTheAllowListHoldOfflineAndAfterARestart(t *testing.T) {
	simulate(t, server.Config{AllowList: true}, func(r *rig) {
		try := func(name string) error {
			_, err := r.try(client.Config{Name: name, Rejoin: time.Minute})
			return err
		}
		r.refused(try("Zoë"), "allow list")
		r.run("allow zoë", "allow b", "ban B too loud")
		r.restart()
		r.refused(try("b"), "banned from this server: too loud")
		r.run("unban b")
		for _, command := range []string{"kick b", "ban b"} {
			b := r.join(client.Config{Name: "b", Rejoin: time.Minute})
			r.run(command)
			r.pass(time.Minute)
			r.refused(b.Err(), command[:3])
		}
		r.check(try("Zoë"))
		r.refused(try("ZOË"), "belongs to another key")
		r.run("resetkey zoë")
		r.check(try("ZOË"))
	})
}

func TestLostConnectionIsRejoinedWithPlaceAndThings(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a := r.join(client.Config{Name: "a", Rejoin: time.Minute})
		r.run("tp a 70 0 -70", "give a coal 5")
		r.check(r.pipes[0].Close())
		r.run("setblock 71 0 -70 lamp")
		r.pass(2 * time.Second)
		r.expect("where a", "70 0 -70")
		r.sees(a, at(71, 0, -70), "lamp")
		if a.Rejoining() != nil || a.Game().Inventory[0].Count != 5 {
			t.Errorf("%v, with %+v", a.Rejoining(), a.Game().Inventory)
		}
		if again := r.join(client.Config{Name: "A", Key: keyOf("a")}); again.Game().Inventory[0].Count != 5 {
			t.Errorf("a second connection has %+v", again.Game().Inventory)
		}
		r.refused(a.Err(), "joined from somewhere else")
	})
}

func TestLimitsOnAddressesHandshakesAndEdits(t *testing.T) {
	simulate(t, server.Config{MaxPerAddress: 2}, func(r *rig) {
		origins := []string{"127.0.0.1", "127.0.0.1", "127.0.0.1", "2001:db8::1", "2001:db8::2", "192.0.2.1"}
		for _, origin := range origins {
			r.origin = &net.TCPAddr{IP: net.ParseIP(origin)}
			r.join(client.Config{Name: fmt.Sprint("p", len(r.clients))})
		}
		silent, err := r.dial(r.Context(), "", "")
		r.check(err)
		began := time.Now()
		_, _ = io.ReadAll(silent)
		if time.Since(began) != transport.HandshakeTime {
			t.Errorf("a silent connection lasted %v", time.Since(began))
		}
		r.origin = &net.TCPAddr{IP: net.ParseIP("2001:db8::3")}
		third, err := r.dial(r.Context(), "", "")
		r.check(err)
		if said, _ := io.ReadAll(third); !strings.Contains(string(said), "2 players from one address") {
			t.Errorf("a third from one network was told %q", said)
		}
		edits := 0
		for err = nil; !strings.Contains(fmt.Sprint(err), "too fast") && edits < 3000; edits++ {
			err = edit(r.clients[0], at(99, 0, 0), "brick")
		}
		if edits != 2001 {
			t.Errorf("edit %d was the first that was too fast", edits)
		}
	})
}

func TestProtectedAreaKeepsOthersOutAfterARestart(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("protect Ada 1 -5 1 3 5 3", "grant b fill")
		r.restart()
		ada, b := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "b"})
		r.check(edit(ada, at(3, 0, 3), "brick"))
		r.refused(edit(b, at(3, 0, 3), "air"), "only Ada may edit")
		r.refused(say(b, "/fill 0 5 0 9 9 9 glass"), "only Ada may edit")
		r.refused(say(b, "/setblock 1 0 1 glass"), "only Ada may edit")
		r.check(edit(b, at(4, 0, 3), "glass"))
		r.run("unprotect 2 2 2 2 2 2")
		r.check(edit(b, at(3, 0, 3), "air"))
	})
}

func TestRollbackLeavesOthersLaterEditsAndCanBeUndone(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		vandal, b := r.join(client.Config{Name: "Vandal"}), r.join(client.Config{Name: "b"})
		r.check(edit(vandal, at(1, 0, 3), "lamp"))
		r.pass(3 * time.Second)
		r.run("grant vandal fill")
		r.check(edit(vandal, at(2, -1, 0), "air"))
		r.check(edit(vandal, at(2, -1, 0), "brick"))
		r.check(edit(vandal, at(3, -1, 0), "air"))
		r.check(say(vandal, "/fill 40 0 0 49 9 9 glass"))
		r.check(edit(b, at(3, -1, 0), "planks"))
		r.pass(time.Second)
		r.restart()
		vandalised := r.run("hash")
		r.expect("rollback VANDAL 3s", "1001")
		left := map[string]string{"1 0 3": "lamp", "2 -1 0": "grass", "3 -1 0": "planks", "45 5 5": "air"}
		for at, block := range left {
			r.expect("getblock "+at, block)
		}
		const history = "a rollback of vandal changed brick to grass at 2000-01-01T00:00:06Z; " +
			"vandal changed air to brick"
		if who := r.run("who 2 -1 0"); !strings.HasPrefix(who, history) {
			t.Error(who)
		}
		r.expect("rollback vandal 3s", "0")
		r.expect("unrollback vandal 1m", "1001")
		r.expect("hash", vandalised)
		r.expect("rollback vandal 1d", "1002")
		r.fails("rollback nobody 1h", "has played here")
		r.fails("rollback b soon", "not a length of time")
	})
}

func TestScheduledBackupsKeepTheNewestAndOpen(t *testing.T) {
	dir := t.TempDir()
	simulate(t, server.Config{BackupEvery: 10 * time.Second, BackupDir: dir, BackupsKept: 2}, func(r *rig) {
		r.check(os.Mkdir(filepath.Join(dir, "mine"), 0o700))
		r.pass(35 * time.Second)
		hash := r.run("setblock 1 2 3 brick", "hash")
		r.restart()
		r.pass(6 * time.Second)
		r.fails("backup "+dir, "not empty")
		names, err := fs.Glob(os.DirFS(dir), "*")
		r.check(err)
		if !slices.Equal(names, []string{"2000-01-01T00-00-30Z", "2000-01-01T00-00-40Z", "mine"}) {
			t.Fatalf("the folder has %q", names)
		}
		key := r.Key()
		r.config.World = filepath.Join(dir, names[1])
		r.restart()
		r.expect("hash", hash)
		if !r.Key().Equal(key) {
			t.Error("the backup has another key")
		}
	})
}

func TestOnlyAJoinThatSucceedsTakesAName(t *testing.T) {
	const doorman = `local open = false
		terrace.before("join", function(player) if not open and player ~= "a" then return false, "closed" end end)
		terrace.add_command{name = "open", run = function() open = true end}`
	config := modded(t, map[string]string{"doorman": doorman})
	config.MaxPlayers = 2
	simulate(t, config, func(r *rig) {
		squat := func(name, refusal string) {
			t.Helper()
			_, err := r.try(client.Config{Name: name, Key: keyOf("squatter")})
			r.refused(err, refusal)
		}
		r.join(client.Config{Name: "a"})
		r.run("grant granted teleport")
		squat("vetoed", "closed")
		squat("granted", "closed")
		r.run("open")
		r.disk.failReads("Place", errBadSector)
		squat("unread", "a bad sector")
		r.disk.mendReads()
		r.join(client.Config{Name: "b"})
		squat("crowded", "full")
		squat("A", "belongs to another key")
		r.expect("kick b", "")
		for _, name := range []string{"vetoed", "granted", "unread", "crowded"} {
			r.join(client.Config{Name: name})
			r.run("kick " + name)
		}
		r.expect("privileges granted", "build fly teleport")
	})
}

func TestNamesOfTheServersOwnAuthorsAreKeptFromNewPlayers(t *testing.T) {
	config := server.Config{World: t.TempDir(), Recipe: terrain.Recipe{Generator: "flat"}}
	world, err := store.Open(config.World, config.Recipe)
	if err == nil {
		err = errors.Join(world.Claim("Console", keyOf("Console").Public().(ed25519.PublicKey)), world.Close())
	}
	simulate(t, config, func(r *rig) {
		r.check(err)
		for _, name := range []string{"import", "NATURE", "ｉｍｐｏｒｔ"} {
			_, err := r.try(client.Config{Name: name})
			r.refused(err, "kept for the server's own edits")
		}
		_, hidden := r.try(client.Config{Name: "import\u3164"})
		r.refused(hidden, "cannot be seen")
		old := r.join(client.Config{Name: "Console"})
		r.check(edit(old, at(2, 0, 0), "brick"))
		r.run("fill 5 0 5 6 0 6 glass")
		r.expect("rollback :console 1h", "4")
		r.expect("rollback console 1h", "1")
		r.expect("rollback import 1h", "0")
	})
}

func TestPlayerIsKnownByANameInTheirOwnScript(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.check(edit(r.join(client.Config{Name: "राहुल"}), at(2, 0, 0), "brick"))
		r.expect("list", "राहुल")
		r.expect("rollback राहुल 1h", "1")
		r.expect("ban राहुल", "")
		r.expect("list", "")
	})
}
