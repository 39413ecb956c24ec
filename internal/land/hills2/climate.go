package hills2

import "sync"

// A zone is a range of the ground's height.
type zone uint8

const (
	deeps zone = iota
	shelf
	strand
	lowland
	highland
	zones
)

// Each zone but the last is below one of these heights.
const deepsBelow, shelfBelow, strandBelow, lowlandBelow = -24, -2.5, 2.4, 300

// Warmth, damp and oddness are each cut into bands of an eighth. The first and last bands go on for ever.
const (
	bandsPerUnit = 8
	bands        = 16
	// zeroBand is the one that starts at zero.
	zeroBand = 9
)

// climate returns the index into biomeByClimate for a place. climateIndex is the same outside a formula.
func (s *sculptor) climate(ground value, scales ...value) value {
	index := s.Constant(float32(highland))
	for z, below := range []float32{lowlandBelow, strandBelow, shelfBelow, deepsBelow} {
		index = ground.Below(below).Choose(s.Constant(float32(int(lowland)-z)), index)
	}
	for _, v := range scales {
		index = v.Line(bandsPerUnit, zeroBand).Clamp(0, bands-1).Floor().PlusScaled(index, bands)
	}
	return index
}

func climateIndex(ground, warmth, damp, oddness float32) int {
	z := highland
	switch {
	case ground < deepsBelow:
		z = deeps
	case ground < shelfBelow:
		z = shelf
	case ground < strandBelow:
		z = strand
	case ground < lowlandBelow:
		z = lowland
	}
	return ((int(z)*bands+band(warmth))*bands+band(damp))*bands + band(oddness)
}

func band(v float32) int { return min(max(int(mul(v, bandsPerUnit)+zeroBand), 0), bands-1) }

// span is a range of warmth, damp or oddness, whose ends are eighths. The zero span has no ends.
type span struct{ from, to float32 }

func above(v float32) span { return span{v, 9} }
func below(v float32) span { return span{-9, v} }

func (s span) holds(band int) bool {
	middle := (float32(band-zeroBand) + 0.5) / bandsPerUnit
	return s == span{} || s.from < middle && middle < s.to
}

// niche is where a biome is found.
type niche struct {
	zones                 []zone
	warmth, damp, oddness span
}

// biomeByClimate returns a table that has the first row of biomes whose niche holds each climate.
var biomeByClimate = sync.OnceValue(func() *[int(zones) * bands * bands * bands]uint8 {
	table := new([int(zones) * bands * bands * bands]uint8)
	for row := len(biomes) - 1; row >= 0; row-- {
		n := &biomes[row].niche
		for i := range bands * bands * bands {
			if n.warmth.holds(i/(bands*bands)) && n.damp.holds(i/bands%bands) && n.oddness.holds(i%bands) {
				for _, z := range n.zones {
					table[int(z)*bands*bands*bands+i] = uint8(row)
				}
			}
		}
	}
	return table
})
