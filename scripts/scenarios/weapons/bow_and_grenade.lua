-- The weapons that are held and let go.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

local function hold(t, hero, button, seconds)
  hero:input { [button] = true }
  t:wait(hero.world, seconds)
  hero:input { [button] = false }
  hero.world:step()
end

yomp.scenario("an arrow flies faster the longer the bow is drawn, up to 0.8 s", function(t)
  for seconds, speed in pairs { [0.2] = 30, [0.4] = 40, [5] = 60 } do
    local world, hero = start(t, "bow")
    hold(t, hero, "fire", seconds)
    t:near(world:projectiles()[1].velocity:length(), speed, 0.01)
    t:equal(hero.vars.ammo, 19)
  end
end)

yomp.scenario("a full draw does 60", function(t)
  local world, hero = start(t, "bow")
  local victim = support.target(world, 5)
  hero:look_at(victim)
  hold(t, hero, "fire", 1)
  t:wait(world, 0.5)
  t:equal(victim.vars.health, 40)
end)

yomp.scenario("a drawn bow is eased off with reload, and keeps its arrow", function(t)
  local world, hero = start(t, "bow")
  hero:input { fire = true }
  t:wait(world, 1)
  t:equal(doing(hero), "fire.hold")
  t:tap(hero, "reload")
  hold(t, hero, "fire", 1)
  t:equal({ hero.vars.ammo, #world:projectiles(), doing(hero) }, { 20, 0 })
end)

yomp.scenario("a grenade is thrown harder the longer it is held, up to a second", function(t)
  for seconds, speed in pairs { [0.5] = 14, [2] = 20 } do
    local world, hero = start(t, "grenade")
    hold(t, hero, "throw", seconds)
    t:near(world:projectiles()[1].velocity:length(), speed, 0.01)
    t:equal(hero.vars.ammo, 2)
  end
end)

yomp.scenario("a grenade's fuse burns for 3 s from the press, in the hand or out of it", function(t)
  for _, seconds in ipairs { 0.5, 2, 4 } do
    local world, hero = start(t, "grenade")
    local pressed = world.tick + 1
    hold(t, hero, "fire", seconds)
    t:wait(world, math.max(3.1 - seconds, 0))
    local blasts = t:events(world, "blast")
    t:equal(#blasts, 1)
    t:near(blasts[1].tick - pressed, 180, 1)
    t:equal(hero.vars.health == 0, seconds > 3)
  end
end)

yomp.scenario("a grenade whose thrower is interrupted falls, and comes to rest on the floor", function(t)
  local world, hero = start(t, "grenade")
  hero:input { fire = true }
  t:wait(world, 0.5)
  hero:hurt(1)
  t:wait(world, 2.4)
  t:near(world:projectiles()[1].position, { 0.15, 0, -0.5 }, 0.03)
  t:equal(hero.vars.ammo, 2)
end)
