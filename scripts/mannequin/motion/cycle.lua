-- One stride of a gait, in any direction and with any hold. The left foot lands at phase 0.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local solve = require "mannequin.motion.solve"
local timeline = require "mannequin.motion.timeline"

local sin, cos = maths.sin, maths.cos

local cycle = {}

local FRAMES = 30
local TOE_OUT, HALF_HIPS, LOW_ANKLE = 5, 0.095, 0.15
local MOST_HIP_TURN = 60 -- degrees; the legs cross over for the rest
local CHEST_FOLLOWS = 0.42 -- its share of the hips' turn, or half of that behind a weapon
local FOOTFALL = 0.7 -- the share of its downward speed that a foot still has as it lands
local INSTANT = 1e-4 -- a share of the swing, over which to take a slope

---@param heading number
---@return mannequin.Vector
function cycle.toward(heading) return { -sin(heading), 0, -cos(heading) } end

---A foot on the ground, going back under the hips at the body's speed and rolling from heel to ball.
---@param gait mannequin.Gait
---@param share number Of its time there.
---@return number ahead, number pitch
local function planted(gait, share)
  local landing = math.max(1 - share / gait.flat[1], 0)
  local leaving = math.max((share - gait.flat[2]) / (1 - gait.flat[2]), 0)
  return gait.ahead - share * gait.duty * gait.seconds * gait.speed,
    gait.strike * landing * landing + gait.push * leaving * leaving
end

