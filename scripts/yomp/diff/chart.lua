-- An old curve and a new one on the same axes, as SVG for the page, which holds its styles.

-- In the picture's own units.
local WIDTH, HEIGHT, LEFT, TOP, AXES_WIDTH, AXES_HEIGHT = 340, 226, 44, 28, 284, 160
local MOST_STEPS = 5
---The least that an axis spans, so that a flat curve's rounding is not drawn as hills.
local LEAST_SPAN = 0.1
local PADDING = 0.04

---@class yomp.Panel
---@field title string
---@field across string
---@field to_scale? boolean A metre is as long on both axes.
---@field from_zero? boolean
---@field holds? boolean A curve keeps its last value for ever.

---@alias yomp.Range { low: number, high: number }

---@param curves yomp.Curve[]
---@param axis 1|2
---@param from_zero boolean
---@return yomp.Range
local function range_of(curves, axis, from_zero)
  local low, high = from_zero and 0 or math.huge, -math.huge
  for _, curve in ipairs(curves) do
    for _, point in ipairs(curve) do
      low, high = math.min(low, point[axis]), math.max(high, point[axis])
    end
  end
  local span = math.max(high - low, LEAST_SPAN)
  return { low = low - span * PADDING, high = low + span * (1 + PADDING) }
end

---@param range yomp.Range
---@param span number
local function widen(range, span)
  local middle = (range.low + range.high) / 2
  range.low, range.high = middle - span / 2, middle + span / 2
end

---@param range yomp.Range
---@return number[] marks Round numbers within it.
local function marks_of(range)
  local least = (range.high - range.low) / MOST_STEPS
  local power, marks = 10 ^ math.floor(math.log10(least)), {}
  local step = power * (least <= 2 * power and 2 or least <= 5 * power and 5 or 10)
  for count = math.ceil(range.low / step), math.floor(range.high / step) do
    marks[#marks + 1] = count == 0 and 0 or count * step
  end
  return marks
end

---@param panel yomp.Panel
---@param old? yomp.Curve
---@param new? yomp.Curve
---@return string svg Empty if there is nothing to draw.
return function(panel, old, new)
  local curves = { old or {}, new or {} }
  if not (curves[1][1] or curves[2][1]) then return "" end
  local across, up = range_of(curves, 1, not panel.to_scale), range_of(curves, 2, panel.from_zero == true)
  if panel.to_scale then
    local unit = math.max((across.high - across.low) / AXES_WIDTH, (up.high - up.low) / AXES_HEIGHT)
    widen(across, unit * AXES_WIDTH)
    widen(up, unit * AXES_HEIGHT)
  end
  local function x_of(value) return LEFT + AXES_WIDTH * (value - across.low) / (across.high - across.low) end
  local function y_of(value) return TOP + AXES_HEIGHT * (up.high - value) / (up.high - up.low) end
  local parts = {}
  local function write(format, ...) parts[#parts + 1] = format:format(...) end
  write('<svg viewBox="0 0 %d %d" role="img" aria-label="%s">', WIDTH, HEIGHT, panel.title)
  write('<text class="title" x="%d" y="%d">%s</text>', LEFT, TOP - 12, panel.title)
  write('<text x="%g" y="%d" text-anchor="middle">%s</text>', LEFT + AXES_WIDTH / 2, HEIGHT - 5, panel.across)
  for _, mark in ipairs(marks_of(up)) do
    write('<path class="grid" d="M%d %.1fh%d"/>', LEFT, y_of(mark), AXES_WIDTH)
    write('<text x="%d" y="%.1f" text-anchor="end">%g</text>', LEFT - 6, y_of(mark) + 4, mark)
  end
  for _, mark in ipairs(marks_of(across)) do
    write('<path class="grid" d="M%.1f %dv%d"/>', x_of(mark), TOP, AXES_HEIGHT)
    write('<text x="%.1f" y="%d" text-anchor="middle">%g</text>', x_of(mark), TOP + AXES_HEIGHT + 16, mark)
  end
  for index, class in ipairs { "old", "new" } do
    local points, x, y = {}, math.huge, math.huge
    for place, point in ipairs(curves[index]) do
      local next_x, next_y = x_of(point[1]), y_of(point[2])
      if place == #curves[index] or math.abs(next_x - x) + math.abs(next_y - y) >= 1 then
        points[#points + 1], x, y = ("%.1f %.1f"):format(next_x, next_y), next_x, next_y
      end
    end
    if points[1] and panel.holds then
      write('<path class="%s" d="M%sH%d"/>', class, table.concat(points, " "), LEFT + AXES_WIDTH)
    elseif points[1] then
      write('<path class="%s" d="M%s"/>', class, table.concat(points, " "))
      write('<circle class="%s" cx="%.1f" cy="%.1f" r="2.5"/>', class, x, y)
    end
  end
  return table.concat(parts) .. "</svg>"
end
