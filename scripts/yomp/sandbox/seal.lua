-- Keeps a profile's functions from holding state of their own, which a rollback would not put back.
-- One that assigns to a global or an upvalue is refused, and every table in its reach becomes read-only.

local bit = require "bit"
local util = require "jit.util"
local environment = require "yomp.sandbox.environment"
local exact = require "yomp.sandbox.exact"

local contents = environment.contents

local format = string.format

---@param source string A function whose first instruction of interest is the last before its return.
---@return integer
local function opcode_in(source)
  local sample = assert(loadstring("local u return function(v) " .. source .. " end"))()
  return bit.band(assert(util.funcbc(sample, util.funcinfo(sample).bytecodes - 2)), 0xff)
end

local SETS_GLOBAL = opcode_in "g = v"
local SETS_UPVALUE = {}
for _, assignment in ipairs { "u = v", "u = 'text'", "u = 1", "u = nil" } do
  SETS_UPVALUE[opcode_in(assignment)] = true
end

---@param code function A function, or the prototype of one inside it.
---@param outer table<string, boolean> The upvalues that outlive a call.
local function refuse_assignments(code, outer)
  local info = util.funcinfo(code)
  for place = 1, info.bytecodes - 1 do
    local instruction = assert(util.funcbc(code, place))
    local opcode, name = bit.band(instruction, 0xff), nil
    if opcode == SETS_GLOBAL then
      name = format("global '%s'", util.funck(code, -1 - bit.rshift(instruction, 16)))
    elseif SETS_UPVALUE[opcode] then
      local upvalue = util.funcuvname(code, bit.band(bit.rshift(instruction, 8), 0xff))
      name = outer[upvalue] and format("upvalue '%s'", upvalue) or nil
    end
    if name then
      local advice = "which a rollback would not undo (declare it in vars, and set it through c.vars)"
      local line = util.funcinfo(code, place).currentline
      error(format("profile:%d: a hook sets the %s, %s", line, name, advice), 0)
    end
  end
  for constant = 1, info.gcconsts do
    local inner = util.funck(code, -constant)
    if type(inner) == "proto" then refuse_assignments(inner, outer) end
  end
end

---@param hooks function[]
---@param globals table
return function(hooks, globals)
  local sealed = {}
  local seal

  local function seal_function(hook)
    sealed[hook] = hook
    if debug.getinfo(hook, "S").source ~= "=profile" then return end
    local outer = {}
    for index = 1, debug.getinfo(hook, "u").nups do
      local name, value = debug.getupvalue(hook, index)
      outer[name] = true
      debug.setupvalue(hook, index, seal(value, name))
    end
    refuse_assignments(hook, outer)
  end

  local function seal_table(original, name)
    local stand_in, copy = newproxy(true), {}
    sealed[original], contents[stand_in] = stand_in, copy
    local meta = getmetatable(stand_in)
    meta.__index = copy
    function meta.__len() return #copy end
    function meta.__newindex()
      error(format("a hook changes the table '%s', which a rollback would not undo (use c.vars)", name), 0)
    end
    for key, value in pairs(original) do
      copy[key] = seal(value, name)
    end
  end

  function seal(value, name)
    if environment.iterators[value] then
      return function() error(format("'%s' is an iterator, which keeps state of its own", name), 0) end
    end
    if type(value) == "function" and not sealed[value] then seal_function(value) end
    if type(value) == "table" and not sealed[value] then seal_table(value, name) end
    return sealed[value] or value
  end

  local function no_random() error("math.random would keep state of its own (use c.random)", 0) end
  -- These are replaced by value, and so also where a hook has captured one under another name.
  sealed[exact.random], sealed[exact.randomseed] = no_random, no_random
  for _, writer in ipairs { table.insert, table.remove, table.sort } do
    sealed[writer] = function(list, ...)
      if contents[list] then getmetatable(list).__newindex() end
      return writer(list, ...)
    end
  end
  for _, hook in ipairs(hooks) do
    seal(hook)
  end
  local names = {}
  for name in pairs(globals) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    globals[name] = seal(globals[name], name)
  end
end
