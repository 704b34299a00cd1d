-- Steering, sight and hearing, for enemies and bots.
local feel = require "feel_support"
local yomp = require "yomp"

local function ids(characters)
  local found = {}
  for index, each in ipairs(characters) do
    found[index] = each.id
  end
  return found
end

for _, character in ipairs(yomp.list "characters") do
  yomp.scenario(("%s, as a bot, steers to a point and stays there"):format(character), function(t)
    for _, hz in ipairs { 12.5, 60 } do
      local bot, world = feel.start(t, character, { hz = hz })
      for _ = 1, 8 * hz do
        bot:steer { 6, 0, -8 }
        world:step()
        t:between(bot.position:length(), 0, 10.25, "without overshooting")
      end
      t:ok(bot:steer { 6, 0, -8 })
      t:near(bot.position, { 6, 0, -8 }, 0.1)
      t:equal(bot.speed, 0)
    end
  end)
end

yomp.scenario("a bot can steer without turning its view", function(t)
  local bot = feel.start(t)
  bot:input { yaw = 30 }
  local function arrived() return bot:steer({ 9, 0, 0 }, { look = false, within = 4.5 }) end
  local seconds = t:wait_until(bot, arrived)
  t:near(seconds, 1, 0.05)
  t:equal(bot.yaw, 30)
  t:near(bot.position.z, 0, 1e-3)
end)

yomp.scenario("near finds the capsules that reach within a radius, in order of id", function(t)
  local hero, world = feel.start(t)
  local inside = world:spawn { at = { 5.3, 0, 0 } }
  world:spawn { at = { 0, 0, 5.5 } }
  t:equal(ids(world:near({ 0, 1, 0 }, 5)), { hero.id, inside.id })
end)

yomp.scenario("sight is limited by walls, range and angle", function(t)
  local hero, world = feel.start(t, {}, { map = { feel.floor(), feel.wall(10) } })
  local ahead, behind = world:spawn { at = { 0, 0, -8 } }, world:spawn { at = { 0, 0, 4 } }
  world:spawn { at = { 0, 0, -12 } }
  t:equal(ids(hero:in_sight()), { ahead.id, behind.id })
  t:equal(ids(hero:in_sight { range = 5 }), { behind.id })
  t:equal(ids(hero:in_sight { angle = 60 }), { ahead.id })
end)

yomp.scenario("crouching behind low cover hides a character", function(t)
  local cover = feel.box({ 9, 1.3, 0.2 }, { 0, 0.65, -9 })
  local hero, world = feel.start(t, {}, { map = { feel.floor(), cover } })
  local other = world:spawn { at = { 0, 0, -10 } }
  t:ok(hero:can_see(other))
  t:keep(other, { crouch = true }, 0.1)
  t:equal(hero:can_see(other), false)
end)

yomp.scenario("how far footsteps are heard follows the gait and the stance", function(t)
  for button, range in pairs { walk = 3, sprint = 15, crouch = 8 * 0.4 } do
    local hero, world = feel.start(t)
    t:keep(hero, { move = feel.FORWARD, [button] = true }, 2)
    local step = t:events(world, "noise")[1]
    t:ok(world:spawn({ at = step.position + { range - 0.1, 0, 0 } }):hears(step), button)
    t:equal(world:spawn({ at = step.position - { range + 0.1, 0, 0 } }):hears(step), false, button)
    t:equal(hero:hears(step), false, "its own")
  end
end)
