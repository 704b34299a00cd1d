-- The stock `ball`, and how a `look` rolls. A ball of radius r turns by s / r radians over s metres.
local yomp = require "yomp"

local RADIUS = 0.5
local FLOOR = { kind = "box", size = { 400, 1, 400 }, at = { 0, -0.5, 0 } }
local WALL = { kind = "box", size = { 40, 40, 1 }, at = { 0, 20, -1 } }
local SEA = { kind = "water", size = { 400, 40, 400 } }

local function start(t, map, at, hz)
  local world = t:world { map = map or "flat", hz = hz }
  return world:spawn { character = "ball", at = at }, world
end

-- The radians that it turns about a fixed axis over some ticks, and how far it goes.
local function turn_about(ball, axis, ticks)
  local angle, from = 0, ball.position
  for _ = 1, ticks do
    local before = ball.appearance.up
    ball.world:step()
    local after = ball.appearance.up
    angle = angle + math.atan2(before:cross(after):dot(axis), before:dot(after))
  end
  return angle, ball.position - from
end

yomp.scenario("a ball gains 10 m/s each second up to 10, and 1 in the air; and jumps 2 m", function(t)
  local ball, world = start(t)
  ball:input { move = { 0, 1 } }
  world:step(30)
  t:near(ball.speed, 5, 1e-3)
  world:step(60)
  t:near(ball.speed, 10, 1e-3)

  ball:teleport { 0, 0, 0 }
  ball:press "jump"
  local highest = 0
  for _ = 1, 60 do
    world:step()
    highest = math.max(highest, ball.position.y)
  end
  t:near(highest, 2, 0.002)
  t:near(ball.speed, 1, 1e-3)
end)

yomp.scenario("a ball rolls by the distance that it covers, at any tick rate", function(t)
  for _, hz in ipairs { 20, 60, 240 } do
    local ball = start(t, nil, nil, hz)
    ball:input { move = { 0, 1 } }
    t:near(turn_about(ball, { -1, 0, 0 }, 2 * hz), (5 + 10) / RADIUS, 0.01, hz .. " Hz")
  end
end)

yomp.scenario("on a slope it rolls by the distance along that", function(t)
  local ramp = { kind = "box", size = { 10, 1, 100 }, at = { 0, -0.7, 0 }, rotate = { 30, 0, 0 } }
  local ball, world = start(t, { ramp })
  world:step(30)
  ball:input { move = { 0, 1 } }
  local angle, moved = turn_about(ball, { -1, 0, 0 }, 60)
  t:ok(moved.y > 2)
  t:near(angle, moved:length() / RADIUS, 0.01)
end)

yomp.scenario("it rolls over moving ground, and not with it", function(t)
  local raft = { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } }
  raft.motion = { to = { 0, -0.5, -30 }, seconds = 10 }
  local belt = { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 }, surface = "belt" }
  for _, map in ipairs { { raft }, { belt, surfaces = { belt = { conveyor = { 0, 0, -3 } } } } } do
    local ball = start(t, map)
    local angle, moved = turn_about(ball, { -1, 0, 0 }, 60)
    t:near(moved.z, -3, 0.01)
    t:near(angle, 0, 1e-3)
    ball:input { move = { 0, 1 } }
    t:near(turn_about(ball, { -1, 0, 0 }, 60), 5 / RADIUS, 0.01)
  end
end)

yomp.scenario("at rest on a turntable it turns with that", function(t)
  local disc = { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 }, motion = { spin = { 0, 90, 0 } } }
  local ball, world = start(t, { disc }, { 3, 0, 0 })
  world:step(60)
  t:near(ball.appearance.right, { 0, 0, -1 }, 0.002)
  t:near(ball.appearance.up, { 0, 1, 0 }, 0.002)
end)

