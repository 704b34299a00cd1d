-- Props under random and extreme conditions.
local props = require "scripts.scenarios.world.props_support"
local yomp = require "yomp"

local ball, crate, floor, solid = props.ball, props.crate, props.floor, props.solid

-- Park and Miller's generator, giving numbers between two others.
local function dice(seed)
  local state = seed * 7919
  return function(low, high)
    state = state * 16807 % 2147483647
    return low + (high - low) * state / 2147483647
  end
end

-- How far a prop reaches from its centre along one of the world's axes.
local function extent(prop, axis)
  local size = prop.size
  if prop.shape == "sphere" then return size.x / 2 end
  local across = math.abs(prop.right[axis]) * size.x + math.abs(prop.back[axis]) * size.z
  return (across + math.abs(prop.up[axis]) * size.y) / 2
end

yomp.scenario("without friction, nothing loses speed to the seams of a floor or of two rails", function(t)
  local between = dice(1)
  for trial = 0, 143 do
    local rails, round, hz = trial % 3 == 0, trial % 3 == 1, ({ 12.5, 30, 60, 300 })[trial % 4 + 1]
    local shape = { friction = 0, rolling_friction = 0, bounce = 0, radius = round and 0.2 or nil }
    shape.rotate = { 0, rails and between(-8, 8) or trial % 2 * between(0, 90), 0 }
    shape.size = not round and { rails and 2 or between(0.3, 1.3), 0.4, between(0.4, 0.6) } or nil
    local drop = trial % 5 == 0 and between(0, 0.5) or 0
    local map = { (round and ball or crate)({ between(0, 0.2), 0.2 + drop, between(0, 1) }, shape) }
    for x = -1, 1, rails and 2 or 1 do
      for z = -1, 14 do
        map[#map + 1] = solid({ 0.7, 1, 0.7 }, { 0.7 * x, -0.5, 0.7 * z })
      end
    end
    local it, world = props.start(t, map, hz)
    local speed = between(0.7, 4) ^ 2
    it:push { 0, 0, speed }
    props.pass(world, math.min(7 / speed, 2))
    t:near(it.velocity.z, speed, 0.01, "trial " .. trial)
    world:close()
  end
end)

yomp.scenario("props that are flung about a thin-walled room stay in it, and come to rest", function(t)
  for seed = 1, 8 do
    local between, map, count = dice(seed), {}, 24
    for axis = 1, 3 do
      for side = -1, 1, 2 do
        local size, at = { 8.2, 8.2, 8.2 }, { 0, 0, 0 }
        size[axis], at[axis] = 0.02, 4.01 * side
        map[#map + 1] = solid(size, at)
      end
    end
    for i = 1, count do
      local at = { (i % 3 - 1) * 2.4, (math.floor(i / 3) % 3 - 1) * 2.4, (math.floor(i / 9) - 1) * 2.4 }
      local prop = i % 3 == 0 and ball(at, { radius = between(0.1, 0.8) })
        or crate(at, { size = { between(0.1, 1.6), between(0.1, 1.6), between(0.1, 1.6) } })
      prop.name, prop.density = "prop " .. i, between(0.1, 1.1)
      map[#map + 1] = prop
    end
    local world = t:world { map = map, hz = seed % 2 == 0 and 60 or 20 }
    local speed, all = seed > 4 and 100 or 5, {}
    for i = 1, count do
      all[i] = world:thing("prop " .. i)
      local velocity = { between(-speed, speed), between(-speed, speed), between(-speed, speed) }
      all[i]:push(velocity, { between(0, 500), between(0, 500), 0 })
    end
    props.pass(world, 14)
    for _, prop in ipairs(all) do
      for _, axis in ipairs { "x", "y", "z" } do
        t:between(math.abs(prop.position[axis]) + extent(prop, axis), 0, 4.002, "seed " .. seed)
      end
      t:near(prop.velocity, { 0, 0, 0 }, 0.05, "seed " .. seed)
    end
  end
end)

yomp.scenario("a stack of eight stands, awake", function(t)
  local map = { floor() }
  for i = 1, 8 do
    local turn = { 0, i % 2 * 30, 0 }
    map[i + 1] = crate({ i % 2 * 0.1, i - 0.5, 0 }, { name = "crate " .. i, rotate = turn, sleeps = false })
  end
  local world = t:world { map = map }
  props.pass(world, 20)
  t:near(world:thing("crate 8").position, { 0, 7.5, 0 }, 0.002)
end)

yomp.scenario("a crate bears one of a thousand times its mass", function(t)
  local light = crate({ 0, 0.5, 0 }, { name = "light", density = 0.005 })
  local it, world = props.start(t, { floor(), light, crate({ 0.2, 2.5, 0.1 }, { density = 5 }) })
  t:near(props.range(world, 3, function() return it.position.y end), 1.5, 0.002)
  t:ok(it.asleep)
end)

yomp.scenario("a stack topples only when its joint centre of mass is past the ledge", function(t)
  for centre, height in pairs { [0.96] = 3.5, [1.04] = 0.5 } do
    local lower = crate({ centre - 0.2, 2.5, 0 }, { name = "lower" })
    local it, world =
      props.start(t, { floor(), solid({ 2, 2, 2 }, { 0, 1, 0 }), lower, crate { centre + 0.2, 3.5, 0 } })
    props.pass(world, 4)
    t:near(it.position.y, height, 0.002)
  end
end)

yomp.scenario("a ball rolls round a small planet, and a box rests on it", function(t)
  local it, world = props.start(t, {
    gravity = { 0, 0, 0 },
    { kind = "sphere", radius = 10, at = { 0, 0, 0 } },
    { kind = "gravity", radius = 30 },
    ball({ 0, 10.5, 0 }, { rolling_friction = 0 }),
    crate({ 11, 1, 1 }, { name = "box" }),
  })
  it:push({ 0, 0, 3 }, { math.deg(3 / 0.5), 0, 0 })
  local lowest, highest = props.range(world, 12, function() return it.position:length() end)
  t:between(lowest, 10.4, 10.5)
  t:between(highest, 10.4, 10.55)
  t:between(it.position.y, -10.5, -8)
  t:ok(world:thing("box").asleep)
end)
