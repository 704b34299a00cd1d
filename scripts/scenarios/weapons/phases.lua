-- What phases do: last, wait, repeat, change vars, modify, lock and tag.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

local function with_phases(phases)
  local vars = { a = { start = 1 }, b = { start = 2 } }
  return { vars = vars, actions = { act = { on = "fire", phases = phases } } }
end

yomp.scenario("phases run in order, each for its seconds, which may be an expression", function(t)
  local one, two = { name = "one", seconds = 0.5 }, { name = "two", seconds = "b / 2" }
  local world, hero = start(t, with_phases { one, two })
  hero:press "fire"
  for tick = 1, 90 do
    world:step()
    t:equal(doing(hero), tick < 30 and "act.one" or tick < 90 and "act.two" or nil)
  end
end)

yomp.scenario("a phase whose condition fails is skipped", function(t)
  local one, two = { name = "one", seconds = 1, when = "a > b" }, { name = "two", seconds = 1 }
  local _, hero = start(t, with_phases { one, two })
  t:tap(hero, "fire")
  t:equal(doing(hero), "act.two")
end)

yomp.scenario("a phase waits while its condition holds", function(t)
  local charge = { name = "charge", wait_while = "held.fire", finish = { set = { a = "phase_time" } } }
  local world, hero = start(t, with_phases { charge })
  hero:input { fire = true }
  t:wait(world, 1.5)
  t:equal(doing(hero), "act.charge")
  hero:input { fire = false }
  world:step()
  t:equal(doing(hero), nil)
  t:near(hero.vars.a, 1.5)
end)

yomp.scenario("a phase repeats while its condition holds", function(t)
  local beat = { name = "beat", seconds = 0.1, repeat_while = "repeats < 3", finish = { emit = "beat" } }
  local world, hero = start(t, with_phases { beat })
  local pressed = world.tick
  t:tap(hero, "fire", 1)
  local ticks = {}
  for index, event in ipairs(t:events(world, "beat")) do
    ticks[index] = event.tick - pressed
  end
  t:equal(ticks, { 6, 12, 18 })
end)

yomp.scenario("every expression of an effect sees the values from before it", function(t)
  local _, hero = start(t, with_phases { { name = "swap", enter = { set = { a = "b", b = "a" } } } })
  t:tap(hero, "fire")
  t:equal({ hero.vars.a, hero.vars.b }, { 2, 1 })
end)

yomp.scenario("leftover time carries over, so a rate of fire is the same from 12.5 to 300 Hz", function(t)
  local function gun(again)
    local shot = { name = "shot", seconds = 0.03, enter = { add = { a = 1 } }, repeat_while = again }
    return with_phases { shot }
  end
  local by_repeating, by_restarting = gun "held.fire", gun()
  by_restarting.actions.act.on = { hold = "fire" }
  for _, weapon in ipairs { by_repeating, by_restarting } do
    for _, hz in ipairs(support.RATES) do
      local world, hero = start(t, weapon, { hz = hz })
      hero:input { fire = true }
      t:wait(world, 10)
      t:equal(hero.vars.a - 1, math.ceil(10 / 0.03), hz .. " Hz")
    end
  end
end)

yomp.scenario("a phase's modifier lasts as long as the phase", function(t)
  local slow = { name = "slow", seconds = 1, modifier = { scale = { speed = 0.2 } } }
  local world, hero = start(t, with_phases { slow })
  hero:input { move = { 0, 1 } }
  t:tap(hero, "fire", 1)
  t:near(hero.speed, 4.5 * 0.2, 0.001)
  world:step()
  t:near(hero.speed, 4.5, 0.001)
end)

yomp.scenario("a lock ignores moving, turning and buttons until the phase ends", function(t)
  local root = { name = "root", seconds = 1, lock = { "move", "turn", "jump" } }
  local world, hero = start(t, with_phases { root })
  t:tap(hero, "fire")
  hero:input { move = { 0, 1 }, yaw = 90 }
  t:tap(hero, "jump", 0.5)
  t:near(hero.position, { 0, 0, 0 }, 0.02)
  t:equal(hero.facing, 0)
  t:wait(world, 1)
  t:near(hero.velocity, { -4.5, 0, 0 }, 0.001)
  t:near(hero.facing, 90, 0.001)
end)

yomp.scenario("a tag is true in conditions while its phase lasts", function(t)
  local weapon = with_phases { { name = "glow", seconds = 0.5, tags = "glowing" } }
  weapon.modifiers = { haste = { when = "glowing", scale = { speed = 2 } } }
  local world, hero = start(t, weapon)
  hero:input { move = { 0, 1 } }
  t:tap(hero, "fire", 0.25)
  t:equal(hero.tags, { glowing = true })
  t:near(hero.speed, 9, 0.001)
  t:wait(world, 0.5)
  t:equal(hero.tags, {})
  t:near(hero.speed, 4.5, 0.001)
end)

yomp.scenario("a phase that repeats in no time does not hang the tick", function(t)
  local spin = { name = "spin", repeat_while = true, finish = { add = { a = 1 } } }
  local _, hero = start(t, with_phases { spin })
  t:tap(hero, "fire", 1)
  t:equal(hero.vars.a, 1 + 60)
end)
