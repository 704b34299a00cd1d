-- The calls on `t`: that each passes when it should, and what it says when it should not.
local in_folder = require("tests.scenarios.scratch_folder").scenario
local scenario = require "yomp.scenario"
local yomp = require "yomp"

local FORWARD = { 0, 1 }

local function expect_failure(t, attempt, ...)
  local message = t:fails(attempt, (...))
  for _, part in ipairs { ... } do
    t:contains(message, part)
  end
end

yomp.scenario("hold lets go and keep does not", { hz = { 30, 144 } }, function(t, case)
  local hero, world = t:spawn { pose = false }
  t:equal(world.hz, case.hz)
  t:hold(hero, { move = FORWARD, sprint = true }, 1)
  t:wait(hero, 0.5)
  t:near(hero.position, { 0, 0, -7 }, "0.1%")
  t:keep(hero, { move = FORWARD }, 1)
  t:wait(world, 1)
  t:near(hero.position.z, -7 - 2 * 4.5, 0.001)
  t:equal(world.tick, 3.5 * case.hz)
  expect_failure(t, function() t:near(106, 100, "5%") end, "wanted 100 +/- 5%, found 106")
end)

yomp.scenario("a wait or a walk gives its time, or fails at its limit with what it found", function(t)
  local wall = { kind = "box", size = { 9, 9, 1 }, at = { 0, 0, -12.5 } }
  local goal = { kind = "marker", name = "goal", at = { 0, 0, -9 } }
  local hero = t:spawn { map = { { kind = "box", size = { 99, 1, 99 }, at = { 0, -0.5, 0 } }, wall, goal } }
  hero:press "jump"
  t:near(t:wait_until(hero, "grounded and stamina < 100"), 2 * 7 / (3 * 9.81), 1 / 60)
  t:between(t:walk_to(hero, "goal"), 8.9 / 4.5, 3)
  t:near(hero.position, goal.at, 0.1)
  expect_failure(t, function() t:walk_to(hero, { 0, 0, -20 }, { limit = 2 }) end, "within 2 s", "-11.")
  local function wait(condition)
    return function() t:wait_until(hero, condition, 0.1) end
  end
  expect_failure(t, wait "health < 50", "wanted health < 50 within 0.1 s", "health = 100")
  expect_failure(t, wait "state == 'fall'", "drop did not fire", "<- fails")
  expect_failure(t, wait "helth < 50", "unknown name 'helth'", "did you mean 'health'?")
  expect_failure(t, wait "groundd", "did you mean 'grounded'?")
  expect_failure(t, wait "health <", "is not Lua")
  expect_failure(t, function() t:wait(hero, -1) end, "a number of seconds from 0 up")
  expect_failure(t, function() t:wait(1) end, "must be a character or a world")
end)

yomp.scenario("a walk has not arrived on another floor, and waits for a lift", function(t)
  local lift = { kind = "box", name = "lift", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } }
  lift.motion = { to = { 0, 5.5, 0 }, seconds = 6, wait = true }
  local hero, world = t:spawn { map = { lift }, pose = false }
  local function walk(target, options)
    return function() t:walk_to(hero, target, options) end
  end
  expect_failure(t, walk({ 0, 6, -1 }, { limit = 1 }), "6.00 m below that")
  expect_failure(t, walk({ 0, -3, -1 }, { limit = 1 }), "3.00 m above that")
  world:thing("lift"):start()
  t:near(t:walk_to(hero, { 0, 6, -1 }), 6 - 1.8, 2 / 60)
  expect_failure(t, walk({ 0, 0, 0 }, 5), "walk_to takes a table of options")
  expect_failure(t, walk({ 0, 0, 0 }, { limt = 5 }), "did you mean 'limit'?")
  expect_failure(t, walk(world:thing "lift"), "for a thing, give its position")
  expect_failure(t, function() t:wait_until(world:thing "lift", "on") end, "not a thing: give its world")
  expect_failure(t, function() t:wait_until(hero, "swiming") end, "did you mean 'swimming'?")
  expect_failure(t, function() hero:why "qqqq" end, "unknown rule 'qqqq': name an action")
end)

yomp.scenario("always and never see every tick, whatever steps it", function(t)
  local hero, world = t:spawn {}
  t:always(hero, "grounded", 0.5)
  local function jump()
    hero:press "jump"
    world:step(60)
  end
  t:never(hero, function() return hero.position.y > 0.84 end, jump)
  -- 7 t - 14.715 t^2 passes 0.5 between the fifth tick and the sixth.
  expect_failure(t, function() t:never(hero, "position.y > 0.5", jump) end, "at tick 96: wanted never")
  expect_failure(t, function() t:always(hero, "grounded", 1) end, "at tick 97:", "grounded = false")
  expect_failure(t, function() t:always(hero, "grounded", 0) end, "no tick passed")
end)

