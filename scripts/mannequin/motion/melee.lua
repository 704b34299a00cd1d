-- Punches and cuts. The hips turn first and the hand last. Times are those of the stock profiles' phases.
local holds = require "mannequin.motion.holds"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local timeline = require "mannequin.motion.timeline"

local left, right, step = pose.left, pose.right, timeline.step

local melee = {}

local RATE = 120 -- a blade's path is baked from these frames
local GUARD_L = left({ -0.13, 0, -0.27 }, { 60, -20, 0 })
local FISTS = { curl_l = 1, curl_r = 1, steady = 1 }

melee.GUARD = pose.with(FISTS, {
  hand_l = left({ -0.07, 0.15, -0.27 }, { 75, -15, 20 }),
  hand_r = right({ 0.08, 0.13, -0.25 }, { 75, 15, -20 }),
  elbow_l = { -0.5, 0, 0 }, elbow_r = { 0.5, 0, 0 },
})

---@return mannequin.Motion
function melee.punch()
  local body = holds.unarmed.stand
  return timeline.at_rate(RATE, timeline.of {
    { 0, body, pose.arms(0, 55, 13) },
    { 0.08, FISTS, ribs = { -4, -16, 0 }, hand_r = right({ 0.22, -0.26, -0.3 }, { 0, 5, 25 }) },
    { 0.17, ribs = { -14, 36, 3 }, hand_r = right({ 0.03, 0, -0.745 }, { 2, 6, 80 }), cheek = { -7, 0, 0 } },
    { 0.19, hand_l = left({ -0.18, -0.13, -0.24 }, { 40, -20, 0 }) },
    { 0.2, hand_r = right({ 0.03, -0.01, -0.735 }, { 2, 6, 80 }), ribs = { -14, 37, 3 } },
    { 0.29, FISTS, hand_r = right({ 0.17, -0.18, -0.34 }, { 10, 10, 25 }) },
    { 0.38, body },
  })
end

---@return mannequin.Motion
function melee.heavy_blow()
  local body = holds.unarmed.stand
  return timeline.at_rate(RATE, timeline.of {
    { 0, body },
    { 0.15, FISTS, ribs = { 0, -36, -3 }, hand_r = right({ 0.31, -0.07, -0.06 }, { 15, 5, 40 }),
      hand_l = left({ -0.16, -0.2, -0.42 }, { 10, -20, -20 }), elbow_r = { 0.3, 0.3, 0 },
      cheek = { -6, 0, 0 } },
    { 0.21, hand_r = right({ 0.24, 0.02, -0.5 }, { 8, 8, 70 }) },
    { 0.27, ribs = { -18, 30, 4 }, hand_r = right({ 0.02, 0, -0.74 }, { 0, 12, 88 }), hand_l = GUARD_L },
    { 0.37, FISTS, ribs = { -22, 46, 5 }, hand_r = right({ -0.18, -0.12, -0.62 }, { -10, 45, 88 }),
      cheek = { -12, 8, 0 } },
    { 0.67, body },
  })
end

local LUNGE, CUT_SECONDS = 0.3, 0.12 -- as the profile moves the character

---The left foot steps in with the cut, and the right is drawn up after it.
---@param cut number When it starts.
---@param keys table[]
---@param sink number Metres.
---@return mannequin.Motion
local function lunge(cut, keys, sink)
  local body = holds.knife.stand
  local function ahead(place, metres) return pose.with(place, { [3] = place[3] - metres }) end
  local pushing, arrived = pose.rolled(body.foot_r, -38), ahead(body.foot_l, LUNGE)
  local over_ground = timeline.of({
    { 0, body }, { cut - 0.02, steady = 1, hips = { 0.02, 0.9, 0.01 }, foot_r = body.foot_r },
    { cut + 0.13, hips = { -0.02, 0.92 - sink, -LUNGE - 0.01 }, foot_r = pushing },
    { cut + 0.2, steady = 1 }, { cut + 0.33, hips = { -0.03, 0.9, -LUNGE - 0.03 } },
    { cut + 0.47, body, hips = ahead(body.hips, LUNGE), foot_l = arrived,
      foot_r = ahead(body.foot_r, LUNGE) },
  }, keys, step(pose.LEFT, cut - 0.07, cut + 0.12, body.foot_l, arrived),
  step(pose.RIGHT, cut + 0.13, cut + 0.38, pushing, ahead(body.foot_r, LUNGE), 0.07))
  local function at(time)
    local now, gone = over_ground.at(time), LUNGE * maths.clamp((time - cut) / CUT_SECONDS, 0, 1)
    for _, channel in ipairs { "hips", "foot_l", "foot_r" } do now[channel] = ahead(now[channel], -gone) end
    now.root = { 0, 0, -gone }
    return now
  end
  return { seconds = over_ground.seconds, at = at, rate = RATE }
