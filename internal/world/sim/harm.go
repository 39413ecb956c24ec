package sim

import "terrace.example/terrace/protocol"

// combat is what the world knows of its fights as a whole.
type combat struct{}

// fighter is what a player or a creature is doing in a fight.
type fighter struct{}

// tickFighter runs in each tick of a player or a creature, and reports whether it is still in the world.
func (w *World) tickFighter(*Entity) bool { return true }

// fighterGuise returns the part of an entity's guise that a fight decides.
func (w *World) fighterGuise(*Entity) protocol.Guise { return 0 }

// harm takes health from a player in survival.
func (w *World) harm(e *Entity, damage int, death string) {
	p := e.Player
	if !p.survival() || p.dead() || damage <= 0 {
		return
	}
	p.kit.Health = uint8(max(int(p.kit.Health)-damage, 0))
	e.hurt = w.tick + gestureTicks
	w.getUp(e)
	tx := w.begin(nil, 0)
	tx.saveVitals(e)
	if p.dead() {
		tx.die(e, death)
	}
	tx.finish()
}

// Harm takes health from a player, more or less of it by the difficulty. If that kills them, everyone is told
// their name and then death.
func (c Creature) Harm(player *Entity, damage int, death string) {
	c.w.harm(player, c.w.bite(damage), death)
}
