-- The `t` that a scenario is given: its worlds, and expectations about values.

local explain = require "yomp.scenario.explain"
local keys_of = require "yomp.keys_of"
local values = require "yomp.scenario.values"
local vector = require "yomp.vector"
local watch = require "yomp.scenario.watch"

local show, same = values.show, values.same

---What `t:spawn` hands to the world. The rest is for the character.
local WORLD_KEYS = { map = 1, hz = 1, seed = 1, threads = 1, dir = 1, lanes = 1, record = 1 }

---@class yomp.Test
---@field case table Its row of the table of cases.
---@field worlds yomp.World[]
---@field focus? yomp.World The one last made or stepped.
---@field host yomp.ScenarioHost
---@field deferred function[]
---@field skipped? string
local Test = {}
Test.__index = Test

---Fails the scenario, at the tick of the world that it last made or stepped.
---@param message string
function Test:fail(message)
  local open, tick = pcall(function() return self.focus.tick end)
  error(open and ("at tick %d: %s"):format(tick, message) or message, 0)
end

---@param wanted string
---@param found any
---@param label? string
function Test:mismatch(wanted, found, label)
  local note = label and (tostring(label):find "\n" and "\n%s" or " (%s)"):format(label) or ""
  self:fail(("wanted %s, found %s%s"):format(wanted, show(found), note))
end

---Makes a world the scenario's own: closed with it, and saved if it records.
---@param world yomp.World
---@return yomp.World
function Test:adopt(world)
  self.worlds[#self.worlds + 1], self.focus = world, world
  local number, host = #self.worlds, self.host
  watch.start(world, {
    stepping = function() self.focus = world end,
    reloading = function() return host.reloading and host.reloading(world) end,
    closing = function() return host.closing and host.closing(world, number) end,
  })
  return world
end

---A recorded world that is closed when the scenario ends. The case's `map`, `hz` and `seed` are its defaults.
---@param options? yomp.WorldOptions
---@return yomp.World
function Test:world(options)
  if options ~= nil and type(options) ~= "table" then error("t:world takes a table of options", 0) end
  local given = { record = true, map = self.case.map, hz = self.case.hz, seed = self.case.seed }
  for _, key in ipairs(keys_of(options or {})) do
    given[key] = (options --[[@as table]])[key]
  end
  return self:adopt(require("yomp").world(given))
end

---A session that is closed when the scenario ends. Its server's world is recorded, as `t:world`'s is.
---@param options? yomp.SessionOptions
---@return yomp.Session
function Test:session(options)
  local function new_world(given) return self:world(given) end
  return require("yomp.net.session").new(options, new_world, function(session)
    self:defer(function() session:close() end)
  end)
end

---One character in a world of its own. It takes the options of both, with the case's as defaults.
---@param options? yomp.StageOptions
---@return yomp.Character hero
---@return yomp.World world
function Test:spawn(options)
  if options ~= nil and type(options) ~= "table" then error("t:spawn takes a table of options", 0) end
  local place, who = {}, { character = self.case.character, weapon = self.case.weapon }
  for _, key in ipairs(keys_of(options or {})) do
    (WORLD_KEYS[key] and place or who)[key] = (options --[[@as table]])[key]
  end
  local world = self:world(place)
  return world:spawn(who), world
end

---Calls a function when the scenario ends, however that is. The last one given goes first.
---@param clean_up function
function Test:defer(clean_up) table.insert(self.deferred, 1, clean_up) end

---Allows at least this much more processor time.
---@param seconds number
function Test:timeout(seconds)
  if type(seconds) ~= "number" or not (seconds > 0 and seconds < math.huge) then
    error("t:timeout takes a number of seconds above 0", 0)
  end
  if self.host.allow then self.host.allow(seconds) end
end

---Numbers, or vectors by the distance between them.
---@param found number|yomp.Point
---@param wanted number|yomp.Point
---@param tolerance? number|string 1e-6 without it. "5%" is a share of what is wanted.
---@param label? string
function Test:near(found, wanted, tolerance, label)
  local gap, size = math.huge, 0
  if type(found) == "number" and type(wanted) == "number" then
    gap, size = math.abs(found - wanted), math.abs(wanted)
  elseif type(found) == "table" and type(wanted) == "table" then
    gap, size = (vector(found) - wanted):length(), vector(wanted):length()
  end
  local percent = type(tolerance) == "string" and tonumber(tolerance:match "^([%d.]+) ?%%$" or "")
  local allowed = percent and size * percent / 100 or tolerance or 1e-6
  if type(allowed) ~= "number" then error("the third argument of near is the tolerance", 0) end
  local close = gap <= allowed
  if close then return end
  self:mismatch(("%s +/- %s"):format(show(wanted), percent and tolerance or show(allowed)), found, label)
end

---Tables are compared by their contents.
---@param found any
---@param wanted any
---@param label? string
function Test:equal(found, wanted, label)
  if same(found, wanted) then return end
  local rounding = type(found) == "number" and type(wanted) == "number" and math.abs(found - wanted) < 1e-4
  local note = label or rounding and "use t:near for measured values" or explain.name(self.focus, wanted)
  self:mismatch(show(wanted), found, note)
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

return Test
