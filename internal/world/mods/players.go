package mods

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

func playerAPI() subject {
	const items = "player: string, item: string, count?: integer"
	return subject{
		title: "Players",
		text:  "A player is a name, in any letter case. For one who is not online, functions give `false`, `nil` or 0.",
		functions: append([]function{
			{name: "players", gives: "string[]", run: (*mod).listPlayers, does: "Gives the names of those online."},
			{
				name: "account", takes: "name: string", gives: "string", run: (*mod).account,
				does: "Gives one standard spelling of a player's name, to use in keys.",
			},
			{
				name: "position", takes: "player: string", gives: "number?, number, number", run: (*mod).position,
				does: "Gives x, y and z, or only `nil`.",
			},
			{
				name: "teleport", takes: "player: string, " + aPlace, gives: "boolean", run: (*mod).teleport,
				does: "Moves them.",
			},
			{
				name: "has_privilege", takes: "player: string?, privilege: string", gives: "boolean",
				run:  (*mod).hasPrivilege,
				does: "Says whether they have it. Admins have all, as has the console, which is `nil`.",
			},
			{
				name: "tell", takes: "player: string?, text: string", gives: "boolean", run: (*mod).tell,
				does: "Sends them a line of chat.",
			},
			{name: "announce", takes: "text: string", run: (*mod).announce, does: "Tells everyone."},
			{
				name: "give", takes: items, gives: "boolean", run: (*mod).give,
				does: "Adds to their inventory. What does not fit falls at their feet.",
			},
			{
				name: "take", takes: items, gives: "boolean", run: (*mod).take,
				does: "Takes from their inventory. If they have too few, it takes none and gives `false`.",
			},
			{
				name: "count", takes: "player: string, item: string", gives: "integer", run: (*mod).count,
				does: "Gives how many they carry.",
			},
		}, vitalFunctions()...),
	}
}

// accountOf reads the first argument as a player's name, in any spelling.
func (m *mod) accountOf(a lua.Args) string {
	name := m.name(a, 1)
	m.box.Charge(lookupCost + 2*len(name))
	return names.Account(name)
}

// player returns the one whom the first argument names, or zero if they are not online. The console,
// which is nil, never is.
func (m *mod) player(a lua.Args) protocol.EntityID {
	if a.Get(1) == lua.Nil {
		return 0
	}
	id := m.set.players.byAccount[m.accountOf(a)]
	if id != 0 {
		m.influence++
	}
	return id
}

func (m *mod) account(a lua.Args) int { return a.Return(m.box.Text(m.accountOf(a))) }

func (m *mod) listPlayers(a lua.Args) int {
	list := make([]lua.Value, len(m.set.players.list))
	for i, p := range m.set.players.list {
		list[i] = lua.String(p.name)
		m.influence++
	}
	return a.Return(m.box.List(list...))
}

func (m *mod) position(a lua.Args) int {
	id := m.player(a)
	if id == 0 {
		return a.Return(lua.Nil)
	}
	at, _ := m.set.world.Player(id)
	for _, e := range m.pending() {
		m.box.Charge(len(e.Moves) / 16)
		for _, move := range e.Moves {
			if move.Player == id {
				at = move.To
			}
		}
	}
	return a.Return(lua.Number(at[0].Metres()), lua.Number(at[1].Metres()), lua.Number(at[2].Metres()))
}

func (m *mod) teleport(a lua.Args) int {
	id, to := m.player(a), m.place(a, 2)
	if id != 0 {
		m.pay(moveCost)
		// Only a player's last move is kept, because every move would load the cells around its end.
		m.effects.Moves = slices.DeleteFunc(m.effects.Moves, func(earlier Move) bool { return earlier.Player == id })
		m.effects.Moves = append(m.effects.Moves, Move{id, to})
	}
	return a.Return(lua.Bool(id != 0))
}

func (m *mod) send(to protocol.EntityID, text string, readers int) {
	m.influence += readers // as each adds to the price
	m.limit(len(m.effects.Messages), maxMessages, "messages")
	text = text[:min(len(text), protocol.MaxText)]
	m.pay(messageCost + len(text) + readers*(lookupCost+len(text)/64))
	m.effects.price[sendingBytes] += lineBytes + readers*(frameBytes+len(text))
	m.effects.Messages = append(m.effects.Messages, Message{to, names.Printable(text)})
}

func (m *mod) tell(a lua.Args) int {
	id, text := m.player(a), a.String(2)
	if id != 0 {
		m.send(id, text, 1)
	} else if a.Get(1) == lua.Nil {
		m.print(text)
	}
	return a.Return(lua.Bool(id != 0))
}

func (m *mod) announce(a lua.Args) int {
	if text := a.String(1); !m.effects.quiet {
		m.send(0, text, len(m.set.players.list))
	}
	return 0
}

func (m *mod) item(a lua.Args) game.Item {
	item, err := m.catalogue().ItemNamed(m.name(a, 2))
	m.check(err)
	return item
}

// carried returns how many of an item a player will have, once the mod's effects are applied.
func (m *mod) carried(id protocol.EntityID, item string) int {
	n := m.set.world.Count(id, item)
	for _, e := range m.pending() {
		m.box.Charge(len(e.Gifts) / 4)
		for _, gift := range e.Gifts {
			if gift.Player == id && gift.Item == item {
				n += gift.Count
			}
		}
	}
	return n
}

func (m *mod) count(a lua.Args) int {
	id, item := m.player(a), m.item(a)
	if id == 0 {
		return a.Return(lua.Number(0))
	}
	return a.Return(lua.Number(max(m.carried(id, item.Name), 0)))
}

func (m *mod) give(a lua.Args) int { return m.transfer(a, 1) }
func (m *mod) take(a lua.Args) int { return m.transfer(a, -1) }

// transfer gives items if sign is 1, and takes them if it is −1.
func (m *mod) transfer(a lua.Args, sign int) int {
	e, id, item, count := m.effects, m.player(a), m.item(a), a.Integer(3, 1)
	if count < 0 {
		a.Refuse(3, "the count cannot be negative")
	}
	if id == 0 || m.carried(id, item.Name)+sign*count < 0 {
		return a.Return(lua.Bool(false))
	}
	stacks := (count + item.StackLimit() - 1) / item.StackLimit()
	m.limit(e.stacks+stacks-1, maxStacks, "stacks given or taken")
	m.pay(stackCost * (stacks + 1))
	e.stacks += stacks
	// One gift for each player and item, so that it is enough to check each against what they have.
	if i := slices.IndexFunc(e.Gifts, func(g Gift) bool { return g.Player == id && g.Item == item.Name }); i >= 0 {
		e.Gifts[i].Count += sign * count
	} else {
		e.Gifts = append(e.Gifts, Gift{id, item.Name, sign * count})
	}
	return a.Return(lua.Bool(true))
}
