-- A badger lives on turf, and bites only whoever hits it. Right-click one, and it follows you from then on.

local white, dark = "#f0ece4", "#2c2a30"

terrace.add_creature{
  name = "badger", health = 12, damage = 2, colour = "#84868c", cry = "grunt",
  model = {
    {box = {-3, 3.5, -11, 3, 8.5, -5.5}, joint = "head", colour = white},
    {box = {-1, 4, -12.5, 1, 5.8, -11}, joint = "head", colour = dark},
    {box = {1, 7.6, -11.1, 2.4, 8.7, -5.5}, joint = "head", colour = dark, paired = true},
    {box = {2.4, 8, -7.5, 3.8, 9.6, -6.5}, joint = "head", colour = dark, paired = true},
    {box = {-4.5, 3, -6, 4.5, 9.5, 7}, coat = "fleece"},
    {box = {-1, 6, 7, 1, 8, 10.5}, joint = "tail", coat = "fleece"},
    {box = {1.5, 0, -5, 4, 3.5, -2.5}, joint = "arm", colour = dark, paired = true},
    {box = {1.5, 0, 3.5, 4, 3.5, 6}, joint = "leg", colour = dark, paired = true},
  },
  habitat = {crowd = 2},
  aims = {"wander", {aim = "follow", food = "apple"}, {aim = "breed", food = "apple"}, {aim = "hunt", range = 0}},
  drops = {{item = "string", chance = 0.5}},

  on_use = function(badger, player)
    if terrace.keep_creature(badger.id) then
      terrace.set_creature_data(badger.id, player)
      terrace.tell(player, "the badger has taken to you")
    end
  end,

  on_think = function(badger)
    local x, y, z = terrace.position(terrace.creature_data(badger.id))
    if x and (x - badger.x) ^ 2 + (z - badger.z) ^ 2 > 4 ^ 2 then
      terrace.walk_creature(badger.id, x, y, z, 1.5)
    end
  end,
}
