local yomp = require "yomp"
local in_folder = require("tests.scenarios.scratch_folder").scenario

local function profile(body) return "return {\n  extends = 'rifle',\n" .. body .. "\n}\n" end

local function action(fields) return profile("actions = { zap = {\n" .. fields .. " } },") end

-- The file, the line at fault, and what the message must say.
local CASES = {
  { profile "speed = {\n sprnt = 6 },", 4, "unknown key 'sprnt' in speed (did you mean 'sprint'?)" },
  { profile "sped = {},", 3, "unknown key 'sped' (did you mean 'speed'?)" },
  { profile "speed = { jog = 'fast' },", 3, "speed.jog must be a number, not a string" },
  { profile "speed = 4,", 3, "speed must be a table, as in { walk = ... }, not a number" },
  { profile "vars = { ammo = 30 },", 3, "as in { start = ... }" },
  { profile "jog = 3,", 3, "unknown key 'jog' (it belongs inside 'speed')" },
  { action "on = 'fire', phases = { { name = 'a', move = { distance = 3 } } }", 4, "needs 'seconds'" },
  { "local s, t = ('x'):rep(1e6), {}\nfor i = 1, 300 do t[i] = s end return { t }", 1, "more values than" },
  { action "on = 'fire', phases = { { name = 'a', rays = {} } }", 4, "it belongs inside 'enter'" },
  { profile "actions = { fire = { priority = 40 } },", 3, "it replaces the inherited one whole" },
  { profile "gates = { x = 'stance == crouch' },", 3, "needs quotes (write 'crouch')" },
  { profile "gates = { x = 'not ammo > 0' },", 3, "put the comparison in brackets" },
  { profile "gates = { sprnt = false },", 3, "nothing asks the gate 'sprnt' (did you mean 'sprint'?)" },
  {
    action "on = 'fire', phases = { { name = 'a', enter = { rays = { falloff = 0.5 } } } }",
    4,
    "falloff_to",
  },
  { "\nrequire 'rifle'", 2, "use extends" },
  { profile "speed = { 4 },", 3, "an entry in speed has no name" },
  { profile "speed = { jog = 0 / 0 },", 3, "speed.jog is NaN" },
  { profile "speed = { jog = 1 / 0 },", 3, "outside its range of 0 to 500 m/s" },
  { profile "speed = { jog = -1 },", 3, "speed.jog is -1, outside its range" },
  { profile "speed = { jog = { scale = -1 } },", 3, "outside its range" },
  { profile "speed = { jog = { scael = 1 } },", 3, "must be a number or { scale = number }" },
  { profile "speed = { jog = 4,\n jog = 5 },", 4, "duplicate key 'jog' (it is also on line 3)" },
  { profile "speed = {},\n['speed'] = {},", 4, "duplicate key 'speed'" },
  {
    profile "ground = { model = friction },",
    3,
    "'friction' is not defined (if it is a name, put it in quotes)",
  },
  { profile "ground = { model = 'fricton' },", 3, "did you mean 'friction'?" },
  { profile "body = { radius = 1, height = 1.5 },", 3, "less than twice body.radius" },
  { profile "jump = { speed = 5, height = 1 },", 3, "'speed' or 'height', not both" },
  { profile "speed = { jog = 2 ^ 2 },", 3, "math.pow" },
  { profile "vars = { ammo = { start = 40 } },", 3, "vars.ammo.start is 40, outside its range of 0 to 30" },
  { profile "vars = { speed = {} },", 3, "the var 'speed' has the name of a fact" },
  {
    action "on = 'fire', phases = { { name = 'a', tags = 'aiming' } }",
    4,
    "the tag 'aiming' has the name of a fact",
  },
  { profile "gates = { ammo = true },", 3, "the gate 'ammo' has the name of a var" },
  { profile "vars = { stims = false },", 3, "cannot remove the character's var 'stims'" },
  {
    profile "modifiers = { x = { scale = { speed = 'aiming and 1 or moving and 2 or typo' } } },",
    3,
    "unknown name 'typo'",
  },
  { profile "layer = { jgo = { clips = 'x' } },", 3, "did you mean 'jog'?" },
  { profile "gates = { a = 'b',\n b = 'a' },", 3, "the gate 'a' depends on itself" },
  {
    profile "transitions = { strde = false },",
    3,
    "no inherited 'strde' in transitions to remove (did you mean 'stride'?)",
  },
  { profile "transitions = { x = { from = 'fall',\n to = 'lnad' } },", 4, "unknown state 'lnad'" },
  { profile "transitions = { x = { from = { 'fal' }, to = 'land' } },", 3, "did you mean 'fall'?" },
  { profile "transitions = { x = { from = 'fall' } },", 3, "transitions.x needs 'to'" },
  {
    profile "transitions = { x = { to = 'land',\n when = 'gronded' } },",
    4,
    "unknown name 'gronded' (did you mean 'grounded'?)",
  },
  {
    profile "gates = { x = \"stance == 'crouched'\" },",
    3,
    "unknown stance 'crouched' (did you mean 'crouch'?)",
  },
  { profile "gates = { x = 'ammo' },", 3, "'ammo' is a number, not true or false" },
  { profile "gates = { x = 'aiming and ammo' },", 3, "'ammo' is a number, not true or false" },
  { profile "gates = { x = 'ammo != 0' },", 3, "write '~='" },
  { profile "gates = { x = 'aiming and' },", 3, "expected a value at the end" },
  { profile "gates = { x = '(aiming' },", 3, "expected ')'" },
  { profile "gates = { x = '' },", 3, "expected a value" },
  { profile "gates = { x = 'fire' },", 3, "did you mean 'held.fire'?" },
  { profile "gates = { x = ('('):rep(5000) },", 3, "nested more than the limit" },
  { profile "gates = { x = ('aiming and '):rep(5000) .. 'true' },", 3, "more than the limit of 1024 terms" },
  { profile "modifiers = { x = { scale = { speed = { jgo = 2 } } } },", 3, "did you mean 'jog'?" },
  { action "on = 'fier', phases = { { name = 'a' } }", 4, "did you mean 'fire'?" },
  { action "on = 'fire', phases = {}", 3, "needs at least one phase" },
  { action "on = 'fire', phases = {\n { name = 'a' },\n { name = 'a' } }", 6, "two phases named 'a'" },
  {
    action "on = 'fire', phases = { { name = 'a',\n enter = { add = { amo = 1 } } } }",
    5,
    "did you mean 'ammo'?",
  },
  { "local speed = {\n  jgo = 1,\n}\nreturn { speed = speed }", 2, "unknown key 'jgo'" },
  { "local p = { speed = {} }\n\np.speed.jgo = 1\nreturn p", 3, "unknown key 'jgo'" },
  { "--[[ {\n]] local s = [[\n}]] .. '\\'{'\r\nreturn { -- }\r\n  jgo = 1 }", 5, "unknown key 'jgo'" },
  { "return {\n  extends = 'rfle' }", 2, "unknown weapon 'rfle' in extends (did you mean 'rifle'?)" },
  { "return {\n  extends = 'smg' }", 2, "a cycle of extends" },
  { "return { extends = 3 }", 1, "extends must be a name" },
  { "return {\n  speed = { jog = 4 }\n  aim = {} }", 3, "'}' expected" },
  { "local x\nreturn { speed = x.y }", 2, "attempt to index" },
  { "\nerror { }", 2, "not a message" },
  { "", 1, "the file is empty" },
  { "-- nothing yet\n", 1, "returns no table" },
  { "local p = {}\np.speed = p\nreturn p", 2, "does a table contain itself?" },
  { "local t = {}\nfor _ = 1, 30 do t = { t, t } end\nreturn { t }", 2, "more values than its limit" },
  { "\nwhile true do end", 2, "is there an endless loop?" },
  { "local function f()\n return f() end\nf()", 2, "is there an endless loop?" },
  { "local function f()\n return 1 + f() end\nf()", 2, "stack overflow" },
  { "local t = {}\nfor i = 1, 1e9 do t[i] = ('x'):rep(4e6) .. i end", 2, "limit of 32 MB" },
  { "local s = 'x'\n\nreturn { s:rep(1e9) }", 3, "limit of 32 MB" },
  { "local s = 'x'\nwhile true do\n s = s .. s\nend", 3, "limit of 32 MB" },
  { "return {}\n\0", 2, "NUL byte" },
  { string.dump(function() end), 1, "" },
}

