package creatures

import (
	"slices"

	"terrace.example/terrace/game"
)

var archerModel = game.Model{
	Texel: 1.8 / 32, Stride: 1.1, Shadow: 0.4,
	Face: "hollow", Gait: "aiming", Cry: "rasp", Biped: true, Glows: true,
	Hips: xyz{0, 14, 0}, Neck: xyz{0, 24, 0}, Rump: xyz{0, 23, 2.4},
	Shoulder: xyz{4.4, 22.5, 0}, Thigh: xyz{1.7, 14, 0},
	Parts: []game.Part{
		part(head, xyz{-2.6, 24, -3}, xyz{2.6, 30.4, 2}, hide, 0xc8c4a8),
		part(head, xyz{-3.4, 29.8, -4.2}, xyz{3.4, 31.4, 3.2}, cloth, 0x5c7454), // a hood
		pair(head, xyz{2.6, 23.6, -3.6}, xyz{3.5, 29.8, 3.2}, cloth, 0x52684c),
		part(head, xyz{-2.6, 23.6, 2}, xyz{2.6, 29.8, 3.3}, cloth, 0x52684c),
		rod(head, xyz{0, 30.4, 1}, xyz{0, 32.4, 6}, 2.4, cloth, 0x5c7454),
		part(trunk, xyz{-5.4, 20.6, -2.3}, xyz{5.4, 24, 2.5}, cloth, 0x5c7454),
		part(trunk, xyz{-2.6, 14, -1.5}, xyz{2.6, 21, 1.7}, cloth, 0x6a5a48),
		part(trunk, xyz{-3.2, 10.5, -1.9}, xyz{3.2, 14.6, 2}, cloth, 0x46583f),
		rod(trunk, xyz{-2.6, 14.6, -1.4}, xyz{2.6, 21, -1.4}, 0.9, hide, 0xb89858), // the quiver's strap
		rod(trunk, xyz{1.6, 15, 4}, xyz{-3, 25, 4}, 2.4, hide, 0x7a4a2a),
		rod(trunk, xyz{-3, 25, 4}, xyz{-4.4, 28, 4}, 1.7, fleece, 0xd84838),
		part(tail, xyz{-4, 11, 2}, xyz{4, 23, 2.7}, cloth, 0x46583f), // a ragged cloak
		pair(tail, xyz{1.6, 7.5, 2}, xyz{4, 11, 2.7}, cloth, 0x46583f),
		pair(arm, xyz{3.6, 14, -0.8}, xyz{5.2, 22, 0.8}, hide, 0xc8c4a8),
		pair(arm, xyz{3.3, 12, -1.1}, xyz{5.5, 16.5, 1.1}, cloth, 0x7a4a2a),
		pair(leg, xyz{0.8, 4, -0.9}, xyz{2.6, 14, 0.9}, hide, 0xc8c4a8),
		pair(leg, xyz{0.5, 1.2, -1.2}, xyz{2.9, 5.5, 1.2}, cloth, 0x6a5a48),
		pair(leg, xyz{0.5, 0, -3.2}, xyz{2.9, 1.2, 1.2}, cloth, 0x6a5a48),
	},
}

// crawlingLegs returns a bent pair for each foot, from the front to the back. They take turns to move as arms and as
// legs, so that no two neighbours step together.
func crawlingLegs(hip xyz, knee, thickness float32, upper, lower uint32, feet ...xyz) (parts []game.Part) {
	for i, foot := range feet {
		joint := [2]string{arm, leg}[i%2]
		root := xyz{hip[0], hip[1], (3*hip[2] + foot[2]) / 4}
		bend := xyz{(hip[0] + foot[0] + 2) / 2, knee, (hip[2] + 3*foot[2]) / 4}
		parts = append(parts, both(rod(joint, root, bend, thickness, hide, upper)))
		parts = append(parts, both(rod(joint, bend, foot, 0.75*thickness, hide, lower)))
	}
	return parts
}

var scorpionModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.4, Shadow: 0.6,
	Face: "slits", Gait: "scuttling", Cry: "clatter", Glows: true,
	Hips: xyz{0, 3.5, 2}, Neck: xyz{0, 3.5, -3}, Rump: xyz{0, 4, 6},
	Shoulder: xyz{2, 3, 1}, Thigh: xyz{2, 3, 1},
	Parts: slices.Concat([]game.Part{
		part(head, xyz{-2.6, 1.8, -6.5}, xyz{2.6, 5.4, -3}, hide, 0xb04c28),
		part(trunk, xyz{-3.4, 1.8, -3.2}, xyz{3.4, 5.2, 6.4}, hide, 0x8c3820),
		part(trunk, xyz{-3.7, 3.6, -2.6}, xyz{3.7, 6, 0.8}, hide, 0xc86030),
		part(trunk, xyz{-3.6, 3.6, 1.6}, xyz{3.6, 5.8, 5}, hide, 0xc86030),
		rod(tail, xyz{0, 3.6, 5.6}, xyz{0, 6.6, 9.6}, 3, hide, 0xb04c28),
		rod(tail, xyz{0, 6, 9.4}, xyz{0, 11, 9.8}, 2.6, hide, 0xc86030),
		rod(tail, xyz{0, 10.4, 10}, xyz{0, 13.6, 6.6}, 2.2, hide, 0xb04c28),
		rod(tail, xyz{0, 13.4, 7.2}, xyz{0, 13.4, 3.6}, 2.8, glow, 0xd8e040),
		rod(tail, xyz{0, 13.4, 4}, xyz{0, 11, 1}, 0.9, hide, 0x2a1c18),
		both(rod(head, xyz{2.2, 3, -4.4}, xyz{6.2, 3.4, -6.4}, 1.5, hide, 0x8c3820)),
		both(slat(head, xyz{6.2, 3.4, -5.8}, xyz{5.4, 3.6, -9.8}, 3.4, 2.6, hide, 0xc86030)),
		both(slat(head, xyz{6.5, 3.6, -9.6}, xyz{5.6, 3.6, -13}, 1.2, 1.8, hide, 0xf0c078)),
		both(slat(head, xyz{4.4, 3.6, -9.2}, xyz{3.4, 3.6, -11.8}, 1, 1.5, hide, 0xf0c078)),
	}, crawlingLegs(xyz{3, 3, 1}, 4.6, 1.1, 0x8c3820, 0xe0a060, xyz{8, 0, -3}, xyz{8.6, 0, 2}, xyz{7.6, 0, 7})),
}

var spiderModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.6, Shadow: 0.65,
	Face: "many", Gait: "scuttling", Cry: "hiss", Glows: true,
	Hips: xyz{0, 5, 1}, Neck: xyz{0, 5.5, -3}, Rump: xyz{0, 6, 1.5},
	Shoulder: xyz{1.5, 5, -1}, Thigh: xyz{1.5, 5, -1},
	Parts: slices.Concat([]game.Part{
		part(head, xyz{-2.7, 3.6, -7}, xyz{2.7, 8.2, -3}, fleece, 0x586878),
		both(rod(head, xyz{1.4, 4.2, -7}, xyz{0.9, 1.6, -7.9}, 1, hide, 0xece4d0)),
		part(trunk, xyz{-2.3, 3.4, -3.4}, xyz{2.3, 7, 2}, fleece, 0x3c4858),
		part(tail, xyz{-4, 5, 1.6}, xyz{4, 10.4, 9.6}, fleece, 0x8c98a4),
		part(tail, xyz{-3, 4, 2.4}, xyz{3, 11.4, 10.6}, fleece, 0x6c7a8c),
		both(slat(tail, xyz{0, 11.4, 3.4}, xyz{2.4, 11.4, 5.4}, 0.9, 0.3, glow, 0x60f0c0)),
		both(slat(tail, xyz{0, 11.4, 6.6}, xyz{2.4, 11.4, 8.6}, 0.9, 0.3, glow, 0x60f0c0)),
		part(tail, xyz{-4.1, 7.2, 4}, xyz{4.1, 8.2, 7.4}, glow, 0x60f0c0),
	}, crawlingLegs(xyz{2, 5, -1}, 10, 1.2, 0x4c5a6c, 0xb8c0c4,
		xyz{7, 0, -10.5}, xyz{11, 0, -4.5}, xyz{11.4, 0, 2.5}, xyz{9.6, 0, 9})),
}

var pufferModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.4, Shadow: 0.5,
	Face: "sulk", Gait: "swelling", Cry: "wheeze", Glows: true,
	Hips: xyz{0, 3, 0}, Neck: xyz{0, 8, 0}, Thigh: xyz{2.4, 3.4, 0},
	Parts: []game.Part{
		part(trunk, xyz{-3.4, 5, -6.5}, xyz{3.4, 12, 6.5}, fleece, 0xf0e4c4),
		part(trunk, xyz{-6.4, 5, -3.2}, xyz{6.4, 12.1, 3.2}, fleece, 0xf0e4c4),
		part(trunk, xyz{-4.4, 3.4, -4.4}, xyz{4.4, 13.6, 4.4}, fleece, 0xe4d0a8),
		turned(0, 45, 0, part(trunk, xyz{-3.2, 2.4, -3.2}, xyz{3.2, 14.6, 3.2}, fleece, 0xdcc498)),
		turned(0, 45, 0, part(trunk, xyz{-2.2, 4.8, -6.4}, xyz{2.2, 12.4, 6.4}, fleece, 0xe8d8b4)),
		turned(0, 45, 0, part(trunk, xyz{-6.4, 4.8, -2.2}, xyz{6.4, 12.4, 2.2}, fleece, 0xe8d8b4)),
		part(trunk, xyz{-1.8, 14.6, -1.8}, xyz{1.8, 15.8, 1.8}, hide, 0x9c6c48), // a vent
		part(trunk, xyz{-1, 15, -1}, xyz{1, 16, 1}, glow, 0xff8830),
		// Each wart goes right through.
		part(trunk, xyz{-6.8, 9.6, -3}, xyz{6.8, 11.4, -1.2}, glow, 0xf07830),
		part(trunk, xyz{-6.7, 6, 0.6}, xyz{6.7, 8.2, 2.8}, glow, 0xf07830),
		part(trunk, xyz{-3, 9.4, 6}, xyz{-1, 11.4, 6.8}, glow, 0xf07830),
		part(trunk, xyz{0.8, 6, 6}, xyz{3, 8.2, 6.8}, glow, 0xf07830),
		pair(trunk, xyz{2.6, 13.4, -4}, xyz{4, 14.1, -2.6}, glow, 0xf07830),
		pair(leg, xyz{1.4, 1, -1}, xyz{3.4, 3.6, 1}, hide, 0xb89870),
		pair(leg, xyz{1, 0, -2.6}, xyz{3.8, 1.2, 1.3}, hide, 0x9c6c48),
	},
}

var tuskerModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.8, Shadow: 0.8,
	Face: "slits", Gait: "charging", Cry: "snort", Glows: true,
	Hips: xyz{0, 10, 3}, Neck: xyz{0, 13, -7}, Rump: xyz{0, 14, 11},
	Shoulder: xyz{4.2, 7, -4.6}, Thigh: xyz{3.6, 7, 8},
	Parts: []game.Part{
		part(head, xyz{-4.2, 7.4, -14}, xyz{4.2, 15.6, -7}, fleece, 0x54443c),
		part(head, xyz{-2.6, 6.6, -18}, xyz{2.6, 10.8, -13.5}, hide, 0x6c5850),
		part(head, xyz{-2.2, 7.4, -18.5}, xyz{2.2, 10.4, -18}, hide, 0x2c2426),
		part(head, xyz{-4.6, 14.2, -14.8}, xyz{4.6, 17.2, -7}, fleece, 0xb8aca0), // a brow
		both(rod(head, xyz{2.2, 7.6, -15}, xyz{5.6, 7.8, -19}, 1.9, hide, 0xf8f0d8)),
		both(rod(head, xyz{5.4, 7.5, -18.6}, xyz{6.4, 11.4, -21.6}, 1.5, hide, 0xf8f0d8)),
		both(rod(head, xyz{6.4, 11, -21.5}, xyz{5.6, 15, -21.4}, 1, hide, 0xf8f0d8)),
		both(slat(head, xyz{4, 14.4, -9}, xyz{7, 16, -7.6}, 1, 2.2, fleece, 0x54443c)),
		part(trunk, xyz{-7, 6, -8}, xyz{7, 18.6, 2.5}, fleece, 0x7c6454),
		part(trunk, xyz{-5.6, 6.4, 2.5}, xyz{5.6, 15.6, 11.4}, fleece, 0x6a5446),
		turned(12, 0, 0, part(trunk, xyz{-4.4, 16, -7.6}, xyz{4.4, 20.6, 4}, fleece, 0xb8aca0)),
		turned(20, 0, 0, part(trunk, xyz{-1, 17, -6}, xyz{1, 20.6, 8}, fleece, 0xe0d8cc)),
		// Hair hangs from its flanks.
		part(trunk, xyz{-7.3, 4, -7.4}, xyz{7.3, 11, -4.8}, cloth, 0x5c483c),
		part(trunk, xyz{-7.3, 3.4, -3}, xyz{7.3, 9.4, -0.2}, cloth, 0x5c483c),
		part(trunk, xyz{-5.9, 4.2, 3}, xyz{5.9, 9, 5.6}, cloth, 0x54443c),
		rod(tail, xyz{0, 14, 11}, xyz{0, 9.6, 13.4}, 1.4, fleece, 0xb8aca0),
		pair(arm, xyz{2.3, 0, -6.6}, xyz{6.1, 7, -2.8}, hide, 0x3c322e),
		pair(leg, xyz{2, 0, 6.4}, xyz{5.2, 7, 9.6}, hide, 0x3c322e),
	},
}

var batModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.5, Shadow: 0.25,
	Face: "slits", Gait: "flitting", Cry: "squeak", Glows: true,
	Hips: xyz{0, 3.5, 0}, Neck: xyz{0, 4, -1.6}, Shoulder: xyz{1.4, 4, 0}, Thigh: xyz{0.8, 2.6, 2.4},
	Parts: []game.Part{
		part(head, xyz{-1.9, 2.6, -4.4}, xyz{1.9, 6, -1.4}, fleece, 0x84607c),
		both(slat(head, xyz{1.1, 5.6, -2.6}, xyz{2.2, 8.8, -2.6}, 0.6, 1.6, hide, 0xc888a0)),
		pair(head, xyz{0.4, 1.7, -4.4}, xyz{0.9, 2.7, -4}, hide, 0xffffff),
		part(trunk, xyz{-1.7, 2, -1.6}, xyz{1.7, 5, 3}, fleece, 0x64485c),
		both(rod(arm, xyz{1.4, 4, -0.8}, xyz{6, 4.2, -2.6}, 0.7, hide, 0x483444)),
		both(rod(arm, xyz{5.8, 4.2, -2.6}, xyz{11, 4, 0.4}, 0.6, hide, 0x483444)),
		both(slat(arm, xyz{1.6, 4, 1.2}, xyz{6.6, 4, -0.6}, 4, 0.2, hide, 0xb8607c)),
		both(slat(arm, xyz{5.4, 4, -1.6}, xyz{10.2, 4, 1.2}, 2, 0.3, hide, 0xb8607c)),
		both(slat(arm, xyz{5.8, 4, -1.6}, xyz{7.4, 4, 3.4}, 2, 0.25, hide, 0xa05070)),
		both(rod(leg, xyz{0.8, 2.6, 2.4}, xyz{1.1, 1.4, 4.4}, 0.6, hide, 0x483444)),
	},
}

// The guardian's stone, from light to dark, and its light.
const paleRock, midRock, darkRock, coreLight = 0x9c98ac, 0x78748c, 0x504c64, 0x58e8f0

