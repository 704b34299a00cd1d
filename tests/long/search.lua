-- The longer searches: `reach` in a world that moves, and both tools over the stock content.
local course = require "tests.scenarios.search.course"
local reach = require "yomp.reach"
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

local SPRINT, box = course.SPRINT, course.box

for _, hz in ipairs { 120, 240 } do
  yomp.scenario(
    ("at %d Hz, reach agrees with the ballistic limit to 5 cm"):format(hz),
    function(t) course.expect_ballistic_limit(t, hz) end
  )
end

yomp.scenario("it goes the long way round a wall, and crawls where it must", function(t)
  local map = {
    { kind = "box", size = { 30, 1, 30 }, at = { 0, -0.5, 0 } },
    { kind = "box", size = { 1, 5, 27 }, at = { 0, 2.5, -1.5 } },
    { kind = "box", size = { 1, 4.1, 3 }, at = { 0, 2.95, 13.5 } },
  }
  local way = t:must_reach { map = map, from = { -2, 0, 0 }, to = { 2, 0, 0 }, buttons = { "prone" } }
  t:equal(way.buttons, { "prone" })
end)

yomp.scenario("the gym's leap needs all of the survivor's sprint", function(t)
  for _, route in ipairs(reach.declared "gym") do
    if route.name == "sprint_leap" then
      t:must_reach(route)
      route.character, route.tries = { extends = "survivor", speed = { sprint = 0.9 * SPRINT } }, 300
      return t:must_not_reach(route)
    end
  end
  t:fail "the gym declares no sprint_leap"
end)

yomp.scenario("it waits for a lift, and rides it", function(t)
  local lift = box(-3, 0, -0.4, 0)
  local map = { box(-9, -3, -1, 0), box(0, 5, -9, 6), lift }
  local route = { map = map, from = { -7, 0, 0 }, to = { 3, 6, 0 }, buttons = { "jump" }, tries = 1000 }
  t:must_not_reach(route)
  lift.motion = { to = { -1.5, 5.8, 0 }, seconds = 4, loop = "pingpong", offset = 2 }
  t:ok(t:must_reach(route).seconds > 8, "the lift is next at the bottom after 6 s")
end)

yomp.scenario("it crosses a chasm on a ferry", function(t)
  local ferry = box(0, 3, -0.4, 0)
  ferry.motion = { to = { 18.5, -0.2, 0 }, seconds = 6, loop = "pingpong", offset = 3 }
  local map = { box(-6, 0, -1, 0), box(20, 25, -1, 0), ferry, kill_height = -10 }
  t:must_reach { map = map, from = { -4, 0, 0 }, to = { 23, 0, 0 }, buttons = { "jump" } }
end)

yomp.scenario("it climbs a wall, unless that gives no hold", function(t)
  local wall = box(0, 5, -1, 7)
  local map = { box(-6, 0, -1, 0), wall, surfaces = { glass = { climbable = false } } }
  local route = { map = map, from = { -4, 0, 0 }, to = { 3, 7, 0 }, buttons = { "climb" }, tries = 500 }
  t:equal(t:must_reach(route).buttons, { "climb" })
  wall.surface = "glass"
  t:must_not_reach(route)
end)

yomp.scenario("it dives under a wall", function(t)
  local water = { kind = "water", size = { 20, 8, 4 }, at = { 0, -4, 0 } }
  local wall = { kind = "box", size = { 1, 14, 60 }, at = { 0, 2, 0 } }
  local map = { box(-10, 10, -9, -8), water, wall }
  t:must_reach { map = map, from = { -5, -1.5, 0 }, to = { 5, -1.5, 0 }, buttons = {}, within = 1 }
end)

yomp.scenario("it walks to the far side of a planet", function(t)
  local map = { { kind = "sphere", radius = 10 }, { kind = "gravity", radius = 30 }, gravity = { 0, 0, 0 } }
  local way = t:must_reach { map = map, from = { 0, 10, 0 }, to = { 0, -10, 0 }, buttons = {} }
  t:ok(way.seconds > (10 * math.pi - 1) / 4.5)
end)

yomp.scenario("it goes back for the switch that opens a door", function(t)
  local door = { kind = "box", name = "door", size = { 1, 6, 30 }, at = { 0, 3, 0 } }
  local plate = { kind = "zone", name = "plate", size = { 2, 2, 2 }, at = { -11, 1, 0 } }
  local map = { box(-12, 6, -1, 0), door, plate }
  local route = { map = map, from = { -2, 0, 0 }, to = { 4, 0, 0 }, buttons = {}, tries = 1000 }
  t:must_not_reach(route)
  plate.enter = { switch_off = "door" }
  t:must_reach(route)
end)

yomp.scenario("a solid that loops back onto a character has not been passed through", function(t)
  local piston = box(-0.3, 0.05, 0, 3)
  piston.motion = { to = { 5, 1.5, 0 }, seconds = 1, loop = "loop", offset = 0.5 }
  t:fuzz { map = { box(-9, 9, -1, 0), piston }, inputs = {}, ticks = 60 }
end)

yomp.scenario("a dodge in the air is found to lengthen a jump", function(t)
  local dash = { name = "dash", seconds = 0.15, move = { distance = 3 } }
  local dodge = { on = "dodge", slot = "full", cooldown = 5, phases = { dash } }
  local character = { extends = "survivor", actions = { dodge = dodge, blink = false, air_stop = false } }
  local way = t:must_reach(course.across(5.5, { character = character, without = { "climb" } }))
  t:contains(table.concat(way.buttons, " "), "dodge jump")
end)

scratch.scenario(
  "content that cannot be played is a failure, and a bad number is wrong usage",
  function(t, folder)
    folder:weapon("typo", "return { sped = {} }")
    local status, _, errors = folder:yomp "fuzz flat --character survivor"
    t:equal(status, 1)
    t:contains(errors, "profiles/weapons/typo.lua:1: unknown key 'sped'")
    t:equal((folder:yomp "fuzz --runs 0"), 2)
  end
)

for _, map in ipairs(yomp.list "maps") do
  for _, route in ipairs(reach.declared(map)) do
    yomp.scenario(("%s: the route %s is as declared"):format(map, route.name), function(t)
      local expect = route.reachable and t.must_reach or t.must_not_reach
      expect(t, route)
    end)
  end

  yomp.scenario(
    map .. ": random input breaks no invariant",
    function(t)
      t:fuzz { map = map, characters = yomp.list "characters", weapons = yomp.list "weapons", runs = 30 }
    end
  )
end
