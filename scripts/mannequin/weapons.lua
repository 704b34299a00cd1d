-- The weapons' models. The origin is the middle of the handle, +Y is up and the barrel runs along -Z.
local Loft = require "mannequin.loft"
local Mesh = require "mannequin.mesh"
local maths = require "mannequin.maths"

local BEVEL = 0.004

---Adds a flat, convex face.
---@param mesh mannequin.Mesh
---@param paint mannequin.Paint
---@param inside mannequin.Vector A point behind it.
---@param corners mannequin.Vector[]
local function add_face(mesh, paint, inside, corners)
  local first, vertices = corners[1], {}
  local edge, diagonal = maths.subtract(corners[2], first), maths.subtract(corners[3], first)
  local normal = maths.normalize(maths.cross(edge, diagonal))
  if maths.dot(normal, maths.subtract(first, inside)) < 0 then normal = maths.scale(normal, -1) end
  for index, corner in ipairs(corners) do vertices[index] = { position = corner, normal = normal } end
  for index = 3, #corners do mesh:triangle(paint, vertices[1], vertices[index - 1], vertices[index]) end
end

---Adds a plate with bevelled edges, from its outline as seen from the side.
---@param mesh mannequin.Mesh
---@param paint mannequin.Paint
---@param thickness number
---@param outline number[] z, y, z, y and so on, around a convex shape.
---@param bevel number?
local function add_slab(mesh, paint, thickness, outline, bevel)
  bevel = bevel or BEVEL
  local count, half, centre = #outline / 2, thickness / 2, { 0, 0, 0 }
  local corners = {}
  for index = 1, count do
    corners[index] = { 0, outline[2 * index], outline[2 * index - 1] }
    centre = maths.add_scaled(centre, corners[index], 1 / count)
  end
  local rim = math.max(half - bevel, 0)
  local layers = { {}, {}, {}, {} }
  for index, corner in ipairs(corners) do
    local ahead = maths.normalize(maths.subtract(corners[index % count + 1], corner))
    local behind = maths.normalize(maths.subtract(corners[(index - 2) % count + 1], corner))
    local sine = maths.length(maths.cross(ahead, behind))
    local inset = maths.add_scaled(corner, maths.add(ahead, behind), bevel / sine)
    layers[1][index], layers[4][index] = { -half, inset[2], inset[3] }, { half, inset[2], inset[3] }
    layers[2][index], layers[3][index] = { -rim, corner[2], corner[3] }, { rim, corner[2], corner[3] }
  end
  add_face(mesh, paint, centre, layers[1])
  add_face(mesh, paint, centre, layers[4])
  for layer = 1, 3 do
    local near, far = layers[layer], layers[layer + 1]
    for index = 1, count do
      local following = index % count + 1
      add_face(mesh, paint, centre, { near[index], near[following], far[following], far[index] })
    end
  end
end

---Adds a tube along z, with flat ends.
---@param mesh mannequin.Mesh
---@param paint mannequin.Paint
---@param y number
---@param radius number
---@param front number
---@param back number
local function add_tube(mesh, paint, y, radius, front, back)
  local sides = 8
  local tube = Loft.add(mesh, {
    axis = "z", sides = sides, paint = paint,
    { front, -radius, radius, y - radius, y + radius },
    { back, -radius, radius, y - radius, y + radius },
  })
  for place = 1, 2 do
    local corners = {}
    for side = 1, sides do corners[side] = tube:point(place, 360 * side / sides) end
    add_face(mesh, paint, { 0, y, (front + back) / 2 }, corners)
  end
end

---A pistol grip and a trigger guard, under a frame whose underside is at y 0.045.
---@param mesh mannequin.Mesh
---@param paint mannequin.Paint
local function add_grip(mesh, paint)
  add_slab(mesh, paint, 0.03, { -0.030, 0.05, 0.012, 0.05, 0.036, -0.056, -0.008, -0.062 }, 0.007)
  add_slab(mesh, "polymer", 0.012, { -0.072, 0.05, -0.064, 0.05, -0.060, 0.012, -0.068, 0.012 }, 0.002)
  add_slab(mesh, "polymer", 0.012, { -0.066, 0.018, -0.018, 0.018, -0.018, 0.011, -0.066, 0.011 }, 0.002)
end

---@return mannequin.Mesh
local function rifle()
  local mesh = Mesh.new "rifle"
  add_grip(mesh, "polymer")
  add_slab(mesh, "steel", 0.042, { -0.17, 0.102, 0.04, 0.102, 0.06, 0.085, 0.05, 0.042, -0.17, 0.03 })
  add_slab(mesh, "polymer", 0.048,
    { -0.40, 0.098, -0.17, 0.102, -0.17, 0.025, -0.35, 0.028, -0.40, 0.05 }, 0.01)
  add_slab(mesh, "accent", 0.051, { -0.37, 0.082, -0.21, 0.082, -0.20, 0.070, -0.36, 0.070 }, 0.002)
  add_slab(mesh, "polymer", 0.026, { -0.148, 0.04, -0.086, 0.04, -0.090, -0.05, -0.152, -0.04 })
  add_slab(mesh, "polymer", 0.026, { -0.152, -0.032, -0.089, -0.044, -0.112, -0.13, -0.172, -0.108 })
  add_tube(mesh, "steel", 0.075, 0.010, -0.58, -0.39)
  add_tube(mesh, "polymer", 0.075, 0.015, -0.62, -0.565)
  add_slab(mesh, "polymer", 0.01, { -0.385, 0.135, -0.375, 0.135, -0.35, 0.095, -0.39, 0.095 }, 0.002)
  add_slab(mesh, "polymer", 0.018, { -0.09, 0.12, -0.04, 0.12, -0.03, 0.098, -0.10, 0.098 })
  add_tube(mesh, "polymer", 0.132, 0.017, -0.11, -0.02)
  add_tube(mesh, "steel", 0.074, 0.015, 0.05, 0.13)
  add_slab(mesh, "polymer", 0.038,
    { 0.11, 0.096, 0.24, 0.096, 0.24, -0.015, 0.215, -0.015, 0.11, 0.052 }, 0.007)
  return mesh
