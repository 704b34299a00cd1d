-- What the stock maps that move offer away from their tours.
local yomp = require "yomp"

local function sight(map, name, at, body)
  for _, character in ipairs { "soldier", "ball" } do
    yomp.scenario(("%s, for %s: %s"):format(map, character, name), function(t)
      local world = t:world { map = map }
      local hero = world:spawn { character = character, at = at, pose = false }
      body(function(seconds, what, has_happened)
        for _ = 1, seconds * world.hz do
          world:step()
          if has_happened() then return end
        end
        t:fail(("wanted %s, but it is at %s, in mode %s"):format(what, hero.position, hero.mode))
      end, hero, world)
    end)
  end
end

local function stands_at(hero, height)
  return function() return hero.grounded and math.abs(hero.position.y - height) < 0.01 end
end

sight("planets", "the moon lifts whoever waits on the tower", "tower", function(within, hero)
  within(40, "the moon", function() return hero.riding == "moon" end)
end)

sight("planets", "the plate lifts the boulder", { -3.1, -0.6, -3.1 }, function(within, _, world)
  local boulder = world:thing "boulder"
  within(2, "a rise", function() return (boulder.position - { 0, -12, 0 }):length() > 13.2 end)
end)

sight("planets", "whoever misses the dock is put back", "dock", function(within, hero, world)
  hero:input { move = { 0, 1 } }
  within(9, "a fall", function() return hero.position.y < -60 end)
  within(1, "the dock", function() return (hero.position - world:marker "dock"):length() < 0.5 end)
end)

sight("harbour", "the containers are mantled", { 8, 1.6, 12 }, function(within, hero)
  hero:input { move = { 0, 1 }, climb = true }
  within(3, "the first", stands_at(hero, 3.8))
  hero:input { yaw = -90 }
  within(3, "the second", stands_at(hero, 6))
end)

sight("harbour", "a swimmer gets onto a raft", { 7, -1, -2.6 }, function(within, hero)
  hero:input { move = { 0, 1 } }
  within(5, "a raft", function() return hero.grounded and hero.riding end)
end)

sight("harbour", "the current carries a swimmer", { 10, -1, -20 }, function(within, hero)
  within(4, "3 m of drift", function() return hero.position.x > 13 end)
end)

sight("harbour", "the overhang is climbed", { -6, 0.5, -31 }, function(within, hero)
  hero:input { move = { 0, 1 }, climb = true }
  within(9, "the top", stands_at(hero, 8))
end)

sight("harbour", "the lock lifts a swimmer to its wall", { 22.5, -1, 2 }, function(within, hero)
  hero:input { move = { 0, 1 }, yaw = 90 }
  within(9, "the wall", stands_at(hero, 4))
end)

sight("factory", "the pad throws it to the gallery", { -17.5, 0, -18.5 }, function(within, hero)
  hero:input { move = { 0, 0.4 } }
  within(3, "a launch", function() return not hero.grounded end)
  hero:input { move = { 0, hero.character == "ball" and 0 or 1 } }
  within(6, "the gallery", stands_at(hero, 5))
end)

sight("factory", "the belt leads under the crusher", { 12.5, 0.2, -12 }, function(within, _, world)
  within(9, "a crush", function()
    for _, event in ipairs(world:events()) do
      if event.name == "crushed" then return true end
    end
  end)
end)
