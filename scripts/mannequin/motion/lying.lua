-- Actions while prone, where a standing clip's arms would go through the floor.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local timeline = require "mannequin.motion.timeline"

local left, right = pose.left, pose.right

local lying = {}

---Leans on one elbow, so that the other arm is free.
---@param body mannequin.Pose
---@param free mannequin.Side
---@return mannequin.Pose
local function propped(body, free) return { ribs = maths.add(body.ribs, { 3, -12 * free.out, 0 }) } end

---The weapon is drawn back beside the shoulder. Played in reverse, it is brought forward.
---@param body mannequin.Pose
---@param side mannequin.Side
---@return mannequin.Motion
function lying.holster(body, side)
  local out = side.out
  return timeline.of {
    { 0, body },
    { 0.35, propped(body, side), both = 0,
      [side.hand] = pose.hand(side, { 0.3 * out, -0.12, -0.28 }, { 15, 10 * out, 30 * out }) },
  }
end

---A fist or a blade, straight ahead.
---@param body mannequin.Pose
---@param angles number[] Of the hand, at full stretch.
---@return mannequin.Motion
function lying.jab(body, angles)
  return timeline.at_rate(60, timeline.of {
    { 0, body },
    { 0.1, propped(body, pose.RIGHT), hand_r = right({ 0.2, -0.12, -0.36 }, { 5, 10, 30 }), curl_r = 1 },
    { 0.24, ribs = { 3, 0, 9 }, hand_r = right({ 0.09, -0.05, -0.59 }, angles), curl_r = 1 },
    { 0.55, body },
  })
end

---Lobbed over the shoulder.
---@param body mannequin.Pose
---@return mannequin.Motion
function lying.throw(body)
  return timeline.of {
    { 0, body },
    { 0.15, ribs = { 8, -28, -6 }, hand_r = right({ 0.36, 0.2, -0.14 }, { 70, 0, 40 }), curl_r = 0.7 },
    { 0.27, ribs = { 4, -6, 8 }, hand_r = right({ 0.2, 0.18, -0.56 }, { 25, 5, 75 }), curl_r = 0.1 },
    { 0.55, body },
  }
end

---The bow lies flat, and is drawn to the chin.
---@param body mannequin.Pose
---@return mannequin.Motion
function lying.bow_fire(body)
  local drawn = {
    ribs = { 4, 0, -20 }, curl_r = 0.7, hand_l = left({ 0, -0.03, -0.61 }, { 0, 0, -80 }),
    hand_r = right({ 0.12, -0.02, -0.24 }, { 10, 35, 60 }),
  }
  return timeline.of {
    { 0, body }, { 0.2, drawn },
    { 0.28, drawn, hand_r = right({ 0.22, -0.02, -0.2 }, { 10, 35, 60 }), curl_r = 0.1 }, { 0.5, body },
  }
end

---The left hand goes to a place, and comes back.
---@param body mannequin.Pose
---@param hand number[]
---@param seconds number
---@return mannequin.Motion
function lying.reach(body, hand, seconds)
  return timeline.of {
    { 0, body }, { 0.45 * seconds, hand_l = hand, curl_l = 0.9 }, { 0.65 * seconds, hand_l = hand },
    { seconds, body },
  }
end

---Head down, behind the arms.
---@param body mannequin.Pose
---@return mannequin.Motion
function lying.block(body)
  local ducked = { cheek = { -45, 0, 0 }, ribs = maths.add(body.ribs, { -5, 0, 0 }) }
  return timeline.of { { 0, body }, { 0.2, ducked } }
end

return lying
