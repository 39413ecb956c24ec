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
	Rock
	Grain // of wood
	// Faces and the layer after it have one in each quarter; see [Face].
	Faces
	moreFaces
	Smoke
	Heart
	// Shadow is a soft disc.
	Shadow
	// Cracks is the first of the stages.
	Cracks
	skinLayers = Cracks + CrackStages
)

// Face is a quarter of one of the Faces layers, across and then down. It is laid over the front of a head.
type Face int

// The faces.
const (
	PersonFace Face = iota
	BeastFace
	GlareFace
	GrinFace
	HollowFace
	SlitFace
	ManyEyedFace
	SulkFace
)

// Place returns the layer that has the face, and its top left corner there.
func (f Face) Place() (layer Layer, x, y int) {
	return Faces + Layer(f/4), int(f%2) * Size / 2, int(f/2%2) * Size / 2
}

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
	"                ",
	"                ",
	"kkk  kkkyo    oy",
	"kek  kek yy  yy ",
	" k    k         ",
	"   kk           ",
	" k k k k        ",
	"                ",
	"                ",
	"  e  e          ",
	"e      ekk    kk",
	" ee  ee  kk  kk ",
	" ee  ee  oo  oo ",
	"                ",
	"           kk   ",
	"           kk   ",
}

var heart = drawing{
	3: "   444   433",
	"  45544 43332",
	"  45443333332",
	"  44333333332",
	"  43333333322",
	"   333333322",
	"    3333322",
	"     33322",
	"      322",
	"       2",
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
		case Rock:
			own, joint, _ := t.pebble(2)
			return t.base.times(0.92 + 0.05*own + 0.04*t.grain(1, 1) - when(joint < 0.6, 0.2))
		case Grain:
			return t.base.times(0.94 + 0.04*t.grain(8, 1) + 0.02*t.grain(1, 1) - when(t.y%4 == 3, 0.12))
		case Faces, moreFaces:
			t.y += Size * int(layer-Faces)
			return faces.plain(t)
		case Smoke:
			return cutOut(t.base.times(1-when(t.distance(6, 6) > 6.5, 0.16)), t.radius() < 6.8+1.2*t.blotch(4))
		case Heart:
			return heart.outlined(t.coloured(0xf04868))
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
