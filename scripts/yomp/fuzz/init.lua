-- Plays seeded random input against invariants, and shrinks what breaks one. docs/fuzz.md describes it.

local checked = require "yomp.search.options"
local content = require "yomp.search.content"
local inputs = require "yomp.search.inputs"
local invariants = require "yomp.fuzz.invariants"
local new_random = require "yomp.search.random"
local new_script = require "yomp.fuzz.script"
local run = require "yomp.fuzz.run"
local shrink = require "yomp.fuzz.shrink"
local writing = require "yomp.fuzz.writing"
local yomp = require "yomp"

local fuzz = { scenario = writing.scenario }

local RUN_SECONDS = 20 -- of play in each run
local DEFAULT_RUNS, MOST_FAILURES = 50, 10
local KINDS = { "map", "character", "weapon" }

-- Which part of a case most likely holds the fault. Only one failure for each is shrunk and reported.
local BLAME = { inside = "map", through = "map", stuck = "map", ammunition = "weapon", slots = "weapon" }

---@class yomp.FuzzOptions
---@field map? string|table
---@field character? string|table
---@field weapon? string|table
---@field maps? string[] In place of `map`, to share the runs among several; so too the next two.
---@field characters? string[]
---@field weapons? string[]
---@field at? string|yomp.Point Each of the map's markers without it.
---@field dir? string
---@field hz? number
---@field seed? integer
---@field runs? integer
---@field seconds? number Of processor time, in place of `runs`.
---@field ticks? integer In each run.
---@field invariants? table<string, yomp.Invariant|false>
---@field inputs? yomp.Input[] To play in place of random ones.
---@field progress? fun(report: yomp.FuzzReport) Is called after each run.

---@class yomp.FuzzFailure: yomp.Breach
---@field case yomp.FuzzCase
---@field run integer
---@field shrunk_from integer

---@class yomp.FuzzReport
---@field seed integer
---@field runs integer
---@field ticks integer
---@field failures yomp.FuzzFailure[]
---@field problems string[] Of content that could not be played at all.

---@type table<string, yomp.OptionRule>
fuzz.OPTIONS = {
  map = { "string or table", default = "flat" },
  character = { "string or table", default = "survivor" },
  weapon = { "string or table", default = "unarmed" },
  maps = { "table" },
  characters = { "table" },
  weapons = { "table" },
  at = { "string or table" },
  dir = { "string" },
  hz = { "number", default = 60 },
  seed = { "integer", default = 1, low = 0, high = 2 ^ 53 },
  runs = { "integer", low = 1, high = 1e9 },
  seconds = { "number", low = 0.01, high = 1e6 },
  ticks = { "integer", low = 1, high = 1e6 },
  invariants = { "table" },
  inputs = { "table" },
  progress = { "function" },
}

---@class yomp.Fuzzer
---@field options table
---@field invariants yomp.Invariants
---@field lists table<string, any[]> The choices of map, character and weapon.
---@field stages table<any, { world: yomp.World, empty: string }> By map.
---@field kits table<any, table> By character.
---@field report yomp.FuzzReport
---@field reported table<string, true>
---@field played table<string, table<any, true|string>> For each choice: true, or else what stopped it.
local Fuzzer = {}
Fuzzer.__index = Fuzzer

---@param case table
---@return yomp.World world Empty, at tick 0.
function Fuzzer:world_for(case)
  local stage = self.stages[case.map]
  if not stage then
    local world = yomp.world { map = case.map, hz = case.hz, dir = self.options.dir }
    stage = { world = world, empty = world:snapshot() }
    self.stages[case.map] = stage
  end
  stage.world:restore(stage.empty)
  stage.world:events()
  return stage.world
end

---@param case yomp.FuzzCase
---@return yomp.Breach?
function Fuzzer:play(case)
  self.kits[case.character] = self.kits[case.character] or {}
  return run(self:world_for(case), case, self.invariants, self.kits[case.character])
end

---Gives a case its start and its inputs.
---@param case table
---@param random yomp.Random
function Fuzzer:fill(case, random)
  local world = self:world_for(case)
  local markers = world:markers()
  case.at = self.options.at or markers[1] and random:pick(markers)
  case.ticks = self.options.ticks or math.ceil(RUN_SECONDS * case.hz)
  local hero = world:spawn { character = case.character, weapon = case.weapon, at = case.at, pose = false }
  local other = random:pick { "unarmed", unpack(self.lists.weapon) }
  local suits = pcall(world.spawn, world, { character = case.character, weapon = other, pose = false })
  local weapons = { case.weapon, suits and other ~= case.weapon and other or nil }
  case.inputs = new_script(random, hero:rules().buttons, weapons, case.ticks, case.hz)
end

