-- Who wins a slot, and what the loser is told.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing
local accounts = support.accounts

---`low` on fire and `high` on melee, of a second each. A scenario adjusts them.
local function rivals()
  local function action(button, priority)
    local work = { name = "work", seconds = 1, finish = { add = { finished = 1 } } }
    return { on = button, priority = priority, phases = { work } }
  end
  local low, high = action("fire", 1), action("melee", 2)
  return { vars = { finished = {}, mana = {} }, actions = { low = low, high = high } }, low, high
end

yomp.scenario("a higher priority interrupts a lower one, which never finishes", function(t)
  local weapon, low = rivals()
  low.interrupted = { add = { mana = 5 } }
  local world, hero = start(t, weapon)
  t:tap(hero, "fire", 0.9)
  t:tap(hero, "melee", 0.5)
  t:equal({ doing(hero), hero.vars.finished, hero.vars.mana }, { "high.work", 0, 5 })
  t:equal(accounts(t, world, "interrupted"), { { "low", "outranked", "high" } })
end)

yomp.scenario("a lower or equal priority is refused", function(t)
  local world, hero = start(t, (rivals()))
  t:tap(hero, "melee")
  t:tap(hero, "fire")
  t:tap(hero, "melee")
  t:equal(accounts(t, world, "refused"), { { "low", "blocked", "high" }, { "high", "blocked", "high" } })
end)

yomp.scenario("a phase may raise its priority, or keep out all that is not forced", function(t)
  for _, case in ipairs {
    { priority = 2, winner = "low.work" },
    { interruptible = false, winner = "low.work" },
    { interruptible = false, force = true, winner = "high.work" },
  } do
    local weapon, low, high = rivals()
    local work = low.phases[1]
    work.priority, work.interruptible, high.force = case.priority, case.interruptible, case.force
    local _, hero = start(t, weapon)
    t:tap(hero, "fire")
    t:tap(hero, "melee")
    t:equal(doing(hero), case.winner)
  end
end)

yomp.scenario("a cancel window lets in an action of lower priority", function(t)
  local weapon, _, high = rivals()
  high.phases[2] = { name = "recover", seconds = 1, cancel = "low" }
  local world, hero = start(t, weapon)
  t:tap(hero, "melee")
  t:tap(hero, "fire", 1)
  t:equal(doing(hero), "high.recover")
  t:tap(hero, "fire")
  t:equal(doing(hero), "low.work")
  t:equal(accounts(t, world, "interrupted"), { { "high", "cancelled", "low" } })
end)

yomp.scenario("an action ends when its cancel_when holds", function(t)
  local weapon, low = rivals()
  low.cancel_when = "not grounded"
  local world, hero = start(t, weapon)
  t:tap(hero, "fire")
  t:tap(hero, "jump")
  t:equal(doing(hero), nil)
  t:equal(accounts(t, world, "interrupted"), { { "low", "condition", "not grounded" } })
end)

yomp.scenario("a press waits for as long as its buffer, and no longer", function(t)
  for early, outcome in pairs { [0.15] = "low.work", [0.25] = false } do
    local weapon, low = rivals()
    low.buffer = 0.2
    local world, hero = start(t, weapon)
    t:tap(hero, "melee", 1 - early)
    t:tap(hero, "fire", 0.5)
    t:equal(doing(hero) or false, outcome)
    t:equal(#accounts(t, world, "refused"), outcome and 0 or 1)
  end
end)

yomp.scenario("presses on one tick go by priority, then by name, in whatever order they came", function(t)
  for _, order in ipairs { { "fire", "melee" }, { "melee", "fire" } } do
    for priority, winner in pairs { [3] = "low.work", [2] = "high.work", [1] = "high.work" } do
      local weapon, low = rivals()
      low.priority = priority
      local world, hero = start(t, weapon)
      hero:press(order[1])
      t:tap(hero, order[2])
      t:equal(doing(hero), winner)
      t:equal(accounts(t, world, "interrupted"), {})
    end
  end
end)

yomp.scenario("one press starts one action, even where two have room", function(t)
  local weapon, low = rivals()
  weapon.slots, low.slot, low.on = { voice = true }, "voice", "melee"
  local _, hero = start(t, weapon)
  t:tap(hero, "melee", 0.1)
  t:equal({ doing(hero), doing(hero, "voice") }, { "high.work" })
end)

yomp.scenario("a refusal names its reason, and costs nothing", function(t)
  for _, case in ipairs {
    { key = "when", value = "grounded and mana > 0", told = { "low", "condition", "mana > 0" } },
    { key = "cost", value = { mana = 1, stamina = 50 }, told = { "low", "cost", "mana" } },
    { key = "after", value = "high", told = { "low", "sequence" } },
  } do
    local weapon, low = rivals()
    low[case.key] = case.value
    local world, hero = start(t, weapon)
    t:tap(hero, "fire")
    t:equal(accounts(t, world, "refused"), { case.told })
    t:equal(hero.vars.stamina, 100)
  end
end)

yomp.scenario("a refusal names a cooldown, or the action that locks the button", function(t)
  local weapon, low = rivals()
  low.cooldown, low.phases[1].lock = 5, "melee"
  local world, hero = start(t, weapon)
  t:tap(hero, "fire")
  t:tap(hero, "melee")
  t:wait(world, 1)
  t:tap(hero, "fire")
  t:equal(accounts(t, world, "refused"), { { "high", "locked", "low" }, { "low", "cooldown" } })
end)
