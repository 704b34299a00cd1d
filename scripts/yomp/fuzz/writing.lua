-- A failure as text: a report, and a scenario that fails until it is mended.

local inputs = require "yomp.search.inputs"

local writing = {}

local SETTING = { "map", "hz", "character", "weapon", "at", "ticks" }

---@param value any
---@return string
local function name_of(value) return type(value) == "string" and value or "a table" end

---@param case yomp.FuzzCase
---@return string
local function setting_of(case)
  return ("%s with %s on %s"):format(name_of(case.character), name_of(case.weapon), name_of(case.map))
end

---@param failure yomp.FuzzFailure
---@return string
function writing.summary(failure)
  local text = "'%s' is broken at tick %d by %s: %s"
  return text:format(failure.invariant, failure.tick, setting_of(failure.case), failure.message)
end

---@param case yomp.FuzzCase
---@return string call To `t:fuzz`, on several lines.
function writing.call(case)
  local lines = { "  t:fuzz {" }
  for _, key in ipairs(SETTING) do
    if case[key] then lines[#lines + 1] = ("    %s = %s,"):format(key, inputs.literal(case[key])) end
  end
  lines[#lines + 1] = "    inputs = {"
  for _, input in ipairs(case.inputs) do
    lines[#lines + 1] = ("      %s,"):format(inputs.literal(input))
  end
  return table.concat(lines, "\n") .. "\n    },\n  }"
end

---@param failure yomp.FuzzFailure
---@return string
function writing.scenario(failure)
  local text = "-- Found by `yomp fuzz`: %s\n"
    .. "-- An input is a tick, a call on the character, and its argument.\n"
    .. 'local yomp = require "yomp"\n\nyomp.scenario(%s, function(t)\n%s\nend)\n'
  local name = ("%s keeps the invariant '%s'"):format(setting_of(failure.case), failure.invariant)
  return text:format(failure.message:gsub("%c", " "), inputs.literal(name), writing.call(failure.case))
end

return writing
