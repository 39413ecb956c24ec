package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// addWild adds an animal as if it had appeared by itself.
func (r *rig) addWild(kind string, at terrain.BlockPos) *Entity {
	k, _ := r.kindNamed(kind)
	e := &Entity{Kind: k, Body: protocol.Body{Pos: protocol.Standing(at)}}
	e.mind = mind{wild: true, habitat: r.species[k].Habitat}
	r.wild++
	r.do(addition{e})
	return e
}

type addition struct{ e *Entity }

func (c addition) apply(w *World) { w.add(c.e) }

// offer puts some of an item in a player's hand.
func (r *rig) offer(p *Entity, item string, count int) {
	r.do(Give{p.ID, ItemID(item), count})
	r.hold(p, ItemID(item))
}

// tendTo has a player go up to an animal, and right-click it.
func (r *rig) tendTo(p, animal *Entity) string {
	r.do(Teleport{p.ID, animal.Body.Pos})
	return r.deed(p, protocol.Act{Deed: protocol.Tend, Target: animal.ID})
}

func (r *rig) livestock() []*Entity {
	return slices.DeleteFunc(slices.Clone(r.entities), func(e *Entity) bool { return !e.species.Livestock })
}

// wantPenned fails unless there are so many animals, all inside a fence that is three blocks from the origin.
func (r *rig) wantPenned(when string, count int) {
	r.t.Helper()
	animals := r.livestock()
	if len(animals) != count {
		r.t.Fatalf("%s there are %d animals; want %d", when, len(animals), count)
	}
	for _, e := range animals {
		x, z := e.Body.Pos[0]-protocol.Metre/2, e.Body.Pos[2]-protocol.Metre/2
		if max(x, -x, z, -z) >= 3*protocol.Metre || e.Body.Pos[1] >= 3*protocol.Metre/2 {
			r.t.Fatalf("%s a %s is at %.2f", when, e.species.Name, e.Body.Pos.Metres())
		}
	}
}

// journey takes a player far away for long enough that animals notice, and back to the origin.
func (r *rig) journey(p *Entity) {
	r.do(Teleport{p.ID, protocol.Standing(at(5000, 0, 0))})
	r.ticks(70)
	if len(r.livestock()) > 0 {
		r.t.Fatalf("%d animals are awake with nobody near", len(r.livestock()))
	}
	r.do(Teleport{p.ID, protocol.Standing(at(0, 0, 0))})
	r.ticks(2 * spawnTicks)
}

var workGate = protocol.Act{Deed: protocol.Operate, At: terrain.BlockPos{X: 3}}

func TestAnimalsLedIntoAPenAreThereAfterACrashAndAJourney(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(-1, 0, 0))
	r.fenceIn(3)
	r.want(r.deed(p, workGate), "")
	for i, kind := range []string{"sheep", "cow", "hen"} {
		r.addWild(kind, at(7, 0, int32(3*i-3)))
	}
	pig := r.addWild("pig", at(-10, 0, 0))
	r.offer(p, "grain", 1)
	inside := func(e *Entity) bool { return e == pig || e.Body.Pos.Block().X < 3 && apart(e, p) < 4*protocol.Metre }
	for i := 0; i < 200 && len(slices.DeleteFunc(r.livestock(), inside)) > 0; i++ {
		r.ticks(1)
	}
	r.want(r.deed(p, workGate), "")
	r.save(len(r.unsaved))

	r = r.restart(at(0, 0, 0))
	r.ticks(2 * spawnTicks)
	r.wantPenned("after a crash", 3)
	r.journey(r.entities[0])
	r.wantPenned("after a journey", 3)
}

func TestOnlyAnimalsThatSomeoneHasShutInAreKept(t *testing.T) {
	for name, c := range map[string]struct {
		food  string
		build func(*rig)
		kept  int
	}{
		"passed by a traveller":    {"grain", func(*rig) {}, 0},
		"near a fence":             {"stick", func(r *rig) { r.set(2, 0, 1, "fence") }, 0},
		"fenced in where it stood": {"stick", func(r *rig) { r.fenceIn(3) }, 1},
		"led, and walled in with earth": {"grain", func(r *rig) {
			for i := range int32(2 * 7 * 7) {
				if x, z := i%7-3, i/7%7-3; max(x, -x, z, -z) == 3 {
					r.set(x, i/49, z, "dirt")
				}
			}
		}, 1},
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.offer(p, c.food, 1)
		r.addWild("sheep", at(1, 0, 1))
		c.build(r)
		r.ticks(15)
		r.journey(p)
		if r.keptCount != c.kept || len(r.livestock()) != c.kept || r.wild != 0 {
			t.Errorf("%s: %d are kept, %d about and %d wild", name, r.keptCount, len(r.livestock()), r.wild)
		}
	}
}

