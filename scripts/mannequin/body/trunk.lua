-- The pelvis, waist, chest, neck and head. A section is { y, left, right, front, back }.
local Loft = require "mannequin.loft"
local maths = require "mannequin.maths"
local skin = require "mannequin.skin"

local FRONT, BACK = 270, 90

---@param y number
---@param half_width number
---@param front number
---@param back number
---@param more table? The section's other fields.
---@return mannequin.Section
local function section(y, half_width, front, back, more)
  more = more or {}
  more[1], more[2], more[3], more[4], more[5] = y, -half_width, half_width, front, back
  return more
end

---@param y number
---@param middle number Degrees.
---@param half_width number Degrees.
---@return number[]
local function row(y, middle, half_width) return { y, middle - half_width, middle + half_width } end

---Pushes the front or the back out, on both sides of the body.
---@param ... number[] Each is { x, y, half width, half height, metres along z }.
---@return fun(position: mannequin.Vector): mannequin.Vector
local function muscles(...)
  local swellings = { ... }
  return function(position)
    local x, y, z = unpack(position)
    local moved = z
    for _, swelling in ipairs(swellings) do
      local across, up = (math.abs(x) - swelling[1]) / swelling[3], (y - swelling[2]) / swelling[4]
      local facing = maths.smoothstep(0, swelling[5] < 0 and -0.05 or 0.05, z)
      moved = moved + swelling[5] * facing * maths.smoothstep(1, 0, across * across + up * up)
    end
    return { x, y, moved }
  end
end

---@param mesh mannequin.Mesh
local function add_pelvis(mesh)
  Loft.add(mesh, {
    axis = "y", sides = 20, paint = "shell", skin = skin.rigid "hips", square = 0.25,
    sculpt = muscles { 0.07, 0.965, 0.085, 0.09, 0.016 },
    section(0.852, 0, 0.005, 0.005),
    section(0.860, 0.022, -0.040, 0.052),
    section(0.890, 0.050, -0.072, 0.088),
    section(0.935, 0.112, -0.090, 0.104),
    section(0.980, 0.160, -0.097, 0.104),
    section(1.015, 0.159, -0.098, 0.096, { arch = -0.008 }),
    section(1.052, 0.146, -0.095, 0.085, { arch = -0.022 }),
    section(1.062, 0.134, -0.086, 0.076, { arch = -0.024 }),
    section(1.060, 0.105, -0.065, 0.055, { arch = -0.024 }),
  })
end

---@param mesh mannequin.Mesh
local function add_waist(mesh)
  local waist = Loft.add(mesh, {
    axis = "y", sides = 16, paint = "joint", square = 0.25,
    skin = skin.chain(2, "hips", { "spine", 1.03, 1.14 }, { "chest", 1.15, 1.28 }),
    section(1.01, 0.132, -0.084, 0.076),
    section(1.06, 0.130, -0.087, 0.072),
    section(1.11, 0.121, -0.088, 0.066),
    section(1.16, 0.122, -0.091, 0.068),
    section(1.22, 0.130, -0.096, 0.076),
    section(1.30, 0.130, -0.096, 0.080),
  })
  for _, plate in ipairs { { 1.058, 1.106, 17, 23 }, { 1.114, 1.162, 24, 26 }, { 1.170, 1.235, 26, 24 } } do
    local low, high, narrow, wide = unpack(plate)
    waist:add_panel(mesh, {
      paint = "shell", columns = 4, lift = 0.004,
      row(low, FRONT, narrow - 4), row(low + 0.008, FRONT, narrow),
      row(high - 0.006, FRONT, wide), row(high, FRONT, wide - 3),
    })
  end
end

---The collar bones carry the top corners of the chest.
---@type mannequin.Skin
local function chest_skin(position)
  local share = maths.smoothstep(0.05, 0.17, math.abs(position[1])) * maths.smoothstep(1.33, 1.45, position[2])
  return {
    { joint = "chest", share = 1 - share },
    { joint = position[1] < 0 and "shoulder_l" or "shoulder_r", share = share },
  }
