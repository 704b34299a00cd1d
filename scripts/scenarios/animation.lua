-- The animation state machine.
local yomp = require "yomp"

local function with_transitions(transitions) return { extends = "unarmed", transitions = transitions } end

yomp.scenario("a run starts, moves, stops and comes to rest", function(t)
  local hero = t:spawn {}
  hero:input { move = { 0, 1 } }
  t:states(hero, { "idle", "start", "move" }, 1)
  hero:input { move = { 0, 0 } }
  t:states(hero, { "move", "stop", "idle" }, 1)
end)

yomp.scenario("a jump rises, falls and lands", function(t)
  local hero = t:spawn {}
  hero:press "jump"
  t:states(hero, { "idle", "jump", "fall", "land", "idle" }, 1.5)
end)

yomp.scenario("a state's weight rises evenly over the transition's blend time", function(t)
  local world = t:world {}
  local hero =
    world:spawn { weapon = with_transitions { spin = { from = "idle", to = "land", blend = 0.2 } } }
  world:step(1)
  t:equal(hero.state, "land")
  world:step(3)
  t:near(hero.state_time, 0.05)
  t:near(hero.weights.land, 0.25, 1e-5)
  t:near(hero.weights.idle, 0.75, 1e-5)
  world:step(9)
  t:equal(hero.weights.land, 1)
end)

yomp.scenario("weights sum to 1 and never jump, however the input flickers", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  local before = hero.weights
  math.randomseed(3)
  for _ = 1, 600 do
    hero:input { move = { 0, math.random(0, 1) }, jump = math.random() < 0.02 }
    world:step(1)
    local sum = 0
    for state, weight in pairs(hero.weights) do
      sum = sum + weight
      t:near(weight, before[state], 1 / 60 / 0.06 + 1e-5, state)
    end
    t:near(sum, 1, 1e-5)
    before = hero.weights
  end
end)

yomp.scenario("transitions are tried by priority, then by name", function(t)
  local world = t:world {}
  local function first_of(transitions)
    local hero = world:spawn { weapon = with_transitions(transitions), collide = false }
    world:step(1)
    return hero.state
  end
  t:equal(first_of { a = { from = "idle", to = "stop" }, b = { from = "idle", to = "land" } }, "stop")
  t:equal(
    first_of { a = { from = "idle", to = "stop" }, b = { from = "idle", to = "land", priority = 1 } },
    "land"
  )
end)

yomp.scenario("a script can ask for a state", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:enter "land"
  t:states(hero, { "idle", "land", "idle" }, 0.5)
  t:fails(function() hero:enter "lnad" end, "did you mean 'land'")
end)

yomp.scenario("equipping swaps the layer and leaves the base graph running", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:input { move = { 0, 1 } }
  world:step(30)
  t:equal(hero.layer, "unarmed")
  local since = world.time - hero.state_time
  hero:equip "rifle"
  t:states(hero, { "move" }, 1)
  t:near(world.time - hero.state_time, since)
  t:equal(hero.layer, "rifle")
  t:near(hero.speed, 4.5 * 0.9, 1e-5)
end)
