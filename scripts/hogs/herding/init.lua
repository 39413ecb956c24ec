-- As many creatures as a mod may have, in heaps, all thinking and looking for routes.
terrace.add_creature{
  name = "ox", size = 4, think_seconds = 0.25,
  aims = {{aim = "scatter", range = 24}, {aim = "follow", food = "apple", range = 24}, {aim = "hunt", range = 24}},
  on_touch = function() end,
  on_think = function(ox) terrace.creatures_near(ox.x, ox.y, ox.z, 64) end,
}
terrace.job(function()
  while #terrace.players() == 0 do terrace.rest(1) end
  local x, y, z = terrace.position(terrace.players()[1])
  local herd = {}
  for i = 1, 1024 do herd[#herd + 1] = terrace.spawn_creature("ox", x + i % 2 * 40 - 20, y + 3, z + i % 4 * 20 - 30) end
  print(#herd .. " oxen")
  while true do terrace.walk_creature(herd[math.random(#herd)], x, y, z, 600) end
end)
