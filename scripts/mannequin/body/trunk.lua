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

---@param mesh mannequin.Mesh
local function add_girdle(mesh)
  Loft.add(mesh, {
    axis = "y", sides = 24, paint = "shell", skin = skin.rigid "hips", square = 0.25,
    section(0.985, 0.120, -0.036, 0.070, { dips = { 0.105, 0.070 } }),
    section(0.984, 0.163, -0.082, 0.110, { dips = { 0.100, 0.066 } }),
    section(0.996, 0.165, -0.092, 0.114, { dips = { 0.085, 0.054 } }),
    section(1.025, 0.158, -0.100, 0.106, { dips = { 0.052, 0.026 } }),
    section(1.056, 0.146, -0.099, 0.088, { dips = { 0.028, 0.008 } }),
    section(1.065, 0.137, -0.093, 0.079, { dips = { 0.026, 0.006 } }),
    section(1.063, 0.110, -0.070, 0.056, { dips = { 0.026, 0.006 } }),
  })
end

---@param mesh mannequin.Mesh
local function add_core(mesh)
  local waist = Loft.add(mesh, {
    axis = "y", sides = 16, paint = "joint", square = 0.25,
    skin = skin.chain(2, "hips", { "spine", 1.03, 1.14 }, { "chest", 1.15, 1.28 }),
    section(0.850, 0, 0.008, 0.008),
    section(0.866, 0.060, -0.045, 0.066),
    section(0.915, 0.125, -0.070, 0.094),
    section(0.985, 0.145, -0.084, 0.092),
    section(1.060, 0.132, -0.088, 0.072),
    section(1.110, 0.123, -0.090, 0.066),
    section(1.160, 0.123, -0.092, 0.068),
    section(1.220, 0.129, -0.096, 0.076),
    section(1.300, 0.130, -0.096, 0.080),
  })
  local plates = { { 1.050, 1.102, 20, 27 }, { 1.109, 1.160, 28, 31 }, { 1.167, 1.25, 32, 34 } }
  for _, plate in ipairs(plates) do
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
  local x, y = unpack(position)
  local share = maths.smoothstep(0.05, 0.17, math.abs(x)) * maths.smoothstep(1.33, 1.45, y)
  return {
    { joint = "chest", share = 1 - share },
    { joint = x < 0 and "shoulder_l" or "shoulder_r", share = share },
  }
end

---@param mesh mannequin.Mesh
local function add_chest(mesh)
  local chest = Loft.add(mesh, {
    axis = "y", sides = 28, paint = "shell", skin = chest_skin, square = 0.45,
    section(1.182, 0.105, -0.075, 0.058, { dips = { -0.06, 0.02 } }),
    section(1.176, 0.126, -0.098, 0.073, { dips = { -0.06, 0.02 } }),
    section(1.190, 0.135, -0.106, 0.081, { dips = { -0.056, 0.018 } }),
    section(1.245, 0.147, -0.110, 0.094, { dips = { -0.034, 0.006 } }),
    section(1.298, 0.161, -0.114, 0.106, { dips = { -0.016, 0 } }),
    section(1.324, 0.168, -0.124, 0.111, { dips = { -0.008, 0 }, square = 0.6 }),
    section(1.368, 0.173, -0.127, 0.115, { square = 0.65 }),
    section(1.418, 0.170, -0.115, 0.112, { square = 0.6 }),
    section(1.462, 0.168, -0.090, 0.100),
    section(1.497, 0.154, -0.066, 0.084, { dips = { 0.006, 0 } }),
    section(1.523, 0.108, -0.057, 0.074, { dips = { 0.022, 0 }, square = 0.1 }),
    section(1.546, 0.068, -0.053, 0.067, { dips = { 0.040, 0 }, square = 0 }),
    section(1.540, 0.040, -0.030, 0.044, { dips = { 0.040, 0 }, square = 0 }),
  })
  chest:add_panel(mesh, {
    paint = "accent", columns = 4, lift = 0.002,
    row(1.385, FRONT, 0), row(1.407, FRONT, 5), row(1.430, FRONT, 10.5),
  })
  chest:add_panel(mesh, {
    paint = "joint", columns = 2, lift = 0.002,
    row(1.19, BACK, 7), row(1.245, BACK, 4), row(1.298, BACK, 3), row(1.368, BACK, 2.5), row(1.418, BACK, 3),
    row(1.462, BACK, 4), row(1.497, BACK, 6), row(1.523, BACK, 12), row(1.545, BACK, 26),
  })
end

---@param mesh mannequin.Mesh
local function add_head(mesh)
  Loft.add(mesh, {
    axis = "y", sides = 12, paint = "joint",
    skin = skin.chain(2, "chest", { "neck", 1.48, 1.55 }, { "head", 1.56, 1.63 }),
    section(1.480, 0.060, -0.052, 0.062),
    section(1.535, 0.055, -0.047, 0.060),
    section(1.585, 0.050, -0.050, 0.053),
    section(1.650, 0.050, -0.050, 0.056),
  })
  local head = Loft.add(mesh, {
    axis = "y", sides = 20, paint = "shell", skin = skin.rigid "head", square = 0.15,
    section(1.562, 0, -0.070, -0.070),
    section(1.568, 0.026, -0.095, -0.038),
    section(1.590, 0.053, -0.104, 0.008),
    section(1.622, 0.069, -0.109, 0.056),
    section(1.660, 0.077, -0.111, 0.081),
    section(1.700, 0.081, -0.110, 0.093),
    section(1.734, 0.079, -0.104, 0.092),
    section(1.762, 0.069, -0.091, 0.081),
    section(1.783, 0.051, -0.068, 0.060),
    section(1.796, 0.026, -0.036, 0.030),
    section(1.800, 0, -0.003, -0.003),
  })
  head:add_panel(mesh, {
    paint = "joint", columns = 12, lift = 0.002,
    row(1.626, FRONT, 14), row(1.634, FRONT, 30), row(1.660, FRONT, 56), row(1.686, FRONT, 80),
    row(1.708, FRONT, 86), row(1.724, FRONT, 72),
  })
  head:add_panel(mesh, {
    paint = "accent", columns = 10, lift = 0.004, row(1.686, FRONT, 42), row(1.697, FRONT, 52),
  })
end

---@param mesh mannequin.Mesh
return function(mesh)
  add_core(mesh)
  add_girdle(mesh)
  add_chest(mesh)
  add_head(mesh)
end
