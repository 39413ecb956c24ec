package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// keepBlocks carries out a call's orders for blocks' memos, timers and slots.
func (tx *Tx) keepBlocks(orders []mods.BlockOrder) {
	w := tx.w
	for i := range orders {
		switch order := &orders[i]; order.Kind {
		case mods.KeepMemo:
			memo := contents.Memo{Block: tx.Block(order.At).Item(), Value: order.Memo.Value}
			if order.Memo.Block == "" || order.Memo.Block == memo.Block {
				tx.setMemo(order.Mod, order.At, memo)
			}
		case mods.SetTimer:
			tx.setTimer(order.At, order.Delay)
		case mods.EndTimer:
			tx.endTimer(order)
		case mods.MoveItems:
			tx.moveItems(order)
		case mods.OpenSlots:
			w.hold(order.At.Cell(0))
			w.upkeep.followUps = append(w.upkeep.followUps, followUp{order, &tx.record})
		case mods.AnswerUse:
			order.Caller.Answered()
			w.upkeep.followUps = append(w.upkeep.followUps, followUp{order, &tx.record})
		}
	}
}

// holdsUpkeep reports whether some orders must wait, as a bulk edit has reserved one of their places.
func (w *World) holdsUpkeep(orders []mods.BlockOrder) bool {
	return slices.ContainsFunc(orders, func(o mods.BlockOrder) bool {
		return o.Kind != mods.AnswerUse && w.isReserved(o.At)
	})
}

func (tx *Tx) moveItems(order *mods.BlockOrder) {
	w, block := tx.w, tx.Block(order.At)
	if w.behaviours.slotCount(block) == 0 { // the call went on to replace it
		return
	}
	before, _, known := (*modded)(w).Slots(order.At)
	if after, _ := order.Moved(w.catalogue, before); known && after != before {
		tx.setChest(w.dataAt(order.At), after)
		tx.origin = order.At
		tx.runHooks(stockedHook, order.At, block)
	}
}

// followUp is an order that waits until all of its call's effects are applied, with the record of those.
type followUp struct {
	order  *mods.BlockOrder
	record *Record
}

// followUp opens the slots that mods have asked for, which other mods have a say in, and then answers uses.
func (w *World) followUp() {
	all := w.upkeep.followUps
	w.upkeep.followUps = nil
	for _, f := range all {
		if f.order.Kind != mods.OpenSlots {
			continue
		}
		if e := w.player(f.order.Player); e != nil {
			w.lendSlots(e, f.order.At, true)
		}
		w.release(f.order.At.Cell(0))
	}
	for _, f := range all {
		if f.order.Kind == mods.AnswerUse {
			w.answerUse(f.order.Caller, f.record)
		}
	}
}

// answerUse answers at once if the use was refused or has changed nothing lasting, and otherwise once that is saved.
func (w *World) answerUse(c *mods.Caller, record *Record) {
	switch e := w.player(c.Player); {
	case e == nil:
	case c.Refusal != "":
		w.refuse(e, c.Request, c.Refusal)
	case record.Revision == 0:
		w.emit(Event{Kind: Done, Entity: e, Request: c.Request})
	default:
		record.By, record.Request = e, c.Request
	}
}

func (m *modded) RefuseUse(player protocol.EntityID, request protocol.RequestID, reason string) {
	if e := (*World)(m).player(player); e != nil {
		(*World)(m).refuse(e, request, reason)
	}
}

func (m *modded) Strained() bool { return len(m.unconfirmed) >= maxUnconfirmed/8 }

const (
	// A player's next use waits while mods owe them maxOwedUses answers, so that one player cannot fill a mod's queue.
	maxOwedUses = 16
	// A deed waits up to modPatience for mods, and is then tried as things are.
	modPatience = 2 * protocol.TicksPerSecond
)

// heldDeed is one that waits for mods, at the head of its player's deeds.
type heldDeed struct {
	request protocol.RequestID
	waits   func() bool
	until   protocol.Tick
	// do returns why it was refused, or nothing.
	do func() string
}

// holdWhile does a deed now, and returns why it was refused, unless it has to wait.
func (w *World) holdWhile(e *Entity, request protocol.RequestID, waits func() bool, do func() string) string {
	if !waits() {
		return do()
	}
	e.Player.doFirst(request, heldDeed{request, waits, w.tick + modPatience, do})
	return ""
}

func (d heldDeed) perform(w *World, e *Entity) {
	if w.tick < d.until && d.waits() {
		e.Player.doFirst(d.request, d)
		return
	}
	reason := w.halted(e)
	if reason == "" {
		reason = d.do()
	}
	w.refuse(e, d.request, reason)
}

// afterMods does a deed at a place once mods' changes there are applied. It would have them abandoned otherwise.
func (w *World) afterMods(e *Entity, request protocol.RequestID, at terrain.BlockPos, do func() string) string {
	return w.holdWhile(e, request, func() bool { return w.mods.Alters(at) }, do)
}

// inTurn does a use once mods have answered enough of the player's earlier ones.
func (w *World) inTurn(e *Entity, c Act, use func(*Entity, Act) string) string {
	isAhead := func() bool { return w.mods.Owes(e.ID) >= maxOwedUses }
	return w.holdWhile(e, c.ID, isAhead, func() string {
		if isAhead() {
			return mods.Busy
		}
		return use(e, c)
	})
}
