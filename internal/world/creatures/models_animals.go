package creatures

import "terrace.example/terrace/game"

var cowModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.7, Shadow: 0.75,
	Face: "beast", Gait: "grazing", Cry: "moo",
	Hips: xyz{0, 12, 0}, Neck: xyz{0, 15, -8}, Rump: xyz{0, 18, 10.4},
	Shoulder: xyz{3.6, 9.5, -6}, Thigh: xyz{3.6, 9.5, 7.4},
	Parts: []game.Part{
		part(head, xyz{-3.5, 13.5, -15}, xyz{3.5, 21, -8.5}, hide, 0xa85c30),
		part(head, xyz{-1, 16, -15.2}, xyz{1, 21.2, -13}, hide, 0xf6efe0), // a blaze
		part(head, xyz{-2.7, 13, -17}, xyz{2.7, 16.4, -14}, hide, 0xecb8a4),
		part(trunk, xyz{-5.8, 8.5, -9}, xyz{5.8, 19.5, 10}, hide, 0xa05428),
		part(trunk, xyz{-6, 8.2, -2.5}, xyz{6, 19.7, 3.5}, hide, 0xf6efe0), // a belt
		part(trunk, xyz{-2.2, 6.4, 3.6}, xyz{2.2, 8.5, 7.4}, hide, 0xecb0a8),
		part(tail, xyz{-0.5, 11, 10}, xyz{0.5, 18.6, 11}, hide, 0xa05428),
		part(tail, xyz{-0.9, 8.4, 9.9}, xyz{0.9, 11, 11.5}, fleece, 0x4a3028),
		pair(head, xyz{0.8, 14.6, -17.1}, xyz{1.8, 15.6, -17}, hide, 0x7a4640),
		both(slat(head, xyz{3.3, 19, -10.4}, xyz{6.2, 18, -10}, 0.9, 1.8, hide, 0x8a4622)),
		both(rod(head, xyz{2.6, 20.4, -11.6}, xyz{5.4, 21.6, -12}, 1.3, hide, 0xeee4c8)),
		both(rod(head, xyz{5.1, 21.3, -12}, xyz{5.7, 23.8, -12.8}, 0.9, hide, 0xeee4c8)),
		pair(arm, xyz{2, 1.5, -7.7}, xyz{5.2, 9.5, -4.5}, hide, 0x944c24),
		pair(arm, xyz{1.9, 0, -7.8}, xyz{5.3, 1.5, -4.4}, hide, 0x40342e),
		pair(leg, xyz{2, 1.5, 5.8}, xyz{5.2, 9.5, 9}, hide, 0x944c24),
		pair(leg, xyz{1.9, 0, 5.7}, xyz{5.3, 1.5, 9.1}, hide, 0x40342e),
	},
}

var henModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.22, Shadow: 0.3,
	Gait: "pecking", Cry: "cluck",
	Hips: xyz{0, 4, 0}, Neck: xyz{0, 6, -2}, Rump: xyz{0, 6, 3},
	Shoulder: xyz{2.7, 7, 0}, Thigh: xyz{1.2, 3.2, 0.4},
	Parts: []game.Part{
		part(head, xyz{-1.4, 6, -4.4}, xyz{1.4, 10.6, -1.6}, fleece, 0xf0b860),
		part(head, xyz{-1.5, 9, -3.9}, xyz{1.5, 9.8, -3.1}, hide, 0x17141c), // both eyes
		part(head, xyz{-0.6, 8.4, -5.9}, xyz{0.6, 9.3, -4.4}, hide, 0xf8d040),
		part(head, xyz{-0.4, 10.6, -4.3}, xyz{0.4, 11.9, -2.2}, hide, 0xe03428),
		part(head, xyz{-0.45, 7, -5}, xyz{0.45, 8.4, -4.4}, hide, 0xe03428),
		part(trunk, xyz{-2.7, 2.8, -3.2}, xyz{2.7, 7.4, 3.6}, fleece, 0xd08038),
		slat(tail, xyz{0, 5.4, 2.6}, xyz{0, 8.4, 5}, 3.4, 2.6, fleece, 0xb86428),
		slat(tail, xyz{0, 7.4, 4.2}, xyz{0, 10.2, 5.8}, 1.6, 2.4, cloth, 0x28443c),
		turned(-10, 0, 0, pair(arm, xyz{2.7, 4, -2}, xyz{3.4, 7, 3}, fleece, 0xa8582a)),
		pair(leg, xyz{0.9, 0, 0.1}, xyz{1.5, 3.2, 0.7}, hide, 0xf0c040),
		pair(leg, xyz{0.4, 0, -1.4}, xyz{2, 0.4, 0.9}, hide, 0xf0c040),
	},
}

var fishModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.35,
	Gait: "swimming", Cry: "plop",
	Hips: xyz{0, 2.4, -1}, Neck: xyz{0, 2.4, -2}, Rump: xyz{0, 2.4, 1.8},
	Shoulder: xyz{1.1, 1.6, -1.6},
	Parts: []game.Part{
		part(head, xyz{-0.9, 1.1, -4.8}, xyz{0.9, 3.6, -2.4}, hide, 0xb4d0dc),
		part(head, xyz{-1, 2.4, -4.1}, xyz{1, 3.1, -3.4}, hide, 0x17141c), // both eyes
		part(trunk, xyz{-1.15, 1.7, -2.8}, xyz{1.15, 4.2, 2}, fleece, 0x84b4cc),
		part(trunk, xyz{-1.1, 0.6, -2.8}, xyz{1.1, 1.7, 2}, hide, 0xf4f0e4),
		turned(-20, 0, 0, part(trunk, xyz{-0.15, 3.6, -1.4}, xyz{0.15, 5.2, 1.4}, cloth, 0xf07838)),
		part(tail, xyz{-0.7, 1.5, 1.8}, xyz{0.7, 3.3, 4}, fleece, 0x84b4cc),
		slat(tail, xyz{0, 2.4, 3.6}, xyz{0, 4.2, 6.2}, 0.3, 1.4, cloth, 0xf07838),
		slat(tail, xyz{0, 2.4, 3.6}, xyz{0, 0.6, 6.2}, 0.25, 1.4, cloth, 0xf07838),
		both(slat(arm, xyz{1, 1.6, -1.6}, xyz{2.6, 0.9, -0.2}, 1.2, 0.2, cloth, 0xf07838)),
	},
}

var birdModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.2, Shadow: 0.16,
	Gait: "flapping", Cry: "song",
	Hips: xyz{0, 2.5, 0}, Neck: xyz{0, 3.4, -1.4}, Rump: xyz{0, 3, 2},
	Shoulder: xyz{1.3, 3.4, -0.8}, Thigh: xyz{0.6, 1.2, 0},
	Parts: []game.Part{
		part(head, xyz{-1.1, 3, -3.3}, xyz{1.1, 5.2, -1.1}, hide, 0x3c84e0),
		part(head, xyz{-1.2, 4.1, -2.9}, xyz{1.2, 4.7, -2.3}, hide, 0x17141c), // both eyes
		part(head, xyz{-0.35, 3.6, -4.5}, xyz{0.35, 4.2, -3.3}, hide, 0xf8d040),
		part(trunk, xyz{-1.3, 2.4, -1.9}, xyz{1.3, 3.8, 2.2}, cloth, 0x3474d0),
		part(trunk, xyz{-1.2, 1.1, -2.3}, xyz{1.2, 3, 1.4}, fleece, 0xffb058),
		both(slat(tail, xyz{0.3, 3, 1.8}, xyz{1, 3.4, 5.6}, 1, 0.3, cloth, 0x24488c)),
		pair(arm, xyz{1.2, 3.2, -1.4}, xyz{4.4, 3.6, 1.4}, cloth, 0x3c84e0),
		both(slat(arm, xyz{3.9, 3.4, -0.4}, xyz{7, 3.4, 0.9}, 1.9, 0.3, cloth, 0x24488c)),
		pair(leg, xyz{0.45, 0, -0.2}, xyz{0.8, 1.2, 0.2}, hide, 0x6e5048),
	},
}
