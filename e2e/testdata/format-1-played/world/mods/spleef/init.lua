-- /spleef: dig the snow from under the others. The last one standing wins.

local X, Y, Z, RADIUS = 0, 300, 0, 6
local waiting, playing, referee = {}, {}, nil

local function lay(height, block)
  for x = -RADIUS, RADIUS do
    for z = -RADIUS, RADIUS do terrace.set_block(X + x, height, Z + z, block) end
  end
end

local function send_back(entrant)
  terrace.teleport(entrant.name, entrant.x, entrant.y, entrant.z)
end

local function judge()
  for i = #playing, 1, -1 do
    local _, y = terrace.position(playing[i].name)
    if not y or y < Y then send_back(table.remove(playing, i)) end
  end
  if #playing > 1 then return end
  local winner = table.remove(playing)
  if winner then
    local key = "wins/" .. terrace.account(winner.name)
    terrace.set(key, (terrace.get(key) or 0) + 1)
    terrace.announce(winner.name .. " wins at spleef; wins so far: " .. terrace.get(key))
    send_back(winner)
  end
  terrace.cancel(referee)
  referee = nil
end

local function begin()
  playing, waiting = waiting, {}
  lay(Y - 2, "glass") -- so that nobody falls far
  lay(Y, "snow")
  for i, entrant in ipairs(playing) do
    terrace.teleport(entrant.name, X + 0.5 + (i % 2 * 2 - 1) * 3, Y + 1, Z + 0.5 + math.floor(i / 2) - 2)
  end
  terrace.announce("spleef has begun")
  referee = terrace.every(0.25, judge)
end

terrace.add_command{
  name = "spleef", help = "join the next round",
  run = function(player)
    local x, y, z = terrace.position(player)
    if not x then return false, "only a player can join" end
    if referee or #waiting == 8 then return false, "wait for the next round" end
    for _, entrant in ipairs(waiting) do
      if entrant.name == player then return false, "you have joined already" end
    end
    table.insert(waiting, {name = player, x = x, y = y, z = z})
    if #waiting == 2 then terrace.after(5, begin) end
    return #waiting == 1 and "waiting for another player" or "it starts in a moment"
  end,
}

local function near_arena(x, y, z)
  return math.abs(x - X) <= RADIUS + 2 and math.abs(z - Z) <= RADIUS + 2 and math.abs(y - Y) <= 6
end

terrace.before("place", function(player, x, y, z)
  if near_arena(x, y, z) then return false, "nothing may be built in the arena" end
end)

terrace.before("dig", function(player, x, y, z, block)
  if near_arena(x, y, z) and block ~= "snow" then return false, "only the snow may be dug" end
end)
