-- The character's own actions: dodging, being hit, dying, and using things.
local holds = require "mannequin.motion.holds"
local keys_of = require "yomp.keys_of"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local solve = require "mannequin.motion.solve"
local timeline = require "mannequin.motion.timeline"

local arm, arms, foot, left, with = pose.arm, pose.arms, pose.foot, pose.left, pose.with
local LEFT, RIGHT = pose.LEFT, pose.RIGHT
local STAND = holds.unarmed.stand

local reactions = {}

---How thick the body is round the joints that a roll passes over.
local THICKNESS = {
  hips = 0.13, spine = 0.12, chest = 0.13, neck = 0.1, head = 0.17, fingertips_l = 0.04, fingertips_r = 0.04,
  shin_l = 0.06, shin_r = 0.06, foot_l = 0.085, foot_r = 0.085, toe_l = 0.02, toe_r = 0.02,
}

---How high the hips are, with a tumbled body just touching the ground.
---@param body mannequin.Pose
---@return number
local function resting_height(body)
  local figure, tumble, height = solve.figure(body), pose.turn(body.tumble), 0
  for _, joint in ipairs(keys_of(THICKNESS)) do
    local from_hips = maths.rotate(tumble, maths.subtract(figure.at[joint], body.hips))
    height = math.max(height, THICKNESS[joint] - from_hips[2])
  end
  return height
end

---The arms' part of a pose, for those that are free to take it.
---@param hold mannequin.Hold
---@param both mannequin.Pose
---@return mannequin.Pose
local function if_free(hold, both) return hold.stand.both > 0 and {} or both end

---A dive and a roll over the shoulders, which comes up through a crouch.
---@param hold mannequin.Hold
---@return mannequin.Motion
function reactions.dodge(hold)
  local stand = with(hold.stand, { steady = 0 })
  local tuck = with(hold.crouch, if_free(hold, arms(70, 105, 22, 30)), {
    hips = { 0, 0.44, 0.15 }, pelvis = { -20, 0, 0 }, torso = { -72, 0, 0 }, look = { -105, 0, 0 },
    steady = 0,
  })
  local roll = timeline.of {
    { 0, stand, if_free(hold, arms(15, 75, 16)), hips = { 0, 0.86, 0 }, pelvis = { -10, 0, 0 },
      torso = { -20, 0, 0 }, look = { -10, 0, 0 },
      foot_l = foot(-0.12, 0.1, -0.05, -15), foot_r = foot(0.13, 0.1, 0.15, -30) },
    { 0.09, tumble = { -45, 0, 0 }, hips = { 0, 0.7, 0 } },
    { 0.19, tuck, tumble = { -155, 0, 0 } }, { 0.29, tuck, tumble = { -280, 0, 0 } },
    { 0.4, hold.crouch, tumble = { -360, 0, 0 }, look = { -25, 0, 0 } },
    { 0.5, hold.stand, if_free(hold, arms(18, 55, 18)), hips = { 0, 0.76, 0.04 }, pelvis = { -14, -12, 0 },
      torso = { -22, -5, 0 }, tumble = { -360, 0, 0 } },
  }
  local function at(time)
    local body, sum = roll.at(time), 0
    -- Averaged over a moment, or the hips would jolt as each part met the ground.
    for i = -3, 3 do
      sum = sum + resting_height(roll.at(maths.clamp(time + 0.014 * i, 0, roll.seconds))) * (4 - math.abs(i))
    end
    local rolling = maths.smoothstep(0.02, 0.12, time) - maths.smoothstep(0.3, 0.4, time)
    body.rise = (sum / 16 + 0.015 - body.hips[2]) * rolling
    return body
  end
  return { seconds = roll.seconds, at = at, rate = 60 }
end

---Arriving, low and braced.
---@param hold mannequin.Hold
---@return mannequin.Motion
function reactions.blink(hold)
  return timeline.of {
    { 0, hold.stand, if_free(hold, arms(-20, 45, 22)), hips = { 0, 0.82, 0.02 }, pelvis = { -14, -9, 0 },
      torso = { -26, -3, 0 } },
    { 0.3, hold.stand },
  }
end

