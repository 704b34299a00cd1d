-- The fields of profiles and maps that differ between two folders, each with its file and line.

local core = require "yomp.core"
local data = require "yomp.diff.data"
local files = require "yomp.files"
local util = require "jit.util"

local fields = {}

local FOLDERS = { "profiles", "maps", "models" }
local LONGEST_CHAIN = 64
local STOCK = "<stock>/"
local PROFILE_FIELDS = core.fields().profile

---@class yomp.FieldChange
---@field file string
---@field line integer In the new file, unless the field has gone from it.
---@field field string
---@field change "changed"|"added"|"removed"
---@field old? boolean|number|string
---@field new? boolean|number|string

---@param path string
---@return string?
local function bytes_of(path)
  local file = core.path_kind(path) == "file" and io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read "*a"
  file:close()
  return bytes
end

---@param dir string
---@return table<string, true> paths From the folder.
local function content_of(dir)
  local found, start = {}, #files.join(dir, "") + 1
  for _, folder in ipairs(FOLDERS) do
    for _, path in ipairs(files.under(files.join(dir, folder), function() return true end)) do
      found[path:sub(start)] = true
    end
  end
  return found
end

---@class yomp.DataFile
---@field text string
---@field datum yomp.Datum
---@field is_stock boolean

---Each field that a profile leaves out is looked up in its parents, so files are run once, by their text.
---@type table<string, yomp.Datum>
local known_data = setmetatable({}, { __mode = "v" })

---What a name leads to: the folder's file, or else the stock one. A faulty one is an error.
---@param dir? string Nil for the stock alone.
---@param path string
---@return yomp.DataFile?
local function read(dir, path)
  local own = dir and core.path_kind(files.join(dir, path)) and files.join(dir, path)
  local text = own and assert(core.read_text(own)) or core.stock_text(path)
  if not text then return nil end
  local datum = known_data[text] or core.read_data(own or STOCK .. path, text, path:find "^maps/" ~= nil)
  known_data[text] = datum
  return { text = text, datum = datum, is_stock = not own }
end

