-- The right leg and its shoe.
local add_ball = require "mannequin.body.ball"
local Loft = require "mannequin.loft"
local skeleton = require "mannequin.skeleton"
local skin = require "mannequin.skin"

local MIDDLE = skeleton.named.thigh_r.at[1]
local BALL = skeleton.named.toe_r.at[3]
local SOLE_TOP = 0.018

---@param y number
---@param inner number From the line through the leg's joints, as is `outer`.
---@param outer number
---@param front number
---@param back number
---@param slant number[]?
---@return mannequin.Section
local function section(y, inner, outer, front, back, slant)
  return { y, MIDDLE + inner, MIDDLE + outer, front, back, slant = slant }
end

---@param mesh mannequin.Mesh
local function add_thigh(mesh)
  add_ball(mesh, "thigh_r", 0.077, 12)
  Loft.add(mesh, {
    axis = "y", sides = 16, paint = "shell", skin = skin.rigid "thigh_r",
    section(0.534, -0.028, 0.028, -0.030, 0.026, { 0, 0.013 }),
    section(0.548, -0.049, 0.049, -0.055, 0.048, { 0, 0.018 }),
    section(0.600, -0.062, 0.057, -0.069, 0.056, { 0, 0.008 }),
    section(0.680, -0.068, 0.072, -0.082, 0.068),
    section(0.770, -0.079, 0.084, -0.092, 0.080),
    section(0.845, -0.083, 0.087, -0.090, 0.088, { 0.018, 0 }),
    section(0.902, -0.078, 0.083, -0.082, 0.086, { 0.044, -0.008 }),
    section(0.917, -0.044, 0.058, -0.054, 0.054, { 0.034, -0.008 }),
  })
end

---@param mesh mannequin.Mesh
local function add_shin(mesh)
  add_ball(mesh, "shin_r", 0.050, 12)
  Loft.add(mesh, {
    axis = "y", sides = 16, paint = "shell", skin = skin.rigid "shin_r",
    section(0.101, -0.020, 0.020, -0.020, 0.020),
    section(0.109, -0.031, 0.031, -0.034, 0.034),
    section(0.180, -0.031, 0.032, -0.035, 0.037),
    section(0.260, -0.040, 0.043, -0.041, 0.052),
    section(0.320, -0.053, 0.053, -0.045, 0.070),
    section(0.372, -0.058, 0.059, -0.049, 0.077),
    section(0.424, -0.054, 0.057, -0.052, 0.069, { 0, -0.008 }),
    section(0.476, -0.047, 0.048, -0.054, 0.050, { 0, -0.022 }),
    section(0.489, -0.027, 0.027, -0.032, 0.025, { 0, -0.016 }),
  })
  add_ball(mesh, "foot_r", 0.036, 10)
end

---The shoe's outline: { z, inner, outer, top }.
local LAST = {
  { -0.197, -0.006, -0.006, SOLE_TOP },
  { -0.190, -0.030, 0.020, 0.034 },
  { -0.162, -0.045, 0.042, 0.046 },
  { BALL, -0.048, 0.049, 0.052 },
  { -0.108, -0.047, 0.050, 0.062 },
  { -0.045, -0.039, 0.043, 0.098 },
  { 0.000, -0.038, 0.040, 0.088 },
  { 0.032, -0.035, 0.036, 0.090 },
  { 0.050, -0.024, 0.024, 0.074 },
  { 0.057, 0, 0, 0.034 },
}
---The sole stands out this far from the upper.
local WELT = 0.003
---So square that a section with eight sides is a rectangle.
local RECTANGLE = (math.sqrt(2) - 1) / (math.sqrt(math.sqrt(2)) - 1)

---@param mesh mannequin.Mesh
local function add_shoe(mesh)
  local bending = skin.chain(3, "foot_r", { "toe_r", BALL + 0.02, BALL - 0.02 })
  local upper = { axis = "z", sides = 12, paint = "shell", skin = bending, square = 0.6, floor = WELT }
  local sole = { axis = "z", sides = 8, paint = "joint", skin = bending, square = RECTANGLE, floor = 0 }
  for index, outline in ipairs(LAST) do
    local z, inner, outer, top = outline[1], MIDDLE + outline[2], MIDDLE + outline[3], outline[4]
    if inner == outer then
      upper[index] = { z, inner, outer, top, top }
      sole[index] = { z + (z < 0 and -WELT or WELT), inner, outer, SOLE_TOP / 2, SOLE_TOP / 2 }
    else
      upper[index] = { z, inner, outer, SOLE_TOP - (top - SOLE_TOP) / 2, top }
      sole[index] = { z, inner - WELT, outer + WELT, 0, SOLE_TOP }
    end
  end
  Loft.add(mesh, upper)
  Loft.add(mesh, sole)
end

---@param mesh mannequin.Mesh
return function(mesh)
  add_thigh(mesh)
  add_shin(mesh)
  add_shoe(mesh)
end
