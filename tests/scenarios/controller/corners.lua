local yomp = require "yomp"
local ground = require "ground"

-- Two walls that meet on the y axis and open toward -X.
local function corner(degrees)
  local x, z = -20 * math.cos(math.rad(degrees / 2)), 20 * math.sin(math.rad(degrees / 2))
  return {
    ground.floor(),
    ground.quad({ 0, -1, 0 }, { x, -1, z }, { x, 4, z }, { 0, 4, 0 }),
    ground.quad({ 0, -1, 0 }, { x, -1, -z }, { x, 4, -z }, { 0, 4, 0 }),
  }
end

for _, degrees in ipairs { 10, 30, 90, 135 } do
  yomp.scenario(
    ("pushing into a corner of %d degrees ends at rest, touching both walls"):format(degrees),
    function(t)
      for _, speed in ipairs { 4, 30 } do
        for _, heading in ipairs { 0, 10 } do
          local map = corner(degrees)
          local world, hero = ground.start(t, map, { at = { -6, 0, 0 }, speed = speed })
          ground.head(hero, heading)
          world:step(600)
          t:equal(ground.watch(world, hero, 120).longest, 0)
          t:near(hero.position, { -0.4 / math.sin(math.rad(degrees / 2)), 0, 0 }, 0.003)
          t:between(ground.overlap(map, hero), 0, 0.001)
          t:equal(hero.moving, false)
          ground.head(hero, 180)
          t:near(ground.watch(world, hero, 1).moved.x, -speed / 60, 0.0001)
        end
      end
    end
  )
end

yomp.scenario("a corridor exactly as wide and as high as the capsule is walked at full speed", function(t)
  local map = {
    ground.floor(),
    ground.box(-1, 0, 0.4, 9, 3, 1),
    ground.box(-1, 0, -1, 9, 3, -0.4),
    ground.box(-1, 1.8, -1, 9, 2, 1),
  }
  local world, hero = ground.start(t, map)
  ground.head(hero, 0)
  t:near(ground.watch(world, hero, 60).moved, { 4, 0, 0 }, 0.001)
  ground.head(hero, 60)
  t:near(ground.watch(world, hero, 60).moved, { 2, 0, 0 }, 0.001)
end)

yomp.scenario("a thin post is slid around", function(t)
  local map = { ground.floor(), ground.box(2, 0, 0.05, 2.05, 3, 0.1) }
  local world, hero = ground.start(t, map)
  ground.head(hero, 0)
  ground.watch(world, hero, 90, function() t:between(ground.overlap(map, hero), 0, 0.001) end)
  t:between(hero.position.x, 4, 6)
  t:near(hero.position.z, -0.35, 0.01)
end)

yomp.scenario("a roof just too low is slid along, at any speed", function(t)
  for _, speed in ipairs { 0.5, 4, 20 } do
    local map = { ground.floor(), ground.box(1, 1.79, -50, 5, 2, 50) }
    local world, hero = ground.start(t, map, { at = { 0.8, 0, 0 }, speed = speed })
    ground.head(hero, 45)
    local seen = ground.watch(world, hero, 120)
    t:near(seen.moved.z, 2 * speed / math.sqrt(2), 0.002)
    t:near(hero.position.x, 1 - math.sqrt(0.4 * 0.4 - 0.39 * 0.39), 0.005)
  end
end)

yomp.scenario("a ramp under a ceiling stops it where its head touches", function(t)
  local map = {
    ground.floor(),
    ground.quad({ 0, 0, -9 }, { 10, 2, -9 }, { 10, 2, 9 }, { 0, 0, 9 }),
    ground.box(-9, 2.5, -9, 9, 3, 9),
  }
  local world, hero = ground.start(t, map, { at = { -1, 0, 0 } })
  ground.head(hero, 0)
  t:equal(ground.watch(world, hero, 120).airborne, 0)
  t:equal(ground.watch(world, hero, 60).longest, 0)
  t:near(hero.position.y, 0.7, 0.001)
end)

yomp.scenario("a jump stops at a ceiling and falls at once", function(t)
  local world, hero = ground.start(t, { ground.floor(), ground.box(-5, 2.3, -5, 5, 3, 5) })
  hero:press "jump"
  t:near(ground.watch(world, hero, 6).high.y, 0.5, 0.001)
  t:between(hero.velocity.y, -1, 0)
end)

yomp.scenario("an edge that is all but vertical is felt from every side", function(t)
  for _, tilt in ipairs { 0.0001, 0.0014, 0.01 } do
    local map =
      { ground.floor(), ground.quad({ 0, 0, 0 }, { 0, 0, 9 }, { tilt, 3.7, 9 }, { tilt, 3.7, -tilt }) }
    local world, hero = ground.start(t, map)
    for degrees = 200, 340, 0.25 do
      local x, z = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      hero:teleport { (0.4655 + tilt) * x, 0, (0.4655 + tilt) * z }
      ground.head(hero, degrees + 180)
      world:step(2)
      t:equal(world:overlap { radius = 0.3995, at = hero.position }, nil, degrees .. " degrees")
    end
  end
end)
