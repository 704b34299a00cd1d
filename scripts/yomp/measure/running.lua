-- Trials on the ground: gaining speed, losing it, turning and tiring.

local running = {}

---Points joined by straight lines.
---@alias yomp.Curve { [1]: number, [2]: number }[]

---One tick: the forward speed at its end, and the mean over it.
---@alias yomp.Stride { speed: number, mean: number }

---Metres a second that count as a standstill, for a model that only ever nears one.
local STILL = 1e-3
---A top speed is one that has not grown by this share in this many seconds.
local GROWTH, SETTLING = 1e-5, 0.5
---Seconds after which a sprint counts as endless, and metres out at which it turns for home.
local LONGEST_SPRINT, TURNING_POINT = 300, 5000

---@param track yomp.Track
---@return yomp.Stride
local function stride(track)
  local hero = track.hero
  track.world:step()
  return { speed = 0 - hero.velocity.z, mean = (hero.previous_position.z - hero.position.z) / track.dt }
end

---Speed against time, finer than the ticks. A tick's mean is the speed at its middle. In the last tick the
---speed stops changing part of the way through, and there the mean tells when.
---@param first number The speed before the first stride.
---@param strides yomp.Stride[]
---@param dt number
---@return yomp.Curve
local function speed_curve(first, strides, dt)
  local curve, count = { { 0, first } }, #strides
  for tick = 1, count - 1 do
    curve[tick + 1] = { (tick - 0.5) * dt, strides[tick].mean }
  end
  if count == 0 then return curve end
  local from, last = count > 1 and strides[count - 1].speed or first, strides[count]
  local share = from ~= last.speed and math.max(2 * (last.mean - last.speed) / (from - last.speed), 0) or 0
  curve[#curve + 1] = { (count - 1) * dt, from }
  -- Over 1, it changed gently all through the tick and was then cut off.
  if share > 1 then curve[#curve + 1] = { count * dt, 2 * last.mean - from } end
  curve[#curve + 1] = { (count - 1 + math.min(share, 1)) * dt, last.speed }
  return curve
end

---@param curve yomp.Curve
---@param speed number
---@return number seconds Until the curve first gets there.
local function time_to(curve, speed)
  for index = 2, #curve do
    local from, to = curve[index - 1], curve[index]
    if from[2] ~= to[2] and (from[2] - speed) * (to[2] - speed) <= 0 then
      return from[1] + (to[1] - from[1]) * (speed - from[2]) / (to[2] - from[2])
    end
  end
  return math.huge
end

---@class yomp.RunUp
---@field input table
---@field ticks integer That it takes to reach its top speed.
---@field speed number Infinite if it was still growing when the trial ended.
---@field rise_time? number To 90% of that speed.
---@field curve yomp.Curve

---Runs forward from rest until it gets no faster.
---@param track yomp.Track
---@param button? string To hold as well.
---@param obeyed? fun(hero: yomp.Character): boolean Whether that button is having its effect.
---@return yomp.RunUp? run_up Nil if it never does.
function running.start(track, button, obeyed)
  ---@type table<string, any>
  local input = { move = { 0, 1 } }
  if button then input[button] = true end
  track:restart(input)
  local strides, top, top_tick, began = {}, 0, 0, false
  local settling = (SETTLING + track.rules.ground.startup) / track.dt
  repeat
    local tick = #strides + 1
    strides[tick] = stride(track)
    if not obeyed or obeyed(track.hero) then
      began, top = true, math.max(top, strides[tick].speed)
      if top > (top_tick > 0 and strides[top_tick].speed or 0) * (1 + GROWTH) then top_tick = tick end
    end
  until tick - top_tick > settling or tick >= track.patience
  if not began then return nil end
  if (#strides - top_tick) * track.dt < SETTLING / 2 then top = math.huge end
  for tick = #strides, top_tick + 1, -1 do
    strides[tick] = nil
  end
  local curve = speed_curve(0, strides, track.dt)
  local rise_time = top > 0 and time_to(curve, 0.9 * top) or nil
  return { input = input, ticks = top_tick, speed = top, rise_time = rise_time, curve = curve }
end

---Loses its top speed, by letting go or by pushing the other way.
---@param track yomp.Track
---@param run_up yomp.RunUp
---@param push 0|-1
---@return { seconds: number, distance: number, curve: yomp.Curve }
function running.stop(track, run_up, push)
  track:restart(run_up.input, run_up.ticks)
  track.hero:input { move = { 0, push } }
  local strides, from = {}, track.hero.position.z
  repeat
    strides[#strides + 1] = stride(track)
  until strides[#strides].speed <= STILL or #strides >= track.patience
  local curve, last = speed_curve(run_up.speed, strides, track.dt), strides[#strides].speed
  if last > STILL then return { seconds = math.huge, distance = math.huge, curve = curve } end
  local ground = track.rules.ground
  local cutoff = push == 0 and ground.model == "drag" and math.min(ground.cutoff, run_up.speed) or 0
  local seconds = time_to(curve, math.max(cutoff, last > 0 and math.min(STILL, run_up.speed) or 0))
  return { seconds = seconds, distance = from - track.hero.position.z, curve = curve }
end

---@param track yomp.Track
---@return number seconds For the body to face the other way.
function running.turn(track)
  track:restart { move = { 0, 1 }, yaw = 180 }
  local left, rate = 180, track.rules.turn.rate
  for tick = 0, track.patience do
    track.world:step()
    local now = 180 - math.abs(track.hero.facing)
    if now == 0 then return tick * track.dt + math.min(left / rate, track.dt) end
    left, rate = now, (left - now) / track.dt
  end
  return math.huge
end

---@param track yomp.Track
---@return number seconds For which a held sprint lasts, from fresh.
function running.endure(track)
  track:restart { move = { 0, 1 }, sprint = true }
  local hero, vars, ticks, share = track.hero, track.hero.vars, 0, 1
  local levels, spent = {}, {}
  for name in pairs(track.rules.sprint.cost) do
    levels[name] = vars[name]
  end
  for tick = 1, LONGEST_SPRINT / track.dt do
    track.world:step()
    if hero.gait == "sprint" then
      -- The last tick spends only what is left, and counts for that share of its time.
      ticks, share = ticks + 1, 1
      for name, before in pairs(levels) do
        local spending = before - vars[name]
        if (spent[name] or 0) > 0 then share = math.min(share, math.max(spending / spent[name], 0)) end
        levels[name], spent[name] = vars[name], spending
      end
    elseif ticks > 0 then
      return (ticks - 1 + share) * track.dt
    end
    if tick % 64 == 0 and hero.position:length() > TURNING_POINT then hero:look_at { 0, 0, 0 } end
  end
  return math.huge
end

return running
