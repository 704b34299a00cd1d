-- The feel of a character with a weapon, in numbers, found by playing it. docs/feel.md defines each figure.

local Track = require "yomp.measure.track"
local jumping = require "yomp.measure.jumping"
local running = require "yomp.measure.running"

local measure = {}

---@class yomp.MeasureOptions
---@field character? string|table
---@field weapon? string|table
---@field hz? number
---@field dir? string

---@class yomp.Measurement
---@field character string
---@field weapon string
---@field figures table<string, number?> By key: nil for what it cannot do, math.huge for what never ends.
---@field curves table<string, yomp.Curve?> At a jog: start, stop and jump. Also sprint and sprint_jump.

---@type { key: string, label: string, unit: string }[]
measure.FIGURES = {
  { key = "walk_speed", label = "walk", unit = "m/s" },
  { key = "jog_speed", label = "jog", unit = "m/s" },
  { key = "sprint_speed", label = "sprint", unit = "m/s" },
  { key = "crouch_speed", label = "crouch", unit = "m/s" },
  { key = "prone_speed", label = "prone", unit = "m/s" },
  { key = "aim_speed", label = "aimed", unit = "m/s" },
  { key = "time_to_90", label = "time to 90%", unit = "s" },
  { key = "stop_time", label = "stopping time", unit = "s" },
  { key = "stop_distance", label = "stopping distance", unit = "m" },
  { key = "counter_strafe_time", label = "counter-strafe", unit = "s" },
  { key = "turn_time", label = "half turn", unit = "s" },
  { key = "jump_height", label = "jump height", unit = "m" },
  { key = "air_time", label = "air time", unit = "s" },
  { key = "jog_gap", label = "gap at a jog", unit = "m" },
  { key = "sprint_gap", label = "gap at a sprint", unit = "m" },
  { key = "sprint_duration", label = "sprint duration", unit = "s" },
}

---For each button that changes the speed, how to tell that it has been obeyed.
---@type table<string, fun(hero: yomp.Character): boolean>
local OBEYED = {
  walk = function(hero) return hero.gait == "walk" end,
  sprint = function(hero) return hero.gait == "sprint" end,
  crouch = function(hero) return hero.stance == "crouch" end,
  prone = function(hero) return hero.stance == "prone" end,
  aim = function(hero) return hero.aiming end,
}

---A fault in a profile, or in one of its hooks, is raised as an error.
---@param options yomp.MeasureOptions
---@return yomp.Measurement
function measure.run(options)
  local track = Track.open(options)
  local jog = assert(running.start(track))
  local figures = { jog_speed = jog.speed, time_to_90 = jog.rise_time, turn_time = running.turn(track) }
  local curves, run_ups = { start = jog.curve }, {}
  for button, obeyed in pairs(OBEYED) do
    run_ups[button] = running.start(track, button, obeyed)
    figures[button .. "_speed"] = run_ups[button] and run_ups[button].speed
  end
  if jog.speed > 0 and jog.speed < math.huge then
    local stop = running.stop(track, jog, 0)
    figures.stop_time, figures.stop_distance, curves.stop = stop.seconds, stop.distance, stop.curve
    figures.counter_strafe_time = running.stop(track, jog, -1).seconds
  end
  local standing, jogging = jumping.leap(track), jumping.leap(track, jog)
  if standing then
    figures.jump_height, figures.air_time = standing.height, standing.seconds
  end
  if jogging then
    figures.jog_gap, curves.jump = jogging.distance, jogging.curve
  end
  if run_ups.sprint then
    local sprinting = jumping.leap(track, run_ups.sprint)
    figures.sprint_gap, figures.sprint_duration = sprinting and sprinting.distance, running.endure(track)
    curves.sprint, curves.sprint_jump = run_ups.sprint.curve, sprinting and sprinting.curve
  end
  local character, weapon = track.hero.character, track.hero.weapon
  track:close()
  return { character = character, weapon = weapon, figures = figures, curves = curves }
end

return measure
