-- Teleporters: every two that a player places are a pair, and a right click on one leads to the other.

local function unpaired_key(player) return "unpaired/" .. terrace.account(player) end

terrace.add_block{
  name = "teleporter", texture = "side.png", top = "top.png", material = "metal", light = 10,
  public = true, -- it serves visitors, even in someone's claim

  on_place = function(player, x, y, z)
    local first = terrace.get(unpaired_key(player))
    local waiting = first and terrace.block_data(first.x, first.y, first.z)
    if waiting and waiting.owner == player and not waiting.target then
      terrace.set_block_data(x, y, z, {owner = player, target = first})
      terrace.set_block_data(first.x, first.y, first.z, {owner = player, target = {x = x, y = y, z = z}})
      terrace.tell(player, "the two teleporters are linked")
    else
      terrace.set_block_data(x, y, z, {owner = player})
      terrace.set(unpaired_key(player), {x = x, y = y, z = z})
      terrace.tell(player, "now place another teleporter, where this one is to lead")
    end
  end,

  on_use = function(player, x, y, z)
    local here = terrace.block_data(x, y, z)
    local target = here and here.target
    if not target then return false, "this teleporter leads nowhere yet" end
    -- A block's data goes with the block, and can be read however far away that is.
    if not terrace.block_data(target.x, target.y, target.z) then return false, "the other teleporter has gone" end
    terrace.teleport(player, target.x + 0.5, target.y + 1, target.z + 0.5)
  end,
}

terrace.add_recipe{makes = "teleporter", count = 2, from = {obsidian = 4, lamp = 1}, station = "workbench"}
