package sim

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// Act is a player's deed.
type Act struct {
	By protocol.EntityID
	protocol.Act
}

func (c Act) apply(w *World) {
	if e := w.player(c.By); e != nil && !w.postponed(e, c.ID, c) {
		c.perform(w, e)
	}
}

func (c Act) perform(w *World, e *Entity) {
	if reason := w.act(e, c); reason != beingHeard {
		w.refuse(e, c.ID, reason)
	}
}

// deeds gives the function for each deed that changes the world. It returns why it was refused, or nothing.
func deeds() [protocol.Deeds]func(*World, *Entity, Act) string {
	return [...]func(*World, *Entity, Act) string{
		protocol.Operate:   (*World).operate,
		protocol.MoveStack: (*World).moveStack,
		protocol.Throw:     (*World).throw,
		protocol.Craft:     (*World).craft,
		protocol.Eat:       (*World).eat,
		protocol.Strike:    (*World).strike,
		protocol.Respawn:   (*World).respawn,
		protocol.Conjure:   (*World).conjure,
		protocol.Undo:      (*World).undo,
		protocol.Redo:      (*World).undo,
		protocol.GrowTree:  (*World).growTree,
		protocol.Sphere:    (*World).sphere,
		protocol.UseItem:   (*World).useItem,
		protocol.Tend:      (*World).tend,
		protocol.Shoot:     (*World).shoot,
		protocol.Wake:      (*World).wakeUp,
		protocol.Pin:       (*World).pin,
		protocol.Unpin:     (*World).unpin,
	}
}

// act does a deed, which is then answered at once or when its record is saved. Otherwise it returns why not.
func (w *World) act(e *Entity, c Act) string {
	switch {
	case c.Deed == protocol.Select || c.Deed == protocol.StopDigging || c.Deed == protocol.CloseChest:
		return w.adjust(e, c)
	case e.Player.dead() && c.Deed != protocol.Respawn:
		return deadReason
	case c.Deed >= protocol.Deeds:
		return "this server knows no such deed"
	case w.paused:
		return PausedReason
	case c.Deed >= protocol.Conjure && c.Deed <= protocol.Sphere && e.Player.survival():
		return creativeOnly(e, c.Deed)
	case w.backlog() != "":
		return w.backlog()
	}
	return deeds()[c.Deed](w, e, c)
}

func (w *World) done(e *Entity, c Act) string {
	w.emit(Event{Kind: Done, Entity: e, Request: c.ID})
	return ""
}

// adjust does the deeds that change nothing in the world, and so work while it is paused.
func (w *World) adjust(e *Entity, c Act) string {
	switch p := e.Player; {
	case c.Deed == protocol.CloseChest:
		w.closeChest(e)
	case c.Deed == protocol.Select && c.From >= game.HotbarSlots:
		return fmt.Sprintf("the hotbar is slots 0 to %d", game.HotbarSlots-1)
	case c.Deed == protocol.Select:
		p.held = c.From
		e.shows = protocol.Showing(w.catalogue.ItemNumber(p.inHand()))
		fallthrough
	default:
		w.stopDig(e, protocol.StoppedDigging)
	}
	return w.done(e, c)
}
