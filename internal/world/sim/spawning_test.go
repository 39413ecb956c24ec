package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// habitatRig returns a world in which only one species appears, "subject".
func habitatRig(t *testing.T, s Species) *rig {
	content := trialRig(t, 60, 90, s).disk.content
	for i := range content.Species[:len(content.Species)-1] {
		content.Species[i].Habitat, content.Species[i].Elsewhere = nil, nil
	}
	return open(t, Config{Options: Options{MaxMobs: 50}}, newDisk(content))
}

// shownWild returns the wild creatures that players can see.
func (r *rig) shownWild() []*Entity {
	return slices.DeleteFunc(slices.Clone(r.entities), func(e *Entity) bool { return !e.mind.wild || e.Hidden })
}

func TestEnemiesAppearOnlyByNightOnTheirGroundAndInBoundedNumbers(t *testing.T) {
	for name, c := range map[string]struct {
		ground     string
		dayTick    protocol.Tick
		difficulty game.Difficulty
		want       int
	}{
		"by night":      {"grass", 0, game.Normal, 5},
		"on easy":       {"grass", 0, game.Easy, 3},
		"in peace":      {"grass", 0, game.Peaceful, 0},
		"by day":        {"grass", protocol.DayTicks / 2, game.Normal, 0},
		"another biome": {"sand", 0, game.Normal, 0},
	} {
		habitat := &Habitat{Ground: []string{c.ground}, Hostile: true, Crowd: 20, Distance: 32 * protocol.Metre}
		r := habitatRig(t, Species{Habitat: habitat})
		r.config.Difficulty = c.difficulty
		r.do(SetTime{c.dayTick})
		r.join(at(0, 0, 0))
		r.ticks(800)
		if got := len(r.shownWild()); got != c.want {
			t.Errorf("%s there are %d; want %d", name, got, c.want)
		}
	}
}

func TestCaveDwellersComeOnlyToAPlayerWhoIsDownThere(t *testing.T) {
	for name, c := range map[string]struct {
		playerY, below int32
		floor          string
		comes          bool
	}{
		"down there":         {-12, 0, "stone", true},
		"on the surface":     {0, 0, "stone", false},
		"deep enough":        {-12, -10, "slate", true},
		"not deep enough":    {-12, -12, "stone", false},
		"on a floor of ours": {-12, 0, "cobblestone", false},
	} {
		habitat := &Habitat{Underground: true, Hostile: true, Crowd: 2, Distance: 16 * protocol.Metre}
		if c.below != 0 {
			habitat.Heights = Below(c.below)
		}
		r := habitatRig(t, Species{Habitat: habitat})
		r.layBox(at(-21, -13, -21), at(21, -13, 21), c.floor)
		r.layBox(at(-21, -12, -21), at(21, -11, 21), "air")
		r.layBox(at(-2, -12, -2), at(2, -11, 2), "stone") // which they cannot see through
		r.layBox(at(0, -12, 0), at(0, -11, 0), "air")
		r.join(at(0, c.playerY, 0))
		r.ticks(100)
		if comes := len(r.shownWild()) > 0; comes != c.comes {
			t.Errorf("%s they come: %v", name, comes)
		}
	}
}

func TestNoEnemyLurksInLightInSightOrInAHome(t *testing.T) {
	// The place is in a tunnel along x, and the player is round a corner unless a case says otherwise.
	lay := func(x, y, z int32, block string) func(*rig) {
		return func(r *rig) { r.layBox(at(x, y, z), at(x, y, z), block) }
	}
	shaft := func(x int32) func(*rig) { return func(r *rig) { r.layBox(at(x, -8, 0), at(x, -1, 0), "air") } }
	claim := func(r *rig) { r.do(protect("amy", terrain.BoxOf(at(0, -8, 0), at(1, -8, 0)))) }
	for name, c := range map[string]struct {
		build func(*rig)
		lurks bool
	}{
		"in the dark":            {func(*rig) {}, true},
		"at a torch's last glow": {lay(13, -8, 0, "torch"), false},
		"just beyond that":       {lay(14, -8, 0, "torch"), true},
		"a torch behind a wall":  {lay(0, -8, 2, "torch"), true},
		"a lamp in the wall":     {lay(9, -8, 1, "lamp"), false},
		"near daylight":          {shaft(9), false},
		"far from daylight":      {shaft(15), true},
		"beside a workbench":     {lay(4, -8, 0, "workbench"), false},
		"behind a door":          {lay(4, -8, 0, "door"), false},
		"in plain view":          {lay(-15, -7, 0, "air"), false},
		"in an area":             {claim, false},
	} {
		r := newRig(t, Config{})
		r.layBox(at(-20, -8, 0), at(20, -7, 0), "air")
		r.layBox(at(-15, -8, 0), at(-15, -7, 0), "stone")
		c.build(r)
		r.join(at(-18, -8, 0))
		r.do(Spawn{At: protocol.Standing(at(0, -8, 0))})
		r.deliver()
		if lurks := r.mayLurk(r.entity(r.NewestID()), &Habitat{Underground: true}); lurks != c.lurks {
			t.Errorf("%s it may lurk: %v", name, lurks)
		}
	}
}

