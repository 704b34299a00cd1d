-- Props on dry land: falling, sliding, rolling, stacking, riding and sleeping.
local props = require "props_support"
local yomp = require "yomp"

local G, ball, crate, floor, solid = props.G, props.ball, props.crate, props.floor, props.solid
local pass, start = props.pass, props.start

yomp.scenario("a prop falls on an exact arc, lands and sleeps, at any rate and far away", function(t)
  for _, hz in ipairs(props.RATES) do
    for _, far in ipairs { 0, 500000 } do
      for _, make in ipairs { crate, ball } do
        local it, world = start(t, { floor { at = { far, -0.5, far } }, make { far, 5, far } }, hz)
        pass(world, 0.8)
        t:near(it.position.y, 5 - G * 0.8 ^ 2 / 2, 1e-4)
        pass(world, 1.6)
        t:near(it.position, { far, 0.5, far }, 0.002)
        t:ok(it.asleep)
      end
    end
  end
end)

yomp.scenario("a prop bounces to the square of its bounce times its drop", function(t)
  for _, hz in ipairs { 30, 60, 300 } do
    for _, make in ipairs { crate, ball } do
      local it, world = start(t, { floor(), make({ 0, 4.5, 0 }, { bounce = 0.7 }) }, hz)
      pass(world, 1)
      local _, highest = props.range(world, 1, function() return it.position.y end)
      t:near(highest - 0.5, 4 * 0.7 ^ 2, 0.01)
    end
  end
end)

yomp.scenario("the smallest props do not pass through a sheet, at any speed", function(t)
  local sheet = { kind = "mesh", vertices = { -90, 0, -90, 90, 0, -90, 0, 0, 90 }, indices = { 1, 3, 2 } }
  local tilted = { size = { 0.05, 0.05, 0.05 }, rotate = { 20, 30, 40 } }
  for _, speed in ipairs { 0, 70, 900 } do
    for _, prop in ipairs { crate({ 0, 30, 0 }, tilted), ball({ 0, 30, 0 }, { radius = 0.025 }) } do
      local it, world = start(t, { sheet, prop }, 12.5)
      it:push { 0, -speed, 0 }
      t:between(props.range(world, 3, function() return it.position.y end), 0.02, 30)
    end
  end
end)

