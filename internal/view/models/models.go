package models

import (
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl32"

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
	joints
)

// dye is a colour, as 0xRRGGBB, or else one of those that a player's name chooses.
type dye uint32

const (
	skin dye = iota
	hair
	shirt
	trousers
	personalDyes
)

// part is a box of a model. Models face −Z, with their right along +X.
type part struct {
	joint joint
	box
	coat texture.Layer
	dye  dye
}

// model is a kind of entity, in texels.
type model struct {
	// metres is the size of a texel, and stride the distance from one footfall to the next.
	metres, stride float32
	// pivots is where each joint turns. The trunk's is the hips.
	pivots [joints]mgl32.Vec3
	// The first part is the head, and has the face on its front.
	parts  []part
	face   texture.Face
	glows  bool // its face shows in the dark
	biped  bool
	shadow float32 // its radius, in metres
}

// pair returns parts on the right, and their mirror images.
func pair(parts ...part) []part {
	for _, p := range parts {
		if p.joint == rightArm || p.joint == rightLeg {
			p.joint--
		}
		p.low[0], p.high[0] = -p.high[0], -p.low[0]
		parts = append(parts, p)
	}
	return parts
}

// hinges returns a model's pivots, given those of its right side.
func hinges(hips, neck, arm, leg, rump mgl32.Vec3) [joints]mgl32.Vec3 {
	return [joints]mgl32.Vec3{hips, neck, {-arm[0], arm[1], arm[2]}, arm, {-leg[0], leg[1], leg[2]}, leg, rump}
}

const cloth, hide, fleece = texture.Cloth, texture.Hide, texture.Fleece

