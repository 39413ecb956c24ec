package sim

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// boater returns a player who holds a boat, at the west end of a canal that is 3 m wide and 60 long.
func boater(t fataler) (*rig, *Entity) {
	d := newDisk(BuiltIn)
	for i := range int32(60 * 3 * 3) {
		d.blocks[at(1+i/9, -1-i%3, i/3%3-1)] = water
	}
	r := open(t, survival, d)
	p := r.join(at(0, 0, 0))
	r.grant(p, "boat", 1)
	return r, p
}

func (r *rig) launchAt(p *Entity, place terrain.BlockPos) string {
	return r.deed(p, protocol.Act{Deed: protocol.UseItem, At: place})
}

// emptyBoat returns the first that is awake, or nil.
func (r *rig) emptyBoat() *Entity {
	if i := slices.IndexFunc(r.entities, func(e *Entity) bool { return e.species.Name == "boat" }); i >= 0 {
		return r.entities[i]
	}
	return nil
}

func (r *rig) doToBoat(p *Entity, deed protocol.Deed) string {
	boat := r.emptyBoat()
	if boat == nil {
		return "there is no boat"
	}
	return r.deed(p, protocol.Act{Deed: deed, Target: boat.ID})
}

func (r *rig) disembark(p *Entity) {
	r.walk(p, 1, protocol.Controls{})
	r.walk(p, 1, protocol.Controls{Buttons: protocol.Sneak})
}

func TestBoatIsLaunchedSailedLeftAndBroken(t *testing.T) {
	r, p := boater(t)
	r.want(r.launchAt(p, at(-1, -1, 0)), "goes on water")
	r.want(r.launchAt(p, at(2, -2, 0)), "")
	r.ticks(20)
	if boat := r.emptyBoat(); boat.Body.Pos != protocol.Standing(at(2, 0, 0)) || carried(p, ItemID("boat")) != 0 {
		t.Fatalf("the boat is %+v", boat.Body)
	}
	r.want(r.doToBoat(p, protocol.Tend), "")
	r.steerFor(p, 10, protocol.Controls{Buttons: protocol.Sneak}) // held since before
	r.steerFor(p, 80, protocol.Toward(1, 0.1, 0))
	r.steerFor(p, 100, protocol.Controls{})
	seat := p.Body.Pos.Block()
	if p.Body.Ride != protocol.InBoat || seat.X < 30 || p.Body.Pos[1] != 0 || r.emptyBoat() != nil {
		t.Fatalf("they have sailed to %+v", p.Body)
	}
	r.disembark(p)
	if p.Body != (protocol.Body{Pos: protocol.Standing(at(seat.X, 0, 2))}) {
		t.Errorf("they have stepped out to %+v", p.Body)
	}

	r.do(Teleport{p.ID, protocol.Standing(at(5000, 0, 0))})
	r.ticks(100)
	r = r.restart(at(seat.X, 0, 2))
	p = r.accounts["p"]
	r.ticks(60)
	if boat := r.emptyBoat(); boat.Body.Pos != protocol.Standing(seat) {
		t.Fatalf("it was left at %v, and is at %v", seat, boat.Body.Pos.Metres())
	}
	r.want(r.doToBoat(p, protocol.Strike), "")
	if r.emptyBoat() != nil || r.drops != 1 {
		t.Errorf("a blow left %d piles", r.drops)
	}
}

func TestStrangerNeitherTakesNorLosesABoatInAnArea(t *testing.T) {
	r, p := boater(t)
	r.do(protect("owner", terrain.BoxOf(at(4, -9, -9), at(99, 9, 9))))
	r.do(Summon{"boat", protocol.Standing(at(4, 0, -1))})
	r.ticks(2)
	r.want(r.doToBoat(p, protocol.Tend), "protected")
	r.want(r.doToBoat(p, protocol.Strike), "protected")
	r.want(r.launchAt(p, at(4, -1, 1)), "protected")
	r.want(r.launchAt(p, at(2, -1, 1)), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Tend, Target: r.NewestID()}), "")
	r.steerFor(p, 30, protocol.Toward(1, 0, 0))
	r.disembark(p)
	r.ticks(1)
	if p.Body.Ride != protocol.OnFoot || carried(p, ItemID("boat")) != 1 {
		t.Errorf("leaving it there, they are %+v with %v", p.Body, p.Player.kit.possessions)
	}
}

