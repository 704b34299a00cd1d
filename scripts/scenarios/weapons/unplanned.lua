-- Two weapons that the engine was not planned for, made of the same parts as the stock ones.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

local MINIGUN, HOOK = support.fixture "minigun", support.fixture "grappling_hook"

yomp.scenario("a minigun spins up for 0.5 s, then fires 50 rounds a second at any tick rate", function(t)
  for _, hz in ipairs { 12.5, 25, 100, 300 } do
    local world, hero = start(t, MINIGUN, { hz = hz })
    hero:input { fire = true }
    t:wait(world, 0.48)
    t:equal(hero.vars.ammo, 200)
    t:wait(world, 0.56)
    t:equal(hero.vars.ammo, 200 - (1 + 27), hz .. " Hz") -- at 0.5 s, and each 0.02 s to 1.04 s
  end
end)

yomp.scenario("a minigun let go while it spins up fires nothing", function(t)
  local _, hero = start(t, MINIGUN)
  t:tap(hero, "fire", 2)
  t:equal({ hero.vars.ammo, doing(hero) }, { 200 })
end)

yomp.scenario("a minigun slows its bearer while it spins", function(t)
  local world, hero = start(t, MINIGUN)
  hero:input { move = { 0, 1 }, sprint = true, fire = true }
  t:wait(world, 1)
  t:near(hero.speed, 4.5 * 0.8 * 0.4, 0.001)
  hero:input { fire = false }
  t:wait(world, 0.1)
  t:near(hero.speed, 7 * 0.7, 0.001)
end)

yomp.scenario("a minigun overheats after 50 rounds, and fires again only once it is cold", function(t)
  local world, hero = start(t, MINIGUN)
  hero:input { fire = true }
  local last_round, cooling, spin_up = 0.5 + 49 * 0.02, 0.2 + 100 / 50, 0.5
  t:wait(world, last_round + cooling + spin_up - 0.05)
  t:equal({ hero.vars.ammo, #t:events(world, "overheat") }, { 150, 1 })
  t:wait(world, 0.1)
  t:ok(hero.vars.ammo < 150)
end)

local function grapple(t, distance, hz)
  local world, hero = start(t, HOOK, { map = { support.wall(distance) }, hz = hz })
  local anchor = yomp.vector { 0, 10, -distance }
  hero:look_at(anchor)
  hero:input { fire = true }
  return world, hero, function() return (hero.position + { 0, 0.9, 0 } - anchor):length() end
end

yomp.scenario("a grappling hook pulls its bearer to the anchor at 15 m/s, at any tick rate", function(t)
  for _, hz in ipairs { 12.5, 60, 300 } do
    local world, hero, rope = grapple(t, 20, hz)
    local length = rope()
    t:wait(world, 0.2 + 1)
    t:near(rope(), length - 15, 0.02, hz .. " Hz")
    t:wait(world, 3)
    t:equal({ hero.grounded, doing(hero, "full") }, { true })
    t:between(hero.position.z, -20 + 0.39, -20 + 1.2)
  end
end)

yomp.scenario("a grappling hook lets go with the button", function(t)
  local world, hero = grapple(t, 20)
  t:wait(world, 0.7)
  t:equal({ hero.grounded, doing(hero, "full") }, { false, "grapple.pull" })
  hero:input { fire = false }
  t:wait(world, 2)
  t:equal({ hero.grounded, doing(hero, "full") }, { true })
end)

yomp.scenario("a grappling hook that reaches nothing pulls nothing", function(t)
  local world, hero = grapple(t, 30)
  t:wait(world, 1)
  t:near(hero.position, { 0, 0, 0 }, 0.02)
  t:equal(t:events(world, "hooked"), {})
end)
