-- Changes one value in the text of a profile, and leaves every other byte as it was.
-- It goes by how the text looks. The engine then runs the result, to see that it means what was asked.

local lua_text = require "yomp.lua_text"
local outline_of = require "yomp.tuning.outline"

local STEP, WIDEST_LINE = "  ", 100

local edit = {}

---@alias yomp.Keys (string|integer)[]

---@param text string
---@param span yomp.TextSpan
---@param new string
---@return string
local function replace(text, span, new) return text:sub(1, span.from - 1) .. new .. text:sub(span.to + 1) end

---@param text string
---@param after integer
---@param new string
---@return string
local function insert(text, after, new) return replace(text, { from = after + 1, to = after }, new) end

---@param text string
---@param at integer
---@return integer
local function line_start(text, at)
  while at > 1 and not text:find("^[\r\n]", at - 1) do
    at = at - 1
  end
  return at
end

---@param text string
---@param at integer
---@return string
local function indent_at(text, at) return text:match("^[ \t]*", line_start(text, at)) end

---@param text string
---@return string
local function line_ending(text) return text:match "\r\n" or text:match "[\r\n]" or "\n" end

---@param lines string With "\n" between them.
---@param ending string
---@param indent string
---@return string
local function indented(lines, ending, indent)
  return (lines:gsub("\n(\n*)", function(blank) return ending:rep(#blank + 1) .. indent end))
end

---Follows the keys as far as they are written out.
---@param outline yomp.Outline
---@param keys yomp.Keys
---@return yomp.WrittenValue? value
---@return integer depth
local function descend(outline, keys)
  local value = outline.root
  for depth, key in ipairs(keys) do
    local written, found = outline:table(value), nil
    for _, entry in ipairs(written and written.entries or {}) do
      if entry.key == key then found = entry.value end
    end
    if not found then return value, depth - 1 end
    value = found
  end
  return value, #keys
end

---The entry that gives `literal` to the keys from `depth` on, or nil if one is a place in a list.
---@param keys yomp.Keys
---@param depth integer
---@param literal string
---@return string?
local function new_entry(keys, depth, literal)
  local key = keys[depth]
  if type(key) ~= "string" then return nil end
  if depth == #keys then return lua_text.entry(key, literal) end
  local inner = new_entry(keys, depth + 1, literal)
  if not inner then return nil end
  local tall = inner:find "\n" and "{\n" .. STEP .. indented(inner, "\n", STEP) .. ",\n}"
  return lua_text.entry(key, tall or lua_text.braces { inner })
end

---Adds an entry at the end, in the manner of those that are there.
---@param outline yomp.Outline
---@param written yomp.WrittenTable
---@param entry string
---@return string
local function append(outline, written, entry)
  local text, last = outline.text, written.entries[#written.entries]
  local ending, outer = line_ending(text), indent_at(text, written.to)
  local trailing = last and last.separator and outline:source(last.separator)
  local closing_line = line_start(text, written.to)

  if closing_line + #outer == written.to then
    local own_line = last and line_start(text, last.from) > written.from
    local indent = own_line and indent_at(text, last.from) or outer .. STEP
    local separator = trailing or last and "" or ","
    text = insert(text, closing_line - 1, indent .. indented(entry, ending, indent) .. separator .. ending)
    return last and not trailing and insert(text, last.value.to, ",") or text
  end
  entry = indented(entry, ending, outer)
  if not last then
    return insert(text, written.from, " " .. entry .. (written.to == written.from + 1 and " " or ""))
  end
  if last.separator then return insert(text, last.separator.to, " " .. entry .. trailing) end
  return insert(text, last.value.to, ", " .. entry)
end

---@param source string
---@return string
local function as_comment(source)
  local level = ""
  while source:find("]" .. level .. "]", 1, true) do
    level = level .. "="
  end
  return ("--[%s[ was %s ]%s]"):format(level, source, level)
end

---A list takes another of its length item by item, which keeps what is written between them.
---@param outline yomp.Outline
---@param value yomp.WrittenValue
---@param literal string
---@return string
local function replace_literal(outline, value, literal)
  local text, given = outline.text, outline_of("return " .. literal)
  local old, new = outline:table(value), given:table(given.root)
  local alike = old and new and #old.entries == #new.entries
  for index = 1, old and new and alike and #old.entries or 0 do
    alike = alike and old and new and old.entries[index].key == new.entries[index].key
  end
  if not (old and new and alike) then
    return replace(text, value, indented(literal, line_ending(text), indent_at(text, value.from)))
  end
  for index = #old.entries, 1, -1 do
    local before, after = outline:source(old.entries[index].value), given:source(new.entries[index].value)
    if (tonumber(before) or before) ~= (tonumber(after) or after) then
      text = replace(text, old.entries[index].value, after)
    end
  end
  return text
end

---Gives the keys a literal. An expression that stood there is kept beside it, as a comment.
---@param text string
---@param keys yomp.Keys
---@param literal string
---@return string? edited Nil if the table that should hold it is not written out.
---@return string? was What stood there.
---@return boolean? computed Whether that was an expression.
function edit.set(text, keys, literal)
  local outline = outline_of(text)
  local value, depth = descend(outline, keys)
  if not value or depth < #keys then
    local written, entry = outline:table(value), new_entry(keys, depth + 1, literal)
    return written and entry and append(outline, written, entry)
  end
  local was = outline:source(value)
  if outline:is_literal(value) then return replace_literal(outline, value, literal), was, false end
  return replace(text, value, literal .. " " .. as_comment(was)), was, true
end

---The value at the keys as it is written, comments and all, ready to be given to `set`.
---@param text string
---@param keys yomp.Keys
---@return string?
function edit.copy(text, keys)
  local outline = outline_of(text)
  local value, depth = descend(outline, keys)
  if not value or depth < #keys then return nil end
  local source = outline:source(value):gsub("\r\n?", "\n")
  return (source:gsub("\n" .. indent_at(text, value.from), "\n"))
end

---@param value any
---@param room integer
---@return string
local function laid_out(value, room)
  local line = lua_text.value(value)
  if #line <= room or type(value) ~= "table" then return line end
  local parts = {}
  for index, item in ipairs(value) do
    parts[index] = laid_out(item, room - #STEP)
  end
  local names = require "yomp.keys_of"(value)
  table.sort(names, function(a, b) return tostring(a) < tostring(b) end)
  for _, name in ipairs(names) do
    if type(name) == "string" then
      parts[#parts + 1] = lua_text.entry(name, laid_out(value[name], room - #name))
    end
  end
  return "{" .. indented("\n" .. table.concat(parts, ",\n"), "\n", STEP) .. ",\n}"
end

---Plain data, written for a person to read.
---@param data string A Lua expression.
---@return string
function edit.tidy(data) return laid_out(assert(load("return " .. data, "=data", "t", {}))(), WIDEST_LINE) end

return edit
