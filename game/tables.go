package game

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// MaxItems is the most items in a catalogue: as many as a snapshot can tell apart.
const MaxItems = 1<<14 - 1

// Tables is a catalogue as plain rows, which is how a server sends it. [Catalogue.Tables] makes them, and
// [Tables.Catalogue] turns them back, in a program that may have been built with other content.
type Tables struct {
	// Extends is set if the rows follow the built-in ones, which both ends have and number alike.
	Extends bool
	Blocks  []BlockRow
	// Items and Recipes are in order, as snapshots and deeds give them by number.
	Items    []ItemRow
	Diggings []DiggingRow
	Recipes  []RecipeRow
}

// BlockRow is one state of a block.
type BlockRow struct {
	// Number is what the maker of the tables calls it.
	Number terrain.Block
	Info   terrain.BlockInfo
	// Added is set for a mod's block, whose Textures and Front are as in an [AddedState]. The rows of one variant
	// follow one another, and only the first has them.
	Added    bool
	Textures [3][]byte
	Front    []byte
}

// ItemRow is one item. Its Block is the Number of a [BlockRow]: that of air, if it places nothing.
type ItemRow struct {
	Item Item
	// Speed is how many times faster than a hand it digs what it suits, and Uses is as [Item.Uses].
	Speed, Uses uint16
	// Added is set for a mod's item.
	Added bool
}

// DiggingRow is how the blocks of one name are dug. Its Ticks are always filled in.
type DiggingRow struct {
	Block string
	// Tool is the kind that suits them.
	Tool Tool
	Digging
}

// RecipeRow is one recipe.
type RecipeRow struct {
	Recipe Recipe
	// Added is set for a mod's recipe.
	Added bool
}

// Tables returns the rows of a catalogue that [BuiltIn] or [NewCatalogue] made: all of them, or only those
// that extend the built-in ones. Nothing that they refer to may be changed.
func (c *Catalogue) Tables(all bool) Tables {
	t, base := Tables{Extends: !all}, BuiltIn()
	addBlock := func(row BlockRow) {
		row.Info = row.Number.Info()
		t.Blocks = append(t.Blocks, row)
		if row.Info.State == "" {
			t.Diggings = append(t.Diggings, c.diggingRow(row.Number))
		}
	}
	if all {
		for b := range terrain.Block(terrain.BuiltInBlocks()) {
			addBlock(BlockRow{Number: b})
		}
	}
	var last *variant
	for _, b := range c.blocks {
		switch v := c.variants[b]; v {
		case nil:
		case last:
			addBlock(BlockRow{Number: b, Added: true})
		default:
			addBlock(BlockRow{Number: b, Added: true, Textures: [3][]byte(v.textures[:]), Front: v.textures[3]})
			last = v
		}
	}
	for i, item := range c.items {
		if added := i >= len(base.items); added || all {
			t.Items = append(t.Items, ItemRow{item, item.grade().speed, item.grade().uses, added})
		}
	}
	for i, r := range c.recipes {
		if added := i >= len(base.recipes); added || all {
			t.Recipes = append(t.Recipes, RecipeRow{r, added})
		}
	}
	return t
}

// Catalogue returns the catalogue that the rows describe, and this process's block for each [BlockRow], or
// else what is wrong with the rows. It takes spare blocks as [terrain.Adopt] does.
func (t *Tables) Catalogue() (*Catalogue, []terrain.Block, error) {
	if err := t.check(); err != nil {
		return nil, nil, err
	}
	blocks, err := t.adopt()
	if err != nil {
		return nil, nil, err
	}
	anyKnown := slices.ContainsFunc(t.Blocks, func(row BlockRow) bool { return !row.Info.Unknown })
	if t.Extends && !anyKnown && len(t.Items)+len(t.Diggings)+len(t.Recipes) == 0 {
		return BuiltIn(), blocks, nil
	}

	c := emptyCatalogue()
	if t.Extends {
		c = extendBuiltIn()
	}
	for _, row := range t.Diggings {
		c.diggings[row.Block] = row
	}
	byNumber := map[terrain.Block]terrain.Block{}
	for i := range t.Blocks {
		byNumber[t.Blocks[i].Number] = blocks[i]
		c.addBlockRow(&t.Blocks[i], blocks[i])
	}
	for _, row := range t.Items {
		if b, listed := byNumber[row.Item.Block]; listed {
			row.Item.Block = b
		}
		c.addItemRow(row)
	}
	for _, row := range t.Recipes {
		c.addRecipe(row.Recipe)
		if row.Added {
			c.additions.Recipes = append(c.additions.Recipes, row.Recipe)
		}
	}
	return c, blocks, nil
}

// adopt returns this process's block for each row. A mod's block and a built-in one may have the same name.
func (t *Tables) adopt() ([]terrain.Block, error) {
	blocks := make([]terrain.Block, len(t.Blocks))
	for _, added := range []bool{false, true} {
		var places []int
		var rows []terrain.BlockInfo
		for i := range t.Blocks {
			if t.Blocks[i].Added == added {
				places = append(places, i)
				rows = append(rows, t.Blocks[i].Info)
			}
		}
		adopt := terrain.Adopt
		if added {
			adopt = terrain.AdoptAdded
		}
		found, err := adopt(rows)
		if err != nil {
			return nil, err
		}
		for n, i := range places {
			blocks[i] = found[n]
		}
	}
	return blocks, nil
}

