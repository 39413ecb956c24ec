package mods

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// PlayerWorld is what mods may ask about players who are in the world, and about its clock.
type PlayerWorld interface {
	Condition(protocol.EntityID) Condition
	// Carried returns a player's inventory, which is only to be read, and the slot of it that they hold.
	Carried(protocol.EntityID) (slots []game.Stack, held game.Slot)
	// Gaze returns the way that a player looks, a metre long.
	Gaze(protocol.EntityID) protocol.Vec
	ModPrivileges(protocol.EntityID) PrivilegeList
	DayTick() protocol.Tick
}

// Condition is how a player is.
type Condition struct {
	Health, Food int
	Mode         game.Mode
}

// PlayerOrder adds to a player's health or food, or takes from it. They may have left since.
type PlayerOrder struct {
	Player       protocol.EntityID
	Health, Food int
	// Death follows their name if it kills them.
	Death string
}

// After returns the condition that an order leaves. It changes nobody who is dead or in creative.
func (c Condition) After(order PlayerOrder) Condition {
	if c.isMortal() {
		c.Health = min(max(c.Health+order.Health, 0), game.MaxHealth)
		c.Food = min(max(c.Food+order.Food, 0), game.MaxFood)
	}
	return c
}

func (c Condition) isMortal() bool { return c.Mode == game.Survival && c.Health > 0 }
