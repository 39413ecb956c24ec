package game

import "terrace.example/terrace/terrain"

// find is something that a block gives one time in a few.
type find struct {
	item  string
	oneIn uint64
}

func inLeaves(sapling string) []find { return []find{{sapling, 10}, {"apple", 8}, {"stick", 8}} }

// harvest is the least and the most that a ripe crop gives. One of those is its seed.
type harvest struct{ least, most uint64 }

const prizeDepth = 128

// These tables go by the names of built-in blocks.
var (
	inGrass = []find{{"grain", 4}, {"carrot", 24}, {"potato", 24}, {"beet", 24}}
	// finds is what a block gives in place of itself. One with an empty list gives nothing.
	finds = map[string][]find{
		"leaves":           inLeaves("sapling"),
		"azalea_leaves":    inLeaves("sapling"),
		"flowering_leaves": inLeaves("sapling"),
		"birch_leaves":     inLeaves("birch_sapling"),
		"spruce_leaves":    inLeaves("spruce_sapling"),
		"frosted_leaves":   inLeaves("spruce_sapling"),
		"maple_leaves":     inLeaves("maple_sapling"),
		"acacia_leaves":    inLeaves("acacia_sapling"),
		"dark_leaves":      inLeaves("dark_sapling"),
		"pale_leaves":      inLeaves("dark_sapling"),
		"jungle_leaves":    inLeaves("jungle_sapling"),
		"cherry_leaves":    inLeaves("cherry_sapling"),
		"golden_leaves":    inLeaves("aspen_sapling"),
		"palm_leaves":      inLeaves("palm_sapling"),
		"willow_leaves":    inLeaves("willow_sapling"),
		"mangrove_leaves":  inLeaves("willow_sapling"),
		"giant_leaves":     inLeaves("giant_sapling"),

		"tuft": inGrass, "dry_tuft": inGrass, "tall_tuft": inGrass, "fern": inGrass, "tall_fern": inGrass,
		"dead_bush": {{"stick", 2}},
		"flames":    {}, "blue_flames": {}, "portal": {},
	}
	// prizes is what a block gives besides, from prizeDepth down. Version 1 of hills has diamonds only so.
	prizes   = map[string]find{"gold_ore": {"diamond", 2}}
	harvests = map[string]harvest{"wheat": {3, 4}, "carrots": {3, 4}, "potatoes": {3, 5}, "beets": {3, 4}}
)

// builtInName returns nothing for a mod's block, which may have the name of one in those tables.
func builtInName(b terrain.Block) string {
	if int(b) >= terrain.BuiltInBlocks() {
		return ""
	}
	return b.Info().Name
}

// findsIn returns nil for a block that gives the same every time, and for every mod's block.
func findsIn(b terrain.Block) []find { return finds[builtInName(b)] }

// listedDrops returns what a mod's block gives, if it has a list of drops.
func (c *Catalogue) listedDrops(b terrain.Block, with string, luck uint64) (drops []Stack, listed bool) {
	v := c.variants[b]
	if v == nil || v.drops == nil {
		return nil, false
	}
	if d, item := c.digging(b, with); item.Tier < d.Needs {
		return nil, true
	}
	return c.draw(v.drops, luck), true
}

// Yield returns the item that digging a block gives, if any. Luck is a random number. [Catalogue.Drops] also says how
// many, and what else.
func (c *Catalogue) Yield(b terrain.Block, with string, luck uint64) string {
	if drops, listed := c.listedDrops(b, with, luck); listed {
		return append(drops, Stack{})[0].Item
	}
	found := findsIn(b)
	d, item := c.digging(b, with)
	for _, f := range found {
		if luck%f.oneIn == 0 {
			return ownID(f.item)
		}
		luck /= f.oneIn
	}
	switch {
	case item.Tier < d.Needs || found != nil:
		return ""
	case d.Gives != "":
		return d.Gives
	}
	return b.Item()
}

// Drops returns all that digging a block gives, starting with its [Catalogue.Yield]. Depth is how far under y = 0 the
// block lies. Give zero for one that has been placed, or what it hides could be had again and again.
func (c *Catalogue) Drops(b terrain.Block, with string, luck uint64, depth int32) []Stack {
	if drops, listed := c.listedDrops(b, with, luck); listed {
		return drops
	}
	item := c.Yield(b, with, luck)
	if item == "" {
		return nil
	}
	drops, name := []Stack{{Item: item, Count: 1}}, builtInName(b)
	if h, isCrop := harvests[name]; isCrop && b.Info().State == "" { // a crop's usual state is ripe
		drops[0].Count = uint8(h.least + luck%(h.most-h.least+1))
	}
	if prize, hides := prizes[name]; hides && depth >= prizeDepth && luck%prize.oneIn == 0 {
		drops = append(drops, Stack{Item: ownID(prize.item), Count: 1})
	}
	return drops
}
