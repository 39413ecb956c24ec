package sim

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// DropPrefix starts the key of each [Datum] that is a stack on the ground.
const DropPrefix = "drop/"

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

func (p *drop) datum() Datum {
	value, _ := json.Marshal(p.savedDrop) // numbers and text cannot fail
	return Datum{p.key, value}
}

func (p *drop) digest() uint64 { return xxh3.HashString(p.key+p.Item) * (2*uint64(p.Count) + 1) }

func (w *World) lay(p *drop, velocity protocol.Vec) {
	p.entity = &Entity{Kind: protocol.Drop, Body: protocol.Body{Pos: p.At, Velocity: velocity}, drop: p, shows: protocol.Showing(w.catalogue.ItemNumber(p.Item))}
	w.drops++
	w.add(p.entity)
}

func (w *World) resumeDrops(data []Datum) {
	for _, datum := range data {
		if p := (&drop{key: datum.Key}); json.Unmarshal(datum.Value, &p.savedDrop) == nil {
			w.lay(p, protocol.Vec{})
		}
	}
}

// toss leaves a stack on the ground. If there are too many already, the oldest goes.
func (d *draft) toss(at, velocity protocol.Vec, stack game.Stack, wait protocol.Tick) {
	w := d.w
	if w.drops >= maxDrops {
		d.lift(w.entities[slices.IndexFunc(w.entities, func(e *Entity) bool { return e.drop != nil })].drop, game.Stack{})
	}
	p := &drop{key: fmt.Sprintf("%s%016x.%04x", DropPrefix, w.revision+1, len(d.Data)), savedDrop: savedDrop{at, stack}, ripe: w.tick + wait}
	w.lay(p, velocity)
	d.Data, d.undo = append(d.Data, p.datum()), append(d.undo, func() { Remove{p.entity.ID}.apply(w) })
}

// spill empties some slots onto the ground.
func (d *draft) spill(at protocol.Vec, slots []game.Stack) {
	for i := range slots {
		if slots[i].Count > 0 {
			way, _ := heading(d.w.luckAt(at.Block()) + uint64(i))
			hop := protocol.Vec{protocol.Length(way.X) * scatterSpeed / 127, hopSpeed, protocol.Length(way.Z) * scatterSpeed / 127}
			d.toss(at, hop, slots[i], settleDropTicks)
			slots[i] = game.Stack{}
		}
	}
}

// lift takes from a drop all but what is left.
func (d *draft) lift(p *drop, left game.Stack) {
	w, before := d.w, p.Stack
	p.At = p.entity.Body.Pos
	if left.Count > 0 {
		p.Stack = left
		d.Data, d.undo = append(d.Data, p.datum()), append(d.undo, func() { p.Stack = before })
		return
	}
	Remove{p.entity.ID}.apply(w)
	d.Data, d.undo = append(d.Data, Datum{Key: p.key}), append(d.undo, func() { w.lay(p, protocol.Vec{}) })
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
		d := w.draft(nil, 0)
		d.lift(p, game.Stack{})
		d.commit()
		return
	}
	w.step(e, protocol.Controls{}, protocol.StepsPerTick)
	w.bodies.Move(e.item, e.box())
}

// pickUp gives a player what lies near them, as far as it fits.
func (w *World) pickUp(e *Entity) {
	var d *draft
	for _, other := range w.near(e, pickUpDistance, func(o *Entity) bool { return o.drop != nil && o.drop.ripe <= w.tick }) {
		trial := e.Player.kit.Inventory
		if left := w.catalogue.Add(trial[:], other.drop.Stack); left != other.drop.Stack {
			if d == nil {
				d = w.draft(nil, 0)
			}
			*d.inventory(e) = trial
			d.lift(other.drop, left)
		}
	}
	if d != nil {
		d.commit()
	}
}
