-- Tomatoes: sow the seeds on tilled soil, and they ripen in three stages, even while nobody is near.

local STAGES = {"sprout", "leafy", "green", "ripe"}
local STAGE_SECONDS = 60

terrace.add_item{name = "tomato", texture = "tomato.png", food = 3}

terrace.add_item{
  name = "tomato_seeds", texture = "seeds.png",
  on_use = function(player, x, y, z)
    if not x or terrace.get_block(x, y, z) ~= "tilled_soil" or terrace.get_block(x, y + 1, z) ~= "air" then
      return false, "sow tomato seeds on empty soil that you have tilled with a hoe"
    end
    if terrace.mode(player) == "creative" or terrace.take(player, "tomato_seeds") then
      terrace.set_block(x, y + 1, z, "tomato_plant")
    end
  end,
}

local function stage_at(x, y, z)
  for stage, name in ipairs(STAGES) do
    if terrace.has_state(x, y, z, name) then return stage end
  end
end

terrace.add_block{
  name = "tomato_plant", shape = "plant", material = "plant", texture = "sprout.png", drops = {"tomato_seeds"},
  states = {
    "sprout",
    {name = "leafy", texture = "leafy.png"},
    {name = "green", texture = "green.png"},
    {name = "ripe", texture = "ripe.png", drops = {
      {item = "tomato", count = {2, 4}}, "tomato_seeds", {item = "tomato_seeds", chance = 0.5},
    }},
  },
  timer = STAGE_SECONDS,
  on_timer = function(x, y, z, elapsed)
    local stage = math.min(stage_at(x, y, z) + math.floor(elapsed / STAGE_SECONDS), #STAGES)
    terrace.set_state(x, y, z, STAGES[stage])
    return stage < #STAGES -- which starts the timer again
  end,
}

terrace.add_recipe{makes = "tomato_seeds", count = 2, from = {tomato = 1}}
terrace.add_recipe{makes = "tomato_seeds", from = {poppy = 1, carrot = 1}}
