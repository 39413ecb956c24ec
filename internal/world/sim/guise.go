package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// Guise returns what an entity wears and is doing now.
func (w *World) Guise(e *Entity) protocol.Guise {
	p := e.Player
	if e.drop != nil {
		return w.pageOf(e.drop.Item)
	}
	if p == nil {
		return w.creatureGuise(e) | w.fighterGuise(e)
	}
	if p.sleep.on {
		return p.attire | protocol.Sleeping | w.pageOf(p.inHand())
	}
	return p.attire | w.fighterGuise(e) | e.Body.Ride.Guise() | w.pageOf(p.inHand())
}

// pageOf returns the part of an item's number that goes in a guise. Most worlds have too few items to need any.
func (w *World) pageOf(item string) protocol.Guise {
	if protocol.Paged(len(w.catalogue.Items())) == 0 {
		return 0
	}
	return protocol.Paged(w.catalogue.ItemNumber(item))
}

// attireOf returns how an outfit looks.
func (w *World) attireOf(outfit *game.Outfit) protocol.Guise {
	best := game.Hand
	for _, stack := range outfit {
		item, _ := w.catalogue.Item(stack.Item)
		best = max(best, item.Tier)
	}
	if outfit.In(game.ArmSlot).Count > 0 {
		return protocol.Armoured(best) | protocol.Shielded
	}
	return protocol.Armoured(best)
}
