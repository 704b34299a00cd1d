-- Carrying, switching, dropping and picking up.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

local function take(t, hero, weapon)
  hero:equip(weapon)
  t:wait(hero.world, 1)
end

yomp.scenario("each stock weapon scales the speeds in its own way, and unarmed not at all", function(t)
  for weapon, scale in pairs { unarmed = 1, pistol = 0.97, rifle = 0.9, knife = 1.05 } do
    local world, hero = start(t, weapon, { character = { extends = "survivor", speed = { jog = 10 } } })
    hero:input { move = { 0, 1 } }
    t:wait(world, 1)
    t:near(hero.speed, 10 * scale, 0.001, weapon)
    t:equal(hero.layer, weapon)
  end
end)

yomp.scenario("a switch holsters, then draws, and only then do the speeds change", function(t)
  local world, hero = start(t, "rifle")
  hero:input { move = { 0, 1 } }
  hero:equip "knife"
  for tick = 1, 24 + 18 - 1 do -- 0.4 s to holster the rifle, and 0.3 s to draw the knife
    world:step()
    t:equal({ doing(hero), hero.weapon }, { tick < 24 and "switch.holster" or "switch.draw", "rifle" })
    t:equal(hero.layer, tick < 24 and "rifle" or "knife")
    t:near(hero.speed, 4.5 * 0.9, 0.001)
  end
  world:step()
  t:equal({ hero.weapon, hero.layer, doing(hero) }, { "knife", "knife" })
  t:equal(support.accounts(t, world, "equipped"), { { "knife" } })
  world:step()
  t:near(hero.speed, 4.5 * 1.05, 0.001)
end)

yomp.scenario("switching again on any tick of a switch ends with the last weapon asked for", function(t)
  local world, hero = start(t, "rifle")
  hero.vars.ammo = 7
  local before = world:snapshot()
  for _, last in ipairs { "rifle", "pistol", "knife" } do
    for ticks = 0, 45 do
      world:restore(before)
      hero:equip "knife"
      world:step(ticks)
      take(t, hero, last)
      t:equal({ hero.weapon, doing(hero) }, { last })
      take(t, hero, "rifle")
      t:equal(hero.vars.ammo, 7)
    end
  end
end)

yomp.scenario("nothing fires during a switch", function(t)
  local world, hero = start(t, "knife")
  hero:equip "rifle"
  world:step()
  t:tap(hero, "fire", 0.4)
  t:equal(support.accounts(t, world, "refused"), { { "slash", "blocked", "switch" } })
end)

yomp.scenario("a dropped weapon keeps its magazine for whoever picks it up", function(t)
  local world, hero = start(t, "unarmed")
  take(t, hero, "rifle")
  hero.vars.ammo, hero.vars.reserve = 7, 11
  hero:drop()
  t:equal({ hero.weapon, hero.weapons, world:items()[1].weapon }, { "unarmed", { "unarmed" }, "rifle" })
  local finder = support.target(world, 1.5)
  t:tap(finder, "interact", 0.5)
  take(t, finder, "rifle")
  t:equal({ finder.vars.ammo, finder.vars.reserve, #world:items() }, { 7, 11, 0 })
end)

local CARBINE = { extends = "rifle", vars = { ammo = { max = 20 } } }

yomp.scenario("weapons of one ammunition share a reserve, and others do not", function(t)
  local _, hero = start(t, "rifle")
  take(t, hero, CARBINE)
  hero.vars.ammo = 0
  t:tap(hero, "reload", 2)
  take(t, hero, "pistol")
  t:equal(hero.vars.reserve, 48)
  take(t, hero, "rifle")
  t:equal({ hero.vars.ammo, hero.vars.reserve }, { 30, 70 })
end)

yomp.scenario("dropping and picking up neither makes nor loses shared ammunition", function(t)
  local _, hero = start(t, "unarmed")
  take(t, hero, "rifle")
  take(t, hero, CARBINE)
  hero.vars.reserve = 50
  local carbine, rifle = hero:drop(), hero:drop "rifle"
  hero:pick_up(carbine)
  take(t, hero, CARBINE)
  t:equal(hero.vars.reserve, 0)
  hero:pick_up(rifle)
  t:equal(hero.vars.reserve, 50)
end)

yomp.scenario("the weight of all that is carried counts as load", function(t)
  local world, hero = start(t, "unarmed")
  hero.vars.load = 37
  hero:input { move = { 0, 1 }, sprint = true }
  world:step()
  t:near(hero.speed, 7, 0.001)
  take(t, hero, "rifle")
  take(t, hero, "unarmed")
  t:near(hero.speed, 4.5 * 0.7, 0.001)
  hero:drop "rifle"
  world:step()
  t:near(hero.speed, 7, 0.001)
end)

yomp.scenario("with no room for another weapon, the oldest but the first is dropped", function(t)
  local world, hero = start(t, "unarmed", { character = { extends = "survivor", carry = { weapons = 3 } } })
  for _, weapon in ipairs { "knife", "bow", "rifle" } do
    take(t, hero, weapon)
  end
  t:equal({ hero.weapons, world:items()[1].weapon }, { { "unarmed", "bow", "rifle" }, "knife" })
end)
