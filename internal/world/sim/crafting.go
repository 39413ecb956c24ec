package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A recipe that is made at a furnace takes as long as a firing does. The player's later deeds wait behind it.

// slowCraft is such a deed, and the tick at which it is done.
type slowCraft struct {
	act  Act
	ends protocol.Tick
}

func (w *World) craft(e *Entity, c Act) string {
	if _, err := w.crafted(e, c); err != nil {
		return err.Error()
	}
	station, _ := w.catalogue.Item(w.catalogue.Recipes()[c.Number].Station)
	if ticks := w.behaviours.craftTicks(station.Block); ticks > 0 {
		e.Player.doFirst(c.ID, slowCraft{c, w.tick + ticks})
		return beingHeard
	}
	return w.finishCraft(e, c)
}

func (c slowCraft) perform(w *World, e *Entity) {
	switch {
	case e.Player.dead():
		w.refuse(e, c.act.ID, deadReason)
	case w.tick < c.ends || w.backlog() != "":
		e.Player.doFirst(c.act.ID, c)
	default:
		w.refuse(e, c.act.ID, w.finishCraft(e, c.act))
	}
}

// crafted returns a player's inventory as a recipe would leave it.
func (w *World) crafted(e *Entity, c Act) (game.Inventory, error) {
	trial := e.Player.kit.Inventory
	stations := w.catalogue.Stations(e.Body.Pos.Block(), func(at terrain.BlockPos) terrain.Block {
		block, _ := w.block(at)
		return block
	})
	err := w.catalogue.Craft(&trial, int(c.Number), stations)
	return trial, err
}

func (w *World) finishCraft(e *Entity, c Act) string {
	after, err := w.crafted(e, c)
	if err != nil {
		return err.Error()
	}
	made := w.catalogue.Recipes()[c.Number].Makes
	news := mods.Happening{Kind: mods.Craft, Name: e.Name, Admin: e.isAdmin(), Item: made.Item, Amount: int(made.Count)}
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	tx := w.begin(e, c.ID)
	*tx.inventory(e) = after
	tx.Achieve(e, "make "+made.Item)
	tx.finish()
	w.mods.After(news)
	return ""
}
