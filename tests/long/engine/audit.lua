-- The whole audit of the stock content.
local audit = require "yomp.audit"
local failures_in = require "tests.scenarios.audit_failures"
local yomp = require "yomp"

yomp.scenario("the stock layers pass", function(t)
  local layers = audit.run { character = "survivor", weapons = yomp.list "weapons" }
  local failures = failures_in(layers)
  t:equal({ unpack(failures, 1, math.min(#failures, 10)) }, {})
  for _, layer in ipairs(layers) do
    local named = {}
    for _, case in ipairs(layer.cases) do
      named[case.name], named[case.row] = true, true
    end
    for _, name in ipairs { "crouch right 22.5", "sprint forward", "turn", "land", "swap", "dodge" } do
      t:ok(named[name], layer.weapon .. " has " .. name)
    end
  end
end)

yomp.scenario("a character that brakes through a standstill and back does not pop", function(t)
  for _, filter in ipairs { "reverse jog", "reverse crouch forward", "jog to prone" } do
    local layers = audit.run { character = "soldier", weapons = { "rifle" }, filter = filter }
    t:ok(layers[1].cases[1], filter)
    t:equal(failures_in(layers), {})
  end
end)
