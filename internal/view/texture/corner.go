package texture

import (
	"math"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// cornerView is a block's exhibit as seen from far along +X, +Y and +Z.
type cornerView struct {
	boxes []viewedBox
	// middle is the place in the middle of the icon, and reach how far its edges are from there.
	middle, reach [2]float32
	// leastAlpha makes glass and water easier to see. At zero, clear texels are holes.
	leastAlpha float32
}

// viewedBox is a piece of an exhibit, in its own block's sixteenths.
type viewedBox struct {
	low, high, shift [3]float32
	// first and last are the corners of the rectangle that it covers in the view.
	first, last [2]float32
	// sides is the layers of the east, the top and the south.
	sides [3][]byte
	glows bool
}

// project returns how far across and down the view a point is.
func project(x, y, z float32) (across, down float32) { return (x - z) / 2, (x+z)/2 - y }

// wholeReach frames a whole block.
var wholeReach = [2]float32{Size * 0.6, Size * 1.04}

func fromCorner(c *game.Catalogue, b terrain.Block) *cornerView {
	v, exhibit := &cornerView{reach: wholeReach, leastAlpha: 1}, ExhibitOf(b)
	for _, part := range exhibit.Parts() {
		for _, piece := range piecesOf(part.Block) {
			v.add(c, part, piece)
		}
	}
	switch b.Shape() {
	case terrain.ShapeLiquid:
		v.leastAlpha = 0.85
	case terrain.ShapePane:
		v.leastAlpha = 0.3
	case terrain.ShapeGlazing:
		v.leastAlpha = 0.3
		v.frame()
	case terrain.ShapeLace:
		v.leastAlpha = 0
	case terrain.ShapeBulky, terrain.ShapeFitting:
		v.frame()
	default:
	}
	return v
}

func piecesOf(b terrain.Block) (pieces []terrain.Piece) {
	info := b.Info()
	switch {
	case info.Shape == terrain.ShapeLiquid:
		return []terrain.Piece{{Extent: terrain.Extent{Max: [3]uint8{Size, Size - 2, Size}}}}
	case info.Model != nil:
		return info.Model
	}
	for _, box := range info.Boxes {
		pieces = append(pieces, terrain.Piece{Extent: box})
	}
	return pieces
}

func (v *cornerView) add(c *game.Catalogue, part Part, piece terrain.Piece) {
	coat, coated := terrain.BlockNamed(piece.Coat)
	if !coated {
		coat = part.Block
	}
	box := viewedBox{shift: part.Shift, glows: coated && coat.Info().Light > 0}
	var low, high [3]float32
	for axis, side := range [3]Side{East, Top, South} {
		box.low[axis], box.high[axis] = float32(piece.Min[axis]), float32(piece.Max[axis])
		low[axis], high[axis] = box.low[axis]+box.shift[axis], box.high[axis]+box.shift[axis]
		if int(coat) < terrain.BuiltInBlocks() {
			box.sides[axis] = builtIn().layer(builtIn().Block(coat)[side])
		} else {
			box.sides[axis] = block(c, coat, side).Pix
		}
	}
	box.first[0], _ = project(low[0], 0, high[2])
	box.last[0], _ = project(high[0], 0, low[2])
	_, box.first[1] = project(low[0], high[1], low[2])
	_, box.last[1] = project(high[0], low[1], high[2])
	v.boxes = append(v.boxes, box)
}

// frame puts the boxes in the middle, as large as they fit.
func (v *cornerView) frame() {
	const margin = 1.06
	size := float32(1 / maxZoom)
	for axis := range v.middle {
		first, last := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for i := range v.boxes {
			first, last = min(first, v.boxes[i].first[axis]), max(last, v.boxes[i].last[axis])
		}
		v.middle[axis] = (first + last) / 2
		size = max(size, margin*(last-first)/2/wholeReach[axis])
	}
	v.reach = [2]float32{size * wholeReach[0], size * wholeReach[1]}
}

// at returns the colour of a place in the icon, from −1 to 1.
func (v *cornerView) at(x, y float32) (colour rgba) {
	across, down := v.middle[0]+x*v.reach[0], v.middle[1]+y*v.reach[1]
	nearest := float32(math.MaxFloat32)
	for i := range v.boxes {
		box := &v.boxes[i]
		if across < box.first[0] || across > box.last[0] || down < box.first[1] || down > box.last[1] {
			continue
		}
		// The ray is start − t·(1, 1, 1).
		start := [3]float32{across - box.shift[0], -down - box.shift[1], -across - box.shift[2]}
		enter, axis, hit := box.entry(&start)
		if !hit || enter > nearest {
			continue
		}
		if c := box.texel(start[0]-enter, start[1]-enter, start[2]-enter, axis); c[3] > 0 || v.leastAlpha > 0 {
			const thicker = 1.4 // or stained glass would lose its colour on a dark slot
			nearest, colour = enter, c.clear(max(min(thicker*c[3], 1), v.leastAlpha))
		}
	}
	return colour
}

// entry returns how far along a ray it enters the box, and across which axis.
func (b *viewedBox) entry(start *[3]float32) (enter float32, axis int, hit bool) {
	enter = start[0] - b.high[0]
	for a := 1; a < len(start); a++ {
		if t := start[a] - b.high[a]; t > enter {
			enter, axis = t, a
		}
	}
	return enter, axis, enter < start[0]-b.low[0] && enter < start[1]-b.low[1] && enter < start[2]-b.low[2]
}

// texel returns the lit colour of a point on the face that is across an axis.
func (b *viewedBox) texel(x, y, z float32, axis int) rgba {
	u, v, light := x, Size-y, float32(0.84)
	switch axis {
	case 0:
		u, light = Size-z, 0.66
	case 1:
		v, light = z, 1.04
	}
	if b.glows {
		light = (1 + light) / 2
	}
	const last = Size - 0.01
	return sample(b.sides[axis], max(min(u, last), 0), max(min(v, last), 0)).times(light)
}
