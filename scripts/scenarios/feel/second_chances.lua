-- Jumps that do not start on level ground, or not on time.
local feel = require "feel_support"
local yomp = require "yomp"

local G = feel.GRAVITY
local LEDGE = { feel.box({ 10, 1, 4 }, { 0, -0.5, 0 }) }

-- Presses jump, and says whether it jumped on that tick.
local function jumps(t, hero)
  hero.world:events()
  hero:press "jump"
  hero.world:step()
  return #t:events(hero.world, "jump") == 1
end

yomp.scenario("a jump still works within the coyote time after a ledge, and only once", function(t)
  for late, works in pairs { [4 / 60] = true, [7 / 60] = false } do
    local hero = feel.start(t, { jump = { coyote = 0.1 } }, { map = LEDGE })
    hero:input { move = feel.FORWARD }
    t:wait_until(hero, "not grounded")
    t:wait(hero, late)
    t:equal(jumps(t, hero), works)
    if works then t:near(hero.velocity.y, 7 - G / 60, 1e-4) end
    t:equal(jumps(t, hero), false)
  end
end)

yomp.scenario("a press just before landing is kept, and an earlier one is not", function(t)
  for early, count in pairs { [0.07] = 1, [0.14] = 0 } do
    local hero, world = feel.start(t, { jump = { buffer = 0.1 } }, { at = { 0, G * 0.5 ^ 2 / 2, 0 } })
    t:wait(hero, 0.5 - early)
    hero:press "jump"
    t:wait(hero, 1)
    t:equal(#t:events(world, "jump"), count)
  end
end)

yomp.scenario("air jumps do not stack upward speed, and come back on landing", function(t)
  local hero = feel.start(t, { jump = { air_jumps = 2 } })
  for _ = 1, 2 do
    for _ = 1, 3 do
      t:ok(jumps(t, hero))
      t:near(hero.velocity.y, 7 - G / 60, 1e-4)
    end
    t:equal(jumps(t, hero), false)
    feel.land(t, hero)
  end
end)

yomp.scenario("a wall jump goes up and away, if the profile has one", function(t)
  for push, works in pairs { [5] = true, [0] = false } do
    local profile = { jump = { wall_push = push }, air = { drag = 0 } }
    local hero = feel.start(t, profile, { map = { feel.floor(), feel.wall(0.5) } })
    t:ok(jumps(t, hero))
    t:keep(hero, { move = feel.FORWARD }, 0.3)
    hero:input { move = feel.STILL }
    t:equal(jumps(t, hero), works)
    if works then t:near(hero.velocity, { 0, 7 - G / 60, 5 }, 1e-3) end
    t:wait(hero, 0.1)
    t:equal(jumps(t, hero), false, "away from the wall")
  end
end)

yomp.scenario("it can jump out of a crevice whose sides are too steep to stand on", function(t)
  local crevice = {
    kind = "mesh",
    vertices = { -2, 6, -5, -2, 6, 5, 0, 0, -5, 0, 0, 5, 2, 6, -5, 2, 6, 5 },
    indices = { 1, 2, 3, 3, 2, 4, 3, 4, 5, 5, 4, 6 },
  }
  local hero = feel.start(t, {}, { map = { crevice }, at = { 0, 2, 0 } })
  feel.land(t, hero)
  local wedged = 0.4 * math.sqrt(10) - 0.4
  t:near(hero.position.y, wedged, 1e-3)
  t:ok(jumps(t, hero))
  t:near(feel.land(t, hero), wedged + 7 ^ 2 / (2 * G), 3e-3)
end)
