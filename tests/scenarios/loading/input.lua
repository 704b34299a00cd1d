-- profiles/input.lua, as `yomp check` judges it. tests/window/controls_test.c plays by it.
local core = require "yomp.core"
local scenario = require("tests.scenarios.scratch_folder").scenario

local INPUT = "profiles/input.lua"

local FAULTS = {
  { "actions = { jmup = 'j' }", "unknown action 'jmup' (did you mean 'jump'?)" },
  { "actions = { grapel = 'j' }", "unknown action 'grapel' (did you mean 'grapple'?)" },
  { "actions = { teleportation = 'j' }", "a profile's `buttons` can declare it" },
  { "actions = { jump = { 'j', 'spcae' } }", "'spcae' in actions.jump (did you mean 'space'?)" },
  { "actions = { jump = { 1 } }", "must be names of keys in quotes, not a number" },
  { "actions = { jump = true }", "must be a key's name, a list of them, or false" },
  { "actions = { jump = { 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i' } }", "the limit of 8" },
  { "actions = { aim = { toogle = true } }", "did you mean 'toggle'?" },
  { "actions = { aim = { toggle = 1 } }", "actions.aim.toggle must be true or false" },
  { "actions = { 'space' }", "has no name" },
  { "actions = 3", "actions must be a table of names" },
  { "actions = { pause = 'j' }", "'pause' belongs inside 'commands'" },
  { "commands = { puase = 'j' }", "unknown command 'puase' (did you mean 'pause'?)" },
  { "commands = { pause = { toggle = true } }", "a command runs once" },
  { "mouse = { sensitivty = 1 }", "did you mean 'sensitivity'?" },
  { "pad = { dead_zone = 1 }", "outside its range" },
  { "pad = { look = 'rigth_stick' }", "did you mean 'right_stick'?" },
  { "extends = 'keys'", 'extends must be "input"' },
}

scenario("each mistake in an input file is told with its line", function(t, folder)
  folder:weapon("hook", "return { buttons = { grapple = true } }")
  for _, case in ipairs(FAULTS) do
    folder:write(INPUT, ("return {\n\n  %s,\n}"):format(case[1]))
    local sound, fault = pcall(core.check_input, folder:path(INPUT), folder.dir)
    t:ok(not sound, case[1])
    t:contains(fault, INPUT .. ":3: ")
    t:contains(fault, case[2])
  end
end)

scenario("yomp check reads the input file, and passes the manual's", function(t, folder)
  local here = debug.getinfo(1, "S").source:match "^@(.*/)" or ""
  local manual = assert(core.read_text(here .. "../../../docs/camera.md"))
  folder:write(INPUT, manual:match "(%-%- profiles/input.lua.-)```")
  t:equal({ folder:yomp "check" }, { 0, "  ok    profiles/input.lua\n1 file, 0 problems\n", "" })
  folder:write(INPUT, "return { actions = { jump = 'spcae' } }")
  local status, _, errors = folder:yomp "check"
  t:equal(status, 1)
  t:equal(errors, INPUT .. ":1: unknown key or button 'spcae' in actions.jump (did you mean 'space'?)\n")
end)
