package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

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
