package hud

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// stackMove is one request to move items between slots.
type stackMove struct {
	from, to game.Slot
	count    int
}

// loader plans the moves that set a furnace to work, and makes them on copies of the slots.
type loader struct {
	catalogue *game.Catalogue
	bag       game.Inventory
	furnace   game.Chest
	moves     []stackMove
}

// planLoad returns the moves that take out whatever is in the way of a firing, and put in as much of its ingredients
// as one stack of its product takes, with fuel for them.
func planLoad(catalogue *game.Catalogue, bag game.Inventory, furnace game.Chest, firing game.Recipe) []stackMove {
	l := loader{catalogue: catalogue, bag: bag, furnace: furnace}
	for slot, stack := range furnace[:game.FuelSlot] {
		if !needs(firing, stack.Item) {
			l.takeOut(slot)
		}
	}
	l.takeOut(game.ProductSlot)
	times := game.MaxStack / int(firing.Makes.Count)
	for _, need := range firing.From {
		times = min(times, min(l.loaded(need.Item)+game.Count(l.bag[:], need.Item), game.MaxStack)/int(need.Count))
	}
	fuel := l.chooseFuel(firing)
	pieces := func() int { return (times+int(fuel.Fuel)-1)/int(fuel.Fuel) - int(l.furnace[game.FuelSlot].Count) }
	for _, need := range firing.From {
		// Logs that are made into coal may have to be their own fuel.
		spare := l.loaded(need.Item) + game.Count(l.bag[:], need.Item)
		for need.Item == fuel.Name && times > 1 && times*int(need.Count)+pieces() > spare {
			times--
		}
	}
	for _, need := range firing.From {
		l.putIn(l.slotFor(need.Item), need.Item, times*int(need.Count)-l.loaded(need.Item))
	}
	if fuel.Fuel > 0 {
		l.putIn(game.FuelSlot, fuel.Name, pieces())
	}
	return l.moves
}

func needs(firing game.Recipe, item string) bool {
	return slices.ContainsFunc(firing.From, func(a game.Amount) bool { return a.Item == item })
}

// loaded returns how many of an item are among the furnace's ingredients.
func (l *loader) loaded(item string) int { return game.Count(l.furnace[:game.FuelSlot], item) }

// slotFor returns the slot for an ingredient: one that has some already, or else an empty one. It is negative if there
// is none.
func (l *loader) slotFor(item string) int {
	ingredients := l.furnace[:game.FuelSlot]
	if slot := slices.IndexFunc(ingredients, func(s game.Stack) bool { return s.Item == item }); slot >= 0 {
		return slot
	}
	return slices.Index(ingredients, game.Stack{})
}

// chooseFuel returns the fuel that is in the furnace, or else the plain fuel in the bag that goes furthest. It is the
// zero item if there is none.
func (l *loader) chooseFuel(firing game.Recipe) (best game.Item) {
	if stack := l.furnace[game.FuelSlot]; stack.Count > 0 {
		item, _ := l.catalogue.Item(stack.Item)
		return either(item.Fuel > 0, item, game.Item{})
	}
	worth := func(item game.Item) int { return either(needs(firing, item.Name), 1, 2) * int(item.Fuel) }
	for _, stack := range l.bag {
		item, _ := l.catalogue.Item(stack.Item)
		if isPlainFuel(item) && worth(item) > worth(best) {
			best = item
		}
	}
	return best
}

// isPlainFuel reports whether an item may be burnt unasked, as a door or a workbench may not.
func isPlainFuel(item game.Item) bool {
	info := item.Block.Info()
	return item.Block == terrain.Air || info.Category == terrain.CategoryWood && info.Shape == terrain.ShapeCube
}

func (l *loader) takeOut(slot int) {
	if stack := l.furnace[slot]; stack.Count > 0 {
		l.furnace[slot] = l.catalogue.Add(l.bag[:], stack)
		l.moves = append(l.moves, stackMove{game.FirstChestSlot + game.Slot(slot), game.Across, int(stack.Count)})
	}
}

// putIn moves up to count of an item from the bag to a slot of the furnace.
func (l *loader) putIn(slot int, item string, count int) {
	if slot < 0 {
		return
	}
	into := &l.furnace[slot]
	for from, stack := range slices.Backward(l.bag[:]) {
		some := min(count, int(stack.Count), game.MaxStack-int(into.Count))
		if stack.Item != item || some <= 0 {
			continue
		}
		part := l.bag[from].Split(some)
		l.catalogue.Merge(into, &part)
		l.moves = append(l.moves, stackMove{game.Slot(from), game.FirstChestSlot + game.Slot(slot), some})
		count -= some
	}
}