var models = [protocol.EntityKinds]model{
	protocol.Player: {
		metres: 1.8 / 32, stride: 1.55, face: texture.PersonFace, biped: true, shadow: 0.42,
		pivots: hinges(mgl32.Vec3{0, 12, 0}, mgl32.Vec3{0, 23.5, 0}, mgl32.Vec3{5.5, 22, 0}, mgl32.Vec3{2, 12, 0}, mgl32.Vec3{}),
		parts: append([]part{
			{head, cuboid(-4, 23.5, -4, 4, 31.5, 4), hide, skin},
			{head, cuboid(-4.3, 29.7, -4.3, 4.3, 32, 4.3), cloth, hair},
			{head, cuboid(-4.3, 25.5, 0.5, 4.3, 29.7, 4.3), cloth, hair},
			{trunk, cuboid(-4, 13.5, -2.2, 4, 23.5, 2.2), cloth, shirt},
			{trunk, cuboid(-4.1, 12, -2.3, 4.1, 13.5, 2.3), hide, 0x4a3524},
			{trunk, cuboid(-0.9, 12.1, -2.5, 0.9, 13.4, -2.3), hide, 0xe0c060},
			{trunk, cuboid(-3, 15.5, 2.2, 3, 22, 4), cloth, 0x8a6a42}, // a pack
		}, pair(
			part{rightArm, cuboid(4, 17, -1.8, 7.4, 23.4, 1.8), cloth, shirt},
			part{rightArm, cuboid(4.2, 11.5, -1.55, 7.2, 17, 1.55), hide, skin},
			part{rightLeg, cuboid(0.1, 3, -1.9, 3.9, 12, 1.9), cloth, trousers},
			part{rightLeg, cuboid(0.05, 0, -2.7, 4, 3, 2), hide, 0x4a3524},
		)...),
	},
	protocol.Prowler: {
		metres: 1.8 / 32, stride: 1.2, face: texture.GlareFace, glows: true, biped: true, shadow: 0.45,
		pivots: hinges(mgl32.Vec3{0, 13, 0}, mgl32.Vec3{0, 24, -1}, mgl32.Vec3{6, 22.5, 0}, mgl32.Vec3{2.2, 13, 0}, mgl32.Vec3{0, 14, 1.5}),
		parts: append([]part{
			{head, cuboid(-3.7, 23.5, -5.5, 3.7, 30.5, 1.5), hide, 0x6a6484},
			{trunk, cuboid(-4.8, 18, -2.6, 4.8, 24.5, 3), fleece, 0x453e60},
			{trunk, cuboid(-3.2, 12, -1.8, 3.2, 18, 2), fleece, 0x3a3452},
			{tail, cuboid(-0.6, 13.4, 1.5, 0.6, 14.6, 9), hide, 0x453e60},
		}, pair(
			part{head, cuboid(2.4, 29.5, -3, 4.8, 31.2, -1), hide, 0xcfc6b0},
			part{head, cuboid(3.7, 31.2, -2.7, 4.8, 33.8, -1.3), hide, 0xe6e0d0},
			part{rightArm, cuboid(4.8, 17, -1.6, 7.6, 24, 1.6), fleece, 0x453e60},
			part{rightArm, cuboid(5.1, 9.5, -1.2, 7.3, 17, 1.2), hide, 0x6a6484},
			part{rightArm, cuboid(5.1, 7, -0.4, 5.9, 9.5, 0.4), hide, 0xe6e0d0},
			part{rightArm, cuboid(6.5, 7, -0.4, 7.3, 9.5, 0.4), hide, 0xe6e0d0},
			part{rightLeg, cuboid(0.8, 1.5, -1.4, 3.6, 13, 1.4), cloth, 0x3a3452},
			part{rightLeg, cuboid(0.6, 0, -3.2, 3.8, 1.5, 1.5), hide, 0x6a6484},
		)...),
	},
	protocol.Sheep: {
		metres: 1.0 / 16, stride: 0.5, face: texture.BeastFace, shadow: 0.6,
		pivots: hinges(mgl32.Vec3{0, 8, 0}, mgl32.Vec3{0, 11, -5}, mgl32.Vec3{2.7, 6.5, -4}, mgl32.Vec3{2.7, 6.5, 4.6}, mgl32.Vec3{0, 12.5, 7}),
		parts: append([]part{
			{head, cuboid(-2.6, 10, -11.5, 2.6, 15.6, -6), hide, 0x6e6058},
			{head, cuboid(-0.9, 10.9, -11.7, 0.9, 11.8, -11.5), hide, 0xd89aa0},
			{head, cuboid(-3, 14.8, -10.8, 3, 16.8, -5.4), fleece, 0xfffdf6},
			{trunk, cuboid(-5, 5.5, -6.8, 5, 14.4, 7.4), fleece, 0xfffdf6},
			{tail, cuboid(-1.2, 9.8, 7, 1.2, 13, 9), fleece, 0xfffdf6},
		}, pair(
			part{head, cuboid(2.6, 13.2, -8.6, 5, 14.4, -7.2), hide, 0x5c5049},
			part{rightArm, cuboid(1.6, 0, -5.1, 3.8, 6.5, -2.9), hide, 0x5c5049},
			part{rightLeg, cuboid(1.6, 0, 3.5, 3.8, 6.5, 5.7), hide, 0x5c5049},
		)...),
	},
	protocol.Pig: {
		metres: 1.0 / 16, stride: 0.42, face: texture.BeastFace, shadow: 0.6,
		pivots: hinges(mgl32.Vec3{0, 7, 0}, mgl32.Vec3{0, 9, -5}, mgl32.Vec3{2.8, 4.5, -4}, mgl32.Vec3{2.8, 4.5, 5}, mgl32.Vec3{0, 10.5, 7.2}),
		parts: append([]part{
			{head, cuboid(-3.6, 5.6, -11, 3.6, 12.8, -5), hide, 0xf4b0aa},
			{head, cuboid(-1.9, 6.2, -12.4, 1.9, 8.9, -11), hide, 0xe88c90},
			{trunk, cuboid(-4.6, 3.8, -6, 4.6, 12.2, 7.4), hide, 0xf0a8a2},
			{trunk, cuboid(0.5, 8, 1, 4.7, 12.3, 5), hide, 0xb8827c}, // a patch
			{tail, cuboid(-0.5, 10, 7.2, 0.5, 11, 9.2), hide, 0xe88c90},
			{tail, cuboid(-0.5, 11, 8.4, 0.5, 12.3, 9.2), hide, 0xe88c90},
		}, pair(
			part{head, cuboid(0.5, 7, -12.5, 1.3, 8.1, -12.4), hide, 0x8a4650},
			part{head, cuboid(1.9, 12.2, -9.6, 4.3, 14.3, -8.6), hide, 0xe88c90},
			part{rightArm, cuboid(1.4, 1, -5.4, 4.2, 4.5, -2.6), hide, 0xe89c98},
			part{rightArm, cuboid(1.4, 0, -5.4, 4.2, 1, -2.6), hide, 0x6e5048},
			part{rightLeg, cuboid(1.4, 1, 3.6, 4.2, 4.5, 6.4), hide, 0xe89c98},
			part{rightLeg, cuboid(1.4, 0, 3.6, 4.2, 1, 6.4), hide, 0x6e5048},
		)...),
	},
	protocol.Mob: {
		metres: 1.0 / 16, stride: 0.7, face: texture.GrinFace, shadow: 0.48,
		pivots: hinges(mgl32.Vec3{0, 5, 0}, mgl32.Vec3{0, 7, -2}, mgl32.Vec3{2, 4, -1.8}, mgl32.Vec3{2, 4, 3.4}, mgl32.Vec3{0, 7, 4.5}),
		parts: append([]part{
			{head, cuboid(-4, 6, -7.5, 4, 13.5, -0.5), cloth, 0xff9a3c},
			{trunk, cuboid(-3.2, 3, -3.4, 3.2, 8.6, 5), cloth, 0xf58a2e},
			{trunk, cuboid(-2.2, 3.4, -3.8, 2.2, 7, -3.4), fleece, 0xfff4e0},
			{tail, cuboid(-1.7, 6, 4.6, 1.7, 9.4, 9.4), fleece, 0xff9a3c},
			{tail, cuboid(-1.4, 6.3, 9.4, 1.4, 9.1, 11.6), fleece, 0xfff4e0},
		}, pair(
			part{head, cuboid(1.3, 13.5, -4.4, 3.9, 16.6, -3), cloth, 0xf58a2e},
			part{head, cuboid(1.9, 13.5, -4.5, 3.3, 15.8, -4.4), hide, 0xfff4e0},
			part{head, cuboid(1.8, 16.6, -4.3, 3.4, 17.8, -3.1), hide, 0x4a3028},
			part{rightArm, cuboid(1, 0, -2.8, 3, 4, -0.8), hide, 0x5a3828},
			part{rightLeg, cuboid(1, 0, 2.4, 3, 4, 4.4), hide, 0x5a3828},
		)...),
	},
	protocol.Drop: {shadow: 0.2},
}

var wardrobe = [personalDyes][]dye{
	skin:     {0xf6d2b4, 0xe8b48e, 0xd09a6c, 0xb07c54, 0x8c5e40},
	hair:     {0x2a2018, 0x54381f, 0x8a5a2a, 0xd2ac58, 0xb0502a, 0x9a9a9c, 0x1c1c24},
	shirt:    {0xd04840, 0xe88a30, 0xe8c840, 0x62b048, 0x2e9c8c, 0x4090d8, 0x5058c0, 0x9058c0, 0xe070a0, 0xe8e8e0, 0x50606c},
	trousers: {0x38466c, 0x5a4a3a, 0x3c4a3c},
}

// outfit gives each name a look of its own.
func outfit(name string) (dyes [personalDyes]dye) {
	hash := int(crc32.ChecksumIEEE([]byte(name)) >> 1)
	for i, choices := range wardrobe { // their lengths share no factor
		dyes[i] = choices[hash%len(choices)]
	}
	return dyes
}

func (d dye) colour(personal *[personalDyes]dye) mgl32.Vec4 {
	if d < personalDyes {
		d = personal[d]
	}
	return mgl32.Vec4{float32(d>>16) / 255, float32(d>>8&255) / 255, float32(d&255) / 255, 1}
}
