package game

import (
	"cmp"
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
	stations   map[string]bool
	groups     map[string][]string
	// variants has each state of each mod's block.
	variants map[terrain.Block]*variant
	// firings is the furnace's recipes, as it makes them.
	firings []Recipe
}

// variant is what the poses of a mod's block share in one of its own states. A client is not told the drops.
type variant struct {
	textures [4][]byte
	drops    []Drop
}

func emptyCatalogue() *Catalogue {
	return &Catalogue{
		blocksByID: map[string]terrain.Block{}, numbers: map[string]int{}, diggings: map[string]DiggingRow{},
		stations: map[string]bool{}, groups: map[string][]string{}, variants: map[terrain.Block]*variant{},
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
			item.Groups = builtInGroups(&item)
			c.addItem(item)
		}
	}
	for _, item := range append(things(), paints...) {
		item.Name = ownID(item.Name)
		item.Groups = builtInGroups(&item)
		c.addItem(item)
	}
	for _, r := range recipes() {
		c.addRecipe(r.renamed(ownID))
	}
	return c
})

// extendBuiltIn returns a copy of the built-in catalogue, to which more may be added.
func extendBuiltIn() *Catalogue {
	base, groups := BuiltIn(), map[string][]string{}
	for name, members := range base.groups {
		groups[name] = slices.Clip(members)
	}
	return &Catalogue{
		groups:     groups,
		variants:   map[terrain.Block]*variant{},
		blocksByID: map[string]terrain.Block{},
		items:      slices.Clone(base.items),
		numbers:    maps.Clone(base.numbers),
		diggings:   maps.Clone(base.diggings),
		recipes:    slices.Clone(base.recipes),
		stations:   maps.Clone(base.stations),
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
	for _, group := range item.Groups {
		c.groups[group] = append(c.groups[group], item.Name)
	}
}

func (c *Catalogue) addRecipe(r Recipe) {
	c.recipes = append(c.recipes, r)
	if r.Station == furnace {
		c.firings = append(c.firings, firingOf(r))
	}
	if r.Station != "" {
		c.stations[r.Station] = true
	}
}

// NewCatalogue returns the built-in tables with some additions, or what is wrong with those.
func NewCatalogue(more Additions) (*Catalogue, error) {
	if len(more.Blocks)+len(more.Items)+len(more.Recipes) == 0 {
		return BuiltIn(), nil
	}
	checked, err := more.checked()
	if err != nil {
		return nil, err
	}
	c := extendBuiltIn()
	if err := c.include(checked, counts{}); err != nil {
		return nil, err
	}
	return c, nil
}

// include adds the entries of some checked additions, after those that it has already.
func (c *Catalogue) include(a *Additions, has counts) error {
	c.additions = Additions{Blocks: slices.Clip(a.Blocks), Items: slices.Clip(a.Items), Recipes: slices.Clip(a.Recipes)}
	for i := has.blocks; i < len(a.Blocks); i++ {
		if err := c.includeBlock(&a.Blocks[i], a.idOf); err != nil {
			return err
		}
	}
	for _, item := range a.Items[has.items:] {
		c.addItem(item)
	}
	for _, r := range a.Recipes[has.recipes:] {
		c.addRecipe(r.renamed(a.idOf))
	}
	return nil
}

func (c *Catalogue) includeBlock(added *AddedBlock, idOf func(string) string) error {
	design := added.design()
	b, err := design.Define()
	if err != nil {
		return err
	}
	variants := map[string]*variant{}
	for _, state := range added.states() {
		v := &variant{textures: state.Textures, drops: slices.Clone(state.Drops)}
		for i := range v.drops {
			v.drops[i].Item = idOf(v.drops[i].Item)
		}
		variants[state.Name] = v
	}
	for row := range b.States() {
		c.addBlock(row)
		c.variants[row] = variants[row.Info().Variant]
	}
	digging := added.Digging
	digging.Gives = idOf(digging.Gives)
	c.diggings[added.Name] = listedDigging(b, digging)
	c.added = append(c.added, b)

	item := blockItem(b)
	item.Texture, item.Fuel = added.Icon, cmp.Or(added.Fuel, item.Fuel)
	item.Groups = union(added.Groups, groupsOfUse(&item))
	c.addItem(item)
	return nil
}

// Textures returns the PNGs of one state of a mod's block, as an [AddedState] has them. For any other block it
// reports false.
func (c *Catalogue) Textures(b terrain.Block) (textures [4][]byte, added bool) {
	if v := c.variants[b]; v != nil {
		return v.textures, true
	}
	return textures, false
}

// SpareBlocks returns every block of the catalogue that is not built into this program: those of mods,
// and those of a server of another version.
func (c *Catalogue) SpareBlocks() []terrain.Block { return c.blocks }

// Additions returns what mods added to the catalogue.
func (c *Catalogue) Additions() Additions { return c.additions }

// AddedBlocks returns the usual state of each block in [Catalogue.Additions].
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
