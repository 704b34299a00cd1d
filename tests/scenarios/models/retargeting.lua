-- Stock clips on bodies unlike the mannequin's, and clips unlike its own.
local audit = require "yomp.audit"
local humanoid = require "tests.scenarios.models.humanoid"
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario

local function import(t, folder, file)
  folder:write("hero.glb", file:glb())
  local status, _, errors = folder:yomp "import hero.glb"
  t:equal(status, 0, errors)
end

local function spawn(t, folder, character, weapon)
  local world = t:world { dir = folder.dir, map = "flat" }
  return world:spawn { character = { extends = character, turn = { toward = "view" } }, weapon = weapon }
end

scenario("on very short legs, feet leave the ground and a roll stays above it", function(t, folder)
  import(t, folder, (humanoid.new(humanoid.MIXAMO, 0.7)))
  for case, figure in pairs { ["crouch forward"] = "slide", ["dodge idle"] = "sink" } do
    local layer =
      audit.run({ character = "hero", weapons = { "unarmed" }, filter = case, dir = folder.dir })[1]
    t:equal(layer.cases[1].readings[figure].failed, false, case)
  end
end)

scenario("a gun stays before the face when the shoulders are set back", function(t, folder)
  local function reach(character)
    local hero = spawn(t, folder, character, "rifle")
    hero:input { aim = true }
    hero.world:step(60)
    return hero:joint("head").z - hero:joint("hand_r").z
  end
  import(t, folder, (humanoid.new(humanoid.MIXAMO, 0, 0.07)))
  t:near(reach "hero", reach "survivor", 0.03)
end)

scenario("hips that strafe sideways on turn through the front in a reversal", function(t, folder)
  local file, _, nodes = humanoid.new(humanoid.MIXAMO)
  for name, side in pairs { Run_Left = 1, Run_Right = -1 } do
    local turned = { nodes.hips, "rotation", { 0 }, maker.turn("y", 95 * side) }
    humanoid.stride(file, nodes, name, 4.5 * side, 0, turned)
  end
  import(t, folder, file)
  local hero = spawn(t, folder, "hero")
  hero:input { move = { -1, 0 } }
  hero.world:step(60)
  hero:input { move = { 1, 0 } }
  local narrowest, widest = math.huge, 0
  for _ = 1, 40 do
    hero.world:step(1)
    local across = hero:joint("thigh_r").x - hero:joint("thigh_l").x
    narrowest, widest = math.min(narrowest, across), math.max(widest, across)
  end
  t:between(narrowest, -0.03, 0.03)
  t:near(widest, 0.2, 0.01)
end)
