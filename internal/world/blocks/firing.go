package blocks

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A firing block, such as a furnace, is on while it has fuel and something to make. Each piece of fuel is spent, and
// its work done, at the end of its time. So the slots are all that is saved, and taking them out early loses nothing.
func init() {
	define("firing", sim.Behaviour{
		Data:          "chest",
		Placed:        placeOff,
		Use:           openFurnace,
		Dug:           (*sim.Tx).SpillChest,
		Takes:         (*game.Catalogue).FurnaceTakes,
		Slots:         game.ProductSlot + 1,
		OwnSlots:      game.ProductSlot + 1 - game.FuelSlot,
		Makes:         func(slot int) bool { return slot == game.ProductSlot },
		CraftTicks:    game.FiringTicks,
		Stocked:       kindle,
		Tick:          fire,
		RestoredDelay: game.FiringTicks,
	})
}

// openFurnace also lights one that was pasted, imported or rolled back with its slots full.
func openFurnace(tx *sim.Tx, at terrain.BlockPos) error {
	if err := tx.OpenChest(at); err != nil {
		return err
	}
	kindle(tx, at)
	return nil
}

// kindle turns a furnace on if it can make something, and otherwise off.
func kindle(tx *sim.Tx, at terrain.BlockPos) {
	trial, err := tx.Slots(at)
	burns := err == nil && tx.Catalogue().Fire(&trial)
	setSwitch(tx, at, burns)
	if burns {
		tx.Schedule(at, game.FiringTicks)
	}
}

// fire ends a firing, and all those that would have followed it while nobody was near.
func fire(tx *sim.Tx, at terrain.BlockPos) {
	before, err := tx.Slots(at)
	if err != nil {
		return
	}
	slots := before
	for range 1 + tx.Overdue()/game.FiringTicks {
		if fired := tx.Catalogue().Fire(&slots); !fired {
			break
		}
	}
	if slots != before {
		tx.SetSlots(at, slots)
	}
	kindle(tx, at)
}