---The path of one foot over a stride. In the air it leaves and meets the ground at the ground's speed.
---@param gait mannequin.Gait
---@param side mannequin.Side
---@param line number The heading that the feet run along.
---@param hip_turn number
---@param stretch number Of the stride.
---@return fun(phase: number): number[]
local function foot_path(gait, side, line, hip_turn, stretch)
  local forward, track = cycle.toward(line), maths.scale(cycle.toward(line - 90), side.out * gait.track)
  local yaw = maths.mix(hip_turn, line, 0.5) - side.out * TOE_OUT
  -- Going sideways, one hip is ahead of the other, and its foot is too.
  local middle = maths.scale(forward, side.out * HALF_HIPS * sin(hip_turn - line))
  local function on_ground(share)
    local ahead, pitch = planted(gait, share)
    local at = maths.add_scaled(maths.add(middle, track), forward, ahead * stretch)
    return pose.foot(at[1], 0, at[3], pitch, yaw)
  end
  local function contact(time, share)
    local now, soon = on_ground(share), on_ground(share + INSTANT * (1 - gait.duty) / gait.duty)
    local value = solve.ankle(now)
    local slope = maths.scale(maths.subtract(solve.ankle(soon), value), 1 / INSTANT)
    value[4], slope[4] = now[4], time == 0 and (soon[4] - now[4]) / INSTANT or 0
    return { time = time, value = value, slope = slope }
  end
  local knots, kick = { contact(0, 1) }, stretch * stretch -- a shorter stride keeps lower
  for _, key in ipairs(gait.path) do
    local wide = maths.add_scaled(middle, track, 1 + 0.3 * sin(180 * key[1]))
    local at, height = maths.add_scaled(wide, forward, key[2] * stretch), maths.mix(LOW_ANKLE, key[3], kick)
    knots[#knots + 1] = { time = key[1], value = { at[1], height, at[3], key[4] * kick } }
  end
  local last, landing = knots[#knots], contact(1, 0)
  landing.slope[2] = FOOTFALL * (landing.value[2] - last.value[2]) / (1 - last.time)
  knots[#knots + 1] = landing
  local swing = timeline.curve(knots)
  return function(phase)
    phase = phase % 1
    if phase <= gait.duty then return on_ground(phase / gait.duty) end
    local ankle = swing((phase - gait.duty) / (1 - gait.duty))
    return solve.foot_under(ankle, ankle[4], yaw)
  end
end

---Free arms swing against the legs, forearms trailing. What is carried bounces a moment after the body.
---@param body mannequin.Pose
---@param gait mannequin.Gait
---@param hold mannequin.Hold
---@param angle number Degrees of the stride since the left foot was under the hips.
---@param lag number 1, or -1 where time runs backward.
local function swing_arms(body, gait, hold, angle, lag)
  local arms, loose = gait.arms, 1 - 0.85 * body.steady
  for i, side in ipairs(pose.SIDES) do
    local free = hold.free[i]
    local forward, trailing = -side.out * sin(angle - 8 * lag), -side.out * sin(angle - 35 * lag)
    local swinging = pose.arm(side, arms.bias + arms.swing * forward, arms.bend + arms.pump * trailing,
      arms.spread - 2 * forward, 16 + 6 * forward)
    local bounce = gait.bob * loose * cos(2 * angle - 70 * lag)
    local carried = pose.nudged(body[side.hand], { 0.003 * loose * gait.twist[2] * trailing * side.out,
      0.6 * bounce, 0 }, { 90 * bounce, 0, 0 })
    body[side.hand] = pose.between(carried, swinging, free)
    body[side.elbow] = maths.add(body[side.elbow], { free * side.out * arms.bend / 450, 0, 0 })
    body[side.curl] = hold.upper[side.curl] or arms.curl
  end
end

---@param gait mannequin.Gait
---@param hold mannequin.Hold
---@param heading number Degrees to the left of forward. Beyond 90 it backpedals.
---@return mannequin.Motion
function cycle.of(gait, hold, heading)
  local backward = math.abs(heading) > 90
  local line = backward and heading - (heading > 0 and 180 or -180) or heading
  local speed = math.abs(heading) == 90 and gait.sideways
  gait = backward and gait.backward or gait
  speed = speed or gait.speed

  local hip_turn = maths.clamp(0.78 * line, -MOST_HIP_TURN, MOST_HIP_TURN)
  local chest_turn, lag = CHEST_FOLLOWS * hip_turn * (1 - hold.stand.both / 2), backward and -1 or 1
  local feet = {}
  for i, side in ipairs(pose.SIDES) do
    feet[i] = foot_path(gait, side, line, hip_turn, speed / gait.speed)
  end
  if gait.stance == "crouch" then chest_turn = chest_turn / 2 end -- bent over, it would swing the head wide
  local pitch = gait.hunch - gait.lean * cos(heading - chest_turn)
  local roll = 0.6 * gait.lean * sin(heading - chest_turn)
  local across = cycle.toward(line - 90)

  local function at(time)
    local phase = lag * time / gait.seconds
    local angle = 360 * (phase - gait.duty / 2)
    local on_left, left_ahead, jolt = cos(angle), -sin(angle), cos(2 * angle - 50 * lag)
    local body = pose.with(hold[gait.stance], {
      root = maths.scale(cycle.toward(heading), speed * time),
      hips = maths.add_scaled({ 0, gait.height + gait.bob * cos(2 * angle), 0 }, across,
        -gait.sway * on_left),
      pelvis = { 0.55 * pitch - 2, hip_turn - gait.twist[1] * left_ahead,
        -gait.list * cos(angle + 30 * lag) },
      torso = { pitch + 45 * gait.bob * jolt, chest_turn + gait.twist[2] * left_ahead,
        roll + 0.35 * gait.list * on_left },
      foot_l = feet[1](phase), foot_r = feet[2](phase + 0.5),
    })
    local loose = body.steady < 1 and 1 or 0
    body.look = maths.scale({ 0.15 * pitch + 25 * gait.bob * cos(2 * angle - 100 * lag),
      0.3 * chest_turn + 0.12 * gait.twist[2] * left_ahead, 0.3 * roll }, loose)
    if gait.stance == "crouch" then
      -- The body is bent over its feet, so the hips sit behind the middle.
      for _, channel in ipairs { "hips", "foot_l", "foot_r" } do
        body[channel] = pose.with(body[channel], { [3] = body[channel][3] + 0.14 })
      end
    end
    swing_arms(body, gait, hold, angle, lag)
    return body
  end
  return { seconds = gait.seconds, at = at, rate = FRAMES / gait.seconds }
end

local CRAWL_SPEED, CRAWL_SECONDS = 0.8, 0.85

---A limb that holds the ground for half of a stride, and is brought forward in the other half.
---@param phase number
---@return number ahead From 1 to -1, and a little beyond.
---@return number lift From 0 to 1.
function cycle.tread(phase)
  phase = phase % 1
  if phase <= 0.5 then return 1 - 4 * phase, 0 end
  local share = 2 * phase - 1
  return -1 - 2 * share + 4 * maths.smoothstep(0, 1, share), sin(180 * share) * sin(180 * share)
end

---On the elbows, with each knee drawn up to the side in turn.
---@param hold mannequin.Hold
---@param heading number
---@return mannequin.Motion
function cycle.crawl(hold, heading)
  local way = cycle.toward(heading)
  local sideways = math.abs(way[1])
  local reach = maths.scale(way, CRAWL_SPEED * CRAWL_SECONDS / 4)
  local function at(time)
    local phase = time / CRAWL_SECONDS
    local wriggle = -way[3] * cos(360 * phase)
    local body = pose.moved(hold.prone, {
      root = maths.scale(way, CRAWL_SPEED * time), hips = { 0.02 * wriggle, 0.035, 0 },
      pelvis = { 0, -11 * wriggle, 0 }, torso = { -4, 9 * wriggle, 0 }, ribs = { 0, 7 * sin(360 * phase), 0 },
      look = { -6, 3 * wriggle, 0 },
    })
    for i, side in ipairs(pose.SIDES) do
      local ahead, lift = cycle.tread(phase + (i - 1) / 2)
      local x = side.out * (0.17 + 0.13 * sideways - 0.04 * way[3] * ahead) + reach[1] * ahead
      local z = 0.83 + 0.1 * sideways + reach[3] * ahead
      body[side.foot] = pose.foot(x, 0.04 * lift, z, -105, 0, -side.out * 72)
      ahead, lift = cycle.tread(phase + i / 2)
      local share = body.both > 0 and 0.22 or 0.7 - 0.3 * sideways
      body[side.hand] = pose.nudged(body[side.hand],
        { reach[1] * ahead * share, 0.05 * lift - 0.015, reach[3] * ahead * share }, { 0, 0, 0 })
    end
    return body
  end
  return { seconds = CRAWL_SECONDS, at = at, rate = 20 / CRAWL_SECONDS }
end

return cycle
