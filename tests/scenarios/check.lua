-- `yomp check`: what it finds, and what it leaves alone.
local core = require "yomp.core"
local scenario = require("tests.scenarios.scratch_folder").scenario

local HERE = debug.getinfo(1, "S").source:match "^@(.*/)" or ""
local GUN, HERO = "profiles/weapons/gun.lua", "profiles/characters/hero.lua"
local SCOUT = [[
return {
  extends = "survivor",
  body = { radius = 0.4, height = 1.8, step = 0.4, max_slope = 59 },
  speed = { walk = 2, jog = 4.5, sprint = 7, crouch = 2.5, prone = 1.5, climb = 4.5, swim = 3 },
  jump = { speed = 7 },
  gravity_scale = 3,
}
]]

---Expects one line of errors for each that is given, and starting with it. Returns the output.
local function expect(t, folder, arguments, wanted)
  local status, output, errors = folder:shell("yomp check " .. arguments)
  local found = {}
  for line in errors:gmatch "[^\n]+" do
    found[#found + 1] = line:sub(1, #(wanted[#found + 1] or line))
  end
  t:equal(found, wanted, errors)
  t:equal(status, wanted[1] and 1 or 0)
  return output
end

---Checks a weapon whose lines, from the second on, are given. A message is without its path.
local function case(name, lines, ...)
  local messages = { ... }
  scenario(name, function(t, folder)
    folder:write(GUN, "return {\n" .. table.concat(lines, "\n") .. "\n}")
    local wanted = {}
    for index, message in ipairs(messages) do
      wanted[index] = GUN .. ":" .. message
    end
    expect(t, folder, "", wanted)
  end)
end

case("a misspelt layer key keeps its prefix in the hint", { "layer = { aim_idel = {} }" },
  "2: unknown key 'aim_idel' in layer (did you mean 'aim_idle'?)")

scenario("a route's character and buttons must exist", function(t, folder)
  local map = 'return { { kind = "marker", name = "a" },\nroutes = { up = { from = "a", to = "a", %s } } }'
  folder:write("maps/one.lua", map:format 'character = "soldeir"')
  folder:write("maps/two.lua", map:format 'buttons = { "jmp" }')
  expect(t, folder, "", {
    "maps/one.lua:2: route 'up': unknown character 'soldeir'",
    "maps/two.lua:2: route 'up': there is no button 'jmp'",
  })
end)

scenario("in a folder with no content, it checks the stock content", function(t, folder)
  local output = expect(t, folder, "", {})
  t:contains(output, "<stock>/profiles/weapons/knife.lua")
  t:contains(output, "<stock>/maps/gym.lua")
end)

scenario("from inside the content, it does not pass by checking the stock files", function(t, folder)
  folder:write(GUN, "return {")
  folder:write("maps/one.lua", "return {")
  for _, within in ipairs { "profiles", "profiles/weapons", "maps" } do
    local status, _, errors = folder:shell(("cd %s && yomp check"):format(within))
    t:equal(status, 1, within)
    t:contains(errors, ("run it in '%s'"):format(core.real_path(folder:path ".")))
  end
end)

scenario("a loose file with a misspelt parent is taken for that parent's kind", function(t, folder)
  folder:write("gun.lua", 'return { extends = "rifel" }')
  folder:write("hero.lua", 'return { extends = "soldeir" }')
  t:contains(select(3, folder:yomp "check gun.lua"), "did you mean 'rifle'?")
  t:contains(select(3, folder:yomp "check hero.lua"), "did you mean 'soldier'?")
end)

scenario("what yomp new writes is clean, and so are the fixtures", function(t, folder)
  folder:write("profiles/characters/scout.lua", SCOUT)
  for _, name in ipairs { "shotgun", "minigun", "grappling_hook" } do
    local text = assert(core.read_text(("%s../fixtures/weapons/%s.lua"):format(HERE, name)))
    folder:write(("profiles/weapons/%s.lua"):format(name), text)
  end
  for _, what in ipairs { "project .", "weapon a", "weapon rifle", "character b" } do
    t:equal(folder:shell("yomp new " .. what), 0)
  end
  t:contains(expect(t, folder, "", {}), "9 files, 0 problems")
end)

scenario("every bad file is reported, and a parent's fault only once", function(t, folder)
  folder:write("profiles/characters/survivor.lua", 'return {\nextends = "survivor",\nbody = { radus = 1 } }')
  folder:write("profiles/weapons/a.lua", "return {\nspeed = { sprnt = 1 } }")
  folder:write("profiles/weapons/b.lua", "return {\n\nx = = }")
  folder:write("profiles/weapons/c.lua", 'return { extends = "b" }')
  folder:write("profiles/weapons/d.lua", "return {}")
  folder:write("maps/m.lua", 'return {\n{ kind = "bx" } }')
  expect(t, folder, "", {
    "profiles/characters/survivor.lua:3: unknown key 'radus'",
    "profiles/weapons/a.lua:2: unknown key 'sprnt' in speed (did you mean 'sprint'?)",
    "profiles/weapons/b.lua:3: ",
    "maps/m.lua:2: ",
  })
end)

scenario("a file or folder of another project is checked against that project", function(t, folder)
  folder:write("other/profiles/weapons/base.lua", "return { vars = { heat = {} } }")
  folder:write("other/" .. GUN, 'return { extends = "base", gates = { hot = "heat > 1" } }')
  folder:write("other/scripts/scenarios/x.lua", "not a profile")
  local paths = { "other/" .. GUN, '"$PWD"/other/' .. GUN, "./other/", "other/profiles", "--dir other" }
  for _, path in ipairs(paths) do
    t:contains(expect(t, folder, path, {}), GUN)
  end
  expect(t, folder, "missing", { "yomp: there is no file or folder 'missing'" })
  expect(t, folder, "notes.txt", { "notes.txt:1: only .lua, .obj, .glb and .gltf" })
end)

scenario("a loose file is taken for what it looks like", function(t, folder)
  folder:write("a.lua", SCOUT)
  folder:write("b.lua", 'return { extends = "rifle" }')
  folder:write("c.lua", 'return { { kind = "marker", name = "start", at = { 0, 0, 0 } } }')
  local output = expect(t, folder, "--json a.lua b.lua c.lua", {})
  local kinds = { output:match '"kind":"(%a+)".*"kind":"(%a+)".*"kind":"(%a+)"' }
  t:equal(kinds, { "character", "weapon", "map" })
end)

scenario("a map's triangles are counted, and those that were dropped", function(t, folder)
  folder:write("maps/m.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 2 0 0\nf 1 3 2\nf 1 2 4\n")
  t:contains(expect(t, folder, "", {}), "maps/m.obj: 1 triangle, 1 degenerate dropped")
  t:contains(expect(t, folder, "--json", {}), '{"dropped_triangles":1,"kind":"map","ok":true')
end)

scenario("JSON gives each problem's path, line and message", function(t, folder)
  folder:write(GUN, "return {\nnonsense = 1 }")
  local output = expect(t, folder, "--json", { GUN .. ":2: " })
  t:contains(output, [["ok":false,"problems":[{"line":2,"message":"unknown key 'nonsense']])
end)

scenario("a weapon may need a certain character, and a character a certain weapon", function(t, folder)
  folder:write(GUN, 'return { gates = { charged = "mana > 0" } }')
  expect(t, folder, "", { GUN .. ":1: unknown name 'mana'" })
  folder:write(HERO, 'return { extends = "survivor", vars = { mana = {} } }')
  folder:write("profiles/characters/gunner.lua",
    'return { extends = "survivor", gates = { dry = "ammo == 0" } }')
  expect(t, folder, "", {})
end)

scenario("a character's state may be reached by one weapon alone", function(t, folder)
  folder:write("profiles/characters/survivor.lua", [[return { extends = "survivor",
    states = { pose = {} }, transitions = { relax = { from = "pose", to = "idle" } } }]])
  folder:write("profiles/weapons/plain.lua", "return {}")
  expect(t, folder, "", { "profiles/characters/survivor.lua:2: state 'pose' cannot be reached" })
  folder:write(GUN, 'return { transitions = { strike = { from = "idle", to = "pose", when = "held.use" } } }')
  expect(t, folder, "", {})
end)

case("a state that only another unreached one leads to cannot be reached", {
  "states = { a = {},",
  "b = {} },",
  'transitions = { there = { from = "a", to = "b" }, back = { from = "b", to = "a" } }',
}, "2: state 'a' cannot be reached", "3: state 'b' cannot be reached")

case("a state with no way out cannot be left", {
  "states = { trap = {} },",
  'transitions = { snap = { from = "idle", to = "trap", when = "held.use" },',
  'take_off = { from = "idle", to = "jump", when = "jumped" }, drop = false,', -- these leave any state
  'plunge = { from = "idle", to = "swim", when = "swimming" },',
  'take_hold = { from = "idle", to = "climb", when = "climbing" },',
  'pull_over = { from = "idle", to = "mantle", when = "mantling" },',
  'leap_over = { from = "idle", to = "vault", when = "vaulting" } }',
}, "2: state 'trap' cannot be left")

case("a stock rule that a file breaks is blamed on that file", { "transitions = { pivot = false }" },
  "1: state 'turn' cannot be reached: no transition leads to it from the start, at <stock>/profiles/")

for _, when in ipairs { "false", '"1 > 2"', '"moving and (false)"', '"moving and not moving"' } do
  case("a transition when " .. when .. " can never win", {
    ('transitions = { never = { from = "idle", to = "land", when = %s } }'):format(when),
  }, "2: transition 'never' can never win")
end

local function after_soft(from, when)
  return {
    'transitions = { soft = { from = "idle", to = "land", when = "held.use and speed>1", priority = 2 },',
    ('hard = { from = %s, to = "fall", when = "%s", priority = 1 } }'):format(from, when),
  }
end
case("a transition that only adds terms to an earlier one can never win",
  after_soft('"idle"', "(speed > 1 and aiming) and held.use"), "3: transition 'hard' can never win: 'soft'")
case("one that lacks a term of it can", after_soft('"idle"', "held.use and aiming"))
case("one with an alternative can", after_soft('"idle"', "held.use and speed > 1 or aiming"))
case("one that also leaves another state can", after_soft('{ "idle", "move" }', "held.use and speed > 1"))
case("two functions are not the same condition", {
  'transitions = { a = { from = "idle", to = "land", when = function(c) return c.aiming end },',
  'b = { from = "idle", to = "fall", when = function(c) return c.held.use end } }',
})

local function two_actions(first, second, phase)
  local phases = ('phases = { { name = "p", seconds = 1, %s } } }'):format(phase or "")
  return {
    ("actions = { a = { priority = 2, %s, %s,"):format(first, phases),
    ("b = { priority = 1, %s, %s }"):format(second, phases),
  }
end
local BEATEN = "3: action 'b' can never win: 'a'"
case("an action that adds terms to an earlier one on its button can never win",
  two_actions('on = "fire", when = "moving"', 'on = "fire", when = "aiming and moving"'), BEATEN)
case("nor can one on a held button", two_actions('on = { hold = "fire" }', 'on = { hold = "fire" }'), BEATEN)
case("one on another button can", two_actions('on = "fire"', 'on = "melee"'))
case("one behind a cooldown can", two_actions('on = "fire", cooldown = 5', 'on = "fire"'))
case("one behind a cost can", two_actions('on = "fire", cost = { stamina = 5 }', 'on = "fire"'))
case("one in a cancel window can", two_actions('on = "fire"', 'on = "fire"', 'cancel = "b"'))
case("an action with a false condition can never win",
  two_actions('on = "fire"', 'on = "melee", when = false'), "3: action 'b' can never win")
case("a link of a combo needs a way to cut in", two_actions('on = "fire"', 'on = "melee", after = "a"'),
  "3: action 'b' can never win: it has no way to cut in")
case("a phase of low priority is such a way",
  two_actions('on = "fire"', 'on = "melee", after = "a"', "priority = 0"))

local function one_phase(cue, phase)
  return { ("actions = { a = { on = %s, phases = {"):format(cue), ('{ name = "p", %s } } } }'):format(phase) }
end
case("a phase that repeats needs a length", one_phase('"fire"', 'seconds = 0, repeat_while = "held.fire"'),
  "3: phase 'a.p' can loop without time passing")
case("unless it waits first",
  one_phase('"fire"', 'wait_while = "held.fire", repeat_while = "held.fire and moving"'))
case("an action on a held button needs a length", one_phase('{ hold = "fire" }', 'enter = { emit = "shot" }'),
  "2: action 'a' can loop without time passing")

local LISTENER = 'triggers = { ring = { on = { event = "%s" }, effect = { noise = 1 } } },'
case("an event that nothing emits is found", { LISTENER:format "bell" },
  "2: trigger 'ring' waits for the event 'bell', which nothing emits")
case("and so is an action's", one_phase('{ event = "bell" }', "seconds = 1"),
  "2: action 'a' waits for the event")
case("the engine emits its own", { LISTENER:format "land" })
case("the character emits for its weapon", { LISTENER:format "dodge" })
case("a hook may emit anything", { LISTENER:format "bell", "on_tick = function() end" })

scenario("a weapon emits for its character, and a script may send an event", function(t, folder)
  folder:write(HERO, 'return { extends = "survivor", ' .. LISTENER:format "shot" .. "}")
  folder:write(GUN, "return {" .. LISTENER:format "bell" .. "}")
  folder:write("scripts/game.lua", 'hero:send "bell"')
  expect(t, folder, "", {})
end)

scenario("the graph is the character's with the weapon's laid over it", function(t, folder)
  local edge = '"fall" -> "land" [label="hard_landing: grounded and impact_speed > 9"];'
  local merged = expect(t, folder, "--graph --weapon rifle", {})
  t:contains(merged, edge)
  t:contains(merged, '"idle" -> "jump" [label="take_off: jumped"];')
  t:ok(not expect(t, folder, "--graph", {}):find(edge, 1, true))
  folder:write(GUN, 'return { extends = "rifle" }')
  t:equal(expect(t, folder, "--graph --character soldier " .. GUN, {}), merged)
  t:equal(folder:shell "yomp check --graph --format svg", 2)
end)

scenario("a user's text stays text in both formats", function(t, folder)
  folder:write(GUN, [=[return { transitions = {
    odd = { from = "idle", to = "land", when = [[surface == '"];|<b>&\N']] } } }]=])
  t:contains(expect(t, folder, "--graph " .. GUN, {}), [=[[label="odd: surface == '\"];|<b>&amp;\\N'"];]=])
  t:contains(expect(t, folder, "--graph --format mermaid " .. GUN, {}),
    [[-->|"odd: surface == '#34;#93;#59;#124;#60;b#62;#38;#92;N'"|]])
end)
