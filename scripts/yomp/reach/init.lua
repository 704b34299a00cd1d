-- Searches real inputs for a way between two places. docs/reach.md describes it.

local checked = require "yomp.search.options"
local inputs = require "yomp.search.inputs"
local moves = require "yomp.reach.moves"
local new_frontier = require "yomp.reach.frontier"
local new_random = require "yomp.search.random"
local new_runner = require "yomp.reach.runner"
local slack_of = require "yomp.reach.slack"
local yomp = require "yomp"

local reach = {}

local EVERYDAY = { jump = true, sprint = true } -- buttons that no reader is surprised to find in a way
local TIDYING_TICKS = 40000 -- to spend on dropping inputs from a way, each of which takes a replay
local SECOND_THOUGHTS = 100 -- tries, beyond those that found a way, in which to find it with one button fewer

---@class yomp.ReachOptions
---@field map? string|table
---@field dir? string
---@field hz? number
---@field from string|yomp.Point
---@field to string|yomp.Point
---@field character? string|table
---@field weapon? string|table
---@field buttons? string[] The only ones to try.
---@field without? string[] Buttons not to try.
---@field within? number
---@field seconds? number
---@field tries? integer
---@field seed? integer
---@field recording? string Where to save the way, if one is found.

---@class yomp.DeclaredRoute: yomp.ReachOptions
---@field name string
---@field path string
---@field line integer
---@field reachable boolean

---@class yomp.Reach
---@field found boolean
---@field tries integer
---@field message string
---@field nearest number Metres from the goal, at the closest.
---@field nearest_at yomp.Vector
---@field inputs? yomp.Input[]
---@field ticks? integer
---@field seconds? number
---@field buttons? string[] Those that the way needs.
---@field jumps? yomp.Jump[]
---@field hardest? yomp.Jump
---@field slack? number That of the hardest jump.
---@field recording? string

---@type table<string, yomp.OptionRule>
local OPTIONS = {
  map = { "string or table" },
  dir = { "string" },
  hz = { "number" },
  from = { "string or table", required = true },
  to = { "string or table", required = true },
  character = { "string or table" },
  weapon = { "string or table" },
  buttons = { "table" },
  without = { "table" },
  within = { "number", default = 0.5, low = 0.01, high = 1000 },
  seconds = { "number", default = 120, low = 0.1, high = 3600 },
  tries = { "integer", default = 5000, low = 1, high = 1e6 },
  seed = { "integer", default = 1, low = 0, high = 2 ^ 53 },
  recording = { "string" },
  -- So that a declared route can be searched as it is.
  name = { "string" },
  path = { "string" },
  line = { "number" },
  reachable = { "boolean" },
}
reach.OPTIONS = OPTIONS

---@param runner yomp.Explorer At the start.
---@param repertoire yomp.Repertoire
---@param seed integer
---@param most integer
---@return integer tries
local function explore(runner, repertoire, seed, most)
  local random, frontier, tries = new_random(seed), new_frontier(), 0
  runner.frontier = frontier
  runner.world:events()
  runner:offer_place(true)
  runner:advance(0)
  while tries < most and not runner.arrived do
    runner:go_back(frontier:take(random))
    moves.try(runner, random, repertoire)
    tries = tries + 1
  end
  runner.frontier = nil
  return tries
end

