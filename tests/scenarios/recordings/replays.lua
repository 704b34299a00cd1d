-- What a recording holds, and what a replay makes of it.
local promote = require "yomp.promote"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local WALKER = "profiles/characters/walker.lua"
local FLOOR = "v -99 0 -99\nv 99 0 -99\nv 0 0 99\nf 1 2 3\n"

---With no rig, it loads quickly.
local function walker(jog)
  return ('return { extends = "survivor", rig = false, speed = { jog = %g } }'):format(jog)
end

local function save(world, folder)
  local path = folder:path "run.yomprec"
  assert(world:save_recording(path))
  world:close()
  return path
end

local function jog(folder, options)
  folder:write(WALKER, walker(3))
  local world = yomp.world { map = options and options.map, dir = folder.dir, record = true }
  local hero = world:spawn { character = "walker" }
  hero:input { move = { 0, 1 } }
  return world, hero
end

local function verified(t, replay)
  local same, verdict = replay:verify()
  t:ok(same, verdict and verdict.message)
end

local LIFT = {
  { kind = "box", size = { 99, 1, 99 }, at = { 0, -0.5, 0 } },
  { kind = "box", name = 'a "lift"', size = { 3, 0.4, 3 }, motion = { to = { 0, 4, 0 }, seconds = 2 } },
}

---Makes each call that changes a world. Gives the hash after each tick too.
local function make_every_call(folder)
  local world = yomp.world { map = LIFT, hz = 50, seed = 9, dir = folder.dir, record = true }
  local profile = {
    extends = "survivor",
    rig = false,
    vars = { lit = { start = false } },
    modifiers = { haste = { seconds = 1, scale = { speed = 2 } } },
  }
  local hero =
    world:spawn { character = profile, weapon = "rifle", at = { 0, 0.2, 0 }, yaw = 30, team = 2 }
  local other = world:spawn { character = profile, at = { 4, 0, 0 }, collide = false, pose = false }
  local lift, saved, item = world:thing 'a "lift"', nil, nil
  local hashes = {}
  for _, act in ipairs {
    function() hero:input { move = { 0.3, 0.1 }, pitch = -12.3, camera = { 0.4, 0, 2 }, aim = true } end,
    function() hero:press "fire" end,
    function() saved = world:snapshot() end,
    function() other:hurt(7.5, hero) end,
    function() world:restore(saved) end,
    function() lift:reverse() end,
    function() lift:paint { colour = { 1, 0, 0.5 } } end,
    function() lift:move_to({ 0.1, 0.3, 0 }, { 0, 5, 0 }) end,
    function() item = hero:drop() end,
    function() other:pick_up(item) end,
    function() hero:equip "pistol" end,
    function() other:teleport { -6, 1, 0.1 } end,
    function() other:push { 0.1, 5, 0 } end,
    function() hero:enter "land" end,
    function() hero:apply "haste" end,
    function() hero:send "jump" end,
    function()
      hero.vars.stamina, hero.vars.lit = 12.5, true
    end,
    function() world:despawn(other) end,
  } do
    act()
    world:step(3)
    hashes[world.tick] = world:hash()
  end
  return world, hashes
end

scenario("every call that changes a world is replayed, and listed", function(t, folder)
  local world, hashes = make_every_call(folder)
  local last = world.tick
  local replay = yomp.replay(save(world, folder))
  verified(t, replay)
  t:equal({ replay.first_tick, replay.last_tick }, { 0, 54 }, "ticks count on through the restore")
  replay:seek(replay.last_tick)
  t:equal(replay.world:hash(), hashes[last])
  local names = {}
  for index, call in ipairs(replay:calls()) do
    names[index] = call.call
  end
  t:equal(
    table.concat(names, " "),
    "spawn spawn input hold press snapshot hurt restore command command command drop pick_up equip teleport "
      .. "push enter apply send set_var set_var despawn"
  )
  t:equal(replay:calls()[7], { tick = 9, call = "hurt", character = 2, attacker = 1, damage = 7.5 })
end)

