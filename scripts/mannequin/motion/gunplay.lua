-- What the hands do with guns, the bow and the grenade. Times are those of the stock profiles' phases.
local holds = require "mannequin.motion.holds"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local timeline = require "mannequin.motion.timeline"

local left, right, nudged = pose.left, pose.right, pose.nudged

local gunplay = {}

local LOWEST_BOW = -66 -- of the torso, aiming down
local AT_POUCH = left({ -0.15, -0.42, -0.13 }, { -60, -25, 0 })

---An aimed pose turned toward a point: the spine goes part of the way, and the eyes and the weapon all of it.
---@param body mannequin.Pose
---@param pitch number
---@param yaw number
---@return mannequin.Motion
function gunplay.aiming(body, pitch, yaw)
  local bend = math.max(0.58 * pitch, LOWEST_BOW - body.torso[1])
  return timeline.still(pose.moved(body,
    { look = { pitch, yaw, 0 }, cheek = { -0.12 * pitch, 0, 0 }, torso = { bend, 0.9 * yaw, 0 } }))
end

---The muzzle leads, and the head comes down to meet the sights.
---@param low mannequin.Pose
---@param aimed mannequin.Pose
---@return mannequin.Motion
function gunplay.raise(low, aimed)
  return timeline.of {
    { 0, low }, { 0.33, hand_r = nudged(aimed.hand_r, { 0, 0.006, 0 }, { 1.5, 0, 0 }), steady = 1 },
    { 0.45, aimed },
  }
end

---@param low mannequin.Pose
---@param aimed mannequin.Pose
---@return mannequin.Motion
function gunplay.lower(low, aimed)
  return timeline.of {
    { 0, aimed }, { 0.25, cheek = low.cheek },
    { 0.34, hand_r = nudged(low.hand_r, { 0, -0.01, 0 }, { -3, 0, 0 }) }, { 0.5, low },
  }
end

---@param body mannequin.Pose
---@param peak number When the weapon is furthest back.
---@param back number Metres.
---@param climb number Degrees.
---@return table[]
local function kick(body, peak, back, climb)
  return {
    { 0, body }, { peak, hand_r = nudged(body.hand_r, { 0, 0.002 * climb, back }, { climb, 0, 0 }) },
    { 1.5 * peak, ribs = maths.add(body.ribs, { 50 * back, -40 * back, 0 }),
      cheek = maths.add(body.cheek, { 25 * back, 0, 0 }) },
  }
end

---@return mannequin.Motion
function gunplay.rifle_fire()
  local body = holds.rifle_aimed.stand
  return timeline.at_rate(80, timeline.of(kick(body, 0.04, 0.026, 1.6), { { 0.1, body } }))
end

---@return mannequin.Motion
function gunplay.pistol_fire()
  local body = holds.pistol_aimed.stand
  return timeline.at_rate(80, timeline.of(kick(body, 0.04, 0.028, 11), { { 0.15, body } }))
end

---A heavy kick, then the pump.
---@return mannequin.Motion
function gunplay.shotgun_fire()
  local body = holds.rifle_aimed.stand
  return timeline.of(kick(body, 0.066, 0.07, 9), {
    { 0.3, body, hand_r = nudged(body.hand_r, { 0, -0.005, 0 }, { 1, 0, 0 }) },
    { 0.44, support = nudged(body.support, { 0, 0, 0.09 }, { 0, 0, 0 }),
      hand_r = nudged(body.hand_r, { 0, -0.01, 0.015 }, { 4, 0, -5 }) },
    { 0.58, support = body.support, hand_r = nudged(body.hand_r, { 0, -0.005, -0.012 }, { -1, 0, 0 }) },
    { 0.8, body },
  })
end

---A gun brought up where it can be seen, with the eyes on it.
---@param body mannequin.Pose
---@param hand number[]
---@return mannequin.Pose
local function tending(body, hand)
  return { hand_r = pose.is_lying(body) and nudged(body.hand_r, { 0, 0.04, 0 }, { 8, 0, -40 }) or hand,
    cheek = { -20, 4, -3 } }
end

local RIFLE_TENDED = right({ 0.15, -0.14, -0.3 }, { 26, 28, -28 })
local PISTOL_TENDED = right({ 0.09, -0.09, -0.39 }, { 28, 22, -30 })

---@param body mannequin.Pose
---@return number[]
local function pouch(body)
  return pose.is_lying(body) and left({ -0.36, -0.17, -0.3 }, { -10, -15, -40 }) or AT_POUCH
end

