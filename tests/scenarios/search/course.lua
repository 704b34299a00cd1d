-- Courses for `reach`, and what geometry says of them.
local course = {}

-- The survivor's.
local SPRINT, JUMP, GRAVITY, RADIUS, SLOPE = 7, 7, 3 * 9.81, 0.4, math.rad(59)

function course.box(left, right, bottom, top)
  local at = { (left + right) / 2, (bottom + top) / 2, 0 }
  return { kind = "box", size = { right - left, top - bottom, 4 }, at = at }
end

function course.marker(name, x, y) return { kind = "marker", name = name, at = { x, y, 0 } } end

function course.gap_of(width)
  local box, marker = course.box, course.marker
  return { box(-6, 0, -1, 0), box(width, width + 4, -1, 0), marker("a", -4, 0), marker("b", width + 2, 0) }
end

function course.across(width, options)
  options.map, options.from, options.to = course.gap_of(width), "a", "b"
  return options
end

---The widest gap that an arc clears from a take-off at this x, whose round foot may overhang either edge as
---far as the slope limit. A landing is found from a tick's travel away, and up that slope.
function course.ballistic_reach(x, hz)
  local function sag(overhang) return RADIUS - math.sqrt(RADIUS ^ 2 - math.max(overhang, 0) ^ 2) end
  local overhang, travel = RADIUS * math.sin(SLOPE), SPRINT / hz
  local drop = sag(overhang) + travel * math.tan(SLOPE) - sag(x)
  local seconds = (JUMP + math.sqrt(JUMP ^ 2 + 2 * GRAVITY * drop)) / GRAVITY
  return x + (math.floor(seconds * hz) + 1) * travel + overhang
end

function course.ballistic_limit(hz)
  local widest = 0
  for x = RADIUS * math.sin(SLOPE), 0, -0.001 do
    widest = math.max(widest, course.ballistic_reach(x, hz))
  end
  return widest
end

function course.expect_ballistic_limit(t, hz)
  local limit, buttons = course.ballistic_limit(hz), { "jump", "sprint" }
  local way = t:must_reach(course.across(limit - 0.05, { buttons = buttons, hz = hz, tries = 300 }))
  t:must_not_reach(course.across(limit + 0.05, { buttons = buttons, hz = hz, tries = 300 }))
  t:equal(way.buttons, buttons)
end

course.SPRINT, course.OVERHANG = SPRINT, RADIUS * math.sin(SLOPE)

return course
