package ui

import (
	"image"
	"image/color"
	"slices"

	"terrace.example/terrace/internal/view/typeset"
)

// glyphsPerPass bounds the glyphs of the system's fonts that one pass paints. The rest of a flood of new characters
// appears over the next few frames, and holds none of them up.
const glyphsPerPass = 48

func (c *Canvas) font(style Style) typeset.Style {
	return typeset.Style{Size: int(c.pixel(style.Size)), Bold: style.Bold}
}

func (c *Canvas) line(text string, style Style) *typeset.Line {
	return c.setter.Line(text, c.font(style))
}

func (c *Canvas) points(pixels int) float32 { return float32(pixels) / c.scale }

// room returns the whole pixels that fit in a width.
func (c *Canvas) room(width float32) int {
	pixels := int(c.pixel(width))
	if c.points(pixels) > width {
		pixels--
	}
	return pixels
}

// Measure returns the width of a line.
func (c *Canvas) Measure(text string, style Style) (width float32) {
	return c.points(c.line(text, style).Width)
}

// Text draws a line halfway down a rectangle. One that is too long ends in an ellipsis.
func (c *Canvas) Text(r Rect, text string, style Style) {
	if !c.Shows(r) {
		return
	}
	line := c.line(text, style)
	c.Words = append(c.Words, line.Text)
	if c.points(line.Width) > r.W+0.5 {
		line = c.setter.Shorten(text, c.room(r.W), c.font(style))
	}
	const capHeight = 0.72
	x := c.pixel(r.X + (r.W-c.points(line.Width))*float32(style.Align))
	baseline := c.pixel(r.Y + (r.H+capHeight*style.Size)/2)
	// The system's fonts have glyphs of any size, and marks that stack, so those are confined to the line.
	strip := c.pixels(r.Centre(r.W+style.Size/2, style.Leading()))
	baseline -= c.lift(line, baseline, strip)
	if drop := max(c.pixel(style.Size/16), 1); style.Shadow {
		c.glyphs(line, x+drop, baseline+drop, strip, Black.Faded(0.6*style.Colour[3]))
	}
	c.glyphs(line, x, baseline, strip, style.Colour)
}

// lift returns the pixels by which a line must rise to keep its lowest strokes in its strip, as far as there is room
// above. Arabic hangs lower than Latin, and a letter that loses its dots is another letter.
func (c *Canvas) lift(line *typeset.Line, baseline float32, strip Rect) float32 {
	if !slices.ContainsFunc(line.Glyphs, func(g typeset.Glyph) bool { return !g.BuiltIn() }) {
		return 0
	}
	var top, bottom int
	for _, glyph := range line.Glyphs {
		s := c.glyph(glyph.Shape)
		y := int(glyph.Y) + s.offset.Y
		top, bottom = min(top, y), max(bottom, y+s.place.Dy())
	}
	overhang, headroom := baseline+float32(bottom)-strip.Bottom(), baseline+float32(top)-strip.Y
	return max(min(overhang, headroom), 0)
}

// glyphs draws a line from a pixel on its baseline.
func (c *Canvas) glyphs(line *typeset.Line, x, baseline float32, strip Rect, colour Colour) {
	outer := c.clip
	confined := outer.intersect(strip)
	for _, glyph := range line.Glyphs {
		c.clip = confined
		if glyph.BuiltIn() {
			c.clip = outer
		}
		s := c.glyph(glyph.Shape)
		corner := s.offset.Add(image.Pt(int(glyph.X), int(glyph.Y)))
		to := Rect{x + float32(corner.X), baseline + float32(corner.Y), float32(s.place.Dx()), float32(s.place.Dy())}
		c.quad(to, s.place, colour, colour)
	}
	c.clip = outer
}

// glyph returns a shape's sprite, which is empty if it has to wait for a later pass.
func (c *Canvas) glyph(shape typeset.Shape) sprite {
	if s, ok := c.Atlas.glyphs[shape]; ok {
		return s
	}
	if !shape.BuiltIn() {
		if c.painted == glyphsPerPass {
			return sprite{}
		}
		c.painted++
	}
	cover := shape.Paint()
	picture := image.NewNRGBA(cover.Rect)
	for y := cover.Rect.Min.Y; y < cover.Rect.Max.Y; y++ {
		for x := cover.Rect.Min.X; x < cover.Rect.Max.X; x++ {
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, cover.AlphaAt(x, y).A})
		}
	}
	return c.Atlas.keepGlyph(shape, sprite{c.Atlas.add(picture), cover.Rect.Min})
}

// Wrap breaks text into lines of at most a width: at its newlines, and between words where it can.
func (c *Canvas) Wrap(text string, width float32, style Style) (lines []string) {
	return slices.Clone(c.setter.Wrap(text, c.room(width), c.font(style)))
}

// Height returns the height of a [Canvas.Paragraph] of a width.
func (c *Canvas) Height(text string, width float32, style Style) float32 {
	return float32(len(c.Wrap(text, width, style))) * style.Leading()
}

// Paragraph draws wrapped text, and cuts it and a [Gap] off the top of a rectangle.
func (c *Canvas) Paragraph(r *Rect, text string, style Style) {
	for _, line := range c.Wrap(text, r.W, style) {
		c.Text(r.CutTop(style.Leading(), 0), line, style)
	}
	r.CutTop(0, Gap)
}

// Tag draws a line on a dark strip whose top is at y, and that lies about x as the style aligns it.
func (c *Canvas) Tag(x, y float32, text string, style Style) {
	const padding = 7
	width := c.Measure(text, style) + 2*padding
	strip := Rect{x - width*float32(style.Align), y, width, style.Leading()}
	c.Fill(strip, Shade.Faded(style.Colour[3]))
	c.Text(strip.Inset(padding, 0), text, style)
}
