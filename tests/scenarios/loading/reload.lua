local in_folder = require("tests.scenarios.scratch_folder").scenario

local FILE = "profiles/weapons/smg.lua"

local function with_speed(speed) return ("return {\n  speed = { jog = %s },\n}\n"):format(speed) end

local function running(t, folder, text)
  folder:write(FILE, text or with_speed(4))
  local world = t:world { dir = folder.dir }
  local hero = world:spawn { weapon = "smg" }
  hero:input { move = { 0, 1 } }
  return world, hero
end

local function speed_after_reload(world, hero)
  world:reload()
  world:step(1)
  return hero.speed
end

in_folder(
  "a save takes effect however the editor makes it, and the old value holds meanwhile",
  function(t, folder)
    local world, hero = running(t, folder)
    local path = folder:path(FILE)
    for _ = 1, 3 do
      folder:write("temporary", with_speed(5))
      assert(os.rename(folder:path "temporary", path))
      t:near(speed_after_reload(world, hero), 5)
      assert(os.rename(path, path .. "~"))
      t:near(speed_after_reload(world, hero), 5)
      folder:write(FILE, with_speed(6))
      t:near(speed_after_reload(world, hero), 6)
      assert(os.remove(path))
      t:near(speed_after_reload(world, hero), 6)
      folder:write(FILE, with_speed(7))
      t:near(speed_after_reload(world, hero), 7)
      folder:write(FILE, with_speed(8))
      t:near(speed_after_reload(world, hero), 8)
    end
  end
)

in_folder("an override that is briefly absent does not fall back to the stock file", function(t, folder)
  local world = t:world { dir = folder.dir }
  local hero = world:spawn { weapon = "rifle" }
  hero:input { move = { 0, 1 } }
  folder:weapon("rifle", "return { extends = 'rifle', speed = { jog = 1 } }")
  t:near(speed_after_reload(world, hero), 1)
  assert(os.remove(folder:path "profiles/weapons/rifle.lua"))
  t:near(speed_after_reload(world, hero), 1)
end)

in_folder("a profile that has gone keeps its last text, while the others go on reloading", function(t, folder)
  local world, hero = running(t, folder)
  folder:weapon("other", with_speed(2))
  local second = world:spawn { weapon = "other", at = { 5, 0, 0 } }
  assert(os.remove(folder:path(FILE)))
  for speed = 5, 6 do
    folder:weapon("other", with_speed(speed))
    t:near(speed_after_reload(world, hero), 4)
    t:equal(second:rules().speed.jog, speed)
  end
end)

in_folder("a half-written file is never taken", function(t, folder)
  local world, hero = running(t, folder)
  local whole = with_speed(6)
  for length = 0, #whole - 2 do
    folder:write(FILE, whole:sub(1, length))
    t:near(speed_after_reload(world, hero), 4)
  end
  folder:write(FILE, whole)
  t:near(speed_after_reload(world, hero), 6)
end)

in_folder("content counts, and not the time of a save", function(t, folder)
  for _, padding in ipairs { "", ("-- a long file\n"):rep(30000) } do
    local world, hero = running(t, folder, padding .. with_speed(5))
    for _, speed in ipairs { 6, 4 } do
      folder:shell("touch -r " .. FILE .. " stamp")
      folder:write(FILE, padding .. with_speed(speed))
      folder:shell((speed == 6 and "touch -r stamp " or "touch -t 200001010000 ") .. FILE)
      t:near(speed_after_reload(world, hero), speed)
    end
    folder:write(FILE, padding .. with_speed(4))
    t:equal(world:reload(), true)
    t:equal(world.revision, 2)
  end
end)

in_folder("a script's world changes only when it is told to reload", function(t, folder)
  local world, hero = running(t, folder)
  folder:write(FILE, with_speed(6))
  local second = world:spawn { weapon = "smg", character = "soldier", at = { 5, 0, 0 } }
  world:step(60)
  t:near(hero.speed, 4)
  t:equal(second:rules().speed.jog, 4)
end)

in_folder("a reload that changes no rule changes no state", function(t, folder)
  local world, hero = running(t, folder, "return { extends = 'rifle' }")
  hero:input { aim = true, fire = true, jump = true }
  for tick = 1, 40 do
    world:step(1)
    local before = world:hash()
    folder:write(FILE, ("return { extends = 'rifle' } -- %d"):format(tick))
    t:equal(world:reload(), true)
    t:equal(world:hash(), before)
  end
end)

