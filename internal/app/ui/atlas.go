package ui

import (
	"image"
	"image/draw"

	"terrace.example/terrace/internal/view/typeset"
)

// An atlas starts small, and is large for good once it has lacked room. That is enough for a screen of icons and text
// on a 4K display.
const smallAtlas, largeAtlas = 1024, 2048

// Atlas is the one picture that all the triangles sample: glyphs, corners and icons, each drawn at
// the size in pixels that it is shown at. When it fills, it is emptied and fills again.
type Atlas struct {
	// Image is square. It may grow when it is emptied.
	Image *image.NRGBA
	// Dirty is the part that has changed. Whoever copies it clears this.
	Dirty image.Rectangle

	sprites map[spriteKey]sprite
	glyphs  map[typeset.Shape]sprite
	shelves []shelf
	full    bool
	// outgrown is set once a picture has found no room.
	outgrown bool
}

type spriteKey struct {
	name   string
	number int32
	size   int
}

type sprite struct {
	place image.Rectangle
	// offset is from a glyph's origin to its top left.
	offset image.Point
}

// shelf is a row of sprites of about one height.
type shelf struct{ x, y, height int }

// reset leaves only a white pixel at the origin, which plain colours sample.
func (a *Atlas) reset() {
	edge := smallAtlas
	if a.outgrown {
		edge = largeAtlas
	}
	if a.Image == nil || a.Image.Rect.Dx() != edge {
		a.Image = image.NewNRGBA(image.Rect(0, 0, edge, edge))
		a.Dirty = image.Rectangle{}
	}
	a.sprites = map[spriteKey]sprite{}
	a.glyphs = map[typeset.Shape]sprite{}
	a.shelves = []shelf{{x: 1, height: 8}}
	a.full = false
	a.write(image.Rect(0, 0, 1, 1), image.White, image.Point{})
}

func (a *Atlas) write(place image.Rectangle, from image.Image, at image.Point) {
	draw.Draw(a.Image, place, from, at, draw.Src)
	a.Dirty = a.Dirty.Union(place)
}

// add copies a picture in. Where there is no room, it returns an empty place.
func (a *Atlas) add(picture image.Image) image.Rectangle {
	size, edge := picture.Bounds().Size(), a.Image.Rect.Dx()
	if size.X == 0 || size.Y == 0 || max(size.X, size.Y) > largeAtlas/2 {
		return image.Rectangle{}
	}
	for i := 0; ; i++ {
		if i == len(a.shelves) {
			last := a.shelves[i-1]
			next := shelf{y: last.y + last.height, height: (size.Y + 7) &^ 7}
			if next.y+next.height > edge {
				a.full, a.outgrown = true, true
				return image.Rectangle{}
			}
			a.shelves = append(a.shelves, next)
		}
		if s := &a.shelves[i]; size.Y <= s.height && s.height < size.Y+8 && s.x+size.X <= edge {
			place := image.Rectangle{Max: size}.Add(image.Pt(s.x, s.y))
			s.x += size.X
			a.write(place, picture, picture.Bounds().Min)
			return place
		}
	}
}

// maxSprites bounds each table, to which blank glyphs add without filling the picture.
const maxSprites = 1 << 15

func (a *Atlas) keep(key spriteKey, s sprite) sprite {
	a.sprites[key] = s
	a.full = a.full || len(a.sprites) > maxSprites
	return s
}

func (a *Atlas) keepGlyph(shape typeset.Shape, s sprite) sprite {
	a.glyphs[shape] = s
	a.full = a.full || len(a.glyphs) > maxSprites
	return s
}
