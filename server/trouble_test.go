package server_test

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server"
)

// comes tries to join from an address, under a name, with the key of another.
func (r *rig) comes(name, key, address string) (*client.Client, error) {
	r.origin = &net.TCPAddr{IP: net.ParseIP(address), Port: 1}
	c, err := r.try(client.Config{Name: name, Key: keyOf(key)})
	r.pass(time.Second)
	return c, err
}

func (r *rig) letsIn(name, key, address string) *client.Client {
	r.Helper()
	c, err := r.comes(name, key, address)
	r.check(err)
	return c
}

func (r *rig) keepsOut(name, key, address, want string) {
	r.Helper()
	_, err := r.comes(name, key, address)
	r.refused(err, want)
}

func TestBanKeepsOutTheKeyAndTheAddressForItsTime(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant mod moderate", "grant boss admin")
		mod, boss := r.letsIn("mod", "mod", "192.0.2.9"), r.letsIn("boss", "boss", "2001:db8::7")
		r.letsIn("eve", "eve", "2001:db8::1")
		alt, sister := r.letsIn("alt", "eve", "192.0.2.2"), r.letsIn("sister", "sister", "2001:db8::2")
		r.check(say(mod, "/tempban eve 10m broke the bridge"))
		r.pass(0)
		r.refused(alt.Err(), "you, as eve, are banned from this server for 10 minutes: broke the bridge")
		r.check(sister.Err())
		r.expect("banlist",
			"eve is banned by mod since 2000-01-01T00:00:05Z until 2000-01-01T00:10:05Z: broke the bridge")
		r.expect("banip eve", "")
		r.pass(0)
		r.refused(sister.Err(), "your address is banned")
		r.check(boss.Err())
		r.run("resetkey eve", "allow sister")
		r.restart()
		r.keepsOut("other", "eve", "192.0.2.3", "as eve")
		r.keepsOut("new", "new", "2001:db8::99", "your address")
		r.contains(r.log.String(), `event=join_refused name=new address=[2001:db8::99]:1 reason="your address is`)
		r.letsIn("sister", "sister", "2001:db8::2").Close()
		r.expect("bans", "eve")
		r.pass(10 * time.Minute)
		r.expect("bans", "")
		r.letsIn("other", "eve", "2001:db8::1")
		r.run("ban other")
		r.keepsOut("third", "eve", "192.0.2.3", "as other")
		r.run("unban other")
		r.letsIn("third", "eve", "192.0.2.3")
	})
}

func TestNameThatHasNeverPlayedIsRemarkedOnAndEveryCommandIsLogged(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.join(client.Config{Name: "ada"})
		for _, command := range []string{"grant %s fill", "mute %s", "tempban %s 1h", "ban %s"} {
			r.expect(fmt.Sprintf(command, "ada"), "")
			r.expect(fmt.Sprintf(command, "adda"), "") // as scripts have always had it
		}
		if r.logged(`remark="adda has never played here`) != 4 || r.logged("remark") != 4 {
			t.Errorf("the log is:\n%s", &r.log)
		}
		r.run("grant boss admin")
		const want = "ok\nbobb has never played here; check the spelling"
		if answer := r.chatter(client.Config{Name: "boss"}).does("/grant bobb fly"); answer != want {
			t.Errorf("a bot is answered %q", answer)
		}
		r.run("setblock 1 2 3 lamp", "list")
		r.fails("grant \x1b[2J admin", "cannot be a name")
		r.contains(r.log.String(), `name=:console text="grant ada fill"`, `text="setblock 1 2 3 lamp"`, "text=list",
			`text="grant  [2J admin" refusal=`)
	})
}

func TestMutedPlayerReachesNobodyButKeepsTheirOtherCommands(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.join(client.Config{Name: "b"})
		r.run("mute a 1m", "mute b")
		r.restart()
		a, b := r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		for _, line := range []string{"hello", "/msg b hello", "/tpa b"} {
			a.cannot(line, "you are muted for 5")
		}
		a.does("/spawn")
		r.pass(time.Minute)
		a.does("hello")
		b.cannot("hello", "you are muted")
		r.fails("unmute a", "is not muted")
		r.run("unmute b")
		b.does("hello")
	})
}

func TestSeenGivesTheLastVisitAndTheNamesThatShareAKeyOrAnAddress(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.letsIn("Eve", "eve", "192.0.2.1").Close()
		r.letsIn("alt", "eve", "192.0.2.2").Close()
		r.restart()
		r.pass(3 * time.Minute)
		r.run("grant mod moderate")
		r.letsIn("sister", "sister", "192.0.2.1")
		r.expect("seen eve", "Eve was last here 3 minutes ago, at 2000-01-01T00:00:01Z, from 192.0.2.1; "+
			"Same key: alt; Same address: sister")
		if answer := r.chatter(client.Config{Name: "mod"}).does("/seen sister"); strings.Contains(answer, "192") {
			t.Errorf("a moderator is told %q", answer)
		}
		r.contains(r.run("seen sister"), "sister is online")
		r.fails("seen nobody", "has played here")
	})
}

// rob has a player put five coal in a new chest, take three out, and dig a block.
func (r *rig) rob(c *client.Client) {
	r.Helper()
	r.run("setblock 2 0 0 chest", "give eve coal 5")
	r.check(operate(c, at(2, 0, 0)))
	r.check(wait(func(done func(error)) { c.Move(0, game.FirstChestSlot, 5, done) }))
	r.check(wait(func(done func(error)) { c.Move(game.FirstChestSlot, 0, 3, done) }))
	r.check(edit(c, at(-4, -1, 0), "air"))
}

