-- A model's nodes as a tree of bones, each with its place at rest.

local words = require "yomp.rigging.words"

local tree = {}

---@class yomp.Bone
---@field name string
---@field node yomp.Node
---@field at yomp.Vector
---@field parent? yomp.Bone
---@field children yomp.Bone[] Those that have a bone of the body in or under them.
---@field of_body boolean It is skinned, and no control, twist or marker.

local HELPERS =
  words.set "ik fk mch org ctrl control pole target twist roll tweak end leaf nub top slot handslot pt"

---Parents first. A file of clips, or a figure of rigid parts, has no skin: then any node may be a bone.
---@param model yomp.Model
---@return yomp.Bone[]
function tree.of(model)
  local bones, named, rest = {}, {}, model.rest
  for index, node in ipairs(model.nodes) do
    local is_bone = node.joint or not model.skins[1]
    bones[index] = {
      name = node.name,
      node = node,
      at = rest:position(node.name),
      parent = named[node.parent],
      children = {},
      of_body = is_bone and not words.any(node.name, HELPERS),
    }
    named[node.name] = bones[index]
  end
  for index = #bones, 1, -1 do
    local bone = bones[index]
    if bone.parent and (bone.of_body or bone.children[1]) then
      table.insert(bone.parent.children, 1, bone)
    end
  end
  return bones
end

---@param bone? yomp.Bone
---@param ancestor? yomp.Bone
---@return boolean
function tree.is_within(bone, ancestor)
  while bone and bone ~= ancestor do
    bone = bone.parent
  end
  return bone ~= nil
end

---The lowest bone that they all hang from.
---@param first yomp.Bone?
---@param ... yomp.Bone
---@return yomp.Bone?
function tree.fork(first, ...)
  for _, other in ipairs { ... } do
    while first and not tree.is_within(other, first) do
      first = first.parent
    end
  end
  return first
end

---The body's bones from just below `from` down to `to`. Empty if `to` does not hang from it.
---@param from yomp.Bone
---@param to yomp.Bone?
---@return yomp.Bone[]
function tree.path(from, to)
  local path = {}
  while to and to ~= from do
    if to.of_body then table.insert(path, 1, to) end
    to = to.parent
  end
  return to and path or {}
end

---Of a bone and all that hangs from it, the one with the highest score, and that score.
---@param bone yomp.Bone
---@param score fun(bone: yomp.Bone): number
---@return yomp.Bone
---@return number
function tree.best_within(bone, score)
  local best, highest = bone, score(bone)
  for _, child in ipairs(bone.children) do
    local found, its_score = tree.best_within(child, score)
    if its_score > highest then
      best, highest = found, its_score
    end
  end
  return best, highest
end

return tree
