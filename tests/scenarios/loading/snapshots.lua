local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

local function busy_world(t, options)
  local world = t:world(options or { map = "gym" })
  local hero = world:spawn { weapon = "grenade" }
  local rival =
    world:spawn { character = { extends = "survivor", speed = { jog = 1 / 3 } }, at = { 0, 0, -3 } }
  hero:input { move = { 0.1, 1 }, fire = true, jump = true }
  rival:equip "rifle"
  rival:equip "knife"
  rival:drop "rifle"
  world:step(20)
  hero:input { fire = false }
  world:step(5)
  return world, hero, rival
end

yomp.scenario(
  "a snapshot replays to the same hash, in place or in a world that has loaded nothing",
  function(t)
    local world, hero = busy_world(t)
    local snapshot = world:snapshot()
    world:step(200)
    local hash, position = world:hash(), hero.position
    for _, other in ipairs { world, t:world { map = "gym", seed = 9, threads = 2 } } do
      other:restore(snapshot)
      t:equal(other.tick, 25)
      t:equal(other:snapshot(), snapshot)
      other:step(200)
      t:equal(other:hash(), hash)
      t:equal(other:character(hero.id).position, position)
    end
  end
)

yomp.scenario("a restore brings back who has left, and takes away who came since", function(t)
  local world, hero = busy_world(t)
  local snapshot, position = world:snapshot(), hero.position
  world:despawn(hero)
  local late = world:spawn {}
  t:fails(function() return hero.position end, "there is no character")
  world:restore(snapshot)
  t:equal(hero.position, position)
  t:equal(world:character(hero.id), hero)
  t:equal(world:character(late.id), nil)
end)

yomp.scenario("profiles that were loaded but are not in use touch neither state nor hash", function(t)
  local plain, cluttered = t:world {}, t:world {}
  local empty = cluttered:snapshot()
  local packrat = cluttered:spawn { character = "soldier" }
  for _, weapon in ipairs(yomp.list "weapons") do
    packrat:equip(weapon)
  end
  cluttered:restore(empty)
  for _, world in ipairs { plain, cluttered } do
    world:spawn({ weapon = "pistol" }):input { move = { 1, 0 } }
    world:step(30)
  end
  t:equal(cluttered:hash(), plain:hash())
  t:equal(cluttered:snapshot(), plain:snapshot())
end)

yomp.scenario("the hash tells apart states that differ in one thing", function(t)
  local world, hero = busy_world(t)
  local snapshot, seen = world:snapshot(), { [world:hash()] = true }
  for index, change in ipairs {
    function() hero.vars.stamina = 1 end,
    function() hero:press "reload" end,
    function() hero:push { 0, 0, 1e-4 } end,
    function() hero:enter "idle" end,
  } do
    world:restore(snapshot)
    change()
    t:equal(seen[world:hash()], nil, "change " .. index)
    seen[world:hash()] = true
  end
end)

yomp.scenario(
  "a snapshot that is cut short, damaged or of another rate is refused, and nothing changes",
  function(t)
    local world = busy_world(t)
    local snapshot = world:snapshot()
    world:step(1)
    local hash = world:hash()
    for at = 1, #snapshot, 7 do
      t:fails(function() world:restore(snapshot:sub(1, at - 1)) end, "snapshot")
      local flipped = snapshot:sub(1, at - 1)
        .. string.char(bit.bxor(snapshot:byte(at), 1))
        .. snapshot:sub(at + 1)
      t:fails(function() world:restore(flipped) end, "snapshot")
    end
    t:equal(world:hash(), hash)
    t:fails(function() t:world({ hz = 30 }):restore(snapshot) end, "taken at 60 Hz")
  end
)

in_folder("a restore keeps the current rules, and maps the saved state onto them by name", function(t, folder)
  folder:weapon("smg", "return { speed = { jog = 3 }, vars = { heat = { start = 5 } } }")
  local world = t:world { dir = folder.dir }
  local hero = world:spawn { weapon = "smg" }
  hero:input { move = { 0, 1 } }
  local snapshot = world:snapshot()
  folder:weapon("smg", "return { speed = { jog = 2 }, vars = { added = { start = 1 }, heat = {} } }")
  assert(world:reload())
  world:restore(snapshot)
  world:step(1)
  t:equal({ hero.speed, hero.vars.heat, hero.vars.added }, { 2, 5, 1 })
end)

yomp.scenario("a character that carries too many weapons drops the one it has had longest", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  for index = 1, 9 do
    hero:equip { speed = { jog = index } }
    world:step(30)
  end
  t:equal({ #hero.weapons, hero.weapons[1], #world:items(), hero:rules().speed.jog }, { 8, "unarmed", 2, 9 })
end)

yomp.scenario("a full queue of events drops the oldest and counts them", function(t)
  local world = t:world {}
  world:spawn { weapon = { triggers = { tick = { when = true, effect = { emit = "tick" } } } } }
  world:step(65536 + 10)
  local events = world:events()
  t:equal({ #events, events[1].tick, world.dropped_events }, { 65536, 11, 10 })
  t:equal(world:events(), {})
end)