func TestNoPushOrGateTakesAnAnimalOutOfItsPen(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.fenceIn(3)
	r.want(r.deed(p, workGate), "")
	for _, kind := range []string{"sheep", "cow", "hen", "pig"} {
		r.do(Summon{kind, protocol.Vec{3*protocol.Metre + protocol.Metre/3, 0, protocol.Metre / 2}})
	}
	r.want(r.deed(p, workGate), "")
	for tick := range 400 {
		if tick%3 == 2 {
			for _, e := range r.livestock() {
				e.Body.Velocity, e.Body.Stance = randomHeading(r.luck(e)).hop(throwSpeed), 0
				e.Body.Velocity[1] = 12 * perSecond
			}
		}
		r.ticks(1)
		r.wantPenned("while they are pushed about", 4)
	}
}

func TestAnimalsInOneSpotSpreadOut(t *testing.T) {
	r := newRig(t, survival)
	r.offer(r.join(at(0, 0, 0)), "grain", 1) // which they do not stroll from
	for range 5 {
		r.summonNamed("cow", at(1, 0, 0))
	}
	r.ticks(100)
	cows := r.livestock()
	for i, a := range cows {
		if slices.ContainsFunc(cows[:i], func(b *Entity) bool { return apart(a, b) < protocol.Metre*2/3 }) {
			t.Errorf("two stand at %.2f", a.Body.Pos.Metres())
		}
	}
}

// passTime makes the world older, as if its players had been elsewhere.
func (r *rig) passTime(minutes protocol.Tick) { r.age += minutes * 60 * protocol.TicksPerSecond }

func TestTwoThatAreFedBearOneThatGrowsUp(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.fenceIn(3)
	sow, boar := r.addWild("pig", at(-2, 0, -2)), r.addWild("pig", at(2, 0, 2))
	r.offer(p, "grain", 1)
	r.want(r.tendTo(p, sow), "does not want that")
	r.offer(p, "beet", 4)
	r.want(r.tendTo(p, sow), "")
	r.want(r.tendTo(p, sow), "looking for a mate")
	r.ticks(40)
	if r.Guise(sow) != protocol.Fond || r.keptCount > 2 {
		t.Fatalf("fed alone, its guise is %b, and %d are kept", r.Guise(sow), r.keptCount)
	}
	r.want(r.tendTo(p, boar), "")
	r.ticks(100)
	r.wantPenned("after feeding", 3)
	if !slices.Contains(p.Player.journal.Done, "breed") || carried(p, ItemID("beet")) != 2 {
		t.Errorf("the player has done %v, and has %d beets", p.Player.journal.Done, carried(p, ItemID("beet")))
	}

	r = r.restart(at(0, 0, 0))
	r.ticks(2 * spawnTicks)
	p, sow = r.entities[0], r.livestock()[0]
	piglet := r.livestock()[2]
	r.want(r.tendTo(p, sow), "not hungry yet")
	r.want(r.tendTo(p, piglet), "")
	r.passTime(8)
	if r.Guise(piglet) != protocol.Young || r.Guise(sow) != 0 || len(r.remains(piglet)) > 0 {
		t.Errorf("their guises are %b and %b, or the piglet gives pork", r.Guise(piglet), r.Guise(sow))
	}
	r.passTime(1)
	if r.Guise(piglet) != 0 {
		t.Error("one meal did not bring its growing up a minute nearer")
	}
	r.want(r.tendTo(p, sow), "")
}

func TestNothingBreedsThroughAFenceOrInACrowd(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.fenceIn(1)
	r.offer(p, "grain", 3)
	r.want(r.tendTo(p, r.summonNamed("hen", at(0, 0, 0))), "")
	r.want(r.tendTo(p, r.summonNamed("hen", at(2, 0, 0))), "")
	r.ticks(100)
	if r.keptCount != 2 {
		t.Errorf("there are %d hens", r.keptCount)
	}
	for range maxPenned - 3 {
		r.summonNamed("hen", at(0, 0, 0))
	}
	r.want(r.tendTo(p, r.summonNamed("cow", at(0, 0, 0))), "too crowded")
}

