package hills1

import "math"

// The octaves of the relief.
const (
	fieldWarpX = iota
	fieldWarpZ
	fieldContinent
	fieldCoast
	fieldRange
	fieldWarmth
	fieldDamp
	fieldRiver
	fieldRidge1
	fieldRidge2
	fieldRidge3
	fieldHill1
	fieldWood
	fieldHill2
	fieldRidge4
	fieldHill3
	fieldHill4
	fieldCount
)

// fieldSpacings is each octave's lattice spacing in metres.
var fieldSpacings = [fieldCount]int{
	fieldWarpX:     1100,
	fieldWarpZ:     1100,
	fieldContinent: 12000,
	fieldCoast:     3100,
	fieldRange:     10500,
	fieldWarmth:    9000,
	fieldDamp:      4300,
	fieldRiver:     3900,
	fieldRidge1:    3600,
	fieldRidge2:    1500,
	fieldRidge3:    600,
	fieldHill1:     900,
	fieldWood:      560,
	fieldHill2:     290,
	fieldRidge4:    210,
	fieldHill3:     95,
	fieldHill4:     31,
}

// ridge folds noise into a crest, with hollow flanks.
func ridge(n float32) float32 { return mul(1-abs(n), 1-mul(abs(n), 0.6)) }

// site is the land at one point. Each score is positive where its thing is.
type site struct {
	height float32 // metres
	rock   float32 // bare stone
	snow   float32
	desert float32 // dry grass from −savanna up
	wood   float32 // forest
	warmth float32
	mouth  float32 // caves may open to the sky
	bloom  float32 // flowers; which kind of tree
}

const savanna = 0.3

// shape returns the land where the octaves have the values in column i of n. The caller adds
// the slope to its rock score.
func shape(n *[fieldCount][batchSize]float32, i int) site {
	hill1, hill2, hill3, hill4 := n[fieldHill1][i], n[fieldHill2][i], n[fieldHill3][i], n[fieldHill4][i]
	inland := n[fieldContinent][i] + mul(n[fieldCoast][i], 0.36) + mul(hill1, 0.05) + mul(hill2, 0.012) + 0.5
	shore, beach := ease(mul(inland, 3)), ease(mul(inland, 25))
	// Ranges follow the zero line of their octave, so that they are long.
	massif := mul(ease(mul(0.6-abs(n[fieldRange][i]), 1.75)), ease(mul(inland-0.02, 1.45)))

	rolling := ease(0.55 + mul(n[fieldDamp][i], 0.5) + mul(n[fieldCoast][i], 0.6))
	downs := 10 + mul(rolling, 42+mul(hill1, 34)+mul(hill2, 11)) + mul(hill2, 2.5) + mul(hill3, 1+mul(rolling, 1.6))
	seabed := mul(ease(mul(inland, 2)+0.5)-0.5, float32(70*int32(sign(inland))))
	lowland := mul(shore, downs) + mul(hill4, 0.4) + seabed + mul(beach, 3)

	crest1, crest2, crest3 := ridge(n[fieldRidge1][i]), ridge(n[fieldRidge2][i]), ridge(n[fieldRidge3][i])
	crests := 90 + mul(crest1, 400) + mul(crest2, 90+mul(crest1, 130)) + mul(crest3, 25+mul(crest1+crest2, 26)) +
		mul(ridge(n[fieldRidge4][i]), 8+mul(crest3, 12)) + mul(hill3, 4) + mul(hill4, 1.2)
	height := lowland + mul(mul(massif, lerp(massif, 1, 0.3)), crests)

	// Rivers run at sea level in wide valleys, and end where the mountains begin.
	river := abs(n[fieldRiver][i]+mul(hill2, 0.016)+mul(hill1, 0.03)) + mul(mul(massif, massif), 0.9)
	if bank := 3.2 + mul(hill3, 0.7); height > bank {
		height = lerp(bank, height, ease(mul(river-0.03, 2.6)))
	}
	if height > -5 {
		height = lerp(-5, height, ease(mul(river-0.008, 24)))
	}

	warmth := n[fieldWarmth][i] + mul(hill2, 0.03) + mul(hill4, 0.008)
	watered := mul(1-ease(mul(river, 14)), 0.5)
	desert := warmth - mul(n[fieldDamp][i], 0.45) - 0.62 - mul(height, 0.0012) - watered + mul(hill3, 0.015)
	// Crags are steps in the foothills, and mesas in the desert.
	crags := mul(ease(mul(massif, 5)), 13) + mul(ease(mul(desert, 6)), 20)
	height += mul(mul(crags, ease(mul(height-8, 0.06))), ease(mul(n[fieldWood][i]+mul(hill3, 0.07)-0.45, 42)))

	// line is the altitude as plants feel it, which sets the tree line and the snow line.
	line := height - mul(warmth, 90) + mul(hill2, 26) + mul(hill3, 12) + mul(hill4, 5)
	return site{
		height: height,
		rock:   mul(ease(mul(line-250, 0.006)), 0.95) - 1.25 + mul(hill4, 0.08),
		snow:   line - 440,
		desert: desert,
		wood: mul(n[fieldDamp][i], 0.6) - mul(n[fieldWood][i], 0.5) + mul(hill3, 0.07) - 0.05 + mul(massif, 0.3) -
			mul(ease(mul(line-210, 0.008)), 1.6) - mul(ease(mul(desert+savanna+0.2, 5)), 2),
		warmth: warmth - mul(height, 0.004),
		mouth:  n[fieldRidge4][i] - 0.5,
		bloom:  mul(hill2, 0.7) + mul(hill3, 0.3),
	}
}

// batchSize is how many points are surveyed at once: few enough to stay in the nearest cache.
const batchSize = 176

// survey fills sites, a square of side points that are spacing metres apart.
func (g *Generator) survey(sites []site, side int, x0, z0, spacing int32) {
	var n [fieldCount][batchSize]float32
	var xs, zs [batchSize]int32
	for start := 0; start < len(sites); start += batchSize {
		count := min(batchSize, len(sites)-start)
		padded := (count + 15) &^ 15
		for i, x, z := 0, start%side, start/side; i < count; i++ {
			xs[i], zs[i] = x0+int32(x)*spacing, z0+int32(z)*spacing
			x++
			if x == side {
				x, z = 0, z+1
			}
		}
		// The small octaves are unwarped, as a warp moves by whole metres; those smaller than a
		// block stay zero.
		for f := fieldHill2; f < fieldCount && fieldSpacings[f] >= 2*int(spacing); f++ {
			g.kernel.Sample2(&g.relief[f], n[f][:padded], xs[:], zs[:])
		}
		for f := range fieldHill2 {
			if f == fieldContinent {
				for i := range count {
					xs[i] += int32(mul(n[fieldWarpX][i], 105))
					zs[i] += int32(mul(n[fieldWarpZ][i], 105))
				}
			}
			g.kernel.Sample2(&g.relief[f], n[f][:padded], xs[:], zs[:])
		}
		for i := range count {
			sites[start+i] = shape(&n, i)
		}
	}
	// The border has no slope; tiles leave it unused.
	perMetre := 1 / float32(2*spacing)
	for z := 1; z < side-1; z++ {
		for i := z*side + 1; i < (z+1)*side-1; i++ {
			dx, dz := sites[i+1].height-sites[i-1].height, sites[i+side].height-sites[i-side].height
			sites[i].rock += mul(float32(math.Sqrt(float64(mul(dx, dx)+mul(dz, dz)))), perMetre)
		}
	}
}
