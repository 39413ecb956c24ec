package game

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/terrain"
)

// olderThanMods is the items, besides blocks, whose names no mod has ever been able to take. None may be added.
var olderThanMods = strings.Fields(`tree_tool sphere_tool wood_pickaxe wood_axe wood_shovel wood_sword stone_pickaxe
	stone_axe stone_shovel stone_sword iron_pickaxe iron_axe iron_shovel iron_sword stick coal grain iron_ingot
	copper_ingot gold_ingot apple bread raw_pork cooked_pork raw_mutton cooked_mutton`)

// ownID returns the ID of a built-in block's or item's name.
func ownID(name string) string {
	if b, ok := terrain.BlockNamed(name); ok {
		return b.Item()
	}
	if slices.Contains(olderThanMods, name) {
		return name
	}
	return terrain.OwnPrefix + name
}

// ShortName returns what to call an item or a block, given its ID: the ID without [terrain.OwnPrefix], unless a mod
// has taken that name.
func (c *Catalogue) ShortName(id string) string {
	short := strings.TrimPrefix(id, terrain.OwnPrefix)
	name, _, _ := strings.Cut(short, ":")
	if _, taken := c.numbers[name]; taken && short != id {
		return id
	}
	return short
}

// idOf returns the ID of the item that a name in lower case stands for, given a test for IDs. If there is no such
// item, it returns the name.
func idOf(name string, exists func(id string) bool) string {
	for _, id := range []string{name, terrain.OwnPrefix + name} {
		if exists(id) {
			return id
		}
	}
	if bare := strings.TrimPrefix(name, terrain.OwnPrefix); BuiltIn().has(bare) && !strings.Contains(bare, ":") {
		return bare
	}
	return name
}

func (c *Catalogue) has(id string) bool {
	_, ok := c.numbers[id]
	return ok
}

// FindItem returns the item that a person means, in any letter case.
func (c *Catalogue) FindItem(name string) (Item, bool) {
	return c.Item(idOf(strings.ToLower(name), c.has))
}

// ItemNamed is as [Catalogue.FindItem], with an error that suggests an item.
func (c *Catalogue) ItemNamed(name string) (Item, error) {
	item, ok := c.FindItem(name)
	if !ok {
		names := c.namesLike(name, func(*Item) bool { return true })
		return item, fmt.Errorf("unknown item %.40q%s", name, suggest.Closest(name, names))
	}
	return item, nil
}

// FindBlock returns the block that a name stands for, in any letter case and with or without a state.
func (c *Catalogue) FindBlock(name string) (terrain.Block, bool) {
	lower := strings.ToLower(name)
	if b, ok := c.blocksByID[lower]; ok {
		return b, true
	}
	if b, ok := c.addedBlock(lower); ok {
		return b, true
	}
	bare, prefixed := strings.CutPrefix(lower, terrain.OwnPrefix)
	if b, ok := c.ownBlock(bare); ok && (prefixed || c.ShortName(b.Item()) == b.Info().Name) {
		return b, true
	}
	return terrain.Air, false
}

// BlockNamed is as [Catalogue.FindBlock], with an error that suggests a block.
func (c *Catalogue) BlockNamed(name string) (terrain.Block, error) {
	if b, ok := c.FindBlock(name); ok {
		return b, nil
	}
	lower := strings.ToLower(name)
	if b, ok := c.ownBlock(lower); ok {
		const taken = "unknown block %.40q; a mod has that name, and the game's own is %s"
		return terrain.Air, fmt.Errorf(taken, name, b.ID())
	}
	if bare, state, _ := strings.Cut(lower, ":"); c.variants[c.blocksByID[bare]] != nil {
		return terrain.Air, fmt.Errorf("unknown block %.40q; %s has no state %.40q", name, bare, state)
	}
	names := append(c.namesLike(name, func(i *Item) bool { return i.Block != terrain.Air }), terrain.Air.String())
	return terrain.Air, fmt.Errorf("unknown block %.40q%s", name, suggest.Closest(name, names))
}

// addedBlock returns the mod's block that a name and some words of a state describe.
func (c *Catalogue) addedBlock(fullName string) (terrain.Block, bool) {
	name, state, _ := strings.Cut(fullName, ":")
	if usual, ok := c.blocksByID[name]; ok && c.variants[usual] != nil {
		return usual.InState(state)
	}
	return terrain.Air, false
}

// ownBlock returns the block of a name that is built into the server, or else into this program.
func (c *Catalogue) ownBlock(name string) (terrain.Block, bool) {
	if b, ok := c.blocksByID[terrain.OwnPrefix+name]; ok {
		return b, true
	}
	b, ok := terrain.BlockNamed(name)
	if theirs, differs := c.blocksByID[b.ID()]; ok && differs {
		return theirs, true
	}
	return b, ok
}

// namesLike returns the names of the items that match, among which to seek one that was mistyped. As that search is
// slow, it is given only a few of the mods' names: those that start as the mistake does.
func (c *Catalogue) namesLike(mistake string, match func(*Item) bool) (names []string) {
	const few, letters = 128, 3
	builtIn := len(c.items) - len(c.additions.Blocks) - len(c.additions.Items)
	start := ""
	if len(c.items) > builtIn+few {
		start = strings.ToLower(mistake[:min(len(mistake), letters)])
	}
	for i := 0; i < len(c.items) && len(names) < builtIn+few; i++ {
		if item := &c.items[i]; (i < builtIn || strings.HasPrefix(item.Name, start)) && match(item) {
			names = append(names, c.ShortName(item.Name))
		}
	}
	return names
}
