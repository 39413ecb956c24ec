package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// took returns the simulated time that something takes.
func took(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// ask sends a line of chat, and returns where its answer will come.
func ask(c *client.Client, text string) chan error {
	answer := make(chan error, 1)
	c.Say(text, func(err error) { answer <- err })
	return answer
}

func TestFoldingThatIsBehindSlowsBulkEditsAndNoPlayer(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		r.run("grant b fill")
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.disk.foldDelay.Store(int64(time.Minute))
		r.Overload()
		r.pass(time.Second)
		r.disk.foldDelay.Store(0)
		for x := range int32(3) {
			if waited := took(func() { r.check(edit(a, at(x, 0, 3), "brick")) }); waited > 0 {
				t.Errorf("a player's edit waited %v", waited)
			}
		}
		script := strings.NewReader(strings.Repeat("setblock 9 0 9 brick\nsetblock 9 0 9 air\n", 500))
		if waited := took(func() { r.check(r.Console(script, new(strings.Builder))) }); waited < time.Second {
			t.Errorf("a thousand of the console's edits took %v", waited)
		}
		fill := ask(b, "/fill 20 0 20 21 0 21 glass")
		r.pass(10 * time.Second)
		if len(fill) > 0 || r.logged("event=folding_behind ") != 1 {
			t.Errorf("the fill did not wait, or nothing was logged:\n%s", &r.log)
		}
		r.check(<-fill)
		r.pass(time.Second)
		if r.logged("event=folding_behind_cleared") != 1 {
			t.Errorf("the log has:\n%s", &r.log)
		}
		r.replay()
	})
}

func TestStopLeavesFoldingToTheNextStart(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.disk.foldDelay.Store(int64(400 * time.Millisecond))
		r.run("fill 1000 0 0 1999 0 999 brick")
		if waited := took(func() { r.check(r.stop()) }); waited > 2*time.Second || r.logged("folding_left") != 1 {
			t.Errorf("stopping took %v, and the log has:\n%s", waited, &r.log)
		}
		r.disk.foldDelay.Store(0)
		r.start()
		r.expect("getblock 1999 0 999", "brick")
		a := r.join(client.Config{Name: "a", View: terrain.View{Metres: 4096, Detail: 8}})
		r.pass(5 * time.Second)
		r.sees(a, at(1990, 0, 990), "brick")
	})
}

func TestLongCommandHoldsUpOnlyItsOwnSender(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant a admin", "grant b admin")
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.join(client.Config{Name: "c"})
		r.disk.stageDelay.Store(int64(time.Minute))
		fill, after := ask(a, "/fill 9 0 9 9 1 9 brick"), ask(a, "/setblock 9 0 9 glass")
		r.pass(time.Second)
		others := took(func() {
			r.check(say(b, "/kick c"))
			r.expect("setblock 5 0 5 lamp", "")
			r.expect("list", "a b")
		})
		if others > 0 || len(fill)+len(after) > 0 {
			t.Errorf("others waited %v, and %d of a's commands have ended", others, len(fill)+len(after))
		}
		r.check(<-fill)
		r.check(<-after)
		r.expect("getblock 9 0 9", "glass")
		r.expect("getblock 9 1 9", "brick")

		ask(a, "/fill 9 0 9 9 1 9 planks")
		r.pass(time.Second)
		stopping := took(func() {
			r.run("stop")
			r.check(r.stop())
		})
		if stopping > 2*time.Second {
			t.Errorf("with a fill under way, stopping took %v", stopping)
		}
		r.start()
		r.expect("getblock 9 1 9", "brick")
	})
}

func TestCommandsThatWaitGoWithTheirPlayerOrTheirPrivilege(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("grant a admin", "grant b fill", "grant c fill")
		c := r.join(client.Config{Name: "c"})
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.disk.stageDelay.Store(int64(time.Minute))
		ask(a, "/fill 9 0 9 9 1 9 brick")
		ask(a, "/grant friend admin")
		r.pass(time.Second)
		ask(b, "/fill 20 0 20 20 1 20 brick")
		revoked := ask(c, "/fill 20 0 20 20 1 20 glass")
		r.pass(time.Second)
		r.run("ban a", "ban b", "revoke c fill")
		r.refused(<-revoked, "the fill privilege")
		r.pass(3 * time.Minute)
		r.expect("privileges friend", "build fly")
		r.expect("getblock 20 0 20", "air")
	})
}

func TestRecordingsOfTheLastFiveStartsAreKept(t *testing.T) {
	config := recorded(t, server.Config{})
	config.Trace = config.Record + "-trace"
	simulate(t, config, func(r *rig) {
		for start := range 8 {
			r.join(client.Config{Name: fmt.Sprint("p", start)})
			r.restart()
		}
		for _, path := range []string{config.Record, config.Trace} {
			if kept, _ := filepath.Glob(path + ".previous*"); len(kept) != 5 {
				t.Errorf("%q are kept", kept)
			}
		}
		for suffix, name := range map[string]string{".previous": "p7", ".previous.2": "p6", ".previous.5": "p3"} {
			trace, err := os.ReadFile(config.Trace + suffix)
			r.check(err)
			if !slices.Contains(strings.Fields(string(trace)), name) {
				t.Errorf("%s does not tell of %s: %s", suffix, name, trace)
			}
		}
	})
}
