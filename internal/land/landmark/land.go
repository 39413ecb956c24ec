package landmark

// Land is the ground that landmarks stand on. Many goroutines may use it at once.
type Land interface {
	// Survey fills in all but the X and Z of each spot. A call costs about as much as 30 spots do, so ask for many.
	Survey(spots []Spot)
}

// Spot is the land at one place, without its plants. It is exact where X and Z are multiples of 4, and elsewhere it
// may be a metre or two out, or more on a cliff.
type Spot struct {
	X, Z int32
	// Ground is the y of the first block above the ground.
	Ground int32
	// Water is the y of the first block above the water, which is 0 for the sea. It is Ground where the land is dry.
	Water   int32
	Country Country
}

// Country is the biomes that build alike.
type Country uint8

// The countries.
const (
	Temperate Country = iota // meadows and broadleaved woods
	Northern                 // conifers
	Frozen
	Savanna
	Desert
	Badlands
	Jungle
	Swamp
	Blossom
	Sea
	Countries
)

// The land is exact on a lattice of this many metres.
const (
	latticeShift = 2
	lattice      = 1 << latticeShift
)

func (s *Spot) wet() bool { return s.Water > s.Ground }

func (s *Spot) atSea() bool { return s.wet() && s.Water == 0 }
