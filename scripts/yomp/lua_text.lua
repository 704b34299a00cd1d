-- Writes values as Lua source that reads back exactly.

local ffi = require "ffi"
local keys_of = require "yomp.keys_of"

local lua_text = {}

local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or repeat return "
  .. "then true until while "

---@param number number
---@param reads_back fun(read: number): boolean
---@return string
local function shortest(number, reads_back)
  if number ~= number then return "0 / 0" end
  if math.abs(number) == math.huge then return number > 0 and "math.huge" or "-math.huge" end
  for digits = 6, 16 do
    local text = ("%." .. digits .. "g"):format(number)
    if reads_back(tonumber(text) or 0) then return text end
  end
  return ("%.17g"):format(number)
end

---@param number number
---@return string
function lua_text.number(number)
  return shortest(number, function(read) return read == number end)
end

---For a number that the engine keeps as a float: 0.1, not 0.10000000149011612.
---@param number number
---@return string
function lua_text.float(number)
  return shortest(number, function(read) return tonumber(ffi.new("float", read)) == number end)
end

---@param text string
---@return string
function lua_text.string(text)
  local escaped = text:gsub('[\\"]', "\\%0"):gsub("%c", function(c) return ("\\%03d"):format(c:byte()) end)
  return '"' .. escaped .. '"'
end

---@param key string
---@return boolean
function lua_text.is_name(key)
  return key:find "^[%a_][%w_]*$" ~= nil and not KEYWORDS:find(" " .. key .. " ", 1, true)
end

---`key = value`, as in a table.
---@param key string
---@param value string
---@return string
function lua_text.entry(key, value)
  return ("%s = %s"):format(lua_text.is_name(key) and key or "[" .. lua_text.string(key) .. "]", value)
end

---@param parts string[]
---@return string
function lua_text.braces(parts) return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}" end

---Plain data. With `indent`, each part of the outermost table has a line of its own.
---@param value any
---@param indent? string
---@return string
function lua_text.value(value, indent)
  if type(value) == "string" then return lua_text.string(value) end
  if type(value) == "number" then return lua_text.number(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts, names = {}, {}
  for index, item in ipairs(value) do
    parts[index] = lua_text.value(item)
  end
  for _, key in ipairs(keys_of(value)) do
    if type(key) == "string" then names[#names + 1] = key end
  end
  table.sort(names)
  for _, key in ipairs(names) do
    parts[#parts + 1] = lua_text.entry(key, lua_text.value(value[key]))
  end
  if not (indent and parts[1]) then return lua_text.braces(parts) end
  return ("{\n%s  %s,\n%s}"):format(indent, table.concat(parts, ",\n  " .. indent), indent)
end

return lua_text