---@param list yomp.Input[]
---@return string[]
local function buttons_in(list)
  local names, seen = {}, {}
  for _, input in ipairs(list) do
    local button, down = next(input[2] == "press" and { [input[3]] = true } or input[3])
    if button and down == true and not seen[button] then
      names[#names + 1], seen[button] = button, true
    end
  end
  table.sort(names)
  return names
end

---@param runner yomp.Explorer Just arrived.
---@param start yomp.Checkpoint
---@return yomp.Input[] list Less the inputs that the way was found not to need.
---@return integer ticks
local function tidy_way(runner, start)
  local list, ticks, spent = runner:inputs(), runner.tick, 0
  local function arrives(shorter)
    runner:go_back(start)
    spent = spent + ticks
    if not runner:play(shorter, ticks) then return false end
    ticks = runner.tick
    return true
  end
  for _, button in ipairs(buttons_in(list)) do
    local others = {}
    for _, input in ipairs(list) do
      local uses = input[3] == button or input[2] == "input" and input[3][button] ~= nil
      others[#others + 1] = not uses and input or nil
    end
    if arrives(others) then list = others end
  end
  list = inputs.shrink(list, function(shorter) return spent < TIDYING_TICKS and arrives(shorter) end)
  return list, ticks
end

---A way may hang on a button only for the nudge that it gave, so this searches again without each in turn.
---@param runner yomp.Explorer Just arrived.
---@param start yomp.Checkpoint
---@param rules table
---@param seed integer
---@param tries integer For each of those searches.
---@return yomp.Input[]
---@return integer ticks
local function plainest_way(runner, start, rules, seed, tries)
  local list, ticks = tidy_way(runner, start)
  local kept = {}
  while true do
    local used, doubtful = buttons_in(list), nil
    for _, button in ipairs(used) do
      if not (kept[button] or EVERYDAY[button]) then doubtful = button end
    end
    if not doubtful or #used == 1 then return list, ticks end
    kept[doubtful] = true
    runner:go_back(start)
    explore(runner, moves.repertoire(rules, used, { doubtful }), seed, tries)
    if runner.arrived then
      list, ticks = tidy_way(runner, start)
    end
  end
end

---@param runner yomp.Explorer
---@param start yomp.Checkpoint
---@param result yomp.Reach Is added to.
---@param list yomp.Input[]
---@param ticks integer
local function describe_way(runner, start, result, list, ticks)
  runner:go_back(start)
  if not runner:play(list, ticks) then
    error("the way that was found does not replay: does a hook keep state of its own?", 0)
  end
  result.inputs, result.ticks, result.seconds = list, runner.tick, runner.tick / runner.hz
  result.buttons, result.jumps = buttons_in(list), slack_of(runner, start, list)
  for _, jump in ipairs(result.jumps) do
    if jump.slack < (result.slack or math.huge) then
      result.hardest, result.slack = jump, jump.slack
    end
  end
end

---@param at yomp.Vector
---@return string
local function place_text(at)
  local text = ("(%.1f, %.1f, %.1f)"):format(at.x, at.y, at.z)
  return (text:gsub("%-0%.0", "0.0"))
end

---@param result yomp.Reach
---@return string
local function message_for(result)
  local tries = ("%d %s"):format(result.tries, result.tries == 1 and "try" or "tries")
  if not result.found then
    local nearest = "no route found in %s; the nearest was %.2f m away, at %s"
    return nearest:format(tries, result.nearest, place_text(result.nearest_at))
  end
  local with = result.buttons[1] and table.concat(result.buttons, ", ") or "no button"
  local text = ("found in %s: %.2f s with %s"):format(tries, result.seconds, with)
  if not result.hardest then return text end
  local hardest = "%s; the hardest jump, at %s, has %.0f ms of slack"
  return hardest:format(text, place_text(result.hardest.at), 1000 * result.slack)
end

---Plays a way that was found, in a new world of the same map, so that it can be recorded or looked at.
---@param world yomp.World
---@param options yomp.ReachOptions
---@param result yomp.Reach
---@return yomp.Character
function reach.play(world, options, result)
  local runner = new_runner(world, checked("reach", options, OPTIONS), true)
  runner:play(result.inputs, result.ticks)
  return runner.hero
end

---The same options give the same result, on any machine.
---@param given yomp.ReachOptions
---@return yomp.Reach
function reach.search(given)
  local options = checked("reach", given, OPTIONS)
  local world = yomp.world { map = options.map, dir = options.dir, hz = options.hz }
  local runner = new_runner(world, options)
  local start = runner:moment()
  local rules = runner.hero:rules()
  local repertoire = moves.repertoire(rules, options.buttons, options.without)
  local tries = explore(runner, repertoire, options.seed, options.tries)
  local result = {
    found = runner.arrived,
    tries = tries,
    nearest = runner.nearest,
    nearest_at = runner.nearest_at,
    message = "",
  }
  if result.found then
    local again = math.min(tries + SECOND_THOUGHTS, options.tries)
    describe_way(runner, start, result, plainest_way(runner, start, rules, options.seed, again))
  end
  world:close()
  result.message = message_for(result)
  if result.found and options.recording then
    world = yomp.world { map = options.map, dir = options.dir, hz = options.hz, record = true }
    reach.play(world, options, result)
    local saved, problem = world:save_recording(options.recording)
    world:close()
    if not saved then error(problem, 0) end
    result.recording = options.recording
  end
  return result
end

---The routes that a map declares, in order of name. Each can be given to `search` as it is.
---@param map string|table
---@param dir? string
---@return yomp.DeclaredRoute[]
function reach.declared(map, dir)
  local world = yomp.world { map = map, dir = dir }
  local routes = world:routes()
  world:close()
  for _, route in ipairs(routes) do
    route.map, route.dir = map, dir
  end
  table.sort(routes, function(a, b) return a.name < b.name end)
  return routes
end

---What `t:must_reach` and `t:must_not_reach` do. A way that is found is played in a world of the scenario's.
---@param t yomp.Test
---@param options yomp.ReachOptions
---@param wanted boolean
---@return yomp.Reach
function reach.expect(t, options, wanted)
  local result = reach.search(options)
  local ends = ("from %s to %s"):format(inputs.literal(options.from), inputs.literal(options.to))
  if wanted and not result.found then error(("wanted a route %s: %s"):format(ends, result.message), 0) end
  if result.found and not wanted then
    reach.play(t:world { map = options.map, dir = options.dir, hz = options.hz, seed = 1 }, options, result)
    t:fail(("wanted no route %s, but one was %s"):format(ends, result.message))
  end
  return result
end

return reach
