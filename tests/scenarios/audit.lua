-- `yomp audit`: its figures on poses made up here, and then on the engine's.
local audit = require "yomp.audit"
local failures_in = require "tests.scenarios.audit_failures"
local figures = require "yomp.audit.figures"
local in_folder = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local HZ = 60

-- `pose` gives the joints that differ from a figure at rest, and the frame's other fields.
local function frames_of(count, pose)
  local frames = {}
  for tick = 1, count do
    local joints, frame = pose(tick)
    frame = frame or {}
    frame.position, frame.facing = yomp.vector(frame.position or { 0, 0, 0 }), frame.facing or 0
    frame.grip_weight, frame.joints = frame.grip_weight or 0, {}
    for _, name in ipairs { "heel_l", "ball_l", "heel_r", "ball_r", "hand_l", "hand_r", "grip", "head" } do
      frame.joints[name] = yomp.vector(joints[name] or { 0, 0, 0 })
    end
    frames[tick] = frame
  end
  return frames
end

local function largest_acceleration(frames, joint)
  return math.max(unpack(figures.accelerations(frames, HZ)[joint]))
end

yomp.scenario("slide adds up over one contact, and starts again with the next", function(t)
  -- Down for 10 ticks of every 20, creeping 1 mm a tick there and back.
  local frames = frames_of(60, function(tick)
    local at = { tick % 2 * 0.001, tick % 20 < 10 and 0 or 0.1, math.floor(tick / 20) }
    return { heel_l = at, ball_l = at }
  end)
  t:near(figures.slide(frames).value, 9 * 0.001)
end)

yomp.scenario("a foot that rolls or pivots does not slide, and one that hovers cannot hide it", function(t)
  local pivoting = frames_of(30, function(tick)
    return { heel_l = { 0.2 * math.sin(tick / 10), 0, 0.2 * math.cos(tick / 10) } }
  end)
  t:equal(figures.slide(pivoting).value, 0)
  local rolling = frames_of(30, function(tick)
    return { heel_r = { 0, 0.2 * math.sin(tick / 20), 0.2 * math.cos(tick / 20) } }
  end)
  t:equal(figures.slide(rolling).value, 0)
  local skating = frames_of(11, function(tick)
    return { heel_l = { 0, 0.03, tick * 0.02 }, ball_l = { 0, 0.04, tick * 0.02 } }
  end)
  t:near(figures.slide(skating).value, 10 * 0.02)
  t:near(figures.hover(skating).value, 0.03)
end)

yomp.scenario("sinking names its joint, and the grip counts only while it is held", function(t)
  local frames = frames_of(9, function(tick)
    local joints = { head = { 0, tick == 4 and -0.05 or 1, 0 }, hand_r = { 1, 0, 0 } }
    joints.hand_l = { 0.003 * tick, 0.004 * tick, 0 }
    return joints, { grip_weight = tick <= 6 and 1 or 0.9 }
  end)
  t:equal(figures.sink(frames), { value = 0.05, joint = "head", frame = 4 })
  t:near(figures.grip(frames).value, 6 * 0.005)
  t:equal(figures.grip { unpack(frames, 7) }, nil)
end)

yomp.scenario("a sudden start or turn is no pop for what goes along or stays behind", function(t)
  local frames = frames_of(20, function(tick)
    local z, facing = -0.1 * math.max(tick - 10, 0), 12 * math.max(tick - 5, 0)
    local right = yomp.vector(math.cos(math.rad(facing)), 0, -math.sin(math.rad(facing)))
    local joints = { hand_r = right + { 0, 1, z }, head = { 0, tick > 15 and 1.53 or 1.5, z } }
    return joints, { position = { 0, 0, z }, facing = facing }
  end)
  t:near(largest_acceleration(frames, "hand_r"), 0)
  t:near(largest_acceleration(frames, "heel_l"), 0)
  t:near(largest_acceleration(frames, "head"), 0.03 * HZ * HZ)
end)

yomp.scenario("an action's own movement is usual, but not its cut in or its restart", function(t)
  local frames = frames_of(30, function(tick)
    local share = (tick - 11) % 10 / 10
    local clips = { { clip = tick > 10 and "punch" or "idle", weight = 1, share = share } }
    return { hand_r = { 0, 0, tick > 10 and 0.3 + share * share or 0 } }, { clips = clips }
  end)
  local usual = {}
  figures.learn(usual, frames, figures.accelerations(frames, HZ))
  t:near(usual.hand_r, 2 * (HZ / 10) ^ 2)
end)

yomp.scenario("the stock layers pass at a jog", function(t)
  local weapons = { "unarmed", "rifle" }
  local layers = audit.run { character = "survivor", weapons = weapons, filter = "jog forward" }
  t:ok(layers[2].cases[1])
  t:equal(failures_in(layers), {})
end)

in_folder("a transition whose blend is zero is caught", function(t, folder)
  folder:write("profiles/characters/abrupt.lua", [[return { extends = "survivor", transitions = {
    take_off = { to = "jump", when = "jumped", priority = 15, blend = 0 } } }]])
  local arguments = 'audit --weapon unarmed --filter "jump jog forward" --character '
  t:equal(folder:yomp(arguments .. "survivor"), 0)
  local status, out = folder:yomp(arguments .. "abrupt")
  t:equal(status, 1)
  t:ok(out:find '! pop of [%d.]+ x in "jump jog forward": [%a_]+ at 0%.0%d s', out)
  t:equal(folder:yomp(arguments .. "abrupt --pop 1000"), 0)
  t:contains(select(2, folder:yomp(arguments .. "abrupt --json")), '"pop":{"failed":true,')
end)

in_folder("the audit refuses what it cannot do, and says why", function(_, folder)
  folder:write("profiles/characters/pill.lua", 'return { extends = "survivor", rig = false }')
  folder:write("profiles/characters/typo.lua", 'return {\n  extends = "survivor", sped = {} }')
  folder:refuses({
    { "pill", 1, "pill has no rig" },
    { "typo", 1, "typo.lua:2: unknown key 'sped'" },
    { "survivr", 1, "did you mean 'survivor'" },
    { "--weapon rifel", 1, "did you mean 'rifle'" },
    { "--weapon knife --filter moonwalk", 1, "'moonwalk'" },
    { "profiles/characters/pill.lua", 2, "by name" },
    { "--slide much", 2, "--slide must be a number" },
    { "--pop nan", 2, "--pop must be a number" },
  }, "audit")
end)
