-- Actions that move the body.
local yomp = require "yomp"
local support = require "weapons_support"

local start = support.start

local RADIUS, GRAVITY = 0.4, 3 * 9.81

local function lunge(move)
  return { actions = { lunge = { on = "fire", phases = { { name = "go", seconds = 0.8, move = move } } } } }
end

yomp.scenario("an impulse adds to the velocity, and gravity does the rest", function(t)
  local world, hero = start(t, support.gun { impulse = { speed = 10, direction = "up" } })
  t:tap(hero, "fire")
  t:near(hero.velocity.y, 10, 0.001)
  t:wait(world, 0.3)
  t:near(hero.position.y, 10 * 0.3 - GRAVITY * 0.3 * 0.3 / 2, 0.02)
end)

yomp.scenario("an impulse does not carry the body through a wall", function(t)
  local throw = support.gun { impulse = { speed = 200, direction = "view" } }
  local _, hero = start(t, throw, { map = { support.wall(2) } })
  hero:input { pitch = 10 }
  t:tap(hero, "fire", 0.2)
  t:near(hero.position.z, -2 + RADIUS, 0.02)
end)

yomp.scenario("a move follows its curve, at any tick rate", function(t)
  for _, hz in ipairs { 12.5, 30, 60, 300 } do
    local world, hero = start(t, lunge { distance = 4, curve = { 0, 0.9, 1 } }, { hz = hz })
    t:tap(hero, "fire", 0.4)
    t:near(hero.position.z, -4 * 0.9, 0.001, hz .. " Hz")
    t:wait(world, 1)
    t:near(hero.position.z, -4, 0.001, hz .. " Hz")
  end
end)

yomp.scenario("a move keeps the direction that the input had at its start", function(t)
  local world, hero = start(t, lunge { distance = 4 })
  hero:input { move = { 1, 0 } }
  t:tap(hero, "fire")
  hero:input { move = { 0, 0 }, yaw = 45 }
  t:wait(world, 1)
  t:near(hero.position, { 4 + 4.5 / 60, 0, 0 }, 0.02)
end)

yomp.scenario("a move stops at a wall", function(t)
  local _, hero = start(t, lunge { distance = 40 }, { map = { support.wall(2) } })
  t:tap(hero, "fire", 1)
  t:near(hero.position.z, -2 + RADIUS, 0.02)
end)

yomp.scenario("a move climbs a step, as a walk does", function(t)
  local step = { kind = "box", size = { 10, 0.3, 10 }, at = { 0, 0.15, -6 } }
  local _, hero = start(t, lunge { distance = 4 }, { map = { step } })
  t:tap(hero, "fire", 1)
  t:near(hero.position, { 0, 0.3, -4 }, 0.05)
end)

yomp.scenario("a move stops at another character", function(t)
  local world, hero = start(t, lunge { distance = 4 })
  local other = support.target(world, 2)
  t:tap(hero, "fire", 1)
  t:near(hero.position.z - other.position.z, 2 * RADIUS, 0.03)
end)
