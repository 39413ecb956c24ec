package sim

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
)

// dropPrefix starts the key of each pile on the ground, whose value is the JSON of a savedDrop.
const dropPrefix = "drop/"

// drop is a pile of one item on the ground. It holds no cells, and waits where no player is near.
type drop struct {
	key string
	// savedDrop is the pile as it was last recorded.
	savedDrop
	entity *Entity
	// age counts only the ticks that it has lain near someone. A grave does not age.
	age protocol.Tick
	// ripe is the tick from which it may be picked up.
	ripe protocol.Tick
}

type savedDrop struct {
	At       protocol.Vec    `json:"at"`
	Velocity protocol.Vec    `json:"velocity,omitzero"`
	Stance   protocol.Stance `json:"stance,omitempty"`
	Item     string          `json:"item"`
	Count    int             `json:"count"`
	Wear     uint16          `json:"wear,omitempty"`
	// By is the author who left it, if that is known.
	By *string `json:"by,omitempty"`
	// Grave is set if a player died with it.
	Grave bool          `json:"grave,omitempty"`
	Age   protocol.Tick `json:"age,omitempty"`
	// Wait is the ticks until it may be picked up.
	Wait protocol.Tick `json:"wait,omitempty"`
}

func (p *drop) digest() uint64 { return xxh3.HashString(p.key+p.Item) * (2*uint64(p.Count) + 1) }

// joins reports whether two piles may become one.
func (p *savedDrop) joins(other *savedDrop) bool {
	sameAuthor := p.By != nil && other.By != nil && *p.By == *other.By
	sameItem := p.Item == other.Item && p.Wear == other.Wear
	return sameItem && sameAuthor && p.Grave == other.Grave && p.Count+other.Count <= maxPile
}

// lay puts a pile in the world, as it was last recorded.
func (w *World) lay(p *drop) {
	p.age = p.Age
	p.ripe = w.tick + p.Wait
	p.entity = &Entity{
		Kind:  protocol.Drop,
		Body:  protocol.Body{Pos: p.At, Velocity: p.Velocity, Stance: p.Stance},
		drop:  p,
		shows: protocol.Showing(w.catalogue.ItemNumber(p.Item)),
	}
	w.drops++
	w.add(p.entity)
	w.noteGrave(p)
}

// lift takes a pile out of the world.
func (w *World) lift(p *drop) {
	w.remove(p.entity)
	w.forgetGrave(p)
}

func (w *World) resumeDrop(saved Datum) {
	p := &drop{key: saved.Key}
	if json.Unmarshal(saved.Value, &p.savedDrop) == nil && p.Count > 0 {
		w.lay(p)
	}
}

// pileOf returns a pile that the record's author leaves.
func (tx *Tx) pileOf(at protocol.Vec, stack game.Stack) savedDrop {
	by := new(names.Account(tx.record.Author))
	return savedDrop{At: at, Item: stack.Item, Count: int(stack.Count), Wear: stack.Wear, By: by, Grave: tx.burying}
}

// toss leaves a new pile on the ground, to be picked up after a wait. If there are too many already, one goes.
func (tx *Tx) toss(pile savedDrop, velocity protocol.Vec, wait protocol.Tick) {
	w := tx.w
	if w.drops >= maxDrops {
		tx.setCount(w.leastMissedDrop(), 0)
	}
	pile.Velocity = velocity
	pile.Wait = wait
	p := &drop{key: fmt.Sprintf("%s%016x.%04x", dropPrefix, w.revision+1, len(tx.record.Data)), savedDrop: pile}
	w.lay(p)
	tx.save(p.key, mustJSON(pile))
	tx.onUndo(func() { w.lift(p) })
}

// leastMissedDrop returns the oldest pile that is not a grave. If half of all piles are graves, it returns
// the oldest grave of the player who has the most, so nobody can push out another's.
func (w *World) leastMissedDrop() *drop {
	var litter *drop
	var graves []*drop
	gravesOf, most := map[string]int{}, 0
	for _, e := range w.entities {
		switch p := e.drop; {
		case p == nil:
		case p.isGrave():
			graves = append(graves, p)
			gravesOf[*p.By]++
			most = max(most, gravesOf[*p.By])
		case litter == nil:
			litter = p
		}
	}
	if len(graves) < maxDrops/2 {
		return litter
	}
	return graves[slices.IndexFunc(graves, func(p *drop) bool { return gravesOf[*p.By] == most })]
}

