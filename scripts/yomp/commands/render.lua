local view_options = require "yomp.view_options"

---@type yomp.Command
return {
  usage = "MAP --out FILE.png",
  summary = "Draw a map to a file, with no display.",
  example = "yomp render gym --out gym.png",
  options = { { name = "out", value = "FILE", help = "the picture to write" }, unpack(view_options.list) },
  most = 1,
  run = function(arguments, options)
    if not arguments[1] then return 2, "name the map to draw" end
    if not options.out then return 2, "name the picture with --out" end
    return view_options.open("render", arguments[1], options)
  end,
}
