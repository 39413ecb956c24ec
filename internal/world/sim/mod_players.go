package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

// SetDate tells the mods the real time, in seconds since 1970.
type SetDate struct{ Seconds int64 }

func (c SetDate) apply(w *World) { w.mods.SetDate(c.Seconds) }

// WantsDate reports whether a [SetDate] would tell any mod something new.
func (w *World) WantsDate(seconds int64) bool {
	return len(w.config.Mods) > 0 && w.mods.Date() != seconds
}

// ModPrivileges returns the privileges that mods have added. They must not be changed.
func (w *World) ModPrivileges() []mods.Privilege { return w.mods.Privileges() }

func (m *modded) DayTick() protocol.Tick { return m.dayTick }

func (m *modded) Condition(id protocol.EntityID) mods.Condition {
	p := (*World)(m).entity(id).Player
	return mods.Condition{Health: int(p.kit.Health), Food: int(p.kit.Food), Mode: p.Mode}
}

func (m *modded) Carried(id protocol.EntityID) ([]game.Stack, game.Slot) {
	p := (*World)(m).entity(id).Player
	return p.kit.Inventory[:], p.held
}

func (m *modded) Gaze(id protocol.EntityID) protocol.Vec {
	return vectors.WayOf((*World)(m).entity(id).Look, protocol.Metre)
}

func (m *modded) ModPrivileges(id protocol.EntityID) mods.PrivilegeList {
	return (*World)(m).entity(id).Player.modPrivileges
}

func (tx *Tx) orderPlayers(orders []mods.PlayerOrder) {
	author := tx.record.Author
	for _, order := range orders {
		if e := tx.w.player(order.Player); e != nil {
			tx.orderPlayer(e, order)
			tx.record.Author = author // a death makes it the player's
		}
	}
}

func (tx *Tx) orderPlayer(e *Entity, order mods.PlayerOrder) {
	before := (*modded)(tx.w).Condition(e.ID)
	switch after, kit := before.After(order), &e.Player.kit; {
	case after.Health < before.Health:
		tx.harm(e, mishap{damage: -order.Health, cause: mods.ByMod, death: order.Death})
	case after != before:
		kit.Health, kit.Food = uint8(after.Health), uint8(after.Food)
		tx.onUndo(func() {
			kit.Health, kit.Food = min(kit.Health, uint8(before.Health)), min(kit.Food, uint8(before.Food))
			tx.w.emit(Event{Kind: VitalsChanged, Entity: e})
		})
		tx.saveVitals(e)
	}
}
