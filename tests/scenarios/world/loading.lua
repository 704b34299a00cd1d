-- Things in maps: bad ones, bad commands, reloads and snapshots.
local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario
local support = require "world_support"

local BOX = "kind = 'box', size = { 4, 1, 4 }"
local ZONE = "kind = 'zone', size = { 4, 4, 4 }"
local SLIDE = "motion = { to = { 6, 0, 0 }, seconds = 2 }"

local BAD = {
  { BOX .. ", motion = {}", "needs 'to', 'path', 'turn' or 'spin'" },
  { BOX .. ", motion = { to = { 1, 0, 0 } }", "needs 'seconds'" },
  { BOX .. ", motion = { to = { 1, 0, 0 }, seconds = 0 }", "outside its range" },
  { BOX .. ", motion = { to = { 1, 0 }, seconds = 1 }", "motion.to must be three numbers" },
  { BOX .. ", motion = { path = {}, seconds = 1 }", "from 1 to 4096 points" },
  { BOX .. ", motion = { to = { 1, 0, 0 }, path = { { 1, 0, 0 } }, seconds = 1 }", "not both" },
  { BOX .. ", motion = { spin = { 0, 1, 0 }, loop = 'pinpong' }", "did you mean 'pingpong'?" },
  { BOX .. ", parent = 'lfit'", "did you mean 'lift'?" },
  { BOX .. ", name = 'me', parent = 'me'", "nothing named 'me' above this entry" },
  { BOX .. ", name = 'lift'", "already a thing named 'lift'" },
  { "kind = 'watter', size = { 1, 1, 1 }", "did you mean 'water'?" },
  { "kind = 'water'", "needs 'size'" },
  { "kind = 'water', size = { 9, 0, 9 }", "water is a volume" },
  { BOX .. ", position = { 0, 0, 0 }", "did you mean 'at'?" },
  { BOX .. ", motion = { spin = { 0, 1, 0 }, loop = true }", "(once, loop, pingpong), not a boolean" },
  { "kind = 'gravity', shape = 'sphere'", "needs 'radius'" },
  { "kind = 'gravity', shape = 'plane', radius = 1", "has no 'radius'" },
  { "kind = 'gravity', radius = 1, range = 2", "of a sphere has no 'range'" },
  { "kind = 'gravity', radius = 1, inner_radius = 2", "outside its radius" },
  { "kind = 'prop', size = { 1, 0, 1 }", "at least 0.05 m across" },
  { ZONE .. ", acceleration = 3", "needs a 'speed'" },
  { ZONE .. ", speed = 3, axis = { 0, 0, 0 }", "axis must have a length" },
  { ZONE .. ", enter = { start = 'lif' }", "did you mean 'lift'?" },
  { ZONE .. ", enter = { start = 'lift' }", "cannot start 'lift': it has no motion" },
  { ZONE .. ", enter = { paint = 'lift' }", "'paint' goes with" },
  { ZONE .. ", exit = { paint = 'lift', surface = 'ice' }", "surfaces have no 'ice'" },
}

local function write(folder, ...)
  folder:write("maps/m.lua", "return {\n{ " .. table.concat({ ... }, " },\n{ ") .. " },\n}")
end
local function open(t, folder) return t:world { map = "m", dir = folder.dir } end

in_folder("a bad thing is refused with its line and its cause", function(t, folder)
  for _, case in ipairs(BAD) do
    write(folder, BOX .. ", name = 'lift'", case[1])
    t:fails(function() open(t, folder) end, case[2])
    t:fails(function() open(t, folder) end, "m.lua:3:")
  end
end)

in_folder("a bad command changes nothing", function(t, folder)
  write(folder, BOX .. ", name = 'lift'")
  local world = open(t, folder)
  local lift, hash = world:thing "lift", world:hash()
  t:fails(function() world:thing "lfit" end, "did you mean 'lift'?")
  t:fails(function() lift:start() end, "it has no motion")
  t:fails(function() lift:push { 1, 0, 0 } end, "it is no prop")
  t:fails(function() lift:move_to { 0 / 0, 0, 0 } end, "finite")
  t:fails(function() lift:teleport { 1e9, 0, 0 } end, "within")
  t:fails(function() lift:paint { colour = { 1, 0, 0 }, surface = "ice" } end, "no 'ice'")
  t:fails(function() lift.on = false end, "use its methods")
  t:equal(world:hash(), hash)
end)

