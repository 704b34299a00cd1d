-- Lists of timed inputs, which are what `reach` and `fuzz` find: playing, shortening and writing them.

local keys_of = require "yomp.keys_of"

local inputs = {}

---A tick, a character's method and its argument: `{ 12, "press", "jump" }` comes once 12 ticks have run.
---@alias yomp.Input [integer, string, any]

---Gives the inputs of this tick.
---@param hero yomp.Character
---@param list yomp.Input[] In order of tick.
---@param index integer Of the first that has not been given.
---@param tick integer
---@return integer index Of the next.
function inputs.give(hero, list, index, tick)
  while list[index] and list[index][1] <= tick do
    hero[list[index][2]](hero, list[index][3])
    index = index + 1
  end
  return index
end

---A copy in order of tick, in which those of one tick keep their order.
---@param list yomp.Input[]
---@return yomp.Input[]
function inputs.sorted(list)
  local result = {}
  for count, input in ipairs(list) do
    local place = count
    while place > 1 and result[place - 1][1] > input[1] do
      result[place], place = result[place - 1], place - 1
    end
    result[place] = input
  end
  return result
end

---Leaves out all that it can: halves first, then quarters, and at last single inputs until none can go.
---@param list yomp.Input[]
---@param will_do fun(shorter: yomp.Input[]): any
---@return yomp.Input[]
function inputs.shrink(list, will_do)
  local span = #list
  while span >= 1 do
    local before = #list
    for last = #list, 1, -span do
      local shorter = {}
      for index, input in ipairs(list) do
        if index <= last - span or index > last then shorter[#shorter + 1] = input end
      end
      if will_do(shorter) then list = shorter end
    end
    span = span == 1 and #list < before and 1 or math.floor(span / 2)
  end
  return list
end

---A value as Lua source, on one line, that reads back exactly.
---@param value any
---@return string
function inputs.literal(value)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) == "number" then
    local short = ("%.14g"):format(value)
    return tonumber(short) == value and short or ("%.17g"):format(value)
  end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for _, key in ipairs(keys_of(value)) do
    if type(key) == "string" then
      local plain = key:find "^[%a_][%w_]*$" and load("local " .. key) -- a keyword does not compile
      local name = plain and key or ("[%s]"):format(inputs.literal(key))
      parts[#parts + 1] = ("%s = %s"):format(name, inputs.literal(value[key]))
    end
  end
  table.sort(parts)
  for index, item in ipairs(value) do
    table.insert(parts, index, inputs.literal(item))
  end
  return parts[1] and ("{ %s }"):format(table.concat(parts, ", ")) or "{}"
end

return inputs
