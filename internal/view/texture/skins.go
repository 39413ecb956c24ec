package texture

import (
	"image"
	"math"
)

// CrackStages is how many pictures a block goes through as it is dug.
const CrackStages = 8

// The layers that every atlas starts with. The coats are near white, for a figure to tint.
const (
	Blank Layer = iota
	Cloth
	Hide
	Fleece
	// Faces has one in each quarter; see [Face].
	Faces
	// Shadow is a soft disc.
	Shadow
	// Cracks is the first of the stages.
	Cracks
	skinLayers = Cracks + CrackStages
)

// Face is a quarter of the Faces layer, across and then down. It is laid over the front of a head.
type Face int

// The faces.
const (
	PersonFace Face = iota
	BeastFace
	GlareFace
	GrinFace
)

var faces = drawing{
	"                ",
	"                ",
	"                ",
	" hh  hh kw    wk",
	" wb  bw         ",
	"                ",
	"   mm           ",
	"                ",
	"                ",
	"                ",
	"rr    rr ww  ww ",
	" rr  rr  wk  kw ",
	"         wk  kw ",
	" kkkkkk p      p",
	" kwkkwk   kkkk  ",
	"           PP   ",
}

func skin(layer Layer) *image.NRGBA {
	if layer >= Cracks {
		return cracks(int(layer - Cracks)).picture()
	}
	return paint(func(t texel) rgba {
		switch layer {
		case Cloth:
			return t.base.times(0.93 + 0.035*t.grain(1, 1) + 0.035*t.grain(1, 3))
		case Hide:
			return t.base.times(0.96 + 0.015*t.grain(1, 1) + 0.025*t.blotch(4))
		case Fleece:
			own, joint, lit := t.pebble(5)
			return t.base.times(0.88 + 0.03*own + 0.07*lit + 0.05*min(joint, 1))
		case Faces:
			return faces.plain(t)
		case Shadow:
			return rgba{3: min(1.7-float32(math.Hypot(float64(t.x)-7.5, float64(t.y)-7.5))/4.6, 1)}
		default:
			return t.base
		}
	}, texel{base: rgba{1, 1, 1, 1}, seed: uint32(layer)}).picture()
}

// cracks wander out from the middle, and fork. Each stage goes farther along the same ones.
func cracks(stage int) *texels {
	const trunks, longest = 5, 11
	all := new(texels)
	var grow func(x, y, heading float64, from int, seed uint32)
	grow = func(x, y, heading float64, from int, seed uint32) {
		for step := from; step < 2+stage*(longest-2)/(CrackStages-1); step++ {
			if min(x, y) < 0 || max(x, y) >= Size {
				return
			}
			all[int(y)*Size+int(x)] = rgba{0.05, 0.04, 0.04, 0.78}
			if below := (int(y)+1)*Size + int(x); below < len(all) && all[below][3] == 0 {
				all[below] = rgba{1, 1, 1, 0.16} // the lip catches the light, and shows on dark blocks
			}
			if step == 4 && from == 0 {
				grow(x, y, heading+1.1, step+1, seed+trunks)
			}
			heading += 0.55 * float64(luck(seed, step, 0, Size))
			x, y = x+math.Cos(heading), y+math.Sin(heading)
		}
	}
	for trunk := range uint32(trunks) {
		grow(Size/2, Size/2, 0.4+2*math.Pi*float64(trunk)/trunks, 0, trunk+3)
	}
	return all
}
