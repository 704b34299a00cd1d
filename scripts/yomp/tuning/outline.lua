-- Finds where the entries of a file's table are written, in text that is known to compile.

local lexer = require "yomp.sandbox.lexer"

---@class yomp.TextSpan Bytes of the text.
---@field from integer
---@field to integer

---@class yomp.WrittenValue: yomp.TextSpan
---@field first integer Its tokens.
---@field last integer

---@class yomp.WrittenEntry
---@field key string|integer|nil Nil if it is computed.
---@field from integer
---@field value yomp.WrittenValue
---@field separator yomp.TextSpan?

---@class yomp.WrittenTable: yomp.TextSpan
---@field entries yomp.WrittenEntry[]

---@class yomp.Outline
---@field text string
---@field root yomp.WrittenValue? What the file returns.
---@field private tokens { text: string, from: integer, to: integer, closer: integer? }[]
---@field private named table<string, integer> The opening brace of each table that is given a name.
local Outline = {}
Outline.__index = Outline

---@param first integer
---@param last integer
---@return yomp.WrittenValue
function Outline:value(first, last)
  return { first = first, last = last, from = self.tokens[first].from, to = self.tokens[last].to }
end

---@param span yomp.TextSpan
---@return string
function Outline:source(span) return self.text:sub(span.from, span.to) end

---The token after this one, and after all that it opens.
---@param at integer
---@return integer
function Outline:after(at) return (self.tokens[at].closer or at) + 1 end

---@param first integer
---@return string|integer|nil key
---@return integer? value_start Nil for an item of a list.
function Outline:key_at(first)
  local tokens, equals = self.tokens, self:after(first)
  if tokens[equals].text ~= "=" then return nil, nil end
  if tokens[first].text ~= "[" then return tokens[first].text, equals + 1 end
  local inner = equals == first + 3 and tokens[first + 1].text or ""
  return inner:match "^[\"']([^\\]*).$" or tonumber(inner), equals + 1
end

---The constructor that a value is, or that it names.
---@param value yomp.WrittenValue?
---@return yomp.WrittenTable?
function Outline:table(value)
  if not value then return nil end
  local tokens, first = self.tokens, value.first
  if self:after(first) ~= value.last + 1 then return nil end
  if tokens[first].text == "(" then return self:table(self:value(first + 1, value.last - 1)) end
  local open = self.named[tokens[first].text] or first
  local close = tokens[open].text == "{" and tokens[open].closer
  if not close then return nil end

  local entries, items, at = {}, 0, open + 1
  while at < close do
    local key, start = self:key_at(at)
    items = items + (start and 0 or 1)
    local stop = start or at
    while stop < close and tokens[stop].text ~= "," and tokens[stop].text ~= ";" do
      stop = self:after(stop)
    end
    entries[#entries + 1] = {
      key = not start and items or key,
      from = tokens[at].from,
      value = self:value(start or at, stop - 1),
      separator = stop < close and tokens[stop] or nil,
    }
    at = stop + 1
  end
  return { from = tokens[open].from, to = tokens[close].to, entries = entries }
end

---Whether it is plain data: it names nothing and works nothing out.
---@param value yomp.WrittenValue
---@return boolean
function Outline:is_literal(value)
  local source = self:source(value)
  if self.tokens[value.first].text ~= "{" then
    local is_string = value.first == value.last and source:find "^[\"'[]" ~= nil
    return is_string or source == "true" or source == "false"
      or source:find "^%-?[%d.]" and tonumber(source) ~= nil
      or false
  end
  local written = self:table(value)
  for _, entry in ipairs(written and written.entries or {}) do
    if not self:is_literal(entry.value) then return false end
  end
  return written ~= nil
end

---@param text string
---@return yomp.Outline
return function(text)
  local tokens, open, named = {}, {}, {}
  local outline = setmetatable({ text = text, tokens = tokens, named = named }, Outline)
  local returned
  for token, _, last in lexer.tokens(text) do
    local at, nesting = #tokens + 1, token == "{" and 1 or token == "}" and -1 or lexer.NESTING[token]
    tokens[at] = { text = token, from = last - #token + 1, to = last }
    if not open[1] and token == "return" then returned = at end
    if not open[1] and token == "{" and at > 3 and tokens[at - 1].text == "="
      and tokens[at - 3].text ~= "." then
      named[tokens[at - 2].text] = at
    end
    if nesting == 1 then open[#open + 1] = at end
    if nesting == -1 then tokens[table.remove(open)].closer = at end
  end
  named["]"] = nil
  local last = #tokens - (tokens[1] and tokens[#tokens].text == ";" and 1 or 0)
  if returned and returned < last then outline.root = outline:value(returned + 1, last) end
  return outline
end
