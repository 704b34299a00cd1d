local command_options = require "yomp.net.command_options"
local process = require "yomp.process"

---Seconds between looks at the files, and the most lost time that is made up for.
local RELOAD_PERIOD, LONGEST_STALL = 0.1, 0.25

---@param line string
local function log(line)
  io.stdout:write(line, "\n")
  io.stdout:flush()
end

---A fault repeats until it is mended, and is said once.
---@param hosting yomp.Hosting
---@param last_fault string?
---@return string? fault
local function reload(hosting, last_fault)
  local revision = hosting.world.revision
  local _, fault = hosting.world:reload()
  if fault and fault ~= last_fault then hosting:say("reload failed: %s", fault) end
  if not fault and (last_fault or hosting.world.revision ~= revision) then
    hosting:say("reloaded at tick %d", hosting.world.tick)
  end
  return fault
end

---@param hosting yomp.Hosting
local function keep_time(hosting)
  local due, next_reload, fault, over = process.now(), 0, nil, false
  while not over and not process.asked_to_stop() do
    if due >= next_reload then
      next_reload, fault = due + RELOAD_PERIOD, reload(hosting, fault)
    end
    hosting:step()
    over = select(2, hosting:judge())
    due = math.max(due + 1 / hosting.world.hz, process.now() - LONGEST_STALL)
    process.sleep(due - process.now())
  end
  hosting:say("closed at tick %d", hosting.world.tick)
end

---@type yomp.Command
return {
  usage = "[MAP]",
  summary = "Run a server with no window. Profiles and the map reload as you save them.",
  example = "yomp serve gym --script game.lua --max-players 8",
  options = { command_options.secret_file, unpack(command_options.of_server) },
  most = 1,
  run = function(arguments, options)
    local problem = command_options.read_numbers(options)
    if problem then return 2, problem end
    process.catch_stop()
    local hosting = require "yomp.net.hosting"(arguments[1] or "gym", options, log)
    local finished, fault = pcall(keep_time, hosting)
    problem = hosting:close()
    if not finished then error(fault, 0) end
    return problem and 1 or 0, problem
  end,
}
