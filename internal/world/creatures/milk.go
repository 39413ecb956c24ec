package creatures

import (
	"errors"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// milkTicks keeps one cow from feeding a village.
const milkTicks = 3 * minute

var emptyBucket, milkBucket = sim.ItemID("bucket"), sim.ItemID("milk_bucket")

// milk has an animal fill a bucket.
var milk = sim.Goal{
	Tended: func(c sim.Creature, tx *sim.Tx, by *sim.Entity) error {
		life := c.Life()
		switch {
		case by.InHand() != emptyBucket:
			return sim.ErrNoUse
		case c.Is(protocol.Young):
			return errors.New("the " + c.Name() + " is too young to milk")
		case c.WorldAge() < life.Yields:
			return errors.New("the " + c.Name() + " has no more milk yet")
		}
		life.Yields = c.WorldAge() + milkTicks
		if err := tx.SetLife(c, life); err != nil {
			return err
		}
		tx.Spend()
		tx.Give(milkBucket)
		return nil
	},
}
