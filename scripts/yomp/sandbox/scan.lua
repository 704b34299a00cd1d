-- Finds the line of every key in a file. Tables carry no lines, so each constructor `{ ... }` is rewritten,
-- on the same lines, as `(__at(n, { ... }))`, which tells the loader which one made which table.

local lexer = require "yomp.sandbox.lexer"

local match, sub, format = string.match, string.sub, string.format

---@param line integer
---@param message string
local function refuse(line, message) error(format("profile:%d: %s", line, message), 0) end

---@class yomp.Constructor
---@field lines table<string|integer, integer> By key or place in the list; its own is under 0.
---@field items integer
---@field depth integer Of brackets and blocks within it.
---@field entry string[] The first tokens of the entry being read.
---@field entry_line integer

---@param open yomp.Constructor
local function finish_entry(open)
  local entry, lines = open.entry, open.lines
  if not entry[1] then return end
  local key = entry[2] == "=" and entry[1]
  if entry[1] == "[" then
    key = entry[3] == "]" and (match(entry[2], "^[\"']([^\\]*).$") or tonumber(entry[2]))
  elseif not key then
    open.items = open.items + 1
    -- Long lists keep only the first item of each line.
    if open.entry_line ~= lines[-1] then lines[open.items] = open.entry_line end
    lines[-1] = open.entry_line
  end
  if type(key) == "string" then
    if lines[key] then
      refuse(open.entry_line, format("duplicate key '%s' (it is also on line %d)", key, lines[key]))
    end
    lines[key] = open.entry_line
  end
  entry[1], entry[2], entry[3] = nil, nil, nil
end

---@param open yomp.Constructor
---@param token string
---@param line integer
local function take_token(open, token, line)
  if open.depth == 0 and (token == "," or token == ";" or token == "}") then return finish_entry(open) end
  if not open.entry[1] then open.entry_line = line end
  if #open.entry < 3 then open.entry[#open.entry + 1] = token end
  open.depth = open.depth + (lexer.NESTING[token] or 0)
end

---@param text string
---@return string rewritten
---@return table<string|integer, integer>[] lines For each constructor.
return function(text)
  local pieces, copied, previous_end = {}, 0, 0
  local all_lines, stack = {}, {}

  local function insert(after, piece)
    pieces[#pieces + 1] = sub(text, copied + 1, after)
    pieces[#pieces + 1] = piece
    copied = after
  end

  for token, line, last in lexer.tokens(text) do
    if token == "^" then
      refuse(line, "'^' gives different results on different machines (write x * x, or math.pow(x, y))")
    end
    if stack[1] then take_token(stack[#stack], token, line) end
    if token == "{" then
      all_lines[#all_lines + 1] = { [0] = line }
      stack[#stack + 1] = { lines = all_lines[#all_lines], items = 0, depth = 0, entry = {} }
      insert(previous_end, format("(__at(%d,", #all_lines))
    elseif token == "}" then
      stack[#stack] = nil
      insert(last, "))")
    elseif token == "%" then
      insert(last - 1, "*__modulo*") -- see exact.lua
      copied = last
    end
    previous_end = last
  end
  insert(#text, "")
  return table.concat(pieces), all_lines
end
