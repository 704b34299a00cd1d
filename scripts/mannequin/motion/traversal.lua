-- Swimming, climbing, and getting onto and over things.
local cycle = require "mannequin.motion.cycle"
local holds = require "mannequin.motion.holds"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local solve = require "mannequin.motion.solve"
local timeline = require "mannequin.motion.timeline"

local sin, cos, foot, with = maths.sin, maths.cos, pose.foot, pose.with
local STAND = holds.unarmed.stand

local traversal = {}

---Both hands alike, from the right one's figures.
---@param at mannequin.Vector
---@param angles number[]
---@return mannequin.Pose
local function hands(at, angles)
  return {
    hand_r = pose.right(at, angles),
    hand_l = pose.left({ -at[1], at[2], at[3] }, { angles[1], -angles[2], -angles[3] }),
  }
end

---@param x number
---@param lift number
---@param z number
---@param pitch number
---@param turned_out number
---@return mannequin.Pose
local function feet(x, lift, z, pitch, turned_out)
  return { foot_l = foot(-x, lift, z, pitch, turned_out), foot_r = foot(x, lift, z, pitch, -turned_out) }
end

local SWIM_SPEED = 1.5

---Breaststroke: pull, breathe, kick and glide. It is posed upright, and tumbled onto its front.
---@return mannequin.Motion
function traversal.swim()
  local glide = with(pose.NEUTRAL, hands({ 0.08, 0.6, -0.12 }, { 82, 0, 70 }), feet(0.07, 0.04, 0.1, -65, 0))
  glide = with(glide, {
    hips = { 0, 1.06, 0 }, tumble = { -78, 0, 0 }, rise = 0.1, look = { 35, 0, 0 },
    curl_l = 0.1, curl_r = 0.1, elbow_l = { -0.6, 0, 0 }, elbow_r = { 0.6, 0, 0 },
  })
  local stroke = timeline.of {
    { 0, glide },
    { 0.3, hands({ 0.46, 0.4, -0.2 }, { 65, -30, 85 }), feet(0.08, 0.05, 0.12, -65, 0) },
    { 0.55, hands({ 0.24, 0.04, -0.36 }, { 35, 35, 50 }), torso = { 14, 0, 0 }, look = { 58, 0, 0 },
      tumble = { -68, 0, 0 }, rise = 0.13 },
    { 0.74, hands({ 0.07, 0.2, -0.27 }, { 75, 15, 20 }), feet(0.17, 0.58, 0.34, -70, 25) },
    { 0.94, feet(0.38, 0.26, 0.16, -35, 35), torso = { -3, 0, 0 } },
    { 1.05, hand_l = glide.hand_l, hand_r = glide.hand_r }, { 1.14, feet(0.11, 0.05, 0.1, -60, 5) },
    { 1.3, glide },
  }
  return {
    seconds = stroke.seconds, rate = 20,
    at = function(time) return with(stroke.at(time), { root = { 0, 0, -SWIM_SPEED * time } }) end,
  }
end

local TREAD_SECONDS = 1.6

---Treading water: the hands scull, and the legs pedal.
---@return mannequin.Motion
function traversal.swim_idle()
  local function at(time)
    local angle = 360 * time / TREAD_SECONDS
    local body = with(pose.NEUTRAL,
      hands({ 0.4 + 0.12 * sin(angle), -0.2, -0.33 + 0.05 * sin(angle) },
        { -5, -15 - 25 * sin(angle - 40), 80 + 22 * cos(angle) }),
      { hips = { 0, 0.97 + 0.015 * sin(2 * angle), 0 }, torso = { -9, 0, 0 }, look = { 5, 0, 0 },
        curl_l = 0.1, curl_r = 0.1 })
    for _, side in ipairs(pose.SIDES) do
      local out = side.out
      body[side.foot] = foot(0.19 * out, 0.18 + 0.1 * out * cos(angle), 0.1 - 0.13 * out * sin(angle),
        -42 + 12 * out * sin(angle), -18 * out)
    end
    return body
  end
  return { seconds = TREAD_SECONDS, at = at, rate = 15 }
end

local RUNG, CLIMB_SECONDS, LADDER = 0.22, 0.8, -0.36 -- the ladder is at that z

