package game

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// The limits of a world's additions, all its mods together. They fit in the message that welcomes a
// player.
const (
	MaxAddedBlocks  = 256
	MaxAddedItems   = 256
	MaxAddedRecipes = 256
	// MaxIngredients is the most kinds of item that one recipe takes.
	MaxIngredients = 4
	// MaxItemName is the most characters in a name.
	MaxItemName = 32
	// MaxTextureBytes is the size of all the textures, once each is reduced to [TextureSize]: about
	// 150 photographs, and more of anything simpler.
	MaxTextureBytes = 160 << 10
)

// AddedBlock is a block that a mod adds. It is an item too.
type AddedBlock struct {
	// A Colour of zero is the mean of the top's texture.
	terrain.Definition
	Digging
	// Textures are PNGs for the top, the walls and the bottom. One that is missing is the same as the
	// first that is not; with none, the block is drawn in its colour.
	Textures [3][]byte
}

// Texture returns the PNG for one of the three sides, or nil.
func (b *AddedBlock) Texture(side int) []byte {
	for _, png := range append([][]byte{b.Textures[side]}, b.Textures[:]...) {
		if len(png) > 0 {
			return png
		}
	}
	return nil
}

// Additions is what mods add to the built-in tables. Its methods check each entry as it is added.
type Additions struct {
	Blocks  []AddedBlock
	Items   []Item
	Recipes []Recipe
}

// addAll adds more, whose blocks may give items that come after them.
func (a *Additions) addAll(more Additions) error {
	for _, b := range more.Blocks {
		if err := a.AddBlock(b); err != nil {
			return err
		}
	}
	for _, item := range more.Items {
		if err := a.AddItem(item); err != nil {
			return err
		}
	}
	for _, r := range more.Recipes {
		if err := a.AddRecipe(r); err != nil {
			return err
		}
	}
	for _, b := range a.Blocks {
		if b.Gives != "" && !a.has(a.idOf(b.Gives)) {
			return fmt.Errorf("the block %s gives %.40q, which is no item", b.Name, b.Gives)
		}
	}
	return nil
}

func (a *Additions) hasBlock(id string) bool {
	item, _ := BuiltIn().Item(id)
	added := slices.ContainsFunc(a.Blocks, func(b AddedBlock) bool { return b.Name == id })
	return added || item.Block != terrain.Air
}

func (a *Additions) has(id string) bool {
	added := slices.ContainsFunc(a.Items, func(i Item) bool { return i.Name == id })
	return added || BuiltIn().has(id) || a.hasBlock(id)
}

// idOf returns the ID of the item that a mod means by a name.
func (a *Additions) idOf(name string) string { return idOf(name, a.has) }

var goodName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func (a *Additions) checkName(name string) error {
	if !goodName.MatchString(name) || len(name) > MaxItemName {
		const rule = "use up to %d lower-case letters, digits or underscores, starting with a letter"
		return fmt.Errorf("%.40q cannot be a name; "+rule, name, MaxItemName)
	}
	if a.has(name) {
		return fmt.Errorf("there is a block or an item called %s already", name)
	}
	return nil
}

// addTextures reduces the textures of one entry in place, and returns the mean colour of the first.
func (a *Additions) addTextures(name string, textures ...*[]byte) (mean color.RGBA, err error) {
	mean = color.RGBA{160, 160, 160, 255}
	size := 0
	for _, png := range slices.Backward(textures) {
		if len(*png) > 0 {
			*png, mean, err = reduce(*png)
			if err != nil {
				return mean, fmt.Errorf("the texture of %s: %w", name, err)
			}
			size += len(*png)
		}
	}
	for _, b := range a.Blocks {
		size += len(b.Textures[0]) + len(b.Textures[1]) + len(b.Textures[2])
	}
	for _, item := range a.Items {
		size += len(item.Texture)
	}
	if size > MaxTextureBytes {
		const tooMany = "with that of %s, the textures pass the limit of %d KB; use fewer or simpler ones"
		return mean, fmt.Errorf(tooMany, name, MaxTextureBytes>>10)
	}
	return mean, nil
}

// AddBlock adds a block, or says what is wrong with it.
func (a *Additions) AddBlock(b AddedBlock) error {
	switch err := a.checkName(b.Name); {
	case err != nil:
		return err
	case len(a.Blocks) == MaxAddedBlocks:
		return fmt.Errorf("a world's mods may add at most %d blocks", MaxAddedBlocks)
	case b.Needs > Iron:
		return errors.New("a block needs a tool of wood, stone or iron, or none")
	case len(strings.TrimPrefix(b.Gives, terrain.OwnPrefix)) > MaxItemName:
		return fmt.Errorf("the block %s gives %.40q, which is no item", b.Name, b.Gives)
	}
	if err := b.Check(); err != nil {
		return err
	}
	mean, err := a.addTextures(b.Name, &b.Textures[0], &b.Textures[1], &b.Textures[2])
	if err != nil {
		return err
	}
	if b.Colour == (color.RGBA{}) {
		b.Colour = mean
	}
	a.Blocks = append(a.Blocks, b)
	return nil
}

// AddItem adds an item that is not a block, or says what is wrong with it.
func (a *Additions) AddItem(item Item) error {
	switch err := a.checkName(item.Name); {
	case err != nil:
		return err
	case len(a.Items) == MaxAddedItems:
		return fmt.Errorf("a world's mods may add at most %d items", MaxAddedItems)
	case item.Block != terrain.Air:
		return errors.New("an item that places a block is added as that block")
	case item.Tool > Sword || item.Tier > Iron || (item.Tool == NoTool) != (item.Tier == Hand):
		return errors.New("a tool is a pickaxe, an axe, a shovel or a sword, and its tier is wood, stone or iron")
	case item.Food > MaxFood:
		return fmt.Errorf("an item's food is from 0 to %d", MaxFood)
	}
	mean, err := a.addTextures(item.Name, &item.Texture)
	if err != nil {
		return err
	}
	if item.Colour == (color.RGBA{}) {
		item.Colour = mean
	}
	a.Items = append(a.Items, item)
	return nil
}

// AddRecipe adds a recipe of items that are built in or already added, or says what is wrong with it.
func (a *Additions) AddRecipe(r Recipe) error {
	switch {
	case len(a.Recipes) == MaxAddedRecipes:
		return fmt.Errorf("a world's mods may add at most %d recipes", MaxAddedRecipes)
	case len(r.From) == 0 || len(r.From) > MaxIngredients:
		return fmt.Errorf("a recipe takes from 1 to %d kinds of item", MaxIngredients)
	case r.Station != "" && !a.hasBlock(a.idOf(r.Station)):
		return fmt.Errorf("a recipe's station is a block, and %.40q is none", r.Station)
	}
	for _, amount := range append([]Amount{r.Makes}, r.From...) {
		if !a.has(a.idOf(amount.Item)) {
			return fmt.Errorf("a recipe names %.40q, which is no item; add it first", amount.Item)
		} else if amount.Count == 0 || amount.Count > MaxStack {
			return fmt.Errorf("a recipe's count of %s is from 1 to %d", amount.Item, MaxStack)
		}
	}
	r.From = slices.Clone(r.From)
	a.Recipes = append(a.Recipes, r)
	return nil
}