in_folder(
  "each fault in a profile gives its file, line and cause, and the last good rules stay",
  function(t, folder)
    folder:weapon("smg", profile "speed = { jog = 3 }")
    local world = t:world { dir = folder.dir }
    local hero = world:spawn { weapon = "smg" }
    hero:input { move = { 0, 1 } }
    for _, case in ipairs(CASES) do
      folder:weapon("smg", case[1])
      local before = world:hash()
      local reloaded, message = world:reload()
      t:equal(reloaded, nil, case[3])
      t:contains(message, case[3])
      t:contains(message, ("%s:%d: "):format(folder:path "profiles/weapons/smg.lua", case[2]))
      t:equal(world:hash(), before)
      world:step(1)
      t:near(hero.speed, 3)
    end
  end
)

in_folder("a cycle of extends is spelt out", function(t, folder)
  folder:weapon("a", "return { extends = 'b' }")
  folder:weapon("b", "return {\n  extends = 'a' }")
  local world = t:world { dir = folder.dir }
  t:fails(function() world:spawn { weapon = "a" } end, "b.lua:2: a cycle of extends: a -> b -> a")
end)

local function utf16(text, pattern) return (text:gsub(".", pattern)) end

in_folder("a profile reads the same however its text was saved", function(t, folder)
  local text = profile "\tspeed = { jog = 3 },"
  for name, saved in pairs {
    bom = "\239\187\191" .. text,
    crlf = text:gsub("\n", "\r\n"),
    cr = ("-- comment\n" .. text):gsub("\n", "\r"),
    little = "\255\254" .. utf16(text, "%0\0"),
    big = "\254\255" .. utf16(text, "\0%0"),
    unmarked = utf16(text, "%0\0"),
    latin = "-- caf\233\n" .. text,
  } do
    folder:weapon(name, saved)
    t:equal(t:world({ dir = folder.dir }):spawn({ weapon = name }):rules().speed.jog, 3, name)
  end
end)

