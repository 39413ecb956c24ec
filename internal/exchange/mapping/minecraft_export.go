package mapping

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

// ToMinecraft returns the state of Minecraft 1.20.4 that is nearest to a block.
func (t *Table) ToMinecraft(b terrain.Block) string {
	if b <= terrain.Keep {
		return minecraftSpace + "air"
	}
	return cmp.Or(minecraftStateOf(b), minecraftStateOf(minecraft().substitute(b)))
}

// minecraftStateOf returns the spelling of a block that reads back nearest to it, or nothing if it has none.
func minecraftStateOf(b terrain.Block) (best string) {
	least := math.MaxInt
	for _, s := range minecraft().spellings[usual(b)] {
		state, ok := s.minecraftState(b.Info().Pose)
		if !ok {
			continue
		}
		if distance := BuiltIn().FromMinecraft(state).distanceTo(b); distance < least {
			best, least = state, distance
		}
	}
	return best
}

// minecraftState returns the name with its properties in the game's order, unless the name cannot have that pose.
func (s spelling) minecraftState(pose terrain.Pose) (string, bool) {
	name, fixed, _ := strings.Cut(strings.TrimSuffix(s.name, "]"), "[")
	properties := strings.Fields(fixed)
	for _, word := range s.words {
		written := word
		if !strings.Contains(word, "=") {
			written = minecraftWords[word](name, pose)
		}
		if written == "" {
			return "", false
		}
		properties = append(properties, strings.Fields(written)...)
	}
	if len(properties) == 0 {
		return name, true
	}
	slices.Sort(properties)
	return name + "[" + strings.Join(properties, ",") + "]", true
}

// barrelFacings has a way for a barrel to face along each axis.
var barrelFacings = []string{terrain.Upright: "up", terrain.AlongX: "east", terrain.AlongZ: "south"}

// minecraftWords gives the properties that each word of minecraft.txt stands for, with spaces between. It gives none
// for a pose that the name cannot have.
var minecraftWords = map[string]func(name string, p terrain.Pose) string{
	"facing":    func(_ string, p terrain.Pose) string { return facingProperty(p.Facing) },
	"backwards": func(_ string, p terrain.Pose) string { return facingProperty(p.Facing.Turned(2)) },
	"axis":      func(_ string, p terrain.Pose) string { return "axis=" + minecraftAxes[p.Axis] },
	"lying":     func(_ string, p terrain.Pose) string { return "facing=" + barrelFacings[p.Axis] },
	"face":      func(_ string, p terrain.Pose) string { return "face=" + minecraftFaces[p.Mount] },
	"corner":    func(_ string, p terrain.Pose) string { return "shape=" + minecraftCorners[p.Corner] },
	"type":      func(_ string, p terrain.Pose) string { return either(p.Upper, "type=top", "type=bottom") },
	"half":      func(_ string, p terrain.Pose) string { return either(p.Upper, "half=top", "half=bottom") },
	"storey":    func(_ string, p terrain.Pose) string { return either(p.Upper, "half=upper", "half=lower") },
	"hinge":     func(_ string, p terrain.Pose) string { return either(p.RightHinge, "hinge=right", "hinge=left") },
	"part":      func(_ string, p terrain.Pose) string { return either(p.Head, "part=head", "part=foot") },
	"power":     func(_ string, p terrain.Pose) string { return either(p.On, "power=15", "power=0") },
	"moist":     func(_ string, p terrain.Pose) string { return either(p.On, "moisture=7", "moisture=0") },
	"open":      func(_ string, p terrain.Pose) string { return flagProperty("open", p.Open) },
	"powered":   func(_ string, p terrain.Pose) string { return flagProperty("powered", p.On) },
	"lit":       func(_ string, p terrain.Pose) string { return flagProperty("lit", p.On) },
	"post":      func(_ string, p terrain.Pose) string { return flagProperty("up", !p.NoPost) },
	"hanging":   func(_ string, p terrain.Pose) string { return flagProperty("hanging", p.Mount == terrain.OnCeiling) },
	"above":     func(_ string, p terrain.Pose) string { return flagProperty("up", p.Mount == terrain.OnCeiling) },
	"below":     func(_ string, p terrain.Pose) string { return flagProperty("down", p.Mount == terrain.OnFloor) },
	"wet":       func(_ string, p terrain.Pose) string { return flagProperty("waterlogged", p.Submerged) },
	"layers":    func(_ string, p terrain.Pose) string { return numberProperty("layers", p.Count) },
	"candles":   func(_ string, p terrain.Pose) string { return numberProperty("candles", p.Count) },
	"links":     func(_ string, p terrain.Pose) string { return sideProperties(p.Links, "true", "false") },
	"track":     func(_ string, p terrain.Pose) string { return trackProperty(p) },
	"sides": func(_ string, p terrain.Pose) string {
		return sideProperties(p.Links, either(p.Tall, "tall", "low"), "none")
	},
	"straight_track": func(_ string, p terrain.Pose) string {
		return either(p.Links == through(terrain.North) || p.Links == through(terrain.East), trackProperty(p), "")
	},
	"vertical_direction": func(_ string, p terrain.Pose) string {
		return either(p.Mount == terrain.OnCeiling, "vertical_direction=down", "vertical_direction=up")
	},
	"pointing": func(_ string, p terrain.Pose) string {
		return cmp.Or(facingProperty(p.Facing), either(p.Mount == terrain.OnCeiling, "facing=down", "facing=up"))
	},
	"rotation": func(name string, p terrain.Pose) string {
		return numberProperty("rotation", uint8(p.Facing-unrotated(name))%4*4)
	},
	"age": func(name string, p terrain.Pose) string { // rounded up, as reading rounds down
		return numberProperty("age", ((p.Count-1)*ripeAge(name)+ripeCrop-2)/(ripeCrop-1))
	},
	"level": func(_ string, p terrain.Pose) string {
		if !p.Flowing {
			return "level=0"
		}
		return numberProperty("level", cmp.Or(terrain.FullLevel-p.Level, terrain.FullLevel))
	},
}

func either(is bool, yes, no string) string {
	if is {
		return yes
	}
	return no
}

func flagProperty(key string, value bool) string { return key + "=" + strconv.FormatBool(value) }

func numberProperty(key string, value uint8) string { return key + "=" + strconv.Itoa(int(value)) }

func facingProperty(way terrain.Facing) string {
	return either(way != terrain.NoFacing, "facing="+minecraftFacings[way], "")
}

func sideProperties(links terrain.Links, linked, free string) string {
	var sides []string
	for way := terrain.North; way <= terrain.West; way++ {
		sides = append(sides, minecraftFacings[way]+"="+either(links.Has(way), linked, free))
	}
	return strings.Join(sides, " ")
}

func trackProperty(pose terrain.Pose) string {
	for shape, track := range minecraftTracks {
		if track == pose {
			return "shape=" + shape
		}
	}
	return ""
}
