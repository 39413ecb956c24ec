package mods

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

const (
	// vitalsCost is for saving a player's kit and sending it to them, and spillCost for each stack that a death drops.
	vitalsCost, spillCost = 400, 100
	// maxDeath is the most bytes that say how a player has died.
	maxDeath = 100
)

// vitalFunctions returns those for how a player is, and what they have with them.
func vitalFunctions() []function {
	const player, points = "player: string", "player: string, points: integer"
	return []function{
		{name: "health", takes: player, gives: "integer?", run: (*mod).health, does: "Gives it, from 0 (dead) to 20."},
		{name: "food", takes: player, gives: "integer?", run: (*mod).food, does: "Gives it, from 0 to 20."},
		{
			name: "heal", takes: points, gives: "boolean", run: (*mod).heal,
			does: "Adds to their health. It gives `false` if they are dead or in creative, as do `hurt` and `feed`. " +
				"Each of the three counts as a stack given.",
		},
		{
			name: "hurt", takes: points + ", death?: string", gives: "boolean", run: (*mod).hurt,
			does: "Takes from their health, whatever their armour. If that kills them, `death` follows their name " +
				"in chat, as in \"was caught by a trap\".",
		},
		{
			name: "feed", takes: points, gives: "boolean", run: (*mod).feed,
			does: "Adds to their food, or takes from it if `points` is negative.",
		},
		{
			name: "held", takes: player, gives: "string?, integer", run: (*mod).heldItem,
			does: "Gives the item in their hand and its count, or `nil` for an empty hand. It does not show the " +
				"same call's `give` or `take`.",
		},
		{
			name: "carried", takes: player, gives: "table<string, integer>?", run: (*mod).listCarried,
			does: "Gives the count of each item in their inventory.",
		},
		{
			name: "look", takes: player, gives: "number?, number, number", run: (*mod).look,
			does: "Gives the way that they look, as an x, y and z that are one metre long together.",
		},
		{
			name: "mode", takes: player, gives: manual.OneOf("creative", "survival") + "|nil", run: (*mod).mode,
			does: "Gives the mode that they play in.",
		},
	}
}

// condition returns how a player will be, once the mod's effects are applied.
func (m *mod) condition(id protocol.EntityID) Condition {
	c := m.set.world.Condition(id)
	for _, e := range m.pending() {
		m.box.Charge(len(e.Players) / 8)
		for _, order := range e.Players {
			if order.Player == id {
				c = c.After(order)
			}
		}
	}
	return c
}

// readCondition returns a part of the condition of the player whom the first argument names, or nil.
func (m *mod) readCondition(a lua.Args, part func(Condition) lua.Value) int {
	id := m.player(a)
	if id == 0 {
		return a.Return(lua.Nil)
	}
	return a.Return(part(m.condition(id)))
}

func (m *mod) health(a lua.Args) int {
	return m.readCondition(a, func(c Condition) lua.Value { return lua.Number(c.Health) })
}

func (m *mod) food(a lua.Args) int {
	return m.readCondition(a, func(c Condition) lua.Value { return lua.Number(c.Food) })
}

func (m *mod) mode(a lua.Args) int {
	return m.readCondition(a, func(c Condition) lua.Value { return lua.String(c.Mode.String()) })
}

// pointsOf reads the second argument as points of health or food. More than anyone has are as good as all.
func pointsOf(a lua.Args) int {
	const most = max(game.MaxHealth, game.MaxFood)
	a.Number(2) // it may not be left out
	return min(max(a.Integer(2, 0), -most), most)
}

func healthPointsOf(a lua.Args) int {
	points := pointsOf(a)
	if points < 0 {
		a.Refuse(2, "the points cannot be negative")
	}
	return points
}

func (m *mod) heal(a lua.Args) int { return m.orderPlayer(a, PlayerOrder{Health: healthPointsOf(a)}) }
func (m *mod) feed(a lua.Args) int { return m.orderPlayer(a, PlayerOrder{Food: pointsOf(a)}) }

func (m *mod) hurt(a lua.Args) int {
	death := ""
	if a.Get(3) != lua.Nil {
		death = a.String(3)
		death = names.Printable(strings.ToValidUTF8(death[:min(len(death), maxDeath)], ""))
	}
	return m.orderPlayer(a, PlayerOrder{Health: -healthPointsOf(a), Death: cmp.Or(death, "died")})
}

// orderPlayer gives an order for the player whom the first argument names.
func (m *mod) orderPlayer(a lua.Args, order PlayerOrder) int {
	order.Player = m.player(a)
	if order.Player == 0 {
		return a.Return(lua.Bool(false))
	}
	before := m.condition(order.Player)
	after := before.After(order)
	if after == before {
		return a.Return(lua.Bool(before.isMortal()))
	}
	spilled := 0
	if after.Health == 0 {
		slots, _ := m.set.world.Carried(order.Player)
		for _, stack := range slots {
			spilled += min(int(stack.Count), 1)
		}
	}
	m.pay(vitalsCost + spillCost*spilled)
	m.spend(movingStacks, 1+spilled)
	m.effects.Players = append(m.effects.Players, order)
	return a.Return(lua.Bool(true))
}

func (m *mod) heldItem(a lua.Args) int {
	id := m.player(a)
	if id == 0 {
		return a.Return(lua.Nil)
	}
	slots, hand := m.set.world.Carried(id)
	if slots[hand].Count == 0 {
		return a.Return(lua.Nil)
	}
	return a.Return(m.itemOrNil(slots[hand].Item), lua.Number(slots[hand].Count))
}

func (m *mod) listCarried(a lua.Args) int {
	id := m.player(a)
	if id == 0 {
		return a.Return(lua.Nil)
	}
	var items []string
	note := func(item string) {
		m.box.Charge(1 + len(items)/8)
		if item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	slots, _ := m.set.world.Carried(id)
	for _, stack := range slots {
		note(stack.Item)
	}
	for _, e := range m.pending() {
		m.box.Charge(len(e.Gifts) / 4)
		for _, gift := range e.Gifts {
			if gift.Player == id {
				note(gift.Item)
			}
		}
	}
	var counts []lua.Field
	for _, item := range items {
		if n := m.carried(id, item); n > 0 {
			counts = append(counts, lua.Field{Name: m.catalogue().ShortName(item), Value: lua.Number(n)})
		}
	}
	return a.Return(m.box.Record(counts...))
}

func (m *mod) look(a lua.Args) int {
	id := m.player(a)
	if id == 0 {
		return a.Return(lua.Nil)
	}
	way := m.set.world.Gaze(id)
	// The last few bits are noise, which would keep a look straight ahead from having zeros.
	const steps = 4096
	rounded := func(l protocol.Length) lua.Value { return lua.Number(math.Round(l.Metres()*steps) / steps) }
	return a.Return(rounded(way[0]), rounded(way[1]), rounded(way[2]))
}
