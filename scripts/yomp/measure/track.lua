-- One character on a level runway, put back at the start for each trial.

local yomp = require "yomp"

local GRAVITY = 9.81
---Seconds after which a trial counts as never ending.
local PATIENCE = 40
---Metres of runway: enough for a run-up and a stop that both outlast that at the engine's 1,000 m/s.
local AHEAD, BEHIND = 81000, 9000
---It is laid in squares of this side, whose triangles the engine need not split.
local SQUARE = 180

local runway = { kind = "mesh", vertices = {}, indices = {} }
for z = -AHEAD, BEHIND, SQUARE do
  local before = #runway.vertices / 3
  for _, coordinate in ipairs { -SQUARE / 2, 0, z, SQUARE / 2, 0, z } do
    table.insert(runway.vertices, coordinate)
  end
  for _, corner in ipairs(before > 0 and { -1, 1, 0, 0, 1, 2 } or {}) do
    table.insert(runway.indices, before + corner)
  end
end

---@class yomp.Track
---@field world yomp.World
---@field hero yomp.Character
---@field rules table
---@field dt number
---@field patience integer In ticks.
---@field gravity number The character's own, on the way up.
---@field private start string
local Track = {}
Track.__index = Track

---@param options yomp.MeasureOptions
---@return yomp.Track
function Track.open(options)
  local map = { runway, gravity = { 0, -GRAVITY, 0 } }
  local world = yomp.world { map = map, hz = options.hz, dir = options.dir }
  local hero = world:spawn { character = options.character, weapon = options.weapon, pose = false }
  local rules = hero:rules()
  return setmetatable({
    world = world,
    hero = hero,
    rules = rules,
    dt = 1 / world.hz,
    patience = math.floor(PATIENCE * world.hz),
    gravity = GRAVITY * rules.gravity_scale,
    start = world:snapshot(),
  }, Track)
end

---The events since the last call, by name. A hook that has failed is an error: the figures would mislead.
---@return table<string, yomp.Event>
function Track:events()
  local named = {}
  for _, event in ipairs(self.world:events()) do
    if event.name == "hook_failed" then error(event.detail, 0) end
    named[event.name] = event
  end
  return named
end

---Goes back to rest at the start, then holds an input.
---@param input table
---@param ticks? integer To run with it.
function Track:restart(input, ticks)
  self:events()
  self.world:restore(self.start)
  self.hero:input(input)
  self.world:step(ticks or 0)
end

function Track:close()
  self:events()
  self.world:close()
end

return Track