func TestWoolAndMilkComeOnceAndAreUndoneIfUnsaved(t *testing.T) {
	for _, c := range []struct{ kind, tool, gift, again string }{
		{"sheep", "shears", "wool", "not grown back"},
		{"cow", "bucket", "milk_bucket", "no more milk"},
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.offer(p, c.tool, 1)
		animal := r.addWild(c.kind, at(1, 0, 0))
		r.ticks(1)
		r.want(r.tendTo(p, animal), "")
		r.failToSave()
		if r.drops+carried(p, ItemID(c.gift))+r.keptCount != 0 || r.wild != 1 || r.Guise(animal) != 0 {
			t.Fatalf("after a failure the %s has given something, or has changed", c.kind)
		}
		r.want(r.tendTo(p, animal), "")
		r.ticks(20)

		r = r.restart(animal.Body.Pos.Block())
		r.ticks(2 * spawnTicks)
		p, animal = r.entities[0], r.livestock()[0]
		r.offer(p, c.tool, 1)
		r.want(r.tendTo(p, animal), c.again)
		if carried(p, ItemID(c.gift)) == 0 || game.Count(r.remains(animal), "wool") > 0 {
			t.Errorf("the player has no %s, or the %s still has wool", c.gift, c.kind)
		}
		r.passTime(4)
		r.want(r.tendTo(p, animal), "")
	}
}

func TestOnlyAKeptHenLaysAndOnlyAFewForAnAbsence(t *testing.T) {
	r := newRig(t, survival)
	r.join(at(20, 0, 0))
	r.summonNamed("hen", at(0, 0, 0))
	r.addWild("hen", at(0, 0, 9))
	for _, c := range []struct {
		minutes protocol.Tick
		eggs    int
	}{{0, 0}, {2, 0}, {4, 1}, {600, 4}} {
		r.passTime(c.minutes)
		r.ticks(20)
		eggs := 0
		for _, e := range r.entities {
			if e.drop != nil && e.drop.Item == ItemID("egg") {
				eggs += e.drop.Count
			}
		}
		if eggs != c.eggs {
			t.Errorf("after %d more minutes there are %d eggs; want %d", c.minutes, eggs, c.eggs)
		}
	}
}

func TestStrangerCanNeitherTendNorLeadAnimalsInAnArea(t *testing.T) {
	r := newRig(t, survival)
	stranger := r.joinAs("bob", at(0, 0, 0))
	r.do(protect("amy", terrain.BoxOf(at(-30, -9, -30), at(30, 9, 30))))
	sheep, cow := r.summonNamed("sheep", at(4, 0, 0)), r.summonNamed("cow", at(4, 0, 2))
	for _, c := range []struct {
		item   string
		animal *Entity
	}{{"shears", sheep}, {"bucket", cow}, {"grain", cow}} {
		r.offer(stranger, c.item, 1)
		r.want(r.tendTo(stranger, c.animal), "on the land of amy")
	}
	r.ticks(30)
	if cow.mind.followed > 0 {
		t.Error("the cow follows a stranger")
	}
	owner := r.joinAs("amy", at(3, 0, 0))
	r.offer(owner, "grain", 1)
	r.ticks(15)
	if cow.mind.other != owner.ID {
		t.Error("the cow does not follow its owner")
	}
	r.want(r.tendTo(owner, cow), "")
}

func TestBirdPerchesAndScatters(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(60, 0, 0))
	bird := r.summonNamed("bird", at(0, 4, 0))
	for i := 0; bird.mind.errand != perching || bird.Body.Stance != protocol.OnGround; i++ {
		r.ticks(1)
		if i == 2000 || bird.Body.Pos[1] > 14*protocol.Metre {
			t.Fatalf("after %d ticks it is at %.1f", i, bird.Body.Pos.Metres())
		}
	}
	r.do(Teleport{p.ID, vectors.Displaced(bird.Body.Pos, protocol.Vec{4 * protocol.Metre})})
	r.ticks(30)
	if bird.Body.Stance != protocol.Flying || bird.Body.Pos[1] < 2*protocol.Metre || apart(p, bird) < 8*protocol.Metre {
		t.Errorf("it is at %.1f, with the player at %.1f", bird.Body.Pos.Metres(), p.Body.Pos.Metres())
	}
}

func TestAnimalLedIntoAWidePenIsThereAfterAJourney(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.offer(p, "grain", 1)
	r.addWild("sheep", at(-8, 0, 0)) // the pen's fence is too far away for it to notice
	r.ticks(keptAfterFollowing + protocol.TicksPerSecond)
	r.journey(p)
	if len(r.livestock()) != 1 {
		t.Error("the sheep has gone")
	}
}

func TestGuestCannotHurtWhatIsKept(t *testing.T) {
	r := newRig(t, survival)
	guest := r.join(at(0, 0, 0))
	r.do(Grant{ID: guest.ID})
	r.want(r.strikeAt(guest, r.summonNamed("sheep", at(1, 0, 0))), "build privilege")
	r.want(r.strikeAt(guest, r.summonNamed("boat", at(0, 0, 1))), "build privilege")
	r.want(r.strikeAt(guest, r.addWild("sheep", at(-1, 0, 0))), "")
}
