-- A smooth surface through a row of cross-sections. Normals come from the surface and not from its triangles,
-- so that few of those shade well.
local maths = require "mannequin.maths"

---A section is `{ place along the axis, low, high, low, high }`: its bounds on the other two axes, in the
---order x, y, z. Together they are the shape's outline from two sides. One of no size ends a dome.
---@class mannequin.Section
---@field [integer] number
---@field square number? 0 is an ellipse, 1 a box with round corners. The shape's if not given.
---@field slant number[]? How far along the axis its high edge is moved, for each of the other axes.
---@field dips number[]? How far the middle of an upright shape's front is lowered, and that of its back.

---@alias mannequin.Skin fun(position: mannequin.Vector): mannequin.Weight[]

---@class mannequin.Shape
---@field [integer] mannequin.Section In rising order along the axis.
---@field axis "x"|"y"|"z"
---@field sides integer
---@field paint mannequin.Paint
---@field square number?
---@field skin mannequin.Skin?
---@field floor number? It is cut off flat at this height.

---@class mannequin.Loft
---@field shape mannequin.Shape
---@field knots number[][] The sections as plain numbers, with one more beyond each end.
local Loft = {}
Loft.__index = Loft

---Of each axis: itself, then the two that cross it.
local AXES = { x = { 1, 2, 3 }, y = { 2, 1, 3 }, z = { 3, 1, 2 } }
---The fields of a knot.
local ALONG, CENTRE_U, CENTRE_V, RADIUS_U, RADIUS_V, SQUARE = 1, 2, 3, 4, 5, 6
local SLANT_U, SLANT_V, FRONT_DIP, BACK_DIP = 7, 8, 9, 10
---The steps over which slopes are taken: in sections, and in degrees.
local SECTION_STEP, ANGLE_STEP = 0.01, 2
local BISECTIONS = 30

---@param section mannequin.Section
---@param square number
---@return number[]
local function knot_of(section, square)
  local along, low_u, high_u, low_v, high_v = unpack(section)
  local slant, dips = section.slant or { 0, 0 }, section.dips or { 0, 0 }
  return {
    along, (low_u + high_u) / 2, (low_v + high_v) / 2, (high_u - low_u) / 2, (high_v - low_v) / 2,
    section.square or square, slant[1], slant[2], dips[1], dips[2],
  }
end

---An open end goes straight on. A dome goes through its pole and down the far side, which leaves no point.
---@param last number[]
---@param before number[]
---@return number[]
local function knot_beyond(last, before)
  local knot = {}
  for field = ALONG, BACK_DIP do knot[field] = 2 * last[field] - before[field] end
  if last[RADIUS_U] == 0 then knot[ALONG], knot[SQUARE] = before[ALONG], before[SQUARE] end
  return knot
end

