package creatures

import (
	"errors"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	minute = 60 * protocol.TicksPerSecond
	// One that is fed looks for a mate within courtingDistance, for fondTicks.
	courtingDistance, fondTicks = 8 * protocol.Metre, minute
	courtingPace                = 70
	// Parents rest for restTicks. Their young grows up in youthTicks, and mealTicks sooner for each meal.
	restTicks, youthTicks, mealTicks = 5 * minute, 10 * minute, minute
)

// breed has two animals that are fed come together, and bear a young one.
func breed(food diet) sim.Goal {
	return sim.Goal{
		Tended: func(c sim.Creature, tx *sim.Tx, by *sim.Entity) error {
			if !food.isHeldBy(by) {
				return sim.ErrNoUse
			}
			return feed(c, tx)
		},
		Tick: court,
	}
}

func feed(c sim.Creature, tx *sim.Tx) error {
	life, now := c.Life(), c.WorldAge()
	switch {
	case c.Is(protocol.Young):
		life.Grown -= min(mealTicks, life.Grown-now)
	case c.Is(protocol.Fond):
		return errors.New("the " + c.Name() + " is looking for a mate; feed another")
	case now < life.Rested:
		return errors.New("the " + c.Name() + " is not hungry yet")
	default:
		if err := c.CheckRoom(); err != nil {
			return err
		}
		life.Fond = now + fondTicks
	}
	if err := tx.SetLife(c, life); err != nil {
		return err
	}
	tx.Spend()
	return nil
}

func isFond(c sim.Creature) bool { return c.Is(protocol.Fond) }

func court(c sim.Creature) {
	if !c.Every(glanceTicks) || !isFond(c) || c.Fleeing() {
		return
	}
	mate, found := c.NearestKin(courtingDistance, isFond)
	switch {
	case !found:
	case c.Nuzzles(mate) && c.CheckRoom() == nil:
		c.Record(func(tx *sim.Tx) { bear(tx, c, mate) })
	default:
		c.GoTo(mate.Body().Pos, courtingPace, glanceTicks+1)
	}
}

func bear(tx *sim.Tx, mother, father sim.Creature) {
	now := mother.WorldAge()
	for _, parent := range []sim.Creature{mother, father} {
		life := parent.Life()
		life.Fond, life.Rested = 0, now+restTicks
		_ = tx.SetLife(parent, life) // one that is fond is kept
		tx.Achieve(parent.Keeper(), "breed "+parent.Name())
	}
	tx.Bear(mother, sim.Life{Grown: now + youthTicks})
}
