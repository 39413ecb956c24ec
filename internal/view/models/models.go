package models

import (
	"cmp"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
)

// joint is what a part moves with. A beast's front legs are its arms.
type joint uint8

const (
	trunk joint = iota
	head
	leftArm
	rightArm
	leftLeg
	rightLeg
	tail
	joints
)

// dye is one of the colours that a player's name chooses.
type dye uint8

const (
	skin dye = iota
	hair
	shirt
	trousers
	dyes
)

// These give the meaning of the names in a [game.Model].
var (
	// A limb's joint is the one on its side: right, or left.
	jointsByName = map[string][2]joint{
		"trunk": {trunk, trunk}, "head": {head, head}, "tail": {tail, tail},
		"arm": {rightArm, leftArm}, "leg": {rightLeg, leftLeg},
	}
	dyesByName  = map[string]dye{"skin": skin, "hair": hair, "shirt": shirt, "trousers": trousers}
	coatsByName = map[string]texture.Layer{"hide": texture.Hide, "cloth": texture.Cloth, "fleece": texture.Fleece}
	facesByName = map[string]texture.Face{
		"person": texture.PersonFace, "beast": texture.BeastFace, "glare": texture.GlareFace, "grin": texture.GrinFace,
	}
)

// part is a box of a model.
type part struct {
	joint joint
	box
	coat   texture.Layer
	colour mgl32.Vec4
}

// model is a [game.Model] as one entity wears it, with its names looked up.
type model struct {
	// texel is the size of a texel, stride the distance from one footfall to the next, and shadow the
	// radius of its shadow, all in metres.
	texel, stride, shadow float32
	// pivots is where each joint turns. The trunk's is the hips.
	pivots [joints]mgl32.Vec3
	// The first part is the head, and has the face on its front.
	parts   []part
	face    texture.Face
	hasFace bool
	gait    gait // nil for a plain walk
	glows   bool // its face shows in the dark
	biped   bool
	calls   bool // it cries now and then, and not only in pain
	outfit  [dyes]mgl32.Vec4
}

// isItem reports whether the entity is drawn as the item that it shows.
func (m *model) isItem() bool { return len(m.parts) == 0 }

// newModel dresses a creature for a player's name, which may be empty.
func newModel(c *game.Creature, name string) model {
	if c == nil {
		return model{}
	}
	from := &c.Model
	m := model{
		texel: from.Texel, stride: cmp.Or(from.Stride, 1), shadow: from.Shadow,
		pivots: [joints]mgl32.Vec3{
			trunk: from.Hips, head: from.Neck, tail: from.Rump,
			leftArm: mirror(from.Shoulder), rightArm: from.Shoulder,
			leftLeg: mirror(from.Thigh), rightLeg: from.Thigh,
		},
		gait: gaitsByName[from.Gait], glows: from.Glows, biped: from.Biped,
		calls: from.Cry != "" && from.Cry != "voice", outfit: outfit(name),
	}
	m.face, m.hasFace = facesByName[from.Face]
	for _, p := range from.Parts {
		m.add(&p)
	}
	return m
}

func (m *model) add(from *game.Part) {
	sides := jointsByName[from.Joint]
	p := part{sides[0], box{from.Min, from.Max}, texture.Hide, colourOf(from.Colour)}
	if from.Min[0]+from.Max[0] < 0 {
		p.joint, sides[1] = sides[1], sides[0]
	}
	if coat, known := coatsByName[from.Coat]; known {
		p.coat = coat
	}
	if d, known := dyesByName[from.Dye]; known {
		p.colour = m.outfit[d]
	}
	m.parts = append(m.parts, p)
	if from.Paired {
		p.joint = sides[1]
		p.low[0], p.high[0] = -p.high[0], -p.low[0]
		m.parts = append(m.parts, p)
	}
}

func mirror(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{-p[0], p[1], p[2]} }

// wardrobe is the colours that each dye may be. The lengths of its lists share no factor.
var wardrobe = [dyes][]uint32{
	skin: {0xf6d2b4, 0xe8b48e, 0xd09a6c, 0xb07c54, 0x8c5e40},
	hair: {0x2a2018, 0x54381f, 0x8a5a2a, 0xd2ac58, 0xb0502a, 0x9a9a9c, 0x1c1c24},
	shirt: {
		0xd04840, 0xe88a30, 0xe8c840, 0x62b048, 0x2e9c8c, 0x4090d8,
		0x5058c0, 0x9058c0, 0xe070a0, 0xe8e8e0, 0x50606c,
	},
	trousers: {0x38466c, 0x5a4a3a, 0x3c4a3c},
}

// outfit gives each name a look of its own.
func outfit(name string) (colours [dyes]mgl32.Vec4) {
	hash := int(crc32.ChecksumIEEE([]byte(name)) >> 1)
	for i, choices := range wardrobe {
		colours[i] = colourOf(choices[hash%len(choices)])
	}
	return colours
}

func colourOf(rgb uint32) mgl32.Vec4 {
	return mgl32.Vec4{float32(rgb>>16&255) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255, 1}
}
