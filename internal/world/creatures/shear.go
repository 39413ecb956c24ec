package creatures

import (
	"errors"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// A fleece is fleeceWool of wool, which is enough for a bed. It grows back in fleeceTicks.
const fleeceWool, fleeceTicks = 3, 4 * minute

var shears, wool = sim.ItemID("shears"), sim.ItemID("wool")

// shear has an animal give its coat to shears.
func shear(coat string) sim.Goal {
	return sim.Goal{
		Tended: func(c sim.Creature, tx *sim.Tx, by *sim.Entity) error {
			switch {
			case by.InHand() != shears:
				return sim.ErrNoUse
			case c.Is(protocol.Young):
				return errors.New("the " + c.Name() + " is too young to shear")
			case c.Is(protocol.Shorn):
				return errors.New("its " + words.Name(coat) + " has not grown back yet")
			}
			life := c.Life()
			life.Coated = c.WorldAge() + fleeceTicks
			if err := tx.SetLife(c, life); err != nil {
				return err
			}
			tx.Drop(c.Body().Pos, coat, fleeceWool)
			tx.Wear()
			return nil
		},
	}
}
