package game

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

const (
	// GroupPrefix before the name of a group stands for any of its members, as in a recipe's "group:planks".
	GroupPrefix = "group:"
	// MaxGroups is the most that one item is in.
	MaxGroups = 32
)

// A built-in item is in each of these groups if its name ends with that word. A mod's block is in that of its shape.
var (
	shapeGroups = strings.Fields(`banner bed button candle carpet door fence gate ladder lantern pane plate rail sign
		slab stairs torch trapdoor wall`)
	familyGroups = strings.Fields(`concrete ingot leaves log ore planks sapling terracotta wool`)
)

// materialGroups has the plain, whole blocks of each material.
var materialGroups = [terrain.Materials]string{
	terrain.MaterialStone: "stone", terrain.MaterialWood: "wood", terrain.MaterialSoil: "soil",
	terrain.MaterialSand: "sand", terrain.MaterialGlass: "glass", terrain.MaterialMetal: "metal",
	terrain.MaterialCloth: "cloth", terrain.MaterialSnow: "snow",
}

var categoryGroups = map[terrain.Category]string{terrain.CategoryFurniture: "furniture", terrain.CategoryPaint: "paint"}

// builtInGroups returns those of a built-in item, in order.
func builtInGroups(item *Item) []string {
	groups, info := groupsOfUse(item), item.Block.Info()
	kind := item.Name[strings.LastIndexAny(item.Name, "_:")+1:]
	if slices.Contains(shapeGroups, kind) || slices.Contains(familyGroups, kind) {
		groups = append(groups, kind)
	}
	isWhole := info.Shape == terrain.ShapeCube || info.Shape == terrain.ShapePane
	switch group := categoryGroups[info.Category]; {
	case group != "":
		groups = append(groups, group)
	case isWhole && info.Light == 0 && kind != "ore" && materialGroups[info.Material] != "":
		groups = append(groups, materialGroups[info.Material])
	}
	slices.Sort(groups)
	return groups
}

// groupsOfUse returns the groups that follow from an item's row, whether it is built in or not.
func groupsOfUse(item *Item) (groups []string) {
	info := item.Block.Info()
	add := func(is bool, group string) {
		if is {
			groups = append(groups, group)
		}
	}
	add(item.Tool != NoTool, "tool")
	add(item.Armour > 0, "armour")
	add(item.Food > 0, "food")
	add(item.Fuel > 0, "fuel")
	add(info.Light > 0, "light")
	add(info.Shape == terrain.ShapePlant, "plant")
	add(info.Shape == terrain.ShapeLiquid, "liquid")
	if slices.Contains(tieredTools, item.Tool) {
		groups = append(groups, toolNames[item.Tool])
	}
	return groups
}

func groupsOfForm(form string) []string {
	switch {
	case form == "half":
		return []string{"slab"}
	case slices.Contains(shapeGroups, form):
		return []string{form}
	}
	return nil
}

// union returns the groups of two lists in order, each once.
func union(a, b []string) []string {
	groups := slices.Concat(a, b)
	slices.Sort(groups)
	return slices.Compact(groups)
}

// joinGroups returns the groups that a mod gave with those that follow, or what is wrong with them.
func joinGroups(given, following []string) ([]string, error) {
	const mostFollowing = 3 // of those that a block's item gains from its row
	groups := union(given, following)
	if len(groups) > MaxGroups-mostFollowing {
		return nil, fmt.Errorf("a block or an item is in at most %d groups", MaxGroups-mostFollowing)
	}
	for _, group := range groups {
		if err := checkWord(group); err != nil {
			return nil, fmt.Errorf("in groups, %w", err)
		}
	}
	return groups, nil
}

// Group returns the IDs of a group's members, in the order of [Catalogue.Items].
func (c *Catalogue) Group(name string) []string { return c.groups[name] }

// Serves reports whether an item can be used for an ingredient, which is an item's ID or a group.
func (c *Catalogue) Serves(item, ingredient string) bool {
	group, isGroup := strings.CutPrefix(ingredient, GroupPrefix)
	if !isGroup {
		return item == ingredient
	}
	n, known := c.numbers[item]
	return known && slices.Contains(c.items[n].Groups, group)
}

// Stock returns how many items in some slots can be used for an ingredient.
func (c *Catalogue) Stock(slots []Stack, ingredient string) (n int) {
	for _, s := range slots {
		if c.Serves(s.Item, ingredient) {
			n += int(s.Count)
		}
	}
	return n
}

// takeIngredients removes a recipe's ingredients from some slots, or else returns one that they lack and how many
// were left for it. Named items go first, so that a group does not use them up.
func (c *Catalogue) takeIngredients(slots []Stack, r *Recipe) (lacking Amount, left int, ok bool) {
	var groups []Amount
	for _, need := range r.From {
		if strings.HasPrefix(need.Item, GroupPrefix) {
			groups = append(groups, need)
		} else if !Take(slots, need.Item, int(need.Count)) {
			return need, Count(slots, need.Item), false
		}
	}
	for i, need := range groups {
		if left := c.Stock(slots, need.Item); left < int(need.Count) {
			return need, left, false
		}
		// A member is spared for as long as may be if a later group could use it, or else if the recipe makes it.
		worth := func(item string) int {
			if slices.ContainsFunc(groups[i+1:], func(later Amount) bool { return c.Serves(item, later.Item) }) {
				return 2
			} else if item == r.Makes.Item {
				return 1
			}
			return 0
		}
		wanted := int(need.Count)
		for least := range 3 {
			for slot, s := range slices.Backward(slots) {
				if wanted > 0 && c.Serves(s.Item, need.Item) && worth(s.Item) == least {
					wanted -= int(slots[slot].Split(wanted).Count)
				}
			}
		}
	}
	return Amount{}, 0, true
}
