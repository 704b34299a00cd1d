-- A factory: through the door, over the turntable, up the lift and along the galleries to the office.
-- Zones are wired to all that opens, starts or lights up, so there is no code here but for building.

local FLOOR, WALL, STEEL = { 0.62, 0.64, 0.67 }, { 0.86, 0.83, 0.76 }, { 0.36, 0.46, 0.6 }
local DARK, AMBER, RED = { 0.24, 0.26, 0.3 }, { 0.96, 0.74, 0.3 }, { 0.88, 0.33, 0.3 }
local TEAL, GREEN, WOOD = { 0.24, 0.7, 0.62 }, { 0.35, 0.9, 0.4 }, { 0.72, 0.54, 0.34 }
local AIR = { 0.35, 0.9, 1 }
local GALLERY, OFFICE = 5, 11 -- heights

local map = { kill_height = -20, surfaces = { belt = { conveyor = { 0, 0, -2 } },
  oil = { slippery = true } } }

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

span(FLOOR, { -200, 200 }, { -1, 0 }, { -200, 200 })
span(WALL, { -21, 21 }, { 0, 14 }, { -47, -46 })
span(WALL, { -21, -20 }, { 0, 7 }, { -46, -5 })
span(WALL, { 20, 21 }, { 0, 7 }, { -46, -5 })
add { kind = "marker", name = "start", at = { 0, 0, 3 } }

-- The door slides open, and its lamp is green, while anything is near it.
span(WALL, { -20, -1.5 }, { 0, 1.4 }, { -5.6, -5 })
span(WALL, { 1.5, 20 }, { 0, 1.4 }, { -5.6, -5 })
span(TEAL, { -1.5, 1.5 }, { 0, 1.3 }, { -5.4, -5.2 },
  { name = "door", motion = { to = { -2.9, 0.65, -5.3 }, seconds = 0.6, ease = true, wait = true } })
add { kind = "sphere", name = "lamp", radius = 0.25, at = { 1.9, 1.6, -5.3 }, colour = RED }
span(nil, { -2, 2 }, { 0, 2 }, { -8.5, -2 }, { kind = "zone", name = "doorway",
  first_enter = { start = "door", paint = "lamp", colour = GREEN },
  last_exit = { reverse = "door", paint = "lamp", colour = RED } })

-- A turntable carries a smaller one that turns the other way, and a paddle that sweeps the floor beside it.
span(TEAL, { -4, 4 }, { 0, 0.25 }, { -20, -12 }, { name = "turntable", motion = { spin = { 0, 30, 0 } } })
add { kind = "box", parent = "turntable", size = { 2.4, 0.2, 2.4 }, at = { 2.3, 0.22, 2.3 }, colour = AMBER,
  motion = { spin = { 0, -120, 0 } } }
add { kind = "box", parent = "turntable", size = { 3.5, 1, 0.3 }, at = { -5.5, 0.45, 0 }, colour = RED }
add { kind = "prop", size = { 1, 1, 1 }, at = { -2.5, 0.75, -18.5 }, density = 0.1, colour = WOOD }
add { kind = "marker", name = "turntable", at = { 0, 0.25, -16 } }

-- A belt takes crates, and the careless, under the crusher.
for slat = 0, 19 do
  span(slat % 4 == 0 and AMBER or DARK, { 11, 14 }, { 0, 0.2 }, { -10 - slat, -9 - slat },
    { surface = "belt" })
end
span(RED, { 11, 14 }, { 3.4, 5 }, { -23, -20 },
  { name = "crusher", motion = { to = { 12.5, 1.2, -21.5 }, seconds = 0.7, pause = 1.3, loop = "pingpong" } })
span(STEEL, { 10.4, 10.9 }, { 0, 5.6 }, { -22, -21 })
span(STEEL, { 14.1, 14.6 }, { 0, 5.6 }, { -22, -21 })
span(STEEL, { 10.4, 14.6 }, { 5.6, 6.2 }, { -22, -21 })
for i = 1, 3 do
  add { kind = "prop", size = { 0.9, 0.9, 0.9 }, at = { 7 + i, 0.45, -7 - i % 2 }, density = 0.1,
    colour = WOOD }
end
add { kind = "marker", name = "belt", at = { 12.5, 0, -8 } }

-- The lift rises while someone is on it, and a pad throws them to the same gallery.
span(STEEL, { -20, -10 }, { 0, GALLERY }, { -46, -24 })
span(AMBER, { -14, -11 }, { 0, 0.2 }, { -23.95, -20.95 },
  { name = "lift", motion = { to = { -12.5, GALLERY - 0.1, -22.45 }, seconds = 3, ease = true,
    wait = true } })
add { kind = "zone", name = "cabin", parent = "lift", size = { 1.4, 2, 1.4 }, at = { 0, 1.2, 0 },
  props = false,
  first_enter = { start = "lift" }, last_exit = { reverse = "lift" } }
span(AIR, { -18.5, -16.5 }, { 0, 0.3 }, { -22, -20 }, { kind = "zone", name = "pad", speed = 19,
  axis = { 0, 1, -0.15 } })
add { kind = "prop", name = "bearing", radius = 0.4, at = { -17.5, 0.4, -16 }, density = 0.1, bounce = 0.5,
  colour = RED }
add { kind = "marker", name = "gallery", at = { -15, GALLERY, -27 }, yaw = -90 }

-- A shuttle follows a path to the far gallery.
span(AMBER, { -9.9, -6.9 }, { GALLERY - 0.3, GALLERY }, { -31.5, -28.5 }, { name = "shuttle", motion = {
  path = { { -2, GALLERY - 0.15, -30 }, { -2, GALLERY - 0.15, -36 }, { 4.4, GALLERY - 0.15, -36 } },
  seconds = 6, pause = 2, ease = true, loop = "pingpong" } })
span(STEEL, { 6, 20 }, { 0, GALLERY }, { -46, -33 })

-- There, a plate switches on a fan and a bridge, which lead to the office.
span(RED, { 9, 11 }, { GALLERY, GALLERY + 0.1 }, { -37, -35 }, { name = "plate" })
span(nil, { 9, 11 }, { GALLERY, GALLERY + 1 }, { -37, -35 },
  { kind = "zone", enter = { switch_on = { "fan", "bridge" }, paint = "plate", colour = GREEN } })
span(DARK, { 14, 17 }, { GALLERY, GALLERY + 0.1 }, { -42, -39 })
span(AIR, { 14, 17 }, { GALLERY, OFFICE + 1 }, { -42, -39 },
  { kind = "zone", name = "fan", speed = 6, acceleration = 60, on = false })
span(STEEL, { 12, 20 }, { OFFICE - 0.4, OFFICE }, { -46, -42 })
span(GREEN, { 3, 12 }, { OFFICE - 0.2, OFFICE }, { -45, -43 }, { name = "bridge", on = false })
span(STEEL, { -5, 3 }, { OFFICE - 0.4, OFFICE }, { -46, -40 })
add { kind = "marker", name = "office", at = { -1, OFFICE, -43 }, yaw = 180 }

-- The crusher stops while someone is in the office, and the turntable is oiled for good.
span(GREEN, { -2, 0 }, { OFFICE, OFFICE + 2.5 }, { -44, -42 }, { kind = "zone", name = "office",
  first_enter = { stop = "crusher", paint = "turntable", surface = "oil", colour = DARK },
  last_exit = { start = "crusher" } })

-- `yomp reach factory` searches this.
map.routes = { upstairs = { from = "start", to = "gallery", buttons = {}, within = 1 } }

return map
