package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// filledWith is a world of one block.
type filledWith terrain.Block

func (f filledWith) Block(terrain.BlockPos) terrain.Block   { return terrain.Block(f) }
func (filledWith) Light(terrain.BlockPos) (sky, lamp uint8) { return terrain.MaxLight, 0 }

// heardOver returns how loudly each kind of sound is cued in two seconds of the player's frames.
func heardOver(frame func(i int, v *display.Sight, g *client.Game)) map[sound.Kind]float32 {
	heard := map[sound.Kind]float32{}
	c := cast{world: filledWith(terrain.Air), play: func(cue sound.Cue) { heard[cue.Kind] += 1 - cue.Hush }}
	v := display.Sight{Self: client.Self{Creature: &rules.Creature{Model: rules.Model{Gait: "upright"}}}}
	g := client.Game{Catalogue: rules.BuiltIn(), Vitals: protocol.Vitals{Health: 1}}
	for i := range 40 {
		frame(i, &v, &g)
		c.listener.ear = v.Self.Pos
		c.movePlayer(&v, &g, 0.05)
	}
	return heard
}

func TestWindRisesWithAGlidersSpeed(t *testing.T) {
	at := func(speed float64, ride protocol.Ride) map[sound.Kind]float32 {
		return heardOver(func(_ int, v *display.Sight, _ *client.Game) {
			v.Self.Pos[0] += speed * 0.05
			v.Self.Predicted.Ride = ride
		})
	}
	slow, fast := at(14, protocol.OnGlider), at(48, protocol.OnGlider)
	if slow[sound.Wind] == 0 || slow[sound.Wind] >= fast[sound.Wind] || slow[sound.Gale] != 0 || fast[sound.Gale] == 0 {
		t.Errorf("slowly it is %v, and fast %v", slow, fast)
	}
	if heard := at(48, protocol.OnFoot); len(heard) > 0 {
		t.Errorf("with no glider it is %v", heard)
	}
}

func TestBowIsHeardAsItIsDrawnAndLoosedButNotPutAway(t *testing.T) {
	for held, want := range map[rules.Slot]float32{0: 1, 1: 0} {
		heard := heardOver(func(i int, v *display.Sight, g *client.Game) {
			v.Drawn = float64(i) / 20
			if i > 20 {
				v.Drawn, g.Held = 0, held
			}
		})
		if heard[sound.Draw] != 1 || heard[sound.Twang] != want {
			t.Errorf("ending in slot %d, it is %v", held, heard)
		}
	}
}

func TestSleepersEyeSinksToThePillowAndLooksDownTheBed(t *testing.T) {
	foot, _ := terrain.BlockNamed("red_bed:east")
	standing := mgl64.Vec3{3, 1.6, 3}
	var b bed
	b.follow(true, terrain.BlockPos{}, filledWith(foot), 1)
	yaw, _ := b.look(10, 0)
	if eye := b.eye(standing); models.BlockAt(eye) != (terrain.BlockPos{X: 1}) || math.Remainder(yaw+90, 360) != 0 {
		t.Errorf("in bed, the eye is at %v with a yaw of %v", eye, yaw)
	}
	b.follow(false, terrain.BlockPos{}, filledWith(foot), 1)
	if eye := b.eye(standing); eye != standing {
		t.Errorf("awake, the eye is at %v", eye)
	}
}
