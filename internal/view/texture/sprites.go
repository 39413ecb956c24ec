package texture

import (
	"image"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

var toolDrawings = map[game.Tool]drawing{
	game.Pickaxe: drawings["pickaxe"], game.Axe: drawings["axe"], game.Shovel: drawings["shovel"],
	game.Sword: drawings["sword"], game.Wand: wand, game.Hoe: gearDrawings["hoe"], game.Bow: gearDrawings["bow"],
	game.Spyglass: drawingNamed("spyglass"),
}

// These name the drawing for a mod's item, whose own name may say nothing.
var (
	shapeDrawings = map[terrain.Shape]string{terrain.ShapeDoor: "door", terrain.ShapeLadder: "ladder"}
	wornDrawings  = map[game.Slot]string{
		game.HeadSlot: "helmet", game.BodySlot: "breastplate", game.LegsSlot: "leggings", game.FeetSlot: "boots",
		game.ArmSlot: "shield", game.BackSlot: "glider",
	}
)

// sprite returns an item's flat picture, or nil for a block that is better known by its shape.
func sprite(c *game.Catalogue, item *game.Item) *image.NRGBA {
	if picture := decode(item.Texture); picture != nil {
		return picture
	}
	switch b := item.Block; b.Shape() {
	case terrain.ShapePlant:
		if top, isTall := b.Posed(terrain.Pose{Upper: true}); isTall {
			b = top
		}
		return block(c, b, South)
	case terrain.ShapeLace:
		if boxes := b.Info().Boxes; len(boxes) > 0 && boxes[0] == (terrain.Extent{Max: [3]uint8{Size, Size, Size}}) {
			return nil
		}
		return block(c, b, South)
	case terrain.ShapeNone, terrain.ShapeDoor, terrain.ShapeTorch, terrain.ShapeLadder:
	default:
		return nil
	}
	if files, _ := c.Textures(item.Block); item.Block.Shape() == terrain.ShapeTorch {
		if picture := decode(files[wallFile]); picture != nil {
			return picture
		}
	}
	if c.ItemNumber(item.Name) == 0 {
		return paint(query.outlined, texel{base: colourOf("unknown")}).picture()
	}
	return paint(drawingOf(item).outlined, texel{base: fromColour(item.Colour)}).picture()
}

func drawingOf(item *game.Item) drawing {
	shape, name := item.Block.Shape(), strings.TrimPrefix(item.Name, terrain.OwnPrefix)
	switch {
	case toolDrawings[item.Tool] != nil:
		return toolDrawings[item.Tool]
	case drawingNamed(name) != nil:
		return drawingNamed(name)
	case shape == terrain.ShapeTorch:
		return colouredTorch
	case shape == terrain.ShapeDoor && item.Block.Info().Material == terrain.MaterialMetal:
		return metalDoor
	}
	for _, word := range []string{shapeDrawings[shape], lastWord(name), wornDrawings[item.Worn]} {
		if d := drawingNamed(word); d != nil {
			return d
		}
	}
	return gem
}

// drawingNamed returns nil if there is none.
func drawingNamed(name string) drawing {
	for _, family := range [...]map[string]drawing{drawings, gearDrawings, foodDrawings} {
		if d := family[name]; d != nil {
			return d
		}
	}
	return nil
}

// plain is the drawing as a pattern.
func (d drawing) plain(t texel) rgba {
	switch letter := d.at(t.x, t.y); letter {
	case ' ':
		return rgba{}
	case '1', '2', '3':
		return t.base.times(1 - 0.21*float32('3'-letter))
	case '4', '5':
		return t.base.times(1.08).mix(rgba{1, 1, 1, 1}, 0.07+0.2*float32(letter-'4'))
	default:
		return fromHex(inks[letter])
	}
}

// outlined adds a dark edge, so that the drawing stands out on any ground.
func (d drawing) outlined(t texel) rgba {
	for _, step := range [...][2]int{{0, 0}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}} {
		beside := t
		beside.x, beside.y = t.x+step[0], t.y+step[1]
		if c := d.plain(beside); c[3] > 0 && beside == t {
			return c
		} else if c[3] > 0 {
			return c.times(0.38)
		}
	}
	return rgba{}
}
