package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
)

const (
	// Nothing is born where maxPenned animals are within penDistance, or maxFarmed within farmDistance.
	maxPenned, penDistance  = 16, 4 * protocol.Metre
	maxFarmed, farmDistance = 96, 48 * protocol.Metre
)

// Life is what changes in an animal over time. Each field is an age of the world, as [Creature.WorldAge] gives it,
// so time passes for a dormant one too.
type Life struct {
	// It is young until Grown, and shorn until Coated.
	Grown  protocol.Tick `json:"grown,omitempty"`
	Coated protocol.Tick `json:"coated,omitempty"`
	// It looks for a mate until Fond, and cannot be made to again until Rested.
	Fond   protocol.Tick `json:"fond,omitempty"`
	Rested protocol.Tick `json:"rested,omitempty"`
	// Yields is when it next has milk or an egg.
	Yields protocol.Tick `json:"yields,omitempty"`
}

// WorldAge returns how many ticks the world has run for, through all its restarts.
func (c Creature) WorldAge() protocol.Tick { return c.w.age }

// Kept reports whether it is saved with the world.
func (c Creature) Kept() bool { return c.e.kept != nil }

// Life returns its life, which is zero unless it is kept.
func (c Creature) Life() Life {
	if c.e.kept == nil {
		return Life{}
	}
	return c.e.kept.state.Life
}

// Is reports whether it is [protocol.Young], [protocol.Shorn] or [protocol.Fond].
func (c Creature) Is(guise protocol.Guise) bool { return c.w.creatureGuise(c.e)&guise != 0 }

// creatureGuise returns the part of a creature's guise that its age, its coat and its mood decide.
func (w *World) creatureGuise(e *Entity) (guise protocol.Guise) {
	if e.kept == nil {
		return 0
	}
	life := &e.kept.state.Life
	if w.age < life.Grown {
		guise |= protocol.Young
	}
	if w.age < life.Coated {
		guise |= protocol.Shorn
	}
	if w.age < life.Fond {
		guise |= protocol.Fond
	}
	return guise
}

// remains returns what a creature leaves when it is killed. A young one leaves nothing, and a shorn one no coat.
func (w *World) remains(e *Entity) []game.Stack {
	guise := w.creatureGuise(e)
	if guise&protocol.Young != 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.species.Drops), func(stack game.Stack) bool {
		return guise&protocol.Shorn != 0 && stack.Item == e.species.Coat
	})
}

// Record makes a record of something that a creature does by itself. It does nothing while the world cannot save.
func (c Creature) Record(change func(tx *Tx)) {
	if c.w.maySave() {
		tx := c.w.beginNatural(noCause)
		change(tx)
		tx.finish()
	}
}

// SetLife changes an animal's life, and keeps the animal from then on. It can fail only for one that was not kept.
func (tx *Tx) SetLife(c Creature, life Life) error {
	w, e := tx.w, c.e
	if e.kept == nil {
		if err := tx.adopt(e); err != nil {
			return err
		}
	}
	k, before := e.kept, e.kept.state.Life
	k.state.Life = life
	tx.onUndo(func() { w.amendKept(k, func() { k.state.Life = before }) })
	tx.recordCreature(e)
	tx.saveAge()
	return nil
}

// amendKept changes the state of a kept creature, which may have gone dormant.
func (w *World) amendKept(k *keptCreature, change func()) {
	if k.entity != nil {
		change()
		return
	}
	w.removeDormant(k)
	change()
	w.addDormant(k)
}

// NearestKin returns the nearest other of its kind within a distance that is wanted, if there is one.
func (c Creature) NearestKin(within protocol.Length, wanted func(Creature) bool) (Creature, bool) {
	kin := c.w.near(c.e, within, func(other *Entity) bool {
		return other != c.e && other.Kind == c.e.Kind && wanted(Creature{c.w, other, c.goal})
	})
	if len(kin) == 0 {
		return Creature{}, false
	}
	nearest := slices.MinFunc(kin, func(a, b *Entity) int { return cmp.Compare(apart(c.e, a), apart(c.e, b)) })
	return Creature{c.w, nearest, c.goal}, true
}

// Nuzzles reports whether it stands close to another, with no wall or fence between them.
func (c Creature) Nuzzles(other Creature) bool {
	if apart(c.e, other.e) > touchDistance {
		return false
	}
	_, verdict := c.w.herds.finder.Stride(c.w.groundOf(c.e), c.e.traveller(strollDrop), c.e.Body.Pos, other.e.Body.Pos)
	return verdict.Passable()
}

var errFullWorld = fmt.Errorf("a world keeps at most %d creatures; kill some first", maxKept)

// CheckRoom returns why no animal can be born beside this one, or nil.
func (c Creature) CheckRoom() error {
	penned, farmed := 0, 0
	for _, other := range c.w.around(c.e.Body.Pos, farmDistance) {
		if other.species.Livestock {
			farmed++
			if apart(c.e, other) <= penDistance {
				penned++
			}
		}
	}
	switch {
	case c.w.keptCount >= maxKept:
		return errFullWorld
	case penned >= maxPenned:
		return errors.New("it is too crowded here for the " + c.Name() + " to breed; make a larger pen")
	case farmed >= maxFarmed:
		return errors.New("this land has no room for more animals; start another farm further away")
	}
	return nil
}

// Name returns the name of its kind, as a player reads it.
func (c Creature) Name() string { return words.Name(c.e.species.Name) }

// Bear adds a kept creature of a parent's kind. It starts where the parent stands, and so in the same pen.
// Ask [Creature.CheckRoom] first.
func (tx *Tx) Bear(parent Creature, life Life) {
	e := parent.e
	tx.summonSaved(e.Kind, savedCreature{Kind: e.species.Name, At: e.Body.Pos, Yaw: e.Look.Yaw, Life: life})
}
