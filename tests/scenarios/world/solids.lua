-- Solids that move: their motions, their riders, and those in their way.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local support = require "world_support"

local box, with, start = ground.box, support.with, ground.start

local function slab(motion, more)
  return with(with(box(-2, -0.1, -2, 2, 0, 2), { name = "slab", motion = motion }), more or {})
end

---Where the slab's centre is along x after each number of seconds.
local function places(t, motion, times, hz)
  local world = t:world { map = { slab(motion) }, hz = hz }
  local found = {}
  for index, seconds in ipairs(times) do
    world:step(math.floor(seconds * world.hz + 0.5) - world.tick)
    found[index] = math.floor(world:thing("slab").position.x * 1e6 + 0.5) / 1e6
  end
  return found
end

local function to(x) return { x, -0.05, 0 } end

yomp.scenario("a motion runs once, loops, or goes back and forth", function(t)
  local times = { 1, 2.5, 3, 4.5 }
  t:equal(places(t, { to = to(4), seconds = 2 }, times), { 2, 4, 4, 4 })
  t:equal(places(t, { to = to(4), seconds = 2, loop = "loop" }, times), { 2, 1, 2, 1 })
  t:equal(places(t, { to = to(4), seconds = 2, loop = "pingpong" }, times), { 2, 3, 2, 1 })
end)

yomp.scenario("no time is lost at a turn that falls between two ticks", function(t)
  -- 100 s is 142 trips of 0.7 s, and 0.6 s of the next.
  t:equal(places(t, { to = to(7), seconds = 0.7, loop = "pingpong" }, { 100 }, 12.5), { 6 })
end)

yomp.scenario("a motion can ease, pause, start late in its trip, and follow waypoints evenly", function(t)
  t:equal(places(t, { to = to(32), seconds = 2, ease = true }, { 0.5, 1, 1.5 }), { 5, 16, 27 })
  t:equal(
    places(t, { to = to(4), seconds = 1, pause = 1, loop = "pingpong" }, { 1.5, 2.5, 3.5 }),
    { 4, 2, 0 }
  )
  t:equal(places(t, { to = to(4), seconds = 2, offset = 0.5 }, { 0, 1 }), { 1, 3 })
  t:equal(places(t, { path = { to(6), to(4) }, seconds = 4 }, { 1, 3, 3.5, 5 }), { 2, 6, 5, 4 })
end)

yomp.scenario("a child moves in its parent's frame", function(t)
  local world = t:world {
    map = {
      slab { spin = { 0, 90, 0 } },
      {
        kind = "box",
        name = "arm",
        parent = "slab",
        size = { 1, 1, 1 },
        at = { 1, 1, 0 },
        motion = { to = { 3, 1, 0 }, seconds = 1 },
      },
    },
  }
  world:step(60)
  t:near(world:thing("arm").position, { 0, 0.95, -3 }, 1e-6)
end)

yomp.scenario("a door swings by its turn", function(t)
  local world = t:world { map = { slab { turn = { 0, 90, 0 }, seconds = 1 } } }
  world:step(120)
  t:near(world:thing("slab").right, { 0, 0, -1 }, 1e-6)
end)

for _, velocity in ipairs { { 0, 2.4, 0 }, { 0, 10, 0 }, { 2.4, 0, 0 }, { 10, 0, 0 } } do
  yomp.scenario(("a rider keeps its place on a slab at %g, %g m/s"):format(unpack(velocity)), function(t)
    local far = yomp.vector(velocity) + to(0)
    local world, hero = start(t, { slab { to = { far.x, far.y, far.z }, seconds = 1, loop = "pingpong" } })
    local lift = world:thing "slab"
    local seen = ground.watch(
      world,
      hero,
      1200,
      function() t:near(hero.position - lift.position, { 0, 0.05, 0 }, 0.001) end
    )
    t:equal({ seen.airborne, hero.riding }, { 0, "slab" })
  end)
end

