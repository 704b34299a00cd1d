-- Stand-ins for the parts of LuaJIT that fuse a multiply and an add on AArch64, and so round differently
-- there: the operator `%`, and the seeding of math.random.

local bit = require "bit"

local floor, format = math.floor, string.format

local exact = {}

---@param operand any
---@return number
local function number_from(operand)
  return tonumber(operand) or error(format("attempt to take the remainder of a %s value", type(operand)), 3)
end

---scan.lua writes `a % b` as `a * __modulo * b`, which binds in the same way.
exact.modulo = newproxy(true)
local dividends, depth = {}, 0
getmetatable(exact.modulo).__mul = function(left, right)
  if right == exact.modulo then
    dividends[depth + 1] = number_from(left)
    depth = depth + 1
    return right
  end
  local dividend, divisor = dividends[depth], number_from(right)
  depth = depth - 1
  return dividend - floor(dividend / divisor) * divisor
end

-- L'Ecuyer's combined generator of 1988. Its products fit a double, so nothing is rounded.
local FIRST_MODULUS, SECOND_MODULUS = 2147483563, 2147483399
local FIRST_MULTIPLIER, SECOND_MULTIPLIER = 40014, 40692
local STIRS = 4
local first, second = 1, 1

---@return number # Between 0 and 1.
local function draw()
  first, second = first * FIRST_MULTIPLIER % FIRST_MODULUS, second * SECOND_MULTIPLIER % SECOND_MODULUS
  return ((first - second - 1) % (FIRST_MODULUS - 1) + 1) / FIRST_MODULUS
end

---@param seed number
function exact.randomseed(seed)
  if type(seed) ~= "number" then error("math.randomseed takes a number", 2) end
  first, second = 1, 1
  for _, byte in ipairs { string.byte(format("%.17g", seed + 0), 1, -1) } do
    first = (first + byte) % (FIRST_MODULUS - 1) + 1
    -- The generator is linear, so near seeds would give related streams without the xor.
    for _ = 1, STIRS do
      draw()
      second = bit.bxor(first, second) % (SECOND_MODULUS - 1) + 1
    end
  end
end

---@param low? number
---@param high? number
---@return number
function exact.random(low, high)
  if not low then return draw() end
  if not high then
    low, high = 1, low
  end
  if not (tonumber(low) and tonumber(high)) then error("math.random takes numbers", 2) end
  return floor(draw() * (high - low + 1)) + low
end

return exact
