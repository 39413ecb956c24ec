package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// trialRig returns a world with one more species, "subject", whose size is in centimetres.
func trialRig(t *testing.T, width, height int32, s Species) *rig {
	const metre = int32(protocol.Metre)
	s.Creature = game.Creature{Name: "subject", HalfWidth: width * metre / 200, Height: height * metre / 100}
	content := BuiltIn
	content.Species = append(slices.Clone(content.Species), s)
	return open(t, Config{}, newDisk(content))
}

// stalking chases the nearest player for good, and asks for that again every second.
var stalking = []Goal{{Decide: func(c Creature) {
	if player := c.NearestPlayer(30*protocol.Metre, func(*Entity) bool { return true }); player != nil {
		c.Chase(player, protocol.TicksPerSecond)
	}
}}}

// layBox fills a box before its cells are loaded.
func (r *rig) layBox(from, to terrain.BlockPos, name string) {
	r.t.Helper()
	block, ok := terrain.BlockNamed(name)
	if !ok {
		r.t.Fatalf("there is no block %s", name)
	}
	box := terrain.BoxOf(from, to)
	for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
		for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
			for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
				r.disk.blocks[at] = block
			}
		}
	}
}

// layRoom builds a closed room of stone around the origin, with so many blocks of space to each side.
func (r *rig) layRoom(half, height int32) {
	r.layBox(at(-half-1, 0, -half-1), at(half+1, height, half+1), "stone")
	r.layBox(at(-half, 0, -half), at(half, height-1, half), "air")
}

// summonNamed adds a kept creature near a player, and returns it.
func (r *rig) summonNamed(kind string, at terrain.BlockPos) *Entity {
	r.t.Helper()
	r.want(r.refusal(Summon{kind, protocol.Standing(at)}), "")
	return r.entity(r.NewestID())
}

// comesTo reports whether a creature gets to touch a player within some seconds. It must never be in lava.
func (r *rig) comesTo(e, player *Entity, seconds int) bool {
	r.t.Helper()
	for range seconds * protocol.TicksPerSecond {
		r.ticks(1)
		if r.blockNear(e, e.Body.Pos.Block()).Has(terrain.Burning) {
			r.t.Fatalf("it is in lava at %v", e.Body.Pos.Metres())
		}
		if apart(e, player) < 3*protocol.Metre/2 && !r.parted(e, player) {
			return true
		}
	}
	return false
}

