-- A host in plain LuaJIT. A character jogs, takes a wrong turn, and is rolled back.
--
--     luajit host.lua
local yomp = require "yomp"

local world = yomp.world { map = "flat", hz = 60 }
local hero = world:spawn { character = "survivor", weapon = "unarmed" }

hero:input { move = { 0, 1 } }
for _ = 1, 144 do
  world:advance(1 / 144) -- frames come at any rate, and the clock turns them into ticks
end
print(("%.0f s: %s, %.1f m ahead"):format(world.time, hero.state, -hero.position.z))
print(("its head is %.2f m above its feet"):format(hero:joint("head").y - hero.position.y))

local saved, hash = world:snapshot(), world:hash()
hero:input { yaw = 90 }
world:step(60)
print(("%.0f s: %.1f m to the left"):format(world.time, -hero.position.x))

world:restore(saved)
print(("%.0f s again, with %s hash"):format(world.time, world:hash() == hash and "the same" or "another"))
