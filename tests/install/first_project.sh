#!/bin/sh
# What a newcomer does with the yomp that is on PATH, in an empty folder.
set -eu

yomp new project game
cd game
yomp new weapon smg --from rifle

cat >edit.lua <<'LUA'
local yomp = require "yomp"
local world = yomp.world { map = "yard" }
local hero = world:spawn { weapon = "smg" }
hero:input { move = { 1, 0 } }
world:step(30)

local file = assert(io.open("profiles/weapons/smg.lua", "w"))
file:write 'return { extends = "rifle", speed = { jog = 2 } }'
file:close()
assert(world:reload())
world:step(30)
assert(math.abs(hero.velocity:length() - 2) < 0.001, "the saved speed is not in force")
print "reloaded as it ran"
LUA
yomp run edit.lua

cat >scripts/scenarios/smg.lua <<'LUA'
local yomp = require "yomp"
yomp.scenario("the smg slows a jog to 2 m/s", function(t)
  local hero = t:spawn { map = "flat", weapon = "smg" }
  t:hold(hero, { move = { 0, 1 } }, 1)
  t:near(hero.position.z, -2, 0.001)
end)
LUA
yomp test
