-- `yomp replay` and `yomp why`.
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local WEAPON = '=SUM(1,"2")'

---It jogs at 3 m/s with a weapon of an awkward name, and jumps on tick 31.
local function record(folder)
  folder:write(
    "profiles/characters/walker.lua",
    'return { extends = "survivor", rig = false, speed = { jog = 3 } }'
  )
  folder:weapon(WEAPON, 'return { extends = "unarmed" }')
  local world = yomp.world { dir = folder.dir, record = true }
  local hero = world:spawn { character = "walker", weapon = WEAPON }
  hero:input { move = { 0, 1 } }
  world:step(30)
  hero:press "jump"
  world:step(30)
  assert(world:save_recording(folder:path "run.yomprec"))
end

scenario("replay verifies, and under other profiles names the tick and field", function(t, folder)
  record(folder)
  t:equal({ folder:yomp "replay run.yomprec" }, { 0, "run.yomprec: ticks 0 to 60 (1.0 s) verified\n", "" })
  folder:write(
    "low/profiles/characters/survivor.lua",
    'return { extends = "survivor", jump = { speed = 5 } }'
  )
  local status, output = folder:yomp "replay run.yomprec --with low --json"
  t:equal(status, 1)
  t:contains(output, '"field":"body.position.y"')
  t:contains(output, '"tick":31}')
end)

scenario("--csv has a row for each tick, in which a name stays text", function(t, folder)
  record(folder)
  local status, output = folder:yomp "replay run.yomprec --csv"
  t:equal({ status, select(2, output:gsub("\n", "")) }, { 0, 62 })
  t:contains(output, "tick,time,character,x,y,z,")
  t:contains(output, "\n30,0.500000,1,0.000000,0.000000,-1.500000,")
  t:contains(output, [[,"'=SUM(1,""2"")",,,jump,]])
end)

scenario("--promote writes a scenario that passes, and never over another", function(t, folder)
  record(folder)
  local status, output, errors =
    folder:shell "yomp replay run.yomprec --promote jump.lua; yomp test jump.lua"
  t:equal(status, 0, errors)
  t:contains(output, "1 passed")
  t:equal(
    { folder:yomp "replay run.yomprec --promote jump.lua" },
    { 1, "", "yomp: jump.lua already exists\n" }
  )
end)

scenario("why explains a rule as a tick left it", function(t, folder)
  record(folder)
  local status, output = folder:yomp "why run.yomprec jump --tick 35"
  t:equal(status, 0)
  t:contains(output, "at tick 35")
  t:contains(output, "grounded = false")
end)

scenario("mistakes get their cause and status", function(_, folder)
  record(folder)
  folder:refuses {
    { "replay", 2, "name the recording" },
    { "replay run.yomprec --csv --json", 2, "cannot go together" },
    { "replay run.yomprec --csv run.yomprec", 2, "the recording itself" },
    { "replay notes.txt", 1, "notes.txt:1: this is not a recording" },
    { "replay run.yomprec --with nowhere", 1, "there is no folder 'nowhere'" },
    { "why run.yomprec jump --tick 1.5", 2, "whole number" },
    { "why run.yomprec jump --tick 61", 1, "runs from 0 to 60" },
    { "why run.yomprec jump --id 4", 1, "no character 4 at tick 60 (there are: 1)" },
    { "why run.yomprec jmp", 1, "did you mean 'jump'" },
  }
end)
