package sim

import (
	"cmp"
	"fmt"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A grave is the piles that a player has died with. They last until someone takes them.

// graveReach is how far apart, in blocks, the piles of one grave may lie.
const graveReach = 8

// die ends the life of a player whose health has gone, and leaves all that they have on the ground.
func (tx *Tx) die(e *Entity, death string) {
	w, p := tx.w, e.Player
	p.death, p.it = death, false
	p.journalIsStale = true // the death screen needs the spawn, which may have moved
	w.stopDig(e, deadReason)
	w.closeChest(e)
	w.mods.EndForm(e.ID)
	at := e.Body.Pos
	if w.blockNear(e, at.Block()).Has(terrain.Burning) { // nobody could fetch them from there
		at = p.footing
	}
	things := tx.possessions(e).takeAll()
	if len(things) > 0 {
		place := at.Block()
		w.tell(e, fmt.Sprintf("your things lie at %d, %d, %d", place.X, place.Y, place.Z))
	}
	tx.record.Author = e.Name
	tx.burying = true
	tx.spill(at, things)
	tx.burying = false
	w.emit(Event{Kind: Died, Entity: e, Text: death})
}

// noteFooting remembers where a player stands, if their things would be safe there.
func (w *World) noteFooting(e *Entity) {
	if !e.Player.survival() || e.Body.Stance&protocol.OnGround == 0 {
		return
	}
	feet := e.Body.Pos.Block()
	if w.blockNear(e, feet.Offset(0, -1, 0)).Solid() && !w.blockNear(e, feet).Has(terrain.Burning) {
		e.Player.footing = protocol.Standing(feet)
	}
}

func (p *drop) isGrave() bool { return p.Grave && p.By != nil }

func (w *World) noteGrave(p *drop) {
	if !p.isGrave() {
		return
	}
	piles := w.graves[*p.By]
	i, _ := slices.BinarySearchFunc(piles, p, func(a, b *drop) int { return cmp.Compare(a.key, b.key) })
	w.graves[*p.By] = slices.Insert(piles, i, p)
	w.graveMoved(p)
}

func (w *World) forgetGrave(p *drop) {
	if !p.isGrave() {
		return
	}
	w.graves[*p.By] = slices.DeleteFunc(w.graves[*p.By], func(other *drop) bool { return other == p })
	if len(w.graves[*p.By]) == 0 {
		delete(w.graves, *p.By)
	}
	w.graveMoved(p)
}

// graveMoved has the owner of a pile told of it, if it is a grave's.
func (w *World) graveMoved(p *drop) {
	if !p.isGrave() {
		return
	}
	if owner := w.accounts[*p.By]; owner != nil {
		owner.Player.journalIsStale = true
	}
}

// gravesOf returns where a player's newest graves are.
func (w *World) gravesOf(e *Entity) (places []terrain.BlockPos) {
	for _, p := range slices.Backward(w.graves[e.Player.account]) {
		at := p.At.Block()
		const r = graveReach
		around := terrain.BoxOf(at.Offset(-r, -r, -r), at.Offset(r, r, r))
		if len(places) < protocol.MaxGraves && !slices.ContainsFunc(places, around.Contains) {
			places = append(places, at)
		}
	}
	return places
}
