-- How each ground model gains and loses speed.
local feel = require "feel_support"
local yomp = require "yomp"

local ACCELERATE = { model = "accelerate", acceleration = 9, braking = 15 }
local FRICTION = { model = "friction", gain = 10, friction = 6, stop_speed = 2 }
local DRAG = { model = "drag", acceleration = 9, drag = 2, cutoff = 0.1 }

yomp.scenario("the immediate model starts and stops within a tick", function(t)
  local hero = feel.start(t)
  t:keep(hero, { move = feel.FORWARD }, 1 / 60)
  t:near(hero.position.z, -4.5 / 60)
  t:equal({ feel.stop(t, hero) }, { 0, 1 / 60 })
end)

yomp.scenario("the accelerate model rises evenly, and brakes to exactly zero", function(t)
  local hero = feel.start(t, { ground = ACCELERATE })
  t:keep(hero, { move = feel.FORWARD }, 0.25)
  t:near(hero.speed, 9 * 0.25, 1e-4)
  t:near(hero.position.z, -9 * 0.25 ^ 2 / 2, 1e-4)
  t:wait(hero, 1)
  t:equal(hero.speed, 4.5)
  local metres, seconds = feel.stop(t, hero)
  t:near(metres, 4.5 ^ 2 / (2 * 15), 1e-4)
  t:near(seconds, 4.5 / 15, 1.01 / 60)
end)

yomp.scenario("acceleration is limited as one vector, so a turn cuts the corner", function(t)
  local hero = feel.start(t, { ground = ACCELERATE })
  t:keep(hero, { move = feel.FORWARD }, 1)
  t:keep(hero, { move = { 1, 0 } }, 0.2)
  local each = 9 * 0.2 / math.sqrt(2)
  t:near(hero.velocity, { each, 0, each - 4.5 }, 1e-4)
end)

yomp.scenario("friction decays the speed, then takes it evenly below the stop speed", function(t)
  local hero = feel.start(t, { ground = FRICTION })
  t:keep(hero, { move = feel.FORWARD }, 1)
  t:near(hero.speed, 4.5, 1e-4)
  local metres, seconds = feel.stop(t, hero)
  t:near(metres, (4.5 - 2) / 6 + 2 / (2 * 6), 1e-3)
  t:near(seconds, math.log(4.5 / 2) / 6 + 1 / 6, 1 / 60)
end)

yomp.scenario("with friction, counter-strafing stops sooner than letting go", function(t)
  local hero = feel.start(t, { ground = FRICTION }, { hz = 240 })
  t:keep(hero, { move = { 1, 0 } }, 1)
  hero:input { move = { -1, 0 } }
  -- v' = -6 v - 45 down to the stop speed, and -6 * 2 - 45 from there; letting go takes 0.3 s.
  local seconds = math.log((6 * 4.5 + 45) / (6 * 2 + 45)) / 6 + 2 / (6 * 2 + 45)
  t:near(t:wait_until(hero, "velocity.x <= 0"), seconds, 1 / 240)
end)

yomp.scenario("drag acts on the axis with no input, and stops it below the cutoff", function(t)
  local hero = feel.start(t, { ground = DRAG })
  t:keep(hero, { move = feel.FORWARD }, 1)
  t:keep(hero, { move = { 1, 0 } }, 0.2)
  t:near(hero.velocity, { 9 * 0.2, 0, -4.5 * math.exp(-2 * 0.2) }, 1e-4)
  t:wait(hero, math.log(4.5 / 0.1) / 2)
  t:equal(hero.velocity.z, 0)
end)

yomp.scenario("a start-up curve holds the speed back, and begins again after a stop", function(t)
  local hero = feel.start(t, { ground = { startup = 1, startup_curve = 2 } })
  for _ = 1, 2 do
    local from = hero.position.z
    t:keep(hero, { move = feel.FORWARD }, 0.5)
    t:near(hero.speed, 4.5 * 0.5 ^ 2, 1e-4)
    t:near(from - hero.position.z, 4.5 * 0.5 ^ 3 / 3, 1e-3)
    t:wait(hero, 1.5)
    t:near(from - hero.position.z, 4.5 / 3 + 4.5, 1e-3)
    t:keep(hero, { move = feel.STILL }, 0.1)
  end
end)

yomp.scenario("a sprint can scale the acceleration as well as the speed", function(t)
  local hero = feel.start(t, { ground = ACCELERATE, sprint = { acceleration = 2 } })
  t:keep(hero, { move = feel.FORWARD, sprint = true }, 0.25)
  t:near(hero.speed, 2 * 9 * 0.25, 1e-4)
end)

-- It glides at (3, -4) into a wall ahead.
local function glide_into_wall(t, bounce, hz)
  local ground = { model = "accelerate", braking = 0, bounce = bounce }
  local hero = feel.start(t, { ground = ground }, { map = { feel.floor(), feel.wall(2) }, hz = hz })
  hero:push { 3, 0, -4 }
  t:wait(hero, 1)
  return hero
end

yomp.scenario("a wall removes the velocity that it blocks", function(t)
  local hero = glide_into_wall(t, 0)
  t:near(hero.velocity, { 3, 0, 0 }, 1e-3)
  t:near(hero.position, { 3, 0, -1.6 }, 1e-3)
end)

yomp.scenario("a bounce gives back a share of the speed into the wall", function(t)
  for _, hz in ipairs { 30, 240 } do
    t:near(glide_into_wall(t, 0.5, hz).velocity, { 3, 0, 2 }, 1e-3)
  end
end)

yomp.scenario("speed is measured across the up axis, or along the slope if asked", function(t)
  for along_slope, across in pairs { [false] = 4.5, [true] = 4.5 * math.cos(math.rad(30)) } do
    for _, way in ipairs { 1, -1 } do
      local hero = feel.start(t, { ground = { along_slope = along_slope } }, { map = { feel.ramp(30, 20) } })
      t:wait(hero, 0.5)
      local from = hero.position
      t:keep(hero, { move = { 0, way } }, 1)
      t:near(hero.position - from, { 0, way * across * math.tan(math.rad(30)), -way * across }, 2e-3)
    end
  end
end)

yomp.scenario("a function can be the ground model", function(t)
  local hero = feel.start_file(t, [[
    return { extends = "survivor", ground = { velocity = function(c, dt)
      local kept = math.exp(-4 * dt)
      return c.wish.x + (c.velocity.x - c.wish.x) * kept, c.wish.z + (c.velocity.z - c.wish.z) * kept
    end } }
  ]])
  t:keep(hero, { move = feel.FORWARD }, 0.5)
  t:near(hero.velocity, { 0, 0, -4.5 * (1 - math.exp(-4 * 0.5)) }, 1e-4)
end)

yomp.scenario("friction never holds back a slow wish: crouched and aiming, it reaches its speed", function(t)
  for character, speed in pairs { tactical = 1.9 * 0.5, arena = 80 * 0.0254 * 0.5 } do
    local world = t:world {}
    local hero = world:spawn { character = character, weapon = "pistol" }
    hero:input { move = { 0, 1 }, crouch = true, aim = true }
    world:step(120)
    t:near(hero.speed, speed, 0.001, character)
  end
end)
