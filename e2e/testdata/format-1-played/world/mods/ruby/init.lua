-- A gem that copper ore sometimes holds, and a glowing block made of four.

terrace.add_item{name = "ruby", colour = "#d02848"}

terrace.add_block{name = "ruby_block", texture = "ruby_block.png", material = "metal", light = 9, dig_seconds = 5, needs = "stone"}

terrace.add_recipe{makes = "ruby_block", from = {ruby = 4}, station = "workbench"}

terrace.on("dig", function(player, x, y, z, block)
  if block == "copper_ore" and math.random(3) == 1 then
    terrace.give(player, "ruby")
    terrace.tell(player, "you have found a ruby")
  end
end)
