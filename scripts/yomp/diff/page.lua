-- A comparison as one page of HTML, which loads nothing and runs no script.

local chart = require "yomp.diff.chart"
local tables = require "yomp.diff.tables"
local xml = require("yomp.markup").xml

---Sets of charts in one part that are open at first, and that are drawn at all.
local OPEN_CHARTS, MOST_CHARTS = 4, 100

local HEAD = [[
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  :root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --faint: #59636e; --rule: #e1e5ea;
    --old: #8fb8e8; --new: #d9500f; --alarm: #c0262d }
  @media (prefers-color-scheme: dark) {
    :root { --paper: #14181e; --ink: #e6edf3; --faint: #9da7b3; --rule: #2b323b;
      --old: #3f6fa8; --new: #ffa057; --alarm: #ff7b72 }
  }
  body { max-width: 1120px; margin: 0 auto; padding: 24px 16px; background: var(--paper); color: var(--ink);
    font: 14px/1.45 system-ui, "Segoe UI", Helvetica, Arial, "DejaVu Sans", sans-serif }
  h1 { font-size: 22px; overflow-wrap: anywhere } h2 { font-size: 17px; margin: 32px 0 8px }
  nav { display: flex; flex-wrap: wrap; gap: 8px }
  nav a { padding: 6px 12px; border: 1px solid var(--rule); border-radius: 6px; color: inherit;
    text-decoration: none }
  .sheet { overflow-x: auto } table { width: 100%; border-collapse: collapse }
  th, td { padding: 5px 16px 5px 0; text-align: left; vertical-align: top }
  th, small, .legend { color: var(--faint); font-weight: 400 } small { display: block; white-space: pre-line }
  td { border-top: 1px solid var(--rule); font-variant-numeric: tabular-nums } td.own { white-space: nowrap }
  .alarming .own, .problem { color: var(--alarm); font-weight: 600 }
  summary { margin-top: 10px; font-weight: 600; cursor: pointer; overflow-wrap: anywhere }
  .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 8px }
  svg text { fill: var(--faint); font-size: 11px } svg .title { fill: var(--ink); font-size: 12px }
  .grid { stroke: var(--rule) } .legend svg { width: 28px; height: 10px }
  .old, .new { fill: none; stroke-linejoin: round; stroke-linecap: round }
  .old { stroke: var(--old); stroke-width: 5 } .new { stroke: var(--new); stroke-width: 1.8 }
</style>
]]

local KEY = '<svg viewBox="0 0 28 10" aria-hidden="true"><path class="%s" d="M3 5h22"/></svg> %s'

local TRAIL_PANELS = {
  { curve = "above", title = "Path from above (m)", across = "X, with forward up", to_scale = true },
  { curve = "side", title = "Height (m)", across = "metres covered" },
  { curve = "speed", title = "Speed (m/s)", across = "seconds", from_zero = true },
}

local MEASURE_PANELS = {
  { curve = "start", title = "Starting a jog (m/s)", across = "seconds", from_zero = true, holds = true },
  { curve = "stop", title = "Letting go (m/s)", across = "seconds", from_zero = true, holds = true },
  { curve = "jump", title = "Jumping at a jog (m)", across = "metres" },
  { curve = "sprint", title = "Starting a sprint (m/s)", across = "seconds", from_zero = true, holds = true },
  { curve = "sprint_jump", title = "Jumping at a sprint (m)", across = "metres" },
}

---@param sheet yomp.DiffTable
---@param lines string[]
local function add_table(sheet, lines)
  lines[#lines + 1] = '<div class="sheet"><table><tr><th>' .. table.concat(sheet.columns, "<th>")
  for _, row in ipairs(sheet.rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local note = column == 1 and row.note and ("<small>%s</small>"):format(xml(row.note)) or ""
      cells[column] = (sheet.own[column] and '<td class="own">' or "<td>") .. xml(cell) .. note
    end
    lines[#lines + 1] = (row.alarming and '<tr class="alarming">' or "<tr>") .. table.concat(cells)
  end
  lines[#lines + 1] = "</table></div>"
end

---@param result yomp.Diff
---@param part string
---@return { caption: string, panels: table[], old: table, new: table }[]
local function overlays_of(result, part)
  local overlays = {}
  for index, pair in ipairs(part == "figures" and result.curves or {}) do
    local caption = ("%s, %s"):format(pair.character, pair.weapon)
    overlays[index] = { caption = caption, panels = MEASURE_PANELS, old = pair.old, new = pair.new }
  end
  for _, change in ipairs(result[part]) do
    local caption = change.map and ("%s in %s, with the same inputs"):format(change.name, change.map)
    local trails = change.trails
    overlays[#overlays + 1] = trails
      and { caption = caption or change.name, panels = TRAIL_PANELS, old = trails.old, new = trails.new }
  end
  return overlays
end

---@param overlays table[]
---@param lines string[]
local function add_charts(overlays, lines)
  for index = 1, math.min(#overlays, MOST_CHARTS) do
    local overlay, open = overlays[index], index <= OPEN_CHARTS and " open" or ""
    lines[#lines + 1] = ("<details%s><summary>%s</summary>"):format(open, xml(overlay.caption))
    lines[#lines + 1] = '<div class="charts">'
    for _, panel in ipairs(overlay.panels) do
      lines[#lines + 1] = chart(panel, overlay.old[panel.curve], overlay.new[panel.curve])
    end
    lines[#lines + 1] = "</div></details>"
  end
  if #overlays > MOST_CHARTS then table.insert(lines, ("<p>Only %d are drawn.</p>"):format(MOST_CHARTS)) end
end

---@param result yomp.Diff
---@return string
return function(result)
  local old, new, sheets = xml(result.old), xml(result.new), tables.of(result)
  local title = ("Feel, from %s to %s"):format(old, new)
  local legend = ('<p class="legend">%s %s</p>'):format(KEY:format("old", old), KEY:format("new", new))
  local lines = { HEAD .. ("<title>%s</title>\n<h1>%s</h1>\n<nav>"):format(title, title) }
  for _, sheet in ipairs(sheets) do
    lines[#lines + 1] = ('<a href="#%s">%s</a>'):format(sheet.part, sheet.summary)
  end
  lines[#lines + 1] = "</nav>"
  for _, problem in ipairs(result.problems) do
    lines[#lines + 1] = ('<p class="problem">Not compared: %s</p>'):format(xml(problem))
  end
  for _, sheet in ipairs(sheets) do
    lines[#lines + 1] = ('<h2 id="%s">%s</h2>'):format(sheet.part, sheet.title)
    local overlays = overlays_of(result, sheet.part)
    if sheet.rows[1] then add_table(sheet, lines) end
    if not sheet.rows[1] then lines[#lines + 1] = ("<p>%s.</p>"):format(sheet.summary) end
    if overlays[1] then lines[#lines + 1] = legend end
    add_charts(overlays, lines)
  end
  return table.concat(lines, "\n") .. "\n</html>\n"
end
