package mods

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

const (
	// maxOpenings is how many times one call may open slots.
	maxOpenings = 16
	// A slot that is not empty takes about slotBytes to save, and a player is sent about belongingsBytes.
	slotBytes, belongingsBytes = 48, 1024
)

var stackRecord = &manual.Record{Name: "Stack", Fields: []manual.Field{
	{Name: "item", Type: "string", Means: "what the slot holds, or `nil` if it is empty"},
	{Name: "count", Type: "integer", Required: true, Means: "how many"},
	{Name: "wear", Type: "integer", Required: true, Means: "how many uses a tool has had"},
}}

func slotFunctions() []function {
	const items = aPlace + ", item: string, count?: integer, slot?: integer"
	return []function{
		{
			name: "get_slots", takes: aPlace, gives: "Stack[]?", run: (*mod).getSlots,
			does: "Gives a stack for each slot of a block, a chest or a furnace too. It gives `nil` if there are " +
				"none, or they have not loaded. Inside `load` they have.",
		},
		{
			name: "count_in_slots", takes: aPlace + ", item: string", gives: "integer?", run: (*mod).countInSlots,
			does: "Gives how many of an item they hold, or `nil` as `get_slots` does.",
		},
		{
			name: "add_to_slots", takes: items, gives: "boolean", run: (*mod).addToSlots,
			does: "Adds items to one slot, or wherever they fit. If not all fit, it adds none and gives `false`.",
		},
		{
			name: "take_from_slots", takes: items, gives: "boolean", run: (*mod).takeFromSlots,
			does: "Takes items from one slot, or from any. If there are too few, it takes none and gives `false`.",
		},
		{
			name: "open_slots", takes: "player: string, " + aPlace, gives: "boolean", run: (*mod).openSlots,
			does: "Shows a player a block's slots as a chest's, however far away they are. Areas and " +
				"`before(\"open\")` may still refuse.",
		},
	}
}

// hasArrived reports whether a cell is loaded, with all that mods may ask about it.
func (s *Set) hasArrived(cell terrain.CellPos) bool {
	_, loaded := s.world.Block(cell.Origin())
	return loaded && s.world.SlotsAreRead(cell)
}

// slotMove adds items to some slots or, with a negative count, takes them. Its slot counts from 1, and 0 is any.
type slotMove struct {
	item        string
	count, slot int
}

// applyTo reports whether all of the move could be made. If not, the slots are of no more use.
func (v slotMove) applyTo(catalogue *game.Catalogue, slots []game.Stack) bool {
	if v.slot > 0 {
		slots = slots[v.slot-1 : v.slot]
	}
	if v.count < 0 {
		return game.Take(slots, v.item, -v.count)
	}
	for left := v.count; left > 0; left -= game.MaxStack {
		rest := catalogue.Add(slots, game.Stack{Item: v.item, Count: uint8(min(left, game.MaxStack))})
		if rest.Count > 0 {
			return false
		}
	}
	return true
}

// Moved returns some slots as the order leaves them, and whether it can be carried out. It is made of amounts, so it
// still can if a player has changed something else there since the call.
func (o *BlockOrder) Moved(catalogue *game.Catalogue, slots game.Chest) (game.Chest, bool) {
	after := slots
	for _, move := range o.moves {
		if !move.applyTo(catalogue, after[:o.size]) {
			return slots, false
		}
	}
	return after, true
}

// slotsAt returns a block's slots as the mod sees them, and how many it has. That is zero if they are not known.
func (m *mod) slotsAt(at terrain.BlockPos) (slots game.Chest, size int) {
	if m.loading {
		return slots, 0
	}
	world := m.set.world
	m.influence++
	block, _ := m.blockAfter(m.pending(), at)
	size = world.SlotCount(block)
	if size == 0 {
		return slots, 0
	}
	if order := m.orderIn(m.effects, MoveItems, at); order != nil {
		return *order.slots, size
	}
	slots, _, known := world.Slots(at)
	if !known {
		return slots, 0
	}
	m.box.Charge(slotReadCost * (1 + filled(&slots)))
	for _, e := range m.queued {
		if i, set := e.placed[at]; set && world.SlotCount(e.Blocks[i].Block) == 0 {
			slots = game.Chest{}
		} else if order := m.orderIn(e, MoveItems, at); order != nil {
			m.box.Charge(slotReadCost * len(order.moves))
			slots, _ = order.Moved(m.set.catalogue, slots)
		}
	}
	m.requireSlotsIfGone(at, slots)
	return slots, size
}

const slotsChanged = "a block's slots changed between a call and its saving"

// requireSlotsIfGone has the call's effects abandoned if they take away the slots at a place, and those are no longer
// as the call saw them. What they hold goes with them, and the call may have given a player the same.
func (m *mod) requireSlotsIfGone(at terrain.BlockPos, seen game.Chest) {
	e, world := m.effects, m.set.world
	m.pay(slotReadCost * (1 + filled(&seen))) // for reading them again
	e.require(func() string {
		if i, set := e.placed[at]; !set || world.SlotCount(e.Blocks[i].Block) > 0 {
			return ""
		}
		if slots, _, known := world.Slots(at); !known || slots != seen {
			return slotsChanged
		}
		return ""
	})
}

