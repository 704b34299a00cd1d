-- Asking a rule why it did not happen.
local yomp = require "yomp"
local support = require "weapons_support"

local start = support.start

yomp.scenario("why gives the tick, the place, the condition, each term and the one that fails", function(t)
  local world, hero = start(t, support.fixture "shotgun")
  hero.vars.ammo = 0
  hero:input { aim = true }
  t:tap(hero, "fire")
  t:equal(hero:why "fire", table.concat({
    ("fire did not start at tick %d (%s:15)"):format(world.tick, support.fixture "shotgun"),
    "  aiming and ammo > 0",
    "  aiming = true, ammo = 0  <- fails",
  }, "\n"))
end)

yomp.scenario("why names a cost that cannot be paid", function(t)
  local _, hero = start(t, "unarmed")
  hero.vars.stamina = 5
  t:contains(hero:why "dodge", "its cost is 20 stamina, and stamina = 5  <- fails")
end)

yomp.scenario("why gives what is left of a cooldown", function(t)
  local _, hero = start(t, "unarmed")
  t:tap(hero, "blink", 0.5)
  t:contains(hero:why "blink", "its cooldown has 1.500 s left  <- fails")
end)

yomp.scenario("why names the rival in the slot, and remembers it once it has gone", function(t)
  local world, hero = start(t, "unarmed")
  t:tap(hero, "dodge")
  t:tap(hero, "melee")
  local refused = world.tick
  t:contains(hero:why "heavy_blow", "holds the slot full, in its phase roll, with priority 80 against 30")
  t:contains(hero:why "dodge", "dodge is running")
  t:wait(world, 1)
  t:contains(hero:why "heavy_blow", "it waits for a press of melee")
  t:contains(hero:why "heavy_blow", ("last refused at tick %d: blocked by dodge"):format(refused))
end)

yomp.scenario("why names a phase that is not interruptible, or that locks the button", function(t)
  for told, phase in pairs {
    ["which is not interruptible  <- fails"] = { name = "kneel", seconds = 1, interruptible = false },
    ["which locks the button dodge  <- fails"] = { name = "kneel", seconds = 1, lock = "dodge" },
  } do
    local _, hero = start(t, { actions = { pray = { on = "fire", phases = { phase } } } })
    t:tap(hero, "fire")
    t:contains(hero:why "dodge", told)
  end
end)

yomp.scenario("why names the link of a combo that must come first", function(t)
  local _, hero = start(t, "knife")
  t:contains(hero:why "stab", "it comes after backslash, which is not running  <- fails")
end)

yomp.scenario("why says that a transition leaves another state, or which term fails", function(t)
  local _, hero = start(t, "rifle")
  t:contains(hero:why "hard_landing", "it does not leave this state: state = 'idle'  <- fails")
  t:contains(hero:why "set_off", "moving = false  <- fails")
end)

yomp.scenario("why names the transition that comes first", function(t)
  local function fidget(priority)
    return { from = "idle", to = "idle", when = "grounded", priority = priority }
  end
  local _, hero = start(t, { transitions = { yawn = fidget(1), stretch = fidget(2) } })
  t:contains(hero:why "yawn", "stretch (")
  t:contains(hero:why "yawn", "comes first, with priority 2 against 1  <- fails")
end)

yomp.scenario("why follows a shut gate into the gate that shuts it", function(t)
  local world, hero = start(t, "unarmed")
  hero:input { move = { 0, 1 }, sprint = true }
  world:step()
  t:contains(hero:why "sprint", "sprint is open")
  hero.vars.load = 41
  t:contains(hero:why "sprint", "sprint is shut")
  t:contains(hero:why "sprint", "bearable_load = false  <- fails")
  t:contains(hero:why "sprint", "load = 41, carried_weight = 0")
end)

yomp.scenario("why adds what the engine needs besides a gate", function(t)
  local _, hero = start(t, "knife")
  t:contains(hero:why "aim", "the weapon knife has no aim table  <- fails")
  t:tap(hero, "jump", 0.1)
  t:contains(hero:why "jump", "grounded = false")
  t:tap(hero, "fire")
  t:contains(hero:why "jump", "a running action locks the button jump  <- fails")
end)

yomp.scenario("asking why changes nothing, and a wrong name gets a hint", function(t)
  local gamble = { when = "random < 0.5", phases = { { name = "roll" } } }
  local world, hero = start(t, { actions = { gamble = gamble } })
  local before = world:hash()
  t:equal(hero:why "gamble", hero:why "gamble")
  t:equal(world:hash(), before)
  t:fails(function() hero:why "gambel" end, "did you mean 'gamble'?")
end)

yomp.scenario("why explains a state by the transitions that could lead to it from here", function(t)
  local hero = t:spawn { pose = false }
  t:wait(hero, 0.1)
  local why = hero:why "fall"
  t:ok(why:find "^fall is not the state at tick 6 .-lua:%d+%)\n  state = 'idle'\ndrop did not fire", why)
  t:contains(why, "airborne = false  <- fails")
  t:ok(not why:find "apex", "apex leaves only the jump")
  t:contains(hero:why "land", "it does not leave this state: state = 'idle'  <- fails")
  t:fails(function() hero:why "falll" end, "did you mean 'fall'?")

  hero:teleport { 0, 5, 0 }
  t:wait_until(hero, "state == 'fall'")
  t:wait(hero, 0.25)
  t:ok(hero:why("fall"):find "^fall is the state .-\n  state_time = 0%.2%d+\ndrop has led to this state")
end)

yomp.scenario("a rule comes before a state of its name, and a state may have no way in", function(t)
  local hero = t:spawn { character = { extends = "survivor", states = { dance = {} } }, pose = false }
  t:ok(not hero:why("jump"):find "the state")
  t:contains(hero:why "states.jump", "take_off did not fire")
  t:contains(hero:why "dance", "no transition leads to it  <- fails")
  hero:enter "dance"
  t:contains(hero:why "dance", "a script has asked for it")
end)
