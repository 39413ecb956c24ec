package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// exchange is a way to turn one item into another, at so many for each.
type exchange struct {
	from, to string
	rate     float64
}

// exchanges returns what crafting does with each ingredient, and what placing, stacking and digging do with each block.
func exchanges(c *game.Catalogue) (all []exchange) {
	for _, r := range c.Recipes() {
		for _, from := range r.From {
			all = append(all, exchange{from.Item, r.Makes.Item, float64(r.Makes.Count) / float64(from.Count)})
		}
	}
	for b := range terrain.Block(terrain.BuiltInBlocks()) {
		if gives := c.Yield(b, "iron_pickaxe", 1); gives != "" && gives != b.Item() {
			all = append(all, exchange{b.Item(), gives, 1})
		}
		for added := range b.States() {
			if stacked, ok := poses.Stacked(b, added); ok {
				rate := float64(poses.Amount(stacked)) / float64(poses.Amount(b)+poses.Amount(added))
				all = append(all, exchange{b.Item(), stacked.Item(), rate})
			}
		}
	}
	return all
}

func TestNoRoundOfCraftingStackingAndDiggingMakesMoreThanItTakes(t *testing.T) {
	all, most := exchanges(game.BuiltIn()), map[string]float64{}
	// The most of an item that one of any other can become stops growing, unless some round makes a gain.
	var gained []exchange
	for range 50 {
		gained = nil
		for _, e := range all {
			if made := max(most[e.from], 1) * e.rate; made > most[e.to]*(1+1e-9) {
				most[e.to] = made
				gained = append(gained, e)
			}
		}
	}
	if len(gained) > 0 {
		t.Errorf("these lie on or after a round that gains: %v", gained[:min(len(gained), 20)])
	}
}
