-- The stock shotgun, and the shorter one that a user might write.
local yomp = require "yomp"
local support = require "weapons_support"

local start = support.start

for whose, shotgun in ipairs { "shotgun", support.fixture "shotgun" } do
  local function scenario(name, body)
    yomp.scenario(("%s shotgun %s"):format(whose == 1 and "the stock" or "a user's", name), body)
  end

  scenario("fires 8 pellets of 9, once in 0.8 s", function(t)
    local world, hero = start(t, shotgun)
    local victim = support.target(world, 2)
    hero:look_at(victim)
    hero:input { aim = true }
    t:tap(hero, "fire", 0.75)
    t:tap(hero, "fire", 0.05)
    t:equal({ hero.vars.ammo, victim.vars.health }, { 5, 100 - 8 * 9 })
    t:tap(hero, "fire")
    t:equal(hero.vars.ammo, 4)
  end)

  scenario("has its reload cut by a shot on any tick, and loses no shell", function(t)
    local world, hero = start(t, shotgun)
    hero:input { aim = true }
    hero.vars.ammo = 2
    local before = world:snapshot()
    local opening, shell, whole = 18, 30, 18 + 4 * 30 + 18 -- in ticks
    for ticks = 1, whole do
      world:restore(before)
      hero:press "reload"
      world:step(ticks)
      t:tap(hero, "fire")
      t:equal(support.doing(hero), "fire.shot")
      t:wait(world, 2)
      local loaded = math.max(0, math.floor((ticks - opening) / shell))
      t:equal({ hero.vars.ammo, hero.vars.reserve }, { 2 + loaded - 1, 24 - loaded }, "after " .. ticks)
    end
  end)

  scenario("keeps its own reserve beside a rifle", function(t)
    local world, hero = start(t, "rifle")
    hero:equip(shotgun)
    t:wait(world, 1)
    hero.vars.ammo = 0
    t:tap(hero, "reload", 4)
    t:equal({ hero.weapon, hero.vars.ammo, hero.vars.reserve }, { "shotgun", 6, 18 })
    hero:equip "rifle"
    t:wait(world, 1)
    t:equal({ hero.vars.ammo, hero.vars.reserve }, { 30, 90 })
  end)
end
