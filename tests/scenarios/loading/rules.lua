-- Corners where rules meet the state: hooks, modifiers, ranges, and calls between ticks.
local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

yomp.scenario("a shot between ticks is judged on the state alone", function(t)
  local world = t:world {}
  local shooter = world:spawn {
    weapon = { triggers = { zap = { on = { event = "zap" }, effect = { rays = { damage = 10 } } } } },
  }
  local target = world:spawn { at = { 0, 0, -5 } }
  target:input { move = { -1, 0 } }
  world:step(5)
  t:near(target.position.x, -0.375, 0.001, "at eye height, its head is 0.31 m in radius")
  shooter:send "zap"
  t:equal(target.vars.health, 100, "it was in the line a tick ago, and is not now")
end)

in_folder("a hook that uses pairs reaches its limit on the same tick in every world", function(t, folder)
  folder:weapon(
    "greedy",
    [[
    local KEYS = {}
    for i = 1, 200 do KEYS["k" .. i] = i end
    return { vars = { n = { start = 90000 } }, on_tick = function(c)
      for _ in pairs(KEYS) do end
      for _ = 1, c.n do end
      c.vars.n = c.n + 100
    end }]]
  )
  local reached = {}
  for index = 1, 4 do
    local world = t:world { dir = folder.dir }
    local hero = world:spawn { weapon = "greedy" }
    world:step(110)
    reached[index] = hero.vars.n
  end
  t:between(reached[1], 90100, 100000)
  t:equal(reached, { reached[1], reached[1], reached[1], reached[1] })
end)

in_folder("a captured iterator is state, and is reported by name", function(t, folder)
  folder:weapon("sly", "local count = pairs { 1, 2 }\nreturn { on_tick = function() count() end }")
  local world = t:world { dir = folder.dir }
  world:spawn { weapon = "sly" }
  world:step(1)
  t:contains(world:events()[1].detail, "sly.lua:2: 'count' is an iterator")
end)

yomp.scenario("a timed modifier is not in force before the first tick", function(t)
  local hero = t:world({})
    :spawn { weapon = { modifiers = { shield = { seconds = 5, scale = { hurt = { all = 0 } } } } } }
  hero:hurt(30)
  t:equal(hero.vars.health, 70)
end)

yomp.scenario("scales of a field that nobody gives multiply its default", function(t)
  local hero = t:world({}):spawn {
    character = { noise = { jog = { scale = 0.5 } } },
    weapon = { noise = { jog = { scale = 3 } } },
  }
  t:equal(hero:rules().noise.jog, 8 * 0.5 * 3)
end)

in_folder("a var is within its range after a reload, a pick-up and a swap", function(t, folder)
  folder:weapon("sling", "return { extends = 'bow' }")
  local world = t:world { dir = folder.dir }
  local holder, dropper = world:spawn { weapon = "sling" }, world:spawn { at = { 5, 0, 0 } }
  dropper:equip "sling"
  local item = dropper:drop "sling"
  folder:weapon("sling", "return { extends = 'bow', vars = { ammo = { max = 5 }, health = { max = 50 } } }")
  assert(world:reload())
  dropper:pick_up(item)
  dropper:equip "sling"
  world:step(60)
  t:equal({ holder.vars.ammo, dropper.vars.ammo, dropper.vars.health }, { 5, 5, 50 })
end)

yomp.scenario("a modifier changes how long the next weapon takes to draw", function(t)
  local world = t:world {}
  local hero = world:spawn { character = { modifiers = { quick = { scale = { carry = { draw = 0.5 } } } } } }
  hero:equip { carry = { draw = 1 } }
  world:step(29)
  t:equal(hero.weapon, "unarmed")
  world:step(1)
  t:equal(hero.weapon, "custom")
end)

yomp.scenario("a declared button can be let go after its weapon is dropped", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:equip "rifle"
  world:step(60)
  hero:input { fire_mode = true }
  world:step(30)
  local item = hero:drop()
  hero:input { fire_mode = false }
  hero:pick_up(item)
  hero:equip "rifle"
  world:step(60)
  hero:input { fire_mode = true }
  world:step(1)
  t:equal(hero.vars.fire_mode, 3)
end)

yomp.scenario("why names the weapon that an action needs, or the actions on a button", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  t:contains(hero:why "fire", "punch did not start")
  t:contains(hero:why "reload", "no action is on the button reload")
  hero:equip "rifle"
  world:step(1)
  t:contains(hero:why "fire", "it needs rifle in hand, which is still being drawn: weapon = 'unarmed'")
  world:step(60)
  t:contains(hero:why "fire", "\n  aiming = false  <- fails\n  ammo = 30, jammed = false")
end)

yomp.scenario("a character that drops its last weapon is unarmed", function(t)
  local world = t:world {}
  local guard = world:spawn { weapon = "rifle" }
  guard:drop()
  t:equal({ guard.weapons, world:items()[1].weapon }, { { "unarmed" }, "rifle" })
  t:fails(function() guard:drop() end, "the only weapon")
end)

