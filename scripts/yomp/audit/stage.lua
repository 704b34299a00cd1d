-- One character, with its body following the view, put back at rest for each case.

local yomp = require "yomp"

---Seconds for the spawn to be forgotten.
local SETTLING = 1
---An acceleration needs the two poses before it.
local LEAD_TICKS = 2
local FLOOR, STONE = { 0.5, 0.55, 0.62 }, { 0.36, 0.5, 0.68 }
local STEPS, RISE, TREAD, SLOPE, WIDTH = 40, 0.18, 0.3, 20, 1.6
---Metres from the start to the floor's edge, and to the slopes along each axis.
local REACH, ASIDE = 250, 240

---A floor at y = 0. The stairs and the ramp rise along -Z, far behind where any other case goes.
local MAP = {
  { kind = "box", size = { 2 * REACH, 1, 2 * REACH }, at = { 0, -0.5, 0 }, colour = FLOOR },
  { kind = "marker", name = "stairs", at = { ASIDE, 0, ASIDE + 1 } },
  { kind = "marker", name = "top", at = { ASIDE, STEPS * RISE, ASIDE - (STEPS - 0.5) * TREAD } },
  { kind = "marker", name = "ramp", at = { -ASIDE, 0, ASIDE + 1 } },
}
for step = 1, STEPS do
  local at = { ASIDE, step * RISE / 2, ASIDE - (step - 0.5) * TREAD }
  MAP[#MAP + 1] = { kind = "box", size = { WIDTH, step * RISE, TREAD }, at = at, colour = STONE }
end
do
  local side, length = WIDTH / 2, STEPS * TREAD
  local top = length * math.tan(math.rad(SLOPE))
  MAP[#MAP + 1] = {
    kind = "mesh",
    at = { -ASIDE, 0, ASIDE },
    vertices = { -side,0,0, side,0,0, side,top,-length, -side,top,-length, side,0,-length },
    indices = { 1,2,3, 1,3,4, 2,5,3 },
    colour = STONE,
  }
end

---@class yomp.Case
---@field name string
---@field kind string
---@field row string The line of the report that it counts toward.
---@field play fun(stage: yomp.Stage): boolean? False if the character cannot do it.
---@field other? string The weapon that it ends with.
---@field at_rest? yomp.Case The same action while standing still, where no stride is blended under it.

---@class yomp.Stage
---@field world yomp.World
---@field hero yomp.Character
---@field rules table
---@field private rest string
---@field private visit fun(hero: yomp.Character)
---@field private watching boolean
local Stage = {}
Stage.__index = Stage

---@param character string|table
---@return table
local function following_the_view(character)
  local profile = type(character) == "table" and character or { extends = character }
  local changed, turn = {}, {}
  for key, value in pairs(profile) do
    changed[key] = value
  end
  for key, value in pairs(profile.turn or {}) do
    turn[key] = value
  end
  changed.turn, turn.toward = turn, "view"
  return changed
end

---@param character string|table
---@param weapon string|table
---@param dir? string
---@param scenery? table[] More entries for its map.
---@return yomp.Stage
function Stage.open(character, weapon, dir, scenery)
  local map = { unpack(MAP) }
  for _, entry in ipairs(scenery or {}) do
    map[#map + 1] = entry
  end
  local world = yomp.world { map = map, dir = dir }
  -- As it is first, so that a fault is told of the user's own file.
  local plain = world:spawn { character = character, weapon = weapon }
  if not plain.rig then error(("%s has no rig, so there is nothing to audit"):format(plain.character), 0) end
  world:despawn(plain)
  local hero = world:spawn { character = following_the_view(character), weapon = weapon }
  world:step(math.ceil(SETTLING * world.hz))
  return setmetatable({ world = world, hero = hero, rules = hero:rules(), rest = world:snapshot() }, Stage)
end

---Goes back to rest, with nothing watched.
function Stage:restart()
  self.world:restore(self.rest)
  self.watching = false
end

---Calls `visit` for each tick that the case wants watched. Those follow each other without a gap.
---@param case yomp.Case
---@param visit fun(hero: yomp.Character)
---@return boolean possible
function Stage:play(case, visit)
  self.visit = visit
  self:restart()
  local possible = case.play(self) ~= false
  for _, event in ipairs(self.world:events()) do
    if event.name == "hook_failed" then error(event.detail, 0) end
  end
  local at = self.hero.position
  if math.max(math.abs(at.x), math.abs(at.z)) > REACH then
    error(("'%s' runs off the floor, %d m away: the character is too fast"):format(case.name, REACH), 0)
  end
  return possible
end

---Runs for so long, or until `done`.
---@param seconds number
---@param done? fun(hero: yomp.Character): any
---@return boolean was_done
function Stage:run(seconds, done)
  for _ = 1, math.floor(seconds * self.world.hz + 0.5) do
    self.world:step(1)
    if self.watching then self.visit(self.hero) end
    if done and done(self.hero) then return true end
  end
  return false
end

---From here on every tick is watched. Call it just before the input that the case is about.
function Stage:watch()
  self.watching = true
  self:run(LEAD_TICKS / self.world.hz)
end

---@param frame integer Counts the ticks that were watched, from 1.
---@return number seconds Since the input that the case is about.
function Stage:seconds_at(frame) return (frame - LEAD_TICKS) / self.world.hz end

function Stage:close() self.world:close() end

return Stage
