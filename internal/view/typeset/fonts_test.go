package typeset

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/fontscan"
)

var body = Style{Size: 16}

// testFamilies is the fonts that scripts/packages installs for the tests.
var testFamilies = []string{"dejavusans", "wenquanyimicrohei", "lohitdevanagari", "loma"}

// newSetter returns a setter on a system that has only the test fonts.
func newSetter(t testing.TB) *Setter {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	index := slices.DeleteFunc(scanSystem(), func(f fontscan.Footprint) bool {
		return !slices.Contains(testFamilies, f.Family)
	})
	for _, family := range testFamilies {
		if !slices.ContainsFunc(index, func(f fontscan.Footprint) bool { return f.Family == family }) {
			t.Skipf("the font %s is not installed; run: scripts/packages test", family)
		}
	}
	s := NewSetter()
	s.fonts.system.scan = func() []fontscan.Footprint { return index }
	return s
}

// final lays text out once its fonts have come.
func (s *Setter) final(text string) *Line {
	for s.Line(text, body).provisional {
		s.Wait()
	}
	return s.Line(text, body)
}

func (l *Line) boxes() (count int) {
	for _, glyph := range l.Glyphs {
		if glyph.id == missing {
			count++
		}
	}
	return count
}

func TestEveryScriptIsDrawnWithItsOwnGlyphs(t *testing.T) {
	s := newSetter(t)
	for _, text := range []string{"你好，世界", "こんにちは", "안녕하세요", "مرحبا", "שלום", "नमस्ते", "สวัสดี", "Việt"} {
		line := s.final(text)
		if len(line.Glyphs) == 0 || line.boxes() > 0 {
			t.Errorf("%s has %d glyphs, and %d are boxes", text, len(line.Glyphs), line.boxes())
		}
		for _, glyph := range line.Glyphs {
			if !slices.ContainsFunc(glyph.Paint().Pix, func(cover uint8) bool { return cover > 0 }) {
				t.Errorf("%s has a glyph with no ink", text)
			}
		}
	}
}

func TestTextIsLaidOutWhileTheSearchIsStuckAndAgainAfterIt(t *testing.T) {
	s, release := newSetter(t), make(chan struct{})
	scan := s.fonts.system.scan
	s.fonts.system.scan = func() []fontscan.Footprint {
		<-release
		return scan()
	}
	const text = "a世界世界"
	for range 3 {
		s.Update()
		if glyphs := s.Line(text, body).Glyphs; len(glyphs) != 1 {
			t.Fatalf("there are %d glyphs, and only the Latin letter has a font", len(glyphs))
		}
		s.Wrap(text, 65, body)
	}
	close(release)
	s.Wait()
	if line := s.Line(text, body); len(line.Glyphs) != 5 || line.boxes() > 0 {
		t.Errorf("there are %d glyphs, and %d are boxes", len(line.Glyphs), line.boxes())
	}
	if rows := s.Wrap(text, 65, body); !slices.Equal(rows, []string{"a世界世", "界"}) {
		t.Errorf("the rows are %q", rows)
	}
}

func TestLatinGreekAndCyrillicStartNoSearch(t *testing.T) {
	s := NewSetter()
	s.Line("Cafe\u0301, κόσμος, мир…", body)
	s.Update()
	if s.fonts.searching {
		t.Error("the system's fonts are being searched")
	}
}

func TestCharacterThatNoFontHasIsABoxAndIsSoughtOnce(t *testing.T) {
	s := newSetter(t)
	if boxes := s.final("\U00012000").boxes(); boxes != 1 {
		t.Errorf("there are %d boxes", boxes)
	}
	if s.Line("again \U00012000", body).provisional {
		t.Error("it is sought again")
	}
}

func TestScanThatPanicsLeavesBoxes(t *testing.T) {
	s := NewSetter()
	s.fonts.system.scan = func() []fontscan.Footprint { panic("a damaged font") }
	if boxes := s.final("a世").boxes(); boxes != 1 {
		t.Errorf("there are %d boxes", boxes)
	}
}

func TestFontOverTheBudgetIsNotLoaded(t *testing.T) {
	s := newSetter(t)
	s.fonts.system.room = 1 << 20
	if chinese, thai := s.final("世").boxes(), s.final("ส").boxes(); chinese != 1 || thai != 0 {
		t.Errorf("there are %d boxes for the large font, and %d for the small one", chinese, thai)
	}
}

func TestFloodOfNewCharactersIsSoughtInParts(t *testing.T) {
	s := newSetter(t)
	var flood []rune
	for char := range rune(3 * maxWanted) {
		flood = append(flood, 0x20000+char)
	}
	s.Line(string(flood), body)
	if wanted := len(s.fonts.wanted); wanted != maxWanted {
		t.Errorf("%d characters are wanted at once", wanted)
	}
	if glyphs := len(s.final(string(flood)).Glyphs); glyphs != len(flood) {
		t.Errorf("there are %d glyphs in the end", glyphs)
	}
}

func TestCacheKeepsWhatIsUsedAndForgetsTheRest(t *testing.T) {
	s := NewSetter()
	kept := s.Line("kept", body)
	for i := range 2000 {
		s.Line(strconv.Itoa(i)+strings.Repeat("x", 200), body)
		if s.Line("kept", body) != kept {
			t.Fatal("a line that is in use was laid out again")
		}
	}
	if held := len(s.lines.newer) + len(s.lines.older); held > 2*linesBudget/200 {
		t.Errorf("%d lines are held", held)
	}
}
