-- Rays, sweeps and overlaps.
local yomp = require "yomp"

local ROOM = {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } },
  { kind = "box", size = { 1, 4, 10 }, at = { 5.5, 2, 0 }, layer = 2 },
}

yomp.scenario("a ray gives the first point, its normal and its distance", function(t)
  local world = t:world { map = ROOM }
  local hit = world:raycast({ 0, 3, 0 }, { 8, -3, 0 })
  t:near(hit.point, { 4, 0, 0 })
  t:near(hit.normal, { 0, 1, 0 })
  t:near(hit.distance, 5)
  t:equal(world:raycast({ 0, 1, 0 }, { 4.9, 1, 0 }), nil)
  t:equal(world:raycast({ 0, 1, 0 }, { 9, 1, 0 }, { 1 }), nil, "the wall is on layer 2")
end)

yomp.scenario("a capsule sweeps along the floor until its side meets the wall", function(t)
  local world = t:world { map = ROOM }
  local hit = world:sweep { radius = 0.4, height = 1.8, from = { 0, 0, 0 }, to = { 10, 0, 0 } }
  t:near(hit.distance, 4.6, 1e-4)
  t:near(hit.normal, { -1, 0, 0 }, 1e-4)
  t:near(hit.point.x, 5, 1e-4)
  t:equal(world:sweep { radius = 0.4, height = 1.8, from = { 0, 0, 0 }, to = { -10, 0, 7 } }, nil)
end)

yomp.scenario("an overlap gives its depth and the way out", function(t)
  local world = t:world { map = ROOM }
  local overlap = world:overlap { radius = 0.4, height = 1.8, at = { 4.7, 0, 0 } }
  t:near(overlap.depth, 0.1, 1e-5)
  t:near(overlap.normal, { -1, 0, 0 }, 1e-5)
  t:equal(world:overlap { radius = 0.4, height = 1.8, at = { 0, 0, 0 } }, nil)
end)

yomp.scenario("a box turns about X, then Y, then Z", function(t)
  local world = t:world { map = { { kind = "box", size = { 20, 1, 20 }, rotate = { 30, 90, 0 } } } }
  t:near(world:raycast({ 0, 5, 0 }, { 0, -5, 0 }).normal, { 0.5, math.sqrt(0.75), 0 }, 1e-5)
end)