var guardianModel = game.Model{
	Texel: 1.0 / 16, Stride: 1.5, Shadow: 1.1,
	Gait: "stomping", Cry: "rumble", Glows: true,
	Hips: xyz{0, 18, 0}, Neck: xyz{0, 37, -3}, Rump: xyz{0, 44, -4},
	Shoulder: xyz{13, 35, 0}, Thigh: xyz{5, 17, 0},
	Parts: []game.Part{
		part(head, xyz{-3.8, 35.5, -9}, xyz{3.8, 44, -1.5}, rock, midRock),
		part(head, xyz{-3, 39.4, -9.2}, xyz{3, 40.8, -8.8}, glow, coreLight),
		part(head, xyz{-0.6, 36.6, -9.2}, xyz{0.6, 39.4, -8.8}, glow, coreLight),
		part(head, xyz{-4.6, 41, -10.2}, xyz{4.6, 43, -2}, rock, paleRock),
		both(slat(head, xyz{3.8, 41, -5}, xyz{6.2, 48.5, -4}, 3, 1.8, rock, paleRock)),
		turned(0, 45, 0, part(tail, xyz{-0.9, 46, -4.9}, xyz{0.9, 50.5, -3.1}, glow, coreLight)), // it floats
		part(trunk, xyz{-10.5, 26, -6}, xyz{10.5, 38.5, 6.5}, rock, midRock),
		turned(0, 0, 12, pair(trunk, xyz{4.4, 28, -7.4}, xyz{10.8, 37, -5}, rock, paleRock)),
		turned(0, 0, 45, part(trunk, xyz{-4, 26, -6.8}, xyz{4, 34, -5}, rock, 0x28243c)),
		turned(0, 0, 45, part(trunk, xyz{-2.6, 27.4, -7.8}, xyz{2.6, 32.6, 7.2}, glow, coreLight)),
		turned(0, 0, 45, part(trunk, xyz{-1.3, 28.7, -8.3}, xyz{1.3, 31.3, -7}, glow, 0xf0ffff)),
		part(trunk, xyz{-6.5, 19.5, -4.2}, xyz{6.5, 26, 4.6}, rock, darkRock),
		part(trunk, xyz{-0.5, 20, -4.4}, xyz{0.5, 25, 4.8}, glow, coreLight),
		part(trunk, xyz{-8.4, 15.5, -5}, xyz{8.4, 20, 5.2}, rock, midRock),
		part(trunk, xyz{-2.6, 10, -5.6}, xyz{2.6, 19, -4.2}, rock, paleRock),
		part(trunk, xyz{-8, 37, -1}, xyz{3, 39.1, 7}, fleece, 0x5c8c48), // moss
		both(rod(trunk, xyz{5, 34, 5}, xyz{8.4, 45, 10}, 3, rock, darkRock)),
		turned(0, 0, -16, pair(arm, xyz{10, 32.5, -5.6}, xyz{19.4, 41, 5.6}, rock, paleRock)),
		turned(0, 0, -16, part(arm, xyz{12, 40.2, -5.9}, xyz{19.4, 41.4, 2}, fleece, 0x5c8c48)),
		pair(arm, xyz{12, 23, -2.8}, xyz{17.2, 34, 2.8}, rock, darkRock),
		pair(arm, xyz{11, 14, -4.4}, xyz{19, 24.5, 4.4}, rock, midRock),
		pair(arm, xyz{11.4, 12.8, -4}, xyz{18.6, 14, 4}, glow, coreLight),
		pair(arm, xyz{10.4, 5.5, -5}, xyz{19.6, 12.8, 5}, rock, paleRock),
		pair(leg, xyz{2.4, 9, -3}, xyz{7.8, 17, 3}, rock, darkRock),
		pair(leg, xyz{1.8, 3, -3.9}, xyz{8.8, 10.5, 3.9}, rock, midRock),
		pair(leg, xyz{1.4, 0, -6.4}, xyz{9.2, 3.2, 4.3}, rock, paleRock),
	},
}
