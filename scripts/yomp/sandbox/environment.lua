-- What a profile or a map may call: only what gives the same result on every machine and in every run.

local stand_ins = require "yomp.sandbox.exact"

local format = string.format

---The contents of each read-only stand-in for a table; see seal.lua.
---@type table<any, table>
local contents = setmetatable({}, { __mode = "k" })

---@param from table
---@param names string
---@return table
local function only(from, names)
  local copy = {}
  for name in string.gmatch(names, "%S+") do
    copy[name] = from[name]
  end
  return copy
end

---The iterators that `pairs` has made, each of which remembers its place.
---@type table<function, true>
local iterators = setmetatable({}, { __mode = "k" })

---Numbers, then strings, then false and true. A comparison written in Lua would spend a hook's instructions
---by an amount that depends on the table's hidden order.
---@param object table
---@return fun(): any, any
local function sorted_pairs(object)
  object = contents[object] or object
  local by_type, place = { number = {}, string = {}, boolean = {} }, 0
  for key in pairs(object) do
    local list = by_type[type(key)] or error("pairs cannot order keys that are tables or functions", 0)
    list[#list + 1] = key
  end
  local keys = by_type.number
  table.sort(keys)
  table.sort(by_type.string)
  for _, list in ipairs { by_type.string, #by_type.boolean == 2 and { false, true } or by_type.boolean } do
    for _, key in ipairs(list) do
      keys[#keys + 1] = key
    end
  end
  local function iterator()
    place = place + 1
    return keys[place], object[keys[place]]
  end
  iterators[iterator] = true
  return iterator
end

---@param reader function Takes a table first.
---@return function
local function seeing_through(reader)
  return function(object, ...) return reader(contents[object] or object, ...) end
end

---@param exact table<string, function> The engine's own sin, cos, atan2, exp, log and pow.
---@return table
local function maths(exact)
  local library = only(math, "abs ceil floor fmod modf max min sqrt rad deg huge pi")
  library.random, library.randomseed = stand_ins.random, stand_ins.randomseed
  for name, implementation in pairs(exact) do
    library[name] = implementation
  end
  function library.tan(x) return exact.sin(x) / exact.cos(x) end
  function library.atan(y, x) return exact.atan2(y, x or 1) end
  function library.asin(x) return exact.atan2(x, math.sqrt(1 - x * x)) end
  function library.acos(x) return exact.atan2(math.sqrt(1 - x * x), x) end
  return library
end

-- Patterns can run for ever without executing an instruction.
local STRING_FUNCTIONS = "byte char format len lower rep reverse sub upper"
getmetatable("").__index = only(string, STRING_FUNCTIONS)

---@param exact table<string, function>
---@return table
local function new(exact)
  local globals = only(_G, "assert error select tonumber")
  globals.math, globals.__modulo = maths(exact), stand_ins.modulo
  globals.string = only(string, STRING_FUNCTIONS)
  globals.table = only(table, "insert remove sort")
  globals.table.concat = seeing_through(table.concat)
  globals.unpack = seeing_through(unpack)
  globals.table.unpack = globals.unpack
  globals.ipairs = seeing_through(ipairs)
  globals.pairs = sorted_pairs
  function globals.print() error("a profile cannot print (in a hook, use c:emit or set a var)", 0) end
  function globals.require() error("a profile or a map cannot require other files (use extends)", 0) end
  function globals.type(value) return contents[value] and "table" or type(value) end
  function globals.tostring(value)
    local kind = globals.type(value)
    local has_address = kind == "table" or kind == "function" or kind == "userdata"
    return has_address and format("<%s>", kind) or tostring(value)
  end
  return globals
end

return { new = new, contents = contents, iterators = iterators }
