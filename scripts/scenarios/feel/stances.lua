-- Standing, crouching, lying and leaning.
local feel = require "feel_support"
local yomp = require "yomp"

-- Its underside is at `height`, from z = -2 to z = -6.
local function roof(height) return feel.box({ 10, 1, 4 }, { 0, height + 0.5, -4 }) end

yomp.scenario("each stance has its own height, eye, speed and noise", function(t)
  for _, stance in ipairs {
    { name = "stand", height = 1.8, eye = 1.65, speed = 4.5, noise = 8 },
    { name = "crouch", height = 1.2, eye = 1.05, speed = 2.5, noise = 8 * 0.4 },
    { name = "prone", height = 0.8, eye = 0.45, speed = 1.5, noise = 8 * 0.2 },
  } do
    local hero, world = feel.start(t)
    hero:input { crouch = stance.name == "crouch", prone = stance.name == "prone" }
    t:keep(hero, { move = feel.FORWARD }, 2)
    t:equal(hero.stance, stance.name)
    t:near(hero.height, stance.height, 1e-6, "height")
    t:near(hero.eye.y, stance.eye, 1e-3, "eye")
    t:near(hero.position.z, -2 * stance.speed, 1e-3, "distance")
    t:near(t:events(world, "noise")[1].value, stance.noise, 1e-5, "noise")
  end
end)

yomp.scenario("it stays crouched under a roof, and stands by itself once it is out", function(t)
  local hero = feel.start(t, {}, { map = { feel.floor(), roof(1.3) } })
  t:keep(hero, { move = feel.FORWARD, crouch = true }, 1.2)
  t:keep(hero, { crouch = false }, 0.4)
  t:equal(hero.stance, "crouch")
  t:wait_until(hero, "stance == 'stand'")
  -- The edge is 0.1 m below the centre of the head's sphere, so the whole radius must be past it.
  t:between(hero.position.z, -6.4 - 2.5 / 60 - 4.5 / 60, -6.4)
end)

yomp.scenario("from prone it rises only as far as there is room", function(t)
  for height, stance in pairs { [0.9] = "prone", [1.3] = "crouch", [1.9] = "stand" } do
    local hero = feel.start(t, {}, { map = { feel.floor(), roof(height) } })
    t:keep(hero, { move = feel.FORWARD, prone = true }, 2.5)
    t:keep(hero, { move = feel.STILL, prone = false }, 0.5)
    t:equal(hero.stance, stance)
    t:near(hero.position, { 0, 0, -3.75 }, 1e-3)
  end
end)

yomp.scenario("crouching in the air tucks the feet, and leaves the head where it was", function(t)
  local hero = feel.start(t)
  t:keep(hero, { jump = true }, 0.1)
  t:keep(hero, { crouch = true }, 0.1)
  local arc = 7 * 0.2 - feel.GRAVITY * 0.2 ^ 2 / 2
  t:near(hero.position.y, arc + 0.6, 1e-3)
  t:near(hero.position.y + hero.height, arc + 1.8, 1e-3)
end)

yomp.scenario("a tuck reaches a ledge that a plain jump cannot", function(t)
  for tucks, height in pairs { [true] = 1.35, [false] = 0 } do
    local ledge = feel.box({ 10, 1.35, 20 }, { 0, 1.35 / 2, -11 })
    local hero = feel.start(t, {}, { map = { feel.floor(), ledge } })
    t:keep(hero, { move = feel.FORWARD, jump = true }, 0.1)
    t:keep(hero, { crouch = tucks }, 1.5)
    t:near(hero.position.y, height, 1e-3)
  end
end)

yomp.scenario("a gate can forbid a stance", function(t)
  local hero = feel.start(t, { gates = { prone = "stamina > 50" } })
  hero.vars.stamina = 10
  t:keep(hero, { prone = true }, 0.1)
  t:equal(hero.stance, "stand")
  hero.vars.stamina = 60
  t:wait(hero, 0.1)
  t:equal(hero.stance, "prone")
end)

yomp.scenario("leaning moves the eye aside over its time, and not the feet", function(t)
  local hero = feel.start(t, { lean = { distance = 0.5, seconds = 0.2 } })
  t:keep(hero, { lean_right = true }, 0.1)
  t:near(hero.eye.x, 0.25, 1e-4)
  t:keep(hero, { lean_right = false, lean_left = true }, 1)
  t:near(hero.eye.x, -0.5, 1e-4)
  t:equal(hero.position.x, 0)
  t:keep(hero, { lean_left = false }, 0.25)
  t:equal(hero.eye.x, 0)
end)

yomp.scenario("a lean stops with the head 0.15 m from a wall", function(t)
  local hero = feel.start(t, {}, { map = { feel.floor(), feel.box({ 1, 4, 10 }, { 1, 2, 0 }) } })
  t:keep(hero, { lean_right = true }, 1)
  t:near(hero.eye.x, 0.5 - 0.15, 1e-4)
  t:keep(hero, { lean_right = false, lean_left = true }, 1)
  t:near(hero.eye.x, -0.45, 1e-4)
end)