in_folder("a reload keeps each thing's state by name, and its rider on it", function(t, folder)
  local lift, lamp = BOX .. ", name = 'lift', " .. SLIDE, ZONE .. ", name = 'lamp'"
  write(folder, lift, lamp)
  local world = open(t, folder)
  local hero = world:spawn { at = { 0, 0.5, 0 } }
  world:thing("lamp"):switch_off()
  world:step(60)
  write(folder, "kind = 'water', size = { 1, 1, 1 }, at = { 50, 0, 0 }", lamp, lift)
  t:ok(world:reload())
  world:step(30)
  t:near(world:thing("lift").position, { 4.5, 0, 0 }, 1e-6)
  t:near(hero.position, { 4.5, 0.5, 0 }, 0.001)
  t:equal({ hero.riding, world:thing("lamp").on }, { "lift", false })
end)

in_folder("an edited motion goes on from the same time", function(t, folder)
  write(folder, BOX .. ", name = 'lift', " .. SLIDE)
  local world = open(t, folder)
  world:step(60)
  write(folder, BOX .. ", name = 'lift', " .. SLIDE:gsub("6", "20"))
  t:ok(world:reload())
  t:near(world:thing("lift").position, { 10, 0, 0 }, 1e-6)
end)

in_folder("a zone that a reload removes lets its occupants out, and water its swimmers", function(t, folder)
  write(folder, BOX, ZONE .. ", name = 'bath'", "kind = 'water', size = { 9, 9, 9 }")
  local world = open(t, folder)
  local hero = world:spawn { at = { 0, 0.5, 0 } }
  world:step(1)
  t:equal(hero.mode, "swim")
  write(folder, BOX)
  t:ok(world:reload())
  world:step(10)
  t:equal(support.events(world, "exit", "last_exit"), { "exit bath", "last_exit bath" })
  t:equal({ hero.mode, hero.submergence }, { "ground", 0 })
end)

yomp.scenario("commands between ticks replay the same from a snapshot, in a new world too", function(t)
  local map = {
    {
      kind = "box",
      name = "raft",
      size = { 6, 1, 6 },
      motion = { to = { 9, 3, 0 }, spin = { 0, 40, 5 }, seconds = 1.3, loop = "pingpong" },
    },
    { kind = "box", name = "mast", parent = "raft", size = { 1, 6, 1 }, at = { 0, 3, -2 } },
    { kind = "water", size = { 99, 10, 99 }, at = { 0, -6, 0 } },
    { kind = "zone", parent = "raft", radius = 1, enter = { toggle = "mast" } },
  }
  local function play(world, from)
    local hero, raft = world:character(1), world:thing "raft"
    local snapshots = {}
    for tick = from, 200 do
      snapshots[tick] = world:snapshot()
      hero:input { move = { math.sin(tick / 9), 1 }, climb = tick % 80 > 30, jump = tick % 50 == 0 }
      if tick == 90 then raft:teleport { 1, 0, 0 } end
      if tick == 120 then raft:reverse() end
      if tick == 121 then hero:teleport(raft.position + { 0, 0.5, 0 }) end
      world:step(1)
    end
    return world:hash(), snapshots
  end
  local world, fresh = t:world { map = map }, yomp.world { map = map }
  world:spawn { at = { 0, 0.5, 0 } }
  local hash, snapshots = play(world, 1)
  for tick = 1, 200, 10 do
    fresh:restore(snapshots[tick])
    t:equal(play(fresh, tick), hash, "from tick " .. tick)
  end
end)

in_folder("an edit leaves a thing started and switched as it was, unless it is to that", function(t, folder)
  local waiting = BOX .. ", name = 'lift', " .. SLIDE:gsub("2 }", "2, wait = true }")
  write(folder, waiting, ZONE .. ", name = 'lamp'")
  local world = open(t, folder)
  world:thing("lift"):start()
  world:thing("lamp"):switch_off()
  world:step(60)
  write(folder, (waiting:gsub("= 2", "= 3")), ZONE:gsub("4", "5") .. ", name = 'lamp'")
  t:ok(world:reload())
  world:step(60)
  t:near(world:thing("lift").position, { 4, 0, 0 }, 1e-6)
  t:equal(world:thing("lamp").on, false)
  write(folder, waiting .. ", on = false")
  t:ok(world:reload())
  t:equal(world:thing("lift").on, false)
end)
