-- Blends, masks and additives.
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario

local turn = maker.turn
local HIPS, LEG, SPINE, ARM, HAND = 0, 1, 2, 3, 4

local function figure()
  return maker.new {
    { name = "hips", children = { LEG, SPINE } },
    { name = "leg", rotation = turn("x", 10) },
    { name = "spine", translation = { 0, 0.5, 0 }, children = { ARM } },
    { name = "arm", rotation = turn("z", 20), translation = { 0, 0.3, 0 }, children = { HAND } },
    { name = "hand", translation = { 0, 0.3, 0 } },
  }
end

---`a`, and then `b` in the frame that `a` leads to.
local function product(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] - a[1] * b[3] + a[2] * b[4] + a[3] * b[1],
    a[4] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[4],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

local function expect_rotation(t, pose, node, wanted)
  local found = pose:placement(node).rotation
  local gap = product({ -wanted[1], -wanted[2], -wanted[3], wanted[4] }, found)
  local sine = math.sqrt(gap[1] ^ 2 + gap[2] ^ 2 + gap[3] ^ 2)
  t:near(math.deg(2 * math.atan2(sine, math.abs(gap[4]))), 0, 0.01, "degrees off at " .. node)
  t:near(found[1] ^ 2 + found[2] ^ 2 + found[3] ^ 2 + found[4] ^ 2, 1, 1e-6)
end

scenario("a constant track is kept, and a joint with none blends toward its rest", function(t, folder)
  local file = figure():clip("A", { ARM, "rotation", { 0, 1 }, { turn("z", 80), turn("z", 80) } })
  local model = file:clip("B", { LEG, "rotation", { 0, 1 }, { turn("x", 0), turn("x", 40) } }):load(folder)
  local before = model:blend({ { clip = "B", time = 0.4 } }):matrix "hand"
  for _, share in ipairs { 0, 0.5, 1 } do
    local pose =
      model:blend { { clip = "A", weight = 1 - share }, { clip = "B", time = 0.4, weight = share } }
    expect_rotation(t, pose, "arm", turn("z", 80 - 60 * share))
    t:near((pose:position "arm" - pose:position "spine"):length(), 0.3)
    t:near((pose:position "hand" - pose:position "arm"):length(), 0.3)
  end
  t:equal(model:blend({ { clip = "B", time = 0.4 } }):matrix "hand", before)
end)

scenario("a blend goes the short way round", function(t, folder)
  local model = figure():load(folder)
  local function yawed(degrees)
    return { pose = model.rest:with("hips", { rotation = turn("y", degrees) }) }
  end
  expect_rotation(t, model:blend { yawed(170), yawed(-170) }, "hips", turn("y", 180))
end)

scenario("the signs of rotation keys make no difference", function(t, folder)
  local function made(sign)
    local function swing(node, axis, reach, count)
      local times, keys = {}, {}
      for key = 0, count do
        local rotation = turn(axis, reach * math.sin(2 * math.pi * key / count))
        times[key + 1], keys[key + 1] =
          key / count, product(rotation, { 0, 0, 0, key % 2 == 1 and sign or 1 })
      end
      return { node, "rotation", times, keys }
    end
    local file =
      figure():clip("walk", swing(LEG, "x", 40, 30), swing(ARM, "x", -30, 30), swing(HIPS, "y", 8, 4))
    return file:clip("wave", swing(ARM, "z", 120, 7)):load(folder)
  end
  local plain, negated = made(1), made(-1)
  for tick = 0, 60 do
    local parts =
      { { clip = "walk", time = tick / 60 }, { clip = "wave", time = tick / 60, mask = { arm = 3 } } }
    for _, node in ipairs { "hips", "leg", "arm" } do
      expect_rotation(t, negated:blend(parts), node, plain:blend(parts):placement(node).rotation)
      expect_rotation(
        t,
        negated:sample("wave", tick / 60),
        node,
        plain:sample("wave", tick / 60):placement(node).rotation
      )
    end
  end
end)

scenario("an additive turns each joint in its own frame, within its mask", function(t, folder)
  local model = figure():load(folder)
  local function posed(rotation)
    return model.rest:with("arm", { rotation = rotation }):with("leg", { rotation = rotation })
  end
  local reference, base = turn("y", 90), turn("z", 90)
  local difference = posed(product(reference, turn("x", 30))):minus(posed(reference))
  for _, under in ipairs { reference, base } do
    for _, weight in ipairs { 0, 0.5, 1 } do
      local pose = posed(under):plus { pose = difference, weight = weight, mask = { spine = 1 } }
      expect_rotation(t, pose, "arm", product(under, turn("x", 30 * weight)))
      expect_rotation(t, pose, "leg", under)
    end
  end
end)

scenario("an additive adds translation and multiplies scale", function(t, folder)
  local rest = figure():load(folder).rest
  local difference = rest
    :with("hand", { translation = { 1, 0.3, 0 }, scale = { 6, 1, 1 } })
    :minus(rest:with("hand", { scale = { 2, 1, 0 } }))
  local hand =
    rest:with("hand", { scale = { 5, 1, 1 } }):plus({ pose = difference, weight = 0.5 }):placement "hand"
  t:near(hand.translation, { 0.5, 0.3, 0 })
  t:near(hand.scale, { 10, 1, 1 })
end)

scenario(
  "a mask weighs a node and what hangs from it, and a joint with no weight rests",
  function(t, folder)
    local model = figure():load(folder)
    local function shifted(x)
      local pose = model.rest
      for _, node in ipairs(model.nodes) do
        pose = pose:with(node.name, { translation = { x, 0, 0 } })
      end
      return pose
    end
    local pose = model:blend {
      { pose = shifted(4), weight = 2, mask = { hips = 0.5, leg = 0 } },
      { pose = shifted(8), mask = { spine = 3, hand = 1 } },
    }
    for node, x in pairs { hips = 4, leg = 0, spine = 7, arm = 7, hand = 6 } do
      t:near(pose:placement(node).translation, { x, 0, 0 }, 1e-6, node)
    end
    expect_rotation(t, pose, "leg", turn("x", 10))
  end
)

scenario("local to model follows a chain of any length", function(t, folder)
  for count = 1, 19 do
    local nodes = {}
    for index = 1, count do
      nodes[index] = {
        name = "link" .. index,
        translation = { 1, 0, 0 },
        rotation = turn("z", 30),
        scale = { 0.9, 0.9, 0.9 },
      }
      nodes[index].children = index < count and { index } or nil
    end
    local pose, x, y = maker.new(nodes):load(folder).rest, 0, 0
    for index = 0, count - 1 do
      x, y =
        x + 0.9 ^ index * math.cos(math.rad(30 * index)), y + 0.9 ^ index * math.sin(math.rad(30 * index))
      t:near(pose:position("link" .. index + 1), { x, y, 0 }, 1e-5)
    end
  end
end)
