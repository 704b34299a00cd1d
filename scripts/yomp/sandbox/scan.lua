-- Finds the line of every key in a file. Tables carry no lines, so each constructor `{ ... }` is rewritten,
-- on the same lines, as `(__at(n, { ... }))`, which tells the loader which one made which table.

local find, match, sub, format = string.find, string.match, string.sub, string.format

local OPENS =
  { ["("] = true, ["["] = true, ["function"] = true, ["if"] = true, ["do"] = true, ["repeat"] = true }
local CLOSES = { [")"] = true, ["]"] = true, ["end"] = true, ["until"] = true }

---@param line integer
---@param message string
local function refuse(line, message) error(format("profile:%d: %s", line, message), 0) end

---The last byte of the long string or comment whose brackets open at `from`, if they do.
---@param text string
---@param from integer
---@return integer?
local function long_end(text, from)
  local level = match(text, "^%[(=*)%[", from)
  return level and select(2, find(text, "]" .. level .. "]", from, true))
end

---@param text string
---@param from integer
---@return integer
local function quoted_end(text, from)
  local stops = "[\\" .. sub(text, from, from) .. "]"
  local at = assert(find(text, stops, from + 1))
  while sub(text, at, at) == "\\" do
    at = assert(find(text, stops, at + 2))
  end
  return at
end

---Iterates over the tokens of text that is known to compile: each with its line and its last byte.
---@param text string
---@return fun(): string?, integer, integer
local function tokens(text)
  local last, line = 0, 1
  local next_break = find(text, "[\r\n]")
  return function()
    local from = find(text, "%S", last + 1)
    while from and (sub(text, from, from + 1) == "--" or (from == 1 and sub(text, 1, 1) == "#")) do
      last = long_end(text, from + 2) or find(text, "[\r\n]", from) or #text
      from = find(text, "%S", last + 1)
    end
    if not from then return nil, line, last end
    while next_break and next_break < from do
      line = line + 1
      local pair = sub(text, next_break, next_break + 1)
      next_break = find(text, "[\r\n]", next_break + ((pair == "\r\n" or pair == "\n\r") and 2 or 1))
    end
    last = select(2, find(text, "^[%w_\128-\255]+", from))
      or select(2, find(text, "^[=~<>]=", from))
      or (find(text, "^[\"']", from) and quoted_end(text, from))
      or long_end(text, from)
      or from
    return sub(text, from, last), line, last
  end
end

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
  open.depth = open.depth + (OPENS[token] and 1 or CLOSES[token] and -1 or 0)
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

  for token, line, last in tokens(text) do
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
    end
    previous_end = last
  end
  insert(#text, "")
  return table.concat(pieces), all_lines
end
