-- Lets a scenario see each tick and event of its worlds, whichever code steps them or reads their events.

local core = require "yomp.core"

local watch = {}

---@alias yomp.Observer fun(events: yomp.Event[])

---@class yomp.Watch
---@field stepping function
---@field reloading function
---@field closing function
---@field observers? yomp.Observer[]
---@field unread? yomp.Event[] Taken from the engine, but not yet by `world:events()`.

---@type table<yomp.World, yomp.Watch>
local watches = {}

---The world's methods as they were before `install`.
---@type table<string, function>
local plain = {}
local wrapped = {}

---@param world yomp.World
---@return yomp.Event[] fresh
local function collect(world)
  local fresh, unread = plain.events(world), watches[world].unread or {}
  for _, event in ipairs(fresh) do
    unread[#unread + 1] = event
  end
  watches[world].unread = unread
  return fresh
end

---@param world yomp.World
local function notify(world)
  local events = collect(world)
  for _, observer in ipairs(watches[world].observers) do
    observer(events)
  end
end

---Ticks in one call of the engine, which cannot be stopped for running out of time.
local LONGEST_STEP = 1024

---@param ticks any
---@return boolean
local function is_a_count(ticks)
  return type(ticks) == "number" and ticks >= 1 and ticks < 2 ^ 31 and ticks % 1 == 0
end

function wrapped.step(world, ticks)
  local watching = watches[world]
  if not watching or not is_a_count(ticks == nil and 1 or ticks) then return plain.step(world, ticks) end
  watching.stepping()
  local observed = watching.observers and watching.observers[1]
  local left, stride = ticks or 1, observed and 1 or LONGEST_STEP
  while left > 0 do
    plain.step(world, math.min(left, stride))
    left = left - stride
    if observed then notify(world) end
  end
end

function wrapped.advance(world, seconds)
  local watching = watches[world]
  if not watching then return plain.advance(world, seconds) end
  watching.stepping()
  local ticks, blend = plain.advance(world, seconds)
  if ticks > 0 and watching.observers and watching.observers[1] then notify(world) end
  return ticks, blend
end

function wrapped.events(world)
  local watching = watches[world]
  if not watching or not watching.unread then return plain.events(world) end
  collect(world)
  local unread = watching.unread
  watching.unread = nil
  return unread
end

function wrapped.reload(world)
  if watches[world] then watches[world].reloading() end
  return plain.reload(world)
end

function wrapped.close(world)
  local watching = watches[world]
  watches[world] = nil
  if watching then watching.closing() end
  return plain.close(world)
end

---Scripts that run no scenario keep the engine's own methods.
local function install()
  for name, method in pairs(wrapped) do
    plain[name], core.World[name] = core.World[name], method
  end
end

---@param world yomp.World
---@param watching yomp.Watch
function watch.start(world, watching)
  if not plain.step then install() end
  watches[world] = watching
end

---@param world yomp.World
---@return yomp.Watch
local function watch_of(world)
  return watches[world] or error("that world is closed, or was not made by t:world or t:spawn", 0)
end

---The events that `world:events()` would give, which it still will.
---@param world yomp.World
---@return yomp.Event[]
function watch.peek(world)
  local watching = watch_of(world)
  collect(world)
  return watching.unread
end

---Calls `observer` after each tick that `run` steps, with that tick's events.
---@param world yomp.World
---@param observer yomp.Observer
---@param run function
function watch.during(world, observer, run)
  local watching = watch_of(world)
  collect(world)
  local observers = watching.observers or {}
  watching.observers, observers[#observers + 1] = observers, observer
  -- The error is located before the stack unwinds, so that it keeps its line.
  local finished, problem = xpcall(run, require("yomp.scenario").locate)
  table.remove(observers)
  if not finished then error(problem, 0) end
end

return watch