yomp.scenario("a rider turns with a turntable, and stays in its place for ten minutes", function(t)
  local world, hero = start(t, { slab { spin = { 0, 45, 0 } } }, { at = { 1.5, 0, 0 } })
  world:step(120)
  t:near(hero.position, { 0, 0, -1.5 }, 0.001)
  t:near(hero.facing, 90, 0.01)
  t:near(hero.turned, 45 / 60, 1e-4)
  t:near(hero.velocity, { -1.5 * math.pi / 4, 0, 0 }, 0.001)
  world:step(36000)
  t:near(hero.position, { 0, 0, -1.5 }, 0.001)
end)

yomp.scenario("a walk on a moving slab is at its own speed over the slab", function(t)
  local world, hero = start(t, { slab { to = { 0, 30, 60 }, seconds = 10 } })
  ground.head(hero, 0)
  t:equal(ground.watch(world, hero, 24).airborne, 0)
  t:near(hero.position - world:thing("slab").position, { 1.6, 0.05, 0 }, 0.001)
end)

yomp.scenario("a jump keeps the slab's velocity, and so comes down where it left", function(t)
  local world, hero = start(t, { slab { to = to(60), seconds = 10 } })
  world:step(10)
  hero:press "jump"
  world:step(20)
  t:equal(hero.grounded, false)
  t:near(hero.velocity.x, 6, 1e-3)
  world:step(40)
  t:near(hero.position - world:thing("slab").position, { 0, 0.05, 0 }, 0.11)
end)

yomp.scenario("a jump from a rising lift adds the lift's speed", function(t)
  local world, hero = start(t, { slab { to = { 0, 29.95, 0 }, seconds = 10 } })
  world:step(10)
  local from = hero.position.y
  hero:press "jump"
  world:step(30)
  t:near(hero.position.y - from, 10 * 0.5 - 10 * 0.5 ^ 2, 0.001)
end)

for _, jumps in ipairs { false, true } do
  yomp.scenario("a slab that loops back leaves its rider" .. (jumps and " in a jump" or ""), function(t)
    local world, hero = start(t, { slab { to = to(10), seconds = 5, loop = "loop" } })
    world:step(299)
    if jumps then hero:press "jump" end
    ground.watch(world, hero, 60, function(moved)
      t:between(moved.x * 60, 0, 2.01)
      t:between(hero.velocity.x, 1.99, 2.01)
    end)
    t:equal(hero.grounded, false)
    t:near(hero.position.x, 12, 0.1)
  end)
end

yomp.scenario("a lift picks up one who stands over it, and sets it down again", function(t)
  local lift = slab({ to = { 0, 1.95, 0 }, seconds = 1, loop = "pingpong" }, { at = { 0, -1.05, 0 } })
  local world, hero = start(t, { ground.floor(), lift })
  t:equal(ground.watch(world, hero, 60).airborne, 0)
  t:near(hero.position.y, 2, 0.001)
  t:equal(ground.watch(world, hero, 60).airborne, 0)
  t:near(hero.position, { 0, 0, 0 }, 0.001)
end)

for _, case in ipairs { { 2, 60 }, { 40, 60 }, { 40, 12.5 } } do
  local speed, hz = unpack(case)
  yomp.scenario(
    ("a thin wall at %g m/s pushes a character ahead of it, at %g Hz"):format(speed, hz),
    function(t)
      local wall = with(box(-3.02, 0, -5, -3, 3, 5), { name = "wall" })
      wall.motion = { to = { 4.99, 1.5, 0 }, seconds = 8 / speed }
      local world, hero = start(t, { ground.floor(), wall }, { hz = hz })
      t:equal(ground.watch(world, hero, math.ceil(8 / speed * hz) + 1).airborne, 0)
      t:near(hero.position, { 5.4, 0, 0 }, 0.002)
      t:equal(support.events(world, "crushed"), {})
    end
  )
end

yomp.scenario("a rider that is carried into a wall slides along the slab", function(t)
  local world, hero = start(t, { slab { to = to(2), seconds = 1 }, box(1, 0, -5, 2, 3, 5) })
  t:equal(ground.watch(world, hero, 60).airborne, 0)
  t:near(hero.position, { 0.6, 0, 0 }, 0.002)
end)

local function going(solid, target) return with(solid, { motion = { to = target, seconds = 1 } }) end

