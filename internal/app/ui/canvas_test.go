package ui

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// drawnWithin checks that something was drawn, and nothing outside a rectangle of pixels.
func (r *rig) drawnWithin(bounds Rect) {
	r.t.Helper()
	if len(r.Vertices) == 0 {
		r.t.Error("nothing was drawn")
	}
	for _, v := range r.Vertices {
		if v.X < bounds.X || v.X > bounds.Right() || v.Y < bounds.Y || v.Y > bounds.Bottom() {
			r.t.Fatalf("a vertex at %g, %g is outside %v", v.X, v.Y, bounds)
		}
	}
}

func TestCutsShareARectangleOut(t *testing.T) {
	r := Rect{10, 20, 300, 200}
	equal(t, "the top", r.CutTop(30, 5), Rect{10, 20, 300, 30})
	equal(t, "the bottom", r.CutBottom(40, 5), Rect{10, 180, 300, 40})
	equal(t, "the left", r.CutLeft(50, 10), Rect{10, 55, 50, 120})
	equal(t, "the right", r.CutRight(30, 2), Rect{280, 55, 30, 120})
	equal(t, "the rest", r, Rect{70, 55, 208, 120})
	equal(t, "its second half", r.Part(1, 2), Rect{178, 55, 100, 120})
	equal(t, "its sixth tile of four across", r.Tile(5, 4), Rect{122, 107, 52, 52})
	equal(t, "its middle", r.Centre(8, 20), Rect{170, 105, 8, 20})
	equal(t, "containing its top left", r.Contains(r.X, r.Y), true)
	equal(t, "containing its right edge", r.Contains(r.Right(), r.Y), false)
}

func TestAnyWindowHasRoomForEveryScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c Canvas
		width, height := rapid.IntRange(180, 8000).Draw(t, "width"), rapid.IntRange(120, 5000).Draw(t, "height")
		c.Resize(width, height, rapid.Float32Range(0.6, 1.4).Draw(t, "zoom"))
		if room := c.Bounds(); room.W < leastWidth || room.H < leastHeight {
			t.Fatalf("there is only %v", room)
		}
	})
}

func TestEdgesFallOnWholePixels(t *testing.T) {
	r := newRig(t)
	r.Resize(1500, 1000, 1)
	r.screen = func() { r.Tag(r.Panel(Rect{10.3, 20.7, 99.9, 50.1}).X, 33.3, "é", Heading) }
	r.draw()
	for _, v := range r.Vertices {
		if v.X != float32(int(v.X)) || v.Y != float32(int(v.Y)) {
			t.Fatalf("a vertex is at %g, %g", v.X, v.Y)
		}
	}
}

func TestWrappingKeepsEveryLetterWithinTheWidth(t *testing.T) {
	r := newRig(t)
	r.draw()
	letters := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("iWéЖ  \n"))).Draw(t, "text")
		width := rapid.Float32Range(20, 200).Draw(t, "width")
		lines := r.Wrap(text, width, Body)
		for _, line := range lines {
			if r.Measure(strings.TrimRight(line, " "), Body) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if letters(strings.Join(lines, "")) != letters(text) {
			t.Fatalf("the lines are %q", lines)
		}
	})
}

func TestParagraphBreaksAtSpacesAndTakesItsHeight(t *testing.T) {
	r := newRig(t)
	r.draw()
	const text = "one two three\nfour"
	room := Rect{0, 0, r.Measure("one two th", Body), 500}
	r.Paragraph(&room, text, Body)
	equal(t, "the lines", strings.Join(r.Words, "/"), "one two/three/four")
	equal(t, "the top of what is left", room.Y, r.Height(text, room.W, Body)+Gap)
}

func TestTextIsAlignedAndCutShortWithinItsRectangle(t *testing.T) {
	r, line := newRig(t), Rect{100, 100, 200, 30}
	for _, c := range []struct {
		text   string
		align  Align
		within Rect
	}{
		{"ab", Left, Rect{100, 100, 25, 30}},
		{"ab", Middle, Rect{187, 100, 26, 30}},
		{"ab", Right, Rect{275, 100, 25, 30}},
		{strings.Repeat("long ", 40), Right, line},
	} {
		r.Pass(Event{}, func() { r.Text(line, c.text, Body.At(c.align)) })
		r.drawnWithin(c.within)
	}
}

func TestTipStaysInTheWindow(t *testing.T) {
	r := newRig(t)
	r.MovePointer(1279, 719)
	r.Pass(Event{}, func() { r.Tip("In the corner") })
	equal(t, "the words", strings.Join(r.Words, ""), "In the corner")
	r.drawnWithin(r.Bounds())
}

func TestPictureIsPaintedOnceUntilForgotten(t *testing.T) {
	r, painted := newRig(t), 0
	r.screen = func() {
		r.Picture(Rect{0, 0, 32, 32}, "icon", 0, White, func(edge int) image.Image {
			painted++
			return image.NewNRGBA(image.Rect(0, 0, edge, edge))
		})
	}
	r.draw()
	r.Atlas.Dirty = image.Rectangle{}
	r.draw()
	equal(t, "how often it was painted", painted, 1)
	equal(t, "what is to be uploaded again", r.Atlas.Dirty, image.Rectangle{})
	r.Forget()
	r.draw()
	equal(t, "how often it was painted", painted, 2)
}

func TestFullAtlasStartsAgainWithNoPictureMissingFromAFrame(t *testing.T) {
	r := newRig(t)
	for number := range int32(40) {
		shade := color.NRGBA{uint8(number), 1, 2, 255}
		r.Pass(Event{}, func() {
			r.Picture(Rect{0, 0, 600, 600}, "map", number, White, func(edge int) image.Image {
				picture := image.NewNRGBA(image.Rect(0, 0, edge, edge))
				picture.SetNRGBA(0, 0, shade)
				return picture
			})
		})
		if len(r.Vertices) != 6 || r.Atlas.Image.NRGBAAt(int(r.Vertices[0].U), int(r.Vertices[0].V)) != shade {
			t.Fatalf("picture %d is not drawn", number)
		}
	}
}
