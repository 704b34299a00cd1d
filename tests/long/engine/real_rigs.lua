-- Published characters, from `yomp import` to the audit with no edit.
local audit = require "yomp.audit"
local maker = require "tests.scenarios.models.maker"
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

-- `own` are clips that must be found, and `speeds` those of the planted toe in the file's own units.
local RIGS = {
  {
    "quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
    own = { idle = "Idle_Loop", walk_f = "Walk_Loop", crouch_f = "Crouch_Fwd_Loop" },
    speeds = { walk_f = 1.1, jog_f = 5.7 },
  },
  {
    "quaternius-modular-men/Swat.gltf",
    own = { jog_l = "Run_Left", jog_b = "Run_Back" },
    hide = { "Pistol" },
    speeds = { walk_f = 1.3, jog_f = 3, jog_r = 3 },
  },
  {
    "quaternius-cyberpunk/Character.glb",
    own = { jog_r = "CharacterArmature|Run_Right" },
    hide = { "Sword" },
  },
  {
    "kaykit-adventurers/Knight.glb",
    own = { jog_fl = "Running_Strafe_Left", walk_b = "Walking_Backwards" },
    hide = {
      "1H_Sword_Offhand",
      "Badge_Shield",
      "Rectangle_Shield",
      "Round_Shield",
      "Spike_Shield",
      "1H_Sword",
      "2H_Sword",
    },
    speeds = { jog_f = 4.5 },
  },
  { "quaternius-ual2-mannequin/Mannequin_F.glb", own = {} },
}

local function import(t, folder, path, more)
  local status, _, errors =
    folder:yomp(("import '%s' --name guest %s"):format(maker.asset(t, path), more or ""))
  t:equal({ status, errors }, { 0, "" })
  return assert(load(folder:read "profiles/rigs/guest.lua"))()
end

---The barrel points where it looks, from before the face, and a reload takes the other hand away and back.
local function expect_gunplay(t, folder)
  local world = t:world { dir = folder.dir, map = "flat" }
  local hero = world:spawn { character = "guest", weapon = "rifle" }
  hero:input { aim = true, move = { 1, 0 } }
  world:step(60)
  local barrel = (hero:joint "tip" - hero:joint "hand_r"):unit()
  t:between(-barrel.z, math.cos(math.rad(10)), 1, "the barrel")
  t:between(hero:joint("head").z - hero:joint("grip").z, 0.15, 0.7, "the grip, before the head")
  hero:press "fire"
  world:step(20)
  hero:input {}
  hero:press "reload"
  local furthest = 0
  for _ = 1, 180 do
    world:step(1)
    furthest = math.max(furthest, (hero:joint "hand_l" - hero:joint "grip"):length())
  end
  t:between(furthest, 0.1, 1, "the left hand, in a reload")
  t:near(hero:joint "hand_l", hero:joint "grip", 0.01)
end

local function expect_audit(t, folder)
  local options = { character = "guest", weapons = { "unarmed", "rifle" }, dir = folder.dir }
  for _, layer in ipairs(audit.run(options)) do
    t:between(#layer.cases, 200, math.huge)
    for _, case in ipairs(layer.cases) do
      for key, reading in pairs(case.readings) do
        t:ok(
          not reading.failed,
          ("%s, %s: %s of %.2f"):format(layer.weapon, case.name, key, reading.value)
        )
      end
    end
  end
end

for _, wanted in ipairs(RIGS) do
  scenario(wanted[1] .. " walks, strafes, aims and reloads as imported", function(t, folder)
    local profile = import(t, folder, "characters/" .. wanted[1])
    for stock, clip in pairs(wanted.own) do
      t:equal(profile.clips[stock], clip)
    end
    t:equal(profile.hide, wanted.hide or {})
    local rig = yomp.rig("guest", folder.dir)
    t:equal(math.abs(rig.facing), 180)
    for clip, speed in pairs(wanted.speeds or {}) do
      t:near(rig:measure(clip).speed * rig.height / 1.8, speed, 0.07 * speed, clip)
    end
    expect_gunplay(t, folder)
    expect_audit(t, folder)
  end)
end

scenario(
  "rigs with irregular names, stretched bones or clips in other files import too",
  function(t, folder)
    t:equal(import(t, folder, "gltf/CesiumMan/CesiumMan.glb").clips, { walk_f = "clip 0" })
    expect_gunplay(t, folder)
    local clips = maker.asset(t, "characters/kaykit-clips/Med_MovementAdvanced.glb")
    local knight =
      import(t, folder, "characters/kaykit-adventurers/Knight.glb", ("--force --clips '%s'"):format(clips))
    t:equal(knight.clips.crouch_f, "Rig_Medium|Crouching")
    import(t, folder, "characters/gdquest-mannequiny/mannequiny-0.3.0.glb", "--force")
    t:near(
      t:world({ dir = folder.dir, map = "flat" }):spawn({ character = "guest" }):joint("heel_l").y,
      0,
      0.01
    )
  end
)

scenario("real models that are no humanoids are refused with their causes", function(t, folder)
  for path, cause in pairs {
    ["gltf/Fox/Fox.glb"] = "it goes on all fours",
    ["characters/kenney-mini-arena/character-soldier.glb"] = "no bone was found for hips, forearm_l",
    ["characters/kaykit-clips/Med_General.glb"] = "it has no mesh",
    ["gltf/RecursiveSkeletons/RecursiveSkeletons.glb"] = "924 nodes, more than a rig's limit of 512",
  } do
    local status, _, errors = folder:yomp(("import '%s'"):format(maker.asset(t, path)))
    t:contains(errors, cause)
    t:equal(status, 1)
  end
end)
