-- Vars, the modifiers that read them, and what a weapon overrides.
local feel = require "feel_support"
local yomp = require "yomp"

local function jog_speed(t, hero)
  t:keep(hero, { move = feel.FORWARD }, 1 / 60)
  return hero.speed
end

yomp.scenario("a var stays within its range", function(t)
  local hero = feel.start(t, { vars = { heat = { start = 1, min = -2, max = 3 } } })
  t:equal(hero.vars.heat, 1)
  for given, kept in pairs { [9] = 3, [-9] = -2, [0.5] = 0.5 } do
    hero.vars.heat = given
    t:equal(hero.vars.heat, kept)
  end
end)

yomp.scenario("a var can drain, with a pause after each rise", function(t)
  local hero = feel.start(t, { vars = { heat = { max = 10, regen = -2, regen_delay = 0.5 } } })
  hero.vars.heat = 6
  t:wait(hero, 2)
  t:near(hero.vars.heat, 6 - 2 * 1.5)
  t:wait(hero, 2)
  t:equal(hero.vars.heat, 0)
end)

yomp.scenario("exercise speeds a survivor up, and an unbearable load slows it", function(t)
  local hero = feel.start(t)
  hero.vars.exercise = 0.5
  t:near(jog_speed(t, hero), 4.5 * 1.1, 1e-5)
  hero.vars.load = 41
  t:near(jog_speed(t, hero), 4.5 * 1.1 * 0.7, 1e-5)
  hero.vars.exercise, hero.vars.load = 0, 0
  t:near(jog_speed(t, hero), 4.5, 1e-5)
end)

yomp.scenario("a timed modifier lasts its time, and applying it again restarts it", function(t)
  local hero = feel.start(t, { modifiers = { haste = { seconds = 1, scale = { speed = 2 } } } })
  hero:apply "haste"
  t:keep(hero, { move = feel.FORWARD }, 0.5)
  hero:apply "haste"
  t:wait(hero, 2)
  t:near(hero.position.z, -(9 * 1.5 + 4.5), 1e-3)
end)

yomp.scenario("modifiers add first and scale second, whatever their names and order", function(t)
  for _, names in ipairs { { "a", "b", "c" }, { "c", "b", "a" } } do
    local hero = feel.start(t, {
      modifiers = {
        [names[1]] = { scale = { speed = { jog = 2 } } },
        [names[2]] = { add = { speed = { jog = 1.5 } }, scale = { speed = 0.25 } },
        [names[3]] = { add = { speed = { jog = 2 } } },
      },
    })
    t:near(jog_speed(t, hero), (4.5 + 1.5 + 2) * 2 * 0.25)
  end
end)

yomp.scenario("a modified field stays within its range", function(t)
  t:equal(jog_speed(t, feel.start(t, { modifiers = { glue = { add = { speed = -100 } } } })), 0)
end)

yomp.scenario("a modifier can change any number, even the body's height", function(t)
  local shrunk = { when = "load > 10", scale = { body = { height = 0.5 } } }
  local hero = feel.start(t, { modifiers = { shrunk = shrunk } })
  for load, height in pairs { [20] = 0.9, [0] = 1.8 } do
    hero.vars.load = load
    t:wait(hero, 0.1)
    t:near(hero.height, height)
  end
end)

yomp.scenario("a weapon overrides speeds gait by gait, with a speed or a scale", function(t)
  local hero = feel.start(t, "soldier", { weapon = { speed = { jog = 3, sprint = { scale = 0.5 } } } })
  for gait, speed in pairs { walk = 1.7, jog = 3, sprint = 6.3 * 0.5 } do
    t:keep(hero, { move = feel.FORWARD, walk = gait == "walk", sprint = gait == "sprint" }, 1)
    t:near(hero.speed, speed, 1e-5, gait)
  end
end)

yomp.scenario("a weapon overrides the ground model and the jump, while it is in hand", function(t)
  local hero = feel.start(t, {}, {
    weapon = { ground = { model = "accelerate", acceleration = 6 }, jump = { height = 0.3 } },
  })
  t:near(jog_speed(t, hero), 6 / 60)
  hero:press "jump"
  t:near(feel.land(t, hero), 0.3, 2e-3)
  hero:equip "unarmed"
  t:keep(hero, { move = feel.STILL }, 1)
  t:near(jog_speed(t, hero), 4.5)
end)
