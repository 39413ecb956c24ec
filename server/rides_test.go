package server_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var longRides = flag.Bool("long-rides", false, "glide 10 km and sail 2 km over sockets, in real time")

// rider is a player who glides and sails, on a simulated clock or a real one.
type rider struct {
	*testing.T
	*client.Client
	server *server.Server
	// glance is how often they look at their body, and held how many times it was held up by terrain.
	glance time.Duration
	held   int
}

func (r *rider) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rider) command(format string, args ...any) {
	r.Helper()
	_, err := r.server.Execute(fmt.Sprintf(format, args...))
	r.must(err)
}

// until lets time pass until the body is as wanted.
func (r *rider) until(what string, limit time.Duration, wanted func(protocol.Body) bool) {
	r.Helper()
	for end := time.Now().Add(limit); ; time.Sleep(r.glance) {
		body := r.Self().Predicted
		if body.Ride != protocol.OnFoot && body.Stance&protocol.Held != 0 {
			r.held++
		}
		if wanted(body) {
			return
		}
		if time.Now().After(end) {
			r.Fatalf("waiting for %s, the body is %+v at %v", what, body, body.Pos.Metres())
		}
	}
}

func (r *rider) untilOn(ride protocol.Ride) {
	r.Helper()
	r.until(fmt.Sprint("ride ", ride), time.Minute, func(b protocol.Body) bool { return b.Ride == ride })
}

// goTo teleports them, and waits until they stand or swim there with all their view.
func (r *rider) goTo(place terrain.BlockPos) {
	r.Helper()
	r.command("tp amy %d %d %d", place.X, place.Y, place.Z)
	r.until("the teleport", 3*time.Minute, func(b protocol.Body) bool {
		there := b.Pos.Block().X == place.X && b.Pos.Block().Z == place.Z
		return there && b.Stance&(protocol.OnGround|protocol.Swimming) != 0 && r.Stats().PendingCells == 0
	})
}

// leap has them wear a glider, run off a block that is set under a place, and open it.
func (r *rider) leap(from terrain.BlockPos, yaw float64) {
	r.Helper()
	r.command("give amy glider")
	r.must(wait(func(done func(error)) { r.Move(0, game.BackSlot, 1, done) }))
	r.command("setblock %d %d %d stone", from.X, from.Y-1, from.Z)
	r.goTo(from)
	r.Face(protocol.Look{Yaw: protocol.AngleOf(yaw)})
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	r.Steer(protocol.Toward(sin, -cos, protocol.Sprint|protocol.Jump), nil)
	r.untilOn(protocol.OnGlider)
	r.Steer(protocol.Controls{}, nil)
}

// embark has them launch a boat on the water at a place, and board it.
func (r *rider) embark(water terrain.BlockPos) {
	r.Helper()
	r.command("setblock %d %d %d stone", water.X, water.Y, water.Z+2)
	r.goTo(water.Offset(0, 1, 2))
	r.command("give amy boat")
	r.must(wait(func(done func(error)) { r.UseItem(water, done) }))
	var boat protocol.EntityID
	r.until("the boat", time.Minute, func(protocol.Body) bool {
		near := r.Entities(nil)
		i := slices.IndexFunc(near, func(e client.Entity) bool { return e.Creature.Name == "boat" })
		if i >= 0 {
			boat = near[i].ID
		}
		return i >= 0
	})
	r.must(wait(func(done func(error)) { r.Tend(boat, done) }))
	r.untilOn(protocol.InBoat)
}

// cover goes on for some metres along the ground, and fails if the ride ends, waits for terrain or is mispredicted.
func (r *rider) cover(metres float64, steer func(gone float64)) {
	r.Helper()
	start, began := r.Self().Predicted, time.Now()
	r.until("the end of the way", 10*time.Minute, func(b protocol.Body) bool {
		gone := math.Hypot((b.Pos[0] - start.Pos[0]).Metres(), (b.Pos[2] - start.Pos[2]).Metres())
		if b.Ride != start.Ride {
			r.Fatalf("the ride ended after %.0f m, at %v", gone, b.Pos.Metres())
		}
		steer(gone)
		return gone >= metres
	})
	drop, mismatches := (start.Pos[1] - r.Self().Predicted.Pos[1]).Metres(), r.Stats().Mismatches
	r.Logf("%.0f m in %v, %.0f m down: held at %d glances, %d mismatches",
		metres, time.Since(began).Round(time.Second), drop, r.held, mismatches)
	if r.held+mismatches > 0 {
		r.Fail()
	}
}

// onBadLink runs a test of a rider in survival, with lag and loss on a simulated clock.
func onBadLink(t *testing.T, test func(*rig, *rider)) {
	simulateInAir(t, recorded(t, server.Config{Mode: game.Survival, PvP: true}), 1, func(r *rig) {
		c := r.join(client.Config{Name: "amy", Lag: 50 * time.Millisecond, Loss: 0.02})
		amy := &rider{T: r.T, Client: c, server: r.Server, glance: protocol.StepPeriod}
		test(r, amy)
		r.pass(time.Second)
		if self := amy.Self(); amy.Stats().Mismatches != 0 || self.Confirmed.Ride != self.Predicted.Ride {
			r.Errorf("it ended as %+v, with %+v", self, amy.Stats())
		}
		r.replay()
	})
}

func TestGliderIsPredictedAndNeverWaitsOnABadLink(t *testing.T) {
	onBadLink(t, func(r *rig, amy *rider) {
		amy.leap(at(0, 400, 0), 90)
		amy.cover(300, func(gone float64) {
			yaw, pitch := 90+50*math.Sin(gone/30), -25+40*math.Sin(gone/20)
			amy.Face(protocol.Look{Yaw: protocol.AngleOf(yaw), Pitch: protocol.AngleOf(pitch)})
		})
		r.check(wait(func(done func(error)) { amy.Move(game.BackSlot, 0, 1, done) }))
		amy.untilOn(protocol.OnFoot)
	})
}

