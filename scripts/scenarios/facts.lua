-- A script reads the facts that a profile's conditions read.
local yomp = require "yomp"

yomp.scenario("facts follow a fall, and reading them changes nothing", function(t)
  local hero, world = t:spawn { at = { 0, 3, 0 }, pose = false }
  local gravity = 3 * 9.81
  t:wait(hero, 0.25)
  t:equal({ hero.facts.airborne, hero.facts.mode }, { true, "air" })
  t:near(hero.facts.vertical_speed, -gravity * 0.25, 0.001)
  t:wait_until(hero, "landed", 1)
  t:near(hero.facts.impact_speed, math.sqrt(2 * gravity * 3), gravity / 60)

  local before = world:hash()
  for _, fact in ipairs(yomp.fields().facts) do
    t:ok(hero.facts[fact.name] ~= nil, fact.name)
  end
  t:equal(world:hash(), before)
  t:fails(function() return hero.facts.airborn end, "unknown fact 'airborn' (did you mean 'airborne'?)")
  t:fails(function() hero.facts.airborne = true end, "cannot be set")
end)

yomp.scenario("a condition tells a mantle from a climb", function(t)
  local floor = { kind = "box", size = { 20, 1, 20 }, at = { 0, -0.5, 0 } }
  local wall = { kind = "box", size = { 4, 4, 4 }, at = { 0, 2, -3 } }
  local hero = t:spawn { map = { floor, wall }, pose = false }
  hero:input { move = { 0, 1 }, climb = true }
  t:wait_until(hero, "climbing and not mantling", 2)
  t:wait_until(hero, "mantling and not climbing", 2)
  t:equal(hero.mode, "climb")
end)