---@param body mannequin.Pose
---@return mannequin.Motion
function gunplay.rifle_reload(body)
  local tended = tending(body, RIFLE_TENDED)
  local function magazine(below) return left({ -0.005, -0.07 - below, -0.12 }, { 10, -25, 10 }) end
  local function jolted(up) return nudged(tended.hand_r, { 0, up, 0 }, { 150 * up, 0, 0 }) end
  return timeline.of {
    { 0, body }, { 0.12, curl_l = 0.3 }, { 0.26, tended, support = magazine(0), curl_l = 0.75 },
    { 0.33, support = magazine(0), hand_r = tended.hand_r },
    { 0.46, support = magazine(0.13), both = 1, hand_r = jolted(-0.012), hand_l = pouch(body) },
    { 0.72, both = 0, ribs = maths.add(body.ribs, { -3, 9, 2 }), hand_r = tended.hand_r },
    { 0.84, both = 0, hand_l = pouch(body) },
    { 1.12, support = magazine(0.11), both = 1, ribs = body.ribs },
    { 1.26, support = magazine(0.035), hand_r = tended.hand_r },
    { 1.33, support = magazine(-0.005) }, { 1.37, hand_r = jolted(0.022), support = magazine(0) },
    { 1.5, tended, support = left({ -0.07, 0.03, -0.08 }, { 35, -20, 0 }), curl_l = 0.15 },
    { 1.57, support = left({ -0.025, 0.05, -0.08 }, { 35, -10, 0 }) },
    { 1.76, support = body.support, cheek = body.cheek }, { 1.9, body },
  }
end

---@param body mannequin.Pose
---@return mannequin.Motion
function gunplay.pistol_reload(body)
  local tended = tending(body, PISTOL_TENDED)
  local function magazine(below) return left({ -0.01, -0.07 - below, 0.02 }, { 5, -45, 60 }) end
  local function slide(back) return left({ -0.01, 0.085, back - 0.04 }, { 15, -70, -60 }) end
  return timeline.of {
    { 0, body }, { 0.1, both = 1, hand_l = pouch(body) }, { 0.26, tended },
    { 0.36, hand_r = nudged(tended.hand_r, { 0, -0.02, 0 }, { -6, 0, 14 }) },
    { 0.48, both = 0, curl_l = 0.3, support = magazine(0.1), ribs = maths.add(body.ribs, { -3, 7, 2 }) },
    { 0.68, both = 0, curl_l = 0.7, hand_l = pouch(body), hand_r = tended.hand_r },
    { 0.98, both = 1, support = magazine(0.1), ribs = body.ribs },
    { 1.12, support = magazine(0.04), hand_r = tended.hand_r, curl_l = 0.3 }, { 1.2, support = magazine(0) },
    { 1.24, hand_r = nudged(tended.hand_r, { 0, 0.025, 0 }, { 5, 0, 0 }) },
    { 1.33, support = left({ -0.09, 0.02, -0.01 }, { 15, -50, 0 }) },
    { 1.44, support = slide(0), curl_l = 0.7,
      hand_r = nudged(tended.hand_r, { 0, -0.02, 0 }, { -15, 8, 35 }) },
    { 1.55, support = slide(0.07), cheek = tended.cheek }, { 1.76, support = body.support }, { 1.9, body },
  }
end

---Rolls the gun over and racks it.
---@param body mannequin.Pose
---@param tended number[] The right hand.
---@param handle number[] The left, on what it pulls.
---@return mannequin.Motion
local function clear(body, tended, handle)
  return timeline.of {
    { 0, body }, { 0.22, tending(body, tended) }, { 0.3, support = handle, hand_r = tended },
    { 0.43, support = nudged(handle, { 0, 0, 0.09 }, { 0, 0, 0 }),
      hand_r = nudged(tended, { 0, 0, -0.02 }, { -3, 0, 0 }) },
    { 0.55, support = nudged(handle, { -0.04, 0, 0.07 }, { 0, 0, 0 }), hand_r = tended, curl_l = 0.2 },
    { 0.8, body },
  }
end

---@return mannequin.Motion
function gunplay.rifle_clear()
  return clear(holds.rifle.stand, right({ 0.12, -0.21, -0.28 }, { 10, 32, 25 }),
    left({ -0.03, 0.09, -0.14 }, { 20, -50, -20 }))
end

---@return mannequin.Motion
function gunplay.pistol_clear()
  return clear(holds.pistol.stand, right({ 0.06, -0.18, -0.37 }, { 10, 28, 12 }),
    left({ -0.01, 0.085, -0.04 }, { 15, -70, -60 }))
end

