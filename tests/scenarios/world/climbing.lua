-- Climbing, ladders, mantling and vaulting.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local support = require "world_support"

local box, with = ground.box, support.with
local UP, RIGHT = { 0, 1 }, { 1, 0 }

---A wall whose face is at z = -0.45, just ahead of the origin.
local function wall(height, more) return with(box(-5, 0, -4, 5, height or 40, -0.45), more or {}) end

local function start(t, solids, profile, at)
  table.insert(solids, ground.floor())
  local world = t:world { map = solids }
  return world, world:spawn { character = profile, at = at }
end

local function clear_throughout(t, world, hero, map, ticks, done)
  ground.watch(world, hero, ticks, function()
    t:between(ground.overlap(map, hero), 0, 0.001)
    return done and done()
  end)
end

yomp.scenario("forward climbs up at its own speed and acceleration, while the button is held", function(t)
  local world, hero = start(t, { wall() }, { speed = { climb = 2 }, climb = { acceleration = 4 } })
  hero:input { move = UP, climb = true }
  world:step(60)
  t:equal({ hero.mode, hero.state, hero.grounded }, { "climb", "climb", false })
  t:near(hero.position.y, 0.5 + 1, 0.001)
  hero:input { move = { 0, 0 } }
  world:step(30)
  t:equal(ground.watch(world, hero, 60).spread.y, 0)
  hero:input { climb = false }
  world:step(60)
  t:equal({ hero.mode, hero.position.y }, { "ground", 0 })
end)

yomp.scenario("with no button it climbs only if its profile says always", function(t)
  for always, mode in pairs { [false] = "ground", [true] = "climb" } do
    local world, hero = start(t, { wall() }, { climb = { always = always } })
    hero:input { move = UP }
    world:step(30)
    t:equal(hero.mode, mode)
  end
end)

yomp.scenario("it climbs back down onto its feet", function(t)
  local world, hero = start(t, { wall() })
  hero:input { move = UP, climb = true }
  world:step(30)
  hero:input { move = { 0, -1 } }
  world:step(60)
  t:equal({ hero.mode, hero.position.y }, { "ground", 0 })
end)

yomp.scenario("an unclimbable surface gives no hold, and a climber stops at its edge", function(t)
  local surfaces = { glass = { climbable = false } }
  local world, hero = start(t, { wall(1.5, { surface = "glass" }), surfaces = surfaces })
  hero:input { move = UP, climb = true }
  t:equal(ground.watch(world, hero, 30).airborne, 0)
  world, hero =
    start(t, { wall(), with(box(5, 0, -4, 15, 40, -0.45), { surface = "glass" }), surfaces = surfaces })
  hero:input { move = UP, climb = true }
  world:step(30)
  hero:input { move = RIGHT }
  world:step(120)
  t:equal(hero.mode, "climb")
  t:near(hero.position.x, 5, 0.1)
end)

for _, angle in ipairs { 135, 145 } do
  local passes = angle < 140
  yomp.scenario(("an overhang of %d degrees is %sclimbed"):format(angle, passes and "" or "not "), function(t)
    local out, rise = 20 * math.sin(math.rad(angle - 90)), 20 * math.cos(math.rad(angle - 90))
    local roof = ground.quad(
      { -5, 4, -0.45 },
      { 5, 4, -0.45 },
      { 5, 4 + rise, out - 0.45 },
      { -5, 4 + rise, out - 0.45 }
    )
    local world, hero = start(t, { wall(), roof })
    hero:input { move = UP, climb = true }
    world:step(150)
    t:equal({ hero.mode, hero.position.z > 2 }, { "climb", passes })
  end)
end