---Runs a scenario's text, and gives the world that it made.
local function run_promoted(t, text)
  local world
  local stand_in = setmetatable({}, {
    __index = function(_, key)
      return function(_, ...)
        local result = t[key](t, ...)
        if key == "world" then world = result end
        return result
      end
    end,
  })
  local function fake_require()
    return { scenario = function(_, body) stand_in.body = body end }
  end
  setfenv(assert(loadstring(text)), setmetatable({ require = fake_require }, { __index = _G }))()
  stand_in.body(stand_in)
  return world
end

scenario("a promoted recording leads to the same bits", function(t, folder)
  local world = make_every_call(folder)
  local hash = world:hash()
  local text = promote(save(world, folder))
  t:contains(
    text,
    "  hero:input { move = { 0.3, 0.1 }, pitch = -12.3, camera = { 0.4, 0, 2 }, aim = true }\n"
  )
  t:equal(run_promoted(t, text):hash(), hash)
end)

scenario("one that starts late, and is long, is promoted with its start state", function(t, folder)
  local world = yomp.world {}
  local hero = world:spawn { character = { extends = "survivor", rig = false } }
  world:step(7)
  world:record()
  for tick = 1, 2100 do
    hero:input { move = { 0, 1 }, yaw = tick / 7 }
    hero:press "crouch"
    world:step()
  end
  local hash, path = world:hash(), save(world, folder)
  t:equal(yomp.replay(path).first_tick, 7)
  t:equal(run_promoted(t, promote(path)):hash(), hash)
end)

scenario("old ticks keep the old rules across reloads, with the files gone", function(t, folder)
  folder:write("maps/deck.lua", "return { { kind = 'box', size = { 999, 2, 999 }, at = { 0, -1, 0 } } }")
  local world = jog(folder, { map = "deck" })
  world:step(660)
  folder:write(WALKER, walker(6))
  assert(world:reload())
  world:step(600)
  folder:write("maps/deck.lua", "return { { kind = 'box', size = { 999, 2, 999 }, at = { 0, -3, 0 } } }")
  assert(world:reload())
  world:step(600)
  local path = save(world, folder)
  os.remove(folder:path(WALKER))
  os.remove(folder:path "maps/deck.lua")
  local replay = yomp.replay(path)
  verified(t, replay)
  for _, stop in ipairs { { 1860, -2, 153 }, { 630, 0, 31.5 }, { 1230, 0, 90 }, { 60, 0, 3 } } do
    replay:seek(stop[1])
    t:near(replay.world:character(1).position, { 0, stop[2], -stop[3] }, 0.002, "tick " .. stop[1])
  end
end)

scenario("a profile that failed to load at first is recorded as it was mended", function(t, folder)
  local world, hero = jog(folder)
  folder:weapon("club", "return { speed = { jgo = 1 } }")
  t:fails(function() hero:equip "club" end, "jgo")
  world:step(70)
  folder:weapon("club", 'return { extends = "unarmed", speed = { jog = 1 } }')
  hero:equip "club"
  world:step(70)
  verified(t, yomp.replay(save(world, folder)))
end)

scenario(
  "under other profiles the inputs go elsewhere, and restores go back to its own",
  function(t, folder)
    local world, hero = jog(folder)
    hero:input { walk = true }
    world:step(30)
    hero:input { walk = false }
    world:step(30)
    local saved = world:snapshot()
    world:step(10)
    world:restore(saved)
    world:step(60)
    local path = save(world, folder)
    folder:write("fast/" .. WALKER, walker(5))
    local replay = yomp.replay(path, { with = folder:path "fast" })
    local _, verdict = replay:verify()
    t:equal({ verdict.tick, verdict.character, verdict.field }, { 31, 1, "body.position.z" })
    t:near({ verdict.here, verdict.there, 0 }, { -1 - 5 / 60, -1 - 3 / 60, 0 }, 1e-5)
    replay:seek(replay.last_tick)
    t:near(replay.world:character(1).position.z, -1 - 5 * 1.5, 0.001)
    folder:write("empty/notes.txt", "")
    verified(t, yomp.replay(path, { with = folder:path "empty" }))
  end
)

