package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// pilot returns a player who wears a glider, at a height over the flat land.
func pilot(t *testing.T, height int32) (*rig, *Entity) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.grant(p, "glider", 1)
	r.want(r.shift(p, 0, game.BackSlot), "")
	r.do(Teleport{p.ID, protocol.Standing(at(0, height, 0))})
	r.ticks(1)
	return r, p
}

func eastward(pitch float64) protocol.Controls {
	return protocol.Look{Yaw: protocol.AngleOf(90), Pitch: protocol.AngleOf(pitch)}.Gliding()
}

// steerFor holds some controls for some ticks.
func (r *rig) steerFor(p *Entity, ticks int, controls protocol.Controls) {
	for range ticks {
		r.walk(p, protocol.StepsPerTick, controls)
		r.ticks(1)
	}
}

// glideDown holds some controls until the player is on the ground.
func (r *rig) glideDown(p *Entity, controls protocol.Controls) {
	r.t.Helper()
	for ticks := 0; p.Body.Stance&protocol.OnGround == 0; ticks++ {
		if ticks == 2000 {
			r.t.Fatalf("they have not landed: %+v", p.Body)
		}
		r.steerFor(p, 1, controls)
	}
}

func TestGliderHurtsOnlyByTheSpeedOfAHardCrash(t *testing.T) {
	for name, c := range map[string]struct {
		pitch       float64
		wall        string
		wallHeight  int32
		least, most int
	}{
		"a level landing":    {},
		"a stalled landing":  {pitch: 90},
		"a dive":             {pitch: -90, least: 8, most: maxImpactDamage},
		"a cliff":            {wall: "stone", wallHeight: 30, least: 4, most: 8},
		"a cliff in a stall": {pitch: 60, wall: "stone", wallHeight: 40},
		"a treetop":          {wall: "leaves", wallHeight: 30},
	} {
		r, p := pilot(t, 40)
		if c.wall != "" {
			stuff, _ := r.catalogue.BlockNamed(c.wall)
			for y := range c.wallHeight {
				r.disk.blocks[at(100, y, 0)] = stuff
			}
		}
		lowest := uint8(game.MaxHealth)
		for ticks := 0; p.Body.Stance&protocol.OnGround == 0 && ticks < 999; ticks++ {
			r.steerFor(p, 1, eastward(c.pitch))
			lowest = min(lowest, p.Player.kit.Health)
		}
		lost, stopped := game.MaxHealth-int(lowest), c.wall == "" || p.Body.Pos[0] < 100*protocol.Metre
		if lost < c.least || lost > c.most || p.Body.Ride != protocol.OnFoot || !stopped {
			t.Errorf("%s took %d of health, and ended as %+v", name, lost, p.Body)
		}
	}
}

func TestOpeningAGliderEndsAFallAndClosingItInADiveDoesNot(t *testing.T) {
	r, p := pilot(t, 150)
	r.steerFor(p, 50, protocol.Controls{})
	r.glideDown(p, eastward(40))
	if p.Player.kit.Health != game.MaxHealth {
		t.Errorf("opening it late left %d of health", p.Player.kit.Health)
	}
	r, p = pilot(t, 80)
	for p.Body.Pos[1] > 3*protocol.Metre {
		r.steerFor(p, 1, eastward(-90))
	}
	r.glideDown(p, protocol.Controls{})
	if !p.Player.dead() {
		t.Errorf("closing it just above the ground left %d of health", p.Player.kit.Health)
	}
}

func TestOnlyAWearerGlides(t *testing.T) {
	for name, lose := range map[string]func(*rig, *Entity){
		"taking it off": func(r *rig, p *Entity) { r.want(r.shift(p, game.BackSlot, 0), "") },
		"dying":         func(r *rig, p *Entity) { r.harm(p, game.MaxHealth, "test", "was tested") },
	} {
		r, p := pilot(t, 300)
		r.steerFor(p, 20, eastward(0))
		lose(r, p)
		epoch := p.Player.Epoch
		r.steerFor(p, 40, eastward(0))
		if v := p.Body.Velocity; p.Body.Ride != protocol.OnFoot || v[0] != 0 || p.Player.Epoch == epoch {
			t.Errorf("after %s they are %+v, in epoch %d", name, p.Body, p.Player.Epoch)
		}
	}
}

func TestFlightOutlastsSilenceRejoiningAndACrashOfTheServer(t *testing.T) {
	r, p := pilot(t, 200)
	r.steerFor(p, 60, eastward(0))
	flying := p.Body
	r.ticks(10 * patience)
	r.do(Remove{p.ID})
	r.save(len(r.unsaved))
	p = r.admit("p", flying.Pos)
	if p.Body != flying {
		t.Errorf("they were %+v, and are %+v", flying, p.Body)
	}
	r = open(t, survival, r.disk)
	p = r.join(at(9, 200, 0))
	r.glideDown(p, protocol.Controls{})
	if p.Player.kit.Health != game.MaxHealth {
		t.Errorf("after a crash they fell to %d of health", p.Player.kit.Health)
	}
}

func TestGliderMeetsNoPlaceholderThoughCellsTakeASecond(t *testing.T) {
	r, p := pilot(t, 1200)
	r.steerFor(p, 1, eastward(0))
	r.delay = protocol.TicksPerSecond
	for i := range 400 {
		yaw, pitch := float64(i/50*110), float64(-i/40%4*30)
		look := protocol.Look{Yaw: protocol.AngleOf(yaw), Pitch: protocol.AngleOf(pitch)}
		r.steerFor(p, 1, look.Gliding())
		if p.Body.Stance&protocol.Held != 0 {
			t.Fatalf("it was held in tick %d, as %+v", i, p.Body)
		}
	}
	r.do(Teleport{p.ID, protocol.Standing(at(0, 0, 0))})
	if cells := r.CellsLoaded(); cells > 27 {
		t.Errorf("on foot they hold %d cells", cells)
	}
}

func TestFeatsOfGlidingGoByDistance(t *testing.T) {
	r, p := pilot(t, 300)
	did := func(feat string) bool {
		i := slices.IndexFunc(r.guide, func(l Lesson) bool { return l.isDoneBy(feat) })
		return slices.Contains(p.Player.journal.Done, r.guide[i].Name)
	}
	for _, c := range []struct {
		behind    protocol.Length
		near, far bool
	}{{0, false, false}, {100, true, false}, {5000, true, true}} {
		p.Player.riding.flight.from[0] -= c.behind * protocol.Metre
		r.steerFor(p, 5, eastward(0))
		if did("glide") != c.near || did("glide far") != c.far {
			t.Errorf("after %d m more they have done %v", c.behind, p.Player.journal.Done)
		}
	}
}
