package move

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// sky is a world of nothing but air.
type sky struct{ air *Ground }

func (s sky) Ground(terrain.CellPos) *Ground { return s.air }

var emptySky = sky{NewGround(new(terrain.Cell))}

func looking(yaw, pitch float64) protocol.Controls {
	return protocol.Look{Yaw: protocol.AngleOf(yaw), Pitch: protocol.AngleOf(pitch)}.Gliding()
}

// fly takes a body through the empty sky for some seconds.
func fly(body *protocol.Body, seconds float64, controls protocol.Controls) {
	var m Mover
	for range int(seconds * perSecond) {
		m.StepOn(emptySky, body, PlayerSize, controls, 1)
	}
}

// speedOf is in metres a second.
func speedOf(body *protocol.Body) float64 {
	v := body.Velocity.Metres()
	return math.Sqrt(v[0]*v[0]+v[1]*v[1]+v[2]*v[2]) * perSecond
}

// energyOf is the height in metres that a body could reach by spending all its speed.
func energyOf(body *protocol.Body) float64 {
	return body.Pos[1].Metres() + speedOf(body)*speedOf(body)/(2*gravity.Metres()*perSecond2)
}

func TestGlideFromAPeakCoversTenKilometresInUnderFiveMinutes(t *testing.T) {
	const peak = 700 // how far those near a spawn stand above the land, in version 1 of hills
	for _, pitch := range []float64{0, -2, -3} {
		var body protocol.Body
		seconds := 0
		for ; body.Pos[0] < 10000*metre && seconds < 999; seconds++ {
			fly(&body, 1, looking(90, pitch))
		}
		drop := -body.Pos[1].Metres()
		t.Logf("at %g° it takes %d s and %.0f m", pitch, seconds, drop)
		if seconds < 230 || seconds > 290 || drop > peak || body.Pos[2] != 0 {
			t.Errorf("at %g° it took %d s, and ended at %v", pitch, seconds, body.Pos.Metres())
		}
	}
}

func TestGliderTradesHeightForSpeedAndStallsGently(t *testing.T) {
	var body protocol.Body
	fly(&body, 4, looking(0, -45))
	if speed := speedOf(&body); speed < 49 {
		t.Errorf("a dive came to %g m/s", speed)
	}
	fly(&body, 0.5, looking(0, 30))
	bottom := body.Pos[1]
	fly(&body, 2, looking(0, 30))
	if gained := (body.Pos[1] - bottom).Metres(); gained < 12 {
		t.Errorf("pulling up gained %g m", gained)
	}
	for range 200 {
		fly(&body, 0.1, looking(0, 90))
		if sink := -body.Velocity[1].Metres() * perSecond; sink > 6 || body.Velocity[2] >= 0 {
			t.Fatalf("in a stall it has the velocity %v", body.Velocity)
		}
	}
	if speed := speedOf(&body); speed > 16 {
		t.Errorf("looking up, it settled at %g m/s", speed)
	}
}

func TestGliderTurnsRoundInAFewSeconds(t *testing.T) {
	var body protocol.Body
	fly(&body, 10, looking(90, 0))
	fly(&body, 0.5, looking(-90, 0))
	if body.Velocity[0] <= 0 {
		t.Errorf("it has no inertia: %v", body.Velocity)
	}
	fly(&body, 3, looking(-90, 0))
	if v := body.Velocity; v[0] > -20*max(v[2], -v[2]) || speedOf(&body) < 30 {
		t.Errorf("it has not come round: %v", v)
	}
}

