-- A seeded stream of numbers that is the same on every machine, and leaves `math.random` to the user.

local MODULUS, MULTIPLIER = 2 ^ 31 - 1, 48271 -- Park and Miller's; their product is exact in a double

---@class yomp.Random
---@field private state number
local Random = {}
Random.__index = Random

---From `low` up to, but never, `high`.
---@param low number
---@param high number
---@return number
function Random:between(low, high)
  self.state = self.state * MULTIPLIER % MODULUS
  return low + (high - low) * (self.state - 1) / (MODULUS - 1)
end

---From 0 to `most`, with small values the likelier.
---@param most number
---@return number
function Random:up_to(most) return most * self:between(0, 1) * self:between(0, 1) end

---@param share number
---@return boolean
function Random:chance(share) return self:between(0, 1) < share end

---@generic T
---@param list T[]
---@return T
function Random:pick(list) return list[math.floor(self:between(0, #list)) + 1] end

---@param ... integer Together they name the stream.
---@return yomp.Random
return function(...)
  local state = 1
  for _, part in ipairs { ... } do
    state = (state + part % MODULUS) % MODULUS
    -- Squaring the low bits parts the streams of neighbouring seeds, which a product alone keeps in step.
    for _ = 1, 3 do
      state = (state * MULTIPLIER + (state % 65536) ^ 2) % MODULUS
    end
  end
  return setmetatable({ state = math.max(state, 1) }, Random)
end
