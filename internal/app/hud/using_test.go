package hud

import (
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// wield gives the player some of an item, and puts it in their hand.
func (r *rig) wield(name string, count int) (id string) {
	r.t.Helper()
	item, err := r.state.Catalogue.ItemNamed(name)
	check(r.t, err)
	r.give(item.Name, count)
	r.take(item.Name)
	r.Frame()
	return item.Name
}

// summon brings a creature two metres ahead, and waits until the player sees it.
func (r *rig) summon(kind string) {
	r.t.Helper()
	r.console("summon " + kind + " 0.5 0 -1.5")
	isIt := func(e client.Entity) bool { return e.Creature.Name == kind }
	r.Until("saw a "+kind, func() bool { return slices.ContainsFunc(r.entities, isIt) })
}

// face turns the player's head to the middle of the top of a block.
func (r *rig) face(at terrain.BlockPos) {
	eye := r.Eye(r.client.Self())
	east, up, south := float64(at.X)+0.5-eye[0], float64(at.Y+1)-eye[1], float64(at.Z)+0.5-eye[2]
	r.yaw, r.pitch = math.Atan2(east, -south)*180/math.Pi, math.Atan2(up, math.Hypot(east, south))*180/math.Pi
}

func TestHeldButtonTillsSowsAndReapsARowAndEachShowsAtOnce(t *testing.T) {
	r := newRig(t, game.Survival)
	row := []terrain.BlockPos{ground.Offset(-1, 0, 0), ground, ground.Offset(1, 0, 0)}
	sweep := func(up int32, want string) {
		t.Helper()
		r.face(row[0])
		r.Hold(ui.MouseRight)
		for _, at := range row {
			r.face(at)
			r.Advance(repeatFarming)
			r.Frame()
			if got := r.client.BlockAt(at.Offset(0, up, 0)); got.String() != want {
				t.Errorf("there is %v at %v, want %s", got, at, want)
			}
		}
		r.Release(ui.MouseRight)
	}
	r.wield("wood_hoe", 1)
	sweep(0, "tilled_soil")
	carrot := r.wield("carrot", 5)
	sweep(1, "carrots:1")
	r.holds(1, carrot, 2)
	r.console("fill -1 0 -2 1 0 -2 carrots")
	r.Until("saw them ripe", func() bool { return r.client.BlockAt(row[2].Offset(0, 1, 0)).Has(terrain.Usable) })
	sweep(1, "carrots:1")
}

func TestCarrotIsNotEatenAtSoilThatIsSown(t *testing.T) {
	r := newRig(t, game.Survival)
	r.setBlock(ground, "tilled_soil")
	carrot := r.wield("carrot", 5)
	r.face(ground)
	r.Press(ui.MouseRight)
	r.holds(0, carrot, 4)
	r.Press(ui.MouseRight)
	r.wantShown("Something grows here already", true)
}

func TestTillingThatWillBeRefusedIsNotShown(t *testing.T) {
	r := newRig(t, game.Survival)
	r.console("pause")
	r.Until("was paused", r.client.Paused)
	r.wield("wood_hoe", 1)
	r.face(ground)
	r.Press(ui.MouseRight)
	if got := r.client.BlockAt(ground); got.String() != "grass" {
		t.Errorf("it shows %v", got)
	}
	r.Sees("paused.")
}

func TestBucketAndBoatAimAtWater(t *testing.T) {
	r := newRig(t, game.Survival)
	r.console("fill -4 -2 -8 4 -1 -2 water")
	r.finds(ground, "water")
	r.wield("bucket", 1)
	r.face(ground)
	r.Press(ui.MouseRight)
	r.holds(0, "terrace:water_bucket", 1)

	r.wield("boat", 1)
	r.face(ground.Offset(0, 0, -1))
	r.Press(ui.MouseRight)
	r.Until("aimed at the boat", func() bool { return r.aim.creature != nil })
	r.Press(ui.MouseRight)
	r.Advance(2 * noticeTime)
	r.Sees("Left Shift to get out")
	var rested atomic.Bool // the server takes only a new press for a wish to leave
	r.client.Steer(protocol.Controls{}, func(error) { rested.Store(true) })
	r.Until("sat for a step", rested.Load)
	r.Hold("Left Shift")
	r.Until("got out", func() bool { return r.client.Self().Predicted.Ride == protocol.OnFoot })
}

func TestOnlyWhatAnAnimalMayWantIsOfferedToIt(t *testing.T) {
	r := newRig(t, game.Survival)
	sheep := client.Entity{Kind: protocol.Sheep, Creature: &game.Creature{Name: "sheep"}}
	for name, want := range map[string]bool{
		"shears": true, "grain": true, "bread": true, "bucket": true,
		"brick": false, "water_bucket": false, "iron_sword": false, "bow": false, "iron_helmet": false,
	} {
		item, err := r.state.Catalogue.ItemNamed(name)
		check(t, err)
		r.aim.creature, r.state.Inventory[0] = &sheep, some(1, item.Name)
		if r.tends() != want {
			t.Errorf("tending with %s should be %v", name, want)
		}
	}
}

func TestBowIsDrawnWhileTheButtonIsHeldAndShootsWhenItIsLetGo(t *testing.T) {
	r := newRig(t, game.Survival)
	r.wield("bow", 1)
	r.Press(ui.MouseRight)
	r.wantShown("You have no arrows", true)
	r.give("terrace:arrow", 3)
	r.Press(ui.MouseRight)
	r.wantShown("let go to shoot", true)

	r.Hold(ui.MouseRight)
	r.Advance(fullDraw / 2)
	r.wantShown("3 arrows", true)
	if drawn := r.Sight().Drawn; drawn != 0.5 {
		t.Errorf("it is drawn by %v", drawn)
	}
	r.Press("E", "E") // a screen lowers the bow
	r.Release(ui.MouseRight)
	r.give("dirt", 1)
	r.holds(1, "terrace:arrow", 3)

	r.Hold(ui.MouseRight)
	r.Advance(fullDraw)
	r.Release(ui.MouseRight)
	r.holds(1, "terrace:arrow", 2)
}

func TestSpyglassNarrowsTheViewAndSlowsTheMouse(t *testing.T) {
	r := newRig(t, game.Survival)
	r.wield("spyglass", 1)
	wide := r.Sight().FieldOfView
	r.Hold(ui.MouseRight)
	r.Advance(time.Second)
	r.Frame()
	r.deck.MoveMouse(10/degreesPerPixel, 0)
	if s := r.Sight(); !s.Spying || s.FieldOfView > wide/8 || math.Abs(s.Yaw-1) > 1e-6 {
		t.Errorf("the view is %v° wide, and has turned by %v°", s.FieldOfView, s.Yaw)
	}
	r.Press("2")
	r.Advance(time.Second)
	r.Frame()
	if s := r.Sight(); s.Spying || s.FieldOfView != wide {
		t.Errorf("with an empty hand the view is %v° wide", s.FieldOfView)
	}
}

func TestShieldGuardsByButtonOrByPad(t *testing.T) {
	r := newRig(t, game.Survival)
	shield := r.wield("shield", 1)
	r.Press(ui.MouseRight)
	r.holds(game.ArmSlot, shield, 1)
	r.wield("iron_sword", 1)
	guards := func(want bool) {
		t.Helper()
		r.Until("had the server agree", func() bool {
			return r.Sight().Guarding == want && (r.client.Self().Confirmed.Stance&protocol.Sneaking != 0) == want
		})
	}
	r.Hold(ui.MouseRight)
	guards(true)
	r.Release(ui.MouseRight)
	guards(false)

	r.hasTouch = true
	x, y := r.Middle("Place, use, eat")
	r.Finger(ui.Touch, 1, x, y)
	guards(true)
	r.Finger(ui.Slide, 1, x+50, y)
	r.Finger(ui.Lift, 1, x+50, y)
	guards(false)
	if r.yaw <= 0 {
		t.Error("the finger on the pad did not turn the head")
	}
}

func TestFallWithAGliderSaysHowToOpenIt(t *testing.T) {
	r := newRig(t, game.Survival)
	glider := r.wield("glider", 1)
	r.Press(ui.MouseRight)
	r.holds(game.BackSlot, glider, 1)
	r.Advance(time.Minute)
	wide := r.Sight().FieldOfView
	r.console("tp ada 0 300 0")
	r.Sees("Space opens your glider")
	r.pitch = -60
	r.Hold(ui.Space)
	r.Sees("m/s")
	r.Until("saw the view widen", func() bool {
		r.Advance(time.Second)
		return r.Sight().FieldOfView > wide
	})
	r.wantShown("flown", false)
	r.setOff[0] -= 2000
	r.wantShown("2.0 km flown", true)
}

func TestDivingGliderIsWarnedOfTheGround(t *testing.T) {
	r := newRig(t, game.Survival)
	glider := r.wield("glider", 1)
	r.Press(ui.MouseRight)
	r.holds(game.BackSlot, glider, 1)
	r.Advance(time.Minute)
	r.console("tp ada 0 100 0")
	r.pitch = -80
	r.Hold(ui.Space)
	r.Sees("Look up to slow down")
}

func TestGuardianShowsItsHealth(t *testing.T) {
	r := newRig(t, game.Creative)
	r.wantShown("Guardian", false)
	r.summon("guardian")
	r.Sees("Guardian")
}

func TestLossOfHealthReddensThePictureForAMoment(t *testing.T) {
	r := newRig(t, game.Survival)
	red := func() bool {
		r.Frame()
		return slices.ContainsFunc(r.ui.Vertices, func(v ui.Vertex) bool { return v.Colour == painColour.Faded(0) })
	}
	if red() {
		t.Error("it is red before any harm")
	}
	r.setBlock(terrain.BlockPos{}, "lava")
	r.Until("saw red", red)
	r.console("pause")
	r.Until("was paused", r.client.Paused)
	r.Until("saw it clear", func() bool {
		r.Advance(painTime)
		return !red()
	})
}
