package game

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// The limits of a world's additions, all its mods together.
const (
	MaxAddedBlocks  = 8192
	MaxAddedItems   = 4096
	MaxAddedRecipes = 16384
	// maxAddedRows counts every state of every block. It leaves spare rows for the blocks that reloads change.
	maxAddedRows = 16384
	// maxAddedFirings is how many of the recipes may be a furnace's, as it tries each of those in turn.
	maxAddedFirings = 1024
	// MaxIngredients is the most kinds of item that one recipe takes.
	MaxIngredients = 4
	// MaxItemName is the most characters in a name.
	MaxItemName = 32
	// MaxTextureBytes is the size of all the textures, once each is reduced to [TextureSize]: about
	// 7,500 photographs, and more of anything simpler.
	MaxTextureBytes = 8 << 20
)

// Additions is what mods add to the built-in tables. Its methods check each entry as it is added.
type Additions struct {
	Blocks  []AddedBlock
	Items   []Item
	Recipes []Recipe

	ledger ledger
}

// checked returns a copy in which every entry has been checked.
func (a *Additions) checked() (*Additions, error) {
	all := &Additions{ledger: ledger{reduced: maps.Clone(a.ledger.reduced)}}
	for _, b := range a.Blocks {
		if err := all.AddBlock(b); err != nil {
			return nil, err
		}
	}
	for _, item := range a.Items {
		if err := all.AddItem(item); err != nil {
			return nil, err
		}
	}
	for _, r := range a.Recipes {
		if err := all.AddRecipe(r); err != nil {
			return nil, err
		}
	}
	return all, all.Check()
}

// Check returns what could not be told as each entry was added: that a block gives an item which never came, or
// that an item has since taken the name of a station.
func (a *Additions) Check() error {
	a.enter()
	for i := range a.Blocks {
		b := &a.Blocks[i]
		if b.Gives != "" && !a.has(a.idOf(b.Gives)) {
			return b.givesNoItem(b.Gives)
		}
		for _, state := range b.States {
			for _, drop := range state.Drops {
				if !a.has(a.idOf(drop.Item)) {
					return b.givesNoItem(drop.Item)
				}
			}
		}
	}
	for _, r := range a.Recipes {
		if err := a.checkStation(r.Station); err != nil {
			return err
		}
	}
	return nil
}

func (a *Additions) checkStation(station string) error {
	if station != "" && !a.hasBlock(a.idOf(station)) {
		return fmt.Errorf("a recipe's station is a block, and %.40q is none", station)
	}
	return nil
}

// checkWord returns an error unless a text can be the name of a block, an item or a group.
func checkWord(name string) error {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	const allowed = letters + "0123456789_"
	if len(name) > MaxItemName || strings.IndexAny(name, letters) != 0 || strings.Trim(name, allowed) != "" {
		const rule = "use up to %d lower-case letters, digits or underscores, starting with a letter"
		return fmt.Errorf("%.40q cannot be a name; "+rule, name, MaxItemName)
	}
	return nil
}

func (a *Additions) checkName(name string) error {
	if a.has(name) && !strings.HasPrefix(name, terrain.OwnPrefix) {
		return fmt.Errorf("there is a block or an item called %s already", name)
	}
	return checkWord(name)
}

// AddBlock adds a block, or says what is wrong with it.
func (a *Additions) AddBlock(b AddedBlock) error {
	a.enter()
	if err := a.checkName(b.Name); err != nil {
		return err
	}
	rows, err := b.check()
	switch {
	case err != nil:
		return err
	case len(a.Blocks) == MaxAddedBlocks:
		return fmt.Errorf("a world's mods may add at most %d blocks", MaxAddedBlocks)
	case a.ledger.rows+rows > maxAddedRows:
		const tooMany = "a world's mods' blocks may have at most %d states in all, counting each pose; %s has %d"
		return fmt.Errorf(tooMany, maxAddedRows, b.Name, rows)
	}
	b.Groups, err = joinGroups(b.Groups, groupsOfForm(b.design().Form))
	if err != nil {
		return err
	}
	if err := a.reduceBlock(&b); err != nil {
		return err
	}
	a.Blocks = append(a.Blocks, b)
	return nil
}

