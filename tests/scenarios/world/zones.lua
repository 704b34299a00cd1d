-- Zones that push, zones that detect, their wires, and the kill height.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local support = require "world_support"

local box, with, start = ground.box, support.with, ground.start
local INSIDE, OUTSIDE = { 0, 0, 0 }, { 10, 0, 0 }

local function zone(more)
  return with(with(box(-1, 0, -1, 1, 0.2, 1), { kind = "zone", name = "plate" }), more or {})
end
local function crossings(world)
  world:step(1)
  return (
    table.concat(support.events(world, "enter", "exit", "first_enter", "last_exit"), ", "):gsub(" plate", "")
  )
end

yomp.scenario("a pad throws at its speed, and the ground does not snap it back", function(t)
  for _, speed in ipairs { 1, 12 } do
    local world, hero =
      start(t, { ground.floor(), zone { speed = speed, size = { 2, 0.002, 2 }, at = INSIDE } })
    world:step(1)
    t:equal(hero.grounded, false)
    t:near(ground.watch(world, hero, 40).high.y, speed ^ 2 / 40, 0.002)
  end
end)

yomp.scenario("a pad drives only the speed along its own axis, and only up to its own", function(t)
  local world, hero =
    start(t, { zone { speed = 5, size = { 50, 50, 50 }, rotate = { 0, 0, -90 } }, gravity = INSIDE })
  hero:push { 1, 2, 0 }
  world:step(1)
  t:near(hero.velocity, { 5, 2, 0 }, 0.04)
  hero:push { 4, 0, 0 }
  world:step(1)
  t:near(hero.velocity, { 9, 2, 0 }, 0.08)
end)

yomp.scenario("a lift of air gains speed gradually, and a weak one lifts nobody", function(t)
  local function shaft(acceleration)
    return start(t, { ground.floor(), zone { speed = 6, acceleration = acceleration, size = { 2, 99, 2 } } })
  end
  local world, hero = shaft(30)
  world:step(15)
  t:near(hero.velocity.y, (30 - 20) * 0.25, 0.001)
  world:step(60)
  t:near(hero.velocity.y, 6, 20 / 60 + 0.001)
  world, hero = shaft(10)
  t:equal(ground.watch(world, hero, 60).airborne, 0)
end)

yomp.scenario("a wind along the ground sweeps even one that stops at once", function(t)
  local world, hero = start(
    t,
    { ground.floor(), zone { speed = 3, acceleration = 6, axis = { 2, 0, 0 }, size = { 50, 4, 2 } } }
  )
  world:step(15)
  t:near(hero.velocity, { 1.5, 0, 0 }, 0.001)
  t:equal(ground.watch(world, hero, 60).airborne, 0)
  t:near(hero.velocity, { 3, 0, 0 }, 0.001)
end)

yomp.scenario("a zone tells of each entry and exit, and of the first and the last", function(t)
  local world, hero = start(t, { ground.floor(), zone() }, { at = OUTSIDE })
  local other = world:spawn { at = OUTSIDE, collide = false }
  t:equal(crossings(world), "")
  hero:teleport(INSIDE)
  t:equal(crossings(world), "first_enter, enter")
  other:teleport(INSIDE)
  t:equal({ crossings(world), crossings(world), world:thing("plate").occupants }, { "enter", "", 2 })
  hero:teleport(OUTSIDE)
  t:equal(crossings(world), "exit")
  hero:teleport(INSIDE)
  other:teleport(OUTSIDE)
  t:equal(crossings(world), "enter, exit")
  hero:teleport(OUTSIDE)
  t:equal(crossings(world), "exit, last_exit")
end)

yomp.scenario("the capsule's own surface is what enters", function(t)
  for x, wanted in pairs { [1.39] = "first_enter, enter", [1.41] = "" } do
    t:equal(
      crossings((start(t, { ground.floor(), zone { size = { 2, 4, 2 } } }, { at = { x, 0, 0 } }))),
      wanted
    )
    local round = { kind = "zone", name = "plate", radius = 1, at = { 0, 1, 0 } }
    t:equal(crossings((start(t, { ground.floor(), round }, { at = { x, 0, 0 } }))), wanted)
  end
end)

yomp.scenario("an exit comes when the occupant is removed, or the zone is switched off", function(t)
  local world, hero = start(t, { ground.floor(), zone() })
  crossings(world)
  world:thing("plate"):switch_off()
  t:equal(crossings(world), "exit, last_exit")
  world:thing("plate"):switch_on()
  t:equal(crossings(world), "first_enter, enter")
  world:despawn(hero)
  t:equal(crossings(world), "exit, last_exit")
end)

