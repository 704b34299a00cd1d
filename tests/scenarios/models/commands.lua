-- `yomp inspect`, `yomp import`, and what `yomp check` makes of models and rigs.
local bones = require "yomp.rigging.bones"
local humanoid = require "tests.scenarios.models.humanoid"
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local RIG, CHARACTER = "profiles/rigs/hero.lua", "profiles/characters/hero.lua"

local NAMINGS = {
  humanoid.MIXAMO,
  {
    names = "pelvis spine_01 spine_02 spine_03 neck_01 head clavicle_@ upperarm_@ lowerarm_@ hand_@"
      .. " thigh_@ calf_@ foot_@ ball_@",
    sides = { "l", "r" },
  },
  {
    names = "spine spine.001 spine.002 spine.003 spine.004 spine.006 shoulder.@ upper_arm.@ forearm.@ hand.@"
      .. " thigh.@ shin.@ foot.@ toe.@",
    sides = { "L", "R" },
    prefix = "DEF-",
  },
  {
    names = "C_Hips C_Spine C_Chest C_UpperChest C_Neck C_Head @_Shoulder @_UpperArm @_LowerArm @_Hand"
      .. " @_UpperLeg @_LowerLeg @_Foot @_ToeBase",
    sides = { "L", "R" },
    prefix = "J_Bip_",
  },
  { names = "1 2 3 4 5 6 @1 @2 @3 @4 @5 @6 @7 @8", sides = { "2", "1" }, prefix = "Knochen." },
}

local function succeed(t, folder, arguments)
  local status, output, errors = folder:yomp(arguments)
  t:equal(status, 0, errors)
  return output, errors
end

local function refuse(t, folder, arguments, wanted_status, message)
  local status, _, errors = folder:yomp(arguments)
  t:contains(errors, message)
  t:equal(status, wanted_status)
end

local function written(folder, path) return assert(load(folder:read(path)))() end

scenario("bone roles are guessed from each exporter's names, or from the shape alone", function(t, folder)
  for _, naming in ipairs(NAMINGS) do
    local file, names = humanoid.new(naming)
    t:equal(bones.guess(file:load(folder)).roles, names)
  end
end)