yomp.scenario("it rolls up a wall", function(t)
  local ball, world = start(t, { FLOOR, WALL })
  ball:input { move = { 0, 1 }, climb = true }
  world:step(30)
  local angle, moved = turn_about(ball, { -1, 0, 0 }, 60)
  t:equal(ball.mode, "climb")
  t:near(moved.y, 4, 0.01)
  t:near(angle, 4 / RADIUS, 0.02)
end)

yomp.scenario("round a planet it rolls by the distance that its centre covers", function(t)
  local planet = { kind = "sphere", radius = 10, detail = 5 }
  local map = { planet, { kind = "gravity", radius = 20 }, gravity = { 0, 0, 0 } }
  local ball = start(t, map, { 0, 10, 0 })
  ball:input { move = { 0, 1 } }
  local angle = turn_about(ball, { -1, 0, 0 }, 120)
  local round = math.atan2(-ball.position.z, ball.position.y)
  t:ok(round > 1)
  t:near(angle, round * (10 + RADIUS) / RADIUS, 0.1)
end)

yomp.scenario("its stripes line up with its way, by 180 degrees a metre", function(t)
  local ball, world = start(t)
  ball:input { move = { 0, 1 }, yaw = 80 }
  local axle = yomp.vector(math.cos(math.rad(80)), 0, -math.sin(math.rad(80)))
  for _ = 1, 30 do
    world:step()
    local apart = math.deg(math.acos(math.min(math.abs(ball.appearance.right:dot(axle)), 1)))
    t:near(apart, math.max(80 - 180 * ball.position:length(), 0), 0.1)
  end
  t:near(ball.appearance.right, axle, 1e-3)
end)

yomp.scenario("it spins at half the rate in the air, and at twice in water", function(t)
  for share, map in pairs { [0.5] = { FLOOR }, [2] = { SEA } } do
    local ball, world = start(t, map, { 0, 15, 0 })
    ball:push { 0, 0, -4 }
    world:step()
    local angle, moved = turn_about(ball, { -1, 0, 0 }, 30)
    t:ok(moved.z < -0.5)
    t:near(angle, share * -moved.z / RADIUS, 0.01)
  end
end)

yomp.scenario("a teleport does not turn it, and a restore turns it back", function(t)
  local ball, world = start(t)
  ball:input { move = { 0, 1 } }
  world:step(20)
  ball:input { move = { 0, 0 } }
  local saved, up = world:snapshot(), ball.appearance.up
  ball:teleport { 30.3, 0, 7 }
  world:step()
  t:near(ball.appearance.up, up)
  world:restore(saved)
  world:step(10)
  t:ok((ball.appearance.up - up):length() > 0.5)
  world:restore(saved)
  t:equal(ball.appearance.up, up)
end)

yomp.scenario("its colour goes by its mode, and a mode with none has the plain one", function(t)
  local look = { colour = { 1, 0, 0 }, air_colour = { 0, 1, 0 }, swim_colour = { 0, 0, 1 }, trail = 2 }
  local pool = { kind = "water", size = { 4, 4, 4 }, at = { 0, 2, 10 } }
  local world = t:world { map = { FLOOR, WALL, pool } }
  local hero = world:spawn { character = { extends = "survivor", rig = false, look = look } }
  hero:input { climb = true }
  for _, case in ipairs {
    { "ground", { 0, 0, 5 }, look.colour },
    { "air", { 0, 9, 5 }, look.air_colour },
    { "climb", { 0, 9, -0.05 }, look.colour },
    { "swim", { 0, 1, 10 }, look.swim_colour },
  } do
    hero:teleport(case[2])
    world:step(2)
    t:equal(hero.mode, case[1])
    t:near(hero.appearance.colour, case[3])
  end
  t:equal({ hero.appearance.trail, hero.appearance.rolls }, { 2, false })
  t:equal(world:spawn({ at = { 9, 0, 9 } }).appearance.colour, nil)
  t:fails(function()
    world:spawn { character = { extends = "survivor", look = { air_colour = { 1, 1, 1 } } } }
  end, "a look with 'air_colour' needs a 'colour' too")
end)
