// Package lettering paints the text of signs, and finds where on a sign it goes.
//
//	if lettering.Ready(setter, text) {
//		upload(lettering.Paint(setter, text).Pix)
//	}
//	board := lettering.BoardOf(sign, eyeInBlock)
package lettering

import (
	"image"
	"image/draw"
	"slices"
	"strings"

	"terrace.example/terrace/internal/view/typeset"
)

// A sheet is a square of Edge pixels. Its upper half has the text. Below that are Levels − 1 copies at its left edge,
// each half the size of the one above, which shaders/figure.glsl uses from further away.
const (
	Edge   = 256
	Levels = 5
)

const (
	// The text keeps within the margin, so that no copy bleeds into the next.
	margin                = 4
	textWidth, textHeight = Edge - 2*margin, Edge/2 - 2*margin
	// Text is as large as fits, in pixels to an em. Lines are broken only if they would be smaller than unbrokenSize.
	largestSize, unbrokenSize, smallestSize = 44, 20, 8
)

func styleOf(size int) typeset.Style { return typeset.Style{Size: size, Bold: true} }

func leading(size int) int { return size * 6 / 5 }

// Ready reports whether the fonts for a text have been found. Asking starts the search.
func Ready(setter *typeset.Setter, text string) bool {
	ready := true
	for line := range strings.SplitSeq(text, "\n") {
		if setter.Line(line, styleOf(largestSize)).Provisional() {
			ready = false
		}
	}
	return ready
}

// fit returns the largest size at which a text fits, and its rows at that size.
func fit(setter *typeset.Setter, text string) (rows []string, size int) {
	rows = strings.Split(text, "\n")
	widest := 1
	for _, row := range rows {
		widest = max(widest, setter.Line(row, styleOf(largestSize)).Width)
	}
	size = min(largestSize, largestSize*textWidth/widest)
	for len(rows)*leading(size) > textHeight {
		size--
	}
	if size >= unbrokenSize {
		return rows, size
	}
	for size = unbrokenSize + 4; ; size -= 2 {
		rows = setter.Wrap(text, textWidth, styleOf(size))
		if len(rows)*leading(size) <= textHeight || size <= smallestSize {
			return slices.Clone(rows), size
		}
	}
}

// Paint returns a sheet that says how much ink each pixel has. Each line is centred.
func Paint(setter *typeset.Setter, text string) *image.Alpha {
	sheet := image.NewAlpha(image.Rect(0, 0, Edge, Edge))
	inside := image.Rect(margin/2, margin/2, Edge-margin/2, Edge/2-margin/2)
	rows, size := fit(setter, text)
	top := (Edge/2 - len(rows)*leading(size)) / 2
	for i, row := range rows {
		line := setter.Line(row, styleOf(size))
		start := image.Pt((Edge-line.Width)/2, top+i*leading(size)+size*19/20)
		for _, glyph := range line.Glyphs {
			cover, origin := glyph.Paint(), start.Add(image.Pt(int(glyph.X), int(glyph.Y)))
			to := cover.Rect.Add(origin).Intersect(inside)
			draw.Draw(sheet, to, cover, to.Min.Sub(origin), draw.Over)
		}
	}
	for level := 1; level < Levels; level++ {
		shrink(sheet, level)
	}
	return sheet
}

// shrink makes one of a sheet's copies from the one above it.
func shrink(sheet *image.Alpha, level int) {
	from, to := Edge-Edge>>(level-1), Edge-Edge>>level
	for y := range Edge / 2 >> level {
		upper, lower := sheet.Pix[(from+2*y)*Edge:], sheet.Pix[(from+2*y+1)*Edge:]
		for x := range Edge >> level {
			sum := int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1])
			sheet.Pix[(to+y)*Edge+x] = uint8(sum / 4)
		}
	}
}