yomp.scenario("it goes round the outer corners of a tower, and the inner ones of a shaft", function(t)
  local tower = { box(-1, 0, -2.45, 1, 40, -0.45) }
  local shaft = { wall(), box(2, 0, -4, 3, 40, 4), box(-3, 0, -4, -2, 40, 4), box(-5, 0, 3, 5, 40, 4) }
  for way, solids in pairs { [1] = tower, [-1] = shaft } do
    local world, hero = start(t, solids)
    hero:input { move = UP, climb = true }
    world:step(30)
    hero:input { move = RIGHT }
    world:step(10)
    local turned, facing, height = 0, hero.facing, hero.position.y
    clear_throughout(t, world, hero, solids, 240, function()
      turned, facing = turned + (hero.facing - facing + 180) % 360 - 180, hero.facing
      return turned * way > 359
    end)
    t:near(turned, 360 * way, 13)
    t:equal(hero.mode, "climb")
    t:near(hero.position.y, height, 0.02)
  end
end)

yomp.scenario("it climbs out of a crevice that it cannot walk out of", function(t)
  local function side(z) return ground.quad({ -9, 0, 0 }, { 9, 0, 0 }, { 9, 12, z }, { -9, 12, z }) end
  local world, hero = start(t, { side(-3), side(3) }, nil, { 0, 3, 0 })
  hero:input { move = UP }
  world:step(90)
  t:between(hero.position.y, 1, 1.5)
  hero:input { climb = true }
  world:step(60)
  t:between(hero.position.y, 4.5, 6)
end)

yomp.scenario("a climber rides a wall that moves", function(t)
  local world, hero =
    start(t, { wall(40, { name = "hull", motion = { to = { 30, 30, 20 }, seconds = 10, wait = true } }) })
  hero:input { move = UP, climb = true }
  world:step(30)
  hero:input { move = { 0, 0 } }
  world:step(30)
  local hull = world:thing "hull"
  local offset = hero.position - hull.position
  hull:start()
  ground.watch(world, hero, 120, function() t:near(hero.position - hull.position, offset, 0.001) end)
  t:equal({ hero.mode, hero.riding }, { "climb", "hull" })
end)

for _, mantle in ipairs { 2.3, 0 } do
  yomp.scenario(("it gets over the top, %s a mantle"):format(mantle > 0 and "with" or "without"), function(t)
    local map = { wall(5) }
    local world, hero = start(t, map, { climb = { mantle = mantle } })
    hero:input { move = UP, climb = true }
    clear_throughout(t, world, hero, map, 180, function() return hero.position.z < -1.5 end)
    t:equal(hero.grounded, true)
    t:near(hero.position.y, 5, 0.001)
  end)
end

yomp.scenario("it slows to its climbing speed on the way to a wall", function(t)
  local world, hero = start(t, {}, { speed = { climb = 1.5 } })
  hero:input { move = UP, climb = true }
  world:step(60)
  t:near(hero.position.z, -1.5, 0.001)
end)

yomp.scenario("a jump goes out and up, and takes no new hold at once", function(t)
  local world, hero = start(t, { wall(), box(-5, 0, 0.7, 5, 40, 2) }, { air = { gain = 0, drag = 0 } })
  hero:input { move = UP, climb = true }
  world:step(30)
  hero:press "jump"
  world:step(1)
  t:near(hero.velocity, { 0, 7 / math.sqrt(2) - 3 * 9.81 / 60, 7 / math.sqrt(2) }, 0.01)
  t:equal(support.mode_changes(world, hero, 17), 0)
  world:step(3)
  t:equal(hero.mode, "climb")
  t:near(hero.position.z, 0.3, 0.01)
end)

yomp.scenario("a ladder is climbed with no button, even by one that climbs no walls", function(t)
  local ladder = { kind = "ladder", size = { 0.8, 6, 0.1 }, at = { 0, 3, -0.55 } }
  local world, hero = start(t, { box(-5, 0, -9, 5, 6, -0.6), ladder }, { climb = { walls = false } })
  local beside = world:spawn { character = { climb = { walls = false } }, at = { 3, 0, 0 } }
  hero:input { move = UP }
  beside:input { move = UP, climb = true }
  world:step(150)
  t:equal({ hero.grounded, beside.position.y }, { true, 0 })
  t:near(hero.position.y, 6, 0.001)
end)

