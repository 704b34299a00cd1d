-- What enemies and bots need: steering, sight and hearing. These read the world and give input, like any
-- script, and use the engine's own trigonometry so that a bot does the same on every machine.

local core = require "yomp.core"
local vector = require "yomp.vector"

local exact = core.exact

---@class yomp.Character
local Character = core.Character

---@param hero yomp.Character
---@param target yomp.Character|yomp.Point|string
---@param of_character string The field to take where the target is a character.
---@return yomp.Vector
local function point_of(hero, target, of_character)
  if type(target) == "string" then return (hero.world:marker(target)) end
  if debug.getmetatable(target) == debug.getregistry()["yomp.Thing"] then
    error("a target is a character, a point or a marker's name: for a thing, give its position", 0)
  end
  if type(target) == "userdata" then return target[of_character] end
  return vector(target --[[@as yomp.Point]])
end

---@param target yomp.Character|yomp.Point|string
---@return yomp.Vector? point In the trunk of a character; nil for any other target.
local function trunk_of(target)
  if debug.getmetatable(target) ~= debug.getregistry()["yomp.Character"] then return nil end
  local character = target --[[@as yomp.Character]]
  return character.position + character.up * (0.6 * character.height)
end

---@param hero yomp.Character
---@param offset yomp.Vector
---@return number yaw
---@return number pitch
---@return number across The distance across the up axis.
local function bearing(hero, offset)
  local right, up = hero.right, hero.up
  local x, z = offset:dot(right), offset:dot(right:cross(up))
  local across = math.sqrt(x * x + z * z)
  return math.deg(exact.atan2(-x, -z)), math.deg(exact.atan2(offset:dot(up), across)), across
end

---Reading the rules is slow, so each bot's ground model is kept until its weapon or the rules change.
---@type table<yomp.Character, { weapon: string, revision: integer, ground: table }>
local known_models = setmetatable({}, { __mode = "k" })

---@param hero yomp.Character
---@return table
local function ground_of(hero)
  local known = known_models[hero]
  if not known or known.weapon ~= hero.weapon or known.revision ~= hero.world.revision then
    known = { weapon = hero.weapon, revision = hero.world.revision, ground = hero:rules().ground }
    known_models[hero] = known
  end
  return known.ground
end

---How far it goes on after letting go, on plain ground. With no brakes that is no guide, and counts as 0.
---@param ground table
---@param speed number
---@return number
local function coasting_distance(ground, speed)
  local metres = 0
  if ground.model == "accelerate" then
    metres = speed * speed / (2 * ground.braking)
  elseif ground.model == "drag" then
    metres = math.max(speed - ground.cutoff, 0) / ground.drag
  elseif ground.model == "friction" and speed < ground.stop_speed then
    metres = speed * speed / (2 * ground.friction * ground.stop_speed)
  elseif ground.model == "friction" then
    metres = (speed - ground.stop_speed / 2) / ground.friction
  end
  return metres < math.huge and metres or 0
end

---Puts a point, a marker or the middle of a character under the crosshair.
---@param target yomp.Character|yomp.Point|string
function Character:look_at(target)
  local point = trunk_of(target) or point_of(self, target, "position")
  local yaw, pitch = bearing(self, point - self.eye)
  self:input { yaw = yaw, pitch = pitch }
end

---Gives this tick's input for heading straight at a target, easing in at the end. It finds no path.
---@param target yomp.Character|yomp.Point|string
---@param options? { within?: number, look?: boolean } Stop this near (0.1 m); turn the view too (true).
---@return boolean arrived
function Character:steer(target, options)
  local within = options and options.within or 0.1
  local offset = point_of(self, target, "position") - self.position
  local yaw, _, distance = bearing(self, offset)
  if type(target) == "userdata" then distance = distance - self.radius - target["radius"] end
  if distance <= within then
    self:input { move = { 0, 0 } }
    return true
  end
  -- Slow enough to stop within this many seconds' travel, which also covers one tick at the lowest rate.
  local easing = 0.2
  local closing_speed = math.max(0, self.velocity:dot(offset:unit()))
  local to_go = math.max(0, distance - coasting_distance(ground_of(self), closing_speed))
  local push = math.min(1, to_go / (math.max(self.speed, 1) * easing))
  if options and options.look == false then
    local turn = math.rad(yaw - self.yaw)
    self:input { move = { -exact.sin(turn) * push, exact.cos(turn) * push } }
  else
    self:input { move = { 0, push }, yaw = yaw }
  end
  return false
end

---Whether a point, or a character's eye or middle, is in view with none of the level in between.
---@param target yomp.Character|yomp.Point|string
---@param options? { range?: number, angle?: number } In metres, and in degrees to either side of the view.
---@return boolean
function Character:can_see(target, options)
  options = options or {}
  local eye, points = self.eye, { point_of(self, target, "eye"), trunk_of(target) }
  for _, point in ipairs(points) do
    local aside = math.abs((bearing(self, point - eye) - self.yaw + 180) % 360 - 180)
    local in_view = (point - eye):length() <= (options.range or math.huge) and aside <= (options.angle or 180)
    if in_view and not self.world:raycast(eye, point) then return true end
  end
  return false
end

---The other characters that it can see, in order of id.
---@param options? { range?: number, angle?: number }
---@return yomp.Character[]
function Character:in_sight(options)
  local seen = {}
  local candidates = options and options.range and self.world:near(self.eye, options.range)
  for _, other in ipairs(candidates or self.world:characters()) do
    if other ~= self and self:can_see(other, options) then seen[#seen + 1] = other end
  end
  return seen
end

---Whether an event is another's noise, and within its range. Walls do not muffle it.
---@param event yomp.Event
---@return boolean
function Character:hears(event)
  return event.name == "noise"
    and event.character ~= self.id
    and (event.position - self.position):length() <= event.value
end
