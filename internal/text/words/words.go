// Package words puts the names of items and creatures into a player's words.
//
//	words.Name("terrace:iron_ingot")  // iron ingot
//	words.Count(3, "iron_ingot")      // 3 iron ingots
//	words.Count(3, "coal")            // 3 coal
//	words.One("apple")                // an apple
package words

import (
	"slices"
	"strconv"
	"strings"
)

var (
	// uncounted is the last words of what has no plural, such as a stuff.
	uncounted = strings.Fields(`air andesite bamboo bark basalt bedrock beef bread brick calcite chalk chicken
		clay coal cobblestone concrete coral diorite dirt dripstone faience fish floor gabbro glass gloom grain
		granite grass gravel hay heather honey ice jelly kelp lava lavender lichen limestone magma marble meal
		moonstone moss mould mud mutton obsidian ore paint parquet peat pork powder quartz sand sandstone scree
		seagrass shale sheep slate snow soil stew stone string terracotta thatch timber tuff turf water wheat wool`)
	// paired is those of what comes only in pairs.
	paired    = strings.Fields("boots leggings shears")
	irregular = map[string]string{
		"bookshelf": "bookshelves", "cactus": "cacti", "potato": "potatoes",
	}
	// singular has what one is called of things whose names are plural.
	singular = map[string]string{"planks": "plank"}
)

// Name returns what to call a thing: its name with spaces, and without any prefix or state.
func Name(id string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(id, "terrace:"), ":")
	return strings.ReplaceAll(name, "_", " ")
}

// split parts a name before its last word.
func split(id string) (front, last string) {
	name := Name(id)
	i := strings.LastIndex(name, " ") + 1
	return name[:i], name[i:]
}

// IsPlural reports whether a thing's very name is plural, as that of boots is.
func IsPlural(id string) bool {
	return strings.HasSuffix(id, "s") && Plural(id) == Name(id) && !isUncounted(id)
}

func isUncounted(id string) bool {
	_, last := split(id)
	return slices.Contains(uncounted, last) || strings.ContainsAny(last, "0123456789")
}

// Plural returns what to call several of a thing.
func Plural(id string) string {
	front, last := split(id)
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(last, ending) })
	}
	switch {
	case irregular[last] != "":
		return front + irregular[last]
	case isUncounted(id):
		return front + last
	case endsIn("ss", "us", "sh", "ch", "x"):
		return front + last + "es"
	case endsIn("s"):
		return front + last
	case endsIn("y") && !endsIn("ay", "ey", "oy"):
		return front + strings.TrimSuffix(last, "y") + "ies"
	}
	return front + last + "s"
}

// Count returns a number of a thing.
func Count[N ~int | ~int32 | ~int64 | ~uint8 | ~uint16](n N, id string) string {
	number := strconv.FormatInt(int64(n), 10) + " "
	front, last := split(id)
	switch {
	case slices.Contains(paired, last):
		return Count(n, "pair") + " of " + front + last
	case n != 1:
		return number + Plural(id)
	case singular[last] != "":
		return number + front + singular[last]
	case IsPlural(id):
		return number + "piece of " + front + last
	}
	return number + front + last
}

// One returns a thing with its article, if it takes one.
func One(id string) string {
	name := Name(id)
	switch {
	case name == "" || isUncounted(id) || IsPlural(id):
		return name
	case strings.ContainsRune("aeiou", rune(name[0])):
		return "an " + name
	}
	return "a " + name
}
