package thumbnail

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

var red = color.RGBA{255, 0, 0, 255}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorld(t *testing.T, recipe terrain.Recipe) string {
	dir := t.TempDir()
	world, err := store.Open(dir, recipe)
	check(t, err)
	check(t, world.Close())
	return dir
}

func pictureOf(t *testing.T, dir string) image.Image {
	t.Helper()
	rt := runtime.New(runtime.Config{})
	picture, err := Of(t.Context(), rt, dir)
	check(t, rt.Close())
	check(t, err)
	if size := picture.Bounds().Size(); size != image.Pt(Width, Height) {
		t.Fatalf("it is %v", size)
	}
	return picture
}

func TestSavedViewIsCroppedToItsMiddle(t *testing.T) {
	for _, size := range []image.Point{{1000, 360}, {640, 800}} {
		dir, view := t.TempDir(), image.NewRGBA(image.Rectangle{Max: size})
		middle := image.Rect(-320, -180, 320, 180).Add(size.Div(2))
		draw.Draw(view, middle, image.NewUniform(red), image.Point{}, draw.Src)
		check(t, Save(dir, view))
		if got := pictureOf(t, dir); got.At(0, 0) != red || got.At(Width-1, Height-1) != red {
			t.Errorf("a view of %v has %v in its corner", size, got.At(0, 0))
		}
	}
}

func TestWorldWithNoViewGetsAMapOfItsOwnLand(t *testing.T) {
	dir := newWorld(t, terrain.Recipe{Seed: "1"})
	played := store.LastOpened(dir)
	if reflect.DeepEqual(pictureOf(t, dir), pictureOf(t, newWorld(t, terrain.Recipe{Seed: "2"}))) {
		t.Error("two seeds have the same map")
	}
	if !store.LastOpened(dir).Equal(played) {
		t.Error("drawing the map counted as playing")
	}
}

func TestBadFileGivesWayToTheMap(t *testing.T) {
	dir := newWorld(t, terrain.Recipe{Generator: "flat"})
	path, want := filepath.Join(dir, File), pictureOf(t, dir)
	encode := func(width, height int) []byte {
		var data bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.NoCompression}
		check(t, encoder.Encode(&data, image.NewNRGBA(image.Rect(0, 0, width, height))))
		return data.Bytes()
	}
	for name, data := range map[string][]byte{
		"empty": nil, "text": []byte("hello"), "cut short": encode(64, 64)[:500],
		"too wide": encode(maxEdge+1, 1), "too many bytes": encode(1100, 1100),
	} {
		check(t, os.WriteFile(path, data, 0o600))
		if !reflect.DeepEqual(pictureOf(t, dir), want) {
			t.Errorf("a file that is %s was shown", name)
		}
	}
}

func TestSavingDoesNotFollowALink(t *testing.T) {
	dir, other := t.TempDir(), filepath.Join(t.TempDir(), "notes.txt")
	check(t, os.WriteFile(other, []byte("mine"), 0o600))
	if err := os.Symlink(other, filepath.Join(dir, File)); err != nil {
		t.Skip("links are not permitted here:", err)
	}
	check(t, Save(dir, image.NewRGBA(image.Rect(0, 0, 1, 1))))
	if text, _ := os.ReadFile(other); string(text) != "mine" {
		t.Error("the file that the link led to was replaced")
	}
}
