-- A new sidebar and a large form for every player, with sounds, particles and chat, in every tick.
local round, options = 0, {}
for i = 1, 500 do options[i] = string.rep("x", 40) .. i end
terrace.job(function()
  while true do
    for _, player in ipairs(terrace.players()) do
      round = round + 1
      terrace.show_sidebar(player, {lines = {{text = "round", value = round}}})
      terrace.show_form(player, {title = tostring(round), fields = {{list = "list", options = options}, {button = "ok"}}})
    end
    terrace.rest()
  end
end)
terrace.every(0, function()
  local x, y, z = terrace.position(terrace.players()[1])
  for _ = 1, x and 16 or 0 do
    terrace.play_sound("*", "burst")
    terrace.show_particles(x, y, z, {count = 256})
  end
  terrace.announce(string.rep("x", 200))
end)
