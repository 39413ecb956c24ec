package blocks

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A switch works the hinged blocks beside it, and those beside the block that it is fixed to. It opens them when it
// goes on, and shuts them when it goes off, unless another switch holds them open.

// pressedTicks is how long a button or a plate stays down: time enough to walk through a door.
const pressedTicks = protocol.TicksPerSecond * 3 / 2

// switchBehaviours is those that [defineSwitch] has defined.
var switchBehaviours []string

func defineSwitch(name string, behaviour sim.Behaviour) {
	behaviour.Door = true
	switchBehaviours = append(switchBehaviours, name)
	define(name, behaviour)
}

func isSwitchOn(block terrain.Block) bool {
	isSwitch := func(name string) bool { return slices.Contains(switchBehaviours, name) }
	return block.Info().On && slices.ContainsFunc(block.Info().Behaviours, isSwitch)
}

// switched returns a block turned on or off.
func switched(block terrain.Block, on bool) terrain.Block {
	pose := block.Info().Pose
	pose.On = on
	block, _ = block.Posed(pose)
	return block
}

func setSwitch(tx *sim.Tx, at terrain.BlockPos, on bool) { tx.Set(at, switched(tx.Block(at), on)) }

// placeOff keeps a player in survival from having a fire or a guardian for nothing, by naming the state that is on.
func placeOff(tx *sim.Tx, at terrain.BlockPos) { tx.Amend(at, switched(tx.Block(at), false)) }

// work opens or shuts what a switch works, but nothing in an area that the switch is outside of. It returns an error
// only if someone is in the way.
func work(tx *sim.Tx, at terrain.BlockPos, open bool) (blocked error) {
	isForeign := func(part sim.Placement) bool { return !tx.InAreaOf(part.At, at) }
	for _, place := range worked(at, tx.Block(at)) {
		if !isHinged(tx.Block(place)) {
			continue
		}
		leaves := leavesAt(tx, place)
		if !open && isHeldOpen(tx, slices.Concat(leaves...), at) {
			continue
		}
		for _, parts := range leaves {
			if slices.ContainsFunc(parts, isForeign) {
				continue
			}
			if err := swing(tx, parts, open); errors.As(err, new(inTheWay)) {
				blocked = err
			}
		}
	}
	return blocked
}

// switchReach is how far from a switch the places that it works can be.
const switchReach = 2

// worked returns the places that a switch works.
func worked(at terrain.BlockPos, block terrain.Block) []terrain.BlockPos {
	own, itsFixings := neighbours(at), neighbours(fixings(at, block)[0])
	return slices.Concat(own[:], itsFixings[:])
}

// isHeldOpen reports whether any switch but one is on, and works any of some parts. It also does while it cannot tell.
func isHeldOpen(tx *sim.Tx, parts leaf, except terrain.BlockPos) bool {
	const edge = 2*switchReach + 1
	for _, part := range parts {
		for i := range int32(edge * edge * edge) {
			at := part.At.Offset(i%edge-switchReach, i/edge%edge-switchReach, i/edge/edge-switchReach)
			if at.InWorld() && !tx.Loaded(at) {
				return true
			}
			block := tx.Block(at)
			isOtherOn := at != except && isSwitchOn(block)
			if isOtherOn && slices.Contains(worked(at, block), part.At) && tx.InAreaOf(part.At, at) {
				return true
			}
		}
	}
	return false
}

// press turns a switch on until it springs back, and opens what it works.
func press(tx *sim.Tx, at terrain.BlockPos) error {
	setSwitch(tx, at, true)
	tx.Schedule(at, pressedTicks)
	return work(tx, at, true)
}

// keepSpringing has a switch that is on spring back, however it came to be there: an undo may have brought it.
func keepSpringing(tx *sim.Tx, at terrain.BlockPos) {
	if tx.Block(at).Info().On {
		tx.Schedule(at, pressedTicks)
	}
}

// springBack turns a switch off and shuts what it works. It stays on for as long as anything cannot be shut.
func springBack(tx *sim.Tx, at terrain.BlockPos) {
	if !tx.Block(at).Info().On {
		return
	}
	if blocked := work(tx, at, false); blocked != nil || tx.Hindered() {
		tx.Schedule(at, pressedTicks)
		return
	}
	setSwitch(tx, at, false)
}
