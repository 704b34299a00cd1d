-- Standing about, setting off, pulling up, turning on the spot and changing stance.
local cycle = require "mannequin.motion.cycle"
local gaits = require "mannequin.motion.gaits"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local timeline = require "mannequin.motion.timeline"

local sin, cos, foot, moved, step = maths.sin, maths.cos, pose.foot, pose.moved, timeline.step
local LEFT, RIGHT = pose.LEFT, pose.RIGHT

local footwork = {}

local IDLE_SECONDS = 4

---A breath, and a slow shift of weight.
---@param body mannequin.Pose
---@return mannequin.Motion
function footwork.idle(body)
  local loose = body.steady < 1 and 1 or 0.25
  local function at(time)
    local angle = 360 * time / IDLE_SECONDS
    local shift, breath = loose * sin(angle), (1 - cos(angle)) / 2
    local now = moved(body, {
      hips = { 0.011 * shift, -0.003 * shift * shift, 0.004 * loose * breath },
      pelvis = { 0, 0, 1.2 * shift }, torso = { 0.8 * breath, 0.8 * shift, -0.7 * shift },
      ribs = { 1.2 * breath, 0, 0 }, look = { 0.8 * loose * breath, body.steady < 1 and 1.5 * shift or 0, 0 },
    })
    for _, side in ipairs(pose.SIDES) do
      now[side.hand] = pose.nudged(body[side.hand], { 0.004 * side.out * loose * breath, 0.003 * breath, 0 },
        { 0, 0, 0 })
    end
    return now
  end
  return { seconds = IDLE_SECONDS, at = at, rate = 4 }
end

---@param body mannequin.Pose
---@return mannequin.Motion
function footwork.look_round(body)
  local left = moved(body, { look = { 3, 55, 2 }, torso = { 0, 13, 0 }, pelvis = { 0, 5, -3 },
    hips = { -0.035, -0.004, -0.015 } })
  local right = moved(body, { look = { -2, -58, -2 }, torso = { 0, -15, 0 }, pelvis = { 0, -4, 3 },
    hips = { 0.035, -0.006, 0.015 } })
  -- The weapon stays with the chest while the eyes wander.
  left.steady, right.steady = 0, 0
  return timeline.at_rate(10, timeline.of {
    { 0, body }, { 0.6, look = left.look, steady = 0 }, { 1, left }, { 1.5, look = left.look },
    { 1.85, look = { -5, 0, 0 } }, { 2.2, look = right.look }, { 2.6, right }, { 3.1, look = right.look },
    { 3.7, look = body.look }, { 4.2, body },
  })
end

---Rolls the neck and shakes out the arms, with the weight on one leg.
---@param body mannequin.Pose
---@return mannequin.Motion
function footwork.loosen_up(body)
  return timeline.at_rate(12, timeline.of {
    { 0, body },
    { 0.6, hips = { -0.06, 0.955, -0.045 }, pelvis = { -2, -6, -5 }, torso = { 2, 0, 3 },
      look = { -8, 5, 20 },
      foot_r = pose.rolled(body.foot_r, -14) },
    { 1.1, look = { -24, 0, 0 }, ribs = { -5, 0, 0 } },
    { 1.6, pose.arms(-22, 70, 20), look = { -4, -5, -20 }, curl_l = 1, curl_r = 1 },
    { 2, pose.arms(-32, 85, 26, -5), look = { 12, 0, 0 }, ribs = { 9, 0, 0 },
      hips = { -0.05, 0.958, -0.055 } },
    { 2.5, pose.arms(3, 24, 10), look = { -4, 0, 0 }, ribs = { -3, 0, 0 }, curl_l = 0.1, curl_r = 0.1 },
    { 3.25, body },
  })
end

local START_SECONDS = 0.5

---From standing, the body is thrown the way it will go, and the arms join in with the first step.
---@param hold mannequin.Hold
---@param heading number
---@param lead mannequin.Side The foot that takes that step.
---@return mannequin.Motion
function footwork.start(hold, heading, lead)
  local jog = cycle.of(gaits.jog, hold, heading)
  -- That foot is passing the other.
  local passing = jog.seconds * (gaits.jog.duty / 2 + (lead == LEFT and 0.5 or 0))
  passing = math.abs(heading) > 90 and -passing or passing
  local function at(time)
    local body, share = jog.at(passing + time), time / START_SECONDS
    local surge, joined = sin(180 * share * (2 - share)), maths.smoothstep(-0.2, 0.7, share)
    for _, side in ipairs(pose.SIDES) do
      body[side.hand] = pose.between(hold.stand[side.hand], body[side.hand], joined)
    end
    body.root = maths.subtract(body.root, jog.at(passing).root)
    body.torso = maths.lerp(hold.stand.torso, body.torso, joined)
    local lean = { -11 * surge * cos(heading), 0, 8 * surge * sin(heading) }
    return moved(body, { torso = lean, look = maths.scale(lean, 0.3) })
  end
  return { seconds = START_SECONDS, at = at, rate = 40 }
end

