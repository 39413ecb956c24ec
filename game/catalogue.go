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
	// blocks is the rows that are not built in, and blocksByName finds them by name and state.
	blocks       []terrain.Block
	blocksByName map[string]terrain.Block
	items        []Item
	numbers      map[string]int        // each item's place
	diggings     map[string]DiggingRow // by the block's name
	recipes      []Recipe
	stations     []string
}

func emptyCatalogue() *Catalogue {
	return &Catalogue{
		blocksByName: map[string]terrain.Block{}, numbers: map[string]int{}, diggings: map[string]DiggingRow{},
	}
}

// BuiltIn returns the catalogue of a world with no mods.
func BuiltIn() *Catalogue { return builtIn() }

var builtIn = sync.OnceValue(func() *Catalogue {
	c := emptyCatalogue()
	var paints []Item
	for _, name := range terrain.BlockNames() {
		b, _ := terrain.BlockNamed(name)
		if d, listed := diggings[name]; listed {
			c.diggings[name] = listedDigging(b, d)
		}
		if b.IsPaint() {
			paints = append(paints, blockItem(b))
		} else if b != terrain.Air && !b.Info().Unknown {
			c.addItem(blockItem(b))
		}
	}
	for _, item := range append(things(), paints...) {
		c.addItem(item)
	}
	for _, r := range recipes() {
		c.addRecipe(r)
	}
	return c
})

// extendBuiltIn returns a copy of the built-in catalogue, to which more may be added.
func extendBuiltIn() *Catalogue {
	base := BuiltIn()
	return &Catalogue{
		blocksByName: map[string]terrain.Block{},
		items:        slices.Clone(base.items),
		numbers:      maps.Clone(base.numbers),
		diggings:     maps.Clone(base.diggings),
		recipes:      slices.Clone(base.recipes),
		stations:     slices.Clone(base.stations),
	}
}

func (c *Catalogue) addBlock(b terrain.Block) {
	c.blocks = append(c.blocks, b)
	c.blocksByName[b.String()] = b
}

func (c *Catalogue) addItem(item Item) {
	c.numbers[item.Name] = len(c.items)
	c.items = append(c.items, item)
}

func (c *Catalogue) addRecipe(r Recipe) {
	c.recipes = append(c.recipes, r)
	if r.Station != "" && !slices.Contains(c.stations, r.Station) {
		c.stations = append(c.stations, r.Station)
	}
}

// NewCatalogue returns the built-in tables with some additions, or what is wrong with those.
func NewCatalogue(more Additions) (*Catalogue, error) {
	if len(more.Blocks)+len(more.Items)+len(more.Recipes) == 0 {
		return BuiltIn(), nil
	}
	c := extendBuiltIn()
	if err := c.additions.addAll(more); err != nil {
		return nil, err
	}
	for _, def := range c.additions.Blocks {
		b, err := terrain.Define(def.Definition)
		if err != nil {
			return nil, err
		}
		c.added = append(c.added, b)
		c.diggings[def.Name] = listedDigging(b, def.Digging)
		c.addBlock(b)
		c.addItem(blockItem(b))
	}
	for _, item := range c.additions.Items {
		c.addItem(item)
	}
	for _, r := range c.additions.Recipes {
		c.addRecipe(r)
	}
	return c, nil
}

// SpareBlocks returns every block of the catalogue that is not built into this program: those of mods,
// and those of a server of another version.
func (c *Catalogue) SpareBlocks() []terrain.Block { return c.blocks }

// Additions returns what mods added to the catalogue.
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
		names := c.names(func(*Item) bool { return true })
		return item, fmt.Errorf("unknown item %.40q%s", name, suggest.Closest(name, names))
	}
	return item, nil
}

// BlockNamed returns the block that a name stands for, in any letter case and with or without a
// state, or an error that suggests one.
func (c *Catalogue) BlockNamed(name string) (terrain.Block, error) {
	if b, ok := c.blocksByName[strings.ToLower(name)]; ok {
		return b, nil
	}
	if b, ok := terrain.BlockNamed(name); ok {
		return b, nil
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
