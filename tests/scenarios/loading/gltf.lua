local ffi = require "ffi"
local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

local function packed(kind, numbers)
  return ffi.string(ffi.new(kind .. "[?]", #numbers, numbers), #numbers * ffi.sizeof(kind))
end

local function square_at(y) return packed("float", { -1, y, -1, -1, y, 1, 1, y, -1, 1, y, 1 }) end

-- A square of ice, with more nodes after it.
local function document(uri, nodes)
  return ([[{ "asset": { "version": "2.0" },
    "buffers": [{ %s "byteLength": 48 }], "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 }],
    "materials": [{ "name": "ice" }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5, "material": 0 }] }],
    "nodes": [{ "mesh": 0 } %s] }]]):format(uri and ('"uri": "%s",'):format(uri) or "", nodes or "")
end

local function chunk(kind, bytes) return packed("uint32_t", { #bytes }) .. kind .. bytes end

local function glb(nodes)
  local json = document(nil, nodes)
  json = json .. (" "):rep(-#json % 4)
  local chunks = chunk("JSON", json) .. chunk("BIN\0", square_at(0))
  return "glTF" .. packed("uint32_t", { 2, 12 + #chunks }) .. chunks
end

local function under(world, x, z) return world:raycast({ x, 50, z }, { x, -50, z }) end

local function expect_marker(t, world, name, at, yaw)
  local found, found_yaw = world:marker(name)
  t:near((found - at):length(), 0, 1e-9)
  t:near(found_yaw, yaw, 1e-4)
end

in_folder("a bare GLB or glTF file is a map, by name or by path, and is listed", function(t, folder)
  folder:write("maps/rink.glb", glb())
  folder:write("maps/pond.gltf", document "pond.bin")
  folder:write("maps/pond.bin", square_at(0))
  for _, map in ipairs { "rink", "maps/rink.glb", folder:path "maps/rink.glb", "pond", "pond.gltf" } do
    local world = t:world { dir = folder.dir, map = map }
    t:equal({ world.triangles, under(world, 0.5, 0).surface }, { 2, "ice" })
  end
  t:fails(function() t:world { dir = folder.dir, map = "rinc" } end, "did you mean 'rink'?")
  t:fails(function() t:world { dir = folder.dir, map = "pund" } end, "did you mean 'pond'?")
end)

in_folder("a glTF file's buffer is found beside it, and reloads", function(t, folder)
  folder:write("maps/yard.lua", "return { { kind = 'mesh', file = 'parts/pond.gltf' } }")
  folder:write("maps/parts/pond.gltf", document "the%20floor.bin")
  local function open() return t:world { dir = folder.dir, map = "yard" } end
  t:fails(open, "pond.gltf:2: buffers[0].uri cannot be read: there is no file")
  folder:write("maps/parts/the floor.bin", square_at(1))
  local world = open()
  folder:write("maps/parts/the floor.bin", square_at(2):sub(1, 40))
  t:contains(select(2, world:reload()), "pond.gltf:2: buffers[0].byteLength is 48, but the data has only 40")
  t:near(under(world, 0.5, 0).point.y, 1)
  assert(os.remove(folder:path "maps/parts/the floor.bin"))
  t:contains(select(2, world:reload()), "the file is gone")
  folder:write("maps/parts/the floor.bin", square_at(2))
  t:equal(world:reload(), true)
  t:near(under(world, 0.5, 0).point.y, 2)
end)

in_folder("empties are markers, placed and turned with their mesh", function(t, folder)
  folder:write("rink.glb", glb [[,
    { "name": "door", "translation": [1, 0, 0], "rotation": [0, 0.258819, 0, 0.965926] },
    { "name": "hatch", "rotation": [0.7071069, 0, 0, 0.7071067] }]])
  local function placed(entry)
    entry.kind, entry.file = "mesh", "rink.glb"
    return t:world { dir = folder.dir, map = { entry } }
  end
  expect_marker(t, placed {}, "door", { 1, 0, 0 }, 30)
  expect_marker(t, placed {}, "hatch", { 0, 0, 0 }, 0)
  expect_marker(t, placed { scale = { -1, 1, 1 } }, "door", { -1, 0, 0 }, -30)
  local world = placed { scale = 2, rotate = { 0, 90, 0 }, at = { 10, 3, 0 } }
  expect_marker(t, world, "door", { 10, 3, -2 }, 120)
  t:near(under(world, 11.9, 1.5).point.y, 3)
  t:near(world:spawn({ at = "door" }).facing, 120, 1e-3)
  folder:write("rink.glb", glb ', { "name": "far", "translation": [9e6, 0, 0] }')
  t:fails(function() placed { scale = 2 } end, "the marker 'far' lies more than 10000 km from the origin")
end)

in_folder("a marker's name goes to the map's own entry, or else to the first empty", function(t, folder)
  folder:write("rink.glb", glb [[, { "name": "door" }, { "name": "door", "translation": [1, 0, 0] },
    { "name": "start" }]])
  local world = t:world {
    dir = folder.dir,
    map = {
      { kind = "mesh", file = "rink.glb", at = { 0, 1, 0 } },
      { kind = "mesh", file = "rink.glb", at = { 0, 2, 0 } },
      { kind = "marker", name = "start", at = { 7, 0, 0 }, yaw = 45 },
    },
  }
  expect_marker(t, world, "door", { 0, 1, 0 }, 0)
  expect_marker(t, world, "start", { 7, 0, 0 }, 45)
end)

in_folder("yomp check takes glTF files, and says what to do with FBX", function(t, folder)
  folder:write("maps/rink.glb", glb())
  folder:write("maps/rink.fbx", "Kaydara FBX Binary  \0")
  local status, output = folder:yomp("check")
  t:equal(status, 0)
  t:contains(output, "maps/rink.glb: 2 triangles")
  folder:write("maps/pond.gltf", document(nil, ', { "children": [1] }'))
  for path, expected in pairs {
    ["maps"] = "maps/pond.gltf:6: nodes[1] is its own ancestor",
    ["maps/rink.fbx"] = "maps/rink.fbx:1: 'rink.fbx' is FBX, which is not read",
  } do
    local failed, _, errors = folder:yomp("check " .. path)
    t:equal(failed, 1)
    t:contains(errors, expected)
  end
end)

yomp.scenario("a character stands on a real GLB level", function(t)
  local assets = os.getenv "YOMP_ASSETS" or ""
  if assets == "" then t:skip "YOMP_ASSETS does not name the folder of real levels" end
  local world = t:world { map = assets .. "/levels/avian/character_controller_demo.glb" }
  local hero = world:spawn { at = { 0, 5, 0 } }
  world:step(120)
  t:equal(hero.grounded, true)
  t:near(hero.position.y, under(world, 0, 0).point.y, 0.02)
end)
