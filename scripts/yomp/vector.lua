-- The vectors that the engine hands out: plain values, which no later tick changes.

---@class yomp.Vector
---@field x number
---@field y number
---@field z number
---@operator add(yomp.Point): yomp.Vector
---@operator sub(yomp.Point): yomp.Vector
---@operator mul(number): yomp.Vector
---@operator div(number): yomp.Vector
---@operator unm: yomp.Vector
local Vector = {}
Vector.__index = Vector
-- The engine finds it there.
debug.getregistry()["yomp.Vector"] = Vector

---`{ 1, 2, 3 }` or `{ x = 1, y = 2, z = 3 }`.
---@alias yomp.Point yomp.Vector|number[]|{ x: number, y: number, z: number }

---@param x number|yomp.Point
---@param y? number
---@param z? number
---@return yomp.Vector
local function vector(x, y, z)
  if type(x) == "table" then
    local from = x --[[@as table]]
    x, y, z = from.x or from[1], from.y or from[2], from.z or from[3]
  end
  if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
    error("a vector needs three numbers", 2)
  end
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector.__add(a, b)
  a, b = vector(a), vector(b)
  return vector(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vector.__sub(a, b)
  a, b = vector(a), vector(b)
  return vector(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vector.__mul(a, b)
  if type(a) == "number" then
    a, b = b, a
  end
  return vector(a.x * b, a.y * b, a.z * b)
end

function Vector.__div(a, b) return vector(a.x / b, a.y / b, a.z / b) end
function Vector.__unm(a) return vector(0 - a.x, 0 - a.y, 0 - a.z) end
function Vector.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function Vector.__concat(a, b) return tostring(a) .. tostring(b) end
function Vector.__tostring(a) return ("(%.6g, %.6g, %.6g)"):format(a.x, a.y, a.z) end

---@param other yomp.Point
---@return number
function Vector:dot(other)
  local b = vector(other)
  return self.x * b.x + self.y * b.y + self.z * b.z
end

---@param other yomp.Point
---@return yomp.Vector
function Vector:cross(other)
  local b = vector(other)
  return vector(self.y * b.z - self.z * b.y, self.z * b.x - self.x * b.z, self.x * b.y - self.y * b.x)
end

---@return number
function Vector:length() return math.sqrt(self:dot(self)) end

---Of length 1, or zero if this is.
---@return yomp.Vector
function Vector:unit()
  local length = self:length()
  return length > 0 and self / length or self
end

return vector
