-- Props in water.
local props = require "props_support"
local yomp = require "yomp"

local G, ball, crate, pool = props.G, props.ball, props.crate, props.pool
local pass, start = props.pass, props.start

yomp.scenario("a box of half the water's density floats half under", function(t)
  for _, hz in ipairs(props.RATES) do
    local it, world = start(t, { pool(), crate { 0, 1, 0 } }, hz)
    pass(world, 8)
    t:near(it.position.y, 0, 0.005)
  end
end)

yomp.scenario("a prop displaces its own weight, and then sleeps", function(t)
  for _, density in ipairs { 0.002, 0.2, 0.9 } do
    local it, world = start(t, { pool(), crate({ 0, 0.3, 0 }, { size = { 3, 0.4, 3 }, density = density }) })
    pass(world, 8)
    t:near(it.position.y, 0.2 - 0.4 * density, 0.002)
    t:ok(it.asleep)
  end
  -- A cap of a quarter of the diameter holds 5/32 of a sphere.
  local it, world = start(t, { pool { density = 2 }, ball({ 0, 1, 0 }, { density = 2 * 5 / 32 }) })
  pass(world, 10)
  t:near(it.position.y, 0.25, 0.002)
end)

yomp.scenario("a stone sinks at the speed where drag bears its weight, and loses its spin", function(t)
  local it, world = start(t, { pool { drag = 2 }, ball({ 0, -1, 0 }, { density = 2 }) })
  it:push({ 0, 0, 0 }, { 200, 300, 0 })
  pass(world, 5)
  t:near(it.velocity, { 0, -G * (2 - 1) / (3 * 2), 0 }, 0.001)
  t:near(it.spin, { 0, 0, 0 }, 0.5)
end)

yomp.scenario("a raft drifts with the flow, and wakes to go down with the water", function(t)
  local raft = crate({ 0, 0, 0 }, { size = { 3, 0.4, 3 } })
  local it, world = start(t, { pool { flow = { 1.5, 0, 0 } }, raft })
  pass(world, 5)
  t:near(it.velocity, { 1.5, 0, 0 }, 0.002)
  it, world = start(t, { pool { motion = { to = { 0, -22, 0 }, seconds = 2, wait = true } }, raft })
  pass(world, 2)
  t:ok(it.asleep)
  world:thing("pool"):start()
  pass(world, 7)
  t:near(it.position.y, -2, 0.002)
end)

yomp.scenario("a plank ends flat from any start, and ballast stands a post up", function(t)
  for _, rotate in ipairs { { 90, 0, 0 }, { 0, 0, 90 }, { 50, 20, 70 } } do
    local it, world = start(t, { pool(), crate({ 0, 0, 0 }, { size = { 0.5, 0.1, 2 }, rotate = rotate }) })
    pass(world, 10)
    t:near(math.abs(it.up.y), 1, 1e-4)
  end
  local post = crate({ 0, 0, 0 }, { size = { 0.4, 2, 0.4 }, rotate = { 0, 0, 160 }, ballast = 0.8 })
  local it, world = start(t, { pool(), post })
  pass(world, 15)
  t:near(it.up, { 0, 1, 0 }, 0.01)
end)

yomp.scenario("only the end of a plank that is in the water is lifted", function(t)
  local it, world = start(t, { pool(), crate({ 30, -5, 0 }, { size = { 4, 0.2, 1 } }) })
  world:step()
  -- Half of it, at half the water's density, is as much as it weighs.
  t:near(it.velocity.y, 0, 1e-4)
  t:between(it.spin.z, -math.huge, -1)
end)
