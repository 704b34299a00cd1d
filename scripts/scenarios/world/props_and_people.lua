-- Characters push props, weigh on them, stop them and shoot them.
local props = require "props_support"
local yomp = require "yomp"

local G, ball, crate, floor = props.G, props.ball, props.crate, props.floor
local pass, start = props.pass, props.start

yomp.scenario("a character pushes with 10 newtons a kilogram, against friction", function(t)
  for _, hz in ipairs(props.RATES) do
    for _, model in ipairs { "immediate", "accelerate" } do
      for _, mass in ipairs { 100, 150 } do
        local it, world = start(t, { floor(), crate({ 0, 0.5, -0.901 }, { density = mass / 1000 }) }, hz)
        local hero = world:spawn { character = { extends = "survivor", ground = { model = model } } }
        pass(world, 1.2)
        t:ok(it.asleep)
        hero:input { move = { 0, 1 } }
        pass(world, 0.4)
        local before = it.velocity.z
        pass(world, 1.2)
        t:near(before - it.velocity.z, 1.2 * math.max(80 * 10 / mass - 0.6 * G, 0), 0.01)
        t:near(hero.position.z - it.position.z, 0.9, 0.01)
        t:near(it.up, { 0, 1, 0 }, 0.001)
      end
    end
  end
end)

yomp.scenario("a light prop goes no faster than who pushes it, and stops at a wall", function(t)
  for _, make in ipairs { crate, ball } do
    local wall = props.solid({ 9, 4, 1 }, { 0, 2, -10.5 })
    local it, world = start(t, { floor(), wall, make({ 0, 0.5, -2 }, { density = 0.02 }) })
    world:spawn({}):input { move = { 0, 1 } }
    t:near(props.range(world, 1.5, function() return it.velocity.z end), -4.5, 0.05)
    t:near(props.range(world, 1.5, function() return it.position.z end), -9.5, 0.002)
  end
end)

yomp.scenario("a raft dips by its rider's weight, bears a walk to its edge, and rises again", function(t)
  for _, hz in ipairs(props.RATES) do
    local it, world = start(t, { props.pool(), crate({ 0, 0, 0 }, { size = { 3, 0.4, 3 } }) }, hz)
    local hero = world:spawn { at = { 0, 0.2, 0 } }
    pass(world, 4)
    t:near(it.position.y, -80 / (1000 * 3 * 3), 0.001)
    hero:input { move = { 0, 0.25 } }
    while hero.position.z - it.position.z > -1.3 do
      world:step()
      t:equal(hero.riding, "it")
    end
    hero:input { move = { 0, 0 } }
    pass(world, 4)
    -- Its moment, over that of the waterline less that of the weight above the centre of buoyancy.
    local arm = it.position.z - hero.position.z
    t:near(-it.up.z, 80 * arm / (1000 * 3 ^ 4 / 12 - 1800 * 0.1), 0.002)
    world:despawn(hero)
    pass(world, 4)
    t:near(it.position.y, 0, 0.001)
  end
end)

yomp.scenario("a character stands still on the edge of a very light crate", function(t)
  local it, world = start(t, { floor(), crate({ 0, 0.5, 0 }, { density = 0.002, sleeps = false }) })
  local hero = world:spawn { at = { 0.4, 1, 0.4 } }
  pass(world, 3)
  t:near(it.position, { 0, 0.5, 0 }, 0.002)
  t:near(hero.position, { 0.4, 1, 0.4 }, 0.002)
end)

yomp.scenario("a prop does not drive into a character", function(t)
  for _, hz in ipairs(props.RATES) do
    for _, make in ipairs { crate, ball } do
      local it, world = start(t, { floor(), make({ 0, 0.5, -3 }, { density = 8, friction = 0.1 }) }, hz)
      local hero = world:spawn {}
      it:push { 0, 0, 20 }
      t:near(select(2, props.range(world, 1, function() return it.position.z end)), -0.9, 0.2)
      t:near(hero.position, { 0, 0, 0 }, 0.002)
    end
  end
end)

local function firing(effect)
  return { actions = { fire = { on = "fire", phases = { { name = "go", seconds = 1, enter = effect } } } } }
end

yomp.scenario("a blast throws a light prop, a heavy one less, and a hidden one not at all", function(t)
  local launch = { speed = 0.001, fuse = 0.1, blast = 6, knockback = 6, damage = 0 }
  local it, world = start(t, {
    gravity = { 0, 0, 0 },
    crate({ 3, 1.6, 0 }, { density = 0.05 }),
    crate({ -3, 1.6, 0 }, { name = "heavy", density = 0.8 }),
    crate({ 0, 1.6, -4 }, { name = "hidden" }),
    props.solid({ 2, 4, 0.2 }, { 0, 1.6, -2 }),
  })
  world:spawn({ weapon = firing { projectile = launch } }):press "fire"
  pass(world, 0.5)
  t:near(it.velocity:length(), 6, 0.001)
  t:near(world:thing("heavy").velocity:length(), 6 * 80 / 800, 0.001)
  t:near(world:thing("hidden").velocity, { 0, 0, 0 })
end)

yomp.scenario("a shot that has knockback pushes a prop, and turns it", function(t)
  local it, world = start(t, { gravity = { 0, 0, 0 }, crate({ 0.3, 1.6, -5 }, { density = 0.16 }) })
  local hero = world:spawn { weapon = firing { rays = { range = 20, damage = 0, knockback = 4 } } }
  it:teleport { 0.3, hero.eye.y, -5 }
  hero:press "fire"
  pass(world, 0.2)
  t:near(it.velocity:length(), 4 * 80 / 160, 0.001)
  t:between(it.velocity.z, -2, -1.9)
  -- This cube's inertia is a sixth of its mass.
  t:near(it.spin, yomp.vector(-0.3, 0, 0.5):cross(it.velocity) * math.deg(6), 1)
end)

yomp.scenario("a character's weight tips a seesaw, and keeps nothing awake", function(t)
  local pivot = props.solid({ 2, 0.3, 0.1 }, { 0, 0.15, 0 })
  local it, world = start(t, { floor(), pivot, crate({ 0, 0.35, 0 }, { size = { 1, 0.1, 4 } }) })
  pass(world, 1.2)
  t:ok(it.asleep)
  world:spawn { at = { 0, 0.4, 1.5 } }
  pass(world, 3)
  t:near(it.up.z, 0.3 / 1.95, 0.005)
  t:ok(it.asleep)
end)

yomp.scenario("a prop that a wall drives at a cornered character stops the wall", function(t)
  local motion = { to = { 10, 1.5, 0 }, seconds = 7 }
  local ram = props.solid({ 1, 3, 8 }, { -4, 1.5, 0 }, { name = "ram", motion = motion })
  local wall = props.solid({ 1, 3, 8 }, { 2, 1.5, 0 })
  local it, world = start(t, { floor(), ram, wall, crate { -1.5, 0.5, 0 } })
  local hero = world:spawn {}
  pass(world, 4)
  t:between(hero.position.x, 0, 1.5 - 0.4 + 0.001)
  t:between(hero.position.x - it.position.x, 0.899, 1)
  t:near(it.position.x - world:thing("ram").position.x, 1, 0.001)
end)
