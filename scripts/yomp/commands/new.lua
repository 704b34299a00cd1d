local core = require "yomp.core"
local files = require "yomp.files"
local yomp = require "yomp"

local WEAPON = [[
-- @NAME@: saved changes take effect while the game runs. `yomp check` finds mistakes.
return {
  extends = @FROM@, -- keyed tables merge; a named rule replaces the inherited one; `false` removes it

  -- In m/s, or as a scale of the character's own. A gait left out keeps the inherited speed.
  speed = { jog = @JOG@, sprint = @SPRINT@ },

  -- With this table, the weapon can aim.
  -- aim = { speed_scale = 0.5, fov = 50 },

  -- Numbers that stay with this weapon, for conditions to read and effects to change.
  -- vars = { ammo = { start = 32, max = 32 } },

  -- Rules of the animation graph while it is in hand.
  -- transitions = {
  --   hard_landing = { from = "fall", to = "land", when = "grounded and impact_speed > 9", priority = 20 },
  -- },

  -- What its buttons do. `hero:why "fire"` says why an action did not start.
  -- actions = {
  --   fire = {
  --     on = { hold = "fire" }, priority = 30, when = "aiming and ammo > 0",
  --     phases = {
  --       { name = "shot", seconds = 0.07,
  --         enter = { add = { ammo = -1 }, emit = "shot", rays = { spread = 2, range = 60, damage = 12 } } },
  --     },
  --   },
  -- },
}
]]

local CHARACTER = [[
-- @NAME@: saved changes take effect while the game runs. `yomp measure` puts the feel in numbers.
return {
  extends = @FROM@, -- keyed tables merge; a named rule replaces the inherited one; `false` removes it

  -- In m/s. A gait left out keeps the inherited speed.
  speed = { jog = @JOG@, sprint = @SPRINT@ },

  -- body = { radius = 0.4, height = 1.8, step = 0.4, max_slope = 59 },
  -- ground = { model = "accelerate", acceleration = 20, braking = 30 },
  -- jump = { height = 1, coyote = 0.1, buffer = 0.1 },
}
]]

local SCENARIO = [[
-- Run these with `yomp test`.
local yomp = require "yomp"

yomp.scenario("a jog covers 4.5 m in a second", function(t)
  local hero = t:spawn { map = "flat", character = "survivor", weapon = "unarmed" }
  t:hold(hero, { move = { 0, 1 } }, 1)
  t:near(hero.position.z, -4.5, 0.001)
end)
]]

local MAP = [[
-- Open it with `yomp play yard`.
return {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } }, -- `at` is the centre
  { kind = "box", size = { 4, 0.6, 4 }, at = { 0, 0.3, -8 }, colour = { 0.9, 0.6, 0.2 } },
  { kind = "marker", name = "start", at = { 0, 0, 0 } },
}
]]

---@param path string
---@param text string
local function create(path, text)
  assert(core.write_file(path, text))
  print("wrote " .. path)
end

---@param options yomp.SpawnOptions
---@param dir string
---@return { jog: number, sprint: number }
local function speeds_of(options, dir)
  local world = yomp.world { map = {}, dir = dir }
  return world:spawn(options):rules().speed
end

---A new weapon's speeds are scales, so that it suits every character.
---@param kind "weapon"|"character"
---@param name string
---@param from string
---@param dir string
---@return string
local function profile_text(kind, name, from, dir)
  local speed, base = speeds_of({ [kind] = from }, dir), kind == "weapon" and speeds_of({}, dir)
  local function written(gait)
    if not base then return ("%.4g"):format(speed[gait]) end
    return ("{ scale = %.4g }"):format(base[gait] > 0 and speed[gait] / base[gait] or 1)
  end
  local values = { NAME = name, FROM = ("%q"):format(from), JOG = written "jog", SPRINT = written "sprint" }
  return ((kind == "weapon" and WEAPON or CHARACTER):gsub("@(%u+)@", values))
end

---@param kind "weapon"|"character"
---@param name string
---@param from? string
---@return integer status
---@return string? problem
local function new_profile(kind, name, from)
  local unfit = files.why_not_a_name(name)
  if unfit then return 2, unfit end
  local path = ("profiles/%ss/%s.lua"):format(kind, name)
  local default = core.stock_text(path) and name or kind == "weapon" and "unarmed" or "survivor"
  if core.path_kind(files.join(yomp.dir, path)) then
    return 1, files.join(yomp.dir, path) .. " already exists"
  end
  if from and from:lower():find "%.lua$" then return 2, "--from takes a name, not a file" end
  create(files.join(yomp.dir, path), profile_text(kind, name, from or default, yomp.dir))
  return 0
end

---@param dir string
---@return integer status
---@return string? problem
local function new_project(dir)
  local paths = { "scripts/scenarios/jog.lua", "maps/yard.lua", "profiles/weapons/carbine.lua" }
  for _, path in ipairs(paths) do
    if core.path_kind(files.join(dir, path)) then return 1, files.join(dir, path) .. " already exists" end
  end
  create(files.join(dir, paths[1]), SCENARIO)
  create(files.join(dir, paths[2]), MAP)
  create(files.join(dir, paths[3]), profile_text("weapon", "carbine", "rifle", dir))
  return 0
end

---@type yomp.Command
return {
  usage = "weapon NAME [--from NAME] | character NAME [--from NAME] | project DIR",
  summary = "Write a commented file, or a folder of them, that works as it is.",
  example = "yomp new weapon smg --from rifle",
  options = { { name = "from", value = "NAME", help = "the profile to extend (unarmed, or survivor)" } },
  most = 2,
  run = function(arguments, options)
    local kind, name = arguments[1], arguments[2]
    if kind ~= "weapon" and kind ~= "character" and kind ~= "project" then
      return 2, "say what to make" .. core.hint(kind or "", { "weapon", "character", "project" })
    end
    if not name or name == "" then return 2, ("name the new %s"):format(kind) end
    if kind == "project" then return new_project(name) end
    return new_profile(kind --[[@as "weapon"|"character"]], name, options.from)
  end,
}
