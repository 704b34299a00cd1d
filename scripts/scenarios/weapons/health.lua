-- Being hit, dying and coming back, as the stock character declares them.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

yomp.scenario("a hit makes it flinch for a quarter of a second, which breaks a reload", function(t)
  local world, hero = start(t, "rifle")
  hero.vars.ammo = 1
  t:tap(hero, "reload", 1)
  hero:hurt(30)
  t:wait(world, 0.2)
  t:equal({ doing(hero), hero.vars.health }, { "flinch.flinch", 70 })
  t:wait(world, 0.05)
  t:equal(doing(hero), nil)
  t:wait(world, 2)
  t:equal({ hero.vars.ammo, hero.vars.reserve }, { 1, 90 })
end)

yomp.scenario("the dead do nothing, and cannot be hurt", function(t)
  local world, hero = start(t, "rifle")
  local killer = support.target(world, 5)
  hero:hurt(250, killer)
  world:step()
  t:equal({ doing(hero, "full"), hero.vars.health, hero.attacker }, { "die.dead", 0, killer.id })
  t:equal(#t:events(world, "death"), 1)
  hero:input { move = { 0, 1 }, aim = true }
  for _, button in ipairs { "fire", "jump", "dodge", "blink", "use" } do
    t:tap(hero, button, 0.3)
  end
  hero:hurt(10)
  t:near(hero.position, { 0, 0, 0 }, 0.02)
  t:equal({ doing(hero, "full"), hero.vars.ammo, #t:events(world, "hit") }, { "die.dead", 30, 0 })
end)

yomp.scenario("three seconds after dying it is back where it spawned, whole", function(t)
  local world = t:world { map = "flat" }
  local hero = world:spawn { at = { 3, 0, 4 } }
  hero:teleport { 20, 0, 20 }
  hero:hurt(100)
  world:step(179)
  t:equal(hero.vars.health, 0)
  world:step()
  t:equal({ hero.vars.health, #t:events(world, "respawn"), doing(hero, "full") }, { 100, 1 })
  t:near(hero.position, { 3, 0, 4 }, 0.02)
end)

yomp.scenario("death ends even a phase that is not interruptible", function(t)
  local pray = { on = "fire", phases = { { name = "kneel", seconds = 9, interruptible = false } } }
  local world, hero = start(t, { actions = { pray = pray } })
  t:tap(hero, "fire")
  hero:hurt(100)
  world:step()
  t:equal(support.accounts(t, world, "interrupted"), { { "pray", "outranked", "die" } })
end)