func TestNoWayOfFlyingGainsEnergyOrOutrunsTheTerrain(t *testing.T) {
	buttons := []protocol.Buttons{protocol.Glide, protocol.Glide, protocol.Glide | protocol.Wait, protocol.Sprint}
	rapid.Check(t, func(t *rapid.T) {
		var body protocol.Body
		var m Mover
		for axis := range body.Velocity {
			body.Velocity[axis] = length(rapid.Int64Range(-int64(travelSpeed), int64(travelSpeed)).Draw(t, "velocity"))
		}
		// With the glider closed, a body can steer in the air up to a sprint, which is worth under a metre.
		least := energyOf(&body)
		for range 20 {
			controls := protocol.Controls{X: rapid.Int8().Draw(t, "x"), Z: rapid.Int8().Draw(t, "z")}
			controls.Buttons = rapid.SampledFrom(buttons).Draw(t, "buttons")
			for range rapid.IntRange(1, 150).Draw(t, "steps") {
				before := energyOf(&body)
				m.StepOn(emptySky, &body, PlayerSize, controls, 1)
				after := energyOf(&body)
				if controls.Buttons == protocol.Glide && (after > before+1e-4 || speedOf(&body) > MaxFlySpeed+0.01) {
					t.Fatalf("a step led from %g m to %g m, at %g m/s", before, after, speedOf(&body))
				}
				least = min(least, after)
				if after > least+1 {
					t.Fatalf("it rose from %g m to %g m", least, after)
				}
			}
		}
	})
}

func TestGliderKeepsToTheHostsLimit(t *testing.T) {
	var body protocol.Body
	m := Mover{MaxFlySpeed: 20}
	for range 600 {
		m.StepOn(emptySky, &body, PlayerSize, looking(0, -60), 1)
	}
	if speed := speedOf(&body); speed < 19 || speed > 20.01 {
		t.Errorf("it dives at %g m/s", speed)
	}
}

func TestGliderClosesOnTheGroundAndInWater(t *testing.T) {
	pond := built{"water", [6]int32{-99, -15, -99, 99, -11, 99}}
	rock := built{"stone", pond.box}
	for stance, under := range map[protocol.Stance]built{protocol.OnGround: rock, protocol.Swimming: pond} {
		s := newSite(terrain.BlockPos{}, under)
		s.run(1, looking(90, 0))
		for i := 0; i < 999 && s.body.Ride == protocol.OnGlider; i++ {
			s.run(1, looking(90, 0))
		}
		s.run(1, looking(90, 0)) // it does not open again there
		if s.body.Ride != protocol.OnFoot || s.body.Stance != stance || s.body.Pos[0] < 10*metre {
			t.Errorf("over %s it ended as %+v", under.block, s.body)
		}
	}
}

func TestGliderWaitsAtAPlaceholderAndGoesOnAsIfItHadNot(t *testing.T) {
	late, prompt := newSite(terrain.BlockPos{Y: 900}), newSite(terrain.BlockPos{Y: 900})
	late.missing = func(pos terrain.CellPos) bool { return pos.X >= 2 }
	flown := 0
	for range 900 {
		late.run(1, looking(90, 0))
		if late.body.Stance&protocol.Held == 0 {
			flown++
		}
	}
	waiting := looking(90, 0)
	waiting.Buttons |= protocol.Wait
	late.run(50, waiting)
	late.missing = nil
	late.run(100, looking(90, 0))
	prompt.run(flown+100, looking(90, 0))
	if flown == 900 || late.body != prompt.body {
		t.Errorf("after %d steps it was held, and ended as %+v; want %+v", flown, late.body, prompt.body)
	}
}

func BenchmarkRide(b *testing.B) {
	b.Run("gliding", func(b *testing.B) {
		var body protocol.Body
		var m Mover
		for i := 0; b.Loop(); i++ {
			body.Pos[1] = 0
			m.Step(emptySky, &body, PlayerSize, protocol.Controls{X: int8(i / 8), Buttons: protocol.Glide}, 1)
		}
	})
	b.Run("sailing", func(b *testing.B) {
		s := newBoatSite(lake)
		ways := [...]protocol.Controls{{X: 127}, {X: -127}}
		for i := 0; b.Loop(); i++ {
			s.mover.Step(s, &s.body, PlayerSize, ways[i/240%2], 1)
		}
	})
}
