-- Coins that other mods share. One that lists "money" in its depends gets these functions from terrace.use("money").

local function key(player) return "coins/" .. terrace.account(player) end

local function balance(player) return terrace.get(key(player)) or terrace.setting("start") end

local function add(player, coins) terrace.set(key(player), balance(player) + coins) end

-- Gives false, and takes nothing, if they have too few.
local function spend(player, coins)
  if balance(player) < coins then return false end
  add(player, -coins)
  return true
end

terrace.export{balance = balance, add = add, spend = spend}

terrace.add_command{name = "balance", help = "count your coins", run = function(player)
  if not player then return false, "only a player has coins" end
  return "you have " .. balance(player) .. " coins"
end}

terrace.add_command{name = "pay", arguments = "NAME COINS", help = "give away coins", run = function(player, to, amount)
  local coins = tonumber(amount)
  if not coins or coins < 1 or coins % 1 ~= 0 then return false, "pay a whole number of coins" end
  if not terrace.position(to) then return false, to .. " is not online" end
  -- The console has coins without end.
  if player and not spend(player, coins) then return false, "you have only " .. balance(player) .. " coins" end
  add(to, coins)
  terrace.tell(to, (player or "the server") .. " has paid you " .. coins .. " coins")
  return "paid"
end}
