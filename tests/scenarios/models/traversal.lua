-- The figure in water, on walls, over ledges and on moving ground. Every wall's face is at z = -1.
local humanoid = require "tests.scenarios.models.humanoid"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local FLOOR = { kind = "box", size = { 60, 1, 60 }, at = { 0, -0.5, 0 } }
local SURFACE = 10
local function pool(flow)
  return { kind = "water", size = { 60, SURFACE, 60 }, at = { 0, SURFACE / 2, 0 }, flow = flow }
end
local function wall(height, depth)
  return { kind = "box", size = { 30, height, depth }, at = { 0, height / 2, -1 - depth / 2 } }
end

local function spawn(t, entry, options, dir)
  return t:world({ map = { FLOOR, entry }, dir = dir }):spawn(options or {})
end

local function playing(hero, name)
  for _, clip in ipairs(hero:clips()) do
    if clip.clip == name then return clip end
  end
  return { weight = 0 }
end

---The least, the greatest and the mean of a measure, over some ticks.
local function over(hero, ticks, measure)
  local least, most, sum = math.huge, -math.huge, 0
  for _ = 1, ticks do
    hero.world:step(1)
    local value = measure()
    least, most, sum = math.min(least, value), math.max(most, value), sum + value
  end
  return least, most, sum / ticks
end

local function swimmer(t, input, entry)
  local hero = spawn(t, entry or pool(), { at = { 0, SURFACE - 1.3, 0 }, weapon = "rifle" })
  hero:input(input)
  hero.world:step(120)
  t:equal(hero.state, "swim")
  return hero
end

local function climber(t, move, options, dir)
  local hero = spawn(t, wall(40, 2), options, dir)
  hero:input { climb = true, move = { 0, 1 } }
  hero.world:step(150)
  hero:input { move = move }
  hero.world:step(60)
  t:equal(hero.state, "climb")
  return hero
end

yomp.scenario("a swimmer treads water upright, and lies along the surface with its head out", function(t)
  local hero = swimmer(t, {})
  t:near(playing(hero, "swim_idle").weight, 1, 0.001)
  t:between(hero:joint("head").y, SURFACE, SURFACE + 0.25)
  t:between(hero:joint("hips").y, SURFACE - 0.7, SURFACE - 0.4)
  hero = swimmer(t, { move = { 1, 0 }, aim = true })
  t:near(playing(hero, "swim").weight, 1, 0.001)
  t:between(over(hero, 60, function() return hero:joint("head").y end), SURFACE - 0.1, SURFACE + 0.1)
  t:between(hero:joint("hips").y, SURFACE - 0.35, SURFACE)
  t:between(hero:joint("head").x - hero:joint("hips").x, 0.4, 0.7, "head first, wherever it looks")
end)

yomp.scenario("a current is no stroke", function(t)
  local hero = swimmer(t, {}, pool { 2, 0, 0 })
  t:near(hero.velocity.x, 2, 0.05)
  t:near(playing(hero, "swim_idle").weight, 1, 0.001)
end)

yomp.scenario("a dive at 45 degrees pitches the swimmer by as much", function(t)
  local function pitch(hero)
    return select(3, over(hero, 52, function()
      return math.deg(math.asin((hero:joint "head" - hero:joint "hips"):unit().y))
    end))
  end
  t:near(pitch(swimmer(t, { move = { 0, 1 }, rise = -1 })), pitch(swimmer(t, { move = { 0, 1 } })) - 45, 4)
end)

yomp.scenario("a swimmer's rifle is on its back, and in its hands again on land", function(t)
  local hero = swimmer(t, { aim = true })
  t:equal(hero:pose().grip_weight, 0)
  t:between(hero:pose().weapons.rifle.z - hero:joint("chest").z, 0.05, 0.4)
  hero:teleport { 0, 0, 0 }
  hero.world:step(30)
  t:equal(hero:pose().grip_weight, 0)
  hero = climber(t, { 0, -1 }, { weapon = "rifle" })
  t:equal(hero:pose().grip_weight, 0)
  hero.world:step(150)
  t:equal({ hero.grounded, hero:pose().grip_weight }, { true, 1 })
  t:near(hero:pose().weapons.rifle, hero:joint "hand_r", 0.1)
end)

