package sim

import (
	"testing"

	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (r *rig) use(p *Entity, x, y, z int32) string {
	return r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(x, y, z)})
}

// standAt puts a player on the ground at a place.
func (r *rig) standAt(p *Entity, x, z int32) {
	r.do(Teleport{p.ID, protocol.Standing(at(x, 0, z))})
	r.walk(p, 2, protocol.Controls{})
	r.ticks(1)
}

func TestGatesTrapdoorsAndBothLeavesOfADoubleDoorOpen(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 3))
	for x, block := range []string{"door", "door:right", "door", "gate", "trapdoor:upper"} {
		r.set(int32(x), 0, 0, block)
	}
	r.want(r.use(p, 1, 1, 0)+r.use(p, 3, 0, 0)+r.use(p, 4, 0, 0), "")
	for x, block := range []string{"door:open", "door:open,right", "door", "gate:open", "trapdoor:open,upper"} {
		r.has(int32(x), 0, 0, block)
	}
	r.want(r.use(p, 0, 0, 0), "")
	r.has(1, 1, 0, "door:upper,right")
	r.standAt(p, 3, 0)
	r.want(r.use(p, 3, 0, 0), "someone is in the gate's way")
}

// doorway is a door at 0 0 0 with a wall to its east.
func doorway(t *testing.T) (*rig, *Entity) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 3))
	r.set(0, 0, 0, "iron_door")
	r.set(1, 1, 0, "brick")
	return r, p
}

func TestButtonOpensTheDoorBesideItsWallAndSpringsBackAcrossARestart(t *testing.T) {
	r, p := doorway(t)
	r.set(1, 1, 1, "button:wall,south")
	r.set(3, 1, 0, "gate")
	r.want(r.use(p, 1, 1, 1), "")
	r.ticks(20)
	r.has(1, 1, 1, "button:wall,south,on")
	r.has(0, 0, 0, "iron_door:open")
	r.has(3, 1, 0, "gate")
	r = r.restart(at(0, 0, 3))
	r.ticks(40)
	r.has(1, 1, 1, "button:wall,south")
	r.has(0, 1, 0, "iron_door:upper")
}

func TestLeverHoldsADoorOpenThatAButtonWouldShut(t *testing.T) {
	r, p := doorway(t)
	r.set(1, 1, 1, "button:wall,south")
	r.set(-1, 0, 0, "lever")
	r.want(r.use(p, -1, 0, 0)+r.use(p, 1, 1, 1), "")
	r.ticks(60)
	r.has(1, 1, 1, "button:wall,south")
	r.has(0, 0, 0, "iron_door:open")
	r.want(r.use(p, -1, 0, 0), "")
	r.has(-1, 0, 0, "lever")
	r.has(0, 0, 0, "iron_door")
}

func TestPlatesLetAWalkerThroughAndShutTheDoorBehind(t *testing.T) {
	r, p := doorway(t)
	r.set(0, 0, 1, "plate")
	r.set(0, 0, -1, "plate")
	for p.Body.Pos.Block().Z > -1 && r.tick < 100 {
		r.walk(p, protocol.StepsPerTick, protocol.Toward(0, -1, 0))
		r.ticks(1)
	}
	r.standAt(p, 0, -1)
	if r.tick >= 100 {
		t.Fatal("the door stopped the walker")
	}
	r.ticks(100)
	r.has(0, 0, 1, "plate")
	r.has(0, 0, -1, "plate:on")
	r.has(0, 0, 0, "iron_door:open")
	r.standAt(p, 0, -3)
	r.ticks(40)
	r.has(0, 0, -1, "plate")
	r.has(0, 0, 0, "iron_door")
}

func TestGateWaitsToShutUntilItsWayIsClear(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 3))
	r.set(0, 0, 0, "gate")
	r.set(0, 0, 1, "plate")
	r.standAt(p, 0, 1)
	r.standAt(p, 0, 0)
	r.ticks(100)
	r.has(0, 0, 0, "gate:open")
	r.standAt(p, 0, -2)
	r.ticks(40)
	r.has(0, 0, 0, "gate")
}

