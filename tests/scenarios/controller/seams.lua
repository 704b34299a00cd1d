local yomp = require "yomp"
local ground = require "ground"

yomp.scenario("the join of two floors does not nudge a character standing near it", function(t)
  for _, x in ipairs { 0, 0.01, 0.1, 0.39 } do
    local map = { ground.box(-5, -1, -5, 0, 0, 5), ground.box(0, -1, -5, 5, 0, 5) }
    local world, hero = ground.start(t, map, { at = { x, 0.5, 0 } })
    world:step(300)
    t:near(hero.position, { x, 0, 0 }, 0.0001)
  end
end)

yomp.scenario("a floor of unwelded tiles is as smooth as one piece", function(t)
  local world, hero = ground.start(t, ground.tiles({}, { -1, 0, -1 }, { 10, 0, 0 }, { 0, 0, 10 }, 40))
  for _, heading in ipairs { 0, 17, 45 } do
    hero:teleport { 0, 0, 0 }
    ground.head(hero, heading)
    local seen = ground.watch(world, hero, 120)
    t:near(seen.moved:length(), 8, 0.001)
    t:near(seen.spread.y, 0, 0.0001)
    t:equal(seen.airborne, 0)
  end
end)

for _, lean in ipairs { 0, 0.1, -0.1 } do
  yomp.scenario(
    ("a wall of separate boxes, leaning %g degrees, is slid along evenly"):format(lean),
    function(t)
      local map = { ground.floor() }
      for z = -2, 17 do
        map[#map + 1] =
          { kind = "box", size = { 1, 3, 1 }, at = { -0.5, 1.5, z + 0.5 }, rotate = { 0, 0, lean } }
      end
      local world, hero = ground.start(t, map, { at = { 0.41, 0, 0 } })
      ground.head(hero, 135)
      world:step(1)
      local seen = ground.watch(
        world,
        hero,
        240,
        function(moved) t:near(moved.z, 4 / 60 / math.sqrt(2), 0.0002) end
      )
      t:near(seen.spread.x, 0, 0.001)
      t:near(seen.spread.y, 0, 0.0001)
      t:near(hero.velocity, { 0, 0, 4 / math.sqrt(2) }, 0.01)
    end
  )
end

yomp.scenario("the courses of a brick wall are not steps", function(t)
  local map = { ground.floor() }
  for course = 0, 11 do
    for z = -2, 8 do
      map[#map + 1] =
        ground.box(-1, course * 0.2, z + course % 2 / 2, 0, course * 0.2 + 0.2, z + 1 + course % 2 / 2)
    end
  end
  for _, speed in ipairs { 0.2, 4, 30 } do
    local world, hero = ground.start(t, map, { at = { 0.401, 0, 0 }, speed = speed })
    ground.head(hero, 150)
    local seen = ground.watch(world, hero, 24)
    t:near(seen.moved.z, speed * 0.4 / 2, 0.002)
    t:near(seen.spread.y, 0, 0.0001)
    t:equal(seen.airborne, 0)
  end
end)

yomp.scenario("falling along a wall of tiles does not catch on them", function(t)
  local world, hero =
    ground.start(t, ground.tiles({}, { 0, -20, -10 }, { 0, 25, 0 }, { 0, 0, 20 }, 30), { at = { 0.4, 0, 0 } })
  ground.head(hero, 180)
  world:step(60)
  t:near(hero.position, { 0.4, -10, 0 }, 0.005)
end)
