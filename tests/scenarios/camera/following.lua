-- How the camera frames and follows a character. tests/unit/camera_test.c holds it to the walls.
local yomp = require "yomp"
local ground = require "tests.scenarios.controller.ground"
local scratch = require "tests.scenarios.scratch_folder"
local between = require("tests.scenarios.world.world_support").degrees_between

local EYE = 1.65

---A level camera 4 m behind the eye, in a world where gravity is 20 and the jog 4.
local function watch(t, tuning, options)
  options = options or {}
  local camera = { distance = 4, height = 0, pitch = 0 }
  for key, value in pairs(tuning) do
    camera[key] = value
  end
  local map = options.map or { ground.floor() }
  map.gravity = map.gravity or { 0, -20, 0 }
  local world = t:world { map = map, hz = options.hz, record = false }
  local hero = world:spawn {
    at = options.at,
    weapon = options.weapon,
    character = {
      extends = "survivor", rig = false, gravity_scale = 1, speed = { jog = 4 }, camera = camera,
      body = { up_rate = options.up_rate },
    },
  }
  world:step(1)
  camera = world:camera(hero)
  local function run(seconds, each)
    for _ = 1, math.floor(seconds * world.hz + 0.5) do
      camera:direct()
      world:step(1)
      camera:follow()
      if each then each() end
    end
  end
  return camera, hero, run, world
end

yomp.scenario("it orbits the eye, within the limits of its pitch", function(t)
  local camera, _, run = watch(t, { min_pitch = -30, max_pitch = 10 })
  t:near(camera.position, { 0, EYE, 4 }, 1e-5)
  camera:turn(90, -80)
  run(0.1)
  t:equal({ camera.yaw, camera.pitch }, { 90, -30 })
  t:near(camera.position, { 4 * math.sqrt(0.75), EYE + 2, 0 }, 1e-5)
  t:near(camera.forward, { -math.sqrt(0.75), -0.5, 0 }, 1e-6)
  camera.pitch = 50
  t:equal(camera.pitch, 10)
end)

yomp.scenario("the focus waits within its radius, and then recentres", function(t)
  local camera, hero, run = watch(t, { focus_radius = 1, focus_rate = 0, swing_rate = 0 })
  hero:input { move = { 1, 0 } }
  run(0.2)
  t:near(camera.position.x, 0, 1e-5)
  run(0.8)
  t:near(camera.position.x, 3, 1e-4)

  for _, hz in ipairs { 20, 240 } do
    camera, hero, run = watch(t, { focus_radius = 1, focus_rate = 8, swing_rate = 0 }, { hz = hz })
    hero:input { move = { 1, 0 } }
    run(2)
    t:near(hero.position.x - camera.position.x, 4 / 8, 1e-3)
    hero:input { move = { 0, 0 } }
    run(0.25)
    t:near(hero.position.x - camera.position.x, 0.5 * math.exp(-2), 1e-3)
  end
end)

yomp.scenario("it swings behind the movement after its delay, and a look starts the wait again", function(t)
  local camera, hero, _, world = watch(t, { swing_delay = 1, swing_rate = 90 })
  local function run(ticks) -- The hero keeps to +X, whatever the camera does.
    for _ = 1, ticks do
      world:step(1)
      camera:follow()
    end
  end
  hero:input { move = { 1, 0 } }
  run(59)
  camera:turn(1e-9)
  run(59)
  t:near(camera.yaw, 0)
  run(32)
  local before = camera.yaw
  run(60)
  -- At a rate of k sin(a), tan(a / 2) shrinks by e^-k each second.
  local function left(yaw) return math.tan(math.rad(yaw + 90) / 2) end
  t:near(left(camera.yaw), left(before) * math.exp(-math.pi / 2), 1e-4)
  before = camera.yaw
  camera:follow(1)
  t:equal(camera.yaw, before, "in a pause")
end)

yomp.scenario("it does not swing for one who aims, or who comes straight at it", function(t)
  local camera, hero, run = watch(t, { swing_delay = 0 }, { weapon = "pistol" })
  hero:input { move = { 0, -1 } }
  run(2)
  t:near(camera.yaw, 0, 1e-3)
  hero:input { move = { 1, 0 }, aim = true }
  run(2)
  t:near(camera.yaw, 0, 1e-3)
end)

yomp.scenario("recentring ends behind the body", function(t)
  local camera, _, run = watch(t, { pitch = -10 })
  camera:turn(170, 30)
  run(0.1)
  camera:recentre()
  run(1)
  t:near({ camera.yaw, camera.pitch, 0 }, { 0, -10, 0 }, 1e-5)
end)

