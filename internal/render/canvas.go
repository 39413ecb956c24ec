package render

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	imagefixed "golang.org/x/image/math/fixed"
)

const (
	// textSize and lineHeight are in points, which are pixels in a window 720 high.
	textSize, lineHeight = 16, 22
	glyphSheet           = 1024
	// The layers that are not block textures.
	layerGlyph, layerPlain = -1, -2
)

// canvas draws the interface. Its coordinates are points from the top left.
type canvas struct {
	program       program
	stream        stream[canvasVertex]
	width, height float32
	scale         float32 // pixels to a point

	font   *opentype.Font
	face   font.Face
	glyphs map[rune]glyph
	pen    image.Point // the next free place on the sheet
}

type canvasVertex struct {
	position mgl32.Vec2
	place    mgl32.Vec3
	colour   mgl32.Vec4
}

// glyph is a character as drawn at the present scale, in pixels.
type glyph struct {
	bounds  image.Rectangle // from the start of its baseline
	sheet   image.Point
	advance float32
}

func (c *canvas) init() (err error) {
	c.stream.init(2, 3, 4)
	newTexture(unitGlyphs, gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, glyphSheet, glyphSheet, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	if c.font, err = opentype.Parse(gomedium.TTF); err != nil {
		return err
	}
	return c.program.build("canvas")
}

// begin starts a frame. The interface grows with the window, and text is drawn anew at each size.
func (c *canvas) begin(width, height int) (err error) {
	scale := mgl32.Clamp(float32(math.Floor(4*min(float64(height)/720, float64(width)/800)))/4, 0.75, 4)
	if scale != c.scale || c.pen.Y > glyphSheet*3/4 {
		c.scale, c.glyphs, c.pen = scale, map[rune]glyph{}, image.Point{}
		c.face, err = opentype.NewFace(c.font, &opentype.FaceOptions{Size: float64(textSize * scale), DPI: 72, Hinting: font.HintingFull})
	}
	c.width, c.height, c.stream.vertices = float32(width)/scale, float32(height)/scale, c.stream.vertices[:0]
	return err
}

func (c *canvas) draw() {
	c.program.use(mgl32.Ortho2D(0, c.width, c.height, 0))
	c.stream.draw()
}

func (c *canvas) glyph(r rune) glyph {
	g, ok := c.glyphs[r]
	if ok {
		return g
	}
	bounds, mask, at, advance, _ := c.face.Glyph(imagefixed.Point26_6{}, r)
	if c.pen.X+bounds.Dx() > glyphSheet {
		c.pen = image.Pt(0, c.pen.Y+int(2*textSize*c.scale))
	}
	if g.advance = float32(advance.Round()); !bounds.Empty() && c.pen.Y+bounds.Dy() <= glyphSheet {
		pixels := image.NewAlpha(bounds)
		draw.Draw(pixels, bounds, mask, at, draw.Src)
		gl.ActiveTexture(gl.TEXTURE0 + unitGlyphs)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(c.pen.X), int32(c.pen.Y), int32(bounds.Dx()), int32(bounds.Dy()), gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
		g.bounds, g.sheet = bounds, c.pen
		c.pen.X += bounds.Dx()
	}
	c.glyphs[r] = g
	return g
}

// patch adds a parallelogram from a corner and two edges, showing a rectangle of a layer.
func (c *canvas) patch(corner, u, v mgl32.Vec2, from, size mgl32.Vec2, layer float32, colour mgl32.Vec4) {
	var corners [4]canvasVertex
	for i := range corners {
		du, dv := float32(i&1), float32(i>>1)
		corners[i] = canvasVertex{corner.Add(u.Mul(du)).Add(v.Mul(dv)), mgl32.Vec3{from[0] + du*size[0], from[1] + dv*size[1], layer}, colour}
	}
	c.stream.quad(corners)
}

func (c *canvas) rect(x, y, width, height float32, colour mgl32.Vec4) {
	c.patch(mgl32.Vec2{x, y}, mgl32.Vec2{width, 0}, mgl32.Vec2{0, height}, mgl32.Vec2{}, mgl32.Vec2{}, layerPlain, colour)
}

func (c *canvas) measure(text string) (width float32) {
	for _, r := range text {
		width += c.glyph(r).advance
	}
	return width / c.scale
}

// text adds a line whose top left is at x and y, on whole pixels.
func (c *canvas) text(x, y float32, text string, colour mgl32.Vec4) {
	pen := mgl32.Vec2{float32(math.Round(float64(x * c.scale))), float32(math.Round(float64((y + textSize) * c.scale)))}
	vec := func(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }
	for _, r := range text {
		g := c.glyph(r)
		size := vec(g.bounds.Size())
		c.patch(pen.Add(vec(g.bounds.Min)).Mul(1/c.scale), mgl32.Vec2{size[0] / c.scale, 0}, mgl32.Vec2{0, size[1] / c.scale}, vec(g.sheet), size, layerGlyph, colour)
		pen[0] += g.advance
	}
}

var (
	white    = mgl32.Vec4{1, 1, 1, 1}
	backdrop = mgl32.Vec4{0.04, 0.05, 0.08, 0.55}
)

const padding = 6

// label adds a line on a dark strip.
func (c *canvas) label(x, y float32, text string, colour mgl32.Vec4) {
	c.rect(x, y, c.measure(text)+2*padding, lineHeight, backdrop)
	c.text(x+padding, y, text, colour)
}

func (c *canvas) centredLabel(x, y float32, text string) {
	c.label(x-c.measure(text)/2-padding, y, text, white)
}

// wrap breaks text into lines of at most a width, at spaces where it can.
func (c *canvas) wrap(text string, width float32) (lines []string) {
	start, space, used := 0, 0, float32(0)
	for i, r := range text {
		if used += c.glyph(r).advance / c.scale; r == ' ' {
			space = i + 1
		} else if used > width && i > start {
			if space <= start {
				space = i
			}
			lines, start = append(lines, text[start:space]), space
			used = c.measure(text[start:i] + string(r))
		}
	}
	return append(lines, text[start:])
}
