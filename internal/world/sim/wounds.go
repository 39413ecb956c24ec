package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// sheltered returns why a player may not hurt a creature, or nothing. All that is kept, other than enemies, is
// protected as blocks are. Mods are asked about any creature.
func (w *World) sheltered(by, target *Entity) string {
	if target.Player != nil {
		return ""
	}
	if target.kept != nil && !target.species.Enemy && target.species.Health > 0 {
		if reason := w.withholds(target, by); reason != "" {
			return reason
		}
	}
	return w.askToStrike(by, target)
}

// hitCreature is a player's blow that travels some way.
func (tx *Tx) hitCreature(by, target *Entity, blow Blow, way protocol.Vec) {
	species := target.species
	tx.w.mods.After(tx.w.creatureNews(mods.Strike, by, target))
	for i := range species.Goals {
		if goal := &species.Goals[i]; goal.Struck != nil {
			goal.Struck(Creature{tx.w, target, goal}, by)
		}
	}
	if species.Health == 0 {
		return
	}
	if speed := blow.Push * protocol.Length(100-species.Steadiness) / 100; speed > 0 {
		target.Body.Velocity = shove(way, speed)
		target.Body.Stance &^= protocol.OnGround
	}
	tx.wound(by, target, blow.Damage)
}

// wound takes health from a creature. By is the player who has done it, or nil.
func (tx *Tx) wound(by, target *Entity, damage int) {
	target.mind.wounds += damage
	target.hurt = tx.w.tick + gestureTicks
	for i := range target.species.Goals {
		if goal := &target.species.Goals[i]; goal.Wounded != nil {
			goal.Wounded(Creature{tx.w, target, goal}, by, damage)
		}
	}
	switch {
	case target.mind.wounds >= target.species.Health:
		tx.kill(by, target)
	case target.kept != nil:
		tx.saveCreature(target)
	}
}

// kill takes a creature out of the world. It leaves its drops if its killer, or with none the world, plays survival.
func (tx *Tx) kill(by, e *Entity) {
	w := tx.w
	for i := range e.species.Goals {
		if goal := &e.species.Goals[i]; goal.Killed != nil {
			goal.Killed(Creature{w, e, goal}, tx)
		}
	}
	drops := w.remains(e)
	tx.Dismiss(Creature{w: w, e: e})
	if by == nil && tx.survival() || by != nil && by.Player.survival() {
		tx.spill(e.Body.Pos, drops)
	}
	if !e.species.added {
		tx.Achieve(by, "kill "+e.species.Name)
	}
	if by != nil {
		w.mods.After(w.creatureNews(mods.Kill, by, e))
	}
}

// healthPercent returns how much of its health a creature has left, from 1 to 100.
func (e *Entity) healthPercent() int {
	full := max(e.species.Health, 1)
	return max((100*(full-e.mind.wounds)+full-1)/full, 1)
}
