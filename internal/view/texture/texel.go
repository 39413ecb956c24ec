package texture

import (
	"image/color"
	"math"

	"terrace.example/terrace/terrain"
)

type rgba [4]float32

func (c rgba) times(f float32) rgba { return rgba{c[0] * f, c[1] * f, c[2] * f, c[3]} }

func fromHex(rgb uint32) rgba {
	return rgba{float32(rgb>>16) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255, 1}
}

func fromColour(c color.RGBA) rgba { return fromHex(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)) }

func colourOf(name string) rgba {
	b, _ := terrain.BlockNamed(name)
	return fromColour(b.Info().Colour)
}

func (c rgba) mix(other rgba, part float32) rgba {
	for channel := range c {
		c[channel] += (other[channel] - c[channel]) * part
	}
	return c
}

// texel is the place that a pattern is asked about.
type texel struct {
	x, y int
	view view
	base rgba
	seed uint32
	pose terrain.Pose
}

type pattern func(texel) rgba

func (t texel) wall() bool { return t.view != above && t.view != below }

// inset returns how many texels lie between this one and the nearest edge.
func (t texel) inset() int { return min(t.x, t.y, Size-1-t.x, Size-1-t.y) }

// in reports whether the texel is in a rectangle, corners included.
func (t texel) in(left, top, right, bottom int) bool {
	return t.x >= left && t.x <= right && t.y >= top && t.y <= bottom
}

// of returns the same place in the stuff of another block.
func (t texel) of(name string) texel {
	t.base = colourOf(name)
	return t
}

func toByte(f float32) uint8 { return uint8(min(max(f, 0), 1)*255 + 0.5) }

// luck is a random number from −1 to 1 for a point, repeating every period on both axes.
func luck(seed uint32, x, y, period int) float32 {
	h := seed*0x9e3779b9 + uint32(wrap(x, period))*0x85ebca6b + uint32(wrap(y, period))*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8)/(1<<23) - 1
}

// wrap returns a number from zero to below a period. Most are there already, and need no division.
func wrap(n, period int) int {
	if uint(n) < uint(period) {
		return n
	}
	return (n%period + period) % period
}

// grain is luck for patches of w by h texels.
func (t texel) grain(w, h int) float32 {
	return luck(t.seed+uint32(97*w+13*h), t.x/w, t.y/h, Size)
}

// blotch is smooth luck over features of the given size, which tiles.
func (t texel) blotch(size int) float32 { return smooth(t.seed+uint32(size), t.x, t.y, size, Size) }

func smooth(seed uint32, x, y, size, extent int) float32 {
	ease := func(n int) float32 {
		f := (float32(n) + 0.5) / float32(size)
		return f * f * (3 - 2*f)
	}
	column, row, period := x/size, y/size, extent/size
	across, down := ease(x-column*size), ease(y-row*size)
	along := func(row int) float32 {
		a, b := luck(seed, column, row, period), luck(seed, column+1, row, period)
		return a + (b-a)*across
	}
	upper, lower := along(row), along(row+1)
	return upper + (lower-upper)*down
}

// pebble cuts the texture into count by count stones, which tile. It returns a number from −1 to 1 for
// the one that the texel is in, how far it is from the joint, and how much it faces the light.
func (t texel) pebble(count int) (own, joint, lit float32) {
	pitch := float32(Size) / float32(count)
	nearest, next := float32(Size), float32(Size)
	for i := range 9 {
		x, y := t.x*count/Size+i%3-1, t.y*count/Size+i/3-1
		dx := float32(t.x) - pitch*(float32(x)+0.4+0.42*luck(t.seed, x, y, count))
		dy := float32(t.y) - pitch*(float32(y)+0.4+0.36*luck(t.seed+1, x, y, count))
		switch distance := float32(math.Hypot(float64(dx), float64(dy))); {
		case distance < nearest:
			nearest, next, own, lit = distance, nearest, luck(t.seed+2, x, y, count), -(dx+dy)/pitch
		case distance < next:
			next = distance
		}
	}
	return own, next - nearest, lit
}

var white = rgba{1, 1, 1, 1}

// tone returns the block's colour, lighter or darker by some share. Unlike a product, it shows on black.
func (t texel) tone(change float32) rgba {
	c := t.base
	for channel := range 3 {
		c[channel] += change * (0.75*c[channel] + 0.13)
	}
	return c
}

// coloured returns the same place in another colour.
func (t texel) coloured(rgb uint32) texel {
	t.base = fromHex(rgb)
	return t
}

// moved returns another place of the texture, which tiles.
func (t texel) moved(right, down int) texel {
	t.x, t.y = (t.x+right)&(Size-1), (t.y+down)&(Size-1)
	return t
}

// radius returns the distance from the middle of the texture.
func (t texel) radius() float32 { return t.distance(7.5, 7.5) }

func (t texel) distance(x, y float32) float32 {
	dx, dy := float32(t.x)-x, float32(t.y)-y
	return float32(math.Sqrt(float64(dx*dx + dy*dy)))
}

func abs[T int | float32](n T) T { return max(n, -n) }

// when returns an amount, or nothing unless a condition holds.
func when(holds bool, amount float32) float32 {
	if holds {
		return amount
	}
	return 0
}

// sine is a wave that repeats at each whole number.
func sine(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }

// clear returns the colour with another opacity.
func (c rgba) clear(opacity float32) rgba { return rgba{c[0], c[1], c[2], opacity} }
