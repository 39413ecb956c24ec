-- Blocks that set one another off without end, each with a timer.
terrace.add_block{
  name = "flicker", states = {"off", {name = "on", light = 15}}, timer = 0.05,
  on_timer = function() return true end,
  on_neighbour = function(x, y, z) terrace.set_state(x, y, z, terrace.has_state(x, y, z, "on") and "off" or "on") end,
}
terrace.job(function()
  while #terrace.players() == 0 do terrace.rest(1) end
  local x, y, z = terrace.position(terrace.players()[1])
  for i = 0, 9999 do terrace.set_block(x + i % 50, y + 20 + i / 2500, z + i / 50 % 50, "flicker") end
end)
