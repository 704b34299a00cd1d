-- An audit's results, as text and as JSON.

local audit = require "yomp.audit"
local json = require "yomp.json"
local keys_of = require "yomp.keys_of"
local wording = require "yomp.wording"

local report = {}

---@class yomp.Row
---@field name string
---@field count integer
---@field worst table<string, { reading: yomp.Reading, case: string, failures: integer }>

---@param cases yomp.CaseResult[]
---@param each boolean Gives every case a row of its own.
---@return yomp.Row[]
local function rows_of(cases, each)
  local rows, named = {}, {}
  for _, case in ipairs(cases) do
    local name = each and case.name or case.row
    local id = case.kind .. " " .. name
    if not named[id] then
      named[id] = { name = name, count = 0, worst = {} }
      rows[#rows + 1] = named[id]
    end
    local row = named[id]
    row.count = row.count + 1
    for key, reading in pairs(case.readings) do
      local worst = row.worst[key] or { failures = 0 }
      if not worst.reading or reading.value > worst.reading.value then
        worst.reading, worst.case = reading, case.name
      end
      row.worst[key], worst.failures = worst, worst.failures + (reading.failed and 1 or 0)
    end
  end
  return rows
end

---@param lines string[]
---@param rows yomp.Row[]
local function add_table(lines, rows)
  local width = 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row.name)
  end
  local heading = "  " .. wording.padded("", width) .. "  cases"
  for _, figure in ipairs(audit.FIGURES) do
    heading = heading .. ("%9s "):format(figure.key .. " " .. figure.unit)
  end
  lines[#lines + 1] = heading:gsub(" $", "")
  for _, row in ipairs(rows) do
    local line = ("  %s%7d"):format(wording.padded(row.name, width), row.count)
    for _, figure in ipairs(audit.FIGURES) do
      local reading = row.worst[figure.key] and row.worst[figure.key].reading
      local cell = reading and ("%.2f%s"):format(reading.value, reading.failed and "!" or " ") or "- "
      line = ("%s%10s"):format(line, cell)
    end
    lines[#lines + 1] = line:gsub(" $", "")
  end
end

---@param lines string[]
---@param rows yomp.Row[]
local function add_failures(lines, rows)
  for _, row in ipairs(rows) do
    for _, figure in ipairs(audit.FIGURES) do
      local worst = row.worst[figure.key]
      if worst and worst.failures > 0 then
        local reading = worst.reading
        lines[#lines + 1] = ('  ! %s of %.2f %s in "%s": %s at %.2f s%s'):format(
          figure.key, reading.value, figure.unit, worst.case, reading.joint, reading.seconds,
          worst.failures > 1 and (" (and in %d more)"):format(worst.failures - 1) or ""
        )
      end
    end
  end
end

---A jerk in the steady cases would excuse as large a pop, so the yardstick is shown.
---@param lines string[]
---@param steady table<string, number>
local function add_steady(lines, steady)
  if not steady.hips then return end
  local text = "  steady accelerations: hips %.0f, hand %.0f, foot %.0f m/s²"
  lines[#lines + 1] = text:format(steady.hips, steady.hand_r, steady.foot_r)
end

---Keys that fall back in the same way share a line.
---@param lines string[]
---@param fallbacks string[] Each as "key: what stands in for it".
local function add_fallbacks(lines, fallbacks)
  local ways, keys = {}, {}
  for _, fallback in ipairs(fallbacks) do
    local key, way = fallback:match "^(.-): (.*)"
    way = way:match "^[^ ]*, (.*)" or way
    if not keys[way] then
      ways[#ways + 1], keys[way] = way, {}
    end
    table.insert(keys[way], key)
  end
  for _, way in ipairs(ways) do
    lines[#lines + 1] = ("  fallback for %s: %s"):format(table.concat(keys[way], ", "), way)
  end
end

---@param layers yomp.LayerResult[]
---@param each boolean Lists every case, in place of the worst of each kind.
---@return string
function report.text(layers, each)
  local lines, cases, failures = {}, 0, 0
  for _, layer in ipairs(layers) do
    local rows = rows_of(layer.cases, each)
    if rows[1] then
      lines[#lines + 1] = ("%s, %s (rig %s)"):format(layer.character, layer.weapon, layer.rig)
      add_table(lines, rows)
      add_steady(lines, layer.steady)
      add_fallbacks(lines, each and {} or layer.fallbacks)
      lines[#lines + 1] = layer.unreached[1] and "  not seen: " .. table.concat(layer.unreached, ", ")
      add_failures(lines, rows)
      lines[#lines + 1] = ""
    end
    cases, failures = cases + #layer.cases, failures + layer.failures
  end
  lines[#lines + 1] = ("cases: %d; figures over their limits: %d\n"):format(cases, failures)
  return table.concat(lines, "\n")
end

---A copy with numbers cut to the digits that mean something.
---@param value any
---@return any
local function rounded(value)
  if type(value) == "number" and math.abs(value) < math.huge then return tonumber(("%.4f"):format(value)) end
  if type(value) ~= "table" then return value end
  local copy = {}
  for _, key in ipairs(keys_of(value)) do
    copy[key] = rounded(value[key])
  end
  return copy
end

---@param layers yomp.LayerResult[]
---@param limits table<string, number>
---@return string
function report.json(layers, limits)
  return json.encode { limits = limits, layers = rounded(layers) } .. "\n"
end

return report