---@param body mannequin.Pose
---@return mannequin.Motion open, mannequin.Motion shell, mannequin.Motion close
function gunplay.shotgun_reload(body)
  local open = pose.with(body, tending(body, right({ 0.13, -0.21, -0.26 }, { 12, 34, -42 })))
  local fetching = pose.is_lying(body) and { -0.14, -0.04, -0.12 } or { -0.065, -0.11, -0.1 }
  local shell = timeline.of {
    { 0, open }, { 0.21, support = left(fetching, { 5, -35, 50 }), hand_r = open.hand_r },
    { 0.36, support = left({ 0, -0.01, -0.17 }, { 15, -35, 65 }),
      hand_r = nudged(open.hand_r, { 0, 0.008, -0.008 }, { 2, 0, 0 }) },
    { 0.5, open },
  }
  return timeline.of { { 0, body }, { 0.3, open } }, shell, timeline.of { { 0, open }, { 0.3, body } }
end

---The weapon's hand goes to where it is kept. Played in reverse, it draws.
---@param body mannequin.Pose
---@param place "back"|"hip"|"belt"
---@param side mannequin.Side
---@return mannequin.Motion
function gunplay.holster(body, place, side)
  local out = side.out
  local function hand(x, y, z, pitch, yaw, roll)
    return pose.hand(side, { out * x, y, z }, { pitch, out * yaw, out * roll })
  end
  local upright = -0.7 * body.torso[1] -- what hangs from a bent body turns back toward the vertical
  local freed = pose.arm(pose.LEFT, 20 + upright, 62, 10, 30)
  local keys = { { 0, body, hand_l = body.both > 0 and freed or body.hand_l },
    { 0.3, both = 0, steady = 0 } }
  if place == "back" then
    return timeline.of(keys, {
      { 0.23, [side.hand] = hand(0.24, -0.08, -0.26, 30, 24, 0) },
      { 0.4, [side.hand] = hand(0.29, 0.17, -0.07, 112, 12, -20), ribs = { -2, -12 * out, 3 * out },
        cheek = { -8, -10 * out, 6 * out }, [side.elbow] = { 0.3 * out, 0, -0.3 } },
    })
  end
  local kept = place == "hip" and hand(0.23, -0.49, -0.04 - upright / 250, -80 + upright, 0, 0)
    or hand(0.22, -0.46, 0.1, -95, 10, 0)
  return timeline.of(keys, {
    { 0.3, [side.hand] = kept, ribs = { -3, -7 * out, -3 * out }, cheek = { -7, -5 * out, 0 } },
  })
end

---A long gun across the face, or the forearms.
---@param body mannequin.Pose
---@param guard mannequin.Pose
---@return mannequin.Motion
function gunplay.block(body, guard)
  return timeline.of { { 0, body }, { 0.22, guard, cheek = { -12, 0, 0 }, ribs = { -9, -6, 0 }, steady = 1 } }
end

---Draws to the cheek in 0.2 s, where it may wait; then the string hand flies back and the bow tips forward.
---@return mannequin.Motion
function gunplay.bow_fire()
  local aimed = holds.bow_aimed.upper
  local drawn = pose.with(aimed, {
    ribs = { 2, -68, 0 }, hand_l = left({ 0.04, 0.11, -0.74 }, { 0, 0, -8 }),
    hand_r = right({ 0.1, 0.13, -0.1 }, { 0, 18, 0 }), elbow_r = { 0.9, 0.7, 0.2 },
  })
  return timeline.of {
    { 0, holds.bow_aimed.stand }, { 0.2, drawn },
    { 0.3, drawn, hand_r = right({ 0.17, 0.14, -0.03 }, { 10, 30, 0 }), curl_r = 0.1,
      hand_l = nudged(drawn.hand_l, { -0.01, -0.01, 0 }, { -9, 0, 0 }) },
    { 0.5, holds.bow_aimed.stand },
  }
end

---Cocks the arm in 0.15 s, where it may wait, and throws overhand.
---@return mannequin.Motion
function gunplay.throw()
  local body = holds.grenade.stand
  return timeline.of {
    { 0, body }, { 0.07, hand_r = right({ 0.32, -0.06, -0.2 }, { 50, 0, 10 }) },
    { 0.15, steady = 1, ribs = { 6, -42, 4 }, hand_r = right({ 0.3, 0.2, 0.16 }, { 105, -10, 30 }),
      hand_l = left({ -0.14, 0.03, -0.68 }, { 12, -8, -60 }), elbow_r = { 0.7, 0, 0 }, curl_r = 0.7 },
    { 0.23, ribs = { -8, 8, 5 }, hand_r = right({ 0.3, 0.36, -0.42 }, { 45, 0, 75 }), curl_r = 0.2 },
    { 0.33, ribs = { -19, 30, 0 }, hand_r = right({ 0.02, -0.26, -0.6 }, { -35, 25, 75 }), steady = 1,
      hand_l = left({ -0.27, -0.33, -0.05 }, { -20, -15, 0 }), curl_r = 0.2 },
    { 0.55, body },
  }
end

return gunplay
