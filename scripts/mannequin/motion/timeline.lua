-- Motion from key poses. Each channel has its own curve through the keys that name it, so parts of the body
-- overlap in time. A curve never overshoots, so between two equal keys a planted foot is exactly still.
local keys_of = require "yomp.keys_of"
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local solve = require "mannequin.motion.solve"

local timeline = {}

---@class mannequin.Motion
---@field seconds number
---@field at fun(time: number): mannequin.Pose
---@field rate? number Frames a second, where the usual would be too few or a waste.

---@class mannequin.Knot
---@field time number
---@field value number[]
---@field slope? number[]

local CHANNELS = keys_of(pose.NEUTRAL)
local HAND = 7 -- numbers in a hand's channel, of which the last four are a rotation

---The harmonic mean of the slopes on either side, after Fritsch and Butland, and level at a peak or an end.
---@param before? mannequin.Knot
---@param knot mannequin.Knot
---@param after? mannequin.Knot
---@return number[]
local function slope_at(before, knot, after)
  local slope = {}
  for i, value in ipairs(knot.value) do
    local into = before and (value - before.value[i]) / (knot.time - before.time) or 0
    local out = after and (after.value[i] - value) / (after.time - knot.time) or 0
    slope[i] = into * out > 0 and 2 * into * out / (into + out) or 0
  end
  return slope
end

---@param knots mannequin.Knot[] In order of time.
---@return fun(time: number): number[]
function timeline.curve(knots)
  for i, knot in ipairs(knots) do knot.slope = knot.slope or slope_at(knots[i - 1], knot, knots[i + 1]) end
  return function(time)
    local index = 1
    while knots[index + 1] and knots[index + 1].time <= time do index = index + 1 end
    local from, to = knots[index], knots[index + 1]
    if not to then return from.value end
    local span, value = to.time - from.time, {}
    local t = (time - from.time) / span
    for i, start in ipairs(from.value) do
      value[i] = start + (to.value[i] - start) * t * t * (3 - 2 * t)
        + span * t * (1 - t) * (from.slope[i] * (1 - t) - to.slope[i] * t)
    end
    return value
  end
end

---Of a rotation's two quaternions, each key takes the one nearer to the key before.
---@param knots mannequin.Knot[]
local function take_short_way(knots)
  for i = 2, #knots do
    local a, b = knots[i - 1].value, knots[i].value
    if a[4] * b[4] + a[5] * b[5] + a[6] * b[6] + a[7] * b[7] < 0 then
      knots[i].value = pose.wrist(b, { -b[4], -b[5], -b[6], -b[7] })
    end
  end
end

---@param knots mannequin.Knot[]
---@param time number
---@param value number|number[]
local function set_knot(knots, time, value)
  local knot = { time = time, value = type(value) == "number" and { value } or value }
  local index = 1
  while knots[index] and knots[index].time < time do index = index + 1 end
  if knots[index] and knots[index].time == time then table.remove(knots, index) end
  table.insert(knots, index, knot)
end

---A key is `{ seconds, poses..., channel = value }`, and the one at 0 names every channel.
---@param ... table[] Lists of keys.
---@return mannequin.Motion
function timeline.of(...)
  local tracks, curves, seconds = {}, {}, 0
  for _, channel in ipairs(CHANNELS) do tracks[channel] = {} end
  for _, keys in ipairs { ... } do
    for _, key in ipairs(keys) do
      local values = pose.with(pose.with(unpack(key, 2)), key)
      seconds = math.max(seconds, key[1])
      for _, channel in ipairs(keys_of(values)) do
        if type(channel) == "string" then
          set_knot(assert(tracks[channel], "no channel " .. channel), key[1], values[channel])
        end
      end
    end
  end
  for _, channel in ipairs(CHANNELS) do
    if #tracks[channel][1].value == HAND then take_short_way(tracks[channel]) end
    curves[channel] = timeline.curve(tracks[channel])
  end
  return {
    seconds = seconds,
    at = function(time)
      local body = {}
      for _, channel in ipairs(CHANNELS) do
        local value = curves[channel](time)
        body[channel] = #value == 1 and value[1] or value
      end
      return body
    end,
  }
end

---The keys of one step. The foot leaves the ground before it travels, and arrives before it is set down.
---@param side mannequin.Side
---@param start number Seconds.
---@param finish number
---@param from number[] A foot's channel.
---@param to number[]
---@param lift? number
---@return table[]
function timeline.step(side, start, finish, from, to, lift)
  local keys = {}
  -- The share of the time, of the way and of the lift, and how far the toes dip.
  for i, stage in ipairs { { 0, 0, 0, 0 }, { 0.15, 0, 0.3, 8 }, { 0.5, 0.55, 1, 14 }, { 0.85, 1, 0.3, 4 },
    { 1, 1, 0, 0 } } do
    local foot = {}
    for k, value in ipairs(from) do foot[k] = value * (1 - stage[2]) + to[k] * stage[2] end
    foot[2], foot[4] = foot[2] + (lift or 0.06) * stage[3], foot[4] - stage[4]
    keys[i] = { start * (1 - stage[1]) + finish * stage[1], [side.foot] = foot }
  end
  return keys
end

---@param body mannequin.Pose
---@return mannequin.Motion
function timeline.still(body) return { seconds = 0, at = function() return body end } end

---@param motion mannequin.Motion
---@return mannequin.Motion
function timeline.reversed(motion)
  return { seconds = motion.seconds, at = function(time) return motion.at(motion.seconds - time) end }
end

---@param rate number
---@param motion mannequin.Motion
---@return mannequin.Motion
function timeline.at_rate(rate, motion) return { seconds = motion.seconds, at = motion.at, rate = rate } end

---Keeps hands flat on a surface for part of a motion, however the body moves.
---@param motion mannequin.Motion
---@param sides mannequin.Side[]
---@param place mannequin.Vector The right hand's place.
---@param times number[] When they start to reach, arrive, start to leave and are gone.
---@return mannequin.Motion
function timeline.pressing(motion, sides, place, times)
  local function at(time)
    local body = motion.at(time)
    local weight = maths.smoothstep(times[1], times[2], time) - maths.smoothstep(times[3], times[4], time)
    for _, side in ipairs(sides) do
      local palm = maths.subtract({ place[1] * side.out, place[2], place[3] }, body.root)
      local pinned = solve.pinned(body, pose.hand(side, palm, { -10, 0, 90 * side.out }))
      body[side.hand] = pose.between(body[side.hand], pinned, weight)
      body[side.curl] = maths.mix(body[side.curl], 0.1, weight)
    end
    return body
  end
  return { seconds = motion.seconds, at = at }
end

return timeline
