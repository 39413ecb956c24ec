package sim

import (
	"errors"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// upkeep is what the world keeps for mods' blocks and items.
type upkeep struct {
	memos   memos
	reading slotReading
	// lent is the players to whom a mod has shown the slots that they have open, and offers counts such showings.
	lent   map[protocol.EntityID]loanOfSlots
	offers uint32
	// followUps is the orders of this command that wait for its end.
	followUps []followUp
}

// adoptBehaviours makes the tables of what blocks and items do.
func (w *World) adoptBehaviours() {
	w.items = checkedItems(w.content.Items)
	added := map[terrain.Block]*Behaviour{}
	for _, item := range w.catalogue.Items() {
		if hooks := w.mods.HooksOf(item.Name); hooks != nil && item.Block != terrain.Air {
			behaviour := w.behaviourOf(hooks, item.Block)
			for state := range item.Block.States() {
				added[state] = behaviour
			}
		}
	}
	w.behaviours = newBehaviourTable(w.content.Behaviours, added)
	w.schedule.Release(ringing)
}

// absent returns what a block does while its mod is away: it keeps its timer, and spills any slots that it had.
func absent() []*Behaviour {
	return []*Behaviour{{Data: contents.ChestKind, Dug: (*Tx).SpillChest, Ring: func(terrain.BlockPos, mods.Alarm) {}}}
}

func actorOf(e *Entity) mods.Actor {
	if e == nil {
		return mods.Actor{}
	}
	return mods.Actor{ID: e.ID, Name: e.Name, Admin: e.isAdmin()}
}

// refusal returns a reason as an error, or nil for none.
func refusal(reason string) error {
	if reason == "" {
		return nil
	}
	return errors.New(reason)
}

// behaviourOf returns what a mod's block does. Only the hooks that ask leave call Lua at once.
func (w *World) behaviourOf(h *mods.Hooks, block terrain.Block) *Behaviour {
	chore := func(which mods.Hook) hook {
		if !h.Has(which) {
			return nil
		}
		return func(_ *Tx, at terrain.BlockPos) { h.Tell(which, mods.Actor{}, at) }
	}
	b := &Behaviour{
		Public: h.Public, Came: chore(mods.OnAdd), NeighbourChanged: chore(mods.OnNeighbour),
		RandomTick: chore(mods.OnRandom),
		MayLay:     func(by *Entity) error { return refusal(h.Bars(mods.OnPlace, actorOf(by))) },
		Laid:       func(tx *Tx, at terrain.BlockPos) { tx.tellOfDeed(h, mods.OnPlace, at) },
		MayDig:     func(by *Entity, at terrain.BlockPos) error { return refusal(h.AskToDig(actorOf(by), at)) },
		Guarded:    h.Has(mods.CanDig),
	}
	if h.Slots > 0 && !block.Has(terrain.Writable) { // a sign's data is its text
		addSlots(b, h)
	}
	b.Dug = func(tx *Tx, at terrain.BlockPos) error {
		if b.Slots > 0 {
			if err := tx.SpillChest(at); err != nil {
				return err
			}
		}
		tx.tellOfDeed(h, mods.OnDig, at)
		return nil
	}
	if h.Has(mods.OnUse) {
		b.Use = func(tx *Tx, at terrain.BlockPos) error {
			return tx.passOn(h.UseBlock(actorOf(tx.Player()), tx.record.Request, at))
		}
	}
	if h.Has(mods.OnStep) {
		b.Stepped = func(by *Entity, at terrain.BlockPos) {
			if isNew := h.Stands(by.ID, at); isNew && w.mayStep(by, at, h.Public) {
				h.Tell(mods.OnStep, actorOf(by), at)
			}
		}
	}
	if h.Has(mods.OnTimer) {
		addTimer(b, h)
	}
	return b
}

// tellOfDeed has a hook hear of what the record does at a place, unless that cannot be saved.
func (tx *Tx) tellOfDeed(h *mods.Hooks, which mods.Hook, at terrain.BlockPos) {
	tx.onUndo(h.TellOfDeed(which, actorOf(tx.Player()), at))
}

func addSlots(b *Behaviour, h *mods.Hooks) {
	ask := func(which mods.Hook) slotRule {
		return func(by *Entity, at terrain.BlockPos, slot int, item string) error {
			return refusal(h.AskOfSlot(which, actorOf(by), at, slot, item))
		}
	}
	b.Data, b.Slots, b.Use = contents.ChestKind, h.Slots, (*Tx).OpenChest
	b.PublicSlots = h.PublicSlots
	b.Public = h.Public || h.PublicSlots && !h.Has(mods.OnUse)
	b.MayPut, b.MayTake = ask(mods.CanPut), ask(mods.CanTake)
	b.Stocked = func(tx *Tx, at terrain.BlockPos) {
		if !h.IsAuthor(tx.record.Author) {
			tx.tellOfDeed(h, mods.OnSlots, at)
		}
	}
}

func addTimer(b *Behaviour, h *mods.Hooks) {
	b.Ring = h.Ring
	if h.Timer == 0 {
		return
	}
	start := func(tx *Tx, at terrain.BlockPos) {
		if tx.w.mods.HooksOf(tx.Block(at).Item()) != h || tx.w.timerAt(at) != nil {
			return
		}
		if started := tx.startTimer(h, at, h.Timer); started {
			h.Started(at)
		}
	}
	b.RestoredDelay = 1
	b.Tick = func(tx *Tx, at terrain.BlockPos) {
		if strings.HasPrefix(tx.record.Author, names.RollbackPrefix) { // its shape may have ticks of its own
			start(tx, at)
		}
	}
	b.Came = func(tx *Tx, at terrain.BlockPos) {
		start(tx, at)
		h.Tell(mods.OnAdd, mods.Actor{}, at)
	}
}

// itemBehaviourOf returns what a mod's item does.
func itemBehaviourOf(h *mods.Hooks) ItemBehaviour {
	b := ItemBehaviour{}
	if h.Has(mods.OnUse) {
		b.Use = func(tx *Tx, at terrain.BlockPos) error {
			if reason := tx.w.untouchable(tx.Player(), at); reason != "" && !h.Public {
				return NoUse(reason)
			}
			return tx.passOn(h.UseItem(actorOf(tx.Player()), tx.record.Request, &at))
		}
		b.UseInAir = func(tx *Tx) error { return tx.passOn(h.UseItem(actorOf(tx.Player()), tx.record.Request, nil)) }
	}
	if h.Has(mods.OnEat) {
		b.MayEat = func(by *Entity) error { return refusal(h.Bars(mods.OnEat, actorOf(by))) }
		b.Eaten = func(tx *Tx) {
			if by := actorOf(tx.Player()); h.Bars(mods.OnEat, by) == "" {
				tx.onUndo(h.TellOfMeal(by))
			}
		}
	}
	return b
}

// passOn leaves the answer to a request to a mod, unless that has given a reason for not taking it.
func (tx *Tx) passOn(reason string) error {
	tx.passedOn = reason == ""
	return refusal(reason)
}

// stepOn runs the Stepped hooks of the block that a player's feet are in, or else of the one that they stand on.
func (w *World) stepOn(e *Entity) {
	if !w.behaviours.awaitsSteps || !e.treads() {
		return
	}
	feet := e.Body.Pos.Block()
	for _, at := range [...]terrain.BlockPos{feet, feet.Offset(0, -1, 0)} {
		block := w.blockNear(e, at)
		for _, behaviour := range w.behaviours.of(block) {
			if behaviour.Stepped != nil {
				behaviour.Stepped(e, at)
				return
			}
		}
		if block.Solid() {
			return
		}
	}
}

func (w *World) mayStep(e *Entity, at terrain.BlockPos, public bool) bool {
	return w.halted(e) == "" && (public || w.forbids(e, terrain.BoxOf(at, at)) == "") && w.mayTread(e, at)
}
