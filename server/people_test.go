package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
)

// chatter is a player with all the chat that they have had.
type chatter struct {
	*client.Client
	r     *rig
	mu    sync.Mutex
	lines []protocol.Chat
}

func (r *rig) chatter(config client.Config) *chatter {
	r.Helper()
	c := &chatter{r: r}
	config.OnChat = func(line protocol.Chat) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.lines = append(c.lines, line)
	}
	c.Client = r.join(config)
	return c
}

// heard returns the lines since the last call.
func (c *chatter) heard() []protocol.Chat {
	c.r.pass(0)
	c.mu.Lock()
	defer c.mu.Unlock()
	lines := c.lines
	c.lines = nil
	return lines
}

func (c *chatter) heardText() string {
	var texts []string
	for _, line := range c.heard() {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "\n")
}

// does types some commands at a person's pace, and returns the answer to the last.
func (c *chatter) does(commands ...string) (answer string) {
	c.r.Helper()
	for _, command := range commands {
		c.r.pass(time.Second)
		c.heard()
		c.r.check(say(c.Client, command))
		answer = c.heardText()
	}
	return answer
}

func (c *chatter) cannot(command, want string) {
	c.r.Helper()
	c.r.pass(time.Second)
	c.r.refused(say(c.Client, command), want)
}

func (r *rig) contains(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%q lacks %q", text, part)
		}
	}
}

func TestPrivateMessageReachesOnePlayerAndNoLogOrRecording(t *testing.T) {
	config := recorded(t, server.Config{Trace: filepath.Join(t.TempDir(), "trace")})
	simulate(t, config, func(r *rig) {
		a, b := r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		c := r.chatter(client.Config{Name: "c"})
		b.heard()
		a.cannot("/reply secret", "no message to answer")
		if answer := a.does("/msg B the \x1b[31msecret"); answer != "ok" {
			t.Errorf("a script is answered %q", answer)
		}
		if got := b.heard(); !slices.Equal(got, []protocol.Chat{{From: "a", To: "b", Text: "the [31msecret"}}) {
			t.Errorf("b heard %q", got)
		}
		b.does("/r secret back")
		r.contains(a.heardText(), "secret back")
		for _, mistake := range []string{"/msg secret words", "/msg secret", "/mgs b secret", "/tell b secret"} {
			a.cannot(mistake, "")
		}
		r.run("msg b secret of the console")
		overheard := c.heardText()
		r.replay()
		trace, err := os.ReadFile(config.Trace)
		r.check(err)
		if r.logged("secret") > 0 || strings.Contains(overheard+string(trace), "secret") || r.logged("msg B") != 1 {
			t.Errorf("c heard %q; the trace is %q; the log is:\n%s", overheard, trace, &r.log)
		}
	})
}

func TestHomeAndTheMovedSpawnOutlastARestart(t *testing.T) {
	simulate(t, recorded(t, server.Config{Mode: game.Survival}), func(r *rig) {
		a := r.chatter(client.Config{Name: "a"})
		a.cannot("/home", "/sethome")
		a.cannot("/setspawn 1 0 1", "the admin privilege")
		r.run("tp a 300 0 7", "setspawn -100.5 0 40.5")
		a.does("/sethome", "/spawn")
		r.expect("where a", "-100.5 0 40.5")
		r.replay()
		r.restart()
		r.join(client.Config{Name: "new"})
		r.expect("where new", "-100.5 0 40.5")
		r.chatter(client.Config{Name: "a"}).does("/home")
		r.expect("where a", "300 0 7")
		r.fails("home", "only a player")
	})
}

func TestTeleportNeedsTheOthersConsentInTime(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, b := r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		c := r.chatter(client.Config{Name: "c"})
		r.run("tp b 500 0 500")
		a.does("/tpa b")
		r.contains(b.heardText(), "a asks to teleport")
		a.cannot("/tpaccept", "nobody is waiting")
		c.cannot("/tpaccept a", "is waiting")
		b.does("/tpdeny")
		b.cannot("/tpaccept", "nobody is waiting")
		a.cannot("/tpa b", "asked b already")
		r.pass(time.Minute)
		a.does("/tpa b")
		r.pass(time.Minute)
		b.cannot("/tpaccept", "nobody is waiting")
		r.expect("where a", "0.5 0 0.5")
		a.does("/tpa b")
		c.does("/tpa b")
		b.cannot("/tpaccept", "a, c")
		b.does("/tpaccept A")
		r.expect("where a", "500 0 500")
		r.expect("where c", "0.5 0 0.5")
	})
}

func TestTeleportTakesAPlayerOrATilde(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.chatter(client.Config{Name: "a"})
		r.join(client.Config{Name: "b"})
		a.cannot("/tp b", "the teleport privilege")
		r.run("grant a teleport", "grant a fill", "tp b ~10 ~ ~-0.5")
		r.expect("where b", "10.5 0 0")
		for _, c := range [][3]string{
			{"/tp b", "a", "10.5 0 0"}, {"/tp ~1 ~ 5", "a", "11.5 0 5"},
			{"/tp b ~ ~ ~2", "b", "11.5 0 7"}, {"/tp b a", "b", "11.5 0 5"},
		} {
			a.does(c[0])
			r.expect("where "+c[1], c[2])
		}
		a.does("/setblock ~2 ~ ~ lamp")
		r.expect("getblock 13 0 5", "lamp")
		r.fails("getblock ~ 0 0", "only a player has a place")
		r.fails("tp a", "usage: tp NAME X Y Z")
		a.cannot("/tp ~9999999999 0 0", "outside the world")
	})
}

