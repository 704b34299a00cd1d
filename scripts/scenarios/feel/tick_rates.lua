-- Feel does not depend on the tick rate: each figure is within 2% of its formula.
local feel = require "feel_support"
local yomp = require "yomp"

local INCH = 0.0254

local function braking(speed, rate) return speed ^ 2 / (2 * rate) end
local function friction(speed, rate, stop_speed) return (speed - stop_speed / 2) / rate end

for _, preset in ipairs {
  { "survivor", speed = 4.5, stop = 0, jump = braking(7, feel.GRAVITY) },
  { "soldier", speed = 4, stop = braking(4, 18), jump = 0.85 },
  { "tactical", speed = 5.5, stop = friction(5.5, 5, 2), jump = 1.1 },
  { "arena", speed = 320 * INCH, stop = friction(320, 6, 100) * INCH, jump = braking(270, 800) * INCH },
  { "platformer", speed = 6.5, stop = braking(6.5, 70), jump = 2 },
  { "heavy", speed = 3.6, stop = braking(3.6, 8), jump = 0.5 },
  { "ball", speed = 10, stop = braking(10, 10), jump = 2 },
  { "puck", speed = 5, stop = (5 - 0.1) / (-60 * math.log(0.95)), jump = braking(7, feel.GRAVITY) },
} do
  yomp.scenario(("%s runs, stops and jumps alike from 30 to 240 Hz"):format(preset[1]), function(t)
    for _, hz in ipairs { 30, 60, 120, 240 } do
      local hero = feel.start(t, preset[1], { hz = hz })
      local function check(figure, found)
        t:near(found, preset[figure], 0.02 * preset[figure], ("%s at %d Hz"):format(figure, hz))
      end
      t:keep(hero, { move = feel.FORWARD }, 2)
      local from = hero.position.z
      t:wait(hero, 1)
      check("speed", from - hero.position.z)
      check("stop", (feel.stop(t, hero)))
      hero:input { jump = true }
      check("jump", (feel.land(t, hero)))
    end
  end)
end

yomp.scenario("a sprint and the rest after it cover the same ground from 30 to 240 Hz", function(t)
  for _, hz in ipairs { 30, 60, 120, 240 } do
    local hero = feel.start(t, "survivor", { hz = hz })
    t:keep(hero, { move = feel.FORWARD, sprint = true }, 12)
    t:near(hero.position.z, -(7 * 10 + 4.5 * 2), 0.01)
  end
end)
