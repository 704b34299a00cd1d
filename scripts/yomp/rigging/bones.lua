-- Guesses which bone has each role, and tells a humanoid from anything else.

local bone_names = require "yomp.rigging.bone_names"
local bone_shapes = require "yomp.rigging.bone_shapes"
local tree = require "yomp.rigging.tree"
local words = require "yomp.rigging.words"

local bones = {}

local TRUNK = { "hips", "spine", "chest", "neck", "head" }
local PAIRS = { "shoulder", "upper_arm", "forearm", "hand", "thigh", "shin", "foot", "toe" }

local OPTIONAL = words.set "spine neck shoulder_l shoulder_r toe_l toe_r"
-- Each is taken whole, by name or else by structure.
local GROUPS = {
  { "head" },
  {
    "shoulder_l",
    "shoulder_r",
    "upper_arm_l",
    "upper_arm_r",
    "forearm_l",
    "forearm_r",
    "hand_l",
    "hand_r",
  },
  { "thigh_l", "thigh_r", "shin_l", "shin_r", "foot_l", "foot_r", "toe_l", "toe_r" },
}
local WEAPONS = words.set [[
  weapon gun pistol revolver rifle shotgun smg sniper bow crossbow
  sword blade dagger knife axe hammer mace spear staff wand shield
]]
local OF_A_HAND = words.set "hand glove gauntlet finger fingers thumb index middle ring pinky wrist"

---@type string[]
bones.ROLES = { unpack(TRUNK) }
for _, pair in ipairs(PAIRS) do
  table.insert(bones.ROLES, pair .. "_l")
  table.insert(bones.ROLES, pair .. "_r")
end

---@param roles table<string, yomp.Bone>
---@param among string[]
---@return string[]
local function lacking(roles, among)
  local missing = {}
  for _, role in ipairs(among) do
    if not roles[role] and not OPTIONAL[role] then missing[#missing + 1] = role end
  end
  return missing
end

---The trunk is known by where the limbs leave it, since every rig numbers its spine in its own way.
---@param roles table<string, yomp.Bone>
---@param named table<string, yomp.Bone>
local function find_trunk(roles, named)
  local hips = tree.fork(roles.thigh_l, roles.thigh_r, roles.head)
  local is_on_the_floor = not hips or hips.at.y < (roles.shin_l.at.y + roles.foot_l.at.y) / 2
  roles.hips = not is_on_the_floor and hips or named.hips
  local chest = tree.fork(roles.upper_arm_l, roles.upper_arm_r, roles.head)
  if chest and chest == named.neck then chest = chest.parent end
  local is_above_hips = chest ~= roles.hips and tree.is_within(chest, roles.hips)
  roles.chest = is_above_hips and chest or named.chest
  if not (roles.hips and roles.chest) then return end
  local back, throat = tree.path(roles.hips, roles.chest), tree.path(roles.chest, roles.head)
  roles.spine, roles.neck = back[math.floor(#back / 2)], throat[2] and throat[1]
end

---Under a mirrored node, the bones that are named left are on the right.
---@param roles table<string, yomp.Bone>
local function unmirror(roles)
  if not (roles.toe_l and roles.toe_r) then return end
  local forward = (roles.thigh_l.at - roles.thigh_r.at):cross({ 0, 1, 0 }):unit()
  local toes = (roles.toe_l.at - roles.foot_l.at + roles.toe_r.at - roles.foot_r.at):unit()
  if toes:dot(forward) > -math.sqrt(0.5) then return end
  for _, pair in ipairs(PAIRS) do
    roles[pair .. "_l"], roles[pair .. "_r"] = roles[pair .. "_r"], roles[pair .. "_l"]
  end
end

---@param all yomp.Bone[]
---@return table<string, yomp.Bone> roles
---@return table<string, "name"|"structure"> evidence
local function find_roles(all)
  local named, shaped = bone_names.roles(all), bone_shapes.roles(all)
  local roles, evidence = {}, {}
  for _, group in ipairs(GROUPS) do
    local from = #lacking(named, group) <= #lacking(shaped, group) and named or shaped
    for _, role in ipairs(group) do
      roles[role] = from[role]
    end
  end
  if roles.head and not lacking(roles, GROUPS[2])[1] and not lacking(roles, GROUPS[3])[1] then
    unmirror(roles)
    find_trunk(roles, named)
  else
    roles.hips, roles.chest = named.hips, named.chest
  end
  for role, bone in pairs(roles) do
    evidence[role] = bone == named[role] and "name" or "structure"
  end
  return roles, evidence
end

---@param roles table<string, yomp.Bone>
---@return string?
local function why_not_humanoid(roles)
  local back = roles.head and roles.hips and roles.head.at - roles.hips.at
  if back and back.y < back:length() * math.sqrt(0.5) then
    return "its head is not above its hips (it goes on all fours, or was not exported with +Y up)"
  end
  local missing = lacking(roles, bones.ROLES)
  return missing[1] and "no bone was found for " .. table.concat(missing, ", ")
end

---Meshes that would be in the way of a weapon: any that is named as one, or that a hand carries.
---@param all yomp.Bone[]
---@param roles table<string, yomp.Bone>
---@return string[]
local function find_props(all, roles)
  local props = {}
  for _, bone in ipairs(all) do
    local in_hand = tree.is_within(bone.parent, roles.hand_l) or tree.is_within(bone.parent, roles.hand_r)
    local is_prop = words.any(bone.name, WEAPONS)
      or in_hand and not bone.node.skin and not words.any(bone.name, OF_A_HAND)
    if is_prop and bone.node.in_scene and bone.node.triangles > 0 and not bone.children[1] then
      props[#props + 1] = bone.name
    end
  end
  return props
end

---@class yomp.BoneGuess
---@field roles table<string, string> The node for each.
---@field evidence table<string, "name"|"structure">
---@field props string[]
---@field problem? string Why it is no humanoid.

---@param model yomp.Model
---@return yomp.BoneGuess
function bones.guess(model)
  local all = tree.of(model)
  local roles, evidence = find_roles(all)
  local guess =
    { roles = {}, evidence = evidence, props = find_props(all, roles), problem = why_not_humanoid(roles) }
  for role, bone in pairs(roles) do
    guess.roles[role] = bone.name
  end
  return guess
end

return bones
