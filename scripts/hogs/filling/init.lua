-- The largest fills, back to back, in sight of the players. Each wipes out blocks that have data.
local round = 0
local function again()
  local x, y, z = terrace.position(terrace.players()[1])
  if not x then return terrace.after(1, again) end
  round = round + 1
  terrace.job(function()
    for i = 0, 4095 do terrace.set_block_data(x + i % 16, y + 60 + i / 256, z + i / 16 % 16, round) end
    terrace.fill(x - 128, y + 60, z - 128, x + 126, y + 314, z + 126, round % 2 == 0 and "brick" or "glass", {done = again})
  end)
end
terrace.after(0, again)