func TestFlightGoesOnAfterRejoiningAndEndsWithATeleport(t *testing.T) {
	onBadLink(t, func(r *rig, amy *rider) {
		amy.leap(at(0, 200, 0), 90)
		r.pass(3 * time.Second)
		amy.Close()
		r.pass(time.Second)
		amy.Client = r.join(client.Config{Name: "amy", Lag: 50 * time.Millisecond})
		if body := amy.Self().Confirmed; body.Ride != protocol.OnGlider || body.Velocity[0] <= 0 {
			r.Fatalf("she came back as %+v", body)
		}
		amy.cover(50, func(float64) {})
		amy.goTo(at(0, 2, 9))
		if amy.Self().Predicted.Ride != protocol.OnFoot || amy.Game().Health != game.MaxHealth {
			r.Errorf("she landed as %+v, with %+v", amy.Self().Predicted, amy.Game().Vitals)
		}
	})
}

func TestBoatIsPredictedAndNeverWaitsOnABadLink(t *testing.T) {
	onBadLink(t, func(r *rig, amy *rider) {
		r.run("fill 0 -2 -1 90 -1 1 water")
		amy.embark(at(1, -1, 0))
		amy.cover(60, func(gone float64) { amy.Veer(protocol.Toward(1, math.Sin(gone/5)/2, 0)) })
		amy.Steer(protocol.Controls{Buttons: protocol.Sneak}, nil)
		amy.until("the bank", time.Second, func(b protocol.Body) bool { return b.Stance&protocol.OnGround != 0 })
	})
}

func TestBlowsPushAWalkerWithNoMismatchAndNoStepBack(t *testing.T) {
	onBadLink(t, func(r *rig, amy *rider) {
		bob := r.join(client.Config{Name: "bob"})
		for blow := range int32(5) {
			r.run(fmt.Sprintf("tp bob %d 0 0", 20*blow-2))
			amy.goTo(at(20*blow, 0, 0))
			amy.Steer(protocol.Toward(0, 0.5, 0), nil)
			r.pass(600 * time.Millisecond)
			last := amy.Self().Predicted.Pos
			pushedTo := last[0] + protocol.Metre/2
			r.check(wait(func(done func(error)) { bob.Strike(amy.Self().ID, done) }))
			amy.until("the push", time.Second, func(b protocol.Body) bool {
				if b.Pos[2] < last[2] {
					r.Errorf("she was set back from %v to %v", last, b.Pos)
				}
				last = b.Pos
				return b.Pos[0] > pushedTo && b.Stance&protocol.OnGround != 0
			})
			amy.Steer(protocol.Controls{}, nil)
			r.pass(time.Second)
		}
	})
}

// TestLongRidesMeetNoPlaceholder takes about five minutes, given -parallel 8.
func TestLongRidesMeetNoPlaceholder(t *testing.T) {
	if !*longRides {
		t.Skip("it runs with -long-rides")
	}
	for _, land := range longWays {
		for _, link := range []client.Config{{}, {Lag: 50 * time.Millisecond, Loss: 0.02}} {
			name := fmt.Sprintf("hills=%d,lag=%v", land.version, link.Lag)
			t.Run("glide,"+name, func(t *testing.T) {
				amy := overSocket(t, land.version, link)
				amy.leap(land.peak, land.yaw)
				amy.cover(10000, func(gone float64) {
					look := protocol.Look{Yaw: protocol.AngleOf(land.yaw)}
					if gone > 9000 && amy.Self().Pos[1] > land.diveTo {
						look.Pitch = protocol.AngleOf(-45)
					}
					amy.Face(look)
				})
			})
			t.Run("sail,"+name, func(t *testing.T) {
				amy := overSocket(t, land.version, link)
				amy.embark(land.sea)
				amy.cover(2000, func(gone float64) { amy.Veer(protocol.Toward(1, math.Sin(gone/10)/4, 0)) })
			})
		}
	}
}

// longWays has, for the seed 1, a peak near the spawn with a clear way from it, and sea that is open to the east.
var longWays = []struct {
	version     int
	peak, sea   terrain.BlockPos
	yaw, diveTo float64
}{
	{version: 1, peak: at(456, 817, -3293), sea: at(1024, -1, 1024), yaw: 202.5, diveTo: 120},
	{version: 2, peak: at(4512, 1580, -2160), sea: at(-6656, -1, -6656), yaw: 202.5, diveTo: 300},
}

// overSocket returns a rider who sees 8 km, on a server of their own. Each end has its own runtime.
func overSocket(t *testing.T, version int, link client.Config) *rider {
	t.Parallel()
	r := &rider{T: t, glance: 2 * time.Millisecond}
	hosting, playing := runtime.New(runtime.Config{}), runtime.New(runtime.Config{})
	t.Cleanup(func() { r.must(errors.Join(hosting.Close(), playing.Close())) })
	var err error
	r.server, err = server.Start(server.Config{
		Runtime: hosting, World: t.TempDir(), Recipe: terrain.Recipe{Version: version, Seed: "1"},
		Mode: game.Survival, Difficulty: game.Peaceful,
	})
	r.must(err)
	t.Cleanup(func() { r.must(r.server.Close()) })
	link.Runtime, link.Address, link.Name = playing, r.server.Addr().String(), "amy"
	link.View = terrain.View{Metres: 8192, Detail: client.DefaultDetail}
	r.Client, err = client.Join(t.Context(), link)
	r.must(err)
	t.Cleanup(r.Close)
	return r
}