yomp.scenario("a crate slides as far as friction lets it, and does not feel seams", function(t)
  for _, hz in ipairs(props.RATES) do
    local map = { crate({ 0.1, 0.5, 0 }, { friction = 0.3, rotate = { 0, 25, 0 } }) }
    for x = -1, 1 do
      for z = -1, 8 do
        map[#map + 1] = solid({ 1, 1, 1 }, { x, -0.5, z })
      end
    end
    local it, world = start(t, map, hz)
    it:push { 0, 0, 6 }
    local lowest, highest = props.range(world, 2.4, function() return it.position.y end)
    t:near(it.position, { 0.1, 0.5, 6 ^ 2 / (2 * 0.3 * G) }, 0.06)
    t:near({ lowest, highest, 0 }, { 0.5, 0.5, 0 }, 0.001)
  end
end)

yomp.scenario("a surface scales friction by its braking, and to a tenth if it is slippery", function(t)
  local surfaces = { ice = { slippery = true, braking = 2 } }
  local it, world = start(t, { surfaces = surfaces, floor { surface = "ice" }, crate { 0, 0.5, 0 } })
  it:push { 3, 0, 0 }
  pass(world, 1)
  t:near(it.velocity, { 3 - 0.6 * 2 * 0.1 * G, 0, 0 }, 0.001)
end)

-- A prop that rests on a slope through the origin, which falls toward +z.
local function on_slope(t, make, degrees, extra)
  local angle = math.rad(degrees)
  local x, y, z = 0, 0.5 * math.cos(angle), 0.5 * math.sin(angle)
  extra.rotate = { degrees, 0, 0 }
  return start(t, { floor { at = { x, -y, -z }, rotate = extra.rotate }, make({ x, y, z }, extra) })
end

yomp.scenario("a crate holds on a slope up to its friction, and then slides", function(t)
  for _, degrees in ipairs { 29, 33 } do
    local it, world = on_slope(t, crate, degrees, { sleeps = false })
    local angle = math.rad(degrees)
    pass(world, 2)
    t:near(it.velocity:length(), math.max(2 * G * (math.sin(angle) - 0.6 * math.cos(angle)), 0), 0.002)
  end
end)

yomp.scenario("a ball rolls down a slope at five sevenths of a slide", function(t)
  local it, world = on_slope(t, ball, 20, { rolling_friction = 0 })
  pass(world, 2)
  local speed = 2 * 5 / 7 * G * math.sin(math.rad(20))
  t:near(it.velocity:length(), speed, 0.005)
  t:near(it.spin, { math.deg(speed / 0.5), 0, 0 }, 1)
end)

yomp.scenario("a ball rolls to rest", function(t)
  local it, world = start(t, { floor(), ball { 0, 0.5, 0 } })
  it:push({ 0, 0, 2 }, { math.deg(2 / 0.5), 0, 0 })
  pass(world, 7)
  t:near(it.position, { 0, 0.5, 2 ^ 2 / (2 * 5 / 7 * 0.05 * G) }, 0.03)
  t:ok(it.asleep)
end)

yomp.scenario("a box tumbles onto a face, and falls off a ledge only past its centre", function(t)
  local it, world = start(t, { floor(), crate({ 0, 2, 0 }, { rotate = { 30, 10, 40 } }) })
  pass(world, 4)
  t:near(it.position.y, 0.5, 0.001)
  t:ok(it.asleep)
  for x, height in pairs { [0.97] = 2.5, [1.03] = 0.5 } do
    it, world = start(t, { floor(), solid({ 2, 2, 2 }, { 0, 1, 0 }), crate { x, 2.5, 0 } })
    pass(world, 4)
    t:near(it.position.y, height, 0.001)
  end
end)

yomp.scenario("a stack of three rests, awake or asleep, and falls when its foot goes", function(t)
  for _, hz in ipairs(props.RATES) do
    for _, sleeps in ipairs { true, false } do
      local it, world = start(t, {
        floor(),
        crate({ 0, 0.5, 0 }, { name = "foot", sleeps = sleeps }),
        crate({ 0.1, 1.5, 0 }, { name = "middle", rotate = { 0, 30, 0 } }),
        crate { 0, 2.5, 0.1 },
      }, hz)
      pass(world, 2)
      t:near(it.position, { 0, 2.5, 0.1 }, 0.002)
      t:equal(it.asleep, sleeps)
      world:thing("foot"):switch_off()
      pass(world, 1)
      t:near(it.position.y, 1.5, 0.002)
    end
  end
end)

yomp.scenario("balls that meet keep their momentum, and part by their bounce", function(t)
  for _, speed in ipairs { 4, 400 } do
    local heavy = ball({ 3, 0, 0 }, { name = "heavy", density = 1.5, bounce = 0.5 })
    local it, world = start(t, { gravity = { 0, 0, 0 }, ball { 0, 0, 0 }, heavy })
    pass(world, 1.1)
    t:ok(world:thing("heavy").asleep)
    it:push { speed, 0, 0 }
    pass(world, 1)
    t:near(it.velocity, { speed * (1 - 3 * 0.5) / 4, 0, 0 }, 0.001)
    t:near(world:thing("heavy").velocity, { speed * 1.5 / 4, 0, 0 }, 0.001)
  end
end)

yomp.scenario("a crate rides a lift, a turntable and a conveyor, and a wall shoves it", function(t)
  for _, hz in ipairs(props.RATES) do
    local lift = floor { motion = { to = { 0, 7.5, 0 }, seconds = 4 } }
    local it, world = start(t, { lift, crate { 0, 0.5, 0 } }, hz)
    pass(world, 2)
    t:near(it.position, { 0, 4.5, 0 }, 0.002)

    it, world = start(t, { floor { motion = { spin = { 0, 45, 0 } } }, crate { 3, 0.5, 0 } }, hz)
    it:push({ 0, 0, -3 * math.rad(45) }, { 0, 45, 0 })
    pass(world, 2)
    t:near(it.position, { 0, 0.5, -3 }, 0.005)
    t:near(it.right, { 0, 0, -1 }, 0.005)

    local belts = { belt = { conveyor = { 2, 0, 0 } } }
    it, world = start(t, { surfaces = belts, floor { surface = "belt" }, crate { 0, 0.5, 0 } }, hz)
    pass(world, 2)
    t:near(it.position, { 2 * 2 - 2 ^ 2 / (2 * 0.6 * G), 0.5, 0 }, 0.02)

    local wall = solid({ 1, 2, 4 }, { -4, 1, 0 }, { motion = { to = { 4, 1, 0 }, seconds = 4 } })
    it, world = start(t, { floor(), wall, crate({ 0, 0.5, 0 }, { bounce = 0 }) }, hz)
    pass(world, 3.2)
    t:near(it.position, { -4 + 2 * 3.2 + 1, 0.5, 0 }, 0.005)
  end
end)

yomp.scenario("a pad throws a prop, a lift of air raises it, and a blind zone does neither", function(t)
  local function zone(extra)
    extra.kind, extra.name, extra.at, extra.on = "zone", "zone", { 0, 0, 0 }, false
    local it, world = start(t, { floor(), extra, crate { 0, 0.5, 0 } })
    pass(world, 1.1)
    t:ok(it.asleep)
    world:thing("zone"):switch_on()
    return it, world
  end
  local it, world = zone { size = { 2, 0.02, 2 }, speed = 8 }
  t:near(select(2, props.range(world, 1, function() return it.position.y end)), 0.5 + 8 ^ 2 / (2 * G), 0.01)
  it, world = zone { size = { 2, 50, 2 }, speed = 20, acceleration = 12 }
  pass(world, 2)
  t:near(it.velocity.y, 2 * (12 - G), 0.001)
  it, world = zone { size = { 2, 2, 2 }, speed = 8, props = false }
  pass(world, 0.5)
  t:ok(it.asleep)
end)

yomp.scenario("a prop falls to a planet, and to the ceiling when gravity turns over", function(t)
  local planet = solid({ 10, 10, 10 }, { 0, 0, 0 })
  local pull = { kind = "gravity", size = { 10, 10, 10 }, range = 20 }
  local it, world = start(t, { gravity = { 0, 0, 0 }, planet, pull, crate { 9, 1, 2 } })
  pass(world, 3)
  t:near(it.position, { 5.5, 1, 2 }, 0.002)

  local lift = { kind = "gravity", name = "lift", shape = "plane", strength = -20, on = false }
  it, world = start(t, { floor(), floor { at = { 0, 4.5, 0 } }, lift, crate { 0, 0.5, 0 } })
  pass(world, 1.1)
  t:ok(it.asleep)
  world:thing("lift"):switch_on()
  pass(world, 2)
  t:near(it.position, { 0, 3.5, 0 }, 0.002)
end)

yomp.scenario("a prop sleeps after its delay, and wakes however its support goes", function(t)
  for _, remove in ipairs {
    function(shelf) shelf:switch_off() end,
    function(shelf) shelf:teleport { 50, 1, 0 } end,
    function(shelf) shelf:start() end,
  } do
    local motion = { to = { 0, -3, 0 }, seconds = 1, wait = true }
    local shelf = solid({ 2, 2, 2 }, { 0, 1, 0 }, { name = "shelf", motion = motion })
    local it, world = start(t, { floor(), shelf, crate({ 0, 2.5, 0 }, { sleep_after = 0.5 }) })
    pass(world, 0.45)
    t:equal(it.asleep, false)
    pass(world, 0.1)
    t:ok(it.asleep)
    remove(world:thing "shelf")
    pass(world, 1.5)
    t:near(it.position, { 0, 0.5, 0 }, 0.002)
  end
end)

yomp.scenario("a heap of props, with water and a character, replays from a restore at every tick", function(t)
  local map = { floor(), props.pool { at = { 32, -19, 0 } }, ball({ 0, 0.5, -1.5 }, { density = 0.05 }) }
  for i = 1, 4 do
    map[#map + 1] = crate({ i * 0.6, i * 1.3, -2 }, { name = "crate " .. i, rotate = { i * 20, 0, i * 35 } })
  end
  map[#map + 1] = crate({ 0, 0.5, -4 }, { name = "sleeper", sleep_after = 0.1 })
  local world, other = t:world { map = map, hz = 30 }, t:world { map = map, hz = 30, lanes = 4 }
  world:spawn({}):input { move = { 0, 1 } }
  for _ = 1, 75 do
    other:restore(world:snapshot())
    world:step()
    other:step()
    t:equal(other:hash(), world:hash())
  end
end)
