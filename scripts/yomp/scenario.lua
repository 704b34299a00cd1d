-- Scenarios: declaring them, the `t` that each is given, and running one.

local vector = require "yomp.vector"

local scenario = {}

---@class yomp.Scenario
---@field name string
---@field body fun(t: yomp.Test)

---@class yomp.Outcome
---@field name string
---@field status "passed"|"failed"|"skipped"
---@field message? string
---@field warning? string

---@type yomp.Scenario[]
local declared = {}

---@param name string A sentence about behaviour.
---@param body fun(t: yomp.Test)
function scenario.declare(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("a scenario needs a name and a function", 2)
  end
  declared[#declared + 1] = { name = name, body = body }
end

---Those declared since the last call.
---@return yomp.Scenario[]
function scenario.take_declared()
  local taken = declared
  declared = {}
  return taken
end

---@class yomp.Test
---@field package worlds yomp.World[]
---@field package skipped? string
local Test = {}
Test.__index = Test

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" then return ("%.9g"):format(value) end
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do
    if type(key) == "string" then parts[#parts + 1] = key .. " = " .. show(item) end
  end
  table.sort(parts)
  for index, item in ipairs(value) do
    table.insert(parts, index, show(item))
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  if getmetatable(a) ~= getmetatable(b) and (a.x or b.x) then return vector(a) == vector(b) end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---Fails the scenario, at the tick of its newest world.
---@param message string
function Test:fail(message)
  local world = self.worlds[#self.worlds]
  local open, tick = pcall(function() return world.tick end)
  error(open and ("at tick %d: %s"):format(tick, message) or message, 0)
end

---@package
---@param wanted string
---@param found any
---@param label? string
function Test:mismatch(wanted, found, label)
  local note = label and (tostring(label):find "\n" and "\n%s" or " (%s)"):format(label) or ""
  self:fail(("wanted %s, found %s%s"):format(wanted, show(found), note))
end

---A world that is closed when the scenario ends.
---@param options? yomp.WorldOptions
---@return yomp.World
function Test:world(options)
  self.worlds[#self.worlds + 1] = require("yomp").world(options)
  return self.worlds[#self.worlds]
end

---Numbers, or vectors by the distance between them.
---@param found number|yomp.Point
---@param wanted number|yomp.Point
---@param tolerance? number 1e-6 without it.
---@param label? string
function Test:near(found, wanted, tolerance, label)
  tolerance = tolerance or 1e-6
  if type(tolerance) ~= "number" then error("the third argument of near is the tolerance", 0) end
  local gap = math.huge
  if type(found) == "number" and type(wanted) == "number" then gap = math.abs(found - wanted) end
  if type(found) == "table" and type(wanted) == "table" then gap = (vector(found) - wanted):length() end
  local close = gap <= tolerance
  if not close then self:mismatch(("%s +/- %s"):format(show(wanted), show(tolerance)), found, label) end
end

---Tables are compared by their contents.
---@param found any
---@param wanted any
---@param label? string
function Test:equal(found, wanted, label)
  if same(found, wanted) then return end
  local rounding = type(found) == "number" and type(wanted) == "number" and math.abs(found - wanted) < 1e-4
  self:mismatch(show(wanted), found, label or rounding and "use t:near for measured values" or nil)
end

---Either end counts as within.
---@param found number
---@param low number
---@param high number
---@param label? string
function Test:between(found, low, high, label)
  if not (type(found) == "number" and found >= low and found <= high) then
    self:mismatch(("from %s to %s"):format(show(low), show(high)), found, label)
  end
end

---@param found any
---@param label? string
function Test:ok(found, label)
  if not found then self:mismatch("true", found, label) end
end

---@param found string?
---@param part string Plain text, not a pattern.
---@param label? string
function Test:contains(found, part, label)
  if type(found) ~= "string" or not found:find(part, 1, true) then
    self:mismatch("text with " .. show(part), found, label)
  end
end

---Expects an error whose message holds `part`, and returns the message.
---@param attempt function
---@param part string
---@return string
function Test:fails(attempt, part)
  local succeeded, message = pcall(attempt)
  if succeeded then self:fail(("wanted an error with %s, found none"):format(show(part))) end
  self:contains(message, part)
  return message
end

---Ends the scenario as neither passed nor failed.
---@param reason string
function Test:skip(reason)
  self.skipped = reason
  error(reason, 0)
end

---Fails unless a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_reach(options) return require("yomp.reach").expect(self, options, true) end

---Fails if a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_not_reach(options) return require("yomp.reach").expect(self, options, false) end

---Fails if random input, or the `inputs` given, breaks an invariant.
---@param options? yomp.FuzzOptions
---@return yomp.FuzzReport?
function Test:fuzz(options) return require("yomp.fuzz").expect(self, options) end

---Starts every action on every tick of every other.
---@param options? yomp.SweepOptions
---@return yomp.Swept
function Test:sweep_interrupts(options) return require "yomp.fuzz.sweep"(self, options) end

---Gives an error the line of the user's code that it came from, and the lines that called that.
---@param problem any
---@param fallback? string The place to name where tail calls have left none.
---@return string
function scenario.locate(problem, fallback)
  local message, places = (tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")), {}
  for level = 2, 200 do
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
  if places[1] and not message:find "^[^\n]-:%d+: " then message = places[1] .. ": " .. message end
  for index, place in ipairs(places) do
    if index <= 5 and message:sub(1, #place + 1) ~= place .. ":" then
      message = message .. "\n  from " .. place
    end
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
---@return yomp.Outcome
function scenario.run(test)
  local t = setmetatable({ worlds = {} }, Test)
  local source = debug.getinfo(test.body, "S")
  local fallback = ("%s:%d"):format(source.source:sub(2), source.linedefined)
  local passed, message = xpcall(
    test.body,
    function(problem) return scenario.locate(problem, fallback) end,
    t
  )
  local warning
  for _, world in ipairs(t.worlds) do
    warning = warning or unnoticed_fault(world)
    world:close()
  end
  if t.skipped then return { name = test.name, status = "skipped", message = t.skipped } end
  return {
    name = test.name,
    status = passed and "passed" or "failed",
    message = not passed and message or nil,
    warning = warning,
  }
end

return scenario