func TestAuditAndWhoShowAPlayersDeedsWithTheirChests(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		eve := r.chatter(client.Config{Name: "eve"})
		r.rob(eve.Client)
		eve.cannot("/audit eve", "the moderate privilege")
		eve.cannot("/inventory eve", "the moderate privilege")
		r.run("grant eve fill")
		eve.does("/fill 30 0 0 39 0 9 glass")
		var deeds []history.Deed
		r.check(json.Unmarshal([]byte(r.run("audit EVE 1h")), &deeds))
		var got []string
		for _, d := range deeds {
			got = append(got, fmt.Sprint(d.What, " ", d.Count, " ", d.Item, " ", d.At))
		}
		const want = "changed 100 glass [30 0 0], dug 1 grass [-4 -1 0], took 3 coal [2 0 0], put 5 coal [2 0 0]"
		if strings.Join(got, ", ") != want {
			t.Errorf("the deeds are %q", got)
		}
		r.contains(r.run("who -9 -9 -9 31 9 0"),
			"eve changed 3 blocks and took 3 items from chests and put 5 items into chests, last at",
			":console changed 1 block")
		r.fails("who 0 0 0 9999 9999 0", "more than the limit")
		r.expect("inventory eve", "3 coal")
		eve.Close()
		r.pass(time.Minute)
		r.expect("inventory eve", "3 coal")
		r.expect("audit eve 10s", "[]")
		r.expect("who -9 -9 -9 9 9 9 10s", "nobody has changed it")
	})
}

func TestAuditForABotIsWholeJSONThatFitsALineOfChat(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant a moderate")
		a := r.chatter(client.Config{Name: "a"})
		for i := range 40 {
			r.check(edit(a.Client, at(2, 0, 0), []string{"brick", "air"}[i%2]))
		}
		var deeds []history.Deed
		r.check(json.Unmarshal([]byte(strings.TrimPrefix(a.does("/audit a"), "ok ")), &deeds))
		if len(deeds) < 10 || deeds[0].What != history.Dug {
			t.Errorf("the deeds are %+v", deeds)
		}
	})
}

func TestOldHistoryIsPrunedAndTheWorldStaysWhole(t *testing.T) {
	config := server.Config{World: t.TempDir(), Mode: game.Survival, KeepHistory: time.Minute}
	simulate(t, config, func(r *rig) {
		eve := r.join(client.Config{Name: "eve"})
		r.run("fill -4 -2 -4 0 -2 0 stone") // or grass would grow in her holes
		r.rob(eve)
		r.pass(50 * time.Second)
		r.check(edit(eve, at(0, -1, -4), "air"))
		r.pass(20 * time.Second)
		r.expect("who -4 -1 0", "nobody has changed it")
		r.expect("rollback eve 1d", "1")
		r.expect("getblock -4 -1 0", "air")
		r.pass(2 * time.Minute)
		r.expect("audit eve", "[]")
		r.check(operate(eve, at(2, 0, 0)))
		if left := eve.Game().Chest[0].Count; left != 2 {
			t.Errorf("the chest holds %d", left)
		}
	})
	report, err := repair.Check(t.Context(), store.Location{Dir: config.World})
	if err != nil || !report.OK || report.Changes != 0 || report.Cells == 0 {
		t.Errorf("the check gave %+v, %v", report, err)
	}
	world, err := store.OpenToRead(config.World)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = world.Close() }()
	if steps, err := world.Data("trail/"); err != nil || len(steps) > 0 {
		t.Errorf("%d steps are left of the trails: %v", len(steps), err)
	}
}

func TestDatabaseLevelsOffOnlyIfHistoryIsPruned(t *testing.T) {
	growth := func(kept time.Duration) (bytes int64) {
		simulate(t, server.Config{KeepHistory: kept}, func(r *rig) {
			size := func(rounds int) int64 {
				for round := range rounds {
					block := []string{"brick", "glass"}[round%2]
					for x := range 8 {
						r.run(fmt.Sprintf("fill %d 1 1 %d 30 200 %s", 40*x, 40*x+9, block))
					}
					r.pass(2 * time.Second)
				}
				r.restart()
				info, err := os.Stat(filepath.Join(r.config.World, "world.db"))
				r.check(err)
				return info.Size()
			}
			early := size(8)
			bytes = size(16) - early
		})
		return bytes
	}
	if all, pruned := growth(0), growth(4*time.Second); pruned*10 > all {
		t.Errorf("it grew by %d bytes with pruning, and by %d without", pruned, all)
	}
}

func TestUnusableBackupFolderIsReportedAtTheStart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	simulate(t, server.Config{}, func(r *rig) {
		r.check(os.WriteFile(file, nil, 0o600))
		r.config.BackupDir, r.config.BackupEvery = filepath.Join(file, "backups"), 24*time.Hour
		r.restart()
		r.contains(r.log.String(), `level=ERROR msg="no backup can be made, as backup_dir cannot be written to`)
	})
}

func TestReloadDoesNotWaitForThePrunerBehindABulkEdit(t *testing.T) {
	config := server.Config{KeepHistory: 10 * time.Second}
	config.Reload = func() (server.Config, string, error) { return server.Config{}, "", nil }
	simulate(t, config, func(r *rig) {
		r.disk.stageDelay.Store(int64(time.Minute))
		filled := make(chan error, 1)
		go func() {
			_, err := r.Execute("fill 0 5 0 9 9 9 glass")
			filled <- err
		}()
		r.pass(5 * time.Second)
		r.run("reload")
		r.pass(0)
		if len(filled) > 0 {
			t.Error("reload was answered only after the fill")
		}
		r.check(<-filled)
	})
}
