package landmark

import "terrace.example/terrace/internal/land/canvas"

// kind is a row of the table of kinds.
type kind struct {
	name string
	// corner is the squares that may wish for it, and share is how many in a hundred of those do.
	corner corner
	share  int32
	place  placing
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

// corner is a square's place in a group of two by two. A kind that keeps to one is never in neighbouring squares.
type corner int32

const (
	northWest corner = iota
	northEast
	southWest
	southEast
	anyCorner
)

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
	{"village", northWest, 62, onFlat, 36, 14, 65, 63, 4, villageLoot, layOutVillage},
	{"tower", anyCorner, 11, onHeight, 8, 9, 24, 28, 5, towerLoot, layOutTower},
	{"castle", northEast, 28, onHeight, 32, 20, 57, 56, 6, castleLoot, layOutCastle},
	{"lighthouse", southWest, 100, onHeadland, 0, 0, 28, 28, 5, lighthouseLoot, layOutLighthouse},
	{"temple", southEast, 28, onFlat, 20, 12, 44, 44, 5, templeLoot, layOutTemple},
	{"wreck", northEast, 100, onBeach, 0, 0, 30, 34, 3, wreckLoot, layOutWreck},
	{"mine", anyCorner, 8, onFlat, 24, 20, 26, 46, 4, mineLoot, layOutMine},
	{"dungeon", anyCorner, 8, onFlat, 24, 20, 27, 56, 3, dungeonLoot, layOutDungeon},
	{"windmill", anyCorner, 5, onFlat, 16, 7, 31, 32, 4, villageLoot, layOutWindmill},
	{"circle", anyCorner, 4, onHeight, 12, 7, 26, 26, 3, towerLoot, layOutCircle},
	{"spire", southWest, 16, onHeight, 12, 16, 27, 32, 6, templeLoot, layOutSpire},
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

func wishOf(sq square, world canvas.Luck) (w wish) {
	// A square that is not wholly in the world has none.
	if min(sq.x, sq.z) < -canvas.Edge/squareSize || max(sq.x, sq.z) >= canvas.Edge/squareSize {
		return w
	}
	luck, own := world.At(sq.x, 0, sq.z), corner(sq.z&1*2+sq.x&1)
	shore, inland := luck.Between(0, 99), luck.Between(0, 99)
	for i := range kinds {
		k, roll, chosen := &kinds[i], &inland, &w.inland
		if k.corner != anyCorner && k.corner != own {
			continue
		}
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
