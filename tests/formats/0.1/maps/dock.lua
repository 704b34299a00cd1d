return {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, 0.5, 0 }, surface = "planks" },
  { kind = "mesh", vertices = { 5, 2, 0, 5, 2, 1, 6, 2, 0 }, indices = { 1, 2, 3 } },
  { kind = "box", name = "lift", size = { 2, 0.2, 2 }, at = { -5, 1, 0 },
    motion = { to = { -5, 5, 0 }, seconds = 4 } },
  { kind = "zone", name = "finish", size = { 2, 2, 2 }, at = { 0, 2, -4 }, enter = { switch_off = "lamp" } },
  { kind = "sphere", name = "lamp", radius = 0.3, at = { 0, 6, 0 } },
  { kind = "water", size = { 4, 2, 4 }, at = { 10, 2, 0 } },
  { kind = "prop", name = "crate", size = { 1, 1, 1 }, at = { 0, 1.5, 8 } },
  { kind = "marker", name = "start", at = { 0, 1, 0 } },
  surfaces = { planks = { noise = 2 } },
}