---Whether a field that a profile leaves out comes from the one that it extends. A rule is replaced whole.
---@param keys (string|integer)[]
---@return boolean
local function is_inherited(keys)
  for _, field in ipairs(#keys > 2 and PROFILE_FIELDS or {}) do
    if field.name == keys[1] then return #keys == 3 and field.merges end
  end
  return keys[1] ~= "extends"
end

---@param dir string
---@param path string
---@param file yomp.DataFile
---@param keys (string|integer)[]
---@return yomp.Datum?
local function inherited(dir, path, file, keys)
  for _ = 1, path:find "^profiles/" and is_inherited(keys) and LONGEST_CHAIN or 0 do
    local entries = file.datum.entries or {}
    local by_default = path:find "^profiles/characters/" and not entries.states and "survivor"
    local parent = entries.extends and entries.extends.value or by_default
    if not parent then return nil end
    local parent_path = ("%s/%s.lua"):format(path:match "^(.*)/", parent)
    local loaded, found = pcall(read, not file.is_stock and parent_path ~= path and dir or nil, parent_path)
    if not (loaded and found) then return nil end
    path, file = parent_path, found
    local datum = file.datum ---@type yomp.Datum?
    for _, key in ipairs(keys) do
      datum = datum and datum.entries and datum.entries[key]
    end
    if datum then return datum end
  end
  return nil
end

---@param keys (string|integer)[]
---@return string
local function field_name(keys)
  local parts = {}
  for index, key in ipairs(keys) do
    parts[index] = type(key) == "number" and ("[%d]"):format(key) or (index > 1 and "." or "") .. key
  end
  return table.concat(parts)
end

---The outermost functions of a file, as the compiler places them, without comments or layout.
---@param text string
---@return { line: integer, code: string }[]
local function functions_in(text)
  local chunk, lines, found = assert(load(text, "=file", "t", {})), {}, {}
  for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line:gsub("%-%-[^'\"]*$", "")
  end
  for index = 1, util.funcinfo(chunk).gcconsts do
    local constant = util.funck(chunk, -index)
    if type(constant) == "proto" then
      local info = util.funcinfo(constant)
      local code = table.concat(lines, " ", info.linedefined, info.lastlinedefined):gsub("%s+", " ")
      found[#found + 1] = { line = info.linedefined, code = code:match "function.*end" or code }
    end
  end
  table.sort(found, function(a, b) return a.line < b.line end)
  return found
end

---@param list { line: integer, code: string }[]
---@param others { line: integer, code: string }[]
---@return { line: integer, code: string }[]
local function missing_from(list, others)
  local known, missing = {}, {}
  for _, other in ipairs(others) do
    known[other.code] = true
  end
  for _, each in ipairs(list) do
    missing[#missing + 1] = not known[each.code] and each or nil
  end
  return missing
end

---A hook has no value to compare, so its text stands for it.
---@param path string
---@param old yomp.DataFile
---@param new yomp.DataFile
---@param changes yomp.FieldChange[]
local function compare_functions(path, old, new, changes)
  local before, after = functions_in(old.text), functions_in(new.text)
  local gone = missing_from(before, after)
  for index, come in ipairs(missing_from(after, before)) do
    if gone[index] then
      local change = { file = path, line = come.line, field = "(function)", change = "changed" }
      change.old, change.new = data.shorten(gone[index].code), data.shorten(come.code)
      table.insert(changes, change)
    end
  end
end

---@param old? any
---@param new? any
---@return "changed"|"added"|"removed"
local function change_of(old, new) return old and new and "changed" or new and "added" or "removed" end

---@param path string
---@param old? any
---@param new? any
---@return yomp.FieldChange
local function whole_file(path, old, new)
  return { file = path, line = 1, field = "(file)", change = change_of(old, new) }
end

---Where one side inherits a whole table, only the keys that the other gives can differ.
---@param keys (string|integer)[]
---@param before? yomp.Datum
---@param after? yomp.Datum
---@param visit yomp.DataVisitor
---@return boolean merges
local function visit_given(keys, before, after, visit)
  local given = assert(before or after)
  if not given.entries or given.items[1] or not is_inherited(data.with_key(keys, "")) then return false end
  for _, key in ipairs(data.keys(given.entries)) do
    visit(data.with_key(keys, key), before and before.entries[key], after and after.entries[key])
  end
  return true
end

---@param path string
---@param old_dir string
---@param new_dir string
---@return yomp.FieldChange[]
local function compare_lua(path, old_dir, new_dir)
  local old, new, changes = read(old_dir, path), read(new_dir, path), {}
  if not (old and new) then return { whole_file(path, old, new) } end
  ---@type yomp.DataVisitor
  local function visit(keys, before, after)
    local was = before or inherited(old_dir, path, old, keys)
    local is = after or inherited(new_dir, path, new, keys)
    local is_shared = not (before and after) and was and is
    if is_shared and visit_given(keys, before, after, visit) then return end
    -- A folder's file is named in preference to the stock one.
    local in_new = after and not (new.is_stock and before)
    local file = (in_new and new or old).is_stock and STOCK .. path or path
    local line = assert(in_new and after or before).line
    if is_shared and data.same(was, is) then return end
    local change = { file = file, line = line, field = field_name(keys), change = change_of(was, is) }
    change.old, change.new = data.shown(was), data.shown(is)
    table.insert(changes, change)
  end
  data.compare(old.datum, new.datum, visit)
  if path:find "^profiles/" then compare_functions(path, old, new, changes) end
  table.sort(changes, function(a, b) return a.line < b.line or a.line == b.line and a.field < b.field end)
  return changes
end

---@param old yomp.Side
---@param new yomp.Side
---@param note_problem fun(problem: any)
---@return yomp.FieldChange[]
function fields.compare(old, new, note_problem)
  local changes = {}
  for _, path in ipairs(data.keys(content_of(old.dir), content_of(new.dir))) do
    local before, after = bytes_of(files.join(old.dir, path)), bytes_of(files.join(new.dir, path))
    local found = { before ~= after and whole_file(path, before, after) or nil }
    if found[1] and path:lower():find "%.lua$" then
      local compared, result = pcall(compare_lua, path, old.dir, new.dir)
      if compared then found = result end
      if not compared then note_problem(result) end
    end
    for _, change in ipairs(found) do
      changes[#changes + 1] = change
    end
  end
  return changes
end

return fields
