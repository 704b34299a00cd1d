-- Cuts Lua source into tokens. A number with a point or a signed exponent comes as several.

local find, match, sub = string.find, string.match, string.sub

local lexer = {}

---What a token adds to the depth of brackets and blocks, braces aside.
---@type table<string, integer>
lexer.NESTING = {
  ["("] = 1, ["["] = 1, ["function"] = 1, ["if"] = 1, ["do"] = 1, ["repeat"] = 1,
  [")"] = -1, ["]"] = -1, ["end"] = -1, ["until"] = -1,
}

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
function lexer.tokens(text)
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

return lexer
