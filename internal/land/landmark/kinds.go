package landmark

import "terrace.example/terrace/internal/land/canvas"

// kind is a row of the table of kinds.
type kind struct {
	name string
	// share is how many squares in a hundred wish for it. For a kind of the shore, that is of those that have one.
	share int32
	place placing
	// Inland, the ground at some radius from its middle must be dry, and within some metres of level.
	radius, unevenness int32
	// clearing is how far from its middle no tree grows, and reach how far it is drawn.
	clearing, reach int32
	// lastLevel is the coarsest that shows it.
	lastLevel uint8
	loot      []prize
	// layOut chooses its main dimensions, and fills in the rest of its site.
	layOut func(*site)
}

// placing is where in its square a kind would like to be.
type placing uint8

const (
	onFlat placing = iota
	onHeight
	onHeadland
	onBeach
)

func (p placing) byTheSea() bool { return p >= onHeadland }

var kinds = [...]kind{
	{"village", 16, onFlat, 36, 14, 60, 63, 4, villageLoot, layOutVillage},
	{"tower", 11, onHeight, 8, 9, 20, 28, 5, towerLoot, layOutTower},
	{"castle", 7, onHeight, 32, 20, 50, 56, 6, castleLoot, layOutCastle},
	{"lighthouse", 35, onHeadland, 0, 0, 22, 28, 5, lighthouseLoot, layOutLighthouse},
	{"temple", 7, onFlat, 20, 12, 36, 44, 5, templeLoot, layOutTemple},
	{"wreck", 30, onBeach, 0, 0, 26, 34, 3, wreckLoot, layOutWreck},
	{"mine", 8, onFlat, 24, 20, 22, 46, 4, mineLoot, layOutMine},
	{"dungeon", 8, onFlat, 24, 20, 20, 56, 3, dungeonLoot, layOutDungeon},
	{"windmill", 5, onFlat, 16, 7, 28, 32, 4, villageLoot, layOutWindmill},
	{"circle", 4, onHeight, 12, 7, 22, 26, 3, towerLoot, layOutCircle},
	{"spire", 4, onHeight, 12, 16, 26, 32, 6, templeLoot, layOutSpire},
}

// lastLevel is the coarsest that shows any kind.
const lastLevel = 6

// Kinds returns the name of every kind.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i := range kinds {
		names[i] = kinds[i].name
	}
	return names
}

// wish is the kinds that a square would have. The one for a shore comes first. Either may be nil.
type wish struct{ shore, inland *kind }

func wishOf(luck canvas.Luck) (w wish) {
	shore, inland := luck.Between(0, 99), luck.Between(0, 99)
	for i := range kinds {
		k, roll, chosen := &kinds[i], &inland, &w.inland
		if k.place.byTheSea() {
			roll, chosen = &shore, &w.shore
		}
		if *roll >= 0 && *roll < k.share {
			*chosen = k
		}
		*roll -= k.share
	}
	return w
}

// filter picks out kinds: those that a level shows, and that have a name if it is not empty.
type filter struct {
	level uint8
	name  string
}

func (f filter) passes(k *kind) bool {
	return k != nil && k.lastLevel >= f.level && (f.name == "" || f.name == k.name)
}
