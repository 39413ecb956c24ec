package models

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/protocol"
)

const frameSeconds = 1.0 / 20

// standing returns a built-in creature on the ground at the origin.
func standing(name string, guise protocol.Guise) *client.Entity {
	all := creatures.Shown()
	kind := slices.IndexFunc(all, func(c game.Creature) bool { return c.Name == name })
	return &client.Entity{
		Kind: protocol.EntityKind(kind), Creature: &all[kind], Stance: protocol.OnGround, Guise: guise,
	}
}

// acted returns an actor that has played an entity for two seconds, and all that it did. Each frame starts with a
// call of move, unless that is nil.
func acted(e *client.Entity, move func()) (a *Actor, events Events) {
	a = new(Actor)
	for range int(2 / frameSeconds) {
		if move != nil {
			move()
		}
		events |= a.Update(e, frameSeconds, void{})
	}
	return a, events
}

// outline returns the corners of an actor's faces, in metres from its feet.
func outline(a *Actor) (corners []mgl32.Vec3) {
	for _, side := range [...]float32{1, -1} {
		s := Sketch{SeenFrom: &mgl32.Vec3{side, side, side}}
		s.Begin(a.Pos)
		a.Draw(&s, new(game.Item))
		for _, v := range s.Solid {
			corners = append(corners, v.Position)
		}
	}
	return corners
}

// spread returns the box around an actor.
func spread(a *Actor) box {
	corners := outline(a)
	b := box{corners[0], corners[0]}
	for _, c := range corners {
		for axis := range c {
			b.low[axis], b.high[axis] = min(b.low[axis], c[axis]), max(b.high[axis], c[axis])
		}
	}
	return b
}

func TestEveryEnemysWindUpIsSeenAndHeard(t *testing.T) {
	for _, row := range creatures.Table {
		if !row.Enemy {
			continue
		}
		calm, _ := acted(standing(row.Name, 0), nil)
		e := standing(row.Name, 0)
		wound, _ := acted(e, nil)
		e.Guise = protocol.Winding
		if wound.Update(e, 1e-3, void{}) == 0 {
			t.Errorf("the %s winds up in silence", row.Name)
		}
		wound, _ = acted(e, nil)
		was, is := spread(calm), spread(wound)
		if moved := was.low.Sub(is.low).Len() + was.high.Sub(is.high).Len(); moved < 0.2 {
			t.Errorf("the outline of the %s moves by only %.2f m", row.Name, moved)
		}
		if !row.Model.Glows {
			t.Errorf("the %s is lost in the dark", row.Name)
		}
	}
}

// What lies beyond its reach would vanish at the edge of the view.
func TestNoFigureGoesBeyondItsReach(t *testing.T) {
	for _, c := range creatures.Shown() {
		for _, guise := range []protocol.Guise{0, protocol.Winding, protocol.Gliding, protocol.Boating} {
			if len(c.Model.Parts) == 0 {
				continue
			}
			a, _ := acted(standing(c.Name, guise), nil)
			for _, corner := range outline(a) {
				if metres := corner.Sub(mgl32.Vec3{1: 1}).Len(); !(metres <= a.Reach()) {
					t.Fatalf("in guise %b, the %s reaches %.1f m and claims %.1f", guise, c.Name, metres, a.Reach())
				}
			}
		}
	}
}

func TestGuiseChangesTheShapeOfAFigure(t *testing.T) {
	for _, want := range []struct {
		name        string
		guise       protocol.Guise
		axis        int
		least, most float32
	}{
		{"player", 0, 0, 0.8, 1}, {"player", protocol.Gliding, 0, 5, 6}, {"player", protocol.Boating, 2, 2, 2.6},
		{"player", protocol.Sleeping, 1, 0.3, 0.7}, {"player", protocol.Armoured(game.Iron), 1, 1.9, 2},
		{"sheep", 0, 0, 0.6, 0.7}, {"cow", 0, 1, 1.2, 1.6}, {"cow", protocol.Young, 1, 0.6, 1},
	} {
		a, _ := acted(standing(want.name, want.guise), nil)
		b := spread(a)
		if size := b.high.Sub(b.low); size[want.axis] < want.least || size[want.axis] > want.most {
			t.Errorf("%+v measures %v", want, size)
		}
	}
	woolly, _ := acted(standing("sheep", 0), nil)
	shorn, _ := acted(standing("sheep", protocol.Shorn), nil)
	if len(outline(shorn)) >= len(outline(woolly)) {
		t.Error("a shorn sheep has lost nothing")
	}
}

