package sim

import (
	"slices"

	"terrace.example/terrace/protocol"
)

// parted reports whether a wall or a shut door is between two entities that are close.
func (w *World) parted(a, b *Entity) bool {
	const looks = 4
	for i := range protocol.Length(looks + 1) {
		var at protocol.Vec
		for axis := range at {
			at[axis] = a.Body.Pos[axis] + (b.Body.Pos[axis]-a.Body.Pos[axis])*i/looks
		}
		at[1] += protocol.Metre * 3 / 4
		if block, _ := w.block(at.Block()); block.Solid() && !block.Info().Open {
			return true
		}
	}
	return false
}

// strike tags a player, or hits a creature.
func (w *World) strike(e *Entity, c Act) string {
	target := w.entity(c.Target)
	switch {
	case target == nil || target == e || target.Hidden || target.drop != nil:
		return "there is nobody to hit"
	case target.box().Distance(e.eye()) > float64(strikeReach):
		return "that is too far away to hit"
	case w.tick < e.ready:
		return "you are hitting too fast"
	}
	e.ready = w.tick + strikeTicks
	e.swung = w.tick + gestureTicks
	if target.Player != nil {
		w.setIt(e, false)
		w.tag(target, e.Name)
		return w.done(e, c)
	}
	for i := range target.species.Goals {
		if goal := &target.species.Goals[i]; goal.Struck != nil {
			goal.Struck(Creature{w, target, goal}, e)
		}
	}
	tx := w.begin(e, c.ID)
	if target.species.Health > 0 {
		tx.wound(e, target)
	}
	tx.finish()
	return ""
}

// wound hurts a creature with what a player holds, and knocks it back.
func (tx *Tx) wound(by, target *Entity) {
	w := tx.w
	item, _ := w.catalogue.Item(by.Player.inHand())
	target.mind.wounds += item.Damage()
	target.hurt = w.tick + gestureTicks
	x, z := target.Body.Pos[0]-by.Body.Pos[0], target.Body.Pos[2]-by.Body.Pos[2]
	distance := max(x, -x, z, -z, 1)
	target.Body.Velocity = protocol.Vec{x * throwSpeed / distance, hopSpeed, z * throwSpeed / distance}
	target.Body.Stance = 0
	tx.wear(by)
	switch {
	case target.mind.wounds >= target.species.Health:
		tx.kill(target)
	case target.kept != nil:
		tx.saveCreature(target)
	}
}

func (tx *Tx) kill(e *Entity) {
	if e.kept != nil {
		tx.deleteCreature(e.kept)
	} else {
		tx.w.remove(e)
	}
	if tx.w.survival() {
		tx.spill(e.Body.Pos, slices.Clone(e.species.Drops))
	}
}

// It reports whether the player is "it" in a game of tag.
func (p *Player) It() bool { return p.it }

func (w *World) tag(player *Entity, by string) {
	if p := player.Player; !p.it {
		p.itUntil = w.tick + itTicks
		w.setIt(player, true)
		w.tell(player, by+" has tagged you, so you are it; hit someone to pass it on")
	}
}

func (w *World) setIt(player *Entity, it bool) {
	if player.Player.it != it {
		player.Player.it = it
		w.emit(Event{Kind: VitalsChanged, Entity: player})
	}
}