---@param number integer
function Fuzzer:run(number)
  local random, case = new_random(self.options.seed, number), { hz = self.options.hz }
  for _, kind in ipairs(KINDS) do
    case[kind] = self.lists[kind][number] or random:pick(self.lists[kind]) -- each has its turn early on
  end
  local filled, problem = pcall(self.fill, self, case, random)
  for _, kind in ipairs(KINDS) do
    local played = self.played[kind]
    played[case[kind]] = filled or played[case[kind]] or content.plain(problem)
  end
  if not filled then return end
  local report, breach = self.report, self:play(case)
  report.runs = report.runs + 1
  report.ticks = report.ticks + math.min(breach and breach.tick or math.huge, case.ticks)
  local key = breach and ("%s %s"):format(breach.invariant, case[BLAME[breach.invariant]])
  if not breach or not key or self.reported[key] then return end
  local count = #case.inputs
  ---@type table
  local failure = shrink(case, breach, function(shorter) return self:play(shorter) end)
  failure.case, failure.run, failure.shrunk_from = case, number, count
  report.failures[#report.failures + 1], self.reported[key] = failure, true
end

---A weapon may need a certain character, so a fault counts only for what no run could play.
function Fuzzer:note_problems()
  local seen = {}
  for _, kind in ipairs(KINDS) do
    for _, choice in ipairs(self.lists[kind]) do
      local outcome = self.played[kind][choice]
      if type(outcome) == "string" and not seen[outcome] then
        table.insert(self.report.problems, outcome)
        seen[outcome] = true
      end
    end
  end
end

---A run depends only on the seed, its number and the content, so more time finds all that less did.
---@param given? yomp.FuzzOptions
---@param most_failures? integer It stops after this many.
---@return yomp.FuzzReport
function fuzz.search(given, most_failures)
  local options = checked("fuzz", given, fuzz.OPTIONS)
  if options.inputs then error("only t:fuzz plays given inputs", 0) end
  local report = { seed = options.seed, runs = 0, ticks = 0, failures = {}, problems = {} }
  local fuzzer = { options = options, report = report, lists = {}, stages = {}, kits = {} }
  fuzzer.reported, fuzzer.played = {}, {}
  setmetatable(fuzzer, Fuzzer).invariants = invariants.gather(options.dir or yomp.dir, options.invariants)
  local least, combinations = 1, 1
  for _, kind in ipairs(KINDS) do
    local list = options[kind .. "s"] or { options[kind] }
    if not list[1] then error(("%ss must be a list of at least one name"):format(kind), 0) end
    fuzzer.lists[kind], fuzzer.played[kind] = list, {}
    least, combinations = math.max(least, #list), combinations * #list
  end
  local deadline = os.clock() + (options.seconds or math.huge)
  for number = 1, options.runs or options.seconds and math.huge or DEFAULT_RUNS do
    fuzzer:run(number)
    if options.progress then options.progress(report) end
    local hopeless = report.runs == 0 and number >= 2 * combinations
    local late = number >= least and os.clock() >= deadline
    if hopeless or late or #report.failures >= (most_failures or MOST_FAILURES) then break end
  end
  fuzzer:note_problems()
  for _, stage in pairs(fuzzer.stages) do
    stage.world:close()
  end
  return report
end

local CALLS = { input = true, press = true, equip = true, hurt = true }

---@param options table With `inputs`.
---@return yomp.FuzzCase
local function case_of(options)
  for index, input in ipairs(options.inputs) do
    local tick = type(input) == "table" and input[1]
    if type(tick) ~= "number" or tick < 0 or tick % 1 ~= 0 or not CALLS[input[2]] then
      local wanted = 'inputs[%d] must be a tick, then "input", "press", "equip" or "hurt", then its argument'
      error(wanted:format(index), 0)
    end
  end
  options.inputs = inputs.sorted(options.inputs)
  local last = options.inputs[#options.inputs]
  options.ticks = options.ticks or (last and last[1] or 0) + 1
  return options
end

---What `t:fuzz` does. A failure is played again in a world of the scenario's, so that it leaves a recording.
---@param t yomp.Test
---@param given? yomp.FuzzOptions
---@return yomp.FuzzReport?
function fuzz.expect(t, given)
  local options = checked("fuzz", given, fuzz.OPTIONS)
  local function play(case)
    local world = t:world { map = case.map, hz = case.hz, dir = options.dir, seed = 1 }
    return run(world, case, invariants.gather(options.dir or yomp.dir, options.invariants), nil, true)
  end
  if options.inputs then
    local breach = play(case_of(options))
    if breach then t:fail(("'%s' is broken: %s"):format(breach.invariant, breach.message)) end
    return nil
  end
  local report = fuzz.search(given, 1)
  local failure = report.failures[1]
  if report.problems[1] then error(table.concat(report.problems, "\n"), 0) end
  if not failure then return report end
  play(failure.case)
  error(("%s\nThis plays it again:\n%s"):format(writing.summary(failure), writing.call(failure.case)), 0)
end

return fuzz
