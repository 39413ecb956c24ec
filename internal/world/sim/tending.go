package sim

import (
	"errors"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
)

// tend runs the Tended hooks of the creature that a player has clicked on, until one has a use for that.
func (w *World) tend(e *Entity, c Act) string {
	target := w.entity(c.Target)
	switch {
	case target == nil || target.Hidden || !isCreature(target.Kind) || target.missile != nil:
		return "there is no creature there"
	case target.box().Distance(move.Eye(e.Body.Pos)) > float64(strikeReach):
		return "that is too far away"
	case w.concealed(e, target):
		return "there is a wall in the way"
	case w.halted(e) != "":
		return w.halted(e)
	}
	tx := w.begin(e, c.ID)
	for i := range target.species.Goals {
		goal := &target.species.Goals[i]
		if goal.Tended == nil {
			continue
		}
		switch err := goal.Tended(Creature{w, target, goal}, tx, e); {
		case err == nil:
			e.swung = w.tick + gestureTicks
			tx.finish()
			return ""
		case !errors.Is(err, ErrNoUse):
			return tx.refuse(err)
		}
	}
	return w.eatOrRefuse(e, c, NoUse("the "+words.Name(target.species.Name)+" does not want that"))
}
