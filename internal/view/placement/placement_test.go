package placement

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

func at(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func TestWindowGoesWhereItWasOrWhereThereIsRoom(t *testing.T) {
	// A 1080p monitor with a task bar, and a larger one to its left.
	primary, left := at(0, 0, 1920, 1040), at(-2560, 0, 2560, 1440)
	one, two := []image.Rectangle{primary}, []image.Rectangle{primary, left}
	hd, none := image.Pt(1280, 720), image.Rectangle{}
	for name, c := range map[string]struct {
		areas      []image.Rectangle
		usual      image.Point
		last, want image.Rectangle
	}{
		"first":                 {two, hd, none, at(320, 180, 1280, 720)},
		"first at 150%":         {one, image.Pt(1920, 1080), none, at(160, 90, 1600, 900)},
		"as it was":             {two, hd, at(-2000, 300, 1500, 1100), at(-2000, 300, 1500, 1100)},
		"its monitor has gone":  {one, hd, at(-2000, 300, 1500, 1100), at(210, 40, 1500, 1000)},
		"mostly on the second":  {two, hd, at(-700, 100, 800, 600), at(-800, 100, 800, 600)},
		"title above the top":   {one, hd, at(50, 0, 800, 600), at(50, 40, 800, 600)},
		"too small to find":     {one, hd, at(50, 50, 1, 1), at(320, 180, 1280, 720)},
		"no monitor has a size": {[]image.Rectangle{none}, hd, at(9, 9, 800, 600), at(0, 0, 1280, 720)},
	} {
		if got := (Desktop{c.areas, Frame{Top: 40}}).Fit(c.last, c.usual); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWindowIsAlwaysInsideAWorkAreaAndStaysThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		place, edge := rapid.IntRange(-5000, 5000), rapid.IntRange(480, 4000)
		draw := func() image.Rectangle {
			return at(place.Draw(t, "x"), place.Draw(t, "y"), edge.Draw(t, "width"), edge.Draw(t, "height"))
		}
		d := Desktop{[]image.Rectangle{draw(), draw()}, Frame{4, 30, 4, 4}}
		got := d.Fit(draw(), image.Pt(1920, 1080))
		framed := image.Rect(got.Min.X-4, got.Min.Y-30, got.Max.X+4, got.Max.Y+4)
		if !framed.In(d.WorkAreas[0]) && !framed.In(d.WorkAreas[1]) {
			t.Fatalf("%v is in neither of %v", framed, d.WorkAreas)
		}
		if again := d.Fit(got, image.Pt(1920, 1080)); again != got {
			t.Fatalf("%v moved to %v", got, again)
		}
	})
}

func TestPlaceIsRememberedAndADamagedFileIsForgotten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "window.txt")
	want := Place{Bounds: at(-2000, 30, 800, 600), Maximised: true}
	if err := Save(path, want); err != nil || Load(path) != want {
		t.Errorf("got %v, %v", Load(path), err)
	}
	for _, text := range []string{"", "800x600 at", "800x600 at 99999999999,0 maximised false\n"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil || Load(path) != (Place{}) {
			t.Errorf("%q gives %v, %v", text, Load(path), err)
		}
	}
}