func TestRiderDoesNotDrown(t *testing.T) {
	r, p := boater(t)
	r.want(r.launchAt(p, at(2, -1, 0)), "")
	r.want(r.doToBoat(p, protocol.Tend), "")
	r.set(2, -1, 0, "water")
	r.set(2, 0, 0, "stone")
	r.do(Teleport{p.ID, protocol.Standing(at(2, -3, 0))})
	p.Body.Ride = protocol.InBoat
	r.ticks(3 * protocol.TicksPerSecond)
	if p.Body.Pos[1] > -protocol.Metre || p.Player.air != game.MaxAir {
		t.Errorf("under a roof they are at %v, with %d of air", p.Body.Pos.Metres(), p.Player.air)
	}
}

// slaying is a command that kills a player, so that the rig sees its record.
type slaying struct{ player *Entity }

func (c slaying) apply(w *World) { w.harm(c.player, game.MaxHealth, "test", "was tested") }

// boats counts those that a disk has, in any form.
func (d *disk) boats() (n int) {
	for key, value := range d.data {
		var pile savedDrop
		switch {
		case strings.HasPrefix(key, creaturePrefix):
			n += bytes.Count(value, []byte(`"boat"`))
		case strings.HasPrefix(key, dropPrefix) && json.Unmarshal(value, &pile) == nil && pile.Item == ItemID("boat"):
			n += pile.Count
		default:
			n += bytes.Count(value, []byte(`"`+ItemID("boat")+`"`))
		}
	}
	return n
}

func TestBoatIsNeitherLostNorDuplicated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, p := boater(t)
		r.ticks(1)
		r.slow = true
		const parcel = "parcel"
		deeds := []func(){
			func() { r.launchAt(p, at(2, -1, 0)) },
			func() { r.doToBoat(p, protocol.Tend) },
			func() { r.launchAt(p, at(2, -1, 0)); r.doToBoat(p, protocol.Tend) },
			func() { r.disembark(p) },
			func() { r.doToBoat(p, protocol.Strike) },
			func() { r.steerFor(p, 8, protocol.Controls{}) },
			func() { r.save(rapid.IntRange(0, len(r.unsaved)).Draw(t, "saved")) },
			func() { r.failToSave(); r.savesAgain = r.tick },
			func() { r.do(Teleport{p.ID, protocol.Standing(at(0, 0, 0))}) },
			func() { r.do(slaying{p}); r.deed(p, protocol.Act{Deed: protocol.Respawn}) },
			func() { // rejoining waits for the disk
				r.do(Remove{p.ID})
				r.save(len(r.unsaved))
				p = r.admit("p", p.Body.Pos)
			},
			func() { // a crash
				r = open(t, survival, r.disk)
				p = r.join(at(0, 0, 0))
				r.slow = true
			},
			func() { // a journey there and back
				r.do(Pack{p.ID, parcel})
				r.save(len(r.unsaved))
				var stacks []game.Stack
				_ = json.Unmarshal(r.disk.data[parcel], &stacks)
				r.do(Unpack{p.ID, parcel, stacks})
				r.save(len(r.unsaved))
			},
		}
		for _, deed := range rapid.SliceOfN(rapid.IntRange(0, len(deeds)-1), 12, 24).Draw(t, "deeds") {
			deeds[deed]()
			if n := r.disk.boats(); n != 1 {
				t.Fatalf("after deed %d the disk has %d boats: %s", deed, n, r.disk.data)
			}
		}
		r.ticks(1)
		if seated := p.Body.Ride == protocol.InBoat; seated != (p.Player.kit.Vehicle.Count > 0) {
			t.Fatalf("they are %+v, with %v", p.Body, p.Player.kit.Vehicle)
		}
	})
}