---@param phase number
---@return mannequin.Pose
local function on_ladder(phase)
  local shift = sin(360 * phase)
  local body = with(pose.NEUTRAL, {
    hips = { -0.03 * shift, 0.97, 0.08 }, pelvis = { -8, 0, -5 * cos(360 * phase) },
    torso = { -7, 0, 4 * cos(360 * phase) }, look = { 22, 0, 0 }, curl_l = 0.8, curl_r = 0.8,
  })
  for i, side in ipairs(pose.SIDES) do
    local above, away = cycle.tread(phase + (i - 1) / 2)
    body[side.foot] = foot(0.13 * side.out, 0.27 + RUNG * above, LADDER + 0.14 + 0.1 * away, -8 - 15 * away,
      -28 * side.out)
    above, away = cycle.tread(phase + i / 2)
    body[side.hand] = solve.pinned(body, pose.hand(side,
      { 0.22 * side.out, 1.62 + RUNG * above, LADDER + 0.06 * away }, { 55, 0, 80 * side.out }))
    body[side.curl] = 0.8 - 0.6 * away
  end
  return body
end

---@return mannequin.Motion
function traversal.climb()
  local function at(time)
    return with(on_ladder(time / CLIMB_SECONDS), { root = { 0, 4 * RUNG * time / CLIMB_SECONDS, 0 } })
  end
  return { seconds = CLIMB_SECONDS, at = at }
end

---@return mannequin.Motion
function traversal.climb_idle()
  local body = on_ladder(0)
  return timeline.at_rate(4, timeline.of { { 0, body }, { 1.5, look = { 8, 14, 0 } }, { 3, body } })
end

---Onto a ledge 1.2 m high: a press on both hands, then one knee through.
---@return mannequin.Motion
function traversal.mantle()
  return timeline.pressing(timeline.of {
    { 0, STAND },
    { 0.14, STAND, hips = { 0, 0.86, 0 }, torso = { -14, 0, 0 }, look = { 8, 0, 0 } },
    { 0.38, root = { 0, 0.42, -0.14 }, hips = { 0, 0.9, 0 }, pelvis = { -20, 0, 0 }, torso = { -48, 0, 0 },
      look = { -20, 0, 0 }, foot_l = foot(-0.13, 0.3, 0, -30), foot_r = foot(0.12, 0.05, 0.14, -50) },
    { 0.6, root = { 0, 1.02, -0.3 }, hips = { 0, 0.55, 0.1 }, pelvis = { -45, 0, 0 }, torso = { -76, 0, 0 },
      foot_l = foot(-0.2, 0.2, -0.1, -15, 12), foot_r = foot(0.13, -0.1, 0.42, -65) },
    { 0.8, holds.unarmed.crouch, root = { 0, 1.2, -0.7 }, torso = { -50, 0, 0 } },
    { 1.15, STAND, root = { 0, 1.2, -0.7 } },
  }, pose.SIDES, { 0.28, 1.22, -0.5 }, { 0, 0.16, 0.56, 0.76 })
end

---Over a rail 1 m high, on the left hand, with the legs swung to the right.
---@return mannequin.Motion
function traversal.vault()
  return timeline.pressing(timeline.of {
    { 0, STAND, hips = { 0, 0.9, 0 }, torso = { -16, 0, 0 }, foot_l = foot(-0.1, 0.1, -0.2, -10),
      foot_r = foot(0.1, 0, 0.3, -40) },
    { 0.2, root = { 0, 0.3, -0.55 }, torso = { -32, 0, 28 }, foot_l = foot(0.18, 0.5, -0.1, -25),
      foot_r = foot(0.38, 0.42, 0.15, -45), hand_r = pose.arm(pose.RIGHT, 25, 45, 55) },
    { 0.35, root = { 0, 0.38, -0.95 }, pelvis = { 5, 15, 48 }, torso = { -18, 5, 42 }, look = { -12, 0, 12 },
      foot_l = foot(0.42, 0.68, -0.42, 5), foot_r = foot(0.6, 0.76, -0.25, -10) },
    { 0.62, STAND, pose.arms(12, 55, 32), root = { 0, 0, -1.7 }, hips = { 0, 0.9, 0 }, torso = { -8, 0, 4 } },
    { 0.72, hips = { 0, 0.8, 0.03 }, torso = { -20, 0, 0 } },
    { 1, STAND, root = { 0, 0, -1.7 } },
  }, { pose.LEFT }, { 0.22, 1.02, -0.92 }, { 0.02, 0.22, 0.36, 0.52 })
end

return traversal
