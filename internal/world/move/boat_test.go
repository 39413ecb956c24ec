package move

import (
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

var lake = built{"water", floor.box}

func newBoatSite(boxes ...built) *site {
	s := newSite(terrain.BlockPos{}, boxes...)
	s.body.Ride = protocol.InBoat
	return s
}

func TestBoatComesToRestOnTheSurfaceFromAboveAndBelow(t *testing.T) {
	for _, steps := range []length{1, protocol.StepsPerTick} {
		for _, y := range []length{-7 * metre, -metre / 7, 0, metre / 3, 40 * metre} {
			s := newBoatSite(lake)
			s.body.Pos[1] = y
			for range 600 / steps {
				s.mover.Step(s, &s.body, PlayerSize, protocol.Controls{}, steps)
			}
			off := max(s.body.Pos[1], -s.body.Pos[1])
			if off >= steps || s.body.Stance != protocol.Swimming || speedOf(&s.body) != 0 {
				t.Errorf("from %g m, by %d steps, it ended as %+v", y.Metres(), steps, s.body)
			}
		}
	}
}

func TestBoatIsQuickOnWaterRunsOnAndCrawlsOnLand(t *testing.T) {
	s := newBoatSite(lake)
	stopped := s.run(600, east(protocol.Jump|protocol.Sprint|protocol.Fly))
	if speed := speedOf(&s.body); speed < 8.9 || speed > 9 || stopped[1] != 0 {
		t.Errorf("it sails at %g m/s, and is at %v", speed, stopped)
	}
	if ran := s.run(600, protocol.Controls{})[0] - stopped[0]; ran < 4 || ran > 8 || speedOf(&s.body) != 0 {
		t.Errorf("it ran on for %g m", ran)
	}
	s = newBoatSite(lake, built{"sand", [6]int32{9, -9, -9, 99, -1, 9}})
	if at := s.run(600, east(0)); at[0] < 12 || speedOf(&s.body) > 1.3 {
		t.Errorf("on a beach it is at %v, and goes at %g m/s", at, speedOf(&s.body))
	}
	if at := s.run(900, protocol.Toward(-1, 0, 0)); at[0] > 0 || s.body.Stance != protocol.Swimming {
		t.Errorf("going back it got to %v", at)
	}
}

func TestBoatSlidesAlongALevelShoreAndIsSteeredOutOfACorner(t *testing.T) {
	s := newBoatSite(floor, built{"water", [6]int32{-9, -2, -1, 40, -1, 1}})
	if at := s.run(600, protocol.Toward(1, 0.7, 0)); at[0] < 28 || s.body.Stance != protocol.Swimming {
		t.Errorf("along the shore it got to %v", at)
	}
	if at := s.run(600, protocol.Toward(1, 1, 0)); at[0] < 41 || s.body.Stance != protocol.OnGround {
		t.Errorf("in the corner it got to %v", at)
	}
}

func TestBoatFollowsARiverDownAFallAndUpAgain(t *testing.T) {
	s := newBoatSite(
		built{"stone", [6]int32{-99, -30, -9, 99, 3, 9}},
		built{"air", [6]int32{-99, -2, 0, 99, 3, 0}}, built{"air", [6]int32{10, -20, 0, 99, 3, 0}},
		built{"water", [6]int32{-99, -2, 0, 9, -1, 0}}, built{"water", [6]int32{10, -20, 0, 99, -13, 0}},
		built{"water:falling", [6]int32{10, -12, 0, 10, -1, 0}},
	)
	if at := s.run(600, protocol.Toward(1, 0.2, 0)); at[0] < 25 || at[1] != -12 {
		t.Errorf("downstream it got to %v", at)
	}
	if at := s.run(1400, protocol.Toward(-1, 0, 0)); at[0] > 0 || at[1] != 0 {
		t.Errorf("upstream it got to %v", at)
	}
}