yomp.scenario("it pulls in at once and eases out, and water and zones are nothing to it", function(t)
  local wall = ground.box(-5, 0, 2, 5, 5, 3)
  wall.name, wall.on = "wall", false
  local around = { size = { 9, 9, 2 }, at = { 0, 2, 2 } }
  local map = {
    ground.floor(), wall,
    { kind = "water", size = around.size, at = around.at },
    { kind = "zone", size = around.size, at = around.at },
  }
  local camera, _, run, world = watch(t, { ease_out = 2 }, { map = map })
  t:near(camera.position.z, 4, 1e-5)
  world:thing("wall"):switch_on()
  run(1 / 60)
  t:between(camera.position.z, 1.79, 1.8)
  local gap = 4 - camera.position.z
  world:thing("wall"):switch_off()
  run(0.5)
  t:near(4 - camera.position.z, gap * math.exp(-1), 1e-4)
end)

yomp.scenario("aiming goes over either shoulder, and narrows the view as the weapon says", function(t)
  local weapon = { aim = { fov = 30 }, camera = { aim_shoulder = 0.5, aim_distance = { scale = 0.5 } } }
  local tuning = { aim_distance = 3, aim_height = 0, blend_rate = 10 }
  local camera, hero, run = watch(t, tuning, { weapon = weapon })
  hero:input { aim = true }
  run(0.1)
  t:near(camera.fov, 30 + 30 * math.exp(-1), 1e-3)
  run(2)
  t:near(camera.position, { 0.5, EYE, 1.5 }, 1e-4)
  camera.side = "left"
  run(2)
  t:near(camera.position, { -0.5, EYE, 1.5 }, 1e-4)
  hero:input { aim = false }
  camera.view = "shoulder"
  run(2)
  t:near({ camera.position.x, camera.position.z, camera.fov }, { -0.5, 1.5, 60 }, 1e-4)
end)

yomp.scenario("a shot lands under the crosshair", function(t)
  local shot = { name = "shot", seconds = 0.1, enter = { rays = { range = 50 } } }
  local weapon = { aim = {}, actions = { fire = { on = "fire", phases = { shot } } } }
  local map = { ground.floor(), ground.box(-20, 0, -11, 20, 9, -10) }
  local camera, hero, run = watch(t, {}, { weapon = weapon, map = map })
  hero:input { aim = true }
  camera:turn(20, 5)
  run(2)
  hero:press "fire"
  run(0.1)
  local along = (-10 - camera.position.z) / camera.forward.z
  t:near(t:events(hero, "impact")[1].position, camera.position + camera.forward * along, 0.002)
end)

yomp.scenario("a step and a crouch are smoothed, and a jump in first person is not", function(t)
  local map = { ground.floor(), ground.box(-5, 0, -40, 5, 0.35, -1) }
  local camera, hero, run = watch(t, { view = "first_person", step_rate = 10 }, { map = map })
  local height, fastest = EYE, 0
  local function measure()
    height, fastest = camera.position.y, math.max(fastest, math.abs(camera.position.y - height))
  end
  hero:input { move = { 0, 1 } }
  run(2, measure)
  t:near(camera.position, hero.eye, 1e-4)
  t:near(height, EYE + 0.35, 1e-4)
  -- No frame closes more of a gap than the rate allows.
  t:between(fastest, 0.01, 0.35 * 10 / 60)
  hero:input { crouch = true }
  run(2, measure)
  t:near(height, 1.05 + 0.35, 1e-4)
  t:between(fastest, 0.05, 0.6 * 10 / 60)
  hero:input { crouch = false }
  run(2)
  hero:press "jump"
  run(0.3, function() t:near(camera.position, hero.eye, 1e-4) end)
end)

yomp.scenario("it dips by the speed of a landing, up to its limit", function(t)
  for drop, dip in pairs { [0.9] = 0.06, [3.6] = 0.12, [14.4] = 0.2 } do -- 6, 12 and 24 m/s
    local tuning = { view = "first_person", dip = 0.01, max_dip = 0.2, dip_seconds = 0.1 }
    local camera, hero, run = watch(t, tuning, { at = { 0, drop, 0 } })
    local deepest = 0
    run(3, function() deepest = math.max(deepest, hero.eye.y - camera.position.y) end)
    t:near(deepest, dip, "4%")
    t:near(camera.position.y, EYE, 1e-4)
  end
end)

yomp.scenario("recoil kicks the aim up by the weapon's angle, and gives it back", function(t)
  local weapon = { extends = "pistol", camera = { kick = 3, kick_aside = 0.5, kick_seconds = 0.05 } }
  local camera, hero, run, world = watch(t, {}, { weapon = weapon })
  local other = world:spawn { character = { rig = false }, weapon = "pistol", at = { 9, 0, 0 } }
  hero:input { aim = true }
  other:input { aim = true }
  run(1)
  other:press "fire"
  run(0.5, function() t:equal(camera.pitch, 0) end)
  hero:press "fire"
  local highest, widest = 0, 0
  run(1.5, function()
    highest, widest = math.max(highest, hero.pitch), math.max(widest, math.abs(camera.yaw))
  end)
  t:near(highest, 3, 1e-3)
  t:between(widest, 1e-3, 0.5)
  t:near({ camera.yaw, camera.pitch, 0 }, { 0, 0, 0 }, 1e-4)
end)

