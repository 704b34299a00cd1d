-- Bone roles by structure alone: a trunk that goes up, two limbs that go down from it, and two that go out.

local bone_names = require "yomp.rigging.bone_names"
local tree = require "yomp.rigging.tree"
local vector = require "yomp.vector"

local bone_shapes = {}

local LEG, ARM = { "thigh", "shin", "foot", "toe" }, { [0] = "shoulder", "upper_arm", "forearm", "hand" }

---@class yomp.Limb
---@field chain yomp.Bone[]
---@field first integer Where its two long bones start.
---@field length number Of the shorter of them.

---@param fork yomp.Bone
---@param tip yomp.Bone
---@return yomp.Limb?
local function limb_to(fork, tip)
  local chain, limb = tree.path(fork, tip), nil
  for index = 1, #chain - 2 do
    local a, b, c = chain[index].at, chain[index + 1].at, chain[index + 2].at
    local length = math.min((b - a):length(), (c - b):length())
    if length > (limb and limb.length or 0) then
      limb = { chain = chain, first = index, length = length }
    end
  end
  return limb
end

---The two longest limbs that leave the trunk, each followed to its leaf with the highest score.
---@param trunk yomp.Bone[]
---@param score fun(bone: yomp.Bone): number
---@param suits fun(limb: yomp.Limb): boolean
---@return yomp.Limb[]
local function pair_from(trunk, score, suits)
  local limbs = {}
  local function of_leaf(bone) return bone.children[1] and -math.huge or score(bone) end
  for index, fork in ipairs(trunk) do
    for _, child in ipairs(fork.children) do
      local limb = not tree.is_within(trunk[index + 1], child)
        and limb_to(fork, (tree.best_within(child, of_leaf)))
      if limb and suits(limb) then limbs[#limbs + 1] = limb end
    end
  end
  table.sort(limbs, function(a, b) return a.length > b.length end)
  return limbs[2] and { limbs[1], limbs[2] } or {}
end

---Toes point forward, and a glTF figure with none faces +Z.
---@param legs yomp.Limb[]
---@return yomp.Vector
local function leftward(legs)
  local forward = vector(0, 0, 0)
  for _, leg in ipairs(legs) do
    forward = forward + (leg.chain[#leg.chain].at - leg.chain[leg.first + 2].at)
  end
  local left = vector(0, 1, 0):cross(forward)
  return left:length() > 0 and left or vector(1, 0, 0)
end

---@param roles table<string, yomp.Bone>
---@param pair yomp.Limb[]
---@param parts table<integer, string>
---@param left yomp.Vector
local function assign(roles, pair, parts, left)
  for index, limb in ipairs(pair) do
    local top, other = limb.chain[limb.first], pair[3 - index]
    local _, side = bone_names.read(top.name)
    if side == "" then side = left:dot(top.at - other.chain[other.first].at) > 0 and "_l" or "_r" end
    for place, part in pairs(parts) do
      roles[part .. side] = limb.chain[limb.first + place - 1]
    end
  end
end

---The head and the limbs, or as many of them as can be made out.
---@param bones yomp.Bone[]
---@return table<string, yomp.Bone>
function bone_shapes.roles(bones)
  local crown, floor = nil, math.huge
  for _, bone in ipairs(bones) do
    if bone.of_body then
      crown, floor = crown and crown.at.y >= bone.at.y and crown or bone, math.min(floor, bone.at.y)
    end
  end
  if not crown then return {} end
  local root = bones[1]
  for _, bone in ipairs(bones) do
    if not bone.parent and tree.is_within(crown, bone) then root = bone end
  end
  local trunk = { root, unpack(tree.path(root, crown)) }
  local function height_share(bone) return (bone.at.y - floor) / (crown.at.y - floor) end
  local function is_leg(limb) return height_share(limb.chain[limb.first + 2]) < 0.25 end
  local function is_arm(limb) return height_share(limb.chain[limb.first]) > 0.5 and not is_leg(limb) end
  local legs = pair_from(trunk, function(bone) return -bone.at.y end, is_leg)
  local arms = pair_from(trunk, function(bone) return (bone.at - crown.at):length() end, is_arm)
  local roles = {}
  assign(roles, legs, LEG, leftward(legs))
  assign(roles, arms, ARM, leftward(legs))
  -- Above the shoulders come a neck and a head, and then perhaps hair or a hat. Rigify's neck is two bones.
  local above = arms[1] and tree.path(tree.fork(arms[1].chain[1], crown) or root, crown) or {}
  roles.head = above[math.min(#above, 3)]
  return roles
end

return bone_shapes
