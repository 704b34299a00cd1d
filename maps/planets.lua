-- Small worlds, each with its own gravity. Beams lead from one to the next: home, cube, hollow, dock, home.

local GRASS, BARK, LEAVES = { 0.42, 0.7, 0.36 }, { 0.5, 0.36, 0.25 }, { 0.2, 0.52, 0.34 }
local STONE, CLAY, VIOLET = { 0.86, 0.85, 0.82 }, { 0.9, 0.52, 0.34 }, { 0.62, 0.54, 0.88 }
local STEEL, AMBER, BEAM = { 0.42, 0.48, 0.58 }, { 0.96, 0.74, 0.3 }, { 0.35, 0.9, 1 }
local HOME, CUBE, HOLLOW, DOCK = { 0, -12, 0 }, { -22, 0, -44 }, { 20, 0, -44 }, { 20, -36, -44 }

local map = { gravity = { 0, 0, 0 }, kill_height = -70 }

---@param entry table
local function add(entry) map[#map + 1] = entry end

---Adds an entry whose own up points from `from` at `to`, with its centre `distance` along that line.
---@param from number[]
---@param to number[]
---@param distance number
---@param entry table
local function along(from, to, distance, entry)
  local x, y, z = to[1] - from[1], to[2] - from[2], to[3] - from[3]
  local share = distance / math.sqrt(x * x + y * y + z * z)
  entry.at = { from[1] + x * share, from[2] + y * share, from[3] + z * share }
  entry.rotate = { math.deg(math.atan2(math.sqrt(x * x + z * z), y)), math.deg(math.atan2(x, z)), 0 }
  add(entry)
end

---A zone that carries what is in it along the line, between two distances from its start.
---@param name string
---@param from number[]
---@param to number[]
---@param near number
---@param far number
local function beam(name, from, to, near, far)
  local size = { 2.6, far - near, 2.6 }
  along(from, to, (near + far) / 2,
    { kind = "zone", name = name, size = size, speed = 12, acceleration = 90, colour = BEAM })
  -- Unseen zones at its sides, clear of the heads at either end, turn back whoever would drift out.
  for _, side in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
    add { kind = "zone", parent = name, size = { 2.6, far - near - 4.8, 2.6 },
      at = { 2.5 * side[1], 0, 2.5 * side[2] }, axis = { -side[1], 0, -side[2] }, speed = 1 }
  end
end

-- Home is a ball 24 m across. Its gravity is whole up to 2 m above the grass, and gone at 6.
add { kind = "sphere", radius = 12, detail = 4, at = HOME, colour = GRASS }
add { kind = "gravity", name = "home", radius = 14, falloff = 4, at = HOME, motion = { spin = { 0, 9, 0 } } }
add { kind = "marker", name = "start", at = { 0, 0, 0 } }
along(HOME, CUBE, 12, { kind = "box", size = { 3.2, 0.3, 3.2 }, colour = STEEL })
beam("to_cube", HOME, CUBE, 12, 39)
local TREES = { { 6, -3, -5 }, { -9, -5, -3 }, { 9, -6, 4 }, { -5, -5, 8 }, { 7, -19, -6 }, { -8, -20, 4 } }
for _, toward in ipairs(TREES) do
  along(HOME, toward, 12.8, { kind = "box", size = { 0.35, 2, 0.35 }, colour = BARK })
  along(HOME, toward, 14.8, { kind = "sphere", radius = 1.1, detail = 1, colour = LEAVES })
end

-- A plate switches on gravity that repels, under a ball.
along(HOME, { -3, -1, -3 }, 12, { kind = "box", size = { 1.4, 0.2, 1.4 }, colour = AMBER })
along(HOME, { -3, -1, -3 }, 12.4, { kind = "zone", name = "plate", size = { 1.2, 0.6, 1.2 }, props = false,
  first_enter = { switch_on = "geyser" }, last_exit = { switch_off = "geyser" } })
along(HOME, { 2.5, -2, -5 }, 11.5,
  { kind = "gravity", name = "geyser", radius = 1.2, falloff = 1.5, strength = -30, on = false })
along(HOME, { 2.5, -2, -5 }, 12.5, { kind = "prop", name = "boulder", radius = 0.5, density = 0.1,
  colour = CLAY })

-- The moon goes round as its parent spins, and lifts whoever waits on the tower.
add { kind = "sphere", name = "moon", parent = "home", radius = 3, at = { -8, 0, -17.2 }, colour = STONE }
add { kind = "gravity", parent = "moon", radius = 4.2, falloff = 1.5, strength = 12 }
along(HOME, { 1, -12, 0 }, 12.8, { kind = "box", size = { 2, 2.4, 2 }, colour = STONE })
add { kind = "marker", name = "tower", at = { 14, -12, 0 } }

-- The cube pulls to its nearest face, and round its edges.
add { kind = "box", size = { 14, 14, 14 }, at = CUBE, colour = CLAY }
add { kind = "gravity", name = "cube", size = { 14, 14, 14 }, range = 3, falloff = 4, at = CUBE }
add { kind = "prop", size = { 1, 1, 1 }, at = { -20, 7.5, -41 }, density = 0.1, colour = AMBER }
add { kind = "marker", name = "cube", at = { -22, 7, -44 }, yaw = -90 }
beam("to_hollow", CUBE, HOLLOW, 7, 40)

-- The hollow is walked inside. It is made of bands round the x axis, less a mouth and a way out below.
local BANDS, SLICES, RADIUS = 16, 32, 12
for band = 2, BANDS - 1 do
  local colour = band % 4 < 2 and VIOLET or STONE
  local mesh = { kind = "mesh", vertices = {}, indices = {}, scale = RADIUS, at = HOLLOW, colour = colour }
  for corner = 0, 2 * SLICES + 1 do
    local from_mouth = math.pi * (band + corner % 2) / BANDS
    local round = 2 * math.pi * math.floor(corner / 2) / SLICES
    table.insert(mesh.vertices, -math.cos(from_mouth))
    table.insert(mesh.vertices, math.sin(from_mouth) * math.cos(round))
    table.insert(mesh.vertices, math.sin(from_mouth) * math.sin(round))
  end
  local corners = band == BANDS - 1 and { 1, 4, 3 } or { 1, 2, 4, 1, 4, 3 } -- the last ends in a point
  for slice = 0, SLICES - 1 do
    local is_way_out = (band == 7 or band == 8) and (slice == 15 or slice == 16)
    for _, corner in ipairs(is_way_out and {} or corners) do
      table.insert(mesh.indices, 2 * slice + corner)
    end
  end
  add(mesh)
end
add { kind = "gravity", name = "hollow", hollow = true, radius = 12.5, inner_radius = 7, inner_falloff = 7,
  at = HOLLOW }
add { kind = "marker", name = "hollow", at = { 20, 0, -55.9 }, yaw = -90 }
beam("to_dock", HOLLOW, DOCK, 11.5, 33)

-- The dock is flat. Its gravity is a plane with no edge, so whoever misses it falls to the kill height.
add { kind = "box", size = { 30, 1, 30 }, at = { 20, -36.5, -44 }, colour = STEEL }
add { kind = "gravity", name = "dock", shape = "plane", range = 4, falloff = 3, at = DOCK }
add { kind = "marker", name = "dock", at = { 24, -36, -50 }, yaw = 150 }
beam("to_home", { 11, -36, -35 }, HOME, 0, 28)

return map
