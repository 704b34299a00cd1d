-- Reading nodes, skins and keys as glTF defines them.
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local turn, unmove = maker.turn, maker.unmove

local function names_in(list)
  local names = {}
  for index, item in ipairs(list) do
    names[index] = item.name
  end
  return names
end

scenario("plain nodes above and between joints keep their transforms", function(t, folder)
  local function unbind(y) return { 100, 0, 0, 0, 0, 0, -100, 0, 0, 100, 0, 0, 0, 0, 100 * y, 1 } end
  for joint, y in ipairs { 1, 1.5 } do
    for _, at in ipairs { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
      local file = maker.new {
        { name = "plain", scale = { 0.01, 0.01, 0.01 }, rotation = turn("x", 90), children = { 1 } },
        { name = "A", translation = { 0, 0, -100 }, children = { 2 } },
        { name = "between", translation = { 0, 0, -20 }, children = { 3 } },
        { name = "B", translation = { 0, 0, -30 } },
      }
      file:skinned(at, { 2 * joint - 1 }, { unbind(y) })
      file:clip(
        "hold",
        { 1, "translation", { 0 }, { 0, 0, -100 } },
        { 3, "translation", { 0 }, { 0, 0, -30 } }
      )
      local model = file:load(folder)
      for _, pose in ipairs { model:sample("hold", 0), model:blend { { clip = "hold" } } } do
        t:near(pose:position "A", { 0, 1, 0 }, 1e-5)
        t:near(pose:position "B", { 0, 1.5, 0 }, 1e-5)
        t:near(pose:vertices("body")[1], at, 1e-5)
      end
    end
  end
end)

local function leg(order)
  local nodes, index = {}, {}
  for place, name in ipairs(order) do
    nodes[place] = { name = name, translation = { 0, name == "hip" and 1 or -0.5, 0 } }
    index[name] = place - 1
  end
  nodes[index.hip + 1].children, nodes[index.knee + 1].children = { index.knee }, { index.foot }
  return maker.new(nodes), index
end

scenario("joints may come in any order, in the model and in a file of clips", function(t, folder)
  local orders = {
    { "hip", "knee", "foot" },
    { "hip", "foot", "knee" },
    { "knee", "hip", "foot" },
    { "knee", "foot", "hip" },
    { "foot", "hip", "knee" },
    { "foot", "knee", "hip" },
  }
  for _, clip_order in ipairs(orders) do
    local clips, moved = leg(clip_order)
    folder:write("clips.glb", clips:clip("kick", { moved.hip, "rotation", { 0 }, turn("z", 90) }):glb())
    for _, order in ipairs(orders) do
      local file, index = leg(order)
      file:skinned({ 0, 0, 0 }, { index.foot, index.hip }, { unmove(0, 0, 0), unmove(0, 1, 0) })
      local model = file:load(folder, { clip_files = { folder:path "clips.glb" } })
      t:near(model:sample("kick", 0):position "foot", { 1, 1, 0 }, 1e-5)
      t:near(model:sample("kick", 0):vertices("body")[1], { 1, 1, 0 }, 1e-5)
      t:equal(model.warnings, {})
    end
  end
end)

scenario("a file of clips may have its skeleton under other axes and units", function(t, folder)
  local clips = maker.new {
    {
      name = "export",
      rotation = turn("x", 90),
      scale = { 0.5, 0.5, 0.5 },
      translation = { 0, 0, 3 },
      children = { 1 },
    },
    { name = "hip" },
  }
  clips:clip("kick", {
    1,
    "translation",
    { 0, 1 },
    { 0, 0, 0, 0, 0, -2, 0, 0, -8, 0, 0, 0, 0, 0, -2, 0, 0, 0 },
    "CUBICSPLINE",
  }, { 1, "rotation", { 0 }, turn("x", -90) }, { 1, "scale", { 0 }, { 2, 2, 2 } })
  folder:write("clips.glb", clips:glb())
  local model = leg({ "hip", "knee", "foot" }):load(folder, { clip_files = { folder:path "clips.glb" } })
  t:near(model:sample("kick", 0):position "foot", { 0, 0, 3 }, 1e-5)
  t:near(model:sample("kick", 0.5):position "foot", { 0, 0.5, 3 }, 1e-5)
end)

scenario("a joint that a file of clips moves and the model lacks is reported", function(t, folder)
  folder:write(
    "clips.glb",
    maker.new({ { name = "knees" } }):clip("kick", { 0, "scale", { 0 }, { 2, 2, 2 } }):glb()
  )
  local model = leg({ "hip", "knee", "foot" }):load(folder, { clip_files = { folder:path "clips.glb" } })
  t:contains(
    model.warnings[1],
    "clips.glb:1: its clips move 'knees', which the model lacks (did you mean 'knee'?)"
  )
end)

local function sliding(folder, times, xs, interpolation)
  local values = {}
  for index, x in ipairs(xs) do
    values[index] = { x, 0, 0 }
  end
  return maker
    .new({ { name = "box" } })
    :clip("slide", { 0, "translation", times, values, interpolation })
    :load(folder)
end

---Both as the file has it and from the frames that the engine plays.
local function expect_x(t, model, time, x, loop)
  t:near(model:sample("slide", time, { loop = loop }):position "box", { x, 0, 0 }, 1e-5, "at " .. time)
  t:near(model:blend({ { clip = "slide", time = time, loop = loop } }):position "box", { x, 0, 0 }, 1e-5)
end

scenario("keys step, run straight or follow their tangents", function(t, folder)
  expect_x(t, sliding(folder, { 0, 2 }, { 0, 1 }, "STEP"), 0.5, 0)
  expect_x(t, sliding(folder, { 0, 2 }, { 0, 1 }, "LINEAR"), 0.5, 0.25)
  expect_x(t, sliding(folder, { 0, 2 }, { 0, 0, 0, 0, 1, 0 }, "CUBICSPLINE"), 0.5, 0.15625)
  expect_x(t, sliding(folder, { 0, 2 }, { 0, 0, 1, 0, 1, 0 }, "CUBICSPLINE"), 0.5, 0.4375)
  expect_x(t, sliding(folder, { 0, 2 }, { 9, 0, 0, 1, 1, 9 }, "CUBICSPLINE"), 0.5, 0.0625)
end)

scenario("time is held within the keys, or wraps", function(t, folder)
  local model = sliding(folder, { 0.5, 1 }, { 1, 2 })
  t:equal(model.clips, { { name = "slide", start = 0.5, seconds = 0.5 } })
  for time, x in pairs { [0] = 1, [0.75] = 1.5, [1] = 2, [5] = 2 } do
    expect_x(t, model, time, x)
  end
  expect_x(t, model, 5.25, 1.5, true)
  expect_x(t, model, -0.375, 1.25, true)
  for _, time in ipairs { -1, 0, 0.3, 1e300 } do
    expect_x(t, sliding(folder, { 0 }, { 3 }), time, 3, true)
  end
end)

scenario("rotation keys turn at an even rate, and may be quantized", function(t, folder)
  local file =
    maker.new { { name = "arm", children = { 1 } }, { name = "tip", translation = { 1, 0, 0 } } }
  local keys = file:accessor("VEC4", { 0, 0, 0, 32767, 0, 0, 28377, 16384 }, "int16_t", true)
  local model = file:clip("swing", { 0, "rotation", { 0, 1 }, keys }):load(folder)
  t:near(model:sample("swing", 0.25):position "tip", { math.sqrt(3) / 2, 0.5, 0 }, 1e-4)
end)

---A vertex at (0, 1, 0), of whose joints only the last has moved, by 1 along X.
local function weighted(folder, joint_count, sets)
  local file, joints, attributes = maker.new {}, {}, {}
  for index = 1, joint_count do
    joints[index] =
      file:add("nodes", { name = "j" .. index, translation = { index == joint_count and 1 or 0, 0, 0 } })
  end
  for index, set in ipairs(sets) do
    local indices, weights = set.joints or { 0, 1, 0, 0 }, set.weights
    attributes["JOINTS_" .. index - 1] =
      file:accessor("VEC4", { indices, indices, indices }, set.index or "uint8_t")
    attributes["WEIGHTS_" .. index - 1] =
      file:accessor("VEC4", { weights, weights, weights }, set.kind, set.kind and true)
  end
  local model = file:skinned({ 0, 1, 0 }, joints, nil, attributes):load(folder)
  return model.rest:vertices("body")[1], model.warnings
end

scenario("weights of any type are brought to a sum of one", function(t, folder)
  for _, index in ipairs { "uint8_t", "uint16_t" } do
    for _, set in ipairs {
      { weights = { 0.4, 0.4, 0, 0 } },
      { weights = { 127, 127, 0, 0 }, kind = "uint8_t" },
      { weights = { 32767, 32768, 0, 0 }, kind = "uint16_t" },
      { weights = { 0.5, 0.5, 0, 0 }, joints = { 0, 1, 255, 255 } },
    } do
      set.index = index
      t:near(weighted(folder, 2, { set }), { 0.5, 1, 0 }, 1e-3)
    end
  end
end)

scenario("a vertex with no weight stays finite, with a warning", function(t, folder)
  local at, warnings = weighted(folder, 2, { { weights = { 0, 0, 0, 0 } } })
  t:near(at, { 0, 1, 0 })
  t:contains(warnings[1], "accessors[1] gives no weight to 3 of 3 vertices")
end)

scenario("joint 299 of 300 works, and joint 300 is refused", function(t, folder)
  local set = { joints = { 0, 299, 0, 0 }, weights = { 0.5, 0.5, 0, 0 }, index = "uint16_t" }
  t:near(weighted(folder, 300, { set }), { 0.5, 1, 0 })
  set.joints[2] = 300
  t:fails(
    function() weighted(folder, 300, { set }) end,
    "nodes[300] has a mesh that names joint 300, but its skin has 300"
  )
end)

scenario("of more than four weights, the heaviest are kept", function(t, folder)
  local at = weighted(folder, 6, {
    { joints = { 0, 1, 2, 3 }, weights = { 0.2, 0.05, 0.2, 0.1 } },
    { joints = { 4, 5, 0, 0 }, weights = { 0.05, 0.4, 0, 0 } },
  })
  t:near(at, { 0.4 / 0.9, 1, 0 })
end)

scenario("matrices and mirrors place their children", function(t, folder)
  local model = maker
    .new({
      {
        name = "mirror",
        matrix = { 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1 },
        children = { 1 },
      },
      { name = "flip", scale = { 1, -1, 1 }, children = { 2 } },
      { name = "point", translation = { 1, 2, 3 } },
    })
    :load(folder)
  t:near(model.rest:position "point", { 4, 22, 42 }, 1e-5)
  t:equal(model.warnings, {})
end)

scenario("names are made distinct, and a bone keeps its own", function(t, folder)
  local file =
    maker.new { { name = "a" }, { name = "a" }, { name = "a#2" }, { name = "" }, { name = "a" } }
  file:skinned({ 0, 0, 0 }, { 1 })
  local track = { 0, "scale", { 0 }, { 1, 1, 1 } }
  local model = file:clip("go", track):clip("go", track):clip(nil, track):load(folder)
  t:equal(names_in(model.nodes), { "a#3", "a", "a#2", "node 3", "a#4", "body" })
  t:equal(names_in(model.clips), { "go", "go#2", "clip 2" })
  t:equal(model.skins, { { "a" } })
end)

scenario("strips and fans become triangles, and only the chosen scene has bounds", function(t, folder)
  local file =
    maker.new { { name = "shown", mesh = 0 }, { name = "spare", mesh = 0, translation = { 9, 0, 0 } } }
  local attributes = { POSITION = file:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0 }) }
  file:add("meshes", {
    primitives = {
      { attributes = attributes, mode = 5 },
      { attributes = attributes, mode = 1 },
      { attributes = attributes, mode = 6 },
    },
  })
  file.json.scenes, file.json.scene = { { nodes = { 1 } }, { nodes = { 0 } } }, 1
  local model = file:load(folder)
  t:equal(model:parts("shown")[1].indices, { 1, 2, 3, 2, 4, 3 })
  t:equal(model:parts("shown")[2].indices, { 6, 7, 5, 7, 8, 5 })
  t:equal({ model.rest:bounds() }, { yomp.vector(0, 0, 0), yomp.vector(1, 1, 0) })
  t:near(model.rest:bounds "spare", { 9, 0, 0 })
