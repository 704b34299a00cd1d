-- Values that are changed while a world runs, and what saving them does to the user's folder.
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local SCOUT = "profiles/characters/scout.lua"

local function scout(speeds)
  return ('-- Café \240\159\143\131\nreturn {\n  extends = "survivor", rig = false,\n'
    .. '  speed = { %s }, -- m/s\n}\n'):format(speeds)
end

local function start(t, folder, text, weapon)
  folder:write(SCOUT, text or scout "walk = 1, jog = 3")
  local world = t:world { dir = folder.dir }
  local hero = world:spawn { character = "scout", weapon = weapon }
  return world, hero, function(field, value) return world:tune("character", "scout", field, value) end
end

local function bytes_of(folder, name)
  local file = assert(io.open(folder:path(name), "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

local function refusal(succeeded, problem) return succeeded and "it succeeded" or problem end

scenario("a tuned value is in force at once, writes nothing, and replays exactly", function(t, folder)
  local world, hero, tune = start(t, folder)
  hero:input { move = { 0, 1 } }
  for _, jog in ipairs { 5, 6 } do
    assert(tune("speed.jog", jog))
    world:step(30)
  end
  assert(world:reload())
  assert(world:tune("character", "survivor", "body.step", 0.2))
  assert(world:revert_tuning())
  world:step(60)
  t:near(hero.position.z, -(5 / 2 + 6 / 2 + 3), 0.001)
  t:equal({ folder:read(SCOUT), world:unsaved() }, { scout "walk = 1, jog = 3", {} })

  assert(world:save_recording(folder:path "run.yomprec"))
  local replay = yomp.replay(folder:path "run.yomprec")
  local same, verdict = replay:verify()
  replay:close()
  t:ok(same, verdict and verdict.message)
end)

---Of text in which all beyond ASCII is one é and one runner.
local function utf16(text, swapped)
  local wide = { ["é"] = "\233\0", ["\240\159\143\131"] = "\60\216\195\223" }
  text = "\255\254" .. text:gsub("[^\128-\191][\128-\191]*", function(letter)
    return wide[letter] or letter .. "\0"
  end)
  return swapped and text:gsub("(.)(.)", "%2%1") or text
end

scenario("saving keeps a file's encoding, marks and line endings", function(t, folder)
  local world, _, tune = start(t, folder)
  for index, encode in ipairs {
    function(text) return "\239\187\191" .. text:gsub("\n", "\r\n") .. "\26" end,
    function(text) return (text:gsub("é", "\233")) end,
    function(text) return utf16(text:gsub("\n", "\r\n"), false) end,
    function(text) return utf16(text, true) end,
  } do
    folder:write(SCOUT, encode(scout "jog = 3.00"))
    assert(tune("speed.jog", index + 0.5))
    assert(world:save_tuning())
    t:equal(bytes_of(folder, SCOUT), encode(scout("jog = " .. index + 0.5)))
  end
  local revision = world.revision
  t:equal({ world:reload(), world.revision }, { true, revision }, "its own save is no news")
end)

scenario("saving goes through a link, keeps permissions, and leaves a read-only file alone",
  function(t, folder)
  local world, _, tune = start(t, folder)
  folder:shell(("mv %s real.lua; chmod 440 real.lua; ln -s ../../real.lua %s"):format(SCOUT, SCOUT))
  assert(tune("speed.jog", 5))
  t:contains(refusal(world:save_tuning()), "scout.lua: it is read-only")
  folder:shell "chmod 640 real.lua"
  assert(world:save_tuning())
  t:equal(folder:read "real.lua", scout "walk = 1, jog = 5")
  t:equal(select(2, folder:shell "find . -name '*.lua*' -printf '%y %m\n' | sort"), "f 640\nl 777\n")
end)

scenario("a newer edit is never lost to a save", function(t, folder)
  local world, hero, tune = start(t, folder)
  assert(tune("speed.jog", 5) and tune("speed.walk", 2))
  folder:write(SCOUT, scout "walk = 1, jog = ")
  t:contains(refusal(world:save_tuning()), "scout.lua:4: ")
  folder:write(SCOUT, scout "walk = 1, jog = 3, sprnt = 9")
  t:contains(refusal(world:save_tuning()), "scout.lua:4: unknown key 'sprnt'")
  t:equal(folder:read(SCOUT), scout "walk = 1, jog = 3, sprnt = 9")

  folder:write(SCOUT, scout "sprint = 9, walk = 1, jog = 3")
  assert(world:reload())
  t:equal({ hero:rules().speed.sprint, hero:rules().speed.jog }, { 9, 5 })
  folder:write(SCOUT, scout "sprint = 9, walk = 1.5, jog = 3")
  assert(world:save_tuning())
  t:equal({ folder:read(SCOUT), hero:rules().speed.walk }, { scout "sprint = 9, walk = 1.5, jog = 5", 1.5 })

  assert(tune("speed.jog", 6))
  os.remove(folder:path(SCOUT))
  t:contains(refusal(world:save_tuning()), "the file is gone")
end)

scenario("a stock profile is overridden in the user's folder, and still builds on the user's base",
  function(t, folder)
  local world, hero = start(t, folder, 'return { extends = "soldier", rig = false }')
  assert(world:tune("character", "survivor", "body.step", 0.25))
  assert(world:tune("character", "soldier", "ground.model", "drag"))
  assert(world:save_tuning())
  t:equal(folder:read "profiles/characters/soldier.lua",
    '-- The stock soldier, with these changes.\n'
      .. 'return {\n  extends = "soldier",\n  ground = { model = "drag" },\n}\n')
  for _, each in ipairs { hero, t:world({ dir = folder.dir }):spawn { character = "scout" } } do
    t:equal({ each:rules().body.step, each:rules().ground.model, each:rules().speed.jog },
      { 0.25, "drag", 4 })
  end
end)

local GUN = [[
local DAMAGE = 10
return {
  speed = { jog = { scale = 0.5 } },
  actions = {
    fire = {
      on = "fire", -- by the trigger
      phases = { { name = "shot", seconds = 0.5 } },
    },
    stab = { on = "melee", phases = {{ name = "stab", enter = { rays = { damage = DAMAGE, range = 2 } } }} },
    odd = { on = "use", when = function() return true end, priority = 1, phases = { { name = "odd" } } },
  },
}]]

scenario("a part of an inherited rule is changed in a copy of the rule", function(t, folder)
  folder:weapon("gun", GUN)
  folder:weapon("smg", 'return {\n  extends = "gun",\n}\n')
  local world = start(t, folder, nil, "smg")
  local function tune(field, value) return world:tune("weapon", "smg", field, value) end
  t:contains(refusal(tune("actions.odd.priority", 2)),
    "gun.lua:10: 'odd' is inherited whole and holds a function")
  t:contains(refusal(tune("actions.stab.phases[1].enter.rays.range", -1)), "outside its range")
  assert(tune("actions.fire.phases[1].seconds", 0.25)
    and tune("speed.jog.scale", 0.75) and world:save_tuning())
  t:equal(folder:read "profiles/weapons/smg.lua", [[
return {
  extends = "gun",
  actions = {
    fire = {
      on = "fire", -- by the trigger
      phases = { { name = "shot", seconds = 0.25 } },
    },
  },
  speed = { jog = { scale = 0.75 } },
}
]])
  assert(tune("actions.stab.phases[1].enter.rays.range", 3) and world:save_tuning())
  t:contains(folder:read "profiles/weapons/smg.lua", "rays = { damage = 10, range = 3 }")
end)

scenario("a computed value is said to be so, and one that cannot be changed alone is refused",
  function(t, folder)
  local text = [[
local PACE, low = 2, { height = 1 }
local stance = { height = 1 }
local profile = { rig = false, speed = { jog = PACE * 2 }, crouch=stance, prone=stance, body={ step = 0.1 } }
profile.body.step = 0.3
return profile]]
  local world, hero, tune = start(t, folder, text)
  t:contains(refusal(tune("crouch.height", 1.1)), "scout.lua:2: crouch.height is shared with other values")
  t:contains(refusal(tune("body.step", 0.2)), "scout.lua:3: body.step is not written out but made by code")
  assert(tune("speed.jog", 6) and tune("speed.jog", 5))
  t:equal(world:unsaved(),
    { { path = folder:path(SCOUT), field = "speed.jog", value = "5", was = "PACE * 2", computed = true } })
  assert(world:save_tuning())
  t:equal({ folder:read(SCOUT), hero:rules().speed.jog }, { text:gsub("PACE %* 2", "5 --[[ was %0 ]]"), 5 })
end)

scenario("a refused value changes nothing, and one put back leaves nothing to save", function(t, folder)
  local world, hero, tune = start(t, folder, scout "jog = 3.00")
  assert(tune("speed.jog", 5))
  t:contains(refusal(tune("speed.jog", 501)), "scout.lua:4: speed.jog is 501, outside its range of 0 to 500")
  t:contains(refusal(tune("speed.jgo", 1)), "(did you mean 'jog'?)")
  t:contains(refusal(tune("speed..jog", 1)), "is not a field like speed.jog")
  t:contains(refusal(world:tune("character", "scuot", "speed.jog", 1)), "(did you mean 'scout'?)")
  t:equal({ hero:rules().speed.jog, #world:unsaved(), world:unsaved()[1].value }, { 5, 1, "5" })
  assert(tune("speed.jog", 3) and tune("speed.walk", 1) and tune("speed.walk", nil))
  t:equal({ world:unsaved(), hero:rules().speed.walk }, { {}, 2 })
end)

scenario("each knob says which file gives it", function(t, folder)
  local world, found = start(t, folder, scout "jog = { scale = 2 }"), {}
  for _, knob in ipairs(world:knobs("character", "scout")) do
    found[knob.field] = knob
  end
  t:equal(found["speed.jog.scale"],
    { field = "speed.jog.scale", value = 2, unit = "×", path = folder:path(SCOUT), line = 4 })
  t:equal({ found["jump.speed"].value, found["jump.speed"].path },
    { 7, "<stock>/profiles/characters/survivor.lua" })
  t:equal(found["body.mass"], { field = "body.mass", value = 80, unit = "kg" })
  t:equal(found["jump.height"], nil, "the jump's speed displaces it")
end)
