-- The calls on `t` that give input and let time pass.

local checked = require "yomp.search.options"
local keys_of = require "yomp.keys_of"
local show = require("yomp.scenario.values").show
local subjects = require "yomp.scenario.subjects"
local vector = require "yomp.vector"

---@class yomp.Test
local Test = require "yomp.scenario.test"

---Seconds of the world's time that a wait with no limit of its own may take.
local PATIENCE = 30

local WALK_OPTIONS = { within = { "number" }, limit = { "number", default = PATIENCE }, look = { "boolean" } }

---@param input string|table
---@return table
local function as_input(input)
  if type(input) == "string" then return { [input] = true } end
  if type(input) == "table" then return input end
  error(("an input must be a button's name or a table, not %s"):format(show(input)), 0)
end

---Steps for at least this long.
---@param who yomp.Subject
---@param seconds number
function Test.wait(_, who, seconds)
  local world = subjects.resolve(who)
  world:step(subjects.ticks(world, seconds))
end

---Gives an input and waits. The input stays as it is.
---@param hero yomp.Character
---@param input string|table A button, or what `hero:input` takes.
---@param seconds number
function Test:keep(hero, input, seconds)
  subjects.character(hero):input(as_input(input))
  self:wait(hero, seconds)
end

---Gives an input, waits, and lets go of its buttons and sticks. The view stays where it was turned.
---@param hero yomp.Character
---@param input string|table
---@param seconds number
function Test:hold(hero, input, seconds)
  self:keep(hero, input, seconds)
  local given, released = as_input(input), {}
  for _, key in ipairs(keys_of(given)) do
    if given[key] == true then released[key] = false end
  end
  released.move, released.rise = given.move and { 0, 0 }, given.rise and 0
  hero:input(released)
end

---Presses a button for one tick, and waits until this long after the press.
---@param hero yomp.Character
---@param button string
---@param seconds? number One tick without it.
function Test.tap(_, hero, button, seconds)
  local world = subjects.character(hero).world
  local ticks = math.max(subjects.ticks(world, seconds or 0), 1)
  hero:press(button)
  world:step(ticks)
end

---Steps until a condition holds after a tick.
---@param who yomp.Subject
---@param condition string|function
---@param limit? number In seconds.
---@return number seconds
function Test:wait_until(who, condition, limit)
  local world, wanted = subjects.resolve(who), subjects.condition(who, condition)
  for tick = 1, subjects.ticks(world, limit or PATIENCE) do
    world:step()
    if wanted.holds() then return tick / world.hz end
  end
  self:fail(("wanted %s within %g s%s"):format(wanted.text, limit or PATIENCE, wanted.account()))
  return math.huge
end

---@param hero yomp.Character
---@param target any
---@return number metres How far the target is above its feet.
local function rise_to(hero, target)
  local point = type(target) == "string" and hero.world:marker(target)
    or type(target) == "userdata" and target.position
    or vector(target)
  return (point - hero.position):dot(hero.up)
end

---Heads straight for a marker, a point or a character, and lets go there. Another floor does not count.
---@param hero yomp.Character
---@param target string|yomp.Point|yomp.Character
---@param given? { within?: number, limit?: number, look?: boolean }
---@return number seconds
function Test:walk_to(hero, target, given)
  local world, options = subjects.character(hero).world, checked("walk_to", given, WALK_OPTIONS)
  local ticks, rise = subjects.ticks(world, options.limit), nil
  for tick = 0, ticks do
    rise = hero:steer(target, options) and rise_to(hero, target)
    if rise and math.abs(rise) <= hero.height + (options.within or 0) then return tick / world.hz end
    if tick < ticks then world:step() end
  end
  local apart = rise and (", %.2f m %s that"):format(math.abs(rise), rise > 0 and "below" or "above") or ""
  local found = tostring(hero.position) .. apart
  self:fail(("wanted to reach %s within %g s, found it at %s"):format(show(target), options.limit, found))
  return math.huge
end

---Takes the world's events, as `world:events()` does, and returns the subject's that have this name.
---@param who yomp.Subject
---@param name? string
---@return yomp.Event[]
function Test.events(_, who, name)
  local world, hero = subjects.resolve(who)
  local found = {}
  for _, event in ipairs(world:events()) do
    if event.name == (name or event.name) and (not hero or event.character == hero.id) then
      found[#found + 1] = event
    end
  end
  return found
end
