local yomp = require "yomp"
local ground = require "ground"

local function shifted(map, shift)
  local moved = {}
  for index, solid in ipairs(map) do
    local at = yomp.vector(solid.at or { 0, 0, 0 }) + shift
    moved[index] = {
      kind = solid.kind,
      size = solid.size,
      vertices = solid.vertices,
      indices = solid.indices,
      at = { at.x, at.y, at.z },
    }
  end
  return moved
end

local function wall()
  local map = { ground.floor() }
  for z = -2, 17 do
    map[#map + 1] = ground.box(-1.4, 0, z, -0.9, 3, z + 1)
  end
  return map
end

local COURSES = {
  tiles = { map = ground.tiles({}, { -1, 0, -1 }, { 10, 0, 0 }, { 0, 0, 10 }, 20), heading = 17 },
  wall = { map = wall(), heading = 135 },
  stairs = { map = ground.stairs(10, 0.2, 0.3), heading = 20 },
}

local function follow(t, a, b, shift, heading)
  for _, hero in ipairs { a, b } do
    ground.head(hero, heading)
  end
  for _ = 1, 120 do
    a.world:step(1)
    b.world:step(1)
    t:near(shift(b.position), a.position, 0.001)
    t:equal(b.grounded, a.grounded)
  end
end

yomp.scenario("far from the origin feels like the origin", function(t)
  for _, shift in ipairs { { 5000, 5000, 5000 }, { 0, 0, 500000 } } do
    for _, course in pairs(COURSES) do
      for _, speed in ipairs { 0.2, 4 } do
        local _, near = ground.start(t, course.map, { at = { -0.4, 0, 0 }, speed = speed })
        local _, far = ground.start(
          t,
          shifted(course.map, shift),
          { at = yomp.vector(shift) + { -0.4, 0, 0 }, speed = speed }
        )
        follow(t, near, far, function(at) return at - shift end, course.heading)
      end
    end
  end
end)

yomp.scenario("a tilted floor of two triangles 20 km across is smooth", function(t)
  local map =
    { ground.quad({ -1e4, -1e3, -1e4 }, { 1e4, 1e3, -1e4 }, { 1e4, 1e3, 1e4 }, { -1e4, -1e3, 1e4 }) }
  local world, hero = ground.start(t, map, { speed = 0.2 })
  for _, x in ipairs { 0, 3333.3, -9000 } do
    hero:teleport { x, x / 10, x - 0.1 }
    ground.head(hero, 60)
    local seen = ground.watch(
      world,
      hero,
      120,
      function() t:near(hero.position.y, hero.position.x / 10 + 0.4 * math.sqrt(1.01) - 0.4, 0.0001) end
    )
    t:near(seen.moved.z, 0.4 * math.sin(math.rad(60)), 0.0001)
    t:equal(seen.airborne, 0)
  end
end)

yomp.scenario("degenerate triangles are dropped and counted, and tiny ones leave no hole", function(t)
  local map = {
    ground.box(-9, -1, -9, 2, 0, 9),
    ground.box(2.1, -1, -9, 12, 0, 9),
    { kind = "mesh", vertices = { 1, 0, 0, 1, 0, 0, 1, 0, 1 }, indices = { 1, 2, 3 } },
    { kind = "mesh", vertices = { 3, 0, -1, 3, 0, 0, 3, 0, 1 }, indices = { 1, 2, 3 } },
    { kind = "mesh", vertices = { 4, 0, -5, 4, 0, 5, 4 + 1e-7, 0, 0 }, indices = { 1, 2, 3 } },
  }
  local world, hero = ground.start(t, ground.tiles(map, { 2, 0, -0.05 }, { 0.1, 0, 0 }, { 0, 0, 0.1 }, 100))
  t:equal(world.dropped_triangles, 3)
  t:equal(world.triangles, 24 + 20000)
  ground.head(hero, 0)
  local seen = ground.watch(world, hero, 120)
  t:near(seen.moved, { 8, 0, 0 }, 0.001)
  t:near(seen.spread.y, 0, 0.0001)
end)

yomp.scenario("stairs turned on their side, with gravity, are climbed the same", function(t)
  local upright, turned = ground.stairs(10, 0.2, 0.3), { gravity = { 20, 0, 0 } }
  for index, box in ipairs(upright) do
    turned[index] =
      { kind = "box", size = box.size, at = { -box.at[2], box.at[1], box.at[3] }, rotate = { 0, 0, 90 } }
  end
  local _, a = ground.start(t, upright, { at = { -1, 0, 0 } })
  local _, b = ground.start(t, turned, { at = { 0, -1, 0 } })
  t:equal(b.up, { -1, 0, 0 })
  a:press "jump"
  b:press "jump"
  follow(t, a, b, function(at) return yomp.vector(at.y, -at.x, at.z) end, 20)
  t:near(a.position.y, 2, 0.001)
end)
