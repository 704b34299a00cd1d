-- What can be told of a condition from its text. Where it cannot be sure, the answer is no.

local conditions = {}

---@alias yomp.Condition string|boolean|nil

-- How the rules show a function. Two of them are not the same for looking alike.
local OPAQUE = "function(c)"
local KEYWORDS = { ["and"] = true, ["or"] = true, ["not"] = true, ["true"] = true, ["false"] = true }

---@param text string
---@return string[]
local function tokens_of(text)
  local tokens = {}
  local at = text:find "%S"
  while at do
    local token = text:match("^[%w_.\128-\255]+", at)
      or text:match("^'[^']*'", at)
      or text:match('^"[^"]*"', at)
      or text:match("^[<>=~]=", at)
      or text:sub(at, at)
    tokens[#tokens + 1] = token:gsub('^"(.*)"$', "'%1'")
    at = text:find("%S", at + #token)
  end
  return tokens
end

---The runs of tokens between each `word` that is outside all brackets.
---@param tokens string[]
---@param word string
---@return string[][]
local function split(tokens, word)
  local runs, depth = { {} }, 0
  for _, token in ipairs(tokens) do
    depth = depth + (token == "(" and 1 or token == ")" and -1 or 0)
    if depth == 0 and token == word then
      runs[#runs + 1] = {}
    else
      table.insert(runs[#runs], token)
    end
  end
  return runs
end

---@param tokens string[]
---@return boolean?
local function constant_value(tokens)
  for _, token in ipairs(tokens) do
    if token:find "^[%a_\128-\255]" and not KEYWORDS[token] then return nil end
  end
  local chunk = load("return " .. table.concat(tokens, " "), "=condition", "t", {})
  return chunk and chunk()
end

---@param tokens string[]
---@param terms table<string, true>
local function gather(tokens, terms)
  local parts = #split(tokens, "or") == 1 and split(tokens, "and") or { tokens }
  if #parts > 1 then
    for _, part in ipairs(parts) do
      gather(part, terms)
    end
  elseif table.concat(tokens):find "^%b()$" then
    gather({ unpack(tokens, 2, #tokens - 1) }, terms)
  elseif constant_value(tokens) ~= true then
    terms[constant_value(tokens) == false and "false" or table.concat(tokens, " ")] = true
  end
end

---The parts that must all hold, as a set.
---@param condition yomp.Condition
---@return table<string, true>
local function terms_of(condition)
  local terms = {}
  if condition ~= nil then gather(tokens_of(tostring(condition)), terms) end
  return terms
end

---@param condition yomp.Condition
---@return boolean
function conditions.never_holds(condition)
  local terms = terms_of(condition)
  for term in pairs(terms) do
    if term == "false" or terms["not " .. term] then return true end
  end
  return false
end

---Whether `weaker` holds whenever `stronger` does.
---@param stronger yomp.Condition
---@param weaker yomp.Condition
---@return boolean
function conditions.implies(stronger, weaker)
  if weaker == OPAQUE then return false end
  local known = terms_of(stronger)
  for term in pairs(terms_of(weaker)) do
    if not known[term] then return false end
  end
  return true
end

return conditions
