-- Wading and swimming.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local support = require "world_support"

local box, with, changes = ground.box, support.with, support.mode_changes
local AHEAD = { 0, 1 }
---With a buoyancy of 1.4, this much of 1.8 m is under.
local DRAUGHT = 1.8 / 1.4

---Its surface is at y = 0.
local function pool(depth, more)
  local water = with(box(-60, -depth - 1, -60, 60, 0, 60), with({ kind = "water", name = "sea" }, more or {}))
  return { water, box(-60, -depth - 1, -60, 60, -depth, 60) }
end

local function start(t, map, y, options)
  options = options or {}
  local world = t:world { map = map, hz = options.hz }
  return world, world:spawn { at = { 0, y, 0 }, character = options.character }
end

yomp.scenario("submergence is the share of its height that is under", function(t)
  for depth, share in pairs { [0.45] = 0.25, [1.35] = 0.75, [5] = 1 } do
    local _, hero = start(t, pool(depth), -depth)
    t:near(hero.submergence, share, 1e-5)
  end
end)

yomp.scenario("volumes that overlap count once, and a sphere of water is round", function(t)
  local map = pool(0.45)
  map[3] = with(box(-9, -9, -9, 9, -0.1, 9), { kind = "water" })
  t:near(select(2, start(t, map, -0.45)).submergence, 0.25, 1e-5)
  t:near(
    select(2, start(t, { { kind = "water", radius = 5, at = { 3, 0, 0 } } }, 3.1)).submergence,
    0.5,
    1e-5
  )
end)

yomp.scenario("wading slows from a jog to the swimming speed", function(t)
  local world, hero = start(t, pool(0.45), -0.45)
  hero:input { move = AHEAD }
  world:step(60)
  t:equal(hero.mode, "ground")
  t:near(hero.position.z, -(4.5 + 3) / 2, 0.001)
end)

yomp.scenario("a jump weakens to nothing at the threshold", function(t)
  for depth, share in pairs { [0.225] = 0.75, [0.675] = 0.25, [0.95] = 0 } do
    local world, hero = start(t, pool(depth, { drag = 0.01 }), -depth, { hz = 300 })
    hero:press "jump"
    world:step(1)
    t:near(hero.velocity.y, math.max(7 * share - 3 * 9.81 / 300, 0), 0.01)
  end
end)

for _, hz in ipairs { 12.5, 60, 300 } do
  yomp.scenario(
    ("it swims at speed.swim whatever the drag, with its head out, at %g Hz"):format(hz),
    function(t)
      for _, drag in ipairs { 1, 5 } do
        local world, hero = start(t, pool(5, { drag = drag }), -DRAUGHT, { hz = hz })
        hero:input { move = AHEAD }
        t:equal(changes(world, hero, 4 * hz), 0)
        t:equal({ hero.mode, hero.state }, { "swim", "swim" })
        t:near(hero.velocity, { 0, 0, -3 }, 0.001)
        t:near(hero.position.y, -DRAUGHT, 0.001)
      end
    end
  )
end

yomp.scenario("swimming up from the deep ends at rest at the surface, with no change of mode", function(t)
  local world, hero = start(t, pool(5), -4)
  hero:input { rise = 1 }
  t:equal(changes(world, hero, 480), 0)
  t:between(ground.watch(world, hero, 120).spread.y, 0, 0.01)
  t:equal(hero.mode, "swim")
  t:near(hero.position.y, -DRAUGHT, 0.001)
end)

yomp.scenario("water as deep as the threshold never flickers", function(t)
  for _, depth in ipairs { 0.89, 0.9, 0.91 } do
    local world, hero = start(t, pool(depth), -depth)
    t:between(changes(world, hero, 600), 0, 1)
    hero:input { move = AHEAD, crouch = true }
    t:between(changes(world, hero, 120), 0, 1)
  end
end)

