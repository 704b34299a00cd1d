-- Sources of gravity, and standing against them.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local support = require "world_support"

local box, start, between = ground.box, ground.start, support.degrees_between
local NONE = { 0, 0, 0 }

local function field(t, source)
  source.kind, source.strength = "gravity", source.strength or 10
  local world = t:world { map = { source, gravity = NONE } }
  return function(at, wanted) t:near(world:gravity(at), wanted, 0.01, table.concat(at, ", ")) end
end

yomp.scenario("a plane pulls in full within its range, and fades in a line beyond", function(t)
  local expect = field(t, { shape = "plane", rotate = { 0, 0, -90 }, range = 2, falloff = 4 })
  expect({ -50, 7, 0 }, { -10, 0, 0 })
  expect({ 2, 0, 900 }, { -10, 0, 0 })
  expect({ 5, 0, 0 }, { -2.5, 0, 0 })
  expect({ 6.1, 0, 0 }, NONE)
end)

yomp.scenario("a sphere is whole between its radii, and fades on both sides", function(t)
  local expect = field(t, { shape = "sphere", radius = 10, falloff = 5, inner_radius = 6, inner_falloff = 2 })
  for distance, pull in pairs { [3] = 0, [5] = 5, [6] = 10, [10] = 10, [14] = 2, [16] = 0 } do
    expect({ 0, 0, distance }, { 0, 0, -pull })
  end
  field(t, { radius = 10, hollow = true })({ 6, 0, 8 }, { 6, 0, 8 })
  field(t, { radius = 10, strength = -10 })({ 0, 3, 0 }, { 0, 10, 0 })
end)

yomp.scenario("a box pulls to its nearest face from both sides, and rounds its edges", function(t)
  local expect =
    field(t, { size = { 10, 10, 10 }, range = 5, falloff = 2, inner_range = 1, inner_falloff = 2 })
  expect({ 1, 7, 2 }, { 0, -10, 0 })
  expect({ 8, 9, 0 }, { -6, -8, 0 })
  expect({ 0, 0, -11 }, { 0, 0, 5 })
  expect({ 4.5, 1, 2 }, { 10, 0, 0 })
  expect({ 0, -3, 1 }, { 0, -5, 0 })
  expect({ 0, 1, 0 }, NONE)
end)

yomp.scenario("sources add to each other and to the map's own, while they are on", function(t)
  local world = t:world {
    map = {
      { kind = "gravity", name = "moon", at = { 5, 0, 0 }, radius = 20, strength = 3 },
      { kind = "gravity", at = { 0, 0, 5 }, radius = 20, strength = 2 },
      gravity = { 0, -1, 0 },
    },
  }
  t:near(world:gravity(NONE), { 3, -1, 2 }, 1e-5)
  world:thing("moon"):switch_off()
  t:near(world:gravity(NONE), { 0, -1, 2 }, 1e-5)
end)

local function planet(source)
  source.kind, source.strength = "gravity", 20
  return { { kind = "sphere", radius = 10, detail = 4 }, source, gravity = NONE }
end

for _, case in ipairs {
  { name = "a planet", source = { radius = 15 }, at = { 0, 10, 0 } },
  { name = "the inside of a hollow one", source = { radius = 11, hollow = true }, at = { 0, -9.98, 0 } },
} do
  yomp.scenario("a lap of " .. case.name .. " through both poles is grounded and straight", function(t)
    local world, hero = start(t, planet(case.source), { at = case.at })
    t:equal(world.triangles, 5120)
    world:step(10)
    hero:input { move = { 0, 1 } }
    local first, angle, ticks, heading = hero.position, 0, 0, nil
    local seen = ground.watch(world, hero, 1100, function(moved)
      local way = (moved - hero.up * moved:dot(hero.up)):unit()
      t:between(between(way, heading or way), 0, 1, "the heading's turn")
      angle, ticks, heading = angle + between(hero.position, hero.position - moved), ticks + 1, way
      return angle >= 360
    end)
    t:equal(seen.airborne, 0)
    t:near(ticks, 942, 0.02 * 942)
    t:near(hero.position, first, 0.1)
  end)
end

yomp.scenario("one spawned on a planet's side stands on it at once, and is at rest", function(t)
  local world, hero = start(t, planet { radius = 15 }, { at = { 6, 0, 8 } })
  t:near(hero.up, { 0.6, 0, 0.8 }, 1e-4)
  world:step(30)
  local seen = ground.watch(world, hero, 120)
  t:equal({ seen.airborne, seen.longest }, { 0, 0 })
end)

