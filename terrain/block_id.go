package terrain

import (
	"strings"
	"sync"
)

// OwnPrefix before a name always means the built-in block or item, even where a mod has taken that name.
const OwnPrefix = "terrace:"

// olderThanMods is the blocks, besides the paints, whose names no mod has ever been able to take. None may be added:
// a mod keeps its block's name when the game gains one of the same.
const olderThanMods = `air keep stone dirt grass sand snow water log leaves planks glass brick lamp coal_ore iron_ore
	copper_ore gold_ore gravel sandstone dry_grass birch_log birch_leaves spruce_leaves maple_leaves acacia_leaves
	cactus tuft dry_tuft poppy buttercup cornflower sapling cobblestone mossy_cobblestone stone_brick sandstone_brick
	granite marble slate obsidian terracotta clay moss red_sand ice birch_planks dark_planks bookshelf thatch
	coal_block iron_block copper_block gold_block workbench furnace chest wool light_grey_wool grey_wool black_wool
	brown_wool red_wool orange_wool yellow_wool lime_wool green_wool cyan_wool light_blue_wool blue_wool purple_wool
	magenta_wool pink_wool stand_in unknown door torch ladder slab stairs planks_slab planks_stairs cobblestone_slab
	cobblestone_stairs brick_slab brick_stairs sandstone_slab sandstone_stairs`

// reserved is the names that are their own IDs.
var reserved = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(olderThanMods) {
		names[name] = true
	}
	for n := range Paints {
		names[blocks[Paint(uint8(n))].Name] = true
	}
	return names
})

// builtInIDs has the ID of each built-in row.
var builtInIDs = sync.OnceValue(func() []string {
	ids := make([]string, len(builtIn))
	for b := range ids {
		ids[b] = ownID(&builtIn[b])
	}
	return ids
})

// ownID returns the ID of a row that is built into this program or another.
func ownID(info *BlockInfo) string {
	if reserved()[info.Name] {
		return info.fullName()
	}
	return OwnPrefix + info.fullName()
}

// ID returns the name and state that mean this block whichever mods a world has, and so are fit to be saved or sent.
// It is [Block.String], after [OwnPrefix] if the block is built in and a mod could take its name.
func (b Block) ID() string {
	switch {
	case int(b) < len(builtIn):
		return builtInIDs()[b]
	case builtInElsewhere[b]:
		return ownID(&blocks[b])
	}
	return b.String()
}

// Item returns the name of the block's item, which is its [Block.ID] without the state.
func (b Block) Item() string {
	id, state := b.ID(), blocks[b].State
	if state == "" {
		return id
	}
	return id[:len(id)-len(state)-1]
}
