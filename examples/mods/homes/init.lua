-- /sethome and /home for everyone, and warps that moderators set.

local MAX_KEY = 200 -- bytes, as terrace.set allows

local function remember(player, key)
  if #key > MAX_KEY then return false, "your name is too long to have a home" end
  local x, y, z = terrace.position(player)
  if not x then return false, "only a player has a place" end
  terrace.set(key, {x, y, z})
  return "saved"
end

local function go(player, key, missing)
  local place = #key <= MAX_KEY and terrace.get(key)
  if not place then return false, missing end
  terrace.teleport(player, place[1], place[2], place[3])
end

local function home_of(player)
  return "home/" .. terrace.account(player or "")
end

-- A warp is known by the first 40 bytes of its name. Lua counts bytes, and a key must be whole UTF-8, so the
-- cut moves back while it would fall inside a character.
local function warp_called(name)
  local length = 40
  while length > 0 and name:find("^[\128-\191]", length + 1) do length = length - 1 end
  return "warp/" .. name:sub(1, length):lower()
end

terrace.add_command{
  name = "sethome", help = "make this place your home",
  run = function(player) return remember(player, home_of(player)) end,
}

terrace.add_command{
  name = "home", help = "go home",
  run = function(player) return go(player, home_of(player), "you have no home; type /sethome") end,
}

terrace.add_command{
  name = "setwarp", arguments = "NAME", privilege = "moderate", help = "name this place for everyone",
  run = function(player, name) return remember(player, warp_called(name)) end,
}

terrace.add_command{
  name = "warp", arguments = "[NAME]", help = "go to a named place, or list them",
  run = function(player, name)
    if name then
      return go(player, warp_called(name), "there is no such warp; type /warp for the list")
    end
    local names = {}
    for i, key in ipairs(terrace.keys("warp/")) do names[i] = key:sub(#"warp/" + 1) end
    return table.concat(names, " ")
  end,
}
