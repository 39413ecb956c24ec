package server_test

import (
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// turn changes a client's keys, and returns how long the server's answer took.
func (r *rig) turn(c *client.Client, controls protocol.Controls) time.Duration {
	return took(func() { r.check(wait(func(done func(error)) { c.Steer(controls, done) })) })
}

func TestLateTicksDelayNoKeyAndCauseNoMismatch(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		stop, tick := r.StallTicks(), r.Status().Tick
		defer stop()
		for i := range 30 {
			r.pass(200 * time.Millisecond)
			if waited := r.turn(a, protocol.Toward(float64(i%2), 1, 0)); waited > 2*time.Millisecond {
				t.Fatalf("key %d waited %v", i, waited)
			}
		}
		if ticks := r.Status().Tick - tick; ticks > 1 || a.Stats().Mismatches != 0 {
			t.Errorf("in %d ticks: %+v", ticks, a.Stats())
		}
	})
}

func TestLateCellsDelayNoKeyAndCauseNoMismatchOrDatagram(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.disk.readDelay.Store(int64(3 * time.Second))
		const keys, between = 200, 4
		before, held := r.air.counts().served, 0
		for i := range keys {
			flight := protocol.Toward(1, float64(i%2)/9, protocol.Fly|protocol.Sprint)
			if waited := r.turn(a, flight); waited > 0 {
				t.Fatalf("key %d waited %v", i, waited)
			}
			r.pass(between * protocol.TickPeriod)
			if a.Self().Predicted.Stance&protocol.Held != 0 {
				held++
			}
		}
		if self := a.Self(); held == 0 || self.Pos[0] < 500 || a.Stats().Mismatches != 0 {
			t.Errorf("it was held %d times on its way to %v, with %+v", held, self.Pos, a.Stats())
		}
		if served := r.air.counts().served - before; served > keys*between+keys {
			t.Errorf("the server sent %d datagrams", served)
		}
	})
}

func TestLaneGoesOnWhileASendIsStuck(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.air.sendDelay.Store(int64(500 * time.Millisecond))
		defer r.air.sendDelay.Store(0)
		a.Steer(protocol.Toward(1, 0, 0), nil)
		r.pass(2 * protocol.TickPeriod)
		if waited := took(func() { r.run("tp a 9 0 9", "where a") }); waited > 0 {
			t.Errorf("two commands waited %v", waited)
		}
	})
}

func TestPlayerWhoGoesStraightOnSendsInputEveryOtherTick(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.turn(a, protocol.Toward(1, 0, 0))
		r.pass(time.Second)
		before := r.air.counts()
		r.pass(5 * time.Second)
		after := r.air.counts()
		if served := after.served - before.served; served != 100 || after.sent-before.sent-served != 50 {
			t.Errorf("the traffic went from %+v to %+v", before, after)
		}
	})
}

func TestOwnEditShowsAtOnceAndGoesIfItIsRefused(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond})
		r.join(client.Config{Name: "b"})
		r.run("protect b 3 -5 -5 9 9 9")
		for _, c := range []struct {
			at                   terrain.BlockPos
			block, atOnce, later string
		}{
			{at(2, 0, 0), "brick", "brick", "brick"},
			{at(2, 0, 0), "air", "air", "air"},
			{at(3, 0, 0), "brick", "brick", "air"},
			{at(3, -1, 0), "air", "air", "grass"},
			{at(0, 0, 0), "brick", "air", "air"},
			{at(0, 0, 20), "brick", "air", "air"},
		} {
			_ = wait(func(done func(error)) { // what it then sees says whether it was refused
				a.Edit(c.at, c.block, done)
				r.sees(a, c.at, c.atOnce)
			})
			r.sees(a, c.at, c.later)
		}
	})
}

func TestGuessesAtOnePlaceDoNotFlickerAndOutlastTheirCellBeingSentAgain(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, place := r.join(client.Config{Name: "a", Lag: 300 * time.Millisecond}), at(2, 0, 0)
		r.run("fill 9 0 9 9 3 9 glass")
		for _, block := range []string{"brick", "air", "planks"} {
			a.Edit(place, block, nil)
			r.pass(30 * time.Millisecond)
		}
		for range 100 {
			r.sees(a, place, "planks")
			r.pass(10 * time.Millisecond)
		}
		r.sees(a, at(9, 3, 9), "glass")
	})
}

