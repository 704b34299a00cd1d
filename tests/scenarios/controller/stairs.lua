local yomp = require "yomp"
local ground = require "ground"

-- Where the round bottom first touches a step that starts at x = 0.
local function against(rise) return -math.sqrt(0.4 * 0.4 - (0.4 - math.min(rise, 0.4)) ^ 2) end

for _, hz in ipairs { 12.5, 30, 60, 300 } do
  yomp.scenario(
    ("stairs are climbed and descended at full speed, always grounded, at %g Hz"):format(hz),
    function(t)
      for _, speed in ipairs { 0.2, 4, 12 } do
        for _, heading in ipairs { 0, 60 } do
          local world, hero = ground.start(
            t,
            ground.stairs(10, 0.2, 0.3),
            { at = { against(0.2), 0, 0 }, speed = speed, hz = hz }
          )
          local along = speed * math.cos(math.rad(heading)) / hz
          local ticks = math.ceil(3.5 / along)
          ground.head(hero, heading)
          local up = ground.watch(world, hero, ticks)
          t:near(up.moved.x, along * ticks, 0.001)
          t:near(hero.position.y, 2, 0.0001)
          ground.head(hero, heading + 180)
          local down = ground.watch(world, hero, ticks + 1)
          t:near(hero.position.y, 0, 0.0001)
          t:equal(up.airborne + down.airborne, 0)
        end
      end
    end
  )

  yomp.scenario(("a step of 0.34 is climbed and one of 0.37 is not, at %g Hz"):format(hz), function(t)
    for _, speed in ipairs { 0.2, 4, 30 } do
      for rise, reached in pairs { [0.34] = 0.34, [0.37] = 0 } do
        local world, hero =
          ground.start(t, ground.stairs(1, rise, 1), { at = { against(rise), 0, 0 }, speed = speed, hz = hz })
        ground.head(hero, 0)
        local seen = ground.watch(world, hero, math.ceil(hz / speed) + 2)
        t:near(seen.high.y, reached, 0.001, ("%g m at %g m/s"):format(rise, speed))
        t:equal(seen.airborne, 0)
      end
    end
  end)
end

yomp.scenario("survivor keeps all its speed up twenty stairs of 0.18 by 0.28", function(t)
  local world = t:world { map = ground.stairs(20, 0.18, 0.28) }
  local hero = world:spawn { at = { -1, 0, 0 } }
  ground.head(hero, 0)
  ground.watch(world, hero, 120, function(moved) t:near(moved.x, 4.5 / 60, 1e-6) end)
  t:near(hero.position.y, 3.6, 0.0001)
end)

yomp.scenario("the step height holds whether it is far below the radius, equal to it or above it", function(t)
  for _, step in ipairs { 0.05, 0.4, 0.6 } do
    for _, speed in ipairs { 0.3, 6 } do
      for extra, climbed in pairs { [0] = true, [0.02] = false } do
        local map = ground.stairs(3, step + extra, 1)
        local world, hero =
          ground.start(t, map, { at = { -0.5, 0, 0 }, step = step, speed = speed, max_slope = 59 })
        ground.head(hero, 0)
        t:equal(ground.watch(world, hero, math.ceil(180 / speed)).airborne, 0)
        t:near(
          hero.position.y,
          climbed and 3 * step or 0,
          0.001,
          ("step %g at %g m/s"):format(step + extra, speed)
        )
      end
    end
  end
end)

yomp.scenario("standing on the edge of a stair, it stays put and can jump", function(t)
  local world, hero = ground.start(t, ground.stairs(1, 0.3, 1), { at = { -0.5, 0, 0 }, speed = 0.6 })
  ground.head(hero, 0)
  world:step(15)
  hero:input { move = { 0, 0 } }
  t:near(hero.position, { -0.35, 0.3 - 0.4 + math.sqrt(0.4 * 0.4 - 0.35 * 0.35), 0 }, 0.001)
  t:equal(ground.watch(world, hero, 60).longest, 0)
  hero:press "jump"
  t:near(ground.watch(world, hero, 60).spread.y, 49 / 40, 0.005)
end)

yomp.scenario("a low kerb is stepped over whatever its shape", function(t)
  local function across(x0, y0, x1, y1)
    return ground.quad({ x0, y0, -9 }, { x1, y1, -9 }, { x1, y1, 9 }, { x0, y0, 9 })
  end
  for name, map in pairs {
    bevel = { ground.floor(), across(0, 0, 0.17, 0.3), across(0.17, 0.3, 1, 0.3), across(1, 0.3, 1.17, 0) },
    ridge = { ground.floor(), across(0, 0, 0.1, 0.25), across(0.1, 0.25, 0.2, 0) },
    sheet = { ground.floor(), across(0, 0, 0, 0.3) },
  } do
    for _, speed in ipairs { 0.5, 4 } do
      local world, hero = ground.start(t, map, { at = { -1, 0, 0 }, speed = speed })
      ground.head(hero, 0)
      local seen = ground.watch(world, hero, 240 / speed)
      t:near(seen.moved, { 4, 0, 0 }, 0.001, name)
      t:equal(seen.airborne, 0, name)
    end
  end
end)

yomp.scenario("a step with no headroom over it is a wall", function(t)
  local map = ground.stairs(1, 0.3, 1)
  map[#map + 1] = ground.box(-5, 1.9, -40, 5, 2, 40)
  local world, hero = ground.start(t, map, { at = { -1, 0, 0 } })
  ground.head(hero, 30)
  local seen = ground.watch(world, hero, 120)
  t:between(ground.overlap(map, hero), 0, 0.001)
  t:near(seen.moved.z, 4, 0.01)
  t:between(hero.position.x, -0.4, -0.34)
  t:equal(seen.airborne, 0)
end)

yomp.scenario("a fall is not snapped to the floor from within step height", function(t)
  local world, hero = ground.start(t, { ground.floor() }, { at = { 0, 2, 0 } })
  local seen = ground.watch(world, hero, 60)
  t:equal(seen.airborne, math.floor(60 * math.sqrt(2 * 2 / 20)))
  t:between(seen.longest, 0, 0.15)
end)

yomp.scenario("a jump of 2 m/s leaves the ground and peaks at 0.1", function(t)
  local world, hero = ground.start(t, { ground.floor() }, { jump = 2 })
  hero:press "jump"
  world:step(1)
  t:equal(hero.grounded, false)
  t:near(ground.watch(world, hero, 30).high.y, 0.1, 0.001)
end)
