local files = require "yomp.files"
local scenario = require "yomp.scenario"

---@type yomp.Command
return {
  usage = "SCRIPT [ARG...]",
  summary = 'Run a Lua script, with `require "yomp"` and the whole standard library.',
  example = "yomp run scripts/bots.lua 20",
  options = {},
  passes_on = true,
  run = function(arguments)
    local path = table.remove(arguments, 1)
    if not path then return 2, "name the script to run" end
    local chunk, problem = files.load_script(path)
    if not chunk then return 1, problem end
    arguments[0] = path
    rawset(_G, "arg", arguments)
    local finished, message = xpcall(chunk, scenario.locate, unpack(arguments))
    if not finished then return 1, message end
    if scenario.take_declared()[1] then
      return 1, ("%s declares scenarios, which only 'yomp test' runs"):format(path)
    end
    return 0
  end,
}
