local view_options = require "yomp.view_options"

---@type yomp.Command
return {
  usage = "[MAP]",
  summary = "Open the playground. Profiles and the map reload as you save them.",
  example = "yomp play gym --character platformer --weapon rifle",
  options = view_options.list,
  most = 1,
  run = function(arguments, options) return view_options.open("play", arguments[1] or "gym", options) end,
}
