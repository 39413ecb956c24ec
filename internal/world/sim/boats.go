package sim

import (
	"errors"
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A boat is one of three things, and each change from one to another is a single record: an item, a kept creature
// with the same name, or the Vehicle of the player who sits in it.

// bankReach is how far from their boat a player steps ashore, in blocks.
const bankReach = 2

// Float has a creature move as a boat does.
func (c Creature) Float() { c.e.Body.Ride = protocol.InBoat }

// Launch puts what the player holds at a place, as the creature of the same name. It points the way that they look.
func (tx *Tx) Launch(at protocol.Vec) error {
	by := tx.record.By
	if err := tx.moor(by, by.InHand(), at); err != nil {
		return err
	}
	tx.Spend()
	return nil
}

// moor leaves a player's boat at a place, or returns why they could not get it back from there.
func (tx *Tx) moor(e *Entity, item string, at protocol.Vec) error {
	w, name := tx.w, tx.w.catalogue.ShortName(item)
	if reason := w.trespass(e.Name, terrain.BoxOf(at.Block(), at.Block())); reason != "" {
		return errors.New(reason)
	}
	isInTheWay := func(other *Entity) bool { return other.species.Name == name }
	if slices.ContainsFunc(w.around(at, protocol.Metre/4), isInTheWay) {
		return errors.New("there is " + words.One(item) + " there already")
	}
	if err := tx.summon(name, at); err != nil {
		return err
	}
	if boat := w.entity(w.newestID); boat != nil {
		boat.Look.Yaw = e.Look.Yaw
	}
	return nil
}

// Board seats the player in a creature, which becomes the item of the same name until they leave it.
func (tx *Tx) Board(c Creature) error {
	w, e, seat := tx.w, tx.record.By, c.e.Body.Pos
	if reason := w.trespass(e.Name, terrain.BoxOf(seat.Block(), seat.Block())); reason != "" {
		return errors.New(reason)
	}
	switch {
	case e.Player.kit.Vehicle.Count > 0:
		return errors.New("you are in a boat already")
	case !w.hasRoomAt(seat):
		return errors.New("there is no room to sit there")
	}
	tx.possessions(e).Vehicle = game.Stack{Item: ItemID(c.e.species.Name), Count: 1}
	tx.Dismiss(c)
	tx.Achieve(e, "board")
	w.getUp(e)
	w.putBody(e, protocol.Body{Pos: seat, Ride: protocol.InBoat})
	e.Player.riding = riding{sneaking: true} // so that only a new press leaves it
	e.Player.resync()
	w.emit(Event{Kind: Corrected, Entity: e})
	return nil
}

// leaveBoat puts a player on the bank, or else in the water. Their boat stays behind, unless it may not lie there.
func (w *World) leaveBoat(e *Entity) {
	has, feet := &e.Player.kit.possessions, e.Body.Pos
	if e.Body.Ride != protocol.InBoat {
		return
	}
	if has.Vehicle.Count > 0 && w.maySave() && w.halted(e) == "" {
		berth := protocol.Standing(feet.Block()) // where it is clear of any bank
		berth[1] = feet[1]
		tx := w.begin(nil, 0)
		if tx.moor(e, has.Vehicle.Item, berth) == nil {
			tx.possessions(e).Vehicle = game.Stack{}
		}
		tx.finish()
	}
	if bank, found := w.nearestBank(feet); found && e.Body.Stance&protocol.OnGround == 0 {
		feet = bank
	}
	w.putBody(e, protocol.Body{Pos: feet})
}

// stowBoat gives a player the boat that they no longer sit in.
func (tx *Tx) stowBoat(e *Entity) {
	has := tx.possessions(e)
	boat := has.Vehicle
	has.Vehicle = game.Stack{}
	tx.give(e, boat)
}

// putBody moves a player a short way, as if they had stepped there.
func (w *World) putBody(e *Entity, body protocol.Body) {
	e.Body = body
	e.Player.peak = body.Pos[1]
	w.moved(e)
	w.findMissing(e)
}

// hasRoomAt reports whether a player would be clear of every block, in the column that their feet are put in.
func (w *World) hasRoomAt(feet protocol.Vec) bool {
	for at := feet.Block(); at.Y <= (feet[1] + move.PlayerSize.Height).Block(); at.Y++ {
		if block, loaded := w.block(at); !loaded || move.Buries(at, block, feet) {
			return false
		}
	}
	return true
}

// nearestBank returns the nearest dry footing that a player in a boat can step to.
func (w *World) nearestBank(seat protocol.Vec) (best protocol.Vec, found bool) {
	const edge = 2*bankReach + 1
	least := protocol.Length(math.MaxInt64)
	for i := range int32(edge * edge * 3) {
		floor := seat.Block().Offset(i%edge-bankReach, i/edge/edge-1, i/edge%edge-bankReach)
		block, _ := w.block(floor)
		feet := protocol.Standing(floor)
		feet[1] += move.Height(block)
		x, y, z := feet[0]-seat[0], feet[1]-seat[1], feet[2]-seat[2]
		if distance := x*x + y*y + z*z; distance < least && block.Solid() && w.isBank(seat, feet) {
			best, least, found = feet, distance, true
		}
	}
	return best, found
}

// isBank reports whether a footing is safe and dry, with no wall between it and a boat's seat.
func (w *World) isBank(seat, feet protocol.Vec) bool {
	block, _ := w.block(feet.Block())
	dry := block.Liquid() == terrain.Air && !block.Has(terrain.Burning)
	from, to := seat, feet
	from[1] += move.EyeHeight
	to[1] += move.EyeHeight
	return dry && w.hasRoomAt(feet) && !w.Border().Excludes(feet.Block()) && !w.obstructed(from, to)
}
