package ui

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// fonts is the Go fonts, which have accents, Greek and Cyrillic, at each size in use.
type fonts struct{ faces map[spriteKey]font.Face }

var fontFiles = map[string][]byte{"medium": gomedium.TTF, "bold": gobold.TTF}

func (f *fonts) face(name string, size int) font.Face {
	key := spriteKey{name: name, size: size}
	if f.faces[key] == nil {
		parsed, err := opentype.Parse(fontFiles[name])
		if err == nil {
			options := &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}
			f.faces[key], err = opentype.NewFace(parsed, options)
		}
		if err != nil {
			panic(err) // the fonts are part of the program
		}
	}
	return f.faces[key]
}

func (c *Canvas) glyph(r rune, style Style) sprite {
	key := spriteKey{"medium", r, int(c.pixel(style.Size))}
	if style.Bold {
		key.name = "bold"
	}
	if s, ok := c.Atlas.sprites[key]; ok {
		return s
	}
	bounds, mask, at, advance, _ := c.fonts.face(key.name, key.size).Glyph(fixed.Point26_6{}, r)
	picture := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			_, _, _, cover := mask.At(at.X+x, at.Y+y).RGBA()
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(cover >> 8)})
		}
	}
	return c.Atlas.keep(key, sprite{c.Atlas.add(picture), bounds.Min, float32(advance.Round())})
}

func (c *Canvas) advance(r rune, style Style) float32 { return c.glyph(r, style).advance / c.scale }

// Measure returns the width of a line.
func (c *Canvas) Measure(text string, style Style) (width float32) {
	for _, r := range norm.NFC.String(text) {
		width += c.advance(r, style)
	}
	return width
}

// Text draws a line halfway down a rectangle. One that is too long ends in an ellipsis.
func (c *Canvas) Text(r Rect, text string, style Style) {
	if !c.Shows(r) {
		return
	}
	text = norm.NFC.String(text) // the fonts have no combining accents
	c.Words = append(c.Words, text)
	width := c.Measure(text, style)
	if width > r.W+0.5 {
		width = c.advance('…', style)
		for i, char := range text {
			if width+c.advance(char, style) > r.W {
				text = text[:i] + "…"
				break
			}
			width += c.advance(char, style)
		}
	}
	const capHeight = 0.72
	x := c.pixel(r.X + (r.W-width)*float32(style.Align))
	baseline := c.pixel(r.Y + (r.H+capHeight*style.Size)/2)
	if drop := max(c.pixel(style.Size/16), 1); style.Shadow {
		c.run(x+drop, baseline+drop, text, style.In(Black.Faded(0.6*style.Colour[3])))
	}
	c.run(x, baseline, text, style)
}

func (c *Canvas) run(x, baseline float32, text string, style Style) {
	for _, r := range text {
		g := c.glyph(r, style)
		size := g.place.Size()
		to := Rect{x + float32(g.offset.X), baseline + float32(g.offset.Y), float32(size.X), float32(size.Y)}
		c.quad(to, g.place, style.Colour, style.Colour)
		x += g.advance
	}
}

// Wrap breaks text into lines of at most a width: at its newlines, and at spaces where it can.
func (c *Canvas) Wrap(text string, width float32, style Style) (lines []string) {
	for line := range strings.SplitSeq(norm.NFC.String(text), "\n") {
		start, space, used := 0, 0, float32(0)
		for i, r := range line {
			used += c.advance(r, style)
			if r == ' ' {
				space = i + 1
				continue
			}
			// After a break at a space, the word that moved down may itself be too wide.
			for used > width && i > start {
				if space <= start {
					space = i
				}
				lines = append(lines, strings.TrimRight(line[start:space], " "))
				start = space
				used = c.Measure(line[start:i], style) + c.advance(r, style)
			}
		}
		lines = append(lines, line[start:])
	}
	return lines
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