func TestChaserFindsEveryWayThatItFitsAndNoOther(t *testing.T) {
	gap := func(width, height int32) func(*rig) {
		return func(r *rig) {
			r.layRoom(3, 4)
			r.layBox(at(-4, 0, 1), at(-4, height-1, width), "air")
		}
	}
	door := func(pose string) func(*rig) {
		return func(r *rig) {
			r.layRoom(3, 3)
			r.layBox(at(1, 0, 4), at(1, 0, 4), "door:"+pose)
			r.layBox(at(1, 1, 4), at(1, 1, 4), "door:upper,"+pose)
		}
	}
	wall := func(r *rig) { r.layBox(at(4, 0, -11), at(4, 2, 11), "stone") }
	for name, c := range map[string]struct {
		width, height int32
		medium        Medium
		build         func(*rig)
		playerY       int32
		comes         bool
	}{
		"round a long wall":        {60, 180, Land, wall, 0, true},
		"a giant round a wall":     {150, 290, Land, wall, 0, true},
		"through a gap behind":     {95, 130, Land, gap(1, 2), 0, true},
		"a gap that is too low":    {60, 180, Land, gap(1, 1), 0, false},
		"a low gap for the low":    {90, 60, Land, gap(1, 1), 0, true},
		"too narrow for a giant":   {150, 290, Land, gap(1, 3), 0, false},
		"too low for a giant":      {150, 290, Land, gap(2, 2), 0, false},
		"a giant through its gate": {150, 290, Land, gap(2, 3), 0, true},
		"an open door":             {60, 180, Land, door("open"), 0, true},
		"a sheep's open door":      {80, 95, Land, door("open"), 0, true},
		"a shut door":              {60, 180, Land, door("north"), 0, false},
		"flying through a window": {50, 45, Air, func(r *rig) {
			r.layRoom(2, 3)
			r.layBox(at(0, 1, 3), at(0, 1, 3), "air")
		}, 0, true},
		"flying at a closed room": {50, 45, Air, func(r *rig) { r.layRoom(2, 3) }, 0, false},
		"a diagonal wall": {40, 70, Land, func(r *rig) {
			for i := range int32(4) {
				for _, place := range []terrain.BlockPos{at(i, 0, 4-i), at(4-i, 0, -i), at(-i, 0, i-4), at(i-4, 0, i)} {
					r.layBox(place, place.Offset(0, 1, 0), "stone")
				}
			}
		}, 0, false},
		"up steps on the far side": {60, 180, Land, func(r *rig) {
			r.layBox(at(-1, 0, -1), at(1, 3, 1), "stone")
			for i := range int32(3) {
				r.layBox(at(-2-i, 0, 0), at(-2-i, 2-i, 0), "stone")
			}
		}, 4, true},
		"by the bridge over lava": {60, 180, Land, func(r *rig) {
			r.layBox(at(-4, -1, -4), at(4, -1, 4), "lava")
			r.layBox(at(-1, -1, -1), at(1, -1, 1), "stone")
			r.layBox(at(0, -1, -4), at(0, -1, 0), "stone")
		}, 0, true},
		"not down a deep pit": {60, 180, Land, func(r *rig) {
			r.layBox(at(-2, -6, -2), at(2, -1, 2), "air")
		}, -6, false},
		"across a moat": {60, 180, Land, func(r *rig) {
			r.layBox(at(-5, -3, -5), at(5, -1, 5), "water")
			r.layBox(at(-1, -3, -1), at(1, -1, 1), "stone")
		}, 0, true},
	} {
		r := trialRig(t, c.width, c.height, Species{Medium: c.medium, Goals: stalking})
		c.build(r)
		p := r.join(at(0, c.playerY, 0))
		e := r.summonNamed("subject", at(9, 0, 0))
		if comes := r.comesTo(e, p, 14); comes != c.comes {
			t.Errorf("%s: it comes: %v, and is at %.2f", name, comes, e.Body.Pos.Metres())
		}
	}
}

// fenceIn builds a fence around the origin, so many blocks to each side, with a shut gate on the east.
func (r *rig) fenceIn(half int32) {
	for i := -half; i <= half; i++ {
		for _, place := range []terrain.BlockPos{at(i, 0, half), at(i, 0, -half), at(half, 0, i), at(-half, 0, i)} {
			r.set(place.X, 0, place.Z, "fence")
		}
	}
	r.set(half, 0, 0, "gate:east")
}

func TestChaserWaitsAtAFenceUntilItsGateOpens(t *testing.T) {
	r := trialRig(t, 90, 140, Species{Goals: stalking})
	p := r.join(at(0, 0, 0))
	r.fenceIn(3)
	e := r.summonNamed("subject", at(-8, 0, 2))
	if r.comesTo(e, p, 8) || e.Body.Pos[1] != 0 {
		t.Fatalf("with the gate shut it is at %v", e.Body.Pos.Metres())
	}
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(3, 0, 0)}), "")
	if !r.comesTo(e, p, 10) {
		t.Errorf("with the gate open it is at %v", e.Body.Pos.Metres())
	}
}

func TestEverySearcherGetsItsTurnWithinATicksBudget(t *testing.T) {
	r := trialRig(t, 60, 180, Species{Goals: stalking})
	r.layRoom(1, 2)
	r.join(at(0, 0, 0))
	for i := range int32(60) {
		r.summonNamed("subject", at(3, 0, i%3-1))
	}
	for range 45 {
		before := r.herds.finder.Visits
		r.ticks(1)
		if visits := r.herds.finder.Visits - before; visits >= tickVisits+route.MaxVisits {
			t.Fatalf("one tick visited %d places", visits)
		}
	}
	for _, e := range r.entities[1:] {
		if !e.mind.path.lost {
			t.Errorf("creature %d has had no search", e.ID)
		}
	}
}

