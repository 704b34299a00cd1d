-- How much sooner or later each jump of a route may come, and still get where it got.

local inputs = require "yomp.search.inputs"

local WIDEST = 0.5 -- seconds to either side, beyond which a jump is simply easy
local RECOVERY = 1.5 -- seconds in which to walk from another landing to the route's own
local SAME_PLACE = 0.3 -- metres

---@class yomp.Jump
---@field tick integer Of its press.
---@field at yomp.Vector Where it takes off.
---@field early number Seconds by which the press may come sooner.
---@field late number
---@field slack number The whole window in seconds, which is at least one tick.

---@class yomp.Flight
---@field pressed integer
---@field left integer
---@field at yomp.Vector
---@field landed? integer Nil if the route ends first.
---@field landing? yomp.Vector

---@param input yomp.Input
---@return boolean
local function is_jump(input) return input[3] == "jump" or input[2] == "input" and input[3].jump == true end

---@param runner yomp.Explorer At the start.
---@param list yomp.Input[]
---@return yomp.Flight[]
local function flights_of(runner, list)
  local hero, flights = runner.hero, {}
  runner.world:events()
  runner:play(list, runner.last_tick, function()
    for _, flight in ipairs(hero.mode ~= "air" and flights or {}) do
      flight.landed, flight.landing = flight.landed or runner.tick, flight.landing or hero.position
    end
    for _, event in ipairs(runner.world:events()) do
      local pressed
      for _, input in ipairs(event.name == "jump" and list or {}) do
        if input[1] < runner.tick and is_jump(input) then pressed = input[1] end
      end
      if pressed then
        table.insert(flights, { pressed = pressed, left = runner.tick, at = hero.previous_position })
      end
    end
  end)
  return flights
end

---The inputs up to the landing, with the jump and the buttons after it moved in time. Steering stays.
---@param list yomp.Input[]
---@param flight yomp.Flight
---@param shift integer
---@return yomp.Input[]
local function shifted(list, flight, shift)
  local result = {}
  for _, input in ipairs(list) do
    local is_button = input[2] == "press" or not input[3].move
    local moves = input[1] == flight.pressed and is_jump(input) or input[1] > flight.pressed and is_button
    if input[1] < (flight.landed or math.huge) then
      result[#result + 1] = { input[1] + (moves and shift or 0), input[2], input[3] }
    end
  end
  return inputs.sorted(result)
end

---@param runner yomp.Explorer Before the earliest press.
---@param list yomp.Input[]
---@param flight yomp.Flight
---@param shift integer
---@param arrival integer The tick on which the route ends.
---@return boolean
local function still_lands(runner, list, flight, shift, arrival)
  local hero, changed = runner.hero, shifted(list, flight, shift)
  runner:play(changed, flight.left + shift)
  local deadline = (flight.landed or arrival) + runner:ticks(WIDEST + RECOVERY)
  while hero.mode == "air" and not runner.arrived and runner.tick < deadline do
    runner:play(changed, runner.tick + 1)
  end
  local landing = flight.landing or runner.goal
  for _ = 1, runner:ticks(RECOVERY) do
    if runner.arrived or (hero.position - landing):length() <= SAME_PLACE then return true end
    hero:steer(landing)
    runner:play({}, runner.tick + 1)
  end
  return false
end

---@param runner yomp.Explorer
---@param start yomp.Checkpoint
---@param list yomp.Input[] A route.
---@return yomp.Jump[]
return function(runner, start, list)
  runner:go_back(start)
  local jumps, widest = {}, runner:ticks(WIDEST)
  local flights = flights_of(runner, list)
  local arrival = runner.tick
  for index, flight in ipairs(flights) do
    runner:go_back(start)
    runner:play(list, flight.pressed - widest)
    local before, room = runner:moment(), {}
    for _, way in ipairs { -1, 1 } do
      room[way] = 0
      while room[way] < widest and flight.pressed + way * (room[way] + 1) >= 0 do
        runner:go_back(before)
        if not still_lands(runner, list, flight, way * (room[way] + 1), arrival) then break end
        room[way] = room[way] + 1
      end
    end
    local early, late = room[-1] / runner.hz, room[1] / runner.hz
    jumps[index] = {
      tick = flight.pressed,
      at = flight.at,
      early = early,
      late = late,
      slack = early + late + 1 / runner.hz,
    }
  end
  return jumps
end
