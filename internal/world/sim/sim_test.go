package sim

import (
	"strings"
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestRefusalsGiveTheirReasons(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{})
	r.join(terrain.BlockPos{X: 2})
	r.do(Reserve{Box: &terrain.Box{Min: terrain.BlockPos{Z: 3}, Max: terrain.BlockPos{Z: 3}}})
	for want, got := range map[string]string{
		"out of reach":                   r.edit(p, 7, 0, 0, "brick"),
		"inside a player":                r.edit(p, 2, 1, 0, "brick"),
		`"brik"; did you mean "brick"?`:  r.edit(p, 1, 0, 0, "brik"),
		`unknown block "keep"`:           r.edit(p, 1, 0, 0, "keep"),
		"nothing to dig":                 r.edit(p, 1, 0, 0, "air"),
		"there is grass there already":   r.edit(p, 1, -1, 0, "brick"),
		"outside the world":              r.edit(p, terrain.Edge+1, 0, 0, "brick"),
		"that place is being filled; tr": r.edit(p, 0, 0, 3, "brick"),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if r.count(Recorded) != 0 || r.edit(p, 6, 0, 0, "brick") != "" {
		t.Error("a refused edit was recorded, or one within reach was refused")
	}
}

func TestUnsavedEditsAreUndoneNewestFirst(t *testing.T) {
	r := newRig(t, Config{})
	p, at := r.join(terrain.BlockPos{}), terrain.BlockPos{X: 1, Y: -1}
	r.edit(p, 1, -1, 0, "air")
	r.do(Saved{r.Revision()})
	r.edit(p, 1, -1, 0, "brick")
	r.edit(p, 1, -1, 0, "air")
	r.edit(p, 1, -1, 0, "glass")
	r.do(Remove{p.ID})
	r.do(Hold{at.Cell(0)})
	r.do(NotSaved{"disk full"})
	if block, loaded := r.block(at); block != terrain.Air || !loaded || r.count(Confirmed) != 4 {
		t.Errorf("the block is %v after %d answers", block, r.count(Confirmed))
	}
	r.do(Release{at.Cell(0)})
	if r.CellsLoaded() != 0 {
		t.Errorf("%d cells are still held", r.CellsLoaded())
	}
}

func TestFastClockAndFloodBuyNoSpeed(t *testing.T) {
	r := newRig(t, Config{})
	honest, cheat := r.join(terrain.BlockPos{}), r.join(terrain.BlockPos{})
	east := protocol.Toward(1, 0, 0)
	for range 200 {
		r.walk(honest, protocol.StepsPerTick, east)
		for range 10 {
			r.walk(cheat, 20, east)
		}
		r.ticks(1)
	}
	lead := cheat.Player.Step - honest.Player.Step
	if lead > maxCredit || honest.Player.Step != 200*protocol.StepsPerTick {
		t.Errorf("%d steps against %d", cheat.Player.Step, honest.Player.Step)
	}
}

func TestBacklogAfterAStopIsDroppedAndAnOutageCostsNoCredit(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{})
	credit := p.Player.credit
	r.ticks(5)
	r.walk(p, 5*protocol.StepsPerTick, protocol.Controls{})
	if p.Player.credit != credit || p.Player.Step != 30 {
		t.Errorf("the credit went from %d to %d, at step %d", credit, p.Player.credit, p.Player.Step)
	}
	r.walk(p, protocol.MaxUnconfirmedSteps, protocol.Controls{})
	if p.Player.credit != credit || p.Player.Epoch != 1 {
		t.Errorf("the credit went from %d to %d, in epoch %d", credit, p.Player.credit, p.Player.Epoch)
	}
}

func TestInputInFlightDuringATeleportIsIgnored(t *testing.T) {
	r := newRig(t, Config{})
	p, to := r.join(terrain.BlockPos{}), protocol.Standing(terrain.BlockPos{X: 5000})
	r.do(Teleport{p.ID, to})
	r.ticks(1)
	east := []protocol.Run{{Steps: 100, Controls: protocol.Toward(1, 0, 0)}}
	r.do(&Steer{p.ID, &protocol.Input{Step: 100, Runs: east}})
	if p.Body.Pos != to {
		t.Errorf("it is at %v", p.Body.Pos.Metres())
	}
}

func TestSilentPlayerFallsAfterASecond(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{Y: 5})
	r.ticks(patience - 1)
	if p.Body.Pos[1] != 5*protocol.Metre {
		t.Errorf("it moved too soon, to %v", p.Body.Pos.Metres())
	}
	r.ticks(20)
	if p.Body.Pos[1] != 0 || p.Player.Epoch != 1 || !p.Player.NeedsState() {
		t.Errorf("it is at %v in epoch %d", p.Body.Pos.Metres(), p.Player.Epoch)
	}
}