scenario(
  "a mesh is found beside a recording that has moved, and named if it has changed",
  function(t, folder)
    folder:write("maps/floor.obj", FLOOR)
    local world = jog(folder, { map = "floor" })
    world:step(30)
    local path = save(world, folder)
    verified(t, yomp.replay(path))
    folder:write("maps/floor.obj", (FLOOR:gsub(" 0 99", " -1 99")))
    local _, verdict = yomp.replay(path):verify()
    t:contains(verdict.message, "maps/floor.obj has changed")
    os.remove(folder:path "maps/floor.obj")
    t:fails(function() yomp.replay(path) end, "maps/floor.obj, which is missing")
    folder:write("floor.obj", FLOOR)
    verified(t, yomp.replay(path))
  end
)

scenario("a rig that has changed is named, though no hash depends on it", function(t, folder)
  local gltf = '{"asset":{"version":"2.0"},"nodes":[{"name":"%s"}],"scenes":[{"nodes":[0]}]}'
  folder:write("models/club.gltf", gltf:format "club")
  folder:weapon(
    "club",
    'return { extends = "knife", model = { file = "models/club.gltf", node = "club" } }'
  )
  local world = yomp.world { dir = folder.dir, record = true }
  world:spawn { weapon = "club" }
  local path = save(world, folder)
  verified(t, yomp.replay(path))
  folder:write("models/club.gltf", gltf:format "club" .. " ")
  local _, verdict = yomp.replay(path):verify()
  t:contains(verdict.message, "models/club.gltf has changed")
end)

scenario(
  "a seek undoes what was done to the replay's world, and leaves that tick's events",
  function(t, folder)
    local world, hero = jog(folder)
    world:step(20)
    hero:press "jump"
    world:step(20)
    local replay = yomp.replay(save(world, folder))
    replay.world:character(1):teleport { 9, 9, 9 }
    replay:seek(21)
    t:near(replay.world:character(1).position.z, -3 * 21 / 60, 1e-4)
    t:equal(replay.world:events()[1].name, "jump")
    t:equal(replay:step(99), 19)
    t:fails(function() replay:seek(41) end, "runs from 0 to 40")
  end
)

scenario("differences are named, and looking for them changes nothing", function(t)
  local world = yomp.world { map = LIFT }
  local hero = world:spawn { character = { extends = "survivor", rig = false }, at = { 9, 0, 0 } }
  local before = world:snapshot()
  t:equal(world:differences(before), {})
  hero.vars.health = 40
  world:spawn { character = { extends = "survivor", rig = false } }
  t:equal(world:differences(before), {
    { field = "last_id", here = 2, there = 1 },
    { character = 1, field = "vars.health", here = 40, there = 100 },
    { character = 2, field = "exists", here = true, there = false },
  })
  world:step(60)
  local found = world:differences(before)
  t:equal(found[1], { field = "tick", here = 60, there = 0 })
  t:near(world:raycast({ 1.4, 9, 1.4 }, { 1.4, 0, 1.4 }).point.y, 2.2, 1e-4, "the lift stays up")
  t:fails(function() world:differences "junk" end, "not a snapshot")
end)

scenario("saving says why it cannot", function(t, folder)
  local world = yomp.world {}
  t:equal({ world:save_recording(folder:path "a") }, { nil, "the world is not recording" })
  world:record()
  t:contains(select(2, world:save_recording(folder:path "notes.txt/a")), "cannot write")
  t:fails(function() world:record(folder:path "notes.txt/a") end, "cannot write")
end)
