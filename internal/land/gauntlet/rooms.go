package gauntlet

// Rooms is only ever appended to, and on free ground: a room's index is its ID, and scripts and
// golden files rely on its blocks. The ground is solid below y = 0.
var Rooms = []Room{
	{
		Name: "hub", Holds: "the spawn, and four paths to the rooms",
		Goal: Place{6, 0, 6},
		Boxes: []Box{
			{Place{-22, -1, -1}, Place{22, -1, 1}, "gravel"},
			{Place{-1, -1, -22}, Place{1, -1, 22}, "gravel"},
			{Place{-8, -1, -8}, Place{8, -1, 8}, "sandstone"},
			{Place{-8, -1, -8}, Place{-8, -1, -8}, "lamp"},
			{Place{8, -1, -8}, Place{8, -1, -8}, "lamp"},
			{Place{-8, -1, 8}, Place{-8, -1, 8}, "lamp"},
			{Place{8, -1, 8}, Place{8, -1, 8}, "lamp"},
		},
	},
	{
		Name: "steps", Holds: "a slope of slabs, two steps that need a jump, and a wall that is too high",
		Origin: Place{24, 0, 0}, Goal: Place{11, 4, 0},
		Boxes: []Box{
			{Place{0, -1, -1}, Place{14, -1, 1}, "planks"},
			{Place{2, 0, -1}, Place{2, 0, 1}, "slab"},
			{Place{3, 0, -1}, Place{14, 0, 1}, "stone"},
			{Place{4, 1, -1}, Place{4, 1, 1}, "slab"},
			{Place{5, 1, -1}, Place{14, 1, 1}, "stone"},
			{Place{8, 2, -1}, Place{14, 2, 1}, "planks"},
			{Place{10, 3, -1}, Place{14, 3, 1}, "planks"},
			{Place{13, 4, -1}, Place{14, 5, 1}, "brick"},
		},
	},
	{
		Name: "shaft", Holds: "a drop of 40 m through two cells, and beside it three safe drops of 3 m",
		Origin: Place{0, 0, 24}, Goal: Place{8, -9, 0},
		Boxes: []Box{
			{Place{-2, -41, 2}, Place{2, -1, 6}, "brick"},
			{Place{-1, -40, 3}, Place{1, -1, 5}, "air"},
			{Place{0, -41, 4}, Place{0, -41, 4}, "lamp"},
			{Place{3, -3, -1}, Place{4, -1, 0}, "air"},
			{Place{5, -6, -1}, Place{6, -1, 0}, "air"},
			{Place{7, -9, -1}, Place{8, -1, 0}, "air"},
		},
	},
	{
		Name: "water", Holds: "a pool 4 m deep, and the only way to the far bank",
		Origin: Place{-24, 0, 0}, Goal: Place{-13, 0, 0},
		Boxes: []Box{
			{Place{-15, -5, -3}, Place{0, -1, 3}, "sandstone"},
			{Place{-15, 0, -3}, Place{-2, 2, 3}, "glass"},
			{Place{-14, 0, -2}, Place{-2, 2, 2}, "air"},
			{Place{-10, -4, -2}, Place{-3, -1, 2}, "water"},
		},
	},
	{
		Name:   "border",
		Holds:  "a sunken floor where eight cells meet, at x and z = −32 and −33, and y = 0 and −1",
		Origin: Place{-32, 0, -32}, Start: Place{5, 0, 5}, Goal: Place{-6, 0, -6},
		Boxes: []Box{
			{Place{-6, -1, -6}, Place{5, -1, 5}, "planks"},
			{Place{-4, -1, -4}, Place{3, -1, 3}, "air"},
			{Place{-4, -2, -4}, Place{3, -2, 3}, "snow"},
			{Place{-4, -2, -4}, Place{-1, -2, -1}, "coal_ore"},
			{Place{0, -2, 0}, Place{3, -2, 3}, "coal_ore"},
		},
	},
	{
		Name:   "ledge",
		Holds:  "a ledge that ends on a cell's border, above a pit in the next cell, which a script withholds",
		Origin: Place{32, 0, 40}, Start: Place{-4, 0, 0}, Goal: Place{2, -3, 0},
		Boxes: []Box{
			{Place{-5, -1, -1}, Place{-1, -1, 1}, "planks"},
			{Place{0, -3, -2}, Place{5, -1, 2}, "air"},
			{Place{6, -2, -2}, Place{6, -1, 2}, "air"},
			{Place{7, -1, -2}, Place{7, -1, 2}, "air"},
		},
	},
	{
		Name: "contest", Holds: "one block of gold ore that two players can reach",
		Origin: Place{0, 0, -28}, Start: Place{0, 0, 4}, Goal: Place{2, 0, 0},
		Boxes: []Box{
			{Place{-4, -1, -4}, Place{4, -1, 4}, "planks"},
			{Place{0, 0, 0}, Place{0, 0, 0}, "stone"},
			{Place{0, 1, 0}, Place{0, 1, 0}, "gold_ore"},
		},
	},
	{
		Name: "crowd", Holds: "two pens, and between them a door one block wide",
		Origin: Place{-40, 0, 24}, Start: Place{3, 0, 4}, Goal: Place{11, 0, 4},
		Boxes: []Box{{Place{0, -1, 0}, Place{14, -1, 8}, "planks"}},
		Walls: []string{
			"### ###########",
			"#      #      #",
			"#      #      #",
			"#      #      #",
			"#             #",
			"#      #      #",
			"#      #      #",
			"#      #      #",
			"###############",
		},
	},
	{
		Name:   "maze",
		Holds:  "two ways to the goal, a short cut between corners that no body fits, and a sealed chamber",
		Origin: Place{20, 0, -36}, Start: Place{1, 0, 13}, Goal: Place{13, 0, 1},
		Boxes: []Box{
			{Place{0, -1, 0}, Place{14, -1, 14}, "sandstone"},
			{Place{13, -1, 1}, Place{13, -1, 1}, "lamp"},
		},
		Walls: []string{
			"###############",
			"#     #     # #",
			"# ### # ### # #",
			"#   #   #     #",
			"### ##### ### #",
			"#   #    # #  #",
			"# ### ## ### ##",
			"#   # ##   #  #",
			"### # # ## ## #",
			"#   # #  # #  #",
			"# ### #### # ##",
			"# #      #    #",
			"# # #### ######",
			"#      #      #",
			"# #############",
		},
	},
}
