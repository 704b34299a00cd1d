-- Each stock character does what it is there to show.
local feel = require "feel_support"
local yomp = require "yomp"

local INCH = 0.0254

yomp.scenario("a soldier leans into a run, and takes a step to stop", function(t)
  local hero = feel.start(t, "soldier")
  t:keep(hero, { move = feel.FORWARD }, 0.2)
  t:near(hero.speed, 14 * 0.2, 1e-4)
  t:wait(hero, 1)
  t:near(feel.stop(t, hero), 4 ^ 2 / (2 * 18), 1e-4)
end)

yomp.scenario("tactical stops in under a third of the time by counter-strafing", function(t)
  local function stopping_time(push)
    local hero = feel.start(t, "tactical", { hz = 240 })
    t:keep(hero, { move = { 1, 0 } }, 1)
    t:near(hero.speed, 5.5, 1e-4)
    hero:input { move = { push, 0 } }
    return t:wait_until(hero, "velocity.x <= 0")
  end
  t:near(stopping_time(0), math.log(5.5 / 2) / 5 + 1 / 5, 1 / 240)
  t:between(stopping_time(-1), 0, stopping_time(0) / 3)
end)

yomp.scenario("tactical walks in silence", function(t)
  local hero, world = feel.start(t, "tactical")
  t:keep(hero, { move = feel.FORWARD, walk = true }, 2)
  t:equal(#t:events(world, "noise"), 0)
  t:keep(hero, { walk = false }, 2)
  t:equal(t:events(world, "noise")[1].value, 20)
end)

yomp.scenario("arena runs at 320 units a second, and jumps at 270 against a gravity of 800", function(t)
  local hero = feel.start(t, "arena")
  t:keep(hero, { move = feel.FORWARD, sprint = true }, 1)
  t:near(hero.speed / INCH, 320, 0.01)
  t:near(feel.stop(t, hero) / INCH, (320 - 100) / 6 + 100 / (2 * 6), 0.05)
  hero:press "jump"
  t:near(feel.land(t, hero) / INCH, 270 ^ 2 / (2 * 800), 0.05)
end)

yomp.scenario("arena walks up a step of 18 units, and not one of 19", function(t)
  for step, reached in pairs { [18] = 18, [19] = 0 } do
    local map = { feel.floor(), feel.box({ 9, step * INCH, 20 }, { 0, step * INCH / 2, -12 }) }
    local hero = feel.start(t, "arena", { map = map })
    t:keep(hero, { move = feel.FORWARD }, 1)
    t:near(hero.position.y / INCH, reached, 0.05)
  end
end)

yomp.scenario("strafe-jumping gains speed, and jumping straight does not", function(t)
  local top, gain = 320 * INCH, 320 * INCH / 60
  for _, strafes in ipairs { true, false } do
    local hero, world = feel.start(t, "arena")
    t:keep(hero, { move = feel.FORWARD }, 1)
    for _ = 1, 180 do
      -- At the best angle the speed along the wish is one tick's gain short of the top speed.
      local angle = strafes and math.acos((top - gain) / hero.speed) or 0
      hero:input { yaw = math.deg(math.atan2(-hero.velocity.x, -hero.velocity.z) + angle) }
      hero:press "jump"
      world:step()
    end
    t:near(hero.speed, strafes and math.sqrt(top ^ 2 + 180 * gain * (2 * top - gain)) or top, 0.01)
  end
end)

yomp.scenario("a platformer hops on a tap, rises 2 m when held, and 4 m with a second jump", function(t)
  local hero = feel.start(t, "platformer")
  local speed = math.sqrt(2 * feel.GRAVITY * 2)
  hero:press "jump"
  local first_tick = speed / 60 - feel.GRAVITY / 2 / 60 ^ 2
  t:near(feel.land(t, hero), first_tick + 0.45 ^ 2 * (2 - first_tick), 2e-3)
  local nearest_tick_to_apex = math.floor(60 * speed / feel.GRAVITY + 0.5)
  t:keep(hero, { jump = true }, nearest_tick_to_apex / 60)
  t:near(hero.position.y, 2, 2e-3)
  hero:press "jump"
  t:near(feel.land(t, hero), 4, 4e-3)
end)

yomp.scenario("a platformer jumps late off a ledge, and still has its second jump", function(t)
  local hero, world = feel.start(t, "platformer", { map = { feel.box({ 4, 1, 4 }, { 0, -0.5, 0 }) } })
  hero:input { move = feel.FORWARD }
  t:wait_until(hero, "not grounded")
  for _ = 1, 3 do
    world:step(5)
    hero:press "jump"
  end
  world:step()
  t:equal(#t:events(world, "jump"), 2)
end)

yomp.scenario("a platformer climbs a shaft by jumping from wall to wall", function(t)
  local hero = feel.start(t, "platformer", { map = { feel.floor(), feel.wall(1.5), feel.wall(-2.5) } })
  hero:input { jump = true }
  for bounce = 1, 8 do
    local way = bounce % 2 * 2 - 1
    hero:input { move = { 0, way } }
    t:wait_until(hero, function() return -way * hero.position.z > 1.09 end)
    hero:press "jump"
  end
  -- Each crossing takes about as long as the rise, so each of the eight jumps gains nearly its 2 m.
  t:between(hero.position.y, 8 * 1.9, 8 * 2)
end)

yomp.scenario("heavy has a third of its speed after half a second", function(t)
  local hero = feel.start(t, "heavy")
  t:keep(hero, { move = feel.FORWARD }, 0.5)
  t:near(hero.speed, 3.6 * 0.5 ^ 1.6, 1e-4)
  t:wait(hero, 0.6)
  t:near(hero.speed, 3.6, 1e-4)
end)

yomp.scenario("a puck gains 12 m/s each second up to 5, and boosted 18 up to 7.5", function(t)
  for sprint, figures in pairs { [false] = { 12, 5 }, [true] = { 18, 7.5 } } do
    local hero = feel.start(t, "puck")
    t:keep(hero, { move = { 1, 1 }, sprint = sprint }, 0.25)
    t:near(hero.speed, figures[1] * 0.25, 1e-4)
    t:wait(hero, 1)
    t:near(hero.speed, figures[2], 1e-4)
  end
end)

yomp.scenario("a puck keeps 0.95 of its speed each 1/60 s, and stops below 0.1", function(t)
  local hero, world = feel.start(t, "puck")
  t:keep(hero, { move = feel.FORWARD }, 1)
  t:keep(hero, { move = feel.STILL }, 76 / 60)
  t:near(hero.speed, 5 * 0.95 ^ 76, 1e-5)
  world:step()
  t:equal(hero.speed, 0)
end)

yomp.scenario("a puck bounces off a wall at 0.8", function(t)
  local hero = feel.start(t, "puck", { map = { feel.floor(), feel.wall(5) } })
  hero:input { move = feel.FORWARD }
  t:wait_until(hero, "velocity.z > 0")
  t:near(hero.velocity, { 0, 0, 4 }, 1e-3)
end)

yomp.scenario("tactical, arena, platformer and puck never tire", function(t)
  for _, character in ipairs { "tactical", "arena", "platformer", "puck" } do
    local hero = feel.start(t, character)
    t:keep(hero, { move = feel.FORWARD, sprint = true, jump = true }, 0.3)
    t:equal({ hero.grounded, hero.vars.stamina }, { false, 100 }, character)
  end
end)
