-- Cuts Lua source into tokens. A number with a point or a signed exponent comes as several.

local byte, find, match, sub = string.byte, string.find, string.match, string.sub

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

---@param text string
---@param from integer
---@return integer?
local function word_end(text, from)
  local _, last = find(text, "^[%w_\128-\255]+", from)
  return last
end

---@param text string
---@param from integer
---@return integer?
local function comparison_end(text, from) return sub(text, from + 1, from + 1) == "=" and from + 1 or nil end

---By a token's first byte, what finds its last. False for one that stands alone, and nil for a word.
---@type table<integer, false|fun(text: string, from: integer): integer?>
local END_FINDERS = {}
for bytes, finder in pairs {
  ["=~<>"] = comparison_end, ["\"'"] = quoted_end, ["["] = long_end, ["{}(),;.:]+-*/%#"] = false,
} do
  for i = 1, #bytes do
    END_FINDERS[byte(bytes, i)] = finder
  end
end

local MINUS, HASH = byte("-#", 1, 2)

---Iterates over the tokens of text that is known to compile: each with its line and its last byte.
---@param text string
---@return fun(): string?, integer, integer
function lexer.tokens(text)
  local last, line = 0, 1
  local next_break = find(text, "[\r\n]")
  return function()
    local from = find(text, "%S", last + 1)
    local first = from and byte(text, from)
    while (first == MINUS and byte(text, from + 1) == MINUS) or (first == HASH and from == 1) do
      last = long_end(text, from + 2) or find(text, "[\r\n]", from) or #text
      from = find(text, "%S", last + 1)
      first = from and byte(text, from)
    end
    if not from then return nil, line, last end
    while next_break and next_break < from do
      line = line + 1
      local pair = sub(text, next_break, next_break + 1)
      next_break = find(text, "[\r\n]", next_break + ((pair == "\r\n" or pair == "\n\r") and 2 or 1))
    end
    local find_end = END_FINDERS[first]
    last = find_end ~= false and (find_end or word_end)(text, from) or from
    return sub(text, from, last), line, last
  end
end

return lexer
