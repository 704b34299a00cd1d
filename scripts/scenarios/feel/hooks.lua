-- Lua functions in a profile, and the guards that keep them safe for rollback.
local feel = require "feel_support"
local yomp = require "yomp"

-- A survivor with a var named `count`. Line 1 of the file is `prelude`, and line 3 is `fields`.
local function start(t, fields, prelude, threads)
  local text = '%s\nreturn { extends = "survivor", vars = { count = {} },\n%s }'
  return feel.start_file(t, text:format(prelude or "", fields), threads)
end

yomp.scenario("on_tick reads the character and writes its vars", function(t)
  local hero = start(t, "on_tick = function(c, dt) if c.held.walk then c.vars.count = c.count + dt end end")
  t:keep(hero, { walk = true }, 0.5)
  t:keep(hero, { walk = false }, 0.5)
  t:near(hero.vars.count, 0.5)
end)

yomp.scenario("on_tick can set the velocity and emit an event", function(t)
  local hero, world = start(t, [[on_tick = function(c)
    if c.pressed.use then c.velocity = { 0, 10, 0 } c:emit "launched" end
  end]])
  hero:press "use"
  t:near(feel.land(t, hero), 10 ^ 2 / (2 * feel.GRAVITY), 2e-3)
  t:equal(#t:events(world, "launched"), 1)
end)

yomp.scenario("on_event hears each of the character's events", function(t)
  local hero = start(t, [[on_event = function(c, name)
    if name == "land" then c.count = c.impact_speed end
  end]])
  hero:press "jump"
  feel.land(t, hero)
  t:near(hero.vars.count, 7, 1e-2)
end)

yomp.scenario("a function can be a condition, and may read constants from outside itself", function(t)
  local gates = "gates = { sprint = function(c) return c.count >= LEAST[c.stance] end }"
  local hero = start(t, gates, "local LEAST = { stand = 2 }")
  t:keep(hero, { move = feel.FORWARD, sprint = true }, 0.1)
  t:equal(hero.gait, "jog")
  hero.vars.count = 2
  t:wait(hero, 0.1)
  t:equal(hero.gait, "sprint")
end)

for state, prelude in pairs { ["global 'ticks'"] = "", ["upvalue 'ticks'"] = "local ticks = 0" } do
  yomp.scenario(("a hook that keeps state in the %s is refused as it loads"):format(state), function(t)
    local message = t:fails(function() start(t, "on_tick = function() ticks = 1 end", prelude) end, state)
    t:contains(message, "hooked.lua:3:")
  end)
end

for _, case in ipairs {
  { does = "changes a captured table", body = "seen.ticks = 1", says = "table 'seen'" },
  { does = "changes a table inside one", body = "seen.list[1] = 1", says = "table 'seen'" },
  { does = "inserts into a captured table", body = "table.insert(seen.list, 1)", says = "table 'seen'" },
  { does = "sorts a captured table", body = "table.sort(seen.list)", says = "table 'seen'" },
  { does = "keeps state in a library", body = "math.ticks = 1", says = "table 'math'" },
  { does = "uses math.random", body = "c.count = math.random()", says = "c.random" },
  { does = "has captured math.random", body = "c.count = roll()", says = "c.random" },
  { does = "misspells a name", body = "c.count = c.stamna", says = "did you mean 'stamina'" },
  { does = "writes what is not a var", body = "c.grounded = false", says = "'grounded'" },
} do
  yomp.scenario(("a hook that %s is reported, with its line"):format(case.does), function(t)
    local prelude = "local seen, roll = { list = {} }, math.random"
    local _, world = start(t, ("on_tick = function(c) %s end"):format(case.body), prelude)
    world:step(3)
    local failures = t:events(world, "hook_failed")
    t:equal(#failures, 1)
    t:contains(failures[1].detail, case.says)
    t:contains(failures[1].detail, "hooked.lua:3:")
  end)
end

yomp.scenario("a hook may change a table that it has just made", function(t)
  local hero, world = start(t, [[on_tick = function(c)
    local list = { 3, 9 }
    table.insert(list, 5)
    table.sort(list)
    c.count = table.remove(list, 2)
  end]])
  world:step()
  t:equal(hero.vars.count, 5)
end)

yomp.scenario("a condition may only read", function(t)
  local hero, world = start(t, "gates = { sprint = function(c) c.count = 1 return true end }")
  t:keep(hero, { move = feel.FORWARD, sprint = true }, 0.1)
  t:equal({ hero.gait, hero.vars.count }, { "jog", 0 })
  t:contains(t:events(world, "hook_failed")[1].detail, "may only read")
end)

-- Two characters count ticks, until the first of them gets to 10 and loops.
local function run_into_a_loop(t, threads)
  local hook = "on_tick = function(c) while c.count == 10 do end c.count = c.count + 1 end"
  local first, world = start(t, hook, nil, threads)
  local second = world:spawn { character = "hooked", at = { 5, 0, 0 } }
  second.vars.count = 100
  t:keep(first, { move = feel.FORWARD }, 5 / 60)
  local before = world:snapshot()
  world:step(55)
  return { world = world, first = first, second = second, before = before }
end

for threads, how in ipairs { "one thread", "two threads" } do
  yomp.scenario(("a looping hook is switched off as part of the state, on %s"):format(how), function(t)
    local run = run_into_a_loop(t, threads)
    local world, hash, after = run.world, run.world:hash(), run.world:snapshot()
    local failures = t:events(world, "hook_failed")
    t:equal({ #failures, failures[1].tick }, { 1, 11 })
    t:contains(failures[1].detail, "hooked.lua:3:")
    t:equal({ run.first.vars.count, run.second.vars.count }, { 10, 111 }, "off from the next tick")
    t:near(run.first.position.z, -4.5, 1e-4, "the world goes on")

    world:restore(run.before)
    world:step()
    t:equal(run.first.vars.count, 6, "on again before the fault")
    world:restore(after)
    world:step()
    t:equal(run.second.vars.count, 111, "still off after it")
    world:restore(run.before)
    world:step(55)
    t:equal(world:hash(), hash)
  end)
end

yomp.scenario("a failed hook leaves the same state on any number of threads", function(t)
  t:equal(run_into_a_loop(t, 2).world:hash(), run_into_a_loop(t, 1).world:hash())
end)