func TestTorchesKeepTheNightAway(t *testing.T) {
	r := habitatRig(t, Species{Habitat: &Habitat{
		Ground: []string{"grass"}, Hostile: true, Crowd: 20, Distance: 32 * protocol.Metre,
	}})
	for x := int32(0); x <= 36; x += 12 {
		for z := int32(-36); z <= 36; z += 12 {
			r.layBox(at(x, 0, z), at(x, 0, z), "torch")
		}
	}
	r.do(SetTime{0})
	r.join(at(0, 0, 0))
	r.ticks(1500)
	wild := r.shownWild()
	if len(wild) < 3 || slices.ContainsFunc(wild, func(e *Entity) bool { return e.mind.home.Block().X > -7 }) {
		t.Errorf("there are %d, or one has appeared on the lit side", len(wild))
	}
}

func TestFishAppearOnlyInNaturalWater(t *testing.T) {
	for bed, want := range map[string]int{"sand": 3, "brick": 0} {
		r := habitatRig(t, Species{Medium: Water, Herd: 3, Habitat: &Habitat{Crowd: 3, Distance: 8 * protocol.Metre}})
		r.layBox(at(-12, -4, -12), at(12, -4, 12), bed)
		r.layBox(at(-12, -3, -12), at(12, -1, 12), "water")
		r.layBox(at(0, -3, 0), at(0, -1, 0), "stone")
		r.join(at(0, 0, 0))
		r.ticks(60)
		if wild := r.shownWild(); len(wild) != want || want > 0 && wild[0].Body.Stance != protocol.Swimming {
			t.Errorf("over %s there are %d; want %d that swim", bed, len(wild), want)
		}
	}
}

func TestNothingAppearsUnderARoof(t *testing.T) {
	for _, roof := range []int32{3, 20} {
		r := habitatRig(t, Species{Habitat: &Habitat{
			Ground: []string{"grass"}, Hostile: true, Crowd: 3, Distance: 24 * protocol.Metre,
		}})
		r.layBox(at(-25, roof, -25), at(25, roof, 25), "glass")
		r.do(SetTime{0})
		r.join(at(0, 0, 0))
		r.ticks(400)
		if r.NewestID() < 4 || len(r.shownWild()) > 0 {
			t.Errorf("under a roof at %d, %d scouts have brought %d", roof, r.NewestID()-1, len(r.shownWild()))
		}
	}
}

func TestCreaturesAppearAroundAPlayerWhoKeepsJumping(t *testing.T) {
	r := habitatRig(t, Species{Habitat: &Habitat{Ground: []string{"grass"}, Crowd: 4, Distance: 24 * protocol.Metre}})
	p := r.join(at(0, 0, 0))
	r.steerFor(p, 5*spawnTicks, protocol.Controls{Buttons: protocol.Jump})
	if got := len(r.shownWild()); got != 4 {
		t.Errorf("there are %d; want 4", got)
	}
}

func TestHabitatMayBeAmongPlantsOrUnderTrees(t *testing.T) {
	for block, c := range map[string]struct {
		y       int32
		habitat Habitat
	}{
		"fern":   {0, Habitat{Ground: []string{"fern"}}},
		"leaves": {6, Habitat{Ground: []string{"grass"}, Wooded: true}},
	} {
		c.habitat.Crowd, c.habitat.Distance = 3, 8*protocol.Metre
		r := habitatRig(t, Species{Habitat: &c.habitat})
		r.layBox(at(0, c.y, -9), at(9, c.y, 9), block)
		r.join(at(0, 0, 0))
		r.ticks(600)
		wild := r.shownWild()
		if len(wild) != 3 || slices.ContainsFunc(wild, func(e *Entity) bool { return e.mind.home[0] < 0 }) {
			t.Errorf("there are %d, or one has appeared where there is no %s", len(wild), block)
		}
	}
}
