-- A comparison as tables of words, which the text, the Markdown and the page each lay out.

local counted = require("yomp.wording").counted
local figures = require "yomp.diff.figures"

local tables = {}

---@class yomp.DiffTable
---@field part string
---@field title string
---@field summary string
---@field columns string[]
---@field own table<integer, true> The columns that hold no text of the user's.
---@field rows { [integer]: string, alarming?: boolean, note?: string }[]

---@param value any
---@return string
local function cell_of(value)
  local is_fraction = type(value) == "number" and value % 1 ~= 0
  return is_fraction and ("%.7g"):format(value) or value == nil and "" or tostring(value)
end

---@param change { file: string, line: integer }
---@return string
local function place_of(change) return ("%s:%d"):format(change.file, change.line) end

---@param result yomp.Diff
---@return yomp.DiffTable
local function of_fields(result)
  local rows = {}
  for index, change in ipairs(result.fields) do
    rows[index] = { place_of(change), change.field, cell_of(change.old), cell_of(change.new), change.change }
  end
  local columns, summary = { "where", "field", "old", "new", "change" }, counted(#rows, "field") .. " changed"
  return { title = "Fields", summary = summary, columns = columns, own = { [5] = true }, rows = rows }
end

---@param change yomp.FigureChange
---@return string
local function percent_of(change)
  local old, new = change.old, change.new
  if not (old and new and old ~= 0 and math.max(old, new) < math.huge) then return "" end
  local percent = 100 * (new - old) / math.abs(old)
  return (math.abs(percent) < 1 and "%+.2f%%" or "%+.1f%%"):format(percent)
end

---Weapons with which a figure changed by the same share have one row, which gives the first one's values.
---@param result yomp.Diff
---@return yomp.DiffTable
local function of_figures(result)
  local rows, alike = {}, {}
  for _, change in ipairs(result.figures) do
    local old, new, percent = figures.show(change.old), figures.show(change.new), percent_of(change)
    local key = ("%s %s %s"):format(change.figure, percent == "" and old .. new or percent, change.character)
    local row = alike[key]
    if row then
      row[7] = row[7] .. (row[7] == "" and "" or ", ") .. change.weapon
    else
      alike[key] = { change.character, change.weapon, ("%s (%s)"):format(change.label, change.unit) }
      alike[key][4], alike[key][5], alike[key][6], alike[key][7] = old, new, percent, ""
      rows[#rows + 1] = alike[key]
    end
  end
  return {
    title = "Figures",
    summary = counted(#result.figures, "figure") .. " moved",
    columns = { "character", "weapon", "figure", "old", "new", "change", "by as much with" },
    own = { [3] = true, [4] = true, [5] = true, [6] = true },
    rows = rows,
  }
end

---@param from? yomp.Parting
---@return string
local function difference_of(from)
  if not from then return "" end
  local whose = (from.world > 1 and ("world %d, "):format(from.world) or "")
    .. ((from.character or 1) > 1 and ("character %d, "):format(from.character) or "")
  return ("%s%s: %s -> %s"):format(whose, from.field, cell_of(from.old), cell_of(from.new))
end

---@param result yomp.Diff
---@return yomp.DiffTable
local function of_scenarios(result)
  local rows = {}
  for index, change in ipairs(result.scenarios) do
    local old, new = change.old or "absent", change.new or "absent"
    rows[index] = {
      change.name,
      old == new and "still " .. new or ("%s, now %s"):format(old, new),
      change.from and "tick " .. change.from.tick or "",
      difference_of(change.from),
      alarming = new == "failed",
      note = change.message and change.message:match "[^\n]*" or place_of(change),
    }
  end
  local all = assert(result.compared.scenarios)
  local ending = (#rows == 1 or all == 1) and "ends" or "end"
  return {
    title = "Scenarios",
    summary = ("%d of %s %s differently"):format(#rows, counted(all, "scenario"), ending),
    columns = { "scenario", "result", "from", "first difference" },
    own = { [2] = true, [3] = true },
    rows = rows,
  }
end

---@param result yomp.Diff
---@return yomp.DiffTable
local function of_routes(result)
  local rows = {}
  for index, change in ipairs(result.routes) do
    local verdict = change.change .. (change.as_declared and "" or ", against its declaration")
    rows[index] = { change.map, change.name, verdict, place_of(change), alarming = not change.as_declared }
    rows[index].note = ("was: %s\nnow: %s"):format(change.old, change.new)
  end
  return {
    title = "Routes",
    summary = ("%d of %s opened or closed"):format(#rows, counted(result.compared.routes, "route")),
    columns = { "map", "route", "change", "where" },
    own = { [3] = true },
    rows = rows,
  }
end

---One for each part that was compared.
---@param result yomp.Diff
---@return yomp.DiffTable[]
function tables.of(result)
  local all = {}
  for _, maker in ipairs {
    { "fields", of_fields },
    { "figures", of_figures },
    { "scenarios", of_scenarios },
    { "routes", of_routes },
  } do
    if result[maker[1]] then
      all[#all + 1] = maker[2](result)
      all[#all].part = maker[1]
    end
  end
  return all
end

return tables