func TestDigInSurvivalShowsWhenItsTimeIsUp(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a, place := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond}), at(2, -1, 0)
		lasts := time.Duration(a.Game().Catalogue.DigTicks(a.BlockAt(place), "")) * protocol.TickPeriod
		r.check(wait(func(done func(error)) {
			a.Dig(place, done)
			r.pass(lasts - time.Millisecond)
			r.sees(a, place, "grass")
			r.pass(time.Millisecond)
			r.sees(a, place, "air")
		}))
		r.sees(a, place, "air")
	})
}

func TestEditCostsItsWatchersNoCellAndOthersNothing(t *testing.T) {
	simulate(t, hills, func(r *rig) {
		near := r.join(client.Config{Name: "near"})
		far := r.join(client.Config{Name: "far", At: &protocol.Vec{0, 900 * protocol.Metre, 0}})
		other := func(c *client.Client) int64 { return c.Stats().BytesIn - c.Stats().SnapshotBytes }
		under := near.Self().Confirmed.Pos.Block().Offset(2, -3, 0)
		r.pass(time.Second)
		nearBefore, farBefore := other(near), other(far)
		r.check(edit(near, under, "air"))
		r.pass(time.Second)
		// It is told of the block, of the answer, and of daylight in each cell that now has a roof.
		if nearBytes, farBytes := other(near)-nearBefore, other(far)-farBefore; nearBytes > 320 || farBytes != 0 {
			t.Errorf("it cost %d bytes near, and %d far away", nearBytes, farBytes)
		}
	})
}

func TestHostsLimitsHoldViewAndFlightWithNoMismatch(t *testing.T) {
	simulate(t, recorded(t, server.Config{MaxView: 64, MaxFlySpeed: 20}), func(r *rig) {
		a := r.join(client.Config{Name: "a", View: terrain.View{Metres: 4096, Detail: 8}})
		r.check(a.SetView(terrain.View{Metres: 16384, Detail: 24}))
		r.turn(a, protocol.Toward(0, 1, protocol.Fly|protocol.Sprint))
		r.pass(time.Second)
		from := a.Self().Pos[2]
		r.pass(10 * time.Second)
		_, _, seesFar := a.Peek(at(500, -1, 200))
		if flown := a.Self().Pos[2] - from; flown < 199 || flown > 200 || seesFar || a.View().Metres != 64 {
			t.Errorf("it flew %g m with a view of %+v; it sees far: %v", flown, a.View(), seesFar)
		}
		if a.Err() != nil || a.Stats().Mismatches != 0 {
			t.Errorf("%+v: %v", a.Stats(), a.Err())
		}
		r.replay()
	})
}

func TestCrowdPastCapacityIsRefusedWithTheReasonUntilThereIsRoom(t *testing.T) {
	simulateInAir(t, server.Config{}, 1, func(r *rig) {
		r.air.sendDelay.Store(int64(700 * time.Microsecond))
		defer r.air.sendDelay.Store(0)
		var refusal error
		for refusal == nil && len(r.clients) < 100 {
			_, refusal = r.try(client.Config{Name: fmt.Sprint("p", len(r.clients))})
			r.pass(200 * time.Millisecond)
		}
		r.refused(refusal, "its machine carries no more than")
		tick := r.Status().Tick
		r.pass(time.Second)
		ticks := r.Status().Tick - tick
		if ticks != 20 || r.logged("event=at_capacity ") != 1 || r.logged("shedding") > 0 {
			t.Errorf("%d players had %d ticks in a second:\n%s", len(r.clients), ticks, &r.log)
		}
		for _, c := range r.clients[:15] {
			c.Close()
		}
		r.pass(time.Second)
		r.join(client.Config{Name: "late"})
		if r.logged("event=at_capacity_cleared") != 1 {
			t.Errorf("the log has:\n%s", &r.log)
		}
	})
}