end

---@return mannequin.Mesh
local function shotgun()
  local mesh = Mesh.new "shotgun"
  add_grip(mesh, "wood")
  add_slab(mesh, "steel", 0.042, { -0.17, 0.096, 0.0, 0.096, 0.04, 0.078, 0.04, 0.04, -0.17, 0.028 })
  add_slab(mesh, "polymer", 0.045, { -0.13, 0.084, -0.06, 0.084, -0.06, 0.064, -0.13, 0.064 }, 0.002)
  add_tube(mesh, "polymer", 0.075, 0.015, -0.62, -0.16)
  add_tube(mesh, "steel", 0.044, 0.013, -0.55, -0.16)
  add_slab(mesh, "wood", 0.05,
    { -0.37, 0.066, -0.20, 0.066, -0.20, 0.018, -0.355, 0.018, -0.37, 0.03 }, 0.012)
  add_slab(mesh, "accent", 0.006, { -0.61, 0.1, -0.602, 0.1, -0.59, 0.088, -0.61, 0.088 }, 0.001)
  add_slab(mesh, "wood", 0.038, { 0.035, 0.08, 0.225, 0.09, 0.225, -0.025, 0.035, 0.038 }, 0.009)
  add_slab(mesh, "polymer", 0.04, { 0.222, 0.092, 0.24, 0.092, 0.24, -0.028, 0.222, -0.028 })
  return mesh
end

---@return mannequin.Mesh
local function pistol()
  local mesh = Mesh.new "pistol"
  add_grip(mesh, "polymer")
  add_slab(mesh, "polymer", 0.028, { -0.15, 0.058, 0.034, 0.058, 0.026, 0.042, -0.145, 0.038 })
  add_slab(mesh, "steel", 0.03, { -0.163, 0.086, 0.022, 0.086, 0.028, 0.056, -0.163, 0.056 })
  add_tube(mesh, "polymer", 0.07, 0.008, -0.17, -0.16)
  add_slab(mesh, "accent", 0.006, { -0.156, 0.094, -0.148, 0.094, -0.144, 0.084, -0.156, 0.084 }, 0.001)
  add_slab(mesh, "polymer", 0.016, { 0.006, 0.094, 0.016, 0.094, 0.018, 0.084, 0.004, 0.084 }, 0.001)
  return mesh
end

---@return mannequin.Mesh
local function knife()
  local mesh = Mesh.new "knife"
  add_slab(mesh, "polymer", 0.024, { -0.014, 0.052, 0.014, 0.052, 0.017, -0.06, -0.017, -0.06 }, 0.007)
  add_slab(mesh, "accent", 0.026, { -0.034, 0.062, 0.026, 0.062, 0.026, 0.05, -0.034, 0.05 })
  add_slab(mesh, "steel", 0.006,
    { -0.024, 0.056, -0.027, 0.15, -0.018, 0.195, 0, 0.23, 0.014, 0.17, 0.014, 0.056 }, 0.008)
  return mesh
end

---@return mannequin.Mesh
local function bow()
  local mesh = Mesh.new "bow"
  local string_z, tip_y = 0.17, 0.6
  -- From the grip to the tip: { y, z, half width, half thickness }.
  local limb = {
    { 0.06, 0, 0.013, 0.017 }, { 0.15, 0.004, 0.018, 0.012 }, { 0.28, 0.040, 0.02, 0.008 },
    { 0.42, 0.110, 0.016, 0.007 }, { 0.53, 0.160, 0.011, 0.006 }, { tip_y, 0.166, 0.007, 0.006 },
    { tip_y + 0.012, 0.162, 0, 0 },
  }
  local stave = { axis = "y", sides = 8, paint = "wood", square = 0.6 }
  for index, place in ipairs(limb) do
    local y, z, width, depth = unpack(place)
    stave[#limb + index] = { y, -width, width, z - depth, z + depth }
    stave[#limb + 1 - index] = { -y, -width, width, z - depth, z + depth }
  end
  Loft.add(mesh, stave)
  add_slab(mesh, "polymer", 0.032, { -0.021, 0.065, 0.021, 0.065, 0.021, -0.065, -0.021, -0.065 }, 0.008)
  Loft.add(mesh, {
    axis = "y", sides = 4, paint = "shell",
    { -tip_y, -0.002, 0.002, string_z - 0.002, string_z + 0.002 },
    { tip_y, -0.002, 0.002, string_z - 0.002, string_z + 0.002 },
  })
  return mesh
end

---@return mannequin.Mesh
local function grenade()
  local mesh = Mesh.new "grenade"
  local shell = Loft.add(mesh, Loft.ball({ 0, 0, 0 }, 0.035, { axis = "y", sides = 12, paint = "accent" }))
  shell:add_panel(mesh, {
    paint = "polymer", columns = 12, lift = 0.001, { -0.006, 0, 360 }, { 0.006, 0, 360 },
  })
  add_slab(mesh, "steel", 0.018, { -0.01, 0.056, 0.016, 0.056, 0.012, 0.03, -0.01, 0.03 })
  add_slab(mesh, "steel", 0.012, { 0.008, 0.056, 0.018, 0.056, 0.044, 0.004, 0.038, 0.002 }, 0.001)
  return mesh
end

return { rifle(), shotgun(), pistol(), knife(), bow(), grenade() }
