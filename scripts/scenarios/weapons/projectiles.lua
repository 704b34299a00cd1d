-- Things that fly: arcs, bounces, fuses and blasts.
local yomp = require "yomp"
local support = require "weapons_support"

local start, gun, target = support.start, support.gun, support.target

yomp.scenario("a projectile follows the ballistic arc of the map's gravity, at any tick rate", function(t)
  for _, hz in ipairs(support.RATES) do
    local world = t:world { map = { gravity = { 0, -4, 0 } }, hz = hz }
    local hero = world:spawn { weapon = gun { projectile = { speed = 20, loft = 30 } } }
    t:tap(hero, "fire")
    local muzzle = hero.eye
    t:wait(world, 2)
    local flown = { 0, 20 * 0.5 * 2 - 4 * 2 * 2 / 2, -20 * math.cos(math.rad(30)) * 2 }
    t:near(world:projectiles()[1].position, muzzle + flown, 0.002, hz .. " Hz")
  end
end)

yomp.scenario("a projectile takes time to arrive, hurts once, and is gone", function(t)
  local world, hero = start(t, gun { projectile = { speed = 10, gravity_scale = 0, damage = 30 } })
  local victim = target(world, 10.4)
  hero:look_at(victim)
  t:tap(hero, "fire", 0.95)
  t:equal(victim.vars.health, 100)
  t:wait(world, 1)
  t:equal({ victim.vars.health, victim.attacker, #world:projectiles() }, { 70, hero.id, 0 })
end)

yomp.scenario("a fast projectile does not skip a target between ticks", function(t)
  local world, hero = start(t, gun { projectile = { speed = 900, damage = 30 } }, { hz = 12.5 })
  local victim = target(world, 20)
  hero:look_at(victim)
  t:tap(hero, "fire", 0.2)
  t:equal(victim.vars.health, 70)
end)

yomp.scenario("one with a fuse bounces until the fuse runs out, at any tick rate", function(t)
  for _, hz in ipairs(support.RATES) do
    local weapon = gun { projectile = { speed = 10, gravity_scale = 0, fuse = 2, bounce = 0.5, blast = 1 } }
    local world, hero = start(t, weapon, { map = { support.wall(8.1) }, hz = hz })
    t:tap(hero, "fire")
    local thrown = world.tick
    t:wait(world, 3)
    local blast = t:events(world, "blast")[1]
    t:equal(blast.tick - thrown, 2 * hz)
    t:near(blast.position.z, -8.1 + 5 * (2 - 0.81), 0.02, hz .. " Hz")
  end
end)

yomp.scenario("a blast falls off, and spares friends and the sheltered, but not its owner", function(t)
  local shelter = { kind = "box", size = { 0.2, 4, 4 }, at = { -1.5, 2, 0 } }
  local bomb = { speed = 0, gravity_scale = 0, fuse = 0.1,
    blast = 5, damage = 50, falloff_to = 5, falloff = 0 }
  local weapon = gun { projectile = bomb }
  weapon.muzzle = { 0, -0.5, 0 }
  local world, hero = start(t, weapon, { map = { shelter }, team = 1 })
  local near, far = target(world, 2.4), target(world, -5.5)
  local friend, sheltered = target(world, 0, { x = 2, team = 1 }), target(world, 0, { x = -3 })
  t:tap(hero, "fire", 0.2)
  t:near(hero.vars.health, 50, 0.01)
  t:near(near.vars.health, 100 - 50 * (1 - 2 / 5), 0.01)
  t:equal({ far.vars.health, friend.vars.health, sheltered.vars.health }, { 100, 100, 100 })
end)

yomp.scenario("the rules of whoever fired hear of an impact and a blast", function(t)
  local weapon = gun { rays = { count = 3 }, projectile = { speed = 50, blast = 1 } }
  weapon.vars = { impacts = {}, blasts = {} }
  weapon.triggers = {
    count_impacts = { on = "impact", effect = { add = { impacts = 1 } } },
    count_blasts = { on = "blast", effect = { add = { blasts = 1 } } },
  }
  local _, hero = start(t, weapon, { map = { support.wall(10) } })
  t:tap(hero, "fire", 1)
  t:equal({ hero.vars.impacts, hero.vars.blasts }, { 3, 1 })
end)

yomp.scenario("a projectile outlives its owner", function(t)
  local world, hero = start(t, gun { projectile = { speed = 10, gravity_scale = 0, damage = 30 } })
  local victim = target(world, 5)
  hero:look_at(victim)
  t:tap(hero, "fire")
  world:despawn(hero)
  t:wait(world, 1)
  t:equal(victim.vars.health, 70)
end)