yomp.scenario("it dives at its swimming speed, then floats up, unless it is too heavy", function(t)
  local world, hero = start(t, pool(20), -DRAUGHT)
  hero:input { rise = -1 }
  world:step(180)
  t:near(hero.velocity.y, -3, 0.001)
  hero:input { rise = 0 }
  world:step(600)
  t:near(hero.position.y, -DRAUGHT, 0.001)
  world, hero = start(t, pool(5), -2, { character = { swim = { buoyancy = 0.8 } } })
  world:step(600)
  t:equal(hero.mode, "swim")
  t:near(hero.position.y, -5, 0.001)
end)

yomp.scenario("a plunge from a height is one change of mode, and never throws it back out", function(t)
  local world, hero = start(t, pool(20), 12)
  t:equal(changes(world, hero, 900), 1)
  t:near(hero.position.y, -DRAUGHT, 0.001)
end)

yomp.scenario("down a beach and back is one change of mode each way", function(t)
  local beach = ground.quad({ -9, 1, 4 }, { 9, 1, 4 }, { 9, -4, -16 }, { -9, -4, -16 })
  local world, hero = start(t, { pool(9)[1], beach }, 0.02)
  world:step(10)
  hero:input { move = AHEAD }
  t:equal({ changes(world, hero, 180), hero.mode }, { 1, "swim" })
  hero:input { move = { 0, -1 } }
  t:equal({ changes(world, hero, 240), hero.mode }, { 1, "ground" })
end)

yomp.scenario("a flow carries a swimmer wholly, and a wader in part", function(t)
  for depth, speed in pairs { [5] = 2, [0.45] = 1 } do
    local world, hero = start(t, pool(depth, { flow = { 2, 0, 0 } }), -math.min(depth, DRAUGHT))
    world:step(300)
    t:near(hero.velocity, { speed, 0, 0 }, 0.001)
  end
end)

yomp.scenario("water that rises lifts a swimmer with it", function(t)
  local world, hero = start(t, pool(20, { motion = { to = { 0, -0.5, 0 }, seconds = 10 } }), -DRAUGHT)
  t:equal(changes(world, hero, 480), 0)
  t:near(hero.position.y, 8 - DRAUGHT, 0.03)
end)

yomp.scenario("a swimmer climbs no wall, but gets out at a low edge or a ladder", function(t)
  local ladder = { kind = "ladder", size = { 0.8, 6, 0.1 }, at = { 0, 1, -2.95 } }
  for _, case in ipairs {
    { top = 4, climb = true },
    { top = 0.5, out = true },
    { top = 4, ladder, out = true },
  } do
    local map = pool(5)
    map[3], map[4] = box(-9, -5, -40, 9, case.top, -3), case[1]
    local world, hero = start(t, map, -DRAUGHT)
    hero:input { move = AHEAD, climb = case.climb or false }
    world:step(240)
    t:equal(hero.mode, case.out and "ground" or "swim")
    t:near(hero.position.y, case.out and case.top or -DRAUGHT, 0.001)
  end
end)

yomp.scenario("a swimmer gets out onto a shallow hull, and is not ducked under it", function(t)
  local sea = { kind = "water", size = { 40, 9, 40 }, at = { 0, -4.5, 0 } }
  local world = t:world { map = { sea, { kind = "box", size = { 3, 0.6, 20 }, at = { 0, 0.2, -12 } } } }
  local hero = world:spawn { character = "ball", at = { 0, -0.7, 0 } }
  hero:input { move = { 0, 1 } }
  world:step(120)
  t:equal(hero.mode, "ground")
  t:near(hero.position.y, 0.5, 0.001)
end)

yomp.scenario("a swimmer fires no gun, since that is in its holster", function(t)
  local world = t:world { map = { { kind = "water", size = { 40, 9, 40 }, at = { 0, -4.5, 0 } } } }
  local hero = world:spawn { weapon = "pistol", at = { 0, -2, 0 } }
  hero:input { aim = true }
  t:never_fires(hero, "fire", function() t:tap(hero, "fire", 0.5) end)
end)
