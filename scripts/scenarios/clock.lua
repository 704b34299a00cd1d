-- Wall time into ticks, and input into intent.
local yomp = require "yomp"

local function jumps_in(world)
  local count = 0
  for _, event in ipairs(world:events()) do
    count = count + (event.name == "jump" and 1 or 0)
  end
  return count
end

yomp.scenario("frames add up to ticks, and what is left is the blend fraction", function(t)
  local world = t:world {}
  local ticks, blend = world:advance(0.025)
  t:equal(ticks, 1)
  t:near(blend, 0.5)
  ticks, blend = world:advance(0.025)
  t:equal(ticks, 2)
  t:near(blend, 0)
  t:near(world.time, 0.05)
end)

yomp.scenario("ten seconds of frames at any rate are 600 ticks", function(t)
  for _, rate in ipairs { 24, 60, 144, 1000 } do
    local world = t:world {}
    for _ = 1, 10 * rate do
      world:advance(1 / rate)
    end
    t:equal(world.tick, 600, rate .. " frames a second")
  end
end)

yomp.scenario("a frame catches up at most 0.1 s, and the next owes nothing", function(t)
  local world = t:world {}
  t:equal(world:advance(3600), 6)
  t:equal(world:advance(1 / 60), 1)
  local frame = 0.02
  for _ = 1, 100 do
    local ticks, blend = world:advance(frame)
    t:between(ticks, 1, 6)
    t:between(blend, 0, 1)
    frame = ticks * 0.02
  end
end)

yomp.scenario("a paused world ignores time, but can be stepped", function(t)
  local world = t:world {}
  world:pause(true)
  t:equal(world:advance(0.1), 0)
  world:step(1)
  world:pause(false)
  t:equal(world:advance(1 / 60), 1)
  t:equal(world.tick, 2)
end)

yomp.scenario("a time scale slows the clock and not the tick", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:input { move = { 0, 1 } }
  world:time_scale(0.25)
  for _ = 1, 60 do
    world:advance(1 / 60)
  end
  t:equal(world.tick, 15)
  t:near(hero.position.z, -4.5 / 4, 0.001)
end)

yomp.scenario("a press in a slow frame is taken by one tick", function(t)
  local world = t:world {}
  local hero = world:spawn { character = { extends = "survivor", jump = { air_jumps = 9 } } }
  hero:press "jump"
  t:equal(world:advance(0.1), 6)
  t:equal(jumps_in(world), 1)
end)

yomp.scenario("a press and release between two ticks is not lost", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:input { jump = true }
  world:advance(1 / 240)
  hero:input { jump = false }
  for _ = 1, 240 do
    world:advance(1 / 240)
  end
  t:equal(jumps_in(world), 1)
end)

yomp.scenario("holding jump jumps once", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  for _ = 1, 120 do
    hero:input { jump = true }
    world:step(1)
  end
  t:equal(jumps_in(world), 1)
end)

yomp.scenario("the tick rate runs from 12.5 to 300 Hz", function(t)
  for _, hz in ipairs { 12.5, 300 } do
    local world = t:world { hz = hz }
    local hero = world:spawn {}
    hero:input { move = { 0, 1 } }
    world:step(2 * hz)
    t:near(hero.position.z, -9, 0.001)
  end
  t:fails(function() t:world { hz = 12 } end, "outside its range of 12.5 to 300")
  t:fails(function() t:world { hz = 301 } end, "outside its range of 12.5 to 300")
end)
