package listing

import (
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// query is the words of a search, in lower case.
type query []string

func queryOf(search string) query { return strings.Fields(strings.ToLower(search)) }

// otherNames has what players of other games call some items, by the last word of our name.
//
//nolint:misspell // as they spell it
var otherNames = map[string]string{
	"helmet": "armour_armor_hat", "breastplate": "armour_armor_chestplate", "leggings": "armour_armor_trousers",
	"boots": "armour_armor_shoes", "glider": "elytra_wings", "spyglass": "telescope", "grain": "wheat_seeds",
	"beet": "beetroot", "beef": "steak", "pork": "porkchop", "coal": "charcoal", "string": "thread",
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, "_:")+1:] }

// alsoCalled returns an item's name with any others that it is known by.
func alsoCalled(name string) string {
	return strings.Replace(name, "wood_", "wooden_", 1) + "_" + otherNames[lastWord(name)]
}

// Matches reports whether a name has every word of a search.
func Matches(search, name string) bool { return queryOf(search).matches(name) }

// matches reports whether a name has every word.
func (q query) matches(name string) bool {
	name = strings.TrimPrefix(name, terrain.OwnPrefix)
	return !slices.ContainsFunc(q, func(word string) bool {
		return !strings.Contains(name, word) && !strings.Contains(name, strings.ReplaceAll(word, "gray", "grey"))
	})
}

// fit is how well an item answers a search. Less is better.
type fit int

const (
	isItsName fit = iota
	// isItsBareName is for a built-in item whose name a mod may have taken.
	isItsBareName
	isItsMinecraftName
	inItsName
	inItsMinecraftName
	noFit
)

// fit looks at an item's own name, and at those that a builder knows it by from Minecraft.
func (q query) fit(item *game.Item) fit {
	whole, theirs := strings.Join(q, "_"), mapping.MinecraftNames(item.Block)
	switch {
	case item.Name == whole:
		return isItsName
	case strings.TrimPrefix(item.Name, terrain.OwnPrefix) == whole:
		return isItsBareName
	case slices.Contains(theirs, whole):
		return isItsMinecraftName
	case q.matches(item.Name):
		return inItsName
	case slices.ContainsFunc(theirs, q.matches), item.Block == terrain.Air && q.matches(alsoCalled(item.Name)):
		return inItsMinecraftName
	}
	return noFit
}
