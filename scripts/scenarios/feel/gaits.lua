-- Walking, jogging and sprinting, and what a sprint needs.
local feel = require "feel_support"
local yomp = require "yomp"

local SPRINT = { move = feel.FORWARD, sprint = true }

yomp.scenario("each gait has its speed, and a stick scales it", function(t)
  for gait, speed in pairs { walk = 2, jog = 4.5, sprint = 7 } do
    for _, push in ipairs { 1, 0.3 } do
      local hero = feel.start(t)
      t:keep(hero, { move = { 0, push }, walk = gait == "walk", sprint = gait == "sprint" }, 1)
      t:equal(hero.gait, gait)
      t:near(hero.position.z, -speed * push, 1e-4)
    end
  end
end)

yomp.scenario("two keys at once are no faster than one", function(t)
  local hero = feel.start(t)
  t:keep(hero, { move = { 1, 1 } }, 1)
  t:near(hero.position, { 4.5 / math.sqrt(2), 0, -4.5 / math.sqrt(2) }, 1e-3)
end)

yomp.scenario("backward and sideways have their own scales, which blend on a diagonal", function(t)
  for move, scale in pairs { [{ 0, 1 }] = 1, [{ 0, -1 }] = 0.5, [{ -1, 0 }] = 0.8, [{ 1, -1 }] = 0.65 } do
    local hero = feel.start(t, { strafe = { backward = 0.5, sideways = 0.8 }, turn = { toward = "view" } })
    t:keep(hero, { move = move }, 0.1)
    t:near(hero.speed, 4.5 * scale, 1e-4)
  end
end)

for _, gate in ipairs {
  { needs = "movement", input = { move = feel.STILL }, mended = { move = feel.FORWARD } },
  { needs = "a standing stance", input = { crouch = true }, mended = { crouch = false } },
  { needs = "a lowered weapon", input = { aim = true }, mended = { aim = false } },
  { needs = "stamina", var = "stamina", bad = 0, good = 20 },
  { needs = "sound legs", var = "broken_legs", bad = true, good = false },
  { needs = "a bearable load", var = "load", bad = 36.5, good = 36 }, -- the rifle weighs 3.6 kg
} do
  yomp.scenario(("a sprint needs %s, and resumes by itself"):format(gate.needs), function(t)
    local hero = feel.start(t, {}, { weapon = "rifle" })
    t:keep(hero, SPRINT, 0.1)
    t:equal(hero.gait, "sprint")
    if gate.var then hero.vars[gate.var] = gate.bad end
    t:keep(hero, gate.input or {}, 0.1)
    t:equal(hero.gait, "jog")
    if gate.var then hero.vars[gate.var] = gate.good end
    t:keep(hero, gate.mended or {}, 0.1)
    t:equal(hero.gait, "sprint")
  end)
end

yomp.scenario("a sprint needs a weapon that allows it, and resumes once that is put away", function(t)
  local hero = feel.start(t, {}, { weapon = { gates = { weapon_allows_sprint = "false" } } })
  t:keep(hero, SPRINT, 0.5)
  t:equal(hero.gait, "jog")
  t:contains(hero:why "sprint", "weapon_allows_sprint = false")
  hero:equip "unarmed"
  t:wait(hero, 0.5)
  t:equal(hero.gait, "sprint")
end)

yomp.scenario("the gates are the profile's, so another may sprint with broken legs", function(t)
  local hero = feel.start(t, { gates = { sprint = "has_input" } })
  hero.vars.broken_legs = true
  t:keep(hero, SPRINT, 1)
  t:near(hero.position.z, -7, 1e-4)
end)

yomp.scenario("stamina falls by 10 a second, and after a second's pause returns at 15", function(t)
  local hero = feel.start(t)
  t:keep(hero, SPRINT, 4)
  t:near(hero.vars.stamina, 60)
  t:keep(hero, { sprint = false }, 1)
  t:near(hero.vars.stamina, 60)
  t:wait(hero, 2)
  t:near(hero.vars.stamina, 90)
  t:wait(hero, 1)
  t:equal(hero.vars.stamina, 100)
end)

yomp.scenario("a held sprint rests until it has 20 stamina, so it never flickers", function(t)
  local hero = feel.start(t)
  t:keep(hero, SPRINT, 1 / 60)
  local rest = 1 + 20 / 15
  for _, seconds in ipairs { 100 / 10, rest, 20 / 10, rest, 20 / 10 } do
    local gait = hero.gait
    t:near(t:wait_until(hero, function() return hero.gait ~= gait end), seconds, 1.01 / 60, gait)
  end
end)
