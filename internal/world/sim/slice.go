package sim

import "terrace.example/terrace/protocol"

// Slice advances the next few entities by a tick. After the last of them come the blocks that are due, a few
// to a slice, and then the tick ends.
type Slice struct{}

func (Slice) apply(w *World) {
	if w.paused {
		return
	}
	w.remakeGrounds()
	if len(w.unshown) > 0 {
		w.showSomeData()
		return
	}
	i, _ := w.index(w.cursor + 1)
	w.warm(w.entities[i:min(i+sliceEntities, len(w.entities))])
	for range sliceEntities {
		if i == len(w.entities) {
			done := w.tickBlocks()
			if done {
				w.endTick()
			}
			return
		}
		e := w.entities[i]
		w.cursor = e.ID
		switch {
		case e.Player != nil:
			w.tickPlayer(e)
		case e.drop != nil:
			w.tickDrop(e)
		case e.missile != nil:
			w.tickMissile(e)
		default:
			w.tickCreature(e)
		}
		i++
		if i > len(w.entities) || w.entities[i-1] != e { // some have come or gone
			i, _ = w.index(e.ID + 1)
		}
		if w.herds.needsRest() {
			return
		}
	}
}

func (w *World) endTick() {
	w.cursor = 0
	w.blockWork = blockWork{}
	w.tick++
	w.age++
	w.dayTick = (w.dayTick + 1) % protocol.DayTicks
	w.tickSleepers()
	w.returnCells()
	w.tickFills()
	w.mods.Tick()
	w.tickHearings()
	w.tickDisplay()
	w.emit(Event{Kind: Ticked})
}

// warm reads the ground under some creatures ahead of their steps. Scattered over a wide land, each would
// wait for memory in turn; in this short loop they wait together.
func (w *World) warm(entities []*Entity) {
	for _, e := range entities {
		if e.Player == nil {
			w.warmGround(e)
		}
	}
}

// Warm does the same for a player who is about to be steered. It changes nothing.
func (w *World) Warm(e *Entity) {
	w.warmth += uint32(e.Player.Step)
	w.warmGround(e)
}

func (w *World) warmGround(e *Entity) {
	at := e.Body.Pos.Block()
	if c := e.recent[parity(at.Cell(0))]; c != nil && c.ground != nil {
		w.warmth += c.ground.Sample(at)
	}
}
