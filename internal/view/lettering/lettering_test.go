package lettering

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/typeset"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

var fullest = strings.Repeat("\n"+strings.Repeat("W", contents.SignLineRunes), contents.SignLines)[1:]

func TestAnyTextFitsAndShortLinesStayWhole(t *testing.T) {
	setter := typeset.NewSetter()
	for _, c := range []struct {
		text        string
		rows, least int
	}{
		{"Inn", 1, largestSize},
		{"Welcome to the\nold bakery\n\nopen at nine", 4, unbrokenSize},
		{"Please shut the gate, as the sheep get out", 2, unbrokenSize},
		{fullest, 8, smallestSize},
	} {
		rows, size := fit(setter, c.text)
		if len(rows) != c.rows || size < c.least || len(rows)*leading(size) > textHeight {
			t.Errorf("%q is %d rows at size %d", c.text, len(rows), size)
		}
		for _, row := range rows {
			if width := setter.Line(row, styleOf(size)).Width; width > textWidth {
				t.Errorf("%q is %d wide", row, width)
			}
		}
	}
}

func inkIn(sheet *image.Alpha, part image.Rectangle) (ink int) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			ink += int(sheet.AlphaAt(x, y).A)
		}
	}
	return ink
}

func TestEachCopyOfASheetHasAQuarterOfTheInk(t *testing.T) {
	sheet := Paint(typeset.NewSetter(), "Bakery")
	whole := inkIn(sheet, image.Rect(0, 0, Edge, Edge/2))
	for level := range Levels {
		ink := inkIn(sheet, image.Rect(0, Edge-Edge>>level, Edge>>level, Edge-Edge>>(level+1))) << (2 * level)
		if ink < whole*9/10 || ink > whole || ink == 0 {
			t.Errorf("copy %d has %d of %d", level, ink, whole)
		}
	}
}

func TestBoardFacesItsReaderAndReadsFromTheirLeft(t *testing.T) {
	middle := mgl32.Vec3{0.5, 0.5, 0.5}
	sign, _ := terrain.BlockNamed("sign")
	for state := range sign.States() {
		x, z := state.Info().Facing.Step()
		for _, way := range []float32{3, -3} {
			out := mgl32.Vec3{float32(x), 0, float32(z)}.Mul(way)
			b := BoardOf(state, middle.Add(out))
			if b.Back != (way < 0) || b.Down.Cross(b.Across).Dot(out) <= 0 || b.Down[1] >= 0 {
				t.Errorf("%v from %v: %+v", state, out, b)
			}
			box := state.Info().Boxes[0]
			if top := b.Corner[1] * 16; top > float32(box.Max[1]) || top+b.Down[1]*16 < float32(box.Min[1]) {
				t.Errorf("the text of %v leaves its board: %+v", state, b)
			}
		}
	}
}

func BenchmarkPaint(b *testing.B) {
	for name, text := range map[string]string{"usual": "Welcome to the\nold bakery", "fullest": fullest} {
		b.Run(name, func(b *testing.B) {
			setter := typeset.NewSetter()
			for b.Loop() {
				Paint(setter, text)
			}
		})
	}
}
