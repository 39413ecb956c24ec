-- /hill: king of the hill. The first to join puts the hill where they stand. A team scores a point for each second
-- that it has the hill to itself.

local GOAL, RADIUS = 30, 3
local RED, BLUE = {name = "Red", colour = "#ff7060"}, {name = "Blue", colour = "#60b0ff"}
local game -- nil between games

terrace.add_sound{name = "fanfare", file = "fanfare.wav"}

local function show(holder)
  terrace.show_sidebar("*", {title = "King of the hill", lines = {
    {text = RED.name, value = game.points[RED], colour = RED.colour},
    {text = BLUE.name, value = game.points[BLUE], colour = BLUE.colour},
    "First to " .. GOAL .. " wins",
  }})
  terrace.show_mark("*", "hill", game.x, game.y + 2, game.z, {label = "The hill", colour = holder and holder.colour})
end

local function finish()
  terrace.cancel(game.timer)
  terrace.remove_box(game.box)
  terrace.hide_sidebar("*")
  terrace.hide_mark("*", "hill")
  game = nil
end

local function celebrate(team)
  terrace.show_text("*", "title", team.name .. " wins!", {colour = team.colour, seconds = 5})
  terrace.show_text("*", "subtitle", game.points[RED] .. " to " .. game.points[BLUE], {seconds = 5})
  for player, theirs in pairs(game.teams) do
    local x, y, z = terrace.position(player)
    if x and theirs == team then
      terrace.play_sound(player, "fanfare")
      terrace.show_particles(x, y + 2, z, {count = 120, colour = team.colour, speed = 6, gravity = 3, seconds = 3})
    end
  end
end

local function score()
  local present = {}
  for player, team in pairs(game.teams) do
    if game.on_hill[player] then present[team] = team end
  end
  local holder = not (present[RED] and present[BLUE]) and (present[RED] or present[BLUE]) or nil
  if holder then
    game.points[holder] = game.points[holder] + 1
    terrace.play_sound_at(game.x, game.y, game.z, "click", {pitch = 1 + game.points[holder] / GOAL})
  end
  show(holder)
  if holder and game.points[holder] == GOAL then
    celebrate(holder)
    finish()
  end
end

local function begin(x, y, z)
  local on_hill = {}
  game = {x = x, y = y, z = z, on_hill = on_hill, teams = {}, sizes = {[RED] = 0, [BLUE] = 0}}
  game.points = {[RED] = 0, [BLUE] = 0}
  game.timer = terrace.every(1, score)
  game.box = terrace.add_box(x - RADIUS, y - 1, z - RADIUS, x + RADIUS, y + RADIUS, z + RADIUS, {
    on_enter = function(player) on_hill[player] = true end,
    on_leave = function(player) on_hill[player] = nil end,
  })
  show()
end

terrace.add_command{
  name = "hill", help = "join a game of king of the hill, or start one where you stand",
  run = function(player)
    if not player then return false, "only a player can join" end
    if not game then begin(terrace.position(player)) end
    if game.teams[player] then return false, "you have joined already" end
    local team = game.sizes[BLUE] < game.sizes[RED] and BLUE or RED
    if game.sizes[team] == 32 then return false, "both teams are full" end
    game.teams[player], game.sizes[team] = team, game.sizes[team] + 1
    terrace.show_text(player, "hotbar", "You are in the " .. team.name .. " team", {colour = team.colour, seconds = 5})
    return "hold the hill for " .. GOAL .. " seconds"
  end,
}

terrace.on("leave", function(player)
  local team = game and game.teams[player]
  if not team then return end
  game.teams[player], game.sizes[team] = nil, game.sizes[team] - 1
  if not next(game.teams) then finish() end
end)

terrace.before("chat", function(player, text)
  local team = game and game.teams[player]
  if team then terrace.reword("[" .. team.name .. "] " .. text) end
end)

terrace.before("damage", function(player, _, _, attacker)
  local team = game and game.teams[player]
  if team and team == game.teams[attacker] then return false, "they are in your team" end
end)