end

---@param mesh mannequin.Mesh
local function add_chest(mesh)
  local chest = Loft.add(mesh, {
    axis = "y", sides = 28, paint = "shell", skin = chest_skin, square = 0.45,
    sculpt = muscles({ 0.075, 1.375, 0.095, 0.085, -0.016 }, { 0.08, 1.39, 0.085, 0.12, 0.012 }),
    section(1.192, 0.105, -0.075, 0.058, { arch = 0.06 }),
    section(1.186, 0.129, -0.100, 0.077, { arch = 0.06 }),
    section(1.200, 0.138, -0.108, 0.085, { arch = 0.056 }),
    section(1.250, 0.149, -0.113, 0.094, { arch = 0.03 }),
    section(1.300, 0.161, -0.115, 0.102, { arch = 0.008 }),
    section(1.335, 0.168, -0.116, 0.106),
    section(1.375, 0.170, -0.113, 0.107),
    section(1.420, 0.165, -0.102, 0.104),
    section(1.462, 0.165, -0.081, 0.094),
    section(1.495, 0.148, -0.060, 0.080, { arch = -0.008 }),
    section(1.518, 0.100, -0.052, 0.070, { arch = -0.022, square = 0.1 }),
    section(1.536, 0.064, -0.048, 0.064, { arch = -0.034, square = 0 }),
    section(1.530, 0.040, -0.030, 0.044, { arch = -0.034, square = 0 }),
  })
  chest:add_panel(mesh, {
    paint = "accent", columns = 4, lift = 0.003,
    row(1.392, FRONT, 0), row(1.412, FRONT, 5), row(1.435, FRONT, 11),
  })
  chest:add_panel(mesh, {
    paint = "joint", columns = 2, lift = 0.002,
    row(1.20, BACK, 6), row(1.25, BACK, 4), row(1.30, BACK, 3), row(1.335, BACK, 3), row(1.375, BACK, 3),
    row(1.42, BACK, 3), row(1.462, BACK, 4), row(1.495, BACK, 6), row(1.518, BACK, 12), row(1.535, BACK, 24),
  })
end

---@param mesh mannequin.Mesh
local function add_head(mesh)
  Loft.add(mesh, {
    axis = "y", sides = 12, paint = "joint",
    skin = skin.chain(2, "chest", { "neck", 1.48, 1.55 }, { "head", 1.56, 1.63 }),
    section(1.480, 0.060, -0.052, 0.062),
    section(1.535, 0.049, -0.043, 0.056),
    section(1.585, 0.045, -0.046, 0.050),
    section(1.650, 0.050, -0.050, 0.056),
  })
  local head = Loft.add(mesh, {
    axis = "y", sides = 20, paint = "shell", skin = skin.rigid "head", square = 0.15,
    section(1.566, 0, -0.072, -0.072),
    section(1.572, 0.024, -0.096, -0.040),
    section(1.594, 0.050, -0.104, 0.004),
    section(1.626, 0.066, -0.107, 0.052),
    section(1.664, 0.075, -0.109, 0.080),
    section(1.705, 0.079, -0.108, 0.093),
    section(1.742, 0.075, -0.100, 0.089),
    section(1.773, 0.059, -0.079, 0.071),
    section(1.793, 0.032, -0.044, 0.038),
    section(1.800, 0, -0.003, -0.003),
  })
  head:add_panel(mesh, {
    paint = "joint", columns = 12, lift = 0.002,
    row(1.648, FRONT, 22), row(1.655, FRONT, 44), row(1.672, FRONT, 68), row(1.694, FRONT, 82),
    row(1.712, FRONT, 82), row(1.721, FRONT, 70),
  })
  head:add_panel(mesh, {
    paint = "accent", columns = 10, lift = 0.004, row(1.688, FRONT, 46), row(1.698, FRONT, 54),
  })
end

---@param mesh mannequin.Mesh
return function(mesh)
  add_pelvis(mesh)
  add_waist(mesh)
  add_chest(mesh)
  add_head(mesh)
end