scenario("a nameless figure's left is told from its toes, whichever way it faces", function(t, folder)
  local file, names, nodes = humanoid.new(NAMINGS[#NAMINGS])
  file.json.nodes[nodes.hips + 1].rotation = maker.turn("y", 180)
  t:equal(bones.guess(file:load(folder)).roles, names)
end)

scenario("a mirrored figure has its sides swapped, and so still faces forward", function(t, folder)
  local file, names = humanoid.new(humanoid.MIXAMO)
  file:add("nodes", { name = "mirror", scale = { -1, 1, 1 }, children = { 0 } })
  folder:write("hero.glb", file:glb())
  succeed(t, folder, "import hero.glb")
  t:equal(written(folder, RIG).bones.hand_l, names.hand_r)
  local hero = t:world({ dir = folder.dir, map = "flat" }):spawn { character = "hero" }
  t:between(hero:joint("hand_l").x, -0.5, -0.1)
  t:between(hero:joint("toe_l").z - hero:joint("foot_l").z, -0.2, -0.1)
end)

scenario("a figure of rigid parts needs no skin", function(t, folder)
  local file, names, nodes = humanoid.new(humanoid.MIXAMO)
  local body = table.remove(file.json.nodes)
  file.json.skins, file.json.nodes[nodes.forearm_l + 1].mesh = nil, body.mesh
  t:equal(bones.guess(file:load(folder)).roles, names)
end)

scenario(
  "saving a model or its texture reloads it, and a broken one leaves the last in use",
  function(t, folder)
    local file, names, nodes = humanoid.new(humanoid.MIXAMO)
    file:add("materials", { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } })
    file:add("textures", { source = file:add("images", { uri = "skin.png" }) })
    folder:write("hero.glb", file:glb())
    succeed(t, folder, "import hero.glb")
    local world = t:world { dir = folder.dir, map = "flat" }
    local hero, revision = world:spawn { character = "hero" }, world.revision
    folder:write("skin.png", "\137PNG")
    t:ok(world:reload())
    t:equal(world.revision, revision + 1)
    folder:write("hero.glb", file:glb():sub(1, 900))
    t:contains(select(2, world:reload()), "hero.glb:1: the file is cut short")
    t:ok(hero:joint(names.head))
    file.json.nodes[nodes.ribs + 1].name = "ribs"
    folder:write("hero.glb", file:glb())
    t:ok(world:reload())
    world:step(1)
    t:between(hero:joint("ribs").y, 1, 1.3)
  end
)

scenario("inspect gives size, facing, roles, and speeds from root motion or a twin", function(t, folder)
  local file, _, nodes = humanoid.new(humanoid.MIXAMO)
  file:add(
    "nodes",
    { name = "export", scale = { 100, 100, 100 }, rotation = maker.turn("y", 90), children = { 0 } }
  )
  humanoid.stride(file, nodes, "Walk", 0, 0)
  humanoid.stride(file, nodes, "Walk Root Motion", 0, 1.5)
  humanoid.stride(file, nodes, "Run Strafe", 3, 0)
  folder:write("hero.glb", file:glb())
  local output = succeed(t, folder, "inspect hero.glb"):gsub(" +", " ")
  t:contains(output, "hero.glb: 1 triangles, 180 units tall, armature scale 100, facing +X")
  t:contains(output, " mixamorig:LeftLeg shin_l\n")
  t:contains(output, " Walk 1.00 1.50 0 twin walk_f\n")
  t:contains(output, " Run Strafe 1.00 3.00 90 root jog_l\n")
  t:contains(succeed(t, folder, "inspect hero.glb --json"), '"facing":"+X","height":180')
end)

scenario("an imported model walks, and its folder can be moved", function(t, folder)
  local file, names, nodes = humanoid.new(humanoid.MIXAMO)
  local sword = file:add("nodes", { name = 'a "stick"\n]] é', mesh = 0 })
  file.json.nodes[nodes.hand_r + 1].children = { sword }
  folder:write("game/art/hero.glb", file:glb())
  for name, z in pairs { Walking = 1.4, Running = 4 } do
    folder:write(
      name .. ".glb",
      humanoid.stride(humanoid.new(humanoid.MIXAMO), nodes, "mixamo.com", 0, z):glb()
    )
  end
  local output = succeed(t, folder, "import game/art/hero.glb --dir game --clips Walking.glb Running.glb")
  t:contains(output, "missing clips   idle, jog_l")
  local rig = written(folder, "game/" .. RIG)
  t:equal({ rig.model, rig.clip_files[1] }, { "../../art/hero.glb", "../../../Walking.glb" })
  t:equal({ rig.bones, rig.hide }, { names, { 'a "stick"\n]] é' } })
  t:equal(rig.clips, { walk_f = "Walking", jog_f = "Running" })
  t:equal(folder:shell "mv game moved", 0)
  t:contains(succeed(t, folder, "check --dir moved"), "2 files, 0 problems")
  t:near(yomp.rig("hero", folder:path "moved"):measure("jog_f").speed, 4, 1e-3)
  local world = t:world { dir = folder:path "moved", map = "flat" }
  local hero = world:spawn { character = "hero", weapon = "rifle" }
  hero:input { move = { 0, 1 } }
  world:step(30)
  t:equal(hero.rig, "hero")
  t:between(hero:joint("mixamorig:Head").y, 1.3, 1.7)
end)

scenario("import overwrites only when asked, and writes nothing when it fails", function(t, folder)
  folder:write("hero.glb", humanoid.new(humanoid.MIXAMO):glb())
  folder:write(CHARACTER, "-- mine")
  refuse(t, folder, "import hero.glb", 1, CHARACTER .. " already exists (--force replaces it)")
  refuse(t, folder, "import hero.glb --force --from soldeir", 1, "did you mean 'soldier'?")
  refuse(t, folder, "import hero.glb --force --clips hreo.glb", 1, "did you mean 'hero.glb'?")
  folder:write(
    "tail.glb",
    maker.new({ { name = "tail" } }):clip("wag", { 0, "scale", { 0 }, { 1, 1, 1 } }):glb()
  )
  refuse(t, folder, "import hero.glb --force --clips tail.glb", 1, "has no bone 'mixamorig:Hips'")
  refuse(t, folder, "import hero.glb --name ../x", 2, "cannot be a name")
  refuse(t, folder, "import hero.glb --name mannequin", 2, "is the stock rig")
  refuse(t, folder, "import hero.glb --clips", 2, "--clips needs a FILE")
  t:equal({ folder:read(CHARACTER), folder:read(RIG) }, { "-- mine" })
  t:contains(succeed(t, folder, "import hero.glb --force --from soldier --json"), '"rig":"' .. RIG .. '"')
  t:equal(written(folder, CHARACTER), { extends = "soldier", rig = "hero" })
end)

scenario("what is no humanoid is listed, but refused as a rig with its cause", function(t, folder)
  local file, _, nodes = humanoid.new(humanoid.MIXAMO)
  file.json.nodes[nodes.hips + 1].rotation = maker.turn("x", 90)
  folder:write("lying.glb", file:glb())
  folder:write("worm.glb", maker.new({ { name = "head" } }):skinned({ 0, 0, 0 }, { 0 }):glb())
  folder:write("rock.glb", maker.new({ { name = "rock" } }):glb())
  refuse(
    t,
    folder,
    "import lying.glb",
    1,
    "lying.glb:1: it cannot be a rig: it is not a humanoid: its head is not above"
  )
  refuse(t, folder, "import worm.glb", 1, "no bone was found for hips, chest, upper_arm_l")
  refuse(t, folder, "import rock.glb", 1, "it has no skeleton")
  t:contains(succeed(t, folder, "inspect worm.glb --json"), '"humanoid":false')
  t:equal(folder:read "profiles/rigs/worm.lua", nil)
end)

scenario("check tells a rig's model from a level, and finds a rig's mistakes", function(t, folder)
  local file = humanoid.new(humanoid.MIXAMO)
  folder:write("hero.glb", file:glb())
  t:contains(succeed(t, folder, "check hero.glb"), "hero.glb: 22 bones, 0 clips")
  succeed(t, folder, "import hero.glb")
  folder:write(RIG, (folder:read(RIG):gsub("LeftFoot", "LeftFeet")))
  refuse(
    t,
    folder,
    "check " .. RIG,
    1,
    "has no bone 'mixamorig:LeftFeet' (did you mean 'mixamorig:LeftFoot'?)"
  )
  file.json.skins[1].joints[1] = 99
  folder:write("hero.glb", file:glb())
  t:contains(select(2, folder:yomp "check hero.glb --json"), '"kind":"model","ok":false')
end)

scenario("the example in 'Your own character' runs", function(t, folder)
  local here = debug.getinfo(1, "S").source:match "^@(.*/)" or ""
  local page = assert(require("yomp.core").read_text(here .. "../../../docs/characters.md"))
  folder:write("example.lua", page:match "```lua\n(.-)```")
  local y = succeed(t, folder, "run example.lua"):match ", (%S+),"
  t:between(tonumber(y), 0.8, 1.6, "the height of a hand that reloads")
end)
