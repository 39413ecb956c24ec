-- A stall that opens a form to buy and sell. It pays half of what it asks.

local money = terrace.use("money")

local wares = {
  {"bread", 4}, {"apple", 2}, {"torch", 2}, {"arrow", 2}, {"coal", 4}, {"wool", 6},
  {"glass", 4}, {"brick", 6}, {"bucket", 30}, {"bow", 40}, {"iron_pickaxe", 60},
}

local prices, options = {}, {}
for i, ware in ipairs(wares) do
  local item, price = ware[1], ware[2]
  prices[item] = price
  options[i] = {name = item, item = item, label = item:gsub("_", " ") .. "  ·  " .. price .. " coins"}
end

-- Each of these trades, or does not, and says how it went. The items and the coins are saved together.
local trades = {}

function trades.buy(player, item, count)
  local cost = prices[item] * count
  if not money.spend(player, cost) then return "That costs " .. cost .. "." end
  terrace.give(player, item, count)
  return "You bought " .. count .. " for " .. cost .. "."
end

function trades.sell(player, item, count)
  if not terrace.take(player, item, count) then return "You have too few to sell." end
  local pay = prices[item] / 2 * count
  money.add(player, pay)
  return "You sold " .. count .. " for " .. pay .. "."
end

local function show(player, news, count)
  terrace.show_form(player, {title = "Shop", fields = {
    {label = news .. " You have " .. money.balance(player) .. " coins."},
    {list = "item", options = options},
    {text = "count", label = "How many", default = count, length = 2},
    {row = {{button = "buy", label = "Buy"}, {button = "sell", label = "Sell for half"}}},
  }}, function(_, answer)
    -- The server has checked the button and the item, but text can be anything.
    local wanted = tonumber(answer.count)
    if not wanted or wanted < 1 or wanted % 1 ~= 0 then return show(player, "Type a number from 1 to 99.", 1) end
    show(player, trades[answer.button](player, answer.item, wanted), wanted)
  end)
end

terrace.add_block{
  name = "stall", colour = "#c8963c", material = "wood",
  public = true, -- it serves visitors, even in someone's claim
  on_use = function(player) show(player, "Welcome!", 1) end,
}

terrace.add_recipe{makes = "stall", from = {planks = 4, wool = 2}}
