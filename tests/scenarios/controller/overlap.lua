local yomp = require "yomp"
local ground = require "ground"

local function sheet() return { ground.quad({ -9, 0, -9 }, { 9, 0, -9 }, { 9, 0, 9 }, { -9, 0, 9 }) } end

yomp.scenario("a character sunk into a floor comes out on top, with no launch", function(t)
  for _, map in ipairs { sheet(), { ground.floor() }, { ground.box(-9, -0.2, -9, 9, 0, 9) } } do
    for _, depth in ipairs { 0.1, 0.4, 0.6 } do
      local world, hero = ground.start(t, map, { at = { 0, -depth, 0 } })
      world:step(1)
      t:near(hero.position, { 0, 0, 0 }, 0.0001)
      t:equal(hero.velocity, { 0, 0, 0 })
    end
  end
end)

yomp.scenario("a character inside a wall comes out to one side", function(t)
  for _, wall in ipairs {
    ground.quad({ 0, 0, -5 }, { 0, 0, 5 }, { 0, 4, 5 }, { 0, 4, -5 }),
    ground.box(-0.2, 0, -5, 0.2, 9, 5),
  } do
    local map = { ground.floor(), wall }
    local world, hero = ground.start(t, map)
    world:step(10)
    t:between(ground.overlap(map, hero), 0, 0.001)
    t:between(hero.position:length(), 0.4, 0.81)
    t:equal(hero.grounded, true)
  end
end)

yomp.scenario("nothing passes through a sheet at 200 m/s", function(t)
  for _, hz in ipairs { 12.5, 60 } do
    local world, hero = ground.start(t, sheet(), { at = { 1, 30, 2 }, hz = hz })
    hero:push { 0, -200, 0 }
    world:step(25)
    t:near(hero.position, { 1, 0, 2 }, 0.0001)

    local walled = { ground.floor(), ground.quad({ 30, 0, -9 }, { 30, 0, 9 }, { 30, 9, 9 }, { 30, 9, -9 }) }
    for _, height in ipairs { 0, 3 } do
      world, hero = ground.start(t, walled, { at = { 0, height, 0 }, speed = 200, hz = hz })
      hero:push { 200, 0, 0 }
      ground.head(hero, 0)
      t:near(ground.watch(world, hero, 25).high.x, 29.6, 0.001)
    end
  end
end)

yomp.scenario("being placed on the ground gives air jumps back, as landing does", function(t)
  local world = t:world {}
  local hero = world:spawn { character = { jump = { air_jumps = 1 } } }
  for _ = 1, 2 do
    hero:teleport { 0, 0, 0 }
    hero:press "jump"
    world:step(10)
    hero:press "jump"
    world:step(1)
    t:near(hero.velocity.y, 7 - 29.43 / 60, 0.001)
  end
end)
