-- The pistol and the rifle.
local yomp = require "yomp"
local support = require "weapons_support"

local GUNS = {
  { name = "pistol", magazine = 12, reserve = 48, interval = 0.15, damage = 20,
    jog = 0.97, spread = 1, steady = 0.3 },
  { name = "rifle", magazine = 30, reserve = 90, interval = 0.1, damage = 25,
    jog = 0.9, spread = 0.6, steady = 0.1 },
}

local function aiming(t, gun, options)
  local world, hero = support.start(t, gun.name, options)
  hero:input { aim = true }
  return world, hero
end

---Holds the trigger, and returns the shots fired.
local function hold_fire(t, hero, seconds)
  hero:input { fire = true }
  t:wait(hero.world, seconds)
  hero:input { fire = false }
  t:wait(hero.world, 0.5)
  return #t:events(hero.world, "shot")
end

for _, gun in ipairs(GUNS) do
  local function scenario(name, body) yomp.scenario(("the %s %s"):format(gun.name, name), body) end

  scenario("fires only while aiming", function(t)
    local world, hero = support.start(t, gun.name)
    local victim = support.target(world, 5)
    hero:look_at(victim)
    t:tap(hero, "fire")
    t:equal(support.accounts(t, world, "refused"), { { "fire", "condition", "aiming" } })
    hero:input { aim = true }
    t:tap(hero, "fire")
    t:equal({ hero.vars.ammo, victim.vars.health }, { gun.magazine - 1, 100 - gun.damage })
    t:equal(#t:events(world, "recoil"), 1)
  end)

  scenario("halves its bearer's speed while aiming", function(t)
    local world, hero = aiming(t, gun)
    hero:input { move = { 0, 1 } }
    world:step()
    t:near(hero.speed, 4.5 * gun.jog / 2, 0.001)
  end)

  scenario("goes round single, burst and automatic, at any tick rate", function(t)
    for _, hz in ipairs(support.RATES) do
      local _, hero = aiming(t, gun, { hz = hz })
      for _, shots in ipairs { 1, 3, math.ceil(1.12 / gun.interval), 1 } do
        hero.vars.ammo = gun.magazine
        t:equal(hold_fire(t, hero, 1.12), shots, hz .. " Hz")
        t:tap(hero, "fire_mode", 0.2)
      end
    end
  end)

  scenario("empties its magazine without a jam, and no more", function(t)
    local _, hero = aiming(t, gun)
    hero.vars.fire_mode = 3
    t:equal(hold_fire(t, hero, 5), gun.magazine)
    t:equal({ hero.vars.ammo, hero.vars.jammed }, { 0, false })
  end)

  scenario("reloads what it lacks, or what the reserve has", function(t)
    local world, hero = aiming(t, gun)
    hero.vars.ammo = gun.magazine - 5
    t:tap(hero, "reload", 1.45)
    t:equal(hero.vars.ammo, gun.magazine - 5)
    t:wait(world, 0.5)
    t:equal({ hero.vars.ammo, hero.vars.reserve }, { gun.magazine, gun.reserve - 5 })
    hero.vars.ammo, hero.vars.reserve = 1, 2
    t:tap(hero, "reload", 2)
    t:equal({ hero.vars.ammo, hero.vars.reserve }, { 3, 0 })
  end)

  scenario("can jam, and is cleared by the reload button", function(t)
    local _, hero = aiming(t, gun)
    hero.vars.fire_mode, hero.vars.jam_chance = 3, 1
    t:equal({ hold_fire(t, hero, 1), hold_fire(t, hero, 1) }, { 1, 0 })
    t:tap(hero, "reload", 0.8)
    t:equal({ hero.vars.jammed, hero.vars.ammo }, { false, gun.magazine - 1 })
  end)

  scenario("groups its shots closer while steadied", function(t)
    for steady, degrees in pairs { [false] = gun.spread, [true] = gun.steady } do
      local world, hero = aiming(t, gun, { map = { support.wall(50) } })
      hero.vars.fire_mode = 3
      hero:input { steady = steady, fire = true }
      t:wait(world, 4)
      local widest = 0
      for _, impact in ipairs(t:events(world, "impact")) do
        widest = math.max(widest, (impact.position - hero.eye - { 0, 0, -50 }):length())
      end
      t:between(math.deg(math.atan(widest / 49.5)), degrees / 2, degrees * 1.001)
    end
  end)
end

yomp.scenario("a child of the rifle may replace its fire with one that emits nothing", function(t)
  local fire = { on = "fire", phases = { { name = "shot", seconds = 0.1, enter = { add = { ammo = -1 } } } } }
  local _, hero = support.start(t, { extends = "rifle", actions = { fire = fire } })
  t:tap(hero, "fire")
  t:equal(hero.vars.ammo, 29)
end)