// reduceBlock reduces a block's textures, and gives a colour to each state that has none.
func (a *Additions) reduceBlock(b *AddedBlock) error {
	states := b.states()
	for i := range states {
		t := &states[i].Textures
		mean, err := a.reduceAll(b.Name, &t[0], &t[1], &t[2], &t[3])
		if err != nil {
			return err
		}
		if states[i].Colour == (color.RGBA{}) {
			states[i].Colour = mean
		}
	}
	b.setStates(states)
	if _, err := a.reduceAll(b.Name, &b.Icon); err != nil {
		return err
	}
	return a.checkTextureRoom(b.Name, b.textureBytes())
}

// AddItem adds an item that is not a block, or says what is wrong with it.
func (a *Additions) AddItem(item Item) error {
	a.enter()
	if err := a.checkName(item.Name); err != nil {
		return err
	}
	if len(a.Items) == MaxAddedItems {
		return fmt.Errorf("a world's mods may add at most %d items", MaxAddedItems)
	}
	if err := item.checkAdded(); err != nil {
		return err
	}
	groups, err := joinGroups(item.Groups, groupsOfUse(&item))
	if err != nil {
		return err
	}
	mean, err := a.reduceAll(item.Name, &item.Texture)
	if err != nil {
		return err
	}
	if err := a.checkTextureRoom(item.Name, len(item.Texture)); err != nil {
		return err
	}
	item.Groups = groups
	if item.Colour == (color.RGBA{}) {
		item.Colour = mean
	}
	a.Items = append(a.Items, item)
	return nil
}

// checkAdded returns what is wrong with a mod's item, apart from its name, its groups and its texture.
func (i *Item) checkAdded() error {
	tiered := slices.Contains(tieredTools, i.Tool)
	switch {
	case i.Block != terrain.Air:
		return errors.New("an item that places a block is added as that block")
	case !tiered && !slices.Contains([]Tool{NoTool, Bow, Spyglass, Implement}, i.Tool):
		return errors.New("a new item cannot be that kind of tool")
	case i.Tier > Star || tiered && i.Tier == Hand:
		return errors.New("that kind of tool needs a tier: wood, stone, iron, diamond or star")
	case i.StackLimit() > 1 && i.grade() != tiers[Hand].grade:
		return errors.New("only a tool or a thing that is worn has a tier, a speed or uses")
	case i.Worn != 0 && (i.Worn < HeadSlot || i.Worn > BackSlot):
		return errors.New("an item is worn in one of the slots of an outfit")
	case i.Armour > 0 && i.Worn == 0:
		return errors.New("armour must say where it is worn")
	case i.Food > MaxFood:
		return fmt.Errorf("an item's food is from 0 to %d", MaxFood)
	}
	return nil
}

// AddRecipe adds a recipe of items that are built in or already added, or says what is wrong with it.
func (a *Additions) AddRecipe(r Recipe) error {
	a.enter()
	fired := a.idOf(r.Station) == furnace
	switch {
	case len(a.Recipes) == MaxAddedRecipes:
		return fmt.Errorf("a world's mods may add at most %d recipes", MaxAddedRecipes)
	case fired && a.ledger.firings == maxAddedFirings:
		return fmt.Errorf("a world's mods may add at most %d recipes for the furnace", maxAddedFirings)
	case len(r.From) == 0 || len(r.From) > MaxIngredients:
		return fmt.Errorf("a recipe takes from 1 to %d kinds of item", MaxIngredients)
	}
	if err := a.checkStation(r.Station); err != nil {
		return err
	}
	for i, amount := range append([]Amount{r.Makes}, r.From...) {
		group, isGroup := strings.CutPrefix(amount.Item, GroupPrefix)
		switch {
		case isGroup && (i == 0 || fired):
			return fmt.Errorf("%.40q is a group, which a recipe cannot make and a furnace cannot take", amount.Item)
		case isGroup && !a.hasGroup(group):
			return fmt.Errorf("a recipe names %.40q, which has no members; add one first", amount.Item)
		case !isGroup && !a.has(a.idOf(amount.Item)):
			return fmt.Errorf("a recipe names %.40q, which is no item; add it first", amount.Item)
		case amount.Count == 0 || amount.Count > MaxStack:
			return fmt.Errorf("a recipe's count of %s is from 1 to %d", amount.Item, MaxStack)
		}
	}
	r.From = slices.Clone(r.From)
	a.Recipes = append(a.Recipes, r)
	return nil
}
