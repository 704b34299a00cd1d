-- What starts an action: cues, conditions, costs, cooldowns and slots.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

---A weapon whose one action takes 0.25 s, and counts its starts.
local function counter(action)
  action.phases = { { name = "work", seconds = 0.25, enter = { add = { starts = 1 } } } }
  return { vars = { starts = {}, mana = { start = 25 } }, actions = { cast = action } }
end

yomp.scenario("a press starts an action once, however long the button stays down", function(t)
  local world, hero = start(t, counter { on = "fire" })
  hero:input { fire = true }
  t:wait(world, 1)
  t:equal(hero.vars.starts, 1)
end)

yomp.scenario("a hold starts it again each time it ends", function(t)
  local world, hero = start(t, counter { on = { hold = "fire" } })
  hero:input { fire = true }
  t:wait(world, 1)
  hero:input { fire = false }
  t:wait(world, 1)
  t:equal(hero.vars.starts, 4)
end)

yomp.scenario("a release starts it as the button comes up", function(t)
  local world, hero = start(t, counter { on = { release = "fire" } })
  hero:input { fire = true }
  t:wait(world, 1)
  t:equal(hero.vars.starts, 0)
  hero:input { fire = false }
  world:step()
  t:equal(hero.vars.starts, 1)
end)

yomp.scenario("an event of the engine starts it on the same tick", function(t)
  local _, hero = start(t, counter { on = { event = "jump" } })
  t:tap(hero, "jump")
  t:equal(doing(hero), "cast.work")
end)

yomp.scenario("an event that the game sends starts it once", function(t)
  local world, hero = start(t, counter { on = { event = "alarm" } })
  hero:send "alarm"
  t:wait(world, 1)
  t:equal(hero.vars.starts, 1)
end)

yomp.scenario("with no cue, it starts whenever its condition holds", function(t)
  local world, hero = start(t, counter { when = "stance == 'crouch' and starts < 2" })
  t:wait(world, 1)
  t:equal(hero.vars.starts, 0)
  hero:input { crouch = true }
  t:wait(world, 1)
  t:equal(hero.vars.starts, 2)
end)

yomp.scenario("a profile may declare a button", function(t)
  local weapon = counter { on = "wand" }
  weapon.buttons = { wand = true }
  local _, hero = start(t, weapon)
  t:tap(hero, "wand")
  t:equal(hero.vars.starts, 1)
end)

yomp.scenario("a cost is spent at the start, and never in part", function(t)
  local _, hero = start(t, counter { on = "fire", cost = { mana = 10 } })
  t:tap(hero, "fire")
  t:equal(hero.vars.mana, 15)
  for _ = 1, 4 do
    t:tap(hero, "fire", 0.5)
  end
  t:equal({ hero.vars.starts, hero.vars.mana }, { 2, 5 })
end)

yomp.scenario("a cooldown runs from one start to the next, at any tick rate", function(t)
  for _, hz in ipairs(support.RATES) do
    local world, hero = start(t, counter { on = { hold = "fire" }, cooldown = 0.7 }, { hz = hz })
    hero:input { fire = true }
    t:wait(world, 20)
    t:equal(hero.vars.starts, math.ceil(20 / 0.7), hz .. " Hz")
  end
end)

local function three_slots()
  local function lasting(button, slot, priority)
    return { on = button, slot = slot, priority = priority, phases = { { name = "work", seconds = 1 } } }
  end
  local wave, kneel = lasting("fire", "upper", 1), lasting("melee", "full", 2)
  local shout = lasting("throw", "voice")
  return { slots = { voice = true }, actions = { wave = wave, kneel = kneel, shout = shout } }
end

yomp.scenario("an action in the upper slot lies over running legs", function(t)
  local _, hero = start(t, three_slots())
  hero:input { move = { 0, 1 } }
  t:tap(hero, "fire", 0.5)
  t:equal({ doing(hero), hero.state }, { "wave.work", "move" })
  t:near(hero.position.z, -4.5 * 0.5, 0.001)
end)

yomp.scenario("the full slot claims the upper one too, but not a declared one", function(t)
  local _, hero = start(t, three_slots())
  t:tap(hero, "fire")
  t:tap(hero, "throw")
  t:equal({ doing(hero, "upper"), doing(hero, "voice") }, { "wave.work", "shout.work" })
  t:tap(hero, "melee")
  t:tap(hero, "fire")
  t:equal(doing(hero, "upper"), nil)
  t:equal({ doing(hero, "full"), doing(hero, "voice") }, { "kneel.work", "shout.work" })
end)