func TestEachMediumKeepsThePaceOfItsRow(t *testing.T) {
	for _, medium := range []Medium{Land, Water, Air} {
		for _, pace := range []int{50, 160, 270} {
			dash := Goal{Decide: func(c Creature) {
				c.Dash(vectors.Displaced(c.Body().Pos, protocol.Vec{protocol.Metre}), pace, 99)
			}}
			r := trialRig(t, 50, 30, Species{Medium: medium, Goals: []Goal{dash}})
			r.layBox(at(-1, -3, 4), at(25, -1, 6), "water")
			r.join(at(0, 0, 0))
			starts := [...]terrain.BlockPos{Land: {}, Water: at(0, -2, 5), Air: at(0, 3, 0)}
			e := r.summonNamed("subject", starts[medium])
			r.ticks(10)
			from := e.Body.Pos
			r.ticks(protocol.TicksPerSecond)
			got, want := vectors.Between(from, e.Body.Pos), 4.3*float64(pace)/FullPace
			if got[1] != 0 || got[0].Metres() < want*0.93 || got[0].Metres() > want*1.07 {
				t.Errorf("in medium %d at pace %d its speed is %.2f; want %.2f", medium, pace, got.Metres(), want)
			}
		}
	}
}

func TestPushCarriesAChaserBack(t *testing.T) {
	r := trialRig(t, 60, 180, Species{Goals: stalking, Pace: 160})
	p := r.join(at(0, 0, 0))
	e := r.summonNamed("subject", at(4, 0, 0))
	r.comesTo(e, p, 3)
	from := e.Body.Pos[0]
	e.Body.Velocity, e.Body.Stance = protocol.Vec{throwSpeed, hopSpeed, 0}, 0
	r.ticks(6)
	if flown := e.Body.Pos[0] - from; flown < 5*protocol.Metre/4 || !r.comesTo(e, p, 2) {
		t.Errorf("it flew %.2f m, and is at %v", flown.Metres(), e.Body.Pos.Metres())
	}
}

func TestFleeingAndStrollingKeepOutOfLavaAndPits(t *testing.T) {
	restless := Goal{Decide: func(c Creature) {
		c.Stroll(FullPace)
		if c.Luck()>>40%2 == 0 {
			c.Flee(c.w.entities[0], 30)
		}
	}}
	r := trialRig(t, 80, 95, Species{Goals: []Goal{restless}, Pace: 190})
	r.layBox(at(-7, -1, -7), at(7, -1, 0), "lava")
	r.layBox(at(-7, -8, 1), at(7, -1, 7), "air")
	r.layBox(at(-3, -8, -3), at(3, -1, 3), "stone")
	r.join(at(0, 0, 0))
	for range 6 {
		r.summonNamed("subject", at(1, 0, 0))
	}
	for range 600 {
		r.ticks(1)
		for _, e := range r.entities {
			if e.Body.Pos[1] < 0 {
				t.Fatalf("one has left the island, at %v", e.Body.Pos.Metres())
			}
		}
	}
}

func TestFishStaysInWaterAndFlopsOnLand(t *testing.T) {
	r := trialRig(t, 50, 30, Species{Medium: Water, Goals: []Goal{{Decide: func(c Creature) { c.Stroll(FullPace) }}}})
	r.layBox(at(2, -2, -2), at(6, -1, 2), "water")
	r.join(at(0, 0, 0))
	swimmer, stranded := r.summonNamed("subject", at(4, -2, 0)), r.summonNamed("subject", at(-20, 0, 0))
	var swum, hopped protocol.Length
	for range 400 {
		from := swimmer.Body.Pos
		r.ticks(1)
		swum += vectors.Length(vectors.Between(from, swimmer.Body.Pos))
		hopped = max(hopped, stranded.Body.Pos[1])
		if swimmer.box().Max[1] > 0 {
			t.Fatalf("it has left the water at %v", swimmer.Body.Pos.Metres())
		}
	}
	if swum < 20*protocol.Metre || hopped == 0 || hopped > protocol.Metre/2 {
		t.Errorf("one swam %.1f m, and the other hopped %.2f m high", swum.Metres(), hopped.Metres())
	}
}

func TestYawLooksAlongEveryHeading(t *testing.T) {
	for way := range heading(headings) {
		if off := (vectors.YawOf(way.times(protocol.Metre)) - way.yaw()).Degrees(); off < -0.5 || off > 0.5 {
			t.Errorf("heading %d is off by %.2f°", way, off)
		}
	}
}
