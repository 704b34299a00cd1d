-- A weapon whose layer names a clip that only one character's rig has.
local scenario = require("tests.scenarios.scratch_folder").scenario

local function write(folder, clip)
  assert(folder:yomp "import models/mannequin.glb --name knight" == 0)
  local rig = folder:read "profiles/rigs/knight.lua"
  folder:write("profiles/rigs/knight.lua", (rig:gsub("clips = {", '%0 flourish = "rifle_reload",', 1)))
  folder:write("profiles/characters/page.lua", 'return { extends = "survivor" }')
  folder:weapon("wand", ('return { extends = "rifle", layer = { reload = { clips = %q } } }'):format(clip))
end

scenario("it is left out for the others, unless it is asked for", function(t, folder)
  t:timeout(30)
  write(folder, "flourish")
  for _, command in ipairs {
    "measure page",
    "audit page --filter idle",
    "diff . . --only figures --character page",
    "fuzz flat --character page --runs 4 --ticks 10",
  } do
    local status, _, errors = folder:yomp(command)
    t:equal(status, 0, errors)
    t:contains(select(3, folder:yomp(command .. " --weapon wand")), "has no clip 'flourish'", command)
  end
end)

scenario("one that suits nobody is a fault, named with the nearest clip of any rig", function(t, folder)
  write(folder, "florish")
  t:contains(select(3, folder:yomp "check"), "'knight' has no clip 'florish' (did you mean 'flourish'?)")
  t:contains(select(3, folder:yomp "measure page"), "has no clip 'florish'")
end)
