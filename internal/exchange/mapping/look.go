package mapping

import (
	"image/color"
	"slices"

	"terrace.example/terrace/terrain"
)

// look is what tells how much one block is like another.
type look struct {
	block    terrain.Block
	colour   color.RGBA
	shape    terrain.Shape
	joint    terrain.Joint
	traits   terrain.Traits
	material terrain.Material
	category terrain.Category
	boxes    []terrain.Extent
	states   int
	glows    bool
	wet      bool
}

func lookOf(b terrain.Block) look {
	info := b.Info()
	l := look{
		block: b, colour: info.Colour, shape: info.Shape, joint: info.Joint, traits: info.Traits,
		material: info.Material, category: info.Category, boxes: info.Boxes, glows: info.Light > 0,
		wet: info.Submerged,
	}
	for range b.States() {
		l.states++
	}
	return l
}

// materialCost is the distance of a slight change of colour.
const materialCost = 2_000

// distance puts shape before use, and use before colour. Black and white are about 600,000 apart.
func (l *look) distance(other *look) int {
	return colourDistance(l.colour, other.colour) +
		costIf(l.shape != other.shape, 4_000_000) +
		costIf(l.joint != other.joint, 4_000_000) +
		costIf(!slices.Equal(l.boxes, other.boxes), 1_000_000) +
		costIf(l.wet != other.wet, 2_000_000) +
		costIf(l.traits != other.traits, 600_000) +
		costIf(l.glows != other.glows, 600_000) +
		costIf(l.states != other.states, 20_000) +
		costIf(l.category != other.category, 10_000) +
		costIf(l.material != other.material, materialCost)
}

// colourDistance has weights that are roughly how well the eye tells each part apart.
func colourDistance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 3*red*red + 4*green*green + 2*blue*blue
}

func costIf(differs bool, cost int) int {
	if differs {
		return cost
	}
	return 0
}
