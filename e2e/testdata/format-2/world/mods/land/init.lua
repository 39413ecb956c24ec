terrace.add_ore{block = "salt_ore", from_y = -200, to_y = -100, per_cell = 12}

terrace.add_plant{block = "thistle", on = "grass", rarity = 20}

terrace.add_structure{
  name = "cairn", spacing = 64,
  legend = {["#"] = "brick", s = "salt_ore"},
  layers = {{"###", "###", "###"}, {"   ", " s ", "   "}},
}
