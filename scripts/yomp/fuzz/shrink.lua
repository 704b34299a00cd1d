-- Makes a failing case as short as it can, while it still breaks the same invariant.

local inputs = require "yomp.search.inputs"

local MOST_PLAYS = 2000 -- after these, what it has will do

---@param list yomp.Input[]
---@param first integer
---@param ticks integer
---@return yomp.Input[] copy With the inputs from `first` on that much sooner.
local function sooner(list, first, ticks)
  local result = {}
  for index, input in ipairs(list) do
    result[index] = index < first and input or { input[1] - ticks, input[2], input[3] }
  end
  return result
end

---@param case yomp.FuzzCase
---@param index integer
---@return integer ticks Before that input; or, past the last, before the end.
local function wait_before(case, index)
  local input, previous = case.inputs[index], case.inputs[index - 1]
  return (input and input[1] or case.ticks - 1) - (previous and previous[1] or 0)
end

---@param case yomp.FuzzCase Is changed.
---@param breach yomp.Breach
---@param play fun(case: yomp.FuzzCase): yomp.Breach?
---@return yomp.Breach breach As the shrunk case gives it.
return function(case, breach, play)
  local plays = 0
  local function adopt(list, ticks)
    local was_list, was_ticks = case.inputs, case.ticks
    case.inputs, case.ticks, plays = list, ticks, plays + 1
    local found = plays <= MOST_PLAYS and play(case)
    if not found or found.invariant ~= breach.invariant then
      case.inputs, case.ticks = was_list, was_ticks
      return false
    end
    breach, case.ticks = found, math.min(ticks, found.tick)
    return true
  end
  case.ticks = math.min(case.ticks, breach.tick)
  repeat
    local count, ticks = #case.inputs, case.ticks
    inputs.shrink(case.inputs, function(shorter) return adopt(shorter, case.ticks) end)
    for index = 1, #case.inputs + 1 do
      local cut = wait_before(case, index)
      while cut >= 1 do
        local fits = cut <= wait_before(case, index) and cut < case.ticks
        if not (fits and adopt(sooner(case.inputs, index, cut), case.ticks - cut)) then
          cut = math.floor(cut / 2)
        end
      end
    end
  until #case.inputs == count and case.ticks == ticks
  return breach
end
