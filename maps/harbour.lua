-- A harbour: from the quay, over or through the water, up the cliff and to the top of the lighthouse.
-- The sea is at y = 0.

local SAND, STONE, ROCK = { 0.88, 0.8, 0.6 }, { 0.76, 0.75, 0.72 }, { 0.54, 0.52, 0.52 }
local WOOD, IRON, WHITE = { 0.68, 0.5, 0.32 }, { 0.22, 0.25, 0.3 }, { 0.95, 0.94, 0.9 }
local RED, BLUE, AMBER = { 0.86, 0.3, 0.26 }, { 0.26, 0.5, 0.8 }, { 0.96, 0.74, 0.3 }
local GRASS = { 0.45, 0.66, 0.36 }
local QUAY, BED, CLIFF, GALLERY = 1.6, -6, 8, 17 -- heights

local map = { kill_height = -20, surfaces = { paint = { climbable = false } } }

---@param entry table
local function add(entry) map[#map + 1] = entry end

---Adds an entry, or with none a box, that reaches between two values of each of x, y and z.
---@param colour? number[]
---@param x number[]
---@param y number[]
---@param z number[]
---@param entry? table
local function span(colour, x, y, z, entry)
  entry = entry or {}
  entry.kind, entry.colour = entry.kind or "box", colour
  entry.size = { x[2] - x[1], y[2] - y[1], z[2] - z[1] }
  entry.at = { (x[1] + x[2]) / 2, (y[1] + y[2]) / 2, (z[1] + z[2]) / 2 }
  add(entry)
end

-- The sea is still, but for a current between the jetty and the island.
span(SAND, { -300, 300 }, { BED - 1, BED }, { -300, 6 })
span(nil, { -300, 300 }, { BED, 0 }, { -16, 6 }, { kind = "water", name = "basin" })
span(nil, { -300, 300 }, { BED, 0 }, { -24, -16 }, { kind = "water", name = "current", flow = { 1.5, 0, 0 } })
span(nil, { -300, 300 }, { BED, 0 }, { -300, -24 }, { kind = "water", name = "sea" })

-- The quay has a fence to vault, containers to mantle, a slipway to wade down and a ladder back up.
span(STONE, { -300, 300 }, { BED - 1, QUAY }, { 6, 100 })
add { kind = "marker", name = "start", at = { 0, QUAY, 15 } }
span(WHITE, { -8, -3 }, { QUAY, QUAY + 1 }, { 10, 10.2 })
span(BLUE, { 7, 13 }, { QUAY, QUAY + 2.2 }, { 8, 10.4 })
span(RED, { 10, 16 }, { QUAY + 2.2, QUAY + 4.4 }, { 8, 10.4 })
add { kind = "box", size = { 6, 1, 20 }, at = { -11, -1.47, -3.52 }, rotate = { -15, 0, 0 }, colour = SAND }
add { kind = "marker", name = "slipway", at = { -11, QUAY, 8 } }
span(IRON, { 4.6, 5.4 }, { -2, QUAY }, { 5.9, 6 }, { kind = "ladder" })

-- The jetty stands on piles.
span(WOOD, { -1.5, 1.5 }, { QUAY - 0.3, QUAY }, { -8, 6 })
for z = -7.6, 5, 4 do
  span(WOOD, { -1.8, -1.5 }, { BED, QUAY + 0.5 }, { z - 0.15, z + 0.15 })
  span(WOOD, { 1.5, 1.8 }, { BED, QUAY + 0.5 }, { z - 0.15, z + 0.15 })
end
span(IRON, { -1.6, -1.5 }, { -2, QUAY }, { -6, -5.2 }, { kind = "ladder" })
add { kind = "marker", name = "jetty", at = { 0, QUAY, -6 } }

-- The ferry runs from its end to the island. What has it as a parent goes along.
span(RED, { -2, 2 }, { -0.5, 0.5 }, { -14.2, -8.2 },
  { name = "ferry", motion = { to = { 0, 0, -26.9 }, seconds = 6, pause = 2.5, ease = true,
    loop = "pingpong" } })
add { kind = "box", parent = "ferry", size = { 1.1, 2.6, 2 }, at = { 1.4, 1.8, 0 }, colour = WHITE }
add { kind = "ladder", parent = "ferry", size = { 0.7, 2.6, 0.1 }, at = { 1.4, 1.8, 1.05 }, colour = IRON }

-- Rafts, crates and buoys float by their density. Ballast keeps a buoy upright.
for i = 1, 3 do
  add { kind = "prop", size = { 3, 0.9, 3 }, at = { 4 + 1.5 * i, 0, 5 - 5 * i }, density = 0.6,
    colour = WOOD }
  add { kind = "prop", size = { 0.9, 0.9, 0.9 }, at = { 1.5 + 1.2 * i, QUAY + 0.45, 8 + i % 2 },
    density = 0.15,
    colour = AMBER }
end
add { kind = "prop", name = "buoy", size = { 0.8, 1.8, 0.8 }, at = { -6, 0, -13 }, ballast = 0.8,
  colour = RED }
add { kind = "prop", name = "float", radius = 0.6, at = { -24, 0, -20 }, density = 0.3, colour = AMBER }

-- A sea wall, with no hold on it. The way through is under water.
span(STONE, { -40, -16 }, { -2.5, 3 }, { -10, -9 }, { surface = "paint" })
span(STONE, { -17, -16 }, { BED, -2.5 }, { -10, -9 }, { surface = "paint" })
span(STONE, { -40, -21 }, { BED, -2.5 }, { -10, -9 }, { surface = "paint" })
add { kind = "marker", name = "arch", at = { -19, -4.5, -5 } }

-- The island has a landing, and a cliff to climb, with an overhang and a chimney.
span(STONE, { -9, 9 }, { BED, 0.5 }, { -34, -30 })
add { kind = "marker", name = "landing", at = { 0, 0.5, -31 } }
span(ROCK, { -11, 11 }, { BED, CLIFF - 0.3 }, { -52, -34 })
span(GRASS, { -11, 11 }, { CLIFF - 0.3, CLIFF }, { -52, -34 })
add { kind = "box", size = { 5, 5, 3 }, at = { -6, 5, -34.4 }, rotate = { 25, 0, 0 }, colour = ROCK }
span(ROCK, { 4, 6 }, { 0.5, 6 }, { -34, -32 })
span(ROCK, { 7.4, 11 }, { BED, 4 }, { -34, -31 })

-- The lighthouse is painted smooth, so it takes the ladder.
for band = 0, 2 do
  span(band == 1 and RED or WHITE, { -2.5, 2.5 }, { CLIFF + 3 * band, CLIFF + 3 * band + 3 }, { -46, -41 },
    { surface = "paint" })
end
span(IRON, { -0.4, 0.4 }, { CLIFF, GALLERY }, { -41, -40.9 }, { kind = "ladder" })
span(AMBER, { -0.8, 0.8 }, { GALLERY, GALLERY + 2.4 }, { -45, -43.4 }, { motion = { spin = { 0, 45, 0 } } })
add { kind = "marker", name = "lamp", at = { 0, GALLERY, -42 }, yaw = 180 }

-- In the lock the water comes and goes, and takes a crate up with it.
span(STONE, { 20, 21 }, { BED, 4 }, { -4, 6 })
span(STONE, { 29, 30 }, { BED, 4 }, { -4, 6 })
span(STONE, { 21, 29 }, { BED, 4 }, { -4, -3 })
span(STONE, { 21, 29 }, { QUAY, 4 }, { 5, 6 })
span(IRON, { 24.6, 25.4 }, { QUAY, 4 }, { 6, 6.1 }, { kind = "ladder" })
span(nil, { 21, 29 }, { -4, 0 }, { -3, 5 },
  { kind = "water", name = "lock", motion = { to = { 25, 1.6, 1 }, seconds = 6, pause = 2, ease = true,
    loop = "pingpong" } })
add { kind = "prop", size = { 2, 1, 2 }, at = { 26, 0, 0 }, density = 0.4, colour = WOOD }
add { kind = "marker", name = "lock", at = { 25, 4, 5.5 } }

-- `yomp reach harbour` searches this.
map.routes = { up_the_cliff = { from = "landing", to = "lamp", buttons = { "climb" }, within = 1 } }

return map
