package hills2

import (
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/trees"
)

// The covers that several biomes have.
var (
	brokenRock = ground("scree", "stone")
	snowfield  = ground("snow", "snow")
	blueIce    = ground("ice", "blue_ice")
	stonyTurf  = ground("grass", "scree", herb(10, "tuft"), herb(2, "bush"))
	pebbles    = ground("gravel", "gravel", seaweed(14, "seagrass", 1, 1))
	shallows   = ground("sand", "sand", seaweed(16, "seagrass", 1, 1))
	lilyPond   = ground("mud", "clay", seaweed(24, "seagrass", 1, 1), floating(8, "lily_pad"))
	icyPebbles = ground("gravel", "gravel").under("ice")
	dunes      = ground("sand", "sandstone", herb(1, "dead_bush"))
	woodFloor  = ground("grass", "dirt", herb(16, "tuft"), herb(6, "fern"), herb(2, "bush"), herb(1, "snowdrop"))
)

var (
	sea     = []zone{deeps, shelf}
	coast   = []zone{strand}
	inland  = []zone{lowland, highland}
	dryLand = []zone{strand, lowland, highland}
)

type looks = [2]*trees.Species

// biomes is the table of biomes. A place has the first whose niche holds it.
var biomes = []Biome{
	{
		Name: "frozen_sea", Climate: "frozen sea", country: landmark.Sea,
		niche:  niche{zones: sea, warmth: below(-0.625)},
		covers: covers(icyPebbles, icyPebbles, icyPebbles, greyStrata, icyPebbles),
	},
	{
		Name: "reef", Climate: "warm sea", country: landmark.Sea,
		niche: niche{zones: []zone{shelf}, warmth: above(0.25)},
		covers: covers(
			ground("sand", "sand", seaweed(10, "seagrass", 1, 1), seaweed(1, "sea_candle", 1, 1)),
			ground("sand", "sand", seaweed(12, "blue_coral:submerged", 1, 1), seaweed(14, "pink_coral:submerged", 1, 1),
				seaweed(9, "purple_coral:submerged", 1, 1), seaweed(9, "red_coral:submerged", 1, 1),
				seaweed(14, "yellow_coral:submerged", 1, 1)),
			shallows, sandyStrata, shallows),
		woods: clumped(-0.62, nil, nil, []stand{
			{30, trees.BlueCoral}, {38, trees.PinkCoral}, {24, trees.PurpleCoral}, {28, trees.RedCoral},
			{38, trees.YellowCoral},
		}),
	},
	{
		Name: "kelp_forest", Climate: "mild sea", country: landmark.Sea,
		niche: niche{zones: []zone{shelf}, damp: above(-0.25)},
		covers: covers(ground("sand", "gravel", seaweed(18, "seagrass", 1, 1), seaweed(4, "kelp", 2, 8)),
			ground("gravel", "gravel", seaweed(26, "kelp", 5, 20)), pebbles, greyStrata, shallows),
	},
	{
		Name: "sea", Climate: "sea", country: landmark.Sea,
		niche: niche{zones: sea},
		covers: covers(ground("gravel", "gravel", seaweed(3, "seagrass", 1, 1)),
			ground("gravel", "clay", seaweed(10, "seagrass", 1, 1), seaweed(3, "kelp", 4, 14)),
			pebbles, greyStrata, shallows),
	},
	{
		Name: "swamp", Climate: "swamp", country: landmark.Swamp,
		niche: niche{zones: coast, warmth: above(-0.25), damp: above(0.375)},
		covers: covers(
			ground("grass", "mud", herb(26, "tuft"), herb(12, "cattail"), tall(5, "tall_tuft"), herb(1, "orchid")),
			ground("mud", "mud", herb(24, "cattail"), stalk(6, "reeds", 2, 3), herb(2, "brown_mushroom")),
			stonyTurf, greyStrata, lilyPond),
		woods: forest(-0.35, 8, looks{trees.Willow, trees.Willow}, nil,
			[]stand{{54, trees.Willow}, {10, trees.Snag}}, []stand{{12, trees.Bush}, {8, trees.FallenOak}}),
	},
	{
		Name: "palm_beach", Climate: "warm sea", country: landmark.Savanna,
		niche:  niche{zones: coast, warmth: above(0.25)},
		covers: covers(ground("sand", "sand"), ground("sand", "sand"), dunes, sandyStrata, shallows),
		woods:  scattered(nil, []stand{{22, trees.Palm}}, nil),
	},
	{
		Name: "beach", Climate: "mild sea", country: landmark.Temperate,
		niche:  niche{zones: coast, warmth: above(-0.375)},
		covers: covers(ground("sand", "sand"), ground("sand", "sand"), pebbles, paleStrata, shallows),
	},
	{
		Name: "shingle", Climate: "cold sea", country: landmark.Northern,
		niche:  niche{zones: coast, warmth: above(-0.625)},
		covers: covers(ground("gravel", "gravel"), brokenRock, brokenRock, greyStrata, pebbles),
		woods:  scattered(nil, nil, []stand{{8, trees.Boulder}}),
	},
	{
		Name: "peaks", Climate: "snowy", country: landmark.Frozen,
		niche:  niche{zones: []zone{highland}, warmth: below(-0.75)},
		covers: covers(snowfield, snowfield, snowfield, greyStrata, icyPebbles),
	},
	{
		Name: "glacier", Climate: "snowy", country: landmark.Frozen,
		niche:  niche{zones: []zone{strand, lowland}, warmth: below(-0.625)},
		covers: covers(ground("snow", "ice"), blueIce, blueIce, iceStrata, icyPebbles),
		woods:  clumped(0.35, []stand{{90, trees.IceSpike}}, nil, nil),
	},
	{
		Name: "snowy_taiga", Climate: "snowy", country: landmark.Frozen,
		niche:  niche{zones: dryLand, warmth: below(-0.5), damp: above(0.125)},
		covers: covers(ground("snow", "dirt"), ground("snow", "dirt"), brokenRock, greyStrata, icyPebbles),
		woods: forest(-0.2, 9, looks{trees.SnowySpruce, trees.SnowySpruce}, nil,
			[]stand{{150, trees.SnowySpruce}, {24, trees.Spruce}}, []stand{{5, trees.Boulder}}),
	},
	{
		Name: "tundra", Climate: "snowy", country: landmark.Frozen,
		niche: niche{zones: dryLand, warmth: below(-0.5)},
		covers: covers(ground("grass", "coarse_dirt", herb(8, "dry_tuft"), herb(3, "heather"), herb(2, "snowdrop")),
			ground("snow", "coarse_dirt"), brokenRock, greyStrata, pebbles),
		woods: scattered(nil, []stand{{1, trees.Spruce}}, []stand{{7, trees.Boulder}, {4, trees.Juniper}}),
	},
	{
		Name: "giants", Climate: "taiga", country: landmark.Northern,
		niche: niche{zones: inland, warmth: span{-0.375, 0}, damp: above(0.125), oddness: above(0.25)},
		covers: covers(ground("grass", "dirt", herb(26, "fern"), tall(7, "tall_fern"), herb(1, "brown_mushroom")),
			ground("forest_floor", "dirt", herb(24, "fern"), herb(2, "red_mushroom")), stonyTurf, greyStrata, pebbles),
		woods: forest(-0.7, 36, looks{trees.Giant, trees.Giant}, []stand{{236, trees.Giant}},
			[]stand{{22, trees.Spruce}},
			[]stand{{12, trees.MossyBoulder}, {14, trees.FallenSpruce}, {12, trees.Juniper}}),
	},
	{
		Name: "moor", Climate: "highland", country: landmark.Northern,
		niche: niche{zones: inland, warmth: below(-0.25), damp: below(-0.375)},
		covers: covers(ground("grass", "dirt", herb(14, "dry_tuft"), herb(12, "heather")),
			ground("grass", "dirt", herb(120, "heather")), brokenRock, greyStrata, pebbles),
		woods: scattered(nil, []stand{{2, trees.Pine}, {1, trees.Birch}},
			[]stand{{5, trees.Boulder}, {5, trees.Juniper}}),
	},
	{
		Name: "taiga", Climate: "taiga", country: landmark.Northern,
		niche: niche{zones: inland, warmth: below(-0.25)},
		covers: covers(ground("grass", "dirt", herb(14, "fern"), herb(10, "tuft"), herb(1, "berry_bush")),
			ground("grass", "dirt", herb(30, "fern"), tall(5, "tall_fern"), herb(1, "red_mushroom")),
			brokenRock, greyStrata, pebbles),
		woods: forest(-0.3, 10, looks{trees.Spruce, trees.Spruce}, nil,
			[]stand{{150, trees.Spruce}, {48, trees.Pine}, {3, trees.Snag}},
			[]stand{{10, trees.FallenSpruce}, {6, trees.MossyBoulder}, {14, trees.Juniper}}),
	},
	{
		Name: "badlands", Climate: "badlands", country: landmark.Badlands,
		niche: niche{zones: inland, warmth: above(0.25), damp: below(-0.125), oddness: above(0)},
		covers: covers(ground("red_sand", "terracotta", herb(2, "dead_bush")),
			ground("red_sand", "terracotta", herb(6, "dry_tuft")), bare(redStrata), redStrata,
			ground("red_sand", "clay")),
		woods: scattered([]stand{{7, trees.Hoodoo}}, []stand{{1, trees.Snag}},
			[]stand{{3, trees.Cactus}, {2, trees.Thorn}}),
	},
	{
		Name: "desert", Climate: "desert", country: landmark.Desert,
		niche:  niche{zones: inland, warmth: above(0.25), damp: below(-0.125)},
		covers: covers(ground("sand", "sandstone"), dunes, dunes, sandyStrata, shallows),
		woods:  clumped(0, nil, nil, []stand{{9, trees.Cactus}}),
	},
	{
		Name: "savanna", Climate: "savanna", country: landmark.Savanna,
		niche: niche{zones: inland, warmth: above(0.25), damp: below(0.25)},
		covers: covers(ground("grass", "dirt", herb(28, "tuft")),
			ground("grass", "dirt", herb(36, "tuft"), tall(20, "tall_tuft")), stonyTurf, sandyStrata, shallows),
		woods: scattered(nil, []stand{{9, trees.Acacia}}, []stand{{4, trees.Thorn}, {1, trees.Boulder}}),
	},
	{
		Name: "jungle", Climate: "jungle", country: landmark.Jungle,
		niche: niche{zones: inland, warmth: above(0.25)},
		covers: covers(
			ground("grass", "dirt", herb(20, "fern"), herb(6, "tuft"), tall(5, "tall_fern"), herb(1, "orchid")),
			ground("moss", "dirt", stalk(6, "bamboo", 5, 13), herb(20, "fern"), herb(1, "melon")),
			ground("moss", "stone"), paleStrata, lilyPond),
		woods: forest(-0.55, 15, looks{trees.JungleTree, trees.JungleTree}, []stand{{140, trees.Kapok}},
			[]stand{{112, trees.JungleTree}, {18, trees.Palm}}, []stand{{64, trees.JungleBush}}),
	},
	{
		Name: "toadstools", Climate: "mushroom", country: landmark.Swamp,
		niche: niche{zones: inland, damp: above(0.5), oddness: below(-0.5)},
		covers: covers(ground("mould", "dirt", herb(4, "red_mushroom"), herb(5, "brown_mushroom"), herb(1, "glowcap")),
			ground("moss", "dirt", herb(8, "fern"), herb(3, "glowcap")), stonyTurf, greyStrata, lilyPond),
		woods: scattered([]stand{{40, trees.GlowingToadstool}},
			[]stand{{26, trees.RedToadstool}, {22, trees.Bolete}}, nil),
	},
	{
		Name: "dark_wood", Climate: "dark forest", country: landmark.Temperate,
		niche: niche{zones: inland, damp: above(0.5)},
		covers: covers(woodFloor, ground("forest_floor", "dirt", herb(10, "fern"), herb(3, "red_mushroom"),
			herb(3, "brown_mushroom")), stonyTurf, greyStrata, lilyPond),
		woods: forest(-0.5, 9, looks{trees.DarkOak, trees.DarkOak}, []stand{{40, trees.GreatOak}},
			[]stand{{170, trees.DarkOak}, {5, trees.RedToadstool}, {5, trees.Bolete}},
			[]stand{{14, trees.Bush}, {12, trees.FallenOak}, {4, trees.MossyBoulder}}),
	},
	{
		Name: "blossom", Climate: "blossom", country: landmark.Blossom,
		niche: niche{zones: inland, damp: span{-0.375, 0.125}, oddness: above(0.375)},
		covers: covers(ground("grass", "dirt", herb(14, "tuft"), herb(14, "petals")),
			ground("grass", "dirt", herb(60, "petals"), herb(6, "pink_tulip"), herb(4, "white_tulip"),
				tall(2, "peony")),
			stonyTurf, paleStrata, lilyPond),
		woods: forest(-0.2, 7, looks{trees.Cherry, trees.Cherry}, nil, []stand{{120, trees.Cherry}},
			[]stand{{12, trees.FloweringBush}}),
	},
	{
		Name: "autumn_wood", Climate: "plains", country: landmark.Temperate,
		niche: niche{zones: inland, warmth: below(0), damp: above(-0.125), oddness: below(-0.25)},
		covers: covers(ground("grass", "dirt", herb(12, "tuft"), herb(22, "fallen_leaves")),
			ground("forest_floor", "dirt", herb(56, "fallen_leaves"), herb(2, "brown_mushroom"), herb(1, "pumpkin")),
			stonyTurf, greyStrata, pebbles),
		woods: forest(-0.3, 9, looks{trees.Maple, trees.Aspen}, nil,
			[]stand{{105, trees.Maple}, {66, trees.Aspen}, {12, trees.Spruce}},
			[]stand{{10, trees.FallenBirch}, {10, trees.Bush}}),
	},
	{
		Name: "birch_wood", Climate: "birch forest", country: landmark.Temperate,
		niche: niche{zones: inland, damp: above(0), oddness: below(-0.25)},
		covers: covers(woodFloor,
			ground("grass", "dirt", herb(34, "cornflower"), herb(10, "snowdrop"), tall(1, "lilac")),
			stonyTurf, paleStrata, pebbles),
		woods: forest(-0.25, 10, looks{trees.Birch, trees.Birch}, nil, []stand{{190, trees.Birch}},
			[]stand{{12, trees.FallenBirch}, {8, trees.Bush}}),
	},
	{
		Name: "forest", Climate: "forest", country: landmark.Temperate,
		niche: niche{zones: inland, damp: above(0)},
		covers: covers(woodFloor, ground("grass", "dirt", herb(22, "fern"), tall(3, "tall_fern"), herb(3, "poppy"),
			tall(1, "rose_bush"), herb(1, "brown_mushroom")), stonyTurf, greyStrata, pebbles),
		woods: forest(-0.15, 9, looks{trees.Oak, trees.Birch}, []stand{{44, trees.GreatOak}},
			[]stand{{140, trees.Oak}, {36, trees.Birch}},
			[]stand{{24, trees.Bush}, {12, trees.FallenOak}, {3, trees.MossyBoulder}}),
	},
	{
		Name: "meadow", Climate: "meadow", country: landmark.Temperate,
		niche: niche{zones: inland, damp: above(-0.375)},
		covers: covers(
			ground("grass", "dirt", herb(24, "tuft"), herb(4, "daisy"), herb(4, "buttercup"), herb(1, "cornflower")),
			ground("grass", "dirt", herb(22, "poppy"), herb(9, "cornflower"), herb(8, "allium"), herb(8, "daisy"),
				herb(12, "tuft")), stonyTurf, paleStrata, shallows),
		woods: forest(0.42, 8, looks{trees.Oak, trees.Birch}, []stand{{70, trees.GreatOak}},
			[]stand{{110, trees.Oak}, {50, trees.Birch}}, []stand{{26, trees.FloweringBush}, {14, trees.Bush}}),
	},
	{
		Name: "lavender_fields", Climate: "plains", country: landmark.Temperate,
		niche: niche{zones: inland, oddness: above(0.375)},
		covers: covers(ground("grass", "dirt", herb(40, "lavender"), herb(14, "tuft")),
			ground("grass", "dirt", herb(150, "lavender")), stonyTurf, paleStrata, shallows),
		woods: scattered([]stand{{3, trees.GreatOak}}, []stand{{2, trees.Birch}},
			[]stand{{2, trees.FloweringBush}}),
	},
	{
		Name: "plains", Climate: "plains", country: landmark.Temperate,
		niche: niche{zones: inland},
		covers: covers(ground("grass", "dirt", herb(26, "tuft"), herb(1, "buttercup")),
			ground("grass", "dirt", herb(30, "tuft"), tall(14, "tall_tuft"), tall(3, "sunflower")),
			stonyTurf, paleStrata, shallows),
		woods: forest(0.58, 8, looks{trees.Oak, trees.Oak}, []stand{{90, trees.GreatOak}}, []stand{{130, trees.Oak}},
			[]stand{{40, trees.Bush}, {10, trees.Boulder}}),
	},
}
