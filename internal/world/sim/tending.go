package sim

import (
	"errors"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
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
	case target.species.Livestock && w.withholds(target, e) != "":
		return w.withholds(target, e)
	}
	news := w.creatureNews(mods.Tend, e, target)
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	tx := w.begin(e, c.ID)
	for i := range target.species.Goals {
		goal := &target.species.Goals[i]
		if goal.Tended == nil {
			continue
		}
		switch err := goal.Tended(Creature{w, target, goal}, tx, e); {
		case err == nil:
			target.mind.keeper = e.ID
			e.swung = w.tick + gestureTicks
			tx.finish()
			w.mods.After(news)
			return ""
		case !errors.Is(err, ErrNoUse):
			return tx.refuse(err)
		}
	}
	return w.eatOrRefuse(e, c, NoUse("the "+words.Name(target.species.Name)+" does not want that"))
}

// withholds returns why a creature is not a player's to tend, lead or hurt, or nothing.
func (w *World) withholds(creature, player *Entity) string {
	at := creature.Body.Pos.Block()
	if !player.Player.Privileges.Has(protocol.MayBuild) {
		return "you do not have the build privilege"
	}
	if a := w.areas.Barring(player.Name, terrain.BoxOf(at, at)); a != nil && !w.Overrides(player.Name) {
		return "that " + words.Name(creature.species.Name) + " is protected: it is on the land of " + a.Owner
	}
	return ""
}

// Heeds reports whether a player may lead it: they may build where it stands.
func (c Creature) Heeds(player *Entity) bool { return c.w.withholds(c.e, player) == "" }

// Keeper returns the player who tended it last, or nil if they have left.
func (c Creature) Keeper() *Entity { return c.w.player(c.e.mind.keeper) }
