package models

import (
	"cmp"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/protocol"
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
	mount // what the figure rides, which carries all the rest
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

// condition is when a part shows.
type condition uint8

const (
	always condition = iota
	armoured
	shielded
	gliding
	boating
	unshorn
)

// holds reports whether the parts with this condition show in a guise.
func (c condition) holds(g protocol.Guise) bool {
	awake := g&protocol.Sleeping == 0
	switch c {
	case armoured:
		return g.Armour() != game.Hand && awake
	case shielded:
		return g&protocol.Shielded != 0 && g&rides == 0 && awake
	case gliding:
		return g&protocol.Gliding != 0
	case boating:
		return g&protocol.Boating != 0
	case unshorn:
		return g&protocol.Shorn == 0
	default:
		return true
	}
}

// These give the meaning of the names in a [game.Model].
var (
	// A limb's joint is the one on its side: right, or left.
	jointsByName = map[string][2]joint{
		"trunk": {trunk, trunk}, "head": {head, head}, "tail": {tail, tail}, "mount": {mount, mount},
		"arm": {rightArm, leftArm}, "leg": {rightLeg, leftLeg},
	}
	dyesByName  = map[string]dye{"skin": skin, "hair": hair, "shirt": shirt, "trousers": trousers}
	coatsByName = map[string]texture.Layer{
		"hide": texture.Hide, "cloth": texture.Cloth, "fleece": texture.Fleece, "rock": texture.Rock,
		"grain": texture.Grain, glowCoat: texture.Blank,
	}
	facesByName = map[string]texture.Face{
		"person": texture.PersonFace, "beast": texture.BeastFace, "glare": texture.GlareFace, "grin": texture.GrinFace,
		"hollow": texture.HollowFace, "slits": texture.SlitFace, "many": texture.ManyEyedFace, "sulk": texture.SulkFace,
	}
	conditionsByName = map[string]condition{
		"": always, "armoured": armoured, "shielded": shielded, "gliding": gliding, "boating": boating,
		"unshorn": unshorn,
	}
)

// A part in glowCoat gives its own light, and one with armourDye is in the colour of the armour that is worn.
const glowCoat, armourDye = "glow", "armour"

// armourColours is by tier. Copper's is that of stone.
var armourColours = [...]uint32{game.Stone: 0xd07c50, game.Iron: 0xd4d5d6, game.Diamond: 0x5fe0d8, game.Star: 0x9a7cf0}

// part is a box of a model.
type part struct {
	joint joint
	box
	coat   texture.Layer
	colour mgl32.Vec4
	// turn turns it about its middle, unless it is nil.
	turn          *mgl32.Mat4
	when          condition
	glows, plated bool
}

// model is a [game.Model] as one entity wears it, with its names looked up.
type model struct {
	// texel is the size of a texel, stride the distance from one footfall to the next, and shadow the
	// radius of its shadow, all in metres.
	texel, stride, shadow float32
	// height is that of its body, and reach how far any part may get from a metre above its feet, in metres.
	height, reach float32
	// pivots is where each joint turns. The trunk's is the hips.
	pivots [joints]mgl32.Vec3
	// The first part is the head, and has the face on its front.
	parts   []part
	face    texture.Face
	hasFace bool
	gait    gait
	glows   bool // it shows in the dark
	biped   bool
	calls   bool // it cries now and then, and not only in pain
	outfit  [dyes]mgl32.Vec4
}

// isItem reports whether the entity is drawn as the item that it shows.
func (m *model) isItem() bool { return len(m.parts) == 0 }

// newModel dresses a creature for a player's name, which may be empty.
func newModel(c *game.Creature, name string) model {
	if c == nil {
		return model{gait: walking(nil)}
	}
	from := &c.Model
	m := model{
		texel: from.Texel, stride: cmp.Or(from.Stride, 1), shadow: from.Shadow,
		pivots: [joints]mgl32.Vec3{
			trunk: from.Hips, head: from.Neck, tail: from.Rump,
			leftArm: mirror(from.Shoulder), rightArm: from.Shoulder,
			leftLeg: mirror(from.Thigh), rightLeg: from.Thigh,
		},
		height: float32(protocol.Length(c.Height).Metres()), gait: walking(nil), glows: from.Glows, biped: from.Biped,
		calls: from.Cry != "" && from.Cry != "voice", outfit: outfit(name),
	}
	if own, known := gaitsByName[from.Gait]; known {
		m.gait = own
	}
	m.face, m.hasFace = facesByName[from.Face]
	for _, p := range from.Parts {
		m.add(&p)
	}
	m.reach = m.findReach()
	return m
}

// findReach leaves room for raised arms, and for what is held or hangs overhead.
func (m *model) findReach() (metres float32) {
	const least, spare = 1.8, 1.5
	for _, p := range m.parts {
		for _, corner := range [...]mgl32.Vec3{p.low, p.high} {
			metres = max(metres, corner.Mul(m.texel).Sub(mgl32.Vec3{1: 1}).Len())
		}
	}
	return max(spare*metres, least)
}

func (m *model) add(from *game.Part) {
	when, known := conditionsByName[from.When]
	if !known {
		return
	}
	sides := jointsByName[from.Joint]
	p := part{
		joint: sides[0], box: box{from.Min, from.Max}, coat: texture.Hide, colour: colourOf(from.Colour),
		when: when, glows: from.Coat == glowCoat, plated: from.Dye == armourDye,
	}
	if from.Min[0]+from.Max[0] < 0 {
		p.joint, sides[1] = sides[1], sides[0]
	}
	if coat, known := coatsByName[from.Coat]; known {
		p.coat = coat
	}
	if d, known := dyesByName[from.Dye]; known {
		p.colour = m.outfit[d]
	}
	p.setTurn(from.Turn[0], from.Turn[1], from.Turn[2])
	m.parts = append(m.parts, p)
	if from.Paired {
		p.joint = sides[1]
		p.low[0], p.high[0] = -p.high[0], -p.low[0]
		p.setTurn(from.Turn[0], -from.Turn[1], -from.Turn[2])
		m.parts = append(m.parts, p)
	}
}

// setTurn takes degrees.
func (p *part) setTurn(pitch, yaw, roll float32) {
	if pitch != 0 || yaw != 0 || roll != 0 {
		by := angles{mgl32.DegToRad(pitch), mgl32.DegToRad(yaw), mgl32.DegToRad(roll)}
		p.turn = new(about(p.low.Add(p.high).Mul(0.5), by.matrix()))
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