end

local LEFT_BACK = left({ -0.33, -0.27, -0.02 }, { -15, -5, -20 })

---From right to left, palm up.
---@return mannequin.Motion
function melee.slash()
  return lunge(0.12, {
    { 0.1, pelvis = { -7, -26, 0 } },
    { 0.115, torso = { -9, -26, 0 }, hand_r = right({ 0.43, -0.04, -0.33 }, { 14, -30, -55 }),
      hand_l = left({ -0.2, -0.2, -0.28 }, { 25, -20, 0 }) },
    { 0.18, hand_r = right({ 0.2, -0.04, -0.59 }, { 0, 25, -85 }) },
    { 0.22, pelvis = { -10, 14, 0 } },
    { 0.24, hand_r = right({ -0.2, -0.11, -0.56 }, { -6, 68, -85 }) },
    { 0.33, torso = { -19, 42, 0 }, hand_r = right({ -0.38, -0.2, -0.32 }, { -12, 98, -65 }),
      hand_l = LEFT_BACK },
  }, 0.07)
end

---From left to right, palm down.
---@return mannequin.Motion
function melee.backslash()
  return lunge(0.1, {
    { 0.09, pelvis = { -8, -2, 0 } },
    { 0.1, torso = { -12, 24, 0 }, hand_r = right({ -0.14, -0.02, -0.45 }, { 12, 68, 66 }),
      hand_l = LEFT_BACK, elbow_r = { 0.3, 0.3, 0 } },
    { 0.16, hand_r = right({ 0.05, -0.04, -0.64 }, { 0, -10, 72 }) },
    { 0.2, pelvis = { -10, -22, 0 } },
    { 0.22, torso = { -17, -12, 0 }, hand_r = right({ 0.44, -0.12, -0.46 }, { -8, -66, 72 }),
      hand_l = GUARD_L },
    { 0.33, torso = { -14, -32, 0 }, hand_r = right({ 0.62, -0.2, -0.14 }, { -18, -82, 60 }) },
  }, 0.07)
end

---@return mannequin.Motion
function melee.stab()
  return lunge(0.2, {
    { 0.17, pelvis = { -2, -28, 0 } },
    { 0.2, torso = { -4, -40, 0 }, hand_r = right({ 0.28, -0.34, -0.12 }, { -48, 0, 0 }),
      elbow_r = { 0.3, -0.5, 0.2 },
      hand_l = left({ -0.1, -0.06, -0.52 }, { 20, -15, -40 }) },
    { 0.3, pelvis = { -12, 16, 0 } },
    { 0.32, torso = { -22, 38, 0 }, hand_r = right({ 0.03, -0.08, -0.73 }, { -52, 4, 0 }), hand_l = LEFT_BACK,
      elbow_r = { 0.5, -1, 0 } },
    { 0.39, torso = { -23, 40, 0 }, hand_r = right({ 0.03, -0.09, -0.71 }, { -50, 4, 0 }) },
  }, 0.11)
end

---The same cut, from a crouch.
---@param cut mannequin.Motion
---@return mannequin.Motion
function melee.crouched(cut)
  local function at(time)
    local body = cut.at(time)
    body = pose.moved(body, { hips = { 0.02, -0.7 * body.hips[2] + 0.24, 0.08 }, pelvis = { -12, 0, 0 },
      torso = { -24, 0, 0 } })
    body.foot_r = pose.rolled(body.foot_r, math.min(body.foot_r[4], -52))
    return body
  end
  return { seconds = cut.seconds, at = at, rate = cut.rate }
end

return melee
