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

local SWIM_SPEED = 2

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

local CLIMB_SECONDS, WALL = 0.9, -0.36 -- the wall is at that z
local UPWARD, SIDEWAYS = { 0, 0.27, 0 }, { 0.2, 0, 0 } -- a limb goes so far each way from its middle

---Each hand moves with the other side's foot.
---@param phase number
---@param reach mannequin.Vector
---@return mannequin.Pose
local function on_wall(phase, reach)
  local rising, wide = reach[2] / UPWARD[2], reach[1]
  local shift, list = rising * sin(360 * phase), rising * cos(360 * phase)
  local body = with(pose.NEUTRAL, {
    hips = { -0.03 * shift, 0.97, 0.06 }, pelvis = { -8, 0, -7 * list },
    torso = { -7, 0, -7 * list }, look = { 8 + 14 * rising, -180 * wide, 0 },
  })
  for i, side in ipairs(pose.SIDES) do
    local along, away = cycle.tread(phase + (i - 1) / 2)
    body[side.foot] = foot((0.14 + 0.6 * wide) * side.out + wide * along, 0.33 + reach[2] * along,
      WALL + 0.17 + 0.08 * away, -8 - 15 * away, -34 * side.out)
    along, away = cycle.tread(phase + i / 2)
    local across = (0.25 + 0.4 * wide) * side.out + wide * along
    local palm = { across, 1.62 + reach[2] * along, WALL + 0.07 * away }
    body[side.hand] = solve.pinned(body, pose.hand(side, palm, { 70, 0, 80 * side.out }))
    body[side.curl], body[side.elbow] = 0.6 - 0.4 * away, { 0.5 * side.out, 0, 0.3 }
  end
  return body
end

---@param reach mannequin.Vector
---@return mannequin.Motion
local function along_wall(reach)
  local function at(time)
    local phase = time / CLIMB_SECONDS
    return with(on_wall(phase, reach), { root = maths.scale(reach, 4 * phase) })
  end
  return { seconds = CLIMB_SECONDS, at = at }
end

---@return mannequin.Motion
function traversal.climb() return along_wall(UPWARD) end

---@return mannequin.Motion
function traversal.climb_r() return along_wall(SIDEWAYS) end

---@return mannequin.Motion
function traversal.climb_idle()
  local body = on_wall(0, maths.scale(UPWARD, 0.4))
  return timeline.at_rate(4, timeline.of { { 0, body }, { 1.5, look = { 8, 14, 0 } }, { 3, body } })
end

---Onto a ledge 2.1 m high: a leap for the edge, a pull, a press on both hands, then one knee through. A lower
---ledge joins it part of the way up.
---@return mannequin.Motion
function traversal.mantle()
  return timeline.pressing(timeline.of {
    { 0, STAND, pose.arms(70, 70, 15), hips = { 0, 0.9, 0 }, look = { 25, 0, 0 } },
    { 0.2, root = { 0, 0.3, -0.1 }, hips = { 0, 0.99, 0 }, torso = { -2, 0, 0 },
      foot_l = foot(-0.12, 0.15, 0, -35), foot_r = foot(0.12, 0, 0.08, -50),
      elbow_l = { -0.8, 0, 0.2 }, elbow_r = { 0.8, 0, 0.2 } },
    { 0.42, root = { 0, 0.85, -0.08 }, hips = { 0, 0.97, 0.04 }, pelvis = { -8, 0, 0 }, torso = { -18, 0, 0 },
      look = { 0, 0, 0 }, foot_l = foot(-0.15, 0.3, -0.1, -20, 25), foot_r = foot(0.12, 0.03, 0, -40),
      elbow_l = { -0.5, 0.3, 0.6 }, elbow_r = { 0.5, 0.3, 0.6 } },
    { 0.62, pose.arms(25, 40, 18), root = { 0, 1.35, -0.16 }, hips = { 0, 0.9, 0 }, pelvis = { -22, 0, 0 },
      torso = { -48, 0, 0 }, look = { -20, 0, 0 },
      foot_l = foot(-0.22, 0.4, 0, -35, 30), foot_r = foot(0.12, 0.05, 0.1, -50) },
    { 0.8, root = { 0, 1.94, -0.3 }, hips = { 0, 0.56, 0.1 }, pelvis = { -45, 0, 0 }, torso = { -76, 0, 0 },
      foot_l = foot(-0.2, 0.2, -0.08, -15, 12), foot_r = foot(0.13, 0, 0.36, -65) },
    { 0.9, foot_r = foot(0.13, 0.14, 0.3, -55) },
    { 1.02, holds.unarmed.crouch, root = { 0, 2.1, -0.64 }, torso = { -50, 0, 0 } },
    { 1.4, STAND, root = { 0, 2.1, -0.64 } },
  }, pose.SIDES, { 0.28, 2.12, -0.5 }, { 0, 0.2, 0.76, 0.93 })
end

---Over a rail 1 m high, on the left hand, with the legs swung to the right.
---@return mannequin.Motion
function traversal.vault()
  return timeline.pressing(timeline.of {
    { 0, STAND, hips = { 0, 0.92, 0 }, torso = { -20, 0, 0 }, foot_l = foot(-0.1, 0.1, -0.1, -10),
      foot_r = foot(0.1, 0, 0.2, -40) },
    { 0.2, root = { 0, 0.3, -0.15 }, pelvis = { -10, 0, 25 }, torso = { -36, 0, 34 },
      foot_l = foot(0.2, 0.6, 0.08, -35), foot_r = foot(0.42, 0.6, 0.18, -45),
      hand_r = pose.arm(pose.RIGHT, 25, 45, 55) },
    { 0.36, root = { 0, 0.38, -0.52 }, pelvis = { 5, 15, 48 }, torso = { -18, 5, 46 }, look = { -12, 0, 12 },
      foot_l = foot(0.42, 0.72, -0.36, 5), foot_r = foot(0.6, 0.8, -0.2, -10) },
    { 0.56, pose.arms(12, 55, 32), root = { 0, 0.32, -1.1 }, pelvis = { 0, 0, 10 }, torso = { -8, 0, 10 },
      foot_l = foot(-0.04, 0.2, -0.25, -10), foot_r = foot(0.18, 0.32, -0.05, -25) },
    { 0.76, STAND, pose.arms(12, 55, 32), root = { 0, 0, -1.7 }, hips = { 0, 0.9, 0 }, torso = { -8, 0, 4 } },
    { 0.86, hips = { 0, 0.8, 0.03 }, torso = { -20, 0, 0 } },
    { 1.14, STAND, root = { 0, 0, -1.7 } },
  }, { pose.LEFT }, { 0.22, 1.02, -0.5 }, { 0, 0.14, 0.37, 0.52 })
end

return traversal