yomp.scenario("events are expected in order, and are still there to read", function(t)
  local hero, world = t:spawn { weapon = "rifle" }
  local other = world:spawn { at = { 5, 0, 0 } }
  other:press "jump"
  t:emits(hero, { "jump", { name = "land", subject = hero.surface } }, function() t:tap(hero, "jump", 1) end)
  t:emits(world, { "land", "land" })
  expect_failure(t, function() t:emits(hero, { "land", "jump" }) end, 'found { "jump", "land" }')
  t:equal(#t:events(other, "jump"), 1)
  t:equal(world:events(), {})
  local function fire() t:tap(hero, "fire", 0.2) end
  t:never_emits(hero, "shot", fire)
  expect_failure(t, function() t:emits(hero, { "shot" }, fire) end, "fire did not start", "aiming = false")
  hero:input { aim = true }
  expect_failure(t, function() t:never_emits(hero, "shot", fire) end, 'wanted no event "shot"')
  t:wait(hero, 1)
  expect_failure(t, function() t:emits(hero, { "shoot" }, fire) end, "did you mean 'shot'?")
end)

yomp.scenario("a misspelt event cannot pass for one that never comes", function(t)
  local world = t:world()
  local hero = world:spawn { weapon = "rifle" }
  for _, who in ipairs { hero, world } do
    expect_failure(t, function() t:never_emits(who, "shoot", 0.1) end, "did you mean 'shot'?")
    expect_failure(t, function() t:never_emits(who, "lnad", 0.1) end, "did you mean 'land'?")
    expect_failure(t, function() t:never_emits(who, { "shot" }, 0.1) end, "the name of one event")
  end
  local loose = { on = "fire", phases = { { name = "go", seconds = 0.1, finish = { emit = "shots" } } } }
  t:never_emits(world:spawn { weapon = { actions = { loose = loose } } }, "shot", 0.1)
end)

in_folder("a hook may emit a name that looks misspelt", function(t, folder)
  folder:write("profiles/weapons/wand.lua", 'return { on_tick = function(c) c.emit "lnad" end }')
  local hero = t:world({ dir = folder:path "." }):spawn { weapon = "wand" }
  expect_failure(t, function() t:never_emits(hero, "lnad", 0.1) end, 'wanted no event "lnad", found one')
end)

yomp.scenario("a wrong sequence of states says why the wanted one did not come", function(t)
  local hero = t:spawn {}
  expect_failure(t, function() t:states(hero, { "idle", "start" }, 0.1) end, "set_off did not fire")
  expect_failure(t, function() t:states(hero, { "idle", "strat" }, 0.1) end, "did you mean 'start'?")
  expect_failure(t, function() t:equal(hero.state, "jump") end, "take_off did not fire", "jumped = false")
  hero:press "jump"
  expect_failure(t, function() t:states(hero, { "idle" }, 1) end, "at tick 7:", 'found { "idle", "jump" }')
end)

yomp.scenario("a rule that should have fired is explained as of its refusal", function(t)
  local hero = t:spawn {}
  t:fires(hero, "blink", function() t:tap(hero, "blink") end)
  t:never_fires(hero, "jump", 0.1)
  t:fires(hero, "take_off", function() t:tap(hero, "jump", 1) end)
  hero.vars.stamina = 0
  local function dodge() t:tap(hero, "dodge", 4) end
  expect_failure(t, function() t:fires(hero, "dodge", dodge) end, "its cost is 20 stamina")
  expect_failure(t, function() t:never_fires(hero, "dodge", dodge) end, "dodge is running")
  expect_failure(t, function() t:fires(hero, "dogde", 1) end, "did you mean 'dodge'?")
end)

yomp.scenario("cases are rows times lists, each a scenario with a name of its own", function(t)
  local seen = {}
  yomp.scenario("s", { { weapon = "rifle", ammo = 30 }, { name = "bare" }, hz = { 30, 60 } }, function(inner)
    local hero, world = inner:spawn { pose = false }
    seen[#seen + 1] = hero.weapon .. world.hz
  end)
  local names = {}
  for index, test in ipairs(scenario.take_declared()) do
    names[index] = scenario.run(test).name
  end
  t:equal(seen, { "rifle30", "rifle60", "unarmed30", "unarmed60" })
  t:equal({ names[1], names[4] }, { "s (ammo = 30, weapon = rifle, hz = 30)", "s (bare, hz = 60)" })
  t:fails(function() yomp.scenario("s", { hz = {} }, print) end, "at least one value")
end)
