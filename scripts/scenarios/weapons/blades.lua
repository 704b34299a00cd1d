-- Blades, and the knife and fists that use them.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing
local target = support.target

---A cut from right to left, at the height of the chest and 2 m out.
local function sword(seconds)
  local path = { { 2, -0.5, 0 }, { 1.4, -0.5, -1.4 }, { 0, -0.5, -2 }, { -1.4, -0.5, -1.4 }, { -2, -0.5, 0 } }
  local cut = { name = "cut", seconds = seconds, blade = { hilt = { 0, -0.5, 0 }, path = path, damage = 10 } }
  return { actions = { cut = { on = "fire", phases = { { name = "raise", seconds = 0.1 }, cut } } } }
end

yomp.scenario("a blade hits each target in its path once a swing, at any tick rate", function(t)
  for _, hz in ipairs(support.RATES) do
    for _, seconds in ipairs { 0.02, 0.5 } do
      local world, hero = start(t, sword(seconds), { hz = hz })
      local left, right = target(world, 1, { x = -1 }), target(world, 1, { x = 1 })
      local behind, beyond = target(world, -1.5), target(world, 2.6)
      t:tap(hero, "fire", 1)
      t:equal({ left.vars.health, right.vars.health }, { 90, 90 }, hz .. " Hz")
      t:tap(hero, "fire", 1)
      t:equal({ left.vars.health, right.vars.health }, { 80, 80 }, hz .. " Hz")
      t:equal({ behind.vars.health, beyond.vars.health, hero.vars.health }, { 100, 100, 100 })
    end
  end
end)

yomp.scenario("a blade meets its targets in the order of its path, and only in its phase", function(t)
  local world, hero = start(t, sword(1))
  local left, right = target(world, 1, { x = -1 }), target(world, 0, { x = 1.5 })
  t:tap(hero, "fire", 0.08)
  t:equal(right.vars.health, 100)
  t:wait(world, 0.5)
  t:equal({ left.vars.health, right.vars.health }, { 100, 90 })
end)

yomp.scenario("a blade does not cut through a wall", function(t)
  local pane = { kind = "box", size = { 8, 4, 0.1 }, at = { 0, 2, -0.7 } }
  local world, hero = start(t, sword(0.2), { map = { pane } })
  local victim = target(world, 1.5)
  t:tap(hero, "fire", 1)
  t:equal(victim.vars.health, 100)
end)

yomp.scenario("the knife's three attacks chain, in the full slot", function(t)
  local world, hero = start(t, "knife")
  local victim = target(world, 1.2)
  for _, link in ipairs { { "slash", 80 }, { "backslash", 55 }, { "stab", 10 } } do
    t:tap(hero, "fire", 0.35)
    t:equal({ hero:action "full", victim.vars.health }, link)
  end
  t:tap(hero, "fire", 0.1)
  t:equal(doing(hero, "full"), "stab.recover")
end)

yomp.scenario("an early press is kept for the next attack, and a late one starts over", function(t)
  local world, hero = start(t, "knife")
  t:tap(hero, "fire")
  t:tap(hero, "fire", 0.3)
  t:equal(doing(hero, "full"), "backslash.wind_up")
  t:wait(world, 1)
  t:tap(hero, "fire")
  t:equal(doing(hero, "full"), "slash.wind_up")
end)

yomp.scenario("being hit breaks the knife's wind-up and recovery, but not its cut", function(t)
  for seconds, goes_on in pairs { [0.05] = false, [0.15] = "slash.cut", [0.4] = false } do
    local world, hero = start(t, "knife")
    t:tap(hero, "fire", seconds)
    hero:hurt(5)
    world:step()
    t:equal(doing(hero, "full") or false, goes_on)
  end
end)

yomp.scenario("a punch does 8, and a blow grows from 12 to 40 over a second's charge", function(t)
  local world, hero = start(t, "unarmed")
  local victim = target(world, 1)
  t:tap(hero, "fire", 0.5)
  t:equal(victim.vars.health, 92)
  for seconds, damage in pairs { [0.5] = 26, [3] = 40 } do
    victim:teleport { 0, 0, -1 }
    victim.vars.health = 100
    hero:input { melee = true }
    t:wait(world, seconds)
    hero:input { melee = false }
    t:wait(world, 1)
    t:near(victim.vars.health, 100 - damage, 0.001)
    t:ok(victim.position.z < -1.01, "it is knocked back")
  end
end)
