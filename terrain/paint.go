package terrain

import (
	"fmt"
	"image/color"
)

// Paints is the number of plain coloured blocks. They are named paint_HUE_SHADE, from light to dark:
// paint_grey_1 to paint_grey_16, and paint_red_1 to paint_red_15 and so on.
const Paints = 256

var hues = [...]struct {
	name string
	rgb  uint32
}{
	{"red", 0xff0000}, {"coral", 0xff4000}, {"orange", 0xff8000}, {"amber", 0xffbf00},
	{"yellow", 0xffff00}, {"lime", 0x95ff00}, {"green", 0x00ff00}, {"jade", 0x00ff80},
	{"cyan", 0x00ffff}, {"sky", 0x00aaff}, {"azure", 0x0055ff}, {"blue", 0x0000ff},
	{"violet", 0x5500ff}, {"purple", 0xaa00ff}, {"magenta", 0xff00ff}, {"pink", 0xff0080},
}

// shades are each hue's brightness and strength, in hundredths.
var shades = [...]struct{ value, saturation uint32 }{
	{100, 20}, {100, 42}, {100, 68}, {100, 100}, {80, 24}, {80, 48}, {80, 72}, {80, 100},
	{60, 30}, {60, 62}, {60, 100}, {40, 40}, {40, 70}, {40, 100}, {22, 70},
}

func paints() (rows []BlockInfo) {
	for shade := range uint32(16) {
		rows = append(rows, cube(fmt.Sprint("paint_grey_", shade+1), MaterialStone, (15-shade)*0x111111))
	}
	for _, hue := range hues {
		for i, shade := range shades {
			var rgb uint32
			for shift := 0; shift < 24; shift += 8 {
				tinted := 255*100 - (255-hue.rgb>>shift&255)*shade.saturation
				rgb |= (tinted*shade.value + 5000) / 10000 << shift
			}
			rows = append(rows, cube(fmt.Sprint("paint_", hue.name, "_", i+1), MaterialStone, rgb))
		}
	}
	return rows
}

// Paint returns one of the paints, counted from zero. Its colour is in its row.
func Paint(n uint8) Block { return Block(len(builtIn) - Paints + int(n)) }

// IsPaint reports whether the block is one of the paints.
func (b Block) IsPaint() bool { return b >= Paint(0) && b <= Paint(Paints-1) }

// NearestPaint returns the paint that looks most like a colour. Alpha is ignored.
func NearestPaint(c color.RGBA) Block {
	best, least := Air, 1<<30
	for b := Paint(0); b.IsPaint(); b++ {
		p := blocks[b].Colour
		// The weights are roughly how well the eye tells each apart.
		red, green, blue := int(p.R)-int(c.R), int(p.G)-int(c.G), int(p.B)-int(c.B)
		if distance := 3*red*red + 4*green*green + 2*blue*blue; distance < least {
			best, least = b, distance
		}
	}
	return best
}
