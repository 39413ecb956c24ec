package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// obstructed reports whether the straight line between two points meets anything solid. A line that only
// grazes a block meets it, so none passes through the seam where two walls touch.
func (w *World) obstructed(from, to protocol.Vec) bool {
	const graze = int64(protocol.Metre / 64)
	start := octree.Point{int64(from[0]), int64(from[1]), int64(from[2])}
	end := octree.Point{int64(to[0]), int64(to[1]), int64(to[2])}
	box := terrain.BoxOf(from.Block(), to.Block())
	for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
		for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
			for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
				block, _ := w.block(at)
				for _, part := range block.Info().Collision {
					part.Max[1] = min(part.Max[1], 16) // a blow passes over a fence
					solid := move.PartBox(at, part)
					for axis := range solid.Min {
						solid.Min[axis] -= graze
						solid.Max[axis] += graze
					}
					if _, meets := solid.Entry(start, end); meets {
						return true
					}
				}
			}
		}
	}
	return false
}

// at returns the point that is some quarters of an entity's height above its feet.
func (e *Entity) at(quarters protocol.Length) protocol.Vec {
	point := e.Body.Pos
	point[1] += e.species.size().Height * quarters / 4
	return point
}

// parted reports whether a wall or a shut door keeps one entity's blow from the body of another.
func (w *World) parted(from, to *Entity) bool {
	for quarters := protocol.Length(1); quarters <= 3; quarters++ {
		if !w.obstructed(from.at(3), to.at(quarters)) {
			return false
		}
	}
	return true
}

// concealed reports whether a player can see no part of an entity: neither its middle nor any corner.
func (w *World) concealed(from, target *Entity) bool {
	eye := from.Body.Pos
	eye[1] += move.EyeHeight
	if !w.obstructed(eye, target.at(2)) {
		return false
	}
	inset := target.species.size().HalfWidth * 3 / 4
	for corner := range protocol.Length(8) {
		point := target.at(1 + corner>>2*2)
		point[0] += inset * (corner&1*2 - 1)
		point[2] += inset * (corner&2 - 1)
		if !w.obstructed(eye, point) {
			return false
		}
	}
	return true
}

// strike hits a creature. It hurts a player where fighting is allowed, and otherwise tags them.
func (w *World) strike(e *Entity, c Act) string {
	target := w.entity(c.Target)
	switch {
	case target == nil || target == e || target.Hidden || target.drop != nil:
		return "there is nobody to hit"
	case target.box().Distance(move.Eye(e.Body.Pos)) > float64(strikeReach):
		return "that is too far away to hit"
	case w.tick < e.ready:
		return "you are hitting too fast"
	case w.concealed(e, target):
		return "there is a wall in the way"
	}
	e.ready = w.tick + strikeTicks
	e.swung = w.tick + gestureTicks
	if target.Player != nil && w.mayFight(e, target) {
		w.fight(e, target, c)
		return ""
	}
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
	if tx.survival() {
		tx.spill(e.Body.Pos, dropsOf(e))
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
