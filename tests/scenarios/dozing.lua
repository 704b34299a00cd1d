-- A character at rest skips its step. A restore wakes everyone, so a twin world that is restored before every
-- tick shows what the skipped steps would have done.

local yomp = require "yomp"

local FLOOR = { kind = "box", size = { 60, 1, 60 }, at = { 0, -0.5, 0 } }

---`disturb` is called once the character has been still for a second.
local function case(name, setup, disturb)
  yomp.scenario("resting changes nothing: " .. name, function(t)
    local worlds, heroes, others = {}, {}, {}
    for index = 1, 2 do
      local profile = { extends = "survivor", rig = false, triggers = setup.triggers, vars = { mood = {} } }
      worlds[index] = yomp.world { map = { FLOOR, setup.thing } }
      heroes[index] = worlds[index]:spawn { character = profile, pose = false }
      others[index] = worlds[index]:spawn { character = profile, at = { 0, 0, 3 }, pose = false }
    end
    local resting
    for tick = 1, 200 do
      worlds[2]:restore(worlds[2]:snapshot())
      if tick == 60 then resting = heroes[1].position + yomp.vector(heroes[1].vars.mood, 0, 0) end
      for index, world in ipairs(worlds) do
        if tick == 60 and disturb then disturb(heroes[index], others[index], world) end
        world:step(1)
      end
      t:equal(worlds[1]:hash(), worlds[2]:hash(), "tick " .. tick)
    end
    local moved = (heroes[1].position + yomp.vector(heroes[1].vars.mood, 0, 0) - resting):length()
    t:equal(moved > 0, true, "the case must move it, or change its mood")
  end)
end

local function cheered(when)
  return { triggers = { cheer = { when = when, effect = { set = { mood = 1 } } } } }
end

case("input", {}, function(hero) hero:input { move = { 1, 0 } } end)
case("a press", {}, function(hero) hero:press "dodge" end)
case("a held button", cheered "held.walk", function(hero) hero:input { walk = true } end)
case("a push", {}, function(hero) hero:push { 3, 3, 0 } end)
case(
  "a var that regenerates",
  cheered "stamina > 60 and stamina < 61",
  function(hero) hero.vars.stamina = 55 end
)
case("a state asked for", cheered "state == 'land'", function(hero) hero:enter "land" end)
case("a blow", cheered "health < 100", function(hero) hero:hurt(5) end)
case("the time", cheered "time > 2")
case("the time in a state", cheered "state_time > 2")
case("someone put on top of it", {}, function(_, other) other:teleport { 0.2, 0, 0 } end)
case("a wall that comes by", {
  thing = { kind = "box", size = { 1, 2, 2 }, at = { 9, 1, 0 }, motion = { to = { -6, 1, 0 }, seconds = 3 } },
})
