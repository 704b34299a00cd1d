-- Inputs of any size. Each has `make(count, write)`, which gives the function that loads it, a `usual` count,
-- and perhaps a count that is `past` a limit with what the refusal `says`.

local json = require "yomp.json"
local yomp = require "yomp"

---`pattern` once for each number up to `count`, with # for that number and @ for the next.
local function each(count, pattern)
  local parts = {}
  for i = 1, count do
    parts[i] = pattern:gsub("[#@]", { ["#"] = i, ["@"] = i + 1 })
  end
  return table.concat(parts)
end

local function spawning(dir)
  return function() yomp.world({ dir = dir, map = "flat" }):spawn { character = "plain", weapon = "big" } end
end

local PLAIN = "return { states = { idle = {} }, vars = { fuel = {} } }"

local function weapon(text)
  return function(count, write)
    write("profiles/characters/plain.lua", PLAIN)
    return spawning(write("profiles/weapons/big.lua", text(count, write)))
  end
end

local function group(name, pattern, last)
  return weapon(function(count)
    return ("return { %s = {\n%s%s } }"):format(name, each(count, pattern .. ",\n"),
      last and last:gsub("@", count + 1) or "")
  end)
end

local function map(ending, text)
  return function(count, write)
    local dir = write("maps/big." .. ending, text(count, write))
    return function() yomp.world { dir = dir, map = "big" } end
  end
end

---A file that is all one hole, and so takes no room on the disk.
local function hollow(ending)
  return function(count, write)
    local dir = write("maps/big." .. ending, "")
    local file = assert(io.open(dir .. "/maps/big." .. ending, "wb"))
    assert(file:seek("set", count - 1) and file:write "\0" and file:close())
    return function() yomp.world { dir = dir, map = "big" } end
  end
end

---Entries in rows of a hundred, 3 m apart, with `i` and `at` to use.
local function entries(entry)
  return map("lua", function(count)
    return ([[local map = {}
      for i = 1, %d do local at = { i %% 100 * 3, 0, math.floor(i / 100) * 3 }; map[i] = %s end
      return map]]):format(count, entry)
  end)
end

local function triangles(count, before_face)
  return each(count, "v # 0 0\nv @ 0 0\nv # 0 1\n" .. before_face .. "f -3 -2 -1\n")
end

---One triangle, and whatever `more` adds.
local function gltf(more)
  return function(count)
    local file = {
      asset = { version = "2.0" },
      buffers = {
        { byteLength = 36, uri = "data:;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAEBAAAAAQAAAAAAAAAAA" },
      },
      bufferViews = { { buffer = 0, byteLength = 36 } },
      accessors = { { bufferView = 0, componentType = 5126, type = "VEC3", count = 3 } },
      meshes = { { primitives = { { attributes = { POSITION = 0 } } } } },
      nodes = { { mesh = 0 } },
    }
    more(file, count)
    return json.encode(file)
  end
end

local function model(text)
  return function(count, write)
    local dir = write("big.gltf", text(count))
    return function() yomp.model("big.gltf", { dir = dir }) end
  end
end

local instances = gltf(function(file, count)
  for i = 1, count do
    file.nodes[i] = { name = "same", mesh = 0, translation = { i % 100 * 3, 0, math.floor(i / 100) * 4 } }
  end
end)

local joints = gltf(function(file, count)
  file.skins = { { joints = {} } }
  for i = 1, count do
    file.nodes[i + 1] = { name = "j" .. i, children = i < count and { i + 1 } or nil }
    file.skins[1].joints[i] = i
  end
end)

local clips = gltf(function(file, count)
  file.accessors[2] = { bufferView = 0, componentType = 5126, type = "SCALAR", count = 1 }
  file.accessors[3] = { bufferView = 0, componentType = 5126, type = "VEC3", count = 1 }
  file.animations = {}
  for i = 1, count do
    file.animations[i] = { name = "same", samplers = { { input = 1, output = 2 } },
      channels = { { sampler = 0, target = { node = 0, path = "translation" } } } }
  end
end)

local function crowd(count, write)
  write("profiles/characters/plain.lua", PLAIN)
  local world = yomp.world { dir = write("profiles/weapons/big.lua", "return {}"), map = "flat" }
  for i = 1, count do
    world:spawn { character = "plain", weapon = "big", at = { i % 200, 0, i / 200 } }
  end
  return world
