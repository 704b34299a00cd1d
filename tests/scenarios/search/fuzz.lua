-- `yomp fuzz` and the interrupt sweep, against planted faults.
local fuzz = require "yomp.fuzz"
local inputs = require "yomp.search.inputs"
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

-- The rounds go in, and only later leave the reserve.
local LEAKY = [[return {
  extends = "rifle",
  vars = { owed = { max = 30 } },
  actions = {
    reload = {
      on = "reload", priority = 10, when = "ammo < 30 and reserve >= 30",
      phases = {
        { name = "insert", seconds = 0.6, finish = { set = { owed = "30 - ammo", ammo = 30 } } },
        { name = "ready", seconds = 0.4, finish = { add = { reserve = "-owed" } } },
      },
    },
  },
}]]

local function weapon_with(actions, rest)
  rest = rest or {}
  rest.extends, rest.actions = "unarmed", actions
  return rest
end

local function first_failure(t, options)
  local report = fuzz.search(options, 1)
  t:equal(report.problems, {})
  return report.failures[1] or t:fail "fuzz found nothing"
end

scratch.scenario("a reload that duplicates ammunition is found, shrunk and written down", function(t, folder)
  folder:weapon("leaky", LEAKY)
  local status, output = folder:yomp "fuzz flat --character survivor --runs 50 --ticks 300"
  t:equal(status, 1)
  t:contains(output, "when reload was interrupted")
  local path = output:match "wrote (%S+)"
  t:between(select(2, folder:read(path):gsub('{ %d+, "', "")), 4, 9, "aim, fire, reload and an interruption")
  local failed, _, errors = folder:yomp("test " .. path)
  t:equal(failed, 1)
  t:contains(errors, "'ammunition' is broken")
  folder:weapon("leaky", 'return { extends = "rifle" }')
  t:equal((folder:yomp("test " .. path)), 0)
end)

yomp.scenario("the sweep finds that reload too, on the first tick after the rounds go in", function(t)
  local message = t:fails(
    function() t:sweep_interrupts { weapon = load(LEAKY)() } end,
    "went from 118 to 120"
  )
  t:contains(message, "on tick 12 of reload") -- 0.6 s at 20 Hz
end)

yomp.scenario(
  "the sweep finds a var that an interruption leaves set, and names what it cannot start",
  function(t)
    local phase =
      { name = "heave", seconds = 0.2, enter = { set = { busy = 1 } }, finish = { set = { busy = 0 } } }
    local weapon = weapon_with({
      heave = { on = "throw", phases = { phase } },
      never = { on = "throw", when = "busy > 5", phases = { phase } },
    }, { vars = { busy = {} }, modifiers = { slow = { when = "busy > 0", scale = { speed = 0.5 } } } })
    t:fails(function() t:sweep_interrupts { weapon = weapon } end, "of heave: it is left with speed 2.250")
    weapon.actions.heave.interrupted = { set = { busy = 0 } }
    t:equal(t:sweep_interrupts({ weapon = weapon, hz = 12.5 }).unstarted, { "never" })
  end
)

yomp.scenario("a reserve of magazines is not taken for duplicated ammunition", function(t)
  local swap = { name = "swap", seconds = 0.1, finish = { set = { ammo = 30 }, add = { reserve = -1 } } }
  local reload = { on = "reload", priority = 10, phases = { swap, { name = "ready", seconds = 1 } } }
  local played = { { 0, "input", { aim = true } }, { 1, "press", "fire" }, { 20, "press", "fire" } }
  played[4], played[5] = { 40, "press", "reload" }, { 60, "press", "dodge" }
  t:fuzz { weapon = { extends = "rifle", actions = { reload = reload } }, inputs = played, ticks = 120 }
end)

