-- Shots that arrive at once: aim, spread, cover, zones, falloff and teams.
local yomp = require "yomp"
local support = require "weapons_support"

local start, gun, target = support.start, support.gun, support.target

local EYE, RADIUS = 1.65, 0.4

local function shoot_at(t, hero, point)
  hero:look_at(point)
  t:tap(hero, "fire")
  return t:events(hero.world, "hit")[1]
end

yomp.scenario("a hit wounds, and names its attacker, weapon and point", function(t)
  local world, hero = start(t, gun { rays = { damage = 10 } })
  local victim = target(world, 10)
  local hit = shoot_at(t, hero, { 0, 1.2, -10 + RADIUS })
  t:equal({ hit.character, hit.other, hit.subject, hit.value }, { victim.id, hero.id, hero.weapon, 10 })
  t:near(hit.position, { 0, 1.2, -10 + RADIUS }, 0.02)
  t:equal({ victim.vars.health, victim.attacker, hero.vars.health }, { 90, hero.id, 100 })
end)

yomp.scenario("a ray stops at the first thing in its way, or at its range", function(t)
  local world, hero = start(t, gun { rays = { damage = 10, range = 20 } })
  local near, behind, far = target(world, 10), target(world, 12), target(world, 21, { x = 5 })
  shoot_at(t, hero, behind)
  shoot_at(t, hero, far)
  t:equal({ near.vars.health, behind.vars.health, far.vars.health }, { 90, 100, 100 })
end)

local function pattern(t, seed)
  local weapon = gun { rays = { count = 200, spread = 5 } }
  local world, hero = start(t, weapon, { map = { support.wall(10) }, seed = seed })
  t:tap(hero, "fire")
  t:tap(hero, "fire")
  local points = {}
  for index, impact in ipairs(t:events(world, "impact")) do
    points[index] = impact.position - { 0, EYE, -10 }
  end
  return points
end

yomp.scenario("spread fills its cone evenly, and never leaves it", function(t)
  local points, rim, inner = pattern(t, 1), 10 * math.tan(math.rad(5)), 0
  t:equal(#points, 400)
  for _, point in ipairs(points) do
    t:between(point:length(), 0, rim + 0.02)
    inner = inner + (point:length() < rim / math.sqrt(2) and 1 or 0)
  end
  t:near(inner, 200, 40, "in the inner half of the disc") -- four standard deviations
end)

yomp.scenario("spread is the same for the same seed, and new for each seed and shot", function(t)
  local points = pattern(t, 1)
  t:equal(pattern(t, 1), points)
  t:ok(pattern(t, 2)[1] ~= points[1], "another seed")
  t:ok(points[201] ~= points[1], "the second shot")
end)

yomp.scenario("a shot goes to what lies under the crosshair of a shoulder camera", function(t)
  local world, hero = start(t, gun { rays = { damage = 10 } })
  local ahead, under_crosshair = target(world, 20), target(world, 10, { x = 1 })
  hero:input { camera = { 1, -0.5, 3 } }
  t:tap(hero, "fire")
  t:equal({ ahead.vars.health, under_crosshair.vars.health }, { 100, 90 })
end)

yomp.scenario("near cover blocks a shot that the camera sees past", function(t)
  local pillar = { kind = "box", size = { 1, 3, 0.2 }, at = { 0, 1.5, -1.1 } }
  local world, hero = start(t, gun { rays = { damage = 10 } }, { map = { pillar } })
  local victim = target(world, 10, { x = 1 })
  hero:input { camera = { 1, 0, 3 } }
  t:tap(hero, "fire")
  t:equal(victim.vars.health, 100)
  t:near(t:events(world, "impact")[1].position.z, -1, 0.001)
end)

yomp.scenario("a muzzle that pokes through a wall does not shoot from its far side", function(t)
  local weapon = gun { rays = { damage = 10 } }
  weapon.muzzle = { 0, 0, -2 }
  local world, hero = start(t, weapon, { map = { support.wall(0.5) } })
  t:equal(shoot_at(t, hero, target(world, 10)), nil)
end)

yomp.scenario("hit zones follow the stance", function(t)
  local scales = { head = 2, body = 1, legs = 0.75 }
  for _, case in ipairs {
    { "stand", 1.7, "head" }, { "stand", 1.05, "body" }, { "stand", 0.7, "legs" },
    { "crouch", 1.7, nil }, { "crouch", 1.05, "head" }, { "crouch", 0.7, "body" }, { "crouch", 0.3, "legs" },
    { "prone", 1.05, nil }, { "prone", 0.4, "head" },
    { "prone", 0.4, "body", yaw = 90 }, { "prone", 0.4, "legs", yaw = 0 },
  } do
    local stance, height, zone = case[1], case[2], case[3]
    local world, hero = start(t, gun { rays = { damage = 10 } })
    local victim = world:spawn { at = { 0, 0, -30 }, yaw = case.yaw or 180 }
    victim:input { crouch = stance == "crouch", prone = stance == "prone" }
    world:step()
    local hit = shoot_at(t, hero, { 0, height, -30 })
    t:equal(hit and hit.reason, zone, ("%s, %g m up"):format(stance, height))
    t:near(victim.vars.health, 100 - 10 * (scales[zone] or 0))
  end
end)

yomp.scenario("damage falls off in a straight line between two distances", function(t)
  for distance, damage in pairs { [5] = 40, [15] = 35, [30] = 20, [80] = 10 } do
    local weapon = gun { rays = { damage = 40, falloff_from = 10, falloff_to = 40, falloff = 0.25 } }
    local world, hero = start(t, weapon)
    t:near(shoot_at(t, hero, target(world, distance + RADIUS)).value, damage, 0.05)
  end
end)

yomp.scenario("a knockback lifts its target off the ground, and throws it away from the shot", function(t)
  local world, hero = start(t, gun { rays = { knockback = 6 } })
  local victim = target(world, 10)
  shoot_at(t, hero, victim)
  t:near(victim.velocity:length(), 6, 0.001)
  t:wait(world, 1)
  t:between(victim.position.z, -12, -10.5)
end)

yomp.scenario("a shot passes through its own team", function(t)
  local world, hero = start(t, gun { rays = { damage = 10 } }, { team = 1 })
  local friend, foe = target(world, 5, { team = 1 }), target(world, 6, { team = 2 })
  shoot_at(t, hero, foe)
  t:equal({ friend.vars.health, foe.vars.health }, { 100, 90 })
end)

yomp.scenario("two who shoot on the same tick both land their shots", function(t)
  local weapon = gun { rays = { damage = 100 } }
  local world, hero = start(t, weapon)
  local rival = world:spawn { weapon = weapon, at = { 0, 0, -10 }, yaw = 180 }
  rival:press "fire"
  t:tap(hero, "fire")
  t:equal({ hero.vars.health, rival.vars.health }, { 0, 0 })
end)
