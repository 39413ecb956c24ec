package sim

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// leastDraw is how many ticks a bow must be drawn to shoot at all.
	leastDraw = 4
	// An arrow leaves at slackSpeed and its draw's share of drawSpeed.
	slackSpeed, drawSpeed = 10 * perSecond, 30 * perSecond
	// These are for a full draw. A lesser one has its share.
	arrowDamage, arrowPush = 9, 6 * perSecond
)

// arrowName is that of the item, and of the missile.
const arrowName = "arrow"

// shoot lets go of a player's bow.
func (w *World) shoot(e *Entity, c Act) string {
	p, f, arrow := e.Player, &e.fighter, ItemID(arrowName)
	possible := game.DrawTicks - int(max(f.drawnAt, w.tick)-w.tick)
	draw := min(int(c.Number), possible)
	switch item, _ := w.catalogue.Item(p.inHand()); {
	case item.Tool != game.Bow:
		return "there is no bow in your hand"
	case p.survival() && game.Count(p.kit.Inventory[:], arrow) == 0:
		return "you have no arrows"
	case draw < leastDraw:
		return "draw the bow for longer"
	case w.missiles >= maxMissiles:
		return "there are too many arrows in the air; try again"
	case w.halted(e) != "":
		return w.halted(e)
	}
	f.drawnAt = w.tick + game.DrawTicks
	f.openUntil = w.tick + openTicks
	e.swung = w.tick + gestureTicks

	share := protocol.Length(draw)
	m := &missile{
		by: e.ID, fromPlayer: true, exposed: w.exposed(e),
		blow: Blow{Damage: arrowDamage * draw / game.DrawTicks, Push: arrowPush * share / game.DrawTicks},
	}
	eye := vectors.Displaced(e.Body.Pos, protocol.Vec{1: move.EyeHeight})
	flying := w.launchMissile(arrowName, m, eye, vectors.WayOf(c.Look, slackSpeed+drawSpeed*share/game.DrawTicks))
	tx := w.begin(e, c.ID)
	if p.survival() {
		tx.spend(e, arrow, 1)
		tx.wearOut(e, p.held)
		tx.saveInFlight(flying, tx.pileOf(e.Body.Pos, game.Stack{Item: arrow, Count: 1}))
	}
	tx.Achieve(e, "shoot")
	tx.finish()
	return ""
}

// saveInFlight saves a missile as a pile that is not in the world. So if the server stops before it has landed, it
// lies where it was shot from.
func (tx *Tx) saveInFlight(e *Entity, pile savedDrop) {
	w := tx.w
	p := &drop{key: fmt.Sprintf("%s%016x.%04x", dropPrefix, w.revision+1, len(tx.record.Data)), savedDrop: pile}
	e.missile.pile = p
	tx.save(p.key, mustJSON(pile))
	tx.onUndo(func() {
		if p.entity == nil {
			w.endFlight(e)
		} else { // the record of its landing has been undone
			w.lift(p)
		}
	})
}
