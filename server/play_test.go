package server_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func Example() {
	dir, _ := os.MkdirTemp("", "world")
	defer func() { _ = os.RemoveAll(dir) }()
	rt := runtime.New(runtime.Config{})
	srv, err := server.Start(server.Config{Runtime: rt, World: dir, Recipe: terrain.Recipe{Generator: "flat"}})
	if err != nil {
		panic(err)
	}
	fmt.Println(srv.Execute("fill 0 0 0 9 9 9 brick"))
	fmt.Println(srv.Execute("surface 5 5"))
	fmt.Println(srv.Close(), rt.Close())
	// Output:
	// 1000 <nil>
	// 9 <nil>
	// <nil> <nil>
}

var hills = server.Config{Recipe: terrain.Recipe{Seed: "42"}}

func TestTwoPlayersSeeEachOtherAndEachOthersEdits(t *testing.T) {
	simulate(t, server.Config{MOTD: "welcome"}, func(r *rig) {
		heard := make(chan protocol.Chat, 9)
		a := r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) { heard <- line }})
		b := r.join(client.Config{Name: "b"})
		b.Steer(protocol.Toward(1, 0, 0), nil)
		r.pass(time.Second)
		b.Steer(protocol.Controls{}, nil)
		r.pass(time.Second)
		seen, want := a.Entities(nil), b.Self().Confirmed.Pos.Metres()
		if len(seen) != 1 || seen[0].Name != "b" || math.Abs(seen[0].Pos[0]-want[0]) > 1.0/64 || want[0] < 4 {
			t.Errorf("a sees %+v, and b is at %v", seen, want)
		}
		r.check(edit(a, at(2, 0, 0), "brick"))
		r.check(edit(b, at(3, -1, 0), "air"))
		r.refused(edit(a, b.Self().Confirmed.Pos.Block(), "brick"), "inside a player")
		r.check(say(b, "hello\n\x1b[2Jthere"))
		r.pass(0)
		r.sees(b, at(2, 0, 0), "brick")
		r.sees(a, at(3, -1, 0), "air")
		for _, want := range []protocol.Chat{
			{Text: "welcome"},
			{Text: "b has joined"},
			{From: "b", Text: "hello  [2Jthere"},
		} {
			if got := <-heard; got != want {
				t.Errorf("a heard %q, want %q", got, want)
			}
		}
		r.expect("list", "a b")
		b.Close()
		r.pass(time.Second)
		if len(a.Entities(nil)) != 0 || r.logged("WARN") != 0 {
			t.Errorf("a still sees %v, or the log has a warning:\n%s", a.Entities(nil), &r.log)
		}
	})
}

func TestEditsAndPlacesOutlastTheServer(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.expect("tp A -33 0 -1.5", "")
		r.pass(time.Second)
		r.check(edit(a, at(-32, 0, -1), "lamp"))
		r.restart()
		r.refused(a.Err(), "the server is stopping")
		a = r.join(client.Config{Name: "a"})
		r.expect("where a", "-33 0 -1.5")
		r.sees(a, at(-32, 0, -1), "lamp")
	})
}

func TestReturningPlayerWhosePlaceIsSolidStandsOnTop(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.join(client.Config{Name: "a"}).Close()
		r.expect("fill -5 0 -5 5 69 5 stone", "8470")
		r.expect("fill 0 20 0 0 25 0 air", "6") // a cave on the way up
		a := r.join(client.Config{Name: "a"})
		r.pass(time.Second)
		r.expect("where a", "0.5 70 0.5")
		if a.Self().Confirmed.Stance != protocol.OnGround || a.Stats().Mismatches != 0 {
			t.Errorf("a is %+v, with %+v", a.Self(), a.Stats())
		}
		r.expect("tp a 90 0 90", "")
		a.Close()
		r.expect("fill 89 0 89 91 9 91 water", "90")
		r.expect("fill 89 0 89 91 4 91 stone", "45")
		r.expect("fill -5 0 -5 5 69 5 air", "8464")
		r.join(client.Config{Name: "a"})
		r.expect("where a", "0.5 0 0.5")
	})
}

func TestTeleportOntoSlowTerrainHoldsThenLandsWithNoSnapBack(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond})
		a.Steer(protocol.Toward(1, 0, protocol.Sprint), nil)
		r.pass(time.Second)
		r.disk.readDelay.Store(int64(3 * time.Second))
		r.expect("tp a 999990100 9 -999990100", "")
		r.pass(time.Second)
		r.expect("where a", "999990100 9 -999990100")
		start, confirmed := time.Now(), make(chan bool)
		a.Steer(protocol.Controls{}, func(err error) { confirmed <- err == nil })
		<-confirmed
		if time.Since(start) != 200*time.Millisecond {
			t.Errorf("input waited %v for terrain", time.Since(start))
		}
		r.pass(8 * time.Second)
		r.expect("where a", "999990100 0 -999990100")
		if a.Stats().Mismatches != 0 {
			t.Errorf("%+v", a.Stats())
		}
	})
}

