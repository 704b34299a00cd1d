local film = require "yomp.film"
local replay_options = require "yomp.replay_options"
local view_options = require "yomp.view_options"

local all_options = {
  { name = "out", value = "FILE", help = "the PNG or the GIF to write" },
  { name = "tick", value = "N", help = "of a recording (the last; for several frames, the first)" },
  replay_options.named.id,
  replay_options.named.with,
  replay_options.named.ghosts,
  unpack(film.options),
}
for _, option in ipairs(view_options.list) do
  all_options[#all_options + 1] = option
end

---@type yomp.Command
return {
  usage = "MAP|RECORDING --out FILE.png|FILE.gif",
  summary = "Draw a map or a recording as a picture, a strip or an animation, with no display.",
  example = "yomp render gym --out gym.png",
  options = all_options,
  most = 1,
  run = function(arguments, options)
    if not arguments[1] then return 2, "name the map to draw" end
    if not options.out then return 2, "name the picture with --out" end
    local problem = replay_options.read_numbers(options) or film.read(options)
    if problem then return 2, problem end
    if arguments[1]:find "%.yomprec$" or options.tick or options.id or options.with or options.ghosts then
      return view_options.open_recording("render", arguments[1], options)
    end
    return view_options.open("render", arguments[1], options)
  end,
}
