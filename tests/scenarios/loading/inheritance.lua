local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

local function rules_of(t, options) return t:world({}):spawn(options):rules() end

local function named(list, name)
  for _, rule in ipairs(list) do
    if rule.name == name then return rule end
  end
end

yomp.scenario("keyed tables merge, named rules replace whole, and false removes", function(t)
  local rules = rules_of(t, {
    character = {
      extends = "survivor",
      body = { step = 0.25 },
      vars = { stamina = { max = 50 } },
      transitions = { pivot = false, rest = { from = "stop", to = "land" } },
    },
  })
  t:near(rules.body.step, 0.25)
  t:near(rules.body.height, 1.8)
  t:equal({ named(rules.vars, "stamina").max, named(rules.vars, "stamina").regen }, { 50, 15 })
  t:equal(named(rules.transitions, "pivot"), nil)
  t:equal(named(rules.transitions, "rest").when, nil)
end)

yomp.scenario("a weapon's scale is of the character's speed, and a number replaces it", function(t)
  local slow = { extends = "survivor", speed = { jog = 2, walk = { scale = 0.5 } } }
  local speed =
    rules_of(t, { character = slow, weapon = { extends = "rifle", speed = { sprint = 6.5 } } }).speed
  t:near(speed.jog, 2 * 0.9)
  t:near(speed.walk, 2 * 0.5 * 0.95)
  t:near(speed.sprint, 6.5)
  local doubled = { extends = "rifle", speed = { jog = { scale = 2 } } }
  t:near(rules_of(t, { character = slow, weapon = doubled }).speed.jog, 4)
end)

yomp.scenario("a jump's height replaces an inherited speed, and the other way round", function(t)
  local high = { extends = "survivor", jump = { height = 2 } }
  t:near(rules_of(t, { character = high }).jump.speed, math.sqrt(2 * 29.43 * 2), 1e-5)
  t:near(
    rules_of(t, { character = high, weapon = { jump = { speed = 3 } } }).jump.height,
    9 / 2 / 29.43,
    1e-5
  )
  t:near(
    rules_of(t, { character = high, weapon = { jump = { speed = { scale = 0.5 } } } }).jump.height,
    0.5,
    1e-5
  )
end)

in_folder(
  "a file that extends its own name extends the stock one, for all that build on it",
  function(t, folder)
    folder:weapon("rifle", "return { extends = 'rifle', carry = { draw = 2 }, aim = { fov = 20 } }")
    folder:weapon("smg", "return { extends = 'rifle' }")
    local rules = t:world({ dir = folder.dir }):spawn({ weapon = "smg" }):rules()
    t:equal({ rules.carry.draw, rules.aim.fov }, { 2, 20 })
    t:near(rules.speed.jog, 4.5 * 0.9)
    t:equal(yomp.list("weapons", folder.dir)[#yomp.list("weapons", folder.dir) - 1], "smg")
  end
)

yomp.scenario("expressions follow Lua's precedence, on seeded random cases", function(t)
  math.randomseed(11)
  local number, truth
  local function pick(list) return list[math.random(#list)] end
  function number(depth)
    if depth == 0 then return pick { "a", "b", "2", "0.5", "7" } end
    local x, y = number(depth - 1), number(math.random(0, depth - 1))
    local form = pick {
      "%s + %s",
      "%s - %s",
      "%s * %s",
      "(%s) / 4 + %s",
      "- %s - (%s)",
      "math.min(%s, %s)",
      "math.abs(%s) %% 3 + %s",
      "math.floor(%s) - math.ceil(%s)",
      "choice",
    }
    return form == "choice" and ("((%s) and %s or %s)"):format(truth(depth - 1), x, y) or form:format(x, y)
  end
  function truth(depth)
    if depth == 0 then return pick { "on", "not on", "true", "a < b" } end
    local form = pick { "%s and %s", "%s or %s", "not (%s) or %s", "<", ">=", "~=" }
    if #form <= 2 then return ("%s %s %s"):format(number(depth - 1), form, number(depth - 1)) end
    return form:format(truth(depth - 1), truth(depth - 1))
  end
  local vars, set, expected =
    { a = { start = 3 }, b = { start = -1.25, min = -2 }, on = { start = true } }, {}, {}
  for index = 1, 200 do
    local name, text = "v" .. index, index % 2 == 0 and number(3) or truth(3)
    expected[name] = assert(load("return " .. text, "", "t", { a = 3, b = -1.25, on = true, math = math }))()
    vars[name], set[name] = index % 2 == 0 and { min = -1e9 } or { start = false }, text
  end
  local world = t:world {}
  local hero =
    world:spawn { weapon = { vars = vars, triggers = { all = { when = true, effect = { set = set } } } } }
  world:step(1)
  for name, value in pairs(expected) do
    t:equal(hero.vars[name], value, set[name])
  end
end)

yomp.scenario("a character with no graph of its own starts from survivor", function(t)
  local rules = rules_of(t, { character = { speed = { jog = 3 } } })
  t:equal({ rules.speed.jog, rules.gravity_scale }, { 3, 3 })
end)

yomp.scenario("the eye follows modifiers", function(t)
  local world = t:world {}
  local modifiers = { odd = { scale = { body = { eye = 0.5 }, lean = { distance = 2 } } } }
  local hero = world:spawn { weapon = { modifiers = modifiers } }
  hero:input { lean_right = true }
  world:step(60)
  t:near(hero.eye, { 0.9, 0.825, 0 })
end)
