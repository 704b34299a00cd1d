-- Models that are cut short, inconsistent, too large or in another format.
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

---Its accessors are joints, weights, positions, inverse binds, times and values.
local function sound()
  local file = maker.new { { name = "hip", children = { 1 } }, { name = "knee" } }
  file:skinned({ 0, 1, 0 }, { 0, 1 }, { maker.unmove(0, 0, 0), maker.unmove(0, 1, 0) })
  return file:clip("bend", { 1, "translation", { 0, 1 }, { 0, 0, 0, 1, 0, 0 } })
end

local function attributes(json) return json.meshes[1].primitives[1].attributes end
local function sampler(json) return json.animations[1].samplers[1] end
local function target(json) return json.animations[1].channels[1].target end

local FAULTS = {
  ["skins[0].joints[1] is 9, but 'nodes' has 3"] = function(json) json.skins[1].joints[2] = 9 end,
  ["skins[0] has no joints"] = function(json) json.skins[1].joints = {} end,
  ["inverseBindMatrices has 1 matrices for 2 joints"] = function(json) json.accessors[4].count = 1 end,
  ["nodes[2].skin is 4, but 'skins' has 1"] = function(json) json.nodes[3].skin = 4 end,
  ["is its own ancestor"] = function(json) json.nodes[2].children = { 0 } end,
  ["nodes[0].scale holds 1e+99"] = function(json) json.nodes[1].scale = { 1e99, 1, 1 } end,
  ["needs both JOINTS_0 and WEIGHTS_0"] = function(json) attributes(json).WEIGHTS_0 = nil end,
  ["accessors[1] has 2 elements, but its primitive has 3 positions"] = function(json)
    json.accessors[2].count = 2
  end,
  ["accessors[1] holds indices, so it must be plain unsigned"] = function(json)
    attributes(json).JOINTS_0 = 1
  end,
  ["accessors[5] has 3 elements, which run past the end"] = function(json) json.accessors[6].count = 3 end,
  ["samplers[0] has 2 CUBICSPLINE keys, which need 6 values, but its output has 2"] = function(json)
    sampler(json).interpolation = "CUBICSPLINE"
  end,
  ["interpolation cannot be 'LINEAL' (did you mean 'LINEAR'?)"] = function(json)
    sampler(json).interpolation = "LINEAL"
  end,
  ["output needs a VEC4, but accessors[5] is 'VEC3'"] = function(json) target(json).path = "rotation" end,
  ["channels[0].target.node is 3, but 'nodes' has 3"] = function(json) target(json).node = 3 end,
  ["channels[0].target needs 'path'"] = function(json) target(json).path = nil end,
  ["holds key times, which must rise, and element 1 does not"] = function(json, file)
    sampler(json).input = file:accessor("SCALAR", { 1, 0 })
  end,
  ["accessors[6] has NaN or infinity in element 1"] = function(json, file)
    sampler(json).output = file:accessor("VEC3", { 0, 0, 0, 0, 0 / 0, 0 })
  end,
  ["past the limit of 4194304 vertices"] = function(json)
    json.accessors[3].bufferView, json.accessors[3].count = nil, 3e9
  end,
  ["past the limit of 67108864 numbers in keys"] = function(json)
    json.accessors[5].bufferView, json.accessors[5].count = nil, 4e9
  end,
  ["export without Draco"] = function(json) json.extensionsRequired = { "KHR_draco_mesh_compression" } end,
  ["export without meshopt"] = function(json) json.extensionsRequired = { "EXT_meshopt_compression" } end,
}

scenario("an inconsistent model is refused with the place", function(t, folder)
  t:equal(sound():load(folder).warnings, {})
  for message, spoil in pairs(FAULTS) do
    local file = sound()
    spoil(file.json, file)
    t:contains(t:fails(function() file:load(folder) end, message), "model.glb:1: ")
  end
end)

scenario("a model that is cut short anywhere is refused", function(t, folder)
  local whole = sound():glb()
  for length = 0, #whole - 1, 13 do
    folder:write("cut.glb", whole:sub(1, length))
    t:fails(function() yomp.model(folder:path "cut.glb") end, length < 4 and "cut.glb:1: " or "cut short")
  end
end)

scenario("with any digit changed, a model is refused with a place or can be posed", function(t, folder)
  local whole = sound():glb()
  for at in whole:gmatch "[:%[,]()%d" do
    for _, digit in ipairs { "1", "9" } do
      folder:write("odd.glb", whole:sub(1, at - 1) .. digit .. whole:sub(at + 1))
      local loaded, model = pcall(yomp.model, folder:path "odd.glb")
      if loaded then t:ok(model:blend({ { clip = "bend", time = 0.5 } }):bounds()) end
      if not loaded then t:contains(model, "odd.glb:1: ") end
    end
  end
end)

scenario("other formats are refused by name, and a missing file with the nearest", function(t, folder)
  local function expect(name, message)
    t:fails(function() yomp.model(name, { dir = folder.dir }) end, message)
  end
  folder:write("hero.fbx", "")
  folder:write("renamed.glb", "Kaydara FBX Binary  \0")
  folder:write("hero.obj", "v 0 0 0")
  expect("hero.fbx", "this is FBX, which is not read (import it into Blender")
  expect("renamed.glb", "this is FBX")
  expect("hero.obj", "OBJ holds no bones")
  expect("renaned.glb", "(did you mean 'renamed.glb'?)")
end)

scenario("a wrong name or argument is named", function(t, folder)
  local model = sound():load(folder)
  t:fails(function() model:sample("bent", 0) end, "the model has no clip 'bent' (did you mean 'bend'?)")
  t:fails(function() model.rest:position "kne" end, "the model has no node 'kne' (did you mean 'knee'?)")
  t:fails(function() model:sample("bend", 0 / 0) end, "the time must be finite")
  t:fails(function() model:blend {} end, "a list of 1 to 64 parts")
  t:fails(function() model:blend { { weight = 1 } } end, "either a clip or a pose")
  t:fails(function() model:blend { { clip = "bend", wieght = 1 } } end, "did you mean 'weight'?")
  t:fails(function() model:blend { { clip = "bend", weight = -1 } } end, "a weight must be from 0")
  t:fails(
    function() model:blend { { clip = "bend", mask = { "hip" } } } end,
    "a node is given by its name"
  )
  t:fails(function() model.rest:minus(sound():load(folder).rest) end, "a pose of the same model")
end)

scenario("a pose keeps its model alive", function(t, folder)
  local pose = sound():load(folder):sample("bend", 1):with("hip", { scale = { 2, 2, 2 } })
  collectgarbage()
  collectgarbage()
  t:near(pose:position "knee", { 2, 0, 0 })
end)
