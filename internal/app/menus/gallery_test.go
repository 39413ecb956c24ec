package menus

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"testing"

	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/thumbnail"
	"terrace.example/terrace/internal/app/ui"
)

// pink is the colour of what the window photographs. Nothing else in the interface has it.
var pink = color.NRGBA{255, 0, 200, 255}

func pinkView() image.Image {
	view := image.NewNRGBA(image.Rect(0, 0, 64, 36))
	draw.Draw(view, view.Rect, image.NewUniform(pink), image.Point{}, draw.Src)
	return view
}

// showsColour reports whether a picture that is on screen has a colour in its middle.
func (r *rig) showsColour(matches func(color.NRGBA) bool) bool {
	const cornersPerQuad = 6
	canvas := &r.app.UI.Canvas
	for i := 0; i < len(canvas.Vertices); i += cornersPerQuad {
		first, last := canvas.Vertices[i], canvas.Vertices[i+cornersPerQuad-1]
		if matches(canvas.Atlas.Image.NRGBAAt(int(first.U+last.U)/2, int(first.V+last.V)/2)) {
			return true
		}
	}
	return false
}

func TestListShowsAMapUntilTheWorldIsPlayedAndThenTheView(t *testing.T) {
	r := newRig(t, Config{})
	r.Photo = pinkView()
	world, err := launch.CreateWorld(r.app.config.Files.Worlds, launch.World{Mode: "creative", Generator: "flat"})
	check(t, err)
	r.Choose("Play")
	grass := func(c color.NRGBA) bool { return c.G > c.R && c.G > c.B }
	r.Until("showed the map", func() bool { return r.showsColour(grass) })
	r.Choose(world.Dir)
	r.playing()
	r.app.MoveMouse(0, 700) // at the feet
	r.Press(ui.Escape)
	if len(r.Photographed) > 0 {
		t.Error("a picture was taken during play")
	}
	r.Choose("Save and quit to the main menu")
	r.Choose("Play")
	r.Until("showed the view", func() bool { return r.showsColour(func(c color.NRGBA) bool { return c == pink }) })
	if sight := r.Photographed[0]; !sight.Bare || sight.Pitch != lowestPitch {
		t.Errorf("it was taken from %+v", sight)
	}
}

func TestClosingSavesThePictureButAScreenshotDoesNot(t *testing.T) {
	for _, unattended := range []bool{false, true} {
		plan := flat(t, "creative")
		r := newRig(t, Config{First: plan, Shot: hud.Shot{Unattended: unattended}})
		r.Photo = pinkView()
		r.playing()
		check(t, r.close())
		_, missing := os.Stat(filepath.Join(plan.(launch.Solo).World, thumbnail.File))
		if (missing != nil) != unattended {
			t.Errorf("when unattended is %v, looking for the picture gives %v", unattended, missing)
		}
	}
}