func TestSprinterNeverMeetsAPlaceholderWhenCellsTakeTwoSeconds(t *testing.T) {
	r := newRig(t, Config{})
	r.delay = 2 * protocol.TicksPerSecond
	p, most := r.join(terrain.BlockPos{}), 0
	for tick := range 1500 {
		r.walk(p, protocol.StepsPerTick, protocol.Toward(float64(1-tick/700%2*2), -0.6, protocol.Sprint|protocol.Jump))
		r.ticks(1)
		if p.Body.Stance&protocol.Held != 0 {
			t.Fatalf("held at %v", p.Body.Pos.Metres())
		}
		most = max(most, r.CellsLoaded())
	}
	if p.Body.Pos[2] > -200*protocol.Metre || most > 27 {
		t.Errorf("it got to %v, holding up to %d cells", p.Body.Pos.Metres(), most)
	}
}

func TestMobsAppearWithinTheLimitWanderAndGoLikeAnyoneElse(t *testing.T) {
	run := func() (*rig, *Entity) {
		r := newRig(t, Config{Options: Options{MaxMobs: 5}})
		p := r.join(terrain.BlockPos{})
		for range 400 {
			r.walk(p, protocol.StepsPerTick, protocol.Controls{})
			r.ticks(1)
		}
		return r, p
	}
	r, p := run()
	again, _ := run()
	moving := false
	for i, e := range r.entities[1:] {
		if e.Hidden || e.Body.Pos[1] != 0 || e.Body != again.entities[i+1].Body {
			t.Errorf("mob %d is at %v, and in a second run at %v", e.ID, e.Body, again.entities[i+1].Body)
		}
		moving = moving || e.Body.Velocity != protocol.Vec{}
	}
	if len(r.entities) != 6 || !moving {
		t.Fatalf("%d entities; moving: %v", len(r.entities), moving)
	}
	r.do(Remove{p.ID})
	r.ticks(100)
	if r.count(Removed) != r.count(Added) || r.CellsLoaded() != 0 || r.bodies.Len() != 0 {
		t.Errorf("%d added, %d removed, %d cells held", r.count(Added), r.count(Removed), r.CellsLoaded())
	}
}

func TestEverySliceReachesEveryEntityOnce(t *testing.T) {
	r := newRig(t, Config{})
	for range 2*sliceEntities + 7 {
		r.do(Spawn{At: protocol.Standing(terrain.BlockPos{Y: 9})})
	}
	r.ticks(3)
	for _, e := range r.entities {
		if e.Body.Pos[1] != r.entities[0].Body.Pos[1] || e.Body.Pos[1] == 9*protocol.Metre {
			t.Fatalf("entity %d is at %v", e.ID, e.Body.Pos.Metres())
		}
	}
}

func TestCreditFollowsTheTimeThatHasPassedThoughNoTickHas(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{})
	for range 100 {
		r.do(Refill{protocol.StepsPerTick})
		r.walk(p, protocol.StepsPerTick, protocol.Toward(0, 0, protocol.Jump))
	}
	if p.Player.Step != 100*protocol.StepsPerTick {
		t.Errorf("it took %d steps", p.Player.Step)
	}
}

func TestClientIsWarnedOfAPlaceholderBeforeItsBodyMeetsIt(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{X: 1, Z: 16})
	r.delay = 10 * protocol.TicksPerSecond
	var warned []protocol.State
	for p.Body.Stance&protocol.Held == 0 {
		r.walk(p, protocol.StepsPerTick, protocol.Toward(1, 0, protocol.Sprint))
		r.ticks(1)
		if p.State().Missing != 0 {
			warned = append(warned, p.State())
		}
	}
	here := p.Body.Pos.Block().Cell(0)
	if len(warned) < 4 || warned[0].Missing&protocol.Neighbour(here, here.Offset(1, 0, 0)) == 0 {
		t.Fatalf("it was warned by %+v", warned)
	}
	r.ticks(10 * protocol.TicksPerSecond)
	if missing := p.State().Missing; missing != 0 {
		t.Errorf("%b are still missing", missing)
	}
}

func TestClientCannotHangInTheAirByWaiting(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(terrain.BlockPos{Y: 5})
	wait := func(steps int) protocol.Length {
		for range steps / protocol.StepsPerTick {
			r.walk(p, protocol.StepsPerTick, protocol.Controls{Buttons: protocol.Wait})
			r.ticks(1)
		}
		return p.Body.Pos[1]
	}
	if first, then := wait(maxWaits), wait(protocol.StepsPerSecond); first != 5*protocol.Metre || then != 0 {
		t.Errorf("it was at %g m, and then at %g", first.Metres(), then.Metres())
	}
}