yomp.scenario("a bot that steers toward a character arrives when their capsules are near", function(t)
  local world = t:world {}
  local hero, bot = world:spawn {}, world:spawn { at = { 5, 0, 3 } }
  while not bot:steer(hero) and world.tick < 300 do
    world:step(1)
  end
  t:between(world.tick, 60, 150)
  t:between(bot.position:length(), 0.8, 0.9)
end)

in_folder("check finds values that can have no effect", function(t, folder)
  folder:write("profiles/characters/slow.lua", "return {\n  ground = { friction = 8 } }")
  folder:weapon(
    "odd",
    [[return { actions = {
    dear = { on = "fire", cost = { stamina = 500 }, phases = { { name = "a", seconds = 1 } } },
    typo = { on = "melee", when = "weapon == 'rifel'", phases = { { name = "a", seconds = 1 } } } } }]]
  )
  local status, _, errors = folder:yomp("check")
  t:equal(status, 1)
  t:contains(errors, "slow.lua:2: ground.friction does nothing under the model 'immediate'")
  t:contains(errors, "odd.lua:2: action 'dear' can never start: it costs more than 'stamina' can hold")
  t:contains(errors, "odd.lua:3: unknown weapon 'rifel' in a condition (did you mean 'rifle'?)")
end)

in_folder("a hook reads gates and the view, and its vectors are whole ones", function(t, folder)
  folder:weapon(
    "rocket",
    [[return { vars = { pace = {} }, on_tick = function(c)
    if c.pressed.fire and c.sound_legs then c.velocity = c.velocity + c.view * 5 end
    if c.pressed.use then c.velocity.y = 9 end
    c.vars.pace = c.velocity:length()
  end }]]
  )
  local world = t:world { dir = folder.dir, map = { gravity = { 0, 0, 0 } } }
  local hero = world:spawn { weapon = "rocket" }
  hero:input { pitch = 90, fire = true }
  world:step(1)
  t:near(hero.velocity, { 0, 5, 0 })
  hero:press "use"
  world:step(1)
  t:equal({ hero.velocity.y, hero.vars.pace }, { 9, 9 })
end)

in_folder("a hook's fault that a scenario did not read is printed", function(t, folder)
  folder:weapon("bad", "return { on_tick = function(c) c.vars.stamna = 1 end }")
  folder:write(
    "scripts/scenarios/a.lua",
    [[yomp.scenario("x", function(t)
    local world = t:world {} world:spawn { weapon = "bad" } world:step(5) end)]]
  )
  t:contains(select(3, folder:yomp("test")), "bad.lua:1: a hook may set only declared vars")
end)

yomp.scenario("a character at rest notices when its floor stops counting", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  world:step(5)
  hero:equip { collision = { body = { 2 } } }
  world:step(61)
  t:near(hero.position.y, -29.43 / 2, 0.001)
end)

yomp.scenario("a swap by a trigger between ticks is not lost", function(t)
  local world = t:world {}
  local swap = { on = { event = "go" }, effect = { swap = true } }
  local hero = world:spawn { character = { actions = { switch = false }, triggers = { swap = swap } } }
  hero:equip "rifle"
  world:step(10)
  t:equal(hero.weapon, "unarmed")
  hero:send "go"
  world:step(1)
  t:equal(hero.weapon, "rifle")
end)

yomp.scenario("false in a child weapon goes back to the character's entry", function(t)
  local world = t:world {}
  local hero = world:spawn {
    character = { speed = { jog = 8 } },
    weapon = { extends = "rifle", speed = { jog = false }, transitions = { stride = false }, aim = false },
  }
  hero:input { move = { 0, 1 }, aim = true }
  world:step(14)
  t:equal({ hero.speed, hero.state, hero.aiming }, { 8, "move", false })
end)

yomp.scenario(
  "an action that an event could not start is refused, and one that took no time says so",
  function(t)
    local world = t:world {}
    local hero = world:spawn {}
    hero:press "blink"
    world:step(1)
    t:contains(hero:why "blink", "blink started and ended at tick 1")
    hero:input { block = true }
    world:step(1)
    hero:hurt(10)
    world:events()
    world:step(1)
    local refusal = world:events()[1]
    t:equal({ refusal.name, refusal.subject, refusal.detail }, { "refused", "flinch", "block" })
  end
)

yomp.scenario("a dropped weapon can be despawned, and the first weapon is never dropped for room", function(t)
  local world = t:world {}
  local hero = world:spawn { character = { carry = { weapons = 2 } } }
  hero:equip "pistol"
  world:step(60)
  hero:equip "rifle"
  t:equal(hero.weapons, { "unarmed", "rifle" })
  world:despawn(world:items()[1].id)
  t:equal(world:items(), {})
end)

in_folder("a hook that runs out of memory is switched off, and the others go on", function(t, folder)
  folder:weapon("hog", "return { on_tick = function()\n\n  return #('x'):rep(1e9)\nend }")
  folder:weapon("tally", "return { vars = { n = {} }, on_tick = function(c) c.vars.n = c.vars.n + 1 end }")
  local world = t:world { dir = folder.dir }
  local counter = world:spawn { weapon = "tally" }
  world:spawn { weapon = "hog", at = { 5, 0, 0 } }
  world:step(3)
  t:contains(world:events()[1].detail, "hog.lua:3: it used more than the limit of 256 MB")
  t:equal(counter.vars.n, 3)
end)
