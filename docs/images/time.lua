-- Writes the recordings that time.sh draws, into the current folder.
local yomp = require "yomp"

local function set_soldier(folder, fields)
  local file = assert(io.open(folder .. "/profiles/characters/soldier.lua", "w"))
  file:write(('return { extends = "soldier", %s }'):format(fields))
  file:close()
end

local function record(name, at, yaw, play)
  local world = yomp.world { map = "gym", record = true }
  play(world, world:spawn { character = "soldier", weapon = "rifle", at = at, yaw = yaw })
  assert(world:save_recording(name .. ".yomprec"))
end

set_soldier("tuned", "speed = { jog = 4.8 }, jump = { height = 1.4 }")
record("hops", { -9, 0, -5 }, -90, function(world, hero)
  hero:input { move = { 0, 1 }, yaw = -90 }
  for _, ticks in ipairs { 50, 62, 62 } do
    world:step(ticks)
    hero:press "jump"
  end
  world:step(60)
  hero:input { move = { 0, 0 } }
  world:step(40)
end)

-- Each lap has a jog, a sprint and a halt to shoot. The jump is raised after the second.
record("laps", { 0, 0, 4 }, 0, function(world, hero)
  for lap = 1, 4 do
    for tick = 1, 480 do
      hero:input {
        move = { 0, tick < 400 and 1 or 0 },
        yaw = tick * 360 / 480,
        pitch = -8,
        sprint = tick > 200 and tick < 300,
        aim = tick > 410,
      }
      if tick == 90 or tick == 260 or (tick == 330 and lap % 2 == 0) then hero:press "jump" end
      if tick > 425 and tick % 14 == 0 then hero:press "fire" end
      world:step()
    end
    if lap == 2 then
      set_soldier(".", "jump = { height = 1.3 }")
      assert(world:reload())
    end
  end
end)