---A Catmull-Rom spline through the sections.
---@param place number 1 at the first section, 2 at the second.
---@return number[]
function Loft:knot_at(place)
  local index = maths.clamp(math.floor(place), 1, #self.shape - 1)
  local t, knot = place - index, {}
  local before, from, to, after = unpack(self.knots, index - 1, index + 2)
  for field = ALONG, BACK_DIP do
    local a, b, c, d = before[field], from[field], to[field], after[field]
    knot[field] = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
  end
  return knot
end

---@param place number
---@param angle number Degrees from the first cross axis toward the second.
---@return mannequin.Vector
function Loft:point(place, angle)
  local knot, axes = self:knot_at(place), AXES[self.shape.axis]
  local u, v = maths.cos(angle), maths.sin(angle)
  local swell = maths.mix(1, 1 / math.sqrt(math.sqrt(u * u * u * u + v * v * v * v)), knot[SQUARE])
  local middle = v * v * v * v
  local dip = knot[v < 0 and FRONT_DIP or BACK_DIP] * (middle + middle * middle * middle) / 2
  local point = { 0, 0, 0 }
  point[axes[1]] = knot[ALONG] + knot[SLANT_U] * u + knot[SLANT_V] * v - dip
  point[axes[2]] = knot[CENTRE_U] + knot[RADIUS_U] * u * swell
  point[axes[3]] = knot[CENTRE_V] + knot[RADIUS_V] * v * swell
  return point
end

---@param place number
---@param angle number
---@param lift number Metres above the surface.
---@return mannequin.Vertex
function Loft:vertex(place, angle, lift)
  local inside = maths.clamp(place, 1 + SECTION_STEP, #self.shape - SECTION_STEP)
  local function slope(places, degrees)
    return maths.subtract(self:point(inside + places, angle + degrees),
      self:point(inside - places, angle - degrees))
  end
  local normal = maths.normalize(maths.cross(slope(0, ANGLE_STEP), slope(SECTION_STEP, 0)))
  -- X, Z, Y is the one order of the three that is left-handed.
  if self.shape.axis == "y" then normal = maths.scale(normal, -1) end
  local point = self:point(place, angle)
  point[2] = math.max(point[2], self.shape.floor or -math.huge)
  return {
    position = maths.add_scaled(point, normal, lift),
    normal = normal,
    weights = self.shape.skin and self.shape.skin(point),
  }
end

---@param along number A coordinate on the axis.
---@return number place
function Loft:place_of(along)
  local low, high = 1.0, #self.shape + 0.0
  for _ = 1, BISECTIONS do
    local middle = (low + high) / 2
    if self:knot_at(middle)[ALONG] < along then low = middle else high = middle end
  end
  return low
end

---Adds the surface to a mesh, with a ring of vertices at each section.
---@param mesh mannequin.Mesh
---@param shape mannequin.Shape
---@return mannequin.Loft
function Loft.add(mesh, shape)
  local knots, rows = {}, {}
  for index, section in ipairs(shape) do knots[index] = knot_of(section, shape.square or 0) end
  knots[0], knots[#shape + 1] = knot_beyond(knots[1], knots[2]), knot_beyond(knots[#shape], knots[#shape - 1])
  local loft = setmetatable({ shape = shape, knots = knots }, Loft)
  for place = 1, #shape do
    local ring = {}
    for side = 1, shape.sides do ring[side] = loft:vertex(place, 90 + 360 * (side - 1) / shape.sides, 0) end
    ring[#ring + 1] = ring[1]
    rows[place] = ring
  end
  mesh:grid(shape.paint, rows)
  return loft
end

---@class mannequin.Panel
---@field [integer] number[] Its rows: `{ place along the axis, from degrees, to degrees }`.
---@field paint mannequin.Paint
---@field columns integer
---@field lift number Metres. Enough to clear the flat triangles under it.

---Lays a thin panel on the surface.
---@param mesh mannequin.Mesh
---@param panel mannequin.Panel
function Loft:add_panel(mesh, panel)
  local rows = {}
  for index, row in ipairs(panel) do
    local place = self:place_of(row[1])
    rows[index] = {}
    for column = 0, panel.columns do
      local angle = maths.mix(row[2], row[3], column / panel.columns)
      rows[index][column + 1] = self:vertex(place, angle, panel.lift)
    end
  end
  mesh:grid(panel.paint, rows)
end

---Gives a shape the sections of a ball.
---@param centre mannequin.Vector
---@param radius number
---@param shape mannequin.Shape With no sections.
---@return mannequin.Shape
function Loft.ball(centre, radius, shape)
  local along, u, v = unpack(AXES[shape.axis])
  local bands = shape.sides / 2
  for band = 0, bands do
    local reach = band % bands == 0 and 0 or radius * maths.sin(180 * band / bands)
    shape[band + 1] = {
      centre[along] - radius * maths.cos(180 * band / bands),
      centre[u] - reach, centre[u] + reach, centre[v] - reach, centre[v] + reach,
    }
  end
  return shape
end

return Loft
