-- Files as people save them. bad_profiles.lua has the encodings of a profile.
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

local LEDGE = "# a ledge\nv -5 2.5 -5\nv 5 2.5 -5\nv 0 2.5 5\nf 1 2 3\n"
local function map_of(file)
  return ("-- a map\nreturn {\n { kind = 'mesh', file = [[%s]] },\n}\n"):format(file)
end

local function height_in(t, folder, map)
  return t:world({ dir = folder.dir, map = map }):raycast({ 0, 9, 0 }, { 0, 0, 0 }).point.y
end

scratch.scenario("a map and its OBJ read alike however they were saved", function(t, folder)
  for name, save in pairs {
    marked = function(text) return "\239\187\191" .. text end,
    crlf = function(text) return (text:gsub("\n", "\r\n")) end,
    tabs = function(text) return (text:gsub(" ", "\t")) end,
    wide = function(text) return "\255\254" .. text:gsub(".", "%0\0") end,
  } do
    folder:write("maps/" .. name .. ".lua", save(map_of(name .. ".obj")))
    folder:write("maps/" .. name .. ".obj", save(LEDGE))
    t:equal(height_in(t, folder, name), 2.5, name)
  end
end)

scratch.scenario("endings may be in capitals, and names may have spaces and accents", function(t, folder)
  folder:write("maps/Old Hôtel.OBJ", LEDGE)
  folder:write("maps/étage 2/Ledge.Obj", LEDGE)
  folder:write("maps/flat.LUA", map_of "étage 2\\Ledge.Obj")
  for _, map in ipairs { "Old Hôtel", "flat" } do
    t:equal(height_in(t, folder, map), 2.5, map)
  end
  t:equal(yomp.list("maps", folder.dir)[1], "Old Hôtel")
end)

scratch.scenario("a profile whose ending is in capitals hides the stock one, and replays", function(t, folder)
  folder:write("profiles/characters/bare.LUA", "return { states = { idle = {} } }")
  folder:write("profiles/weapons/unarmed.LUA", "return { speed = { jog = 3 } }")
  local world = t:world { dir = folder.dir, record = true }
  local hero = world:spawn { character = "bare" }
  t:equal(hero:rules().speed.jog, 3)
  folder:write("profiles/weapons/unarmed.LUA", "return { speed = { jog = 2 } }")
  world:reload()
  t:equal(hero:rules().speed.jog, 2)
  assert(world:save_recording(folder:path "run.yomprec"))
  t:equal(yomp.replay(folder:path "run.yomprec").world:characters()[1]:rules().speed.jog, 2)
end)
