-- Bone roles by name, as Mixamo, Unreal, Rigify, KayKit, Quaternius, VRoid and 3ds Max's Biped have them.

local words = require "yomp.rigging.words"

local bone_names = {}

local SIDES = { l = "_l", left = "_l", r = "_r", right = "_r" }
local NOISE = words.set "def mixamorig bip b j c cc base bone jnt joint skeleton valve biped"

-- The earlier spelling wins: a rig with a wrist and a hand holds things in the hand.
local SPELLINGS = {
  hips = "hips pelvis hip",
  chest = "upperchest chest torso",
  neck = "neck",
  head = "head",
}
local PAIRED_SPELLINGS = {
  shoulder = "clavicle collar shoulder",
  upper_arm = "upperarm armupper uparm arm",
  forearm = "forearm lowerarm armlower elbow",
  hand = "hand wrist",
  thigh = "thigh upperleg legupper upleg hip",
  shin = "shin calf lowerleg leglower knee leg",
  foot = "foot ankle",
  toe = "toe toes ball",
}

---@type table<string, { role: string, rank: integer }>
local MEANINGS = {}
for side, spellings in pairs { [""] = SPELLINGS, _l = PAIRED_SPELLINGS, _r = PAIRED_SPELLINGS } do
  for role, list in pairs(spellings) do
    local rank = 0
    for spelling in list:gmatch "%a+" do
      rank = rank + 1
      MEANINGS[spelling .. side] = { role = role .. side, rank = rank }
    end
  end
end

---@param name string
---@return string stem
---@return string side "_l", "_r" or "".
function bone_names.read(name)
  local stem, side = "", ""
  for _, word in ipairs(words.of(name)) do
    side = SIDES[word] or side
    if not (SIDES[word] or NOISE[word] or word:find "^%d") then stem = stem .. word end
  end
  return stem, side
end

---Of two bones with one spelling, such as the halves of a Rigify thigh, the first is taken.
---@param bones yomp.Bone[]
---@return table<string, yomp.Bone>
function bone_names.roles(bones)
  local roles, ranks = {}, {}
  for _, bone in ipairs(bones) do
    local meaning = bone.of_body and MEANINGS[table.concat { bone_names.read(bone.name) }]
    if meaning and meaning.rank < (ranks[meaning.role] or math.huge) then
      roles[meaning.role], ranks[meaning.role] = bone, meaning.rank
    end
  end
  return roles
end

return bone_names
