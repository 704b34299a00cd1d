-- The shape of a jump, what it costs, and landing.
local feel = require "feel_support"
local yomp = require "yomp"

local G = feel.GRAVITY

-- The highest tick can miss the apex by half a tick's fall.
local APEX = G / 2 * (0.5 / 60) ^ 2 + 1e-4

local function height_of(t, hero)
  hero:input { jump = true }
  return (feel.land(t, hero))
end

yomp.scenario("a jump by speed follows its parabola, and costs 10 stamina", function(t)
  local hero = feel.start(t)
  hero:press "jump"
  local height, seconds = feel.land(t, hero)
  t:near(height, 7 ^ 2 / (2 * G), APEX)
  t:between(seconds, 2 * 7 / G, 2 * 7 / G + 1 / 60)
  t:near(hero.vars.stamina, 90)
end)

yomp.scenario("a jump by height reaches it in any gravity", function(t)
  for _, scale in ipairs { 0.5, 3 } do
    t:near(height_of(t, feel.start(t, { jump = { height = 1.5 }, gravity_scale = scale })), 1.5, APEX)
  end
end)

yomp.scenario("parkour makes a jump faster and cheaper", function(t)
  local hero = feel.start(t)
  hero.vars.parkour = 0.8
  t:near(height_of(t, hero), (7 * (1 + 0.25 * 0.8)) ^ 2 / (2 * G), APEX)
  t:near(hero.vars.stamina, 100 - 10 * (1 - 0.5 * 0.8))
end)

for _, case in ipairs {
  { when = "while crouched", input = { crouch = true }, reason = "condition" },
  { when = "with broken legs", vars = { broken_legs = true }, reason = "condition" },
  { when = "with too little stamina", vars = { stamina = 9.9 }, reason = "cost" },
  { when = "when scaled to zero", modifier = { scale = { jump = { speed = 0 } } }, reason = "zero" },
  { when = "when its height is scaled to zero", jump = { height = 1 },
    modifier = { scale = { jump = { height = 0 } } }, reason = "zero" },
} do
  yomp.scenario(("a jump is refused %s, and costs nothing"):format(case.when), function(t)
    local hero, world = feel.start(t, { jump = case.jump, modifiers = { rooted = case.modifier } })
    for name, value in pairs(case.vars or {}) do
      hero.vars[name] = value
    end
    local stamina = hero.vars.stamina
    hero:press "jump"
    t:keep(hero, case.input or {}, 0.1)
    t:ok(hero.grounded)
    t:equal(hero.vars.stamina, stamina)
    t:equal(t:events(world, "refused")[1].reason, case.reason)
  end)
end

yomp.scenario("letting go early cuts the rest of the rise", function(t)
  local hero = feel.start(t, { jump = { cut = 0.5 } })
  t:keep(hero, { jump = true }, 0.1)
  hero:input { jump = false }
  t:near(feel.land(t, hero), 7 * 0.1 - G * 0.1 ^ 2 / 2 + (0.5 * (7 - G * 0.1)) ^ 2 / (2 * G), APEX)
  t:near(height_of(t, hero), 7 ^ 2 / (2 * G), APEX, "held")
end)

yomp.scenario("gravity can be stronger on the way down alone", function(t)
  local hero, world = feel.start(t, { air = { fall_gravity = 4 } })
  hero:press "jump"
  local height, seconds = feel.land(t, hero)
  t:near(height, 7 ^ 2 / (2 * G), 4 * APEX)
  t:between(seconds, 1.5 * 7 / G, 1.5 * 7 / G + 1 / 60)
  t:near(t:events(world, "land")[1].value, 14, 1e-2)
end)

yomp.scenario("a jump goes along up, or along the ground's normal", function(t)
  local tilt = math.rad(30)
  for along, velocity in pairs { up = { 0, 7, 0 }, normal = { 0, 7 * math.cos(tilt), 7 * math.sin(tilt) } } do
    local profile = { jump = { along = along }, air = { drag = 0 } }
    local hero = feel.start(t, profile, { map = { feel.ramp(30, 20) } })
    t:wait(hero, 0.5)
    t:keep(hero, { jump = true }, 0.1)
    t:near(hero.velocity + { 0, G * 0.1, 0 }, velocity, 1e-3)
  end
end)

yomp.scenario("above its release speed it flies off a crest, and below it follows the ground", function(t)
  for sprint, flies in pairs { [false] = false, [true] = true } do
    local hero, world = feel.start(t, { ground = { release_speed = 6 } }, { map = { feel.ramp(30, 5) } })
    t:wait(hero, 0.5)
    world:events()
    t:keep(hero, { move = feel.FORWARD, sprint = sprint }, 2)
    t:equal(#t:events(world, "land"), flies and 1 or 0)
  end
end)

yomp.scenario("landing reports the speed of impact, which the terminal speed limits", function(t)
  for height, speed in pairs { [5] = math.sqrt(2 * G * 5), [100] = 55 } do
    local hero, world = feel.start(t, {}, { at = { 0, height, 0 } })
    feel.land(t, hero)
    t:near(t:events(world, "land")[1].value, speed, 1e-2)
    t:equal(hero.vars.health, 100)
  end
end)

yomp.scenario("a trigger turns a hard landing into damage and broken legs", function(t)
  local effect = { add = { health = "-5 * (impact_speed - 12)" }, set = { broken_legs = true } }
  local triggers = { hard_landing = { on = "land", when = "impact_speed > 12", effect = effect } }
  for height, damage in pairs { [2] = 0, [5] = 5 * (math.sqrt(2 * G * 5) - 12) } do
    local hero = feel.start(t, { triggers = triggers }, { at = { 0, height, 0 } })
    feel.land(t, hero)
    t:near(hero.vars.health, 100 - damage, 0.05)
    t:equal(hero.vars.broken_legs, damage > 0)
  end
end)