end)

scenario(
  "a texture is embedded, a data URI or beside the file, and a missing one is a warning",
  function(t, folder)
    local png = "\137PNG\r\n"
    local function textured(image)
      local file = maker.new({ { name = "bone" } }):skinned({ 0, 0, 0 }, { 0 })
      local base = { baseColorFactor = { 1, 0.5, 0.25, 1 }, baseColorTexture = { index = 0 } }
      file.json.meshes[1].primitives[1].material = file:add("materials", { pbrMetallicRoughness = base })
      file:add("textures", { source = file:add("images", image or { bufferView = file:view(png) }) })
      local model = file:load(folder)
      t:equal(model:parts("body")[1].colour, { 1, 0.5, 0.25, 1 })
      return model:parts("body")[1].image, model.warnings[1]
    end
    folder:write("my skin.png", png)
    t:equal({ textured() }, { png })
    t:equal({ textured { uri = "data:image/png;base64,iVBORw0K" } }, { png })
    t:equal({ textured { uri = "my%20skin.png" } }, { png })
    local image, warning = textured { uri = "lost.png" }
    t:equal(image, nil)
    t:contains(warning, "images[0].uri cannot be read: there is no file " .. folder:path "lost.png")
    t:contains(select(2, textured { uri = "notes.txt/../model.glb" }), "cannot be read")
    t:contains(select(2, textured { uri = "model.glb" }), "images[0] is neither PNG nor JPEG")
  end
)
