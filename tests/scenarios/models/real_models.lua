-- Published models, against the facts that come with them.
local maker = require "tests.scenarios.models.maker"
local yomp = require "yomp"

-- `height` is the top of the mesh at rest, `seconds` the time of a last key, and `travel` the root's.
local MODELS = {
  ["characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf"] = {
    joints = 53,
    clips = 46,
    height = 1.83,
    clip = "Roll_RM",
    seconds = 1.46,
    travel = { 0, 0, 4.99 },
  },
  ["characters/quaternius-modular-men/Swat.gltf"] = {
    joints = 62,
    clips = 24,
    height = 1.81,
    clip = "Run_Back",
    seconds = 0.83,
  },
  ["characters/quaternius-cyberpunk/Character.glb"] = {
    joints = 25,
    clips = 22,
    clip = "CharacterArmature|Run",
    seconds = 0.79,
  },
  ["characters/quaternius-ual2-mannequin/Mannequin_F.glb"] = { joints = 65, clips = 0, height = 1.81 },
  ["characters/kaykit-adventurers/Knight.glb"] = {
    joints = 41,
    clips = 76,
    height = 2.47,
    clip = "Dodge_Left",
    seconds = 0.4,
    travel = { 0.5, 0, 0 },
  },
  ["characters/kaykit-clips/Med_MovementBasic.glb"] = {
    clips = 11,
    triangles = 0,
    clip = "Rig_Medium|Walking_C",
    seconds = 1.63,
  },
  ["characters/kaykit-clips/Med_MovementAdvanced.glb"] = {
    clips = 13,
    clip = "Rig_Medium|Dodge_Backward",
    seconds = 0.43,
    travel = { 0, 0, -0.65 },
  },
  ["characters/kaykit-clips/Med_CombatRanged.glb"] = {
    clips = 20,
    clip = "Rig_Medium|Ranged_2H_Reload",
    seconds = 1.63,
  },
  ["characters/kaykit-clips/Med_General.glb"] = {
    clips = 15,
    clip = "Rig_Medium|Spawn_Air",
    seconds = 1.33,
    travel = { 0, -2, 0 },
  },
  ["characters/gdquest-mannequiny/mannequiny-0.3.0.glb"] = {
    joints = 45,
    clips = 10,
    height = 1.8,
    clip = "dash",
    seconds = 0.7,
    travel = { 0, 0, 4 },
    root = "pelvis",
  },
  ["characters/mesh2motion/human-addon-animations.glb"] = {
    joints = 66,
    clips = 37,
    height = 1.83,
    clip = "Crawl RM",
    seconds = 1.71,
    travel = { 0, 0, 1.31 },
  },
  ["characters/kenney-mini-arena/character-soldier.glb"] = {
    joints = 7,
    clips = 32,
    height = 0.84,
    warning = "Textures/colormap.png",
  },
  ["gltf/RiggedFigure/RiggedFigure.glb"] = {
    joints = 19,
    height = 1.45,
    triangles = 256,
    clip = "clip 0",
    seconds = 1.25,
  },
  ["gltf/RiggedSimple/RiggedSimple.glb"] = { joints = 2, triangles = 188, clip = "clip 0", seconds = 2.08 },
  ["gltf/CesiumMan/CesiumMan.glb"] = {
    joints = 19,
    height = 1.51,
    triangles = 4672,
    clip = "clip 0",
    seconds = 2,
  },
  ["gltf/Fox/Fox.glb"] = { joints = 24, clips = 3, triangles = 576, clip = "Survey", seconds = 3.42 },
  ["gltf/RecursiveSkeletons/RecursiveSkeletons.glb"] = {
    joints = 10,
    nodes = 924,
    clip = "Track0",
    seconds = 2,
  },
  ["gltf/SimpleSkin/SimpleSkin.gltf"] = { joints = 2, clip = "clip 0", seconds = 5.5 },
  ["gltf/InterpolationTest/InterpolationTest.glb"] = {
    clips = 9,
    clip = "CubicSpline Rotation",
    seconds = 1.71,
  },
  ["gltf/SimpleSparseAccessor/SimpleSparseAccessor.gltf"] = { clips = 0, height = 4 },
  ["gltf/BoxInterleaved/BoxInterleaved.glb"] = { triangles = 12, height = 0.5 },
  ["gltf/NegativeScaleTest/NegativeScaleTest.glb"] = { triangles = 7724 },
  ["gltf/AnimatedMorphCube/AnimatedMorphCube.gltf"] = {
    height = 1,
    clip = "Square",
    seconds = 4.2,
    warning = "targets is not read",
  },
  ["gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf"] = { triangles = 1 },
  ["levels/ahoy/playground.glb"] = { nodes = 95, triangles = 1140, height = 17.69 },
  ["levels/avian/character_controller_demo.glb"] = { triangles = 54, height = 2 },
}

