-- Writes JSON, with keys in order.

local keys_of = require "yomp.keys_of"

local json = {}

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

-- The sequences that are valid UTF-8, by table 3-7 of the Unicode standard.
local TAIL = "[\128-\191]"
local SEQUENCES = {
  "^[\194-\223]" .. TAIL,
  "^\224[\160-\191]" .. TAIL,
  "^[\225-\236\238\239]" .. TAIL .. TAIL,
  "^\237[\128-\159]" .. TAIL,
  "^\240[\144-\191]" .. TAIL .. TAIL,
  "^[\241-\243]" .. TAIL .. TAIL .. TAIL,
  "^\244[\128-\143]" .. TAIL .. TAIL,
}

---@param run string A byte beyond ASCII, and the continuation bytes after it.
---@return string
local function valid_part(run)
  for _, pattern in ipairs(SEQUENCES) do
    local sequence = run:match(pattern)
    if sequence then return sequence .. ("\\ufffd"):rep(#run - #sequence) end
  end
  return ("\\ufffd"):rep(#run)
end

---@param text string
---@return string
local function quote(text)
  local escaped = text:gsub('[%c"\\]', function(c) return ESCAPES[c] or ("\\u%04x"):format(c:byte()) end)
  return '"' .. escaped:gsub("[\128-\255]" .. TAIL .. "*", valid_part) .. '"'
end

---An empty table is a list. A number that is not finite is null.
---@param value any
---@return string
function json.encode(value)
  if type(value) == "string" then return quote(value) end
  if value == 0 then return "0" end -- whether LuaJIT makes a minus zero depends on the processor
  if type(value) == "number" then return math.abs(value) < math.huge and ("%.10g"):format(value) or "null" end
  if type(value) ~= "table" then return type(value) == "boolean" and tostring(value) or "null" end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = json.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for index, key in ipairs(keys_of(value)) do
    parts[index] = quote(tostring(key)) .. ":" .. json.encode(value[key])
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
