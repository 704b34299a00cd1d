local yomp = require "yomp"
local ground = require "ground"

-- A plane that rises along +X from x = 0 to a height of 5, in `pieces` squared quads.
local function slope(degrees, pieces)
  local run = 5 / math.tan(math.rad(degrees))
  local map = ground.tiles({ ground.floor() }, { 0, 0, -5 }, { run, 5, 0 }, { 0, 0, 30 }, pieces or 1)
  map[#map + 1] = ground.box(run, 4, -5, run + 30, 5, 25)
  return map
end

yomp.scenario("a slope within the limit is climbed at full speed and left over its crest", function(t)
  for _, degrees in ipairs { 44, 45 } do
    for _, heading in ipairs { 0, 45 } do
      local world, hero = ground.start(t, slope(degrees), { at = { -1, 0, 0 } })
      ground.head(hero, heading)
      local up = ground.watch(world, hero, 300)
      t:near(hero.position.y, 5, 0.0001)
      t:near(up.moved.x, 20 * math.cos(math.rad(heading)), 0.001)
      ground.head(hero, heading + 180)
      t:equal(up.airborne + ground.watch(world, hero, 300).airborne, 0)
      t:near(hero.position, { -1, 0, 0 }, 0.001)
    end
  end
end)

for _, pieces in ipairs { 1, 40 } do
  yomp.scenario(("a slope over the limit, in %d pieces, is a wall"):format(pieces * pieces), function(t)
    for _, degrees in ipairs { 46, 60, 85 } do
      for _, heading in ipairs { 0, 45 } do
        local world, hero = ground.start(t, slope(degrees, pieces), { at = { -1, 0, 0 } })
        ground.head(hero, heading)
        local seen = ground.watch(world, hero, 300)
        t:near(seen.high.y, 0, 0.001, degrees .. " degrees")
        t:equal(seen.airborne, 0)
        t:near(
          hero.position,
          { -0.4 * math.tan(math.rad(degrees / 2)), 0, 20 * math.sin(math.rad(heading)) },
          0.01
        )
      end
    end
  end)
end

yomp.scenario("a slope over the limit is slid off, and jumping at it gains no height", function(t)
  for _, hz in ipairs { 30, 300 } do
    for _, degrees in ipairs { 46, 60 } do
      local world, hero =
        ground.start(t, slope(degrees), { at = { 3 / math.tan(math.rad(degrees)), 3.6, 0 }, hz = hz })
      ground.head(hero, 0)
      world:step(3 * hz)
      t:near(hero.position.y, 0, 0.001)
      local seen = ground.watch(world, hero, 5 * hz, function() hero:press "jump" end)
      t:between(seen.high.y, 1, 49 / 40 + 0.01)
    end
  end
end)

yomp.scenario("a walkable slope neither creeps nor bends a path", function(t)
  local map =
    { ground.quad({ -20, -11.547, -20 }, { 20, 11.547, -20 }, { 20, 11.547, 20 }, { -20, -11.547, 20 }) }
  local world, hero = ground.start(t, map, { at = { 0, 1, 0 } })
  world:step(600)
  t:near(hero.position, { 0, 0.4 / math.cos(math.rad(30)) - 0.4, 0 }, 0.0001)
  for _, heading in ipairs { 45, 90, 135 } do
    hero:teleport { 0, 0, 0 }
    ground.head(hero, heading)
    local seen = ground.watch(world, hero, 120)
    t:near(math.deg(math.atan2(seen.moved.z, seen.moved.x)), heading, 0.01)
    t:equal(seen.airborne, 0)
  end
end)

yomp.scenario("a jump adds to the rate of climb", function(t)
  local world, hero = ground.start(t, slope(30), { at = { -1, 0, 0 } })
  ground.head(hero, 0)
  world:step(30)
  hero:press "jump"
  world:step(1)
  t:near(hero.velocity.y, 4 * math.tan(math.rad(30)) + 7 - 20 / 60, 0.001)
end)

local SIDE = 4 / math.tan(math.rad(60))

local function trough()
  return {
    ground.quad({ 0, 0, -20 }, { 0, 0, 20 }, { SIDE, 4, 20 }, { SIDE, 4, -20 }),
    ground.quad({ 0, 0, -20 }, { 0, 0, 20 }, { -SIDE, 4, 20 }, { -SIDE, 4, -20 }),
  }
end

local function pit()
  local vertices = { 0, 0, 0, SIDE, 4, SIDE, SIDE, 4, -SIDE, -SIDE, 4, -SIDE, -SIDE, 4, SIDE }
  return { { kind = "mesh", vertices = vertices, indices = { 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2 } } }
end

for name, shape in pairs { pit = pit, trough = trough } do
  yomp.scenario(("a %s of steep faces holds it up, and can be jumped out of"):format(name), function(t)
    for _, hz in ipairs { 30, 60, 300 } do
      for _, at in ipairs { { 0, 2, 0 }, { 0.5, 2, 0.2 }, { 0, 0.3, 0 } } do
        local world, hero = ground.start(t, shape(), { at = at, hz = hz })
        world:step(3 * hz)
        t:near(hero.position.y, 0.4, 0.001)
        t:near(hero.velocity, { 0, 0, 0 }, 0.01)
        t:equal(hero.grounded, true)
        ground.head(hero, 0)
        local pushing = ground.watch(world, hero, hz)
        t:between(pushing.longest, 0, ground.AT_REST)
        t:equal(pushing.airborne, 0)
        hero:input { move = { 0, 0 }, jump = true }
        t:near(ground.watch(world, hero, hz).spread.y, 49 / 40, 0.01)
      end
    end
  end)
end

yomp.scenario("a trough is walked along at full speed", function(t)
  for _, heading in ipairs { 90, 60 } do
    local world, hero = ground.start(t, trough(), { at = { 0, 2, 0 } })
    world:step(120)
    ground.head(hero, heading)
    local seen = ground.watch(world, hero, 60)
    t:near(seen.moved, { 0, 0, 4 * math.sin(math.rad(heading)) }, 0.001)
    t:equal(seen.airborne, 0)
  end
end)

yomp.scenario("a ledge has one threshold: it stands short of it and falls clear past it", function(t)
  for centimetres = 0, 45 do
    local x = centimetres / 100
    local world, hero = ground.start(
      t,
      { ground.box(-5, -5, -5, 0, 0, 5), ground.box(-9, -6, -9, 20, -5, 9) },
      { at = { x, 0, 0 } }
    )
    local seen = ground.watch(world, hero, 300)
    t:equal(hero.grounded, true)
    t:between(seen.changes, 0, 1)
    if x < 0.4 * math.sin(math.rad(45)) then
      t:near(hero.position, { x, math.sqrt(0.16 - x * x) - 0.4, 0 }, 0.001)
    else
      t:near(hero.position.y, -5, 0.001, "x = " .. x)
    end
  end
end)

yomp.scenario("walking off a ledge leaves the ground once, with no loss of speed or jolt", function(t)
  for _, drop in ipairs { 0.6, 5 } do
    for _, speed in ipairs { 0.3, 4 } do
      local map = { ground.box(-5, -5, -5, 0, 0, 5), ground.box(-9, -6, -9, 40, -drop, 9) }
      local world, hero = ground.start(t, map, { at = { -0.2, 0, 0 }, speed = speed })
      ground.head(hero, 0)
      local seen = ground.watch(
        world,
        hero,
        240,
        function(moved) t:between(moved.x, speed / 60 - 0.001, speed / 60 + 0.03) end
      )
      t:equal(seen.changes, 2)
      t:near(hero.position.y, -drop, 0.001)
    end
  end
end)

yomp.scenario("a slippery crest is flown off wherever in a tick it comes", function(t)
  local rise, speed = math.tan(math.rad(30)), 7
  local expected = (speed * rise) ^ 2 / 40 - 0.4 * (1 - math.cos(math.rad(30)))
  for _, hz in ipairs { 30, 60, 240 } do
    for phase = 0, 9 do
      local map = slope(30)
      map.surfaces = { default = { slippery = true, acceleration = 100 } }
      local world, hero =
        ground.start(t, map, { at = { -1 - phase / 10 * speed / hz, 0, 0 }, speed = speed, hz = hz })
      ground.head(hero, 0)
      t:near(ground.watch(world, hero, 2 * hz).high.y - 5, expected, speed * rise / hz / 2 + 0.001)
    end
  end
end)

yomp.scenario("ground that curves over into a steep face is walked off, not stuck on", function(t)
  for degrees = 47, 75, 4 do
    for heading = 0, 60, 20 do
      local upper, lower = math.tan(math.rad(40)), math.tan(math.rad(degrees))
      local world, hero = ground.start(t, {
        ground.quad({ -3, 3 * upper, -30 }, { 0, 0, -30 }, { 0, 0, 30 }, { -3, 3 * upper, 30 }),
        ground.quad({ 0, 0, -30 }, { 9, -9 * lower, -30 }, { 9, -9 * lower, 30 }, { 0, 0, 30 }),
      }, { at = { -1, upper, 0 } })
      ground.head(hero, heading)
      ground.watch(world, hero, 60, function(moved) t:between(moved.x, 0.033, 1) end)
      t:equal(hero.grounded, false)
    end
  end
end)
