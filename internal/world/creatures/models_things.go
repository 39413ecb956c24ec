package creatures

import (
	"slices"

	"terrace.example/terrace/game"
)

// personTexel is shared by the boat, which is also a part of whoever sits in it.
const personTexel = 1.8 / 32

// hullParts has its floor above the water, which is at the height of its origin.
var hullParts = []game.Part{
	part(mount, xyz{-8, -2.5, -11}, xyz{8, 1.6, 14}, grain, 0x8a6436),
	turned(0, 45, 0, part(mount, xyz{-5.7, -2.4, -16.7}, xyz{5.7, 1.5, -5.3}, grain, 0x8a6436)),
	both(slat(mount, xyz{6.6, -0.4, -10}, xyz{0, -0.4, -20.6}, 3, 3.6, grain, 0x8a6436)),
	pair(mount, xyz{8, -2, -10}, xyz{9.4, 6, 14}, grain, 0xb58d56),
	pair(mount, xyz{7.7, 6, -10}, xyz{10, 7.2, 14}, hide, 0xc03c2c),
	both(slat(mount, xyz{8.8, 2, -9.6}, xyz{0.4, 3.4, -23}, 1.4, 8, grain, 0xb58d56)),
	both(slat(mount, xyz{8.9, 6.5, -9.4}, xyz{0.4, 8, -23}, 2.3, 1.2, hide, 0xc03c2c)),
	slat(mount, xyz{0, -1.5, -22}, xyz{0, 11.5, -24.6}, 1.8, 2.4, grain, 0x6b4a26),
	part(mount, xyz{-9.4, -2, 14}, xyz{9.4, 6, 15.4}, grain, 0xb58d56),
	part(mount, xyz{-10, 6, 13.7}, xyz{10, 7.3, 16}, hide, 0xc03c2c),
	part(mount, xyz{-8, 3.6, 5}, xyz{8, 4.8, 10}, grain, 0xc8a068),
	part(mount, xyz{-6.6, 4.2, -14.5}, xyz{6.6, 5.3, -11.5}, grain, 0xc8a068),
}

// oarParts are in a rower's fists. They reach the water when the arms are held forward.
var oarParts = []game.Part{
	both(rod(arm, xyz{4, 12, -0.6}, xyz{19, 14, 8.5}, 1, grain, 0x96703c)),
	both(slat(arm, xyz{18, 13.9, 7.9}, xyz{24.5, 14.7, 11.8}, 3.2, 0.6, grain, 0xc8a068)),
}

var boatModel = game.Model{
	Texel: personTexel, Stride: 2, Gait: "floating",
	Parts: slices.Concat(hullParts, []game.Part{
		both(rod(mount, xyz{5.5, 5.4, 11}, xyz{4, 5.9, -9}, 1, grain, 0x96703c)),
		both(slat(mount, xyz{4, 5.8, -8}, xyz{3.5, 6, -15}, 3, 0.6, grain, 0xb58d56)),
	}),
}

// gliderParts is a swept wing of chevrons, over a pilot who lies with their neck where it is when they stand.
var gliderParts = []game.Part{
	both(slat(mount, xyz{-1, 40, -22}, xyz{46, 44, 7}, 6, 0.5, cloth, 0xe85a30)),
	both(slat(mount, xyz{-1.4, 39.9, -15.6}, xyz{41, 43.5, 10.6}, 6, 0.4, cloth, 0xf8f0dc)),
	both(slat(mount, xyz{-1.4, 39.8, -9}, xyz{34, 42.8, 12.8}, 6, 0.4, cloth, 0xf8b830)),
	both(slat(mount, xyz{-1.4, 39.7, -2.4}, xyz{27, 42.1, 15.1}, 6, 0.4, cloth, 0xe85a30)),
	both(slat(mount, xyz{-1.4, 39.6, 4.2}, xyz{19.5, 41.4, 17.1}, 6, 0.4, cloth, 0xc03c2c)),
	both(slat(mount, xyz{-1.4, 39.5, 10.8}, xyz{12, 40.6, 19.1}, 6, 0.4, cloth, 0x2e7c8c)),
	both(rod(mount, xyz{0, 40, -25.2}, xyz{48, 44.1, 4.6}, 1.2, grain, 0x6b4a26)),
	both(slat(mount, xyz{46.4, 43.6, 6.4}, xyz{49, 48.4, 10}, 4.4, 0.5, cloth, 0xf8f0dc)),
	rod(mount, xyz{0, 39.4, -27}, xyz{0, 39, 22}, 1.3, grain, 0x6b4a26),
	part(mount, xyz{-1, 38.5, -29}, xyz{1, 40.5, -26}, hide, 0xf0ca40),
	both(rod(mount, xyz{0.5, 39, -1}, xyz{11, 17, -6}, 0.8, grain, 0x96703c)),
	part(mount, xyz{-11.4, 16.5, -6.5}, xyz{11.4, 17.5, -5.5}, grain, 0x96703c),
	rod(mount, xyz{0, 39, 4}, xyz{0, 26, 7}, 0.6, hide, 0x4a3524), // the pilot hangs from it
}

