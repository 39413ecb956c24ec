-- /sethome and /home for everyone, and warps that moderators set.

local function remember(player, key)
  local x, y, z = terrace.position(player)
  if not x then return false, "only a player has a place" end
  terrace.set(key, {x, y, z})
  return "saved"
end

local function go(player, key, missing)
  local place = terrace.get(key)
  if not place then return false, missing end
  terrace.teleport(player, place[1], place[2], place[3])
end

local function home_of(player)
  return "home/" .. terrace.account(player or "")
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
  run = function(player, name) return remember(player, "warp/" .. name:sub(1, 40):lower()) end,
}

terrace.add_command{
  name = "warp", arguments = "[NAME]", help = "go to a named place, or list them",
  run = function(player, name)
    if name then
      return go(player, "warp/" .. name:sub(1, 40):lower(), "there is no such warp; type /warp for the list")
    end
    local names = {}
    for i, key in ipairs(terrace.keys("warp/")) do names[i] = key:sub(#"warp/" + 1) end
    return table.concat(names, " ")
  end,
}
