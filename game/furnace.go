package game

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// A furnace's slots are the first of a [Chest]: one for each ingredient, then these two.
const (
	FuelSlot    = MaxIngredients
	ProductSlot = FuelSlot + 1
)

// FiringTicks is how long one piece of fuel burns.
const FiringTicks = 100

// IsFurnace reports whether a block's slots are a furnace's.
func IsFurnace(b terrain.Block) bool { return b.Item() == furnace }

// richFuels has the blocks that burn for longer than wood does.
var richFuels = map[string]uint8{"coal_block": MaxStack, "dried_kelp": 16}

// fuelIn returns a block's [Item.Fuel].
func fuelIn(b terrain.Block) uint8 {
	switch info := b.Info(); {
	case richFuels[builtInName(b)] > 0:
		return richFuels[info.Name]
	case info.Material != terrain.MaterialWood || b.Has(terrain.Container):
		return 0
	case info.Shape == terrain.ShapeCube:
		return 2
	}
	return 1
}

// firingOf returns a furnace's recipe in its lowest terms, and without the one coal or stick that stands for its fuel.
// More of either is an ingredient.
func firingOf(r Recipe) Recipe {
	r.From = slices.Clone(r.From)
	for _, fuel := range [...]Amount{{"stick", 1}, {"coal", 1}} {
		if i := slices.Index(r.From, fuel); i >= 0 && len(r.From) > 1 {
			r.From = slices.Delete(r.From, i, i+1)
			break
		}
	}
	divisor := r.Makes.Count
	for _, need := range r.From {
		for rest := need.Count; rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	r.Makes.Count /= divisor
	for i := range r.From {
		r.From[i].Count /= divisor
	}
	return r
}

// Firings returns what a furnace makes, and from what besides its fuel.
func (c *Catalogue) Firings() []Recipe { return c.firings }

// FurnaceTakes reports whether an item may be put in one of a furnace's slots.
func (c *Catalogue) FurnaceTakes(slot int, name string) bool {
	if slot == FuelSlot {
		item, _ := c.Item(name)
		return item.Fuel > 0
	}
	needs := func(r Recipe) bool { return slices.ContainsFunc(r.From, func(a Amount) bool { return a.Item == name }) }
	return slot < FuelSlot && slices.ContainsFunc(c.firings, needs)
}

// Fire burns one piece of a furnace's fuel, and makes as much as that is good for. If nothing can be made, it changes
// nothing and reports false. Of the firings that the ingredients allow, it takes the one that has the most of them.
func (c *Catalogue) Fire(slots *Chest) bool {
	var best *Recipe
	for i := range c.firings {
		r := &c.firings[i]
		if len(r.From) > 0 && Count(slots[:FuelSlot], r.From[0].Item) == 0 { // which spares most of them the trial
			continue
		}
		trial := *slots
		if (best == nil || len(r.From) > len(best.From)) && c.fireOnce(&trial, r) {
			best = r
		}
	}
	fuel, _ := c.Item(slots[FuelSlot].Item)
	if best == nil || fuel.Fuel == 0 {
		return false
	}
	slots[FuelSlot].Split(1)
	for range fuel.Fuel {
		c.fireOnce(slots, best)
	}
	return true
}

// fireOnce makes a firing once, if its ingredients are there and its product has room.
func (c *Catalogue) fireOnce(slots *Chest, r *Recipe) bool {
	after := *slots
	for _, need := range r.From {
		if !Take(after[:FuelSlot], need.Item, int(need.Count)) {
			return false
		}
	}
	made := Stack{Item: r.Makes.Item, Count: r.Makes.Count}
	c.Merge(&after[ProductSlot], &made)
	if made.Count > 0 {
		return false
	}
	*slots = after
	return true
}
