-- The benchmark's findings as text, JSON and a plot.

local json = require "yomp.json"
local xml = require("yomp.markup").xml

local reports = {}

---@param found yomp.BenchTable
---@return string
function reports.text(found)
  local lines = {}
  for index, column in ipairs(found.columns) do
    local cells, width = { column[2] }, #column[2]
    for number, row in ipairs(found.rows) do
      local value = row[column[1]]
      cells[number + 1] = value and column[3]:format(value) or "-"
      width = math.max(width, #cells[number + 1])
    end
    for number, cell in ipairs(cells) do
      local padding = (" "):rep(width - #cell)
      lines[number] = (lines[number] or "") .. "  " .. (index == 1 and cell .. padding or padding .. cell)
    end
  end
  return ("%s\n%s\n\n"):format(found.title, table.concat(lines, "\n"))
end

---@param targets yomp.BenchTarget[]
---@return string
function reports.targets(targets)
  local rows = {}
  for index, target in ipairs(targets) do
    local wanted = ("%s %g"):format(target.least and "at least" or "at most", target.least or target.most)
    rows[index] =
      { name = target.name, value = target.value, wanted = wanted, met = target.met and "met" or "MISSED" }
  end
  local columns = {
    { "name", "", "%s" },
    { "value", "measured", "%.4g" },
    { "wanted", "target", "%s" },
    { "met", "", "%s" },
  }
  return reports.text { key = "targets", title = "Targets", columns = columns, rows = rows }
end

---@param session yomp.BenchSession
---@return string
function reports.json(session)
  local whole = { runs = session.runs, count = session.count, ticks = session.ticks, peer = session.peer }
  whole.workloads, whole.targets = {}, session.targets
  for index, found in ipairs(session.tables) do
    whole.workloads[index] = { name = found.key, title = found.title, rows = found.rows }
  end
  return json.encode(whole) .. "\n"
end

local WIDTH, LEFT, RIGHT, ROW = 760, 210, 60, 18
local FIRST_POWER, LAST_POWER = -3, 2
local COLOURS = { running = "#1f6fb5", idle = "#8fb8de", fighting = "#d9822b" }

---@param microseconds number
---@return number
local function across(microseconds)
  local share = (math.log10(microseconds) - FIRST_POWER) / (LAST_POWER - FIRST_POWER)
  return LEFT + math.min(math.max(share, 0), 1) * (WIDTH - LEFT - RIGHT)
end

---A dot for each crowd, on a scale of powers of ten.
---@param tables yomp.BenchTable[]
---@return string
function reports.svg(tables)
  local marks, y = {}, ROW
  local function add(form, ...) marks[#marks + 1] = form:format(...) end
  for _, found in ipairs(tables) do
    if found.rows[1].tick_ms then
      y = y + 1.5 * ROW
      add('<text x="10" y="%g" font-weight="bold">%s</text>', y, xml(found.title))
      for _, row in ipairs(found.rows) do
        local x = across(row.each_us)
        y = y + ROW
        add('<text x="%d" y="%g" text-anchor="end">%s</text>', LEFT - 10, y, xml(row.label))
        add('<circle cx="%.1f" cy="%g" r="5" fill="%s"/>', x, y - 4, COLOURS[row.label] or "#666")
        add('<text x="%.1f" y="%g">%.3g</text>', x + 9, y, row.each_us)
      end
    end
  end
  for power = FIRST_POWER, LAST_POWER do
    table.insert(
      marks,
      1,
      ('<path d="M%.1f %dV%g" stroke="#e4e4e4"/>'):format(across(10 ^ power), ROW + 6, y + 8)
    )
    add('<text x="%.1f" y="%g" text-anchor="middle">%g</text>', across(10 ^ power), y + 24, 10 ^ power)
  end
  add('<text x="%d" y="%d">microseconds for each character-tick</text>', LEFT, ROW)
  local opening =
    '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%g" style="font:12px sans-serif">\n'
  return opening:format(WIDTH, y + 2 * ROW)
    .. '<rect width="100%" height="100%" fill="#fff"/>\n'
    .. table.concat(marks, "\n")
    .. "\n</svg>\n"
end

return reports
