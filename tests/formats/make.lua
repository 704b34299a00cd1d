-- Writes this version's fixtures, which every later one must open. `make fixtures` runs it. Once a version is
-- released its folder never changes.

local core = require "yomp.core"
local yomp = require "yomp"

local dir = "tests/formats/" .. yomp.version:match "^%d+%.%d+"
local function write(name, text) assert(core.write_file(dir .. "/" .. name, text, true)) end

-- They take nothing from the stock content, which is free to change.
write("maps/dock.lua", [[
return {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, 0.5, 0 }, surface = "planks" },
  { kind = "mesh", vertices = { 5, 2, 0, 5, 2, 1, 6, 2, 0 }, indices = { 1, 2, 3 } },
  { kind = "box", name = "lift", size = { 2, 0.2, 2 }, at = { -5, 1, 0 },
    motion = { to = { -5, 5, 0 }, seconds = 4 } },
  { kind = "zone", name = "finish", size = { 2, 2, 2 }, at = { 0, 2, -4 }, enter = { switch_off = "lamp" } },
  { kind = "sphere", name = "lamp", radius = 0.3, at = { 0, 6, 0 } },
  { kind = "water", size = { 4, 2, 4 }, at = { 10, 2, 0 } },
  { kind = "prop", name = "crate", size = { 1, 1, 1 }, at = { 0, 1.5, 8 } },
  { kind = "marker", name = "start", at = { 0, 1, 0 } },
  surfaces = { planks = { noise = 2 } },
}
]])
write("profiles/characters/keeper.lua", [[
return {
  body = { radius = 0.3, height = 1.6 },
  speed = { jog = 8 },
  vars = { stamina = { start = 50, max = 100 } },
  gates = { sprint = "stamina > 10" },
  states = { idle = {}, move = {} },
  transitions = { set_off = { from = "idle", to = "move", when = "moving" } },
}
]])
write("profiles/weapons/flare.lua", [[
return {
  speed = { jog = { scale = 0.5 } },
  vars = { ammo = { start = 3 } },
  actions = {
    fire = { on = "fire", cost = { ammo = 1 },
      phases = { { name = "burn", seconds = 5, enter = { emit = "lit" } } } },
  },
}
]])

-- It fires once, and runs for a second at half of 8 m/s.
local world = yomp.world { dir = dir, map = "dock", record = true }
local hero = world:spawn { character = "keeper", weapon = "flare", at = { 0, 1, 0 } }
hero:input { move = { 0, 1 } }
hero:press "fire"
hero.vars.stamina = 75
world:step(60)
write("second.snapshot", world:snapshot())
os.remove(dir .. "/second.yomprec")
assert(world:save_recording(dir .. "/second.yomprec"))

write("names.txt", table.concat(dofile "tests/formats/names.lua"(), "\n") .. "\n")