func TestCreaturePressesAPlate(t *testing.T) {
	r, _ := doorway(t)
	r.set(0, 0, -1, "plate")
	r.do(Spawn{Kind: protocol.Pig, At: protocol.Standing(at(0, 0, -1))})
	r.ticks(3)
	r.has(0, 0, 0, "iron_door:open")
}

func TestStrangersWorkSwitchesOnlyWhereTheyMayUseDoors(t *testing.T) {
	for open, want := range map[bool]string{false: "iron_door", true: "iron_door:open"} {
		r, stranger := doorway(t)
		r.do(AddArea{areas.Area{Owner: "ada", Box: terrain.BoxOf(at(0, 0, -1), at(1, 1, 1)), OpenDoors: open}})
		r.set(-1, 0, 0, "lever")
		r.want(r.use(stranger, -1, 0, 0), "")
		r.has(0, 0, 0, "iron_door") // that lever is outside the area

		r.set(0, 0, 1, "plate")
		r.standAt(stranger, 0, 1)
		r.has(0, 0, 0, want)
		r.standAt(stranger, 0, 3)
		r.ticks(40)
		r.has(0, 0, 0, "iron_door")

		r.set(1, 1, 1, "button:wall,south")
		r.use(stranger, 1, 1, 1)
		r.has(0, 0, 0, want)
	}
}

func TestSwitchThatSpringsBackWithNobodyNearWaitsForItsDoorsCell(t *testing.T) {
	for _, pressed := range []string{"button", "plate"} {
		r := newRig(t, Config{})
		p := r.join(at(1, 0, 3))
		r.set(-1, 0, 0, "iron_door")
		r.set(0, 0, 0, pressed)
		r.use(p, 0, 0, 0)
		r.standAt(p, 0, 0)
		r.has(-1, 0, 0, "iron_door:open")
		r = r.restart(at(100, 0, 0))
		r.ticks(100)
		if door, on := r.disk.blocks[at(-1, 0, 0)], r.disk.blocks[at(0, 0, 0)]; door.Info().Open || on.Info().On {
			t.Errorf("there are %v and %v", door, on)
		}
	}
}

func TestSwitchThatSpringsBackWaitsForAFillOfItsDoorsPlace(t *testing.T) {
	r, p := doorway(t)
	r.set(0, 0, 1, "button")
	r.want(r.use(p, 0, 0, 1), "")
	r.do(Reserve{Box: new(terrain.BoxOf(at(0, 0, 0), at(0, 1, 0)))})
	r.ticks(60)
	r.do(Reserve{})
	r.ticks(10)
	r.has(0, 0, 0, "iron_door")
	r.has(0, 0, 1, "button")
}

func TestPressedButtonThatAnUndoBringsBackSpringsBack(t *testing.T) {
	r, p := doorway(t)
	r.set(0, 0, 1, "button")
	r.want(r.use(p, 0, 0, 1)+r.edit(p, 0, 0, 1, "air")+r.deed(p, undo), "")
	r.ticks(40)
	r.has(0, 0, 1, "button")
	r.has(0, 0, 0, "iron_door")
}

func TestStrangersButtonShutsNoDoorThatTheyMayNotUse(t *testing.T) {
	r, stranger := doorway(t)
	r.do(AddArea{areas.Area{Owner: "ada", Box: terrain.BoxOf(at(0, 0, 1), at(0, 1, 1)), OpenDoors: true}})
	r.do(protect("ada", terrain.BoxOf(at(0, 0, 0), at(0, 1, 0))))
	r.set(0, 0, 0, "iron_door:open")
	r.set(0, 0, 1, "button")
	r.want(r.use(stranger, 0, 0, 1), "")
	r.ticks(40)
	r.has(0, 0, 0, "iron_door:open")
}