yomp.scenario(
  "a mistake in a script's call is refused with the nearest name, and changes nothing",
  function(t)
    local world = t:world {}
    local hero = world:spawn {}
    local before = world:hash()
    for expected, attempt in pairs {
      ["unknown weapon 'rifel' (did you mean 'rifle'?)"] = function() hero:equip "rifel" end,
      ["unknown character 'survivr'"] = function() world:spawn { character = "survivr" } end,
      ["unknown key 'wepon' (did you mean 'weapon'?)"] = function() world:spawn { wepon = "rifle" } end,
      ["unknown key 'jgo' in speed"] = function() world:spawn { weapon = { speed = { jgo = 1 } } } end,
      ["may hold none"] = function() world:spawn { weapon = { on_tick = print } } end,
      ["unknown marker 'strat' (did you mean 'start'?)"] = function() hero:teleport "strat" end,
      ["unknown input 'sprnt' (did you mean 'sprint'?)"] = function()
        hero:input { move = { 0, 1 }, sprnt = true }
      end,
      ["must be finite, not NaN"] = function() hero:input { yaw = 0 / 0, jump = true } end,
      ["must be three numbers"] = function() hero:push { 1, 2 } end,
      ["unknown button 'jmup' (did you mean 'jump'?)"] = function() hero:press "jmup" end,
      ["unknown var 'stamna' (did you mean 'stamina'?)"] = function() hero.vars.stamna = 1 end,
      ["has no 'positon' (did you mean 'position'?)"] = function() return hero.positon end,
      ["cannot be set"] = function() hero.position = { 0, 0, 0 } end,
      ["must be a whole number"] = function() world:step(-1) end,
      ["unknown map 'gmy' (did you mean 'gym'?)"] = function() yomp.world { map = "gmy" } end,
    } do
      t:fails(attempt, expected)
      t:equal(world:hash(), before, expected)
    end
  end
)
