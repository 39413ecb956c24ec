package ui

import (
	"image"
	"strconv"
	"strings"
	"testing"
)

// awaitFonts returns once the system's fonts for a text have come. It skips the test if the first letter has none.
func (r *rig) awaitFonts(text string) {
	r.t.Helper()
	r.t.Setenv("XDG_CACHE_HOME", r.t.TempDir())
	r.Measure(text, Body)
	r.setter.Wait()
	if r.line(string([]rune(text)[0]), Body).Glyphs[0].BuiltIn() {
		r.t.Skip("a font is not installed; run: scripts/packages test")
	}
}

func TestPileOfMarksStaysInItsLine(t *testing.T) {
	r, line := newRig(t), Rect{100, 100, 200, Body.Leading()}
	text := "بب" + strings.Repeat("\u0651\u064d", 200) + "ก" + strings.Repeat("\u0e49", 200)
	r.awaitFonts(text)
	r.Pass(Event{}, func() { r.Text(line, text, Body) })
	r.drawnWithin(line.Inset(-4, 0))
}

func TestLowLetterRisesToKeepItsDots(t *testing.T) {
	r := newRig(t)
	r.awaitFonts("يٍ")
	r.Pass(Event{}, func() { r.Text(Rect{100, 100, 200, Body.Leading()}, "يٍ", Body) })
	for i, glyph := range r.line("يٍ", Body).Glyphs {
		drawn := r.Vertices[6*i+5].Y - r.Vertices[6*i].Y
		equal(t, "the height that is drawn", int(drawn), glyph.Paint().Rect.Dy())
	}
}

func TestFloodOfNewGlyphsIsPaintedOverSeveralFrames(t *testing.T) {
	r := newRig(t)
	var flood []rune
	for char := range rune(3 * glyphsPerPass) {
		flood = append(flood, '一'+char)
	}
	r.awaitFonts(string(flood))
	r.screen = func() { r.Paragraph(new(r.Bounds()), string(flood), Body) }
	for frame := 1; frame <= 3; frame++ {
		r.draw()
		equal(t, "the glyphs that are drawn", len(r.Vertices)/6, frame*glyphsPerPass)
	}
}

func TestFieldMovesByLettersInTheDirectionOfItsText(t *testing.T) {
	left, right, home := plainKey(ArrowLeft), plainKey(ArrowRight), plainKey(Home)
	for _, c := range []struct {
		name, text string
		keys       []Event
		want       string
	}{
		{"over a letter and its vowel", "ककि", []Event{left}, "क|कि"},
		{"delete a letter and its vowel", "किक", []Event{home, plainKey(Delete)}, "|क"},
		{"erase only the vowel", "कि", []Event{plainKey(Backspace)}, "क|"},
		{"right is back in Hebrew", "\u05d0\u05d1", []Event{right}, "\u05d0|\u05d1"},
		{"left is onward in Hebrew", "\u05d0\u05d1", []Event{home, left}, "\u05d0|\u05d1"},
		{"an accent joins its letter", "e", []Event{{Kind: Typed, Char: '\u0301'}, left}, "|é"},
		{"Persian keeps its non-joiner", "\u06cc\u200c\u062e", nil, "\u06cc\u200c\u062e|"},
	} {
		r, f := newRig(t), new(Field)
		f.Set(c.text)
		r.field(f)
		r.send(c.keys...)
		r.write("|")
		equal(t, c.name, f.String(), c.want)
	}
}

func TestCaretIsReportedOnlyWhileAFieldHasTheKeyboard(t *testing.T) {
	r, f := newRig(t), new(Field)
	f.Set("ab")
	r.field(f)
	r.draw()
	equal(t, "the caret's corner", r.Caret.Min, image.Pt(110+int(r.Measure("ab", Body)), 108))
	r.Focus("")
	r.draw()
	equal(t, "the caret", r.Caret, image.Rectangle{})
}

// BenchmarkText draws a frame of chat, and of figures that change in every frame.
func BenchmarkText(b *testing.B) {
	u, frame := New(nil), 0
	u.Resize(1280, 720, 1)
	for b.Loop() {
		frame++
		u.Pass(Event{}, func() {
			for i := range 12 {
				y := float32(i) * 50
				u.Tag(600, y, "at 120.5, 64.0, -33.2, facing north, frame "+strconv.Itoa(frame*12+i), Note)
				said := strconv.Itoa(i) + strings.Repeat(" has anyone seen my pickaxe?", 3)
				for _, row := range u.Wrap(said, 560, Body) {
					u.Tag(0, y, row, Body)
				}
			}
		})
	}
}
