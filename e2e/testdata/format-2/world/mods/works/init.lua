local bank = terrace.use("bank")

terrace.add_item{name = "flour", colour = "#f0e8d0", food = 2}
terrace.add_item{name = "mattock", tool = "shovel", tier = "iron", uses = 50}
terrace.add_block{name = "salt_ore", colour = "#e8e0e8"}
terrace.add_block{name = "thistle", shape = "plant", material = "plant", colour = "#a060c0"}
terrace.add_block{name = "salt_stairs", shape = "stairs", colour = "#e8e0e8"}

local function start(player, x, y, z, label)
  bank.spend(player, 5)
  terrace.set_state(x, y, z, "on")
  terrace.set_block_data(x, y, z, {miller = player, label = label})
  terrace.set_block_timer(x, y, z, 10000)
  terrace.add_to_slots(x, y, z, "flour", 9, 2)
end

terrace.add_block{
  name = "mill", texture = "mill.png", facing = true, states = {"off", {name = "on", light = 9}}, slots = 3,
  on_use = function(player, x, y, z)
    terrace.show_form(player, {title = "Mill", fields = {{text = "label"}, {button = "start"}}}, function(_, answer)
      start(player, x, y, z, answer.label)
    end)
  end,
  on_timer = function(x, y, z) terrace.set_state(x, y, z, "off") end,
}

terrace.add_creature{
  name = "mule", health = 30, aims = {"flee"},
  on_use = function(mule, player)
    terrace.set_creature_data(mule.id, {owner = player})
    terrace.hurt_creature(mule.id, 4)
  end,
}

terrace.add_command{name = "wind", arguments = "X Y Z", run = function(_, x, y, z)
  terrace.set_block_timer(tonumber(x), tonumber(y), tonumber(z), 4)
end}

terrace.add_command{name = "waste", arguments = "NAME ITEM", run = function(_, player, item)
  terrace.take(player, item, terrace.count(player, item))
end}

terrace.add_command{name = "mill", arguments = "X Y Z", run = function(_, x, y, z)
  x, y, z = tonumber(x), tonumber(y), tonumber(z)
  local data, stack = terrace.block_data(x, y, z), terrace.get_slots(x, y, z)[2]
  local hours = math.ceil(terrace.block_timer(x, y, z) / 3600)
  return table.concat({data.miller, data.label, stack.item, stack.count, hours}, " ")
end}

terrace.add_command{name = "mule", run = function()
  local mule = terrace.creatures_near(8, 300, 8, 32, "mule")[1]
  return terrace.creature_data(mule.id).owner .. " " .. mule.health
end}
