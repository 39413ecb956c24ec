package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestLavaCreepsThreeBlocksMakesNoSpringAndDriesUp(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(0, 0, 0, "lava")
	r.set(2, 0, 0, "lava")
	r.ticks(15)
	r.has(-1, 0, 0, "air")
	r.ticks(200)
	r.has(1, 0, 0, "lava:6")
	r.has(-3, 0, 0, "lava:2")
	r.has(-4, 0, 0, "air")
	r.set(0, 0, 0, "air")
	r.set(2, 0, 0, "air")
	r.ticks(400)
	if r.wet() != 0 || r.schedule.Len() != 0 {
		t.Errorf("%d blocks and %d ticks are left", r.wet(), r.schedule.Len())
	}
}

func TestLavaHardensWhereItMeetsWater(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(0, -1, 0, "lava")
	r.set(-10, 0, 0, "lava")
	r.set(9, -1, -9, "water")
	r.set(9, 2, -9, "lava")
	r.ticks(100)
	r.set(-2, 0, 0, "water")
	r.ticks(100)
	r.has(0, -1, 0, "obsidian")
	r.has(-7, 0, 0, "cobblestone")
	r.has(-8, 0, 0, "lava:4")
	r.has(-6, 0, 0, "water:4")
	r.has(9, -1, -9, "stone")
}

func TestStrangersWaterLeavesProtectedLavaAlone(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(0, -1, 0, "lava")
	r.do(protect("ada", terrain.BoxOf(at(0, -1, 0), at(0, -1, 0))))
	r.set(1, -1, 0, "water")
	r.ticks(40)
	r.has(0, -1, 0, "lava")
}

func TestLavaAndFireKillOnlyInSurvival(t *testing.T) {
	for block, death := range map[string]string{
		"lava": "burned in lava", "flames": "burned to death", "campfire": "burned to death", "campfire:off": "",
	} {
		for _, config := range []Config{{}, survival} {
			r := newRig(t, config)
			p := r.join(at(0, 0, 0))
			r.set(0, 0, 0, block)
			r.ticks(15 * protocol.TicksPerSecond)
			dies := config.Mode == game.Survival && death != ""
			if v := p.Player.Vitals(); dies && v.Death != death || !dies && v.Health != game.MaxHealth {
				t.Errorf("in %s in %v, a player has %+v", block, config.Mode, v)
			}
		}
	}
}

func TestLavaAtTheSpawnHurtsNobody(t *testing.T) {
	r := newRig(t, survival)
	r.disk.blocks[at(9, -1, 9)], _ = terrain.BlockNamed("lava")
	p := r.join(at(9, 0, 9))
	r.ticks(100)
	if p.Player.kit.Health != game.MaxHealth {
		t.Errorf("it is at %v with %+v", p.Body.Pos.Metres(), p.Player.Vitals())
	}
}
