package server_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
)

func TestHelpAndCompletionOfferOnlyWhatAPlayerMayUse(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		heard := make(chan string, 9)
		a := r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) { heard <- line.Text }})
		r.check(say(a, "/help"))
		const tp = "tp NAME X Y Z"
		if help := <-heard; !strings.HasPrefix(help, "ok help [COMMAND]; list;") || strings.Contains(help, tp) {
			t.Errorf("a player's help is %q", help)
		}
		before := slices.Contains(a.Commands(), tp)
		r.run("grant a teleport")
		r.pass(0)
		if before || !slices.Contains(a.Commands(), tp) {
			t.Errorf("tp was offered before the grant: %v; after it the client has %q", before, a.Commands())
		}
		r.expect("help /WHERE", "where NAME: give a player's position (a player needs the teleport privilege)")
		r.expect("help list", "list: name those who are online")
		r.fails("help fil", `did you mean "fill"?`)
	})
}

func TestOnlyAnAdminMayActAgainstAnAdmin(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant boss admin", "grant mod moderate")
		r.join(client.Config{Name: "boss"})
		mod := r.join(client.Config{Name: "mod"})
		r.refused(say(mod, "/kick boss"), "only an admin")
		r.refused(say(mod, "/ban boss"), "only an admin")
		r.fails("revoke boss fly", "revoke admin first")
		r.expect("privileges boss", protocol.AllPrivileges.String())
		r.run("revoke boss admin")
		r.check(say(mod, "/kick boss go away"))
		r.pass(0)
		r.refused(r.clients[0].Err(), "you were kicked from the server: go away")
	})
}

func TestListsOfAccountsFollowTheirChanges(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("ban Eve", "ban mallory", "allow ada", "allow bob", "unban MALLORY", "disallow bob")
		r.expect("bans", "Eve")
		r.expect("allowed", "ada")
		r.fails("unban ada", "is not banned")
		r.fails("disallow eve", "not on the allow list")
		r.fails("resetkey ada", "no key has the name")
		r.fails("grant ada flying", "fly")
		r.run("revoke ada build", "revoke ada fly")
		r.expect("privileges ada", "none")
	})
}

func TestWorldThatIsAloneSaysSoToEveryTravelCommand(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		for _, command := range []string{"worlds", "find a", "world wilds", "send a wilds"} {
			r.fails(command, "in no network")
		}
	})
}

func TestPlayersBackupIsAnsweredOnceItIsMadeAndHasTheirPlace(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a copy")
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant a admin")
		a := r.join(client.Config{Name: "a"})
		r.run("tp a 9 0 9")
		r.pass(6 * time.Second)
		r.check(say(a, `/backup "`+dir+`"`))
		if !store.Exists(dir) {
			t.Fatal("the answer came before the backup")
		}
		r.refused(say(a, "/backup "+dir), "not empty")
		r.config.World = dir
		r.restart()
		r.join(client.Config{Name: "a"})
		r.expect("where a", "9 0 9")
	})
}

func TestStatusCommandGivesTheServersStatus(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.join(client.Config{Name: "a"})
		var got server.Status
		r.check(json.Unmarshal([]byte(r.run("tickrate 40", "pause", "status")), &got))
		if got.Players != 1 || got.Entities != 1 || !got.Paused || got.TickRate != 40 || got.Tick < 20 {
			t.Errorf("the status is %+v", got)
		}
	})
}

func TestSayReachesEveryoneAsTheServerAndIsMadePrintable(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		heard := make(chan protocol.Chat, 9)
		r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) { heard <- line }})
		r.run("say back  in\x1b five")
		if line := <-heard; line != (protocol.Chat{Text: "back in  five"}) {
			t.Errorf("a heard %q", line)
		}
	})
}
