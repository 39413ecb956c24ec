local function balance(player) return terrace.get("coins/" .. player) or terrace.setting("start") end

terrace.export{spend = function(player, coins) terrace.set("coins/" .. player, balance(player) - coins) end}

terrace.add_privilege{name = "banker"}

terrace.add_command{name = "found", run = function()
  terrace.set("charter", {name = "Åsa's", rate = 0.25, sound = true, vaults = {{7, 8}, {9}}})
end}

terrace.add_command{name = "ledger", run = function()
  local charter = terrace.get("charter")
  return table.concat({
    balance("ada"), charter.name, charter.rate, tostring(charter.sound), charter.vaults[1][2],
    terrace.setting("motto"), tostring(terrace.setting("open")), terrace.setting("branches")[2],
  }, " ")
end}
