-- Writes the recordings that playground.sh draws, into the current folder.
local yomp = require "yomp"

local function record(name, at, yaw, play)
  local world = yomp.world { map = "gym", record = true }
  play(world, world:spawn { character = "soldier", weapon = "rifle", at = at, yaw = yaw })
  assert(world:save_recording(name .. ".yomprec"))
end

-- A sprint over the gaps of 1, 2, 3 and 4 m. The last is too wide for the stock jump.
record("gaps", { -17, 2.4, -23.6 }, -90, function(world, hero)
  hero:input { move = { 0, 1 }, yaw = -90, sprint = true }
  for _, x in ipairs { -10.8, -5.8, -0.5, 5.1 } do
    for _ = 1, 2 * world.hz do
      if hero.position.x < x then world:step() end
    end
    hero:press "jump"
    world:step()
  end
  world:step(56)
  hero:input { move = { 0, 0 }, sprint = false }
  world:step(90)
end)

record("stairs", { -15.5, 0, -4 }, 0, function(world, hero)
  hero:input { move = { 0, 1 }, sprint = true }
  world:step(75)
  hero:press "jump"
  world:step(60)
  hero:input { sprint = false }
  hero:press "fire"
  world:step(90)
end)
