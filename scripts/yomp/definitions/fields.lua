-- LuaLS classes for profiles, rigs, maps and the input file, from the engine's field tables.

local core = require "yomp.core"
local field_text = require "yomp.field_text"

local OPENING = [[
---@meta
-- The keys of yomp's files. `yomp new types` writes this, so do not edit it.

---A Lua expression in a string, over facts and vars.
---@alias yomp.fields.Condition string|boolean|(fun(c: yomp.HookView): any)
---@alias yomp.fields.Expression number|string|(fun(c: yomp.HookView): number)
---@alias yomp.fields.Scale { scale: number }
---@alias yomp.fields.Cue yomp.Button|yomp.EventName|yomp.fields.cue
---@alias yomp.fields.Binding string|false|{ [integer]: string, toggle?: boolean, help?: string }

---@class yomp.fields.cue
---@field press? yomp.Button Once for a press.
---@field hold? yomp.Button Again and again while it is down.
---@field release? yomp.Button As it comes up.
---@field event? yomp.EventName
---@field [string] "no such key"

---What a hook is given: facts, vars, tags and gates by name.
---@class yomp.HookView: yomp.Facts
---@field vars table<string, any>
---@field held table<yomp.Button, boolean>
---@field pressed table<yomp.Button, boolean>
---@field released table<yomp.Button, boolean>
---@field running table<string, boolean>
---@field position yomp.Vector
---@field velocity yomp.Vector In the character's frame, where y is its up.
---@field wish yomp.Vector
---@field view yomp.Vector
---@field emit fun(self, name: string)
---@field [string] any
]]

---LuaLS lets a table hold keys that its class lacks, unless they must have a value that nobody would write.
local CLOSED = '---@field [string] "no such key"'

local ROOTS =
  { profile = "yomp.Profile", rig = "yomp.RigProfile", map = "yomp.Map", input = "yomp.InputProfile" }

local BY_SHAPE = {
  ["number"] = "number",
  ["whole number"] = "integer",
  ["true or false"] = "boolean",
  ["string"] = "string",
  ["strings"] = "string|string[]",
  ["strings by name"] = "table<string, string|false>",
  ["name"] = "string",
  ["names"] = "string|string[]",
  ["`name = true`"] = "table<string, boolean>",
  ["vector"] = "yomp.Point",
  ["a list of numbers"] = "number[]",
  ["a list of vectors"] = "yomp.Point[]",
  ['a list of layers or "all"'] = 'integer[]|"all"',
  ["cue"] = "yomp.fields.Cue",
  ["condition"] = "yomp.fields.Condition",
  ["conditions by name"] = "table<string, yomp.fields.Condition>",
  ["expression"] = "yomp.fields.Expression",
  ["expressions by var"] = "table<string, yomp.fields.Expression|boolean>",
  ["expressions by field"] = "table<string, yomp.fields.Expression|table>",
}

---Fields that their records read for themselves, or of which more is known than the shape.
local BY_PLACE = {
  ["profile.extends"] = "yomp.CharacterName|yomp.WeaponName",
  ["profile.rig"] = "string",
  ["profile.on_tick"] = "(fun(c: yomp.HookView, dt: number))",
  ["profile.on_event"] = "(fun(c: yomp.HookView, name: string))",
  ["ground.velocity"] = "(fun(c: yomp.HookView, dt: number): number, number)",
  ["var.start"] = "number|boolean",
  ["layer entry.directions"] = "1|4|8|(string|integer)[]",
  ["motion.to"] = "yomp.Point",
  ["motion.path"] = "yomp.Point[]",
  ["mesh.vertices"] = "number[]",
  ["mesh.indices"] = "integer[]",
  ["mesh.scale"] = "number|yomp.Point",
  ["input.extends"] = '"input"',
  ["input.actions"] = "table<yomp.Button|yomp.Heading, yomp.fields.Binding>",
  ["input.commands"] = "table<string, yomp.fields.Binding>",
}

