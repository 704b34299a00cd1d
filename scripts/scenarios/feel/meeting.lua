-- Characters blocking and pushing each other.
local feel = require "feel_support"
local yomp = require "yomp"

local SOFT = feel.survivor { collision = { pushed_by = { 1 }, push_speed = 1 } }

yomp.scenario("one character blocks another, and is not moved by it", function(t)
  local hero, world = feel.start(t)
  local other = world:spawn { at = { 0, 0, -3 } }
  t:keep(hero, { move = feel.FORWARD }, 2)
  t:near(hero.position, { 0, 0, -3 + 0.8 }, 1e-3)
  t:near(other.position, { 0, 0, -3 }, 1e-3)
  t:near(hero.speed, 0, 1e-3)
end)

yomp.scenario("two that run at each other meet in the middle, however fast", function(t)
  local world = t:world { map = "flat" }
  local runner = feel.survivor { speed = { jog = 200 } }
  local one = world:spawn { character = runner, at = { 0, 0, 5 } }
  local other = world:spawn { character = runner, at = { 0, 0, -5 } }
  other:input { move = { 0, -1 } }
  t:keep(one, { move = feel.FORWARD }, 0.5)
  t:near(one.position.z, 0.4, 1e-3)
  t:near(other.position.z, -0.4, 1e-3)
end)

yomp.scenario("it slides round one that it meets off centre", function(t)
  local hero, world = feel.start(t)
  local other = world:spawn { at = { 0.3, 0, -3 } }
  hero:input { move = feel.FORWARD }
  t:wait_until(hero, function()
    t:between((hero.position - other.position):length(), 0.8 - 1e-3, math.huge)
    return hero.position.z < -5
  end)
end)

yomp.scenario("it passes through those on other layers, and those that do not collide", function(t)
  local hero, world = feel.start(t, { collision = { blocked_by = { 1 } } })
  local ghost = feel.survivor { collision = { layer = 2, blocked_by = { 2 } } }
  world:spawn { character = ghost, at = { 0, 0, -2 } }
  world:spawn { collide = false, at = { 0, 0, -4 } }
  world:spawn { at = { 0, 0, -6 } }
  t:keep(hero, { move = feel.FORWARD }, 2)
  t:near(hero.position, { 0, 0, -6 + 0.8 }, 1e-3)
end)

yomp.scenario("soft characters ease apart at their push speed, until they only touch", function(t)
  local world = t:world { map = "flat" }
  local left = world:spawn { character = SOFT, at = { -0.1, 0, 0 } }
  local right = world:spawn { character = SOFT, at = { 0.1, 0, 0 } }
  world:step(6)
  t:near(right.position.x, 0.1 + 1 * 0.1, 1e-4)
  world:step(60)
  t:near(left.position.x, -0.4, 1e-3)
  t:near(right.position.x, 0.4, 1e-3)
end)

yomp.scenario("two spawned in one place part", function(t)
  local hero, world = feel.start(t)
  local twin = world:spawn {}
  world:step(30)
  t:near((hero.position - twin.position):length(), 0.8, 1e-3)
end)

for kind, character in pairs { blocking = "survivor", soft = SOFT } do
  yomp.scenario(("a %s crowd never presses anyone into a wall"):format(kind), function(t)
    local world = t:world { map = { feel.floor(), feel.wall(1), feel.box({ 1, 4, 40 }, { -1.5, 2, 0 }) } }
    for place = 0, 15 do
      local at = { place % 4 * 0.5, 0, math.floor(place / 4) * 0.5 }
      world:spawn({ character = character, at = at }):input { move = { -1, 1 } }
    end
    for _ = 1, 120 do
      world:step()
      for _, each in ipairs(world:characters()) do
        t:between(math.min(each.position.x, each.position.z), -0.6 - 1e-3, math.huge)
        t:near(each.position.y, 0, 1e-3)
      end
    end
  end)
end