yomp.scenario("it turns with a turntable, at any frame rate", function(t)
  local map = { { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 }, motion = { spin = { 0, 45, 0 } } } }
  for _, seconds in ipairs { 0.1, 1 / 144 } do
    local camera, _, run, world = watch(t, {}, { map = map })
    run(0.1)
    camera:follow(0, 0)
    local before = camera.yaw
    for _ = 1, math.floor(1 / seconds + 0.5) do
      camera:follow(seconds, select(2, world:advance(seconds)))
    end
    t:near(camera.yaw - before, 45, 0.01)
  end
end)

for name, rotate in pairs { sideways = { 0, 0, 90 }, ["right over"] = { 0, 0, 180 } } do
  yomp.scenario("when gravity turns " .. name .. " it follows at its rate, and ends with no roll", function(t)
    local pull = { kind = "gravity", name = "pull", shape = "plane", rotate = rotate, range = 900 }
    pull.strength, pull.on = 5, false
    local options = { map = { pull, gravity = { 0, 0, 0 } }, up_rate = 100000 }
    local camera, hero, run, world = watch(t, { up_rate = 90 }, options)
    camera:turn(30, -20)
    world:thing("pull"):switch_on()
    local right, up = camera.right, camera.up
    run(rotate[3] / 90, function()
      t:between(math.max(between(right, camera.right), between(up, camera.up)), 0, 1.501, "a frame's turn")
      t:near(camera.right:dot(camera.zenith), 0, 1e-5, "the roll")
      right, up = camera.right, camera.up
      if world.tick == 31 then t:near(between(camera.zenith, yomp.vector(0, 1, 0)), 45, 0.01) end
    end)
    t:near(between(hero.up, yomp.vector(0, 1, 0)), rotate[3], 0.01)
    t:near(camera.zenith, hero.up, 1e-3)
    t:equal({ camera.yaw, camera.pitch }, { 30, -20 })
  end)
end

yomp.scenario("over a planet's poles it stays level, behind a straight walk", function(t)
  local map = {
    { kind = "sphere", radius = 10, detail = 3 }, { kind = "gravity", radius = 20, strength = 20 },
    gravity = { 0, 0, 0 },
  }
  local camera, hero, run = watch(t, { pitch = -30 }, { map = map, at = { 0, 10, 0 } })
  hero:input { move = { 0, 1 } }
  local lowest = 10
  run(16, function()
    t:near(camera.zenith, hero.up, 1e-5)
    t:near(camera.right, { 1, 0, 0 }, 0.01)
    lowest = math.min(lowest, hero.position.y)
  end)
  t:near(lowest, -10, 0.1)
end)

yomp.scenario("the free view flies and slides, and the character waits", function(t)
  local camera, hero, run = watch(t, { free_speed = 2 })
  hero:input { move = { 0, 1 } }
  camera.view = "free"
  camera:turn(90, -45)
  camera:fly({ 0, 0, -1 }, 5)
  run(0.5)
  t:near(camera.position, { -10 * math.sqrt(0.5), 0.2, 4 }, 0.005)
  t:equal({ hero.position.z, hero.yaw }, { 0, 0 })
  camera.view = "orbit"
  t:near(camera.position, { 0, EYE, 4 }, 1e-5)
end)

yomp.scenario("no rule can read or change the camera, and a wrong name is told", function(t)
  local world = t:world { map = {} }
  local function spawning(profile)
    profile.extends, profile.rig = "survivor", false
    return function() world:spawn { character = profile } end
  end
  local far = { add = { camera = { distance = 1 } } }
  t:fails(spawning { modifiers = { far = far } }, "not a number that a modifier")
  t:fails(spawning { gates = { jump = "camera.distance > 1" } }, "camera.distance")
  t:fails(spawning { camera = { distanse = 1 } }, "did you mean 'distance'")
  local camera = watch(t, {})
  t:fails(function() camera.view = "frist_person" end, "did you mean 'first_person'")
  t:fails(function() camera:fly { 0, 0, 1 } end, "only the free view")
end)

scratch.scenario("a saved camera is in force at once, and the hash does not change", function(t, folder)
  local function save(distance)
    local text = "return { rig = false, camera = { distance = %d, pitch = 0 } }"
    folder:write("profiles/characters/scout.lua", text:format(distance))
  end
  save(2)
  local world = t:world { dir = folder.dir, record = false }
  local camera = world:camera(world:spawn { character = "scout" })
  world:step(10)
  local hash = world:hash()
  save(6)
  t:ok(world:reload())
  camera:follow(1)
  t:near(camera.position.z, 6, 1e-4)
  t:equal(world:hash(), hash)
end)
