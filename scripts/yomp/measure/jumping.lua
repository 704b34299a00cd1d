-- The trial of a jump. Its apex and its landing fall between ticks, and are found on the parabola.

local jumping = {}

---@alias yomp.Moment { time: number, distance: number, height: number, climb: number }

---@class yomp.Leap
---@field height number
---@field seconds number
---@field distance number
---@field curve yomp.Curve Height against distance.

---@param from yomp.Moment
---@param to yomp.Moment
---@param seconds number After `from`.
---@param height number
---@return yomp.Moment
local function between(from, to, seconds, height)
  local distance = from.distance + (to.distance - from.distance) * seconds / (to.time - from.time)
  return { time = from.time + seconds, distance = distance, height = height, climb = 0 }
end

---Adds the top of the arc, unless it never stops rising.
---@param moments yomp.Moment[]
---@param gravity number Taken where there is no whole tick of rising to tell it from.
local function add_apex(moments, gravity)
  for index = 1, #moments - 1 do
    local from, to = moments[index], moments[index + 1]
    if from.climb > 0 and to.climb <= 0 then
      local seconds = math.min(from.climb / gravity, to.time - from.time)
      table.insert(moments, index + 1, between(from, to, seconds, from.height + from.climb * seconds / 2))
      return
    end
    if to.climb < from.climb then gravity = (from.climb - to.climb) / (to.time - from.time) end
  end
end

---The upward speed at take-off, which no tick ends on.
---@param track yomp.Track
---@param first yomp.Moment
---@param landing? yomp.Event If that came within the first tick.
---@return number
local function take_off_speed(track, first, landing)
  if first.climb > 0 then return 2 * first.height / track.dt - first.climb end
  local falling, fall_gravity = landing and landing.value or -first.climb, track.rules.air.fall_gravity
  return math.sqrt(2 * track.gravity * first.height + (falling > 0 and falling ^ 2 / fall_gravity or 0))
end

---Jumps with the button held, and lands at the height that it left.
---@param track yomp.Track
---@param run_up? yomp.RunUp Without it, from a standstill.
---@return yomp.Leap? leap Nil if it does not jump, or has no top speed to jump at.
function jumping.leap(track, run_up)
  if run_up and run_up.speed == math.huge then return nil end
  track:restart(run_up and run_up.input or {}, run_up and run_up.ticks)
  local hero, start = track.hero, track.hero.position
  track:events()
  hero:input { jump = true }
  local moments = { { time = 0, distance = 0, height = 0, climb = 0 } }
  local landing
  repeat
    track.world:step()
    local events, offset, tick = track:events(), hero.position - start, #moments
    if tick == 1 and not events.jump then return nil end
    landing = events.land
    moments[tick + 1] = {
      time = tick * track.dt,
      distance = math.sqrt(offset.x ^ 2 + offset.z ^ 2),
      height = landing and 0 or offset.y,
      climb = hero.velocity.y,
    }
    if tick == 1 then moments[1].climb = take_off_speed(track, moments[2], landing) end
  until landing or tick >= track.patience

  add_apex(moments, track.gravity)
  local last = moments[#moments]
  local leap = { height = 0, seconds = math.huge, distance = math.huge, curve = {} }
  if last.climb > 0 then leap.height = math.huge end
  if landing then
    local before = moments[#moments - 1]
    local mean_speed = (landing.value - before.climb) / 2
    last = between(before, last, mean_speed > 0 and before.height / mean_speed or 0, 0)
    moments[#moments], leap.seconds, leap.distance = last, last.time, last.distance
  end
  for index, moment in ipairs(moments) do
    leap.height, leap.curve[index] = math.max(leap.height, moment.height), { moment.distance, moment.height }
  end
  return leap
end

return jumping
