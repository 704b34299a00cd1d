-- A comparison as text, Markdown and JSON.

local json = require "yomp.json"
local keys_of = require "yomp.keys_of"
local markup = require "yomp.markup"
local tables = require "yomp.diff.tables"
local wording = require "yomp.wording"

local reports = {}

---Rows of each table in Markdown, and bytes of each cell: a pull request's comment holds 65,536 characters.
local MOST_ROWS, LONGEST_CELL = 30, 160
---A longer cell pushes on the rest of its own line, and not its whole column.
local WIDEST_COLUMN = 56

---@param sheet yomp.DiffTable
---@param lines string[]
local function add_aligned(sheet, lines)
  ---@type integer[], table[]
  local widths, rows = {}, { sheet.columns }
  for index, row in ipairs(sheet.rows) do
    rows[index + 1] = row
  end
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.min(math.max(widths[column] or 0, wording.width(cell)), WIDEST_COLUMN)
    end
  end
  for _, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      cells[column] = wording.padded(cell:gsub("%c", " "), widths[column])
    end
    lines[#lines + 1] = (row.alarming and "! " or "  ") .. table.concat(cells, "  "):gsub(" +$", "")
    for line in (row.note or ""):gmatch "[^\n]+" do
      lines[#lines + 1] = "      " .. line
    end
  end
end

---@param result yomp.Diff
---@return string
function reports.text(result)
  local lines = { ("from %s to %s"):format(result.old, result.new) }
  for _, sheet in ipairs(tables.of(result)) do
    lines[#lines + 1] = "\n" .. sheet.summary
    if sheet.rows[1] then add_aligned(sheet, lines) end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param text string
---@return string
local function code(text)
  if text == "" then return "" end
  return markup.markdown(#text > LONGEST_CELL and text:sub(1, LONGEST_CELL) .. "..." or text)
end

---@param sheet yomp.DiffTable
---@param row table
---@return string
local function markdown_row(sheet, row)
  local cells = {}
  for column, cell in ipairs(row) do
    cells[column] = not sheet.own[column] and code(cell)
      or row.alarming and cell ~= "" and ("**%s**"):format(cell)
      or cell
  end
  for line in (row.note or ""):gmatch "[^\n]+" do
    cells[#cells] = (cells[#cells] == "" and "" or cells[#cells] .. "<br>") .. code(line)
  end
  return "| " .. table.concat(cells, " | ") .. " |"
end

---@param result yomp.Diff
---@return string
function reports.markdown(result)
  local lines = { ("## Feel, from %s to %s"):format(code(result.old), code(result.new)) }
  for index, problem in ipairs(result.problems) do
    if index <= MOST_ROWS then lines[#lines + 1] = "\n**Not compared:** " .. code(problem) end
  end
  for _, sheet in ipairs(tables.of(result)) do
    lines[#lines + 1] = "\n### " .. sheet.summary
    if sheet.rows[1] then
      lines[#lines + 1] = "\n| " .. table.concat(sheet.columns, " | ") .. " |"
      lines[#lines + 1] = ("|---"):rep(#sheet.columns) .. "|"
    end
    for index = 1, math.min(#sheet.rows, MOST_ROWS) do
      lines[#lines + 1] = markdown_row(sheet, sheet.rows[index])
    end
    if #sheet.rows > MOST_ROWS then lines[#lines + 1] = ("\nAnd %d more."):format(#sheet.rows - MOST_ROWS) end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param changes? table[]
---@return table[]?
local function without_trails(changes)
  if not changes then return nil end
  local copies = {}
  for index, change in ipairs(changes) do
    copies[index] = {}
    for _, key in ipairs(keys_of(change)) do
      if key ~= "trails" then copies[index][key] = change[key] end
    end
  end
  return copies
end

---@param value? number
---@return number|string
local function figure_of(value)
  -- Infinity is written as null.
  return value == math.huge and "endless" or value and tonumber(("%.6g"):format(value)) or math.huge
end

---@param result yomp.Diff
---@return string
function reports.json(result)
  local figures = {}
  for index, change in ipairs(result.figures or {}) do
    figures[index] = {
      character = change.character,
      weapon = change.weapon,
      figure = change.figure,
      unit = change.unit,
      old = figure_of(change.old),
      new = figure_of(change.new),
    }
  end
  return json.encode {
    old = result.old,
    new = result.new,
    fields = result.fields,
    figures = result.figures and figures,
    scenarios = without_trails(result.scenarios),
    routes = without_trails(result.routes),
    compared = next(result.compared) and result.compared or nil,
    problems = result.problems,
  } .. "\n"
end

return reports
