-- Change this, and type "reload" at the server's console. docs/modding.md is the tutorial.

terrace.add_block{
  name = "MODNAME_block",
  colour = "#e0b040",
  on_use = function(player, x, y, z)
    local clicks = (terrace.block_data(x, y, z) or 0) + 1
    terrace.set_block_data(x, y, z, clicks)
    terrace.tell(player, "that was click number " .. clicks)
  end,
}

terrace.add_command{
  name = "MODNAME_hello",
  help = "say hello",
  run = function(player)
    return terrace.setting("greeting") .. ", " .. (player or "console")
  end,
}
