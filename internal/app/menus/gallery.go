package menus

import (
	"context"
	"image"
	"sync"

	"golang.org/x/image/draw"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/thumbnail"
	"terrace.example/terrace/internal/app/ui"
)

// mostPictures is how many worlds' pictures are held. That is several screens of them.
const mostPictures = 64

// gallery is the pictures of a list of worlds. It loads those that are on screen, one at a time.
type gallery struct {
	app *App
	// life ends when the list closes.
	life context.Context
	// pictures is by folder. A world that has no picture to be had has an entry without one.
	pictures map[string]worldPicture
	loading  bool
	// reading is held while a world's files are open, as Windows cannot delete them then.
	reading sync.Mutex
}

type worldPicture struct {
	image image.Image
	// number names it in the atlas.
	number int32
}

// draw fills a rectangle that has a thumbnail's shape with the picture of the world in a folder.
func (g *gallery) draw(r ui.Rect, dir string) {
	u := g.app.UI
	if !u.Shows(r) {
		return
	}
	u.Fill(r, ui.Well)
	picture, loaded := g.pictures[dir]
	if !loaded {
		g.load(dir)
	}
	if picture.image == nil {
		return
	}
	// The toolkit's pictures are square, so this one is the top of a square.
	paint := func(edge int) image.Image {
		square := image.NewRGBA(image.Rect(0, 0, edge, edge))
		top := image.Rect(0, 0, edge, edge*thumbnail.Height/thumbnail.Width+2) // rounding may show a row more
		draw.BiLinear.Scale(square, top, picture.image, picture.image.Bounds(), draw.Src, nil)
		return square
	}
	u.Clip(r, func() { u.Picture(r, "world", picture.number, ui.White, paint) })
}

// load starts loading a world's picture, unless another is being loaded.
func (g *gallery) load(dir string) {
	if g.loading {
		return
	}
	g.loading = true
	a, saved := g.app, g.app.pictureSaved
	a.Background(func() func() {
		<-saved
		g.reading.Lock()
		picture, err := thumbnail.Of(g.life, a.config.Launcher.Player.Runtime, dir)
		g.reading.Unlock()
		if err != nil && g.life.Err() == nil {
			a.log.Info("a world has no picture", "world", dir, "cause", err.Error())
		}
		return func() {
			if len(g.pictures) >= mostPictures {
				clear(g.pictures)
			}
			a.picturesLoaded++
			g.pictures[dir] = worldPicture{picture, a.picturesLoaded}
			g.loading = false
		}
	})
}

// deleteWorld deletes a world once no picture is being read. It is for the background.
func (g *gallery) deleteWorld(dir string) error {
	g.reading.Lock()
	defer g.reading.Unlock()
	return launch.DeleteWorld(dir)
}