yomp.scenario("it walks round the edges of a cube, onto all four sides", function(t)
  local cube = {
    box(-4, -4, -4, 4, 4, 4),
    { kind = "gravity", size = { 8, 8, 8 }, range = 6, strength = 20 },
    gravity = NONE,
  }
  local world, hero = start(t, cube, { at = { 0, 4, 0 } })
  hero:input { move = { 0, 1 } }
  local sides = {}
  ground.watch(world, hero, 560, function()
    t:between(ground.overlap({ cube[1] }, hero), 0, 0.001)
    local side = ("%d %d"):format(math.floor(hero.up.y + 0.5), math.floor(hero.up.z + 0.5))
    if
      hero.grounded
      and math.max(math.abs(hero.up.y), math.abs(hero.up.z)) > 0.999
      and side ~= sides[#sides]
    then
      sides[#sides + 1] = side
    end
  end)
  t:equal(sides, { "1 0", "0 -1", "-1 0", "0 1", "1 0" })
end)

yomp.scenario("stairs that are turned with their gravity are walked just the same", function(t)
  local plain, turned = ground.stairs(10, 0.2, 0.3), { gravity = { 20, 0, 0 } }
  for index, step in ipairs(plain) do
    turned[index] =
      { kind = "box", size = step.size, at = { -step.at[2], step.at[1], step.at[3] }, rotate = { 0, 0, 90 } }
  end
  local world, hero = start(t, plain, { at = { -1, 0, 0 } })
  local other, twin = start(t, turned, { at = { 0, -1, 0 } })
  ground.head(hero, 0)
  ground.head(twin, 0)
  ground.watch(world, hero, 90, function()
    other:step(1)
    t:near(twin.position, { -hero.position.y, hero.position.x, hero.position.z }, 0.001)
  end)
  t:near(hero.position.y, 2, 0.001)
end)

for _, hz in ipairs { 12.5, 60 } do
  yomp.scenario(("a flip ends on the ceiling, and no gravity keeps that up, at %g Hz"):format(hz), function(t)
    local room = { box(-9, -1, -9, 9, 0, 9), box(-9, 4, -9, 9, 5, 9) }
    local world, hero = start(t, {
      room[1],
      room[2],
      gravity = NONE,
      { kind = "gravity", name = "down", shape = "plane", strength = 20 },
      { kind = "gravity", name = "up", shape = "plane", strength = -20, on = false },
    }, { hz = hz })
    world:thing("down"):toggle()
    world:thing("up"):toggle()
    local up = hero.up
    ground.watch(world, hero, 2 * hz, function()
      t:between(between(up, hero.up), 0, 360 / hz + 0.01, "the turn in a tick")
      t:between(ground.overlap(room, hero), 0, 0.001)
      up = hero.up
    end)
    t:near(hero.up, { 0, -1, 0 }, 1e-4)
    t:near(hero.position.y, 4, 0.001)
    t:ok(hero.grounded)
    world:thing("up"):switch_off()
    hero:press "jump"
    world:step(hz * 2)
    t:near(hero.up, { 0, -1, 0 }, 1e-4)
    t:near(hero.position.y, 1.8, 0.002)
  end)
end

yomp.scenario("a thrown thing falls toward a source", function(t)
  local world = t:world {
    map = { { kind = "gravity", shape = "plane", rotate = { 0, 0, 90 }, strength = 6 }, gravity = NONE },
  }
  local hero = world:spawn { weapon = "grenade" }
  hero:press "fire"
  world:step(15)
  local before = world:projectiles()[1].velocity
  world:step(30)
  t:near(world:projectiles()[1].velocity - before, { 3, 0, 0 }, 1e-3)
end)

yomp.scenario("one that stands on a spinning planet keeps its place", function(t)
  local globe =
    { kind = "sphere", name = "planet", radius = 10, detail = 4, motion = { spin = { 0, 0, 45 } } }
  local world = t:world { map = { gravity = { 0, 0, 0 }, globe, { kind = "gravity", radius = 30 } } }
  local hero = world:spawn { at = { 0, 10.01, 0 }, pose = false }
  world:step(480)
  local place = hero.position
  world:step(480) -- once round
  t:near(hero.position, place, 0.01)
end)

yomp.scenario("a jump from a moving solid comes down on its spot under a distant source", function(t)
  local slab = { kind = "box", name = "slab", size = { 8, 1, 8 }, at = { 0, -0.5, 0 } }
  slab.motion = { to = { 80, -0.5, 0 }, seconds = 10 }
  local source = { kind = "gravity", at = { 0, -20000, 0 }, radius = 30000 }
  local world = t:world { map = { gravity = { 0, 0, 0 }, slab, source } }
  local hero = world:spawn { pose = false }
  world:step(10)
  hero:press "jump"
  world:step(50)
  t:near(hero.position.x, world:thing("slab").position.x, 0.02)
end)

yomp.scenario("one that is spawned on a floor under upward gravity falls to the ceiling", function(t)
  local function sheet(y) return { kind = "box", size = { 20, 1, 20 }, at = { 0, y, 0 } } end
  local source = { kind = "gravity", shape = "plane", strength = -30, at = { 0, 5, 0 } }
  local world = t:world { map = { sheet(-0.5), sheet(4.5), source } }
  local hero = world:spawn { pose = false }
  world:step(200)
  t:near(hero.position.y, 4, 0.001)
end)
