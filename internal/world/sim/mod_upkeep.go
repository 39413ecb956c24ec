package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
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
		case mods.AnswerCaller:
			if claimed := order.Caller.Claim(); claimed {
				w.upkeep.followUps = append(w.upkeep.followUps, followUp{order, &tx.record})
			}
		}
	}
}

// holdsUpkeep reports whether some orders must wait, as a bulk edit has reserved one of their places.
func (w *World) holdsUpkeep(orders []mods.BlockOrder) bool {
	return slices.ContainsFunc(orders, func(o mods.BlockOrder) bool {
		return o.Kind != mods.AnswerCaller && w.isReserved(o.At)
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

// followUp opens the slots that mods have asked for, which other mods have a say in, and then answers callers.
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
		if f.order.Kind == mods.AnswerCaller {
			w.answerCaller(f.order.Caller, f.record)
		}
	}
}

// answerCaller answers at once if the call refused or changed nothing lasting, and otherwise once that is saved.
func (w *World) answerCaller(c *mods.Caller, record *Record) {
	if e := w.player(c.Player); e != nil && c.Refusal == "" && record.Revision != 0 {
		record.By, record.Request = e, c.Request
		return
	}
	(*modded)(w).Answer(c.Player, c.Request, c.Refusal)
}

func (m *modded) Answer(player protocol.EntityID, request protocol.RequestID, refusal string) {
	w := (*World)(m)
	switch e := w.player(player); {
	case e == nil:
	case refusal == "":
		w.emit(Event{Kind: Done, Entity: e, Request: request})
	default:
		w.refuse(e, request, refusal)
	}
}

func (m *modded) Strained() bool { return len(m.unconfirmed) >= maxUnconfirmed/8 }
