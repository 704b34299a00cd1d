-- Checks a table of options against a table of what each may be, and fills in the defaults.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"

---@class yomp.OptionRule
---@field [1] string The Lua types that it may have, as in "string or table"; "integer" is one too.
---@field default? any
---@field required? boolean
---@field low? number
---@field high? number

---@param key string
---@param value any
---@param rule yomp.OptionRule
local function check(key, value, rule)
  local whole = rule[1] == "integer"
  if not (whole and "number" or rule[1]):find(type(value), 1, true) then
    error(("%s must be %s %s, not a %s"):format(key, whole and "an" or "a", rule[1], type(value)), 0)
  end
  if rule.low and not (value >= rule.low and value <= rule.high and (not whole or value % 1 == 0)) then
    local kind = whole and "a whole number " or ""
    error(("%s must be %sfrom %.16g to %.16g, not %s"):format(key, kind, rule.low, rule.high, value), 0)
  end
end

---@param what string The call, for messages.
---@param given any
---@param rules table<string, yomp.OptionRule>
---@return table options A copy.
return function(what, given, rules)
  if given ~= nil and type(given) ~= "table" then error(what .. " takes a table of options", 0) end
  local names, options = keys_of(rules), {}
  table.sort(names)
  for _, key in ipairs(keys_of(given or {})) do
    if not rules[key] then
      error(("unknown option '%s' of %s%s"):format(key, what, core.hint(tostring(key), names)), 0)
    end
  end
  for _, key in ipairs(names) do
    local value = (given or {})[key]
    if value == nil and rules[key].required then error(("%s needs '%s'"):format(what, key), 0) end
    if value == nil then
      value = rules[key].default
    else
      check(key, value, rules[key])
    end
    options[key] = value
  end
  return options
end
