package sim

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// dropPrefix starts the key of each [Datum] that is a stack on the ground.
const dropPrefix = "drop/"

// drop is a stack on the ground. It holds no cells, and waits where none is loaded.
type drop struct {
	key string
	savedDrop
	entity *Entity
	// age counts only the ticks that it has lain near someone.
	age  protocol.Tick
	ripe protocol.Tick // when it may be picked up
}

type savedDrop struct {
	At protocol.Vec `json:"at"`
	game.Stack
}

func (tx *Tx) saveDrop(p *drop) { tx.save(p.key, mustJSON(p.savedDrop)) }

func (p *drop) digest() uint64 { return xxh3.HashString(p.key+p.Item) * (2*uint64(p.Count) + 1) }

// lay puts a drop in the world.
func (w *World) lay(p *drop, velocity protocol.Vec) {
	p.entity = &Entity{
		Kind:  protocol.Drop,
		Body:  protocol.Body{Pos: p.At, Velocity: velocity},
		drop:  p,
		shows: protocol.Showing(w.catalogue.ItemNumber(p.Item)),
	}
	w.drops++
	w.add(p.entity)
}

func (w *World) resumeDrop(saved Datum) {
	p := &drop{key: saved.Key}
	if json.Unmarshal(saved.Value, &p.savedDrop) == nil {
		w.lay(p, protocol.Vec{})
	}
}

// toss leaves a stack on the ground, to be picked up after a wait. If there are too many already, the oldest goes.
func (tx *Tx) toss(at, velocity protocol.Vec, stack game.Stack, wait protocol.Tick) {
	w := tx.w
	if w.drops >= maxDrops {
		oldest := slices.IndexFunc(w.entities, func(e *Entity) bool { return e.drop != nil })
		tx.lift(w.entities[oldest].drop, game.Stack{})
	}
	key := fmt.Sprintf("%s%016x.%04x", dropPrefix, w.revision+1, len(tx.record.Data))
	p := &drop{key: key, savedDrop: savedDrop{at, stack}, ripe: w.tick + wait}
	w.lay(p, velocity)
	tx.saveDrop(p)
	tx.onUndo(func() { w.remove(p.entity) })
}

// spill empties some slots onto the ground.
func (tx *Tx) spill(at protocol.Vec, slots []game.Stack) {
	for i := range slots {
		if slots[i].Count > 0 {
			way := randomHeading(tx.w.luckAt(at.Block()) + uint64(i))
			tx.toss(at, way.hop(scatterSpeed), slots[i], shownTicks)
			slots[i] = game.Stack{}
		}
	}
}

// lift takes from a drop, and leaves a smaller stack or nothing.
func (tx *Tx) lift(p *drop, left game.Stack) {
	w, before := tx.w, p.Stack
	p.At = p.entity.Body.Pos
	if left.Count > 0 {
		p.Stack = left
		tx.saveDrop(p)
		tx.onUndo(func() { p.Stack = before })
		return
	}
	w.remove(p.entity)
	tx.save(p.key, nil)
	tx.onUndo(func() { w.lay(p, protocol.Vec{}) })
}

func (w *World) tickDrop(e *Entity) {
	p, ticks := e.drop, protocol.Tick(1)
	if e.Body.Velocity == (protocol.Vec{}) || e.Body.Stance&protocol.Held != 0 {
		ticks = restTicks
		if (w.tick+protocol.Tick(e.ID))%restTicks != 0 {
			return
		}
	}
	if !w.watched(e.Body.Pos.Block()) {
		return
	}
	p.age += ticks
	if p.age >= dropTicks && w.maySave() {
		tx := w.begin(nil, 0)
		tx.lift(p, game.Stack{})
		tx.finish()
		return
	}
	w.step(e, protocol.Controls{}, protocol.StepsPerTick)
	w.bodies.Move(e.item, e.box())
}

// pickUp gives a player what lies near them, as far as it fits.
func (w *World) pickUp(e *Entity) {
	var tx *Tx
	isRipe := func(other *Entity) bool { return other.drop != nil && other.drop.ripe <= w.tick }
	for _, other := range w.near(e, pickUpDistance, isRipe) {
		trial := e.Player.kit.Inventory
		if left := w.catalogue.Add(trial[:], other.drop.Stack); left != other.drop.Stack {
			if tx == nil {
				tx = w.begin(nil, 0)
			}
			*tx.inventory(e) = trial
			tx.lift(other.drop, left)
		}
	}
	if tx != nil {
		tx.finish()
	}
}
