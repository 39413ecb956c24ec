-- The dearest ores that a world may have, and the most boxes over the players, with vetoes that use all their budget.
for i = 1, 20 do terrace.add_ore{block = "brick", per_cell = 240, to_y = 2000 + i} end
terrace.before("damage", function() for _ = 1, 19000 do end end)
terrace.before("chat", function() for _ = 1, 19000 do end end)
terrace.job(function()
  while #terrace.players() == 0 do terrace.rest(1) end
  local x, y, z = terrace.position(terrace.players()[1])
  for i = 1, 64 do terrace.add_box(x - i, y - 99, z - 64, x + i, y + 99, z + 64, {on_enter = print, sealed = true}) end
end)
