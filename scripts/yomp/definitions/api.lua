-- LuaLS definitions of `require "yomp"`, lifted from the annotations of the source that is built in.

local core = require "yomp.core"

local OPENING = [[
---@meta yomp
-- The `yomp` module. `yomp new types` writes this, so do not edit it.
]]

local MODULE = "yomp.Module"

---@class yomp.Annotations
---@field parts table<string, string[]> Declarations, by type.
---@field functions table<string, string[]> By class.
---@field read table<string, true> The modules.

---@param lists table<string, string[]>
---@param name string
---@param text string
local function add(lists, name, text)
  lists[name] = lists[name] or {}
  table.insert(lists[name], text)
end

---@param name string Of a class.
---@return string
local function variable_of(name) return name == MODULE and "yomp" or name:match "[^.]*$" end

---A function that takes `_` first is a method that has no use for its object.
---@param class string
---@param signature string From the dot or the colon to the closing bracket.
---@return string
local function stub_of(class, signature)
  return ("function %s%s end"):format(variable_of(class), (signature:gsub("^%.([%w_]+)%(_, ", ":%1(")))
end

---@param found yomp.Annotations
---@param module string
local function read_module(found, module)
  if found.read[module] then return end
  found.read[module] = true
  local path = "scripts/" .. module:gsub("%.", "/")
  local text = core.stock_text(path .. ".lua") or core.stock_text(path .. "/init.lua") or ""
  local classes, comment = {}, ""
  for line in (text .. "\n"):gmatch "(.-)\r?\n" do
    if line:find "^%-%-%-" then
      comment = comment .. line .. "\n"
    else
      local declared = comment:match "@class ([%w.]+)" or comment:match "@alias ([%w.]+)"
      local variable, signature = line:match "^function ([%w_]+)([.:][%a][%w_]*%b())"
      if declared then
        classes[line:match "^local ([%w_]+)" or ""] = declared
        local only_reopens = line:find "^local " and comment == ("---@class %s\n"):format(declared)
        if not only_reopens then add(found.parts, declared, comment) end
      elseif classes[variable] then
        add(found.functions, classes[variable], comment .. stub_of(classes[variable], signature))
      end
      comment = ""
    end
  end
  for required in text:gmatch 'require[ (]"(yomp[%w_.]*)"' do
    read_module(found, required)
  end
end

---Writes a type, then those that it mentions.
---@param found yomp.Annotations
---@param name string
---@param pieces string[]
---@param written table<string, true>
local function write_type(found, name, pieces, written)
  if written[name] or not (found.parts[name] or found.functions[name]) then return end
  written[name] = true
  local text = table.concat(found.parts[name] or { ("---@class %s\n"):format(name) }, "\n")
  if found.functions[name] then
    local functions = table.concat(found.functions[name], "\n\n")
    text = ("%slocal %s = {}\n\n%s\n"):format(text, variable_of(name), functions)
  end
  pieces[#pieces + 1] = text
  for mentioned in text:gmatch "yomp%.%u%w*" do
    write_type(found, mentioned, pieces, written)
  end
end

---@return string
return function()
  local found, pieces = { parts = {}, functions = {}, read = {} }, { OPENING }
  read_module(found, "yomp")
  write_type(found, MODULE, pieces, {})
  return table.concat(pieces, "\n") .. "\nreturn yomp\n"
end
