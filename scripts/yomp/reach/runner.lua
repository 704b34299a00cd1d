-- The character that a search plays. It remembers the inputs that led to the present, and can go back.

local inputs = require "yomp.search.inputs"
local vector = require "yomp.vector"

local STRIDE = 0.1 -- seconds between looks at where it is
local CLOSE = 3 -- metres from the goal, within which it looks on every tick
local DEEDS = { interact = true, enter = true } -- events that may have changed the level

---@class yomp.InputLink
---@field input yomp.Input
---@field before? yomp.InputLink

---@class yomp.Checkpoint
---@field snapshot string
---@field tick integer
---@field trail? yomp.InputLink
---@field held table<string, boolean>
---@field deeds table<string|integer, any> A set of what it has set off, with their count at 1.

---@class yomp.Explorer
---@field world yomp.World
---@field hero yomp.Character
---@field goal yomp.Vector
---@field within number
---@field hz number
---@field tick integer
---@field last_tick integer
---@field arrived boolean
---@field nearest number The least distance to the goal so far.
---@field nearest_at yomp.Vector
---@field frontier? yomp.Frontier Is offered the places that it passes.
---@field package trail? yomp.InputLink
---@field package held table<string, boolean> Moments share it, so it is replaced and never changed.
---@field package deeds table<string|integer, any> The same.
local Runner = {}
Runner.__index = Runner

---@param set table
---@param key string
---@param value any
---@return table copy
local function with(set, key, value)
  local copy = {}
  for name, old in pairs(set) do
    copy[name] = old
  end
  copy[key] = value
  return copy
end

---@return yomp.Checkpoint
function Runner:moment()
  local snapshot = self.world:snapshot()
  return { snapshot = snapshot, tick = self.tick, trail = self.trail, held = self.held, deeds = self.deeds }
end

---@param moment yomp.Checkpoint
function Runner:go_back(moment)
  self.world:restore(moment.snapshot)
  self.tick, self.trail, self.held, self.deeds = moment.tick, moment.trail, moment.held, moment.deeds
  self.arrived = false
end

---@return boolean
function Runner:is_over() return self.arrived or self.tick >= self.last_tick end

---@param seconds number
---@return integer
function Runner:ticks(seconds) return math.floor(seconds * self.hz + 0.5) end

---@param call string
---@param value any
function Runner:give(call, value)
  if self:is_over() then return end
  self.hero[call](self.hero, value)
  self.trail = { input = { self.tick, call, value }, before = self.trail }
end

---@param button string
---@param down boolean
function Runner:hold(button, down)
  if (self.held[button] or false) == down then return end
  self.held = with(self.held, button, down)
  self:give("input", { [button] = down })
end

---@return yomp.Input[]
function Runner:inputs()
  local backward, list, link = {}, {}, self.trail
  while link do
    backward[#backward + 1], link = link.input, link.before
  end
  for index = #backward, 1, -1 do
    list[#list + 1] = backward[index]
  end
  return list
end

---@param in_air_too? boolean
function Runner:offer_place(in_air_too)
  for _, event in ipairs(self.world:events()) do
    if DEEDS[event.name] and event.subject and not self.deeds[event.subject] then
      self.deeds = with(self.deeds, event.subject, true)
      self.deeds[1] = self.deeds[1] + 1
    end
  end
  local mode = self.hero.mode
  if mode ~= "air" or in_air_too then
    self.frontier:offer(self, self.hero.position, mode .. self.deeds[1])
  end
end

---@package
---@return number metres
function Runner:measure()
  local at, goal = self.hero.position, self.goal
  local x, y, z = goal.x - at.x, goal.y - at.y, goal.z - at.z
  local distance = math.sqrt(x * x + y * y + z * z)
  if distance < self.nearest then
    self.nearest, self.nearest_at = distance, at
  end
  self.arrived = distance <= self.within
  return distance
end

---Lets time pass, and stops early on arriving.
---@param ticks integer
---@param is_done? fun(hero: yomp.Character): boolean Is asked after each stride.
---@return boolean done
function Runner:advance(ticks, is_done)
  local last, stride = math.min(self.tick + ticks, self.last_tick), math.max(self:ticks(STRIDE), 1)
  local distance = self:measure()
  while self.tick < last and not self.arrived do
    local stop = math.min(self.tick + stride, last)
    repeat
      local count = distance < self.within + CLOSE and 1 or stop - self.tick
      self.world:step(count)
      self.tick, distance = self.tick + count, self:measure()
    until self.tick == stop or self.arrived
    if self.frontier then self:offer_place() end
    if is_done and is_done(self.hero) then return true end
  end
  return false
end

---Plays a list up to a tick, looking for the goal on every tick, so that how it is cut up does not matter.
---@param list yomp.Input[]
---@param last integer
---@param after_tick? fun()
---@return boolean arrived
function Runner:play(list, last, after_tick)
  local index = 1
  while list[index] and list[index][1] < self.tick do
    index = index + 1
  end
  self:measure()
  while self.tick < last and not self.arrived do
    index = inputs.give(self.hero, list, index, self.tick)
    self.world:step()
    self.tick = self.tick + 1
    self:measure()
    if after_tick then after_tick() end
  end
  return self.arrived
end

---@param world yomp.World
---@param options table Of `reach.search`.
---@param pose? boolean
---@return yomp.Explorer
return function(world, options, pose)
  local goal = type(options.to) == "string" and world:marker(options.to) or vector(options.to)
  local hero = world:spawn {
    character = options.character,
    weapon = options.weapon,
    at = options.from,
    pose = pose or false,
  }
  return setmetatable({
    world = world,
    hero = hero,
    goal = goal,
    within = options.within,
    hz = world.hz,
    tick = 0,
    last_tick = math.ceil(options.seconds * world.hz),
    arrived = false,
    nearest = math.huge,
    nearest_at = hero.position,
    held = {},
    deeds = { 0 },
  }, Runner)
end
