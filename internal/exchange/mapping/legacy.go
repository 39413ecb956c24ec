package mapping

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Legacy is a block of Minecraft before 1.13.
//
//	match := table.FromMinecraft(block.Completed(below, above).State())
//
// Making a state is slow, so a reader should do it once for each distinct Legacy.
type Legacy struct {
	ID uint16
	// Data is the data value, from 0 to 15. [Legacy.Completed] may set a bit above those.
	Data uint8
}

// The ids that need more than their own data value.
const (
	legacyBed        = 26
	legacyPot        = 140
	legacySkull      = 144
	legacyTallPlant  = 175
	legacyBanner     = 176
	legacyWallBanner = 177
)

// legacyUpper is the bit of the upper half of a door or a tall plant.
const legacyUpper = 8

func (l Legacy) isDoor() bool { return l.ID == 64 || l.ID == 71 || l.ID >= 193 && l.ID <= 197 }

// IsHalf reports whether the block shares its state with the one above or below it, as a door does.
func (l Legacy) IsHalf() bool { return l.isDoor() || l.ID == legacyTallPlant }

// Completed returns a half with what only the other half knows. The lower one has a plant's kind, and a door's
// facing and whether it is open. The upper one has the door's hinge. No argument may be completed already.
func (l Legacy) Completed(below, above Legacy) Legacy {
	if !l.IsHalf() {
		return l
	}
	lower, upper := l, above
	if l.Data&legacyUpper != 0 {
		lower, upper = below, l
	}
	whole := Legacy{l.ID, l.Data & legacyUpper}
	if lower.ID == l.ID && lower.Data&legacyUpper == 0 {
		whole.Data |= lower.Data
	}
	if l.isDoor() && upper.ID == l.ID && upper.Data&legacyUpper != 0 {
		whole.Data |= upper.Data & 1 << 4
	}
	return whole
}

// State returns today's state for the block. An id that only a mod had gives a name such as "id:1234".
func (l Legacy) State() string { return l.stateWith(0) }

// stateWith takes the bits that legacy.txt expects above the data value.
func (l Legacy) stateWith(more int) string {
	blocks := &legacy().blocks
	if int(l.ID) >= len(blocks) || blocks[l.ID][0].modern == "" {
		return "id:" + strconv.Itoa(int(l.ID))
	}
	return minecraftSpace + blocks[l.ID][l.Data%legacyValues].modern.fill(int(l.Data)|more<<4)
}

// LegacyEntity is the parts of a block entity that have since become parts of the block's state.
type LegacyEntity struct {
	// Colour is a bed's "color" or a banner's "Base", and negative if it has none.
	Colour int
	// SkullType and Rot are a skull's.
	SkullType, Rot int
	// Plant is what a pot holds, as [LegacyItem] names its "Item" and "Data".
	Plant string
}

// legacyPotted matches what a pot could hold.
var legacyPotted = regexp.MustCompile(`^(poppy|dandelion|blue_orchid|allium|azure_bluet|oxeye_daisy|cactus|dead_bush|` +
	`fern|\w+_(tulip|sapling|mushroom))$`)

// NeedsEntity reports whether the block's state depends on its block entity.
func (l Legacy) NeedsEntity() bool {
	return l.ID == legacyBed || l.ID == legacyPot || l.ID == legacySkull ||
		l.ID == legacyBanner || l.ID == legacyWallBanner
}

// StateWith is [Legacy.State] for a block that has a block entity.
func (l Legacy) StateWith(e LegacyEntity) string {
	switch l.ID {
	case legacyBed, legacyBanner, legacyWallBanner:
		if e.Colour >= 0 {
			return l.stateWith(e.Colour&15 + 1)
		}
	case legacySkull:
		return l.stateWith(e.SkullType&7 | e.Rot&15<<3)
	case legacyPot:
		plant := strings.TrimPrefix(e.Plant, minecraftSpace)
		if legacyPotted.MatchString(plant) {
			return minecraftSpace + "potted_" + plant
		}
	}
	return l.State()
}

// legacyParts returns a state's name, less Minecraft's namespace, and its properties.
func legacyParts(state string) (name string, properties map[string]string) {
	name, list, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	properties = map[string]string{}
	for property := range strings.SplitSeq(list, ",") {
		if key, value, ok := strings.Cut(property, "="); ok {
			properties[key] = value
		}
	}
	return strings.TrimPrefix(name, minecraftSpace), properties
}

// LegacyNamed returns the block for a state as it was spelt before 1.13, such as "minecraft:wool[color=red]".
func LegacyNamed(state string) (Legacy, bool) {
	name, given := legacyParts(state)
	id, ok := legacy().blockIDs[name]
	if !ok {
		return Legacy{}, false
	}
	block, most := Legacy{ID: uint16(id)}, 0
	for data, properties := range legacyProperties()[id] {
		agree := 0
		for key, value := range properties {
			if given[key] == value {
				agree++
			}
		}
		if agree > most {
			block.Data, most = uint8(data), agree
		}
	}
	if block.isDoor() && block.Data&legacyUpper != 0 {
		block.Data = legacyUpper
		if given["hinge"] == "right" {
			block.Data++
		}
	}
	return block, true
}

// legacyProperties has those of each id and data value, as they were spelt before 1.13.
var legacyProperties = sync.OnceValue(func() *[256][legacyValues]map[string]string {
	var all [256][legacyValues]map[string]string
	for id, rows := range &legacy().blocks {
		for data, row := range rows {
			_, old := legacyParts(row.old.fill(data))
			_, all[id][data] = legacyParts(row.modern.fill(data))
			maps.Copy(all[id][data], old)
		}
	}
	return &all
})

// LegacyItem returns today's name for an item from before 1.13, given its name or else its id, and its "Damage".
func LegacyItem(name string, id, damage int) string {
	t := legacy()
	if name != "" {
		short := strings.TrimPrefix(name, minecraftSpace)
		id = cmp.Or(t.itemIDs[short], t.blockIDs[short])
	}
	switch {
	case t.items[id] != "":
		return minecraftSpace + t.items[id].fill(damage&15)
	case id > 0 && id < len(t.blocks):
		name, _, _ = strings.Cut(Legacy{uint16(id), uint8(damage & 15)}.State(), "[")
	}
	return name
}