func TestNoMismatchWithLagAndLoss(t *testing.T) {
	simulate(t, hills, func(r *rig) {
		view := terrain.View{Metres: 64, Detail: 8}
		a := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond, Loss: 0.1, View: view})
		random, start := rand.New(rand.NewPCG(1, 1)), a.Self().Pos
		for range 200 {
			x, z := random.Float64()*2-0.7, random.Float64()*2-1
			a.Steer(protocol.Toward(x, z, protocol.Buttons(random.IntN(8))), nil)
			r.pass(time.Duration(random.IntN(300)) * time.Millisecond)
		}
		a.Steer(protocol.Controls{}, nil)
		r.pass(3 * time.Second)
		if self := a.Self(); a.Stats().Mismatches != 0 || self.Confirmed != self.Predicted || self.Pos[0]-start[0] < 5 {
			t.Errorf("%+v with %+v", self, a.Stats())
		}
		// The counter does count: the ground goes while the client does not know.
		feet := a.Self().Confirmed.Pos.Block()
		r.run(fmt.Sprintf("fill %d %d %d %d %d %d air", feet.X-1, feet.Y-3, feet.Z-1, feet.X+1, feet.Y, feet.Z+1))
		r.pass(3 * time.Second)
		if a.Stats().Mismatches == 0 || a.Self().Confirmed != a.Self().Predicted {
			t.Errorf("%+v with %+v", a.Self(), a.Stats())
		}
	})
}

func TestKeyShowsAtOnceAndOthersMoveSmoothly(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, b := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond}), r.join(client.Config{Name: "b"})
		r.pass(3 * time.Millisecond)
		a.Steer(protocol.Toward(1, 0, 0), nil)
		if a.Self().Pos[0] <= 0.5 {
			t.Error("the key has not moved the player")
		}
		r.pass(time.Second)
		for last := b.SmoothEntities(nil)[0].Pos[0]; last < 70; {
			r.pass(time.Second / 60)
			now := b.SmoothEntities(nil)[0].Pos[0]
			// Rounding a place makes 0.63 m/s of difference in one tick, and a change of delay a tenth.
			if speed := (now - last) * 60; math.Abs(speed-4.3) > 0.63+0.43 {
				t.Fatalf("at %g m it is drawn at %g m/s, and walks at 4.3", now, speed)
			}
			last = now
		}
	})
}

func TestFarBuildReachesTheHorizonWithinASecondAndGoes(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		far := client.Config{Name: "a", View: terrain.View{Metres: 4096, Detail: 8}}
		a := r.join(far)
		r.expect("fill 2000 0 0 2015 199 15 brick", "51200")
		r.pass(time.Second)
		r.sees(a, at(2008, 100, 8), "brick")

		before := a.Stats()
		for i := range 1000 {
			r.expect(fmt.Sprintf("setblock %d %d 2000 planks", i%32, i/32), "")
			r.pass(time.Millisecond)
		}
		r.pass(time.Second)
		r.sees(a, at(5, 5, 2000), "planks")
		if after := a.Stats(); after.BytesIn-after.SnapshotBytes-before.BytesIn+before.SnapshotBytes > 4000 {
			t.Errorf("a thousand far edits took the client from %+v to %+v", before, after)
		}
		r.restart()
		a = r.join(far)
		r.sees(a, at(2008, 100, 8), "brick")
		r.expect("fill 2000 0 0 2015 199 15 air", "51200")
		r.pass(time.Second)
		r.sees(a, at(2008, 100, 8), "air")
	})
}

func TestRunOfTeleportsLoadsTheNewestPlaceAndMemoryLevelsOff(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", View: terrain.View{Metres: 128, Detail: 8}})
		cells := r.Status().CellsLoaded
		r.disk.readDelay.Store(int64(200 * time.Millisecond))
		for i := range 30 {
			r.expect(fmt.Sprintf("tp a %d 0 256", 256+(i+1)*51200), "")
			r.pass(20 * time.Millisecond)
		}
		// Thirty places would take twelve seconds to read.
		r.pass(time.Second)
		r.sees(a, at(256+30*51200, -1, 256), "grass")
		_, _, oldHeld := a.Peek(at(0, -1, 0))
		if stats := a.Stats(); stats.PendingCells != 0 || oldHeld || r.Status().CellsLoaded != cells {
			t.Errorf("%+v; the first place is held: %v; the server has %d cells, after %d",
				stats, oldHeld, r.Status().CellsLoaded, cells)
		}
	})
}

