-- All the instructions and memory that a mod may have, in calls and in jobs.
local kept = {}
for i = 1, 150000 do kept[i] = {} end
for _ = 1, 4 do
  terrace.every(0, function() for i = 1, 3000 do kept[math.random(#kept)] = {i} end for _ = 1, 20000 do end end)
  terrace.every(0, function() for _ = 1, 99000 do end end)
  terrace.job(function()
    while true do
      local names = {}
      for i = 1, 10000 do names[i] = "player" .. math.random(1e6) end
      table.sort(names)
    end
  end)
end
