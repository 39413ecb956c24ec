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

// ItemNamed returns the item that a person means, in any letter case, or an error that suggests one.
func (c *Catalogue) ItemNamed(name string) (Item, error) {
	item, ok := c.Item(idOf(strings.ToLower(name), c.has))
	if !ok {
		names := c.names(func(*Item) bool { return true })
		return item, fmt.Errorf("unknown item %.40q%s", name, suggest.Closest(name, names))
	}
	return item, nil
}

// BlockNamed returns the block that a name stands for, in any letter case and with or without a
// state, or an error that suggests one.
func (c *Catalogue) BlockNamed(name string) (terrain.Block, error) {
	lower := strings.ToLower(name)
	bare, prefixed := strings.CutPrefix(lower, terrain.OwnPrefix)
	if b, ok := c.blocksByID[lower]; ok {
		return b, nil
	}
	b, ok := c.ownBlock(bare)
	switch {
	case ok && (prefixed || c.ShortName(b.Item()) == b.Info().Name):
		return b, nil
	case ok:
		const taken = "unknown block %.40q; a mod has that name, and the game's own is %s"
		return terrain.Air, fmt.Errorf(taken, name, b.ID())
	}
	names := append(c.names(func(i *Item) bool { return i.Block != terrain.Air }), terrain.Air.String())
	return terrain.Air, fmt.Errorf("unknown block %.40q%s", name, suggest.Closest(name, names))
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

func (c *Catalogue) names(match func(*Item) bool) (names []string) {
	for i := range c.items {
		if match(&c.items[i]) {
			names = append(names, c.ShortName(c.items[i].Name))
		}
	}
	return names
}
