package game

import (
	"maps"
	"slices"
	"sync"

	"terrace.example/terrace/terrain"
)

// Catalogue is one world's blocks, items and recipes. It never changes, so any goroutine may use it,
// and nothing that it returns may be changed.
type Catalogue struct {
	additions Additions
	added     []terrain.Block // by place in additions.Blocks
	// blocks is the rows that are not built in, and blocksByID finds them.
	blocks     []terrain.Block
	blocksByID map[string]terrain.Block
	items      []Item
	numbers    map[string]int        // each item's place
	diggings   map[string]DiggingRow // by the block's item
	recipes    []Recipe
	stations   []string
	// firings is the furnace's recipes, as it makes them.
	firings []Recipe
}

func emptyCatalogue() *Catalogue {
	return &Catalogue{
		blocksByID: map[string]terrain.Block{}, numbers: map[string]int{}, diggings: map[string]DiggingRow{},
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
			if d.Gives != "" {
				d.Gives = ownID(d.Gives)
			}
			c.diggings[b.Item()] = listedDigging(b, d)
		}
		if b.IsPaint() {
			paints = append(paints, blockItem(b))
		} else if b != terrain.Air && !b.Info().Unknown {
			item := blockItem(b)
			item.Name = b.Item()
			c.addItem(item)
		}
	}
	for _, item := range append(things(), paints...) {
		item.Name = ownID(item.Name)
		c.addItem(item)
	}
	for _, r := range recipes() {
		c.addRecipe(r.renamed(ownID))
	}
	return c
})

// extendBuiltIn returns a copy of the built-in catalogue, to which more may be added.
func extendBuiltIn() *Catalogue {
	base := BuiltIn()
	return &Catalogue{
		blocksByID: map[string]terrain.Block{},
		items:      slices.Clone(base.items),
		numbers:    maps.Clone(base.numbers),
		diggings:   maps.Clone(base.diggings),
		recipes:    slices.Clone(base.recipes),
		stations:   slices.Clone(base.stations),
		firings:    slices.Clone(base.firings),
	}
}

func (c *Catalogue) addBlock(b terrain.Block) {
	c.blocks = append(c.blocks, b)
	c.blocksByID[b.ID()] = b
}

func (c *Catalogue) addItem(item Item) {
	c.numbers[item.Name] = len(c.items)
	c.items = append(c.items, item)
}

func (c *Catalogue) addRecipe(r Recipe) {
	c.recipes = append(c.recipes, r)
	if r.Station == furnace {
		c.firings = append(c.firings, firingOf(r))
	}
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
		def.Gives = c.additions.idOf(def.Gives)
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
		c.addRecipe(r.renamed(c.additions.idOf))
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

// Item returns the item that has an ID, such as a stack holds. If there is none, it returns one that has nothing but
// that Name. For what a person typed, use [Catalogue.ItemNamed].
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