---Knees up and arms out, hanging in the air.
---@param hold mannequin.Hold
---@return mannequin.Motion
function reactions.air_stop(hold)
  local loose = with(hold.stand, if_free(hold, arms(20, 65, 34)), {
    foot_l = foot(-0.12, 0.3, -0.1, -24, 7), foot_r = foot(0.12, 0.26, 0.18, -50, -7),
  })
  return timeline.of {
    { 0, loose },
    { 0.16, if_free(hold, arms(10, 42, 66)), torso = { -14, 0, 0 }, pelvis = { 6, 0, 0 },
      foot_l = foot(-0.13, 0.42, -0.14, -28, 7), foot_r = foot(0.13, 0.34, 0.12, -52, -7) },
    { 0.3, loose, if_free(hold, arms(12, 45, 58)) },
  }
end

---The chest is knocked back and the head follows late.
---@param body mannequin.Pose
---@param force number
---@return mannequin.Motion
function reactions.flinch(body, force)
  local function knocked(channel, by) return maths.add_scaled(body[channel], by, force) end
  return timeline.at_rate(40, timeline.of {
    { 0, body }, { 0.07, cheek = knocked("cheek", { -7, 0, 0 }) },
    { 0.1, torso = knocked("torso", { 8, -8, 3 }) }, { 0.16, cheek = knocked("cheek", { 4, -4, 3 }) },
    { 0.25, body },
  })
end

local DEATH_SECONDS = 3

---Knocked back a step, it sits down hard and falls on its back.
---@param body mannequin.Pose
---@return mannequin.Motion
function reactions.fall_back(body)
  local height = body.hips[2]
  local lying = with(body, {
    hips = { 0.03, 0.12, 0.52 }, pelvis = { 86, 0, 0 }, torso = { 90, 0, 0 }, look = { 86, 0, 0 },
    cheek = { 0, 38, 0 }, hand_l = arm(LEFT, -9, 20, 52, -80), hand_r = arm(RIGHT, -7, 20, 30, 40),
    foot_l = foot(-0.22, 0, -0.39, 62, 0, 35), foot_r = foot(0.2, 0, -0.26, 55, 0, -55),
    curl_l = 0.25, curl_r = 0.45,
  })
  local behind = foot(0.17, 0, 0.27, 0, -25)
  return timeline.at_rate(20, timeline.of({
    { 0, body },
    { 0.12, arms(15, 55, 26), torso = maths.add(body.torso, { 16, -12, 0 }), look = { -8, 0, 0 } },
    { 0.32, hips = { 0.03, 0.88 * height, 0.2 }, look = { 14, -8, 0 }, foot_l = body.foot_l },
    { 0.55, arms(40, 45, 22), hips = { 0.04, 0.5 * height, 0.4 }, pelvis = { 5, -9, 0 },
      torso = { -22, -6, 4 },
      look = { -28, 0, 0 }, foot_l = pose.rolled(body.foot_l, 12), foot_r = behind },
    { 0.74, hips = { 0.03, 0.13, 0.5 }, pelvis = { 42, -4, 0 }, torso = { 18, 0, 0 },
      foot_r = foot(0.19, 0.04, 0.02, 15, -15) },
    { 0.94, arms(42, 40, 42), hips = lying.hips, pelvis = lying.pelvis, torso = lying.torso,
      look = { 62, 0, 0 }, cheek = body.cheek,
      foot_l = foot(-0.19, 0.17, -0.27, 50, 0, 10), foot_r = foot(0.19, 0.1, -0.14, 40, 0, -15) },
    { 1.04, look = { 90, 0, 0 }, torso = { 85, 0, 0 } },
    { 1.2, torso = lying.torso, hand_l = lying.hand_l, hand_r = lying.hand_r, foot_l = lying.foot_l },
    { 1.7, lying }, { DEATH_SECONDS, lying },
  }, timeline.step(RIGHT, 0.08, 0.34, body.foot_r, behind)))
end

---@param body mannequin.Pose
---@return mannequin.Pose
local function face_down(body)
  return with(body, {
    pelvis = { -90, 0, 0 }, torso = { -88, 0, 0 }, look = { -88, 0, 0 }, ribs = { 0, 0, 0 },
    cheek = { 0, 65, 0 }, steady = 0, curl_l = 0.2, curl_r = 0.4,
    hand_l = left({ -0.4, 0.26, -0.085 }, { 90, 0, -90 }), hand_r = arm(RIGHT, 6, 20, 22, 70),
    elbow_l = { -0.6, 0, 0 }, elbow_r = { 0.6, 0, -0.3 },
  })
