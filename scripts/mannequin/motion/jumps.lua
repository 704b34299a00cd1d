-- Take-off, flight and landing. The hips stay at their height, since the engine flies the arc.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local solve = require "mannequin.motion.solve"
local timeline = require "mannequin.motion.timeline"

local with = pose.with

local jumps = {}

local FULL_LEAP = 4.2 -- metres a second, at which the legs are as far apart as they go

---@class mannequin.Flight A moment in the air: the leading side's figures, then the other's.
---@field torso number Its pitch.
---@field ankles number[][] { ahead, height, pitch }
---@field arms number[][] { swing, bend, spread }
---@field carry number How far a weapon has risen in the hands.

---Each moment of a jump from the spot, and of one at a run.
---@type table<string, mannequin.Flight[]>
local MOMENTS = {
  leaving = {
    { torso = -4, carry = -0.04, ankles = { { 0.03, 0.19, -42 }, { -0.08, 0.19, -50 } },
      arms = { { 18, 55, 14 }, { 24, 55, 14 } } },
    { torso = -10, carry = -0.03, ankles = { { 0.16, 0.46, -30 }, { -0.37, 0.26, -66 } },
      arms = { { -32, 75, 14 }, { 30, 95, 12 } } },
  },
  apex = {
    { torso = -11, carry = 0.03, ankles = { { 0.12, 0.47, -24 }, { -0.13, 0.41, -56 } },
      arms = { { 22, 70, 36 }, { 38, 75, 30 } } },
    { torso = -9, carry = 0.03, ankles = { { 0.42, 0.44, -6 }, { -0.55, 0.5, -102 } },
      arms = { { -42, 62, 28 }, { 52, 88, 20 } } },
  },
  falling = {
    { torso = -5, carry = 0.06, ankles = { { 0.13, 0.19, -16 }, { -0.12, 0.26, -42 } },
      arms = { { 6, 48, 50 }, { 20, 52, 46 } } },
    { torso = -4, carry = 0.06, ankles = { { 0.33, 0.23, 4 }, { -0.24, 0.42, -74 } },
      arms = { { -12, 55, 38 }, { 26, 66, 32 } } },
  },
}

---@param hold mannequin.Hold
---@param moment string
---@param lead mannequin.Side
---@param speed number
---@return mannequin.Pose
local function flying(hold, moment, lead, speed)
  local still, running = MOMENTS[moment][1], MOMENTS[moment][2]
  local run = math.min(speed / FULL_LEAP, 1)
  local pitch, twist = maths.mix(still.torso, running.torso, run), lead.out * (2 + 7 * run)
  local body = with(hold.stand, {
    hips = { 0, moment == "leaving" and 1.02 or 0.97, 0 }, pelvis = { 0.3 * pitch, twist, 0 },
    torso = { pitch, -twist, 0 },
    look = { moment == "leaving" and 2 or -7, 0, 0 },
  })
  for i, side in ipairs(pose.SIDES) do
    local which = side == lead and 1 or 2
    local ankle = maths.lerp(still.ankles[which], running.ankles[which], run)
    local arm = maths.lerp(still.arms[which], running.arms[which], run)
    body[side.foot] = solve.foot_under({ 0.115 * side.out, ankle[2], -ankle[1] }, ankle[3], -7 * side.out)
    body[side.hand] = pose.between(
      pose.nudged(body[side.hand], { 0, still.carry, 0 }, { 160 * still.carry, 0, 0 }),
      pose.arm(side, arm[1], arm[2], arm[3]), hold.free[i])
  end
  return body
end

---@param motion mannequin.Motion
---@param speed number
---@return mannequin.Motion
local function travelling(motion, speed)
  return {
    seconds = motion.seconds,
    at = function(time) return with(motion.at(time), { root = { 0, 0, -speed * time } }) end,
  }
end

---From take-off to the apex.
---@param hold mannequin.Hold
---@param lead mannequin.Side
---@param speed number
---@return mannequin.Motion
function jumps.start(hold, lead, speed)
  return travelling(timeline.of {
    { 0, flying(hold, "leaving", lead, speed) }, { 0.3, flying(hold, "apex", lead, speed) },
  }, speed)
end

---The whole flight.
---@param hold mannequin.Hold
---@param lead mannequin.Side
---@param speed number
---@return mannequin.Motion
function jumps.arc(hold, lead, speed)
  return travelling(timeline.of {
    { 0, flying(hold, "leaving", lead, speed) }, { 0.3, flying(hold, "apex", lead, speed) },
    { 0.6, flying(hold, "falling", lead, speed) },
  }, speed)
end

local FALL_SECONDS = 1.2

---Legs and arms circle for balance.
---@param hold mannequin.Hold
---@return mannequin.Motion
function jumps.fall(hold)
  local middle = flying(hold, "falling", pose.LEFT, 0)
  local function at(time)
    local along, up = maths.sin(360 * time / FALL_SECONDS), maths.cos(360 * time / FALL_SECONDS)
    local body = pose.moved(middle, { torso = { 1.5 * up, 3 * along, 0 }, pelvis = { 0, -3 * along, 0 } })
    for i, side in ipairs(pose.SIDES) do
      local foot, circle = middle[side.foot], side.out * (0.01 + 0.04 * hold.free[i])
      body[side.foot] = pose.foot(foot[1], foot[2] + 0.03 - 0.035 * side.out * up,
        foot[3] + 0.08 * side.out * along, foot[4], foot[5])
      body[side.hand] = pose.nudged(middle[side.hand], { 0, circle * up, -circle * along }, { 0, 0, 0 })
    end
    return body
  end
  return { seconds = FALL_SECONDS, at = at, rate = 15 }
end

---The hardest landing, which the engine scales down: toes, heels, hips, then chest, head and hands.
---@param hold mannequin.Hold
---@return mannequin.Motion
function jumps.land(hold)
  local rest, air, sunk = hold.stand, flying(hold, "falling", pose.LEFT, 0), {}
  for i, side in ipairs(pose.SIDES) do
    sunk[side.hand] = pose.between(pose.nudged(rest[side.hand], { 0, 0, -0.03 }, { -4, 0, 0 }),
      pose.arm(side, 32, 48, 22), hold.free[i])
  end
  return timeline.of {
    { 0, air, hips = { 0, 0.95, 0 }, foot_l = pose.rolled(rest.foot_l, -16),
      foot_r = pose.rolled(rest.foot_r, -20) },
    { 0.08, foot_l = rest.foot_l, foot_r = pose.rolled(rest.foot_r, -6) },
    { 0.27, hips = { 0.005, 0.8, 0.06 }, pelvis = { -15, -12, 0 } },
    { 0.34, sunk, torso = { -23, -4, 0 } }, { 0.4, look = { -13, 0, 0 }, foot_r = rest.foot_r },
    { 0.7, rest },
  }
end

return jumps