yomp.scenario("a thin zone notices one that falls through it within a tick", function(t)
  local world, hero = start(t, { zone() }, { at = { 0, 3, 0 }, hz = 12.5 })
  hero:push { 0, -100, 0 }
  t:equal({ crossings(world), crossings(world) }, { "first_enter, enter", "exit, last_exit" })
end)

yomp.scenario("a restore brings back who is inside, so no event comes twice", function(t)
  local world, hero = start(t, { ground.floor(), zone() })
  crossings(world)
  local inside = world:snapshot()
  hero:teleport(OUTSIDE)
  crossings(world)
  world:restore(inside)
  t:equal({ crossings(world), world:thing("plate").occupants }, { "", 1 })
end)

yomp.scenario("a profile's rule can hear a zone", function(t)
  local world = t:world { map = { ground.floor(), zone() } }
  local hero = world:spawn {
    character = { triggers = { burn = { on = "enter", effect = { add = { health = -10 } } } } },
  }
  world:step(5)
  t:equal(hero.vars.health, 90)
end)

yomp.scenario("wires open a door, and close it from wherever it has got to", function(t)
  local door =
    with(box(4, 0, -1, 5, 2, 1), { name = "door", motion = { to = { 4.5, 4, 0 }, seconds = 1, wait = true } })
  local world, hero = start(
    t,
    { ground.floor(), zone { first_enter = { start = "door" }, last_exit = { reverse = "door" } }, door }
  )
  world:step(30)
  hero:teleport(OUTSIDE)
  world:step(1)
  t:near(world:thing("door").position.y, 2.5, 1e-6)
  world:step(10)
  t:near(world:thing("door").position.y, 2, 1e-6)
  world:step(60)
  t:near(world:thing("door").position.y, 1, 1e-6)
  hero:teleport(INSIDE)
  world:step(90)
  t:near(world:thing("door").position.y, 4, 1e-6)
end)

yomp.scenario("wires stop motions, paint solids, and switch solids, zones and gravity", function(t)
  local world, hero = start(t, {
    with(ground.floor(), { name = "floor" }),
    with(box(9, 0, 9, 10, 1, 10), { name = "fan", motion = { spin = { 0, 90, 0 } } }),
    with(zone(), { name = "alarm", on = false }),
    { kind = "gravity", name = "magnet", radius = 1, at = OUTSIDE },
    zone {
      enter = {
        stop = "fan",
        switch_on = "alarm",
        switch_off = { "fan" },
        toggle = "magnet",
        paint = "floor",
        colour = { 1, 0, 0 },
        surface = "mud",
      },
    },
    surfaces = { mud = { speed = 0.5 } },
  })
  world:step(2)
  local fan = world:thing "fan"
  t:equal(
    { fan.running, fan.on, world:thing("alarm").occupants, world:thing("magnet").on },
    { false, false, 1, false }
  )
  t:near(world:thing("floor").colour, { 1, 0, 0 })
  t:equal(hero.surface, "mud")
  ground.head(hero, 0)
  t:near(ground.watch(world, hero, 60).moved.x, 2, 0.001)
end)

yomp.scenario("what falls below the kill height starts again, and without one falls on", function(t)
  local world, hero = start(t, { kill_height = -9 }, { at = { 1, 2, 3 } })
  world:step(63)
  t:equal(#support.events(world, "fell"), 1)
  t:near(hero.position, { 1, 2, 3 })
  t:near(hero.velocity, INSIDE)
  world, hero = start(t, {})
  world:step(120)
  t:near(hero.position.y, -40, 0.001)
end)

yomp.scenario("a zone notices a fall that ends just under it, and one that it sweeps across", function(t)
  for height = 40, 44, 0.4 do
    local map = { ground.floor(), zone { at = { 0, 2.2, 0 }, size = { 2, 0.1, 2 } } }
    local world = start(t, map, { at = { 0, height, 0 }, hz = 12.5 })
    world:step(40)
    t:equal(#support.events(world, "enter"), 1)
  end
  local blade =
    zone { at = { -9, 1, 0 }, size = { 0.1, 2, 2 }, motion = { to = { 11, 1, 0 }, seconds = 0.5 } }
  local world = start(t, { ground.floor(), blade }, { hz = 20 })
  world:step(10)
  t:equal(#support.events(world, "enter"), 1)
end)

yomp.scenario("a zone that pushes a hair above level does not lift", function(t)
  local belt = { kind = "zone", size = { 100, 2, 4 }, axis = { 1, 0.001, 0 }, speed = 3 }
  local world = t:world { map = { { kind = "box", size = { 100, 1, 20 }, at = { 0, -0.5, 0 } }, belt } }
  local hero = world:spawn { pose = false }
  world:step(60)
  t:equal(support.events(world, "land"), {})
  t:near(hero.position.x, 3, 0.06)
end)