for _, height in ipairs { 0.8, 1.5, 2.29, 2.35 } do
  local reached = height < 2.3
  yomp.scenario(("a ledge of %g m is %smantled"):format(height, reached and "" or "not "), function(t)
    local map = { wall(height) }
    local world, hero = start(t, map, { climb = { walls = false } })
    hero:press "climb"
    world:step(1)
    t:equal(hero.state, reached and "mantle" or "idle")
    clear_throughout(t, world, hero, map, 60)
    t:ok(hero.grounded)
    t:near(hero.position.y, reached and height or 0, 0.001)
  end)
end

yomp.scenario("a mantle is refused through a slot, under a low roof, or past a beam", function(t)
  for _, map in ipairs {
    { box(-5, 2, -5, 5, 2.1, -0.25), box(-5, 2, 0.25, 5, 2.1, 5) },
    { wall(1.5), box(-5, 3, -5, 5, 3.1, -0.6) },
    { wall(1.5), box(-5, 2.5, 0.1, 5, 2.6, 0.2) },
  } do
    local world, hero = start(t, map, { climb = { walls = false } })
    hero:input { climb = true }
    t:equal(ground.watch(world, hero, 30).airborne, 0)
  end
end)

yomp.scenario("a mantle at the corner of a turned box ends on top of it", function(t)
  local crate =
    { kind = "box", size = { 2, 1.5, 2 }, at = { 0, 0.75, -0.45 - math.sqrt(2) }, rotate = { 0, 45, 0 } }
  local world, hero = start(t, { crate })
  hero:press "climb"
  ground.watch(world, hero, 90, function() t:equal(world:overlap { at = hero.position }, nil) end)
  t:ok(hero.grounded)
  t:near(hero.position.y, 1.5, 0.02)
end)

yomp.scenario("a mantle that something moves into the way of is given up", function(t)
  local lid = with(box(-5, 2.6, -5, 5, 2.7, 5), { name = "lid", on = false })
  local world, hero = start(t, { wall(1.5), lid })
  hero:press "climb"
  world:step(5)
  world:thing("lid"):switch_on()
  t:between(ground.watch(world, hero, 90).high.y, 0.7, 0.801)
  t:equal({ hero.mode, hero.position.y }, { "ground", 0 })
end)

yomp.scenario("a low, thin obstacle is vaulted, to the ground beyond", function(t)
  local map = { box(-5, 0, -0.75, 5, 1, -0.45) }
  local world, hero = start(t, map)
  hero:press "climb"
  world:step(1)
  t:equal(hero.state, "vault")
  clear_throughout(t, world, hero, map, 90)
  t:equal({ hero.mode, hero.position.y }, { "ground", 0 })
  t:between(hero.position.z, -3, -1.15)
end)

yomp.scenario("a ladder is taken hold of at any tick rate", function(t)
  for _, hz in ipairs { 12.5, 300 } do
    local world = t:world { map = { ground.floor(), wall(40, { kind = "ladder" }) }, hz = hz }
    local hero = world:spawn {}
    hero:input { move = UP }
    world:step(2 * hz)
    t:near(hero.position.y, 2 * 4.5 - 4.5 ^ 2 / 80, 4.5 * 0.1)
  end
end)

yomp.scenario("a ladder is climbed by going toward it, wherever the view looks", function(t)
  for yaw, move in pairs { [0] = { 0, 1 }, [90] = { 1, 0 }, [180] = { 0, -1 } } do
    local world = t:world {
      map = {
        { kind = "box", size = { 20, 1, 20 }, at = { 0, -0.5, 0 } },
        { kind = "ladder", size = { 0.8, 20, 0.1 }, at = { 0, 10, -1 } },
      },
    }
    local hero = world:spawn { yaw = yaw, pose = false }
    hero:input { move = move }
    world:step(60)
    t:near(hero.velocity, { 0, 4.5, 0 }, 0.01)
  end
end)
