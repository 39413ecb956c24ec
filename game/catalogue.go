package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/terrain"
)

// Catalogue is one world's blocks, items and recipes. It never changes, so any goroutine may use it,
// and nothing that it returns may be changed.
type Catalogue struct {
	additions Additions
	added     []terrain.Block // by place in additions.Blocks
	items     []Item
	numbers   map[string]int // each item's place
	diggings  map[string]Digging
	recipes   []Recipe
	stations  []string
}

// BuiltIn returns the catalogue of a world with no mods.
func BuiltIn() *Catalogue { return builtIn() }

var builtIn = sync.OnceValue(func() *Catalogue {
	c := &Catalogue{numbers: map[string]int{}, diggings: diggings, recipes: recipes(), stations: []string{workbench, furnace}}
	var paints []Item
	for _, name := range terrain.BlockNames() {
		if b, _ := terrain.BlockNamed(name); b.IsPaint() {
			paints = append(paints, blockItem(b))
		} else if b != terrain.Air && !b.Info().Unknown {
			c.addItem(blockItem(b))
		}
	}
	for _, item := range append(things(), paints...) {
		c.addItem(item)
	}
	return c
})

func (c *Catalogue) addItem(item Item) {
	c.numbers[item.Name] = len(c.items)
	c.items = append(c.items, item)
}

// NewCatalogue returns the built-in tables with some additions, or what is wrong with those.
func NewCatalogue(more Additions) (*Catalogue, error) {
	base := BuiltIn()
	if len(more.Blocks)+len(more.Items)+len(more.Recipes) == 0 {
		return base, nil
	}
	c := &Catalogue{
		items: slices.Clone(base.items), numbers: maps.Clone(base.numbers), diggings: maps.Clone(base.diggings),
		recipes: slices.Clone(base.recipes), stations: slices.Clone(base.stations),
	}
	if err := c.additions.addAll(more); err != nil {
		return nil, err
	}
	for _, def := range c.additions.Blocks {
		b, err := terrain.Define(def.Definition)
		if err != nil {
			return nil, err
		}
		c.added, c.diggings[def.Name] = append(c.added, b), def.Digging
		c.addItem(blockItem(b))
	}
	for _, item := range c.additions.Items {
		c.addItem(item)
	}
	for _, r := range c.additions.Recipes {
		c.recipes = append(c.recipes, r)
		if r.Station != "" && !slices.Contains(c.stations, r.Station) {
			c.stations = append(c.stations, r.Station)
		}
	}
	return c, nil
}

// Additions returns what the catalogue has that is not built in.
func (c *Catalogue) Additions() Additions { return c.additions }

// AddedBlocks returns the row of each block in [Catalogue.Additions].
func (c *Catalogue) AddedBlocks() []terrain.Block { return c.added }

// Items returns every item: blocks, then tools and things, then paints, then the additions.
func (c *Catalogue) Items() []Item { return c.items }

// Recipes returns every recipe, roughly in the order that a player needs them.
func (c *Catalogue) Recipes() []Recipe { return c.recipes }

// Item returns the item of a name. If there is none, it returns one that has nothing but the name.
func (c *Catalogue) Item(name string) (Item, bool) {
	if n, ok := c.numbers[name]; ok {
		return c.items[n], true
	}
	return Item{Name: name}, false
}

// ItemNumber returns an item's place in [Catalogue.Items], counted from one, or else zero.
func (c *Catalogue) ItemNumber(name string) int {
	if n, ok := c.numbers[name]; ok {
		return n + 1
	}
	return 0
}

// ItemNamed returns the item that a person means, in any letter case, or an error that suggests one.
func (c *Catalogue) ItemNamed(name string) (Item, error) {
	item, ok := c.Item(strings.ToLower(name))
	if !ok {
		return item, fmt.Errorf("unknown item %.40q%s", name, suggest.Closest(name, c.names(func(*Item) bool { return true })))
	}
	return item, nil
}

// BlockNamed returns the block that a name stands for, in any letter case and with or without a
// state, or an error that suggests one.
func (c *Catalogue) BlockNamed(name string) (terrain.Block, error) {
	if b, ok := terrain.BlockNamed(name); ok {
		return b, nil
	}
	if item, _ := c.Item(strings.ToLower(name)); item.Block != terrain.Air {
		return item.Block, nil
	}
	names := append(c.names(func(i *Item) bool { return i.Block != terrain.Air }), terrain.Air.String())
	return terrain.Air, fmt.Errorf("unknown block %.40q%s", name, suggest.Closest(name, names))
}

func (c *Catalogue) names(match func(*Item) bool) (names []string) {
	for i := range c.items {
		if match(&c.items[i]) {
			names = append(names, c.items[i].Name)
		}
	}
	return names
}
