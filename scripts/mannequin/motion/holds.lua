-- The three stances, and the ways of holding each weapon. A stance and a hold make a whole pose.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"

local arm, foot, left, right, with = pose.arm, pose.foot, pose.left, pose.right, pose.with
local LEFT, RIGHT = pose.LEFT, pose.RIGHT

---@class mannequin.Hold
---@field upper mannequin.Pose The hold alone.
---@field free number[] From 0 to 1: how freely the left arm and the right swing.
---@field stand mannequin.Pose
---@field crouch mannequin.Pose
---@field prone mannequin.Pose

---@type table<string, mannequin.Hold>
local holds = {}

-- Every hold stands and crouches on these same two footprints, so no change of either moves a foot.
local STAND = with(pose.NEUTRAL, {
  hips = { 0.012, 0.961, -0.01 }, pelvis = { -3, -12, 1.5 }, torso = { 1, -5, -1 },
  foot_l = foot(-0.14, 0, -0.11, 0, 7), foot_r = foot(0.16, 0, 0.13, 0, -26),
})
local CROUCH = with(STAND, {
  hips = { 0.03, 0.46, 0.11 }, pelvis = { -22, -16, 0 }, torso = { -38, -5, 0 },
  foot_r = pose.rolled(STAND.foot_r, -52),
})
local PRONE = {
  hips = { 0, 0.125, 0.05 }, pelvis = { -87, 0, 0 }, torso = { -56, 0, 0 }, ribs = { 0, 0, 0 }, steady = 1,
  foot_l = foot(-0.2, 0, 1, -100, 0, 78), foot_r = foot(0.24, 0, 0.96, -100, 0, -75),
  elbow_l = { -1.2, 0, 0 }, elbow_r = { 0.5, 0, 0 },
}
local READY = { hips = { 0.005, 0.948, -0.01 }, pelvis = { -5, -15, 0 }, torso = { -3, -5, 0 } }
local BRACED = { hips = { 0, 0.922, 0 }, pelvis = { -9, -22, 0 }, torso = { -7, -3, 0 } }

local OVER_KNEES = { hand_l = arm(LEFT, 46, 62, 22, 45), hand_r = arm(RIGHT, 22, 72, 22, 30) }
local ON_FOREARMS = {
  hand_l = left({ -0.1, -0.22, -0.42 }, { 0, -22, -60 }),
  hand_r = right({ 0.12, -0.22, -0.4 }, { 0, 22, 60 }),
}

---@param upper mannequin.Pose
---@param parts { free: number[]?, stand: mannequin.Pose?, crouch: mannequin.Pose?, prone: mannequin.Pose? }
---@return mannequin.Hold
local function hold(upper, parts)
  return {
    upper = upper, free = parts.free or { 0, 0 },
    stand = with(STAND, upper, parts.stand or {}),
    crouch = with(CROUCH, upper, parts.crouch or {}),
    prone = with(pose.NEUTRAL, upper, PRONE, parts.prone or {}),
  }
end

holds.unarmed = hold({ hand_l = arm(LEFT, -3, 24, 11), hand_r = arm(RIGHT, -7, 22, 12) },
  { free = { 1, 1 }, crouch = OVER_KNEES, prone = ON_FOREARMS })

holds.knife = hold({
  ribs = { -4, 0, 0 }, curl_l = 0.4, curl_r = 1,
  hand_l = arm(LEFT, 22, 96, 22, 20), hand_r = right({ 0.27, -0.33, -0.3 }, { -25, 8, 15 }),
}, {
  free = { 0.9, 0.65 }, stand = with(BRACED, { torso = { -9, -10, 0 } }),
  crouch = with(OVER_KNEES, { hand_r = right({ 0.25, -0.14, -0.42 }, { 5, 10, 12 }) }),
  prone = with(ON_FOREARMS, { hand_r = right({ 0.14, -0.2, -0.4 }, { 0, 15, 15 }) }),
})

holds.grenade = hold({ curl_r = 0.7, hand_r = arm(RIGHT, -4, 88, 15, 25) },
  { free = { 1, 0.6 }, crouch = OVER_KNEES, prone = ON_FOREARMS })

holds.bow = hold({ curl_l = 1, hand_l = left({ -0.3, -0.53, -0.19 }, { -52, 0, 6 }) }, {
  free = { 0.6, 1 },
  crouch = with(OVER_KNEES, { hand_l = left({ -0.22, -0.05, -0.46 }, { 25, -5, -55 }) }),
  prone = with(ON_FOREARMS, { hand_l = left({ -0.08, -0.16, -0.46 }, { 0, -10, -84 }) }),
})

