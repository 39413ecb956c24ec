package server_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestPausedWorldKeepsStillWhileChatJoinsAndTerrainGoOn(t *testing.T) {
	simulate(t, hills, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		a.Steer(protocol.Toward(1, 0, protocol.Jump), nil)
		r.pass(10*time.Second + 130*time.Millisecond)
		hash, tick := r.run("pause", "hash"), r.Status().Tick
		r.pass(time.Minute)
		r.refused(wait(func(done func(error)) { a.Steer(protocol.Toward(0, 1, 0), done) }), "paused")
		r.refused(edit(a, a.Self().Confirmed.Pos.Block().Offset(0, 3, 0), "brick"), "paused")
		r.fails("tickrate 40", "paused")
		r.check(say(a, "still here"))
		r.expect("hash", hash)
		b := r.join(client.Config{Name: "b"})
		if b.Stats().PendingCells != 0 || !b.Paused() || len(b.Entities(nil)) == 0 || r.Status().Tick != tick {
			t.Errorf("a newcomer has %+v, at tick %d after %d", b.Stats(), r.Status().Tick, tick)
		}
		r.run("resume")
		r.pass(time.Second)
		r.unharmed(a)
	})
}

func TestTickRateScalesTheWorldAndItsPlayers(t *testing.T) {
	for _, hz := range []int{5, 20, 100} {
		simulate(t, server.Config{}, func(r *rig) {
			a := r.join(client.Config{Name: "a"})
			r.run(fmt.Sprint("tickrate ", hz))
			r.pass(time.Second)
			tick := r.Status().Tick
			a.Steer(protocol.Toward(1, 0, 0), nil)
			r.pass(10 * time.Second)
			ticks, x := int(r.Status().Tick-tick), a.Self().Confirmed.Pos.Metres()[0]
			if ticks != 10*hz || math.Abs(x/float64(ticks)*20-4.3) > 0.2 {
				t.Errorf("at %d Hz, %d ticks took it to %g", hz, ticks, x)
			}
			r.fails("tickrate 0", "from 1 to 200")
		})
	}
}

func TestReplayOfAWorldThatHadEditsEndsOnItsHashAndTellsTheTrace(t *testing.T) {
	config := recorded(t, hills)
	config.Mode, config.Trace = game.Survival, config.Record+".trace"
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		feet := a.Self().Confirmed.Pos.Block()
		chest := feet.Offset(2, 1, 0)
		r.run("give a chest", "give a sand 20", "give a water")
		r.check(edit(a, chest, "chest"))
		r.check(wait(func(done func(error)) { a.Operate(chest, done) }))
		r.check(wait(func(done func(error)) { a.Move(1, game.Across, 15, done) }))
		r.restart()
		a = r.join(client.Config{Name: "a", Lag: 50 * time.Millisecond, Loss: 0.2})
		r.check(edit(a, feet.Offset(0, 4, 2), "sand"))
		r.check(edit(a, feet.Offset(-2, 1, 0), "water"))
		r.check(edit(a, chest, "air"))
		r.check(say(a, "hello"))
		r.run("time 23:00", "fill 0 200 0 40 210 40 glass")
		a.Steer(protocol.Toward(1, 0, protocol.Jump), nil)
		r.pass(20 * time.Second)
		var told, types strings.Builder
		for _, e := range r.replay() {
			r.check(e.Print(&told, false))
			types.WriteString(e.Type + " ")
		}
		trace, err := os.ReadFile(config.Trace)
		r.check(err)
		const firstTypes = "joined placed placed dug chat time bulk "
		if string(trace) != told.String() || !strings.HasPrefix(types.String(), firstTypes) {
			t.Errorf("the replay tells:\n%sand the trace:\n%s", &told, trace)
		}
		if _, err := os.Stat(config.Record + ".previous"); err != nil {
			t.Error(err)
		}
	})
}

func TestScriptsEditsArePacedOnlyWhileSomeoneIsOnlineAndAllAreSeen(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		const edits = 5000
		place := func(i int32) terrain.BlockPos { return at(2+i%25, i/25%10, i/250) }
		script := func(block string) time.Duration {
			var in, out strings.Builder
			for i := range int32(edits) {
				fmt.Fprintln(&in, "setblock", place(i).X, place(i).Y, place(i).Z, block)
			}
			start := time.Now()
			r.check(r.Console(strings.NewReader(in.String()), &out))
			if out.String() != strings.Repeat("ok\n", edits) {
				t.Fatalf("the answers are %.200q", &out)
			}
			return time.Since(start)
		}
		alone := script("brick")
		a := r.join(client.Config{Name: "a"})
		const paced = edits * time.Second / 28_000
		watched := script("glass")
		if alone >= paced || watched < paced || watched > edits*time.Second/20_000 {
			t.Errorf("by the simulated clock they took %v alone, and %v with a player", alone, watched)
		}
		r.pass(0)
		for i := range int32(edits) {
			if block := a.BlockAt(place(i)); block.String() != "glass" {
				t.Fatalf("once it is confirmed, %v is %v", place(i), block)
			}
		}
	})
}
