-- Scenarios: declaring them, and running one. docs/testing.md describes the `t` that each is given.

local Test = require "yomp.scenario.test"
local cases = require "yomp.scenario.cases"

require "yomp.scenario.acting"
require "yomp.scenario.searches"
require "yomp.scenario.spans"

local scenario = {}

local DEEPEST_FRAME, MOST_PLACES = 200, 5

---@class yomp.Scenario
---@field name string
---@field body fun(t: yomp.Test, case: table)
---@field case table
---@field path string Where it was declared.
---@field line integer

---@class yomp.Outcome
---@field name string
---@field status "passed"|"failed"|"skipped"
---@field message? string
---@field warning? string

---What the runner wants to hear of.
---@class yomp.ScenarioHost
---@field closing? fun(world: yomp.World, number: integer) The last chance to read a world.
---@field reloading? fun(world: yomp.World)
---@field allow? fun(seconds: number)

---@type yomp.Scenario[]
local declared = {}

---The line of the file being loaded, whatever helpers it declares its scenarios through.
---@param body function
---@return string path
---@return integer line
local function place_of(body)
  local defined = debug.getinfo(body, "S")
  local source, line = defined.source, defined.linedefined
  for level = 2, DEEPEST_FRAME do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.what == "main" and not frame.source:find "^@<stock>/" then
      source, line = frame.source, frame.currentline
    end
  end
  return source:sub(2), line
end

---@param name string A sentence about behaviour.
---@param grid table Cases: a list of rows, lists of values by name to combine, or both.
---@param body fun(t: yomp.Test, case: table)
---@overload fun(name: string, body: fun(t: yomp.Test))
function scenario.declare(name, grid, body)
  local run = body or grid
  if type(name) ~= "string" or type(run) ~= "function" then
    error("a scenario needs a name and a function", 2)
  end
  ---@type table[]?, string?
  local rows, problem = { { case = {} } }, nil
  if body then
    rows, problem = cases.expand(grid)
  end
  local path, line = place_of(run --[[@as function]])
  for _, row in ipairs(rows or error(problem, 2)) do
    local whole = row.label and ("%s (%s)"):format(name, row.label) or name
    declared[#declared + 1] = { name = whole, body = run, case = row.case, path = path, line = line }
  end
end

---Those declared since the last call.
---@return yomp.Scenario[]
function scenario.take_declared()
  local taken = declared
  declared = {}
  return taken
end

---Gives an error the line of the user's code that it came from, and the lines that called that.
---@param problem any
---@param fallback? string The place to name where tail calls have left none.
---@return string
function scenario.locate(problem, fallback)
  local message, places = (tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")), {}
  for level = 2, DEEPEST_FRAME do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    local path = frame.source:match "^@(.*)"
    if path and not path:find "^<stock>/" then
      places[#places + 1] = ("%s:%d"):format(path, frame.currentline)
      -- Lua cuts a long path short.
      local cut = frame.short_src .. ":"
      if message:sub(1, #cut) == cut then message = path .. message:sub(#cut) end
    end
  end
  places[1] = places[1] or fallback
  -- What an expectation found may itself read like a place.
  local is_placed = message:find "^[^\n]-:%d+: " and not (message:find "^wanted " or message:find "^at tick ")
  if places[1] and not is_placed then message = places[1] .. ": " .. message end
  for index, place in ipairs(places) do
    local caller = "\n  from " .. place
    local is_named = message:sub(1, #place + 1) == place .. ":"
      or (message .. "\n"):find(caller .. "\n", 1, true)
    if index <= MOST_PLACES and not is_named then message = message .. caller end
  end
  return message
end

---The fault of a hook, if the scenario has not read that event for itself.
---@param world yomp.World
---@return string?
local function unnoticed_fault(world)
  local open, count = pcall(function() return world.failed_hooks end)
  for _, event in ipairs(open and count > 0 and world:events() or {}) do
    if event.name == "hook_failed" then return ("%s (at tick %d)"):format(event.detail, event.tick) end
  end
  return nil
end

---@param test yomp.Scenario
---@param host? yomp.ScenarioHost
---@return yomp.Test
function scenario.begin(test, host)
  return setmetatable({ worlds = {}, deferred = {}, case = test.case, host = host or {} }, Test)
end

---@param test yomp.Scenario
---@param t yomp.Test
---@return string? failure
function scenario.play(test, t)
  local fallback = ("%s:%d"):format(test.path, test.line)
  local function locate(problem) return scenario.locate(problem, fallback) end
  local passed, message = xpcall(test.body, locate, t, test.case)
  return not passed and tostring(message) or nil
end

---Closes its worlds, and calls what it deferred.
---@param test yomp.Scenario
---@param t yomp.Test
---@param failure? string
---@return yomp.Outcome
function scenario.finish(test, t, failure)
  local warning
  for _, world in ipairs(t.worlds) do
    warning = warning or unnoticed_fault(world)
    world:close()
  end
  while t.deferred[1] do
    local cleaned, problem = xpcall(table.remove(t.deferred, 1), scenario.locate)
    failure = failure or not cleaned and tostring(problem) or nil
  end
  if t.skipped then return { name = test.name, status = "skipped", message = tostring(t.skipped) } end
  return { name = test.name, status = failure and "failed" or "passed", message = failure, warning = warning }
end

---Runs one in this process, with no limit on its time.
---@param test yomp.Scenario
---@return yomp.Outcome
function scenario.run(test)
  local t = scenario.begin(test)
  return scenario.finish(test, t, scenario.play(test, t))
end

return scenario
