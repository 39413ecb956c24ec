-- Moonstone: veins of it in the rock, a pale flower on the grass, and ruined shrines that still glow with it.

terrace.add_item{name = "moonstone", colour = "#a8d8f0"}

terrace.add_block{name = "moonstone_ore", texture = "moonstone_ore.png", dig_seconds = 4, needs = "wood",
  gives = "moonstone"}
terrace.add_block{name = "moon_lamp", colour = "#c8ecff", material = "glass", light = 14}
terrace.add_block{name = "moonflower", texture = "moonflower.png", shape = "plant", material = "plant", light = 4}

terrace.add_recipe{makes = "moon_lamp", from = {moonstone = 2}}

terrace.add_ore{block = "moonstone_ore", from_y = -96, to_y = -8, per_cell = 6}

terrace.add_plant{block = "moonflower", on = "grass", rarity = 150, biomes = {"meadow", "plains", "birch_wood"}}

terrace.add_structure{
  name = "shrine", spacing = 300, on = "grass", sink = 1,
  legend = {["#"] = "stone_brick", m = "mossy_cobblestone", _ = "slab", ["*"] = "moon_lamp"},
  layers = {
    {"#m###m#", "m#####m", "###m###", "##m#m##", "###m###", "m######", "##m##m#"},
    {"##m.m##", "#.....m", "m.....#", "...#...", "#......", "m.....m", "#m...m#"},
    {"#m...m#", "m.....#", ".......", "...*...", ".......", "#......", "#....._"},
    {"#m...##", "#.....m", ".......", ".......", ".......", ".......", "m......"},
    {"###m###", "m     _", "       ", "       ", "       ", "       ", "_      "},
    {"m_ _#_ "},
  },
}
