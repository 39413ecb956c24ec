package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A body that has left lava burns on for alightTicks, unless it gets into water. That is half as harmful as flames.
const alightTicks = 12 * burnTicks

// scorching returns the damage that a body takes from burning, and how a player dies of it. It is for every burnTicks.
func (w *World) scorching(e *Entity) (damage int, death string) {
	f, body := &e.fighter, e.box()
	corner := func(p [3]int64, less int64) terrain.BlockPos {
		x, y, z := protocol.Length(p[0]-less), protocol.Length(p[1]-less), protocol.Length(p[2]-less)
		return protocol.Vec{x, y, z}.Block()
	}
	low, high := corner(body.Min, 0), corner(body.Max, 1)
	inFire := false
	for at := low; at.Y <= high.Y; at.Y++ {
		for at.Z = low.Z; at.Z <= high.Z; at.Z++ {
			for at.X = low.X; at.X <= high.X; at.X++ {
				switch block := w.blockNear(e, at); {
				case block.Has(terrain.Burning) && block.Shape() == terrain.ShapeLiquid:
					f.alight = alightTicks
					return moltenDamage, "burned in " + block.Info().Name
				case block.Has(terrain.Burning):
					inFire = true
				case f.alight > 0 && block.Liquid() != terrain.Air:
					f.alight = 0
				}
			}
		}
	}
	f.alight -= min(f.alight, burnTicks)
	if inFire || f.alight/burnTicks%2 == 1 {
		return fireDamage, "burned to death"
	}
	return 0, ""
}

// burn hurts a player who is alight, or whose body is in any block that burns.
func (w *World) burn(e *Entity) {
	if e.Player.dead() {
		return
	}
	damage, death := w.scorching(e)
	if e.fighter.alight == alightTicks-burnTicks {
		w.tell(e, "you are on fire; water puts it out")
	}
	w.harm(e, damage, mods.ByFire, death)
}

// burnCreature does the same to a creature when its turn has come, and reports whether it is still in the world.
func (w *World) burnCreature(e *Entity) bool {
	if !w.isTurnOf(e, burnTicks) || e.species.Health == 0 || e.species.Boss || !w.maySave() {
		return true
	}
	damage, _ := w.scorching(e)
	if damage == 0 {
		return true
	}
	tx := w.beginNatural(noCause)
	tx.wound(nil, e, damage)
	tx.finish()
	return !e.removed
}
