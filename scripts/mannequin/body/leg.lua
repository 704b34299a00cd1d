-- The right leg and its shoe.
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
---@param joint string
---@param radius number
---@param sides integer
local function add_ball(mesh, joint, radius, sides)
  local shape = { axis = "x", sides = sides, paint = "joint", skin = skin.rigid(joint) }
  Loft.add(mesh, Loft.ball(skeleton.named[joint].at, radius, shape))
end

---@param mesh mannequin.Mesh
local function add_thigh(mesh)
  add_ball(mesh, "thigh_r", 0.077, 12)
  Loft.add(mesh, {
    axis = "y", sides = 16, paint = "shell", skin = skin.rigid "thigh_r",
    section(0.538, -0.034, 0.034, -0.036, 0.034, { 0, 0.016 }),
    section(0.548, -0.049, 0.049, -0.055, 0.048, { 0, 0.018 }),
    section(0.600, -0.060, 0.057, -0.067, 0.056, { 0, 0.008 }),
    section(0.680, -0.068, 0.072, -0.082, 0.068),
    section(0.770, -0.079, 0.084, -0.092, 0.080),
    section(0.845, -0.083, 0.087, -0.090, 0.088, { 0.018, 0 }),
    section(0.895, -0.078, 0.083, -0.081, 0.084, { 0.040, -0.004 }),
    section(0.906, -0.058, 0.064, -0.062, 0.064, { 0.036, -0.004 }),
  })
end

---@param mesh mannequin.Mesh
local function add_shin(mesh)
  add_ball(mesh, "shin_r", 0.050, 12)
  Loft.add(mesh, {
    axis = "y", sides = 12, paint = "shell", skin = skin.rigid "shin_r",
    section(0.108, -0.018, 0.018, -0.020, 0.020),
    section(0.115, -0.030, 0.030, -0.034, 0.034),
    section(0.180, -0.031, 0.032, -0.035, 0.037),
    section(0.270, -0.041, 0.044, -0.041, 0.054),
    section(0.350, -0.055, 0.056, -0.047, 0.076),
    section(0.415, -0.054, 0.057, -0.051, 0.071, { 0, -0.006 }),
    section(0.476, -0.047, 0.048, -0.054, 0.050, { 0, -0.022 }),
    section(0.485, -0.033, 0.033, -0.038, 0.034, { 0, -0.020 }),
  })
  add_ball(mesh, "foot_r", 0.035, 8)
end

---The shoe's outline: { z, inner, outer, top }.
local LAST = {
  { -0.198, -0.006, -0.006, SOLE_TOP },
  { -0.190, -0.031, 0.022, 0.036 },
  { -0.160, -0.045, 0.042, 0.046 },
  { BALL, -0.047, 0.048, 0.052 },
  { -0.110, -0.046, 0.049, 0.061 },
  { -0.045, -0.038, 0.042, 0.094 },
  { 0.000, -0.037, 0.039, 0.086 },
  { 0.044, -0.030, 0.031, 0.082 },
  { 0.057, 0, 0, 0.04 },
}

---@param floor number
---@return fun(position: mannequin.Vector): mannequin.Vector
local function flattened_at(floor)
  return function(position) return { position[1], math.max(position[2], floor + position[2] / 1000), position[3] } end
end

---@param mesh mannequin.Mesh
local function add_shoe(mesh)
  local bending = skin.chain(3, "foot_r", { "toe_r", BALL + 0.02, BALL - 0.02 })
  local upper = { axis = "z", sides = 12, paint = "shell", skin = bending, square = 0.6 }
  local sole = { axis = "z", sides = 8, paint = "joint", skin = bending, square = 2.2 }
  upper.sculpt = flattened_at(SOLE_TOP / 2)
  for index, outline in ipairs(LAST) do
    local z, inner, outer, top = unpack(outline)
    local is_end, welt = inner == outer, 0.003
    if is_end then
      upper[index] = { z, MIDDLE + inner, MIDDLE + outer, top, top }
      sole[index] = { z + (z < 0 and -welt or welt), MIDDLE + inner, MIDDLE + outer, SOLE_TOP / 2, SOLE_TOP / 2 }
    else
      upper[index] = { z, MIDDLE + inner, MIDDLE + outer, SOLE_TOP - (top - SOLE_TOP) / 2, top }
      sole[index] = { z, MIDDLE + inner - welt, MIDDLE + outer + welt, 0, SOLE_TOP }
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
