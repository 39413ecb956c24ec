package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// well sinks a shaft of one block into the ground, three deep, and fills it.
func (r *rig) well(x, z int32, block string) {
	for y := int32(-3); y < 0; y++ {
		r.set(x, y, z, block)
	}
}

func TestDugKelpLeavesWaterAndBreaksTheKelpAboveIt(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(1, 0, 0))
	r.well(0, 0, "kelp")
	r.want(r.edit(p, 0, -2, 0, "air"), "")
	r.has(0, -3, 0, "kelp")
	r.has(0, -2, 0, "water")
	r.has(0, -1, 0, "water")
}

func TestSubmergedPlantIsPlacedOnlyInStillWater(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(1, 0, 0))
	for there, refusal := range map[string]string{
		"air": "still water", "water:falling": "still water", "lava": "still water", "water": "", "seagrass": "",
	} {
		r.set(0, -1, 0, there)
		r.want(r.edit(p, 0, -1, 0, "red_coral:submerged"), refusal)
	}
}

func TestSubmergedPlantIsASpring(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(0, 0, 0, "seagrass")
	r.ticks(40)
	r.has(0, 0, 0, "seagrass")
	r.has(2, 0, 0, "water:6")
}

func TestPlayerDrownsInKelp(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(0, 2, 0, "stone")
	r.set(0, 0, 0, "kelp")
	r.set(0, 1, 0, "kelp")
	r.ticks(20 * protocol.TicksPerSecond)
	if v := p.Player.Vitals(); v.Health == game.MaxHealth {
		t.Errorf("a player in kelp has %+v", v)
	}
}

func TestWaterThatFallsIntoAPoolStaysInIt(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	for i := range int32(9) {
		r.set(i%3-1, -1, i/3-1, "water")
	}
	r.set(0, 3, 0, "water")
	r.ticks(100)
	r.has(1, 0, 0, "water:falling")
	r.has(2, 0, 0, "air")
}
