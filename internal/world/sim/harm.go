package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// For mercyTicks after a blow has hurt a player, no other does. One player can strike no faster anyway.
	mercyTicks = strikeTicks
	// A player's shield is down for openTicks after they strike or shoot, so nobody fights from behind one.
	openTicks = protocol.TicksPerSecond / 2
	// mostArmour is the greatest percentage that an outfit takes from a blow.
	mostArmour = 90
	// mostLift is the fastest that a push sends a body up: less high than a fall that hurts.
	mostLift = 7 * perSecond
)

// fighter is what a player or a creature is doing in a fight.
type fighter struct {
	// A player feels no blow until mercyUntil, has their shield down until openUntil, and cannot have drawn a bow fully
	// before drawnAt.
	mercyUntil, openUntil, drawnAt protocol.Tick
	// bruise is the hundredths of a point of damage that have come through armour, and are yet to be taken.
	bruise int
	// alight is how many more ticks the body burns for, after lava.
	alight protocol.Tick

	// bout is a creature's, and spent is set once it is to leave the world.
	bout  Bout
	spent bool
}

// Blow is what a weapon, a missile or a creature does to whatever it hits.
type Blow struct {
	Damage int
	// Push is the speed that it sends its target off at, in a step.
	Push protocol.Length
	// Unblockable is set if no shield stops it.
	Unblockable bool
	// Death follows the name of a player whom it kills.
	Death string
	// by is the player or the creature that deals it, if that is known.
	by *Entity
}

// Outcome is what has come of a blow at a player.
type Outcome uint8

// The outcomes.
const (
	Unfelt Outcome = iota
	Blocked
	Landed
)

// tickFighter runs in each tick of a creature, and reports whether it is still in the world.
func (w *World) tickFighter(e *Entity) bool {
	if e.species.Boss {
		e.shows = protocol.Showing(e.healthPercent())
	}
	if e.fighter.spent && w.maySave() {
		tx := w.beginNatural(noCause)
		tx.Dismiss(Creature{w: w, e: e})
		tx.finish()
		return false
	}
	return w.burnCreature(e)
}

// fighterGuise returns the part of an entity's guise that a fight decides.
func (w *World) fighterGuise(e *Entity) protocol.Guise {
	switch {
	case e.fighter.bout.Stage == Winding:
		return protocol.Winding
	case e.Player != nil && w.holdsShieldUp(e):
		return protocol.Guarding
	}
	return 0
}

// holdsShieldUp reports whether a player holds a shield up.
func (w *World) holdsShieldUp(e *Entity) bool {
	sneaks := e.Body.Stance&protocol.Sneaking != 0
	return sneaks && e.Player.kit.Outfit.In(game.ArmSlot).Count > 0 && w.tick >= e.fighter.openUntil
}

// shieldStops reports whether a player's shield is in the way of a blow that travels some way.
func (w *World) shieldStops(e *Entity, way protocol.Vec) bool {
	ahead := vectors.WayOf(protocol.Look{Yaw: e.Look.Yaw}, protocol.Metre)
	return w.holdsShieldUp(e) && ahead[0]*way[0]+ahead[2]*way[2] < 0
}

// harm takes health from a player in survival, unless a mod spares them. Armour is no help against it.
func (w *World) harm(e *Entity, damage int, cause mods.Cause, death string) {
	if p := e.Player; !p.survival() || p.dead() || damage <= 0 {
		return
	}
	hurt := mishap{damage: damage, cause: cause, death: death}
	if w.mods.Spares(hurt.news(mods.Damage, e)) {
		return
	}
	tx := w.begin(nil, 0)
	tx.harm(e, hurt)
	tx.finish()
}

func (tx *Tx) harm(e *Entity, hurt mishap) {
	w, p := tx.w, e.Player
	p.kit.Health = uint8(max(int(p.kit.Health)-hurt.damage, 0))
	e.hurt = w.tick + gestureTicks
	w.getUp(e)
	tx.saveVitals(e)
	if hurt.damage > 0 {
		w.mods.After(hurt.news(mods.Damage, e))
	}
	if p.dead() {
		e.fighter = fighter{}
		tx.die(e, hurt.death)
		w.mods.After(hurt.news(mods.Death, e))
	}
}

// hitPlayer is a blow that travels some way. A shield may stop it, and otherwise armour takes its share.
func (w *World) hitPlayer(e *Entity, blow Blow, way protocol.Vec) Outcome {
	if p := e.Player; !p.survival() || p.dead() || blow.Damage <= 0 {
		return Unfelt
	}
	hurt, blocked := blow.mishap(), !blow.Unblockable && w.shieldStops(e, way)
	if !blocked && w.tick < e.fighter.mercyUntil || w.mods.Spares(hurt.news(mods.Damage, e)) {
		return Unfelt
	}
	if hurt.cause == mods.ByPlayer {
		w.engage(blow.by, e)
	}
	tx := w.begin(nil, 0)
	defer tx.finish()
	if blocked {
		tx.wearOut(e, game.ArmSlot)
		return Blocked
	}
	e.fighter.mercyUntil = w.tick + mercyTicks
	hurt.damage = tx.throughArmour(e, blow.Damage)
	tx.harm(e, hurt)
	if blow.Push > 0 && !e.Player.dead() {
		w.push(e, shove(way, blow.Push))
	}
	return Landed
}

// throughArmour wears a player's armour, and returns what it lets through of some damage.
func (tx *Tx) throughArmour(e *Entity, damage int) int {
	percent := 0
	for i, stack := range e.Player.kit.Outfit {
		if item, _ := tx.w.catalogue.Item(stack.Item); item.Armour > 0 {
			percent += int(item.Armour)
			tx.wearOut(e, game.HeadSlot+game.Slot(i))
		}
	}
	hundredths := e.fighter.bruise + damage*(100-min(percent, mostArmour))
	e.fighter.bruise = hundredths % 100
	return hundredths / 100
}

// shove returns the velocity that a push gives: along the ground, and off it.
func shove(way protocol.Vec, speed protocol.Length) protocol.Vec {
	velocity := vectors.Resized(vectors.Levelled(way), speed)
	velocity[1] = min(speed/2, mostLift)
	return velocity
}
