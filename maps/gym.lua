-- The gym: a station for each thing that a character controller must get right, all in view of the start.
-- The sizes test `survivor`: it steps up 0.4 m, walks up 59 degrees and jumps 0.83 m.

local FLOOR, STONE = { 0.7, 0.71, 0.73 }, { 0.86, 0.85, 0.82 }
local BLUE, TEAL, AMBER = { 0.3, 0.56, 0.86 }, { 0.24, 0.7, 0.62 }, { 0.96, 0.74, 0.3 }
local VIOLET, RED = { 0.58, 0.5, 0.84 }, { 0.88, 0.33, 0.3 } -- red is too much for `survivor`

local map = {
  { kind = "box", size = { 400, 1, 400 }, at = { 0, -0.5, 0 }, colour = FLOOR },
  { kind = "marker", name = "start", at = { 0, 0, 0 } },

  surfaces = {
    ice = { slippery = true, acceleration = 1, braking = 1 },
    mud = { speed = 0.5, noise = 1.5 },
    belt = { conveyor = { 2, 0, 0 } },
  },
}

---Adds a box that stands on the floor, with its centre over x and z.
---@param x number
---@param z number
---@param size number[]
---@param colour number[]
---@return table box
local function block(x, z, size, colour)
  local box = { kind = "box", size = size, at = { x, size[2] / 2, z }, colour = colour }
  map[#map + 1] = box
  return box
end

---Names a place to spawn at, looking at its station.
---@param name string
---@param at number[]
---@param yaw? number
local function marker(name, at, yaw)
  map[#map + 1] = { kind = "marker", name = name, at = at, yaw = yaw }
end

-- Stairs on the left and ramps on the right lead up to two decks, in five lanes each.
local DECK, EDGE, LANE = 2.4, -22, 2.4 -- the decks' height, the z of their near edge, a lane's width
block(-15.5, EDGE - 2, { 5 * LANE, DECK, 4 }, STONE)
block(15.5, EDGE - 2, { 5 * LANE, DECK, 4 }, STONE)

local TREAD = 0.4
for lane, rise in ipairs { 0.6, 0.4, 0.3, 0.2, 0.1 } do
  local steps = math.floor(DECK / rise + 0.5)
  for step = 1, steps do
    local z = EDGE + (steps - step + 0.5) * TREAD
    block(-9.5 - (lane - 0.5) * LANE, z, { LANE - 0.4, step * rise, TREAD }, rise > 0.4 and RED or BLUE)
  end
end
marker("stairs", { -15.5, 0, -14 })

for lane, degrees in ipairs { 65, 55, 45, 30, 15 } do
  local left, right, foot = 0.2, LANE - 0.2, DECK / math.tan(math.rad(degrees))
  map[#map + 1] = {
    kind = "mesh",
    at = { 9.5 + (lane - 1) * LANE, 0, EDGE },
    vertices = { left,0,foot, right,0,foot, right,DECK,0, left,DECK,0, left,0,0, right,0,0 },
    indices = { 1,2,3, 1,3,4, 1,4,5, 2,6,3 }, -- the slope, then its two sides
    colour = degrees > 59 and RED or TEAL,
  }
end
marker("ramps", { 15.5, 0, -14 })

-- Between the decks, three pillars leave gaps of 1, 2, 3 and 4 m.
for _, x in ipairs { -7, -2, 4 } do
  block(x, EDGE - 2, { 3, DECK, 4 }, AMBER)
end
marker("gaps", { -15.5, DECK, EDGE - 2 }, -90)

-- Behind them, a leap that takes a full sprint: a tenth less falls short.
local LEAP = 4.1
block(-4 - LEAP / 2, -38, { 8, DECK, 3 }, AMBER)
block(2 + LEAP / 2, -38, { 4, DECK, 3 }, AMBER)
marker("leap", { -8, DECK, -38 }, -90)
marker("far_side", { 2 + LEAP / 2, DECK, -38 })
marker("deck", { 15.5, DECK, EDGE - 2 })

-- `yomp reach gym` searches each of these.
map.routes = {
  up_to_the_deck = { from = "start", to = "deck", buttons = {} },
  sprint_leap = { from = "leap", to = "far_side", buttons = { "sprint", "jump" }, tries = 1000 },
  jog_leap = { from = "leap", to = "far_side", buttons = { "jump" }, tries = 1000, reachable = false },
}

-- Two tunnels: one to crouch through (1.2 m) and one to crawl through (0.8 m).
for i, headroom in ipairs { 1.3, 0.9 } do
  local x = -9.7 + 2.9 * i
  block(x - 1.1, -13, { 0.2, headroom, 3 }, STONE)
  block(x + 1.1, -13, { 0.2, headroom, 3 }, STONE)
  block(x, -13, { 2.6, 0.2, 3.2 }, VIOLET).at[2] = headroom + 0.1
end
marker("roofs", { -6.8, 0, -9.5 })

-- Corners of 90 and 30 degrees, open toward the start, with a post where the walls meet.
for i, degrees in ipairs { 90, 30 } do
  local x, z, length = 0.9 + 3.3 * i, -15, 1.6 + 0.9 * i
  for _, yaw in ipairs { degrees / 2, -degrees / 2 } do
    local across, along = math.sin(math.rad(yaw)), math.cos(math.rad(yaw))
    block(x + across * length / 2, z + along * length / 2, { 0.2, 1.5, length }, STONE).rotate = { 0, yaw, 0 }
  end
  block(x, z, { 0.4, 1.7, 0.4 }, VIOLET)
end
marker("corners", { 4.2, 0, -11 })

-- Surfaces, as mats on the floor.
block(-5.5, -4.5, { 5, 0.04, 5 }, { 0.62, 0.85, 0.96 }).surface = "ice"
marker("ice", { -5.5, 0, 0 })
block(5.5, -3.5, { 5, 0.04, 3 }, { 0.47, 0.34, 0.24 }).surface = "mud"
marker("mud", { 5.5, 0, 0 })
for slat = 1, 12 do
  block(2.75 + slat / 2, -8, { 0.5, 0.1, 2 }, slat % 3 == 0 and AMBER or { 0.24, 0.26, 0.3 }).surface = "belt"
end
marker("conveyor", { 2, 0, -8 }, -90)

-- The playground stands a character on each of these, about 5, 15 and 30 m from the start and facing it.
marker("target_1", { 2, 0, -4.6 }, 157)
marker("target_2", { -1.7, 0, -15 }, -174)
marker("target_3", { 1.6, 0, -30 }, 177)

-- Towers, to judge speed and distance by.
for i, height in ipairs { 9, 15, 11, 20, 13, 8, 16 } do
  block(18 * (i - 4) + 6, -62 - 9 * (i % 3), { 6, height, 6 }, STONE)
end

return map
