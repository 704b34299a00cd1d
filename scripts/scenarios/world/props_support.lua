-- What the scenarios of props share.
local props = {}

props.G = 9.81
props.RATES = { 12.5, 60, 300 }

local function with(base, extra)
  for key, value in pairs(extra or {}) do
    base[key] = value
  end
  return base
end

function props.solid(size, at, extra) return with({ kind = "box", size = size, at = at }, extra) end

function props.floor(extra) return props.solid({ 200, 1, 200 }, { 0, -0.5, 0 }, extra) end

-- A metre each way, unless changed.
function props.crate(at, extra)
  return with({ kind = "prop", name = "it", size = { 1, 1, 1 }, at = at }, extra)
end

function props.ball(at, extra) return with({ kind = "prop", name = "it", radius = 0.5, at = at }, extra) end

-- Its surface is at y = 0.
function props.pool(extra)
  return with({ kind = "water", name = "pool", size = { 60, 40, 60 }, at = { 0, -20, 0 } }, extra)
end

-- Returns the prop named "it", and the world.
function props.start(t, map, hz)
  local world = t:world { map = map, hz = hz }
  return world:thing "it", world
end

function props.pass(world, seconds) world:step(math.floor(seconds * world.hz + 0.5)) end

-- Steps for some seconds, and returns the least and the most that `measure` gave.
function props.range(world, seconds, measure)
  local least, most = math.huge, -math.huge
  for _ = 1, seconds * world.hz do
    world:step()
    local value = measure()
    least, most = math.min(least, value), math.max(most, value)
  end
  return least, most
end

return props