func marked(c *client.Client) string {
	var names []string
	for _, mark := range c.Friends() {
		names = append(names, fmt.Sprint(mark.Name, "@", mark.Pos.Block().X))
	}
	return strings.Join(names, " ")
}

func TestFriendsSeeOneAnotherAtAnyDistanceUnlessOneOrTheHostObjects(t *testing.T) {
	marks := server.MarkAuto
	reload := func() (server.Config, string, error) { return server.Config{Marks: marks}, "", nil }
	simulate(t, server.Config{Reload: reload}, func(r *rig) {
		a, b := r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		stranger := r.join(client.Config{Name: "c"})
		r.run("tp b 5000000 0 0")
		expect := func(ofA, ofB, ofStranger string) {
			t.Helper()
			r.pass(2 * time.Second)
			got := [...]string{marked(a.Client), marked(b.Client), marked(stranger)}
			if got != [...]string{ofA, ofB, ofStranger} {
				t.Errorf("the marks are %q", got)
			}
		}
		a.does("/friend b")
		expect("", "", "")
		b.does("/friend a")
		expect("b@5000000", "a@0", "")
		b.does("/hide")
		expect("", "a@0", "")
		marks = server.MarkEveryone
		r.run("reload")
		expect("c@0", "a@0 c@0", "a@0")
		marks = server.MarkNobody
		r.run("reload")
		expect("", "", "")
		r.restart()
		a, b = r.chatter(client.Config{Name: "a"}), r.chatter(client.Config{Name: "b"})
		stranger = r.join(client.Config{Name: "c"})
		expect("", "a@0", "")
		a.does("/unfriend b")
		expect("", "", "")
	})
}

func TestRankGivesPrivilegesAndAPrefixAndFollowsAReload(t *testing.T) {
	config := server.Config{Mode: game.Survival, Ranks: map[string]protocol.Rank{
		"default": {Prefix: "[Guest]"},
		"Builder": {Prefix: "[B]", Privileges: protocol.MayBuild | protocol.MayFill},
	}}
	config.Reload = func() (server.Config, string, error) { return server.Config{AllowList: true}, "done", nil }
	simulate(t, config, func(r *rig) {
		a := r.chatter(client.Config{Name: "a"})
		speaks := func(prefix, privileges string) {
			t.Helper()
			a.heard()
			r.check(say(a.Client, "hi"))
			got := a.heard()
			if !slices.Equal(got, []protocol.Chat{{From: "a", Text: "hi", Prefix: prefix}}) ||
				a.Privileges().String() != privileges {
				t.Errorf("a said %q, and may: %v", got, a.Privileges())
			}
		}
		speaks("[Guest]", "")
		r.fails("rank a bilder", "there is no rank")
		r.run("rank a BUILDER")
		speaks("[B]", "build fill")
		r.expect("ranks", "builder [B]: build fill; default [Guest]: none")
		r.expect("reload", "done")
		r.pass(5 * time.Second)
		speaks("", "build") // and the new allow list has dropped nobody
		_, err := r.try(client.Config{Name: "b"})
		r.refused(err, "allow list")
	})
}

func TestPersonIsAnsweredInSentencesAndShownOnlyTheirOwnCommands(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.chatter(client.Config{Name: "a", Prose: true})
		help := a.does("/help")
		r.contains(help, "Talking:  /help  /list  /msg", "\nLand:  /claim  /unclaim")
		for _, hidden := range []string{"/ban", "/tp ", "/worlds", "ok"} {
			if strings.Contains(help, hidden) {
				t.Errorf("the help has %q:\n%s", hidden, help)
			}
		}
		if forms := a.does("/help area"); strings.Contains(forms, "area add") || !strings.Contains(forms, "area info") {
			t.Errorf("the forms of area are:\n%s", forms)
		}
		r.run("grant a admin")
		for _, command := range []string{
			"list", "where a", "getblock 0 -1 0", "fill 5 0 5 6 0 6 brick", "who 5 0 5", "audit a", "bans", "areas",
			"mods", "status", "hash", "privileges", "time 12:00", "seen a", "rollback a 1h", "give a coal", "border",
		} {
			answer := a.does("/" + command)
			first, _, _ := strings.Cut(answer, "\n")
			if strings.HasPrefix(answer, "ok") || first == "Done." || !strings.ContainsAny(first[len(first)-1:], ".:") {
				t.Errorf("%s is answered %q", command, answer)
			}
		}
	})
}

func TestCommandsThatLoadTerrainAreLimitedMoreThanChat(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, done := r.join(client.Config{Name: "a"}), 0
		for done < 99 && say(a, "/spawn") == nil {
			done++
		}
		if done != 10 {
			t.Errorf("%d went at once", done)
		}
	})
}

func TestPingIsTheRoundTrip(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.join(client.Config{Name: "a", Lag: 40 * time.Millisecond})
		if ping := r.Players()[0].Ping; ping != 80 {
			t.Errorf("the ping is %g ms", ping)
		}
	})
}