for _, solids in ipairs {
  { going(box(-2, 3, -2, 2, 3.2, 2), { 0, -2, 0 }), name = "a press on a floor" },
  { going(box(-3, 0, -5, -2, 3, 5), { 5, 1.5, 0 }), box(1, 0, -5, 1.1, 3, 5), name = "a wall on a wall" },
  { going(box(-2, -0.1, -2, 2, 0, 2), { 0, 6, 0 }), box(-5, 3, -5, 5, 3.1, 5), name = "a lift under a roof" },
} do
  yomp.scenario(solids.name .. " crushes once, and waits with nobody passed through", function(t)
    local map = { ground.floor(), with(solids[1], { name = "crusher" }), solids[2] }
    local world, hero = start(t, map)
    ground.watch(world, hero, 120, function()
      local at = world:thing("crusher").position
      local now =
        { map[1], with({ kind = "box", size = map[2].size }, { at = { at.x, at.y, at.z } }), map[3] }
      t:between(ground.overlap(now, hero), 0, 0.001)
    end)
    t:equal(support.events(world, "crushed"), { "crushed crusher" })
    t:between(hero.position.x, 0, 0.601)
    t:between(hero.position.y, 0, 1.201)
    t:ok(world:thing("crusher").blocked)
    hero:teleport { 20, 0, 20 }
    world:step(60)
    t:near(world:thing("crusher").position, map[2].motion.to, 1e-6)
  end)
end

yomp.scenario("a crusher that goes back and forth turns round, and a rule can take the hurt", function(t)
  local press = with(box(-2, 3, -2, 2, 3.2, 2), { name = "press" })
  press.motion = { to = { 0, 0.1, 0 }, seconds = 1, loop = "pingpong" }
  local world = t:world { map = { ground.floor(), press } }
  local hero = world:spawn {
    character = { triggers = { squash = { on = "crushed", effect = { add = { health = -30 } } } } },
  }
  world:step(40)
  t:equal({ hero.vars.health, world:thing("press").backward }, { 70, true })
  t:between(world:thing("press").position.y, 2.5, 3.1)
end)

yomp.scenario("a script drives a solid with its riders, or teleports it from under them", function(t)
  local world, hero = start(t, { slab() })
  local driven = world:thing "slab"
  for tick = 1, 60 do
    driven:move_to({ tick / 20, -0.05, 0 }, { 0, tick, 0 })
    world:step(1)
  end
  t:near(hero.position, { 3, 0, 0 }, 0.001)
  t:near(hero.facing, 60, 0.01)
  t:near(driven.velocity, { 3, 0, 0 }, 1e-4)
  world:step(1)
  driven:teleport(to(50))
  t:equal(world:raycast({ 50, 1, 0 }, { 50, -1, 0 }).thing, "slab")
  world:step(30)
  t:near(hero.position, { 3, -10 * 0.5 ^ 2, 0 }, 0.001)
end)

yomp.scenario("a solid that is switched off drops its rider, and is met by no query", function(t)
  local world, hero = start(t, { slab() })
  world:thing("slab"):switch_off()
  t:equal(world:raycast({ 0, 1, 0 }, { 0, -1, 0 }), nil)
  t:equal(world:overlap { at = { 0, -0.5, 0 } }, nil)
  world:step(30)
  t:near(hero.position.y, -10 * 0.5 ^ 2, 0.001)
end)

yomp.scenario("rays and sweeps meet a turned solid where it is", function(t)
  local world = t:world { map = { slab { turn = { 0, 0, 90 }, to = to(5), seconds = 1 } } }
  world:step(60)
  local hit = world:raycast({ 0, 0, 0 }, { 10, 0, 0 })
  t:near(hit.distance, 4.95, 1e-5)
  t:near(hit.normal, { -1, 0, 0 }, 1e-5)
  t:near(world:sweep({ from = { 0, -1, 0 }, to = { 10, -1, 0 } }).distance, 4.55, 1e-3)
end)

yomp.scenario("a rider 500 km from the origin keeps its place as well", function(t)
  local far = { 5000, 5000, 500000 }
  local world, hero = start(
    t,
    { slab({ spin = { 0, 45, 0 } }, { at = far }) },
    { at = { 5001.5, 5000.05, 500000 } }
  )
  t:equal(ground.watch(world, hero, 120).airborne, 0)
  t:near(hero.position - far, { 0, 0.05, -1.5 }, 0.001)
end)

