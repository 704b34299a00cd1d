local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

local SQUARE =
  "mtllib absent.mtl\r\nv -1 0 -1\r\nv 1 0 -1\r\nv 1 0 1\r\nv -1 0 1\r\n"
  .. "usemtl stone\r\nf -4/1/1 -3/1/1 -2/1/1 -1/1/1\r\n"

local function under(world, x, z) return world:raycast({ x, 50, z }, { x, -50, z }) end

in_folder("a mesh is found beside its map, then scaled, turned and placed", function(t, folder)
  folder:write("maps/square.obj", SQUARE)
  folder:write(
    "maps/yard.lua",
    [[return {
    { kind = "mesh", file = "square.obj", scale = { 4, 1, 1 }, rotate = { 0, 90, 0 }, at = { 10, 2, 0 } } }]]
  )
  local world = t:world { dir = folder.dir, map = "yard" }
  t:near(under(world, 10.9, 3.9).point.y, 2)
  t:equal(under(world, 10.9, 3.9).surface, "stone")
  t:equal(under(world, 11.1, 0), nil)
end)

in_folder("a bare OBJ file is a map, by name or by path, and reloads", function(t, folder)
  folder:write("maps/square.obj", SQUARE)
  for _, map in ipairs { "square", "maps/square.obj", folder:path "maps/square.obj" } do
    t:equal(t:world({ dir = folder.dir, map = map }).triangles, 2)
  end
  local world = t:world { dir = folder.dir, map = "square" }
  folder:write("maps/square.obj", SQUARE .. "f 1 2 9\r\n")
  t:contains(select(2, world:reload()), "square.obj:8: ")
  assert(os.remove(folder:path "maps/square.obj"))
  t:contains(select(2, world:reload()), "the file is gone")
  folder:write("maps/square.obj", SQUARE .. "v 0 5 0\r\nf 1 2 5\r\n")
  t:equal(world:reload(), true)
  t:equal(world.triangles, 3)
end)

in_folder("each fault in a map gives its file, line and cause", function(t, folder)
  for entry, expected in pairs {
    ["{ kind = 'bxo' }"] = "unknown kind 'bxo' (did you mean 'box'?)",
    ["{ size = { 1, 1, 1 } }"] = "entry 1 of the map must be a table with a 'kind'",
    ["{ kind = 'box' }"] = "box needs 'size'",
    ["{ kind = 'box', size = { 1, 1 } }"] = "box.size must be three numbers",
    ["{ kind = 'box', size = { 1, -1, 1 } }"] = "box.size.y is -1, outside its range",
    ["{ kind = 'box', size = { 1, 1, 1 }, at = { 0, 0 / 0, 0 } }"] = "box.at.y is NaN",
    ["{ kind = 'box', size = { 1, 1, 1 }, rotat = { 0, 0, 0 } }"] = "did you mean 'rotate'?",
    ["{ kind = 'box', size = { 1, 1, 1 }, surface = 'ice' }"] = "the map's surfaces have no 'ice'",
    ["{ kind = 'mesh' }"] = "needs either 'file', or both 'vertices' and 'indices'",
    ["{ kind = 'mesh', file = 'none.obj' }"] = "there is no mesh file",
    ["{ kind = 'mesh', file = 'level.fbx' }"] = "is FBX, which is not read",
    ["{ kind = 'mesh', file = 'level.dae' }"] = "is not an OBJ or glTF file",
    ["{ kind = 'mesh', vertices = { 0, 0, 0, 1 }, indices = {} }"] = "not a multiple of 3",
    ["{ kind = 'mesh', vertices = { 0, 0, 0 }, indices = { 0, 1, 1 } }"] =
      "is 0, outside its range of 1",
    ["{ kind = 'mesh', vertices = { 0, 0, 0, 1e6, 0, 0, 0, 0, 1e6 }, indices = { 1, 2, 3 } }"] = "km long",
    ["{ kind = 'marker', name = 'a' }, { kind = 'marker', name = 'a' }"] = "already a marker named 'a'",
    ["gravty = { 0, -1, 0 }"] = "did you mean 'gravity'?",
  } do
    folder:write("maps/yard.lua", "return {\n" .. entry .. "\n}")
    t:contains(
      t:fails(function() t:world { dir = folder.dir, map = "yard" } end, expected),
      "maps/yard.lua:2: "
    )
  end
end)

yomp.scenario("a character spawns at a marker, facing its way", function(t)
  local world = t:world { map = { { kind = "marker", name = "door", at = { 1, 2, 3 }, yaw = 90 } } }
  local hero = world:spawn { at = "door" }
  t:equal({ hero.position, hero.facing }, { { 1, 2, 3 }, 90 })
end)
