-- The names that a host or a script may rely on, one to a line: those of the C headers and the Lua API.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"

---Functions, types, constants and macros, and the members of each struct.
local function add_c_names(names)
  for _, header in ipairs(core.list_folder "src/yomp") do
    local text = assert(core.read_text("src/yomp/" .. header))
    text = text:gsub("//[^\n]*", ""):gsub("#ifndef %S+%s+#define %S+", "")
    for name in text:gmatch "%f[%w_][yY][oO][mM][pP]_[%w_]+" do
      names["c " .. name] = true
    end
    for struct, body in text:gmatch "struct (yomp_[%w_]+) (%b{})" do
      for member in body:gsub("%(%*([%w_]+)%)%b()", "%1"):gsub("%b[]", ""):gmatch "([%w_]+)[,;]" do
        names["c " .. struct .. "." .. member] = true
      end
    end
  end
end

---A type that is written in C must really have the member that its annotation gives it.
local function is_there(class, member)
  local meta = debug.getregistry()[class]
  if class == "yomp.Module" then return require("yomp")[member] ~= nil end
  if not meta then return true end
  if type(meta.__index) == "table" then return meta.__index[member] ~= nil end
  if not debug.getupvalue(meta.__index, 2) then return true end
  local _, methods = debug.getupvalue(meta.__index, 1)
  local _, fields = debug.getupvalue(meta.__index, 2)
  return methods[member] ~= nil or fields[member] ~= nil
end

local function add_lua_names(names)
  local class
  for line in require "yomp.definitions.api"():gmatch "[^\n]+" do
    class = line:match "^%-%-%-@class ([%w.]+)" or class
    local member = line:match "^%-%-%-@field ([%w_]+)%?? " or line:match "^function [%w_]+[.:]([%w_]+)"
    if member and member ~= "private" and member ~= "package" and is_there(class, member) then
      names["lua " .. class .. "." .. member] = true
    end
  end
end

return function()
  local names = {}
  add_c_names(names)
  add_lua_names(names)
  local list = keys_of(names)
  table.sort(list)
  return list
end
