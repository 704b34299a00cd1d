local in_folder = require("tests.scenarios.scratch_folder").scenario

in_folder("a new weapon, character and project work as they are", function(t, folder)
  t:equal(folder:yomp "new weapon smg --from rifle", 0)
  t:equal(folder:yomp "new character scout --from soldier", 0)
  local world = t:world { dir = folder.dir }
  local rules = world:spawn({ character = "scout", weapon = "smg" }):rules()
  t:near(rules.speed.jog, world:spawn({ character = "soldier", weapon = "rifle" }):rules().speed.jog)
  t:equal(folder:yomp "new project game", 0)
  t:equal(folder:yomp "check --dir game", 0)
  t:contains(select(2, folder:yomp "test --dir game"), "1 passed, 0 failed")
end)

in_folder("what a new file has in comments works once it is uncommented", function(t, folder)
  for kind, from in pairs { weapon = "rifle", character = "survivor" } do
    folder:yomp(("new %s mine --from %s"):format(kind, from))
    local path = ("profiles/%ss/mine.lua"):format(kind)
    local text, count = folder:read(path):gsub("\n  %-%- ([%l }])", "\n  %1")
    t:between(count, 3, 30)
    folder:write(path, text)
    t:ok(t:world({ dir = folder.dir }):spawn { [kind] = "mine" })
  end
end)

in_folder("new overwrites nothing, and writes nothing when it refuses", function(t, folder)
  folder:weapon("smg", "-- mine")
  t:equal(folder:yomp "new weapon smg", 1)
  t:equal(folder:read "profiles/weapons/smg.lua", "-- mine")
  local status, _, errors = folder:yomp "new weapon uzi --from rfle"
  t:equal(status, 1)
  t:contains(errors, "did you mean 'rifle'?")
  t:equal(folder:read "profiles/weapons/uzi.lua", nil)
  t:equal(folder:yomp "new weapon ../escape", 2)
end)

in_folder("new keeps a folder's settings, and replaces only the types that it wrote", function(t, folder)
  folder:write(".luarc.json", "{}")
  folder:write("types/api.lua", "-- mine")
  t:equal(folder:yomp "new project .", 1)
  t:equal({ folder:read "types/api.lua", folder:read "ci.sh" }, { "-- mine" })
  folder:write("types/api.lua", "-- An old one. `yomp new types` writes this")
  t:equal(folder:yomp "new types", 0)
  t:contains(folder:read "types/api.lua", "function yomp.world(options) end")
  t:equal(folder:read ".luarc.json", "{}")
end)

local SCENARIOS = [[
local yomp = require "yomp"
yomp.scenario("too \"far\"", function(t)
  local world = t:world {}
  local hero = world:spawn {}
  hero:input { move = { 0, 1 } }
  world:step(60)
  print "noise"
  t:near(hero.position.z, -5, 0.001)
end)
yomp.scenario("fine", function(t) t:equal(1, 1) end)
]]

in_folder(
  "a failed expectation gives file, line, tick, the value wanted and the value found",
  function(t, folder)
    folder:write("scripts/scenarios/mine.lua", SCENARIOS)
    local status, output, errors = folder:yomp "test"
    t:equal(status, 1)
    t:contains(errors, "scripts/scenarios/mine.lua:8: at tick 60: wanted -5 +/- 0.001, found -4.5")
    t:contains(output, "1 passed, 1 failed")
    t:equal(folder:yomp "test --filter fine", 0)
    output = select(2, folder:yomp "test --json")
    t:ok(output:find '^{"failed":1,"passed":1,.*"name":"too \\"far\\"".*}\n$', output)
  end
)

in_folder("a scenario file that does not load fails, and so does finding none", function(t, folder)
  t:equal(folder:yomp "test", 1)
  folder:write("scripts/scenarios/broken.lua", "\nlocal = 1")
  folder:write("scripts/scenarios/mine.lua", SCENARIOS)
  local status, output, errors = folder:yomp "test --filter fine"
  t:equal(status, 1)
  t:contains(errors, "scripts/scenarios/broken.lua:2: ")
  t:contains(output, "1 passed, 1 failed")
end)

in_folder(
  "a script gets its arguments and the standard library, and its errors keep their place",
  function(t, folder)
    folder:write(
      "echo.lua",
      "io.write(arg[0], '|', table.concat(arg, '|'), '|', require('yomp').world().tick)"
    )
    t:equal({ folder:yomp "run echo.lua --json 'a b'" }, { 0, "echo.lua|--json|a b|0", "" })
    folder:write("bad.lua", "local yomp = require 'yomp'\nlocal world = yomp.world { hz = 1 }\nworld:step()")
    t:equal(
      { folder:yomp "run bad.lua" },
      { 1, "", "bad.lua:2: hz is 1, outside its range of 12.5 to 300\n" }
    )
  end
)

in_folder("wrong usage exits with 2 and suggests the nearest name", function(t, folder)
  for arguments, expected in pairs {
    [""] = "usage: yomp COMMAND",
    ["tset"] = "did you mean 'test'?",
    ["test --fitler x"] = "did you mean '--filter'?",
    ["test --filter"] = "--filter needs a TEXT",
    ["new wepon x"] = "did you mean 'weapon'?",
    ["render flat"] = "--out",
    ["play --size huge"] = "--size must be like 1280x720",
    ["--verison"] = "did you mean '--version'?",
    ["play --quality hihg"] = "did you mean 'high'?",
    ["check --graph --format mermad"] = "did you mean 'mermaid'?",
    ["run"] = "name the script",
  } do
    local status, _, errors = folder:yomp(arguments)
    t:equal(status, 2, arguments)
    t:contains(errors, expected)
  end
end)

in_folder(
  "check names a profile in the wrong folder, and takes files as other tools name them",
  function(t, folder)
    folder:write("profiles/weapon/smg.lua", "return {}")
    local refused, _, why = folder:yomp "check"
    t:equal(refused, 1)
    t:contains(why, "profiles/weapon/smg.lua is not checked")
    t:contains(why, "did you mean 'weapons'?")
    folder:write("LEVEL.OBJ", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")
    folder:write("old.lua", "-- a map\rreturn { { kind = 'box', size = { 1, 1, 1 } } }\r")
    local status, output = folder:yomp "check LEVEL.OBJ old.lua"
    t:equal(status, 0)
    t:contains(output, "old.lua: 12 triangles")
  end
)

in_folder("a command that is given the wrong kind of file fails, and says what to do", function(_, folder)
  folder:yomp "new project game"
  folder:write("one.lua", 'require("yomp").scenario("one", function() end)')
  folder:refuses {
    { "run one.lua", 1, "only 'yomp test' runs" },
    { "test game", 1, "write --dir in front of it" },
    { "play fall.yomprec", 2, "yomp replay FILE --view" },
    { "render gym --out gym.jpg", 2, "must end in .png or .gif" },
  }
end)
