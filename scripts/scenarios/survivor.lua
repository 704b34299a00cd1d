-- How `survivor` moves, unarmed.
local yomp = require "yomp"

yomp.scenario("a dropped character lands with its feet on the floor", function(t)
  local world = t:world { map = "flat" }
  local hero = world:spawn { at = { 0, 2, 0 } }
  t:equal(hero.grounded, false)
  world:step(60)
  t:equal(hero.grounded, true)
  t:near(hero.position, { 0, 0, 0 }, 0.0001)
end)

local DIAGONAL = 4.5 / math.sqrt(2)

for _, case in ipairs {
  { "60 ticks forward cover 4.5 m", move = { 0, 1 }, ticks = 60, ends_at = { 0, 0, -4.5 } },
  { "30 ticks back cover 2.25 m", move = { 0, -1 }, ticks = 30, ends_at = { 0, 0, 2.25 } },
  { "30 ticks left cover 2.25 m along -X", move = { -1, 0 }, ticks = 30, ends_at = { -2.25, 0, 0 } },
  { "a diagonal is no faster", move = { 1, 1 }, ticks = 60, ends_at = { DIAGONAL, 0, -DIAGONAL } },
  { "positive yaw turns left", move = { 0, 1 }, yaw = 90, ticks = 60, ends_at = { -4.5, 0, 0 } },
} do
  yomp.scenario(case[1], function(t)
    local world = t:world { map = "flat" }
    local hero = world:spawn {}
    hero:input { move = case.move, yaw = case.yaw }
    world:step(case.ticks)
    t:near(hero.position, case.ends_at, 0.001)
  end)
end

yomp.scenario("it is no longer moving one tick after release", function(t)
  local world = t:world { map = "flat" }
  local hero = world:spawn {}
  hero:input { move = { 0, 1 } }
  world:step(10)
  t:equal(hero.moving, true)
  hero:input { move = { 0, 0 } }
  world:step(1)
  t:equal(hero.moving, false)
end)

for _, hz in ipairs { 30, 60, 120, 240 } do
  yomp.scenario(("a jump peaks at 0.832 m and lands at 0, at %d Hz"):format(hz), function(t)
    local world = t:world { map = "flat", hz = hz }
    local hero = world:spawn {}
    hero:press "jump"
    local peak = 0
    for _ = 1, hz do
      world:step(1)
      peak = math.max(peak, hero.position.y)
    end
    t:near(peak, 7 * 7 / (2 * 3 * 9.81), 0.005)
    t:near(hero.position.y, 0, 0.0001)
    t:equal(hero.grounded, true)
  end)

  yomp.scenario(
    ("in the air it gains 8 wished speeds a second, up to that speed, at %d Hz"):format(hz),
    function(t)
      local world = t:world { map = "flat", hz = hz }
      local hero = world:spawn { at = { 0, 100, 0 } }
      hero:input { move = { 0, 1 } }
      world:step(hz / 10)
      t:near(hero.velocity.z, -8 * 4.5 / 10, 0.001)
      world:step(hz * 9 / 10)
      t:near(hero.velocity.z, -4.5, 0.001)
      t:near(hero.position.z, -4.5 * (1 - 1 / 16), 0.001)
    end
  )
end

yomp.scenario("in the air it loses excess speed at 2 m/s²", function(t)
  local world = t:world { map = "flat" }
  local hero = world:spawn { at = { 0, 100, 0 } }
  hero:push { 0, 0, -10 }
  hero:input { move = { 0, 1 } }
  world:step(60)
  t:near(hero.velocity.z, -8, 0.001)
end)

yomp.scenario("a fall reaches its terminal speed and no more", function(t)
  local world = t:world { map = "flat" }
  local hero = world:spawn { at = { 0, 1000, 0 } }
  world:step(240)
  t:near(hero.velocity.y, -55, 0.001)
  t:near(hero.position.y, 1000 - 55 * 4 + 55 * 55 / (2 * 29.43), 0.01)
end)
