local Session = require "yomp.bench.session"
local chores = require "yomp.bench.chores"
local core = require "yomp.core"
local crowds = require "yomp.bench.crowds"
local reports = require "yomp.bench.reports"
local sides = require "yomp.diff.sides"
local stopwatch = require "yomp.stopwatch"
local yomp = require "yomp"

---After the levels, in this order.
local WORKLOADS = {
  { "stages", crowds.stages },
  { "threads", crowds.threads },
  { "colliding", crowds.colliding },
  { "things", crowds.things },
  { "mesh", chores.mesh },
  { "poses", chores.poses },
  { "state", chores.state },
  { "profiles", chores.profiles },
}

---Each with its default and its limit.
local NUMBERS =
  { { "runs", 5, 100 }, { "count", 1000, 1000000 }, { "ticks", 600, 1000000 }, { "threads", 1, 64 } }
---The largest stock crowd is a hundred times this.
local MOST_STOCK_COUNT = 10000
local OWN_OPTIONS = { "character", "weapon", "threads", "hz", "collide", "pose" }

---@return string[]
local function workload_names()
  local names = { unpack(crowds.LEVELS) }
  for _, workload in ipairs(WORKLOADS) do
    names[#names + 1] = workload[1]
  end
  for _, extra in ipairs(stopwatch.extras) do
    names[#names + 1] = extra.name
  end
  return names
end

---@param only string[]?
---@return table<string, boolean>? chosen
---@return string? problem
local function choose(only)
  local chosen, names = {}, workload_names()
  for _, name in ipairs(names) do
    chosen[name] = not only
  end
  for _, name in ipairs(only or {}) do
    if chosen[name] == nil then
      return nil, ("unknown workload '%s'%s"):format(name, core.hint(name, names))
    end
    chosen[name] = true
  end
  return chosen
end

---@param session yomp.BenchSession
---@param chosen table<string, boolean>
---@param options table<string, any>
local function run_stock(session, chosen, options)
  local levels = {}
  for _, name in ipairs(crowds.LEVELS) do
    if chosen[name] and session:level_path(name) then
      levels[#levels + 1] = name
    elseif chosen[name] then
      local why = ("%s needs YOMP_ASSETS to name a folder that holds levels/recast/%s.obj"):format(name, name)
      if options.only then error(why, 0) end
      io.stderr:write("left out: ", why, "\n")
    end
  end
  if levels[1] then crowds.on_levels(session, levels) end
  for _, workload in ipairs(WORKLOADS) do
    if chosen[workload[1]] then workload[2](session) end
  end
  if options.json then return end
  if session.targets[1] then io.write(reports.targets(session.targets)) end
  for _, extra in ipairs(stopwatch.extras) do
    if chosen[extra.name] then extra.run(session.runs) end
  end
end

---@param session yomp.BenchSession
---@param map string
---@param options table<string, any>
local function run_own(session, map, options)
  local world = yomp.world { map = map, threads = options.threads, hz = options.hz }
  local character, weapon = options.character or "survivor", options.weapon or "unarmed"
  local title = ("%d of %s with %s on %s (%d triangles)"):format(
    session.count,
    character,
    weapon,
    map,
    world.triangles
  )
  crowds.own(session, title .. (options.threads > 1 and ", by the wall clock" or ""), {
    world = world,
    character = character,
    weapon = weapon,
    collide = options.collide,
    pose = options.pose,
    wall = options.threads > 1,
  })
end

---@param options table<string, any> Its numbers are converted, and given their defaults.
---@return string? problem
local function read_numbers(options)
  for _, each in ipairs(NUMBERS) do
    local name, number = each[1], tonumber(options[each[1]] or each[2])
    if not (number and number % 1 == 0 and number >= 1 and number <= each[3]) then
      return ("--%s must be a whole number from 1 to %d, not '%s'"):format(name, each[3], options[name])
    end
    options[name] = number
  end
  if not tonumber(options.hz or 60) then return ("--hz must be a number, not '%s'"):format(options.hz) end
  options.hz = tonumber(options.hz or 60)
  local possible, objection = pcall(core.world, { map = {}, hz = options.hz })
  return not possible and tostring(objection) or nil
end

---@param options table<string, any>
---@param folder string
---@return yomp.BenchSession
local function open_session(options, folder)
  return Session.new {
    folder = folder,
    runs = options.runs,
    count = options.count,
    ticks = options.ticks,
    program = options.program,
    peer = not options["yomp-only"] and stopwatch.peer or nil,
    progress = function(text)
      if not options.quiet then io.stderr:write("... ", text, "\n") end
    end,
    show = function(found)
      if not options.json then io.write(reports.text(found)) end
      io.flush()
    end,
  }
end

---@type yomp.Command
return {
  usage = "[MAP]",
  summary = "Time the engine on its stock workloads, or a crowd of your own profiles on your own map.",
  example = "yomp bench gym --character soldier --weapon rifle --count 200 --collide",
  most = 1,
  options = {
    { name = "only", value = "NAME...", help = table.concat(workload_names(), ", ") },
    { name = "character", value = "NAME", help = "who is in your crowd (survivor)" },
    { name = "weapon", value = "NAME", help = "what they hold (unarmed)" },
    { name = "collide", help = "they block each other" },
    { name = "pose", help = "they keep what drawing them needs" },
    { name = "threads", value = "N", help = "that step your crowd (1)" },
    { name = "hz", value = "RATE", help = "its ticks a second (60)" },
    { name = "count", value = "N", help = "characters in a crowd (1000)" },
    { name = "ticks", value = "N", help = "in a run (600)" },
    { name = "runs", value = "N", help = "report the quickest of this many (5)" },
    { name = "svg", value = "FILE", help = "plot the crowds' costs" },
    { name = "json", help = "report as JSON" },
    { name = "quiet", help = "show no progress" },
    stopwatch.peer and { name = "yomp-only", help = ("leave %s out"):format(stopwatch.peer) },
  },
  run = function(arguments, options)
    local is_own = arguments[1] ~= nil
    for _, name in ipairs(OWN_OPTIONS) do
      is_own = is_own or options[name] ~= nil
    end
    if is_own and options.only then
      return 2, "--only picks among the stock workloads, which take no map or profile"
    end
    local chosen, problem = choose(options.only)
    problem = problem or read_numbers(options)
    if problem or not chosen then return 2, problem end
    if not is_own and options.count > MOST_STOCK_COUNT then
      return 2,
        ("the stock workloads take a --count of at most %d; name a map for more"):format(MOST_STOCK_COUNT)
    end
    local session = sides.with_scratch(function(folder)
      local opened = open_session(options, folder)
      if is_own then
        run_own(opened, arguments[1] or "flat", options)
      else
        run_stock(opened, chosen, options)
      end
      return opened
    end)
    if options.json then io.write(reports.json(session)) end
    if options.svg then assert(core.write_file(options.svg, reports.svg(session.tables), true)) end
    return 0
  end,
}
