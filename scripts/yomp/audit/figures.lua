-- What is measured of a run of poses on a floor at y = 0. It knows nothing of the engine.

local keys_of = require "yomp.keys_of"

local figures = {}

---Metres within which a heel or a ball is on the ground.
local TOUCHING = 0.005
---Weights within this are the same.
local SAME_WEIGHT = 1e-4

local FEET = { { "heel_l", "ball_l" }, { "heel_r", "ball_r" } }
---Marks on the weapon. They jump when it changes, and are no part of the body.
local NOT_JOINTS = { grip = true, tip = true }

---@class yomp.Frame
---@field joints table<string, yomp.Vector>
---@field grip_weight number
---@field position yomp.Vector
---@field facing number
---@field clips? { clip: string, weight: number, share: number }[]

---A figure at its worst.
---@class yomp.Peak
---@field value number
---@field joint? string
---@field frame? integer

---@param peak yomp.Peak
---@param value number
---@param joint string
---@param frame integer
local function raise(peak, value, joint, frame)
  -- A pose that is not a number is as bad as can be.
  if value ~= value then value = math.huge end
  if value > peak.value then
    peak.value, peak.joint, peak.frame = value, joint, frame
  end
end

---In order, so that ties are settled alike on every run.
---@param frames yomp.Frame[]
---@return string[]
local function joints_of(frames)
  local names = {}
  for _, name in ipairs(keys_of(frames[1].joints)) do
    if not NOT_JOINTS[name] then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---@param frames yomp.Frame[]
---@param foot string[]
---@return number
local function lowest_of(frames, foot)
  local lowest = math.huge
  for _, frame in ipairs(frames) do
    lowest = math.min(lowest, frame.joints[foot[1]].y, frame.joints[foot[2]].y)
  end
  return lowest
end

---The furthest that a foot slides in one contact. A foot may pivot, so each tick counts the least movement
---of the points that stay down through it. One that hovers is taken to touch at its lowest.
---@param frames yomp.Frame[]
---@return yomp.Peak
function figures.slide(frames)
  local peak = { value = 0 }
  for _, foot in ipairs(FEET) do
    local ground, slid = math.max(lowest_of(frames, foot), 0) + TOUCHING, 0
    for index = 2, #frames do
      local least, point, lifted = math.huge, nil, true
      for _, name in ipairs(foot) do
        local from, to = frames[index - 1].joints[name], frames[index].joints[name]
        local moved = math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
        lifted = lifted and to.y > ground
        if from.y <= ground and to.y <= ground and moved < least then
          least, point = moved, name
        end
      end
      slid = lifted and 0 or slid + (point and least or 0)
      if point then raise(peak, slid, point, index) end
    end
  end
  return peak
end

---How far a foot stays above the ground, at its lowest.
---@param frames yomp.Frame[]
---@return yomp.Peak
function figures.hover(frames)
  local peak = { value = 0 }
  for _, foot in ipairs(FEET) do
    raise(peak, lowest_of(frames, foot), foot[2], 1)
  end
  return peak
end

---How far any joint, heel or ball goes below the ground.
---@param frames yomp.Frame[]
---@return yomp.Peak
function figures.sink(frames)
  local peak = { value = 0 }
  for _, name in ipairs(joints_of(frames)) do
    for index, frame in ipairs(frames) do
      raise(peak, -frame.joints[name].y, name, index)
    end
  end
  return peak
end

---How far the nearer wrist is from the grip, while it is fully held there. Nil if it never is.
---@param frames yomp.Frame[]
---@return yomp.Peak?
function figures.grip(frames)
  local peak
  for index, frame in ipairs(frames) do
    if frame.grip_weight > 1 - SAME_WEIGHT then
      local joints = frame.joints
      local left, right = (joints.hand_l - joints.grip):length(), (joints.hand_r - joints.grip):length()
      peak = peak or { value = 0 }
      raise(peak, math.min(left, right), right < left and "hand_r" or "hand_l", index)
    end
  end
  return peak
end

---For each joint, its acceleration at each frame but the first and last, in m/s². A character may change its
---velocity and turn at once, which is no fault of the animation. A joint that goes along with that, or that
---stays planted through it, has not popped: so this is the lesser of the two.
---@param frames yomp.Frame[]
---@param hz number
---@return table<string, number[]>
function figures.accelerations(frames, hz)
  local sines, cosines, all = {}, {}, {}
  for index, frame in ipairs(frames) do
    sines[index], cosines[index] = math.sin(math.rad(frame.facing)), math.cos(math.rad(frame.facing))
  end
  local function carried(index, name)
    local at, origin = frames[index].joints[name], frames[index].position
    local x, z, sine, cosine = at.x - origin.x, at.z - origin.z, sines[index], cosines[index]
    return x * cosine - z * sine, at.y - origin.y, z * cosine + x * sine
  end
  for _, name in ipairs(joints_of(frames)) do
    local series = { 0 }
    for index = 2, #frames - 1 do
      local a, b = frames[index - 1].joints[name], frames[index].joints[name]
      local c = frames[index + 1].joints[name]
      local in_world = (a.x - 2 * b.x + c.x) ^ 2 + (a.y - 2 * b.y + c.y) ^ 2 + (a.z - 2 * b.z + c.z) ^ 2
      local ax, ay, az = carried(index - 1, name)
      local bx, by, bz = carried(index, name)
      local cx, cy, cz = carried(index + 1, name)
      local on_body = (ax - 2 * bx + cx) ^ 2 + (ay - 2 * by + cy) ^ 2 + (az - 2 * bz + cz) ^ 2
      series[index] = math.sqrt(math.min(in_world, on_body)) * hz * hz
    end
    all[name] = series
  end
  return all
end

---Whether the same clips play on from one frame to the next, at the same weights.
---@param from yomp.Frame
---@param to yomp.Frame
---@return boolean
local function plays_on(from, to)
  if #from.clips ~= #to.clips then return false end
  if math.abs(from.grip_weight - to.grip_weight) > SAME_WEIGHT then return false end
  for index, before in ipairs(from.clips) do
    local after = to.clips[index]
    local restarted = after.share < before.share
    if after.clip ~= before.clip or math.abs(after.weight - before.weight) > SAME_WEIGHT or restarted then
      return false
    end
  end
  return true
end

---Raises each joint's entry in `usual` to its largest acceleration. Where the frames list their clips,
---that is only while nothing is being blended in or out.
---@param usual table<string, number>
---@param frames yomp.Frame[]
---@param accelerations table<string, number[]>
function figures.learn(usual, frames, accelerations)
  local names = keys_of(accelerations)
  for index = 2, #frames - 1 do
    local frame = frames[index]
    if not frame.clips or plays_on(frames[index - 1], frame) and plays_on(frame, frames[index + 1]) then
      for _, name in ipairs(names) do
        usual[name] = math.max(usual[name] or 0, accelerations[name][index])
      end
    end
  end
end

---The largest acceleration of any joint, as a multiple of what is usual for it.
---@param frames yomp.Frame[]
---@param accelerations table<string, number[]>
---@param usual table<string, number>
---@return yomp.Peak
function figures.pop(frames, accelerations, usual)
  local peak = { value = 0 }
  for _, name in ipairs(joints_of(frames)) do
    for index, acceleration in ipairs(accelerations[name]) do
      raise(peak, acceleration / usual[name], name, index)
    end
  end
  return peak
end

return figures