end

---Doubles over, drops to its knees and pitches forward.
---@param body mannequin.Pose
---@return mannequin.Motion
function reactions.fall_forward(body)
  local kneeling = { foot_l = foot(-0.14, 0, 0.2, -75, 3), foot_r = foot(0.15, 0, 0.24, -75, -6) }
  local lying = with(face_down(body), {
    hips = { 0, 0.125, -0.62 }, foot_l = foot(-0.17, 0, 0.29, -110, 0, 45),
    foot_r = foot(0.22, 0, 0.26, -110, 0, -70),
  })
  return timeline.at_rate(20, timeline.of {
    { 0, body },
    { 0.18, hips = { 0, 0.89, 0.05 }, torso = { -26, 8, 0 }, look = { -30, 0, 0 }, foot_l = body.foot_l,
      foot_r = body.foot_r, hand_l = left({ -0.03, -0.3, -0.17 }, { -5, -75, 0 }) },
    { 0.3, foot_l = pose.rolled(body.foot_l, -10), foot_r = pose.rolled(body.foot_r, -20) },
    { 0.48, hips = { 0, 0.76, -0.09 }, foot_l = foot(-0.14, 0.07, 0.02, -45, 5),
      foot_r = foot(0.15, 0.06, 0.18, -50, -15) },
    { 0.68, kneeling, hips = { 0, 0.5, -0.2 }, pelvis = { -8, 0, 0 }, torso = { -14, 4, 3 },
      hand_r = arm(RIGHT, 5, 25, 14), cheek = body.cheek },
    { 0.95, kneeling, hips = { 0, 0.5, -0.3 }, pelvis = { -24, 0, 0 }, torso = { -34, 0, 4 },
      look = { -48, 0, 0 }, hand_l = arm(LEFT, 30, 70, 25) },
    { 1.13, foot_l = foot(-0.15, 0.02, 0.26, -95, 0, 45), foot_r = foot(0.18, 0.02, 0.26, -95, 0, -50),
      hips = { 0, 0.36, -0.54 } },
    { 1.3, lying, look = { -72, 0, 0 }, cheek = { 0, 45, 0 } },
    { 1.4, torso = { -83, 0, 0 }, look = lying.look }, { 1.6, lying }, { DEATH_SECONDS, lying },
  })
end

---@return mannequin.Motion
function reactions.slump()
  local body = holds.unarmed.prone
  local lying = with(face_down(body), {
    hand_r = pose.right({ 0.36, 0.3, -0.085 }, { 90, 0, 90 }), elbow_r = { 0.6, 0, 0 },
  })
  return timeline.at_rate(20, timeline.of {
    { 0, body }, { 0.8, lying }, { DEATH_SECONDS, lying },
  })
end

---The left hand takes a syringe from the belt and drives it into the thigh.
---@return mannequin.Motion
function reactions.use()
  local stuck = left({ -0.19, -0.5, -0.15 }, { -62, -15, 0 })
  return timeline.of {
    { 0, STAND },
    { 0.2, hand_l = left({ -0.22, -0.2, -0.32 }, { 15, -15, 0 }), curl_l = 1, cheek = { -22, 12, 0 } },
    { 0.31, hand_l = stuck, hand_r = arm(RIGHT, -5, 45, 14), ribs = { -7, 0, 6 } },
    { 0.46, hand_l = stuck, curl_l = 1 }, { 0.6, STAND },
  }
end

---@return mannequin.Motion
function reactions.interact()
  return timeline.of {
    { 0, STAND },
    { 0.13, hand_l = left({ -0.12, -0.13, -0.56 }, { 15, -5, -60 }), curl_l = 0.05, ribs = { -5, -10, 0 } },
    { 0.25, hand_l = left({ -0.16, -0.25, -0.44 }, { -5, -8, -35 }), curl_l = 0.6, ribs = { -2, -5, 0 } },
  }
end

return reactions
