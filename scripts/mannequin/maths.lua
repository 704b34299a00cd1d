-- Trigonometry, vectors and rotations from + - * / and sqrt alone, which give the same bits on every machine.
-- Angles are in degrees. A vector is { x, y, z } and a rotation is the quaternion { x, y, z, w }.
local maths = {}

---@alias mannequin.Vector number[]
---@alias mannequin.Rotation number[]

local sqrt, floor = math.sqrt, math.floor
local RADIANS = 3.141592653589793 / 180
local TERMS = 10 -- of each series: enough for a double over the reduced range

---@param degrees number
---@return number
function maths.sin(degrees)
  local angle = degrees - 360 * floor((degrees + 90) / 360)
  local x = (angle > 90 and 180 - angle or angle) * RADIANS
  local sum = 1
  for n = TERMS, 1, -1 do sum = 1 - sum * x * x / (2 * n * (2 * n + 1)) end
  return x * sum
end

---@param degrees number
---@return number
function maths.cos(degrees) return maths.sin(degrees + 90) end

---@param y number
---@param x number
---@return number degrees From -180 to 180.
function maths.atan2(y, x)
  if y == 0 then return x < 0 and 180 or 0 end
  local radius = sqrt(x * x + y * y)
  local tangent = x > 0 and y / (radius + x) or (radius - x) / y -- of half the angle
  for _ = 1, 3 do tangent = tangent / (1 + sqrt(1 + tangent * tangent)) end
  local sum = 0
  for n = TERMS, 0, -1 do sum = 1 / (2 * n + 1) - sum * tangent * tangent end
  return 16 * tangent * sum / RADIANS
end

---@param value number
---@param low number
---@param high number
---@return number
function maths.clamp(value, low, high) return value < low and low or value > high and high or value end

---@param cosine number
---@return number degrees
function maths.acos(cosine)
  cosine = maths.clamp(cosine, -1, 1)
  return maths.atan2(sqrt(1 - cosine * cosine), cosine)
end

---@param a number
---@param b number
---@param share number
---@return number
function maths.mix(a, b, share) return a + (b - a) * share end

---0 up to `from` and 1 after `to`, with no corner at either.
---@param from number
---@param to number
---@param value number
---@return number
function maths.smoothstep(from, to, value)
  local t = maths.clamp((value - from) / (to - from), 0, 1)
  return t * t * (3 - 2 * t)
end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@return mannequin.Vector
function maths.add(a, b) return { a[1] + b[1], a[2] + b[2], a[3] + b[3] } end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@return mannequin.Vector
function maths.subtract(a, b) return { a[1] - b[1], a[2] - b[2], a[3] - b[3] } end

---@param a mannequin.Vector
---@param factor number
---@return mannequin.Vector
function maths.scale(a, factor) return { a[1] * factor, a[2] * factor, a[3] * factor } end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@param factor number
---@return mannequin.Vector
function maths.add_scaled(a, b, factor)
  return { a[1] + b[1] * factor, a[2] + b[2] * factor, a[3] + b[3] * factor }
end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@param share number
---@return mannequin.Vector
function maths.lerp(a, b, share) return maths.add_scaled(a, maths.subtract(b, a), share) end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@return number
function maths.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end

---@param a mannequin.Vector
---@param b mannequin.Vector
---@return mannequin.Vector
function maths.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---@param a mannequin.Vector
---@return number
function maths.length(a) return sqrt(maths.dot(a, a)) end

---@param a mannequin.Vector
---@return mannequin.Vector unit Zero stays zero.
function maths.normalize(a)
  local length = maths.length(a)
  return maths.scale(a, length > 0 and 1 / length or 0)
end

---@type mannequin.Rotation
maths.IDENTITY = { 0, 0, 0, 1 }

---@param axis mannequin.Vector Of unit length.
---@param degrees number
---@return mannequin.Rotation
function maths.about(axis, degrees)
  local sine = maths.sin(degrees / 2)
  return { axis[1] * sine, axis[2] * sine, axis[3] * sine, maths.cos(degrees / 2) }
end

---`b`, and then `a`.
---@param a mannequin.Rotation
---@param b mannequin.Rotation
---@return mannequin.Rotation
function maths.multiply(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] - a[1] * b[3] + a[2] * b[4] + a[3] * b[1],
    a[4] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[4],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

---@param rotation mannequin.Rotation
---@return mannequin.Rotation
function maths.inverse(rotation) return { -rotation[1], -rotation[2], -rotation[3], rotation[4] } end

---@param rotation mannequin.Rotation
---@param vector mannequin.Vector
---@return mannequin.Vector
function maths.rotate(rotation, vector)
  local twice = maths.scale(maths.cross(rotation, vector), 2)
  return maths.add(maths.add_scaled(vector, twice, rotation[4]), maths.cross(rotation, twice))
end

local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

---@param pitch number Tips the front (-Z) up.
---@param yaw number Turns it left.
---@param roll number Leans the top to the left.
---@return mannequin.Rotation
function maths.angles(pitch, yaw, roll)
  return maths.multiply(maths.about(Y, yaw), maths.multiply(maths.about(X, pitch), maths.about(Z, roll)))
end

---@param x number
---@param y number
---@param z number
---@param w number
---@return mannequin.Rotation
local function unit(x, y, z, w)
  local length = sqrt(x * x + y * y + z * z + w * w)
  return { x / length, y / length, z / length, w / length }
end

---From `a` toward `b`, the short way round.
---@param a mannequin.Rotation
---@param b mannequin.Rotation
---@param share number
---@return mannequin.Rotation
function maths.blend(a, b, share)
  local from, to = 1 - share, maths.dot(a, b) + a[4] * b[4] < 0 and -share or share
  return unit(a[1] * from + b[1] * to, a[2] * from + b[2] * to,
    a[3] * from + b[3] * to, a[4] * from + b[4] * to)
end

---The rotation that takes X, Y and Z to these, which are of unit length and at right angles.
---@param x mannequin.Vector
---@param y mannequin.Vector
---@param z mannequin.Vector
---@return mannequin.Rotation
function maths.from_axes(x, y, z)
  if x[1] + y[2] + z[3] > 0 then
    return unit(y[3] - z[2], z[1] - x[3], x[2] - y[1], 1 + x[1] + y[2] + z[3])
  elseif x[1] > y[2] and x[1] > z[3] then
    return unit(1 + x[1] - y[2] - z[3], y[1] + x[2], z[1] + x[3], y[3] - z[2])
  elseif y[2] > z[3] then
    return unit(y[1] + x[2], 1 + y[2] - x[1] - z[3], z[2] + y[3], z[1] - x[3])
  end
  return unit(z[1] + x[3], z[2] + y[3], 1 + z[3] - x[1] - y[2], x[2] - y[1])
end

return maths