func TestOnlyAPlayerOnFootSurroundsAnEye(t *testing.T) {
	for _, c := range []struct {
		name  string
		guise protocol.Guise
		eye   [3]float64
		want  bool
	}{
		{"player", 0, [3]float64{0.1, 1.62, 0}, true},
		{"player", 0, [3]float64{1, 1.62, 0}, false},
		{"player", 0, [3]float64{0, 3.4, 0}, false},
		{"player", protocol.Boating, [3]float64{0, 1.62, 0}, false},
		{"prowler", 0, [3]float64{0, 1.62, 0}, false},
	} {
		a, _ := acted(standing(c.name, c.guise), nil)
		if a.Surrounds(c.eye) != c.want {
			t.Errorf("%+v is wrong", c)
		}
	}
}

func TestSleeperLiesWithinTheBed(t *testing.T) {
	e := standing("player", protocol.Sleeping)
	e.Yaw = 90
	a, _ := acted(e, nil)
	if b := spread(a); b.low[0] < -0.5 || b.high[0] < 1.2 || b.high[0] > 1.5 || b.low[2] < -0.5 || b.high[2] > 0.5 {
		t.Errorf("with the bed's head to the east, they lie in %v", b)
	}
}

func TestArrowPointsAlongItsLook(t *testing.T) {
	e := standing("arrow", 0)
	e.Yaw, e.Pitch = 90, 45
	a, _ := acted(e, nil)
	if b := spread(a); b.low[0] > -0.35 || b.low[1] > -0.35 || b.high[2]-b.low[2] > 0.2 {
		t.Errorf("flying up to the east, its tail is in %v", b)
	}
}

func TestGliderPointsAlongItsPathAndBanksIntoTurns(t *testing.T) {
	for _, degreesPerSecond := range []float64{45, -45} {
		e, course := standing("player", protocol.Gliding), 0.0
		a, _ := acted(e, func() {
			course += degreesPerSecond * frameSeconds
			x, z := math.Sincos(mgl64.DegToRad(course))
			e.Pos = mgl64.Vec3{x, 0, -z}.Mul(30 * frameSeconds).Add(e.Pos)
		})
		if math.Abs(a.heading-course) > 15 || a.Airspeed() < 28 || a.Airspeed() > 31 {
			t.Errorf("on a course of %.0f°, it points to %.0f° at %.0f m/s", course, a.heading, a.Airspeed())
		}
		// Either turn has taken it a quarter of the way round, so its inner wing is to the south.
		corners := outline(a)
		inner := slices.MaxFunc(corners, func(p, q mgl32.Vec3) int { return int(1000 * (p[2] - q[2])) })
		if inner[1] > 1.8 || float64(a.Roll())*degreesPerSecond >= 0 {
			t.Errorf("at %v°/s, its inner tip is at %v and the view rolls by %v", degreesPerSecond, inner, a.Roll())
		}
	}
}

func TestWhatGoesFromTheWorldLeavesItsOwnTrace(t *testing.T) {
	for _, want := range []struct {
		name   string
		guise  protocol.Guise
		looks  protocol.Appearance
		leaves Events
	}{
		{"puffer", protocol.Winding, 0, Burst}, {"puffer", protocol.Winding, protocol.Dead, Faded}, {"puffer", 0, 0, 0},
		{"archer", protocol.Winding, 0, 0}, {"arrow", 0, 0, Struck}, {"cow", 0, protocol.Dead, Faded},
	} {
		e := standing(want.name, want.guise)
		e.Appearance = want.looks
		if a, _ := acted(e, nil); a.Leave() != want.leaves {
			t.Errorf("%+v leaves %b", want, a.Leave())
		}
	}
}

func TestRowerMakesStrokesAndNoFootsteps(t *testing.T) {
	e := standing("player", protocol.Boating)
	e.Stance = protocol.Swimming
	if _, events := acted(e, func() { e.Pos[0] += 6 * frameSeconds }); events != Rowed {
		t.Errorf("they did %b", events)
	}
}

func TestWispsAreBoundedAndFade(t *testing.T) {
	a, events := acted(standing("hen", protocol.Fond), nil)
	var w Wisps
	w.Raise(a, events)
	if len(w.all) != 1 {
		t.Errorf("a fond hen gives off %d", len(w.all))
	}
	for range 20 {
		w.Raise(a, Burst)
	}
	if len(w.all) != maxWisps {
		t.Errorf("many bursts give off %d", len(w.all))
	}
	w.Update(3)
	if len(w.all) != 0 {
		t.Errorf("%d are left", len(w.all))
	}
}

func BenchmarkFigure(b *testing.B) {
	for _, name := range []string{"player", "sheep", "cow", "spider", "guardian"} {
		b.Run(name, func(b *testing.B) {
			e := standing(name, 0)
			var a Actor
			var s Sketch
			b.ReportAllocs()
			for b.Loop() {
				s.Begin(mgl64.Vec3{3, 2, -4})
				a.Update(e, frameSeconds, void{})
				a.Draw(&s, &game.Item{})
			}
			b.ReportMetric(float64(len(s.Solid)), "vertices")
		})
	}
}