end

local ONE = "size = { 1, 1, 1 }, at = at"

return {
  { "bytes of a profile", usual = 50000, past = 2 ^ 20, says = "limit of 1 MB",
    make = weapon(function(count) return ("-- a note\n"):rep(count / 10) .. "return { speed = {} }" end) },
  { "tables within tables", past = 33, says = "limit is 32",
    make = weapon(function(count) return "return " .. ("{"):rep(count) .. ("}"):rep(count) end) },
  { "values, from a table that is used twice at each level", past = 30, says = "more values than its limit",
    make = weapon(function(count)
      return ("local t = {} for _ = 1, %d do t = { t, t } end return t"):format(count)
    end) },
  { "values, written out", past = 2 ^ 18 + 1, says = "more values than its limit",
    make = weapon(function(count) return "return {" .. ("0,"):rep(count) .. "}" end) },
  { "turns of a profile's loop", past = 1e12, says = "still running after 0.1 s",
    make = weapon(function(count) return ("for _ = 1, %d do end return {}"):format(count) end) },
  { "bytes of a profile's string", past = 1e9, says = "limit of 32 MB",
    make = weapon(function(count) return ("local _ = ('x'):rep(%d) return {}"):format(count) end) },
  { "extends", usual = 6, past = 66, says = "limit of 64",
    make = weapon(function(count, write)
      for i = 1, count do
        local text = i < count and ("return { extends = 'w%d' }"):format(i + 1) or "return {}"
        write(("profiles/weapons/w%d.lua"):format(i), text)
      end
      return "return { extends = 'w1' }"
    end) },
  { "gates that use gates", past = 1000, says = "32", make = group("gates", "g# = 'g@'", "g@ = true") },
  { "terms, from gates that use a gate twice", past = 30, says = "1024",
    make = group("gates", "g# = 'g@ and g@'", "g@ = 'moving'") },
  { "brackets in a condition", past = 100000, says = "64",
    make = weapon(function(count)
      return ("return { gates = { jump = '%smoving%s' } }"):format(("("):rep(count), (")"):rep(count))
    end) },
  { "vars", usual = 25, past = 5000, says = "256", make = group("vars", "v# = { regen = 1 }") },
  { "states", usual = 25, past = 5000, says = "255", make = group("states", "s# = {}") },
  { "actions", usual = 6, past = 5000, says = "64",
    make = group("actions", "a# = { on = 'fire', phases = { { name = 'go', seconds = 1 } } }") },
  { "transitions", usual = 100, past = 10000, says = "1024",
    make = group("transitions", "t# = { to = 'idle', when = 'speed > #', priority = # }") },
  { "triggers", usual = 100, past = 10000, says = "1024",
    make = group("triggers", "t# = { when = 'fuel > #', effect = { emit = 'e#' } }") },
  { "modifiers", usual = 100, past = 5000, says = "1024",
    make = group("modifiers", "m# = { seconds = 1, scale = { speed = 2 } }") },

  { "bytes of a map", past = 2 ^ 25, says = "limit of 32 MB",
    make = map("lua", function(count) return (" "):rep(count) .. "return {}" end) },
  { "bytes of a map's string", past = 1e9, says = "limit of 512 MB",
    make = map("lua", function(count) return ("local _ = ('x'):rep(%d) return {}"):format(count) end) },
  { "waypoints", usual = 400, past = 4097, says = "4096", make = map("lua", function(count)
    return ("return { { kind = 'box', size = { 1, 1, 1 }, motion = { seconds = 9, path = { %s } } } }")
      :format(each(count, "{ #, 0, 0 },"))
  end) },
  { "boxes, written out", usual = 1000, make = map("lua", function(count)
    return "return {\n" .. each(count, "{ kind = 'box', size = { 1, 1, 1 }, at = { #, 0, 0 } },\n") .. "}"
  end) },
  { "boxes, all in one place", usual = 2000, make = entries "{ kind = 'box', size = { 1, 1, 1 } }" },
  { "colours", usual = 2000, past = 65537, says = "65536",
    make = entries("{ kind = 'box', colour = { 0, 0, i / 1e5 }, " .. ONE .. " }") },
  { "markers", usual = 2000, make = entries "{ kind = 'marker', name = 'm' .. i, at = at }" },
  { "named solids", usual = 2000, past = 65536, says = "65535",
    make = entries("{ kind = 'box', name = 'b' .. i, " .. ONE .. " }") },
  { "props", usual = 2000, make = entries("{ kind = 'prop', " .. ONE .. " }") },
  { "zones with wires", usual = 2000,
    make = entries("{ kind = 'zone', name = 'z' .. i, enter = { toggle = 'z' .. i }, " .. ONE .. " }") },
  { "solids with one parent", usual = 2000,
    make = entries("{ kind = 'box', name = 'b' .. i, parent = i > 1 and 'b1' or nil, " .. ONE .. " }") },
  { "surfaces", usual = 400, past = 4097, says = "4096", make = map("lua", function(count)
    return ([[local map = { surfaces = {} }
      for i = 1, %d do
        map.surfaces["s" .. i] = {}
        map[i] = { kind = "box", size = { 1, 1, 1 }, at = { i, 0, 0 }, surface = "s" .. i }
      end
      return map]]):format(count)
  end) },
  { "triangles, from fine spheres", past = 820, says = "16777216",
    make = entries "{ kind = 'sphere', radius = 1, detail = 5, at = at }" },
  { "triangles, from fine spheres with names", past = 820, says = "16777216",
    make = entries "{ kind = 'sphere', name = 's' .. i, radius = 1, detail = 5, at = at }" },
  { "triangles, from boxes that must be cut up", past = 3, says = "16777216",
    make = entries "{ kind = 'box', size = { 1e5, 1e5, 1e5 }, at = at }" },
  { "metres from the origin", past = 1e7 + 1, says = "limit of 10000000",
    make = map("obj", function(count)
      return each(1, "v 0 0 0\nv 1 0 0\nv 0 0 " .. count .. "\nf 1 2 3\n")
    end) },

  { "triangles of an OBJ", usual = 10000,
    make = map("obj", function(count) return triangles(count, "") end) },
  { "triangles of an OBJ, in fans", past = 2 ^ 24 + 1, says = "16777216",
    make = map("obj", function(count) return "v 0 0 0\nf 1 1" .. (" 1"):rep(count) end) },
  { "bytes of an OBJ", past = 2 ^ 30 + 1, says = "limit of 1024 MB", make = hollow "obj" },
  { "bytes of a GLB", past = 2 ^ 30 + 1, says = "limit of 1024 MB", make = hollow "glb" },
  { "materials of an OBJ", usual = 2000, past = 32769, says = "32768",
    make = map("obj", function(count) return triangles(count, "usemtl m#\n") end) },
  { "corners of a concave face", usual = 400, past = 4098, says = "4096", make = map("obj", function(count)
    local lines = {}
    for i = 1, count do
      local angle, radius = 2 * math.pi * i / count, 50 + i % 2 * 50
      lines[i] = ("v %f 0 %f\n"):format(radius * math.cos(angle), radius * math.sin(angle))
    end
    return table.concat(lines) .. "f" .. each(count, " #")
  end) },
  { "instances in a glTF level", usual = 2000, make = map("gltf", instances) },
  { "nesting of JSON", past = 1e6, says = "128",
    make = map("gltf", function(count) return '{"a":' .. ("["):rep(count) .. ("]"):rep(count) .. "}" end) },
  { "values of JSON", past = 9e6, says = "limit",
    make = map("gltf", function(count) return '{"a":[' .. ("0,"):rep(count) .. "0]}" end) },
  { "nodes of a model, with one name", usual = 2000, past = 65537, says = "65536", make = model(instances) },
  { "joints in a chain", usual = 2000, make = model(joints) },
  { "clips, with one name", usual = 1000, past = 16385, says = "16384", make = model(clips) },

  { "characters", usual = 2000, make = function(count, write) return function() crowd(count, write) end end },
  { "characters in a snapshot", usual = 2000, make = function(count, write)
    local world = crowd(count, write)
    local snapshot = world:snapshot()
    return function() world:restore(snapshot) end
  end },
  { "ticks of a recording", usual = 10000, make = function(count, write)
    local world, dir = crowd(1, write), write("notes.txt", "")
    world:record()
    world:step(count)
    assert(world:save_recording(dir .. "/long.yomprec"))
    return function() yomp.replay(dir .. "/long.yomprec") end
  end },
}