yomp.scenario("a slot that is held for ever shrinks to the one press", function(t)
  local pray = { on = "throw", priority = 2000, phases = { { name = "kneel", wait_while = "health > -1" } } }
  local failure = first_failure(t, { weapon = weapon_with { pray = pray }, ticks = 120 })
  t:equal({ failure.invariant, #failure.case.inputs, failure.case.ticks }, { "slots", 1, 1 })
  t:contains(failure.message, "pray still holds the slot upper, in its phase kneel")
end)

yomp.scenario("a character that can no longer move is stuck, but not one that never could", function(t)
  local root = { on = "throw", phases = { { name = "root", enter = { set = { rooted = true } } } } }
  local rooted = { when = "rooted", scale = { speed = 0, jump = { speed = 0 } } }
  local weapon = weapon_with(
    { root = root },
    { vars = { rooted = { start = false } }, modifiers = { rooted = rooted } }
  )
  t:equal(first_failure(t, { weapon = weapon, ticks = 120 }).invariant, "stuck")
  weapon.vars.rooted.start = true
  t:fuzz { weapon = weapon, ticks = 60, runs = 2 }
end)

-- The engine gives no way into a solid, so an invariant that runs after the built-in ones plants these.
local FLOOR = { kind = "box", size = { 20, 1, 20 }, at = { 0, -0.5, 0 } }

local function on_tick(tick, meddle)
  return {
    meddle = function(hero, watch)
      if hero.world.tick == tick then meddle(hero, watch) end
    end,
  }
end

-- Tells the other invariants that it collides with a layer that it in fact walks through.
local BELIEVE_IN_LAYER_2 = on_tick(1, function(_, watch) watch.rules.collision.body = { 1, 2 } end)

yomp.scenario("passing through a wall is caught", function(t)
  local map = { FLOOR, { kind = "box", size = { 9, 9, 0.01 }, at = { 0, 0, -1.5 }, layer = 2 } }
  local bullet = { extends = "survivor", speed = { jog = 60 }, collision = { body = { 1 } } } -- 1 m a tick
  local options =
    { map = map, character = bullet, ticks = 5, inputs = { { 0, "input", { move = { 0, 1 } } } } }
  t:fuzz(options)
  options.invariants = BELIEVE_IN_LAYER_2
  t:fails(function() t:fuzz(options) end, "at tick 2: 'through' is broken")
end)

yomp.scenario("being inside a solid is caught", function(t)
  local map = { FLOOR, { kind = "box", size = { 9, 9, 1 }, at = { 0, 0, -2 }, layer = 2 } }
  local ghost = { extends = "survivor", collision = { body = { 1 } } }
  local options =
    { map = map, character = ghost, ticks = 60, inputs = { { 0, "input", { move = { 0, 1 } } } } }
  t:fuzz(options)
  options.invariants = BELIEVE_IN_LAYER_2
  t:fails(function() t:fuzz(options) end, "at tick 15: 'inside' is broken: it is 25.0 mm") -- 1.1 m at 4.5 m/s
end)

yomp.scenario("a var out of its range is caught, and so is a change that a replay lacks", function(t)
  local narrow = on_tick(
    1,
    function(_, watch) watch.rules.vars = { { name = "health", min = 0, max = 50 } } end
  )
  t:fails(
    function() t:fuzz { inputs = {}, ticks = 5, invariants = narrow } end,
    "health is 100, outside 0 to 50"
  )
  local heal = on_tick(9, function(hero) hero.vars.health = 7 end)
  t:fails(function() t:fuzz { inputs = {}, ticks = 10, invariants = heal } end, "'replay' is broken")
end)

scratch.scenario(
  "a folder's own invariants are checked, and a built-in one can be switched off",
  function(t, folder)
    folder:weapon(
      "cursed",
      [[return { extends = "unarmed",
    on_tick = function(c) if c.held.throw then error "cursed" end end }]]
    )
    local options = { dir = folder.dir, weapon = "cursed", ticks = 120 }
    t:equal(first_failure(t, options).invariant, "hooks")
    folder:write(
      "scripts/invariants.lua",
      [[return { hooks = false,
    grounded = function(hero) assert(hero.grounded, "it left the ground") end }]]
    )
    local failure = first_failure(t, options)
    t:equal({ failure.invariant, #failure.case.inputs }, { "grounded", 1 })
    t:contains(failure.message, "invariants.lua:2: it left the ground")
    folder:write("scripts/invariants.lua", "return { hoks = false }")
    t:fails(function() fuzz.search(options) end, "did you mean 'hooks'")
  end
)

yomp.scenario("a seed gives the same runs again, and another gives others", function(t)
  local function trace(seed)
    local last
    local invariants = { note = function(hero) last = hero.world:hash() end }
    t:fuzz { map = "gym", seed = seed, runs = 2, ticks = 100, invariants = invariants }
    return last
  end
  t:equal(trace(1), trace(1))
  t:ok(trace(1) ~= trace(2))
end)

yomp.scenario("a failure in a scenario prints a call that fails the same way", function(t)
  local low = { low = function(hero) return hero.position.y < 0.5, "too high" end }
  local message = t:fails(function() t:fuzz { ticks = 120, invariants = low } end, "'low' is broken")
  local case = load("return " .. message:match "t:fuzz (.*)")()
  case.invariants = low
  t:fails(function() t:fuzz(case) end, "too high")
end)

yomp.scenario("a search takes the case's values", { weapon = { "bow" }, hz = { 30 } }, function(t)
  local seen
  local invariants = { note = function(hero) seen = { hero.weapon, hero.world.hz } end }
  t:fuzz { runs = 1, ticks = 1, invariants = invariants }
  t:equal(seen, { "bow", 30 })
end)

yomp.scenario("awkward names stay text in a written scenario", function(t)
  local value = { 0.1, 'a"\n]]\\', ["end"] = true, ["a b"] = { 1 / 3 } }
  t:equal(load("return " .. inputs.literal(value))(), value)
  local case = { map = 'x"\nerror()', character = "c", weapon = "w", ticks = 1, inputs = {} }
  t:ok(load(fuzz.scenario { invariant = "i\n)", message = "one\n)two", case = case }))
end)
