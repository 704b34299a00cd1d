-- What the ground itself changes, and collision layers.
local feel = require "feel_support"
local yomp = require "yomp"

local function floor_of(surface) return { feel.floor { surface = "it" }, surfaces = { it = surface } } end

yomp.scenario("a surface scales acceleration, top speed and braking", function(t)
  local ground = { model = "accelerate", acceleration = 10, braking = 10 }
  local map = floor_of { acceleration = 0.5, speed = 0.6, braking = 2 }
  local hero = feel.start(t, { ground = ground }, { map = map })
  t:keep(hero, { move = feel.FORWARD }, 0.2)
  t:near(hero.speed, 5 * 0.2, 1e-4)
  t:wait(hero, 1)
  t:near(hero.speed, 2.7, 1e-4)
  t:near(feel.stop(t, hero), 2.7 ^ 2 / (2 * 20), 1e-4)
end)

yomp.scenario("on ice even an immediate character gains its speed in a second and brakes at 2", function(t)
  for _, scale in ipairs { 1, 0.5 } do
    local ice = { slippery = true, acceleration = scale, braking = scale }
    local hero = feel.start(t, {}, { map = floor_of(ice) })
    t:keep(hero, { move = feel.FORWARD }, 0.5)
    t:near(hero.speed, 4.5 * scale * 0.5, 1e-4)
    t:wait(hero, 2)
    t:near(feel.stop(t, hero), 4.5 ^ 2 / (2 * 2 * scale), 1e-3)
  end
end)

yomp.scenario("it flies off the top of an icy ramp, and follows a dry one", function(t)
  local top, climb = 10 * math.tan(math.rad(30)), 4.5 * math.tan(math.rad(30))
  for slippery, flight in pairs { [true] = climb ^ 2 / (2 * feel.GRAVITY), [false] = 0 } do
    local map = { feel.ramp(30, 10, { surface = "it" }), surfaces = { it = { slippery = slippery } } }
    local hero, highest = feel.start(t, {}, { map = map, hz = 240 }), 0
    hero:input { move = feel.FORWARD }
    t:wait_until(hero, function()
      highest = math.max(highest, hero.position.y)
      return hero.position.z < -13
    end)
    -- Its round foot meets the crest while its lowest point is still a little below it.
    local below = slippery and 0.4 * (1 - math.cos(math.rad(30))) or 0
    t:near(highest, top + flight - below, 0.005)
  end
end)

yomp.scenario("it flies off an icy ramp wherever in a tick it reaches the top", function(t)
  for _, hz in ipairs { 30, 60, 240 } do
    for phase = 0, 9 do
      local ramp = feel.ramp(30, 10 + phase / 10 * 4.5 / hz, { surface = "ice" })
      local map = { ramp, surfaces = { ice = { slippery = true } } }
      local hero, world = feel.start(t, {}, { map = map, hz = hz })
      t:keep(hero, { move = feel.FORWARD }, 1)
      world:events()
      t:wait(hero, 3)
      t:equal(#t:events(world, "land"), 1, ("landings at %d Hz, phase %d"):format(hz, phase))
    end
  end
end)

yomp.scenario("a conveyor carries it, adds to its stride, and gives a jump its speed", function(t)
  local hero = feel.start(t, { air = { drag = 0 } }, { map = floor_of { conveyor = { 2, 0, 0 } } })
  t:wait(hero, 1)
  t:near(hero.position, { 2, 0, 0 }, 1e-3)
  t:equal(hero.moving, false)
  t:keep(hero, { move = feel.FORWARD }, 1)
  t:near(hero.position, { 4, 0, -4.5 }, 1e-3)
  t:keep(hero, { move = feel.STILL }, 0.5)
  t:keep(hero, { jump = true }, 0.25)
  t:equal(hero.grounded, false)
  t:near(hero.position.x, 5.5, 1e-3)
end)

yomp.scenario("a surface's slope limit replaces the character's, in either direction", function(t)
  for _, case in ipairs {
    { slope = 40, climbs = true },
    { slope = 40, limit = 30, climbs = false },
    { slope = 70, climbs = false },
    { slope = 70, limit = 75, climbs = true },
  } do
    local ramp = feel.ramp(case.slope, 10, { surface = "it" })
    local map = { feel.floor(), ramp, surfaces = { it = { max_slope = case.limit } } }
    local hero = feel.start(t, {}, { map = map, at = { 0, 0, 2 } })
    t:keep(hero, { move = feel.FORWARD }, 1)
    t:equal(hero.position.y > 1, case.climbs, ("%d degrees"):format(case.slope))
  end
end)

yomp.scenario("landings and footsteps carry the surface's name, and it scales their noise", function(t)
  local hero, world = feel.start(t, {}, { map = floor_of { noise = 2 }, at = { 0, 1, 0 } })
  feel.land(t, hero)
  t:equal(t:events(world, "land")[1].subject, "it")
  t:keep(hero, { move = feel.FORWARD }, 1)
  local step = t:events(world, "noise")[1]
  t:equal({ step.subject, step.value }, { "it", 16 })
end)

yomp.scenario("each material of an OBJ file is the surface of that name", function(t)
  local obj = table.concat({
    "v -5 0 5", "v 5 0 5", "v 5 0 -5", "v -5 0 -5", "v 5 0 -50", "v -5 0 -50",
    "usemtl planks", "f 1 2 3 4", "usemtl mud", "f 4 3 5 6",
  }, "\n")
  local world = feel.with_file("yard.obj", obj, function(dir)
    local map = { { kind = "mesh", file = "yard.obj" }, surfaces = { mud = { speed = 0.4 } } }
    return t:world { map = map, dir = dir }
  end)
  local hero = world:spawn {}
  t:keep(hero, { move = feel.FORWARD }, 0.5)
  t:equal({ hero.surface, hero.speed }, { "planks", 4.5 })
  t:wait(hero, 1)
  t:equal(hero.surface, "mud")
  t:near(hero.speed, 4.5 * 0.4)
end)

yomp.scenario("the body passes through solids outside its mask", function(t)
  for mask, reached in pairs { [{ 1, 2 }] = -1.6, [{ 1 }] = -4.5 } do
    local map = { feel.floor(), feel.wall(2, { layer = 2 }) }
    local hero = feel.start(t, { collision = { body = mask } }, { map = map })
    t:keep(hero, { move = feel.FORWARD }, 1)
    t:near(hero.position.z, reached, 1e-3)
  end
end)

yomp.scenario("a solid outside the ground mask stops the body, but is no step to stand on", function(t)
  local map = { feel.floor(), feel.box({ 10, 0.3, 10 }, { 0, 0.15, -7 }, { layer = 2 }) }
  local climber = feel.start(t, {}, { map = map })
  local stopped = feel.start(t, { collision = { ground = { 1 } } }, { map = map })
  t:keep(climber, { move = feel.FORWARD }, 1)
  t:keep(stopped, { move = feel.FORWARD }, 1)
  t:near(climber.position, { 0, 0.3, -4.5 }, 1e-3)
  t:near(stopped.position, { 0, 0, -2 + math.sqrt(0.4 ^ 2 - 0.1 ^ 2) }, 1e-3)
end)

yomp.scenario("a ray, as a camera casts, meets only the layers that it names", function(t)
  local world = t:world { map = { feel.wall(2, { layer = 2 }), feel.wall(5) } }
  t:near(world:raycast({ 0, 1, 0 }, { 0, 1, -9 }).distance, 2, 1e-4)
  t:near(world:raycast({ 0, 1, 0 }, { 0, 1, -9 }, { 1 }).distance, 5, 1e-4)
end)
