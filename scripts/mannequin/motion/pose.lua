-- A pose is a few channels of plain numbers, so poses can be keyed and mixed before any limb is solved.
-- Angles are { pitch, yaw, roll }: front up, turned left, leaning left. Lengths are right, up and back.
local keys_of = require "yomp.keys_of"
local maths = require "mannequin.maths"

local pose = {}

---@alias mannequin.Pose table<string, any> Some or all of the channels of `pose.NEUTRAL`.

---@class mannequin.Side
---@field out number -1 on the left and 1 on the right.
---@field suffix string
---@field foot string The name of its channel, as are the rest.
---@field hand string
---@field elbow string
---@field curl string

---@type mannequin.Side
pose.LEFT = { out = -1, suffix = "_l", foot = "foot_l", hand = "hand_l", elbow = "elbow_l", curl = "curl_l" }
---@type mannequin.Side
pose.RIGHT = { out = 1, suffix = "_r", foot = "foot_r", hand = "hand_r", elbow = "elbow_r", curl = "curl_r" }
pose.SIDES = { pose.LEFT, pose.RIGHT }

local UPPER_ARM, FOREARM = 0.29, 0.265
local SHOULDER = { 0.189, -0.016, 0 } -- the right one, relaxed, from the middle of the two

---@param side mannequin.Side
---@return mannequin.Side
function pose.other(side) return side == pose.LEFT and pose.RIGHT or pose.LEFT end

---@param angles number[]
---@return mannequin.Rotation
function pose.turn(angles) return maths.angles(angles[1], angles[2], angles[3]) end

---A hand's channel: the wrist's place, then the rotation of what it holds (barrel along the fingers).
---@param at mannequin.Vector
---@param turn mannequin.Rotation
---@return number[]
function pose.wrist(at, turn) return { at[1], at[2], at[3], turn[1], turn[2], turn[3], turn[4] } end

---@param hand number[]
---@return mannequin.Rotation
function pose.turn_of(hand)
  local turn = { hand[4], hand[5], hand[6], hand[7] }
  return maths.blend(turn, turn, 0)
end

---From the middle of a handle to the wrist of the hand that holds it.
---@param side mannequin.Side
---@param turn mannequin.Rotation
---@return mannequin.Vector
function pose.to_wrist(side, turn) return maths.rotate(turn, { 0.03 * side.out, 0, 0.08 }) end

---A hand closed round a point. With no angles its fingers point forward and its thumb up.
---@param side mannequin.Side
---@param at mannequin.Vector
---@param angles number[]
---@return number[]
function pose.hand(side, at, angles)
  local turn = pose.turn(angles)
  return pose.wrist(maths.add(at, pose.to_wrist(side, turn)), turn)
end

---@param at mannequin.Vector
---@param angles number[]
---@return number[]
function pose.left(at, angles) return pose.hand(pose.LEFT, at, angles) end

---@param at mannequin.Vector
---@param angles number[]
---@return number[]
function pose.right(at, angles) return pose.hand(pose.RIGHT, at, angles) end

---The hand of an arm that holds nothing up, by the angles of its joints from hanging straight.
---@param side mannequin.Side
---@param swing number Forward.
---@param bend number At the elbow.
---@param spread number Away from the body.
---@param across? number The forearm's turn toward the other side.
---@return number[]
function pose.arm(side, swing, bend, spread, across)
  local out = side.out
  local upper = maths.multiply(maths.angles(swing, 0, out * spread), maths.angles(0, out * (across or 15), 0))
  local lower = maths.multiply(upper, maths.angles(bend, 0, 0))
  local elbow = maths.add({ out * SHOULDER[1], SHOULDER[2], 0 }, maths.rotate(upper, { 0, -UPPER_ARM, 0 }))
  return pose.wrist(maths.add(elbow, maths.rotate(lower, { 0, -FOREARM, 0 })),
    maths.multiply(lower, maths.angles(-90, 0, out * 8)))
end

---Both arms alike, as `pose.arm` has one.
---@param swing number
---@param bend number
---@param spread number
---@param across? number
---@return mannequin.Pose
function pose.arms(swing, bend, spread, across)
  return {
    hand_l = pose.arm(pose.LEFT, swing, bend, spread, across),
    hand_r = pose.arm(pose.RIGHT, swing, bend, spread, across),
  }
end

---A foot's channel. Pitch rolls it over its heel or its ball, which stay where they were.
---@param x number Of the ankle, were the foot flat.
---@param lift number Of the sole's lowest point.
---@param z number
---@param pitch? number
---@param yaw? number
---@param splay? number The whole leg's turn about its own length, to the left.
---@return number[]
function pose.foot(x, lift, z, pitch, yaw, splay) return { x, lift, z, pitch or 0, yaw or 0, splay or 0 } end

---The same foot, rolled on the spot.
---@param foot number[]
---@param pitch number
---@return number[]
function pose.rolled(foot, pitch) return pose.foot(foot[1], foot[2], foot[3], pitch, foot[5], foot[6]) end

pose.NEUTRAL = {
  root = { 0, 0, 0 }, root_yaw = 0, -- root motion; all else is relative to the root
  hips = { 0, 0.97, 0 },
  pelvis = { 0, 0, 0 }, torso = { 0, 0, 0 }, look = { 0, 0, 0 }, -- each is independent of the others
  ribs = { 0, 0, 0 }, cheek = { 0, 0, 0 }, -- what a hold adds to the torso and to the look
  tumble = { 0, 0, 0 }, rise = 0, -- turn the finished pose about the hips, and lift it
  foot_l = pose.foot(-0.1, 0, 0), foot_r = pose.foot(0.1, 0, 0),
  -- Hands are placed from between the shoulders, and turn with the torso or, if `steady` is 1, with the look.
  hand_l = pose.arm(pose.LEFT, -4, 22, 11), hand_r = pose.arm(pose.RIGHT, -4, 22, 11), steady = 0,
  support = pose.left({ 0, 0, 0 }, { 0, 0, 0 }), both = 0, -- the left hand on the weapon, and how much so
  elbow_l = { 0, 0, 0 }, elbow_r = { 0, 0, 0 }, -- a pull away from where each would hang
  curl_l = 0.35, curl_r = 0.35, -- from a flat hand to a fist
}

---@param body mannequin.Pose
---@return boolean
function pose.is_lying(body) return body.hips[2] < 0.38 end

---Later channels replace earlier ones.
---@param ... mannequin.Pose
---@return mannequin.Pose
function pose.with(...)
  local merged = {}
  for _, part in ipairs { ... } do
    for _, channel in ipairs(keys_of(part)) do merged[channel] = part[channel] end
  end
  return merged
end

---@param base mannequin.Pose
---@param offsets mannequin.Pose
---@return mannequin.Pose
function pose.moved(base, offsets)
  local sum = pose.with(base)
  for _, channel in ipairs(keys_of(offsets)) do sum[channel] = maths.add(base[channel], offsets[channel]) end
  return sum
end

---@param hand number[]
---@param by mannequin.Vector
---@param angles number[]
---@return number[]
function pose.nudged(hand, by, angles)
  return pose.wrist(maths.add(hand, by), maths.multiply(pose.turn_of(hand), pose.turn(angles)))
end

---@param a number[] A hand.
---@param b number[]
---@param share number
---@return number[]
function pose.between(a, b, share)
  return pose.wrist(maths.lerp(a, b, share), maths.blend(pose.turn_of(a), pose.turn_of(b), share))
end

return pose