func (c *Catalogue) addBlockRow(row *BlockRow, b terrain.Block) {
	info := b.Info()
	if info.Unknown || int(b) < terrain.BuiltInBlocks() {
		return
	}
	if row.Added {
		c.variants[b] = c.variantOf(row)
	}
	c.addBlock(b)
	if row.Added && info.State == "" {
		definition := terrain.Definition{
			Name: info.Name, Shape: info.Shape, Material: info.Material, Light: info.Light, Colour: info.Colour,
		}
		c.added = append(c.added, b)
		added := AddedBlock{Definition: definition, Digging: c.diggingRow(b).Digging, Textures: row.Textures}
		c.additions.Blocks = append(c.additions.Blocks, added)
	}
}

// variantOf returns the variant of the row before, if another row shares that, or else a new one.
func (c *Catalogue) variantOf(row *BlockRow) *variant {
	if len(c.blocks) > 0 {
		last := c.blocks[len(c.blocks)-1]
		v, info := c.variants[last], last.Info()
		if v != nil && info.Name == row.Info.Name && info.Variant == row.Info.Variant {
			return v
		}
	}
	return &variant{textures: [4][]byte{row.Textures[0], row.Textures[1], row.Textures[2], row.Front}}
}

func (c *Catalogue) addItemRow(row ItemRow) {
	item := row.Item
	if told := (grade{max(row.Speed, 1), row.Uses}); told != item.grade() {
		item.told = told
	}
	c.addItem(item)
	if row.Added && item.Block == terrain.Air {
		c.additions.Items = append(c.additions.Items, item)
	}
}

// tableWord is a name or a state in a server's tables. It allows more than a mod's names may have, for the
// sake of later versions, but only what is safe to show and that a player can type.
var tableWord = regexp.MustCompile(`^(` + terrain.OwnPrefix + `)?[a-z0-9_,.=/+-]{1,128}$`)

// check returns what is wrong with the rows, before any of them takes a spare block.
func (t *Tables) check() error {
	numbered, err := t.checkBlocks()
	if err != nil {
		return err
	}
	items := map[string]bool{}
	if t.Extends && len(t.Items)+len(t.Recipes) > 0 {
		for name := range BuiltIn().numbers {
			items[name] = true
		}
	}
	for i := range t.Items {
		switch item := &t.Items[i].Item; {
		case !tableWord.MatchString(item.Name):
			return fmt.Errorf("%.40q cannot be the name of an item", item.Name)
		case items[item.Name]:
			return fmt.Errorf("there are two items called %s", item.Name)
		case !numbered(item.Block):
			return fmt.Errorf("the item %s places block %d, which has no row", item.Name, item.Block)
		case slices.ContainsFunc(item.Groups, func(group string) bool { return !tableWord.MatchString(group) }):
			return fmt.Errorf("the item %s is in a group whose name cannot be shown", item.Name)
		}
		items[t.Items[i].Item.Name] = true
	}
	if len(items) > MaxItems {
		return fmt.Errorf("there are %d items, and the limit is %d", len(items), MaxItems)
	}
	for _, row := range t.Diggings {
		if row.Gives != "" && !tableWord.MatchString(row.Gives) {
			return fmt.Errorf("the block %.40q gives %.40q, which is no item", row.Block, row.Gives)
		}
	}
	return t.checkRecipes(items)
}

// checkBlocks also returns a function that reports whether a number stands for a block.
func (t *Tables) checkBlocks() (numbered func(terrain.Block) bool, err error) {
	type key struct {
		name, state    string
		unknown, added bool
	}
	numbers, keys := map[terrain.Block]bool{}, map[key]bool{}
	numbered = func(b terrain.Block) bool { return numbers[b] || t.Extends && int(b) < terrain.BuiltInBlocks() }
	for i := range t.Blocks {
		number, info := t.Blocks[i].Number, &t.Blocks[i].Info
		k := key{info.Name, info.State, info.Unknown, t.Blocks[i].Added}
		switch {
		case !tableWord.MatchString(info.Name) || info.State != "" && !tableWord.MatchString(info.State):
			return nil, fmt.Errorf("%.40q and %.40q cannot be a block's name and state", info.Name, info.State)
		case number >= terrain.MaxBlocks || numbered(number):
			return nil, fmt.Errorf("the block %s cannot have the number %d", info.Name, number)
		case keys[k]:
			return nil, fmt.Errorf("the block %s has two states called %q", info.Name, info.State)
		}
		numbers[number] = true
		keys[k] = true
	}
	return numbered, nil
}

func (t *Tables) checkRecipes(items map[string]bool) error {
	for _, row := range t.Recipes {
		r := row.Recipe
		if r.Station != "" && !tableWord.MatchString(r.Station) {
			return fmt.Errorf("a recipe's station is a block, and %.40q is none", r.Station)
		}
		for i, amount := range append([]Amount{r.Makes}, r.From...) {
			group, isGroup := strings.CutPrefix(amount.Item, GroupPrefix)
			isGroup = isGroup && i > 0 && tableWord.MatchString(group)
			if !items[amount.Item] && !isGroup || amount.Count == 0 {
				return fmt.Errorf("a recipe cannot take or make %d of %.40q", amount.Count, amount.Item)
			}
		}
	}
	return nil
}
