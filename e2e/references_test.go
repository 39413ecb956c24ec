package e2e

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"
)

// references is the views that are held to the small pictures in testdata/pictures.
var references = []struct {
	name, flags string
	commands    []string
}{
	{name: "sunset", flags: "--view 8192 --at 4300,30,-1200 --look 272,-3 --time 17:35"},
	{name: "shore", flags: "--view 1024 --at 1730,5,1900 --look 215,-12 --time 09:00 --quality medium"},
	{name: "dive", flags: "--view 128 --at 1745,-3,1900 --look 235,4 --time 13:00"},
	{
		name: "tower", flags: "--view 2048 --at -2800,150,-850 --look 0,-38 --time 16:00 --quality low",
		commands: []string{"fill -2920 10 -1020 -2890 130 -990 brick"},
	},
	{
		name: "cave", flags: "--view 64 --at -4232,21,376 --look 60,-5 --time 12:00",
		commands: []string{"fill -4234 20 364 -4216 25 378 air", "setblock -4226 21 372 lamp"},
	},
}

func TestPicturesAreLikeTheirReferences(t *testing.T) {
	display(t)
	for _, r := range references {
		dir := t.TempDir()
		server, address := serve(t, filepath.Join(dir, "world"), "--seed", "42", "--generator-version", "1")
		for _, command := range r.commands {
			if answer := server.ask(command); !strings.HasPrefix(answer, "ok") {
				t.Fatalf("%s: %s", command, answer)
			}
		}
		path, reference := filepath.Join(dir, "shot.png"), filepath.Join("testdata", "pictures", r.name+".png")
		args := strings.Fields("join --detail 8 --size 384x216 --no-hud " + r.flags)
		start(t, "terrace", append(args, "--screenshot", path, address)...).finish()
		got := shrunk(picture(t, path), 2)
		if os.Getenv("UPDATE") != "" {
			file, err := os.Create(reference)
			check(t, err)
			check(t, png.Encode(file, got))
			check(t, file.Close())
		}
		// Creatures move, and drivers round differently, so patches are compared and not pixels.
		const patch, mostMean, mostWorst = 8, 1.5, 20
		mean, worst := difference(shrunk(got, patch), shrunk(picture(t, reference), patch))
		t.Logf("%s differs by %.1f on average, and by %d at worst", r.name, mean, worst)
		if mean > mostMean || worst > mostWorst {
			t.Errorf("%s is unlike its reference. If that is intended, run the test with UPDATE=1, and look.", r.name)
		}
	}
}

func shrunk(from image.Image, by int) *image.RGBA {
	to := image.NewRGBA(image.Rectangle{Max: from.Bounds().Size().Div(by)})
	draw.BiLinear.Scale(to, to.Rect, from, from.Bounds(), draw.Src, nil)
	return to
}

// difference compares the colours of two pictures of one size, out of 255.
func difference(a, b *image.RGBA) (mean float64, worst int) {
	for i := range a.Pix {
		apart := max(int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
		mean += float64(apart)
		worst = max(worst, apart)
	}
	return mean / float64(len(a.Pix)*3/4), worst
}
