-- Levels, a character and a brute-force check for the controller's tests. It declares no scenario.
local vector = require("yomp").vector

local ground = {}

ground.RADIUS, ground.HEIGHT = 0.4, 1.8
ground.AT_REST = 0.0001

function ground.box(x0, y0, z0, x1, y1, z1)
  return {
    kind = "box",
    size = { x1 - x0, y1 - y0, z1 - z0 },
    at = { (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2 },
  }
end

function ground.floor() return ground.box(-60, -1, -60, 60, 0, 60) end

-- One sheet through four corners.
function ground.quad(a, b, c, d)
  local vertices = {}
  for _, corner in ipairs { a, b, c, d } do
    for axis = 1, 3 do
      vertices[#vertices + 1] = corner[axis]
    end
  end
  return { kind = "mesh", vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 } }
end

-- The same, cut into a grid of separate quads.
function ground.tiles(map, origin, along, across, count)
  local function at(i, j)
    local point = vector(origin) + vector(along) * (i / count) + vector(across) * (j / count)
    return { point.x, point.y, point.z }
  end
  for i = 0, count - 1 do
    for j = 0, count - 1 do
      map[#map + 1] = ground.quad(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1))
    end
  end
  return map
end

-- Steps that rise along +X from x = 0, then a landing.
function ground.stairs(count, rise, tread)
  local map = { ground.floor() }
  for step = 1, count do
    map[#map + 1] =
      ground.box((step - 1) * tread, 0, -40, step == count and 40 or step * tread, step * rise, 40)
  end
  return map
end

-- Gravity 20, speed 4 reached at once, a 7 m/s jump, a 0.35 step and a 45 degree limit.
function ground.start(t, map, options)
  options = options or {}
  map.gravity = map.gravity or { 0, -20, 0 }
  local world = t:world { map = map, hz = options.hz }
  local hero = world:spawn {
    at = options.at,
    character = {
      extends = "survivor",
      gravity_scale = 1,
      body = { step = options.step or 0.35, max_slope = options.max_slope or 45, radius = options.radius },
      speed = { jog = options.speed or 4 },
      jump = { speed = options.jump or 7, cost = { stamina = 0 } },
    },
  }
  return world, hero
end

-- Heads `degrees` from +X toward +Z.
function ground.head(hero, degrees) hero:input { move = { 0, 1 }, yaw = -90 - degrees } end

local function triangles_of(solid)
  local corners, indices = {}, solid.indices
  if solid.kind == "box" then
    assert(not solid.rotate, "the check knows only upright boxes")
    for i = 0, 7 do
      local sign = { i % 2 - 0.5, math.floor(i / 2) % 2 - 0.5, math.floor(i / 4) - 0.5 }
      corners[i + 1] = vector(solid.at)
        + { sign[1] * solid.size[1], sign[2] * solid.size[2], sign[3] * solid.size[3] }
    end
    indices = {
      1,
      2,
      4,
      1,
      4,
      3,
      5,
      6,
      8,
      5,
      8,
      7,
      1,
      2,
      6,
      1,
      6,
      5,
      3,
      4,
      8,
      3,
      8,
      7,
      1,
      3,
      7,
      1,
      7,
      5,
      2,
      4,
      8,
      2,
      8,
      6,
    }
  else
    for i = 1, #solid.vertices, 3 do
      corners[#corners + 1] = vector(solid.vertices[i], solid.vertices[i + 1], solid.vertices[i + 2])
    end
  end
  local triangles = {}
  for i = 1, #indices, 3 do
    triangles[#triangles + 1] = { corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]] }
  end
  return triangles
end

local function distance_to(triangle, point)
  local normal = (triangle[2] - triangle[1]):cross(triangle[3] - triangle[1]):unit()
  local inside, nearest = true, math.huge
  for i = 1, 3 do
    local edge, offset = triangle[i % 3 + 1] - triangle[i], point - triangle[i]
    inside = inside and edge:cross(offset):dot(normal) >= 0
    nearest = math.min(
      nearest,
      (offset - edge * math.max(0, math.min(1, offset:dot(edge) / edge:dot(edge)))):length()
    )
  end
  return inside and math.abs((point - triangle[1]):dot(normal)) or nearest
end

-- The capsule's depth in any triangle. Distance is convex along the axis, so a search by thirds finds it.
function ground.overlap(map, hero)
  local deepest = 0
  local bottom, axis = hero.position + hero.up * hero.radius, hero.up * (hero.height - 2 * hero.radius)
  for _, solid in ipairs(map) do
    for _, triangle in ipairs(triangles_of(solid)) do
      local low, high = 0, 1
      for _ = 1, distance_to(triangle, bottom) < hero.height and 30 or 0 do
        local a, b = (2 * low + high) / 3, (low + 2 * high) / 3
        if distance_to(triangle, bottom + axis * a) < distance_to(triangle, bottom + axis * b) then
          high = b
        else
          low = a
        end
      end
      deepest = math.max(deepest, hero.radius - distance_to(triangle, bottom + axis * low))
    end
  end
  return deepest
end

-- Steps tick by tick, and sums up what happened.
function ground.watch(world, hero, ticks, each)
  local first = hero.position
  local seen = { airborne = 0, changes = 0, longest = 0, low = vector(first), high = vector(first) }
  for tick = 1, ticks do
    local before, was_grounded = hero.position, hero.grounded
    world:step(1)
    local at = hero.position
    seen.airborne = seen.airborne + (hero.grounded and 0 or 1)
    seen.changes = seen.changes + (hero.grounded == was_grounded and 0 or 1)
    seen.longest = math.max(seen.longest, (at - before):length())
    for _, axis in ipairs { "x", "y", "z" } do
      seen.low[axis], seen.high[axis] =
        math.min(seen.low[axis], at[axis]), math.max(seen.high[axis], at[axis])
    end
    if each and each(at - before, tick) then break end
  end
  seen.moved, seen.spread = hero.position - first, seen.high - seen.low
  return seen
end

return ground
