package sim

import (
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
)

// AnswerForm is a player's answer to the form that a mod has shown them.
type AnswerForm struct {
	By protocol.EntityID
	protocol.FormAnswer
}

func (c AnswerForm) apply(w *World) {
	switch e := w.player(c.By); {
	case e == nil:
	case w.paused && c.Button != "":
		w.refuse(e, c.ID, PausedReason)
	default:
		refusal := w.mods.AnswerForm(e.ID, e.Name, &c.FormAnswer)
		w.refuse(e, c.ID, refusal)
	}
}

func (m *modded) ReplaceForm(player protocol.EntityID, old, next *protocol.Form) {
	w := (*World)(m)
	e := w.entity(player)
	if next == nil {
		w.emit(Event{Kind: Sent, Entity: e, Message: &protocol.FormClosed{Form: old.ID}})
	} else {
		w.emit(Event{Kind: Sent, Entity: e, Message: next})
	}
	// Since the old form opened its slots, the player may have opened others, or been given a screen of them.
	if loan, lent := w.upkeep.lent[player]; lent && loan.offer == 0 && forms.OpensSlots(next, old) {
		w.closeChest(e)
	}
	if forms.OpensSlots(old, next) {
		w.showSlots(e, forms.Slots(next).At)
	}
}
