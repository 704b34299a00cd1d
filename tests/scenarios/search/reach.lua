-- `yomp reach`, against geometry.
local course = require "tests.scenarios.search.course"
local reach = require "yomp.reach"
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

local LEAP = { "sprint", "jump" }
local SPRINT = course.SPRINT
local across, box, gap_of, marker = course.across, course.box, course.gap_of, course.marker

yomp.scenario(
  "it agrees with the ballistic limit to 5 cm",
  function(t) course.expect_ballistic_limit(t, 60) end
)

yomp.scenario("a jump's slack is the time spent where a take-off would clear the gap", function(t)
  local width, first = 3, -2
  while course.ballistic_reach(first, 60) < width do
    first = first + 0.001
  end
  -- A run that holds sprint and faces the far side, so that only the timing is left to the search.
  local sprinter = { extends = "survivor", speed = { jog = SPRINT } }
  local way = t:must_reach(across(width, { character = sprinter, buttons = { "jump" } }))
  t:near(way.slack, (course.OVERHANG - first) / SPRINT, 1.5 / 60)
end)

yomp.scenario("a shortcut by jump and dodge is found, and neither alone will do", function(t)
  -- A ledge too high to step on, then a gap under a roof too low to jump in.
  local map = {
    box(-9, -5, -1, 0),
    box(-5, 0, -1, 0.7),
    box(2.2, 7, -1, 0.7),
    box(-3, 5, 2.55, 6),
    marker("a", -8, 0),
    marker("b", 6, 0.7),
  }
  local function with(...) return { map = map, from = "a", to = "b", buttons = { ... }, tries = 300 } end
  t:must_not_reach(with("sprint", "jump"))
  t:must_not_reach(with("sprint", "dodge"))
  local without = { "blink", "air_stop", "climb", "sprint" }
  local way = t:must_reach { map = map, from = "a", to = "b", without = without }
  t:contains(table.concat(way.buttons, " "), "dodge jump")
end)

yomp.scenario("up need not be +Y", function(t)
  local map = {
    { kind = "box", size = { 1, 6, 4 }, at = { -0.5, -3, 0 } },
    { kind = "box", size = { 1, 4, 4 }, at = { -0.5, 5.8, 0 } },
    gravity = { -9.81, 0, 0 },
  }
  local way = t:must_reach { map = map, from = { 0, -4, 0 }, to = { 0, 6, 0 }, buttons = LEAP }
  t:equal(way.buttons, { "jump", "sprint" })
end)

yomp.scenario("the same search finds the same way, which arrives when a script plays it", function(t)
  local way = reach.search(across(3.5, { buttons = LEAP }))
  t:equal(reach.search(across(3.5, { buttons = LEAP })).inputs, way.inputs)
  local world = t:world { map = gap_of(3.5) }
  local hero = world:spawn { at = "a" }
  for _, input in ipairs(way.inputs) do
    world:step(input[1] - world.tick)
    hero[input[2]](hero, input[3])
  end
  world:step(way.ticks - world.tick)
  t:near(hero.position, world:marker "b", 0.5)
end)

yomp.scenario("a failed search says how long it tried, and a failed expectation what was found", function(t)
  t:fails(function() t:must_reach(across(30, { tries = 20 })) end, "no route found in 20 tries")
  t:fails(
    function() t:must_not_reach(across(1, {})) end,
    'wanted no route from "a" to "b", but one was found'
  )
end)

yomp.scenario("a way that takes too long does not count", function(t)
  local function within(seconds)
    return { from = { 0, 0, 0 }, to = { 9.5, 0, 0 }, buttons = {}, seconds = seconds, tries = 100 }
  end
  t:must_reach(within(2.1)) -- 9 m at a jog of 4.5 m/s
  t:must_not_reach(within(1.9))
end)

yomp.scenario("bad options are refused with the nearest name", function(t)
  t:fails(function() reach.search(across(1, { trys = 1 })) end, "did you mean 'tries'")
  t:fails(function() reach.search(across(1, { tries = 0.5 })) end, "tries must be a whole number from 1")
  t:fails(function() reach.search(across(1, { buttons = { "jmp" } })) end, "did you mean 'jump'")
  t:fails(function() reach.search { from = "a" } end, "reach needs 'to'")
  local map = gap_of(1)
  map.routes = { over = { from = "a", to = "bb" } }
  t:fails(function() reach.declared(map) end, "the map has no marker 'bb'")
end)

local YARD = [[return {
  { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "gate", at = { -3, 0, 0 } }, { kind = "marker", name = "well", at = { 3, 0, 0 } },
  routes = {
    there = { from = "gate", to = "well" },
    back = { from = "well", to = "gate", reachable = false },
  },
}]]

scratch.scenario(
  "the command checks declared routes, and blames the line of one that fails",
  function(t, folder)
    folder:write("maps/yard.lua", YARD)
    local status, output, errors = folder:yomp "reach"
    t:equal(status, 1)
    t:contains(output, "1 passed, 1 failed")
    t:contains(errors, "maps/yard.lua:6: back must not be reachable")
    t:equal((folder:yomp "reach yard gate"), 2)
  end
)

scratch.scenario("the command leaves a recording that arrives", function(t, folder)
  folder:write("maps/yard.lua", YARD)
  local status, output, errors = folder:yomp "reach yard gate well --json"
  t:equal(status, 0, errors)
  t:contains(output, '"recording":"reach.yomprec"')
  local replay = yomp.replay(folder:path "reach.yomprec")
  replay:seek(replay.last_tick)
  t:near(replay.world:characters()[1].position, { 3, 0, 0 }, 0.5)
end)
