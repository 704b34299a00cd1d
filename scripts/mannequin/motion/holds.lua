-- The three stances, and the ways of holding each weapon. A stance and a hold make a whole pose.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"

local foot, left, right, with = pose.foot, pose.left, pose.right, pose.with
local LEFT, RIGHT = pose.LEFT, pose.RIGHT

local holds = {}

---@class mannequin.Hold
---@field stand mannequin.Pose
---@field crouch mannequin.Pose
---@field prone mannequin.Pose
---@field upper mannequin.Pose The hold alone.
---@field free number[] From 0 to 1: how freely the left arm and the right swing.

-- Every hold stands and crouches on these same two footprints, so no change of either moves a foot.
local STAND = with(pose.NEUTRAL, {
  hips = { 0.005, 0.962, -0.015 }, pelvis = { -2, -9, 1 }, torso = { 1, -3, -1 }, look = { 0, 0, 0 },
  foot_l = foot(-0.135, 0, -0.085, 0, 7), foot_r = foot(0.15, 0, 0.085, 0, -22),
})
local CROUCH = with(STAND, {
  hips = { 0.02, 0.5, 0.15 }, pelvis = { -22, -12, 0 }, torso = { -36, -3, 0 },
  foot_r = pose.rolled(STAND.foot_r, -38),
})
local PRONE = {
  hips = { 0, 0.125, 0.05 }, pelvis = { -87, 0, 0 }, torso = { -56, 0, 0 }, ribs = { 0, 0, 0 }, steady = 1,
  foot_l = foot(-0.2, 0, 1, -95, 0, 50), foot_r = foot(0.27, 0, 0.93, -95, 0, -72),
  elbow_l = { -0.5, 0, 0 }, elbow_r = { 0.5, 0, 0 },
}

local FOREARMS_DOWN = {
  hand_l = left({ -0.1, -0.22, -0.42 }, { 0, -22, -60 }), hand_r = right({ 0.12, -0.22, -0.4 }, { 0, 22, 60 }),
}

---@param upper mannequin.Pose
---@param free number[]
---@param crouched mannequin.Pose What differs when crouched.
---@param prone mannequin.Pose
---@return mannequin.Hold
local function hold(upper, free, crouched, prone)
  return {
    upper = upper, free = free,
    stand = with(STAND, upper), crouch = with(CROUCH, upper, crouched),
    prone = with(pose.NEUTRAL, upper, PRONE, prone),
  }
end

local OVER_KNEES = { hand_l = pose.arm(LEFT, 38, 62, 16, 35), hand_r = pose.arm(RIGHT, 26, 66, 18, 30) }

holds.unarmed = hold({}, { 1, 1 }, OVER_KNEES, FOREARMS_DOWN)

holds.knife = hold({
  ribs = { -5, 0, 0 }, curl_r = 1, curl_l = 0.3,
  hand_l = pose.arm(LEFT, 8, 62, 15, 30), hand_r = right({ 0.23, -0.36, -0.31 }, { -32, 8, 12 }),
}, { 0.9, 0.65 }, { hand_l = OVER_KNEES.hand_l, hand_r = right({ 0.2, -0.18, -0.42 }, { 0, 10, 12 }) },
with(FOREARMS_DOWN, { hand_r = right({ 0.14, -0.2, -0.4 }, { 0, 15, 15 }) }))

holds.grenade = hold({ curl_r = 0.7, hand_r = pose.arm(RIGHT, -2, 78, 10, 28) }, { 1, 0.6 },
  OVER_KNEES, FOREARMS_DOWN)

local BOW_FLAT = with(FOREARMS_DOWN, { hand_l = left({ -0.08, -0.16, -0.46 }, { 0, -10, -84 }) })
holds.bow = hold({ curl_l = 1, hand_l = pose.arm(LEFT, 0, 42, 13, 0) }, { 0.6, 1 },
  with(OVER_KNEES, { hand_l = left({ -0.22, -0.2, -0.42 }, { 10, -5, -50 }) }), BOW_FLAT)
holds.bow_aimed = hold({
  steady = 1, ribs = { 0, -52, 0 }, cheek = { -3, -10, -5 }, curl_l = 1, curl_r = 0.6,
  hand_l = left({ 0.03, 0.07, -0.6 }, { 0, 0, -12 }), hand_r = right({ 0.06, 0.08, -0.38 }, { 5, 25, 0 }),
  elbow_r = { 1, 0.4, 0 },
}, { 0, 0 }, { ribs = { 14, -45, 10 } }, BOW_FLAT)

-- The left wrist is at the `model.grip` of the weapon's profile.
local LONG_GUN = {
  support = pose.wrist({ -0.05, -0.02, -0.23 }, maths.angles(20, -40, 65)), both = 1,
  curl_l = 0.65, curl_r = 0.9,
}
local HAND_GUN = {
  support = pose.wrist({ -0.07, -0.03, 0.06 }, maths.angles(-5, -18, 5)), both = 1, curl_l = 0.75, curl_r = 0.9,
}

holds.rifle = hold(with(LONG_GUN, {
  steady = 0.5, ribs = { -3, -14, 0 }, hand_r = right({ 0.09, -0.23, -0.26 }, { -22, 42, 8 }),
  elbow_r = { -0.1, -0.5, 0 },
}), { 0, 0 }, { hand_r = right({ 0.1, -0.15, -0.28 }, { 0, 38, 8 }) },
{ ribs = { 0, 0, -10 }, hand_r = right({ 0.14, -0.11, -0.33 }, { 3, 28, 20 }) })

holds.rifle_aimed = hold(with(LONG_GUN, {
  steady = 1, ribs = { -8, -32, 0 }, cheek = { -12, -3, -13 },
  hand_r = right({ 0.105, 0.025, -0.27 }, { 0, 0, 0 }), elbow_r = { 0.6, -0.2, 0 }, elbow_l = { 0.2, -0.3, 0 },
}), { 0, 0 }, { ribs = { 10, -28, 8 }, hand_r = right({ 0.105, 0.025, -0.3 }, { 0, 0, 0 }) },
{ ribs = { 0, 0, -14 }, hand_r = right({ 0.1, -0.01, -0.33 }, { 0, 0, 0 }) })

holds.rifle_sprinting = hold(with(LONG_GUN, {
  ribs = { 0, -6, 0 }, hand_r = right({ 0.12, -0.24, -0.24 }, { 28, 62, 10 }), elbow_r = { 0, -0.3, 0.3 },
}), { 0, 0 }, {}, {})

holds.pistol = hold(with(HAND_GUN, {
  steady = 0.5, ribs = { -4, -3, 0 }, hand_r = right({ 0.03, -0.36, -0.36 }, { -42, 10, 0 }),
}), { 0, 0 }, { hand_r = right({ 0.03, -0.2, -0.42 }, { -14, 10, 0 }) },
{ hand_r = right({ 0.02, -0.15, -0.46 }, { -4, 10, 0 }) })

holds.pistol_aimed = hold(with(HAND_GUN, {
  steady = 1, ribs = { -8, -4, 0 }, cheek = { -7, 0, -4 }, hand_r = right({ 0.035, 0.1, -0.58 }, { 0, 0, 0 }),
  elbow_l = { -0.2, 0, 0 }, elbow_r = { 0.2, 0, 0 },
}), { 0, 0 }, { ribs = { 10, -4, 0 } }, { hand_r = right({ 0.03, -0.02, -0.52 }, { 0, 0, 0 }) })

holds.pistol_sprinting = hold({ curl_r = 0.9, hand_r = pose.arm(RIGHT, 10, 95, 12) }, { 1, 0.7 }, {}, {})

return holds
