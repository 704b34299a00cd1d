-- What the stock character can do with any weapon.
local yomp = require "yomp"
local support = require "weapons_support"

local start, doing = support.start, support.doing

yomp.scenario("a dodge rolls 3 m the way of the input, for 20 stamina", function(t)
  local world, hero = start(t, "unarmed")
  hero:input { move = { -1, 0 } }
  t:tap(hero, "dodge")
  hero:input { move = { 0, 0 } }
  t:wait(world, 0.5)
  t:near(hero.position, { -3 - 4.5 / 60, 0, 0 }, 0.02)
  t:equal(hero.vars.stamina, 80)
end)

yomp.scenario("a dodge is invulnerable while it rolls, and not while it rises", function(t)
  local world, hero = start(t, "unarmed")
  t:tap(hero, "dodge", 0.3)
  hero:hurt(10)
  t:equal({ hero.vars.health, #t:events(world, "evaded") }, { 100, 1 })
  t:wait(world, 0.1)
  t:equal(doing(hero, "full"), "dodge.rise")
  hero:hurt(10)
  t:equal(hero.vars.health, 90)
end)

yomp.scenario("dodge, block and air stop outrank every phase of an attack", function(t)
  for _, button in ipairs { "dodge", "block", "air_stop" } do
    for _, seconds in ipairs { 0.05, 0.15, 0.3 } do
      local world, hero = start(t, "knife")
      if button == "air_stop" then hero:teleport { 0, 50, 0 } end
      t:tap(hero, "fire", seconds)
      t:tap(hero, button)
      t:equal(support.accounts(t, world, "interrupted"), { { "slash", "outranked", button } })
    end
  end
end)

yomp.scenario("a block halves the speed, and takes a fifth of a blow, but only from ahead", function(t)
  local world, hero = start(t, "unarmed")
  local ahead, behind = support.target(world, 5), support.target(world, -5)
  hero:input { block = true, move = { 0, 1 } }
  t:wait(world, 0.1)
  hero:hurt(10, ahead)
  t:near(hero.vars.health, 98, 0.001)
  hero:hurt(10, behind)
  world:step()
  t:near(hero.vars.health, 88, 0.001)
  t:near(hero.speed, 4.5 / 2, 0.001)
  hero:input { block = false }
  world:step()
  t:equal(doing(hero), nil)
end)

yomp.scenario("an air stop hangs still for 0.3 s, and only in the air", function(t)
  local world, hero = start(t, "unarmed")
  t:tap(hero, "air_stop")
  t:equal(support.accounts(t, world, "refused"), { { "air_stop", "condition", "airborne" } })
  hero:input { move = { 0, 1 } }
  t:tap(hero, "jump", 0.1)
  t:tap(hero, "air_stop")
  local stopped = hero.position
  t:wait(world, 0.28)
  t:near(hero.position, stopped, 0.001)
  t:wait(world, 1)
  t:ok(hero.grounded)
end)

yomp.scenario("a blink goes 5 m the way last pressed, at once, and zeroes the velocity", function(t)
  local world, hero = start(t, "unarmed")
  hero:input { move = { 1, 0 } }
  world:step()
  hero:input { move = { 0, 0 } }
  world:step()
  t:tap(hero, "jump", 0.1)
  t:tap(hero, "blink")
  t:near(hero.position.x, 4.5 / 60 + 5, 0.001)
  t:near(hero.velocity, { 0, 0, 0 })
end)

yomp.scenario("a blink goes only as far as the capsule fits, and then cools down", function(t)
  local world, hero = start(t, "unarmed", { map = { support.wall(2) } })
  t:tap(hero, "blink", 1)
  t:near(hero.position, { 0, 0, -2 + 0.4 }, 0.03)
  t:tap(hero, "blink")
  t:equal(support.accounts(t, world, "refused"), { { "blink", "cooldown" } })
end)

yomp.scenario("interact uses the marker in focus: in reach, in sight and nearest the view", function(t)
  local world, hero = start(t, "unarmed", { map = {
    { kind = "marker", name = "lever", at = { -0.5, 1, -1.5 } },
    { kind = "marker", name = "switch", at = { 1, 1, -1.5 } },
    { kind = "marker", name = "far", at = { 0, 1, -3 } },
    { kind = "marker", name = "hidden", at = { 0, 1, 1.8 } },
    { kind = "box", size = { 4, 4, 0.2 }, at = { 0, 2, 1 } },
  } })
  for yaw, name in pairs { [0] = "lever", [-30] = "switch", [180] = false } do
    hero:input { yaw = yaw }
    t:tap(hero, "interact", 0.5)
    t:equal(hero.focus or false, name)
    t:equal(support.accounts(t, world, "interact"), { name and { name } or nil })
  end
end)

yomp.scenario("a stim is spent when it takes effect, and speeds its user up for 8 s", function(t)
  local world, hero = start(t, "unarmed")
  t:tap(hero, "use", 0.5)
  t:tap(hero, "block", 0.5)
  t:equal(hero.vars.stims, 2, "interrupted")
  hero:input { move = { 0, 1 } }
  t:tap(hero, "use", 0.6 + 7.9)
  t:equal(hero.vars.stims, 1)
  t:near(hero.speed, 4.5 * 1.25, 0.001)
  t:wait(world, 0.2)
  t:near(hero.speed, 4.5, 0.001)
end)
