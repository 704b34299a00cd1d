-- Tables of cases: rows, and lists of values to combine with each.

local keys_of = require "yomp.keys_of"

local cases = {}

local MOST_CASES = 10000

---@alias yomp.CaseRow { label: string, case: table }

---@param object table
---@return string[]
local function names_in(object)
  local names = {}
  for _, key in ipairs(keys_of(object)) do
    if type(key) == "string" then names[#names + 1] = key end
  end
  table.sort(names)
  return names
end

---Only plain values are shown, since a name must be the same on every run.
---@param key string
---@param value any
---@return string?
local function label_of(key, value)
  local kind = type(value)
  if kind ~= "string" and kind ~= "number" and kind ~= "boolean" then return nil end
  return ("%s = %s"):format(key, tostring(value))
end

---@param case table
---@param number integer
---@return yomp.CaseRow
local function row_of(case, number)
  local labels = {}
  for _, key in ipairs(names_in(case)) do
    labels[#labels + 1] = label_of(key, case[key])
  end
  local label = labels[1] and table.concat(labels, ", ") or "case " .. number
  return { label = type(case.name) == "string" and case.name or label, case = case }
end

---@param rows yomp.CaseRow[]
---@param key string
---@param choices any[]
---@return yomp.CaseRow[]
local function combine(rows, key, choices)
  local combined = {}
  for _, row in ipairs(rows) do
    for number, choice in ipairs(choices) do
      local case = {}
      for _, other in ipairs(keys_of(row.case)) do
        case[other] = row.case[other]
      end
      case[key] = choice
      local label = label_of(key, choice) or ("%s %d"):format(key, number)
      table.insert(combined, { label = row.label == "" and label or row.label .. ", " .. label, case = case })
    end
  end
  return combined
end

---@param grid any
---@return yomp.CaseRow[]? rows
---@return string? problem
function cases.expand(grid)
  if type(grid) ~= "table" or next(grid) == nil then
    return nil, "a scenario's cases must be a table with some in it, as { hz = { 30, 60 } }"
  end
  local rows = { { label = "", case = {} } }
  for number, case in ipairs(grid) do
    if type(case) ~= "table" then return nil, ("case %d must be a table"):format(number) end
    rows[number] = row_of(case, number)
  end
  for _, key in ipairs(names_in(grid)) do
    local choices = grid[key]
    if type(choices) ~= "table" or choices[1] == nil then
      return nil, ("the cases of '%s' must be a list of at least one value"):format(key)
    end
    if #rows * #choices > MOST_CASES then
      return nil, ("these are more than the limit of %d cases"):format(MOST_CASES)
    end
    rows = combine(rows, key, choices)
  end
  return rows
end

return cases
