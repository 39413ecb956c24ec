package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

const (
	// maxWaiting bounds the deeds of one player that wait behind a hearing. It covers a bot's burst.
	maxWaiting = 2048
	// A player's waiting deeds are done at up to waitingPerTick, which is faster than they may be sent.
	waitingPerTick = 32
	// approvalTicks is how long a deed that mods have allowed may still wait, for the data of its blocks.
	approvalTicks = protocol.TicksPerSecond
)

// beingHeard stands in for the reason of a deed that has no outcome yet. No player is told it.
const beingHeard = "\x00being heard"

// hearing is a tool's work or an undo whose blocks are more than mods can be asked about without holding up input.
// They are asked a tick's allowance at a time. Once they have allowed all, the deed is tried again from the start.
type hearing struct {
	by      *Entity
	deed    Act
	luck    uint64 // so that a tree keeps its shape
	inquiry mods.Inquiry
	// approvedUntil is zero until the mods have answered.
	approvedUntil protocol.Tick
}

// waitingDeed is one that came while an earlier one was being heard.
type waitingDeed struct {
	request protocol.RequestID
	deed    performer
}

// performer is an [Act], an [Edit] or a [WriteSign].
type performer interface{ perform(w *World, by *Entity) }

func (p *Player) inHearing() bool { return p.hearing != nil && p.hearing.approvedUntil == 0 }

// approval returns the hearing that has just allowed a deed, if one has.
func (w *World) approval(e *Entity, c Act) *hearing {
	if h := e.Player.hearing; h != nil && h.deed == c && w.tick < h.approvedUntil {
		return h
	}
	return nil
}

// inquire returns why the mods refuse a deed, or nothing if they allow it, or else beingHeard.
func (w *World) inquire(e *Entity, c Act, questions []mods.Happening) string {
	approved := w.approval(e, c)
	e.Player.hearing = nil
	if approved != nil {
		// A few blocks may have changed during the hearing.
		asked := make(map[mods.Happening]bool, len(approved.inquiry.Questions))
		for _, question := range approved.inquiry.Questions {
			asked[question] = true
		}
		return w.mods.Before(slices.DeleteFunc(questions, func(q mods.Happening) bool { return asked[q] })...)
	}
	h := &hearing{by: e, deed: c, luck: w.luckAt(c.At), inquiry: mods.Inquiry{Questions: questions}}
	if len(w.hearings) == 0 && w.mods.Pursue(&h.inquiry) {
		return h.inquiry.Refusal
	}
	e.Player.hearing = h
	w.hearings = append(w.hearings, h)
	return beingHeard
}

// tickHearings goes on with the oldest hearings. It ends with the first deed that is done, as that is work enough.
// Mods' own fills get what is left of the allowance.
func (w *World) tickHearings() {
	defer w.mods.TendBulk()
	for len(w.hearings) > 0 {
		h := w.hearings[0]
		wanted := w.player(h.by.ID) != nil && h.by.Player.hearing == h
		if wanted && !w.mods.Pursue(&h.inquiry) {
			return
		}
		w.hearings = slices.Delete(w.hearings, 0, 1)
		switch {
		case !wanted:
		case h.inquiry.Refusal != "":
			h.by.Player.hearing = nil
			w.refuse(h.by, h.deed.ID, h.inquiry.Refusal)
		default:
			h.approvedUntil = w.tick + approvalTicks
			h.deed.perform(w, h.by)
			return
		}
	}
}

// postponed keeps a player's deeds in order. If an earlier one is not done, it takes this one and reports true.
func (w *World) postponed(e *Entity, request protocol.RequestID, deed performer) bool {
	switch p := e.Player; {
	case !p.inHearing() && len(p.waiting) == 0:
		return false
	case len(p.waiting) == maxWaiting:
		w.refuse(e, request, mods.Busy)
	default:
		p.waiting = append(p.waiting, waitingDeed{request, deed})
	}
	return true
}

// catchUp does some of the deeds that have waited, and no more after a large one.
func (w *World) catchUp(e *Entity) {
	p := e.Player
	for done := 0; done < waitingPerTick && len(p.waiting) > 0 && !p.inHearing(); done++ {
		next := p.waiting[0].deed
		p.waiting = p.waiting[1:]
		if act, ok := next.(Act); ok {
			done += w.Size(act) / waitingPerTick
		}
		next.perform(w, e)
	}
}

// refuseWaiting refuses the deed that is being heard, and those behind it.
func (w *World) refuseWaiting(e *Entity, reason string) {
	p := e.Player
	if p.inHearing() {
		w.refuse(e, p.hearing.deed.ID, reason)
	}
	for _, waiting := range p.waiting {
		w.refuse(e, waiting.request, reason)
	}
	p.hearing = nil
	p.waiting = nil
}
