-- Draws measurements as SVG: gaining speed, losing it, and the jump's arc.

local markup = require "yomp.markup"

local plot = {}

local PANELS = {
  { curve = "start", title = "Starting", across = "seconds", up = "m/s", holds = true },
  { curve = "stop", title = "Letting go", across = "seconds", up = "m/s" },
  { curve = "jump", title = "Jumping at a jog", across = "metres", up = "m" },
}

-- In pixels. A panel is its axes and the margin to their left.
local WIDTH, PANEL, MARGIN, TOP, AXES_WIDTH, AXES_HEIGHT = 900, 292, 50, 62, 242, 200
local LEGEND_TOP, LEGEND_LINE, LEGEND_KEY, LETTER = 326, 22, 30, 7.5

-- Mid tones, which stand out on either card. Once they run out, dashes tell the lines apart.
local COLOURS = { "#2f7ed8", "#e8772e", "#22a06b", "#d6455d", "#9566d6", "#c29a06", "#17a5b8", "#868e99" }
local DASHES = { "none", "7 4", "1 4" }

-- It brings its own card, so that it is legible whether or not the page follows the reader's theme.
local HEAD = [[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" role="img"
  font-family="system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif" font-size="12">
<title>Speed against time, and the arc of a jump</title>
<style>
  .card { fill: #ffffff; stroke: #d5dae0 } .grid { stroke: #e6e9ed } .axis { stroke: #9aa3ad }
  text { fill: #57606a } .strong { fill: #1f2328; font-size: 13px }
  .line { fill: none; stroke-width: 2.2; stroke-linejoin: round; stroke-linecap: round }
  @media (prefers-color-scheme: dark) {
    .card { fill: #14181e; stroke: #343b44 } .grid { stroke: #262c34 } .axis { stroke: #616b77 }
    text { fill: #9da7b3 } .strong { fill: #e6edf3 }
  }
</style>
<rect class="card" x="0.5" y="0.5" width="%d" height="%d" rx="8"/>
]]

---@alias yomp.Series { label: string, curves: table<string, yomp.Curve?> }
---@alias yomp.Pen fun(format: string, ...: any)

---@param largest number
---@return number step A round one.
---@return integer steps That reach past `largest`; six at most.
local function divide(largest)
  largest = largest > 1e-4 and largest * 1.04 or 1
  local power = 10 ^ math.floor(math.log10(largest / 6))
  local step = 10 * power
  for _, round in ipairs { 5, 2, 1 } do
    if 6 * round * power >= largest then step = round * power end
  end
  return step, math.ceil(largest / step)
end

---@param index integer
---@return string
local function stroke(index)
  local colour = COLOURS[(index - 1) % #COLOURS + 1]
  local dashes = DASHES[math.floor((index - 1) / #COLOURS) % #DASHES + 1]
  return ('class="line" stroke="%s" stroke-dasharray="%s"'):format(colour, dashes)
end

---Leaves out the points that are within a pixel of the one before.
---@param curve yomp.Curve
---@param x_scale number
---@param y_scale number
---@return string
local function path_of(curve, x_scale, y_scale)
  local points, last_x, last_y = {}, math.huge, math.huge
  for index, point in ipairs(curve) do
    local x, y = point[1] * x_scale, AXES_HEIGHT - math.max(point[2], 0) * y_scale
    if index == #curve or math.abs(x - last_x) + math.abs(y - last_y) >= 1 then
      points[#points + 1], last_x, last_y = ("%.1f %.1f"):format(x, y), x, y
    end
  end
  return "M" .. table.concat(points, " ")
end

---@param write yomp.Pen
---@param panel table
---@param all yomp.Series[]
local function draw_panel(write, panel, all)
  local widest, highest = 0, 0
  for _, series in ipairs(all) do
    for _, point in ipairs(series.curves[panel.curve] or {}) do
      widest, highest = math.max(widest, point[1]), math.max(highest, point[2])
    end
  end
  local x_step, columns = divide(widest)
  local y_step, rows = divide(highest)
  write('<text class="strong" x="-28" y="-36" font-weight="600">%s</text>', panel.title)
  write('<text x="-8" y="-14" text-anchor="end">%s</text>', panel.up)
  write('<text x="%g" y="%d" text-anchor="middle">%s</text>', AXES_WIDTH / 2, AXES_HEIGHT + 36, panel.across)
  for row = 0, rows do
    local y = AXES_HEIGHT * (1 - row / rows)
    write('<path class="%s" d="M0 %.1fH%d"/>', row == 0 and "axis" or "grid", y, AXES_WIDTH)
    write('<text x="-8" y="%.1f" text-anchor="end">%g</text>', y + 4, row * y_step)
  end
  for column = 0, columns do
    local x = AXES_WIDTH * column / columns
    write('<path class="axis" d="M%.1f %dv4"/>', x, AXES_HEIGHT)
    write('<text x="%.1f" y="%d" text-anchor="middle">%g</text>', x, AXES_HEIGHT + 18, column * x_step)
  end
  for index, series in ipairs(all) do
    local curve = series.curves[panel.curve]
    if curve then
      local path = path_of(curve, AXES_WIDTH / (x_step * columns), AXES_HEIGHT / (y_step * rows))
      write('<path %s d="%s%s"/>', stroke(index), path, panel.holds and "H" .. AXES_WIDTH or "")
    end
  end
end

---@param write yomp.Pen
---@param all yomp.Series[]
---@return integer bottom
local function draw_legend(write, all)
  local x, y = MARGIN, LEGEND_TOP
  for index, series in ipairs(all) do
    local width = LEGEND_KEY + LETTER * #series.label
    if x > MARGIN and x + width > WIDTH - MARGIN / 2 then
      x, y = MARGIN, y + LEGEND_LINE
    end
    write('<path %s d="M%d %dh%d"/>', stroke(index), x, y - 4, LEGEND_KEY - 8)
    local label = markup.xml((series.label:gsub("%c", " ")))
    write('<text class="strong" x="%d" y="%d">%s</text>', x + LEGEND_KEY, y, label)
    x = x + math.ceil(width) + 18
  end
  return y + 18
end

---@param all yomp.Series[]
---@return string
function plot.svg(all)
  local lines = {}
  local function write(format, ...) lines[#lines + 1] = format:format(...) end
  for index, panel in ipairs(PANELS) do
    write('<g transform="translate(%d %d)">', MARGIN + (index - 1) * PANEL, TOP)
    draw_panel(write, panel, all)
    write "</g>"
  end
  local height = draw_legend(write, all)
  local head = HEAD:format(WIDTH, height, WIDTH, height, WIDTH - 1, height - 1)
  return head .. table.concat(lines, "\n") .. "\n</svg>\n"
end

return plot