---@param names string[]
---@return string
local function one_of(names) return '"' .. table.concat(names, '"|"') .. '"' end

---@param record table
---@return string
local function class_of(record)
  return ROOTS[record.name] or ("yomp.fields.%s"):format((record.name:gsub(" ", "_")))
end

---@param record table
---@param field table
---@return string
local function type_of(record, field)
  if field.name == "kind" and field.choices then return one_of { record.name } end
  if field.choices then return one_of(field.choices) end
  if field.shape == "by name" then return ("table<string, %s|false>"):format(class_of(field.record)) end
  if field.record then return class_of(field.record) .. (field.shape == "list" and "[]" or "") end
  return BY_PLACE[record.name .. "." .. field.name]
    or field.shape == "" and "string"
    or assert(BY_SHAPE[field.shape], "a field's shape has no LuaLS type")
end

---@param field table
---@return string
local function description_of(field)
  local range, default = field_text.range(field), not field.required and field_text.default(field) or ""
  local notes = (range .. (default ~= "" and "; by default " .. default or "")):gsub("^; ", "")
  return field.help .. (notes ~= "" and (" (%s)"):format(notes) or "")
end

---@param lines string[]
---@param written table<string, true>
---@param record table
---@param merges boolean With what the file inherits, so any key may be left out, removed or scaled.
---@param items? string The type of the entries that have no key.
local function add_record(lines, written, record, merges, items)
  if written[record.name] then return end
  written[record.name] = true
  lines[#lines + 1] = "\n---@class " .. class_of(record)
  for _, field in ipairs(record) do
    local merged = merges and (field.shape == "number" and "|yomp.fields.Scale|false" or "|false") or ""
    local mark = field.required and not merges and "" or "?"
    lines[#lines + 1] = ("---%s\n---@field %s%s %s%s"):format(
      description_of(field),
      field.name,
      mark,
      type_of(record, field),
      merged
    )
  end
  lines[#lines + 1] = (items and ("---@field [integer] %s\n"):format(items) or "") .. CLOSED
  for _, field in ipairs(record) do
    if field.record then
      add_record(lines, written, field.record, merges and (field.shape == "table" or field.merges))
    end
  end
end

---These are offered, and any other string is allowed too.
---@param name string
---@param names string[]
---@return string
local function suggestions(name, names) return ("---@alias yomp.%s %s|string"):format(name, one_of(names)) end

---@param kind "characters"|"weapons"
---@return string[]
local function stock_names(kind)
  local names = {}
  for _, name in ipairs(core.list(kind, ".")) do
    names[#names + 1] = core.stock_text(("profiles/%s/%s.lua"):format(kind, name)) and name or nil
  end
  return names
end

---@return string
return function()
  local fields, written, entries = core.fields(), {}, {}
  local lines = {
    OPENING,
    suggestions("Button", fields.buttons),
    suggestions("Heading", fields.headings),
    suggestions("EventName", fields.events),
    suggestions("CharacterName", stock_names "characters"),
    suggestions("WeaponName", stock_names "weapons"),
    "\n---@class yomp.Facts",
  }
  for _, fact in ipairs(fields.facts) do
    lines[#lines + 1] = ("---%s\n---@field %s %s"):format(fact.help, fact.name, type_of({ name = "" }, fact))
  end
  lines[#lines + 1] = "\n---@class yomp.Intent"
  for _, button in ipairs(fields.buttons) do
    lines[#lines + 1] = ("---@field %s? boolean"):format(button)
  end
  for _, root in ipairs { fields.profile, fields.rig, fields.input } do
    add_record(lines, written, root, true)
  end
  for index = 2, #fields.map do
    entries[#entries + 1] = class_of(fields.map[index])
    add_record(lines, written, fields.map[index], false)
  end
  lines[#lines + 1] = "\n---@alias yomp.MapEntry " .. table.concat(entries, "|")
  add_record(lines, written, fields.map[1], false, "yomp.MapEntry")
  return table.concat(lines, "\n") .. "\n"
end
