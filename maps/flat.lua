-- A floor at y = 0, 400 m square.
return {
  { kind = "box", size = { 400, 1, 400 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "start", at = { 0, 0, 0 } },
}
