-- Compares two values as files gave them, down to the fields that differ.

local keys_of = require "yomp.keys_of"

local data = {}

local LONGEST_SHOWN = 80

---@param ... table<string, any>?
---@return string[] keys Of them all, in order.
function data.keys(...)
  local keys, seen = {}, {}
  for index = 1, select("#", ...) do
    for _, key in ipairs(keys_of(select(index, ...) or {})) do
      keys[#keys + 1], seen[key] = not seen[key] and key or nil, true
    end
  end
  table.sort(keys)
  return keys
end

---As Lua. Two values are the same if their texts are.
---@param datum yomp.Datum
---@return string
local function text_of(datum)
  local value = datum.value
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if value ~= nil then return tostring(value) end
  if not datum.items then return "function" end
  local parts = {}
  for index, item in ipairs(datum.items) do
    parts[index] = text_of(item)
  end
  for _, key in ipairs(data.keys(datum.entries)) do
    parts[#parts + 1] = key .. " = " .. text_of(datum.entries[key])
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end

---@param a? yomp.Datum
---@param b? yomp.Datum
---@return boolean
function data.same(a, b) return (a and text_of(a)) == (b and text_of(b)) end

---@param text string
---@return string
function data.shorten(text)
  if #text <= LONGEST_SHOWN then return text end
  return text:sub(1, LONGEST_SHOWN - 3):gsub("[\192-\255][\128-\191]*$", "") .. "..."
end

---A plain value as it is, and any other as Lua, cut short.
---@param datum? yomp.Datum
---@return boolean|number|string?
function data.shown(datum)
  if not datum then return nil end
  if type(datum.value) == "number" or type(datum.value) == "boolean" then return datum.value end
  return datum.value and text_of(datum) or data.shorten(text_of(datum))
end

---@param item yomp.Datum
---@return string?
local function name_of(item)
  local name = item.entries and item.entries.name and item.entries.name.value
  return type(name) == "string" and name or nil
end

---@param item yomp.Datum
---@return string
local function kind_of(item)
  local kind = item.entries and item.entries.kind
  return name_of(item) and "named" or kind and text_of(kind) or ""
end

---Pairs the items of two lists: equal ones, then by name, then in order. So one that is put in does not make
---changes of all that follow it.
---@param old yomp.Datum[]
---@param new yomp.Datum[]
---@return table<integer, integer> partners For each new item that has one, its place among the old.
---@return table<integer, true> taken
local function pair_items(old, new)
  local partners, taken = {}, {}
  for _, sign_of in ipairs { text_of, name_of, kind_of } do
    local free = {}
    for place = #old, 1, -1 do
      local sign = not taken[place] and sign_of(old[place])
      if sign then
        free[sign] = free[sign] or {}
        table.insert(free[sign], place)
      end
    end
    for place, item in ipairs(new) do
      local candidates = not partners[place] and free[sign_of(item) or false]
      local partner = candidates and table.remove(candidates)
      if partner then
        partners[place], taken[partner] = partner, true
      end
    end
  end
  return partners, taken
end

---@alias yomp.DataVisitor fun(keys: (string|integer)[], old?: yomp.Datum, new?: yomp.Datum)

---@param keys (string|integer)[]
---@param key string|integer
---@return (string|integer)[]
local function with_key(keys, key)
  local longer = { unpack(keys) }
  longer[#longer + 1] = key
  return longer
end
data.with_key = with_key

---@param datum? yomp.Datum
---@return boolean
local function has_parts(datum)
  local items = datum and datum.items
  return items ~= nil and (not items[1] or items[1].items ~= nil)
end

---@param items yomp.Datum[]
---@param places integer[]
---@return yomp.Datum
local function order_of(items, places)
  local names = {}
  for index, place in ipairs(places) do
    names[index] = { value = name_of(items[place]) or place, line = 1 }
  end
  return { items = names, entries = {}, line = items[1].line }
end

---A list of plain values, such as a vector, is one field.
---@param old? yomp.Datum
---@param new? yomp.Datum
---@param visit yomp.DataVisitor
---@param keys? (string|integer)[]
function data.compare(old, new, visit, keys)
  keys = keys or {}
  if not (old and new and has_parts(old) and has_parts(new)) then
    if not data.same(old, new) then visit(keys, old, new) end
    return
  end
  local partners, taken = pair_items(old.items, new.items)
  local was, is, moved = {}, {}, false
  for place, item in ipairs(new.items) do
    local partner = partners[place]
    data.compare(old.items[partner or 0], item, visit, with_key(keys, name_of(item) or place))
    moved = moved or partner ~= nil and partner < (is[#is] or 0)
    is[#is + 1] = partner
  end
  for place, item in ipairs(old.items) do
    if not taken[place] then visit(with_key(keys, name_of(item) or place), item, nil) end
    was[#was + 1] = taken[place] and place or nil
  end
  -- The order of a map's parts, which are the file's own list, means nothing. That of phases does.
  if moved and keys[1] then
    visit(with_key(keys, "(order)"), order_of(old.items, was), order_of(old.items, is))
  end
  for _, key in ipairs(data.keys(old.entries, new.entries)) do
    data.compare(old.entries[key], new.entries[key], visit, with_key(keys, key))
  end
end

return data
