-- What a change did: to fields, figures, scenarios and routes. docs/diff.md describes it.

local fields = require "yomp.diff.fields"
local figures = require "yomp.diff.figures"
local routes = require "yomp.diff.routes"
local scenarios = require "yomp.diff.scenarios"
local sides = require "yomp.diff.sides"

local diff = {}

diff.PARTS = { "fields", "figures", "scenarios", "routes" }

---@class yomp.DiffOptions
---@field parts table<string, true>
---@field plan yomp.Plan
---@field scratch string A folder for recordings.
---@field character? string
---@field weapon? string
---@field map? string
---@field trails boolean

---A part that was not asked for is nil.
---@class yomp.Diff
---@field old string
---@field new string
---@field fields? yomp.FieldChange[]
---@field figures? yomp.FigureChange[]
---@field curves? yomp.MeasuredPair[]
---@field scenarios? yomp.ScenarioChange[]
---@field routes? yomp.RouteChange[]
---@field compared { scenarios?: integer, routes?: integer }
---@field problems string[]

---A faulty file is noted, and hides nothing else.
---@param old yomp.Side
---@param new yomp.Side
---@param options yomp.DiffOptions
---@return yomp.Diff
function diff.compare(old, new, options)
  local result, seen = { old = old.label, new = new.label, compared = {}, problems = {} }, {}
  local function note_problem(problem)
    local text = tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
    for _, side in ipairs { old, new } do
      local is_temporary = side.dir:sub(1, #options.scratch) == options.scratch
      local shorter = is_temporary and sides.relative(side, text) or text
      text = shorter ~= text and ("%s (in %s)"):format(shorter, side.label) or text
    end
    result.problems[#result.problems + 1], seen[text] = not seen[text] and text or nil, true
  end
  local parts = options.parts
  if parts.fields then result.fields = fields.compare(old, new, note_problem) end
  if parts.figures then
    result.figures, result.curves = figures.compare(old, new, options, note_problem)
  end
  if parts.scenarios then
    result.scenarios, result.compared.scenarios = scenarios.compare(old, new, options, note_problem)
  end
  if parts.routes then
    result.routes, result.compared.routes = routes.compare(old, new, options, note_problem)
  end
  return result
end

---@param result yomp.Diff
---@return boolean
function diff.has_changes(result)
  for _, part in ipairs(diff.PARTS) do
    if result[part] and result[part][1] then return true end
  end
  return false
end

return diff
