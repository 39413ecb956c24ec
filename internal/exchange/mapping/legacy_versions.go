package mapping

import "strings"

// Some of Minecraft's data versions, which its files carry.
const (
	// Version113 is 1.13.2, for which WorldEdit wrote files that give no version.
	Version113 = 1631
	// versionFlattened brought today's names, versionStoneSlab a slab of plain stone, and versionTallWalls walls
	// whose sides have two heights.
	versionFlattened = 1451
	versionStoneSlab = 1802
	versionTallWalls = 2503
)

// IsLegacy reports whether a palette is for [LegacyNamed], given its data version, or 0 if it has none. Programs
// leave that out or make it up, so an early one counts for less than the states do.
func IsLegacy(version int, states []string) bool {
	if version >= versionFlattened {
		return false
	}
	lead := 0
	for _, state := range states {
		name, given := legacyParts(state)
		id, wasKnown := legacy().blockIDs[name]
		switch {
		case strings.Contains(name, ":"): // a mod's
		case !wasKnown || given["waterlogged"] != "":
			lead--
		case isOnlyLegacy(id, name, given):
			lead++
		}
	}
	return lead > 0 || lead == 0 && version > 0
}

// reusedNames are those that changed in 1.13, but that some block of 1.13 has.
var reusedNames = map[string]bool{
	"grass": true, "snow": true, "pumpkin": true, "stone_slab": true, "stone_stairs": true,
	"wall_sign": true, "grass_path": true,
}

// isOnlyLegacy reports whether a state has a name or a property that 1.13 did away with.
func isOnlyLegacy(id int, name string, given map[string]string) bool {
	row := legacy().blocks[id][0]
	modern, _ := legacyParts(row.modern.fill(0))
	_, old := legacyParts(row.old.fill(0))
	for key := range old {
		if _, kept := given[key]; kept && key != "facing" && key != "level" && key != "up" {
			return true
		}
	}
	return modern != name && !reusedNames[name]
}

// Upgraded returns today's spelling of a state of 1.13 or later, given its data version, or 0 if that is unknown.
func Upgraded(state string, version int) string {
	name, list, hasList := strings.Cut(state, "[")
	switch short := strings.TrimPrefix(name, minecraftSpace); {
	case short == "sign" || short == "wall_sign":
		name = minecraftSpace + "oak_" + short
	case short == "stone_slab" && version > 0 && version < versionStoneSlab:
		name = minecraftSpace + "smooth_stone_slab"
	case short == "cauldron" && strings.Contains(list, "level=") && !strings.Contains(list, "level=0"):
		name = minecraftSpace + "water_cauldron"
	case strings.HasSuffix(short, "_wall") && version < versionTallWalls:
		for _, side := range []string{"north=", "east=", "south=", "west="} {
			list = strings.Replace(list, side+"true", side+"low", 1)
			list = strings.Replace(list, side+"false", side+"none", 1)
		}
	}
	if !hasList {
		return name
	}
	return name + "[" + list
}