// spill empties some slots onto the ground, adding to the piles that are there where it can.
func (tx *Tx) spill(at protocol.Vec, slots []game.Stack) {
	for i, stack := range slots {
		if stack.Count == 0 {
			continue
		}
		slots[i] = game.Stack{}
		if pile := tx.pileOf(at, stack); !tx.addToPileNear(&pile) {
			tx.toss(pile, randomHeading(tx.w.luckAt(at.Block())+uint64(i)).hop(scatterSpeed), shownTicks)
		}
	}
}

// addToPileNear adds a pile's items to the oldest other one beside it that takes them, if there is one.
func (tx *Tx) addToPileNear(pile *savedDrop) bool {
	var into *drop
	for _, e := range tx.w.around(pile.At, mergeDistance) {
		if p := e.drop; p != nil && &p.savedDrop != pile && p.joins(pile) && (into == nil || p.key < into.key) {
			into = p
		}
	}
	if into == nil {
		return false
	}
	into.age = 0
	tx.setCount(into, into.Count+pile.Count)
	return true
}

// setCount records a pile as it is now, with another number of items. With none, it goes.
func (tx *Tx) setCount(p *drop, count int) {
	w, before := tx.w, p.savedDrop
	if count == 0 {
		w.lift(p)
		tx.save(p.key, nil)
		tx.onUndo(func() { w.lay(p) })
		return
	}
	p.savedDrop = w.dropNow(p)
	p.Count = count
	tx.save(p.key, mustJSON(p.savedDrop))
	tx.onUndo(func() { p.savedDrop = before })
}

// dropNow returns what would be recorded of a pile now.
func (w *World) dropNow(p *drop) savedDrop {
	now := p.savedDrop
	now.At = p.entity.Body.Pos
	now.Velocity = p.entity.Body.Velocity
	now.Stance = p.entity.Body.Stance
	now.Age = p.age
	now.Wait = max(p.ripe, w.tick) - w.tick
	return now
}

func (w *World) tickDrop(e *Entity) {
	p, ticks := e.drop, protocol.Tick(1)
	if e.Body.Velocity == (protocol.Vec{}) || e.Body.Stance&protocol.Held != 0 {
		ticks = restTicks
		if turn := w.age + protocol.Tick(e.Body.Pos[0]^e.Body.Pos[2]); turn%restTicks != 0 {
			return
		}
	}
	if !w.watched(e.Body.Pos.Block()) {
		return
	}
	if !p.Grave {
		p.age += ticks
	}
	w.step(e, protocol.Controls{}, protocol.StepsPerTick)
	w.bodies.Move(e.item, e.box())
	cameToRest := e.Body.Velocity == protocol.Vec{} && (e.Body.Pos != p.At || p.Velocity != protocol.Vec{})
	if !w.maySave() || !cameToRest && p.age < dropTicks {
		return
	}
	tx := w.beginNatural(noCause)
	if p.age < dropTicks {
		tx.setCount(p, p.Count)
		w.graveMoved(p)
	}
	if p.age >= dropTicks || tx.addToPileNear(&p.savedDrop) {
		tx.setCount(p, 0)
	}
	tx.finish()
}

// pickUp gives a player what lies near them, as far as it fits.
func (w *World) pickUp(e *Entity) {
	hasRoom := roomIn(w.catalogue, &e.Player.kit.Inventory)
	fits := func(other *Entity) bool { return other.drop != nil && other.drop.ripe <= w.tick && hasRoom(other.drop) }
	found := w.near(e, pickUpDistance, fits)
	if len(found) == 0 {
		return
	}
	tx := w.begin(nil, 0)
	for _, other := range found[:min(len(found), maxPickedUp)] {
		p, trial := other.drop, e.Player.kit.Inventory
		left := 0
		for _, c := range (trail.Items{{Item: p.Item, Wear: p.Wear, Count: -p.Count}}).ApplyTo(w.catalogue, trial[:]) {
			left = -c.Count
		}
		if left != p.Count {
			*tx.inventory(e) = trial
			tx.Achieve(e, finding+p.Item)
			tx.setCount(p, left)
		}
	}
	tx.finish()
}

// roomIn returns a quick test of whether any of a pile fits in an inventory.
func roomIn(catalogue *game.Catalogue, inventory *game.Inventory) func(*drop) bool {
	var open []game.Stack
	for _, stack := range inventory {
		if stack.Count == 0 {
			return func(*drop) bool { return true }
		}
		if item, _ := catalogue.Item(stack.Item); int(stack.Count) < item.StackLimit() {
			open = append(open, stack)
		}
	}
	return func(p *drop) bool {
		return slices.ContainsFunc(open, func(stack game.Stack) bool {
			return stack.Item == p.Item && stack.Wear == p.Wear
		})
	}
}
