-- Single blocks over the players' heads and in land that nobody has loaded, and saved data, all as fast as they may go.
local round = 0
terrace.every(0, function()
  local x, y, z = terrace.position(terrace.players()[1])
  if not x then return end
  round = round + 1
  for i = 0, 899 do terrace.set_block(x + i % 30, y + 12, z + i / 30, round % 2 == 0 and "lamp" or "brick") end
end)
terrace.every(0, function()
  for _ = 1, 64 do terrace.set_block(math.random(1e6), 0, math.random(1e6), "brick") end
end)
terrace.every(0, function()
  for i = 1, 4 do terrace.set("key" .. i, string.rep(tostring(round % 10), 60000)) end
end)
