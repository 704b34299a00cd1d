-- The files that `yomp new` writes.

local templates = {}

templates.weapon = [[
-- @NAME@: saved changes take effect while the game runs. `yomp check` finds mistakes.
---@type yomp.Profile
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

templates.character = [[
-- @NAME@: saved changes take effect while the game runs. `yomp measure` puts the feel in numbers.
---@type yomp.Profile
return {
  extends = @FROM@, -- keyed tables merge; a named rule replaces the inherited one; `false` removes it

  -- In m/s. A gait left out keeps the inherited speed.
  speed = { jog = @JOG@, sprint = @SPRINT@ },

  -- body = { radius = 0.4, height = 1.8, step = 0.4, max_slope = 59 },
  -- ground = { model = "accelerate", acceleration = 20, braking = 30 },
  -- jump = { height = 1, coyote = 0.1, buffer = 0.1 },
}
]]

templates.scenario = [[
-- Run these with `yomp test`.
local yomp = require "yomp"

yomp.scenario("the carbine fires only while it is aimed", function(t)
  local hero = t:spawn { map = "yard", weapon = "carbine" }
  local rounds = hero.vars.ammo
  t:never_fires(hero, "fire", function() t:tap(hero, "fire", 0.5) end)
  hero:input { aim = true }
  t:tap(hero, "fire", 0.5)
  t:equal(hero.vars.ammo, rounds - 1)
end)
]]

templates.map = [[
-- Open it with `yomp play yard`.
---@type yomp.Map
return {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } }, -- `at` is the centre
  { kind = "box", size = { 4, 0.6, 4 }, at = { 0, 0.3, -8 }, colour = { 0.9, 0.6, 0.2 } },
  { kind = "marker", name = "start", at = { 0, 0, 0 } },
  { kind = "marker", name = "top", at = { 0, 0.6, -8 } },
  routes = { onto_the_box = { from = "start", to = "top", buttons = { "jump" } } }, -- for `yomp reach`
}
]]

templates.ci = [[
#!/bin/sh
# What every change must pass: sh ci.sh, with yomp on PATH.
set -eu
cd "$(dirname "$0")"

yomp check
yomp test --junit reports/scenarios.xml
yomp reach
yomp fuzz --runs 20 --out reports/fuzz
]]

templates.ignored = "/reports/\n"

templates.editor_settings = [[
{
  "runtime.version": "LuaJIT",
  "workspace.checkThirdParty": false
}
]]

return templates