---The front foot takes the weight, the other comes up, and the body rocks back over them.
---@param hold mannequin.Hold
---@param lead mannequin.Side
---@return mannequin.Motion
function footwork.stop(hold, lead)
  local rest, trail, out = hold.stand, pose.other(lead), lead.out
  local front = foot(0.1 * out, 0, -0.3, 0, -5 * out)
  local arms = {}
  for i, side in ipairs(pose.SIDES) do
    local swung = pose.arm(side, side == lead and -14 or 22, 62, 17)
    arms[side.hand] = pose.between(rest[side.hand], swung, hold.free[i])
  end
  local thrown = { hand_l = pose.nudged(rest.hand_l, { 0, 0.02, -0.06 }, { 8, 0, 0 }),
    hand_r = pose.nudged(rest.hand_r, { 0, 0.01, -0.04 }, { 3, 0, 0 }) }
  return timeline.of({
    { 0, rest, arms, hips = { 0, 0.895, 0 }, pelvis = { -5, 8 * out, 0 }, torso = { -5, -8 * out, 0 },
      [lead.foot] = pose.rolled(front, 10), [trail.foot] = foot(-0.1 * out, 0.08, 0.36, -45, 5 * out) },
    { 0.07, [lead.foot] = front },
    { 0.12, hips = { 0.02 * out, 0.865, -0.06 }, pelvis = { -9, 4 * out, 2 * out } },
    { 0.18, torso = { -13, -3 * out, 0 } },
    { 0.2, [trail.foot] = pose.with(rest[trail.foot], { [2] = 0.02, [4] = -12 }) },
    { 0.25, thrown, look = { -6, 0, 0 }, [trail.foot] = rest[trail.foot] },
    { 0.38, hips = { -0.035 * out, 0.925, -0.01 } },
    { 0.5, torso = maths.add(rest.torso, { 2, 0, 0 }) },
    { 0.7, rest },
  }, step(lead, 0.27, 0.53, front, rest[lead.foot], 0.045))
end

local WIDEST_STEP = 90 -- degrees turned in a pair of steps

---The root turns evenly. The foot on the inside steps round first, and the head leads.
---@param body mannequin.Pose
---@param degrees number To the left.
---@param looped? boolean
---@return mannequin.Motion
function footwork.turn(body, degrees, looped)
  local pairs_of_steps = math.ceil(math.abs(degrees) / WIDEST_STEP)
  local seconds, each = 0.25 + 0.45 * pairs_of_steps, degrees / pairs_of_steps
  local first = degrees > 0 and LEFT or RIGHT
  local function at(time)
    local share = time / seconds
    local phase = share * pairs_of_steps % 1
    local busy = looped and 1 or (1 - cos(360 * share)) / 2
    local lead, weight = each * busy, -first.out * sin(360 * phase) * busy / pairs_of_steps
    local now = moved(body, {
      hips = { 0.03 * weight, -0.03 * busy, 0 }, pelvis = { 0, 0.04 * lead, 2.5 * weight },
      torso = { -2 * busy, 0.06 * lead, -weight }, look = { 0, body.steady < 1 and 0.2 * lead or 0, 0 },
    })
    now.root_yaw = degrees * share
    for _, side in ipairs(pose.SIDES) do
      local rest, swing = body[side.foot], maths.clamp((phase - (side == first and 0.02 or 0.5)) / 0.48, 0, 1)
      local yaw = each * (maths.smoothstep(0.1, 0.9, swing) - phase)
      local place, lift = maths.rotate(maths.angles(0, yaw, 0), rest), sin(180 * swing)
      now[side.foot] = foot(place[1], 0.055 * lift, place[3], rest[4] - 12 * lift * lift, rest[5] + yaw)
    end
    return now
  end
  return { seconds = seconds, at = at }
end

---@param hold mannequin.Hold
---@return mannequin.Motion
function footwork.crouch_down(hold)
  local low = hold.crouch
  return timeline.of {
    { 0, hold.stand }, { 0.44, hips = maths.add(low.hips, { 0, -0.015, 0.01 }), foot_r = low.foot_r },
    { 0.48, torso = maths.add(low.torso, { -5, 0, 0 }), look = { -8, 0, 0 } }, { 0.65, low },
  }
end

---@param hold mannequin.Hold
---@return mannequin.Motion
function footwork.crouch_up(hold)
  return timeline.of {
    { 0, hold.crouch }, { 0.14, torso = { -34, -3, 0 }, look = { -5, 0, 0 } },
    { 0.4, hips = maths.add(hold.stand.hips, { 0, -0.015, 0.01 }), foot_r = hold.stand.foot_r },
    { 0.55, hold.stand },
  }
end

---Onto the hands, with one foot put back and then the other. Played in reverse, it gets up.
---@param hold mannequin.Hold
---@return mannequin.Motion
function footwork.prone_down(hold)
  local stand, prone = hold.stand, hold.prone
  return timeline.pressing(timeline.of {
    { 0, stand }, { 0.18, foot_r = pose.rolled(stand.foot_r, -15) }, { 0.24, pose.arms(50, 48, 12) },
    { 0.33, foot_r = foot(0.19, 0.09, 0.5, -55, -12), foot_l = stand.foot_l },
    { 0.42, hips = { 0, 0.58, 0.08 }, pelvis = { -55, -5, 0 }, steady = 1 },
    { 0.5, torso = { -88, 0, 0 }, look = { -28, 0, 0 }, foot_r = foot(0.22, 0, 0.8, -75, 0, -20) },
    { 0.56, foot_l = foot(-0.2, 0.08, 0.4, -60, 0, 35) },
    { 0.78, pelvis = { -80, 0, 0 }, hand_l = prone.hand_l, hand_r = prone.hand_r,
      foot_l = foot(-0.2, 0.02, 0.94, -90, 0, 65), foot_r = foot(0.23, 0, 0.93, -90, 0, -60) },
    { 1.05, prone },
  }, pose.SIDES, { 0.26, 0.03, -0.52 }, { 0.22, 0.58, 0.72, 1.05 })
end

return footwork
