package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
)

// strikePush is how fast a player's blow sends its target off: about a stride.
const strikePush = 7 * perSecond

// strike hits a creature. It hurts a player where fighting is allowed, and otherwise tags them.
func (w *World) strike(e *Entity, c Act) string {
	target := w.entity(c.Target)
	switch {
	case target == nil || target == e || target.Hidden || target.drop != nil || target.missile != nil:
		return "there is nobody to hit"
	case target.box().Distance(move.Eye(e.Body.Pos)) > float64(strikeReach):
		return "that is too far away to hit"
	case w.tick < e.ready:
		return "you are hitting too fast"
	case w.concealed(e, target):
		return "there is a wall in the way"
	case w.sheltered(e, target) != "":
		return w.sheltered(e, target)
	}
	e.ready = w.tick + strikeTicks
	e.swung = w.tick + gestureTicks
	e.fighter.openUntil = w.tick + openTicks
	if target.Player != nil && !w.mayFight(e, target) {
		w.setIt(e, false)
		w.tag(target, e.Name)
		return w.done(e, c)
	}
	item, _ := w.catalogue.Item(e.Player.inHand())
	blow := Blow{Damage: item.Damage(), Push: strikePush}
	way := vectors.Between(e.Body.Pos, target.Body.Pos)
	if target.Player != nil {
		w.fight(e, target, blow, way)
	}
	tx := w.begin(e, c.ID)
	if target.Player != nil || target.species.Health > 0 {
		tx.wear(e)
	}
	if target.Player == nil {
		tx.hitCreature(e, target, blow, way)
	}
	tx.finish()
	return ""
}

// It reports whether the player is "it" in a game of tag.
func (p *Player) It() bool { return p.it }

func (w *World) tag(player *Entity, by string) {
	if p := player.Player; !p.it {
		p.itUntil = w.tick + itTicks
		w.setIt(player, true)
		w.tell(player, "you are it, as "+by+" has tagged you; hit someone to pass it on")
	}
}

func (w *World) setIt(player *Entity, it bool) {
	if player.Player.it != it {
		player.Player.it = it
		w.emit(Event{Kind: VitalsChanged, Entity: player})
	}
}
