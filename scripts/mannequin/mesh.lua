-- A mesh in the making: triangles, sorted by their paint.
local maths = require "mannequin.maths"

---@alias mannequin.Paint "shell"|"joint"|"accent"|"steel"|"polymer"|"wood"

---@class mannequin.Weight
---@field joint string
---@field share number

---@class mannequin.Vertex
---@field position mannequin.Vector
---@field normal mannequin.Vector
---@field weights mannequin.Weight[]? At most four.

---@class mannequin.Part
---@field paint mannequin.Paint
---@field vertices mannequin.Vertex[]
---@field indices integer[] From 0.
---@field index_of table<mannequin.Vertex, integer>

---@class mannequin.Mesh
---@field name string
---@field parts mannequin.Part[]
local Mesh = {}
Mesh.__index = Mesh

---Square metres. What is smaller has two corners at the pole of a dome.
local SMALLEST_AREA = 1e-10

---@param name string
---@return mannequin.Mesh
function Mesh.new(name) return setmetatable({ name = name, parts = {} }, Mesh) end

---@param paint mannequin.Paint
---@return mannequin.Part
function Mesh:part(paint)
  for _, part in ipairs(self.parts) do
    if part.paint == paint then return part end
  end
  table.insert(self.parts, { paint = paint, vertices = {}, indices = {}, index_of = {} })
  return self.parts[#self.parts]
end

---The corners may come in either order: it faces the way that their normals do.
---@param paint mannequin.Paint
---@param a mannequin.Vertex
---@param b mannequin.Vertex
---@param c mannequin.Vertex
function Mesh:triangle(paint, a, b, c)
  local facing = maths.cross(maths.subtract(b.position, a.position), maths.subtract(c.position, a.position))
  if maths.length(facing) / 2 < SMALLEST_AREA then return end
  if maths.dot(facing, maths.add(a.normal, maths.add(b.normal, c.normal))) < 0 then b, c = c, b end
  local part = self:part(paint)
  for _, vertex in ipairs { a, b, c } do
    if not part.index_of[vertex] then
      part.index_of[vertex] = #part.vertices
      table.insert(part.vertices, vertex)
    end
    table.insert(part.indices, part.index_of[vertex])
  end
end

---Joins each row to the next. The diagonals turn at the middle column, so that a symmetric shape stays so.
---@param paint mannequin.Paint
---@param rows mannequin.Vertex[][] All of one length.
function Mesh:grid(paint, rows)
  for row = 1, #rows - 1 do
    local near, far = rows[row], rows[row + 1]
    for column = 1, #near - 1 do
      local this, other = column, column + 1
      if 2 * column > #near then this, other = other, this end
      self:triangle(paint, near[this], near[other], far[other])
      self:triangle(paint, near[this], far[other], far[this])
    end
  end
end

---@param vertex mannequin.Vertex
---@return mannequin.Vertex
local function reflected(vertex)
  local position, normal, weights = vertex.position, vertex.normal, {}
  for index, weight in ipairs(vertex.weights) do
    weights[index] = { joint = weight.joint:gsub("_r$", "_l"), share = weight.share }
  end
  return {
    position = { -position[1], position[2], position[3] },
    normal = { -normal[1], normal[2], normal[3] },
    weights = weights,
  }
end

---Adds a skinned mesh of the right side, and its reflection as the left.
---@param right mannequin.Mesh
function Mesh:add_both_sides(right)
  for _, part in ipairs(right.parts) do
    local left = {}
    for index, vertex in ipairs(part.vertices) do left[index] = reflected(vertex) end
    for _, side in ipairs { part.vertices, left } do
      for first = 1, #part.indices, 3 do
        local a, b, c = unpack(part.indices, first, first + 2)
        self:triangle(part.paint, side[a + 1], side[b + 1], side[c + 1])
      end
    end
  end
end

return Mesh
