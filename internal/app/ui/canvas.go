package ui

import (
	"image"
	"image/color"
	"math"

	"terrace.example/terrace/internal/view/typeset"
)

// Vertex is a corner of a triangle: where it is in the window and in the atlas, in pixels.
type Vertex struct {
	X, Y, U, V float32
	Colour     Colour
}

// Canvas turns shapes, pictures and text into triangles, with every edge on a whole pixel.
type Canvas struct {
	Vertices []Vertex
	Atlas    Atlas
	// Words is the text that was drawn, in order, before any was cut short.
	Words []string
	// Caret is the pixels of the caret in the field that has the keyboard. It is empty if no field has.
	Caret image.Rectangle
	// Density, if set, is the pixels that a point should have at least, as on a phone. MaySlim says that every screen
	// follows [Canvas.IsSlim]. Both count from the next Resize.
	Density float32
	MaySlim bool

	size  image.Point
	scale float32 // pixels to a point
	clip  Rect    // in pixels

	setter *typeset.Setter
	// painted counts the glyphs of the system's fonts that this pass has added to the atlas.
	painted int
}

// Resize sets the window's size in pixels. The interface grows with the window, times a zoom, as
// far as the screens still fit.
func (c *Canvas) Resize(width, height int, zoom float32) {
	const designHeight, smallest, step = 720, 0.75, 16
	w, h, room := float32(width), float32(height), float32(leastWidth)
	if c.MaySlim {
		room = slimWidth
	}
	scale := min(max(h/designHeight, smallest, c.Density)*zoom, w/room, h/leastHeight)
	scale = max(float32(int(scale*step))/step, 0.25)
	c.size = image.Pt(width, height)
	if scale != c.scale {
		c.scale = scale
		c.Atlas.full = true // its sprites have the wrong size
	}
}

// IsSlim reports whether the window is narrower than a desktop's ever is, as a phone that is held upright is.
func (c *Canvas) IsSlim() bool { return c.MaySlim && c.Bounds().W < leastWidth }

// Scale returns the pixels to a point.
func (c *Canvas) Scale() float32 { return c.scale }

// Setter returns what lays the canvas's text out, so that other text on its thread can share the fonts.
func (c *Canvas) Setter() *typeset.Setter { return c.setter }

// Bounds returns the whole window.
func (c *Canvas) Bounds() Rect {
	return Rect{0, 0, float32(c.size.X) / c.scale, float32(c.size.Y) / c.scale}
}

func (c *Canvas) begin() {
	if c.Atlas.full {
		c.Atlas.reset()
	}
	c.setter.Update()
	c.painted = 0
	c.Caret = image.Rectangle{}
	c.Vertices, c.Words = c.Vertices[:0], c.Words[:0]
	c.clip = c.pixels(c.Bounds())
}

func (c *Canvas) pixel(points float32) float32 { return float32(math.Round(float64(points * c.scale))) }

func (c *Canvas) pixels(r Rect) Rect {
	x, y := c.pixel(r.X), c.pixel(r.Y)
	return Rect{x, y, c.pixel(r.Right()) - x, c.pixel(r.Bottom()) - y}
}

// Clip hides whatever draw puts outside a rectangle.
func (c *Canvas) Clip(r Rect, draw func()) {
	outer := c.clip
	c.clip = outer.intersect(c.pixels(r))
	draw()
	c.clip = outer
}

// Shows reports whether any of a rectangle would be seen.
func (c *Canvas) Shows(r Rect) bool { return !c.clip.intersect(c.pixels(r)).empty() }

// quad stretches part of the atlas over some pixels.
func (c *Canvas) quad(to Rect, from image.Rectangle, top, bottom Colour) {
	seen := to.intersect(c.clip)
	if seen.empty() || from.Empty() {
		return
	}
	corner := func(x, y float32) Vertex {
		across, down := (x-to.X)/to.W, (y-to.Y)/to.H
		u, v := float32(from.Min.X)+across*float32(from.Dx()), float32(from.Min.Y)+down*float32(from.Dy())
		return Vertex{x, y, u, v, top.Mix(bottom, down)}
	}
	upperLeft, upperRight := corner(seen.X, seen.Y), corner(seen.Right(), seen.Y)
	lowerLeft, lowerRight := corner(seen.X, seen.Bottom()), corner(seen.Right(), seen.Bottom())
	c.Vertices = append(c.Vertices, upperLeft, upperRight, lowerLeft, lowerLeft, upperRight, lowerRight)
}

// plain is the atlas's white pixel, which shapes with no picture sample.
var plain = image.Rect(0, 0, 1, 1)