func TestEditThatCannotBeSavedIsRefusedAndUndone(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.disk.full.Store(true)
		r.refused(edit(a, at(2, 0, 0), "brick"), "the disk is full")
		for _, command := range []string{"setblock 3 0 0 brick", "fill 2 0 0 3 0 0 brick"} {
			_, err := r.Execute(command)
			r.refused(err, "the disk is full")
		}
		r.pass(time.Second)
		r.sees(b, at(2, 0, 0), "air")
		r.expect("getblock 3 0 0", "air")
		r.disk.full.Store(false)
		r.check(edit(a, at(2, 0, 0), "glass"))
		if r.logged("saving_failed") != 1 {
			t.Errorf("the log has:\n%s", &r.log)
		}
		r.pass(time.Second)
		r.sees(b, at(2, 0, 0), "glass")
	})
}

func TestPanicStopsTheServerAndItSaves(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.expect("tp a 7 0 7", "")
		r.pass(time.Second)
		r.check(edit(a, at(8, 0, 8), "brick"))
		r.Panic()
		<-r.Stopped()
		r.refused(r.stop(), `task "tick" panicked: broken`)
		r.start()
		r.join(client.Config{Name: "a"})
		r.expect("where a", "7 0 7")
		r.expect("getblock 8 0 8", "brick")
	})
}

func TestWhoMayJoinAndCommand(t *testing.T) {
	simulate(t, server.Config{MaxPlayers: 2, Operator: keyOf("a").Public().(ed25519.PublicKey)}, func(r *rig) {
		first, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		_, err := r.try(client.Config{Name: "c"})
		r.refused(err, "the server is full")
		_, err = r.try(client.Config{Name: "A"})
		r.refused(err, "belongs to another key")
		r.check(say(first, "/tp a 9 0 9"))
		r.refused(say(b, "/stop"), "admin privilege")
		r.join(client.Config{Name: "a"})
		r.refused(first.Err(), "joined from somewhere else")
		r.expect("where a", "9 0 9")
	})
}

func TestConsoleAnswersEveryLineInOrder(t *testing.T) {
	script := [][2]string{
		{"\ufeffsetblock -1 -33 -32 brick\r", "ok"},
		{"  GETBLOCK  -1 -33 -32", "ok brick"},
		{"setblock 1000000000 -1000000000 0 glass", "ok"},
		{"getblock 1000000000 -1000000000 0", "ok glass"},
		{"getblock 1000000001 0 0", "error 1000000001 is outside the world, which spans ±1000000000"},
		{"fill 1 1 1 -2 -2 -2 air", "ok 32"},
		{"fill 1 1 1 -2 -2 -2 air", "ok 0"},
		{"surface 0 0", "ok -3"},
		{"fill 0 0 0 256 255 255 air",
			"error the box holds more than the limit of 16777216 blocks (256³); fill it in parts"},
		{"setblock 1 2 x stone", `error "x" is not a whole number`},
		{"setblock 1 2 3 stoen", `error unknown block "stoen"; did you mean "stone"?`},
		{"setblock 1 2", "error usage: setblock X Y Z BLOCK"},
		{"tp nobody 1 NaN 1", "error NaN is outside the world, which spans ±1000000000"},
		{"where nobody", `error nobody called "nobody" is online`},
		{"lst", `error unknown command "lst"; did you mean "list"?`},
		{"", "ok"},
		{"# a comment", "ok"},
		{strings.Repeat("x", 9000), "error the line is longer than the limit of 4096 bytes"},
		{"time 18:30", "ok"},
		{"stop", "ok"},
	}
	simulate(t, server.Config{}, func(r *rig) {
		var in, want, got bytes.Buffer
		for _, line := range script {
			fmt.Fprintln(&in, line[0])
			fmt.Fprintln(&want, line[1])
		}
		r.check(r.Console(&in, &got))
		if got.String() != want.String() {
			t.Errorf("got:\n%swant:\n%s", &got, &want)
		}
		<-r.Stopped()
	})
}

func TestSceneCompletesAndFollowsEdits(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", View: terrain.View{Metres: 128, Detail: 8}})
		builder := scene.NewBuilder(r.config.Runtime)
		a.Watch(builder)
		quads := func() (n int) {
			r.pass(time.Second)
			for _, cell := range builder.Latest().Cells {
				n += len(cell.Mesh.Quads)
			}
			return n
		}
		before := quads()
		r.check(edit(a, at(2, 3, 2), "glass"))
		if after := quads(); !builder.Latest().Complete || after != before+6 {
			t.Errorf("%d quads, after %d; complete: %v", after, before, builder.Latest().Complete)
		}
	})
}
