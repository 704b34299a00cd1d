-- Loads content without running it. A fault comes back as a value.

local content = require "yomp.search.content"
local core = require "yomp.core"
local moves = require "yomp.reach.moves"
local yomp = require "yomp"

local loading = {}

---@class yomp.Problem
---@field path string
---@field line integer
---@field message string

---@param failure any
---@param target yomp.Target Takes the blame where the engine names no place.
---@return yomp.Problem
local function problem_of(failure, target)
  local path, line, message = tostring(failure):match "^([^\n]-):(%d+): (.*)"
  return { path = path or target.path, line = tonumber(line) or 1, message = message or tostring(failure) }
end

---A route names a character, a weapon and buttons. A fault within a profile is left to that file's turn.
---@param world yomp.World
---@return yomp.Problem?
local function route_problem(world)
  for _, route in ipairs(world:routes()) do
    local sound, failure = pcall(function()
      local hero = world:spawn { character = route.character, weapon = route.weapon, pose = false }
      moves.repertoire(hero:rules(), route.buttons)
    end)
    local message = content.plain(failure)
    if not sound and not message:find "^[^\n]-:%d+: " then
      message = ("route '%s': %s"):format(route.name, message)
      return { path = route.path, line = route.line, message = message }
    end
  end
  return nil
end

---@param target yomp.Target
---@return table? counts Its `triangles` and `dropped_triangles`.
---@return yomp.Problem?
function loading.map(target)
  local loaded, world = pcall(core.world, { map = target.id, dir = target.dir })
  if not loaded then return nil, problem_of(world, target) end
  local counts = { triangles = world.triangles, dropped_triangles = world.dropped_triangles }
  local problem = route_problem(world)
  world:close()
  return counts, problem
end

---@param target yomp.Target
---@return table? counts Its `bones`, `clips` and `warnings`.
---@return yomp.Problem?
function loading.model(target)
  local loaded, model = pcall(core.model, target.id, ".")
  if not loaded then return nil, problem_of(model, target) end
  local counts = { bones = 0, clips = #model.clips, warnings = model.warnings }
  for _, node in ipairs(model.nodes) do
    counts.bones = counts.bones + (node.joint and 1 or 0)
  end
  return counts
end

---@param target yomp.Target
---@return table? counts
---@return yomp.Problem?
function loading.rig(target)
  local loaded, rig = pcall(yomp.rig, target.id, target.dir)
  if not loaded then return nil, problem_of(rig, target) end
  return {}
end

---@param target yomp.Target
---@return table? counts
---@return yomp.Problem?
function loading.input(target)
  local loaded, failure = pcall(core.check_input, target.id, target.dir)
  if not loaded then return nil, problem_of(failure, target) end
  return {}
end

---The rules of a weapon with a character, or of a character with a weapon.
---@param target yomp.Target
---@param partner string|table
---@return table? rules
---@return yomp.Problem?
function loading.rules(target, partner)
  local world = core.world { map = {}, dir = target.dir }
  local pair = { character = partner, weapon = partner }
  pair[target.kind] = target.id
  local spawned, hero = pcall(world.spawn, world, pair)
  local rules = spawned and hero:rules() or nil
  world:close()
  return rules, not spawned and problem_of(hero, target) or nil
end

return loading