// Fill draws a rectangle.
func (c *Canvas) Fill(r Rect, colour Colour) { c.quad(c.pixels(r), plain, colour, colour) }

// Gradient draws a rectangle whose colour changes downward.
func (c *Canvas) Gradient(r Rect, top, bottom Colour) { c.quad(c.pixels(r), plain, top, bottom) }

// Vignette covers the whole window but for the oval that fills a rectangle. The colour fades in from the oval's edge
// to its full strength at an oval that is spread times as large.
func (c *Canvas) Vignette(r Rect, spread float32, colour Colour) {
	const sides = 64
	p := c.pixels(r)
	if p.empty() {
		return
	}
	corner := func(side int, size float32, colour Colour) Vertex {
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
		return Vertex{p.X + p.W/2*(1+size*float32(cos)), p.Y + p.H/2*(1+size*float32(sin)), 0.5, 0.5, colour}
	}
	band := func(from, to float32, inner Colour) {
		for side := range sides {
			in, nextIn := corner(side, from, inner), corner(side+1, from, inner)
			out, nextOut := corner(side, to, colour), corner(side+1, to, colour)
			c.Vertices = append(c.Vertices, in, out, nextIn, nextIn, out, nextOut)
		}
	}
	beyond := 2 * float32(c.size.X+c.size.Y) / min(p.W, p.H)
	band(1, spread, colour.Faded(0))
	band(spread, max(beyond, spread), colour)
}

// Box draws a rectangle with round corners.
func (c *Canvas) Box(r Rect, radius float32, colour Colour) { c.rounded(r, radius, 0, colour) }

// Outline draws the edge of a [Canvas.Box], inside it.
func (c *Canvas) Outline(r Rect, radius, width float32, colour Colour) {
	c.rounded(r, radius, max(c.pixel(width), 1), colour)
}

// rounded draws the four quarters of a ring, and joins them. A ring of no width is a disc.
func (c *Canvas) rounded(r Rect, radius, width float32, colour Colour) {
	p := c.pixels(r)
	if p.empty() {
		return
	}
	n := int(min(c.pixel(radius), p.W/2, p.H/2))
	edge := float32(n)
	ring := c.sprite(spriteKey{"ring", int32(width), n}, func() image.Image { return ring(n, float64(width)) })
	for i := range 4 {
		right, low := i&1, i>>1
		quarter := image.Rect(0, 0, n, n).Add(ring.Min).Add(image.Pt(right*n, low*n)).Intersect(ring)
		corner := Rect{p.X + float32(right)*(p.W-edge), p.Y + float32(low)*(p.H-edge), edge, edge}
		c.quad(corner, quarter, colour, colour)
	}
	across, upright := p.Inset(edge, 0), p.Inset(0, edge)
	var sides [4]Rect
	if width == 0 {
		sides = [4]Rect{across.CutTop(edge, 0), across.CutBottom(edge, 0), upright}
	} else {
		sides = [4]Rect{
			across.CutTop(width, 0), across.CutBottom(width, 0),
			upright.CutLeft(width, 0), upright.CutRight(width, 0),
		}
	}
	for _, side := range sides {
		c.quad(side, plain, colour, colour)
	}
}

func ring(radius int, width float64) image.Image {
	picture := image.NewNRGBA(image.Rect(-radius, -radius, radius, radius))
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			depth := float64(radius) - math.Hypot(float64(x)+0.5, float64(y)+0.5)
			if width > 0 {
				depth = min(depth, width-depth)
			}
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * min(max(depth+0.5, 0), 1))})
		}
	}
	return picture
}

func (c *Canvas) sprite(key spriteKey, paint func() image.Image) image.Rectangle {
	s, ok := c.Atlas.sprites[key]
	if !ok {
		s = c.Atlas.keep(key, sprite{place: c.Atlas.add(paint())})
	}
	return s.place
}

// Picture fills a square with a picture that is known by a name and a number. Paint is asked for it
// once, with its edge in pixels; one of another size is stretched.
func (c *Canvas) Picture(r Rect, name string, number int32, tint Colour, paint func(edge int) image.Image) {
	if edge := c.pixel(r.W); c.Shows(r) {
		place := c.sprite(spriteKey{name, number, int(edge)}, func() image.Image { return paint(int(edge)) })
		c.quad(Rect{c.pixel(r.X), c.pixel(r.Y), edge, edge}, place, tint, tint)
	}
}

// Forget empties the atlas before the next pass. Call it when a picture's name comes to mean another picture.
func (c *Canvas) Forget() { c.Atlas.full = true }
