-- How expectations compare values, and write them.

local keys_of = require "yomp.keys_of"
local vector = require "yomp.vector"

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" then return ("%.9g"):format(value) end
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  local parts = {}
  for _, key in ipairs(keys_of(value)) do
    if type(key) == "string" then parts[#parts + 1] = key .. " = " .. show(value[key]) end
  end
  table.sort(parts)
  for index, item in ipairs(value) do
    table.insert(parts, index, show(item))
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  if getmetatable(a) ~= getmetatable(b) and (a.x or b.x) then return vector(a) == vector(b) end
  for _, key in ipairs(keys_of(a)) do
    if not same(a[key], b[key]) then return false end
  end
  for _, key in ipairs(keys_of(b)) do
    if a[key] == nil then return false end
  end
  return true
end

return { show = show, same = same }