local function facts_of(model, wanted)
  local top = select(2, model.rest:bounds())
  local facts = {
    joints = #(model.skins[1] or {}),
    nodes = #model.nodes,
    clips = #model.clips,
    height = top and top.y,
    triangles = 0,
  }
  for _, node in ipairs(model.nodes) do
    facts.triangles = facts.triangles + node.triangles
  end
  for _, clip in ipairs(model.clips) do
    if clip.name == wanted.clip then facts.seconds = clip.start + clip.seconds end
  end
  if wanted.travel then
    local root = wanted.root or "root"
    facts.travel = model:sample(wanted.clip, 100):position(root)
      - model:sample(wanted.clip, 0):position(root)
  end
  return facts
end

yomp.scenario("real models have their known joints, sizes, clips and root motion", function(t)
  for path, wanted in pairs(MODELS) do
    local model = yomp.model(maker.asset(t, path))
    for key, found in pairs(facts_of(model, wanted)) do
      if wanted[key] then t:near(found, wanted[key], 0.0051, path .. ": " .. key) end
    end
    if wanted.clip then model:sample(wanted.clip, 0) end
    if wanted.warning then t:contains(model.warnings[1], wanted.warning) end
    t:equal(#model.warnings, wanted.warning and 1 or 0, path)
  end
end)

yomp.scenario("an armature scaled by 100 skins to its true height", function(t)
  local model = yomp.model(maker.asset(t, "characters/quaternius-cyberpunk/Character.glb"))
  t:near(select(2, model:sample("CharacterArmature|Idle_Neutral", 0):bounds()).y, 1.39, 0.01)
end)

yomp.scenario("clips from a file with no mesh pose a model as its own do", function(t)
  local clips = maker.asset(t, "characters/kaykit-clips/Med_MovementBasic.glb")
  local model =
    yomp.model(maker.asset(t, "characters/kaykit-adventurers/Knight.glb"), { clip_files = { clips } })
  t:equal(model.warnings, {})
  for _, bone in ipairs { "head", "hand.l", "foot.r" } do
    t:near(
      model:sample("Rig_Medium|Walking_A", 0.3 + 1 / 30):position(bone),
      model:sample("Walking_A", 0.3):position(bone),
      0.01,
      bone
    )
  end
end)

yomp.scenario("frames stay within a millimetre of the keys that they stand for", function(t)
  local model =
    yomp.model(maker.asset(t, "characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf"))
  for _, clip in ipairs { "Walk_Loop", "Sprint_Loop", "Pistol_Reload" } do
    for time = 0, 1, 0.013 do
      local frames, keys = model:blend { { clip = clip, time = time } }, model:sample(clip, time)
      t:near(frames:position "DEF-hand.L", keys:position "DEF-hand.L", 0.001, clip)
    end
  end
end)

yomp.scenario("a real Draco model is refused by name", function(t)
  local path = maker.asset(t, "gltf/RiggedFigure/draco/RiggedFigure.gltf")
  t:fails(
    function() yomp.model(path) end,
    "KHR_draco_mesh_compression, which is not read (export without Draco"
  )
end)