// shieldParts are on the outside of the left forearm.
var shieldParts = []game.Part{
	part(arm, xyz{-8.6, 10.5, -4.6}, xyz{-7.7, 20.5, 4.6}, hide, 0xa4a8b0),
	turned(45, 0, 0, part(arm, xyz{-8.55, 7.25, -3.25}, xyz{-7.75, 13.75, 3.25}, hide, 0xa4a8b0)),
	part(arm, xyz{-8.8, 10.9, -3.8}, xyz{-7.5, 19.7, 3.8}, grain, 0xa8804c),
	turned(45, 0, 0, part(arm, xyz{-8.75, 8.2, -2.7}, xyz{-7.55, 13.6, 2.7}, grain, 0xa8804c)),
	part(arm, xyz{-8.9, 8, -0.9}, xyz{-8.7, 19.7, 0.9}, hide, 0x3d68b0),
	part(arm, xyz{-8.95, 14.3, -3.8}, xyz{-8.7, 16.1, 3.8}, hide, 0x3d68b0),
	part(arm, xyz{-9.6, 13.9, -1.3}, xyz{-8.7, 16.5, 1.3}, hide, 0xd4d5d6),
}

var armourParts = []game.Part{
	plating(part(head, xyz{-4.7, 29, -4.7}, xyz{4.7, 32.5, 4.7}, hide, 0)),
	plating(part(head, xyz{-4.6, 24.4, -1.6}, xyz{4.6, 29, 4.6}, hide, 0)),
	plating(part(head, xyz{-0.6, 26.4, -4.6}, xyz{0.6, 29, -4}, hide, 0)),
	part(head, xyz{-0.6, 32.5, -3.4}, xyz{0.6, 34.2, 5}, fleece, 0xc03c2c), // a crest
	plating(part(trunk, xyz{-4.4, 16.5, -2.9}, xyz{4.4, 23.4, 2.7}, hide, 0)),
	plating(part(trunk, xyz{-4.2, 13.5, -2.5}, xyz{4.2, 16.5, 2.5}, fleece, 0)),
	plating(turned(0, 0, -12, pair(arm, xyz{3.9, 20.2, -2.4}, xyz{8.3, 24.1, 2.4}, hide, 0))),
	plating(pair(arm, xyz{4, 13.4, -1.8}, xyz{7.4, 16.2, 1.8}, hide, 0)),
	plating(pair(leg, xyz{0.05, 8, -2.3}, xyz{4.3, 11.9, 2.2}, fleece, 0)),
	plating(pair(leg, xyz{0.02, 1.2, -2.9}, xyz{4.2, 6.2, 2.2}, hide, 0)),
}

// plating returns a part in the colour of the armour that is worn.
func plating(p game.Part) game.Part { return dyed("armour", p) }

// A missile's origin is its middle.
var arrowModel = game.Model{
	Texel: 1.0 / 16, Stride: 3, Gait: "darting", Glows: true,
	Parts: []game.Part{
		part(trunk, xyz{-0.3, -0.3, -3}, xyz{0.3, 0.3, 9}, grain, 0xb58d56),
		turned(0, 45, 0, part(trunk, xyz{-0.8, -0.35, -4}, xyz{0.8, 0.35, -2.4}, hide, 0xd4d5d6)),
		part(trunk, xyz{-1.3, -0.1, 6}, xyz{1.3, 0.1, 8.8}, cloth, 0xf4efe2),
		part(trunk, xyz{-0.1, -1.3, 6}, xyz{0.1, 1.3, 8.8}, cloth, 0xe04030),
	},
}

var shardModel = game.Model{
	Texel: 1.0 / 16, Stride: 3, Shadow: 0.2, Gait: "darting", Glows: true,
	Parts: []game.Part{
		turned(0, 0, 45, part(trunk, xyz{-1.7, -1.7, -3}, xyz{1.7, 1.7, 2.4}, glow, coreLight)),
		turned(0, 0, 45, part(trunk, xyz{-0.8, -0.8, -6}, xyz{0.8, 0.8, 7}, glow, 0xf0ffff)),
		part(trunk, xyz{-2, -2, 0}, xyz{2, 2, 3.4}, rock, midRock),
	},
}