for _, case in ipairs {
  { "up", { 0, 0.3 } },
  { "down", { 0, -0.3 } },
  { "right", { 0.3, 0 } },
  { "down and to the left", { -0.2, -0.2 } },
} do
  yomp.scenario(("climbing %s, a hand and a foot always hold still on the wall"):format(case[1]), function(t)
    local hero = climber(t, case[2])
    local before, slid = hero:pose().joints, { hand = 0, ball = 0 }
    for _ = 1, 60 do
      hero.world:step(1)
      local now = hero:pose().joints
      for limb, gap in pairs { hand = 0.08, ball = 0.12 } do
        local left, right = now[limb .. "_l"], now[limb .. "_r"]
        t:between(math.min(left.z, right.z), -1, -1 + gap, limb)
        slid[limb] = slid[limb]
          + math.min((left - before[limb .. "_l"]):length(), (right - before[limb .. "_r"]):length())
      end
      before = now
    end
    t:between(math.max(slid.hand, slid.ball), 0, 0.2 * hero.velocity:length(), "metres slid in a second")
  end)
end

yomp.scenario("a climber that stops hangs still", function(t)
  t:near(playing(climber(t, { 0, 0 }), "climb_idle").weight, 1, 0.001)
end)

scenario("a wide capsule and a borrowed clip reach the wall too", function(t, folder)
  folder:write("hero.glb", humanoid.new(humanoid.MIXAMO, 0.3):glb())
  t:equal((folder:yomp "import hero.glb"), 0)
  local hero = climber(t, { 0, 0 }, { character = { extends = "hero", body = { radius = 0.7 } } }, folder.dir)
  t:between(math.min(hero:joint("hand_l").z, hero:joint("hand_r").z), -1, -0.9)
  t:between(hero:joint("ball_l").z, -1, -0.85)
end)

yomp.scenario("under an overhang the hands and the feet are all at the wall", function(t)
  local normal = yomp.vector(0, -0.5, math.sqrt(0.75))
  local centre = yomp.vector(0, 0, -2) - normal
  local hero = spawn(t, { kind = "box", size = { 30, 60, 2 }, at = centre, rotate = { 30, 0, 0 } })
  hero:input { climb = true, move = { 0, 1 } }
  hero.world:step(90)
  hero:input { move = { 0, 0 } }
  hero.world:step(60)
  t:equal(hero.state, "climb")
  for _, joint in ipairs { "hand_l", "hand_r", "ball_l", "ball_r" } do
    t:between((hero:joint(joint) - centre):dot(normal) - 1, 0, 0.12, joint)
  end
end)

for _, case in ipairs {
  { "mantle", height = 2.25, depth = 4 },
  { "mantle", height = 1.6, depth = 4 },
  { "mantle", height = 1.2, depth = 4 },
  { "vault", height = 1.15, depth = 0.2 },
  { "vault", height = 0.9, depth = 0.5 },
} do
  yomp.scenario(("a %s of %g m has a hand on the edge, and no jump"):format(case[1], case.height), function(t)
    local hero = spawn(t, wall(case.height, case.depth))
    hero:input { climb = true, move = { 0, 1 } }
    local held, seen, before = 0, false, hero:joint "hips"
    for _ = 1, 120 do
      hero.world:step(1)
      local joints = hero:pose().joints
      if hero.state == case[1] then
        seen = true
        hero:input { climb = false, move = { 0, 0 } }
      end
      local off = math.sqrt((joints.hand_l.y - case.height) ^ 2 + (joints.hand_l.z + 1) ^ 2)
      held = held + (off < 0.08 and 1 or 0)
      t:between((joints.hips - before):length(), 0, 0.15, "the hips, in a tick")
      t:between(math.min(joints.ball_l.y, joints.ball_r.y), -0.02, math.huge, "the feet")
      before = joints.hips
    end
    t:ok(seen)
    t:between(held, 4, 60, "ticks on the edge")
    t:near(hero:joint("ball_l").y, case[1] == "mantle" and case.height or 0, 0.005)
  end)
end

for name, motion in pairs {
  lift = { to = { 3, 9, 0 }, seconds = 3 },
  turntable = { spin = { 0, 90, 0 } },
} do
  yomp.scenario(("feet stay planted on a %s"):format(name), function(t)
    local deck = { kind = "box", size = { 8, 1, 8 }, at = { 0, 0.5, 0 }, motion = motion }
    local hero = spawn(t, deck, { at = { 2, 1.05, 0 } })
    hero.world:step(70)
    -- Heights, and distances from the deck's axis and from the capsule, fix a point on it.
    local function place()
      local ball, at = hero:joint "ball_r", hero.position
      local axis = motion.spin and yomp.vector(0, at.y, 0) or at + { 1, 0, 0 }
      return { ball.y - at.y, (ball - at):length(), (ball - axis):length() }
    end
    local first, start = place(), hero.position
    for _ = 1, 90 do
      hero.world:step(1)
      t:near(place(), first, 0.002)
    end
    t:near(first[1], 0, 0.005)
    t:between((hero.position - start):length(), 3, 6)
  end)
end
