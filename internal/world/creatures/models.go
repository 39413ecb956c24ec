package creatures

import (
	"slices"

	"terrace.example/terrace/game"
)

var personModel = game.Model{
	Texel: personTexel, Stride: 1.55, Shadow: 0.42,
	Face: "person", Gait: "upright", Cry: "voice", Biped: true,
	Hips: xyz{0, 12, 0}, Neck: xyz{0, 23.5, 0},
	Shoulder: xyz{5.5, 22, 0}, Thigh: xyz{2, 12, 0},
	Parts: slices.Concat([]game.Part{
		dyed("skin", part(head, xyz{-4, 23.5, -4}, xyz{4, 31.5, 4}, hide, 0xe8b48e)),
		dyed("hair", part(head, xyz{-4.3, 29.7, -4.3}, xyz{4.3, 32, 4.3}, cloth, 0x54381f)),
		dyed("hair", part(head, xyz{-4.3, 25.5, 0.5}, xyz{4.3, 29.7, 4.3}, cloth, 0x54381f)),
		dyed("shirt", part(trunk, xyz{-4, 13.5, -2.2}, xyz{4, 23.5, 2.2}, cloth, 0x4090d8)),
		part(trunk, xyz{-4.1, 12, -2.3}, xyz{4.1, 13.5, 2.3}, hide, 0x4a3524),
		part(trunk, xyz{-0.9, 12.1, -2.5}, xyz{0.9, 13.4, -2.3}, hide, 0xe0c060),
		part(trunk, xyz{-3, 15.5, 2.2}, xyz{3, 22, 4}, cloth, 0x8a6a42), // a pack
		dyed("shirt", pair(arm, xyz{4, 17, -1.8}, xyz{7.4, 23.4, 1.8}, cloth, 0x4090d8)),
		dyed("skin", pair(arm, xyz{4.2, 11.5, -1.55}, xyz{7.2, 17, 1.55}, hide, 0xe8b48e)),
		dyed("trousers", pair(leg, xyz{0.1, 3, -1.9}, xyz{3.9, 12, 1.9}, cloth, 0x38466c)),
		pair(leg, xyz{0.05, 0, -2.7}, xyz{4, 3, 2}, hide, 0x4a3524),
	},
		shownWhen("armoured", armourParts...), shownWhen("shielded", shieldParts...),
		shownWhen("gliding", gliderParts...), shownWhen("boating", hullParts...), shownWhen("boating", oarParts...),
	),
}

var mobModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.7, Shadow: 0.48,
	Face: "grin", Gait: "bounding", Cry: "chirp",
	Hips: xyz{0, 5, 0}, Neck: xyz{0, 7, -2}, Rump: xyz{0, 7, 4.5},
	Shoulder: xyz{2, 4, -1.8}, Thigh: xyz{2, 4, 3.4},
	Parts: []game.Part{
		part(head, xyz{-4, 6, -7.5}, xyz{4, 13.5, -0.5}, cloth, 0xff9a3c),
		part(trunk, xyz{-3.2, 3, -3.4}, xyz{3.2, 8.6, 5}, cloth, 0xf58a2e),
		part(trunk, xyz{-2.2, 3.4, -3.8}, xyz{2.2, 7, -3.4}, fleece, 0xfff4e0),
		part(tail, xyz{-1.7, 6, 4.6}, xyz{1.7, 9.4, 9.4}, fleece, 0xff9a3c),
		part(tail, xyz{-1.4, 6.3, 9.4}, xyz{1.4, 9.1, 11.6}, fleece, 0xfff4e0),
		pair(head, xyz{1.3, 13.5, -4.4}, xyz{3.9, 16.6, -3}, cloth, 0xf58a2e),
		pair(head, xyz{1.9, 13.5, -4.5}, xyz{3.3, 15.8, -4.4}, hide, 0xfff4e0),
		pair(head, xyz{1.8, 16.6, -4.3}, xyz{3.4, 17.8, -3.1}, hide, 0x4a3028),
		pair(arm, xyz{1, 0, -2.8}, xyz{3, 4, -0.8}, hide, 0x5a3828),
		pair(leg, xyz{1, 0, 2.4}, xyz{3, 4, 4.4}, hide, 0x5a3828),
	},
}

var sheepModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.5, Shadow: 0.6,
	Face: "beast", Gait: "grazing", Cry: "bleat",
	Hips: xyz{0, 8, 0}, Neck: xyz{0, 11, -5}, Rump: xyz{0, 12.5, 7},
	Shoulder: xyz{2.7, 6.5, -4}, Thigh: xyz{2.7, 6.5, 4.6},
	Parts: slices.Concat([]game.Part{
		part(head, xyz{-2.6, 10, -11.5}, xyz{2.6, 15.6, -6}, hide, 0x6e6058),
		part(head, xyz{-0.9, 10.9, -11.7}, xyz{0.9, 11.8, -11.5}, hide, 0xd89aa0),
		part(head, xyz{-3, 14.8, -10.8}, xyz{3, 16.8, -5.4}, fleece, 0xfffdf6),
		part(trunk, xyz{-3.9, 6.2, -6.2}, xyz{3.9, 12.8, 7.1}, hide, 0xe8ccc0),
		part(tail, xyz{-1.2, 9.8, 7}, xyz{1.2, 13, 9}, fleece, 0xfffdf6),
		pair(head, xyz{2.6, 13.2, -8.6}, xyz{5, 14.4, -7.2}, hide, 0x5c5049),
		pair(arm, xyz{1.6, 0, -5.1}, xyz{3.8, 6.5, -2.9}, hide, 0x5c5049),
		pair(leg, xyz{1.6, 0, 3.5}, xyz{3.8, 6.5, 5.7}, hide, 0x5c5049),
	}, shownWhen("unshorn", part(trunk, xyz{-5, 5.5, -6.8}, xyz{5, 14.4, 7.4}, fleece, 0xfffdf6))),
}