yomp.scenario("riders of one fast slab meet each other as they would on a still one", function(t)
  local world, hero = start(t, { slab { to = to(300), seconds = 10 } })
  local other = world:spawn { at = { 0.85, 0, 0 } }
  other:input { move = { -1, 0 } }
  world:step(120)
  t:near(hero.position, { 60, 0, 0 }, 0.001)
  t:near(other.position, { 60.8, 0, 0 }, 0.002)
end)

for _, velocity in ipairs { { 0, 0, 0 }, { 0, -10, 0 }, { 0, 5, 0 }, { 10, 0, 0 } } do
  yomp.scenario(("a jump in a cabin at %g, %g m/s is as at rest"):format(unpack(velocity)), function(t)
    local far = yomp.vector(velocity) * 10 + to(0)
    local world, hero = start(t, {
      slab { to = { far.x, far.y, far.z }, seconds = 10 },
      with(box(0.4, 0, -2, 0.5, 3, 2), { parent = "slab" }),
      with(box(-2, 2.65, -2, 2, 2.7, 2), { parent = "slab" }),
    })
    world:step(10)
    hero:press "jump"
    -- The roof is 0.8 m up. Solids move first in a tick, so one coming down is met a tick's travel sooner.
    local room = 0.8 + math.min(velocity[2], 0) / 60
    local up, down = (7 - math.sqrt(49 - 2 * 20 * room)) / 20, math.sqrt(2 * room / 20)
    t:near(ground.watch(world, hero, 60).airborne, (up + down) * 60, 3)
    t:near(hero.position - world:thing("slab").position, { 0, 0.05, 0 }, 0.001)
    for _, event in ipairs(world:events()) do
      if event.name == "land" then t:near(event.value, math.sqrt(2 * 20 * 0.8), 0.7) end
    end
  end)
end

yomp.scenario("a trip that runs once says when it has arrived, and a spin outlasts it", function(t)
  local spinning = slab({ to = to(1), seconds = 1, spin = { 0, 90, 0 } }, { name = "top" })
  local world = t:world { map = { slab { to = to(1), seconds = 1 }, spinning } }
  world:step(59)
  t:equal(world:thing("slab").running, true)
  world:step(61)
  t:equal(world:thing("slab").running, false)
  t:near(world:thing("top").right, { -1, 0, 0 }, 1e-6)
end)

yomp.scenario("a door that pinches a passenger does not stop its train", function(t)
  local door = { to = { 0, 2, -1.8 }, seconds = 1 }
  local world = t:world {
    map = {
      {
        kind = "box",
        name = "train",
        size = { 10, 1, 40 },
        at = { 0, -0.5, 0 },
        motion = {
          to = { 0, -0.5, -1000 },
          seconds = 100,
        },
      },
      { kind = "box", parent = "train", size = { 4, 3, 0.2 }, at = { 0, 2, -2 } },
      {
        kind = "box",
        parent = "train",
        name = "door",
        size = { 4, 3, 0.2 },
        at = { 0, 2, 2 },
        motion = door,
      },
    },
  }
  local hero = world:spawn { pose = false }
  world:step(120)
  t:equal(support.events(world, "crushed"), { "crushed door" })
  t:near(world:thing("train").position.z, -20, 1e-6)
  t:near(hero.position.z, -20 - 1.5, 0.07)
end)

yomp.scenario("a rider that a wall scrapes off a fast solid stays at the wall", function(t)
  local world, hero = start(t, { slab(), box(30.3, 0.1, -5, 31, 3, 5) })
  world:thing("slab"):move_to(to(60))
  world:step(1)
  t:near(hero.position.x, 29.9, 0.1)
end)

yomp.scenario("one that pushes a crate goes at the crate's speed", function(t)
  local crate = { kind = "prop", name = "crate", size = { 1, 1, 1 }, at = { 0, 0.5, -1 }, density = 0.1 }
  local world = t:world { map = { box(-50, -1, -50, 50, 0, 50), crate } }
  local hero = world:spawn {}
  hero:input { move = { 0, 1 } }
  world:step(60)
  t:near(hero.velocity.z, world:thing("crate").velocity.z, 0.2)
  t:equal(hero.state, "move")
end)