in_folder("state maps across by name: vars keep their values, and new ones start", function(t, folder)
  local world, hero =
    running(t, folder, "return { vars = { heat = { start = 1 }, old = {}, big = { start = 50 } } }")
  hero.vars.heat = 7
  world:step(30)
  local position, state = hero.position, hero.state
  folder:write(
    FILE,
    [[return { states = { able = {} },
    vars = { added = { start = 3 }, heat = { start = 2 }, big = { max = 10 } } }]]
  )
  t:equal(world:reload(), true)
  t:equal({ hero.vars.added, hero.vars.heat, hero.vars.big }, { 3, 7, 10 })
  t:equal(hero.vars.old, nil)
  t:equal({ hero.position, hero.state, hero.speed }, { position, state, 4.5 })
end)

in_folder("a parent's change reaches all that extend it, or none of them", function(t, folder)
  folder:weapon("base", "return { speed = { jog = 3 }, vars = { heat = {} } }")
  folder:weapon("other", "return { extends = 'base', gates = { hot = 'heat > 1' } }")
  local world, hero = running(t, folder, "return { extends = 'base' }")
  world:spawn { weapon = "other", at = { 5, 0, 0 } }
  folder:weapon("base", "return { speed = { jog = 2 } }")
  t:contains(select(2, world:reload()), "other.lua:1: unknown name 'heat'")
  t:near(speed_after_reload(world, hero), 3)
  folder:weapon("base", "return { speed = { jog = 2 }, vars = { heat = {} } }")
  t:near(speed_after_reload(world, hero), 2)
end)

in_folder("a capsule that a reload makes taller grows only once there is room", function(t, folder)
  folder:write(FILE, "return {}")
  local map = {
    { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } },
    { kind = "box", size = { 4, 1, 4 }, at = { 0, 2.5, 0 } },
  }
  local world = t:world { dir = folder.dir, map = map }
  local hero = world:spawn { weapon = "smg" }
  folder:write(FILE, "return { body = { height = 2.4 } }")
  t:equal(world:reload(), true)
  world:step(10)
  t:near(hero.height, 1.8)
  hero:input { move = { 0, 1 } }
  world:step(60)
  t:near(hero.height, 2.4)
end)

local function floor_at(y)
  return ("return { { kind = 'box', size = { 400, 1, 400 }, at = { 0, %g, 0 } } }"):format(y - 0.5)
end

in_folder("a map reloads under characters, who keep their place and speed", function(t, folder)
  folder:write("maps/yard.lua", floor_at(0))
  local world = t:world { dir = folder.dir, map = "yard" }
  local runner, idler = world:spawn {}, world:spawn { at = { 5, 0, 0 } }
  runner:input { move = { 0, 1 } }
  for second, height in ipairs { 0.3, -2 } do
    folder:write("maps/yard.lua", floor_at(height))
    t:equal(world:reload(), true)
    world:step(60)
    t:near(runner.position, { 0, height, -4.5 * second }, 0.001)
    t:near(idler.position, { 5, height, 0 }, 0.001)
  end
end)

in_folder("a map and a profile saved together are taken together", function(t, folder)
  folder:write("maps/yard.lua", floor_at(0))
  folder:write(FILE, with_speed(4))
  local world = t:world { dir = folder.dir, map = "yard" }
  world:spawn { weapon = "smg" }
  folder:write("maps/yard.lua", floor_at(-1))
  folder:write(FILE, with_speed "oops oops")
  t:equal(world:reload(), nil)
  t:near(world:raycast({ 0, 5, 0 }, { 0, -5, 0 }).point.y, 0)
  folder:write(FILE, with_speed(4))
  t:equal(world:reload(), true)
  t:near(world:raycast({ 0, 5, 0 }, { 0, -5, 0 }).point.y, -1)
end)

in_folder(
  "flipping gravity stands a character on the ceiling, and zero gravity keeps its up",
  function(t, folder)
    local function room(gravity)
      folder:write(
        "maps/room.lua",
        ([[return { gravity = { 0, %g, 0 },
      { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } },
      { kind = "box", size = { 9, 1, 9 }, at = { 0, 4.5, 0 } } }]]):format(gravity)
      )
    end
    room(-20)
    local world = t:world { dir = folder.dir, map = "room" }
    local hero = world:spawn {}
    for _, gravity in ipairs { 20, 0 } do
      room(gravity)
      t:equal(world:reload(), true)
      world:step(60)
      t:near(hero.position, { 0, 4, 0 }, 0.001)
      t:equal({ hero.up.y, hero.grounded }, { -1, true })
    end
  end
)