holds.bow_aimed = hold({
  steady = 1, ribs = { 0, -50, 0 }, cheek = { -3, -10, -5 }, curl_l = 1, curl_r = 0.6,
  hand_l = left({ 0.03, 0.06, -0.63 }, { 0, 0, -12 }), hand_r = right({ 0.06, 0.07, -0.42 }, { 5, 22, 0 }),
  elbow_r = { 0.8, 0.3, 0 },
}, { stand = with(READY, { pelvis = { -4, -26, 0 } }) })

-- The left wrist is at the `model.grip` of the weapon's profile.
local LONG_GUN = {
  support = pose.wrist({ -0.05, -0.02, -0.23 }, maths.angles(20, -40, 65)), both = 1,
  curl_l = 0.65, curl_r = 0.9,
}
local HAND_GUN = {
  support = pose.wrist({ -0.07, -0.03, 0.06 }, maths.angles(-5, -18, 5)), both = 1,
  curl_l = 0.75, curl_r = 0.9, elbow_l = { -0.45, 0, 0 }, elbow_r = { 0.45, 0, 0 },
}

holds.rifle = hold(with(LONG_GUN, {
  steady = 0.5, ribs = { -3, -12, 0 }, hand_r = right({ 0.09, -0.22, -0.27 }, { -22, 42, 8 }),
  elbow_l = { -0.25, 0, 0 }, elbow_r = { 0, -0.3, 0 },
}), {
  stand = READY,
  crouch = { hand_r = right({ 0.1, -0.12, -0.31 }, { 6, 38, 8 }) },
  prone = with(ON_FOREARMS, { ribs = { 0, 0, -10 }, hand_r = right({ 0.14, -0.11, -0.33 }, { 3, 28, 20 }) }),
})

holds.rifle_aimed = hold(with(LONG_GUN, {
  steady = 1, ribs = { -6, -32, 3 }, cheek = { -12, -3, -15 },
  hand_r = right({ 0.105, 0.04, -0.3 }, { 0, 0, 0 }), elbow_r = { 0.6, 0, 0 }, elbow_l = { 0, -0.3, 0 },
}), {
  stand = BRACED,
  crouch = { ribs = { 10, -30, 8 }, hand_r = right({ 0.105, 0.045, -0.31 }, { 0, 0, 0 }) },
  prone = {
    ribs = { 4, 0, -20 }, hand_r = right({ 0.09, 0.015, -0.345 }, { 0, 0, 0 }),
    elbow_l = { -0.2, -1, 0 }, elbow_r = { 0.6, -0.9, 0 },
  },
})

holds.rifle_sprinting = hold(with(LONG_GUN, {
  ribs = { 0, -6, 0 }, hand_r = right({ 0.12, -0.22, -0.25 }, { 28, 62, 10 }), elbow_r = { 0, -0.3, 0.3 },
  elbow_l = { -0.3, 0, 0 },
}), {})

holds.pistol = hold(with(HAND_GUN, {
  steady = 0.5, ribs = { -3, -2, 0 }, hand_r = right({ 0.03, -0.35, -0.41 }, { -40, 6, 0 }),
}), {
  stand = READY,
  crouch = { hand_r = right({ 0.03, -0.13, -0.47 }, { -8, 8, 0 }) },
  prone = with(ON_FOREARMS, { hand_r = right({ 0.02, -0.15, -0.46 }, { -4, 10, 0 }) }),
})

holds.pistol_aimed = hold(with(HAND_GUN, {
  steady = 1, ribs = { -6, -4, 0 }, cheek = { -7, 0, -4 },
  hand_r = right({ 0.035, 0.11, -0.58 }, { 0, 0, 0 }), elbow_l = { -0.15, 0, 0 }, elbow_r = { 0.15, 0, 0 },
}), {
  stand = with(BRACED, { pelvis = { -9, -15, 0 } }),
  crouch = { ribs = { 10, -4, 0 }, hand_r = right({ 0.035, 0.11, -0.53 }, { 0, 0, 0 }) },
  prone = { hand_r = right({ 0.03, -0.02, -0.52 }, { 0, 0, 0 }) },
})

holds.pistol_sprinting = hold(with(HAND_GUN, { hand_r = right({ 0.07, -0.15, -0.36 }, { 42, 14, 0 }) }), {})

return holds