var pigModel = game.Model{
	Texel: 1.0 / 16, Stride: 0.42, Shadow: 0.6,
	Face: "beast", Gait: "grazing", Cry: "grunt",
	Hips: xyz{0, 7, 0}, Neck: xyz{0, 9, -5}, Rump: xyz{0, 10.5, 7.2},
	Shoulder: xyz{2.8, 4.5, -4}, Thigh: xyz{2.8, 4.5, 5},
	Parts: []game.Part{
		part(head, xyz{-3.6, 5.6, -11}, xyz{3.6, 12.8, -5}, hide, 0xf4b0aa),
		part(head, xyz{-1.9, 6.2, -12.4}, xyz{1.9, 8.9, -11}, hide, 0xe88c90),
		part(trunk, xyz{-4.6, 3.8, -6}, xyz{4.6, 12.2, 7.4}, hide, 0xf0a8a2),
		part(trunk, xyz{0.5, 8, 1}, xyz{4.7, 12.3, 5}, hide, 0xb8827c), // a patch
		part(tail, xyz{-0.5, 10, 7.2}, xyz{0.5, 11, 9.2}, hide, 0xe88c90),
		part(tail, xyz{-0.5, 11, 8.4}, xyz{0.5, 12.3, 9.2}, hide, 0xe88c90),
		pair(head, xyz{0.5, 7, -12.5}, xyz{1.3, 8.1, -12.4}, hide, 0x8a4650),
		pair(head, xyz{1.9, 12.2, -9.6}, xyz{4.3, 14.3, -8.6}, hide, 0xe88c90),
		pair(arm, xyz{1.4, 1, -5.4}, xyz{4.2, 4.5, -2.6}, hide, 0xe89c98),
		pair(arm, xyz{1.4, 0, -5.4}, xyz{4.2, 1, -2.6}, hide, 0x6e5048),
		pair(leg, xyz{1.4, 1, 3.6}, xyz{4.2, 4.5, 6.4}, hide, 0xe89c98),
		pair(leg, xyz{1.4, 0, 3.6}, xyz{4.2, 1, 6.4}, hide, 0x6e5048),
	},
}

var prowlerModel = game.Model{
	Texel: 1.8 / 32, Stride: 1.2, Shadow: 0.45,
	Face: "glare", Gait: "prowling", Cry: "growl", Biped: true, Glows: true,
	Hips: xyz{0, 13, 0}, Neck: xyz{0, 24, -1}, Rump: xyz{0, 14, 1.5},
	Shoulder: xyz{6, 22.5, 0}, Thigh: xyz{2.2, 13, 0},
	Parts: []game.Part{
		part(head, xyz{-3.7, 23.5, -5.5}, xyz{3.7, 30.5, 1.5}, hide, 0x6a6484),
		part(trunk, xyz{-4.8, 18, -2.6}, xyz{4.8, 24.5, 3}, fleece, 0x453e60),
		part(trunk, xyz{-3.2, 12, -1.8}, xyz{3.2, 18, 2}, fleece, 0x3a3452),
		part(tail, xyz{-0.6, 13.4, 1.5}, xyz{0.6, 14.6, 9}, hide, 0x453e60),
		pair(head, xyz{2.4, 29.5, -3}, xyz{4.8, 31.2, -1}, hide, 0xcfc6b0),
		pair(head, xyz{3.7, 31.2, -2.7}, xyz{4.8, 33.8, -1.3}, hide, 0xe6e0d0),
		pair(arm, xyz{4.8, 17, -1.6}, xyz{7.6, 24, 1.6}, fleece, 0x453e60),
		pair(arm, xyz{5.1, 9.5, -1.2}, xyz{7.3, 17, 1.2}, hide, 0x6a6484),
		pair(arm, xyz{5.1, 7, -0.4}, xyz{5.9, 9.5, 0.4}, hide, 0xe6e0d0),
		pair(arm, xyz{6.5, 7, -0.4}, xyz{7.3, 9.5, 0.4}, hide, 0xe6e0d0),
		pair(leg, xyz{0.8, 1.5, -1.4}, xyz{3.6, 13, 1.4}, cloth, 0x3a3452),
		pair(leg, xyz{0.6, 0, -3.2}, xyz{3.8, 1.5, 1.5}, hide, 0x6a6484),
	},
}

// dropModel has no parts, so it is drawn as the item that was dropped.
var dropModel = game.Model{Shadow: 0.2}