func filled(slots *game.Chest) (n int) {
	for _, stack := range slots {
		if stack.Count > 0 {
			n++
		}
	}
	return n
}

func (m *mod) getSlots(a lua.Args) int {
	slots, size := m.slotsAt(m.place(a, 1).Block())
	if size == 0 {
		return a.Return(lua.Nil)
	}
	stacks := make([]lua.Value, size)
	for i, stack := range slots[:size] {
		fields := []lua.Field{
			{Name: "count", Value: lua.Number(stack.Count)}, {Name: "wear", Value: lua.Number(stack.Wear)},
		}
		if stack.Count > 0 {
			fields = append(fields, lua.Field{Name: "item", Value: lua.String(m.catalogue().ShortName(stack.Item))})
		}
		stacks[i] = m.box.Record(fields...)
	}
	return a.Return(m.box.List(stacks...))
}

// slotItem reads the item that follows a place.
func (m *mod) slotItem(a lua.Args) game.Item {
	item, err := m.catalogue().ItemNamed(m.name(a, 4))
	m.check(err)
	return item
}

func (m *mod) countInSlots(a lua.Args) int {
	at, item := m.place(a, 1).Block(), m.slotItem(a)
	slots, size := m.slotsAt(at)
	if size == 0 {
		return a.Return(lua.Nil)
	}
	return a.Return(lua.Number(game.Count(slots[:size], item.Name)))
}

func (m *mod) addToSlots(a lua.Args) int    { return a.Return(lua.Bool(m.moveItems(a, 1))) }
func (m *mod) takeFromSlots(a lua.Args) int { return a.Return(lua.Bool(m.moveItems(a, -1))) }

// moveItems adds items if sign is 1, and takes them if it is −1. It reports whether it could.
func (m *mod) moveItems(a lua.Args, sign int) bool {
	at, item, count := m.place(a, 1).Block(), m.slotItem(a), a.Integer(5, 1)
	if count < 0 {
		a.Refuse(5, "the count cannot be negative")
	}
	move := slotMove{item.Name, sign * count, a.Integer(6, 0)}
	slots, size := m.slotsAt(at)
	if size == 0 || count > size*game.MaxStack {
		return false
	}
	if a.Get(6) != lua.Nil && (move.slot < 1 || move.slot > size) {
		a.Refuse(6, "that block's slots are from 1 to %d", size)
	}
	m.pay(3 * slotReadCost * (1 + count/item.StackLimit())) // it is made now, to check, and to apply
	before := filled(&slots)
	if !move.applyTo(m.set.catalogue, slots[:size]) {
		return false
	}
	order := m.orderIn(m.effects, MoveItems, at)
	if order == nil {
		order = m.orderMoves(at, before)
	}
	m.payForSlots(filled(&slots) - before)
	order.moves = append(order.moves, move)
	order.slots, order.size = &slots, max(order.size, size)
	return true
}

// payForSlots charges for saving some slots, and for the old ones that history keeps.
func (m *mod) payForSlots(count int) {
	m.pay(slotWriteCost * max(count, 0))
	m.effects.price[savingBytes] += 2 * slotBytes * max(count, 0)
}

// orderMoves starts the order for the slots at a place, of which some are filled.
func (m *mod) orderMoves(at terrain.BlockPos, filled int) *BlockOrder {
	s, e := m.set, m.effects
	_, viewers, _ := s.world.Slots(at)
	m.payForSlots(filled + 2)
	m.payForBelongings(viewers)
	m.requireBlock(at)
	index := len(e.Upkeep)
	order := m.addOrder(BlockOrder{Kind: MoveItems, At: at, slots: new(game.Chest)})
	e.require(func() string {
		slots, _, known := s.world.Slots(at)
		if _, fits := e.Upkeep[index].Moved(s.catalogue, slots); !known || !fits {
			return slotsChanged
		}
		return ""
	})
	return order
}

func (m *mod) payForBelongings(players int) {
	m.pay(players * 2 * messageCost)
	m.effects.price[sendingBytes] += players * belongingsBytes
}

func (m *mod) openSlots(a lua.Args) int {
	player, at := m.player(a), m.place(a, 2).Block()
	if _, size := m.slotsAt(at); player == 0 || size == 0 {
		return a.Return(lua.Bool(false))
	}
	opened := 0
	for _, order := range m.effects.Upkeep {
		if order.Kind == OpenSlots {
			opened++
		}
	}
	m.limit(opened, maxOpenings, "openings of slots")
	m.payForBelongings(2) // one closes, and another opens
	m.touch(at.Cell(0))
	m.addOrder(BlockOrder{Kind: OpenSlots, At: at, Player: player})
	return a.Return(lua.Bool(true))
}
